//! Ord, Pred, Succ, Inc, Dec, Include and Exclude.

use model::{BinaryOp, Conversion, Expr, ExprKind, Ordinal, OrdinalKind, Stmt, StmtKind, TypeId};
use pascal_syntax::{Mode, Switch, ast};

use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{effects, is_bit_field, literal_type, size_constant};

#[derive(Clone, Copy)]
struct Direction {
    sign: i128,
    operator: BinaryOp,
    written: ast::BinaryOp,
    overload: ast::Operator,
}

const UP: Direction = Direction {
    sign: 1,
    operator: BinaryOp::Add,
    written: ast::BinaryOp::Add,
    overload: ast::Operator::Inc,
};

const DOWN: Direction = Direction {
    sign: -1,
    operator: BinaryOp::Subtract,
    written: ast::BinaryOp::Subtract,
    overload: ast::Operator::Dec,
};

/// The integer type in which an ordinal is stored.
fn storage(range: Ordinal) -> TypeId {
    TypeId::integer(range.size.into(), range.is_signed())
}

pub fn ord(cx: &mut Context, call: Use) -> Expr {
    let value = cx.evaluated(&call.arguments[0]);
    let ty = match cx.model.ordinal(value.ty) {
        Some(Ordinal { kind: OrdinalKind::Integer, .. }) => return value,
        Some(Ordinal { kind: OrdinalKind::Enum(_), .. }) => TypeId::I32,
        Some(range) => storage(range),
        None if cx.mode() == Mode::MacPas && cx.model.pointee(value.ty).is_some() => {
            cx.model.size_uint()
        }
        None => return unfit(cx.model, &mut cx.reporter, call, "an ordinal", value.ty, value.span),
    };
    cx.cast(value, ty)
}

pub fn successor(cx: &mut Context, call: Use) -> Expr {
    neighbour(cx, call, UP)
}

pub fn predecessor(cx: &mut Context, call: Use) -> Expr {
    neighbour(cx, call, DOWN)
}

fn neighbour(cx: &mut Context, call: Use, direction: Direction) -> Expr {
    let value = cx.evaluated(&call.arguments[0]);
    let Some(range) = cx.model.ordinal(value.ty) else {
        return unfit(cx.model, &mut cx.reporter, call, "an ordinal", value.ty, value.span);
    };
    if cx.model.has_gaps(value.ty) && !cx.mode().is_delphi() {
        return unfit(
            cx.model,
            &mut cx.reporter,
            call,
            "an enumeration without gaps",
            value.ty,
            value.span,
        );
    }
    let Some(known) = value.as_integer() else {
        return stepped(cx, value, range, direction, Expr::integer(1, TypeId::I8, call.span));
    };
    let next = known + direction.sign;
    let is_strict =
        cx.has_switch(Switch::RANGE_CHECKS) || matches!(range.kind, OrdinalKind::Enum(_));
    match range.kind {
        OrdinalKind::Integer if (i64::MIN.into()..=u64::MAX.into()).contains(&next) => {
            Expr::integer(next, literal_type(next), call.span)
        }
        _ if is_strict && !range.contains(next) => cx.reporter.invalid(
            call.span,
            format!("the value is out of the range of {}", cx.model.quoted(value.ty)),
        ),
        _ => Expr::integer(range.wrap(next), value.ty, call.span),
    }
}

/// An ordinal moved by `amount`. Unchecked, it wraps within the size of its type.
fn stepped(
    cx: &mut Context,
    value: Expr,
    range: Ordinal,
    direction: Direction,
    amount: Expr,
) -> Expr {
    let (ty, span, integer) = (value.ty, value.span, storage(range));
    let checked = cx.has_switch(Switch::RANGE_CHECKS);
    let number = value.converted(Conversion::Ordinal { checked: false }, integer);
    let sum = if checked || cx.has_switch(Switch::OVERFLOW_CHECKS) {
        let is_number = range.kind == OrdinalKind::Integer;
        let amount = if is_number { amount } else { cx.cast(amount, cx.model.size_int()) };
        cx.binary(direction.written, number.into(), amount.into(), span)
    } else {
        let (operator, right) = (direction.operator, Box::new(cx.cast(amount, integer)));
        number.wrap(integer, |left| ExprKind::Binary { operator, left, right, checked })
    };
    sum.converted(Conversion::Ordinal { checked }, ty)
}

