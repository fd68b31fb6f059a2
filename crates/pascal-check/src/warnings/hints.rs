//! Uses of what is marked `deprecated`, `platform` and the like.

use parking_lot::RwLock;
use pascal_syntax::Warning::{self, *};
use pascal_syntax::ast::{self, ExprKind, Hints, Ident, TypeKind};
use rustc_hash::FxHashMap;
use source::{Name, Span};

use crate::context::Context;
use crate::findings::Finding;

/// The few declarations that have hint directives, by the span of their name.
#[derive(Default)]
pub struct HintTable(RwLock<FxHashMap<Span, (Name, Hints)>>);

impl HintTable {
    pub fn add(&self, name: Ident, hints: Hints) {
        self.0.write().insert(name.span, (name.spelling, hints));
    }
}

/// For each mark, the warning for a symbol, that for a unit, and what it says.
fn marks(hints: Hints) -> impl Iterator<Item = (Warning, Warning, &'static str)> {
    let has_reason = hints.deprecated.map(|reason| reason != Name::EMPTY);
    let rows = [
        (has_reason == Some(false), (Deprecated, DeprecatedUnit, "is deprecated")),
        (
            has_reason == Some(true),
            (DeprecatedWithReason, DeprecatedUnitWithReason, "is deprecated: "),
        ),
        (hints.platform, (Platform, PlatformUnit, "is not portable")),
        (hints.library, (Library, LibraryUnit, "belongs to one library")),
        (hints.experimental, (Experimental, ExperimentalUnit, "is experimental")),
        (hints.unimplemented, (Unimplemented, UnimplementedUnit, "is not implemented")),
    ];
    rows.into_iter().filter(|row| row.0).map(|row| row.1)
}

impl Context<'_> {
    pub fn record_hints(&self, name: Ident, hints: Hints) {
        if marks(hints).next().is_some() {
            self.note(Finding::Hints(name, hints));
        }
    }

    /// Warns of a use, at `span`, of what is declared at `declaration`.
    pub fn heed_hints(&mut self, declaration: Span, span: Span) {
        heed(self, declaration, span, false);
    }
}

pub fn heed_unit(cx: &mut Context, unit: model::UnitId, span: Span) {
    heed(cx, cx.model[unit].span, span, true);
}

fn heed(cx: &mut Context, declaration: Span, span: Span, is_unit: bool) {
    if !cx.reporter.wants_warnings() {
        return;
    }
    let (model, table) = (cx.model, cx.checker.hints.0.read());
    let Some(&(name, hints)) = table.get(&declaration) else { return };
    // What is itself marked may use its like.
    if cx.env.routines().any(|frame| table.contains_key(&model[frame.routine].span)) {
        return;
    }
    for (of_symbol, of_unit, verdict) in marks(hints) {
        let reason = hints.deprecated.filter(|_| of_symbol == DeprecatedWithReason);
        let (name, reason) = (model.text(name), reason.map_or("", |it| model.text(it)));
        cx.reporter.warn(
            cx.switches,
            if is_unit { of_unit } else { of_symbol },
            span,
            format!("`{name}` {verdict}{reason}"),
        );
    }
}

/// The type of a variable, a field or a constant, or what a type is declared as. fpc heeds no mark
/// where only a name may stand: for a parameter, a result, a property, an ancestor or a target.
pub fn heed_type(cx: &mut Context, syntax: &ast::TypeExpr) {
    match &syntax.kind {
        _ if !cx.reporter.wants_warnings() => {}
        TypeKind::Named(name) => cx.under(syntax.switches, |cx| heed_type_name(cx, name)),
        TypeKind::Distinct(inner) | TypeKind::Set { element: inner, .. } => heed_type(cx, inner),
        TypeKind::Array { indices, element, .. } => {
            indices.iter().chain([&**element]).for_each(|part| heed_type(cx, part))
        }
        _ => {}
    }
}

/// The name of a type in an expression, where fpc heeds no mark.
pub fn unheeded(syntax: &ast::Expr) -> ast::Expr {
    let all = [Deprecated, DeprecatedWithReason, Platform, Library, Experimental, Unimplemented];
    ast::Expr { switches: syntax.switches.without(&all).into(), ..syntax.clone() }
}

fn heed_type_name(cx: &mut Context, syntax: &ast::Expr) {
    match &syntax.kind {
        ExprKind::Specialize { arguments, .. } => arguments.iter().for_each(|it| heed_type(cx, it)),
        ExprKind::Name(name) | ExprKind::Member { name, .. } => {
            if let Some(declaration) = cx.outer_type_declaration(syntax) {
                cx.heed_hints(declaration, name.span);
            }
        }
        _ => {}
    }
}
