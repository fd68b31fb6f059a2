//! How long each value lives. Instructions and terminators are numbered from 1, in the order that
//! their code is written; parameters are defined at 0.

use ir::{BlockId, Function, Operation, Terminator, Value};

/// The last use of a value that leaves its block.
const FOREVER: u32 = u32::MAX;

pub struct Lifetimes {
    /// For each value, where it is defined and where it is last used.
    spans: Vec<(u32, u32)>,
    /// For each position, the number of calls up to and including it.
    calls: Vec<u32>,
}

impl Lifetimes {
    pub fn of(function: &Function, order: &[BlockId]) -> Lifetimes {
        let mut lifetimes =
            Lifetimes { spans: vec![(0, 0); function.values.len()], calls: vec![0] };
        for (index, block) in order.iter().enumerate() {
            let block = function.block(*block);
            let start = if index == 0 { 0 } else { lifetimes.calls.len() as u32 };
            for instruction in &block.instructions {
                let operation = &instruction.operation;
                let is_call = matches!(
                    operation,
                    Operation::Call(_) | Operation::Copy { .. } | Operation::Fill { .. }
                );
                lifetimes.step(start, &operation.operands(), &instruction.results, is_call);
            }
            lifetimes.step(start, block.terminator.operands(), &[], false);
            if let Terminator::SetJump { result, .. } = block.terminator {
                lifetimes.spans[result.index()] = (0, FOREVER);
            }
        }
        lifetimes
    }

    fn step(&mut self, block_start: u32, operands: &[Value], results: &[Value], is_call: bool) {
        let position = self.calls.len() as u32;
        self.calls.push(self.calls[position as usize - 1] + u32::from(is_call));
        for operand in operands {
            let (defined, last_use) = &mut self.spans[operand.index()];
            *last_use = if *defined < block_start { FOREVER } else { position.max(*last_use) };
        }
        for result in results {
            self.spans[result.index()] = (position, position);
        }
    }

    /// Whether the value's last use is at `position`. It answers yes only once.
    pub fn end(&mut self, value: Value, position: u32) -> bool {
        let last_use = &mut self.spans[value.index()].1;
        let ends = *last_use == position;
        if ends {
            *last_use = FOREVER;
        }
        ends
    }

    pub fn leaves_block(&self, value: Value) -> bool {
        self.spans[value.index()].1 == FOREVER
    }

    /// Whether a value that stays in its block is needed after a call.
    pub fn outlives_call(&self, value: Value) -> bool {
        let (defined, last_use) = self.spans[value.index()];
        last_use > defined && self.calls[last_use as usize - 1] > self.calls[defined as usize]
    }
}
