//! How a value of each type is held: as one IR scalar, or only ever in memory.

use ir::Type;
use model::{Model, ProcedureContext, RealKind, TypeId, TypeKind};

/// `None` for what lives in memory: records, arrays, short strings, variants, files, method
/// pointers, and sets that are not the size of an integer.
pub(crate) fn scalar_type(model: &Model, ty: TypeId) -> Option<Type> {
    match model.kind(ty) {
        TypeKind::Ordinal(ordinal) => Some(Type::int(ordinal.size.into())),
        TypeKind::Real(RealKind::Single) => Some(Type::F32),
        TypeKind::Real(RealKind::Comp | RealKind::Currency) => Some(Type::I64),
        TypeKind::Real(_) if model.size_of(ty) == 8 => Some(Type::F64),
        TypeKind::Real(_) => Some(Type::F80),
        TypeKind::Set(set) => matches!(set.size, 1 | 2 | 4 | 8).then(|| Type::int(set.size.into())),
        TypeKind::String(kind) => (!kind.is_short()).then_some(Type::Ptr),
        TypeKind::Procedure(procedure) => {
            (procedure.context == ProcedureContext::None).then_some(Type::Ptr)
        }
        TypeKind::Struct(_) => (!model.is_record(ty)).then_some(Type::Ptr),
        TypeKind::Nil | TypeKind::Pointer(_) | TypeKind::ClassRef(_) | TypeKind::DynArray(_) => {
            Some(Type::Ptr)
        }
        TypeKind::Error
        | TypeKind::Parameter
        | TypeKind::Void
        | TypeKind::Array(_)
        | TypeKind::OpenArray { .. }
        | TypeKind::File(_)
        | TypeKind::Variant { .. } => None,
    }
}

pub(crate) fn is_scalar(model: &Model, ty: TypeId) -> bool {
    scalar_type(model, ty).is_some()
}

pub(crate) fn is_signed(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::Ordinal(ordinal) => ordinal.is_signed(),
        TypeKind::Real(_) => true,
        _ => false,
    }
}

pub(crate) fn is_short_string(model: &Model, ty: TypeId) -> bool {
    model.string(ty).is_some_and(|kind| kind.is_short())
}

pub(crate) fn is_open_array(model: &Model, ty: TypeId) -> bool {
    matches!(model.kind(ty), TypeKind::OpenArray { .. })
}

/// A long string or a dynamic array: a pointer to elements that follow a header.
pub(crate) fn has_header(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::String(kind) => !kind.is_short(),
        TypeKind::DynArray(_) => true,
        _ => false,
    }
}
