//! What the dynamic loader reads: the libraries to load, and what to take from them and offer them.
//! A library's variable moves into the program, so that no code has to be patched.

use object::elf;
use object::pod::bytes_of_slice;

use crate::layout::Layout;
use crate::libraries::Offer;
use crate::needs::{Needs, UNVERSIONED};
use crate::parts::Part;
use crate::selection::{Meaning, Selection};
use crate::stubs::{self, RESERVED_SLOTS, STUB_SIZE};
use crate::symbol_table::{Entries, Strings, entry};
use crate::{Inputs, SymbolId};

/// Where the program has something that a library defines.
#[derive(Clone, Copy, PartialEq)]
enum Home {
    None,
    Stub(u64),
    Copy(u64),
}

/// A symbol that is taken from a library. The first ones are the selection's imports.
struct Taken<'a> {
    symbol: SymbolId,
    offer: &'a Offer,
    home: Home,
    version: u16,
}

pub struct Dynamic<'a> {
    selection: &'a Selection<'a>,
    inputs: &'a Inputs<'a>,
    taken: Vec<Taken<'a>>,
    pub needs: Needs<'a>,
    /// The first of the taken symbols in each copy.
    copies: Vec<usize>,
    copies_size: u64,
    copies_align: u64,
    stub_count: u64,
    names: Strings,
    /// Those of the taken symbols, and then of the exports.
    name_offsets: Vec<u32>,
}

