//! The sections of a program's file, and the segments that they lie in.

use object::elf;

use crate::Section;

/// A section of the output: one of atoms, or one that the linker makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Loader,
    DynamicSymbols,
    Versions,
    NeededVersions,
    Hash,
    DynamicNames,
    /// What the loader does at the start, and what it does at a routine's first call.
    Fixes,
    CallFixes,
    /// Each jumps to an imported routine, through one of the call slots.
    Stubs,
    Dynamic,
    AddressSlots,
    CallSlots,
    /// The variables of libraries that lie in the program.
    Copies,
    Symbols,
    Names,
    SectionNames,
    Atoms(Section),
}

const READ: u32 = elf::SHF_ALLOC;
const WRITE: u32 = elf::SHF_ALLOC | elf::SHF_WRITE;

impl Part {
    /// Its name, type and flags, the size of an entry, and the part that it refers to.
    pub fn row(self) -> (&'static str, u32, u32, u64, Option<Part>) {
        let (symbols, names) = (Some(Part::DynamicSymbols), Some(Part::DynamicNames));
        match self {
            Part::Loader => (".interp", elf::SHT_PROGBITS, READ, 0, None),
            Part::DynamicSymbols => (".dynsym", elf::SHT_DYNSYM, READ, 24, names),
            Part::Versions => (".gnu.version", elf::SHT_GNU_VERSYM, READ, 2, symbols),
            Part::NeededVersions => (".gnu.version_r", elf::SHT_GNU_VERNEED, READ, 0, names),
            Part::Hash => (".hash", elf::SHT_HASH, READ, 4, symbols),
            Part::DynamicNames => (".dynstr", elf::SHT_STRTAB, READ, 0, None),
            Part::Fixes => (".rela.dyn", elf::SHT_RELA, READ, 24, symbols),
            Part::CallFixes => (".rela.plt", elf::SHT_RELA, READ, 24, symbols),
            Part::Stubs => (".plt", elf::SHT_PROGBITS, READ | elf::SHF_EXECINSTR, 0, None),
            Part::Dynamic => (".dynamic", elf::SHT_DYNAMIC, WRITE, 16, names),
            Part::AddressSlots => (".got", elf::SHT_PROGBITS, WRITE, 0, None),
            Part::CallSlots => (".got.plt", elf::SHT_PROGBITS, WRITE, 0, None),
            Part::Copies => (".dynbss", elf::SHT_NOBITS, WRITE, 0, None),
            Part::Symbols => (".symtab", elf::SHT_SYMTAB, 0, 24, Some(Part::Names)),
            Part::Names => (".strtab", elf::SHT_STRTAB, 0, 0, None),
            Part::SectionNames => (".shstrtab", elf::SHT_STRTAB, 0, 0, None),
            Part::Atoms(it) if it.is_zeros() => (it.name(), elf::SHT_NOBITS, it.flags(), 0, None),
            Part::Atoms(it) => (it.name(), elf::SHT_PROGBITS, it.flags(), 0, None),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }
}

/// The parts of each loaded segment, and its flags. The third is read-only once the program runs.
pub const LOADED: [(&[Part], u32); 4] = {
    use {Part::*, Section::*};
    [
        (
            &[
                Loader,
                DynamicSymbols,
                Versions,
                NeededVersions,
                Hash,
                DynamicNames,
                Fixes,
                CallFixes,
                Atoms(Constants),
            ],
            elf::PF_R,
        ),
        (&[Atoms(Code), Stubs], elf::PF_R | elf::PF_X),
        (&[Atoms(ThreadData), Atoms(ThreadZeros), Dynamic, AddressSlots], elf::PF_R | elf::PF_W),
        (&[Atoms(Data), CallSlots, Copies, Atoms(Zeros)], elf::PF_R | elf::PF_W),
    ]
};
