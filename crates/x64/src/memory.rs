//! Addresses, loads, stores, block moves and atomic operations.

use ir::{AtomicOp, Type, Value};

use crate::STACK_ALIGN;
use crate::encoding::{Arithmetic, Memory, Operand, RAX, RCX, RDI, RDX, RSI, RSP, XMM0, XMM1};
use crate::frame::Location;
use crate::function::Generator;
use crate::values::is_vector;

/// Blocks up to this size are moved piece by piece.
const SHORT_BLOCK: u64 = 64;
const LOCK: u8 = 0xF0;

/// The offsets and sizes of the fewest moves that cover a short block exactly.
fn pieces(size: u64, largest: u64) -> impl Iterator<Item = (i32, u64)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let piece = largest.min(1 << (size - done).checked_ilog2()?);
        done += piece;
        Some(((done - piece) as i32, piece))
    })
}

impl Generator<'_, '_> {
    pub fn offset(&mut self, result: Value, base: Value, index: Value, stride: u64) {
        if let Location::Address(..) = self.location(result) {
            return;
        }
        let distance = self
            .small_number(index)
            .and_then(|it| i32::try_from(i64::from(it).checked_mul(stride as i64)?).ok());
        let memory = match (distance, stride) {
            (Some(distance), _) => Memory::at(self.register(base, RAX), distance),
            (None, 1 | 2 | 4 | 8) => Memory {
                index: Some((self.register(index, RCX), stride as u8)),
                ..self.pointee(base, RAX)
            },
            (None, _) => {
                let index = self.operand(index, RDX);
                self.code.mov_number(RCX, stride as i64);
                self.code.multiply(8, RCX, index);
                Memory { index: Some((RCX, 1)), ..self.pointee(base, RAX) }
            }
        };
        let register = self.destination(result);
        self.code.lea(register, memory);
        self.deliver(result, register);
    }

    pub fn thread_local(&mut self, result: Value, symbol: Value) {
        const FS: u8 = 0x64;
        let symbol = self
            .pointee(symbol, RAX)
            .symbol
            .map(|(symbol, _)| (symbol, link::Reference::ThreadOffset));
        let register = self.destination(result);
        self.code.raw(&[FS]);
        self.code.mov(register, Memory::default());
        self.code.lea(register, Memory { symbol, ..Memory::at(register, 0) });
        self.deliver(result, register);
    }

    pub fn load(&mut self, result: Value, address: Value) {
        let (memory, size) = (self.pointee(address, RCX), self.size(result));
        match self.location(result) {
            Location::Vector(register) => self.load_vector(size, register, memory),
            Location::Stored(cell) if self.ty(result) == Type::F80 => {
                self.copy_bytes(cell, memory, size)
            }
            _ => {
                let register = self.destination(result);
                self.code.extend(register, size, memory, false);
                self.deliver(result, register);
            }
        }
    }

    /// Takes `rax`.
    pub fn store(&mut self, memory: Memory, value: Value) {
        let (ty, size) = (self.ty(value), self.size(value));
        if let Some(number) = self.small_number(value) {
            return self.code.store_number(size, memory, number);
        }
        match (is_vector(ty) || ty == Type::F80).then(|| self.vector_operand(value)) {
            Some(Operand::Register(register)) => self.store_vector(size, memory, register),
            Some(Operand::Memory(cell)) => self.copy_bytes(memory, cell, size),
            None => {
                let register = self.register(value, RAX);
                self.code.store(size, memory, register);
            }
        }
    }

    /// Between ranges that are disjoint or the same. Takes `rax` and `xmm0`; for a long block,
    /// `rcx`, `rdi` and `rsi`.
    pub fn copy_bytes(&mut self, to: Memory, from: Memory, size: u64) {
        const REPEAT_MOVE_BYTE: [u8; 2] = [0xF3, 0xA4];
        if size > SHORT_BLOCK {
            self.code.lea(RDI, to);
            self.code.lea(RSI, from);
            self.code.mov_number(RCX, size as i64);
            return self.code.raw(&REPEAT_MOVE_BYTE);
        }
        for (offset, piece) in pieces(size, 16) {
            if piece == 16 {
                self.load_vector(piece, XMM0, from.plus(offset));
                self.store_vector(piece, to.plus(offset), XMM0);
            } else {
                self.code.extend(RAX, piece, from.plus(offset), false);
                self.code.store(piece, to.plus(offset), RAX);
            }
        }
    }

    fn short_block(&self, size: Value) -> Option<u64> {
        u64::try_from(self.small_number(size)?).ok().filter(|size| *size <= SHORT_BLOCK)
    }

    pub fn copy(&mut self, operands @ [to, from, size]: [Value; 3], may_overlap: bool) {
        match self.short_block(size) {
            // Both ends are read before either is written.
            Some(size @ 4..=32) if may_overlap => {
                let (to, from) = (self.pointee(to, RDI), self.pointee(from, RSI));
                let piece = 1 << size.ilog2().min(4);
                let last = (size - piece) as i32;
                self.load_vector(piece, XMM0, from);
                self.load_vector(piece, XMM1, from.plus(last));
                self.store_vector(piece, to, XMM0);
                self.store_vector(piece, to.plus(last), XMM1);
            }
            _ if may_overlap => self.call_library("memmove", operands),
            None => self.call_library("memcpy", operands),
            Some(size) => {
                let (to, from) = (self.pointee(to, RDI), self.pointee(from, RSI));
                self.copy_bytes(to, from, size);
            }
        }
    }

    pub fn fill(&mut self, operands @ [to, byte, size]: [Value; 3]) {
        let (Some(size), Some(0)) = (self.short_block(size), self.small_number(byte)) else {
            return self.call_library("memset", operands);
        };
        let to = self.pointee(to, RDI);
        self.code.vector(&[], 4, 0x57, XMM1, XMM1);
        for (offset, piece) in pieces(size, 16) {
            match piece {
                4.. => self.store_vector(piece, to.plus(offset), XMM1),
                _ => self.code.store_number(piece, to.plus(offset), 0),
            }
        }
    }

    pub fn allocate(&mut self, result: Value, size: Value) {
        let size = self.operand(size, RAX);
        self.code.arithmetic(Arithmetic::Sub, 8, RSP, size);
        self.code.with_number(Arithmetic::And, 8, RSP, -(STACK_ALIGN as i32));
        self.deliver(result, RSP);
    }

    pub fn atomic(&mut self, op: AtomicOp, result: Value, address: Value, value: Value) {
        let (memory, size) = (self.pointee(address, RCX), self.size(value));
        self.fetch(RAX, value);
        match op {
            AtomicOp::Add => self.locked(0xC0, size, RAX.0, memory),
            AtomicOp::Exchange => self.code.sized(size, 0x86, RAX.0, memory),
        }
        self.deliver(result, RAX);
    }

    pub fn compare_exchange(&mut self, result: Value, address: Value, expected: Value, new: Value) {
        let (memory, new) = (self.pointee(address, RCX), self.register(new, RDX));
        self.fetch(RAX, expected);
        self.locked(0xB0, self.size(expected), new.0, memory);
        self.deliver(result, RAX);
    }

    fn locked(&mut self, opcode: u8, size: u64, register: u8, memory: Memory) {
        self.code.raw(&[LOCK]);
        self.code.encode(size, &[0x0F, opcode + u8::from(size > 1)], register, memory);
    }
}
