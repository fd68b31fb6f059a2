//! Errors and warnings as data, and the sink that all threads report to.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::{Sources, Span};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Serialize, Deserialize)]
pub enum Severity {
    Error,
    Warning,
    Note,
    Hint,
}

/// A remark on a place that bears on a diagnostic.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

/// A change to the source that an editor can offer for a diagnostic.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Remedy {
    /// Write this in place of the text that it points at.
    Respell(String),
    /// Use a module that declares the name.
    Import,
    /// Give the routine a body.
    Implement,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[must_use]
pub struct Diagnostic {
    severity: Severity,
    /// What turns it off. What is, or may be, an error has none.
    number: Option<u32>,
    /// [`Span::NONE`] if it concerns no place in the source.
    pub span: Span,
    pub message: String,
    pub labels: Vec<Label>,
    /// What the user can do about it.
    pub hint: Option<String>,
    pub remedies: Vec<Remedy>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into());
        let (number, labels, hint, remedies) = Default::default();
        Diagnostic { severity, number, span, message, labels, hint, remedies }
    }

    /// A message that the user can turn off by its number.
    pub fn numbered(severity: Severity, number: u32, span: Span, text: impl Into<String>) -> Self {
        Diagnostic { severity, number: Some(number), ..Self::error(span, text) }
    }

    pub fn into_error(self) -> Self {
        Diagnostic { severity: Severity::Error, ..self }
    }

    /// For what may well be no error.
    pub fn into_hint(self) -> Self {
        Diagnostic { severity: Severity::Hint, ..self }
    }

    pub fn with_label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub fn with_hint(mut self, text: impl Into<String>) -> Self {
        self.hint = Some(text.into());
        self
    }

    pub fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    /// Suggests another spelling for the text that it points at.
    pub fn with_spelling(self, spelling: &str) -> Self {
        self.with_hint(format!("did you mean `{spelling}`?"))
            .with_remedy(Remedy::Respell(spelling.into()))
    }

    pub fn severity(&self) -> Severity {
        self.severity
    }

    pub fn number(&self) -> Option<u32> {
        self.number
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Collects diagnostics from any thread.
#[derive(Default)]
pub struct Diagnostics {
    all: Mutex<Vec<Diagnostic>>,
    has_errors: AtomicBool,
    deferred: Mutex<Vec<Diagnostic>>,
}

impl Diagnostics {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&self, diagnostic: Diagnostic) {
        self.has_errors.fetch_or(diagnostic.is_error(), Ordering::Relaxed);
        self.all.lock().push(diagnostic);
    }

    /// Keeps an error back, so that it does not stop the threads that may find more of its kind.
    pub fn defer(&self, error: Diagnostic) {
        self.deferred.lock().push(error);
    }

    pub fn has_deferred(&self) -> bool {
        !self.deferred.lock().is_empty()
    }

    /// Reports what was kept back. Other errors have cut that list short, so they replace it.
    pub fn release(&self) {
        let deferred = std::mem::take(&mut *self.deferred.lock());
        if !self.has_errors() {
            deferred.into_iter().for_each(|error| self.push(error));
        }
    }

    /// Lets a later phase, which knows more, complete the errors reported so far.
    pub fn amend_errors(&self, amend: impl FnMut(&mut Diagnostic)) {
        self.all.lock().iter_mut().filter(|it| it.is_error()).for_each(amend);
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors.load(Ordering::Relaxed)
    }

    /// Takes all diagnostics, without repeats, in an order that thread timing cannot change.
    pub fn drain(&self, sources: &Sources) -> Vec<Diagnostic> {
        self.release();
        self.has_errors.store(false, Ordering::Relaxed);
        let mut all = std::mem::take(&mut *self.all.lock());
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
