//! Moves values between their locations and the registers that an instruction needs.

use ir::{Type, Value};

use crate::encoding::{Arithmetic, Memory, Operand, RAX, Register, XMM0};
use crate::frame::Location;
use crate::function::Generator;

impl Generator<'_, '_> {
    pub fn location(&self, value: Value) -> Location {
        self.frame.locations[value.index()]
    }

    pub fn ty(&self, value: Value) -> Type {
        self.function.type_of(value)
    }

    pub fn size(&self, value: Value) -> u64 {
        self.ty(value).size(8)
    }

    /// A constant that fits in an instruction.
    pub fn small_number(&self, value: Value) -> Option<i32> {
        match self.location(value) {
            Location::Number(number) => number.try_into().ok(),
            _ => None,
        }
    }

    pub fn fetch(&mut self, to: Register, value: Value) {
        match self.location(value) {
            Location::General(register) => self.code.mov(to, register),
            Location::Vector(register) => self.code.vector(&[0x66], 8, 0x7E, register, to),
            Location::Stored(memory) => self.code.mov(to, memory),
            Location::Number(number) => self.code.mov_number(to, number),
            Location::Address(memory, 0) => self.code.lea(to, memory),
            Location::Address(memory, rest) => {
                self.code.mov_number(to, rest.wrapping_add(memory.offset.into()));
                self.code.lea(to, Memory { index: Some((to, 1)), offset: 0, ..memory });
            }
            Location::Flags => panic!("{value:?} is used where its definition does not dominate"),
        }
    }

    /// An integer widened to all of a register.
    pub fn fetch_extended(&mut self, to: Register, value: Value, signed: bool) {
        let operand = self.operand(value, to);
        self.code.extend(to, self.size(value), operand, signed);
        if signed && self.ty(value) == Type::I1 {
            self.code.unary(crate::encoding::Unary::Neg, 8, to);
        }
    }

    pub fn register(&mut self, value: Value, scratch: Register) -> Register {
        if let Location::General(register) = self.location(value) {
            return register;
        }
        self.fetch(scratch, value);
        scratch
    }

    pub fn operand(&mut self, value: Value, scratch: Register) -> Operand {
        match self.location(value) {
            Location::Stored(memory) => memory.into(),
            _ => self.register(value, scratch).into(),
        }
    }

    /// The memory that a pointer points to.
    pub fn pointee(&mut self, pointer: Value, scratch: Register) -> Memory {
        match self.location(pointer) {
            Location::Address(memory, 0) => memory,
            _ => Memory::at(self.register(pointer, scratch), 0),
        }
    }

    /// The best register to compute a result in.
    pub fn destination(&self, result: Value) -> Register {
        match self.location(result) {
            Location::General(register) => register,
            _ => RAX,
        }
    }

    pub fn deliver(&mut self, result: Value, from: Register) {
        match self.location(result) {
            Location::General(register) => self.code.mov(register, from),
            Location::Vector(register) => self.code.vector(&[0x66], 8, 0x6E, register, from),
            Location::Stored(memory) => self.code.store(8, memory, from),
            _ => unreachable!("a result has a place"),
        }
    }

    /// Computes a result from a copy of `first`.
    pub fn modify(
        &mut self,
        result: Value,
        first: Value,
        change: impl FnOnce(&mut Self, Register),
    ) {
        let register = self.destination(result);
        self.fetch(register, first);
        change(self, register);
        if self.ty(result) == Type::I1 {
            self.code.with_number(Arithmetic::And, 4, register, 1);
        }
        self.deliver(result, register);
    }

    pub fn vector_operand(&self, value: Value) -> Operand {
        match self.location(value) {
            Location::Vector(register) => register.into(),
            Location::Stored(memory) => memory.into(),
            other => panic!("a float cannot be in {other:?}"),
        }
    }

    pub fn fetch_vector(&mut self, to: Register, value: Value) {
        self.move_vector(to, self.vector_operand(value));
    }

    pub fn vector_destination(&self, result: Value) -> Register {
        match self.location(result) {
            Location::Vector(register) => register,
            _ => XMM0,
        }
    }

    pub fn deliver_vector(&mut self, result: Value, from: Register) {
        match self.vector_operand(result) {
            Operand::Register(register) => self.move_vector(register, from.into()),
            Operand::Memory(memory) => self.store_vector(8, memory, from),
        }
    }

    fn move_vector(&mut self, to: Register, from: Operand) {
        match from {
            Operand::Register(from) if from == to => {}
            Operand::Register(from) => self.code.vector(&[], 4, 0x28, to, from),
            Operand::Memory(memory) => self.load_vector(8, to, memory),
        }
    }

    pub fn load_vector(&mut self, size: u64, to: Register, from: Memory) {
        self.code.vector(vector_prefix(size), 4, 0x10, to, from);
    }

    pub fn store_vector(&mut self, size: u64, to: Memory, from: Register) {
        self.code.vector(vector_prefix(size), 4, 0x11, from, to);
    }
}

/// What makes an SSE instruction work on one Single, on one Double, or on all 16 bytes.
pub fn vector_prefix(size: u64) -> &'static [u8] {
    match size {
        4 => &[0xF3],
        8 => &[0xF2],
        _ => &[],
    }
}

pub fn is_vector(ty: Type) -> bool {
    matches!(ty, Type::F32 | Type::F64 | Type::F32x2)
}
