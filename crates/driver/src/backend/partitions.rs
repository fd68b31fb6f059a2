//! Splits a program into partitions that are compiled, and cached, apart.
//!
//! An item's partition follows from its unit and a hash of its name, so an edit disturbs few
//! others. When optimising, a partition also borrows the small routines and constant tables that it
//! uses, and keeps to itself whatever no other partition names. What is borrowed is optimised once
//! for each borrower, so small units then share partitions.

use std::collections::{BTreeMap, BinaryHeap};
use std::hash::{BuildHasher, Hash};

use ir::{Definition, Frequency, Function, Inlining, Item, Linkage, Operation, Symbol, ValueKind};
use llvm::{Declaration, Member, Partition, Role};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// The most instructions that a partition should have of its own.
const PARTITION_SIZE: usize = 40_000;
/// The size of the largest routine that a partition's own code borrows.
const BORROWED_SIZE: usize = 120;
/// The same for a call that is seldom made.
const OCCASIONAL_SIZE: usize = 20;
/// How much larger a routine marked `inline` may be.
const HINT_FACTOR: usize = 4;
/// The size in bytes of the largest table that is borrowed.
const BORROWED_TABLE_SIZE: u64 = 512;

/// A program's items, sorted and found by any of their names.
pub struct Program<'a> {
    items: Vec<&'a Item>,
    by_name: FxHashMap<&'a Symbol, &'a Item>,
}

impl<'a> Program<'a> {
    /// Fails with a link name that two items claim.
    pub fn new(items: &'a [Item]) -> Result<Program<'a>, &'a Symbol> {
        let mut items: Vec<_> = items.iter().collect();
        items.par_sort_unstable_by_key(|item| (&item.symbol, !takes_room(item), &item.unit));
        items.dedup_by(|next, first| {
            next.symbol == first.symbol && (next.linkage == Linkage::Private || !takes_room(next))
        });
        let mut by_name = FxHashMap::default();
        for &item in &items {
            for name in names(item) {
                match by_name.insert(name, item) {
                    Some(other) if !takes_room(item) => _ = by_name.insert(name, other),
                    Some(other) if takes_room(other) && !std::ptr::eq(other, item) => {
                        return Err(name);
                    }
                    _ => {}
                }
            }
        }
        Ok(Program { items, by_name })
    }

    pub fn items(&self) -> &[&'a Item] {
        &self.items
    }

