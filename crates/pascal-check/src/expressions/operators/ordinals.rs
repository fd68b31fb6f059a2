//! Boolean logic, and the comparison of booleans, characters and enumerations.

use model::{BinaryOp as Machine, Expr, ExprKind, Model, OrdinalKind, TypeId};
use pascal_syntax::ast::BinaryOp;
use pascal_syntax::{Switch, Switches};

use super::{Attempt, Operation, arithmetic, compare};
use crate::context::Context;
use crate::expressions::equality::{base_type, have_one_base};
use crate::expressions::nodes::{negation, ordinal_as, truth};

impl Context<'_> {
    pub(super) fn ordinal_operation(&mut self, operation: Operation) -> Attempt {
        let (model, a, b) = (self.model, operation.left.ty, operation.right.ty);
        let are_characters = model.is_character(a) && model.is_character(b);
        if !(are_characters || have_one_base(model, a, b)) || model.is_integer(a) {
            return operation.refuse();
        }
        let is_logic = matches!(
            operation.op,
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor | BinaryOp::AndThen | BinaryOp::OrElse
        );
        let has_constant =
            [&operation.left, &operation.right].iter().any(|it| it.as_integer().is_some());
        let is_parity = operation.equality().is_some() || operation.op == BinaryOp::Xor;
        if model.is_boolean(a) && has_constant && is_parity {
            return Ok(against_constant(model, operation));
        }
        match operation.comparison() {
            Some(test) => {
                let is_wide = model.ordinal_kind(b) == Some(OrdinalKind::WideChar);
                let ty = base_type(model, if is_wide { b } else { a });
                let Operation { left, right, span, .. } = operation;
                Ok(compare(test, self.comparable(left, ty), self.comparable(right, ty), span))
            }
            None if is_logic && model.is_boolean(a) => {
                let weight = |&ty: &TypeId| {
                    (model.size_of(ty), model.ordinal_kind(ty) == Some(OrdinalKind::CBoolean))
                };
                let result = logic_operation(model, self.switches, operation);
                Ok(truth(model, result, std::cmp::max_by_key(a, b, weight)))
            }
            None => operation.refuse(),
        }
    }

    fn comparable(&mut self, value: Expr, ty: TypeId) -> Expr {
        match self.model.ordinal_kind(value.ty) == self.model.ordinal_kind(ty) {
            true => ordinal_as(self.model, value, ty),
            false => self.coerce(value, ty),
        }
    }
}

/// `=`, `<>` or `xor` with True or False, for which any value but zero is true.
fn against_constant(model: &Model, Operation { op, left, right, span }: Operation) -> Expr {
    let (value, constant) =
        if right.as_integer().is_some() { (left, right) } else { (right, left) };
    let is_false = negation(model, value);
    let is_kept = (op == BinaryOp::Equal) == (constant.as_integer() == Some(0));
    Expr { span, ..if is_kept { is_false } else { negation(model, is_false) } }
}

fn logic_operation(
    model: &Model,
    switches: Switches,
    Operation { op, left, right, span }: Operation,
) -> Expr {
    let (left, right) = (truth(model, left, TypeId::BOOLEAN), truth(model, right, TypeId::BOOLEAN));
    let (operator, decisive) = match op {
        BinaryOp::And | BinaryOp::AndThen => (Machine::And, Some(false)),
        BinaryOp::Or | BinaryOp::OrElse => (Machine::Or, Some(true)),
        _ => (Machine::Xor, None),
    };
    let is_complete =
        switches.has(Switch::COMPLETE_BOOLEANS) && matches!(op, BinaryOp::And | BinaryOp::Or);
    let known = |value: &Expr| value.as_integer().map(|value| value != 0);
    match (known(&left), known(&right), decisive) {
        (Some(a), b, Some(decisive)) if b.is_some() || !is_complete => {
            Expr { span, ..if a == decisive { left } else { right } }
        }
        (_, _, None) => arithmetic(operator, left, right, false, span),
        _ if is_complete => arithmetic(operator, left, right, false, span),
        (_, _, Some(decisive)) => {
            let node = if decisive { ExprKind::OrElse } else { ExprKind::AndThen };
            Expr::new(node(Box::new(left), Box::new(right)), TypeId::BOOLEAN, span)
        }
    }
}
