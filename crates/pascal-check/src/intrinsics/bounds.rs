//! Low, High, Length, SizeOf and BitSizeOf. Where the type settles the answer, the argument is
//! not evaluated.

use model::{
    BinaryOp, Constant, Expr, ExprKind, Helper, Model, OrdinalKind, Storage, StringKind,
    StructKind, TypeId, TypeKind,
};
use pascal_syntax::{Switch, Switches};
use source::Span;

use super::addresses::is_not_nil;
use super::formats::{Characters, characters};
use super::packing::packed_bits;
use super::{Subject, Use, unfit};
use crate::context::Context;
use crate::expressions::{is_ordinal_currency, size_constant};
use crate::reporting::Reporter;

const BOUNDED: &str = "an ordinal, a set, an array or a string";

/// The bounds of a type whose values all have the same, and the type of those bounds.
fn fixed_bounds(model: &Model, ty: TypeId) -> Option<(i128, i128, TypeId)> {
    match *model.kind(ty) {
        TypeKind::Ordinal(range) if range.kind == OrdinalKind::CBoolean => Some((0, -1, ty)),
        TypeKind::Ordinal(range) => Some((range.low, range.high, ty)),
        TypeKind::Set(set) => fixed_bounds(model, set.element),
        TypeKind::Array(array) => Some((array.low, array.high, array.index)),
        TypeKind::String(StringKind::Short(length)) => Some((0, length.into(), TypeId::U8)),
        _ if is_ordinal_currency(model, ty) => Some((i64::MIN.into(), i64::MAX.into(), ty)),
        _ => None,
    }
}

/// The first index of a type whose values vary in length.
fn first_index(model: &Model, switches: Switches, ty: TypeId) -> Option<i128> {
    match model.kind(ty) {
        TypeKind::DynArray(_) | TypeKind::OpenArray { .. } => Some(0),
        TypeKind::String(StringKind::Open) => Some(0),
        _ if ty == TypeId::STRING_LITERAL => Some(0),
        TypeKind::String(_) => Some((!switches.has(Switch::ZERO_BASED_STRINGS)).into()),
        _ => None,
    }
}

pub fn low(cx: &mut Context, call: Use) -> Expr {
    let Subject { ty, .. } = cx.type_or_value(&call.arguments[0]);
    if let Some((low, _, ty)) = fixed_bounds(cx.model, ty) {
        return Expr::integer(low, ty, call.span);
    }
    match first_index(cx.model, cx.switches, ty) {
        Some(first) => Expr::integer(first, TypeId::I32, call.span),
        None => unfit(cx.model, &mut cx.reporter, call, BOUNDED, ty, call.arguments[0].span),
    }
}

pub fn high(cx: &mut Context, call: Use) -> Expr {
    let Subject { ty, value } = cx.type_or_value(&call.arguments[0]);
    if let Some((_, high, ty)) = fixed_bounds(cx.model, ty) {
        return Expr::integer(high, ty, call.span);
    }
    match (first_index(cx.model, cx.switches, ty), value) {
        (None, _) => unfit(cx.model, &mut cx.reporter, call, BOUNDED, ty, call.arguments[0].span),
        (_, None) => needs_value(cx.model, &mut cx.reporter, call, ty),
        (_, Some(value)) if is_passed_without_bound(cx.model, &value) => {
            cx.reporter.invalid(call.span, "C's calling convention passes no upper bound")
        }
        (_, Some(value)) if ty == TypeId::OPEN_STRING => capacity(cx.model, value),
        (Some(first), Some(value)) => adjusted(count(cx.model, value), BinaryOp::Add, first - 1),
    }
}

fn is_passed_without_bound(model: &Model, value: &Expr) -> bool {
    let model::ExprKind::Variable(variable) = value.kind else { return false };
    let is_open = value.ty == TypeId::OPEN_STRING
        || matches!(model.kind(value.ty), TypeKind::OpenArray { .. });
    is_open
        && matches!(model[variable].path.owner, model::Owner::Routine(routine) if model[routine].signature.convention.is_c())
}

pub fn length(cx: &mut Context, call: Use) -> Expr {
    let Subject { ty, value } = cx.type_or_value(&call.arguments[0]);
    let (model, span) = (cx.model, call.span);
    if let Some(array) = model.array(ty) {
        return size_constant(model, array.count(), span);
    }
    let Some(value) = value else { return needs_value(model, &mut cx.reporter, call, ty) };
    match (model.kind(ty), characters(model, ty)) {
        (TypeKind::String(kind), _) if kind.is_short() => {
            let count = count(model, value);
            cx.cast(count, TypeId::U8)
        }
        (TypeKind::String(_) | TypeKind::DynArray(_) | TypeKind::OpenArray { .. }, _) => {
            count(model, value)
        }
        (TypeKind::Variant { .. }, _) => {
            let text = cx.coerce(value, TypeId::ANSI_STRING);
            count(model, text)
        }
        (TypeKind::Ordinal(_), Some(_)) => size_constant(model, 1, span),
        (_, Some(Characters::Narrow)) => cx.call_system(Helper::PCharLength, vec![value], span),
        (_, Some(Characters::Wide)) => cx.call_system(Helper::PWideCharLength, vec![value], span),
        _ => unfit(model, &mut cx.reporter, call, "an array or a string", ty, value.span),
    }
}

