//! Pointer arithmetic, and the comparison of references of every kind.

use model::{BinaryOp as Machine, Expr, ExprKind, TypeId, TypeKind};
use pascal_syntax::ast::{BinaryOp, UnaryOp};
use pascal_syntax::{ModeSwitches, Switch, Warning};

use super::{Attempt, Operation, arithmetic, compare};
use crate::context::Context;
use crate::expressions::ranks::Step;
use crate::expressions::retyped;
use crate::expressions::text::{Form, Text};

impl Context<'_> {
    pub(super) fn pointer_operation(&mut self, mut operation: Operation) -> Attempt {
        if operation.comparison().is_some() {
            return self.reference_comparison(operation);
        }
        let is_nil =
            |side: &Expr, other: &Expr| side.ty == TypeId::NIL && self.model.is_integer(other.ty);
        let moves_nil =
            is_nil(&operation.left, &operation.right) || is_nil(&operation.right, &operation.left);
        if !matches!(operation.op, BinaryOp::Add | BinaryOp::Subtract) || moves_nil {
            return operation.refuse();
        }
        if operation.op == BinaryOp::Add && self.are_joinable_arrays(&operation) {
            let Operation { left, right, span, .. } = operation;
            let ty = left.ty;
            return Ok(self.concat_arrays(vec![left, right], ty, span));
        }
        (operation.left, operation.right) =
            (self.decayed(operation.left), self.decayed(operation.right));
        // A cast around `@X` leaves the same tree, but starts earlier.
        let is_bare_address = matches!(&operation.left.kind, ExprKind::AddressOf(place)
            if place.span.start == operation.left.span.start + 1 && self.model.size_of(place.ty) > 1);
        if is_bare_address
            && operation.comparison().is_none()
            && operation.left.ty == TypeId::POINTER
            && self.model.is_integer(operation.right.ty)
        {
            let message = "this steps by bytes, but under {$T+} by the size of the variable";
            self.warn(Warning::PointerStep, operation.span, message);
        }
        let steps = |ty| self.model.pointee(ty).is_some() && self.allows_arithmetic(ty);
        let (a, b) = (operation.left.ty, operation.right.ty);
        let is_difference = steps(a) && steps(b) && self.builtin_fit(&operation.right, a).is_some();
        match operation.op {
            BinaryOp::Add if steps(a) && self.model.is_integer(b) => {
                Ok(self.offset(operation.left, operation.right))
            }
            BinaryOp::Add if steps(b) && self.model.is_integer(a) => {
                Ok(self.offset(operation.right, operation.left))
            }
            BinaryOp::Subtract if steps(a) && self.model.is_integer(b) => {
                let count = self.ordinal_as(operation.right, self.model.size_int());
                let count = self.integer_unary(UnaryOp::Negate, count);
                Ok(self.offset(operation.left, count))
            }
            BinaryOp::Subtract if is_difference => Ok(self.pointer_difference(operation)),
            _ => operation.refuse(),
        }
    }

    fn are_joinable_arrays(&self, Operation { left, right, .. }: &Operation) -> bool {
        self.has_feature(ModeSwitches::ARRAYOPERATORS)
            && matches!(self.model.kind(left.ty), TypeKind::DynArray(_))
            && crate::expressions::are_equal(self.model, left.ty, right.ty)
    }

    /// In arithmetic, a zero-based array of characters is a pointer to them.
    pub(super) fn decayed(&mut self, value: Expr) -> Expr {
        match (Text::of(self.model, value.ty), self.model.element(value.ty)) {
            (Some(Text { form: Form::Array(_), .. }), Some(element))
                if self.model.array(value.ty).is_none_or(|array| array.low == 0) =>
            {
                value.wrap(self.model.pointer_to(element), ExprKind::AddressOf)
            }
            _ if value.ty == TypeId::NIL => self.concrete(value),
            _ => value,
        }
    }

    pub fn allows_arithmetic(&self, ty: TypeId) -> bool {
        matches!(self.model.kind(ty), TypeKind::Pointer(pointer) if pointer.arithmetic || self.has_switch(Switch::POINTER_MATH))
            || self.model.pointee(ty).is_some_and(|target| self.model.is_character(target))
    }

    fn stride(&self, pointer: TypeId) -> u64 {
        match self.model.pointee(pointer) {
            Some(TypeId::VOID) | None => 1,
            Some(target) => self.model.size_of(target),
        }
    }

    /// A pointer plus a count of what it points to.
    pub fn offset(&mut self, pointer: Expr, count: Expr) -> Expr {
        let (ty, stride) = (pointer.ty, self.stride(pointer.ty));
        let count = self.ordinal_as(count, self.model.size_int());
        match pointer.as_integer().zip(count.as_integer()) {
            _ if count.is_error() => count,
            Some((start, steps)) => self.ordinal_as(
                Expr::integer(start + steps * i128::from(stride), TypeId::I64, pointer.span),
                ty,
            ),
            None => pointer.wrap(ty, |pointer| ExprKind::Offset {
                pointer,
                count: Box::new(count),
                stride,
            }),
        }
    }

    /// Counted in what the right operand points to, even if one of the two is untyped.
    fn pointer_difference(&mut self, Operation { left, right, span, .. }: Operation) -> Expr {
        let (ty, stride) = (self.model.size_int(), self.stride(right.ty));
        let (left, right) = (self.cast(left, ty), self.cast(right, ty));
        if let Some((a, b)) = left.as_integer().zip(right.as_integer()) {
            return Expr::integer((a - b) / i128::from(stride.max(1)), ty, span);
        }
        let bytes = arithmetic(Machine::Subtract, left, right, false, span);
        if stride <= 1 {
            bytes
        } else {
            arithmetic(Machine::Divide, bytes, Expr::integer(stride.into(), ty, span), false, span)
        }
    }

    /// Pointers are ordered. Other references are only equal or not, and must be related.
    fn reference_comparison(&mut self, operation: Operation) -> Attempt {
        let (model, a, b) = (self.model, operation.left.ty, operation.right.ty);
        let is_pointer = |ty| model.pointee(ty).is_some() || ty == TypeId::NIL;
        let is_reference = |ty| {
            self.is_address(ty)
                || matches!(model.kind(ty), TypeKind::DynArray(_) | TypeKind::Procedure(_))
        };
        let test = if is_pointer(a) && is_pointer(b) {
            operation.comparison()
        } else {
            operation.equality()
        };
        let Some(test) = test.filter(|_| is_reference(a) && is_reference(b)) else {
            return operation.refuse();
        };
        let fit = |value, ty| {
            self.builtin_fit(value, ty).map(|fit| fit.step).filter(|step| *step != Step::DynArray)
        };
        let (ty, steps) = match (fit(&operation.right, a), fit(&operation.left, b)) {
            (Some(step), _) => (a, (Step::Retype, step)),
            (_, Some(step)) => (b, (step, Step::Retype)),
            _ => return operation.refuse(),
        };
        let Operation { left, right, span, .. } = operation;
        self.restrict_comparison(&left, &right);
        let (left, right) = (self.convert(left, steps.0, ty), self.convert(right, steps.1, ty));
        Ok(compare(test, self.compared_word(left), self.compared_word(right), span))
    }

    /// Method pointers are compared by their code alone.
    fn compared_word(&self, value: Expr) -> Expr {
        match value.as_integer() {
            Some(address) => Expr::integer(address, TypeId::POINTER, value.span),
            None if self.model.size_of(value.ty) > self.model.target.pointer_size => {
                self.first_bytes(value, TypeId::POINTER)
            }
            None => retyped(value, TypeId::POINTER),
        }
    }
}
