//! The System V calling convention, for values that are already scalars.

use ir::{Call, Parameter, Passing, Type, Value, ValueKind};
use smallvec::SmallVec;

use crate::STACK_ALIGN;
use crate::encoding::{Memory, R11, RAX, RCX, RDI, RDX, RSI, RSP, Register};
use crate::function::Generator;
use crate::values::is_vector;

const ARGUMENTS: [Register; 6] = [RDI, RSI, RDX, RCX, Register(8), Register(9)];
const VECTOR_ARGUMENTS: u8 = 8;

/// How one argument or result travels.
#[derive(Clone, Copy)]
pub enum Passage {
    General(Register),
    Vector(Register),
    X87,
    /// At an offset in the arguments on the stack.
    Stack(i32),
    /// The same for a copy of so many bytes that the value points to.
    Copied(i32, u64),
}

/// Hands out registers and stack space in order.
pub struct Passages {
    general: &'static [Register],
    vectors: u8,
    stack: u64,
    are_results: bool,
}

impl Passages {
    pub fn of_arguments() -> Passages {
        Passages { general: &ARGUMENTS, vectors: 0, stack: 0, are_results: false }
    }

    fn of_results() -> Passages {
        Passages { general: &[RAX, RDX], are_results: true, ..Passages::of_arguments() }
    }

    pub fn next(&mut self, Parameter { ty, passing, .. }: Parameter) -> Passage {
        match (passing, ty) {
            (Passing::ByValue { size, align }, _) => {
                Passage::Copied(self.push(size, align.max(8)), size)
            }
            (_, Type::F80) if self.are_results => Passage::X87,
            (_, Type::F80) => Passage::Stack(self.push(16, 16)),
            _ if is_vector(ty) && self.vectors < VECTOR_ARGUMENTS => {
                self.vectors += 1;
                Passage::Vector(Register(self.vectors - 1))
            }
            _ if is_vector(ty) => Passage::Stack(self.push(8, 8)),
            _ => match self.general.split_off_first() {
                Some(register) => Passage::General(*register),
                None => Passage::Stack(self.push(8, 8)),
            },
        }
    }

    fn push(&mut self, size: u64, align: u64) -> i32 {
        let offset = self.stack.next_multiple_of(align);
        self.stack = offset + size.max(1);
        offset as i32
    }
}

pub fn is_result_address(parameter: &Parameter) -> bool {
    matches!(parameter.passing, Passing::StructReturn { .. })
}

impl Generator<'_, '_> {
    pub fn receive_parameters(&mut self) {
        let mut passages = Passages::of_arguments();
        for (parameter, value) in self.function.parameters() {
            let passage = passages.next(parameter);
            self.receive(value, passage);
            if let Some(cell) = self.frame.result_address.filter(|_| is_result_address(&parameter))
            {
                self.store(cell, value);
            }
        }
    }

    pub fn pass_results(&mut self, values: &[Value]) {
        let mut passages = Passages::of_results();
        for (result, value) in self.function.signature.results.iter().zip(values) {
            self.pass(*value, result.passing, passages.next(*result));
        }
        if let Some(cell) = self.frame.result_address {
            self.code.mov(RAX, cell);
        }
    }

    pub fn call(&mut self, Call { callee, signature, arguments, .. }: &Call, results: &[Value]) {
        let mut passages = Passages::of_arguments();
        let plan = |(index, argument): (usize, &Value)| {
            let parameter =
                signature.parameters.get(index).copied().unwrap_or(self.ty(*argument).into());
            (*argument, parameter.passing, passages.next(parameter))
        };
        let mut plan: SmallVec<[_; 8]> = arguments.iter().enumerate().map(plan).collect();
        let stack = passages.stack.next_multiple_of(STACK_ALIGN) as i32;
        if stack > 0 {
            // Filling the stack takes registers that other arguments travel in.
            plan.sort_by_key(|(.., passage)| {
                matches!(passage, Passage::General(_) | Passage::Vector(_))
            });
        }
        self.move_stack(-stack);
        plan.into_iter().for_each(|(value, passing, passage)| self.pass(value, passing, passage));
        if signature.variadic {
            self.code.mov_number(RAX, passages.vectors.into());
        }
        self.call_value(*callee);
        self.move_stack(stack);
        let mut passages = Passages::of_results();
        for (result, value) in signature.results.iter().zip(results) {
            self.receive(*value, passages.next(*result));
        }
    }

    fn call_value(&mut self, callee: Value) {
        if let ValueKind::Symbol(name, 0) = self.function.kind_of(callee) {
            return self.code.call(self.surroundings.symbol(name.as_str()));
        }
        let register = self.register(callee, R11);
        self.code.call_indirect(register);
    }

    /// Calls a routine of the C library that takes three integers or pointers.
    pub fn call_library(&mut self, name: &'static str, arguments: [Value; 3]) {
        ARGUMENTS
            .into_iter()
            .zip(arguments)
            .for_each(|(register, value)| self.fetch(register, value));
        self.code.call(self.surroundings.symbol(name));
    }

    fn pass(&mut self, value: Value, passing: Passing, passage: Passage) {
        let is_narrow = self.ty(value).is_int() && self.size(value) < 4;
        match passage {
            Passage::General(register) if is_narrow => {
                self.fetch_extended(register, value, passing == Passing::SignExtend);
            }
            Passage::General(register) => self.fetch(register, value),
            Passage::Vector(register) => self.fetch_vector(register, value),
            Passage::X87 => self.push_x87(value),
            Passage::Stack(offset) if is_narrow => {
                self.pass(value, passing, Passage::General(RAX));
                self.code.store(8, Memory::at(RSP, offset), RAX);
            }
            Passage::Stack(offset) => self.store(Memory::at(RSP, offset), value),
            Passage::Copied(offset, size) => {
                let from = self.pointee(value, RSI);
                self.copy_bytes(Memory::at(RSP, offset), from, size);
            }
        }
    }

    fn receive(&mut self, value: Value, passage: Passage) {
        match passage {
            Passage::General(register) => self.deliver(value, register),
            Passage::Vector(register) => self.deliver_vector(value, register),
            Passage::X87 => self.pop_x87(value),
            Passage::Stack(_) | Passage::Copied(..) => {}
        }
    }
}
