//! Finds a function's loops, and the values that move on in each round of an innermost one.

use rustc_hash::FxHashSet;

use crate::addresses::Addresses;
use crate::{BinaryOp, BlockId, Function, Instruction, Operation, Value, ValueKind};

pub(crate) struct Loop {
    /// In reverse postorder, so each round starts in the first.
    pub blocks: Vec<BlockId>,
    pub is_innermost: bool,
    /// The blocks that run in every round that another follows, or some of them.
    certain: Vec<BlockId>,
}

impl Loop {
    pub fn all_in(function: &Function) -> Vec<Loop> {
        let order = function.reverse_postorder();
        let mut ranks = vec![0; function.blocks.len()];
        let mut predecessors = vec![Vec::new(); function.blocks.len()];
        for (rank, &block) in order.iter().enumerate() {
            ranks[block.index()] = rank;
            for next in function.block(block).terminator.successors() {
                predecessors[next.index()].push(block);
            }
        }
        let graph = Graph { ranks, predecessors };
        order.iter().filter_map(|&head| graph.loop_at(head)).collect()
    }

    pub fn instructions<'f>(
        &self,
        function: &'f Function,
    ) -> impl Iterator<Item = &'f Instruction> {
        self.blocks.iter().flat_map(|&block| &function.block(block).instructions)
    }

    /// The values that follow from a counter, which is a variable that each round steps.
    pub fn moving_values(&self, function: &Function, addresses: &Addresses) -> FxHashSet<Value> {
        let certain = self.certain.iter().flat_map(|&block| &function.block(block).instructions);
        let mut variables: FxHashSet<_> =
            certain.filter_map(|it| stepped(&it.operation, addresses)).collect();
        let mut moving = FxHashSet::default();
        for Instruction { operation, results, .. } in self.instructions(function) {
            let moves = match *operation {
                Operation::Store { address, value, .. } => {
                    if let Some(variable) = addresses.variable(address) {
                        match moving.contains(&value) {
                            true => variables.insert(variable),
                            false => variables.remove(&variable),
                        };
                    }
                    continue;
                }
                Operation::Load { address, .. } => {
                    moving.contains(&address)
                        || addresses.variable(address).is_some_and(|it| variables.contains(&it))
                }
                _ => operation.operands().iter().any(|operand| moving.contains(operand)),
            };
            moving.extend(results.iter().filter(|_| moves));
        }
        moving
    }

    /// The values that change in no even steps: elements, and variables that the loop assigns.
    pub fn erratic_values(
        &self,
        function: &Function,
        addresses: &Addresses,
        moving: &FxHashSet<Value>,
    ) -> FxHashSet<Value> {
        let operations = self.instructions(function).map(|it| &it.operation);
        let assigned: FxHashSet<_> = operations
            .filter(|it| stepped(it, addresses).is_none())
            .filter_map(|it| addresses.variable(it.written()?))
            .collect();
        let mut erratic = FxHashSet::default();
        for Instruction { operation, results, .. } in self.instructions(function) {
            let is_source = matches!(*operation, Operation::Load { address, .. }
                if moving.contains(&address)
                    || addresses.variable(address).is_some_and(|it| assigned.contains(&it)));
            if is_source || operation.operands().iter().any(|it| erratic.contains(it)) {
                erratic.extend(results.iter().copied());
            }
        }
        erratic
    }
}

/// The variable that a store adds something to.
fn stepped<'f>(store: &Operation, addresses: &Addresses<'f>) -> Option<(&'f ValueKind, i64)> {
    let Operation::Store { address, mut value, .. } = *store else { return None };
    let mut is_changed = false;
    loop {
        match *addresses.definition(value)? {
            Operation::Convert(_, operand) => value = operand,
            Operation::Binary(BinaryOp::Add | BinaryOp::Sub, old, _)
            | Operation::Offset { base: old, .. } => (value, is_changed) = (old, true),
            Operation::Load { address: source, .. } if is_changed => {
                return addresses
                    .variable(address)
                    .filter(|&it| addresses.variable(source) == Some(it));
            }
            _ => return None,
        }
    }
}

struct Graph {
    /// Each block's place in reverse postorder.
    ranks: Vec<usize>,
    predecessors: Vec<Vec<BlockId>>,
}

impl Graph {
    /// The blocks that jump back to `head`.
    fn latches(&self, head: BlockId) -> impl Iterator<Item = BlockId> {
        let from = self.predecessors[head.index()].iter().copied();
        from.filter(move |block| self.ranks[block.index()] >= self.ranks[head.index()])
    }

    fn loop_at(&self, head: BlockId) -> Option<Loop> {
        let mut pending: Vec<_> = self.latches(head).collect();
        let only_latch = Some(*pending.first()?).filter(|_| pending.len() == 1);
        let mut members = FxHashSet::from_iter([head]);
        while let Some(block) = pending.pop() {
            if self.ranks[block.index()] > self.ranks[head.index()] && members.insert(block) {
                pending.extend(&self.predecessors[block.index()]);
            }
        }
        let mut blocks: Vec<_> = members.into_iter().collect();
        blocks.sort_unstable_by_key(|block| self.ranks[block.index()]);
        let is_innermost = blocks[1..].iter().all(|&block| self.latches(block).next().is_none());
        let before = |block: &BlockId| match self.predecessors[block.index()][..] {
            [only] => Some(only),
            _ => None,
        };
        let certain = std::iter::successors(only_latch, before).chain([head]).collect();
        Some(Loop { blocks, is_innermost, certain })
    }
}
