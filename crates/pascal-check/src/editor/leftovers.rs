//! The parts of an expression that checking has passed over. It gives up on a call with too few
//! arguments, for one, and that is just what a half-written call has.

use pascal_syntax::ast::{Expr, ExprKind};

use crate::context::Context;

/// Call it when the expression has been checked. Its parts that were not are then tried, in silence.
pub fn record(cx: &mut Context, syntax: &Expr) {
    let parts = match &syntax.kind {
        ExprKind::Call { arguments: parts, .. }
        | ExprKind::Index { indices: parts, .. }
        | ExprKind::List(parts) => &parts[..],
        ExprKind::Formatted { value, .. } | ExprKind::Named { value, .. } => {
            std::slice::from_ref(&**value)
        }
        _ => &[],
    };
    for part in parts {
        if cx.recorder.draft.as_ref().is_some_and(|draft| !draft.has_reached(part.span)) {
            cx.attempt(|cx| cx.operand(part));
        }
    }
    cx.recorder.draft.iter_mut().for_each(|draft| draft.reach(syntax.span));
}
