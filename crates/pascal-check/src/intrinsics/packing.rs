//! Pack and Unpack, which copy between a packed array and a run of an ordinary one.

use model::{ArrayType, BinaryOp, Expr, ExprKind, Model, Stmt, StmtKind};
use pascal_syntax::{Switch, ast};

use super::{Use, unfit};
use crate::context::Context;
use crate::expressions::{effects, size_constant};

/// The width of a field or an element of a bit-packed container.
pub fn packed_bits(model: &Model, place: &Expr) -> Option<u32> {
    match &place.kind {
        ExprKind::Field(_, field) => model.field_position(*field).bits.map(|(_, width)| width),
        ExprKind::Index { base, .. } => model.array(base.ty)?.element_bits,
        _ => None,
    }
}

/// `Pack(Plain, First, Packed)`
pub fn pack(cx: &mut Context, call: Use) -> Expr {
    let (plain, packed) = (cx.value(&call.arguments[0]), cx.place(&call.arguments[2]));
    copy_run(cx, call, plain, &call.arguments[1], packed, |plain, packed| (packed, plain))
}

/// `Unpack(Packed, Plain, First)`
pub fn unpack(cx: &mut Context, call: Use) -> Expr {
    let (packed, plain) = (cx.value(&call.arguments[0]), cx.place(&call.arguments[1]));
    copy_run(cx, call, plain, &call.arguments[2], packed, |plain, packed| (plain, packed))
}

/// `order` makes a plain and a packed element a target and a source.
fn copy_run(
    cx: &mut Context,
    call: Use,
    plain: Expr,
    first: &ast::Expr,
    packed: Expr,
    order: fn(Expr, Expr) -> (Expr, Expr),
) -> Expr {
    let (model, span, mut statements) = (cx.model, call.span, Vec::new());
    let Some(outer) = model.array(plain.ty).filter(|array| array.element_bits.is_none()) else {
        return unfit(
            model,
            &mut cx.reporter,
            call,
            "an array that is not packed",
            plain.ty,
            plain.span,
        );
    };
    let is_packed =
        |array: &ArrayType| array.element_bits.is_some() || model.ordinal(array.element).is_none();
    let Some(inner) = model.array(packed.ty).filter(is_packed) else {
        return unfit(model, &mut cx.reporter, call, "a packed array", packed.ty, packed.span);
    };
    let last = inner.high - inner.low;
    let first = cx.value_as(first, outer.index);
    if first.as_integer().is_some_and(|first| first < outer.low || first + last > outer.high) {
        return cx
            .reporter
            .invalid(first.span, "the run of elements does not lie within the array");
    }
    let first = cx.cast(first, model.size_int());
    let first = cx.stable_value(first, &mut statements);
    let (plain, packed) =
        (cx.stable_place(plain, &mut statements), cx.stable_place(packed, &mut statements));
    let counter = cx.temporary(model.size_int(), span);
    let checked = cx.has_switch(Switch::RANGE_CHECKS);
    let element = |base: Expr, array: ArrayType, start: Expr| {
        let (operator, right) = (BinaryOp::Add, Box::new(counter.clone()));
        let index = start.wrap(counter.ty, |left| ExprKind::Binary {
            operator,
            left,
            right,
            checked: false,
        });
        base.wrap(array.element, |base| ExprKind::Index { base, index: Box::new(index), checked })
    };
    let (target, source) = order(
        element(plain, outer, first),
        element(packed, inner, size_constant(model, inner.low, span)),
    );
    let body = vec![cx.assign(target.into(), source.into())];
    let (from, to) = (size_constant(model, 0, span), size_constant(model, last, span));
    statements.push(Stmt::new(StmtKind::For { counter, from, to, downward: false, body }, span));
    effects(statements, span)
}
