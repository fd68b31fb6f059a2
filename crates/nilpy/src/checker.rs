//! The state of checking, and how errors are reported.

use std::collections::VecDeque;

use model::{Body, Model, RoutineId, TypeId, UnitId};
use ruff_text_size::Ranged;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, Span};

use crate::declarations::{
    Class, ClassId, Def, DefId, Function, FunctionId, Global, Module, Program, Template,
};
use crate::loading::{ModuleId, Role, Syntax, span_in};
use crate::routines::Frame;
use crate::typing::{Inference, Representations, Rows, Ty};

/// The error is already reported, or will be by the last pass.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

pub type Checked<T> = Result<T, Reported>;

/// Where names are looked up, and where errors are shown.
#[derive(Clone)]
pub struct Context<'a> {
    pub module: ModuleId,
    /// A template's type parameters.
    pub bindings: Vec<(&'a str, Ty)>,
    /// The place of all syntax that does not lie in the module's file.
    pub fixed_span: Option<Span>,
    /// The user's code that a library template is checked for.
    pub origin: Option<Span>,
    /// False for annotations and default values, which see no function's variables.
    pub sees_locals: bool,
}

impl Context<'_> {
    pub fn of(module: ModuleId) -> Self {
        Context { module, bindings: Vec::new(), fixed_span: None, origin: None, sees_locals: false }
    }
}

pub struct Checker<'a> {
    pub model: &'a Model,
    pub syntax: &'a Syntax,
    pub program: Program<'a>,
    pub modules: Vec<Module<'a>>,
    pub builtins: FxHashMap<&'a str, Global<'a>>,
    pub templates: Vec<Template<'a>>,
    pub classes: Vec<Class<'a>>,
    pub class_ids: FxHashMap<TypeId, ClassId>,
    pub defs: Vec<Def<'a>>,
    pub functions: Vec<Function<'a>>,
    pub function_ids: FxHashMap<(DefId, Vec<Ty>), FunctionId>,
    pub rows: Rows,
    pub representations: Representations,
    pub inference: Inference<'a>,
    /// Functions that are declared and not yet checked.
    pub unchecked: FxHashMap<RoutineId, FunctionId>,
    /// Those that the user's code calls, whose errors are the user's.
    pub demanded: VecDeque<RoutineId>,
    pub bodies: FxHashMap<RoutineId, Body>,
    /// Routines that change nothing that their caller can see.
    pub pure: FxHashSet<RoutineId>,
    pub frames: Vec<Frame<'a>>,
    pub context: Context<'a>,
    /// The syntax being checked: the place of new nodes and of errors.
    pub at: Span,
    pub errors: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Model, syntax: &'a Syntax) -> Checker<'a> {
        Checker {
            model,
            syntax,
            program: Program::default(),
            modules: Vec::new(),
            builtins: FxHashMap::default(),
            templates: Vec::new(),
            classes: Vec::new(),
            class_ids: FxHashMap::default(),
            defs: Vec::new(),
            functions: Vec::new(),
            function_ids: FxHashMap::default(),
            rows: Rows::default(),
            representations: Representations::default(),
            inference: Inference::default(),
            unchecked: FxHashMap::default(),
            demanded: VecDeque::new(),
            bodies: FxHashMap::default(),
            pure: FxHashSet::default(),
            frames: Vec::new(),
            context: Context::of(ModuleId(0)),
            at: Span::NONE,
            errors: Vec::new(),
        }
    }

    pub fn module(&self) -> &Module<'a> {
        &self.modules[self.context.module.0]
    }

    pub fn unit(&self) -> UnitId {
        self.module().unit
    }

    pub fn is_library(&self, module: ModuleId) -> bool {
        self.modules[module.0].source.role != Role::User
    }

    pub fn in_library(&self) -> bool {
        self.is_library(self.context.module)
    }

    pub fn span(&self, node: &impl Ranged) -> Span {
        self.context.fixed_span.unwrap_or_else(|| span_in(self.module().source.file, node.range()))
    }

    /// The user's code that is being checked, or that the library is being checked for.
    pub fn blame(&self) -> Span {
        self.context.origin.unwrap_or(self.at)
    }

    pub fn located<T>(&mut self, node: &impl Ranged, check: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, span) = (self.at, self.span(node));
        self.at = span;
        let result = check(self);
        self.at = outer;
        result
    }

    pub fn within<T>(&mut self, context: Context<'a>, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = check(self);
        self.context = outer;
        result
    }

    pub fn error<T>(&mut self, message: impl Into<String>) -> Checked<T> {
        self.errors.push(Diagnostic::error(self.blame(), message));
        Err(Reported)
    }

    pub fn error_with<T>(
        &mut self,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Checked<T> {
        self.errors.push(Diagnostic::error(self.blame(), message).with_hint(hint));
        Err(Reported)
    }

    /// Refuses valid Python that is outside the subset.
    pub fn unsupported<T>(&mut self, what: &str, instead: &str) -> Checked<T> {
        self.error_with(format!("{what} is unsupported"), instead)
    }

    /// Reports what may only follow from another error, unless there is one.
    pub fn error_if_first<T>(&mut self, message: String, hint: &str) -> Checked<T> {
        if self.errors.is_empty() && !self.model.diagnostics.has_errors() {
            return self.error_with(message, hint);
        }
        Err(Reported)
    }

    /// Tries one reading of some code. If that fails, it leaves no errors and no statements.
    pub fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let (errors, demanded) = (self.errors.len(), self.demanded.len());
        let (mark, floats) = (self.frames.last().map(Frame::mark), self.program.floats);
        let result = check(self).ok();
        if result.is_none() {
            self.errors.truncate(errors);
            self.demanded.truncate(demanded);
            self.program.floats = floats;
            if let Some((frame, mark)) = self.frames.last_mut().zip(mark) {
                frame.rewind(mark);
            }
        }
        result
    }

    pub fn flush_errors(&mut self) {
        self.errors.drain(..).for_each(|error| self.model.diagnostics.push(error));
    }

    pub fn add_bodies(&mut self, bodies: Vec<Body>) {
        self.bodies.extend(bodies.into_iter().map(|body| (body.routine, body)));
    }
}

/// The known name that is closest to a misspelt one, as a hint.
pub fn suggestion<'n>(name: &str, known: impl Iterator<Item = &'n str>) -> Option<String> {
    let scored = known.map(|each| (strsim::damerau_levenshtein(name, each), each));
    let (_, closest) = scored.filter(|&(distance, _)| distance <= name.len() / 3).min()?;
    Some(format!("did you mean `{closest}`?"))
}
