//! Types, and the questions that every layer asks about them.

mod arguments;
mod tag;
mod uncounted;

use std::sync::{Arc, OnceLock};

use source::{Name, Span};

use crate::{
    EnumId, LayerId, Model, Owner, Path, Signature, StructKind, Structure, TypeId, UnitId,
};

pub(crate) use arguments::write_argument_symbol;
pub use tag::TypeTag;
pub use uncounted::Uncounted;

#[derive(Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub path: Path,
    /// For `T = type U`, the `U` that it copies.
    pub copy_of: Option<TypeId>,
    pub(crate) derived: Option<Derived>,
    /// That of a [`Derived::Argument`].
    value: Option<Box<crate::Constant>>,
}

impl Type {
    pub fn new(kind: TypeKind, path: Path) -> Type {
        Type { kind, path, copy_of: None, derived: None, value: None }
    }
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// The type of something already reported as wrong. It never reaches lowering.
    Error,
    /// A generic's type parameter, where the generic is checked on its own. It may stand for any
    /// type, and never reaches lowering either.
    Parameter,
    /// No type: a procedure's result, an untyped parameter, what `Pointer` points to.
    Void,
    /// The type of `nil` until its context gives it another; a pointer in memory.
    Nil,
    Ordinal(Ordinal),
    Real(RealKind),
    String(StringKind),
    Pointer(PointerType),
    /// `class of`; the class may be declared later in the section.
    ClassRef(OnceLock<TypeId>),
    Array(ArrayType),
    DynArray(TypeId),
    /// A parameter's address and high bound. `of_const` is `array of const`, over TVarRec.
    OpenArray {
        element: TypeId,
        of_const: bool,
    },
    Set(SetType),
    File(FileKind),
    Variant {
        ole: bool,
    },
    Procedure(Arc<ProcedureType>),
    Struct(Arc<Structure>),
}

/// Any ordinal type or a subrange of one. It is signed if `low` is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ordinal {
    pub kind: OrdinalKind,
    pub low: i128,
    pub high: i128,
    pub size: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrdinalKind {
    Integer,
    /// True is 1.
    Boolean,
    /// ByteBool and its kin: any value but 0 is true, and True is -1.
    CBoolean,
    Char,
    WideChar,
    Enum(EnumId),
}

impl Ordinal {
    /// The whole range of an integer of `size` bytes.
    pub fn integer(size: u8, signed: bool) -> Ordinal {
        let bits = u32::from(size) * 8;
        let (low, high) =
            if signed { (-(1 << (bits - 1)), (1 << (bits - 1)) - 1) } else { (0, (1 << bits) - 1) };
        Ordinal { kind: OrdinalKind::Integer, low, high, size }
    }

    /// The fewest bytes that hold `low..=high`.
    pub fn size_for(low: i128, high: i128) -> u8 {
        let holds = |size| Ordinal::integer(size, low < 0).covers(low, high);
        [1, 2, 4].into_iter().find(|&size| holds(size)).unwrap_or(8)
    }

    pub fn is_signed(&self) -> bool {
        self.low < 0
    }

    /// fpc stores a subrange in the signed type of its size whenever that holds it.
    pub fn is_stored_signed(&self) -> bool {
        Ordinal::integer(self.size, true).covers(self.low, self.high)
    }

    pub fn contains(&self, value: i128) -> bool {
        self.covers(value, value)
    }

    pub fn covers(&self, low: i128, high: i128) -> bool {
        self.low <= low && high <= self.high
    }

    /// What `value` reads as once stored in this type.
    pub fn wrap(&self, value: i128) -> i128 {
        let unused = 128 - u32::from(self.size) * 8;
        if self.is_signed() {
            (value << unused) >> unused
        } else {
            ((value << unused) as u128 >> unused) as i128
        }
    }

    /// The width of a field or element of this type in a bit-packed container.
    pub fn packed_bits(&self) -> u32 {
        let width = |value: i128| 128 - value.leading_zeros();
        match self.is_signed() {
            _ if self.kind == OrdinalKind::CBoolean => 1,
            true => width(!self.low).max(width(self.high.max(0))) + 1,
            false => width(self.high).max(1),
        }
    }
}

/// The names of an enumerated type, shared by its subranges and copies.
#[derive(Debug)]
pub struct Enumeration {
    pub ty: OnceLock<TypeId>,
    /// Spelling and value, in order of declaration.
    pub members: OnceLock<Vec<(Name, i128)>>,
    /// Where each of them is declared.
    pub spans: Vec<Span>,
}

