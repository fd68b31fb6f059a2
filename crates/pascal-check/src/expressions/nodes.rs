//! Small pieces of the typed tree, which need no check. Constants fold.

use model::{Conversion, Derived, Expr, ExprKind, Model, OrdinalKind, TypeId, VarId};
use source::Span;

pub fn variable_node(model: &Model, variable: VarId, span: Span) -> Expr {
    Expr::new(ExprKind::Variable(variable), model[variable].ty, span)
}

/// The start of a value's memory, as a place of another type.
pub(super) fn first_bytes(model: &Model, value: Expr, ty: TypeId) -> Expr {
    value.wrap(model.pointer_to(ty), ExprKind::AddressOf).wrap(ty, ExprKind::Deref)
}

/// From any ordinal or pointer-like type to another, with no check.
pub(super) fn ordinal_as(model: &Model, value: Expr, ty: TypeId) -> Expr {
    let range = model.ordinal(ty).or_else(|| model.ordinal(model.size_uint()));
    match (value.as_integer(), range) {
        _ if value.ty == ty || value.is_error() => value,
        (Some(constant), Some(range)) => Expr::integer(range.wrap(constant), ty, value.span),
        _ => value.converted(Conversion::Ordinal { checked: false }, ty),
    }
}

/// From any ordinal to a boolean type.
pub fn truth(model: &Model, value: Expr, ty: TypeId) -> Expr {
    let true_value = if model.ordinal_kind(ty) == Some(OrdinalKind::CBoolean) { -1 } else { 1 };
    match value.as_integer() {
        _ if value.ty == ty => value,
        Some(constant) => Expr::integer(if constant == 0 { 0 } else { true_value }, ty, value.span),
        None => match value.kind {
            ExprKind::Convert(Conversion::Truth, inner)
                if inner.ty == TypeId::BOOLEAN && ty == inner.ty =>
            {
                *inner
            }
            _ => value.converted(Conversion::Truth, ty),
        },
    }
}

/// An open array of `count` elements, of which the place `first` is the first.
pub(super) fn slice_from(model: &Model, first: Expr, count: Expr) -> Expr {
    let ty = model.derive(Derived::OpenArray(first.ty));
    let pointer = pointer_to(model, first);
    pointer.wrap(ty, |first| ExprKind::Slice { first, count: Box::new(count) })
}

pub fn pointer_to(model: &Model, place: Expr) -> Expr {
    let ty = model.pointer_to(place.ty);
    place.wrap(ty, ExprKind::AddressOf)
}

pub(super) fn class_reference(model: &Model, class: TypeId, span: Span) -> Expr {
    Expr::new(ExprKind::ClassRef(class), model.class_ref_of(class), span)
}

pub(super) fn negation(model: &Model, value: Expr) -> Expr {
    let value = truth(model, value, TypeId::BOOLEAN);
    match value.as_integer() {
        Some(constant) => Expr::boolean(constant == 0, value.span),
        None => value.wrap(TypeId::BOOLEAN, |operand| ExprKind::Unary {
            operator: model::UnaryOp::Not,
            operand,
            checked: false,
        }),
    }
}

/// A SizeInt constant.
pub fn size_constant(model: &Model, value: impl Into<i128>, span: Span) -> Expr {
    Expr::integer(value.into(), model.size_int(), span)
}
