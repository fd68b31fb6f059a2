//! What the checker and the declarer share: each stands somewhere in the source, and reports its
//! errors there.

use ruff_text_size::Ranged;
use source::{Diagnostic, Span};

use crate::context::Context;
use crate::errors::{Checked, Errors, Reported};
use crate::loading::span_in;
use crate::names::Names;
use crate::tables::Module;

pub trait Reader<'a>: Sized {
    fn names(&self) -> Names<'_, 'a>;

    /// The syntax being read.
    fn at(&self) -> Span;

    /// Returns the former place.
    fn move_to(&mut self, at: Span) -> Span;

    fn context_mut(&mut self) -> &mut Context<'a>;

    fn errors_mut(&mut self) -> &mut Errors<'a>;

    fn module(&self) -> &Module<'a> {
        self.names().module()
    }

    fn span(&self, node: &impl Ranged) -> Span {
        let fixed = self.names().context.fixed_span;
        fixed.unwrap_or_else(|| span_in(self.module().source.file, node.range()))
    }

    /// The user's code that is being checked, or that the library is being checked for.
    fn blame(&self) -> Span {
        self.names().context.origin.unwrap_or(self.at())
    }

    fn located<T>(&mut self, node: &impl Ranged, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.move_to(self.span(node));
        let result = check(self);
        self.move_to(outer);
        result
    }

    fn within<T>(&mut self, context: Context<'a>, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(self.context_mut(), context);
        let result = check(self);
        *self.context_mut() = outer;
        result
    }

    fn error<T>(&mut self, message: impl Into<String>) -> Checked<T> {
        let error = Diagnostic::error(self.blame(), message);
        Err(self.errors_mut().report(error))
    }

    fn error_with<T>(&mut self, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
        let error = Diagnostic::error(self.blame(), message).with_hint(hint);
        Err(self.errors_mut().report(error))
    }

    /// Refuses valid Python that is outside the subset.
    fn unsupported<T>(&mut self, what: &str, instead: &str) -> Checked<T> {
        self.error_with(format!("{what} is unsupported"), instead)
    }

    /// Reports what may only follow from another error, unless there is one.
    fn error_if_first<T>(&mut self, message: String, hint: &str) -> Checked<T> {
        if self.errors_mut().has_any() { Err(Reported) } else { self.error_with(message, hint) }
    }
}
