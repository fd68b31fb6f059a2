//! A type, as a small value. Its parts lie in [`Types`](super::Types).

use model::TypeId;

use crate::types::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// Not inferred yet, like the elements of `[]`.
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
        matches!(self, Ty::Object(_) | Ty::Class(_) | Ty::Callable(_) | Ty::Unknown | Ty::None)
    }
}

/// An interned list of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row(pub(super) usize);
