//! Keeps a float operation that may trap where the program put it.
//!
//! The optimiser takes such operations to be harmless: it runs both arms of an `if` to pick one
//! result, and puts off or drops what is not needed yet. An operation cannot run earlier than an
//! operand that passes through [`ir::Intrinsic::Opaque`], nor later than a result that does.
//!
//! That also stops vectorising, so only divisions, roots and roundings always pay it. Other
//! operations do under a test or in a `try` within the innermost loop, and once the routine has
//! changed the processor's float settings.
//!
//! The optimiser would also work out an operation on known values, and give an infinity in place of
//! the fault. So it is never told which real a variable holds.

use ir::{Intrinsic, Type, Value, ValueKind};
use model::{Call, Expr, ExprKind, FloatTraps, Helper, RoutineId, SystemType};

use crate::Lowerer;

/// System's routines that change the settings, and its types that other such routines take.
const SETTERS: [Helper; 3] = [Helper::Set8087CW, Helper::SetMXCSR, Helper::SetSSECSR];
const SETTINGS: [SystemType; 3] =
    [SystemType::TFPUExceptionMask, SystemType::TFPURoundingMode, SystemType::TFPUPrecisionMode];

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

    /// The same value, which the optimiser computes just here, even if nothing uses it.
    pub fn pinned(&mut self, value: Value) -> Value {
        if self.optimizes() { self.ir.opaque(value) } else { value }
    }

    pub fn note_float_settings(&mut self, routine: RoutineId, call: &Call) {
        let model = self.model;
        if let (true, [setting]) = (self.optimizes(), &call.arguments[..]) {
            self.flow.has_own_float_settings |=
                SETTINGS.iter().any(|&it| model.known_type(it) == Some(setting.ty))
                    || SETTERS.iter().any(|&it| model.helper_routine(it) == Some(routine));
        }
    }

    /// An operand that cannot be had ahead of its place.
    pub fn behind_guard(&mut self, value: Value) -> Value {
        let Guard { is_in_arm, follows_jump } = self.flow.guard;
        self.pin_float(value, is_in_arm || follows_jump || self.watches_floats())
    }

    /// A result that cannot be put off past its place.
    pub fn at_once(&mut self, value: Value) -> Value {
        self.pin_float(value, self.watches_floats())
    }

    fn watches_floats(&self) -> bool {
        self.flow.has_own_float_settings
            || self.flow.is_in_try_once()
            || self.has_traps(FloatTraps::Switched)
    }

    fn has_traps(&self, traps: FloatTraps) -> bool {
        self.scope.routine.is_some_and(|it| self.emitter.frontend.float_traps(it) == traps)
    }

    fn pin_float(&mut self, value: Value, must_stay: bool) -> Value {
        if must_stay && self.may_trap(value) { self.ir.opaque(value) } else { value }
    }

    fn may_trap(&self, operand: Value) -> bool {
        self.optimizes()
            && self.ir.type_of(operand).is_float()
            && !self.has_traps(FloatTraps::Masked)
    }

    /// The value of `source` on its way into a variable. The x87 must have reported on it by then.
    pub fn stored_float(&mut self, value: Value, source: &Expr) -> Value {
        match self.ir.kind_of(value) {
            ValueKind::Float(0, 0) => value,
            ValueKind::Float(..) => self.veiled(value),
            _ => {
                let is_computed =
                    matches!(source.kind, ExprKind::Binary { .. } | ExprKind::Call(_));
                self.pin_float(value, is_computed && self.ir.type_of(value) == Type::F80)
            }
        }
    }

    /// A value that the optimiser may know, but must not work with.
    pub fn veiled(&mut self, value: Value) -> Value {
        match self.may_trap(value) && self.model.target.cpu.is_x86() {
            true => self.ir.unary(Intrinsic::Veil, value),
            false => value,
        }
    }

    /// The operands of one operation, which stays if either does.
    pub fn pair_behind_guard(&mut self, left: Value, right: Value) -> (Value, Value) {
        match self.behind_guard(left) {
            kept if kept != left => (kept, right),
            _ => (left, self.behind_guard(right)),
        }
    }
}
