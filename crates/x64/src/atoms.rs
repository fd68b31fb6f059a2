//! The bytes of a function or a variable, while they are written.

use link::{Atom, Definition, Reference, Relocation, Section, Symbols, Target};

#[derive(Clone, Default)]
pub struct Draft {
    pub bytes: Vec<u8>,
    relocations: Vec<Relocation>,
}

impl Draft {
    /// Appends a field that the linker adds an address to.
    pub fn refer(&mut self, kind: Reference, target: Target, addend: i64) {
        self.relocations.push(Relocation { offset: self.bytes.len() as u32, kind, target });
        self.bytes.extend_from_slice(&addend.to_le_bytes()[..kind.size()]);
    }

    pub fn truncate(&mut self, size: usize) {
        self.bytes.truncate(size);
        self.relocations.retain(|relocation| (relocation.offset as usize) < size);
    }

    pub fn finish(self, section: Section, align: u64) -> Atom {
        Atom {
            section,
            align: align.max(1) as u32,
            size: self.bytes.len() as u64,
            bytes: self.bytes.as_slice().into(),
            relocations: self.relocations.as_slice().into(),
            definitions: Box::<[Definition]>::default(),
        }
    }
}

/// What a function can name: symbols, and numbers that lie in memory.
pub struct Surroundings<'a> {
    pub symbols: &'a Symbols,
    pub constants: Draft,
    /// The atom that the constants will be.
    pub constants_atom: Target,
}

impl Surroundings<'_> {
    pub fn symbol(&self, name: &str) -> Target {
        Target::Symbol(self.symbols.intern(name))
    }
}
