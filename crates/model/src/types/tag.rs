//! The kind of a type as run-time type information tells it: System's `TTypeKind`.

use crate::{Model, OrdinalKind, ProcedureContext, StringKind, StructKind, TypeId, TypeKind};

/// In the order of `TTypeKind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTag {
    Unknown,
    Integer,
    Char,
    Enumeration,
    Float,
    Set,
    Method,
    ShortString,
    LongString,
    AnsiString,
    WideString,
    Variant,
    Array,
    Record,
    Interface,
    Class,
    Object,
    WideChar,
    Boolean,
    Int64,
    QWord,
    DynArray,
    RawInterface,
    Procedure,
    UnicodeString,
    UnicodeChar,
    Helper,
    File,
    ClassRef,
    Pointer,
}

impl Model {
    pub fn type_tag(&self, ty: TypeId) -> TypeTag {
        match self.kind(ty) {
            TypeKind::Error | TypeKind::Parameter | TypeKind::Void => TypeTag::Unknown,
            TypeKind::Nil | TypeKind::Pointer(_) => TypeTag::Pointer,
            TypeKind::Ordinal(range) => match range.kind {
                OrdinalKind::Integer if range.size < 8 => TypeTag::Integer,
                OrdinalKind::Integer if range.is_stored_signed() => TypeTag::Int64,
                OrdinalKind::Integer => TypeTag::QWord,
                OrdinalKind::Boolean | OrdinalKind::CBoolean => TypeTag::Boolean,
                OrdinalKind::Char => TypeTag::Char,
                OrdinalKind::WideChar => TypeTag::WideChar,
                OrdinalKind::Enum(_) => TypeTag::Enumeration,
            },
            TypeKind::Real(_) => TypeTag::Float,
            TypeKind::String(StringKind::Short(_) | StringKind::Open) => TypeTag::ShortString,
            TypeKind::String(StringKind::Ansi(_)) => TypeTag::AnsiString,
            TypeKind::String(StringKind::Unicode | StringKind::Wide) => TypeTag::UnicodeString,
            TypeKind::String(StringKind::Ole) => TypeTag::WideString,
            TypeKind::ClassRef(_) => TypeTag::ClassRef,
            TypeKind::Array(_) | TypeKind::OpenArray { .. } => TypeTag::Array,
            TypeKind::DynArray(_) => TypeTag::DynArray,
            TypeKind::Set(_) => TypeTag::Set,
            TypeKind::File(_) => TypeTag::File,
            TypeKind::Variant { .. } => TypeTag::Variant,
            TypeKind::Procedure(procedure) => match procedure.context {
                ProcedureContext::Method => TypeTag::Method,
                ProcedureContext::None | ProcedureContext::Nested => TypeTag::Procedure,
            },
            TypeKind::Struct(structure) => match structure.kind {
                StructKind::Record => TypeTag::Record,
                StructKind::Object => TypeTag::Object,
                StructKind::Class => TypeTag::Class,
                StructKind::Interface { counted: true } => TypeTag::Interface,
                StructKind::Interface { counted: false } => TypeTag::RawInterface,
                StructKind::Helper => TypeTag::Helper,
            },
        }
    }
}
