//! Real arithmetic, in the precision of the more precise operand.

use model::{BinaryOp as Machine, Constant, Expr, ExprKind, Model, RealKind, TypeId, UnaryOp};
use pascal_syntax::ast::BinaryOp;
use pascal_syntax::{Switch, Switches};

use super::currency::{from_count, is_whole_count, unrounded};
use super::ordinal_currency::{self, is_ordinal_currency};
use super::{Attempt, Operation, arithmetic, compare, holds};
use crate::context::Context;
use crate::expressions::conversions::real_of;

pub(super) fn negated(value: Expr) -> Expr {
    let (ty, span) = (value.ty, value.span);
    match value.as_constant() {
        Some(Constant::Real(real)) => Expr::constant(Constant::Real(-*real), ty, span),
        Some(Constant::Integer(stored)) => Expr::integer(-stored, ty, span),
        _ if let Some(count) = unrounded(&value) => from_count(negated(count.clone())),
        _ => value.wrap(ty, |operand| ExprKind::Unary {
            operator: UnaryOp::Negate,
            operand,
            checked: false,
        }),
    }
}

impl Context<'_> {
    pub(super) fn real_operation(&mut self, operation: Operation) -> Attempt {
        let is_number = |ty| self.model.is_integer(ty) || self.model.real(ty).is_some();
        let model = self.model;
        let types = [operation.left.ty, operation.right.ty];
        let has_ordinal = types.iter().any(|&ty| is_ordinal_currency(model, ty));
        let are_constant =
            [&operation.left, &operation.right].iter().all(|it| it.as_constant().is_some());
        let is_folded =
            are_constant && !matches!(operation.op, BinaryOp::IntDivide | BinaryOp::Modulo);
        let operator = match operation.op {
            _ if !(is_number(operation.left.ty) && is_number(operation.right.ty)) => {
                return operation.refuse();
            }
            _ if has_ordinal && !is_folded => return ordinal_currency::operate(self, operation),
            BinaryOp::Add => Some(Machine::Add),
            BinaryOp::Subtract => Some(Machine::Subtract),
            BinaryOp::Multiply => Some(Machine::Multiply),
            BinaryOp::Divide => Some(Machine::Divide),
            _ if operation.comparison().is_some() => None,
            _ => return operation.refuse(),
        };
        let ty = match operator {
            Some(Machine::Divide) if has_ordinal => TypeId::DOUBLE,
            _ => real_type(model, self.switches, types[0], types[1]),
        };
        // On Windows, fpc has no more digits for a constant than a Double does.
        let is_narrow = model.target.is_windows() && ty != TypeId::CURRENCY;
        let constant = |value| {
            real_of(model, value)
                .map(|it| if is_narrow { it.rounded_to(RealKind::Double) } else { it })
        };
        let constants = constant(&operation.left).zip(constant(&operation.right));
        let (test, Operation { left, right, span, .. }) = (operation.comparison(), operation);
        Ok(match (operator, test, constants) {
            (Some(operator), _, Some((x, y))) => {
                let is_checked = self.has_switch(Switch::RANGE_CHECKS)
                    || self.has_switch(Switch::OVERFLOW_CHECKS);
                let value = match operator {
                    Machine::Add => x + y,
                    Machine::Subtract => x - y,
                    Machine::Multiply => x * y,
                    _ if y.is_zero() && !x.is_zero() && is_checked => {
                        return Ok(self.reporter.invalid(span, "division by zero"));
                    }
                    _ => x / y,
                };
                self.convert_real(
                    Expr::constant(Constant::Real(value), self.model.widest_real(), span),
                    ty,
                )
            }
            (Some(operator), _, None) if ty == TypeId::CURRENCY => {
                self.currency_operation(operator, left, right, span)
            }
            (Some(operator), _, None) => arithmetic(
                operator,
                self.convert_real(left, ty),
                self.convert_real(right, ty),
                false,
                span,
            ),
            (None, Some(test), Some((x, y))) => Expr::boolean(holds(test, x.partial_cmp(&y)), span),
            (None, Some(test), None)
                if ty == TypeId::CURRENCY
                    && !(is_whole_count(self.model, &left)
                        && is_whole_count(self.model, &right)) =>
            {
                compare(test, self.count_of(left), self.count_of(right), span)
            }
            (None, Some(test), None) => {
                compare(test, self.convert_real(left, ty), self.convert_real(right, ty), span)
            }
            (None, None, _) => Expr::error(span),
        })
    }
}

/// An operand's own type if it has the precision, so that a TDateTime stays one.
fn real_type(model: &Model, switches: Switches, left: TypeId, right: TypeId) -> TypeId {
    let ty = real_precision(model, switches, left, right);
    let is_as_precise = |&own: &TypeId| ty != TypeId::CURRENCY && model.real(own) == model.real(ty);
    [left, right].into_iter().find(is_as_precise).unwrap_or(ty)
}

fn real_precision(model: &Model, switches: Switches, left: TypeId, right: TypeId) -> TypeId {
    let either = |kind| [left, right].into_iter().any(|ty| model.real(ty) == Some(kind));
    let are_reals = model.real(left).and(model.real(right)).is_some();
    match () {
        _ if either(RealKind::Currency) => TypeId::CURRENCY,
        _ if either(RealKind::Extended)
            || either(RealKind::CExtended)
            || either(RealKind::Comp)
            || are_reals && switches.has(Switch::EXCESS_PRECISION) =>
        {
            model.widest_real()
        }
        _ if either(RealKind::Single) && !either(RealKind::Double) => TypeId::SINGLE,
        // Two integers are divided in the precision of the CPU's usual unit.
        _ if !either(RealKind::Double) && model.target.cpu == target::Cpu::I386 => {
            model.widest_real()
        }
        _ => TypeId::DOUBLE,
    }
}
