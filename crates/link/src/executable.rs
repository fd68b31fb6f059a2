//! One link from start to end.

use object::elf::{self, FileHeader64, SectionHeader64};
use object::pod::{bytes_of, bytes_of_slice};
use object::{LittleEndian as LE, U16, U32, U64};

use crate::contents::Contents;
use crate::dynamic::Dynamic;
use crate::layout::{FILE_HEADER_SIZE, Layout, SEGMENT_COUNT, SEGMENTS_SIZE};
use crate::parts::Part;
use crate::selection::{Meaning, Selection};
use crate::symbol_table::{Strings, SymbolTable};
use crate::{Object, SharedLibrary, SymbolId, Symbols};

const SECTION_HEADER_SIZE: usize = size_of::<SectionHeader64<LE>>();

pub struct Inputs<'a> {
    pub symbols: &'a Symbols,
    /// Their order matters only to their debug information.
    pub objects: &'a [&'a Object],
    /// In the order of search, each with whether it is loaded even if nothing is taken from it.
    pub libraries: &'a [(&'a SharedLibrary, bool)],
    pub entry: SymbolId,
    /// What the dynamic loader is to find, besides what the libraries mention.
    pub exports: &'a [SymbolId],
    pub loader: &'a str,
    pub strips_symbols: bool,
}

/// The bytes of the program.
pub fn executable(inputs: &Inputs) -> Option<Vec<u8>> {
    let mut selection = Selection::of(inputs)?;
    for section in
        crate::Section::all().into_iter().filter(|it| it.is_debug() && inputs.strips_symbols)
    {
        selection.placed[section as usize].clear();
    }
    let dynamic = Dynamic::plan(&selection, inputs);
    let mut layout = Layout::of(&selection, |part| dynamic.measure(part))?;
    // The room that is not written to costs nothing, and spares a move when the tables are added.
    let mut file = Vec::with_capacity(2 * layout.end() as usize);
    let (contents, table) = rayon::join(
        || {
            file.resize(layout.end() as usize, 0);
            Contents::new(&selection, &layout, &dynamic).write(&mut file)
        },
        || (!inputs.strips_symbols).then(|| SymbolTable::of(&selection, &layout, inputs.symbols)),
    );
    contents?;
    let mut tables = Vec::new();
    if let Some(SymbolTable { entries, names, .. }) = &table {
        tables.extend([(Part::Symbols, bytes_of_slice(entries)), (Part::Names, &names.0)]);
    }
    let mut names = Strings::default();
    let parts = layout.parts.iter().map(|it| it.0).chain(tables.iter().map(|it| it.0));
    let parts: Vec<_> =
        parts.chain([Part::SectionNames]).map(|it| (it, names.add(it.name()))).collect();
    tables.push((Part::SectionNames, &names.0));
    tables.iter().for_each(|(part, bytes)| layout.append(*part, bytes.len() as u64, 8));

    let headers = parts.iter().map(|&(part, name)| {
        let info = match part {
            Part::DynamicSymbols => 1,
            Part::NeededVersions => dynamic.needs.versioned_count(),
            Part::Symbols => table.as_ref().map_or(0, |it| it.local_count),
            _ => 0,
        };
        layout.section_header(part, name, info as u32)
    });
    let headers: Vec<_> = headers.collect();
    file.resize(layout.end() as usize + (headers.len() + 1) * SECTION_HEADER_SIZE, 0);
    let mut put =
        |offset: u64, bytes: &[u8]| file[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    let Meaning::Defined { atom, offset, .. } = selection.meaning(inputs.entry) else {
        return None;
    };
    put(0, bytes_of(&file_header(&layout, layout.addresses[atom as usize] + u64::from(offset))));
    put(FILE_HEADER_SIZE, bytes_of_slice(&layout.segments()));
    dynamic.contents(&layout).iter().for_each(|(part, bytes)| put(layout[*part].offset, bytes));
    tables.iter().for_each(|(part, bytes)| put(layout[*part].offset, bytes));
    put(layout.end() + SECTION_HEADER_SIZE as u64, bytes_of_slice(&headers));
    Some(file)
}

fn file_header(layout: &Layout, entry: u64) -> FileHeader64<LE> {
    let half = |value: usize| U16::new(LE, value as u16);
    FileHeader64 {
        e_ident: elf::Ident {
            magic: elf::ELFMAG,
            class: elf::ELFCLASS64,
            data: elf::ELFDATA2LSB,
            version: elf::EV_CURRENT,
            os_abi: elf::ELFOSABI_SYSV,
            abi_version: 0,
            padding: [0; 7],
        },
        e_type: U16::new(LE, elf::ET_EXEC),
        e_machine: U16::new(LE, elf::EM_X86_64),
        e_version: U32::new(LE, elf::EV_CURRENT.into()),
        e_entry: U64::new(LE, entry),
        e_phoff: U64::new(LE, FILE_HEADER_SIZE),
        e_shoff: U64::new(LE, layout.end()),
        e_flags: U32::new(LE, 0),
        e_ehsize: half(FILE_HEADER_SIZE as usize),
        e_phentsize: half(SEGMENTS_SIZE as usize / SEGMENT_COUNT),
        e_phnum: half(SEGMENT_COUNT),
        e_shentsize: half(SECTION_HEADER_SIZE),
        e_shnum: half(layout.parts.len() + 1),
        e_shstrndx: U16::new(LE, layout.number(Part::SectionNames)),
    }
}
