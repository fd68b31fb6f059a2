//! Keeps the loops with which a program on a chip passes the time.

use crate::addresses::{Addresses, Region};
use crate::loops::Loop;
use crate::{Function, Instruction, Intrinsic, Operation};

impl Function {
    /// Each round of a loop that only counts is run.
    pub fn keep_delays(&mut self) {
        let addresses = Addresses::of(self);
        let only_counts = |instruction: &Instruction| match instruction.operation {
            Operation::Load { address, .. } | Operation::Store { address, .. } => {
                !matches!(addresses.region(address), Region::Pointee(_))
            }
            Operation::Call(_) | Operation::Copy { .. } | Operation::Fill { .. } => false,
            _ => true,
        };
        let delays = Loop::all_in(self).into_iter();
        let delays = delays.filter(|it| it.instructions(self).all(only_counts));
        let marks = delays.map(|it| (it.blocks[0], 0, Intrinsic::Commit)).collect();
        self.insert_marks(marks);
    }
}
