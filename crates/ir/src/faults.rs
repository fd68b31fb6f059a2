//! Makes sure that a store is done before any later operation that may fault.
//!
//! The optimiser takes it that nothing faults, so it drops a store that another overwrites, and keeps
//! a variable in a register throughout a loop. A [`Intrinsic::Commit`] between the store and the
//! operation prevents both, and costs no instruction. A function starts with nothing pending, and
//! commits before it calls or returns, so this holds after inlining too.
//!
//! A loop that can only fault by leaving an array need not commit the elements that it stores last,
//! and so can be vectorised.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::addresses::{Addresses, Region};
use crate::loops::Loop;
use crate::{
    BlockId, Function, Instruction, Intrinsic, Operation, SlotId, Symbol, Terminator, Value,
};

/// What may be read after a fault in a function.
pub struct Watched<'a> {
    /// The blocks after whose faults anything may be read, as by the handler of a `try`.
    pub blocks: &'a dyn Fn(BlockId) -> bool,
    /// The variables that matter in other blocks.
    pub globals: &'a [Symbol],
}

/// What holds at a point, whichever path leads there.
#[derive(Clone, Copy, PartialEq)]
struct State {
    /// A watched store may not have been committed.
    is_pending: bool,
    /// Among the first slots, those whose pointers have been followed without a fault.
    proven: u64,
}

impl State {
    const ON_ENTRY: State = State { is_pending: false, proven: 0 };

    fn join(self, other: State) -> State {
        State {
            is_pending: self.is_pending || other.is_pending,
            proven: self.proven & other.proven,
        }
    }
}

fn bit(slot: SlotId) -> u64 {
    1u64.checked_shl(slot.0).unwrap_or(0)
}

struct Analysis<'f> {
    function: &'f Function,
    addresses: Addresses<'f>,
    /// The addresses of the elements whose stores need no commit.
    spared: FxHashSet<Value>,
    /// In a function with a `try`, the slots to which its handler may have got a pointer.
    lent: FxHashSet<SlotId>,
    watched: &'f Watched<'f>,
}

impl Function {
    pub fn commit_before_faults(&mut self, watched: &Watched) {
        let addresses = Addresses::of(self);
        let innermost = Loop::all_in(self).into_iter().filter(|each| each.is_innermost);
        let spared = innermost.flat_map(|each| spared_in(&each, self, &addresses)).collect();
        let lent = if self.sets_jump() { addresses.leaked_slots() } else { FxHashSet::default() };
        let analysis = Analysis { function: self, addresses, spared, lent, watched };
        let mut marks = Vec::new();
        for (block, state) in analysis.states() {
            analysis.run(block, state, |index| marks.push((block, index, Intrinsic::Commit)));
        }
        self.insert_marks(marks);
    }
}

/// The elements that a round stores once it has followed its last pointer. There are none if what a
/// round reads can make it fault.
fn spared_in(each: &Loop, function: &Function, addresses: &Addresses) -> Vec<Value> {
    let moving = each.moving_values(function, addresses);
    let erratic = each.erratic_values(function, addresses, &moving);
    let (mut stored, mut overtaken) = (Vec::new(), FxHashSet::default());
    // For each block, the elements that the round may have stored since it last followed a pointer.
    let mut pending_at: FxHashMap<BlockId, FxHashSet<Value>> = FxHashMap::default();
    for &id in &each.blocks {
        let (block, mut pending) = (function.block(id), pending_at.remove(&id).unwrap_or_default());
        for Instruction { operation, .. } in &block.instructions {
            let pointers = || {
                accessed(operation).filter(|&it| matches!(addresses.region(it), Region::Pointee(_)))
            };
            if faults_on_values(operation, function)
                || pointers().any(|it| erratic.contains(&addresses.base(it)))
            {
                return Vec::new();
            }
            if pointers().next().is_some() {
                overtaken.extend(pending.drain());
            }
            let element = operation.written().filter(|it| moving.contains(it));
            pending.extend(element);
            stored.extend(element);
        }
        for next in block.terminator.successors().into_iter().filter(|_| !pending.is_empty()) {
            pending_at.entry(next).or_default().extend(&pending);
        }
    }
    stored.retain(|it| !overtaken.contains(it));
    stored
}

