//! Writes a function: its frame, its blocks and the jumps between them.

use ir::{BlockId, Function, Instruction, Operation, Terminator, Value};
use link::{Atom, Section};

use crate::atoms::{Draft, Surroundings};
use crate::debug::Marks;
use crate::encoding::{
    Arithmetic, Code, Condition, Jump, Memory, RAX, RBP, RCX, RDI, RSP, Register,
};
use crate::frame::{Frame, Location, PRESERVED};

const ALIGN: u64 = 8;
/// A switch halves its cases until so few are left.
const FEW_CASES: usize = 4;

pub struct Generator<'o, 'a> {
    pub function: &'a Function,
    pub surroundings: &'o Surroundings<'o>,
    pub frame: Frame,
    pub code: Code,
    /// What holds if the comparison that is in [`Location::Flags`] is true.
    pub flags: Condition,
    jumps: Vec<(Jump, BlockId)>,
    /// The block whose code follows.
    next: Option<BlockId>,
}

pub fn generate(surroundings: &mut Surroundings, function: &Function) -> (Atom, Marks) {
    let order = function.reverse_postorder();
    let frame = Frame::lay_out(function, &order, surroundings);
    let code = Code(Draft::default());
    let (flags, jumps) = (Condition::EQUAL, Vec::new());
    let mut marks = Marks::new(function, &order, &frame);
    let mut generator = Generator { function, surroundings, frame, code, flags, jumps, next: None };
    generator.prologue();
    let mut starts = vec![0; function.blocks.len()];
    for (index, id) in order.iter().enumerate() {
        starts[id.index()] = generator.code.here();
        generator.next = order.get(index + 1).copied();
        let block = function.block(*id);
        marks.enter(*id);
        for instruction in &block.instructions {
            marks.locate(generator.code.here(), instruction.position);
            generator.instruction(instruction);
        }
        marks.locate(generator.code.here(), block.terminator_position);
        generator.terminator(&block.terminator);
    }
    let Generator { mut code, jumps, .. } = generator;
    jumps.into_iter().for_each(|(jump, block)| code.aim(jump, starts[block.index()]));
    (code.0.finish(Section::Code, ALIGN), marks)
}

impl Generator<'_, '_> {
    fn prologue(&mut self) {
        const PUSH_RBP: u8 = 0x55;
        self.code.raw(&[PUSH_RBP]);
        self.code.mov(RBP, RSP);
        self.move_stack(-self.frame.size);
        for &(register, cell) in &self.frame.saved {
            self.code.store(8, cell, register);
        }
        self.receive_parameters();
    }

    fn epilogue(&mut self) {
        const LEAVE_AND_RETURN: [u8; 2] = [0xC9, 0xC3];
        for &(register, cell) in &self.frame.saved {
            self.code.mov(register, cell);
        }
        self.code.raw(&LEAVE_AND_RETURN);
    }

    pub fn move_stack(&mut self, bytes: i32) {
        if bytes != 0 {
            self.code.with_number(Arithmetic::Add, 8, RSP, bytes);
        }
    }

    fn instruction(&mut self, Instruction { operation, results, .. }: &Instruction) {
        let is_float = |value| self.ty(value).is_float();
        match *operation {
            Operation::Binary(op, left, right) if is_float(left) => {
                self.float_binary(op, results[0], left, right)
            }
            Operation::Binary(op, left, right) => self.binary(op, results[0], left, right),
            Operation::Checked(op, left, right) => self.checked(op, results, left, right),
            Operation::Compare(op, left, right) => self.compare(op, results[0], left, right),
            Operation::Convert(conversion, value) => self.convert(conversion, results[0], value),
            Operation::Select { condition, then, otherwise } => {
                self.select(results[0], condition, then, otherwise)
            }
            Operation::Offset { base, index, stride } => {
                self.offset(results[0], base, index, stride)
            }
            Operation::ThreadLocal(symbol) => self.thread_local(results[0], symbol),
            Operation::Load { address, .. } => self.load(results[0], address),
            Operation::Store { address, value, .. } => {
                let memory = self.pointee(address, RCX);
                self.store(memory, value);
            }
            Operation::Copy { to, from, size, may_overlap, .. } => {
                self.copy([to, from, size], may_overlap)
            }
            Operation::Fill { to, byte, size, .. } => self.fill([to, byte, size]),
            Operation::Allocate { size, .. } => self.allocate(results[0], size),
            Operation::Atomic { op, address, value } => self.atomic(op, results[0], address, value),
            Operation::CompareExchange { address, expected, new } => {
                self.compare_exchange(results[0], address, expected, new);
            }
            Operation::Call(ref call) => self.call(call, results),
            Operation::Intrinsic(intrinsic, ref operands) => {
                self.intrinsic(intrinsic, operands, results)
            }
            Operation::Assembly(_) => unreachable!("`handles` refuses assembly"),
        }
    }

