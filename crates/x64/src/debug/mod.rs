//! DWARF for all that this back end generates, as one more object. It has a compilation unit for
//! each unit of the program, and describes each type once, in the unit that declares it.
//!
//! The forms are those that fpc writes, because Lazarus's debugger knows no others.

mod entries;
mod lines;
mod marks;
mod types;

use std::collections::BTreeMap;
use std::path::Path;

use ir::{DebugType, DebugVariable, Definition, Dialect, FunctionDebug, Item, Symbol};
use rustc_hash::FxHashMap;

use self::entries::{Attribute, Entries, EntryId, Tag, Value, operation, signed};
use self::lines::LineTable;
pub use self::marks::Marks;
use crate::elf::{Object, Relocation, SectionId};

/// Where a function's lines and variables came to lie.
pub struct Placement<'a> {
    item: &'a Item,
    debug: &'a FunctionDebug,
    size: u64,
    marks: Marks,
}

impl<'a> Placement<'a> {
    /// `None` if the item has no debug information.
    pub(crate) fn new(item: &'a Item, size: u64, marks: Marks) -> Option<Placement<'a>> {
        Some(Placement { item, debug: item.as_function()?.debug.as_ref()?, size, marks })
    }
}

#[derive(Default)]
struct Unit<'a> {
    types: Vec<(&'a Symbol, &'a DebugType)>,
    variables: Vec<(&'a Item, &'a DebugVariable)>,
    /// Methods too.
    routines: Vec<&'a Placement<'a>>,
}

/// The object, unless there is nothing to describe. `items` is the whole program, sorted.
pub fn describe(
    items: &[&Item],
    mut placements: Vec<Placement>,
    dialect: Dialect,
) -> Option<Vec<u8>> {
    placements.first()?;
    placements.sort_unstable_by_key(|placement| &placement.item.symbol);
    let mut writer =
        Writer { entries: Entries::new(), dialect, index: None, methods: FxHashMap::default() };
    gather(items, &placements).iter().for_each(|(name, unit)| writer.unit(name, unit));
    Some(writer.entries.finish().into_bytes())
}

/// A method goes into the unit of its type, which a helper's is not declared in.
fn gather<'a>(items: &[&'a Item], placements: &'a [Placement]) -> BTreeMap<&'a str, Unit<'a>> {
    let (mut units, mut homes) = (BTreeMap::<&str, Unit>::new(), FxHashMap::default());
    for &item in items {
        if let Definition::DebugType(ty) = &item.definition {
            units.entry(&item.unit).or_default().types.push((&item.symbol, ty));
            homes.insert(&item.symbol, &item.unit);
        } else if let Some(variable) = item.as_data().and_then(|data| data.debug.as_ref()) {
            units.entry(&item.unit).or_default().variables.push((item, variable));
        }
    }
    for placement in placements {
        let home = placement.debug.owner.as_ref().map_or(&placement.item.unit, |it| homes[it]);
        units.entry(home).or_default().routines.push(placement);
    }
    units
}

struct Writer<'a> {
    entries: Entries<'a>,
    dialect: Dialect,
    /// The type of array indices, once the present unit has needed it.
    index: Option<EntryId>,
    /// The routines of the present unit, by the type that they lie in.
    methods: FxHashMap<Option<&'a Symbol>, Vec<&'a Placement<'a>>>,
}

