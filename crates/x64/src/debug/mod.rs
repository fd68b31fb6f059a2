//! DWARF for all that this back end generates. Each unit of the program is a compilation unit and an
//! object of its own, which is written again only when what it describes has changed. A type is
//! described once, in the unit that declares it.
//!
//! The entries are those that fpc writes, because Lazarus's debugger knows no others.

mod lines;
mod marks;
mod sections;
mod types;
mod unit;

use std::sync::Arc;

use ir::{Data, DebugType, DebugVariable, Definition, Dialect, FunctionDebug, Item, Symbol};
use link::{Object, Symbols};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use self::marks::Marks;
use self::marks::Row;

/// What a debugger is told of one item.
pub struct Description {
    symbol: Symbol,
    unit: Arc<str>,
    subject: Subject,
}

enum Subject {
    Type(DebugType),
    Variable { variable: DebugVariable, is_thread_local: bool },
    Routine(Routine),
}

/// Where a function's lines and variables came to lie.
struct Routine {
    debug: FunctionDebug,
    size: u64,
    rows: Box<[Row]>,
    /// Each described variable's offset in the frame.
    offsets: Box<[i32]>,
}

impl Description {
    fn new(item: &Item, subject: Subject) -> Description {
        Description { symbol: item.symbol.clone(), unit: item.unit.clone(), subject }
    }

    pub(crate) fn of_routine(item: &Item, size: u64, marks: Marks) -> Option<Description> {
        let debug = FunctionDebug::clone(item.as_function()?.debug.as_ref()?);
        let routine =
            Routine { debug, size, rows: marks.rows[..].into(), offsets: marks.variables.into() };
        Some(Description::new(item, Subject::Routine(routine)))
    }

    pub(crate) fn of_variable(item: &Item, data: &Data) -> Option<Description> {
        let variable = DebugVariable::clone(data.debug.as_ref()?);
        Some(Description::new(
            item,
            Subject::Variable { variable, is_thread_local: data.thread_local },
        ))
    }

    pub(crate) fn of_type(item: &Item, ty: &DebugType) -> Description {
        Description::new(item, Subject::Type(ty.clone()))
    }
}

/// The described types that these lead to, as items again, for another back end to describe.
pub fn types_named<'a>(
    names: impl Iterator<Item = &'a Symbol>,
    all: &[&'a Arc<Description>],
) -> Vec<Item> {
    let (mut pending, mut items): (Vec<_>, _) = (names.collect(), Vec::new());
    let types = all.iter().take_while(|_| !pending.is_empty()).filter_map(|it| match &it.subject {
        Subject::Type(ty) => Some((&it.symbol, (&it.unit, ty))),
        _ => None,
    });
    let mut types: FxHashMap<_, _> = types.collect();
    while let Some(name) = pending.pop() {
        if let Some((unit, ty)) = types.remove(name) {
            pending.extend(ty.parts());
            items.push(Item::new(name, unit.clone(), Definition::DebugType(ty.clone())));
        }
    }
    items
}

/// The compilation units of the last program.
#[derive(Default)]
pub struct DebugUnits(FxHashMap<Arc<str>, Written>);

struct Written {
    /// In the order of their addresses. Holding them keeps those from being used again.
    members: Vec<Arc<Description>>,
    dialect: Dialect,
    object: Arc<Object>,
}

impl DebugUnits {
    /// The objects that describe a whole program, in the order of their units' names.
    pub fn describe(
        &mut self,
        descriptions: &[&Arc<Description>],
        dialect: Dialect,
        symbols: &Symbols,
    ) -> Vec<Arc<Object>> {
        let renew = |(name, mut members): (&Arc<str>, Vec<&Arc<Description>>)| {
            members.sort_unstable_by_key(|it| Arc::as_ptr(it));
            let addresses = members.iter().map(|it| Arc::as_ptr(it));
            let holds = |it: &Written| {
                it.dialect == dialect && it.members.iter().map(Arc::as_ptr).eq(addresses)
            };
            (!self.0.get(name).is_some_and(holds)).then(|| {
                let object = Arc::new(unit::write(name, &members, dialect, symbols));
                (
                    name.clone(),
                    Written { members: members.into_iter().cloned().collect(), dialect, object },
                )
            })
        };
        let units = gather(descriptions);
        let mut names: Vec<_> = units.keys().copied().collect();
        let renewed: Vec<_> =
            Vec::from_iter(units).into_par_iter().with_max_len(1).filter_map(renew).collect();
        names.sort_unstable();
        self.0.extend(renewed);
        self.0.retain(|name, _| names.binary_search(&name).is_ok());
        names.into_iter().map(|name| self.0[name].object.clone()).collect()
    }
}

/// A method goes into the unit of its type, which a helper's is not declared in.
fn gather<'a>(all: &[&'a Arc<Description>]) -> FxHashMap<&'a Arc<str>, Vec<&'a Arc<Description>>> {
    let types = all.iter().filter(|it| matches!(it.subject, Subject::Type(_)));
    let homes: FxHashMap<_, _> = types.map(|it| (&it.symbol, &it.unit)).collect();
    let home = |description: &&'a Arc<Description>| match &description.subject {
        Subject::Routine(Routine { debug: FunctionDebug { owner: Some(owner), .. }, .. }) => {
            homes[owner]
        }
        _ => &description.unit,
    };
    let mut units: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (unit, &description) in all.par_iter().map(home).collect::<Vec<_>>().into_iter().zip(all) {
        units.entry(unit).or_default().push(description);
    }
    units
}
