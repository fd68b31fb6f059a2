//! Casts, and calls of `Hi` and `Lo`, that do not keep what they seem to.

use model::{Code, Ordinal, OrdinalKind, RoutineId, TypeId};
use pascal_syntax::{Mode, Warning};
use source::Span;

use super::{text, type_of};
use crate::dialect::Dialect;
use crate::operand::Operand;
use crate::reporting::Reporter;

/// A cast that the source spells out.
pub fn check_written(dialect: Dialect, reporter: &mut Reporter, operand: &Operand, ty: TypeId) {
    // Borland's modes may take a routine's name for its address.
    let is_clear = dialect.mode.is_fpc() || !matches!(operand, Operand::Routines(_));
    let Some(from) =
        type_of(dialect.model, operand).filter(|_| is_clear && reporter.wants_warnings())
    else {
        return;
    };
    let (value, span) = (operand.as_expr(), operand.span());
    match value.filter(|value| value.as_constant().is_some()) {
        Some(constant) => {
            let number = constant.as_integer().filter(|_| dialect.model.is_integer(from));
            if let Some((number, range)) = number.zip(dialect.model.ordinal(ty))
                && !survives(number, range)
            {
                let message =
                    format!("{} cannot hold the constant {number}", dialect.model.quoted(ty));
                reporter.warn(dialect.switches, Warning::ConstantRange, span, message);
            }
        }
        None => {
            check_kinship(dialect, reporter, from, ty, span);
            check_address_size(dialect, reporter, from, ty, span);
            text::check_cast(dialect, reporter, from, ty, span);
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

fn check_kinship(dialect: Dialect, reporter: &mut Reporter, from: TypeId, to: TypeId, span: Span) {
    let model = dialect.model;
    let are_alike = model.is_class(from) && model.is_class(to)
        || model.is_interface(from) && model.is_interface(to);
    if are_alike && !model.descends_from(from, to) && !model.descends_from(to, from) {
        let message = format!("{} and {} are not related", model.quoted(from), model.quoted(to));
        reporter.warn(dialect.switches, Warning::UnrelatedClasses, span, message);
    }
}

fn check_address_size(
    dialect: Dialect,
    reporter: &mut Reporter,
    from: TypeId,
    to: TypeId,
    span: Span,
) {
    let model = dialect.model;
    let is_pointer = |ty| model.pointee(ty).or(model.referenced_class(ty)).is_some();
    let mut pairs = [(from, to), (to, from)].into_iter();
    if let Some((pointer, integer)) = pairs.find(|&(a, b)| is_pointer(a) && model.is_integer(b))
        && model.size_of(integer) < model.size_of(pointer)
    {
        let message = format!("{} is too small for an address", model.quoted(integer));
        reporter.warn(dialect.switches, Warning::PointerSize, span, message);
    }
}

pub fn check_half(dialect: Dialect, reporter: &mut Reporter, routine: RoutineId, span: Span) {
    let routine = &dialect.model[routine];
    if (dialect.mode.is_delphi() || dialect.mode == Mode::Tp)
        && matches!(routine.code(), Some(Code::Intrinsic(name)) if name == "hi" || name == "lo")
        && dialect.model.size_of(routine.signature.result) > 1
    {
        let message = "this gives half of the value, where Delphi and Turbo Pascal give one byte";
        reporter.warn(dialect.switches, Warning::WideHalf, span, message);
    }
}
