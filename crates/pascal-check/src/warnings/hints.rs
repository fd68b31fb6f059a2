//! Uses of what is marked `deprecated`, `platform` and the like.

use parking_lot::RwLock;
use pascal_syntax::Warning;
use pascal_syntax::ast::{Hints, Ident};
use rustc_hash::FxHashMap;
use source::{Name, Span};

use crate::context::Context;

/// The few declarations that have hint directives, by the span of their name.
#[derive(Default)]
pub struct HintTable(RwLock<FxHashMap<Span, (Name, Hints)>>);

fn marks(hints: Hints) -> impl Iterator<Item = (Warning, &'static str)> {
    let rows = [
        (hints.deprecated.is_some(), Warning::Deprecated, "is deprecated"),
        (hints.platform, Warning::Platform, "is not portable"),
        (hints.library, Warning::Library, "belongs to one library"),
        (hints.experimental, Warning::Experimental, "is experimental"),
        (hints.unimplemented, Warning::Unimplemented, "is not implemented"),
    ];
    rows.into_iter().filter(|row| row.0).map(|row| (row.1, row.2))
}

impl Context<'_> {
    pub fn record_hints(&self, name: Ident, hints: Hints) {
        if marks(hints).next().is_some() {
            self.checker.hints.0.write().insert(name.span, (name.spelling, hints));
        }
    }

    /// Warns of a use, at `span`, of what is declared at `declaration`.
    pub fn heed_hints(&mut self, declaration: Span, span: Span) {
        if !self.is_users_code() {
            return;
        }
        let table = self.checker.hints.0.read();
        let Some(&(name, hints)) = table.get(&declaration) else { return };
        // What is itself marked may use its like.
        if self.env.routines().any(|frame| table.contains_key(&self.model[frame.routine].span)) {
            return;
        }
        for (warning, verdict) in marks(hints) {
            let reason =
                hints.deprecated.filter(|&it| warning == Warning::Deprecated && it != Name::EMPTY);
            let reason = reason.map_or(String::new(), |it| format!(": {}", self.model.text(it)));
            self.warn(warning, span, format!("`{}` {verdict}{reason}", self.model.text(name)));
        }
    }
}