pub fn increment(cx: &mut Context, call: Use) -> Expr {
    advance(cx, call, UP)
}

pub fn decrement(cx: &mut Context, call: Use) -> Expr {
    advance(cx, call, DOWN)
}

fn advance(cx: &mut Context, call: Use, direction: Direction) -> Expr {
    let (model, span, mut statements) = (cx.model, call.span, Vec::new());
    let target = cx.place(&call.arguments[0]);
    let mut amount = match call.arguments.get(1) {
        Some(amount) => cx.evaluated(amount),
        None => Expr::integer(1, TypeId::I8, span),
    };
    if model.is_variant(amount.ty) {
        amount = cx.coerce(amount, model.size_int());
    }
    let is_amount = model.is_integer(amount.ty)
        || model.ordinal(amount.ty).is_some() && !model.is_integer(target.ty);
    if !is_amount || target.is_error() {
        return if target.is_error() {
            target
        } else {
            cx.reporter.expected("an integer", &amount)
        };
    }
    let is_packed = is_bit_field(model, &target) && !cx.mode().is_iso_like();
    cx.reporter
        .restrict(target.span, is_packed.then_some("a bit-packed field has no address to pass"));
    // The amount may call a routine that changes or moves the target.
    if !matches!(amount.kind, ExprKind::Variable(_)) {
        amount = cx.stable_value(amount, &mut statements);
    }
    let target = cx.stable_place(target, &mut statements);
    let value = if let Some(range) = model.ordinal(target.ty) {
        stepped(cx, target.clone(), range, direction, amount)
    } else if let Some(pointee) = model.pointee(target.ty) {
        moved_pointer(cx, target.clone(), pointee, direction, amount)
    } else {
        let operands = [target.clone().into()];
        match cx.overloaded(direction.overload, &operands, span) {
            Some(next) if call.arguments.len() == 1 => cx.coerce(next, target.ty),
            _ => {
                return unfit(
                    model,
                    &mut cx.reporter,
                    call,
                    "an ordinal or a pointer",
                    target.ty,
                    target.span,
                );
            }
        }
    };
    statements.push(Stmt::assign(target, value));
    effects(statements, span)
}

fn moved_pointer(
    cx: &mut Context,
    pointer: Expr,
    pointee: TypeId,
    direction: Direction,
    amount: Expr,
) -> Expr {
    let (ty, size_int) = (pointer.ty, cx.model.size_int());
    let (left, right) =
        (Box::new(size_constant(cx.model, 0, amount.span)), Box::new(cx.cast(amount, size_int)));
    let signed = ExprKind::Binary { operator: direction.operator, left, right, checked: false };
    let count = Box::new(Expr::new(signed, size_int, pointer.span));
    let stride = if pointee == TypeId::VOID { 1 } else { cx.model.size_of(pointee) };
    pointer.wrap(ty, |pointer| ExprKind::Offset { pointer, count, stride })
}

pub fn include(cx: &mut Context, call: Use) -> Expr {
    set_member(cx, call, true)
}

pub fn exclude(cx: &mut Context, call: Use) -> Expr {
    set_member(cx, call, false)
}

fn set_member(cx: &mut Context, call: Use, include: bool) -> Expr {
    let set = cx.place(&call.arguments[0]);
    let Some(members) = cx.model.set(set.ty) else {
        return unfit(cx.model, &mut cx.reporter, call, "a set", set.ty, set.span);
    };
    let member = cx.value_as(&call.arguments[1], members.element);
    effects(vec![Stmt::new(StmtKind::SetMember { set, member, include }, call.span)], call.span)
}
