//! Tables of names: those of a unit, of a type's members, of a routine's locals.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::RwLock;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use source::{Name, Span};

use crate::{Expr, FieldId, LabelId, PropertyId, RoutineId, TypeId, UnitId, VarId};

#[derive(Clone, Debug)]
pub enum Symbol {
    Type(TypeId),
    /// A true constant, or an `absolute` variable: the name stands for the expression.
    Value(Arc<Expr>),
    Variable(VarId),
    Field(FieldId),
    Routine(RoutineId),
    Property(PropertyId),
    Label(LabelId),
    Unit(UnitId),
    /// An index into the declaring front end's table of generics.
    Generic(u32),
    /// An index into the front end's table of routines that have no signature.
    Intrinsic(u32),
}

/// In a unit's scope, `Public` is its interface and `Private` its implementation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    StrictPrivate,
    Private,
    StrictProtected,
    Protected,
    Public,
    Published,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub symbol: Symbol,
    pub spelling: Name,
    pub span: Span,
    pub visibility: Visibility,
    /// Its place among the scope's declarations, from 0. [`Scope::insert`] sets it.
    pub position: u32,
}

impl Entry {
    pub fn predeclared(spelling: Name, symbol: Symbol) -> Entry {
        Entry { symbol, spelling, span: Span::NONE, visibility: Visibility::Public, position: 0 }
    }
}

/// Overloads, and generics with different numbers of parameters, share a name.
pub type Entries = SmallVec<[Entry; 1]>;

#[derive(Debug, Default)]
pub struct Scope {
    table: RwLock<Table>,
    /// The finished scope that this one continues. Its entries are copied when their name is changed.
    earlier: Option<Arc<Scope>>,
    /// One bit for each class of names, set if the scope has such a name. Most searches pass through
    /// most scopes, and this lets them do so without the lock.
    filter: [AtomicU64; FILTER_WORDS],
}

const FILTER_WORDS: usize = 8;

#[derive(Debug, Default)]
struct Table {
    entries: FxHashMap<Name, Entries>,
    count: u32,
}

impl Scope {
    fn filter_bit(&self, name: Name) -> (&AtomicU64, u64) {
        (&self.filter[name.index() / 64 % FILTER_WORDS], 1 << (name.index() % 64))
    }

    /// A scope that starts with all the entries of another, and never changes that one.
    pub fn continuing(earlier: Arc<Scope>) -> Scope {
        let table = RwLock::new(Table { count: earlier.count(), ..Table::default() });
        Scope { table, earlier: Some(earlier), filter: Default::default() }
    }

    fn change<T>(&self, name: Name, change: impl FnOnce(&mut Entries, &mut u32) -> T) -> T {
        let (word, bit) = self.filter_bit(name);
        word.fetch_or(bit, Ordering::Release);
        let Table { entries, count } = &mut *self.table.write();
        let inherited = || self.earlier.as_ref().map(|it| it.get(name)).unwrap_or_default();
        change(entries.entry(name).or_insert_with(inherited), count)
    }

    fn read<T>(&self, name: Name, read: impl FnOnce(&[Entry]) -> T) -> T {
        let (word, bit) = self.filter_bit(name);
        if word.load(Ordering::Acquire) & bit != 0
            && let Some(entries) = self.table.read().entries.get(&name)
        {
            return read(entries);
        }
        match &self.earlier {
            Some(earlier) => earlier.read(name, read),
            None => read(&[]),
        }
    }

    /// Adds an entry under its case-folded name.
    pub fn insert(&self, name: Name, entry: Entry) {
        self.change(name, |entries, count| {
            entries.push(Entry { position: *count, ..entry });
            *count += 1;
        });
    }

    /// Gives another meaning to the entry called `name` whose symbol `is_old`.
    pub fn replace(&self, name: Name, is_old: impl Fn(&Symbol) -> bool, new: Symbol) {
        self.change(name, |entries, _| {
            if let Some(entry) = entries.iter_mut().find(|entry| is_old(&entry.symbol)) {
                entry.symbol = new;
            }
        });
    }

    /// The entries called `name`, in order of declaration.
    pub fn get(&self, name: Name) -> Entries {
        self.read(name, |entries| Entries::from(entries))
    }

    pub fn first(&self, name: Name) -> Option<Entry> {
        self.read(name, |entries| entries.first().cloned())
    }

    /// How many entries are called `name`.
    pub fn count_of(&self, name: Name) -> u32 {
        self.read(name, |entries| entries.len() as u32)
    }

    /// The position that the next entry will get.
    pub fn count(&self) -> u32 {
        self.table.read().count
    }

    /// In no order, and perhaps with repeats.
    pub fn variables(&self) -> Vec<VarId> {
        let mut variables = self.earlier.as_ref().map(|it| it.variables()).unwrap_or_default();
        variables.extend(self.table.read().entries.values().flatten().filter_map(|entry| {
            match entry.symbol {
                Symbol::Variable(variable) => Some(variable),
                _ => None,
            }
        }));
        variables
    }

    /// The names that it has entries for, in no order, and perhaps with repeats.
    pub fn names(&self) -> Vec<Name> {
        let mut names = self.earlier.as_ref().map(|it| it.names()).unwrap_or_default();
        names.extend(self.table.read().entries.keys());
        names
    }

    /// Every entry, in order of declaration.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> =
            self.table.read().entries.values().flatten().cloned().collect();
        entries.extend(self.earlier.iter().flat_map(|earlier| earlier.entries()));
        entries.sort_by_key(|entry| entry.position);
        entries.dedup_by_key(|entry| entry.position);
        entries
    }
}
