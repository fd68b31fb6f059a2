//! Which classes of message are shown, and which stop a build.

use std::collections::BTreeSet;

use pascal_syntax::Warning;
use serde::{Deserialize, Serialize};
use source::{Diagnostic, Severity};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MessageFilter {
    shown: BTreeSet<Severity>,
    fatal: BTreeSet<Severity>,
}

impl Default for MessageFilter {
    fn default() -> Self {
        let shown = [Severity::Error, Severity::Warning, Severity::Note].into();
        MessageFilter { shown, fatal: BTreeSet::new() }
    }
}

impl MessageFilter {
    pub fn show(&mut self, class: Severity, is_on: bool) {
        _ = if is_on { self.shown.insert(class) } else { self.shown.remove(&class) };
    }

    pub fn fail_on(&mut self, class: Severity, is_on: bool) {
        _ = if is_on { self.fatal.insert(class) } else { self.fatal.remove(&class) };
    }

    pub fn shows(&self, diagnostic: &Diagnostic) -> bool {
        self.shown.contains(&diagnostic.severity())
    }

    /// The message as the user gets it.
    pub fn apply(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let class = diagnostic.severity();
        let is_own = diagnostic.number().and_then(Warning::numbered).is_some_and(Warning::is_own);
        match self.fatal.contains(&class) && !is_own {
            true => Some(diagnostic.into_error()),
            false => self.shows(&diagnostic).then_some(diagnostic),
        }
    }
}
