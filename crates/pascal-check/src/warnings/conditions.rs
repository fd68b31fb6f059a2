//! Comparisons that the operand's type decides, and code that a constant condition cuts off.

use model::{Expr, ExprKind, Model, Node, Ordinal};
use pascal_syntax::Warning;
use pascal_syntax::ast::{self, BinaryOp};
use source::Span;

use super::type_of;
use crate::context::Context;
use crate::dialect::Dialect;
use crate::operand::Operand;
use crate::reporting::Reporter;
use crate::restrictions::has_effect;

/// The functions that fpc has folded by the time that it looks for dead code.
const FOLDED_EARLY: [&str; 11] =
    ["abs", "assigned", "hi", "high", "length", "lo", "low", "odd", "ord", "sizeof", "sqr"];

/// A comparison that the source spells out.
pub fn check_comparison(
    dialect: Dialect,
    reporter: &mut Reporter,
    op: BinaryOp,
    sides: [&Operand; 2],
    span: Span,
) {
    let Some((_, test)) = TESTS.iter().find(|row| row.0 == op && reporter.wants_warnings()) else {
        return;
    };
    let constant =
        |side: &Operand| side.as_expr().filter(|it| dialect.model.is_integer(it.ty))?.as_integer();
    let (side, constant, is_swapped) = match sides.map(constant) {
        [None, Some(constant)] => (sides[0], constant, false),
        [Some(constant), None] => (sides[1], constant, true),
        _ => return,
    };
    let Some(range) = range_of(dialect.model, side).filter(|&it| have_common_type(it, constant))
    else {
        return;
    };
    let outcome =
        |value: i128| if is_swapped { test(&constant, &value) } else { test(&value, &constant) };
    let samples = [range.low, constant.clamp(range.low, range.high), range.high];
    let (warning, verdict) = match samples.map(outcome) {
        [false, false, false] => (Warning::AlwaysFalse, "false"),
        [true, true, true] => (Warning::AlwaysTrue, "true"),
        _ => return,
    };
    let Ordinal { low, high, .. } = range;
    reporter.warn(
        dialect.switches,
        warning,
        span,
        format!("this is always {verdict}: the value lies in {low}..{high}"),
    );
}

type Test = fn(&i128, &i128) -> bool;

const TESTS: [(BinaryOp, Test); 6] = [
    (BinaryOp::Equal, i128::eq),
    (BinaryOp::NotEqual, i128::ne),
    (BinaryOp::Less, i128::lt),
    (BinaryOp::LessEqual, i128::le),
    (BinaryOp::Greater, i128::gt),
    (BinaryOp::GreaterEqual, i128::ge),
];

/// The range of an integer operand. One of a single value would make `=` true, of which fpc says
/// nothing.
fn range_of(model: &Model, operand: &Operand) -> Option<Ordinal> {
    let ty = type_of(model, operand).filter(|&ty| model.is_integer(ty))?;
    model.ordinal(ty).filter(|range| range.low < range.high)
}

/// Beside 64 bits of the other signedness, the constant wraps.
fn have_common_type(range: Ordinal, constant: i128) -> bool {
    range.size < 8 || Ordinal::integer(8, range.is_stored_signed()).contains(constant)
}

/// The statements that run if the condition holds, and if it does not.
pub fn check_branches(
    cx: &mut Context,
    (syntax, condition): (&ast::Expr, &Expr),
    then: &ast::Stmt,
    otherwise: Option<&ast::Stmt>,
) {
    let dead = outcome(condition).and_then(|holds| if holds { otherwise } else { Some(then) });
    if let Some(dead) = dead.filter(|it| !matches!(it.kind, ast::StmtKind::Empty))
        && cx.reporter.wants_warnings()
        && is_folded_early(cx, syntax)
    {
        cx.reporter.warn(cx.switches, Warning::Unreachable, dead.span, "this can never run");
    }
}

fn outcome(condition: &Expr) -> Option<bool> {
    let (left, right, decisive) = match &condition.kind {
        ExprKind::AndThen(left, right) => (left, right, false),
        ExprKind::OrElse(left, right) => (left, right, true),
        _ => return condition.as_integer().map(|value| value != 0),
    };
    let is_idle = !has_effect(Node::Expr(left));
    (is_idle && right.as_integer() == Some(decisive.into())).then_some(decisive)
}

/// fpc keeps `False and X` if `X` calls anything.
fn is_folded_early(cx: &mut Context, syntax: &ast::Expr) -> bool {
    use ast::ExprKind::*;
    match &syntax.kind {
        Integer { .. } | Real(_) | String(_) | Nil => true,
        Name(name) if cx.model.text(name.name) == "pi" => false,
        Name(_) | Member { .. } => match cx.attempt(|cx| cx.operand(syntax)) {
            Some(Operand::Value(value)) => {
                let has_declared_operators =
                    cx.model.is_variant(value.ty) || cx.model.is_record(value.ty);
                !has_declared_operators && !has_effect(Node::Expr(&value))
            }
            other => matches!(other, Some(Operand::Type(..))),
        },
        Brackets(items) => items.iter().all(|item| is_folded_early(cx, item)),
        Parenthesized(inner) | Unary { operand: inner, .. } => is_folded_early(cx, inner),
        Binary { left, right, .. } => is_folded_early(cx, left) && is_folded_early(cx, right),
        Call { callee, arguments } => {
            matches!(callee.kind, Name(name) if FOLDED_EARLY.contains(&cx.model.text(name.name)))
                && arguments.iter().all(|argument| is_folded_early(cx, argument))
        }
        _ => false,
    }
}
