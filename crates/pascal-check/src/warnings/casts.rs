//! Casts, and calls of `Hi` and `Lo`, that do not keep what they seem to.

use model::{Code, Ordinal, OrdinalKind, RoutineId, TypeId};
use pascal_syntax::{Mode, Warning};
use source::Span;

use super::{text, type_of};
use crate::context::Context;
use crate::operand::Operand;

/// A cast that the source spells out.
pub fn check(cx: &mut Context, operand: &Operand, ty: TypeId) {
    // Borland's modes may take a routine's name for its address.
    let is_clear = cx.mode().is_fpc() || !matches!(operand, Operand::Routines(_));
    let Some(from) = type_of(cx, operand).filter(|_| is_clear && cx.is_users_code()) else {
        return;
    };
    let (value, span) = (operand.as_expr(), operand.span());
    match value.filter(|value| value.as_constant().is_some()) {
        Some(constant) => {
            let number = constant.as_integer().filter(|_| cx.model.is_integer(from));
            if let Some((number, range)) = number.zip(cx.model.ordinal(ty))
                && !survives(number, range)
            {
                let message = format!("{} cannot hold the constant {number}", cx.describe(ty));
                cx.warn(Warning::ConstantRange, span, message);
            }
        }
        None => {
            check_kinship(cx, from, ty, span);
            check_address_size(cx, from, ty, span);
            text::check_cast(cx, from, ty, span);
        }
    }
}

/// A type that uses all its bits takes them whether they are written signed or not.
fn survives(number: i128, range: Ordinal) -> bool {
    let wholes = [true, false].map(|is_signed| Ordinal::integer(range.size, is_signed));
    let is_whole = wholes.iter().any(|whole| range.covers(whole.low, whole.high));
    matches!(range.kind, OrdinalKind::Boolean | OrdinalKind::CBoolean)
        || range.contains(number)
        || is_whole && wholes.iter().any(|it| it.contains(Ordinal::integer(8, true).wrap(number)))
        || is_whole && range.size == 8
}

fn check_kinship(cx: &mut Context, from: TypeId, to: TypeId, span: Span) {
    let model = cx.model;
    let are_alike = model.is_class(from) && model.is_class(to)
        || model.is_interface(from) && model.is_interface(to);
    if are_alike && !model.descends_from(from, to) && !model.descends_from(to, from) {
        let message = format!("{} and {} are not related", cx.describe(from), cx.describe(to));
        cx.warn(Warning::UnrelatedClasses, span, message);
    }
}

fn check_address_size(cx: &mut Context, from: TypeId, to: TypeId, span: Span) {
    let model = cx.model;
    let is_pointer = |ty| model.pointee(ty).or(model.referenced_class(ty)).is_some();
    let mut pairs = [(from, to), (to, from)].into_iter();
    if let Some((pointer, integer)) = pairs.find(|&(a, b)| is_pointer(a) && model.is_integer(b))
        && model.size_of(integer) < model.size_of(pointer)
    {
        let message = format!("{} is too small for an address", cx.describe(integer));
        cx.warn(Warning::PointerSize, span, message);
    }
}

pub fn check_half(cx: &mut Context, routine: RoutineId, span: Span) {
    let routine = &cx.model[routine];
    if (cx.mode().is_delphi() || cx.mode() == Mode::Tp)
        && matches!(routine.code(), Some(Code::Intrinsic(name)) if name == "hi" || name == "lo")
        && cx.model.size_of(routine.signature.result) > 1
    {
        let message = "this gives half of the value, where Delphi and Turbo Pascal give one byte";
        cx.warn(Warning::WideHalf, span, message);
    }
}
