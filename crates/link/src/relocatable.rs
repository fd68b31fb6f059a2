//! Joins objects into one ELF object, for the system's linker.

use object::write::{self, SectionId, Symbol, SymbolSection};
use object::{
    Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, SymbolFlags, SymbolKind,
    SymbolScope,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Atom, Binding, Definition, Object, Reference, Section, SymbolId, Symbols, Target};

struct Writer<'a> {
    file: write::Object<'a>,
    names: &'a Symbols,
    sections: [Option<SectionId>; Section::COUNT],
    symbols: FxHashMap<SymbolId, write::SymbolId>,
    weak: FxHashSet<SymbolId>,
}

/// The objects may come in any order. The error is a name that two of them define.
pub fn relocatable(objects: &[&Object], names: &Symbols) -> Result<Vec<u8>, SymbolId> {
    let definitions = |object: &&Object| -> Vec<&str> {
        object
            .atoms
            .iter()
            .flat_map(|atom| &atom.definitions)
            .map(|it| names.name(it.symbol))
            .collect()
    };
    // Debug information is in order already, and the sort is stable.
    let mut objects = objects.to_vec();
    objects.par_sort_by_cached_key(|it| (!it.keeps_described).then(|| definitions(it)));
    let mut writer = Writer {
        file: write::Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little),
        names,
        sections: [None; Section::COUNT],
        symbols: FxHashMap::default(),
        weak: objects.iter().flat_map(|object| &object.weak).copied().collect(),
    };
    let atoms = objects.iter().flat_map(|object| &object.atoms);
    let places: Vec<_> = atoms.map(|atom| writer.add(atom)).collect::<Result<_, _>>()?;
    let mut rest = &places[..];
    for object in objects {
        let places;
        (places, rest) = rest.split_at(object.atoms.len());
        object
            .atoms
            .iter()
            .zip(places)
            .for_each(|(atom, place)| writer.relocate(atom, *place, places));
    }
    Ok(writer.file.write().expect("ELF has all of these sections and relocations"))
}

/// A section of the file, and an offset. A repeated atom has none.
type Place = Option<(SectionId, u64)>;

impl Writer<'_> {
    fn section(&mut self, section: Section) -> SectionId {
        let kind = match section {
            Section::Constants => SectionKind::ReadOnlyData,
            Section::Code => SectionKind::Text,
            Section::ThreadData => SectionKind::Tls,
            Section::ThreadZeros => SectionKind::UninitializedTls,
            Section::Data => SectionKind::Data,
            Section::Zeros => SectionKind::UninitializedData,
            _ => SectionKind::Debug,
        };
        let add = || self.file.add_section(Vec::new(), section.name().into(), kind);
        *self.sections[section as usize].get_or_insert_with(add)
    }

    fn add(&mut self, atom: &Atom) -> Result<Place, SymbolId> {
        let is_repeated = |it: &Definition| {
            it.binding == Binding::Repeatable && self.symbols.contains_key(&it.symbol)
        };
        let new: Vec<_> = atom.definitions.iter().filter(|it| !is_repeated(it)).collect();
        if new.is_empty() && !atom.definitions.is_empty() && !atom.section.is_debug() {
            return Ok(None);
        }
        let (section, align) = (self.section(atom.section), atom.align.into());
        let start = match atom.section.is_zeros() {
            true => self.file.append_section_bss(section, atom.size, align),
            false => self.file.append_section_data(section, &atom.bytes, align),
        };
        for &Definition { symbol, binding, offset, size } in new {
            let kind = match atom.section {
                Section::Code => SymbolKind::Text,
                _ if atom.section.is_thread_local() => SymbolKind::Tls,
                _ => SymbolKind::Data,
            };
            let scope = match binding {
                Binding::Local | Binding::Repeatable => SymbolScope::Compilation,
                Binding::Hidden | Binding::Fallback => SymbolScope::Linkage,
                Binding::Visible => SymbolScope::Dynamic,
            };
            let (value, section) = (start + u64::from(offset), SymbolSection::Section(section));
            let mut entry =
                Symbol { value, size: size.into(), kind, scope, section, ..self.import(symbol) };
            entry.weak = false;
            entry.name.truncate(if atom.section.is_debug() { 0 } else { usize::MAX });
            if self.symbols.insert(symbol, self.file.add_symbol(entry)).is_some() {
                return Err(symbol);
            }
        }
        Ok(Some((section, start)))
    }

    fn import(&self, symbol: SymbolId) -> Symbol {
        Symbol {
            name: self.names.name(symbol).into(),
            value: 0,
            size: 0,
            kind: SymbolKind::Unknown,
            scope: SymbolScope::Dynamic,
            weak: self.weak.contains(&symbol),
            section: SymbolSection::Undefined,
            flags: SymbolFlags::None,
        }
    }

    fn relocate(&mut self, atom: &Atom, place: Place, siblings: &[Place]) {
        let Some((section, start)) = place else { return };
        for relocation in &atom.relocations {
            let (symbol, offset) = match relocation.target {
                Target::Symbol(symbol) => (self.symbol(symbol, relocation.kind), 0),
                Target::Atom(number) => {
                    let (home, offset) =
                        siblings[number as usize].expect("a nameless atom is kept");
                    (self.file.section_symbol(home), offset as i64)
                }
            };
            let relocation = write::Relocation {
                offset: start + u64::from(relocation.offset),
                symbol,
                addend: relocation.addend(&atom.bytes) + offset,
                flags: RelocationFlags::Elf { r_type: relocation.kind as u32 },
            };
            self.file.add_relocation(section, relocation).expect("ELF takes any relocation");
        }
    }

    fn symbol(&mut self, symbol: SymbolId, reference: Reference) -> write::SymbolId {
        self.symbols.get(&symbol).copied().unwrap_or_else(|| {
            let kind = if reference == Reference::ThreadOffset {
                SymbolKind::Tls
            } else {
                SymbolKind::Unknown
            };
            let entry = self.file.add_symbol(Symbol { kind, ..self.import(symbol) });
            *self.symbols.entry(symbol).or_insert(entry)
        })
    }
}
