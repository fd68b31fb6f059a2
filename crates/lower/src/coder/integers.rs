//! Arithmetic on integers, tests of their ranges, and the run-time checks that go with both.

use ir::{BlockId, CheckedOp, Comparison, Value};
use model::{BinaryOp, Helper, Ordinal, TypeId};

use crate::coder::Coder;
use crate::representation::is_signed;

/// A wider range of a `case` is compared, not listed.
const WIDEST_LISTED_RANGE: i128 = 64;

pub(crate) fn arithmetic(
    out: &mut Coder,
    operator: BinaryOp,
    a: Value,
    b: Value,
    signed: bool,
    checked: bool,
) -> Value {
    use ir::BinaryOp::*;
    let pick = |if_signed, otherwise| if signed { if_signed } else { otherwise };
    let (operation, check) = match operator {
        BinaryOp::Add => (Add, Some([CheckedOp::UAdd, CheckedOp::SAdd])),
        BinaryOp::Subtract => (Sub, Some([CheckedOp::USub, CheckedOp::SSub])),
        BinaryOp::Multiply => (Mul, Some([CheckedOp::UMul, CheckedOp::SMul])),
        BinaryOp::Divide => return divide(out, pick(SDiv, UDiv), a, b, checked),
        BinaryOp::Remainder => return divide(out, pick(SRem, URem), a, b, checked),
        BinaryOp::And => (And, None),
        BinaryOp::Or => (Or, None),
        BinaryOp::Xor => (Xor, None),
        BinaryOp::ShiftLeft => (Shl, None),
        BinaryOp::ShiftRight => (LShr, None),
    };
    match check.filter(|_| checked) {
        Some(check) => unless_overflow(out, check[usize::from(signed)], a, b),
        None => out.ir.binary(operation, a, b),
    }
}

fn divide(out: &mut Coder, operation: ir::BinaryOp, a: Value, b: Value, checked: bool) -> Value {
    match (out.ir.as_int(b), operation) {
        (None | Some(0), _) => {
            let is_zero = out.ir.compare_int(Comparison::Eq, b, 0);
            out.fail_if(is_zero, Helper::FailDivisionByZero);
            if matches!(operation, ir::BinaryOp::SDiv | ir::BinaryOp::SRem) {
                let b = fitting_divisor(out, a, b);
                return out.ir.binary(operation, a, b);
            }
        }
        // The instruction would trap on the lowest integer.
        (Some(-1), ir::BinaryOp::SRem) => return out.ir.zero(out.ir.type_of(a)),
        (Some(-1), ir::BinaryOp::SDiv) => {
            return arithmetic(out, BinaryOp::Multiply, a, b, true, checked);
        }
        _ => {}
    }
    out.ir.binary(operation, a, b)
}

/// `div` or `mod` of two 64-bit integers that 32 bits hold. Only a divisor of -1 can need more.
pub(crate) fn divide_narrowly(out: &mut Coder, operator: BinaryOp, a: Value, b: Value) -> Value {
    let is_quotient = operator == BinaryOp::Divide;
    let ([special, usual, after], result) =
        ([(); 3].map(|_| out.ir.new_block()), out.ir.slot_for(ir::Type::I64));
    let [dividend, divisor] = [a, b].map(|it| out.ir.resize(it, ir::Type::I32, true));
    let is_special = in_range(out, divisor, true, -1, 0);
    out.ir.branch_unlikely(is_special, special, usual);

    out.ir.switch_to(special);
    let is_zero = out.ir.compare_int(Comparison::Eq, divisor, 0);
    out.fail_if(is_zero, Helper::FailDivisionByZero);
    let value = out.ir.binary_int(ir::BinaryOp::Mul, a, if is_quotient { -1 } else { 0 });
    out.ir.store(result, value, 8);
    out.ir.jump(after);

    out.ir.switch_to(usual);
    let operation = if is_quotient { ir::BinaryOp::SDiv } else { ir::BinaryOp::SRem };
    let value = out.ir.binary(operation, dividend, divisor);
    let value = out.ir.resize(value, ir::Type::I64, true);
    out.ir.store(result, value, 8);
    out.ir.enter(after);
    out.ir.load(ir::Type::I64, result, 8)
}

