//! Published properties: TypInfo's `TPropData`, with a `TPropInfo` for each of a type's own.

use model::{Accessor, Model, Property, Stored, TypeId, Visibility};
use source::Name;

use super::writer::Writer;

/// What an accessor's word holds: TypInfo's `ptField` to `ptConst`.
#[derive(Clone, Copy)]
pub(super) enum Access {
    /// An offset in the instance.
    Field,
    /// A code address.
    Static,
    /// An offset in the VMT.
    Virtual,
    Constant,
}

fn published(model: &Model, ty: TypeId) -> impl Iterator<Item = &Property> {
    let publishes_all = model.is_interface(ty) && model.heritage(ty).is_some_and(|it| it.publishes);
    let properties = model.definition(ty).into_iter().flat_map(|it| &it.properties);
    properties.map(|&property| &model[property]).filter(move |property| {
        (publishes_all || property.visibility == Visibility::Published)
            && property.parameters.is_empty()
            && !property.is_class
    })
}

/// The folded names of all published properties, ancestors' first. One that is published again
/// keeps its place.
pub(super) fn names(model: &Model, ty: TypeId) -> Vec<Name> {
    let mut names = model.parent(ty).map_or(Vec::new(), |parent| names(model, parent));
    for property in published(model, ty) {
        let name = model.names.fold(property.name);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

pub(super) fn write_published(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    let names = names(model, ty);
    out.int(2, published(model, ty).count());
    for property in published(model, ty) {
        let name = model.names.fold(property.name);
        write_property(out, property, names.iter().position(|&each| each == name).unwrap_or(0));
    }
}

fn write_property(out: &mut Writer, property: &Property, place: usize) {
    let model = out.model;
    out.type_ref(property.ty);
    let read = write_accessor(out, property.read.as_ref());
    let write = write_accessor(out, property.write.as_ref());
    let stored = match &property.stored {
        Stored::Ask(accessor) => write_accessor(out, Some(accessor)),
        &Stored::Constant(is_stored) => {
            out.word(is_stored);
            Access::Constant
        }
    };
    let index = property.index.as_ref().and_then(|index| index.as_integer());
    let default = property.default.unwrap_or_else(|| implied_default(model, property.ty));
    let kinds =
        read as u8 | (write as u8) << 2 | (stored as u8) << 4 | u8::from(index.is_some()) << 6;
    out.int(4, index.unwrap_or(0)).int(4, default).int(2, place).byte(kinds);
    out.short_string(model.text(property.name));
}

/// Strings and floating-point numbers default to zero. The others get the value for no default.
fn implied_default(model: &Model, ty: TypeId) -> i32 {
    let is_float = model.real(ty).is_some_and(|kind| !kind.is_stored_as_integer());
    if is_float || model.string(ty).is_some() { 0 } else { i32::MIN }
}

pub(super) fn write_accessor(out: &mut Writer, accessor: Option<&Accessor>) -> Access {
    let model = out.model;
    match accessor {
        Some(Accessor::Field(field, selectors)) => {
            let part = model.selected_offset(model[*field].ty, selectors);
            out.word(model.field_position(*field).offset + part);
            Access::Field
        }
        Some(&Accessor::Routine(routine)) => match model.slot_offset(routine) {
            Some(slot) => {
                out.word(slot);
                Access::Virtual
            }
            None => {
                let code = out.emitter.unslotted(routine);
                out.pointer(code);
                Access::Static
            }
        },
        Some(Accessor::Variable(..)) | None => {
            out.null();
            Access::Constant
        }
    }
}
