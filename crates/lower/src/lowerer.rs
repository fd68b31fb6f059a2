//! The state of one routine while its statements and expressions are lowered.
//!
//! Only what has to lower an expression or a statement is a method of [`Lowerer`]. All else takes
//! just the parts that it needs.

use model::Model;

use crate::coder::Coder;
use crate::float_traps::Floats;
use crate::flow::Flow;
use crate::observers::Observers;
use crate::temporaries::Temporaries;
use crate::usage::Usage;
use crate::variables::{Prologue, Scope, Variables};

pub(crate) struct Lowerer<'e, 'a> {
    pub model: &'a Model,
    /// The size of a pointer.
    pub word: u64,
    pub usage: &'e Usage,
    pub out: Coder<'e, 'a>,
    pub variables: Variables<'e>,
    pub temporaries: Temporaries,
    pub flow: Flow,
}

impl<'e, 'a> Lowerer<'e, 'a> {
    /// `enclosing` has the routines around this one, outermost first.
    pub fn new(out: Coder<'e, 'a>, usage: &'e Usage, enclosing: &'e [Scope]) -> Self {
        let (model, word, variables) =
            (out.model, out.word, Variables::new(out.routine, enclosing, &usage.closures));
        let (temporaries, flow) = Default::default();
        Lowerer { model, word, usage, out, variables, temporaries, flow }
    }

    pub fn floats(&mut self) -> Floats<'_, 'e, 'a> {
        Floats { out: &mut self.out, flow: &self.flow }
    }

    pub fn observers(&self) -> Observers<'_> {
        Observers { model: self.model, usage: self.usage, is_in_try: self.flow.is_in_try() }
    }

    pub fn prologue(&mut self) -> Prologue<'_, 'e, 'a> {
        let Lowerer { usage, out, variables, temporaries, .. } = self;
        Prologue { model: out.model, usage, out, variables, temporaries }
    }

    /// Lowers what runs only if a test says so.
    pub fn guarded<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.flow.guard.enter_arm();
        let result = lower(self);
        self.flow.guard.leave_arm(outer);
        result
    }

    /// Lowers a loop, which the optimiser does not start ahead of a test.
    pub fn looping(&mut self, lower: impl FnOnce(&mut Self)) {
        let outer = self.flow.guard.enter_loop();
        lower(self);
        self.flow.guard.leave_loop(outer);
    }
}
