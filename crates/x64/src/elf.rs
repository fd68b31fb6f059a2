//! A relocatable ELF file for x86-64.

use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionId {
    Code,
    Constants,
    Data,
    Zeros,
    ThreadData,
    ThreadZeros,
    DebugEntries,
    DebugAbbreviations,
    DebugLines,
    DebugRanges,
}

const WRITE: u64 = 1;
const ALLOCATE: u64 = 2;
const EXECUTE: u64 = 4;
const INFO_LINK: u64 = 0x40;
const THREAD_LOCAL: u64 = 0x400;

#[derive(Clone, Copy, PartialEq)]
enum SectionType {
    Content = 1,
    Symbols = 2,
    Strings = 3,
    Relocations = 4,
    NoContent = 8,
}

#[derive(Clone, Copy)]
enum SymbolType {
    Unknown = 0,
    Data = 1,
    Function = 2,
    ThreadLocal = 6,
}

/// A row for each [`SectionId`].
const SECTIONS: [(&str, SectionType, u64, SymbolType); 10] = [
    (".text", SectionType::Content, ALLOCATE | EXECUTE, SymbolType::Function),
    (".rodata", SectionType::Content, ALLOCATE, SymbolType::Data),
    (".data", SectionType::Content, ALLOCATE | WRITE, SymbolType::Data),
    (".bss", SectionType::NoContent, ALLOCATE | WRITE, SymbolType::Data),
    (".tdata", SectionType::Content, ALLOCATE | WRITE | THREAD_LOCAL, SymbolType::ThreadLocal),
    (".tbss", SectionType::NoContent, ALLOCATE | WRITE | THREAD_LOCAL, SymbolType::ThreadLocal),
    (".debug_info", SectionType::Content, 0, SymbolType::Unknown),
    (".debug_abbrev", SectionType::Content, 0, SymbolType::Unknown),
    (".debug_line", SectionType::Content, 0, SymbolType::Unknown),
    (".debug_ranges", SectionType::Content, 0, SymbolType::Unknown),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relocation {
    Address64 = 1,
    Call = 4,
    /// Into a section of debug information.
    Offset32 = 10,
    Address32 = 11,
    /// From the start of the thread's variables.
    ThreadBlockOffset = 21,
    /// From the thread pointer.
    ThreadOffset = 23,
}

impl Relocation {
    pub fn size(self) -> u64 {
        if self == Relocation::Address64 { 8 } else { 4 }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Local = 0,
    Global = 1,
    Weak = 2,
    /// Global, with a visibility that keeps it from the dynamic loader.
    Hidden = 0x21,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolId(u32);

/// A range of a section.
#[derive(Clone, Copy)]
pub struct Extent {
    pub section: SectionId,
    pub start: u64,
    pub size: u64,
}

struct Symbol<'a> {
    name: &'a str,
    binding: Binding,
    kind: SymbolType,
    definition: Option<Extent>,
}

#[derive(Default)]
pub struct Section {
    pub bytes: Vec<u8>,
    /// The size of a section that has no content.
    zeros: Option<u64>,
    align: u64,
    relocations: Vec<(u64, Relocation, SymbolId, i64)>,
}

impl Section {
    pub fn size(&self) -> u64 {
        self.zeros.unwrap_or(self.bytes.len() as u64)
    }

    pub fn add_zeros(&mut self, count: u64) {
        match &mut self.zeros {
            Some(size) => *size += count,
            None => self.bytes.resize(self.bytes.len() + count as usize, 0),
        }
    }

    /// Gives the new size.
    pub fn align_to(&mut self, align: u64) -> u64 {
        self.align = self.align.max(align);
        self.add_zeros(self.size().next_multiple_of(align.max(1)) - self.size());
        self.size()
    }

    /// Appends a field that the linker fills.
    pub fn refer(&mut self, kind: Relocation, symbol: SymbolId, addend: i64) {
        self.relocations.push((self.size(), kind, symbol, addend));
        self.add_zeros(kind.size());
    }

    /// Makes the zeros at an offset such a field.
    pub fn refer_at(&mut self, offset: u64, kind: Relocation, symbol: SymbolId, addend: i64) {
        self.relocations.push((offset, kind, symbol, addend));
    }
}

pub struct Object<'a> {
    /// The first few of the table.
    sections: Vec<Section>,
    symbols: Vec<Symbol<'a>>,
    by_name: FxHashMap<&'a str, SymbolId>,
}

impl Index<SectionId> for Object<'_> {
    type Output = Section;

    fn index(&self, id: SectionId) -> &Section {
        &self.sections[id as usize]
    }
}

