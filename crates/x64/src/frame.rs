//! Gives each value one location for its whole life, and so lays out the frame.
//!
//! Only a value that stays in its block gets a register, so nothing is ever spilled and a long jump
//! finds all that it needs in memory. No register that passes an argument is handed out: those are
//! every instruction's to use.

use ir::{BlockId, Function, Instruction, Operation, Terminator, Type, Value, ValueKind};

use crate::STACK_ALIGN;
use crate::atoms::Surroundings;
use crate::calls::{Passage, Passages};
use crate::encoding::{Memory, RBP, RBX, Register};
use crate::lifetimes::Lifetimes;

/// Calls preserve these.
pub const PRESERVED: [Register; 5] = [RBX, Register(12), Register(13), Register(14), Register(15)];
const VOLATILE_SET: u16 = 1 << 10 | 1 << 11;
const PRESERVED_SET: u16 = 1 << 3 | 0xF000;
const VECTOR_SET: u16 = 0xFF00;
/// An offset that can be added to any address in the frame or the program without overflow.
const SMALL_OFFSET: i64 = 1 << 20;

/// An integer's bits beyond its type's width may be anything; a condition is a byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Location {
    General(Register),
    Vector(Register),
    /// At least 8 bytes that hold the value.
    Stored(Memory),
    /// The value is this address, plus a number that would not fit in an instruction.
    Address(Memory, i64),
    /// Sign-extended, unless it is a condition.
    Number(i64),
    /// A comparison that only the branch after it reads.
    Flags,
}

pub struct Frame {
    pub locations: Vec<Location>,
    pub size: i32,
    /// Where the caller's registers are kept.
    pub saved: Vec<(Register, Memory)>,
    /// Where a C function's result pointer is kept, to be returned.
    pub result_address: Option<Memory>,
}

impl Frame {
    pub fn lay_out(
        function: &Function,
        order: &[BlockId],
        surroundings: &mut Surroundings,
    ) -> Frame {
        let mut allocator = Allocator {
            function,
            lifetimes: Lifetimes::of(function, order),
            locations: Vec::with_capacity(function.values.len()),
            size: 0,
            free_general: VOLATILE_SET | PRESERVED_SET,
            ever_used: 0,
            free_vectors: VECTOR_SET,
            free_cells: Default::default(),
            position: 0,
        };
        for (ty, kind) in &function.values {
            let location = allocator.fixed_location(*ty, kind, surroundings);
            allocator.locations.push(location);
        }
        allocator.place_parameters();
        order.iter().for_each(|block| allocator.place_block(*block));
        allocator.finish()
    }
}

struct Allocator<'a> {
    function: &'a Function,
    lifetimes: Lifetimes,
    locations: Vec<Location>,
    size: u64,
    free_general: u16,
    ever_used: u16,
    free_vectors: u16,
    /// Of 8 bytes, and of 16.
    free_cells: [Vec<Memory>; 2],
    position: u32,
}

impl<'a> Allocator<'a> {
    fn reserve(&mut self, size: u64, align: u64) -> Memory {
        self.size = (self.size + size).next_multiple_of(align);
        Memory::at(RBP, -(self.size as i32))
    }

    fn fixed_location(
        &mut self,
        ty: Type,
        kind: &'a ValueKind,
        surroundings: &mut Surroundings,
    ) -> Location {
        match *kind {
            ValueKind::Int(bits) => {
                let unused = 64 - 8 * ty.size(8);
                Location::Number((bits << unused) as i64 >> unused)
            }
            ValueKind::Float(low, high) => {
                let constants = &mut surroundings.constants;
                let start = constants.bytes.len().next_multiple_of(8);
                constants.bytes.resize(start, 0);
                constants.bytes.extend(low.to_le_bytes().into_iter().chain(high.to_le_bytes()));
                Location::Stored(Memory::of(surroundings.constants_atom, start as i32))
            }
            ValueKind::Symbol(ref name, offset) => {
                moved(Memory::of(surroundings.symbol(name.as_str()), 0), offset)
            }
            ValueKind::ThreadLocalSymbol(ref name) => {
                Location::Address(Memory::of(surroundings.symbol(name.as_str()), 0), 0)
            }
            ValueKind::Slot(slot) => {
                let slot = self.function.slots[slot.index()];
                Location::Address(self.reserve(slot.size, slot.align), 0)
            }
            ValueKind::Parameter(_) | ValueKind::Computed => Location::Flags,
        }
    }

    fn place_parameters(&mut self) {
        const FIRST_ARGUMENT: Memory = Memory::at(RBP, 16);
        let mut passages = Passages::of_arguments();
        for (parameter, value) in self.function.parameters() {
            match passages.next(parameter) {
                Passage::General(_) | Passage::Vector(_) | Passage::X87 => self.place(value),
                Passage::Stack(offset) => {
                    self.locations[value.index()] = Location::Stored(FIRST_ARGUMENT.plus(offset));
                }
                Passage::Copied(offset, _) => {
                    self.locations[value.index()] =
                        Location::Address(FIRST_ARGUMENT.plus(offset), 0);
                }
            }
        }
        self.function.parameters().for_each(|(_, value)| self.release(value));
    }

