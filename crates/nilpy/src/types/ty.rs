//! A type, as a small value. Its parts lie in [`Types`](super::Types).

use model::TypeId;

use crate::types::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// It has no values, or none so far: the items of `[]`, or the result of what always raises.
    Unknown,
    None,
    Bool,
    Int,
    Float,
    Str,
    Tuple(Row),
    /// `X | None`; the row is `X` alone.
    Optional(Row),
    /// The parameters, then the result.
    Callable(Row),
    /// A function whose signature is inferred from its calls.
    Function(ShapeId),
    /// Only the library has pointers.
    Pointer(Row),
    Object(ClassId),
    /// `type[X]`.
    Class(ClassId),
    /// A Pascal type with no Python counterpart: an enumeration, a set, a record.
    Pascal(TypeId),
}

impl Ty {
    pub const OBJECT: Ty = Ty::Object(ClassId::OBJECT);

    pub fn is_number(self) -> bool {
        matches!(self, Ty::Bool | Ty::Int | Ty::Float)
    }

    /// Whether it is stored as a pointer, so that nil can stand for None.
    pub fn has_nil(self) -> bool {
        matches!(self, Ty::Object(_) | Ty::Class(_) | Ty::Unknown | Ty::None) || self.is_function()
    }

    pub fn is_function(self) -> bool {
        matches!(self, Ty::Callable(_) | Ty::Function(_))
    }
}

/// An interned list of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row(pub(super) usize);

/// See [`Shapes`](crate::tables::Shapes).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShapeId(pub usize);