impl IndexMut<SectionId> for Object<'_> {
    fn index_mut(&mut self, id: SectionId) -> &mut Section {
        &mut self.sections[id as usize]
    }
}

impl<'a> Object<'a> {
    /// The start of [`SectionId::Constants`].
    pub const CONSTANTS: SymbolId = SymbolId(0);

    /// It has the sections up to `last`.
    pub fn new(last: SectionId) -> Object<'a> {
        let sections = SECTIONS[..=last as usize].iter().map(|(_, kind, ..)| Section {
            zeros: (*kind == SectionType::NoContent).then_some(0),
            ..Section::default()
        });
        let (symbols, by_name) = Default::default();
        let mut object = Object { sections: sections.collect(), symbols, by_name };
        object.start_of(SectionId::Constants);
        object
    }

    /// A new symbol with no name.
    pub fn start_of(&mut self, section: SectionId) -> SymbolId {
        let (definition, kind) =
            (Some(Extent { section, start: 0, size: 0 }), SECTIONS[section as usize].3);
        self.symbols.push(Symbol { name: "", binding: Binding::Local, kind, definition });
        SymbolId(self.symbols.len() as u32 - 1)
    }

    pub fn symbol(&mut self, name: &'a str) -> SymbolId {
        *self.by_name.entry(name).or_insert_with(|| {
            let (binding, kind) = (Binding::Global, SymbolType::Unknown);
            self.symbols.push(Symbol { name, binding, kind, definition: None });
            SymbolId(self.symbols.len() as u32 - 1)
        })
    }

    pub fn thread_local_symbol(&mut self, name: &'a str) -> SymbolId {
        self.entry(name).kind = SymbolType::ThreadLocal;
        self.symbol(name)
    }

    pub fn import_weakly(&mut self, name: &'a ir::Symbol) {
        self.entry(name.as_str()).binding = Binding::Weak;
    }

    pub fn define(&mut self, name: &'a ir::Symbol, extent: Extent, linkage: ir::Linkage) {
        let symbol = self.entry(name.as_str());
        symbol.binding = match linkage {
            ir::Linkage::Private => Binding::Local,
            ir::Linkage::Unique => Binding::Hidden,
            ir::Linkage::Exported => Binding::Global,
        };
        symbol.kind = SECTIONS[extent.section as usize].3;
        symbol.definition = Some(extent);
    }

    fn entry(&mut self, name: &'a str) -> &mut Symbol<'a> {
        let SymbolId(index) = self.symbol(name);
        &mut self.symbols[index as usize]
    }

    /// The sections are those of the table, then the symbols, then the relocations.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut file = File::new();
        for (section, (name, kind, flags, _)) in self.sections.iter().zip(SECTIONS) {
            let header =
                Header { flags, size: section.size(), align: section.align, ..Header::of(kind) };
            file.add(name, header, &section.bytes);
        }
        let symbol_table = file.count;
        let numbers = self.write_symbols(&mut file);
        for ((section, (name, ..)), target) in self.sections.iter().zip(SECTIONS).zip(1..) {
            let mut entries = Vec::with_capacity(section.relocations.len() * ENTRY_SIZE);
            for &(offset, kind, SymbolId(symbol), addend) in &section.relocations {
                let info = numbers[symbol as usize] << 32 | kind as u64;
                put(&mut entries, &[(offset, 8), (info, 8), (addend as u64, 8)]);
            }
            if !entries.is_empty() {
                let header =
                    Header::table(SectionType::Relocations, &entries, symbol_table, target);
                file.add(&format!(".rela{name}"), Header { flags: INFO_LINK, ..header }, &entries);
            }
        }
        file.finish()
    }

    /// Gives each symbol's number in the table, where the local ones come first.
    fn write_symbols(&self, file: &mut File) -> Vec<u64> {
        let (mut order, others): (Vec<_>, Vec<_>) = (0..self.symbols.len())
            .partition(|index| self.symbols[*index].binding == Binding::Local);
        let first_global = order.len() as u64 + 1;
        order.extend(others);
        let (mut numbers, mut entries) = (vec![0; order.len()], vec![0; ENTRY_SIZE]);
        for (index, number) in order.into_iter().zip(1..) {
            let Symbol { name, binding, kind, definition } = self.symbols[index];
            let (section, start, size) =
                definition.map_or((0, 0, 0), |it| (it.section as u64 + 1, it.start, it.size));
            let (name, info) = (file.string(name), (binding as u64) << 4 | kind as u64);
            put(&mut entries, &[(name, 4), (info, 2), (section, 2), (start, 8), (size, 8)]);
            numbers[index] = number;
        }
        let strings = file.count
            + 1
            + self.sections.iter().filter(|it| !it.relocations.is_empty()).count() as u64;
        file.add(
            ".symtab",
            Header::table(SectionType::Symbols, &entries, strings, first_global),
            &entries,
        );
        numbers
    }
}

