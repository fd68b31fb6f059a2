//! Operators. Each family of types says whether it has the operator; if none does, a declared
//! operator may.

pub(super) mod currency;
mod declared;
mod integers;
pub(crate) mod ordinal_currency;
mod ordinals;
mod pointers;
mod reals;
mod sets;
mod strings;

use std::cmp::Ordering;

use model::{Comparison, Expr, ExprKind, TypeId};
use pascal_syntax::ast::{BinaryOp, Operator, UnaryOp};
use source::Span;

pub use pointers::offset_pointer;

use crate::context::Context;
use crate::expressions::casts::returns_pointer;
use crate::expressions::nodes::{negation, truth};
use crate::expressions::overloads::describe_operand;
use crate::operand::Operand;
use strings::string_operation;

/// One use of a binary operator on two values.
pub(super) struct Operation {
    op: BinaryOp,
    left: Expr,
    right: Expr,
    span: Span,
}

/// The result, or the operation back if these types do not have it.
type Attempt = Result<Expr, Box<Operation>>;

impl Operation {
    fn comparison(&self) -> Option<Comparison> {
        Some(match self.op {
            BinaryOp::Equal => Comparison::Equal,
            BinaryOp::NotEqual => Comparison::NotEqual,
            BinaryOp::Less => Comparison::Less,
            BinaryOp::LessEqual => Comparison::LessEqual,
            BinaryOp::Greater => Comparison::Greater,
            BinaryOp::GreaterEqual => Comparison::GreaterEqual,
            _ => return None,
        })
    }

    fn equality(&self) -> Option<Comparison> {
        self.comparison().filter(|test| matches!(test, Comparison::Equal | Comparison::NotEqual))
    }

    fn refuse(self) -> Attempt {
        Err(Box::new(self))
    }
}

pub fn compare(operator: Comparison, left: Expr, right: Expr, span: Span) -> Expr {
    if let (Some(left), Some(right)) = (left.as_integer(), right.as_integer()) {
        return Expr::boolean(holds(operator, Some(left.cmp(&right))), span);
    }
    let (left, right) = (Box::new(left), Box::new(right));
    Expr::new(ExprKind::Compare { operator, left, right }, TypeId::BOOLEAN, span)
}

/// `order` is `None` for a NaN.
fn holds(operator: Comparison, order: Option<Ordering>) -> bool {
    order.map_or(operator == Comparison::NotEqual, |order| match operator {
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
        Comparison::Less => order.is_lt(),
        Comparison::LessEqual => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::GreaterEqual => order.is_ge(),
    })
}

/// The operands have the result's type.
fn arithmetic(
    operator: model::BinaryOp,
    left: Expr,
    right: Expr,
    checked: bool,
    span: Span,
) -> Expr {
    let (ty, left, right) = (left.ty, Box::new(left), Box::new(right));
    Expr::new(ExprKind::Binary { operator, left, right, checked }, ty, span)
}

