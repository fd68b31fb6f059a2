//! What a debugger is told of types. Where it has a choice, it follows fpc, whose forms gdb and
//! Lazarus know.

use ir::{Bound, DebugField, DebugType, Definition, Encoding, Item, Shape, Symbol};
use model::{
    Accessor, FieldId, Model, Ordinal, OrdinalKind, ProcedureContext, PropertyId, Selector,
    StringKind, StructKind, SystemType, TypeId, TypeKind,
};

use crate::{Demand, Emitter};

/// Lazarus tells a class from an old-style object by a field of this name in its root.
const VMT_FIELD: &str = "_vptr$TOBJECT";

/// One type may need several descriptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum View {
    /// For a variable, or a field of a class.
    Whole,
    /// For a dynamic array anywhere else: see [`Bound::Untold`].
    Nested,
    /// What a reference of a class points to.
    Instance,
    /// The first half of a method pointer.
    Code,
}

impl View {
    pub(crate) fn suffix(self) -> &'static str {
        ["$debug", "$debug$nested", "$debug$instance", "$debug$code"][self as usize]
    }
}

pub(super) fn describe_type(emitter: &mut Emitter, ty: TypeId, view: View) -> Symbol {
    let is_dynamic = matches!(emitter.model.kind(ty), TypeKind::DynArray(_));
    let view = if view == View::Nested && !is_dynamic { View::Whole } else { view };
    emitter.demand(Demand::DebugType(emitter.model.borrowed(ty), view))
}

pub(super) fn has_fields(model: &Model, ty: TypeId) -> bool {
    matches!(
        model.struct_kind(ty),
        Some(StructKind::Record | StructKind::Object | StructKind::Class)
    )
}

/// The description that lists a type's fields.
pub(super) fn describe_fields(emitter: &mut Emitter, ty: TypeId) -> Option<Symbol> {
    let view = if emitter.model.is_class(ty) { View::Instance } else { View::Whole };
    has_fields(emitter.model, ty).then(|| describe_type(emitter, ty, view))
}

pub(crate) fn define_type(emitter: &mut Emitter, ty: TypeId, view: View) {
    let model = emitter.model;
    let name = match model.kind(ty) {
        _ if view == View::Code => String::new(),
        TypeKind::Ordinal(Ordinal { kind: OrdinalKind::Enum(_), .. }) => own_name(model, ty),
        TypeKind::Ordinal(_) | TypeKind::Real(_) | TypeKind::String(_) => model.describe(ty),
        _ => own_name(model, ty),
    };
    let (size, shape) = match view {
        View::Instance => (model.layout(ty).size, record(emitter, ty)),
        View::Code => (model.target.pointer_size, Shape::Code),
        View::Whole | View::Nested => (model.size_of(ty), shape(emitter, ty, view)),
    };
    let definition = Definition::DebugType(DebugType { name: name.into(), size, shape });
    let unit = emitter.unit_name(model[ty].path.unit);
    emitter.define(Item::new(Demand::DebugType(ty, view).symbol(model), unit, definition));
}

/// Without the type that it is declared in, so that a cast can name it.
fn own_name(model: &Model, ty: TypeId) -> String {
    let path = &model[ty].path;
    model.describe_path(&model::Path { owner: model::Owner::Unit(path.unit), ..path.clone() })
}

fn shape(emitter: &mut Emitter, ty: TypeId, view: View) -> Shape {
    let model = emitter.model;
    let mut part = |ty| describe_type(emitter, ty, View::Nested);
    let mut sequence = |element, bound| Shape::Sequence {
        element: part(element),
        stride: model.size_of(element),
        bound,
    };
    match *model.kind(ty) {
        TypeKind::DynArray(element) if view == View::Nested => sequence(element, Bound::Untold),
        TypeKind::DynArray(element) => sequence(element, Bound::BeforeElements),
        TypeKind::OpenArray { element, .. } => sequence(element, Bound::AfterPointer),
        TypeKind::Ordinal(range) => ordinal(model, range),
        TypeKind::Real(kind) if kind.is_stored_as_integer() => Shape::Scalar(Encoding::Signed),
        TypeKind::Real(_) => Shape::Scalar(Encoding::Float),
        TypeKind::String(StringKind::Ansi(_)) => Shape::Text(part(TypeId::CHAR)),
        TypeKind::String(kind) if kind.is_wide() => Shape::Text(part(TypeId::WIDE_CHAR)),
        TypeKind::String(_) => {
            Shape::ShortText { length: part(TypeId::U8), character: part(TypeId::CHAR) }
        }
        TypeKind::Array(array) if array.element_bits.is_none() => Shape::Array {
            element: part(array.element),
            low: array.low as i64,
            count: array.count(),
        },
        TypeKind::Set(set) if set.element != TypeId::VOID => {
            let high = model.ordinal(set.element).map_or(0, |range| range.high as u64);
            Shape::Set { element: part(set.element), low: set.base.into(), high }
        }
        TypeKind::Pointer(_) => {
            Shape::Pointer(model.pointee(ty).filter(|&it| it != TypeId::VOID).map(part))
        }
        TypeKind::Procedure(ref procedure) => routine_pointer(emitter, ty, procedure.context),
        TypeKind::Variant { .. } => shape(emitter, emitter.system_type(SystemType::TVarData), view),
        _ if model.is_class(ty) => Shape::Pointer(describe_fields(emitter, ty)),
        _ if has_fields(model, ty) => record(emitter, ty),
        _ if model.size_of(ty) == model.target.pointer_size => Shape::Pointer(None),
        _ => Shape::Array { element: part(TypeId::U8), low: 0, count: model.size_of(ty) },
    }
}

