//! Where fpc holds Currency as an ordinal type, it has bounds, `div` and `mod`, and a cast converts
//! its value and never reinterprets it. Only `/` works in reals: beside any other operator a real is
//! first rounded to a Currency.

use model::{BinaryOp as Machine, Expr, Helper, Model, RealKind, TypeId};
use pascal_syntax::Switch;
use pascal_syntax::ast::BinaryOp;

use super::currency::CURRENCY_SCALE;
use super::{Attempt, Operation, arithmetic, compare};
use crate::context::Context;
use crate::expressions::retyped;

pub fn is_ordinal_currency(model: &Model, ty: TypeId) -> bool {
    model.target.has_ordinal_counts() && model.real(ty) == Some(RealKind::Currency)
}

/// The number of whole units, as an Int64.
pub fn truncated_currency(cx: &mut Context, value: Expr) -> Expr {
    let span = value.span;
    let scale = Expr::integer(CURRENCY_SCALE, TypeId::I64, span);
    arithmetic(Machine::Divide, count(cx, value), scale, false, span)
}

/// A number in ten-thousandths, as an Int64.
fn count(cx: &mut Context, value: Expr) -> Expr {
    let amount = cx.convert_real(value, TypeId::CURRENCY);
    match amount.as_integer() {
        Some(count) => Expr::integer(count, TypeId::I64, amount.span),
        None => retyped(amount, TypeId::I64),
    }
}

/// An integer as a Currency, which under `{$Q+}` must fit.
pub fn scaled_integer(cx: &mut Context, value: Expr) -> Expr {
    let (span, is_checked) = (value.span, cx.has_switch(Switch::OVERFLOW_CHECKS));
    let scale = Expr::integer(CURRENCY_SCALE, TypeId::I64, span);
    let units = cx.cast(value, TypeId::I64);
    retyped(arithmetic(Machine::Multiply, units, scale, is_checked, span), TypeId::CURRENCY)
}

/// Both operands are numbers, and one is a Currency.
pub(super) fn operate(cx: &mut Context, operation: Operation) -> Attempt {
    let model = cx.model;
    let types = [operation.left.ty, operation.right.ty];
    let are_ordinal =
        types.iter().all(|&ty| is_ordinal_currency(model, ty) || model.is_integer(ty));
    let operator = match operation.op {
        BinaryOp::Add => Machine::Add,
        BinaryOp::Subtract => Machine::Subtract,
        BinaryOp::Multiply => Machine::Multiply,
        BinaryOp::IntDivide if are_ordinal => Machine::Divide,
        BinaryOp::Modulo if are_ordinal => Machine::Remainder,
        BinaryOp::Divide => return Ok(quotient(cx, operation)),
        _ => {
            let Some(test) = operation.comparison() else { return operation.refuse() };
            let Operation { left, right, span, .. } = operation;
            return Ok(compare(test, count(cx, left), count(cx, right), span));
        }
    };
    let Operation { left, right, span, .. } = operation;
    let is_product = operator == Machine::Multiply;
    if is_product && !types.iter().any(|&ty| model.is_integer(ty)) {
        let factors = [left, right].map(|it| cx.convert_real(it, TypeId::CURRENCY));
        return Ok(cx.call_system(Helper::ProductOfCurrencies, factors.into(), span));
    }
    let [left, right] = [left, right].map(|it| match is_product && model.is_integer(it.ty) {
        true => cx.cast(it, TypeId::I64),
        false => count(cx, it),
    });
    let is_division = matches!(operator, Machine::Divide | Machine::Remainder);
    let is_checked = !is_division && cx.has_switch(Switch::OVERFLOW_CHECKS);
    let result = arithmetic(operator, left, right, is_checked, span);
    Ok(match operator {
        Machine::Divide => cx.convert_real(result, TypeId::CURRENCY),
        _ => retyped(result, TypeId::CURRENCY),
    })
}

/// Two Currencies are divided as counts.
fn quotient(cx: &mut Context, Operation { left, right, span, .. }: Operation) -> Expr {
    let are_counts = [left.ty, right.ty].iter().all(|&ty| is_ordinal_currency(cx.model, ty));
    let [left, right] = [left, right].map(|it| {
        let number = if are_counts { count(cx, it) } else { it };
        cx.convert_real(number, TypeId::DOUBLE)
    });
    arithmetic(Machine::Divide, left, right, false, span)
}
