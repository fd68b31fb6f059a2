//! Pointer arithmetic, and the comparison of references of every kind.

use model::{BinaryOp as Machine, Expr, ExprKind, Model, TypeId, TypeKind};
use pascal_syntax::ast::{BinaryOp, UnaryOp};
use pascal_syntax::{ModeSwitches, Warning};

use super::{Attempt, Operation, arithmetic, compare};
use crate::context::Context;
use crate::dialect::Dialect;
use crate::expressions::nodes::{first_bytes, ordinal_as};
use crate::expressions::retyped;
use crate::expressions::text::{Form, Text};
use crate::fitting::Step;
use crate::restrictions::restrict_comparison;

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
        if operation.op == BinaryOp::Add && are_joinable_arrays(self.dialect(), &operation) {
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
            self.reporter.warn(self.switches, Warning::PointerStep, operation.span, message);
        }
        let steps = |ty| self.model.pointee(ty).is_some() && self.dialect().allows_arithmetic(ty);
        let (a, b) = (operation.left.ty, operation.right.ty);
        let is_difference =
            steps(a) && steps(b) && self.fitter().builtin_fit(&operation.right, a).is_some();
        match operation.op {
            BinaryOp::Add if steps(a) && self.model.is_integer(b) => {
                Ok(offset_pointer(self.model, operation.left, operation.right))
            }
            BinaryOp::Add if steps(b) && self.model.is_integer(a) => {
                Ok(offset_pointer(self.model, operation.right, operation.left))
            }
            BinaryOp::Subtract if steps(a) && self.model.is_integer(b) => {
                let count = ordinal_as(self.model, operation.right, self.model.size_int());
                let count = self.integer_unary(UnaryOp::Negate, count);
                Ok(offset_pointer(self.model, operation.left, count))
            }
            BinaryOp::Subtract if is_difference => Ok(self.pointer_difference(operation)),
            _ => operation.refuse(),
        }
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

    /// Counted in what the right operand points to, even if one of the two is untyped.
    fn pointer_difference(&mut self, Operation { left, right, span, .. }: Operation) -> Expr {
        let (ty, stride) = (self.model.size_int(), stride_of(self.model, right.ty));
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
            model.is_address(ty)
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
            self.fitter()
                .builtin_fit(value, ty)
                .map(|fit| fit.step)
                .filter(|step| *step != Step::DynArray)
        };
        let (ty, steps) = match (fit(&operation.right, a), fit(&operation.left, b)) {
            (Some(step), _) => (a, (Step::Retype, step)),
            (_, Some(step)) => (b, (step, Step::Retype)),
            _ if operation.equality().is_none()
                && [a, b].iter().all(|&it| self.dialect().allows_arithmetic(it)) =>
            {
                (TypeId::POINTER, (Step::Retype, Step::Retype))
            }
            _ => return operation.refuse(),
        };
        let Operation { left, right, span, .. } = operation;
        restrict_comparison(self.dialect(), &mut self.reporter, &left, &right);
        let (left, right) = (self.convert(left, steps.0, ty), self.convert(right, steps.1, ty));
        Ok(compare(test, compared_word(model, left), compared_word(model, right), span))
    }
}

fn are_joinable_arrays(dialect: Dialect, Operation { left, right, .. }: &Operation) -> bool {
    dialect.has_feature(ModeSwitches::ARRAYOPERATORS)
        && matches!(dialect.model.kind(left.ty), TypeKind::DynArray(_))
        && crate::expressions::are_equal(dialect.model, left.ty, right.ty)
}

fn stride_of(model: &Model, pointer: TypeId) -> u64 {
    match model.pointee(pointer) {
        Some(TypeId::VOID) | None => 1,
        Some(target) => model.size_of(target),
    }
}

/// A pointer plus a count of what it points to.
pub fn offset_pointer(model: &Model, pointer: Expr, count: Expr) -> Expr {
    let (ty, stride) = (pointer.ty, stride_of(model, pointer.ty));
    let count = ordinal_as(model, count, model.size_int());
    match pointer.as_integer().zip(count.as_integer()) {
        _ if count.is_error() => count,
        Some((start, steps)) => ordinal_as(
            model,
            Expr::integer(start + steps * i128::from(stride), TypeId::I64, pointer.span),
            ty,
        ),
        None => {
            pointer.wrap(ty, |pointer| ExprKind::Offset { pointer, count: Box::new(count), stride })
        }
    }
}

/// Method pointers are compared by their code alone.
fn compared_word(model: &Model, value: Expr) -> Expr {
    match value.as_integer() {
        Some(address) => Expr::integer(address, TypeId::POINTER, value.span),
        None if model.size_of(value.ty) > model.target.pointer_size => {
            first_bytes(model, value, TypeId::POINTER)
        }
        None => retyped(value, TypeId::POINTER),
    }
}