impl<'a> Writer<'a> {
    fn unit(&mut self, name: &'a str, unit: &Unit<'a>) {
        const PASCAL: u64 = 9;
        const CASE_INSENSITIVE: u64 = 3;
        for routine in &unit.routines {
            self.methods.entry(routine.debug.owner.as_ref()).or_default().push(routine);
        }
        let lines = LineTable::write(&mut self.entries.object, &unit.routines);
        let ranges = write_ranges(&mut self.entries.object, &unit.routines);
        let attributes = [
            (Attribute::Name, Value::Text(main_file(name, unit))),
            (Attribute::Producer, Value::Text(ir::PRODUCER)),
            (Attribute::Language, Value::Unsigned(PASCAL)),
            (Attribute::IdentifierCase, Value::Unsigned(CASE_INSENSITIVE)),
            (Attribute::Lines, Value::Offset(SectionId::DebugLines, lines)),
            (Attribute::Ranges, Value::Offset(SectionId::DebugRanges, ranges)),
            (Attribute::LowAddress, Value::Nowhere),
        ];
        self.index = None;
        self.entries.open_unit(self.dialect, &attributes);
        unit.variables.iter().for_each(|(item, variable)| self.global(item, variable));
        self.routines(None);
        unit.types.iter().for_each(|(symbol, ty)| self.ty(symbol, ty));
        self.entries.close_unit();
    }

    fn global(&mut self, item: &'a Item, variable: &'a DebugVariable) {
        let is_thread_local = item.as_data().is_some_and(|data| data.thread_local);
        let attributes = [
            (Attribute::Name, Value::Text(&variable.name)),
            (Attribute::Type, Value::Type(&variable.ty)),
            (Attribute::External, Value::Flag(!variable.is_library)),
            (Attribute::Location, Value::Storage { symbol: &item.symbol, is_thread_local }),
        ];
        self.entries.leaf(Tag::Variable, &attributes);
    }

    fn routines(&mut self, owner: Option<&'a Symbol>) {
        self.methods.remove(&owner).into_iter().flatten().for_each(|it| self.routine(it));
    }

    /// Lazarus puts the type's name before a method's. gdb goes by the link name.
    fn routine(&mut self, Placement { item, debug, size, marks }: &'a Placement) {
        let within = debug.owner.as_ref().and(debug.name.rsplit_once('.'));
        let attributes = [
            (Attribute::Name, Value::Text(within.map_or(&debug.name, |(_, name)| name))),
            (Attribute::LinkName, Value::Text(&debug.name)),
            (Attribute::External, Value::Flag(true)),
            (Attribute::LowAddress, Value::Address(&item.symbol, 0)),
            (Attribute::HighAddress, Value::Address(&item.symbol, *size)),
        ];
        self.entries.open(Tag::Routine, &attributes);
        for ((_, variable), offset) in debug.variables.iter().zip(&marks.variables) {
            self.local(variable, *offset);
        }
        self.entries.close();
    }

    fn local(&mut self, variable: &'a DebugVariable, offset: i32) {
        let mut location = vec![operation::FROM_RBP];
        signed(&mut location, offset.into());
        location.extend(variable.indirect.then_some(operation::DEREFERENCE));
        let attributes = [
            (Attribute::Name, Value::Text(&variable.name)),
            (Attribute::Type, Value::Type(&variable.ty)),
            (Attribute::Location, Value::Expression(&location)),
            (Attribute::Artificial, Value::Flag(true)),
        ];
        let count = attributes.len() - usize::from(&*variable.name != ir::RECEIVER);
        let tag = if variable.parameter.is_some() { Tag::Parameter } else { Tag::Variable };
        self.entries.leaf(tag, &attributes[..count]);
    }
}

/// Lazarus takes a unit's name from its file's.
fn main_file<'a>(name: &'a str, unit: &Unit<'a>) -> &'a str {
    let is_named =
        |file: &&str| Path::new(file).file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name));
    unit.routines.iter().map(|routine| &*routine.debug.files[0]).find(is_named).unwrap_or(name)
}

/// Gives the list's offset.
fn write_ranges<'a>(object: &mut Object<'a>, routines: &[&Placement<'a>]) -> u64 {
    let start = object[SectionId::DebugRanges].size();
    for routine in routines {
        let code = object.symbol(routine.item.symbol.as_str());
        for offset in [0, routine.size as i64] {
            object[SectionId::DebugRanges].refer(Relocation::Address64, code, offset);
        }
    }
    object[SectionId::DebugRanges].add_zeros(16);
    start
}
