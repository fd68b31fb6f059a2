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

use crate::coder::Coder;
use crate::flow::Flow;

/// System's routines that change the settings, and its types that other such routines take.
const SETTERS: [Helper; 3] = [Helper::Set8087CW, Helper::SetMXCSR, Helper::SetSSECSR];
const SETTINGS: [SystemType; 3] =
    [SystemType::TFPUExceptionMask, SystemType::TFPURoundingMode, SystemType::TFPUPrecisionMode];

/// Whether the code being lowered may be skipped in a round of the innermost loop, or in a call.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guard {
    is_in_arm: bool,
    follows_jump: bool,
    /// The routine has changed the processor's float settings.
    has_own_settings: bool,
}

impl Guard {
    pub fn note_jump(&mut self) {
        self.follows_jump = true;
    }

    pub fn note_call(&mut self, out: &Coder, routine: RoutineId, call: &Call) {
        if let (true, [setting]) = (out.optimizes(), &call.arguments[..]) {
            self.has_own_settings |=
                SETTINGS.iter().any(|&it| out.model.known_type(it) == Some(setting.ty))
                    || SETTERS.iter().any(|&it| out.model.helper_routine(it) == Some(routine));
        }
    }

    /// Gives what [`Self::leave_arm`] needs.
    pub fn enter_arm(&mut self) -> Guard {
        std::mem::replace(self, Guard { is_in_arm: true, ..*self })
    }

    pub fn leave_arm(&mut self, outer: Guard) {
        self.is_in_arm = outer.is_in_arm;
    }

    /// Gives what [`Self::leave_loop`] needs.
    pub fn enter_loop(&mut self) -> Guard {
        std::mem::replace(self, Guard { is_in_arm: false, follows_jump: false, ..*self })
    }

    pub fn leave_loop(&mut self, outer: Guard) {
        *self = Guard { has_own_settings: self.has_own_settings, ..outer };
    }
}

/// Emits float operations at one point of a routine.
pub(crate) struct Floats<'l, 'e, 'a> {
    pub out: &'l mut Coder<'e, 'a>,
    pub flow: &'l Flow,
}

impl Floats<'_, '_, '_> {
    /// An operand that cannot be had ahead of its place.
    pub fn behind_guard(&mut self, value: Value) -> Value {
        let Guard { is_in_arm, follows_jump, .. } = self.flow.guard;
        self.pin_float(value, is_in_arm || follows_jump || self.watches_floats())
    }

    /// A result that cannot be put off past its place.
    pub fn at_once(&mut self, value: Value) -> Value {
        self.pin_float(value, self.watches_floats())
    }

    pub fn has_own_settings(&self) -> bool {
        self.flow.guard.has_own_settings
    }

    fn watches_floats(&self) -> bool {
        self.has_own_settings()
            || self.flow.is_in_try_once()
            || self.has_traps(FloatTraps::Switched)
    }

    fn has_traps(&self, traps: FloatTraps) -> bool {
        self.out.routine.is_some_and(|it| self.out.emitter.frontend.float_traps(it) == traps)
    }

    fn pin_float(&mut self, value: Value, must_stay: bool) -> Value {
        if must_stay && self.may_trap(value) { self.out.ir.opaque(value) } else { value }
    }

    fn may_trap(&self, operand: Value) -> bool {
        self.out.optimizes()
            && self.out.ir.type_of(operand).is_float()
            && !self.has_traps(FloatTraps::Masked)
    }

    /// The value of `source` on its way into a variable. The x87 must have reported on it by then.
    pub fn stored(&mut self, value: Value, source: &Expr) -> Value {
        match self.out.ir.kind_of(value) {
            ValueKind::Float(0, 0) => value,
            ValueKind::Float(..) => self.veiled(value),
            _ => {
                let is_computed =
                    matches!(source.kind, ExprKind::Binary { .. } | ExprKind::Call(_));
                self.pin_float(value, is_computed && self.out.ir.type_of(value) == Type::F80)
            }
        }
    }

    /// A value that the optimiser may know, but must not work with.
    pub fn veiled(&mut self, value: Value) -> Value {
        match self.may_trap(value) && self.out.model.target.cpu.is_x86() {
            true => self.out.ir.unary(Intrinsic::Veil, value),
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
