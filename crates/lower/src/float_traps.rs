//! Keeps a float operation that may trap behind the test that guards it.
//!
//! The optimiser takes such operations to be harmless, and would run both arms of an `if` to pick
//! one result. An operand that has passed through [`ir::Intrinsic::Opaque`] cannot be had earlier.
//! That also stops vectorising, so only divisions, roots and roundings always pay it. Other
//! operations do where a test within the innermost loop may skip them.

use ir::Value;

use crate::Lowerer;

/// Whether the code being lowered may be skipped in a round of the innermost loop, or in a call.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guard {
    is_in_arm: bool,
    follows_jump: bool,
}

impl Guard {
    pub fn note_jump(&mut self) {
        self.follows_jump = true;
    }
}

impl Lowerer<'_, '_> {
    /// Lowers what runs only if a test says so.
    pub fn guarded<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.flow.guard.is_in_arm, true);
        let result = lower(self);
        self.flow.guard.is_in_arm = outer;
        result
    }

    /// Lowers a loop, which the optimiser does not start ahead of a test.
    pub fn looping(&mut self, lower: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.flow.guard);
        lower(self);
        self.flow.guard = outer;
    }

    pub fn may_trap(&mut self, value: Value) -> Value {
        if self.optimizes() { self.ir.opaque(value) } else { value }
    }

    /// Any value but a float passes unchanged.
    pub fn behind_guard(&mut self, value: Value) -> Value {
        let Guard { is_in_arm, follows_jump } = self.flow.guard;
        let is_masked = |routine| self.emitter.frontend.masks_float_traps(routine);
        let must_stay = (is_in_arm || follows_jump)
            && self.ir.type_of(value).is_float()
            && !self.scope.routine.is_some_and(is_masked);
        if must_stay { self.may_trap(value) } else { value }
    }

    /// The operands of one operation, which stays if either does.
    pub fn pair_behind_guard(&mut self, left: Value, right: Value) -> (Value, Value) {
        match self.behind_guard(left) {
            kept if kept != left => (kept, right),
            _ => (left, self.behind_guard(right)),
        }
    }
}
