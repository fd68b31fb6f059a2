//! Writes one compilation unit: its variables and routines, and the types that it declares.

use std::path::Path;
use std::sync::Arc;

use gimli::constants::*;
use gimli::write::{
    Address, AttributeValue as Value, DebugInfoRef, Dwarf, Expression, LineProgram, Range,
    RangeList, Unit, UnitEntryId,
};
use gimli::{Encoding, Format, X86_64};
use ir::{DebugVariable, Dialect, Symbol};
use link::{Binding, Definition, Object, SymbolId, Symbols};
use rustc_hash::FxHashMap;

use super::{Description, Routine, Subject, lines, sections};

pub type Attribute = (DwAt, Value);

pub struct Writer<'a> {
    pub unit: Unit,
    pub dialect: Dialect,
    /// The type of array indices, once the unit has needed it.
    pub index: Option<UnitEntryId>,
    symbols: &'a Symbols,
    named: Vec<(SymbolId, bool)>,
    type_numbers: FxHashMap<&'a Symbol, usize>,
    /// The routines still to be described, by the type that they lie in.
    methods: FxHashMap<Option<&'a Symbol>, Vec<(Address, &'a Routine)>>,
}

pub fn text(text: &str) -> Value {
    Value::String(text.into())
}

pub fn write(
    name: &str,
    members: &[&Arc<Description>],
    dialect: Dialect,
    symbols: &Symbols,
) -> Object {
    let mut members: Vec<&Description> = members.iter().map(|it| &***it).collect();
    let key = |it: &&Description| (it.symbol.clone(), matches!(it.subject, Subject::Type(_)));
    members.sort_by_cached_key(key);
    members.dedup_by_key(|it| key(it));
    let encoding = Encoding { format: Format::Dwarf32, version: dialect as u16, address_size: 8 };
    let file = main_file(name, &members);
    let (named, type_numbers, methods) = Default::default();
    let unit = Unit::new(encoding, lines::program(encoding, file));
    let mut writer = Writer { unit, dialect, index: None, symbols, named, type_numbers, methods };
    writer.heading(file, &members);
    for Description { symbol, subject, .. } in &members {
        if let Subject::Variable { variable, is_thread_local } = subject {
            writer.global(symbol, variable, *is_thread_local);
        }
    }
    writer.routines(None, writer.unit.root());
    let types = members.iter().filter_map(|Description { symbol, subject, .. }| match subject {
        Subject::Type(ty) => Some((type_symbol(symbol, symbols), writer.ty(symbol, ty))),
        _ => None,
    });
    let types = types.collect();
    writer.finish(types)
}

/// A variable may have the name of a type.
fn type_symbol(symbol: &Symbol, symbols: &Symbols) -> SymbolId {
    symbols.intern(&format!("type {symbol}"))
}

/// Lazarus takes a unit's name from its file's.
fn main_file<'a>(name: &'a str, members: &[&'a Description]) -> &'a str {
    let mut files = members.iter().filter_map(|it| match &it.subject {
        Subject::Routine(routine) => Some(&*routine.debug.files[0]),
        _ => None,
    });
    let is_named =
        |file: &&str| Path::new(file).file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name));
    files.find(is_named).unwrap_or(name)
}

fn moved(address: Address, distance: u64) -> Address {
    match address {
        Address::Symbol { symbol, addend } => {
            Address::Symbol { symbol, addend: addend + distance as i64 }
        }
        Address::Constant(value) => Address::Constant(value + distance),
    }
}

impl<'a> Writer<'a> {
    pub fn add(
        &mut self,
        parent: UnitEntryId,
        tag: DwTag,
        attributes: impl IntoIterator<Item = Attribute>,
    ) -> UnitEntryId {
        let id = self.unit.add(parent, tag);
        let entry = self.unit.get_mut(id);
        attributes.into_iter().for_each(|(name, value)| entry.set(name, value));
        id
    }

    /// Says that an entry has a type, which may lie in any unit.
    pub fn of_type(&mut self, ty: &'a Symbol) -> Attribute {
        let number = *self.type_numbers.entry(ty).or_insert_with(|| {
            self.named.push((type_symbol(ty, self.symbols), false));
            self.named.len() - 1
        });
        (DW_AT_type, Value::DebugInfoRef(DebugInfoRef::Symbol(number)))
    }

    fn address(&mut self, symbol: &Symbol, is_thread_local: bool) -> Address {
        self.named.push((self.symbols.intern(symbol.as_str()), is_thread_local));
        Address::Symbol { symbol: self.named.len() - 1, addend: 0 }
    }

