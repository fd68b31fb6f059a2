//! Errors, which are held back for as long as the reading that led to them may be abandoned.

use model::Model;
use source::Diagnostic;

/// The error is already reported, or will be by the last pass.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

pub struct Errors<'a> {
    model: &'a Model,
    pending: Vec<Diagnostic>,
    is_muted: bool,
}

impl<'a> Errors<'a> {
    pub fn new(model: &'a Model) -> Errors<'a> {
        Errors { model, pending: Vec::new(), is_muted: false }
    }

    pub fn report(&mut self, error: Diagnostic) -> Reported {
        self.pending.push(error);
        Reported
    }

    /// How many are held back.
    pub fn count(&self) -> usize {
        self.pending.len()
    }

    /// Whether an error, and not only a warning, follows the first `count`.
    pub fn has_since(&self, count: usize) -> bool {
        self.pending[count..].iter().any(Diagnostic::is_error)
    }

    pub fn truncate(&mut self, count: usize) {
        self.pending.truncate(count);
    }

    /// Those that either language has already reported count too.
    pub fn has_any(&self) -> bool {
        self.has_since(0) || self.model.diagnostics.has_errors()
    }

    /// Drops all errors from now on, because any may follow from one in loading.
    pub fn mute(&mut self) {
        self.is_muted = true;
    }

    pub fn flush(&mut self) {
        if self.is_muted {
            self.pending.clear();
        }
        self.pending.drain(..).for_each(|error| self.model.diagnostics.push(error));
    }
}

/// The known name that is closest to a misspelt one, as a hint.
pub fn suggestion<'n>(name: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    let scored = known.map(|each| (strsim::damerau_levenshtein(name, each), each));
    let (_, closest) = scored.filter(|&(distance, _)| distance <= name.len() / 3).min()?;
    Some(format!("did you mean `{closest}`?"))
}