fn accessed(operation: &Operation) -> impl Iterator<Item = Value> {
    let read = match *operation {
        Operation::Load { address, .. } | Operation::Copy { from: address, .. } => Some(address),
        _ => None,
    };
    read.into_iter().chain(operation.written())
}

fn faults_on_values(operation: &Operation, function: &Function) -> bool {
    match *operation {
        Operation::Call(ref call) => !call.is_inert && !call.is_apart,
        Operation::Intrinsic(Intrinsic::Opaque, _) => true,
        Operation::Binary(_, operand, _) | Operation::Convert(_, operand) => {
            function.type_of(operand).is_float()
        }
        _ => false,
    }
}

impl Analysis<'_> {
    /// What holds on entry to each block.
    fn states(&self) -> Vec<(BlockId, State)> {
        let order = self.function.reverse_postorder();
        let mut states = vec![None; self.function.blocks.len()];
        states[0] = Some(State::ON_ENTRY);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in &order {
                let Some(state) = states[block.index()] else { continue };
                let state = self.run(block, state, |_| {});
                for next in self.function.block(block).terminator.successors() {
                    let known = &mut states[next.index()];
                    let joined = Some(known.map_or(state, |known| known.join(state)));
                    changed |= std::mem::replace(known, joined) != joined;
                }
            }
        }
        order.into_iter().filter_map(|block| Some((block, states[block.index()]?))).collect()
    }

    /// Gives the state at the block's end, and `commit` the index of each instruction that needs one.
    fn run(&self, id: BlockId, mut state: State, mut commit: impl FnMut(usize)) -> State {
        let (block, is_in_try) = (self.function.block(id), (self.watched.blocks)(id));
        for (index, instruction) in block.instructions.iter().enumerate() {
            let operation = &instruction.operation;
            if self.may_fault(operation, &mut state.proven) && std::mem::take(&mut state.is_pending)
            {
                commit(index);
            }
            if let Operation::Intrinsic(Intrinsic::CompilerFence | Intrinsic::Commit, _) = operation
            {
                state.is_pending = false;
            }
            let Some(address) = operation.written() else { continue };
            state.is_pending |= match self.addresses.region(address) {
                Region::Register(slot) => {
                    state.proven &= !bit(slot);
                    operation.is_volatile()
                }
                _ if self.spared.contains(&address) => false,
                Region::Global(symbol) => is_in_try || self.watched.globals.contains(symbol),
                Region::Pointee(_) => is_in_try,
                Region::Own => {
                    let is_lent =
                        self.addresses.slot(address).is_some_and(|it| self.lent.contains(&it));
                    is_in_try
                        && (operation.is_volatile() || is_lent || self.is_thread_local(address))
                }
            };
        }
        if state.is_pending && matches!(block.terminator, Terminator::Return(_)) {
            commit(block.instructions.len());
        }
        state
    }

    fn is_thread_local(&self, address: Value) -> bool {
        matches!(self.addresses.definition(address), Some(Operation::ThreadLocal(_)))
    }

    fn may_fault(&self, operation: &Operation, proven: &mut u64) -> bool {
        let mut follows = |address: Value| match self.addresses.region(address) {
            Region::Pointee(slot) => {
                let mask = slot.filter(|_| self.addresses.has_known_offset(address)).map_or(0, bit);
                std::mem::replace(proven, *proven | mask) & mask == 0
            }
            _ => false,
        };
        let mut faults = faults_on_values(operation, self.function);
        accessed(operation).for_each(|address| faults |= follows(address));
        faults
    }
}
