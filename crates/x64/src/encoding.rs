//! The bytes of x86-64 instructions. Sizes are in bytes.

use link::{Reference, Target};

use crate::atoms::Draft;

/// A general register or a vector register, as the instruction has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u8);

pub const RAX: Register = Register(0);
pub const RCX: Register = Register(1);
pub const RDX: Register = Register(2);
pub const RBX: Register = Register(3);
pub const RSP: Register = Register(4);
pub const RBP: Register = Register(5);
pub const RSI: Register = Register(6);
pub const RDI: Register = Register(7);
pub const R11: Register = Register(11);
pub const XMM0: Register = Register(0);
pub const XMM1: Register = Register(1);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub base: Option<Register>,
    /// With a scale of 1, 2, 4 or 8.
    pub index: Option<(Register, u8)>,
    pub symbol: Option<(Target, Reference)>,
    pub offset: i32,
}

impl Memory {
    pub const fn at(base: Register, offset: i32) -> Memory {
        Memory { base: Some(base), index: None, symbol: None, offset }
    }

    pub fn of(symbol: Target, offset: i32) -> Memory {
        Memory { symbol: Some((symbol, Reference::SignedAddress32)), offset, ..Memory::default() }
    }

    pub fn plus(self, bytes: i32) -> Memory {
        Memory { offset: self.offset + bytes, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    Memory(Memory),
}

impl From<Register> for Operand {
    fn from(register: Register) -> Operand {
        Operand::Register(register)
    }
}

impl From<Memory> for Operand {
    fn from(memory: Memory) -> Operand {
        Operand::Memory(memory)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(u8);

impl Condition {
    pub const OVERFLOW: Condition = Condition(0);
    pub const BELOW: Condition = Condition(2);
    pub const EQUAL: Condition = Condition(4);
    pub const ABOVE: Condition = Condition(7);
    pub const NEGATIVE: Condition = Condition(8);
    pub const UNORDERED: Condition = Condition(10);
    pub const LESS: Condition = Condition(12);
    pub const GREATER: Condition = Condition(15);
}

impl std::ops::Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Condition(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
pub enum Arithmetic {
    Add = 0,
    Or = 1,
    And = 4,
    Sub = 5,
    Xor = 6,
    Cmp = 7,
}

#[derive(Clone, Copy)]
pub enum Shift {
    Rol = 0,
    Ror = 1,
    Shl = 4,
    Shr = 5,
    Sar = 7,
}

/// The multiplications and divisions work on `rdx:rax`.
#[derive(Clone, Copy)]
pub enum Unary {
    Neg = 3,
    Mul = 4,
    Imul = 5,
    Div = 6,
    Idiv = 7,
}

/// The end of a jump whose destination is still to be filled in.
#[derive(Clone, Copy)]
#[must_use]
pub struct Jump(usize);

/// A section of code.
pub struct Code(pub Draft);

impl Code {
    pub fn here(&self) -> usize {
        self.0.bytes.len()
    }

    pub fn raw(&mut self, bytes: &[u8]) {
        self.0.bytes.extend_from_slice(bytes);
    }

    /// An instruction with a ModRM byte. `field` is a register, or the rest of the opcode.
    pub fn encode(&mut self, size: u64, opcode: &[u8], field: u8, operand: impl Into<Operand>) {
        let operand = operand.into();
        let (base, index) = match operand {
            Operand::Register(register) => (register.0, 0),
            Operand::Memory(it) => (it.base.map_or(0, |it| it.0), it.index.map_or(0, |it| it.0.0)),
        };
        let rex = u8::from(size == 8) << 3 | field >> 3 << 2 | index >> 3 << 1 | base >> 3;
        if size == 2 {
            self.raw(&[0x66]);
        }
        // With no prefix, byte registers 4 to 7 would be `ah` to `bh`.
        if rex != 0 || size == 1 && field | base >= 4 {
            self.raw(&[0x40 | rex]);
        }
        self.raw(opcode);
        match operand {
            Operand::Register(_) => self.raw(&[0xC0 | (field & 7) << 3 | base & 7]),
            Operand::Memory(memory) => self.address((field & 7) << 3, memory),
        }
    }

    fn address(&mut self, field: u8, Memory { base, index, symbol, offset }: Memory) {
        const WITH_INDEX_BYTE: u8 = 4;
        const NO_BASE: u8 = 5;
        let is_short = base.is_some() && symbol.is_none() && i8::try_from(offset).is_ok();
        let mode = if base.is_none() {
            0
        } else if is_short {
            0x40
        } else {
            0x80
        };
        match (base.map(|base| base.0 & 7), index) {
            (Some(base), None) if base != WITH_INDEX_BYTE => self.raw(&[mode | field | base]),
            (base, _) => {
                let (index, scale) = index.unwrap_or((RSP, 1));
                let sum = (scale.ilog2() as u8) << 6 | (index.0 & 7) << 3 | base.unwrap_or(NO_BASE);
                self.raw(&[mode | field | WITH_INDEX_BYTE, sum]);
            }
        }
        match symbol {
            Some((symbol, kind)) => self.0.refer(kind, symbol, offset.into()),
            None if is_short => self.raw(&[offset as u8]),
            None => self.raw(&offset.to_le_bytes()),
        }
    }

    /// An instruction whose opcode is one more unless it works on bytes.
    pub fn sized(&mut self, size: u64, opcode: u8, field: u8, operand: impl Into<Operand>) {
        self.encode(size, &[opcode + u8::from(size > 1)], field, operand);
    }

    /// An SSE instruction. `size` is that of a general register in it, or else 4.
    pub fn vector(
        &mut self,
        prefix: &[u8],
        size: u64,
        opcode: u8,
        register: Register,
        operand: impl Into<Operand>,
    ) {
        self.raw(prefix);
        self.encode(size, &[0x0F, opcode], register.0, operand);
    }

    fn immediate(&mut self, size: u64, value: i32) {
        self.raw(&value.to_le_bytes()[..size.min(4) as usize]);
    }

    pub fn mov(&mut self, to: Register, from: impl Into<Operand>) {
        let from = from.into();
        if from != to.into() {
            self.sized(8, 0x8A, to.0, from);
        }
    }

    /// Fills all of a register from a narrower operand.
    pub fn extend(&mut self, to: Register, size: u64, from: impl Into<Operand>, signed: bool) {
        match (size, signed) {
            (8, _) => self.mov(to, from),
            (4, false) => self.sized(4, 0x8A, to.0, from),
            (4, true) => self.encode(8, &[0x63], to.0, from),
            _ => self.encode(8, &[0x0F, if signed { 0xBD } else { 0xB5 } + size as u8], to.0, from),
        }
    }

    pub fn store(&mut self, size: u64, to: Memory, from: Register) {
        self.sized(size, 0x88, from.0, to);
    }

    pub fn store_number(&mut self, size: u64, to: impl Into<Operand>, value: i32) {
        self.sized(size, 0xC6, 0, to);
        self.immediate(size, value);
    }

    /// Leaves the flags alone.
    pub fn mov_number(&mut self, to: Register, value: i64) {
        let opcode = 0xB8 | to.0 & 7;
        match (u32::try_from(value), i32::try_from(value)) {
            (Ok(value), _) => {
                self.raw(&[0x41, opcode][usize::from(to.0 < 8)..]);
                self.raw(&value.to_le_bytes());
            }
            (_, Ok(value)) => self.store_number(8, to, value),
            _ => {
                self.raw(&[0x48 | to.0 >> 3, opcode]);
                self.raw(&value.to_le_bytes());
            }
        }
    }

    pub fn lea(&mut self, to: Register, memory: Memory) {
        self.encode(8, &[0x8D], to.0, memory);
    }

    pub fn arithmetic(
        &mut self,
        op: Arithmetic,
        size: u64,
        to: Register,
        from: impl Into<Operand>,
    ) {
        self.sized(size, (op as u8) << 3 | 2, to.0, from);
    }

    pub fn with_number(&mut self, op: Arithmetic, size: u64, to: impl Into<Operand>, value: i32) {
        let is_short = size > 1 && i8::try_from(value).is_ok();
        self.sized(size, if is_short { 0x82 } else { 0x80 }, op as u8, to);
        self.immediate(if is_short { 1 } else { size }, value);
    }

    pub fn multiply(&mut self, size: u64, to: Register, by: impl Into<Operand>) {
        self.encode(size, &[0x0F, 0xAF], to.0, by);
    }

    pub fn unary(&mut self, op: Unary, size: u64, operand: impl Into<Operand>) {
        self.sized(size, 0xF6, op as u8, operand);
    }

    /// By a number, or else by `cl`.
    pub fn shift(&mut self, op: Shift, size: u64, register: Register, count: Option<u8>) {
        self.sized(size, if count.is_some() { 0xC0 } else { 0xD2 }, op as u8, register);
        self.raw(count.as_slice());
    }

    pub fn set(&mut self, condition: Condition, to: Register) {
        self.encode(1, &[0x0F, 0x90 | condition.0], 0, to);
    }

    pub fn move_if(&mut self, condition: Condition, to: Register, from: Register) {
        self.encode(8, &[0x0F, 0x40 | condition.0], to.0, from);
    }

    pub fn call(&mut self, symbol: Target) {
        self.raw(&[0xE8]);
        self.0.refer(Reference::Call, symbol, -4);
    }

    pub fn call_indirect(&mut self, register: Register) {
        self.encode(4, &[0xFF], 2, register);
    }

    pub fn jump_indirect(&mut self, register: Register) {
        self.encode(4, &[0xFF], 4, register);
    }

    pub fn jump(&mut self) -> Jump {
        self.relative(&[0xE9])
    }

    pub fn jump_if(&mut self, condition: Condition) -> Jump {
        self.relative(&[0x0F, 0x80 | condition.0])
    }

    /// Puts in `rax` the address where a jump would go.
    pub fn lea_destination(&mut self) -> Jump {
        self.relative(&[0x48, 0x8D, 0x05])
    }

    fn relative(&mut self, opcode: &[u8]) -> Jump {
        self.raw(opcode);
        self.raw(&[0; 4]);
        Jump(self.here())
    }

    pub fn aim(&mut self, Jump(end): Jump, destination: usize) {
        let distance = destination.wrapping_sub(end) as u32;
        self.0.bytes[end - 4..end].copy_from_slice(&distance.to_le_bytes());
    }

    /// Makes a jump arrive at the next instruction.
    pub fn land(&mut self, jump: Jump) {
        self.aim(jump, self.here());
    }

    pub fn trap(&mut self) {
        self.raw(&[0x0F, 0x0B]);
    }
}
