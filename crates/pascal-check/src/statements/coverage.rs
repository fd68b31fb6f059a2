//! Whether a `case` names every value of its selector. Free Pascal's main branch asks that of
//! itself, so it is asked with that library; with the others, only where a directive wants it.

use model::{CaseArm, Expr, Helper, Ordinal, OrdinalKind, Stmt};
use pascal_syntax::Warning;

use crate::context::Context;

/// What stands for a missing `else`. In standard Pascal, a value without a label is an error.
pub(super) fn without_else(cx: &mut Context, selector: &Expr, arms: &[CaseArm]) -> Vec<Stmt> {
    let (model, span) = (cx.model, selector.span);
    let Some(range) = model.ordinal(selector.ty) else { return Vec::new() };
    let is_standard = cx.mode().is_iso_like() && model.library.is_main();
    let known = selector.as_integer();
    if known.map_or_else(|| covers_all(cx, selector, arms), |value| names(arms, value, value)) {
        return Vec::new();
    }
    if let Some(value) = known.filter(|_| is_standard) {
        cx.reporter.error(span, format!("the `case` has no label for {value}"));
    }
    // Nobody expects a label for each integer or character.
    let is_whole_size = !matches!(range.kind, OrdinalKind::Enum(_))
        && range.high - range.low == Ordinal::integer(range.size, false).high;
    if !is_whole_size || known.is_some() || is_standard || cx.switches.covers_all_cases {
        let mut switches = cx.switches;
        if is_asked(cx) {
            switches.turn_on_by_default(Warning::IncompleteCase);
        }
        let message = "the `case` does not handle every value";
        cx.reporter.warn(switches, Warning::IncompleteCase, span, message);
    }
    let failure = is_standard.then(|| cx.call_system(Helper::FailRangeCheck, Vec::new(), span));
    failure.into_iter().map(Stmt::evaluate).collect()
}

pub(super) fn check_else(cx: &mut Context, selector: &Expr, arms: &[CaseArm], otherwise: &[Stmt]) {
    if let Some(first) = otherwise.first()
        && is_asked(cx)
        && selector.as_constant().is_none()
        && covers_all(cx, selector, arms)
    {
        cx.reporter.warn(cx.switches, Warning::Unreachable, first.span, "this can never run");
    }
}

fn is_asked(cx: &Context) -> bool {
    cx.model.library.is_main() || cx.switches.covers_all_cases
}

fn covers_all(cx: &Context, selector: &Expr, arms: &[CaseArm]) -> bool {
    let Some(range) = cx.model.ordinal(selector.ty) else { return false };
    match range.kind {
        OrdinalKind::Enum(id) if cx.model.has_gaps(selector.ty) => {
            let items = cx.model[id].members.get().into_iter().flatten().map(|item| item.1);
            items.filter(|&item| range.contains(item)).all(|item| names(arms, item, item))
        }
        _ => names(arms, range.low, range.high),
    }
}

/// Whether the labels, of which none overlap, hold every value from `low` to `high`.
fn names(arms: &[CaseArm], low: i128, high: i128) -> bool {
    let labels = arms.iter().flat_map(|arm| &arm.ranges);
    let count: i128 = labels.map(|label| (label.1.min(high) - label.0.max(low) + 1).max(0)).sum();
    count > high - low
}
