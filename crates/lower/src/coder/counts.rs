//! Currency and Comp are stored as integers. Where there is an x87, fpc computes them as reals, so a
//! result that does not fit is an invalid operation. Integers do the same work faster.

use ir::{BinaryOp, Type, Value};
use model::Helper;

use crate::coder::{Coder, integers};

/// Currency counts ten-thousandths.
pub(crate) const CURRENCY_SCALE: i64 = 10_000;

const INVALID_OPERATION: i64 = 207;

pub(crate) fn has_x87(out: &Coder) -> bool {
    out.scalar_type(out.model.widest_real()) == Type::F80
}

pub(crate) fn fail_if_outside(out: &mut Coder, is_outside: Value) {
    out.call_failure_if(is_outside, |out| {
        let code = out.ir.int(Type::I32, INVALID_OPERATION);
        out.helper(Helper::FailWithCode, &[code]);
    });
}

/// An integer times `scale`, as a count.
pub(crate) fn of_integer(out: &mut Coder, value: Value, signed: bool, scale: i64) -> Value {
    if has_x87(out) && out.ir.type_of(value) == Type::I64 && (scale > 1 || !signed) {
        let limit = i128::from(i64::MAX / scale);
        let is_inside = integers::in_range(out, value, signed, -limit, limit);
        let is_outside = out.ir.not(is_inside);
        fail_if_outside(out, is_outside);
    }
    let whole = out.ir.resize(value, Type::I64, signed);
    out.ir.binary_int(BinaryOp::Mul, whole, scale)
}
