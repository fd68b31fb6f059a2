//! Extended RTTI, as fpc's main branch lays it out: the fields and methods that `{$RTTI}` exposes.
//! A class's tables follow its published ones. A record's follow its type data.

use model::{Attributed, Exposure, Model, StructKind, TypeId, Visibilities, Visibility};

use super::writer::Writer;
use super::{attributes, members, signatures};

/// TypInfo's `RTTIFlagStrictVisibility`.
const STRICT: u8 = 1 << 2;

/// Nothing is exposed unless the library can read it.
pub(super) fn exposure(model: &Model, ty: TypeId) -> Exposure {
    model.exposure(ty).filter(|_| model.library.is_main()).unwrap_or_default()
}

pub(super) fn visibility_flags(visibility: Visibility) -> u8 {
    let is_strict = matches!(visibility, Visibility::StrictPrivate | Visibility::StrictProtected);
    Visibilities::class_of(visibility) | if is_strict { STRICT } else { 0 }
}

/// A `TVmtExtendedFieldTable`.
pub(super) fn write_fields(out: &mut Writer, ty: TypeId) {
    let (model, exposed) = (out.model, exposure(out.model, ty).fields);
    let mut fields = model.definition(ty).map(|it| it.fields.flatten()).unwrap_or_default();
    fields.retain(|&field| exposed.contains(model[field].visibility));
    out.int(2, fields.len());
    for id in fields {
        let field = &model[id];
        out.word(model.field_position(id).offset).type_ref(field.ty);
        out.byte(visibility_flags(field.visibility)).name_pointer(model.text(field.name));
        attributes::write_pointer(out, Attributed::Field(id));
    }
}

/// A `TVmtMethodExTable` or a `TRecMethodExTable`.
pub(super) fn write_methods(out: &mut Writer, ty: TypeId) {
    let (model, exposed) = (out.model, exposure(out.model, ty).methods);
    let methods = members::by_name(model, ty, |method| exposed.contains(model[method].visibility));
    out.int(2, methods.len());
    for (method, first) in methods {
        signatures::write_method(out, method, model.routine_name(first), |out| {
            out.byte(visibility_flags(model[method].visibility));
            if model.struct_kind(ty) != Some(StructKind::Record) {
                out.int(2, model.slot_of(method).unwrap_or(u16::MAX.into()));
            }
            let code = out.emitter.routine(method);
            attributes::write_pointer(out.pointer(code), Attributed::Method(method));
        });
    }
}