    fn terminator(&mut self, terminator: &Terminator) {
        match *terminator {
            Terminator::Jump(to) => self.go_to(to),
            Terminator::Branch { condition, then, otherwise, .. } => {
                let holds = self.test(condition);
                if self.next == Some(then) {
                    self.go_to_if(!holds, otherwise);
                } else {
                    self.go_to_if(holds, then);
                    self.go_to(otherwise);
                }
            }
            Terminator::Switch { value, ref cases, default } => {
                let mut cases = cases.clone();
                cases.sort_unstable();
                self.fetch_extended(RAX, value, false);
                self.next = None;
                self.search(&cases, default);
            }
            Terminator::SetJump { buffer, result, first, again } => {
                self.set_jump(buffer, result, first, again)
            }
            Terminator::Return(ref values) => {
                self.pass_results(values);
                self.epilogue();
            }
            Terminator::Unreachable => self.code.trap(),
        }
    }

    /// Sets the flags, and gives what then holds if the condition is true.
    pub fn test(&mut self, condition: Value) -> Condition {
        if self.location(condition) == Location::Flags {
            return self.flags;
        }
        let operand = self.operand(condition, RAX);
        self.code.with_number(Arithmetic::Cmp, 1, operand, 0);
        !Condition::EQUAL
    }

    fn go_to(&mut self, block: BlockId) {
        if self.next != Some(block) {
            self.jumps.push((self.code.jump(), block));
        }
    }

    fn go_to_if(&mut self, condition: Condition, block: BlockId) {
        self.jumps.push((self.code.jump_if(condition), block));
    }

    /// A binary search for `rax` among sorted cases.
    fn search(&mut self, cases: &[(u64, BlockId)], default: BlockId) {
        if cases.len() <= FEW_CASES {
            cases.iter().for_each(|case| self.try_case(*case));
            return self.go_to(default);
        }
        let middle = cases.len() / 2;
        self.try_case(cases[middle]);
        let higher = self.code.jump_if(Condition::ABOVE);
        self.search(&cases[..middle], default);
        self.code.land(higher);
        self.search(&cases[middle + 1..], default);
    }

    fn try_case(&mut self, (label, block): (u64, BlockId)) {
        if let Ok(label) = i32::try_from(label) {
            self.code.with_number(Arithmetic::Cmp, 8, RAX, label);
        } else {
            self.code.mov_number(RCX, label as i64);
            self.code.arithmetic(Arithmetic::Cmp, 8, RAX, RCX);
        }
        self.go_to_if(Condition::EQUAL, block);
    }

    fn set_jump(&mut self, buffer: Value, result: Value, first: BlockId, again: BlockId) {
        self.fetch(RDI, buffer);
        let resumption = self.code.lea_destination();
        for (register, cell) in jump_buffer() {
            self.code.store(8, cell, register);
        }
        self.code.mov_number(RAX, 0);
        self.code.land(resumption);
        self.deliver(result, RAX);
        self.code.with_number(Arithmetic::Cmp, 4, RAX, 0);
        self.go_to_if(!Condition::EQUAL, again);
        self.go_to(first);
    }

    pub fn long_jump(&mut self, buffer: Value, code: Value) {
        self.fetch(RDI, buffer);
        self.fetch(RAX, code);
        for (register, cell) in jump_buffer() {
            self.code.mov(if register == RAX { RCX } else { register }, cell);
        }
        self.code.jump_indirect(RCX);
    }
}

/// The buffer at `rdi`, laid out as the LLVM back end has it. `rax` stands for where to resume.
fn jump_buffer() -> impl Iterator<Item = (Register, Memory)> {
    let [rbx, r12, r13, r14, r15] = PRESERVED;
    let cells = (0..).map(|index| Memory::at(RDI, 8 * index));
    [rbx, RBP, r12, r13, r14, r15, RAX, RSP].into_iter().zip(cells)
}
