//! Guards a stack that no hardware guards.
//!
//! The room that a function needs, with all that it calls, is estimated from its slots. Most
//! functions leave the test to a caller. One that recurses, needs much, or may be called from
//! anywhere *claims* its room on entry, by calling a routine that fails if the stack has less left.

use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::call_graph::{callees, function_names};
use crate::{
    Builder, Call, Definition, Escapes, Frequency, Function, Inlining, Instruction, Item, Linkage,
    Operation, Position, Signature, Symbol, Type, Value, ValueKind,
};

/// What any callee may take before it claims anything.
const ALLOWANCE: u64 = 256;
/// The most that a caller claims for a callee which it may never call.
const LARGEST_SHARE: u64 = 1024;
const SAVED_REGISTERS: u64 = 48;
/// What a longer function spills cannot be guessed, so it claims, which sees its true frame.
const MOST_SPILLS: u64 = 512;

pub struct StackGuard {
    /// Takes a number of bytes.
    pub claim: Symbol,
    pub pointer_size: u64,
    pub is_optimized: bool,
}

#[derive(Clone, Copy, Default)]
struct Need {
    frame: u64,
    /// The part of the frame that is certain.
    slots: u64,
    /// That of the most needy callee.
    below: u64,
    claims: bool,
}

impl Need {
    /// What its callers must allow for.
    fn share(self) -> u64 {
        if self.claims { self.frame.min(ALLOWANCE) } else { self.frame + self.below }
    }
}

impl StackGuard {
    /// The items for which `may_claim` does not hold are covered by their callers.
    pub fn apply(
        &self,
        program: &mut Vec<Item>,
        escapes: &Escapes,
        may_claim: impl Fn(&Item) -> bool,
    ) {
        let needs = Estimate::of(program, escapes, &may_claim, self.is_optimized);
        let mut bodies = Vec::new();
        for (item, need) in program.iter_mut().zip(needs) {
            let (may_claim, Definition::Function(function)) =
                (may_claim(item), &mut item.definition)
            else {
                continue;
            };
            if may_claim {
                self.claim_allocations(function, need.below);
            }
            if need.claims {
                // Inlined, its frame would be made before the claim.
                function.attributes.inlining = Inlining::Never;
                self.claim_on_entry(function, need.below);
                if need.slots > ALLOWANCE {
                    bodies.push(self.claim_before_entry(item, need.slots));
                }
            }
        }
        program.extend(bodies);
    }

    fn claim_of(&self, function: &mut Function, size: Value, position: Position) -> Instruction {
        let call = Call {
            callee: function.add_value(Type::Ptr, ValueKind::Symbol(self.claim.clone(), 0)),
            signature: Signature::new(&[function.type_of(size)], &[]),
            arguments: smallvec![size],
            frequency: Frequency::Usual,
            is_inert: false,
            is_apart: false,
        };
        Instruction { results: smallvec![], operation: Operation::Call(call.into()), position }
    }

    fn claim_on_entry(&self, function: &mut Function, size: u64) {
        let size = function.add_value(Type::int(self.pointer_size), ValueKind::Int(size));
        let claim = self.claim_of(function, size, Position::default());
        function.blocks[0].instructions.insert(0, claim);
    }

    /// The callees' room is claimed anew under each allocation.
    fn claim_allocations(&self, function: &mut Function, below: u64) {
        for block in 0..function.blocks.len() {
            for instruction in std::mem::take(&mut function.blocks[block].instructions) {
                let position = instruction.position;
                let mut sequence = vec![instruction];
                if let Operation::Allocate { size, .. } = sequence[0].operation {
                    let below = function.add_value(function.type_of(size), ValueKind::Int(below));
                    sequence.insert(0, self.claim_of(function, size, position));
                    sequence.push(self.claim_of(function, below, position));
                }
                function.blocks[block].instructions.extend(sequence);
            }
        }
    }