    /// The whole program as one partition.
    pub fn whole(&self, optimized: bool) -> Partition<'a> {
        self.complete(vec![self.owned().collect()], optimized, |_| false).remove(0)
    }

    /// Items that differ in `is_quick` never share a partition.
    pub fn split(
        &self,
        optimized: bool,
        is_quick: impl Fn(&Item) -> bool + Sync,
    ) -> Vec<Partition<'a>> {
        let owned: Vec<_> = self.owned().collect();
        let kinds: Vec<_> = owned.par_iter().map(|item| is_quick(item)).collect();
        let mut units: BTreeMap<_, Vec<&Item>> = BTreeMap::new();
        for (item, kind) in owned.into_iter().zip(kinds) {
            units.entry((&item.unit, kind)).or_default().push(item);
        }
        let is_small = |unit: &Vec<&Item>| optimized && total_size(unit) < PARTITION_SIZE / 2;
        let (small, large): (Vec<_>, Vec<_>) = units.into_values().partition(is_small);
        let mut groups = scatter(small.concat(), |item| &*item.unit);
        groups.extend(large.into_iter().flat_map(|unit| scatter(unit, |item| &item.symbol)));
        self.complete(groups, optimized, is_quick)
    }

    /// The items that belong to exactly one partition.
    fn owned(&self) -> impl Iterator<Item = &'a Item> {
        self.items.iter().copied().filter(|it| takes_room(it) && it.linkage != Linkage::Private)
    }

    fn complete(
        &self,
        groups: Vec<Vec<&'a Item>>,
        optimized: bool,
        is_quick: impl Fn(&Item) -> bool + Sync,
    ) -> Vec<Partition<'a>> {
        // The quick back end describes types once for the whole program.
        let partition = |items: Vec<&'a Item>| {
            let has_types = !items.first().is_some_and(|item| is_quick(item));
            self.partition(items, optimized, has_types)
        };
        let mut partitions: Vec<_> = groups.into_par_iter().map(partition).collect();
        if optimized {
            self.localize(&mut partitions);
        }
        partitions
    }

    fn partition(&self, own: Vec<&'a Item>, optimized: bool, has_types: bool) -> Partition<'a> {
        let mut seen: FxHashSet<&Symbol> = own.iter().flat_map(|item| names(item)).collect();
        let mut members: Vec<_> =
            own.iter().map(|item| Member { item, role: Role::Shared }).collect();
        if optimized {
            self.borrow(&mut members, &mut seen);
        }
        let mut declarations = Vec::new();
        let mut next = 0;
        while let Some(&Member { item, .. }) = members.get(next) {
            next += 1;
            let types = if has_types { item.debug_types() } else { Vec::new() };
            for symbol in item.references().chain(types).filter(|symbol| seen.insert(symbol)) {
                let Some(&item) = self.by_name.get(symbol) else { continue };
                match Declaration::of(item) {
                    None => members.push(Member { item, role: Role::Local }),
                    Some(weak @ Declaration::Weak) => declarations.push((symbol, weak)),
                    _ if item.linkage == Linkage::Private => {
                        members.push(Member { item, role: Role::Local });
                    }
                    Some(declaration) if optimized => declarations.push((symbol, declaration)),
                    Some(_) => {}
                }
            }
        }
        Partition { members, declarations }
    }

    /// Follows calls and tables outward, with a size limit that shrinks at each step.
    fn borrow(&self, members: &mut Vec<Member<'a>>, seen: &mut FxHashSet<&'a Symbol>) {
        let mut pending: BinaryHeap<_> =
            members.iter().flat_map(|member| candidates(member.item, BORROWED_SIZE)).collect();
        while let Some((limit, symbol)) = pending.pop() {
            let Some(&item) = self.by_name.get(symbol) else { continue };
            let is_private = item.linkage == Linkage::Private && takes_room(item);
            if !seen.contains(symbol) && (is_private || is_worth_borrowing(item, limit)) {
                seen.extend(names(item));
                members.push(Member {
                    item,
                    role: if is_private { Role::Local } else { Role::Borrowed },
                });
                let rest = if item.as_data().is_some() { limit / 3 } else { limit * 3 / 4 };
                pending.extend(candidates(item, rest).filter(|(_, symbol)| {
                    item.as_function().is_some() || self.is_function(symbol)
                }));
            }
        }
    }

    fn is_function(&self, symbol: &Symbol) -> bool {
        self.by_name.get(symbol).is_some_and(|item| item.as_function().is_some())
    }

    /// Gives the optimiser a free hand with each item that only its own partition names.
    fn localize(&self, partitions: &mut [Partition<'a>]) {
        let mut shared = FxHashSet::default();
        for partition in &*partitions {
            let borrowed = partition.members.iter().filter(|it| it.role == Role::Borrowed);
            shared.extend(borrowed.map(|member| &member.item.symbol));
            shared
                .extend(partition.declarations.iter().map(|(name, _)| &self.by_name[name].symbol));
        }
        for Member { item, role } in partitions.iter_mut().flat_map(|it| &mut it.members) {
            // Other objects, and code that LLVM adds, may use an alias. Assembly defines labels.
            let is_public = item.linkage == Linkage::Exported
                || !item.aliases.is_empty()
                || item.as_function().is_some_and(|function| !function.labels.is_empty())
                || item.as_data().is_some_and(|data| data.changes_unseen);
            if *role == Role::Shared && !is_public && !shared.contains(&item.symbol) {
                *role = Role::Local;
            }
        }
    }
}

/// A measure of how long a partition takes to compile.
pub fn weight(partition: &Partition) -> usize {
    partition.members.iter().map(|member| size(member.item)).sum()
}

fn size(item: &Item) -> usize {
    item.as_function().map_or(1, Function::size)
}

fn takes_room(item: &Item) -> bool {
    matches!(item.definition, Definition::Function(_) | Definition::Data(_))
}

fn names(item: &Item) -> impl Iterator<Item = &Symbol> {
    std::iter::once(&item.symbol).chain(&item.aliases)
}

fn total_size(items: &[&Item]) -> usize {
    items.iter().map(|item| size(item)).sum()
}

/// Parts of about `PARTITION_SIZE`. Items with equal keys stay together.
fn scatter<'a, K: Hash>(items: Vec<&'a Item>, key: impl Fn(&'a Item) -> K) -> Vec<Vec<&'a Item>> {
    let count = total_size(&items).div_ceil(PARTITION_SIZE).next_power_of_two();
    let mut parts = vec![Vec::new(); count];
    for item in items {
        parts[FxBuildHasher.hash_one(key(item)) as usize % count].push(item);
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// What an item names, each with the size up to which it is worth borrowing. That is less for what
/// serves only in calls that are seldom made.
fn candidates(item: &Item, limit: usize) -> impl Iterator<Item = (usize, &Symbol)> {
    let mut uses: FxHashMap<&Symbol, Frequency> = FxHashMap::default();
    if let Some(function) = item.as_function() {
        for instruction in function.instructions() {
            let Operation::Call(call) = &instruction.operation else { continue };
            for value in instruction.operation.operands() {
                if let ValueKind::Symbol(symbol, _) = function.kind_of(value) {
                    let most = uses.entry(symbol).or_insert(call.frequency);
                    *most = call.frequency.max(*most);
                }
            }
        }
    }
    item.references().filter_map(move |symbol| match uses.get(symbol) {
        Some(Frequency::Crowded | Frequency::Rare) => None,
        Some(Frequency::Occasional) => Some((limit.min(OCCASIONAL_SIZE), symbol)),
        Some(Frequency::Once) => Some((limit / 2, symbol)),
        Some(Frequency::Usual) | None => Some((limit, symbol)),
    })
}

fn is_worth_borrowing(item: &Item, limit: usize) -> bool {
    match &item.definition {
        Definition::Function(function) => {
            let limit = match function.attributes.inlining {
                Inlining::Never => 0,
                Inlining::Default => limit,
                Inlining::Hint => limit * HINT_FACTOR,
                Inlining::Always => usize::MAX,
            };
            let is_assembly = |it: &ir::Instruction| matches!(it.operation, Operation::Assembly(_));
            let is_rare = function.attributes.cold || function.attributes.no_return;
            let cannot_inline = || function.sets_jump() || function.instructions().any(is_assembly);
            function.size() <= limit && !is_rare && !cannot_inline()
        }
        Definition::Data(data) => {
            let is_constant = data.read_only && !data.changes_unseen;
            limit > OCCASIONAL_SIZE && is_constant && data.size() <= BORROWED_TABLE_SIZE
        }
        Definition::DebugType(_) | Definition::WeakImport => false,
    }
}