impl Model {
    /// The spelling and the declaration of each item, if the type is an enumeration.
    pub fn items(&self, ty: TypeId) -> Vec<(Name, Span)> {
        let Some(OrdinalKind::Enum(id)) = self.ordinal_kind(ty) else { return Vec::new() };
        let names = self[id].members.get().into_iter().flatten().map(|member| member.0);
        names.zip(self[id].spans.iter().copied()).collect()
    }

    /// Where the item of an enumeration is declared, by its name in lower case.
    pub fn item_span(&self, ty: TypeId, name: Name) -> Option<Span> {
        Some(self.items(ty).into_iter().find(|item| self.names.fold(item.0) == name)?.1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RealKind {
    Single,
    Double,
    /// 80 bits. Where the target lacks it, the type Extended is Double.
    Extended,
    /// Extended, padded as C's `long double`.
    CExtended,
    /// A 64-bit integer in memory.
    Comp,
    /// A 64-bit integer in memory, counting ten-thousandths.
    Currency,
}

impl RealKind {
    pub fn is_stored_as_integer(self) -> bool {
        matches!(self, RealKind::Comp | RealKind::Currency)
    }
}

pub type CodePage = u16;
pub const CODE_PAGE_DEFAULT: CodePage = 0;
pub const CODE_PAGE_UTF8: CodePage = 65001;
pub const CODE_PAGE_NONE: CodePage = 0xFFFF;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StringKind {
    /// With its greatest length.
    Short(u8),
    /// A short string parameter that is followed by its greatest length.
    Open,
    Ansi(CodePage),
    Unicode,
    /// The same as `Unicode` in memory, but another type in overloads and RTTI.
    Wide,
    /// The WideString of Windows: COM's BSTR. It has no count, so each variable owns a copy.
    Ole,
}

impl StringKind {
    pub fn is_wide(self) -> bool {
        matches!(self, StringKind::Unicode | StringKind::Wide | StringKind::Ole)
    }

    /// Whether both are wide, and lie alike in memory.
    pub fn is_same_utf16(self, other: StringKind) -> bool {
        self.is_wide() && other.is_wide() && (self == StringKind::Ole) == (other == StringKind::Ole)
    }

    pub fn is_short(self) -> bool {
        matches!(self, StringKind::Short(_) | StringKind::Open)
    }
}

#[derive(Clone, Debug)]
pub struct PointerType {
    /// It may be declared later in the section.
    pub target: OnceLock<TypeId>,
    /// Declared under `{$pointermath on}`.
    pub arithmetic: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct ArrayType {
    pub index: TypeId,
    pub low: i128,
    pub high: i128,
    pub element: TypeId,
    /// The width of an ordinal element of a bit-packed array.
    pub element_bits: Option<u32>,
}

impl ArrayType {
    pub fn count(&self) -> u64 {
        u64::try_from((self.high - self.low + 1).max(0)).unwrap_or(u64::MAX)
    }
}

/// Member `n` is bit `n - base`, counted from the lowest bit of the first byte.
#[derive(Clone, Copy, Debug)]
pub struct SetType {
    pub element: TypeId,
    /// A multiple of 8.
    pub base: u32,
    /// In bytes, at most 32.
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Text,
    Untyped,
    Typed(TypeId),
}

#[derive(Clone, Debug)]
pub struct ProcedureType {
    pub signature: Signature,
    pub context: ProcedureContext,
}

/// What a procedural value holds after its code address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcedureContext {
    None,
    /// `of object`: Self.
    Method,
    /// `is nested`: the parent's frame, nil for a global routine.
    Nested,
}

/// A type that expressions give rise to. There is one of each in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Derived {
    Pointer(TypeId),
    ClassRef(TypeId),
    OpenArray(TypeId),
    DynArray(TypeId),
    /// `array[0..count - 1]`.
    Vector(TypeId, u64),
    /// From member 0: 4 bytes if the element fits, else 32.
    Set(TypeId),
    ShortString(u8),
    AnsiString(CodePage),
    /// A copy of a class type whose variables own a reference; see [`Model::counted`].
    Counted(TypeId),
    /// What a variable of an interface type is stored as, if it does not count.
    Uncounted(Uncounted, TypeId),
    /// A constant of the type, by its spelling; see [`Model::constant_argument`].
    Argument(TypeId, Name),
}

impl Derived {
    /// The type that it is made from.
    fn part(self) -> Option<TypeId> {
        match self {
            Derived::Pointer(part)
            | Derived::ClassRef(part)
            | Derived::OpenArray(part)
            | Derived::DynArray(part)
            | Derived::Vector(part, _)
            | Derived::Set(part)
            | Derived::Argument(part, _)
            | Derived::Uncounted(_, part)
            | Derived::Counted(part) => Some(part),
            Derived::ShortString(_) | Derived::AnsiString(_) => None,
        }
    }
}

impl Model {
    pub fn derive(&self, derived: Derived) -> TypeId {
        if let Some(&ty) = self.derived.read().get(&derived) {
            return ty;
        }
        let kind = self.derived_kind(derived);
        let path = Path::new(UnitId::SYSTEM, Owner::Unit(UnitId::SYSTEM), None, 0);
        let ty = match derived {
            Derived::Counted(class) => {
                let path = self[class].path.clone();
                Type { copy_of: Some(class), derived: Some(derived), ..Type::new(kind, path) }
            }
            _ => Type { derived: Some(derived), ..Type::new(kind, path) },
        };
        let layer = derived.part().map_or(LayerId::BASE, |part| self.layer_of(part));
        *self.derived.write().entry(derived).or_insert_with(|| self.add_type(layer, ty))
    }

    fn derived_kind(&self, derived: Derived) -> TypeKind {
        match derived {
            Derived::Pointer(target) => {
                TypeKind::Pointer(PointerType { target: target.into(), arithmetic: true })
            }
            Derived::ClassRef(class) => TypeKind::ClassRef(class.into()),
            Derived::OpenArray(element) => TypeKind::OpenArray { element, of_const: false },
            Derived::DynArray(element) => TypeKind::DynArray(element),
            Derived::Vector(element, count) => TypeKind::Array(ArrayType {
                index: self.size_int(),
                low: 0,
                high: i128::from(count) - 1,
                element,
                element_bits: None,
            }),
            Derived::Set(element) => {
                let is_small = self.ordinal(element).is_some_and(|range| range.high < 32);
                TypeKind::Set(SetType { element, base: 0, size: if is_small { 4 } else { 32 } })
            }
            Derived::AnsiString(code_page) => TypeKind::String(StringKind::Ansi(code_page)),
            Derived::Counted(class) => self.kind(class).clone(),
            Derived::Uncounted(Uncounted::Unsafe, _) => self.kind(TypeId::POINTER).clone(),
            Derived::Uncounted(Uncounted::Weak, interface) => {
                self.kind(self.lineage(interface).last().map_or(interface, |root| root.ty)).clone()
            }
            Derived::Argument(..) => TypeKind::Void,
            Derived::ShortString(length) => TypeKind::String(StringKind::Short(length)),
        }
    }

    pub fn pointer_to(&self, target: TypeId) -> TypeId {
        match target {
            TypeId::VOID => TypeId::POINTER,
            _ => self.derive(Derived::Pointer(target)),
        }
    }

    pub fn class_ref_of(&self, class: TypeId) -> TypeId {
        self.derive(Derived::ClassRef(class))
    }

    /// The signed integer as wide as a pointer.
    pub fn size_int(&self) -> TypeId {
        TypeId::integer(self.target.pointer_size, true)
    }

    pub fn size_uint(&self) -> TypeId {
        TypeId::integer(self.target.pointer_size, false)
    }

    /// The widest floating-point type of the target.
    pub fn widest_real(&self) -> TypeId {
        if self.target.extended.is_some() { TypeId::EXTENDED } else { TypeId::DOUBLE }
    }

    pub fn kind(&self, ty: TypeId) -> &TypeKind {
        &self[ty].kind
    }

    /// The type that `ty` is a copy of, through any number of `type` declarations.
    pub fn original(&self, mut ty: TypeId) -> TypeId {
        while let Some(source) = self[ty].copy_of {
            ty = source;
        }
        ty
    }

    pub fn ordinal(&self, ty: TypeId) -> Option<Ordinal> {
        match self.kind(ty) {
            TypeKind::Ordinal(ordinal) => Some(*ordinal),
            _ => None,
        }
    }

    pub fn ordinal_kind(&self, ty: TypeId) -> Option<OrdinalKind> {
        self.ordinal(ty).map(|ordinal| ordinal.kind)
    }

    pub fn is_integer(&self, ty: TypeId) -> bool {
        self.ordinal_kind(ty) == Some(OrdinalKind::Integer)
    }

    pub fn is_boolean(&self, ty: TypeId) -> bool {
        matches!(self.ordinal_kind(ty), Some(OrdinalKind::Boolean | OrdinalKind::CBoolean))
    }

    /// Char or WideChar.
    pub fn is_character(&self, ty: TypeId) -> bool {
        matches!(self.ordinal_kind(ty), Some(OrdinalKind::Char | OrdinalKind::WideChar))
    }

    pub fn real(&self, ty: TypeId) -> Option<RealKind> {
        match self.kind(ty) {
            TypeKind::Real(kind) => Some(*kind),
            _ => None,
        }
    }

    pub fn is_ole_string(&self, ty: TypeId) -> bool {
        self.string(ty) == Some(StringKind::Ole)
    }

    pub fn string(&self, ty: TypeId) -> Option<StringKind> {
        match self.kind(ty) {
            TypeKind::String(kind) => Some(*kind),
            _ => None,
        }
    }

    pub fn set(&self, ty: TypeId) -> Option<SetType> {
        match self.kind(ty) {
            TypeKind::Set(set) => Some(*set),
            _ => None,
        }
    }

    pub fn array(&self, ty: TypeId) -> Option<ArrayType> {
        match self.kind(ty) {
            TypeKind::Array(array) => Some(*array),
            _ => None,
        }
    }

    pub fn procedure(&self, ty: TypeId) -> Option<&ProcedureType> {
        match self.kind(ty) {
            TypeKind::Procedure(procedure) => Some(procedure),
            _ => None,
        }
    }

    pub fn is_type_parameter(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Parameter)
    }

    pub fn is_variant(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Variant { .. })
    }

