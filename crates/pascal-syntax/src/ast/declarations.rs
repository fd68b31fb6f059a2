//! Declarations of labels, constants, types, variables and properties.

use std::sync::Arc;

use source::{Name, Span};

use super::{Attribute, Expr, Ident, Parameter, RoutineDecl, TypeExpr};
use crate::Switches;

/// One declaration, at the top of a module or local to a routine.
#[derive(Clone, Debug)]
pub enum Declaration {
    /// `label A, 10;`. A numeric label's name is its value in decimal.
    Labels(Vec<Ident>),
    Const(Box<ConstDecl>),
    Type(Arc<TypeDecl>),
    /// The end of a `type` section, where forward references must be resolved.
    EndOfTypes,
    Var(Box<VarDecl>),
    Routine(Arc<RoutineDecl>),
    /// A unit-level property.
    Property(Box<PropertyDecl>),
    Exports(Vec<Export>),
}

/// `platform`, `deprecated 'why'` and their kin.
#[derive(Clone, Copy, Default, Debug)]
pub struct Hints {
    /// The message, which is [`Name::EMPTY`] if none is given.
    pub deprecated: Option<Name>,
    pub platform: bool,
    pub library: bool,
    pub experimental: bool,
    pub unimplemented: bool,
}

/// `A = 1;`, `A: T = 1;` or a resource string.
#[derive(Clone, Debug)]
pub struct ConstDecl {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub ty: Option<TypeExpr>,
    pub value: Expr,
    pub is_resource_string: bool,
    pub linkage: Linkage,
    pub hints: Hints,
    pub span: Span,
    pub switches: Switches,
}

/// `T = ...;`, `generic T<A> = ...;` or `T<A> = ...;`
#[derive(Clone, Debug)]
pub struct TypeDecl {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub type_parameters: Vec<TypeParameter>,
    pub ty: TypeExpr,
    pub hints: Hints,
    pub span: Span,
    pub switches: Switches,
}

/// In `<A, B: class>`, each parameter gets the constraints.
#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Ident,
    pub constraints: Vec<Constraint>,
}

impl TypeParameter {
    pub fn constant_type(&self) -> Option<&TypeExpr> {
        match self.constraints.first()? {
            Constraint::Constant(ty) => Some(ty),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Constraint {
    Class,
    Record,
    Constructor,
    Interface,
    /// A type that holds nothing reference-counted.
    Unmanaged,
    Type(TypeExpr),
    /// `const N: T`: the argument is a constant of this type. It is the only constraint.
    Constant(TypeExpr),
}

/// `A, B: T;`: variables or fields.
#[derive(Clone, Debug)]
pub struct VarDecl {
    pub attributes: Vec<Attribute>,
    pub kind: VarKind,
    pub names: Vec<Ident>,
    pub ty: TypeExpr,
    pub initial: Option<Box<Expr>>,
    /// What follows `absolute`: a variable, an address or a link name.
    pub absolute: Option<Box<Expr>>,
    pub linkage: Linkage,
    pub hints: Hints,
    pub span: Span,
    pub switches: Switches,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum VarKind {
    /// A variable or an instance field.
    Plain,
    /// `threadvar` or `class threadvar`
    Thread,
    /// `class var`, or a field marked `static`.
    Class,
}

/// How a routine, variable or typed constant meets the linker. The expressions are constants.
#[derive(Clone, Default, Debug)]
pub struct Linkage {
    pub external: Option<Box<External>>,
    /// `public` or `export`
    pub is_public: bool,
    /// `cvar`: the link name is the name as written.
    pub is_cvar: bool,
    /// The names given by `public name 'X'`, `export name 'X'` and `alias: 'X'`.
    pub aliases: Vec<Expr>,
    /// `section '.data'`
    pub section: Option<Box<Expr>>,
}

/// `external 'library' name 'X' index 1`, or `weakexternal`.
#[derive(Clone, Default, Debug)]
pub struct External {
    pub library: Option<Expr>,
    pub name: Option<Expr>,
    pub index: Option<Expr>,
    pub is_weak: bool,
    pub is_delayed: bool,
}

/// `property P[I: T]: R index 1 read G write S stored B default 0; default;`
#[derive(Clone, Debug)]
pub struct PropertyDecl {
    pub attributes: Vec<Attribute>,
    pub name: Ident,
    pub is_class: bool,
    pub parameters: Vec<Parameter>,
    /// Absent where an inherited property is declared again.
    pub ty: Option<TypeExpr>,
    pub index: Option<Expr>,
    /// A name, perhaps with members and constant indices after it.
    pub read: Option<Expr>,
    pub write: Option<Expr>,
    pub stored: Option<Expr>,
    pub default_value: Option<Expr>,
    pub no_default: bool,
    pub implements: Vec<TypeExpr>,
    /// `; default`: the array property that indexing an instance reaches.
    pub is_default: bool,
    /// The name in `; enumerator Current`.
    pub enumerator: Option<Ident>,
    pub dispid: Option<Expr>,
    pub is_read_only: bool,
    pub is_write_only: bool,
    pub hints: Hints,
    pub span: Span,
    pub switches: Switches,
}

/// `exports Target index 1 name 'X'`
#[derive(Clone, Debug)]
pub struct Export {
    pub target: Expr,
    pub index: Option<Expr>,
    pub name: Option<Expr>,
}
