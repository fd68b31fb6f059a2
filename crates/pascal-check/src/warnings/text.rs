//! Text that may not survive a conversion: to another width, or into a short string.

use model::{Constant, Expr, Model, StringKind, TypeId};
use pascal_syntax::Warning;
use source::Span;

use crate::context::Context;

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

pub fn check_conversion(cx: &mut Context, value: &Expr, ty: TypeId) {
    if !cx.is_users_code() {
        return;
    }
    match cx.text_of(value) {
        None => warn_of_change(cx, IMPLICIT, (value.ty, ty), value.span),
        Some(Constant::Wide(units)) if cx.model.is_character(value.ty) && units[0] > 127 => {
            let is_narrow = ty == TypeId::CHAR || change(cx.model, value.ty, ty).is_some();
            if is_narrow && cx.source_code_page().is_none() {
                let message =
                    format!("{} may have no character #${:04X}", cx.describe(ty), units[0]);
                cx.warn(Warning::NarrowedCharacter, value.span, message);
            }
        }
        Some(_) => {}
    }
}

pub(super) fn check_cast(cx: &mut Context, from: TypeId, to: TypeId, span: Span) {
    warn_of_change(cx, [Warning::ExplicitWidening, Warning::ExplicitNarrowing], (from, to), span);
}

fn warn_of_change(
    cx: &mut Context,
    [widening, narrowing]: [Warning; 2],
    (from, to): (TypeId, TypeId),
    span: Span,
) {
    let (warning, outcome) = match change(cx.model, from, to) {
        Some(Change::Widening) => (widening, "depends on the code page"),
        Some(Change::Narrowing) => (narrowing, "may lose data"),
        None => return,
    };
    let (from, to) = (cx.describe(from), cx.describe(to));
    cx.warn(warning, span, format!("the conversion from {from} to {to} {outcome}"));
}

/// A constant that is stored in a short string.
pub fn check_length(cx: &mut Context, warning: Warning, value: Option<&Expr>, ty: TypeId) {
    if let Some(value) = value
        && let Some(Constant::Bytes(text)) = value.as_constant()
        && let Some(StringKind::Short(limit)) = cx.model.string(ty)
        && text.len() > limit.into()
    {
        let message = format!("the text has {} characters, and is cut to {limit}", text.len());
        cx.warn(warning, value.span, message);
    }
}
