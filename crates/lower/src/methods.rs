//! Finds a method's code.
//!
//! An instance, and an interface reference, point to a word that points to their table of
//! methods. Where nothing can override the method, the call is direct.

use ir::Value;
use model::{Expr, ExprKind, Model, RoutineFlags, RoutineId, StructKind, TypeId};

use crate::coder::Coder;
use crate::coder::memory::Place;
use crate::flow::Flow;

#[derive(Clone, Copy)]
pub(crate) struct Method {
    pub routine: RoutineId,
    /// The code comes from the receiver's table.
    pub dispatch: bool,
}

/// The table of `value`: an instance, an interface, a class reference, or the address of an
/// old-style object.
pub(crate) fn vmt_of(out: &mut Coder, flow: &Flow, value: Value, ty: TypeId) -> Value {
    let offset = match out.model.struct_kind(ty) {
        None => return value,
        Some(StructKind::Object) => out.model.layout(ty).vmt_offset.unwrap_or(0),
        Some(_) => 0,
    };
    let instance = Place::local(value, out.word).volatile(flow.catches());
    let place = out.place_at(instance, offset);
    out.load(place, TypeId::POINTER)
}

/// The code of a method, given the receiver and what it evaluated to.
pub(crate) fn code(
    out: &mut Coder,
    flow: &Flow,
    method: Method,
    receiver: &Expr,
    value: Value,
) -> Value {
    match receiver.kind {
        ExprKind::ClassRef(class) if method.dispatch && !can_be_patched(out.model, method) => {
            out.routine_code(override_in(out.model, class, method.routine))
        }
        _ => dispatched_code(out, flow, method, receiver.ty, value),
    }
}

/// On bare metal a VMT lies in ROM.
fn can_be_patched(model: &Model, method: Method) -> bool {
    !model.target.is_bare_metal() && model.slot_of(method.routine).is_some()
}

/// What a class has in a method's slot.
pub(crate) fn override_in(model: &Model, class: TypeId, method: RoutineId) -> RoutineId {
    let held = model.slot_of(method).and_then(|slot| model.slots(class).get(slot));
    held.copied().unwrap_or(method)
}

pub(crate) fn dispatched_code(
    out: &mut Coder,
    flow: &Flow,
    Method { routine, dispatch }: Method,
    ty: TypeId,
    value: Value,
) -> Value {
    let is_final = out.model[routine].flags().contains(RoutineFlags::FINAL);
    match out.model.slot_offset(routine).filter(|_| dispatch && !is_final) {
        Some(offset) => {
            let table = Place::local(vmt_of(out, flow, value, ty), out.word);
            let slot = out.place_at(table, offset);
            out.load(slot, TypeId::POINTER)
        }
        None if dispatch && !is_final => out.ir.symbol(out.emitter.unslotted(routine)),
        None => out.routine_code(routine),
    }
}