    /// What a pointer type points to; [`TypeId::VOID`] if untyped.
    pub fn pointee(&self, ty: TypeId) -> Option<TypeId> {
        match self.kind(ty) {
            TypeKind::Pointer(pointer) => Some(*pointer.target.get().unwrap_or(&TypeId::VOID)),
            _ => None,
        }
    }

    /// The class of a `class of` type.
    pub fn referenced_class(&self, ty: TypeId) -> Option<TypeId> {
        match self.kind(ty) {
            TypeKind::ClassRef(class) => Some(*class.get().unwrap_or(&TypeId::ERROR)),
            _ => None,
        }
    }

    /// The element of any kind of array.
    pub fn element(&self, ty: TypeId) -> Option<TypeId> {
        match *self.kind(ty) {
            TypeKind::Array(ArrayType { element, .. })
            | TypeKind::DynArray(element)
            | TypeKind::OpenArray { element, .. } => Some(element),
            _ => None,
        }
    }

    /// Whether values need initialising, copying and finalising beyond their bytes.
    pub fn is_managed(&self, ty: TypeId) -> bool {
        match self.kind(ty) {
            TypeKind::String(kind) => !kind.is_short(),
            TypeKind::DynArray(_) | TypeKind::Variant { .. } => true,
            TypeKind::Array(array) => self.is_managed(array.element),
            TypeKind::Struct(structure) => match structure.kind {
                StructKind::Record | StructKind::Object => self.struct_layout(structure).is_managed,
                StructKind::Interface { counted } => counted,
                StructKind::Class | StructKind::Helper => self.is_counted_reference(ty),
            },
            _ => false,
        }
    }

