//! Errors and warnings: counting them, and deciding which are shown.

mod pass;

use model::{Expr, LayerId, Model, Owner, TypeId, UnitId};
use pascal_syntax::ast::Ident;
use pascal_syntax::{Switches, Warning};
use source::{Diagnostic, Span};

pub use pass::Pass;

use crate::Checker;
use crate::expressions::is_place;

/// Takes the messages about one piece of source.
pub struct Reporter<'c> {
    checker: &'c Checker<'c>,
    model: &'c Model,
    layer: LayerId,
    /// The one that holds the source.
    pub unit: UnitId,
    /// In the library, the name in the user's `uses` that leads here.
    pub origin: Span,
    /// The instance of a generic that the source is checked for.
    pub instance: Option<Owner>,
    pub pass: Pass,
    /// Also of those that are not shown.
    pub error_count: usize,
}

impl<'c> Reporter<'c> {
    pub fn new(checker: &'c Checker<'c>, layer: LayerId, unit: UnitId) -> Reporter<'c> {
        let (model, origin, pass) = (checker.model, Span::NONE, Pass::Code);
        Reporter { checker, model, layer, unit, origin, instance: None, pass, error_count: 0 }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.is_error();
        self.error_count += usize::from(is_error);
        if !self.pass.is_muted() || is_error && self.pass.shows_errors() {
            if let Some(instance) = self.instance.filter(|_| is_error) {
                self.checker.generics.origins.add_fault(self.model, instance, &diagnostic);
            }
            self.checker.report(self.layer, trace_to(self.origin, diagnostic));
        }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    /// One that is reported even in a prototype, where most errors mean nothing.
    pub fn certain_error(&mut self, span: Span, message: impl Into<String>) {
        self.for_certain(|reporter| reporter.error(span, message));
    }

    pub fn for_certain(&mut self, report: impl FnOnce(&mut Self)) {
        let outer = self.pass.set_certain(true);
        report(self);
        self.pass.set_certain(outer);
    }

    /// Reports the complaint, if there is one.
    pub fn restrict(&mut self, span: Span, complaint: Option<&str>) {
        if let Some(complaint) = complaint {
            self.error(span, complaint);
        }
    }

    /// Reports an error, and gives the expression that mutes those that would follow from it.
    pub fn invalid(&mut self, span: Span, message: impl Into<String>) -> Expr {
        self.error(span, message);
        Expr::error(span)
    }

    /// Likewise, with such a type.
    pub fn no_type(&mut self, span: Span, message: impl Into<String>) -> TypeId {
        self.error(span, message);
        TypeId::ERROR
    }

    /// Reports that `found` is not what the place takes, unless it is wrong already.
    pub fn expected(&mut self, what: &str, found: &Expr) -> Expr {
        if found.is_error() {
            return Expr::error(found.span);
        }
        self.invalid(found.span, format!("expected {what}, found {}", self.model.quoted(found.ty)))
    }

    /// Reports a type that is not `wanted`, unless it is unknown. Tells whether it `fits`.
    pub fn require_kind(&mut self, ty: TypeId, fits: bool, wanted: &str, span: Span) -> bool {
        if !fits && !self.model.is_unknown(ty) {
            self.error(span, format!("expected {wanted}, found {}", self.model.quoted(ty)));
        }
        fits
    }

    pub fn mismatch(&mut self, found: &Expr, wanted: TypeId) -> Expr {
        let (expected, actual) = (self.model.quoted(wanted), self.model.quoted(found.ty));
        let message = match found.ty == TypeId::VOID && !is_place(self.model, found) {
            true => format!("expected {expected}, but this has no value"),
            false => format!("incompatible types: expected {expected}, found {actual}"),
        };
        self.invalid(found.span, message)
    }

    pub fn duplicate(&mut self, name: Ident, first: Span) {
        let message = format!("`{}` is already declared", self.model.text(name.spelling));
        let error = Diagnostic::error(name.span, message);
        self.report(match first.is_none() {
            true => error,
            false => error.with_label(first, "first declared here"),
        });
    }

    /// The library gets no warnings, so the work of finding them may be skipped there.
    pub fn wants_warnings(&self) -> bool {
        !self.model[self.unit].is_library
    }

    pub fn warn(
        &mut self,
        switches: Switches,
        warning: Warning,
        span: Span,
        message: impl Into<String>,
    ) {
        if self.wants_warnings()
            && let Some(diagnostic) = switches.warning(warning, span, message)
        {
            self.report(diagnostic);
        }
    }

    /// A mistake that fpc overlooks, and that real code therefore contains.
    pub fn overlook(&mut self, switches: Switches, span: Span, mistake: impl std::fmt::Display) {
        let message = format!("{mistake}; Free Pascal lets this pass");
        self.warn(switches, Warning::Overlooked, span, message);
    }
}

/// An error in the library also names the user's line that needs it.
pub fn trace_to(origin: Span, diagnostic: Diagnostic) -> Diagnostic {
    match diagnostic.is_error() && !origin.is_none() {
        true => diagnostic.with_label(origin, "this unit needs it"),
        false => diagnostic,
    }
}
