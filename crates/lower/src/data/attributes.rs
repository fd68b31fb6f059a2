//! The `TAttributeTable` that the type data of fpc's main branch point to.

use model::{Attribute, Attributed, Constant};

use super::values;
use super::writer::{Address, Writer};
use crate::Emitter;

/// A pointer to the table, which is nil for no attributes.
pub(super) fn write_pointer(out: &mut Writer, target: Attributed) {
    let table = table(out.emitter, target);
    out.optional(table);
}

fn table(emitter: &mut Emitter, target: Attributed) -> Option<Address> {
    let attributes = Some(target.attributes(emitter.model)).filter(|it| !it.is_empty())?;
    let mut out = Writer::padded_if_required(emitter);
    out.int(2, attributes.len());
    for (maker, attribute) in attributes {
        let [constructor, maker] = [attribute.constructor, maker].map(|it| out.emitter.routine(it));
        let (size, arguments) = arguments(out.emitter, &attribute).unzip();
        out.type_ref(attribute.call.ty).pointer(constructor).pointer(maker);
        out.int(2, size.unwrap_or(0)).optional(arguments);
    }
    Some(out.finish())
}

/// The values side by side, and their size. Those that only code can make leave it empty.
fn arguments(emitter: &mut Emitter, attribute: &Attribute) -> Option<(u64, Address)> {
    let (model, arguments) = (emitter.model, &attribute.arguments);
    let is_stored = |it: &model::Expr| {
        it.is_static(model)
            && !it.contains(|kind| matches!(kind, model::ExprKind::Variable(_)))
            && !matches!(model.kind(it.ty), model::TypeKind::OpenArray { .. })
    };
    if arguments.is_empty() || !arguments.iter().all(is_stored) {
        return None;
    }
    let mut out = Writer::padded_if_required(emitter);
    for argument in arguments {
        match argument.as_constant() {
            Some(Constant::Bytes(text))
                if model.string(argument.ty).is_some_and(|it| it.is_short()) =>
            {
                out.short_string(text);
            }
            _ => {
                let (emitter, data) = out.align(model.align_of(argument.ty)).parts();
                values::append(emitter, data, argument);
            }
        }
    }
    let size = out.parts().1.size();
    Some((size, out.finish()))
}