fn ordinal(model: &Model, range: Ordinal) -> Shape {
    Shape::Scalar(match range.kind {
        OrdinalKind::Enum(enumeration) => {
            let members = model[enumeration].members.get().into_iter().flatten();
            let members = members.map(|&(name, value)| (model.text(name).into(), value as i64));
            return Shape::Enumeration(members.collect());
        }
        OrdinalKind::Boolean | OrdinalKind::CBoolean => Encoding::Boolean,
        OrdinalKind::Char | OrdinalKind::WideChar => Encoding::Character,
        OrdinalKind::Integer if range.is_signed() => Encoding::Signed,
        OrdinalKind::Integer => Encoding::Unsigned,
    })
}

fn routine_pointer(emitter: &mut Emitter, ty: TypeId, context: ProcedureContext) -> Shape {
    let model = emitter.model;
    let (name, second) = match context {
        ProcedureContext::None => return Shape::Code,
        ProcedureContext::Method => ("Self", model.root_class().unwrap_or(TypeId::POINTER)),
        ProcedureContext::Nested => ("Frame", TypeId::POINTER),
    };
    let fields = vec![
        plain_field("Proc", 0, describe_type(emitter, ty, View::Code)),
        plain_field(name, model.target.pointer_size, describe_type(emitter, second, View::Whole)),
    ];
    Shape::Record { parent: None, fields, is_instance: false }
}

fn plain_field(name: &str, offset: u64, ty: Symbol) -> DebugField {
    DebugField { name: name.into(), offset, bits: None, ty }
}

/// A property that reads a field is shown as one more field.
fn record(emitter: &mut Emitter, ty: TypeId) -> Shape {
    let model = emitter.model;
    let (is_instance, mut fields) = (model.is_class(ty), Vec::new());
    let view = if is_instance { View::Whole } else { View::Nested };
    let parent = model.parent(ty).and_then(|parent| describe_fields(emitter, parent));
    if is_instance && parent.is_none() {
        fields.push(plain_field(VMT_FIELD, 0, describe_type(emitter, TypeId::POINTER, view)));
    }
    if let Some(definition) = model.definition(ty) {
        let mut own = definition.fields.flatten();
        own.sort_by_key(|&id| model.field_position(id).offset);
        fields.extend(own.into_iter().map(|id| field(emitter, id, view)));
        fields.extend(definition.properties.iter().filter_map(|&id| property(emitter, id, view)));
    }
    Shape::Record { parent, fields, is_instance }
}

fn field(emitter: &mut Emitter, id: FieldId, view: View) -> DebugField {
    let (model, position) = (emitter.model, emitter.model.field_position(id));
    let ty = describe_type(emitter, model[id].ty, view);
    DebugField {
        bits: position.bits,
        ..plain_field(model.text(model[id].name), position.offset, ty)
    }
}

fn property(emitter: &mut Emitter, id: PropertyId, view: View) -> Option<DebugField> {
    let (model, property) = (emitter.model, &emitter.model[id]);
    let Some(Accessor::Field(first, selectors)) = &property.read else { return None };
    let bits = match selectors.last() {
        None => model.field_position(*first).bits,
        Some(Selector::Field(last)) => model.field_position(*last).bits,
        Some(Selector::Index(_)) => None,
    };
    let offset =
        model.field_position(*first).offset + model.selected_offset(model[*first].ty, selectors);
    let ty = describe_type(emitter, property.ty, view);
    Some(DebugField { bits, ..plain_field(model.text(property.name), offset, ty) })
}