    /// A type's name for a message, in quotes.
    pub fn quoted(&self, ty: TypeId) -> String {
        format!("`{}`", self.describe(ty))
    }

    /// Whether it is an enumeration whose values skip some, or start above 0.
    pub fn has_gaps(&self, ty: TypeId) -> bool {
        let Some(OrdinalKind::Enum(enumeration)) = self.ordinal_kind(ty) else {
            return false;
        };
        let Enumeration { ty: whole, members, .. } = &self[enumeration];
        whole.get() == Some(&ty)
            && members.get().is_some_and(|members| {
                members.windows(2).any(|pair| pair[1].1 > pair[0].1 + 1) || members[0].1 > 0
            })
    }

    /// Whether the type was reported as wrong, or is a type parameter.
    pub fn is_unknown(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::Error | TypeKind::Parameter)
    }

    /// Whether a value of the type is one address and nothing more.
    pub fn is_address(&self, ty: TypeId) -> bool {
        match self.kind(ty) {
            TypeKind::Nil | TypeKind::Pointer(_) | TypeKind::ClassRef(_) => true,
            TypeKind::Procedure(procedure) => procedure.context == ProcedureContext::None,
            TypeKind::Struct(_) => !self.is_record(ty),
            _ => false,
        }
    }

    pub fn is_com_interface(&self, ty: TypeId) -> bool {
        self.struct_kind(ty) == Some(StructKind::Interface { counted: true })
    }

    pub fn is_untyped_pointer(&self, ty: TypeId) -> bool {
        self.pointee(ty) == Some(TypeId::VOID)
    }

    /// Whether both are integers or characters of one predeclared type, or parts of it.
    pub fn are_stored_alike(&self, left: TypeId, right: TypeId) -> bool {
        let storage = |ty| {
            let range = self.ordinal(ty).filter(|it| !matches!(it.kind, OrdinalKind::Enum(_)))?;
            Some((range.kind, range.size, range.is_stored_signed()))
        };
        storage(left).is_some() && storage(left) == storage(right)
    }

    pub fn extended_type(&self, helper: TypeId) -> Option<TypeId> {
        self.heritage(helper)?.extended
    }
}