    /// A large frame could reach past the stack's end before its first instruction. So the item
    /// becomes a function that claims and then calls the body, which is returned.
    fn claim_before_entry(&self, item: &mut Item, size: u64) -> Item {
        let signature = item.as_function().expect("only functions claim").signature.clone();
        let name = Symbol::from(format!("{}$body", item.symbol));
        let mut ir = Builder::new(signature.clone(), self.pointer_size);
        let arguments: Vec<_> =
            (0..signature.parameters.len()).map(|it| ir.parameter(it)).collect();
        let body = ir.symbol(&name);
        let results = ir.call(body, signature, &arguments);
        ir.ret(&results);
        let mut entry = ir.finish();
        self.claim_on_entry(&mut entry, size.min(i32::MAX as u64));
        let definition = std::mem::replace(&mut item.definition, Definition::Function(entry));
        Item { linkage: Linkage::Unique, ..Item::new(name, item.unit.clone(), definition) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Ahead,
    Open,
    Done,
}

/// A walk of the call graph, depth first.
struct Estimate<'a> {
    program: &'a [Item],
    items: FxHashMap<&'a Symbol, usize>,
    needs: Vec<Need>,
    visits: Vec<Visit>,
    is_optimized: bool,
}

impl<'a> Estimate<'a> {
    fn of(
        program: &'a [Item],
        escapes: &Escapes,
        may_claim: &impl Fn(&Item) -> bool,
        is_optimized: bool,
    ) -> Vec<Need> {
        let items = function_names(program).collect();
        let (needs, visits) =
            (vec![Need::default(); program.len()], vec![Visit::Ahead; program.len()]);
        let mut estimate = Estimate { program, items, needs, visits, is_optimized };
        // Where a circle of calls is cut must not depend on the order of the items.
        let mut roots: Vec<_> = (0..program.len()).collect();
        roots.sort_unstable_by_key(|&index| &program[index].symbol);
        roots.into_iter().for_each(|root| estimate.walk(root, escapes, may_claim));
        estimate.needs
    }

    /// `None` stands for code that is not known here.
    fn callees(&self, index: usize) -> Vec<Option<usize>> {
        let Some(function) = self.program[index].as_function() else { return Vec::new() };
        callees(function, function.instructions()).map(|it| self.items.get(it?).copied()).collect()
    }

    fn walk(&mut self, root: usize, escapes: &Escapes, may_claim: &impl Fn(&Item) -> bool) {
        let mut path = Vec::from_iter(self.open(root));
        while let Some((index, callees)) = path.last_mut() {
            match callees.pop() {
                Some(Some(callee)) if self.visits[callee] == Visit::Open => {
                    self.needs[callee].claims = true;
                }
                Some(callee) => path.extend(callee.and_then(|it| self.open(it))),
                None => {
                    let item = &self.program[*index];
                    self.close(*index, may_claim(item), escapes.contains(&item.symbol));
                    path.pop();
                }
            }
        }
    }

    fn open(&mut self, index: usize) -> Option<(usize, Vec<Option<usize>>)> {
        let function =
            self.program[index].as_function().filter(|_| self.visits[index] == Visit::Ahead)?;
        let slots = function.slots.iter().map(|slot| slot.size.next_multiple_of(slot.align));
        let (slots, values) = (slots.sum(), function.values.len() as u64);
        let spills = if self.is_optimized { values / 4 } else { values * 2 };
        let frame = slots + spills.min(MOST_SPILLS) + SAVED_REGISTERS;
        self.needs[index] = Need { frame, slots, below: 0, claims: spills > MOST_SPILLS };
        self.visits[index] = Visit::Open;
        Some((index, self.callees(index)))
    }

    fn close(&mut self, index: usize, may_claim: bool, is_addressed: bool) {
        let share = |callee: Option<usize>| match callee {
            Some(callee) if self.reports_errors(callee) => 0,
            Some(callee) => self.needs[callee].share(),
            None => ALLOWANCE,
        };
        let below = self.callees(index).into_iter().map(share).max().unwrap_or(0);
        let need = &mut self.needs[index];
        let limit = if is_addressed { ALLOWANCE } else { LARGEST_SHARE };
        (need.below, need.claims) =
            (below, may_claim && (need.claims || need.frame + below > limit));
        self.visits[index] = Visit::Done;
    }

    /// The runtime keeps a reserve for such code.
    fn reports_errors(&self, index: usize) -> bool {
        self.program[index].as_function().is_some_and(|it| it.attributes.no_return)
            && self.needs[index].slots <= ALLOWANCE
            && !self.needs[index].claims
    }
}
