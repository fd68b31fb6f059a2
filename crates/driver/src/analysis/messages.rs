//! The errors and warnings of the present text.

use source::{Diagnostic, Label, Severity, Span};

use super::Analysis;
use crate::reachability::INTERNAL_ERROR;

#[derive(Default)]
pub struct Messages {
    /// With the syntax errors of bodies.
    pub of_declarations: Vec<Diagnostic>,
    pub of_bodies: Vec<Diagnostic>,
}

impl Messages {
    pub fn all(&self) -> impl Iterator<Item = &Diagnostic> {
        self.of_declarations.iter().chain(&self.of_bodies)
    }

    pub fn has_internal_error(&self) -> bool {
        self.all().any(|it| it.message.starts_with(INTERNAL_ERROR))
    }
}

/// It stands for an error that a missing unit may explain.
pub fn is_doubt(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Hint && diagnostic.number().is_none()
}

pub fn present(analysis: &Analysis) -> Vec<Diagnostic> {
    let Analysis { found, revisions, .. } = analysis;
    let place = |span: Span| if span.is_none() { Some(span) } else { revisions.present(span) };
    let moved = |diagnostic: &Diagnostic| {
        let mut moved = diagnostic.clone();
        moved.span = place(moved.span)?;
        let labels = moved.labels.into_iter();
        moved.labels =
            labels.filter_map(|it| Some(Label { span: place(it.span)?, ..it })).collect();
        Some(moved)
    };
    let mut all: Vec<_> =
        found.messages.all().chain(revisions.messages()).filter_map(moved).collect();
    if !all.iter().any(Diagnostic::is_error) {
        let mut verdicts = analysis.at_desk(|desk| desk.0.judge_globals());
        verdicts.sort_by_key(|it| it.span.start);
        all.extend(verdicts.iter().filter_map(moved));
    }
    let shown = |it| if is_doubt(&it) { Some(it) } else { found.holdings.filter(it) };
    all.into_iter().filter_map(shown).collect()
}
