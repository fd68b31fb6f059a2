//! Where gimli writes to: sections whose addresses are left to the linker.

use gimli::write::{Address, Error, Result, Sections, Writer};
use gimli::{LittleEndian, SectionId};
use link::{Atom, Reference, Section, SymbolId, Target};

use crate::atoms::Draft;

/// The atoms of each unit's object.
const ATOMS: [SectionId; 4] =
    [SectionId::DebugInfo, SectionId::DebugAbbrev, SectionId::DebugLine, SectionId::DebugRanges];

/// What gimli's symbol numbers stand for, and whether that is a thread's variable.
pub type Named = [(SymbolId, bool)];

#[derive(Clone)]
pub struct Output<'a> {
    draft: Draft,
    named: &'a Named,
    /// The offsets of the entries that other units have referred to, in order.
    entries: Vec<u32>,
}

impl Output<'_> {
    /// Gives the entries that the others referred to.
    pub fn keep_first_unit(&mut self) -> Vec<u32> {
        let length = self.draft.bytes.first_chunk().map_or(0, |&word| u32::from_le_bytes(word));
        self.draft.truncate(size_of::<u32>() + length as usize);
        std::mem::take(&mut self.entries)
    }
}

pub fn open(named: &Named) -> Sections<Output<'_>> {
    Sections::new(Output { draft: Draft::default(), named, entries: Vec::new() })
}

/// The entries come first.
pub fn close(mut sections: Sections<Output>) -> Box<[Atom]> {
    let atom = |id: SectionId| {
        let draft = std::mem::take(&mut sections.get_mut(id)?.draft);
        Some(draft.finish(Section::named(id.name())?, 1))
    };
    ATOMS.into_iter().filter_map(atom).collect()
}

fn plain(size: u8) -> Reference {
    if size == 8 { Reference::Address64 } else { Reference::Address32 }
}

fn start_of(section: SectionId) -> Result<Target> {
    let number = ATOMS.iter().position(|&it| it == section).ok_or(Error::InvalidReference)?;
    Ok(Target::Atom(number as u32))
}

impl Writer for Output<'_> {
    type Endian = LittleEndian;

    fn endian(&self) -> LittleEndian {
        LittleEndian
    }

    fn len(&self) -> usize {
        self.draft.bytes.len()
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.draft.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn write_at(&mut self, offset: usize, bytes: &[u8]) -> Result<()> {
        let place = self.draft.bytes.get_mut(offset..offset + bytes.len());
        place.map(|place| place.copy_from_slice(bytes)).ok_or(Error::OffsetOutOfBounds)
    }

    fn write_address(&mut self, address: Address, size: u8) -> Result<()> {
        let (symbol, addend) = match address {
            Address::Constant(value) => return self.write_udata(value, size),
            Address::Symbol { symbol, addend } => (symbol, addend),
        };
        let (symbol, is_thread_local) = self.named[symbol];
        let kind = if is_thread_local { Reference::ThreadBlockOffset64 } else { plain(size) };
        self.draft.refer(kind, Target::Symbol(symbol), addend);
        Ok(())
    }

    fn write_offset(&mut self, value: usize, section: SectionId, size: u8) -> Result<()> {
        self.draft.refer(plain(size), start_of(section)?, value as i64);
        Ok(())
    }

    fn write_offset_at(&mut self, _: usize, entry: usize, _: SectionId, _: u8) -> Result<()> {
        self.entries.push(entry as u32);
        Ok(())
    }

    fn write_reference(&mut self, symbol: usize, size: u8) -> Result<()> {
        self.write_address(Address::Symbol { symbol, addend: 0 }, size)
    }
}
