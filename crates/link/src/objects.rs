//! Machine code and data that wait for their addresses.

use object::elf;

use crate::SymbolId;

#[derive(Clone, Default)]
pub struct Object {
    pub atoms: Box<[Atom]>,
    /// The imports that are null if nothing defines them.
    pub weak: Box<[SymbolId]>,
    /// What its debug information names is kept, though no code may use it.
    pub keeps_described: bool,
}

/// Bytes that are kept or dropped together.
#[derive(Clone)]
pub struct Atom {
    pub section: Section,
    pub align: u32,
    pub size: u64,
    /// Empty in a section of zeros.
    pub bytes: Box<[u8]>,
    pub relocations: Box<[Relocation]>,
    pub definitions: Box<[Definition]>,
}

#[derive(Clone, Copy)]
pub struct Definition {
    pub symbol: SymbolId,
    pub binding: Binding,
    pub offset: u32,
    pub size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// Only a debugger goes by its name.
    Local,
    /// Any number of objects may define it, all alike.
    Repeatable,
    /// It holds if the program has no other definition.
    Fallback,
    Hidden,
    /// Shared libraries may use it.
    Visible,
}

/// A field that the linker adds an address to.
#[derive(Clone, Copy)]
pub struct Relocation {
    pub offset: u32,
    pub kind: Reference,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Symbol(SymbolId),
    /// The start of an atom of the same object.
    Atom(u32),
}

/// The values are ELF's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Address64 = 1,
    Relative = 2,
    Call = 4,
    /// Relative, to a word that holds the address.
    Indirect = 9,
    Address32 = 10,
    SignedAddress32 = 11,
    /// From the start of the thread's variables.
    ThreadBlockOffset64 = 17,
    ThreadBlockOffset32 = 21,
    /// From the thread pointer.
    ThreadOffset = 23,
}

impl Reference {
    pub fn size(self) -> usize {
        if matches!(self, Reference::Address64 | Reference::ThreadBlockOffset64) { 8 } else { 4 }
    }
}

impl Relocation {
    /// What the field holds before it is linked.
    pub(crate) fn addend(self, bytes: &[u8]) -> i64 {
        let (field, mut word) = (&bytes[self.offset as usize..][..self.kind.size()], [0; 8]);
        word[8 - field.len()..].copy_from_slice(field);
        i64::from_le_bytes(word) >> (64 - 8 * field.len())
    }

    pub(crate) fn fill(self, bytes: &mut [u8], value: i64) {
        let size = self.kind.size();
        bytes[self.offset as usize..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Constants,
    Code,
    ThreadData,
    ThreadZeros,
    Data,
    Zeros,
    DebugEntries,
    DebugAbbreviations,
    DebugLines,
    DebugRanges,
    DebugLocations,
    DebugStrings,
    DebugFrames,
    DebugNames,
    DebugTypeNames,
}

const WRITABLE: u32 = elf::SHF_ALLOC | elf::SHF_WRITE;

/// Each section, with its name and its flags.
const SECTIONS: [(Section, &str, u32); Section::COUNT] = [
    (Section::Constants, ".rodata", elf::SHF_ALLOC),
    (Section::Code, ".text", elf::SHF_ALLOC | elf::SHF_EXECINSTR),
    (Section::ThreadData, ".tdata", WRITABLE | elf::SHF_TLS),
    (Section::ThreadZeros, ".tbss", WRITABLE | elf::SHF_TLS),
    (Section::Data, ".data", WRITABLE),
    (Section::Zeros, ".bss", WRITABLE),
    (Section::DebugEntries, ".debug_info", 0),
    (Section::DebugAbbreviations, ".debug_abbrev", 0),
    (Section::DebugLines, ".debug_line", 0),
    (Section::DebugRanges, ".debug_ranges", 0),
    (Section::DebugLocations, ".debug_loc", 0),
    (Section::DebugStrings, ".debug_str", 0),
    (Section::DebugFrames, ".debug_frame", 0),
    (Section::DebugNames, ".debug_pubnames", 0),
    (Section::DebugTypeNames, ".debug_pubtypes", 0),
];

impl Section {
    pub(crate) const COUNT: usize = Section::DebugTypeNames as usize + 1;

    pub(crate) fn all() -> [Section; Section::COUNT] {
        SECTIONS.map(|row| row.0)
    }

    /// `.text.12` is a part of `.text`.
    pub fn named(name: &str) -> Option<Section> {
        let is_part = |own| {
            name.strip_prefix(own).is_some_and(|it: &str| it.is_empty() || it.starts_with('.'))
        };
        SECTIONS.iter().find(|row| is_part(row.1)).map(|row| row.0)
    }

    pub(crate) fn name(self) -> &'static str {
        SECTIONS[self as usize].1
    }

    pub(crate) fn flags(self) -> u32 {
        SECTIONS[self as usize].2
    }

    pub(crate) fn is_debug(self) -> bool {
        self.flags() == 0
    }

    pub(crate) fn is_thread_local(self) -> bool {
        self.flags() & elf::SHF_TLS != 0
    }

    pub fn is_zeros(self) -> bool {
        matches!(self, Section::Zeros | Section::ThreadZeros)
    }

    pub(crate) fn symbol_type(self) -> u8 {
        match self {
            Section::Code => elf::STT_FUNC,
            _ if self.is_thread_local() => elf::STT_TLS,
            _ => elf::STT_OBJECT,
        }
    }
}

impl Object {
    /// A copy in which shared libraries can use a symbol, also by another name. `None` if the object
    /// does not define it.
    pub fn exporting(&self, symbol: SymbolId, name: SymbolId) -> Option<Object> {
        let find = |atom: &Atom| atom.definitions.iter().find(|it| it.symbol == symbol).copied();
        let mut atoms = self.atoms.iter().enumerate();
        let (index, definition) = atoms.find_map(|(index, atom)| Some((index, find(atom)?)))?;
        let mut copy = self.clone();
        let others = self.atoms[index].definitions.iter().filter(|it| it.symbol != name);
        let all = others.copied().chain([Definition { symbol: name, ..definition }]);
        copy.atoms[index].definitions =
            all.map(|it| Definition { binding: Binding::Visible, ..it }).collect();
        Some(copy)
    }
}