impl Context<'_> {
    /// An operator with all of Pascal's rules: promotion, folding, overloads.
    pub fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand, span: Span) -> Expr {
        if matches!(op, BinaryOp::Is | BinaryOp::As) {
            return self.type_test(op == BinaryOp::Is, left, right, span);
        }
        let (left, right) = (self.prepared(left), self.prepared(right));
        if left.is_error() || right.is_error() {
            return Expr::error(span);
        }
        if let Some(result) = self.with_record(op, &left, &right, span) {
            return result;
        }
        let (left, right) = match self.with_brackets(op, left, right, span) {
            Ok(result) => return result,
            Err(operands) => *operands,
        };
        let (left, right) = self.operand_values(op, left, right);
        if left.is_error() || right.is_error() {
            return Expr::error(span);
        }
        let left = self.beside(left, &right);
        let right = self.beside(right, &left);
        let attempt = self
            .integer_operation(Operation { op, left, right, span })
            .or_else(|operation| self.ordinal_operation(*operation))
            .or_else(|operation| self.real_operation(*operation))
            .or_else(|operation| self.set_operation(*operation))
            .or_else(|operation| string_operation(self.dialect(), &mut self.reporter, *operation))
            .or_else(|operation| self.pointer_operation(*operation));
        attempt.unwrap_or_else(|operation| {
            let operands = [operation.left.into(), operation.right.into()];
            self.declared_operation(Operator::Binary(op), &operands, span)
        })
    }

    /// Beside an integer, a four-character code is one. Beside nil or a PChar, characters are
    /// their address.
    /// Beside a dynamic array, nil is an empty one.
    fn beside(&mut self, value: Expr, other: &Expr) -> Expr {
        match other.ty {
            ty if value.ty == TypeId::NIL
                && matches!(self.model.kind(ty), model::TypeKind::DynArray(_)) =>
            {
                self.coerce(value, ty)
            }
            TypeId::NIL if value.ty != TypeId::NIL => self.decayed(value),
            ty if value.ty != TypeId::NIL
                && self.model.pointee(ty).is_some_and(|it| self.model.is_character(it)) =>
            {
                self.decayed(value)
            }
            ty if self.model.is_integer(ty) => {
                self.dialect().four_character_code(&value).unwrap_or(value)
            }
            _ => value,
        }
    }

    /// Beside a record, an operand goes to a declared operator as it is written: a routine is not
    /// yet called, and an array is no pointer. Only a procedural value is called first.
    fn with_record(
        &mut self,
        op: BinaryOp,
        left: &Operand,
        right: &Operand,
        span: Span,
    ) -> Option<Expr> {
        let mut types = [left, right].into_iter().filter_map(|it| Some(it.as_expr()?.ty));
        let applies = types.clone().any(|ty| self.model.is_record(ty))
            && !types.any(|ty| self.model.procedure(ty).is_some());
        applies
            .then(|| self.overloaded(Operator::Binary(op), &[left.clone(), right.clone()], span))?
    }

    /// Brackets beside a value that is no set or member are an array, or a declared operator's.
    fn with_brackets(
        &mut self,
        op: BinaryOp,
        left: Operand,
        right: Operand,
        span: Span,
    ) -> Result<Expr, Box<(Operand, Operand)>> {
        let other = match (&left, &right) {
            (Operand::Brackets(..), other) | (other, Operand::Brackets(..)) => {
                other.as_expr().map(|value| value.ty)
            }
            _ => None,
        };
        let Some(ty) = other.filter(|&ty| {
            self.model.set(ty).is_none()
                && !(op == BinaryOp::In && self.model.ordinal(ty).is_some())
        }) else {
            return Err(Box::new((left, right)));
        };
        let operands = [left, right];
        if let Some(result) = self.overloaded(Operator::Binary(op), &operands, span) {
            return Ok(result);
        }
        let [left, right] = operands;
        Err(Box::new(match self.model.kind(ty) {
            model::TypeKind::DynArray(_) => {
                (self.coerce(left, ty).into(), self.coerce(right, ty).into())
            }
            _ => (left, right),
        }))
    }

    /// Procedural values are compared as they are, unless a result could be nil too; elsewhere
    /// Borland's modes call them.
    fn operand_values(&mut self, op: BinaryOp, left: Operand, right: Operand) -> (Expr, Expr) {
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let procedural = |operand: &Operand| {
            operand
                .as_expr()
                .map(|value| value.ty)
                .filter(|&ty| is_equality && self.model.called_signature(ty).is_some())
        };
        let is_address = |operand: &Operand| {
            matches!(operand, Operand::Address(_))
                || operand.as_expr().is_some_and(|value| value.ty == TypeId::NIL)
        };
        let is_nil = |operand: &Operand| operand.as_expr().is_some_and(|it| it.ty == TypeId::NIL);
        let yields_address = |operand: &Operand| {
            operand.as_expr().is_some_and(|it| {
                returns_pointer(self.model, it)
                    && self.fitter().implicit_call_result(it, TypeId::NIL).is_some()
            })
        };
        if yields_address(&left) && is_nil(&right) || is_nil(&left) && yields_address(&right) {
            return (self.evaluate(left), self.evaluate(right));
        }
        match (procedural(&left), procedural(&right)) {
            (Some(ty), _) if is_address(&right) => (self.settle(left), self.cast(right, ty)),
            (_, Some(ty)) if is_address(&left) => (self.cast(left, ty), self.settle(right)),
            _ => (self.evaluate(left), self.evaluate(right)),
        }
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Operand, span: Span) -> Expr {
        let value = Expr { span, ..self.evaluate(operand) };
        match op {
            _ if value.is_error() => value,
            _ if self.model.is_integer(value.ty) => self.integer_unary(op, value),
            UnaryOp::Not if self.model.is_boolean(value.ty) => {
                let ty = value.ty;
                truth(self.model, negation(self.model, value), ty)
            }
            UnaryOp::Plus
                if self.model.real(value.ty).is_some() || self.model.is_variant(value.ty) =>
            {
                value
            }
            UnaryOp::Negate if self.model.real(value.ty).is_some() => reals::negated(value),
            _ => self.declared_operation(Operator::Unary(op), &[value.into()], span),
        }
    }

    fn declared_operation(&mut self, operator: Operator, operands: &[Operand], span: Span) -> Expr {
        if let Some(result) = self.overloaded(operator, operands, span) {
            return result;
        }
        if operator == Operator::Binary(BinaryOp::NotEqual)
            && let Some(equal) = self.overloaded(Operator::Binary(BinaryOp::Equal), operands, span)
        {
            return self.unary(UnaryOp::Not, equal.into(), span);
        }
        let types: Vec<String> =
            operands.iter().map(|operand| describe_operand(self.model, operand)).collect();
        let name = self.model.text(self.checker.known.operator(operator));
        self.reporter.invalid(span, format!("there is no {name} for {}", types.join(" and ")))
    }
}
