//! Declares modules, classes and functions, and resolves annotations. The library's wait until they
//! are needed, so even a question about a type may declare something. But no expression is checked
//! here, and no code is made.

mod annotations;
mod attributes;
mod classes;
mod construction;
mod cycles;
mod dataclasses;
mod enums;
mod exports;
mod functions;
mod hints;
mod imports;
mod joins;
mod members;
mod modules;
mod overriding;
mod slots;
mod specials;

use model::{Model, RoutineId};
use rustc_hash::FxHashSet;
use source::Span;

use crate::builder::{Frame, Layout};
use crate::context::Context;
use crate::errors::{Checked, Errors};
use crate::loading::Syntax;
use crate::names::Names;
use crate::reader::Reader;
use crate::runtime::Runtime;
use crate::tables::{Bodies, Classes, Defs, Functions, Inference, Modules, Places, Program};
use crate::types::Types;

pub use annotations::type_arguments;

/// The parts of the checker that declaring may touch.
pub struct Declarer<'c, 'a> {
    pub model: &'a Model,
    pub syntax: &'a Syntax,
    pub types: &'c Types<'a>,
    pub runtime: &'c Runtime,
    /// Their variables hide globals.
    pub frames: &'c [Frame<'a>],
    pub program: &'c mut Program,
    pub modules: &'c mut Modules<'a>,
    pub classes: &'c mut Classes<'a>,
    pub defs: &'c mut Defs<'a>,
    pub functions: &'c mut Functions<'a>,
    pub inference: &'c mut Inference<'a>,
    pub places: &'c mut Places<'a>,
    pub bodies: &'c mut Bodies,
    pub layout: &'c mut Layout<'a>,
    pub pure: &'c mut FxHashSet<RoutineId>,
    pub context: &'c mut Context<'a>,
    pub errors: &'c mut Errors<'a>,
    pub at: Span,
}

impl Declarer<'_, '_> {
    /// If `declare` fails, it leaves no errors.
    fn attempt<T>(&mut self, declare: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let errors = self.errors.count();
        declare(self).inspect_err(|_| self.errors.truncate(errors)).ok()
    }
}

impl<'a> Reader<'a> for Declarer<'_, 'a> {
    fn names(&self) -> Names<'_, 'a> {
        let Declarer {
            model, syntax, program, types, modules, defs, runtime, frames, context, ..
        } = self;
        Names { model, syntax, program, types, modules, defs, runtime, frames, context }
    }

    fn at(&self) -> Span {
        self.at
    }

    fn move_to(&mut self, at: Span) -> Span {
        std::mem::replace(&mut self.at, at)
    }

    fn context_mut(&mut self) -> &mut Context<'a> {
        self.context
    }

    fn errors_mut(&mut self) -> &mut Errors<'a> {
        self.errors
    }
}
