//! Errors and warnings as data, and the sink that all threads report to.

use parking_lot::Mutex;

use crate::{Sources, Span};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A remark on a place that bears on a diagnostic.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[must_use]
pub struct Diagnostic {
    pub severity: Severity,
    /// [`Span::NONE`] if it concerns no place in the source.
    pub span: Span,
    pub message: String,
    pub labels: Vec<Label>,
    /// What the user can do about it.
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity, span, message: message.into(), labels: Vec::new(), hint: None }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, span, message)
    }

    pub fn with_label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn with_hint(mut self, text: impl Into<String>) -> Self {
        self.hint = Some(text.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Collects diagnostics from any thread.
#[derive(Default)]
pub struct Diagnostics(Mutex<Vec<Diagnostic>>);

impl Diagnostics {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&self, diagnostic: Diagnostic) {
        self.0.lock().push(diagnostic);
    }

    pub fn has_errors(&self) -> bool {
        self.0.lock().iter().any(Diagnostic::is_error)
    }

    pub fn error_count(&self) -> usize {
        self.0.lock().iter().filter(|diagnostic| diagnostic.is_error()).count()
    }

    /// Takes all diagnostics, without repeats, in an order that thread timing cannot change.
    pub fn drain(&self, sources: &Sources) -> Vec<Diagnostic> {
        let mut all = std::mem::take(&mut *self.0.lock());
        let place = |span: Span| (sources.path(span.file), span.start);
        let title = |it: &Diagnostic| (place(it.span), it.severity, it.message.clone());
        all.sort_by_cached_key(|it| {
            let labels: Vec<_> =
                it.labels.iter().map(|label| (place(label.span), label.text.clone())).collect();
            (title(it), it.span.end, labels, it.hint.clone())
        });
        all.dedup_by_key(|it| title(it));
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drains_by_path_and_position_without_repeats() {
        let sources = Sources::new();
        let (b, a) = (sources.add("b.pas", "text"), sources.add("a.pas", "text"));
        let sink = Diagnostics::new();
        for (file, start, message) in [(b, 0, "3"), (a, 2, "2"), (a, 1, "1"), (a, 2, "2")] {
            sink.push(Diagnostic::error(Span { file, start, end: 3 }, message));
        }
        let order: String = sink.drain(&sources).into_iter().map(|it| it.message).collect();
        assert_eq!(order, "123");
        assert!(!sink.has_errors());
    }
}
