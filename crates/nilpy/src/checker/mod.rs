//! The walk over statements and expressions. Checking one may check a call, which checks a template
//! of the library, and so on; all that is thus recursive is a method of [`Checker`]. What it finds
//! out and the code that it makes belong to its parts, none of which can call back.

mod expressions;
mod notes;
mod pascal;
mod passes;
mod program;
mod routines;
mod statements;
mod typing;

use std::sync::Arc;

use model::Model;
use source::Span;

use crate::builder::{Builder, Floats, Loan, Mark};
use crate::context::Context;
use crate::declarer::Declarer;
use crate::errors::{Checked, Errors};
use crate::index::Notes;
use crate::loading::{ModuleId, Syntax};
use crate::names::Names;
use crate::reader::Reader;
use crate::tables::{Bodies, Classes, Defs, Functions, Inference, Modules, Places, Program};
use crate::types::Types;

/// Everything that one compilation knows of its Python.
pub struct Checker<'a> {
    model: &'a Model,
    syntax: &'a Syntax,
    program: Program,
    types: Arc<Types<'a>>,
    modules: Modules<'a>,
    classes: Classes<'a>,
    defs: Defs<'a>,
    functions: Functions<'a>,
    inference: Inference<'a>,
    places: Places<'a>,
    bodies: Bodies,
    code: Builder<'a>,
    context: Context<'a>,
    errors: Errors<'a>,
    /// Only for an index.
    notes: Option<Notes>,
    /// The functions that a pass checks within one another, and those that it has put off.
    visits: passes::Visits,
    /// How many expressions have turned out to have no value.
    dead_values: usize,
    /// Whether it is only asked if a conversion exists, which then teaches nothing.
    is_probing: bool,
}

/// How much had been reported and made at some point.
struct Checkpoint {
    errors: usize,
    demands: usize,
    mark: Mark,
    floats: Floats,
}

impl<'a> Checker<'a> {
    pub fn new(model: &'a Model, syntax: &'a Syntax) -> Checker<'a> {
        let types = Arc::new(Types::new(model));
        Checker {
            model,
            syntax,
            program: Program::default(),
            modules: Modules::new(model),
            classes: Classes::new(types.clone()),
            defs: Defs::default(),
            functions: Functions::default(),
            inference: Inference::default(),
            places: Places::new(model, types.clone()),
            bodies: Bodies::default(),
            code: Builder::new(model, types.clone()),
            types,
            context: Context::of(ModuleId::FIRST),
            errors: Errors::new(model),
            notes: None,
            visits: Default::default(),
            dead_values: 0,
            is_probing: false,
        }
    }

    /// For all that may declare something, but emits no code.
    pub fn declarer(&mut self) -> Declarer<'_, 'a> {
        let Loan { layout, runtime, frames, pure, at } = self.code.lend();
        Declarer {
            model: self.model,
            syntax: self.syntax,
            types: &self.types,
            runtime,
            frames,
            program: &mut self.program,
            modules: &mut self.modules,
            classes: &mut self.classes,
            defs: &mut self.defs,
            functions: &mut self.functions,
            inference: &mut self.inference,
            places: &mut self.places,
            bodies: &mut self.bodies,
            layout,
            pure,
            context: &mut self.context,
            errors: &mut self.errors,
            at,
        }
    }

    fn checkpoint(&self) -> Checkpoint {
        let (errors, demands) = (self.errors.count(), self.bodies.demand_count());
        Checkpoint { errors, demands, mark: self.code.mark(), floats: self.code.floats }
    }

    fn roll_back(&mut self, Checkpoint { errors, demands, mark, floats }: Checkpoint) {
        self.errors.truncate(errors);
        self.bodies.truncate_demands(demands);
        self.code.floats = floats;
        self.code.rewind(mark);
    }

    /// Tries one reading of some code. If that fails, it leaves no errors and no statements.
    fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let checkpoint = self.checkpoint();
        check(self).inspect_err(|_| self.roll_back(checkpoint)).ok()
    }

    /// What `check` finds out about code that is not wanted.
    fn trial<T>(&mut self, check: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let checkpoint = self.checkpoint();
        let found = check(self).ok();
        self.roll_back(checkpoint);
        found
    }
}

impl<'a> Reader<'a> for Checker<'a> {
    fn names(&self) -> Names<'_, 'a> {
        let Checker { model, syntax, program, types, modules, defs, code, context, .. } = self;
        let (runtime, frames) = (&code.runtime, code.frames());
        Names { model, syntax, program, types, modules, defs, runtime, frames, context }
    }

    fn at(&self) -> Span {
        self.code.at()
    }

    fn move_to(&mut self, at: Span) -> Span {
        self.code.move_to(at)
    }

    fn context_mut(&mut self) -> &mut Context<'a> {
        &mut self.context
    }

    fn errors_mut(&mut self) -> &mut Errors<'a> {
        &mut self.errors
    }
}
