//! An error in what describes a job: the command line, a project or a package.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use source::{Diagnostic, Sources, Span};

/// A piece of a file that is read before any compilation exists.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub path: Arc<Path>,
    pub text: Arc<str>,
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Fault {
    place: Option<Excerpt>,
    message: String,
    hint: Option<String>,
}

impl Excerpt {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault { place: Some(self.clone()), message: message.into(), hint: None }
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Fault {
        Fault { place: None, message, hint: None }
    }
}

impl Fault {
    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
    }

    /// For where it cannot be shown at its own place.
    pub fn into_text(self) -> String {
        let place = self.place.map(|Excerpt { path, text, range }| {
            let line = text[..range.start].matches('\n').count() + 1;
            format!("{}:{line}: ", path.file_name().unwrap_or_default().display())
        });
        let hint = self.hint.map(|hint| format!("\n{hint}"));
        place.into_iter().chain([self.message]).chain(hint).collect()
    }

    /// Adds the file that it is about to `sources`.
    pub fn into_diagnostic(self, sources: &Sources) -> Diagnostic {
        let span = self.place.map_or(Span::NONE, |Excerpt { path, text, range }| Span {
            file: sources.add(&*path, text.as_bytes()),
            start: range.start as u32,
            end: range.end as u32,
        });
        let error = Diagnostic::error(span, self.message);
        self.hint.into_iter().fold(error, Diagnostic::with_hint)
    }
}
