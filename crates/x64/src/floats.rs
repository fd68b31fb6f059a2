//! Floating point: Single and Double in SSE registers, and Extended on the x87 stack, which is
//! empty between instructions.

use ir::{BinaryOp, Comparison, Type, Value};

use crate::encoding::{Arithmetic, Condition, Memory, Operand, RAX, RCX, RSP, XMM0};
use crate::function::Generator;
use crate::values::vector_prefix;

/// Room in the red zone, which signal handlers leave alone.
pub const SCRATCH: Memory = Memory::at(RSP, -16);

/// An x87 opcode and its extension.
type X87 = (u8, u8);

pub const LOAD_CONTROL: X87 = (0xD9, 5);
pub const STORE_CONTROL: X87 = (0xD9, 7);
const LOAD_INT64: X87 = (0xDF, 5);
const POP_INT64: X87 = (0xDF, 7);
const ADD_SINGLE: X87 = (0xD8, 0);

/// How to load a type, and how to store and pop it.
fn x87_moves(ty: Type) -> (X87, X87) {
    match ty {
        Type::F32 => ((0xD9, 0), (0xD9, 3)),
        Type::F64 => ((0xDD, 0), (0xDD, 3)),
        _ => ((0xDB, 5), (0xDB, 7)),
    }
}

/// `fwait`. A store that fails would otherwise raise only at the next x87 instruction.
const AWAIT_FAULTS: [u8; 1] = [0x9B];

impl Generator<'_, '_> {
    pub fn x87(&mut self, (opcode, extension): X87, memory: Memory) {
        self.code.encode(4, &[opcode], extension, memory);
    }

    pub fn push_x87(&mut self, value: Value) {
        let memory = match self.vector_operand(value) {
            Operand::Memory(memory) => memory,
            Operand::Register(register) => {
                self.store_vector(8, SCRATCH, register);
                SCRATCH
            }
        };
        self.x87(x87_moves(self.ty(value)).0, memory);
    }

    pub fn pop_x87(&mut self, result: Value) {
        let pop = x87_moves(self.ty(result)).1;
        match self.vector_operand(result) {
            Operand::Memory(memory) => self.x87(pop, memory),
            Operand::Register(register) => {
                self.x87(pop, SCRATCH);
                self.load_vector(self.size(result), register, SCRATCH);
            }
        }
    }

    /// Applies an x87 instruction that has no operands.
    pub fn x87_unary<const N: usize>(&mut self, instruction: [u8; N], result: Value, value: Value) {
        self.push_x87(value);
        self.code.raw(&instruction);
        self.pop_x87(result);
    }

    /// Applies a scalar SSE instruction, whose prefix follows from its source.
    pub fn sse(&mut self, opcode: u8, result: Value, source: Value) {
        let register = self.vector_destination(result);
        self.code.vector(
            vector_prefix(self.size(source)),
            4,
            opcode,
            register,
            self.vector_operand(source),
        );
        self.deliver_vector(result, register);
    }

    pub fn float_binary(&mut self, op: BinaryOp, result: Value, left: Value, right: Value) {
        let (sse, x87) = match op {
            BinaryOp::FAdd => (0x58, 0xC1),
            BinaryOp::FMul => (0x59, 0xC9),
            BinaryOp::FSub => (0x5C, 0xE9),
            _ => (0x5E, 0xF9),
        };
        if self.ty(result) == Type::F80 {
            self.push_x87(left);
            return self.x87_unary([0xDE, x87], result, right);
        }
        self.fetch_vector(self.vector_destination(result), left);
        self.sse(sse, result, right);
    }

