//! The silent passes, which are repeated until no type changes.
//!
//! A pass checks each module's statements and each plain function. Any other function is checked
//! when the pass first meets a call of it, so that the caller knows its result.

use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::loading::ModuleId;
use crate::tables::{Function, FunctionId, Slot};
use crate::types::Ty;

/// Facts only grow, so this is reached only by a very long chain of them.
const PASS_LIMIT: usize = 400;
/// A call that lies deeper than this waits its turn, to spare the stack.
const DEPTH_LIMIT: usize = 8;

#[derive(Default)]
pub struct Visits {
    depth: usize,
    postponed: Vec<FunctionId>,
}

impl Checker<'_> {
    pub(super) fn infer(&mut self, modules: &[ModuleId]) {
        self.run_passes(|this| {
            for &module in modules {
                this.silently(true, |this| _ = this.module_body(module));
            }
        });
    }

    /// `roots` checks what no call leads to. The plain functions that are new need none either.
    fn run_passes(&mut self, roots: impl Fn(&mut Self)) {
        let known: FxHashSet<_> =
            self.functions.ids().filter(|&it| self.inference.is_inferred(it)).collect();
        let floats = self.code.floats;
        for _ in 0..PASS_LIMIT {
            self.inference.start_pass();
            known.iter().for_each(|&function| _ = self.inference.visit(function));
            roots(self);
            for function in self.functions.ids() {
                let Function { def, ref context, .. } = self.functions[function];
                if self.functions[function].is_plain()
                    && !context.in_library()
                    && (self.defs[def].class.is_some() || !context.module.is_bundled())
                {
                    self.visit(function);
                }
            }
            while let Some(function) = self.visits.postponed.pop() {
                self.visit(function);
            }
            if !self.inference.end_pass() {
                break;
            }
        }
        self.inference.finish();
        self.code.floats = floats;
    }

    /// Sees to it that the function's result is as well known as it can be. One that only the
    /// library calls gets its passes once the rest is settled.
    pub(super) fn infer_result(&mut self, function: FunctionId) {
        if self.functions[function].context.in_library() {
            return;
        }
        if self.inference.is_running() {
            self.visit(function);
        } else if !self.inference.is_inferred(function) {
            self.run_passes(|this| this.visit(function));
            self.declarer().define_classes();
        }
        self.inference.note_read(Slot::Result(function));
    }

    fn visit(&mut self, function: FunctionId) {
        if self.visits.depth == DEPTH_LIMIT {
            return self.visits.postponed.push(function);
        }
        if !self.inference.visit(function) {
            return;
        }
        self.visits.depth += 1;
        self.declarer().refresh(function);
        self.silently(self.functions[function].is_plain(), |this| _ = this.function_body(function));
        self.declarer().refresh(function);
        self.visits.depth -= 1;
        let given = self.functions[function].parameters.iter().enumerate();
        let wished = given.map(|(index, &ty)| {
            self.inference.slot_type(Slot::Given(function, index)).unwrap_or(ty)
        });
        let wished: Vec<Ty> = wished.collect();
        if wished != self.functions[function].parameters {
            self.inference.set_wish(function, wished);
        }
    }

    /// Checks a routine apart from those that are open, and keeps only what is learnt.
    fn silently(&mut self, is_needed: bool, check: impl FnOnce(&mut Self)) {
        let (checkpoint, frames, at) =
            (self.checkpoint(), self.code.swap_frames(Vec::new()), self.code.at());
        let (reads, dead_values) = (self.inference.reads().len(), self.dead_values);
        let was_probing = std::mem::take(&mut self.is_probing);
        check(self);
        if is_needed && self.errors.has_since(checkpoint.errors) {
            self.inference.note_error();
        }
        self.inference.forget_reads(reads);
        (self.dead_values, self.is_probing) = (dead_values, was_probing);
        self.code.swap_frames(frames);
        self.code.move_to(at);
        self.roll_back(checkpoint);
    }
}