    fn heading(&mut self, file: &str, members: &[&'a Description]) {
        let mut ranges = Vec::new();
        for Description { symbol, subject, .. } in members {
            let Subject::Routine(routine) = subject else { continue };
            let begin = self.address(symbol, false);
            lines::add_sequence(&mut self.unit.line_program, begin, routine);
            ranges.push(Range::StartEnd { begin, end: moved(begin, routine.size) });
            self.methods.entry(routine.debug.owner.as_ref()).or_default().push((begin, routine));
        }
        let attributes = [
            (DW_AT_name, text(file)),
            (DW_AT_producer, text(ir::PRODUCER)),
            (DW_AT_language, Value::Language(DW_LANG_Pascal83)),
            (DW_AT_identifier_case, Value::IdentifierCase(DW_ID_case_insensitive)),
            (DW_AT_ranges, Value::RangeListRef(self.unit.ranges.add(RangeList(ranges)))),
            (DW_AT_low_pc, Value::Address(Address::Constant(0))),
        ];
        let root = self.unit.get_mut(self.unit.root());
        attributes.into_iter().for_each(|(name, value)| root.set(name, value));
    }

    fn global(&mut self, symbol: &Symbol, variable: &'a DebugVariable, is_thread_local: bool) {
        let mut location = Expression::new();
        location.op_addr(self.address(symbol, is_thread_local));
        if is_thread_local {
            location.op(DW_OP_GNU_push_tls_address);
        }
        let attributes = [
            (DW_AT_name, text(&variable.name)),
            self.of_type(&variable.ty),
            (DW_AT_external, Value::Flag(!variable.is_library)),
            (DW_AT_location, Value::Exprloc(location)),
        ];
        self.add(self.unit.root(), DW_TAG_variable, attributes);
    }

    pub fn routines(&mut self, owner: Option<&'a Symbol>, parent: UnitEntryId) {
        for (start, routine) in self.methods.remove(&owner).into_iter().flatten() {
            self.routine(parent, start, routine);
        }
    }

    /// Lazarus puts the type's name before a method's. gdb goes by the link name.
    fn routine(&mut self, parent: UnitEntryId, start: Address, routine: &'a Routine) {
        let debug = &routine.debug;
        let within = debug.owner.as_ref().and(debug.name.rsplit_once('.'));
        let attributes = [
            (DW_AT_name, text(within.map_or(&debug.name, |(_, name)| name))),
            (DW_AT_MIPS_linkage_name, text(&debug.name)),
            (DW_AT_external, Value::Flag(true)),
            (DW_AT_low_pc, Value::Address(start)),
            (DW_AT_high_pc, Value::Address(moved(start, routine.size))),
        ];
        let entry = self.add(parent, DW_TAG_subprogram, attributes);
        let mut blocks: Vec<(ir::Lines, UnitEntryId)> = Vec::new();
        for (lines, around) in debug.blocks() {
            let block =
                self.block(around.map_or(entry, |index| blocks[index].1), start, routine, &lines);
            blocks.push((lines, block));
        }
        for ((_, variable), offset) in debug.variables.iter().zip(&routine.offsets) {
            let block = blocks.iter().find(|it| Some(&it.0) == variable.lines.as_ref());
            self.local(block.map_or(entry, |it| it.1), variable, *offset);
        }
    }

    /// The code of these lines, wherever it lies.
    fn block(
        &mut self,
        parent: UnitEntryId,
        start: Address,
        routine: &Routine,
        lines: &ir::Lines,
    ) -> UnitEntryId {
        let ends = routine.rows.iter().skip(1).map(|row| row.offset.into()).chain([routine.size]);
        let rows = routine.rows.iter().zip(ends).filter(|(row, end)| {
            row.line.0 == 0 && lines.contains(&row.line.1) && u64::from(row.offset) < *end
        });
        let ranges = rows.map(|(row, end)| Range::StartEnd {
            begin: moved(start, row.offset.into()),
            end: moved(start, end),
        });
        let ranges = self.unit.ranges.add(RangeList(ranges.collect()));
        self.add(parent, DW_TAG_lexical_block, [(DW_AT_ranges, Value::RangeListRef(ranges))])
    }

    fn local(&mut self, routine: UnitEntryId, variable: &'a DebugVariable, offset: i32) {
        let mut location = Expression::new();
        location.op_breg(X86_64::RBP, offset.into());
        if variable.indirect {
            location.op_deref();
        }
        let attributes = [
            (DW_AT_name, text(&variable.name)),
            self.of_type(&variable.ty),
            (DW_AT_location, Value::Exprloc(location)),
        ];
        let receiver =
            (&*variable.name == ir::RECEIVER).then_some((DW_AT_artificial, Value::Flag(true)));
        let tag =
            if variable.parameter.is_some() { DW_TAG_formal_parameter } else { DW_TAG_variable };
        self.add(routine, tag, attributes.into_iter().chain(receiver));
    }

    /// Other units find the entry of each type by a symbol. gimli tells where an entry lies only by
    /// referring to it, so a second unit does that, and is then dropped.
    fn finish(self, types: Vec<(SymbolId, UnitEntryId)>) -> Object {
        let (mut dwarf, mut output) = (Dwarf::new(), sections::open(&self.named));
        let mut index = Unit::new(self.unit.encoding(), LineProgram::none());
        let unit = dwarf.units.add(self.unit);
        for &(_, entry) in &types {
            let mention = index.add(index.root(), DW_TAG_typedef);
            index
                .get_mut(mention)
                .set(DW_AT_type, Value::DebugInfoRef(DebugInfoRef::Entry(unit, entry)));
        }
        dwarf.units.add(index);
        dwarf.write(&mut output).expect("DWARF can express these entries");
        let offsets = output.debug_info.keep_first_unit();
        let definition = |((symbol, _), offset)| Definition {
            symbol,
            binding: Binding::Repeatable,
            offset,
            size: 0,
        };
        let mut atoms = sections::close(output);
        atoms[0].definitions = types.into_iter().zip(offsets).map(definition).collect();
        Object { atoms, weak: Box::default(), keeps_described: true }
    }
}
