//! Arithmetic on integers, booleans and reals, and the run-time checks that go with it.

use ir::{CheckedOp, Comparison, Intrinsic, Type, Value};
use model::{BinaryOp, Conversion, Expr, ExprKind, Helper, Ordinal, OrdinalKind, TypeId, UnaryOp};

use crate::Lowerer;
use crate::places::is_place;
use crate::representation::is_signed;

/// Whether the operand is just a variable, perhaps widened.
fn is_read_late(operand: &Expr) -> bool {
    match &operand.kind {
        ExprKind::Convert(Conversion::Ordinal { .. }, inner) => is_read_late(inner),
        _ => is_place(operand) && !operand.has_effects(),
    }
}

impl Lowerer<'_, '_> {
    /// Left to right, except that fpc reads a variable only after the calls on its right.
    pub fn operands(&mut self, left: &Expr, right: &Expr) -> (Value, Value) {
        let (a, b) = if is_read_late(left) && right.has_effects() {
            let b = self.scalar(right);
            (self.scalar(left), b)
        } else {
            (self.scalar(left), self.scalar(right))
        };
        (a, self.fit(b, self.ir.type_of(a), is_signed(self.model, right.ty)))
    }

    pub fn unary(&mut self, operator: UnaryOp, operand: &Expr, checked: bool) -> Value {
        let value = self.scalar(operand);
        match operator {
            UnaryOp::Not if self.model.is_boolean(operand.ty) => {
                let is_false = self.ir.compare_int(Comparison::Eq, value, 0);
                self.truth(is_false, operand.ty)
            }
            UnaryOp::Not => self.ir.not(value),
            UnaryOp::Negate if checked && self.ir.type_of(value).is_int() => {
                let zero = self.ir.zero(self.ir.type_of(value));
                self.checked(CheckedOp::SSub, zero, value)
            }
            UnaryOp::Negate => self.ir.unary(Intrinsic::Negate, value),
        }
    }

    pub fn binary(
        &mut self,
        operator: BinaryOp,
        left: &Expr,
        right: &Expr,
        checked: bool,
    ) -> Value {
        let (a, b) = self.operands(left, right);
        match self.ir.type_of(a) {
            ty if ty.is_float() => self.real_arithmetic(operator, a, b),
            _ if self.model.set(left.ty).is_some() => self.combine_bits(operator, a, b),
            Type::Ptr => {
                let [a, b] = [a, b].map(|value| self.ir.resize(value, self.ir.size_type(), false));
                let result = self.integer_arithmetic(operator, a, b, false, false);
                self.ir.resize(result, Type::Ptr, false)
            }
            _ => self.integer_arithmetic(operator, a, b, is_signed(self.model, left.ty), checked),
        }
    }

    fn real_arithmetic(&mut self, operator: BinaryOp, a: Value, b: Value) -> Value {
        let (a, b) = self.pair_behind_guard(a, b);
        let (operation, b) = match operator {
            BinaryOp::Add => (ir::BinaryOp::FAdd, b),
            BinaryOp::Subtract => (ir::BinaryOp::FSub, b),
            BinaryOp::Multiply => (ir::BinaryOp::FMul, b),
            BinaryOp::Divide => (ir::BinaryOp::FDiv, self.pinned(b)),
            _ => {
                self.unsupported("this operator on reals", TypeId::VOID);
                return a;
            }
        };
        let result = self.ir.binary(operation, a, b);
        match (operator, self.ir.kind_of(b)) {
            (BinaryOp::Divide, ir::ValueKind::Computed) => self.pinned(result),
            _ => self.at_once(result),
        }
    }

    fn integer_arithmetic(
        &mut self,
        operator: BinaryOp,
        a: Value,
        b: Value,
        signed: bool,
        checked: bool,
    ) -> Value {
        use ir::BinaryOp::*;
        let pick = |if_signed, otherwise| if signed { if_signed } else { otherwise };
        let (operation, check) = match operator {
            BinaryOp::Add => (Add, Some([CheckedOp::UAdd, CheckedOp::SAdd])),
            BinaryOp::Subtract => (Sub, Some([CheckedOp::USub, CheckedOp::SSub])),
            BinaryOp::Multiply => (Mul, Some([CheckedOp::UMul, CheckedOp::SMul])),
            BinaryOp::Divide => return self.divide(pick(SDiv, UDiv), a, b, checked),
            BinaryOp::Remainder => return self.divide(pick(SRem, URem), a, b, checked),
            BinaryOp::And => (And, None),
            BinaryOp::Or => (Or, None),
            BinaryOp::Xor => (Xor, None),
            BinaryOp::ShiftLeft => (Shl, None),
            BinaryOp::ShiftRight => (LShr, None),
        };
        match check.filter(|_| checked) {
            Some(check) => self.checked(check[usize::from(signed)], a, b),
            None => self.ir.binary(operation, a, b),
        }
    }

