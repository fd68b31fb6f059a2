//! Warnings: what is legal, but probably not meant. Library units get none.

mod accesses;
mod classes;
mod globals;
mod hints;
mod paths;
mod variables;

use pascal_syntax::{Switches, Warning};
use source::{Diagnostic, Span};

pub use globals::Globals;
pub use hints::HintTable;
pub use variables::Mentions;

use crate::context::Context;

impl Context<'_> {
    pub fn is_users_code(&self) -> bool {
        !self.model[self.unit()].is_library
    }

    pub fn warn(&mut self, warning: Warning, span: Span, message: impl Into<String>) {
        self.warn_under(self.switches, warning, span, message);
    }

    /// A mistake that fpc overlooks, and that real code therefore contains.
    pub fn overlook(&mut self, span: Span, mistake: impl std::fmt::Display) {
        self.warn(Warning::Overlooked, span, format!("{mistake}; Free Pascal lets this pass"));
    }

    fn warn_under(
        &mut self,
        switches: Switches,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) {
        if let Some(severity) = switches.severity(warning).filter(|_| self.is_users_code()) {
            self.report(Diagnostic::new(severity, span, message));
        }
    }
}