    /// Sets the flags, and gives what then holds if the comparison does. A NaN is a fault.
    pub fn compare_floats(&mut self, op: Comparison, left: Value, right: Value) -> Condition {
        const COMPARE_AND_POP_BOTH: [u8; 4] = [0xDF, 0xF1, 0xDD, 0xD8];
        // A NaN reads as below and equal, so only the tests for above exclude it.
        let is_less = matches!(op, Comparison::FLt | Comparison::FLe);
        let (left, right) = if is_less { (right, left) } else { (left, right) };
        if self.ty(left) == Type::F80 {
            self.push_x87(right);
            self.push_x87(left);
            self.code.raw(&COMPARE_AND_POP_BOTH);
        } else {
            self.fetch_vector(XMM0, left);
            let prefix: &[u8] = if self.ty(left) == Type::F64 { &[0x66] } else { &[] };
            self.code.vector(prefix, 4, 0x2F, XMM0, self.vector_operand(right));
        }
        match op {
            Comparison::FLt | Comparison::FGt => Condition::ABOVE,
            Comparison::FLe | Comparison::FGe => !Condition::BELOW,
            _ => {
                self.code.set(!Condition::EQUAL, RAX);
                self.code.set(Condition::UNORDERED, RCX);
                self.code.arithmetic(Arithmetic::Or, 1, RAX, RCX);
                if op == Comparison::FEq { Condition::EQUAL } else { !Condition::EQUAL }
            }
        }
    }

    pub fn resize_float(&mut self, result: Value, value: Value) {
        if self.ty(result) != Type::F80 && self.ty(value) != Type::F80 {
            return self.sse(0x5A, result, value);
        }
        self.push_x87(value);
        self.pop_x87(result);
        self.code.raw(&AWAIT_FAULTS);
    }

    pub fn integer_to_float(&mut self, result: Value, value: Value, signed: bool) {
        const TWO_TO_THE_64: f32 = 18_446_744_073_709_551_616.0;
        self.fetch_extended(RAX, value, signed);
        let fits_signed = signed || self.size(value) < 8;
        if fits_signed && self.ty(result) != Type::F80 {
            let register = self.vector_destination(result);
            // Clearing the register first ends the wait for its earlier value.
            self.code.vector(&[], 4, 0x57, register, register);
            self.code.vector(vector_prefix(self.size(result)), 8, 0x2A, register, RAX);
            return self.deliver_vector(result, register);
        }
        self.code.store(8, SCRATCH, RAX);
        self.x87(LOAD_INT64, SCRATCH);
        if !fits_signed {
            self.code.with_number(Arithmetic::Cmp, 8, RAX, 0);
            let is_right = self.code.jump_if(!Condition::NEGATIVE);
            self.code.store_number(4, SCRATCH, TWO_TO_THE_64.to_bits().cast_signed());
            self.x87(ADD_SINGLE, SCRATCH);
            self.code.land(is_right);
        }
        self.pop_x87(result);
    }

    /// Toward zero, or else in the current rounding mode.
    pub fn float_to_integer(&mut self, result: Value, value: Value, truncates: bool) {
        if self.ty(value) == Type::F80 {
            self.push_x87(value);
            match truncates {
                true => self.toward_zero(|this| this.x87(POP_INT64, SCRATCH)),
                false => self.x87(POP_INT64, SCRATCH),
            }
            self.code.raw(&AWAIT_FAULTS);
            self.code.mov(RAX, SCRATCH);
        } else {
            let opcode = if truncates { 0x2C } else { 0x2D };
            self.code.vector(
                vector_prefix(self.size(value)),
                8,
                opcode,
                RAX,
                self.vector_operand(value),
            );
        }
        self.deliver(result, RAX);
    }

    pub fn whole_part(&mut self, result: Value, value: Value) {
        const ROUND_TO_INTEGER: [u8; 2] = [0xD9, 0xFC];
        self.push_x87(value);
        self.toward_zero(|this| this.code.raw(&ROUND_TO_INTEGER));
        self.pop_x87(result);
    }

    fn toward_zero(&mut self, round: impl FnOnce(&mut Self)) {
        const CHOP: i32 = 0x0C00;
        let (old, new) = (SCRATCH.plus(8), SCRATCH.plus(10));
        self.x87(STORE_CONTROL, old);
        self.x87(STORE_CONTROL, new);
        self.code.with_number(Arithmetic::Or, 2, new, CHOP);
        self.x87(LOAD_CONTROL, new);
        round(self);
        self.x87(LOAD_CONTROL, old);
    }
}