/// The lowest integer divided by -1 does not fit. Where fpc uses x86's instruction at that width,
/// it raises; elsewhere it wraps.
fn fitting_divisor(out: &mut Coder, dividend: Value, divisor: Value) -> Value {
    let ty = out.ir.type_of(dividend);
    let lowest = -1 << (ty.int_bits().unwrap_or(64) - 1);
    let is_lowest = out.ir.compare_int(Comparison::Eq, dividend, lowest);
    if out.model.target.cpu.is_x86() && ty == out.ir.size_type() {
        let [suspect, fits] = [(); 2].map(|_| out.ir.new_block());
        out.ir.branch_unlikely(is_lowest, suspect, fits);
        out.ir.switch_to(suspect);
        let overflows = out.ir.compare_int(Comparison::Eq, divisor, -1);
        out.fail_if(overflows, Helper::FailDivisionByZero);
        out.ir.enter(fits);
        return divisor;
    }
    let is_minus_one = out.ir.compare_int(Comparison::Eq, divisor, -1);
    let overflows = out.ir.binary(ir::BinaryOp::And, is_lowest, is_minus_one);
    let one = out.ir.int(ty, 1);
    out.ir.select(overflows, one, divisor)
}

pub(crate) fn unless_overflow(out: &mut Coder, operation: CheckedOp, a: Value, b: Value) -> Value {
    let (result, has_overflowed) = out.ir.checked(operation, a, b);
    out.fail_if(has_overflowed, Helper::FailOverflowCheck);
    result
}

/// As under fpc, a value is trusted to be in the range of its own type.
pub(crate) fn check_range(out: &mut Coder, value: Value, ty: TypeId, low: i128, high: i128) {
    let is_certain = |range: Ordinal| low <= range.low && range.high <= high;
    if !out.model.ordinal(ty).is_none_or(is_certain) {
        let is_inside = in_range(out, value, is_signed(out.model, ty), low, high);
        let is_outside = out.ir.not(is_inside);
        out.fail_if(is_outside, Helper::FailRangeCheck);
    }
}

/// `low <= value <= high`, for bounds of any size.
pub(crate) fn in_range(
    out: &mut Coder,
    value: Value,
    signed: bool,
    low: i128,
    high: i128,
) -> Value {
    let storage = Ordinal::integer(out.ir.type_of(value).size(out.word) as u8, signed);
    let (low, high) = (low.max(storage.low), high.min(storage.high));
    match high - low {
        ..0 => out.ir.bool(false),
        0 => out.ir.compare_int(Comparison::Eq, value, low as i64),
        span => {
            let offset = match low {
                0 => value,
                _ => out.ir.binary_int(ir::BinaryOp::Sub, value, low as i64),
            };
            out.ir.compare_int(Comparison::ULe, offset, span as i64)
        }
    }
}

pub(crate) fn check_index(out: &mut Coder, index: Value, high: Value) {
    let count = out.ir.binary_int(ir::BinaryOp::Add, high, 1);
    let is_outside = out.ir.compare(Comparison::UGe, index, count);
    out.fail_if(is_outside, Helper::FailRangeCheck);
}

/// The result of `=` or `<>`.
pub(crate) fn equality(out: &mut Coder, operator: model::Comparison, is_equal: Value) -> Value {
    if operator == model::Comparison::NotEqual { out.ir.not(is_equal) } else { is_equal }
}

/// Goes to the block of the range that holds the value.
pub(crate) fn switch(
    out: &mut Coder,
    value: Value,
    signed: bool,
    ranges: impl Iterator<Item = (i128, i128, BlockId)>,
    default: BlockId,
) {
    let storage = Ordinal::integer(out.ir.type_of(value).size(out.word) as u8, signed);
    let mut listed = Vec::new();
    for (low, high, block) in ranges {
        if high - low < WIDEST_LISTED_RANGE {
            listed.extend((low..=high).filter(|n| storage.contains(*n)).map(|n| (n as i64, block)));
        } else {
            let (is_inside, other) = (in_range(out, value, signed, low, high), out.ir.new_block());
            out.ir.branch(is_inside, block, other);
            out.ir.switch_to(other);
        }
    }
    out.ir.switch(value, &listed, default);
}
