//! Set operators, and `in`.

use model::{
    BinaryOp as Machine, Comparison, Constant, Derived, Expr, ExprKind, Members, Model, SetType,
    TypeId,
};
use pascal_syntax::ast::BinaryOp;

use super::{Attempt, Operation, arithmetic, compare};
use crate::context::Context;
use crate::dialect::Dialect;
use crate::expressions::conversions::convert_set;
use crate::expressions::equality::{base_type, have_one_base};
use crate::expressions::nodes::ordinal_as;
use crate::reporting::Reporter;

fn members(value: &Expr) -> Option<Members> {
    match value.as_constant()? {
        Constant::Set(members) => Some(*members),
        _ => None,
    }
}

impl Context<'_> {
    pub(super) fn set_operation(&mut self, operation: Operation) -> Attempt {
        let Some(right_set) = self.model.set(operation.right.ty) else { return operation.refuse() };
        if operation.op == BinaryOp::In {
            return self.membership(operation, right_set);
        }
        let Some(ty) = common_set(self.model, &operation.left, &operation.right) else {
            return operation.refuse();
        };
        let (operator, fold): (Machine, fn(u8, u8) -> u8) = match operation.op {
            BinaryOp::Add => (Machine::Add, |a, b| a | b),
            BinaryOp::Subtract => (Machine::Subtract, |a, b| a & !b),
            BinaryOp::Multiply => (Machine::Multiply, |a, b| a & b),
            BinaryOp::SymmetricDifference => (Machine::Xor, |a, b| a ^ b),
            _ => return set_comparison(self.dialect(), &mut self.reporter, operation, ty),
        };
        let Operation { left, right, span, .. } = operation;
        Ok(match members(&left).zip(members(&right)) {
            Some((a, b)) => Expr::constant(Constant::Set(a.combine(b, fold)), ty, span),
            None => arithmetic(
                operator,
                convert_set(self.dialect(), &mut self.reporter, left, ty),
                convert_set(self.dialect(), &mut self.reporter, right, ty),
                false,
                span,
            ),
        })
    }

    /// Under `{$R+}`, what is looked for in a set must fit in 32 bits.
    fn checked_member(&mut self, member: Expr) -> Expr {
        let is_checked =
            self.has_switch(pascal_syntax::Switch::RANGE_CHECKS) && member.as_integer().is_none();
        match self.model.ordinal(member.ty) {
            Some(range) if is_checked && range.size == 8 && self.model.is_integer(member.ty) => {
                self.coerce(member, TypeId::integer(4, range.is_signed()))
            }
            _ => member,
        }
    }

    fn membership(&mut self, operation: Operation, set: SetType) -> Attempt {
        let (model, ty) = (self.model, operation.left.ty);
        let is_member = have_one_base(model, ty, set.element)
            || model.is_character(ty) && model.is_character(set.element)
            || set.element == TypeId::VOID && model.ordinal(ty).is_some();
        if !is_member && !model.is_variant(ty) {
            return operation.refuse();
        }
        let Operation { left, right, span, .. } = operation;
        let member =
            if is_member { left } else { self.coerce(left, base_type(model, set.element)) };
        // Turbo Pascal looks at an integer's lowest byte only.
        let member = match self.mode() == pascal_syntax::Mode::Tp && model.is_integer(member.ty) {
            true => ordinal_as(model, member, TypeId::U8),
            false => self.checked_member(member),
        };
        Ok(match member.as_integer().zip(members(&right)) {
            Some((member, members)) => Expr::boolean(members.contains(member), span),
            None => Expr::new(
                ExprKind::In { member: Box::new(member), set: Box::new(right) },
                TypeId::BOOLEAN,
                span,
            ),
        })
    }
}

fn set_comparison(
    dialect: Dialect,
    reporter: &mut Reporter,
    operation: Operation,
    ty: TypeId,
) -> Attempt {
    let Some(test) = operation
        .comparison()
        .filter(|test| !matches!(test, Comparison::Less | Comparison::Greater))
    else {
        return operation.refuse();
    };
    let Operation { left, right, span, .. } = operation;
    let Some((a, b)) = members(&left).zip(members(&right)) else {
        return Ok(compare(
            test,
            convert_set(dialect, reporter, left, ty),
            convert_set(dialect, reporter, right, ty),
            span,
        ));
    };
    let union = a.combine(b, |a, b| a | b);
    let holds = match test {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::LessEqual => union == b,
        _ => union == a,
    };
    Ok(Expr::boolean(holds, span))
}

/// The type of one operand if it holds the other, else the set of their whole base type.
fn common_set(model: &Model, left: &Expr, right: &Expr) -> Option<TypeId> {
    let (a, b) = (model.set(left.ty)?.element, model.set(right.ty)?.element);
    if a == TypeId::VOID || b == TypeId::VOID {
        return Some(if a == TypeId::VOID { right.ty } else { left.ty });
    }
    let holds = |element, other: &Expr, own| {
        model.ordinal(element).zip(model.ordinal(own)).is_some_and(|(range, own)| {
            match members(other) {
                Some(members) => members.iter().all(|member| range.contains(member.into())),
                None => range.covers(own.low, own.high),
            }
        })
    };
    match () {
        _ if !have_one_base(model, a, b) => None,
        _ if members(left).is_none() && holds(a, right, b) => Some(left.ty),
        _ if holds(b, left, a) && holds(b, right, b) => Some(right.ty),
        _ => Some(model.derive(Derived::Set(if model.is_integer(a) {
            TypeId::U8
        } else {
            base_type(model, a)
        }))),
    }
}
