//! The parts of an expression that checking has passed over. It gives up on a call with too few
//! arguments, for one, and that is just what a half-written call has.

use pascal_syntax::ast::{Expr, ExprKind};

use crate::context::Context;

/// Call it when the expression has been checked. Its parts that were not are then tried, in silence.
pub fn record(cx: &mut Context, syntax: &Expr) {
    let (first, rest) = match &syntax.kind {
        ExprKind::Call { callee: base, arguments: parts }
        | ExprKind::Index { base, indices: parts } => (Some(&**base), &parts[..]),
        ExprKind::Formatted { value, .. } | ExprKind::Named { value, .. } => {
            (Some(&**value), &[][..])
        }
        ExprKind::List(parts) => (None, &parts[..]),
        _ => (None, &[][..]),
    };
    let is_call = matches!(syntax.kind, ExprKind::Call { .. });
    for part in first.filter(|_| !is_call).into_iter().chain(rest) {
        if cx.recorder.draft.as_ref().is_some_and(|draft| !draft.has_reached(part.span)) {
            cx.attempt(|cx| cx.operand(part));
        }
    }
    cx.recorder.draft.iter_mut().for_each(|draft| draft.reach(syntax.span));
}
