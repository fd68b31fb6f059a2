//! Integer arithmetic, comparisons and conversions.

use ir::{BinaryOp, CheckedOp, Comparison, Conversion, Value};

use crate::encoding::{Arithmetic, Condition, RAX, RCX, RDX, Register, Shift, Unary};
use crate::frame::Location;
use crate::function::Generator;

impl Generator<'_, '_> {
    pub fn binary(&mut self, op: BinaryOp, result: Value, left: Value, right: Value) {
        use BinaryOp::*;
        if matches!(op, SDiv | UDiv | SRem | URem) {
            self.divide(left, right, matches!(op, SDiv | SRem));
            return self.deliver(result, if matches!(op, SDiv | UDiv) { RAX } else { RDX });
        }
        let size = self.size(result).max(4);
        self.modify(result, left, |this, register| match op {
            Add => this.arithmetic(Arithmetic::Add, size, register, right),
            Sub => this.arithmetic(Arithmetic::Sub, size, register, right),
            And => this.arithmetic(Arithmetic::And, size, register, right),
            Or => this.arithmetic(Arithmetic::Or, size, register, right),
            Xor => this.arithmetic(Arithmetic::Xor, size, register, right),
            Shl => this.shift(Shift::Shl, register, right),
            LShr => this.shift(Shift::Shr, register, right),
            AShr => this.shift(Shift::Sar, register, right),
            RotateLeft => this.shift(Shift::Rol, register, right),
            RotateRight => this.shift(Shift::Ror, register, right),
            Mul => {
                let factor = this.operand(right, RCX);
                this.code.multiply(size, register, factor);
            }
            SDiv | UDiv | SRem | URem | FAdd | FSub | FMul | FDiv => {
                unreachable!("{op:?} is elsewhere")
            }
        });
    }

    fn arithmetic(&mut self, op: Arithmetic, size: u64, to: Register, right: Value) {
        match self.small_number(right) {
            Some(number) => self.code.with_number(op, size, to, number),
            None => {
                let operand = self.operand(right, RCX);
                self.code.arithmetic(op, size, to, operand);
            }
        }
    }

    fn shift(&mut self, op: Shift, register: Register, count: Value) {
        let size = self.size(count);
        let mask = 8 * size as i32 - 1;
        let known = self.small_number(count).map(|count| (count & mask) as u8);
        if known.is_none() {
            self.fetch(RCX, count);
            self.code.with_number(Arithmetic::And, 4, RCX, mask);
        }
        self.code.shift(op, size, register, known);
    }

    /// Leaves the quotient in `rax` and the remainder in `rdx`.
    fn divide(&mut self, dividend: Value, divisor: Value, signed: bool) {
        const SPREAD_SIGN: [u8; 2] = [0x48, 0x99];
        self.fetch_extended(RAX, dividend, signed);
        self.fetch_extended(RCX, divisor, signed);
        match signed {
            true => self.code.raw(&SPREAD_SIGN),
            false => self.code.mov_number(RDX, 0),
        }
        let op = if signed { Unary::Idiv } else { Unary::Div };
        self.code.unary(op, self.size(dividend).max(4), RCX);
    }

    pub fn checked(&mut self, op: CheckedOp, results: &[Value], left: Value, right: Value) {
        use CheckedOp::*;
        let size = self.size(left);
        self.fetch(RAX, left);
        let right = self.operand(right, RCX);
        match op {
            SAdd | UAdd => self.code.arithmetic(Arithmetic::Add, size, RAX, right),
            SSub | USub => self.code.arithmetic(Arithmetic::Sub, size, RAX, right),
            SMul => self.code.unary(Unary::Imul, size, right),
            UMul => self.code.unary(Unary::Mul, size, right),
        }
        self.code.set(
            if matches!(op, UAdd | USub) { Condition::BELOW } else { Condition::OVERFLOW },
            RCX,
        );
        self.deliver(results[0], RAX);
        self.deliver(results[1], RCX);
    }

    pub fn compare(&mut self, op: Comparison, result: Value, left: Value, right: Value) {
        self.flags = match self.ty(left).is_float() {
            true => self.compare_floats(op, left, right),
            false => self.compare_integers(op, left, right),
        };
        if self.location(result) != Location::Flags {
            let register = self.destination(result);
            self.code.set(self.flags, register);
            self.deliver(result, register);
        }
    }

    fn compare_integers(&mut self, op: Comparison, left: Value, right: Value) -> Condition {
        use Comparison::*;
        let register = self.register(left, RAX);
        self.arithmetic(Arithmetic::Cmp, self.size(left), register, right);
        match op {
            Eq | FEq => Condition::EQUAL,
            Ne | FNe => !Condition::EQUAL,
            SLt | FLt => Condition::LESS,
            SGe | FGe => !Condition::LESS,
            SGt | FGt => Condition::GREATER,
            SLe | FLe => !Condition::GREATER,
            ULt => Condition::BELOW,
            UGe => !Condition::BELOW,
            UGt => Condition::ABOVE,
            ULe => !Condition::ABOVE,
        }
    }

    pub fn convert(&mut self, conversion: Conversion, result: Value, value: Value) {
        use Conversion::*;
        match conversion {
            Truncate | PointerToInt | Bitcast => self.modify(result, value, |_, _| {}),
            ZeroExtend | SignExtend | IntToPointer => {
                let register = self.destination(result);
                self.fetch_extended(register, value, conversion == SignExtend);
                self.deliver(result, register);
            }
            FloatResize => self.resize_float(result, value),
            SignedToFloat | UnsignedToFloat => {
                self.integer_to_float(result, value, conversion == SignedToFloat)
            }
            FloatToSigned | FloatToUnsigned => self.float_to_integer(result, value, true),
        }
    }

    pub fn select(&mut self, result: Value, condition: Value, then: Value, otherwise: Value) {
        self.assign(result, otherwise);
        let holds = self.test(condition);
        let skip = self.code.jump_if(!holds);
        self.assign(result, then);
        self.code.land(skip);
    }

    /// Gives a result the value of an operand of any type.
    pub fn assign(&mut self, result: Value, value: Value) {
        match self.location(result) {
            Location::Stored(memory) => self.store(memory, value),
            Location::Vector(register) => self.fetch_vector(register, value),
            _ => self.fetch(self.destination(result), value),
        }
    }
}