    fn divide(&mut self, operation: ir::BinaryOp, a: Value, b: Value, checked: bool) -> Value {
        match (self.ir.as_int(b), operation) {
            (None | Some(0), _) => {
                let is_zero = self.ir.compare_int(Comparison::Eq, b, 0);
                self.fail_if(is_zero, Helper::FailDivisionByZero);
                if matches!(operation, ir::BinaryOp::SDiv | ir::BinaryOp::SRem) {
                    let b = self.fitting_divisor(a, b);
                    return self.ir.binary(operation, a, b);
                }
            }
            // The instruction would trap on the lowest integer.
            (Some(-1), ir::BinaryOp::SRem) => return self.ir.zero(self.ir.type_of(a)),
            (Some(-1), ir::BinaryOp::SDiv) => {
                return self.integer_arithmetic(BinaryOp::Multiply, a, b, true, checked);
            }
            _ => {}
        }
        self.ir.binary(operation, a, b)
    }

    /// The lowest integer divided by -1 does not fit. Where fpc uses x86's instruction at that width,
    /// it raises; elsewhere it wraps.
    fn fitting_divisor(&mut self, dividend: Value, divisor: Value) -> Value {
        let ty = self.ir.type_of(dividend);
        let lowest = -1 << (ty.int_bits().unwrap_or(64) - 1);
        let is_lowest = self.ir.compare_int(Comparison::Eq, dividend, lowest);
        if self.model.target.cpu.is_x86() && ty == self.ir.size_type() {
            let [suspect, fits] = [(); 2].map(|_| self.ir.new_block());
            self.ir.branch_unlikely(is_lowest, suspect, fits);
            self.ir.switch_to(suspect);
            let overflows = self.ir.compare_int(Comparison::Eq, divisor, -1);
            self.fail_if(overflows, Helper::FailDivisionByZero);
            self.ir.enter(fits);
            return divisor;
        }
        let is_minus_one = self.ir.compare_int(Comparison::Eq, divisor, -1);
        let overflows = self.ir.binary(ir::BinaryOp::And, is_lowest, is_minus_one);
        let one = self.ir.int(ty, 1);
        self.ir.select(overflows, one, divisor)
    }

    fn checked(&mut self, operation: CheckedOp, a: Value, b: Value) -> Value {
        let (result, has_overflowed) = self.ir.checked(operation, a, b);
        let own = self.scope.routine.and_then(|it| self.emitter.frontend.overflow_handler(it));
        let handler = own.or_else(|| self.emitter.helper_routine(Helper::FailOverflowCheck));
        self.call_failure_if(has_overflowed, |this| _ = handler.map(|it| this.call_plain(it, &[])));
        result
    }

    /// Calls a routine of System that does not return.
    pub fn fail_if(&mut self, condition: Value, failure: Helper) {
        self.call_failure_if(condition, |this| this.helper(failure, &[]));
    }

    pub fn call_failure_if(&mut self, condition: Value, fail: impl FnOnce(&mut Self)) {
        let (failed, passed) = (self.ir.new_block(), self.ir.new_block());
        self.ir.branch_unlikely(condition, failed, passed);
        self.ir.switch_to(failed);
        fail(self);
        self.ir.unreachable();
        self.ir.switch_to(passed);
    }

    /// As under fpc, a value is trusted to be in the range of its own type.
    pub fn check_range(&mut self, value: Value, ty: TypeId, low: i128, high: i128) {
        let is_certain = |range: Ordinal| low <= range.low && range.high <= high;
        if !self.model.ordinal(ty).is_none_or(is_certain) {
            let is_inside = self.in_range(value, is_signed(self.model, ty), low, high);
            let is_outside = self.ir.not(is_inside);
            self.fail_if(is_outside, Helper::FailRangeCheck);
        }
    }

    /// `low <= value <= high`, for bounds of any size.
    pub fn in_range(&mut self, value: Value, signed: bool, low: i128, high: i128) -> Value {
        let storage = Ordinal::integer(self.ir.type_of(value).size(self.word) as u8, signed);
        let (low, high) = (low.max(storage.low), high.min(storage.high));
        match high - low {
            ..0 => self.ir.bool(false),
            0 => self.ir.compare_int(Comparison::Eq, value, low as i64),
            span => {
                let offset = match low {
                    0 => value,
                    _ => self.ir.binary_int(ir::BinaryOp::Sub, value, low as i64),
                };
                self.ir.compare_int(Comparison::ULe, offset, span as i64)
            }
        }
    }

    /// A condition as a value of a boolean type.
    pub fn truth(&mut self, condition: Value, ty: TypeId) -> Value {
        let is_all_ones = self.model.ordinal_kind(ty) == Some(OrdinalKind::CBoolean);
        self.ir.resize(condition, self.scalar_type(ty), is_all_ones)
    }
}
