//! Unary and binary operators. Any operand but a number has methods for them.

use model::{ExprKind, UnaryOp};
use ruff_python_ast::{self as ast, Operator};

use crate::builder::operator_named;
use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Provenance, Ty, Types, Value};

impl<'a> Checker<'a> {
    pub(super) fn unary(&mut self, unary: &'a ast::ExprUnaryOp) -> Checked<Value> {
        if unary.op != ast::UnaryOp::Not {
            return self.value(&unary.operand).and_then(|value| self.unary_of(unary.op, value));
        }
        let (entry, test) = (self.code.flow(), self.condition(&unary.operand)?);
        if entry.is_reachable && !test.yes.is_reachable && !test.no.is_reachable {
            self.code.switch_flow(entry);
            return Ok(self.never_after(Value::new(test.expr, Ty::Bool)));
        }
        self.rejoin([test.yes, test.no]);
        Ok(Value::new(self.code.not(test.expr), Ty::Bool))
    }

    pub(super) fn unary_of(&mut self, operator: ast::UnaryOp, value: Value) -> Checked<Value> {
        let message = format!("bad operand type for unary {}: '{{}}'", operator.as_str());
        let value = self.present_for(value, &message).and_then(|it| self.as_number(it))?;
        let value = self.code.promote(value, Ty::Int);
        let method = match (operator, value.ty) {
            (ast::UnaryOp::UAdd, Ty::Int | Ty::Float) => return Ok(value),
            (ast::UnaryOp::USub, Ty::Int) => {
                return self.binary(Operator::Sub, self.code.integer(0), value);
            }
            (ast::UnaryOp::Invert, Ty::Int) => {
                return self.binary(Operator::Sub, self.code.integer(-1), value);
            }
            (ast::UnaryOp::USub, Ty::Float) => return self.negated_float(value),
            (ast::UnaryOp::USub, _) => "__neg__",
            (ast::UnaryOp::Invert, _) => "__invert__",
            _ => "__pos__",
        };
        self.unary_method(value, method, &message)
    }