/// Of a symbol or a relocation.
const ENTRY_SIZE: usize = 24;
/// Of the file, and of a section.
const HEADER_SIZE: usize = 64;

struct Header {
    kind: SectionType,
    flags: u64,
    size: u64,
    link: u64,
    info: u64,
    align: u64,
    entry_size: u64,
}

impl Header {
    fn of(kind: SectionType) -> Header {
        Header { kind, flags: 0, size: 0, link: 0, info: 0, align: 1, entry_size: 0 }
    }

    fn table(kind: SectionType, entries: &[u8], link: u64, info: u64) -> Header {
        let (size, entry_size) = (entries.len() as u64, ENTRY_SIZE as u64);
        Header { size, link, info, align: 8, entry_size, ..Header::of(kind) }
    }
}

/// One table, the last section, holds the names of both symbols and sections.
struct File {
    bytes: Vec<u8>,
    headers: Vec<u8>,
    strings: Vec<u8>,
    count: u64,
}

impl File {
    fn new() -> File {
        File {
            bytes: vec![0; HEADER_SIZE],
            headers: vec![0; HEADER_SIZE],
            strings: vec![0],
            count: 1,
        }
    }

    fn string(&mut self, text: &str) -> u64 {
        let start = self.strings.len();
        self.strings.extend_from_slice(text.as_bytes());
        self.strings.push(0);
        start as u64
    }

    fn add(&mut self, name: &str, header: Header, content: &[u8]) {
        let Header { kind, flags, size, link, info, align, entry_size } = header;
        let (name, offset) = (self.string(name), self.append(content));
        put(
            &mut self.headers,
            &[(name, 4), (kind as u64, 4), (flags, 8), (0, 8), (offset, 8), (size, 8)],
        );
        put(&mut self.headers, &[(link, 4), (info, 4), (align, 8), (entry_size, 8)]);
        self.count += 1;
    }

    fn append(&mut self, content: &[u8]) -> u64 {
        let offset = self.bytes.len().next_multiple_of(8);
        self.bytes.resize(offset, 0);
        self.bytes.extend_from_slice(content);
        offset as u64
    }

    fn finish(mut self) -> Vec<u8> {
        const RELOCATABLE: u64 = 1;
        const X86_64: u64 = 62;
        const NAME: &str = ".strtab";
        let strings = [&self.strings, NAME.as_bytes(), &[0]].concat();
        self.add(
            NAME,
            Header { size: strings.len() as u64, ..Header::of(SectionType::Strings) },
            &strings,
        );
        let headers = std::mem::take(&mut self.headers);
        let (headers, size) = (self.append(&headers), HEADER_SIZE as u64);
        // 64 bits, little-endian, version 1; no entry point and no segments.
        let mut header = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0".to_vec();
        put(
            &mut header,
            &[(RELOCATABLE, 2), (X86_64, 2), (1, 4), (0, 8), (0, 8), (headers, 8), (0, 4)],
        );
        put(&mut header, &[(size, 2), (0, 4), (size, 2), (self.count, 2), (self.count - 1, 2)]);
        self.bytes[..HEADER_SIZE].copy_from_slice(&header);
        self.bytes
    }
}

/// Appends numbers, each with its size in bytes.
fn put(bytes: &mut Vec<u8>, fields: &[(u64, usize)]) {
    for (value, size) in fields {
        bytes.extend_from_slice(&value.to_le_bytes()[..*size]);
    }
}
