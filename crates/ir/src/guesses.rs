//! Turns an indirect call into direct ones, each behind a test of the pointer, so that they can be
//! inlined. The indirect call remains for any other pointer, so a wrong guess is only slower.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::{
    Access, Block, BlockId, Call, Comparison, Function, Instruction, Operation, Position, Symbol,
    Terminator, Type, Value, ValueKind,
};

impl Function {
    /// Rewrites the calls through these pointers. The guesses must have their call's signature.
    pub fn guess_callees(&mut self, guesses: &FxHashMap<Value, &[Symbol]>, pointer_size: u64) {
        for home in 0..self.blocks.len() {
            for index in (0..self.blocks[home].instructions.len()).rev() {
                if let Operation::Call(call) = &self.blocks[home].instructions[index].operation
                    && let Some(guesses) = guesses.get(&call.callee)
                {
                    self.guess_callee((home, index), guesses, pointer_size);
                }
            }
        }
    }

    fn guess_callee(
        &mut self,
        (home, index): (usize, usize),
        guesses: &[Symbol],
        pointer_size: u64,
    ) {
        let rest = self.blocks[home].instructions.split_off(index + 1);
        let Some(Instruction { results, operation: Operation::Call(call), position }) =
            self.blocks[home].instructions.pop()
        else {
            unreachable!("the instruction is a call")
        };
        let mut slots = SmallVec::new();
        let mut instructions = Vec::new();
        for result in results {
            let ty = self.type_of(result);
            let address = self.add_slot(ty.size(pointer_size).next_power_of_two(), 8);
            let operation = Operation::Load { address, access: Access::aligned(8) };
            instructions.push(Instruction { results: smallvec![result], operation, position });
            slots.push((ty, address));
        }
        instructions.extend(rest);
        let block = &mut self.blocks[home];
        let terminator = std::mem::replace(&mut block.terminator, Terminator::Unreachable);
        let terminator_position = std::mem::replace(&mut block.terminator_position, position);
        self.blocks.push(Block { instructions, terminator, terminator_position });

        let after = BlockId(self.blocks.len() as u32 - 1);
        let pointer = call.callee;
        let mut site = Site { function: self, call: *call, slots, after, position };
        // The last guess is all but certain, once the others have failed.
        let (mut next, mut expected) = (site.call(pointer), Some(true));
        for guess in guesses.iter().rev() {
            next = site.test(guess, next, expected.take());
        }
        self.blocks[home].terminator = Terminator::Jump(next);
    }
}

/// A call that has been taken out of its block.
struct Site<'a> {
    function: &'a mut Function,
    call: Call,
    /// Where the results go.
    slots: SmallVec<[(Type, Value); 2]>,
    after: BlockId,
    position: Position,
}

impl Site<'_> {
    fn call(&mut self, callee: Value) -> BlockId {
        let result = |&(ty, _): &(Type, Value)| self.function.add_value(ty, ValueKind::Computed);
        let results: SmallVec<[Value; 2]> = self.slots.iter().map(result).collect();
        let call = Operation::Call(Box::new(Call { callee, ..self.call.clone() }));
        let mut instructions = vec![self.instruction(&results, call)];
        for (&value, &(_, address)) in results.iter().zip(&self.slots) {
            let store = Operation::Store { address, value, access: Access::aligned(8) };
            instructions.push(self.instruction(&[], store));
        }
        self.block(instructions, Terminator::Jump(self.after))
    }

    fn test(&mut self, guess: &Symbol, otherwise: BlockId, expected: Option<bool>) -> BlockId {
        let pointer = self.call.callee;
        let code = self.function.add_value(Type::Ptr, ValueKind::Symbol(guess.clone(), 0));
        let condition = self.function.add_value(Type::I1, ValueKind::Computed);
        let compare =
            self.instruction(&[condition], Operation::Compare(Comparison::Eq, pointer, code));
        let then = self.call(code);
        self.block(vec![compare], Terminator::Branch { condition, then, otherwise, expected })
    }

    fn instruction(&self, results: &[Value], operation: Operation) -> Instruction {
        Instruction { results: results.into(), operation, position: self.position }
    }

    fn block(&mut self, instructions: Vec<Instruction>, terminator: Terminator) -> BlockId {
        let blocks = &mut self.function.blocks;
        blocks.push(Block { instructions, terminator, terminator_position: self.position });
        BlockId(blocks.len() as u32 - 1)
    }
}
