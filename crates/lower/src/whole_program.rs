//! What can be improved only when all of a program is known.

use ir::{Chunk, Definition, Escapes, Item, Operation};
use model::RoutineId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::guesses::{IndirectCall, guess_callees};
use crate::imports::Powers;
use crate::{Demand, Emitter, Program, Table, factories};

/// What lowering leaves for [`Program::improve`].
#[derive(Debug, Default)]
pub struct Notes {
    pub(crate) indirect_calls: Vec<IndirectCall>,
    /// The constructors that cannot raise, unless one of those that they call does.
    pub(crate) quiet_constructors: FxHashMap<RoutineId, Vec<RoutineId>>,
    /// Some code outside System stores a class through a pointer.
    pub(crate) stamps_instances: bool,
    pub(crate) powers: Powers,
}

impl Notes {
    pub fn add(&mut self, other: Notes) {
        self.stamps_instances |= other.stamps_instances;
        self.powers.add(other.powers);
        self.indirect_calls.extend(other.indirect_calls);
        self.quiet_constructors.extend(other.quiet_constructors);
    }

    /// The depth ends a circle of calls.
    fn is_quiet(&self, constructor: RoutineId, depth: u32) -> bool {
        let called = self.quiet_constructors.get(&constructor).filter(|it| it.len() <= 1);
        depth > 0 && called.is_some_and(|it| it.iter().all(|&it| self.is_quiet(it, depth - 1)))
    }
}

impl Program<'_> {
    /// Rewrites the items of a finished program. It reaches nothing new.
    pub fn improve(self, items: &mut Vec<Item>, notes: &Notes, reached: &[Demand]) {
        if self.options.optimize {
            self.optimize(items, notes, reached);
        }
        self.fit_to_chip(items, reached);
    }

    fn optimize(self, items: &mut [Item], notes: &Notes, reached: &[Demand]) {
        self.drop_idle_guards(items, notes, reached);
        let escapes = Escapes::of(items);
        escapes.freeze_unwritten(items);
        self.allow_for_faults(items, reached, &escapes);
        if notes.powers.shares_memory || self.can_be_called_back(reached, &escapes) {
            self.allow_for_others(items);
        } else if self.model.target.bare_metal {
            // A device may read and write memory too.
            self.share_memory(items);
        } else {
            // Reference counts then need not ask whether there are other threads.
            self.raise_system_flag("RunsAlone", items);
        }
        if self.places_instances(notes, reached) {
            items.iter_mut().for_each(Item::let_elements_overlap_variables);
        }
        if !self.model.target.bare_metal {
            if notes.powers.unprotects || items.iter().any(makes_system_calls) {
                self.allow_patches(items, reached);
            }
            guess_callees(self.model, items, &notes.indirect_calls, (reached, &escapes));
            items.iter_mut().for_each(align_to_pages);
        }
    }

    /// Whether an instance may lie in memory that the program chose, such as a dynamic array's.
    fn places_instances(self, notes: &Notes, reached: &[Demand]) -> bool {
        let root = self.model.root_class();
        let stamp = root.and_then(|root| self.model.method_named(root, "InitInstance"));
        notes.stamps_instances || stamp.is_some_and(|it| reached.contains(&Demand::Routine(it)))
    }

    /// A program may unprotect the tables of a class, and change them.
    fn allow_patches(self, items: &mut [Item], reached: &[Demand]) {
        let is_of_class = |demand: &&Demand| match **demand {
            Demand::Table(Table::Vmt(_) | Table::InterfaceMethods(..)) => true,
            Demand::Table(Table::TypeInfo(ty)) => self.model.is_class(ty),
            _ => false,
        };
        let tables: FxHashSet<_> =
            reached.iter().filter(is_of_class).map(|it| it.symbol(self.model)).collect();
        for item in items {
            if let Definition::Data(data) = &mut item.definition {
                data.changes_unseen |= tables.contains(&item.symbol);
            }
        }
    }

    fn drop_idle_guards(self, items: &mut [Item], notes: &Notes, reached: &[Demand]) {
        const LONGEST_CHAIN: u32 = 32;
        let mut emitter = Emitter::new(self);
        for demand in reached {
            if let Demand::Factory(factory) = *demand
                && notes.is_quiet(factory.constructor, LONGEST_CHAIN)
            {
                factories::define(&mut emitter, factory, true);
            }
        }
        let better = emitter.finish().items.into_iter();
        let mut better: FxHashMap<_, _> = better.map(|item| (item.symbol.clone(), item)).collect();
        for item in items {
            if let Some(replacement) = better.remove(&item.symbol) {
                *item = replacement;
            }
        }
    }
}

fn makes_system_calls(item: &Item) -> bool {
    item.as_function().into_iter().flat_map(ir::Function::instructions).any(|instruction| {
        matches!(&instruction.operation, Operation::Assembly(assembly) if assembly.text.contains("syscall"))
    })
}

/// A vector access that straddles two pages costs as much as ten others. So an array or a record
/// that fits in one page lies in one. Only zeroed ones do, whose padding takes no room in the file.
fn align_to_pages(item: &mut Item) {
    const PAGE_SIZE: u64 = 4096;
    const LINE_SIZE: u64 = 64;
    if let Definition::Data(data) = &mut item.definition
        && !(data.read_only || data.thread_local)
        && let [Chunk::Zeros(size)] = *data.chunks()
    {
        let align = if size <= PAGE_SIZE { size.next_power_of_two() } else { LINE_SIZE };
        data.align = data.align.max(align);
    }
}