    fn negated_float(&mut self, value: Value) -> Checked<Value> {
        match value.as_float() {
            Some(constant) => Ok(self.code.float(-constant)),
            None if self.code.may_hold_int(&value) => self.sequence(|this| {
                this.mixed_arithmetic(Operator::Mult, value, this.code.integer(-1))
            }),
            None => {
                let negated = ExprKind::Unary {
                    operator: UnaryOp::Negate,
                    operand: Box::new(value.expr),
                    checked: false,
                };
                Ok(self.code.node(negated, Ty::Float))
            }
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

        if binary.op == Operator::Pow
            && left.ty == Ty::Int
            && !right.is_constant()
            && self.may_be_negative(&binary.right)
        {
            left = self.coerce(left, Ty::Float)?;
        }
        self.binary(binary.op, left, right)
    }

    pub fn binary(&mut self, operator: Operator, left: Value, right: Value) -> Checked<Value> {
        self.binary_as(operator.as_str(), operator, left, right)
    }

    /// `symbol` is for the message of a TypeError.
    fn binary_as(
        &mut self,
        symbol: &str,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let types = (left.ty, right.ty);
        if types.0.is_number()
            && types.1.is_number()
            && !matches!(
                operator,
                Operator::BitAnd
                    | Operator::BitOr
                    | Operator::BitXor
                    | Operator::LShift
                    | Operator::RShift
            )
        {
            return self.usual_binary(operator, left, right);
        }
        let usual = |this: &mut Self, left, right| {
            let (left, right) = this.present_operands(symbol, left, right)?;
            this.general_binary(operator, left, right)
        };
        let verdict = |all: &Types| Failure::operands(all, symbol, types.0, types.1);
        self.or_raise(&[left.clone(), right.clone()], verdict, |this| {
            this.sequence(|this| this.ask_operands(operator.dunder(), left, right, usual))
        })
    }

    /// Operands that raise if they are None.
    pub(super) fn present_operands(
        &mut self,
        symbol: &str,
        left: Value,
        right: Value,
    ) -> Checked<(Value, Value)> {
        let (one, other) = (left.ty, right.ty);
        if one == Ty::Str && symbol.starts_with('%')
            || ![one, other].iter().any(|it| matches!(it, Ty::Optional(_)))
        {
            return Ok((left, right));
        }
        let (left, right) = (self.code.hold(left), self.code.hold(right));
        let left =
            self.present(left, |types| Some(Failure::arithmetic(types, symbol, Ty::None, other)))?;
        Ok((
            left,
            self.present(right, |types| Some(Failure::arithmetic(types, symbol, one, Ty::None)))?,
        ))
    }

    fn general_binary(&mut self, operator: Operator, left: Value, right: Value) -> Checked<Value> {
        let takes_ints = !matches!(
            operator,
            Operator::Add
                | Operator::Sub
                | Operator::Mult
                | Operator::Div
                | Operator::FloorDiv
                | Operator::Mod
                | Operator::Pow
        );
        let is_doubtful = |it: &Value| it.ty == Ty::Float && !it.is_constant() && takes_ints;
        match (left.ty, right.ty) {
            (Ty::Str, _) if operator == Operator::Mod => self.percent_format(left, right),
            // Each class that has the operator has been asked by now.
            (Ty::OBJECT, Ty::Object(class))
                if self.types.is_user_class(class)
                    && self
                        .declarer()
                        .method_of(right.ty, operator.reflected_dunder())
                        .is_some() =>
            {
                self.call_method(right, operator.reflected_dunder(), vec![left])
            }
            (Ty::Object(class), Ty::OBJECT)
                if self.types.is_user_class(class)
                    && self.declarer().method_of(left.ty, operator.dunder()).is_some() =>
            {
                self.call_method(left, operator.dunder(), vec![right])
            }
            (Ty::OBJECT, _) | (_, Ty::OBJECT) => self.call_library(
                &format!("_any_{}", operator.dunder().trim_matches('_')),
                vec![left, right],
            ),
            // A float may hold an int.
            (one, other)
                if one.is_number()
                    && other.is_number()
                    && (is_doubtful(&left) || is_doubtful(&right)) =>
            {
                let (left, right) =
                    (self.coerce(left, Ty::OBJECT)?, self.coerce(right, Ty::OBJECT)?);
                self.general_binary(operator, left, right).and_then(|it| self.demand(it, Ty::Int))
            }
            (one, other)
                if one != other
                    && self
                        .types
                        .container(one)
                        .is_some_and(|it| Some(it) == self.types.container(other))
                    && !matches!((one, other), (Ty::Tuple(_), Ty::Tuple(_))) =>
            {
                let ty = self.declarer().common_type([one, other]);
                let (left, right) = (
                    self.coerce(left.from(Provenance::Fresh), ty)?,
                    self.coerce(right.from(Provenance::Fresh), ty)?,
                );
                self.usual_binary(operator, left, right)
            }
            _ => self.usual_binary(operator, left, right),
        }
    }

    pub(super) fn usual_binary(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (mut left, mut right) = (self.as_number(left)?, self.as_number(right)?);
        if matches!(operator, Operator::Add | Operator::Mult) {
            if self.types.is_named_tuple(left.ty) {
                left = self.as_container_for(left, operator.dunder())?;
            }
            if self.types.is_named_tuple(right.ty) && matches!(left.ty, Ty::Tuple(_)) {
                right = self.as_container_for(right, operator.reflected_dunder())?;
            }
        }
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
    ) -> Checked<Value> {
        let (method, symbol) = (operator.in_place_dunder(), format!("{}=", operator.as_str()));
        let own = self.types.required(current.ty);
        let has_method =
            matches!(own, Ty::Object(_)) && self.declarer().method_of(own, method).is_some();
        let is_display = operand.is_tuple_expr()
            || operand.is_list_expr()
            || operand.is_set_expr()
            || operand.is_dict_expr();
        let operand = self.value_as(
            operand,
            Some(current.ty).filter(|&ty| is_display && self.types.container(ty).is_some()),
        )?;
        if has_method && operand.ty != Ty::Unknown {
            let current = self.present(current, |types| {
                Some(Failure::arithmetic(types, &symbol, Ty::None, operand.ty))
            })?;
            let arguments = Arguments::of(vec![operand]);
            if self.learn_from_use(&current, method, &arguments) {
                return Ok(current);
            }
            return self.call_method_with(current, method, &arguments);
        }
        if self.types.open_class(current.ty).is_none() || operand.ty == Ty::Unknown {
            return self.binary_as(&symbol, operator, current, operand);
        }
        self.sequence(|this| {
            let (current, operand, kinds) = (
                this.code.hold(current.clone()),
                this.code.hold(operand),
                this.kinds_with(current.ty, method),
            );
            let mut kinds = kinds;
            kinds.retain(|&it| {
                this.types.container(it).is_none() || this.inference.boxed().contains(&it)
            });
            let own = |this: &mut Self, it| this.call_method(it, method, vec![operand.clone()]);
            let kinds: Vec<_> = kinds
                .into_iter()
                .filter(|&it| {
                    this.trial(|this| {
                        let sample = this.code.zero(it);
                        own(this, sample)
                    })
                    .is_some()
                })
                .collect();
            this.by_kind(current, &kinds, false, own, |this, current| {
                this.binary_as(&symbol, operator, current, operand.clone())
            })
        })
    }
}