    fn place_block(&mut self, block: BlockId) {
        let block = self.function.block(block);
        let fused = match (block.instructions.last(), &block.terminator) {
            (
                Some(Instruction { operation: Operation::Compare(..), results, .. }),
                Terminator::Branch { condition, .. },
            ) if results[0] == *condition && !self.lifetimes.leaves_block(*condition) => 1,
            _ => 0,
        };
        for (index, instruction) in block.instructions.iter().enumerate() {
            self.position += 1;
            let is_fused = index + fused == block.instructions.len();
            let operands = instruction.operation.operands();
            if !is_fused {
                self.place_results(instruction, &operands);
            }
            operands.iter().chain(&instruction.results).for_each(|value| self.release(*value));
        }
        self.position += 1;
        block.terminator.operands().iter().for_each(|value| self.release(*value));
        if let Terminator::SetJump { result, .. } = block.terminator {
            self.place(result);
        }
    }

    fn place_results(
        &mut self,
        Instruction { operation, results, .. }: &Instruction,
        operands: &[Value],
    ) {
        use Operation::{Binary, Convert, Load, Offset};
        let location = |value: Value| self.locations[value.index()];
        if let Offset { base, index, stride } = *operation
            && let (Location::Address(memory, rest), Location::Number(index)) =
                (location(base), location(index))
        {
            let offset = rest.wrapping_add(index.wrapping_mul(stride as i64));
            self.locations[results[0].index()] = moved(memory, offset);
            return;
        }
        // These may overwrite their first operand.
        if matches!(operation, Binary(..) | Convert(..) | Load { .. } | Offset { .. })
            && !operands[1..].contains(&operands[0])
        {
            self.release(operands[0]);
        }
        results.iter().for_each(|result| self.place(*result));
    }

    fn place(&mut self, value: Value) {
        let ty = self.function.type_of(value);
        let register = match ty {
            _ if self.lifetimes.leaves_block(value) => None,
            Type::F80 => None,
            Type::F32 | Type::F64 | Type::F32x2 if self.lifetimes.outlives_call(value) => None,
            Type::F32 | Type::F64 | Type::F32x2 => {
                take(&mut self.free_vectors, VECTOR_SET).map(Location::Vector)
            }
            _ => self.take_general(self.lifetimes.outlives_call(value)).map(Location::General),
        };
        self.locations[value.index()] = register.unwrap_or_else(|| {
            // A loop may come back to a block that has used a freed cell.
            let may_reuse = !self.lifetimes.leaves_block(value);
            let free = self.free_cells[usize::from(ty == Type::F80)].pop_if(|_| may_reuse);
            Location::Stored(
                free.unwrap_or_else(|| self.reserve(ty.size(8).next_multiple_of(8), 8)),
            )
        });
    }

    fn take_general(&mut self, outlives_call: bool) -> Option<Register> {
        let volatile = if outlives_call { 0 } else { VOLATILE_SET };
        let free = &mut self.free_general;
        let register = take(free, volatile).or_else(|| take(free, PRESERVED_SET))?;
        self.ever_used |= 1 << register.0;
        Some(register)
    }

    /// Frees the location of a value that is not needed after the present position.
    fn release(&mut self, value: Value) {
        if !self.lifetimes.end(value, self.position) {
            return;
        }
        match self.locations[value.index()] {
            Location::General(register) => self.free_general |= 1 << register.0,
            Location::Vector(register) => self.free_vectors |= 1 << register.0,
            Location::Stored(cell) if cell.base.is_some() && cell.offset < 0 => {
                self.free_cells[usize::from(self.function.type_of(value) == Type::F80)].push(cell);
            }
            _ => {}
        }
    }

    fn finish(mut self) -> Frame {
        let used = self.ever_used;
        let used = PRESERVED.into_iter().filter(|register| used >> register.0 & 1 == 1);
        let saved = used.map(|register| (register, self.reserve(8, 8))).collect();
        let result_address =
            self.function.signature.parameters.iter().any(crate::calls::is_result_address);
        let result_address = result_address.then(|| self.reserve(8, 8));
        let size = self.size.next_multiple_of(STACK_ALIGN) as i32;
        Frame { locations: self.locations, size, saved, result_address }
    }
}

fn take(free: &mut u16, among: u16) -> Option<Register> {
    let number = Some((*free & among).trailing_zeros()).filter(|number| *number < 16)?;
    *free &= !(1 << number);
    Some(Register(number as u8))
}

fn moved(memory: Memory, offset: i64) -> Location {
    let is_small = |offset: i64| (-SMALL_OFFSET..SMALL_OFFSET).contains(&offset);
    match is_small(offset)
        && (memory.symbol.is_none() || is_small(offset + i64::from(memory.offset)))
    {
        true => Location::Address(memory.plus(offset as i32), 0),
        false => Location::Address(memory, offset),
    }
}
