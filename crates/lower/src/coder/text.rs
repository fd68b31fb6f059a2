//! What is done to strings in line, where a call of the runtime would cost too much.

use ir::{BinaryOp, Comparison, Value};
use model::{Helper, StringKind, TypeId};

use crate::coder::memory::Place;
use crate::coder::{Coder, elements};

pub(crate) const LONGEST_SHORT_STRING: i64 = 255;

pub(crate) fn short_length(out: &mut Coder, string: Place) -> Value {
    let length = out.load(string, TypeId::U8);
    out.ir.resize(length, out.ir.size_type(), false)
}

/// A BSTR follows the number of its bytes.
pub(crate) fn long_length(out: &mut Coder, string: Value, kind: StringKind) -> Value {
    if kind != StringKind::Ole {
        return elements::header_word(out, string, 0);
    }
    let empty = out.ir.size(0);
    out.unless_nil(string, empty, |out| {
        let size = Place::new(out.ir.offset(string, -4), 4, ir::Alias::Any);
        let size = out.load(size, TypeId::U32);
        let size = out.ir.resize(size, out.ir.size_type(), false);
        out.ir.binary_int(BinaryOp::UDiv, size, 2)
    })
}

pub(crate) fn copy_short(out: &mut Coder, target: Place, capacity: Value, source: Place) {
    if out.optimizes() && out.ir.as_int(capacity) == Some(LONGEST_SHORT_STRING) {
        let length = short_length(out, source);
        let size = out.ir.binary_int(BinaryOp::Add, length, 1);
        out.ir.memmove(target.address, source.address, size, 1);
    } else {
        out.helper(Helper::ShortStringAssign, &[target.address, capacity, source.address]);
    }
}

/// Makes a long string variable safe to write to, and gives its value.
pub(crate) fn make_unique(out: &mut Coder, place: Place, ty: TypeId) -> Value {
    let Some(helper) = out.model.string(ty).and_then(|kind| kind.helpers().make_unique) else {
        return out.load(place, ty);
    };
    if !out.optimizes() || out.emitter.options.prefers_size {
        return out.ask(helper, &[place.address]);
    }
    // Tested here, the optimiser knows that storing a character changes neither word.
    let [is_set, shared, unique] = [(); 3].map(|_| out.ir.new_block());
    let value = out.load(place, ty);
    let is_empty = out.ir.compare_int(Comparison::Eq, value, 0);
    out.ir.branch_unlikely(is_empty, shared, is_set);
    out.ir.switch_to(is_set);
    let count = Place::new(out.ir.offset(value, -2 * out.word as i64), out.word, ir::Alias::Header);
    let count = out.load(count, out.model.size_int());
    let is_shared = out.ir.compare_int(Comparison::Ne, count, 1);
    out.ir.branch_unlikely(is_shared, shared, unique);
    out.ir.switch_to(shared);
    out.helper(helper, &[place.address]);
    out.ir.enter(unique);
    out.load(place, ty)
}
