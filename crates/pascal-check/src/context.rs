//! The state of one thread as it checks one piece of source, and how it reports errors.

use model::{Expr, LayerId, Model, SystemType, TypeId, UnitId};
use pascal_syntax::{Mode, ModeSwitches, Switch, Switches};
use source::{Diagnostic, Span};

use crate::Checker;
use crate::bodies::BodyState;
use crate::declarations::DeclarationState;
use crate::environment::{Environment, Frame};
use crate::findings::Finding;
use crate::warnings::Mentions;

pub struct Context<'c> {
    pub checker: &'c Checker<'c>,
    pub model: &'c Model,
    /// Where what is declared here goes.
    pub layer: LayerId,
    pub env: Environment,
    /// In the library, the name in the user's `uses` that leads here.
    pub origin: Span,
    /// Those of the innermost statement or expression.
    pub switches: Switches,
    /// Empty outside a routine's body.
    pub body: BodyState,
    pub declaring: DeclarationState,
    pub mentions: Mentions,
    /// Where `Pi` stands, which fpc folds only in a constant's declaration.
    pub uses_of_pi: Vec<Span>,
    /// Errors are counted but not reported: the source is only being tried.
    pub is_muted: bool,
    pub error_count: usize,
}

impl<'c> Context<'c> {
    pub fn new(checker: &'c Checker<'c>, layer: LayerId, env: Environment) -> Context<'c> {
        Context {
            checker,
            model: checker.model,
            layer,
            env,
            origin: Span::NONE,
            switches: Switches::default(),
            body: BodyState::default(),
            declaring: DeclarationState::default(),
            mentions: Mentions::default(),
            uses_of_pi: Vec::new(),
            is_muted: false,
            error_count: 0,
        }
    }

    pub fn unit(&self) -> UnitId {
        self.env.module.unit
    }

    pub fn mode(&self) -> Mode {
        self.env.module.mode
    }

    pub fn has_feature(&self, feature: ModeSwitches) -> bool {
        self.env.module.features.contains(feature)
    }

    pub fn has_switch(&self, switch: Switch) -> bool {
        self.switches.has(switch)
    }

    /// Runs `check` in one more scope.
    pub fn within<T>(&mut self, frame: Frame, check: impl FnOnce(&mut Self) -> T) -> T {
        let inner = self.env.with(frame);
        let outer = std::mem::replace(&mut self.env, inner);
        let result = check(self);
        self.env = outer;
        result
    }

    /// Runs `check` under other switches.
    pub fn under<T>(&mut self, switches: Switches, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.switches, switches);
        let result = check(self);
        self.switches = outer;
        result
    }

    /// Runs `check` without reporting; `None` if it met an error.
    pub fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (was_muted, count) = (std::mem::replace(&mut self.is_muted, true), self.error_count);
        let is_prototype = std::mem::take(&mut self.declaring.is_prototype);
        let result = check(self);
        (self.is_muted, self.declaring.is_prototype) = (was_muted, is_prototype);
        (std::mem::replace(&mut self.error_count, count) == count).then_some(result)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.error_count += usize::from(diagnostic.is_error());
        if !self.is_muted || diagnostic.is_error() && self.is_independent() {
            if let Some(instance) = self.current_instance().filter(|_| diagnostic.is_error()) {
                self.checker.generics.origins.add_fault(self.model, instance, &diagnostic);
            }
            self.checker.report(self.layer, trace_to(self.origin, diagnostic));
        }
    }

    pub fn note(&self, finding: Finding) {
        self.checker.note(self.layer, finding);
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    /// Reports an error, and gives the expression that mutes those that would follow from it.
    pub fn invalid(&mut self, span: Span, message: impl Into<String>) -> Expr {
        self.error(span, message);
        Expr::error(span)
    }

    /// Reports that `found` is not what the place takes, unless it is wrong already.
    pub fn expected(&mut self, what: &str, found: &Expr) -> Expr {
        if found.is_error() {
            return Expr::error(found.span);
        }
        self.invalid(found.span, format!("expected {what}, found {}", self.describe(found.ty)))
    }

    /// A type's name for a message, in quotes.
    pub fn describe(&self, ty: TypeId) -> String {
        format!("`{}`", self.model.describe(ty))
    }

    /// What the keyword `string` means here.
    pub fn string_type(&self) -> TypeId {
        match self.has_switch(Switch::LONG_STRINGS) {
            true if self.has_feature(ModeSwitches::UNICODESTRINGS) => TypeId::UNICODE_STRING,
            true => TypeId::ANSI_STRING,
            false => TypeId::SHORT_STRING,
        }
    }

    /// A type of System that the compiler knows by name.
    pub fn system_type(&mut self, ty: SystemType, span: Span) -> TypeId {
        self.model.known_type(ty).unwrap_or_else(|| {
            let name = ty.name();
            self.error(span, format!("System does not declare the type `{name}`"));
            TypeId::ERROR
        })
    }
}

/// An error in the library also names the user's line that needs it.
pub fn trace_to(origin: Span, diagnostic: Diagnostic) -> Diagnostic {
    match diagnostic.is_error() && !origin.is_none() {
        true => diagnostic.with_label(origin, "this unit needs it"),
        false => diagnostic,
    }
}