impl<'a> Dynamic<'a> {
    pub fn plan(selection: &'a Selection<'a>, inputs: &'a Inputs<'a>) -> Dynamic<'a> {
        let (taken, copies, copies_size, stub_count, name_offsets) = Default::default();
        let mut names = Strings::default();
        let needs = Needs::of(inputs, &selection.imports, &mut names);
        let mut this = Dynamic {
            selection,
            inputs,
            taken,
            needs,
            copies,
            copies_size,
            copies_align: 1,
            stub_count,
            names,
            name_offsets,
        };
        (0..selection.imports.len()).for_each(|index| this.take_import(index));
        this.copies.clone().into_iter().for_each(|index| this.take_other_names(index));
        this.name_offsets = this.symbol_names().into_iter().map(|it| this.names.add(it)).collect();
        this
    }

    fn take_import(&mut self, index: usize) {
        let imports = &self.selection.imports;
        let (import, offer) = (&imports[index], imports[index].offer);
        let is_same = |&&it: &&usize| {
            (imports[it].library, imports[it].offer.address) == (import.library, offer.address)
        };
        let home = if !import.is_variable() {
            self.stub_count += 1;
            Home::Stub(self.stub_count - 1)
        } else if let Some(&first) = self.copies.iter().find(is_same) {
            self.taken[first].home
        } else if import.is_addressed {
            let start = self.copies_size.next_multiple_of(offer.align);
            (self.copies_size, self.copies_align) =
                (start + offer.size, self.copies_align.max(offer.align));
            self.copies.push(index);
            Home::Copy(start)
        } else {
            Home::None
        };
        self.take(import.symbol, import.library, offer, home);
    }

    /// The library must find a variable that has moved by each of its names.
    fn take_other_names(&mut self, index: usize) {
        let (import, home) = (&self.selection.imports[index], self.taken[index].home);
        let library = self.inputs.libraries[import.library].0;
        for (&symbol, offer) in
            library.mentions.iter().filter_map(|it| library.offers.get_key_value(it))
        {
            if (offer.address, offer.kind) != (import.offer.address, import.offer.kind) {
                continue;
            }
            match self.taken.iter_mut().find(|it| it.symbol == symbol) {
                Some(taken) => taken.home = home,
                None if self.selection.meaning(symbol) == Meaning::Unknown => {
                    self.take(symbol, import.library, offer, home)
                }
                None => {}
            }
        }
    }

    fn take(&mut self, symbol: SymbolId, library: usize, offer: &'a Offer, home: Home) {
        let version = self.needs.version(library, offer.version.as_deref(), &mut self.names);
        self.taken.push(Taken { symbol, offer, home, version });
    }

    fn symbol_names(&self) -> Vec<&'a str> {
        let exports = self.selection.exports.iter().map(|(_, definition)| definition.symbol);
        self.taken
            .iter()
            .map(|it| it.symbol)
            .chain(exports)
            .map(|it| self.inputs.symbols.name(it))
            .collect()
    }

    /// The address that the program has for one of the selection's imports.
    pub fn address(&self, import: usize, layout: &Layout) -> u64 {
        match self.taken[import].home {
            Home::Stub(number) => stubs::address(number, layout),
            Home::Copy(offset) => layout[Part::Copies].address + offset,
            Home::None => 0,
        }
    }

    /// A part's size and alignment.
    pub fn measure(&self, part: Part) -> (u64, u64) {
        let symbols = self.name_offsets.len() as u64 + 1;
        let size = match part {
            Part::Copies => return (self.copies_size, self.copies_align),
            Part::Stubs => return (STUB_SIZE * (self.stub_count + 1), STUB_SIZE),
            Part::Loader => return (self.inputs.loader.len() as u64 + 1, 1),
            Part::DynamicNames => return (self.names.0.len() as u64, 1),
            Part::DynamicSymbols => 24 * symbols,
            Part::Versions => 2 * symbols,
            Part::NeededVersions => self.needs.version_table().len() as u64,
            Part::Hash => 4 * (2 + 2 * symbols),
            Part::Fixes => 24 * (self.copies.len() + self.imported_slots().len()) as u64,
            Part::CallFixes => 24 * self.stub_count,
            Part::Dynamic => 16 * self.directory(|_| 0).len() as u64,
            Part::AddressSlots => 8 * self.selection.indirect.len() as u64,
            Part::CallSlots => 8 * (RESERVED_SLOTS + self.stub_count),
            Part::Symbols | Part::Names | Part::SectionNames | Part::Atoms(_) => 0,
        };
        (size, 8)
    }

    /// Each part with its bytes.
    pub fn contents(&self, layout: &Layout) -> [(Part, Vec<u8>); 12] {
        let directory = self
            .directory(|part| layout[part].address)
            .into_iter()
            .flat_map(|(tag, value)| [tag as u64, value]);
        let exported = self.selection.exports.iter().map(|_| UNVERSIONED);
        let versions =
            [0].into_iter().chain(self.taken.iter().map(|it| it.version)).chain(exported);
        [
            (Part::Loader, self.inputs.loader.into()),
            (Part::DynamicSymbols, self.symbols(layout)),
            (Part::Versions, versions.flat_map(u16::to_le_bytes).collect()),
            (Part::NeededVersions, self.needs.version_table()),
            (Part::Hash, hash_table(&self.symbol_names())),
            (Part::DynamicNames, self.names.0.clone()),
            (Part::Fixes, self.fixes(layout)),
            (Part::CallFixes, self.call_fixes(layout)),
            (Part::Stubs, stubs::code(self.stub_count, layout)),
            (Part::Dynamic, words(directory)),
            (Part::AddressSlots, self.address_slots(layout)),
            (Part::CallSlots, words(stubs::first_slots(self.stub_count, layout))),
        ]
    }

    fn directory(&self, address: impl Fn(Part) -> u64) -> Vec<(i64, u64)> {
        let size = |part| self.measure(part).0;
        let mut entries: Vec<_> =
            self.needs.names().map(|name| (elf::DT_NEEDED, name.into())).collect();
        entries.extend([
            (elf::DT_DEBUG, 0),
            (elf::DT_RELA, address(Part::Fixes)),
            (elf::DT_RELASZ, size(Part::Fixes)),
            (elf::DT_RELAENT, 24),
            (elf::DT_JMPREL, address(Part::CallFixes)),
            (elf::DT_PLTRELSZ, size(Part::CallFixes)),
            (elf::DT_PLTGOT, address(Part::CallSlots)),
            (elf::DT_PLTREL, elf::DT_RELA as u64),
            (elf::DT_SYMTAB, address(Part::DynamicSymbols)),
            (elf::DT_SYMENT, 24),
            (elf::DT_STRTAB, address(Part::DynamicNames)),
            (elf::DT_STRSZ, size(Part::DynamicNames)),
            (elf::DT_HASH, address(Part::Hash)),
            (elf::DT_VERSYM, address(Part::Versions)),
            (elf::DT_VERNEED, address(Part::NeededVersions)),
            (elf::DT_VERNEEDNUM, self.needs.versioned_count() as u64),
            (elf::DT_NULL, 0),
        ]);
        entries
    }

    fn symbols(&self, layout: &Layout) -> Vec<u8> {
        let (mut entries, imports) = (vec![elf::Sym64::default()], &self.selection.imports);
        for ((index, taken), &name) in self.taken.iter().enumerate().zip(&self.name_offsets) {
            let import = imports.get(index);
            let binding =
                if import.is_some_and(|it| it.is_weak) { elf::STB_WEAK } else { elf::STB_GLOBAL };
            let is_fixed = import.is_none_or(|it| it.is_addressed);
            let address = self.address(index, layout);
            entries.push(match taken.home {
                Home::Copy(_) => entry(
                    name,
                    [binding, elf::STT_OBJECT],
                    layout.number(Part::Copies),
                    address,
                    taken.offer.size,
                ),
                Home::Stub(_) => {
                    entry(name, [binding, elf::STT_FUNC], 0, if is_fixed { address } else { 0 }, 0)
                }
                Home::None => entry(name, [binding, elf::STT_OBJECT], 0, 0, 0),
            });
        }
        for (&(atom, definition), &name) in
            self.selection.exports.iter().zip(&self.name_offsets[self.taken.len()..])
        {
            let section = self.selection.atoms[atom as usize].0.section;
            entries.push(Entries::of(section, layout).entry(name, atom, definition));
        }
        bytes_of_slice(&entries).into()
    }

    /// The address slots that the loader fills, each with its import.
    fn imported_slots(&self) -> Vec<(u64, usize)> {
        let imports = self.selection.imports.iter().enumerate();
        imports
            .filter_map(|(index, it)| Some((*self.selection.indirect.get(&it.symbol)?, index)))
            .collect()
    }

    fn address_slots(&self, layout: &Layout) -> Vec<u8> {
        let mut slots = vec![0; self.selection.indirect.len()];
        for (&symbol, &slot) in &self.selection.indirect {
            if let Meaning::Defined { atom, offset, .. } = self.selection.meaning(symbol) {
                slots[slot as usize] = layout.addresses[atom as usize] + u64::from(offset);
            }
        }
        words(slots)
    }

    fn fixes(&self, layout: &Layout) -> Vec<u8> {
        let copies =
            self.copies.iter().map(|&it| fix(self.address(it, layout), it, elf::R_X86_64_COPY));
        let slots = self.imported_slots().into_iter().map(|(slot, import)| {
            fix(layout[Part::AddressSlots].address + 8 * slot, import, elf::R_X86_64_GLOB_DAT)
        });
        words(copies.chain(slots).flatten())
    }

    fn call_fixes(&self, layout: &Layout) -> Vec<u8> {
        let fixes = self.taken.iter().enumerate().filter_map(|(index, taken)| match taken.home {
            Home::Stub(number) => {
                Some(fix(stubs::slot(number, layout), index, elf::R_X86_64_JUMP_SLOT))
            }
            _ => None,
        });
        words(fixes.flatten())
    }
}

fn words(values: impl IntoIterator<Item = u64>) -> Vec<u8> {
    values.into_iter().flat_map(u64::to_le_bytes).collect()
}

fn fix(address: u64, taken: usize, kind: u32) -> [u64; 3] {
    [address, (taken as u64 + 1) << 32 | u64::from(kind), 0]
}

/// It has as many buckets as there are symbols, counting the null one.
fn hash_table(names: &[&str]) -> Vec<u8> {
    let count = names.len() as u32 + 1;
    let (mut buckets, mut chains) = (vec![0; count as usize], vec![0]);
    for (name, number) in names.iter().zip(1..) {
        chains.push(std::mem::replace(
            &mut buckets[(elf::hash(name.as_bytes()) % count) as usize],
            number,
        ));
    }
    [count, count].into_iter().chain(buckets).chain(chains).flat_map(u32::to_le_bytes).collect()
}
