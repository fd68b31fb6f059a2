//! AtomicIncrement, AtomicDecrement, AtomicExchange and AtomicCmpExchange. System has each
//! operation for the signed integer of every size, and the target is taken as that.

use model::{BinaryOp, Comparison, Expr, ExprKind, Helper, Model, Stmt, TypeId, TypeKind};
use pascal_syntax::ast;

use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{after, is_bit_field, retyped};

/// The variable that an operation changes.
struct Target {
    place: Expr,
    /// The integer that stands for it.
    bits: TypeId,
}

impl Target {
    fn check(cx: &mut Context, call: Use, takes_pointers: bool) -> Option<Target> {
        let (model, place) = (cx.model, cx.place(&call.arguments[0]));
        if !(model.is_integer(place.ty) || takes_pointers && is_address(model, place.ty)) {
            let wanted = if takes_pointers { "an integer or a pointer" } else { "an integer" };
            unfit(model, &mut cx.reporter, call, wanted, place.ty, place.span);
            call.arguments[1..].iter().for_each(|argument| _ = cx.value(argument));
            return None;
        }
        if is_bit_field(model, &place) {
            cx.reporter.error(place.span, "a part of a bit-packed value cannot change atomically");
        }
        Some(Target { bits: TypeId::integer(model.size_of(place.ty), true), place })
    }

    /// A value for the variable.
    fn operand(&self, cx: &mut Context, syntax: &ast::Expr) -> Expr {
        let is_pointer = cx.model.pointee(self.place.ty).is_some();
        let value = cx.value_as(syntax, if is_pointer { TypeId::POINTER } else { self.place.ty });
        cx.cast(value, self.bits)
    }

    /// Gives the bits that the variable had.
    fn change(&self, cx: &mut Context, helper: Helper, operands: Vec<Expr>, call: Use) -> Expr {
        let variable = retyped(self.place.clone(), self.bits);
        cx.call_system(helper, [vec![variable], operands].concat(), call.span)
    }
}

fn is_address(model: &Model, ty: TypeId) -> bool {
    matches!(model.kind(ty), TypeKind::Pointer(_) | TypeKind::ClassRef(_)) || model.is_class(ty)
}

fn wrapping(operator: BinaryOp, left: Expr, right: Expr) -> Expr {
    let (ty, right) = (left.ty, Box::new(right));
    left.wrap(ty, |left| ExprKind::Binary { operator, left, right, checked: false })
}

pub fn increment(cx: &mut Context, call: Use) -> Expr {
    advance(cx, call, BinaryOp::Add)
}

pub fn decrement(cx: &mut Context, call: Use) -> Expr {
    advance(cx, call, BinaryOp::Subtract)
}

/// Gives the new value, which wraps whatever the switches say.
fn advance(cx: &mut Context, call: Use, direction: BinaryOp) -> Expr {
    let Some(target) = Target::check(cx, call, false) else { return Expr::error(call.span) };
    let number = |value| Expr::integer(value, target.bits, call.span);
    let amount = match call.arguments.get(1).map(|syntax| cx.evaluated(syntax)) {
        None => number(1),
        Some(amount) if cx.model.is_integer(amount.ty) => cx.cast(amount, target.bits),
        Some(amount) => return cx.reporter.expected("an integer", &amount),
    };
    let mut steps = Vec::new();
    let change = cx.stable_value(wrapping(direction, number(0), amount), &mut steps);
    let old = target.change(cx, Helper::AtomicAdd, vec![change.clone()], call);
    let new = cx.cast(wrapping(BinaryOp::Add, old, change), target.place.ty);
    after(steps, new)
}

pub fn exchange(cx: &mut Context, call: Use) -> Expr {
    let Some(target) = Target::check(cx, call, true) else { return Expr::error(call.span) };
    let new = target.operand(cx, &call.arguments[1]);
    let old = target.change(cx, Helper::AtomicReplace, vec![new], call);
    old_value(cx, &target, old)
}

pub fn compare_exchange(cx: &mut Context, call: Use) -> Expr {
    let Some(target) = Target::check(cx, call, true) else { return Expr::error(call.span) };
    let mut steps = Vec::new();
    let [new, expected] = [1, 2].map(|index| {
        let value = target.operand(cx, &call.arguments[index]);
        cx.stable_value(value, &mut steps)
    });
    let old = target.change(cx, Helper::AtomicCompareExchange, vec![new, expected.clone()], call);
    let old = cx.stable_value(old, &mut steps);
    if let Some(succeeded) = call.arguments.get(3).map(|syntax| cx.place(syntax)) {
        if !cx.model.is_boolean(succeeded.ty) {
            return cx.reporter.expected("a Boolean variable", &succeeded);
        }
        let (operator, right) = (Comparison::Equal, Box::new(expected));
        let is_equal =
            old.clone().wrap(TypeId::BOOLEAN, |left| ExprKind::Compare { operator, left, right });
        let is_equal = cx.coerce(is_equal, succeeded.ty);
        steps.push(Stmt::assign(succeeded, is_equal));
    }
    let old = old_value(cx, &target, old);
    after(steps, old)
}

fn old_value(cx: &mut Context, target: &Target, bits: Expr) -> Expr {
    let is_pointer = cx.model.pointee(target.place.ty).is_some();
    cx.cast(bits, if is_pointer { TypeId::POINTER } else { target.place.ty })
}
