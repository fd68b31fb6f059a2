//! Text that may not survive a conversion: to another width, or into a short string.

use model::{Constant, Expr, Model, StringKind, TypeId};
use pascal_syntax::Warning;
use source::Span;

use crate::dialect::Dialect;
use crate::expressions::text_of;
use crate::reporting::Reporter;

/// What a cast silences.
pub const IMPLICIT: [Warning; 2] = [Warning::ImplicitWidening, Warning::ImplicitNarrowing];

#[derive(Clone, Copy)]
enum Change {
    Widening,
    Narrowing,
}

/// From a string or a character to a string. fpc says nothing of pointers and arrays.
fn change(model: &Model, from: TypeId, to: TypeId) -> Option<Change> {
    let character = model.is_character(from).then(|| model.size_of(from) > 1);
    match (character.or(model.string(from).map(StringKind::is_wide))?, model.string(to)?.is_wide())
    {
        (false, true) => Some(Change::Widening),
        (true, false) => Some(Change::Narrowing),
        _ => None,
    }
}

pub fn check_conversion(dialect: Dialect, reporter: &mut Reporter, value: &Expr, ty: TypeId) {
    if !reporter.wants_warnings() {
        return;
    }
    match text_of(dialect.model, value) {
        None => warn_of_change(dialect, reporter, IMPLICIT, (value.ty, ty), value.span),
        Some(Constant::Wide(units)) if dialect.model.is_character(value.ty) && units[0] > 127 => {
            let is_narrow = ty == TypeId::CHAR || change(dialect.model, value.ty, ty).is_some();
            let is_utf8 = crate::expressions::declared_code_page(dialect.model, ty)
                == Some(model::CODE_PAGE_UTF8);
            if is_narrow && !is_utf8 && dialect.source_code_page().is_none() {
                let message = format!(
                    "{} may have no character #${:04X}",
                    dialect.model.quoted(ty),
                    units[0]
                );
                reporter.warn(dialect.switches, Warning::NarrowedCharacter, value.span, message);
            }
        }
        Some(_) => {}
    }
}

pub(super) fn check_cast(
    dialect: Dialect,
    reporter: &mut Reporter,
    from: TypeId,
    to: TypeId,
    span: Span,
) {
    warn_of_change(
        dialect,
        reporter,
        [Warning::ExplicitWidening, Warning::ExplicitNarrowing],
        (from, to),
        span,
    );
}

fn warn_of_change(
    dialect: Dialect,
    reporter: &mut Reporter,
    [widening, narrowing]: [Warning; 2],
    (from, to): (TypeId, TypeId),
    span: Span,
) {
    let (warning, outcome) = match change(dialect.model, from, to) {
        Some(Change::Widening) => (widening, "depends on the code page"),
        Some(Change::Narrowing) => (narrowing, "may lose data"),
        None => return,
    };
    let (from, to) = (dialect.model.quoted(from), dialect.model.quoted(to));
    reporter.warn(
        dialect.switches,
        warning,
        span,
        format!("the conversion from {from} to {to} {outcome}"),
    );
}

/// A constant that is stored in a short string.
pub fn check_length(
    dialect: Dialect,
    reporter: &mut Reporter,
    warning: Warning,
    value: Option<&Expr>,
    ty: TypeId,
) {
    if let Some(value) = value
        && let Some(Constant::Bytes(text)) = value.as_constant()
        && let Some(StringKind::Short(limit)) = dialect.model.string(ty)
        && text.len() > limit.into()
    {
        let message = format!("the text has {} characters, and is cut to {limit}", text.len());
        reporter.warn(dialect.switches, warning, value.span, message);
    }
}
