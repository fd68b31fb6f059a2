//! Builds the typed tree of the routines that are being checked, from values whose types are
//! already right. Nothing here checks an expression, declares a name or reports an error.

mod arithmetic;
mod blocks;
mod calls;
mod closures;
mod conditions;
mod flow;
mod frame;
mod generators;
mod layout;
mod moves;
mod numbers;
mod order;
mod temporaries;
mod text;
mod tuples;
mod values;
mod variables;

use std::sync::Arc;

use model::{Model, RoutineId};
use rustc_hash::FxHashSet;
use source::Span;

use crate::runtime::Runtime;
use crate::types::Types;

pub use arithmetic::{SMALL, fold, operator_named, small_integer};
pub use blocks::Mark;
pub use conditions::{both, compare_plain, either, same_address};
pub use flow::{Flow, path_of};
pub use frame::{Frame, Loop};
pub use layout::{Layout, ORIGIN};
pub use numbers::Floats;
pub use order::Effect;
pub use values::address_of;
pub use variables::Variable;

pub struct Builder<'a> {
    pub layout: Layout<'a>,
    pub runtime: Runtime,
    pub floats: Floats,
    model: &'a Model,
    types: Arc<Types<'a>>,
    /// A routine, then the closures that are open inside it.
    frames: Vec<Frame<'a>>,
    /// Routines that change nothing that their caller can see.
    pure: FxHashSet<RoutineId>,
    at: Span,
}

/// What declaring needs of the builder. No code can be emitted through it.
pub struct Loan<'c, 'a> {
    pub layout: &'c mut Layout<'a>,
    pub runtime: &'c Runtime,
    pub frames: &'c [Frame<'a>],
    pub pure: &'c mut FxHashSet<RoutineId>,
    pub at: Span,
}

impl<'a> Builder<'a> {
    pub fn new(model: &'a Model, types: Arc<Types<'a>>) -> Builder<'a> {
        let (runtime, floats, frames, pure) = Default::default();
        let layout = Layout::new(model, types.clone());
        Builder { layout, runtime, floats, model, types, frames, pure, at: Span::NONE }
    }

    /// The syntax being checked: the place of new nodes and of errors.
    pub fn at(&self) -> Span {
        self.at
    }

    /// Returns the former place.
    pub fn move_to(&mut self, at: Span) -> Span {
        std::mem::replace(&mut self.at, at)
    }

    pub fn lend(&mut self) -> Loan<'_, 'a> {
        let Builder { layout, runtime, frames, pure, at, .. } = self;
        Loan { layout, runtime, frames, pure, at: *at }
    }
}
