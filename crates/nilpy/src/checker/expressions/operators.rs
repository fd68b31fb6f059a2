//! Unary and binary operators. Any operand but a number has methods for them.

use model::{ExprKind, UnaryOp};
use ruff_python_ast::{self as ast, Operator};

use crate::builder::operator_named;
use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn unary(&mut self, unary: &'a ast::ExprUnaryOp) -> Checked<Value> {
        let literal =
            unary.operand.as_number_literal_expr().and_then(|it| it.value.as_int()?.as_u64());
        if unary.op == ast::UnaryOp::USub && literal == Some(1 << 63) {
            return Ok(self.code.integer(i64::MIN));
        }
        let (operator, method) = match unary.op {
            ast::UnaryOp::Not => {
                let test = self.condition(&unary.operand)?;
                self.rejoin([test.yes, test.no]);
                return Ok(Value::new(self.code.not(test.expr), Ty::Bool));
            }
            ast::UnaryOp::USub => (Some(UnaryOp::Negate), "__neg__"),
            ast::UnaryOp::Invert => (Some(UnaryOp::Not), "__invert__"),
            ast::UnaryOp::UAdd => (None, "__pos__"),
        };
        let value = self.value(&unary.operand)?;
        let value = self.code.promote(value, Ty::Int);
        let negated =
            value.as_integer().and_then(i64::checked_neg).map(|number| self.code.integer(number));
        let negated = negated.or(value.as_float().map(|number| self.code.float(-number)));
        match (value.ty, operator, negated) {
            (Ty::Int | Ty::Float, None, _) => Ok(value),
            (_, Some(UnaryOp::Negate), Some(constant)) => Ok(constant),
            (_, Some(UnaryOp::Negate), _) if self.code.may_hold_int(&value) => {
                self.mixed_arithmetic(Operator::Mult, value, self.code.integer(-1))
            }
            (Ty::Int, Some(operator), _) | (Ty::Float, Some(operator @ UnaryOp::Negate), _) => {
                let checked =
                    value.ty == Ty::Int && operator == UnaryOp::Negate && !self.is_unchecked();
                Ok(self.code.node(
                    ExprKind::Unary { operator, operand: Box::new(value.expr), checked },
                    value.ty,
                ))
            }
            _ => self.call_method(value, method, Vec::new()),
        }
    }

    pub(super) fn binary_expression(
        &mut self,
        binary: &'a ast::ExprBinOp,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        // In `[None] * n` and `[] + more`, the display has the type of the whole.
        let expected = expected.filter(|&ty| matches!(self.types.required(ty), Ty::Object(_)));
        let mut left = self.value_as(&binary.left, expected)?;
        let is_display =
            |expr: &ast::Expr| expr.is_list_expr() || expr.is_dict_expr() || expr.is_set_expr();
        let right = self.value_as(
            &binary.right,
            expected.or(Some(left.ty)).filter(|_| is_display(&binary.right)),
        )?;
        if is_display(&binary.left)
            && left.ty != right.ty
            && self.declarer().join(left.ty, right.ty) == Some(right.ty)
        {
            left = self.value_as(&binary.left, Some(right.ty))?;
        }
        if self.types.is_partial(left.ty) && matches!(right.ty, Ty::Object(_)) {
            self.note_use(&binary.left, left.ty, right.ty);
        } else if self.types.is_partial(right.ty) && matches!(left.ty, Ty::Object(_)) {
            self.note_use(&binary.right, right.ty, left.ty);
        }
        // `10 ** -digits` is a float, unless the power turns out not to be negative.
        let is_negated =
            binary.right.as_unary_op_expr().is_some_and(|it| it.op == ast::UnaryOp::USub);
        if binary.op == Operator::Pow
            && is_negated
            && left.ty == Ty::Int
            && !right.is_constant()
            && !self.context.in_library()
        {
            left = self.coerce(left, Ty::Float)?;
        }
        self.binary(binary.op, left, right)
    }

    pub(super) fn binary(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let usual = |this: &mut Self, left, right| this.usual_binary(operator, left, right);
        self.ask_operands(operator.dunder(), left, right, usual)
    }

    fn usual_binary(&mut self, operator: Operator, left: Value, right: Value) -> Checked<Value> {
        let (mut left, mut right) = (self.as_number(left)?, self.as_number(right)?);
        if left.ty == Ty::Float && !self.code.may_hold_int(&left)
            || operator == Operator::Div && left.ty.is_number()
        {
            right = self.power_as_float(right)?;
        }
        if right.ty == Ty::Float && !self.code.may_hold_int(&right) {
            left = self.power_as_float(left)?;
        }
        if self.code.may_hold_int(&left) || self.code.may_hold_int(&right) {
            (left, right) = (self.power_as_number(left)?, self.power_as_number(right)?);
        }
        self.sequence(|this| match (operator, left.ty, right.ty) {
            (_, a, b) if a.is_number() && b.is_number() => {
                match this.code.may_hold_int(&left) || this.code.may_hold_int(&right) {
                    true => this.mixed_arithmetic(operator, left, right),
                    false => this.plain_arithmetic(operator, left, right),
                }
            }
            // The items of a container that is always empty.
            (_, _, Ty::Unknown) if this.context.in_library() => Ok(left),
            (Operator::Add, Ty::Str, Ty::Str) => Ok(this.code.concatenate(vec![left, right])),
            (Operator::Add, Ty::Pointer(_), Ty::Int) => Ok(this.code.offset(left, right)),
            (Operator::Mod, Ty::Str, _) => this.percent_format(left, right),
            (Operator::Add, Ty::Tuple(_), Ty::Tuple(_)) => {
                let (left, right) = (this.code.hold(left), this.code.hold(right));
                let parts = [this.code.tuple_parts(left), this.code.tuple_parts(right)].concat();
                Ok(this.code.tuple_of(parts))
            }
            (Operator::Add | Operator::Mult, Ty::Tuple(_), _) => {
                let left = this.as_sequence(left)?;
                this.binary(operator, left, right)
            }
            (Operator::Mult, Ty::Int, Ty::Tuple(_)) => {
                let right = this.as_sequence(right)?;
                this.binary(operator, left, right)
            }
            _ => this.operator_method(operator, left, right),
        })
    }

    /// A function of the module `operator`.
    pub(super) fn named_operator(
        &mut self,
        name: &str,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        use ast::CmpOp::{Eq, Gt, GtE, Lt, LtE, NotEq};
        let comparisons =
            [("eq", Eq), ("ne", NotEq), ("lt", Lt), ("le", LtE), ("gt", Gt), ("ge", GtE)];
        if let Some(&(_, operator)) = comparisons.iter().find(|(known, _)| *known == name) {
            return self.compare(operator, left, right);
        }
        match operator_named(name.trim_end_matches('_')) {
            Some(operator) => self.binary(operator, left, right),
            None => self.unsupported(
                &format!("calling `{name}`"),
                "docs/python.md lists what is supported",
            ),
        }
    }

    fn operator_method(&mut self, operator: Operator, left: Value, right: Value) -> Checked<Value> {
        let has_own = self.declarer().method_of(left.ty, operator.dunder()).is_some();
        if self.declarer().method_of(right.ty, operator.reflected_dunder()).is_none() {
            return match has_own {
                true => self.call_method(left, operator.dunder(), vec![right]),
                false => self.unsupported_operands(
                    operator.as_str(),
                    left.ty,
                    right.ty,
                    operator.dunder(),
                ),
            };
        }
        if let Some(result) = self
            .attempt(|this| this.call_method(left.clone(), operator.dunder(), vec![right.clone()]))
        {
            return Ok(result);
        }
        let mut operands = [left, right];
        self.code.order(&mut operands, false);
        let [left, right] = operands;
        self.call_method(right, operator.reflected_dunder(), vec![left])
    }

    pub(super) fn unsupported_operands<T>(
        &mut self,
        symbol: &str,
        left: Ty,
        right: Ty,
        method: &str,
    ) -> Checked<T> {
        let message = format!(
            "`{symbol}` is not defined for `{}` and `{}`",
            self.types.describe(left),
            self.types.describe(right)
        );
        match (left, right) {
            (Ty::Optional(_), _) | (_, Ty::Optional(_)) => {
                self.error_with(message, "test for None first")
            }
            (Ty::OBJECT, _) | (_, Ty::OBJECT) => {
                self.error_with(message, "narrow it with `isinstance`, or give it one type")
            }
            (Ty::Object(class), _) if self.types.is_user_class(class) => {
                self.error_with(message, format!("define `{method}`"))
            }
            _ => self.error(message),
        }
    }

    pub fn plain_arithmetic(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let result = self.code.arithmetic(operator, left, right, self.is_unchecked());
        result.or_else(|ty| self.unsupported_operands(operator.as_str(), ty, ty, operator.dunder()))
    }

    /// The new value of the target of `target op= operand`.
    pub fn in_place(
        &mut self,
        operator: Operator,
        current: Value,
        operand: &'a ast::Expr,
        target: &'a ast::Expr,
    ) -> Checked<Value> {
        let method = operator.in_place_dunder();
        if matches!(current.ty, Ty::Object(_))
            && self.declarer().method_of(current.ty, method).is_some()
        {
            let arguments = Arguments(vec![(None, Argument::Syntax(operand))]);
            self.learn_from_use(target, current.ty, method, &arguments);
            return self.call_method_with(current, method, &arguments);
        }
        let expected = Some(current.ty)
            .filter(|_| matches!(current.ty, Ty::Object(_)) && operand.is_tuple_expr());
        let operand = self.value_as(operand, expected)?;
        if !matches!(current.ty, Ty::Object(class) if !self.types.is_final(class)) {
            return self.binary(operator, current, operand);
        }
        self.special_method(current, method, vec![operand], |this, current, mut operands| {
            this.binary(operator, current, operands.remove(0))
        })
    }
}
