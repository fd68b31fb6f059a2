//! Type expressions, and the members of structured types.

use std::sync::Arc;

use source::Span;

use super::{
    ConstDecl, Expr, Hints, Ident, PropertyDecl, RoutineDecl, RoutineDirectives, Signature,
    TypeDecl, VarDecl,
};
use crate::Switches;

#[derive(Clone, Debug)]
pub struct TypeExpr {
    pub kind: TypeKind,
    pub span: Span,
    /// Those in force at the first token.
    pub switches: Switches,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// `T`, `Unit.T` or `specialize T<A>.Inner`: a name, member or specialisation.
    Named(Box<Expr>),
    /// `type T`, only as the whole of a type declaration.
    Distinct(Box<TypeExpr>),
    /// `type AnsiString(1252)`
    CodePageString {
        base: Box<TypeExpr>,
        code_page: Box<Expr>,
    },
    /// `type of X`
    TypeOf(Box<Expr>),
    /// `A..B`
    Subrange {
        low: Box<Expr>,
        high: Box<Expr>,
    },
    /// `(A, B = 5)`
    Enum(Vec<EnumItem>),
    /// `string` or `string[N]`
    String {
        length: Option<Box<Expr>>,
    },
    /// `^T`
    Pointer(Box<TypeExpr>),
    /// `array[I, J] of T`. With no indices it is dynamic, or open as a parameter's type.
    Array {
        packing: Packing,
        indices: Vec<TypeExpr>,
        element: Box<TypeExpr>,
    },
    ArrayOfConst,
    Set {
        packing: Packing,
        element: Box<TypeExpr>,
    },
    /// `file` or `file of T`
    File(Option<Box<TypeExpr>>),
    Procedural(Box<ProceduralType>),
    /// A generic's argument that can only be a constant. A name alone is `Named`.
    Constant(Box<Expr>),
    /// `class of T`
    ClassOf(Box<TypeExpr>),
    /// `class;`, `interface;` or `dispinterface;`
    Forward(StructureKind),
    Structure(Box<Structure>),
    Error,
}

#[derive(Clone, Debug)]
pub struct EnumItem {
    pub name: Ident,
    pub value: Option<Expr>,
}

/// The keyword as written. [`crate::Switch::BIT_PACKING`] makes `packed` mean `bitpacked`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Packing {
    Unpacked,
    Packed,
    BitPacked,
}

/// `function(X: T): R of object; cdecl`
#[derive(Clone, Debug)]
pub struct ProceduralType {
    pub signature: Signature,
    pub kind: ProceduralKind,
    pub directives: RoutineDirectives,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum ProceduralKind {
    Plain,
    OfObject,
    /// `is nested`, or an ISO or MacPas routine parameter.
    Nested,
    /// `reference to`
    Reference,
}

/// A record, object, class, interface or helper.
#[derive(Clone, Debug)]
pub struct Structure {
    pub kind: StructureKind,
    pub packing: Packing,
    pub is_abstract: bool,
    pub is_sealed: bool,
    /// The list in parentheses: the parent and the interfaces.
    pub ancestors: Vec<TypeExpr>,
    /// The type after a helper's `for`.
    pub helped: Option<TypeExpr>,
    /// An interface's `['...']`.
    pub guid: Option<Expr>,
    /// From the end of the heading to that of the members' `end`.
    pub body: Span,
    pub members: Vec<Member>,
    pub end_switches: Switches,
    /// The number in `record ... end align 16`.
    pub alignment: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum StructureKind {
    Record,
    Object,
    Class,
    Interface,
    DispInterface,
    ClassHelper,
    RecordHelper,
    TypeHelper,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub visibility: Visibility,
    pub kind: MemberKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Visibility {
    /// Before any visibility keyword: public, or published in a class with type information.
    Default,
    StrictPrivate,
    Private,
    StrictProtected,
    Protected,
    Public,
    Published,
}

#[derive(Clone, Debug)]
pub enum MemberKind {
    /// Its [`VarDecl::kind`] tells instance fields from class variables.
    Field(Box<VarDecl>),
    Const(Box<ConstDecl>),
    Type(Arc<TypeDecl>),
    /// The end of a nested `type` section, where forward references must be resolved.
    EndOfTypes,
    Method(Arc<RoutineDecl>),
    Property(Box<PropertyDecl>),
    Resolution(Box<MethodResolution>),
    /// A record's `case` part, always its last member.
    Variants(Box<VariantPart>),
}

/// `procedure IFoo.Bar = Baz;`
#[derive(Clone, Debug)]
pub struct MethodResolution {
    pub interface: TypeExpr,
    pub method: Ident,
    pub implementation: Ident,
}

/// `case Tag: T of 1, 2: (Fields)`
#[derive(Clone, Debug)]
pub struct VariantPart {
    pub tag: Option<Ident>,
    pub tag_type: TypeExpr,
    pub tag_hints: Hints,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub labels: Vec<Expr>,
    /// Fields, and perhaps a further variant part.
    pub members: Vec<Member>,
}
