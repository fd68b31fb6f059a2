//! Opening a capsule, and entering a closure that is given one.

use ir::{Slot, Value};
use model::{Helper, Storage};

use super::escapes::Holder;
use super::{CapsuleId, HEADER_WORDS, adapters};
use crate::Lifetime;
use crate::coder::{Coder, lifetimes};
use crate::usage::Usage;
use crate::variables::Variables;

/// Gives the capsule, whose one reference is the caller's to leave.
pub(crate) fn open(
    out: &mut Coder,
    variables: &mut Variables,
    usage: &Usage,
    id: CapsuleId,
) -> Value {
    let (model, word, planned) = (out.model, out.word, &usage.closures[id]);
    let held = planned.captives.iter().filter(|it| !it.is_indirect);
    let managed = held.filter(|it| model.is_managed(model[it.variable].ty));
    let parts = managed.clone().map(|it| (it.offset, model[it.variable].ty));
    let finish = lifetimes::finalizer(out, parts, planned.parent.and(Some(HEADER_WORDS * word)));
    let capsule = match planned.is_confined && planned.size <= LARGEST_ON_STACK {
        true => {
            let room = out.ir.slot(planned.size, planned.align);
            start(out, room, planned.size, finish)
        }
        false => {
            allocate(out, Holder::Capsule(usage.root, id), (planned.size, planned.align), finish)
        }
    };
    let fill = |out: &mut Coder, offset: u64, value| {
        let address = out.ir.offset(capsule, offset as i64);
        out.ir.store(address, value, word);
    };
    if let Some(parent) = planned.parent {
        let parent = variables.capsule(out, parent);
        out.helper(Helper::CapsuleRetain, &[parent]);
        fill(out, HEADER_WORDS * word, parent);
    }
    for &(routine, offset) in &planned.entries {
        let table = adapters::routine_table(out, routine, offset);
        fill(out, offset, table);
    }
    for local in managed.filter(|it| matches!(model[it.variable].storage, Storage::Local)) {
        let ty = model[local.variable].ty;
        if lifetimes::has_operators(model, ty) {
            let address = out.ir.offset(capsule, local.offset as i64);
            lifetimes::manage(out, Lifetime::Initialize, ty, address);
        }
    }
    variables.add_capsule(out, id, capsule);
    capsule
}

/// Lets a closure reach the capsule that it was given, and those beyond.
pub(crate) fn enter(
    out: &mut Coder,
    variables: &mut Variables,
    usage: &Usage,
    first: CapsuleId,
    mut capsule: Value,
) {
    for id in usage.closures.chain(first) {
        if id != first {
            capsule = out.load_pointer(capsule, HEADER_WORDS * out.word);
        }
        variables.add_capsule(out, id, capsule);
    }
}

/// A larger capsule might overflow the stack, in a recursive routine above all.
const LARGEST_ON_STACK: u64 = 4096;

pub(super) fn allocate(
    out: &mut Coder,
    holder: Holder,
    (size, align): (u64, u64),
    finish: Value,
) -> Value {
    let address = out.ir.possible_slot();
    if let Some(routine) = out.routine.filter(|_| out.optimizes() && size <= LARGEST_ON_STACK) {
        out.emitter.notes().flows.add_site(holder, routine, Slot { size, align, address });
    }
    start(out, address, size, finish)
}

fn start(out: &mut Coder, room: Value, size: u64, finish: Value) -> Value {
    let size = out.ir.size(size as i64);
    out.ask(Helper::CapsuleOpen, &[room, size, finish])
}
