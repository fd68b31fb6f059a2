//! What `TypeInfo(T)` points to: TypInfo's `TTypeInfo`, followed by its `TTypeData`.

use model::{
    Attributed, EnumId, Model, Ordinal, OrdinalKind, Packing, ProcedureContext, RealKind,
    StringKind, StructKind, SystemType, TypeId, TypeKind,
};

use super::writer::Writer;
use super::{attributes, extended, lifetimes, properties, signatures};

/// fpc gives files and what is bit-packed no type data, and so no kind.
fn has_data(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::File(_) => false,
        TypeKind::Array(array) if array.element_bits.is_some() => false,
        // A further dimension.
        TypeKind::Array(array) if model[array.element].path.name.is_none() => {
            model.array(array.element).is_none() || has_data(model, array.element)
        }
        _ => model.definition(ty).is_none_or(|it| it.packing != Packing::Bits),
    }
}

/// Unlike in ClassName, a nested type goes without its owner's name.
pub(super) fn name(model: &Model, ty: TypeId) -> String {
    let path = &model[ty].path;
    match path.name {
        Some(name) if path.arguments.is_empty() => model.text(name).into(),
        _ => model.runtime_name(ty),
    }
}

/// What a table says of its type.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    All,
    /// Only what lifetimes need, so no attributes.
    Lifetime,
}

pub(super) fn write_header<'w, 'e, 'a>(
    out: &'w mut Writer<'e, 'a>,
    ty: TypeId,
    extent: Extent,
) -> &'w mut Writer<'e, 'a> {
    let model = out.model;
    let kind = if has_data(model, ty) { model.type_tag(ty) as u8 } else { 0 };
    out.byte(kind).short_string(name(model, ty)).align_widest();
    match extent {
        _ if !model.library.is_main() => {}
        Extent::All => attributes::write_pointer(out, Attributed::Type(ty)),
        Extent::Lifetime => _ = out.null(),
    }
    out.align_widest()
}

pub(super) fn write(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    if !has_data(model, ty) {
        write_header(out, ty, Extent::All);
        return;
    }
    if model.array(ty).is_some() {
        return write_array(out, ty);
    }
    write_header(out, ty, Extent::All);
    match model.kind(ty) {
        &TypeKind::Ordinal(ordinal) => write_ordinal(out, ty, ordinal),
        &TypeKind::Real(kind) => _ = out.byte(float_type(kind)),
        &TypeKind::String(StringKind::Short(length)) => _ = out.byte(length),
        TypeKind::String(StringKind::Open) => _ = out.byte(u8::MAX),
        &TypeKind::String(StringKind::Ansi(code_page)) => _ = out.int(2, code_page),
        TypeKind::Set(set) => {
            let size = if matches!(set.size, 2 | 4) { set.size as u8 } else { 1 };
            out.byte(ordinal_type(size, false)).align_widest();
            out.word(set.size).type_ref(set.element);
        }
        TypeKind::Pointer(_) | TypeKind::Nil => _ = out.type_ref(model.pointee(ty)),
        TypeKind::ClassRef(_) => _ = out.type_ref(model.referenced_class(ty)),
        &TypeKind::DynArray(element) => {
            out.word(model.size_of(element)).type_ref(element).int(4, variant_type(model, element));
            out.type_ref(model.is_managed(element).then_some(element)).unit_name(ty);
        }
        // An array with no size and no elements.
        &TypeKind::OpenArray { element, .. } => {
            out.word(0).word(0).type_ref(element).byte(1).type_ref(model.size_int());
        }
        TypeKind::Procedure(procedure) if procedure.context == ProcedureContext::Method => {
            signatures::write_method_pointer(out, &procedure.signature)
        }
        TypeKind::Procedure(procedure) => signatures::write_procedure(out, procedure),
        TypeKind::Struct(structure) => match structure.kind {
            StructKind::Record | StructKind::Object => write_record(out, ty),
            StructKind::Class | StructKind::Helper => write_class(out, ty),
            StructKind::Interface { counted } => write_interface(out, ty, counted),
        },
        _ => {}
    }
}

/// A `TOrdType`.
fn ordinal_type(size: u8, is_signed: bool) -> u8 {
    2 * size.ilog2() as u8 + u8::from(!is_signed)
}

/// A `TFloatType`.
fn float_type(kind: RealKind) -> u8 {
    match kind {
        RealKind::Single => 0,
        RealKind::Double => 1,
        RealKind::Extended | RealKind::CExtended => 2,
        RealKind::Comp => 3,
        RealKind::Currency => 4,
    }
}

/// The `varXXX` constant for a dynamic array's elements, or -1.
pub(super) fn variant_type(model: &Model, element: TypeId) -> i32 {
    match *model.kind(element) {
        TypeKind::Ordinal(range) if range.kind == OrdinalKind::Integer => {
            let [signed, unsigned] =
                [[16, 17], [2, 18], [3, 19], [20, 21]][range.size.ilog2() as usize];
            if range.is_stored_signed() { signed } else { unsigned }
        }
        TypeKind::Ordinal(Ordinal { kind: OrdinalKind::Boolean, .. }) => 11,
        TypeKind::Ordinal(Ordinal { kind: OrdinalKind::CBoolean, size: ..=2, .. }) => 11,
        TypeKind::Real(RealKind::Single) => 4,
        TypeKind::Real(RealKind::Double)
            if model.known_type(SystemType::TDateTime) == Some(element) =>
        {
            7
        }
        TypeKind::Real(RealKind::Double) => 5,
        TypeKind::Real(RealKind::Currency) => 6,
        TypeKind::String(StringKind::Ansi(_)) => 0x100,
        TypeKind::String(StringKind::Unicode | StringKind::Wide) => 0x102,
        TypeKind::String(StringKind::Ole) => 8,
        TypeKind::Variant { .. } => 12,
        _ => -1,
    }
}