fn needs_value(model: &Model, reporter: &mut Reporter, call: Use, ty: TypeId) -> Expr {
    if ty == TypeId::ERROR {
        return Expr::error(call.span);
    }
    let message =
        format!("`{}` needs a value: the type {} does not fix it", call.name, model.quoted(ty));
    reporter.invalid(call.arguments[0].span, message)
}

/// The number of elements of a string or an array.
pub fn count(model: &Model, value: Expr) -> Expr {
    if let Some(array) = model.array(value.ty) {
        return size_constant(model, array.count(), value.span);
    }
    match value.as_constant() {
        Some(Constant::Bytes(text)) => size_constant(model, text.len() as u64, value.span),
        Some(Constant::Wide(text)) => size_constant(model, text.len() as u64, value.span),
        _ => value.wrap(model.size_int(), ExprKind::Length),
    }
}

/// The greatest length of a short string.
pub fn capacity(model: &Model, string: Expr) -> Expr {
    match model.string(string.ty) {
        Some(StringKind::Short(length)) => size_constant(model, length, string.span),
        _ => string.wrap(model.size_int(), ExprKind::Capacity),
    }
}

/// `value` plus or times a constant.
fn adjusted(value: Expr, operator: BinaryOp, amount: i128) -> Expr {
    let (ty, span) = (value.ty, value.span);
    match (value.as_integer(), operator) {
        (Some(known), BinaryOp::Add) => Expr::integer(known + amount, ty, span),
        (Some(known), _) => Expr::integer(known * amount, ty, span),
        (None, _) => {
            let right = Box::new(Expr::integer(amount, ty, span));
            value.wrap(ty, |left| ExprKind::Binary { operator, left, right, checked: false })
        }
    }
}

pub fn size(cx: &mut Context, call: Use) -> Expr {
    let subject = cx.type_or_value(&call.arguments[0]);
    size_of(cx, subject, call.span)
}

pub fn bit_size(cx: &mut Context, call: Use) -> Expr {
    let subject = cx.type_or_value(&call.arguments[0]);
    match subject.value.as_ref().and_then(|value| packed_bits(cx.model, value)) {
        Some(bits) => size_constant(cx.model, bits, call.span),
        None => adjusted(size_of(cx, subject, call.span), BinaryOp::Multiply, 8),
    }
}

fn size_of(cx: &mut Context, Subject { ty, value }: Subject, span: Span) -> Expr {
    let model = cx.model;
    match (model.kind(ty), value) {
        (TypeKind::Error | TypeKind::Parameter, _) => Expr::error(span),
        (TypeKind::OpenArray { element, .. }, Some(array)) => {
            adjusted(count(model, array), BinaryOp::Multiply, model.size_of(*element).into())
        }
        (TypeKind::String(StringKind::Open), Some(string)) => {
            adjusted(capacity(model, string), BinaryOp::Add, 1)
        }
        (_, Some(literal)) if ty == TypeId::STRING_LITERAL => {
            size_constant(model, count(model, literal).as_integer().unwrap_or(0).max(1), span)
        }
        (_, Some(object)) if may_be_descendant(model, &object) => instance_size(cx, object),
        (TypeKind::Struct(structure), _) if structure.kind == StructKind::Helper => {
            size_constant(model, model.target.pointer_size, span)
        }
        _ if model.is_complete(ty) => size_constant(model, model.size_of(ty), span),
        _ => {
            cx.reporter.invalid(span, format!("the size of {} is not known yet", model.quoted(ty)))
        }
    }
}

/// Whether the value is an old-style object whose VMT may tell of a larger type.
fn may_be_descendant(model: &Model, value: &Expr) -> bool {
    let is_reference = match value.kind {
        ExprKind::Variable(variable) => matches!(model[variable].storage, Storage::Parameter(_)),
        _ => matches!(value.kind, ExprKind::Deref(_)),
    };
    is_reference
        && model.struct_kind(value.ty) == Some(StructKind::Object)
        && model.is_complete(value.ty)
        && model.object_has_vmt(value.ty)
}

/// The first word of the object's VMT, once a constructor has given it one.
fn instance_size(cx: &mut Context, object: Expr) -> Expr {
    let (ty, span, mut before) = (cx.model.size_int(), object.span, Vec::new());
    let otherwise = Box::new(size_constant(cx.model, cx.model.size_of(object.ty), span));
    let table = object.wrap(cx.model.pointer_to(ty), ExprKind::ClassOf);
    let table = cx.stable_value(table, &mut before);
    let then = Box::new(table.clone().wrap(ty, ExprKind::Deref));
    let size = is_not_nil(table).wrap(ty, |condition| ExprKind::Conditional {
        condition,
        then,
        otherwise,
    });
    size.wrap(ty, |size| ExprKind::Sequence(before, size))
}
