//! Opening a capsule, and the function that finalises one.

use std::fmt::Write;

use ir::{Item, Slot, Value};
use model::{Helper, Storage, TypeId, UnitId};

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
    let finish = finisher(out, parts, planned.parent.and(Some(HEADER_WORDS * word)));
    let capsule =
        allocate(out, Holder::Capsule(usage.root, id), (planned.size, planned.align), finish);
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

pub(super) fn allocate(
    out: &mut Coder,
    holder: Holder,
    (size, align): (u64, u64),
    finish: Value,
) -> Value {
    let address = out.ir.possible_slot();
    if let Some(routine) = out.routine.filter(|_| out.optimizes()) {
        out.emitter.notes().flows.add_site(holder, routine, Slot { size, align, address });
    }
    let size = out.ir.size(size as i64);
    out.ask(Helper::CapsuleOpen, &[address, size, finish])
}

/// Finalises the values at these offsets, and releases the capsule whose address is at `parent`.
/// Nil if there is nothing to do. Capsules of one shape share it.
pub(super) fn finisher(
    out: &mut Coder,
    parts: impl IntoIterator<Item = (u64, TypeId)>,
    parent: Option<u64>,
) -> Value {
    let parts = Vec::from_iter(parts);
    if parts.is_empty() && parent.is_none() {
        return out.ir.null();
    }
    let mut name = String::from(if parent.is_some() { "capsule$inner" } else { "capsule" });
    for &(offset, ty) in &parts {
        let _ = write!(name, "${offset}:{}", lifetimes::shape(out.model, ty));
    }
    let function = Coder::synthesize(out.emitter, 1, |out| {
        let capsule = out.ir.parameter(0);
        for &(offset, ty) in &parts {
            let address = out.ir.offset(capsule, offset as i64);
            lifetimes::manage(out, Lifetime::Finalize, ty, address);
        }
        if let Some(offset) = parent {
            let parent = out.load_pointer(capsule, offset);
            out.helper(Helper::CapsuleRelease, &[parent]);
        }
    });
    let unit = out.emitter.unit_name(UnitId::SYSTEM);
    out.emitter.define(Item::function(name.as_str(), unit, function).private());
    out.ir.symbol(name)
}
