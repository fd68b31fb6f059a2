//! Properties in type data: a `TPropInfo` for each that a type publishes or exposes.

use model::{
    Accessor, Attributed, Model, Property, PropertyId, Stored, TypeId, Visibilities, Visibility,
};
use source::Name;

use super::writer::Writer;
use super::{attributes, extended, signatures};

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

/// Which of a type's own properties a table lists.
#[derive(Clone, Copy)]
enum Choice {
    Published,
    /// By `{$RTTI}`. These may be array properties, or the class's.
    Exposed(Visibilities),
}

impl Choice {
    fn of(self, model: &Model, ty: TypeId) -> Vec<PropertyId> {
        let publishes_all =
            model.is_interface(ty) && model.heritage(ty).is_some_and(|it| it.publishes);
        let is_listed = |property: &Property| match self {
            Choice::Exposed(exposed) => exposed.contains(property.visibility),
            Choice::Published => {
                (publishes_all || property.visibility == Visibility::Published)
                    && property.parameters.is_empty()
                    && !property.is_class
            }
        };
        let properties = model.definition(ty).into_iter().flat_map(|it| &it.properties);
        properties.copied().filter(|&id| is_listed(&model[id])).collect()
    }

    /// The folded names, ancestors' first. One that is declared again keeps its place.
    fn names(self, model: &Model, ty: TypeId) -> Vec<Name> {
        let mut names = model.parent(ty).map_or(Vec::new(), |parent| self.names(model, parent));
        for property in self.of(model, ty) {
            let name = model.names.fold(model[property].name);
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

/// With those of the ancestors.
pub(super) fn published_count(model: &Model, ty: TypeId) -> usize {
    Choice::Published.names(model, ty).len()
}

pub(super) fn write_published(out: &mut Writer, ty: TypeId) {
    let (own, names) =
        (Choice::Published.of(out.model, ty), Choice::Published.names(out.model, ty));
    out.int(2, own.len());
    own.into_iter().for_each(|property| write_property(out, property, &names));
}

/// A `TPropDataEx`, which only fpc's main branch has.
pub(super) fn write_exposed(out: &mut Writer, ty: TypeId) {
    let model = out.model;
    let choice = Choice::Exposed(extended::exposure(model, ty).properties);
    let (own, names) = (choice.of(model, ty), choice.names(model, ty));
    out.align_word().int(2, own.len());
    for property in own {
        let mut info = Writer::padded_if_required(out.emitter);
        write_property(&mut info, property, &names);
        let info = info.finish();
        out.align_word().byte(extended::visibility_flags(model[property].visibility)).pointer(info);
    }
}

fn write_property(out: &mut Writer, id: PropertyId, names: &[Name]) {
    let (model, property) = (out.model, &out.model[id]);
    let place = names.iter().position(|&it| it == model.names.fold(property.name)).unwrap_or(0);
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
    if model.library.is_main() {
        let indices = signatures::property_indices(out.emitter, &property.parameters);
        out.without_padding(|out| {
            out.int(1, property.is_class).optional(indices);
            attributes::write_pointer(out, Attributed::Property(id));
        });
    }
    out.short_string(model.text(property.name));
}

/// Strings and floating-point numbers default to zero. The others get the value for no default.
fn implied_default(model: &Model, ty: TypeId) -> i32 {
    let is_float = model.real(ty).is_some_and(|kind| !kind.is_stored_as_integer());
    if is_float || model.string(ty).is_some() { 0 } else { i32::MIN }
}

pub(super) fn write_accessor(out: &mut Writer, accessor: Option<&Accessor>) -> Access {
    let model = out.model;
    match accessor.filter(|it| !model.is_uncounted_accessor(it)) {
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