fn write_ordinal(out: &mut Writer, ty: TypeId, ordinal: Ordinal) {
    let is_enum = matches!(ordinal.kind, OrdinalKind::Enum(_));
    let width = if ordinal.size == 8 && !is_enum { 8 } else { 4 };
    let (is_signed, range) = match ordinal.kind {
        OrdinalKind::Integer => (ordinal.is_stored_signed(), ordinal),
        OrdinalKind::CBoolean => (true, Ordinal::integer(width, true)),
        _ => (false, ordinal),
    };
    out.byte(ordinal_type(ordinal.size, is_signed)).align_widest();
    out.int(width.into(), range.low).int(width.into(), range.high);
    if let OrdinalKind::Enum(enumeration) = ordinal.kind {
        write_member_names(out, ty, enumeration, ordinal);
    }
}

fn write_member_names(out: &mut Writer, ty: TypeId, enumeration: EnumId, range: Ordinal) {
    let model = out.model;
    let enumeration = &model[enumeration];
    out.type_ref(enumeration.ty.get().copied().filter(|&base| base != ty));
    for &(name, value) in enumeration.members.get().into_iter().flatten() {
        if range.contains(value) {
            out.short_string(model.text(name));
        }
    }
    out.unit_name(ty).short_string("");
}

fn dimensions(model: &Model, ty: TypeId) -> impl Iterator<Item = model::ArrayType> {
    std::iter::successors(model.array(ty), |array| model.array(array.element))
}

/// Writes up to the element's type, and returns that. An array of arrays counts as one.
pub(super) fn write_array_shape(out: &mut Writer, ty: TypeId, extent: Extent) -> TypeId {
    let model = out.model;
    let count = dimensions(model, ty).fold(1, |count, array| array.count().saturating_mul(count));
    write_header(out, ty, extent).word(model.size_of(ty)).word(count);
    dimensions(model, ty).last().map_or(ty, |array| array.element)
}

fn write_array(out: &mut Writer, ty: TypeId) {
    let element = write_array_shape(out, ty, Extent::All);
    write_dimensions(out.type_ref(element), ty);
}

pub(super) fn write_dimensions(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    out.int(1, dimensions(model, ty).count());
    for array in dimensions(model, ty) {
        out.type_ref(index_type(model, array.index));
    }
}

/// Bounds that stand in the brackets make no type of their own.
fn index_type(model: &Model, index: TypeId) -> TypeId {
    let Some(range) = model.ordinal(index).filter(|_| model[index].path.name.is_none()) else {
        return index;
    };
    match range.kind {
        OrdinalKind::Integer => TypeId::integer(range.size.into(), range.is_stored_signed()),
        OrdinalKind::Boolean => TypeId::BOOLEAN,
        OrdinalKind::Char => TypeId::CHAR,
        OrdinalKind::WideChar => TypeId::WIDE_CHAR,
        OrdinalKind::Enum(enumeration) => *model[enumeration].ty.get().unwrap_or(&index),
        OrdinalKind::CBoolean => index,
    }
}

/// An object's parent counts as its first field, and a VMT address that it adds as its last.
fn write_record(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    let parent = model.parent(ty);
    let own = model.definition(ty).into_iter().flat_map(|definition| definition.fields.flatten());
    let own = own.map(|field| (model[field].ty, model.field_position(field).offset));
    let inherited_vmt = parent.and_then(|parent| model.layout(parent).vmt_offset);
    let vmt = model.layout(ty).vmt_offset.filter(|_| inherited_vmt.is_none());
    let fields: Vec<_> = (parent.map(|parent| (parent, 0)).into_iter())
        .chain(own)
        .chain(vmt.map(|offset| (TypeId::POINTER, offset)))
        .collect();
    let managed = lifetimes::info(out, ty);
    out.pointer(managed).int(4, model.size_of(ty)).int(4, fields.len());
    for (ty, offset) in fields {
        out.type_ref(ty).word(offset);
    }
    if model.library.is_main() && model.struct_kind(ty) == Some(StructKind::Record) {
        extended::write_fields(out, ty);
        extended::write_methods(out, ty);
        properties::write_exposed(out, ty);
    }
}

fn write_class(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    match model.heritage(ty).and_then(|heritage| heritage.extended) {
        Some(extended) => out.type_ref(model.parent(ty)).type_ref(extended),
        None => {
            let vmt = out.vmt(ty);
            out.pointer(vmt).type_ref(model.parent(ty))
        }
    };
    out.int(2, properties::published_count(model, ty)).unit_name(ty).align_word();
    properties::write_published(out, ty);
    if model.library.is_main() {
        properties::write_exposed(out, ty);
    }
}

fn write_interface(out: &mut Writer, ty: TypeId, is_com: bool) {
    const HAS_GUID: u8 = 1;
    const IS_DISPATCHED: u8 = 2;
    const HAS_NAME: u8 = 8;
    let Some(heritage) = out.model.heritage(ty) else { return };
    let kind = match is_com {
        true if heritage.is_dispatched => IS_DISPATCHED,
        true => 0,
        false => HAS_NAME,
    };
    out.type_ref(heritage.parent).byte(HAS_GUID | kind);
    out.align(4).bytes(&heritage.guid.unwrap_or_default());
    if out.model.library.is_main() {
        // `ThunkClass`, which fpc fills in only for WebAssembly.
        out.null();
    }
    out.unit_name(ty).align_widest();
    if !is_com {
        out.short_string(heritage.id_text.as_deref().unwrap_or_default()).align_word();
    }
    properties::write_published(out, ty);
    signatures::write_interface_methods(out, ty);
}
