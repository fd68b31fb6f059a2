//! What a shared library offers to a program, and wants from it.

use std::sync::Arc;

use object::LittleEndian as LE;
use object::elf::{self, FileHeader64};
use object::read::elf::{Dyn, FileHeader, SectionHeader, SectionTable, Sym};
use rustc_hash::FxHashMap;

use crate::{SymbolId, Symbols};

pub struct SharedLibrary {
    /// The name by which programs load it.
    pub name: String,
    pub(crate) offers: FxHashMap<SymbolId, Offer>,
    /// All that it defines or uses, in the order of its table.
    pub(crate) mentions: Vec<SymbolId>,
}

pub(crate) struct Offer {
    /// One of ELF's `STT` constants.
    pub kind: u8,
    pub version: Option<Arc<str>>,
    /// A variable may have several names, all with one address.
    pub address: u64,
    pub size: u64,
    pub align: u64,
    /// The library keeps to its own address of it, whatever the program takes for that.
    pub is_protected: bool,
}

type Sections<'a> = SectionTable<'a, FileHeader64<LE>>;

impl SharedLibrary {
    /// `None` if the bytes are not those of a library for x86-64.
    pub fn read(file_name: &str, bytes: &[u8], symbols: &Symbols) -> Option<SharedLibrary> {
        let header = FileHeader64::<LE>::parse(bytes).ok()?;
        let sections = header.sections(LE, bytes).ok()?;
        let table = sections.symbols(LE, bytes, elf::SHT_DYNSYM).ok()?;
        let versions = sections.versions(LE, bytes).ok()?.unwrap_or_default();
        let (mut offers, mut mentions) = (FxHashMap::default(), Vec::new());
        for (index, entry) in table.enumerate().filter(|(_, entry)| !entry.is_local()) {
            let symbol = symbols.intern(str::from_utf8(table.symbol_name(LE, entry).ok()?).ok()?);
            let version = versions.version_index(LE, index);
            mentions.push(symbol);
            let home =
                table.symbol_section(LE, entry, index).ok()?.filter(|_| !version.is_hidden());
            let Some(home) = home else { continue };
            let (address, most) =
                (entry.st_value(LE), sections.section(home).ok()?.sh_addralign(LE));
            let version = versions.version(version).ok()?;
            offers.entry(symbol).or_insert(Offer {
                kind: entry.st_type(),
                version: version.map(|it| String::from_utf8_lossy(it.name()).into()),
                address,
                size: entry.st_size(LE),
                align: 1 << (address | most.max(1)).trailing_zeros(),
                is_protected: entry.st_visibility() != elf::STV_DEFAULT,
            });
        }
        let name = own_name(&sections, bytes).unwrap_or(file_name).into();
        let fits = (header.e_type(LE), header.e_machine(LE)) == (elf::ET_DYN, elf::EM_X86_64);
        fits.then_some(SharedLibrary { name, offers, mentions })
    }
}

fn own_name<'a>(sections: &Sections<'a>, bytes: &'a [u8]) -> Option<&'a str> {
    let (entries, strings) = sections.dynamic(LE, bytes).ok()??;
    let entry = entries.iter().find(|entry| entry.d_tag(LE) == elf::DT_SONAME)?;
    str::from_utf8(entry.string(LE, sections.strings(LE, bytes, strings).ok()?).ok()?).ok()
}
