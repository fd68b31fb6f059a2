//! The state of one thread as it checks one piece of source.

use model::{LayerId, Model, SystemType, TypeId, UnitId};
use pascal_syntax::{Mode, ModeSwitches, Switch, Switches};
use source::Span;

use crate::Checker;
use crate::bodies::BodyState;
use crate::declarations::DeclarationState;
use crate::dialect::Dialect;
use crate::editor::Recorder;
use crate::environment::{Environment, Frame};
use crate::findings::Finding;
use crate::fitting::Fitter;
use crate::lookup::Lookup;
use crate::reporting::Reporter;
use crate::warnings::Mentions;

pub struct Context<'c> {
    pub checker: &'c Checker<'c>,
    pub model: &'c Model,
    /// Where what is declared here goes.
    pub layer: LayerId,
    pub env: Environment,
    pub reporter: Reporter<'c>,
    pub recorder: Recorder<'c>,
    /// Those of the innermost statement or expression.
    pub switches: Switches,
    /// Empty outside a routine's body.
    pub body: BodyState,
    pub declaring: DeclarationState,
    pub mentions: Mentions,
    /// Where `Pi` stands, which fpc folds only in a constant's declaration.
    pub uses_of_pi: Vec<Span>,
}

impl<'c> Context<'c> {
    pub fn new(checker: &'c Checker<'c>, layer: LayerId, env: Environment) -> Context<'c> {
        Context {
            checker,
            model: checker.model,
            layer,
            reporter: Reporter::new(checker, layer, env.module.unit),
            recorder: Recorder::new(checker, layer),
            env,
            switches: Switches::default(),
            body: BodyState::default(),
            declaring: DeclarationState::default(),
            mentions: Mentions::default(),
            uses_of_pi: Vec::new(),
        }
    }

    pub fn dialect(&self) -> Dialect<'c> {
        Dialect::new(self.model, &self.env.module, self.switches)
    }

    pub fn lookup(&self) -> Lookup<'_> {
        Lookup::new(self.checker, &self.env)
    }

    pub fn fitter(&self) -> Fitter<'_> {
        Fitter { model: self.model, dialect: self.dialect(), lookup: self.lookup() }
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
        let Reporter { pass, error_count, .. } = self.reporter;
        self.reporter.pass = pass.on_trial();
        let result = check(self);
        self.reporter.pass = pass;
        (std::mem::replace(&mut self.reporter.error_count, error_count) == error_count)
            .then_some(result)
    }

    /// Reports what `check` finds even in a prototype, where most errors mean nothing.
    pub fn for_certain(&mut self, check: impl FnOnce(&mut Self)) {
        let outer = self.reporter.pass.set_certain(true);
        check(self);
        self.reporter.pass.set_certain(outer);
    }

    pub fn note(&self, finding: Finding) {
        self.checker.note(self.layer, finding);
    }

    /// A type of System that the compiler knows by name.
    pub fn system_type(&mut self, ty: SystemType, span: Span) -> TypeId {
        self.model.known_type(ty).unwrap_or_else(|| {
            let name = ty.name();
            self.reporter.error(span, format!("System does not declare the type `{name}`"));
            TypeId::ERROR
        })
    }
}
