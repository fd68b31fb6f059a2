//! Boolean logic, and the comparison of booleans, characters and enumerations.

use model::{BinaryOp as Machine, Expr, ExprKind, OrdinalKind, TypeId};
use pascal_syntax::Switch;
use pascal_syntax::ast::BinaryOp;

use super::{Attempt, Operation, arithmetic, compare};
use crate::context::Context;
use crate::expressions::equality::{base_type, have_one_base};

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
            return Ok(self.against_constant(operation));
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
                let result = self.logic(operation);
                Ok(self.truth(result, std::cmp::max_by_key(a, b, weight)))
            }
            None => operation.refuse(),
        }
    }

    /// `=`, `<>` or `xor` with True or False, for which any value but zero is true.
    fn against_constant(&self, Operation { op, left, right, span }: Operation) -> Expr {
        let (value, constant) =
            if right.as_integer().is_some() { (left, right) } else { (right, left) };
        let is_false = self.negation(value);
        let is_kept = (op == BinaryOp::Equal) == (constant.as_integer() == Some(0));
        Expr { span, ..if is_kept { is_false } else { self.negation(is_false) } }
    }

    fn comparable(&mut self, value: Expr, ty: TypeId) -> Expr {
        match self.model.ordinal_kind(value.ty) == self.model.ordinal_kind(ty) {
            true => self.ordinal_as(value, ty),
            false => self.coerce(value, ty),
        }
    }

    fn logic(&mut self, Operation { op, left, right, span }: Operation) -> Expr {
        let (left, right) = (self.truth(left, TypeId::BOOLEAN), self.truth(right, TypeId::BOOLEAN));
        let (operator, decisive) = match op {
            BinaryOp::And | BinaryOp::AndThen => (Machine::And, Some(false)),
            BinaryOp::Or | BinaryOp::OrElse => (Machine::Or, Some(true)),
            _ => (Machine::Xor, None),
        };
        let is_complete = self.has_switch(Switch::COMPLETE_BOOLEANS)
            && matches!(op, BinaryOp::And | BinaryOp::Or);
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

    pub fn negation(&self, value: Expr) -> Expr {
        let value = self.truth(value, TypeId::BOOLEAN);
        match value.as_integer() {
            Some(constant) => Expr::boolean(constant == 0, value.span),
            None => value.wrap(TypeId::BOOLEAN, |operand| ExprKind::Unary {
                operator: model::UnaryOp::Not,
                operand,
                checked: false,
            }),
        }
    }
}
