//! Copies atoms into the file and fills in their addresses, on all cores.

use rayon::prelude::*;

use crate::dynamic::Dynamic;
use crate::layout::{Extent, Layout};
use crate::parts::Part;
use crate::selection::{AtomId, Meaning, Selection};
use crate::{Reference, Relocation, Section, Target};

/// About how many bytes one thread takes at a time.
const SHARE: u64 = 1 << 18;

pub struct Contents<'a> {
    selection: &'a Selection<'a>,
    layout: &'a Layout,
    imports: Vec<u64>,
    thread_block: Extent,
}

impl<'a> Contents<'a> {
    pub fn new(selection: &'a Selection, layout: &'a Layout, dynamic: &Dynamic) -> Contents<'a> {
        let imports = (0..selection.imports.len()).map(|it| dynamic.address(it, layout)).collect();
        Contents { selection, layout, imports, thread_block: layout.thread_block() }
    }

    /// `None` if a field is too narrow for its value.
    pub fn write(&self, file: &mut [u8]) -> Option<()> {
        let (mut shares, mut rest, mut offset) = (Vec::new(), file, 0);
        for &(part, extent) in &self.layout.parts {
            let Part::Atoms(section) = part else { continue };
            let start = |id: AtomId| self.layout.addresses[id as usize] - extent.address;
            let placed = &self.selection.placed[section as usize];
            for atoms in placed
                .chunk_by(|&a, &b| start(a) / SHARE == start(b) / SHARE)
                .filter(|_| !section.is_zeros())
            {
                let last = atoms[atoms.len() - 1];
                let end = extent.offset + start(last) + self.selection.atoms[last as usize].0.size;
                let bytes = rest.split_off_mut(..(end - offset) as usize)?;
                shares.push((
                    atoms,
                    &mut bytes[(extent.offset + start(atoms[0]) - offset) as usize..],
                ));
                offset = end;
            }
        }
        shares.into_par_iter().try_for_each(|(atoms, bytes)| self.write_share(atoms, bytes))
    }

    fn write_share(&self, atoms: &[AtomId], bytes: &mut [u8]) -> Option<()> {
        let start = self.layout.addresses[atoms[0] as usize];
        for &id in atoms {
            let ((atom, first), address) =
                (self.selection.atoms[id as usize], self.layout.addresses[id as usize]);
            let copy = &mut bytes[(address - start) as usize..][..atom.bytes.len()];
            copy.copy_from_slice(&atom.bytes);
            for &relocation in &atom.relocations {
                let value = match self.target(relocation, first) {
                    Some(target) => self.value(
                        relocation,
                        target.wrapping_add(relocation.addend(copy)),
                        address,
                    )?,
                    // What is described was dropped. In a list, zero would mark the end.
                    None => matches!(atom.section, Section::DebugRanges | Section::DebugLocations)
                        .into(),
                };
                relocation.fill(copy, value);
            }
        }
        Some(())
    }

    fn target(&self, Relocation { target, kind, .. }: Relocation, first: AtomId) -> Option<i64> {
        let placed = |atom: AtomId| {
            self.selection.is_placed(atom).then(|| self.layout.addresses[atom as usize])
        };
        let address = match target {
            Target::Atom(number) => placed(first + number)?,
            Target::Symbol(symbol) if kind == Reference::Indirect => {
                self.layout[Part::AddressSlots].address
                    + 8 * self.selection.indirect.get(&symbol)?
            }
            Target::Symbol(symbol) => match self.selection.meaning(symbol) {
                Meaning::Defined { atom, offset, .. } => placed(atom)? + u64::from(offset),
                Meaning::Imported(index) => self.imports[index as usize],
                Meaning::Null => 0,
                Meaning::Unknown => return None,
            },
        };
        Some(address as i64)
    }

    fn value(&self, relocation: Relocation, target: i64, atom_address: u64) -> Option<i64> {
        let Extent { address: block, size, align, .. } = self.thread_block;
        let origin = match relocation.kind {
            Reference::Address64 => return Some(target),
            Reference::Address32 => return u32::try_from(target).ok().map(i64::from),
            Reference::SignedAddress32 => 0,
            Reference::Relative | Reference::Call | Reference::Indirect => {
                atom_address + u64::from(relocation.offset)
            }
            Reference::ThreadBlockOffset32 | Reference::ThreadBlockOffset64 => block,
            Reference::ThreadOffset => block + size.next_multiple_of(align),
        };
        i32::try_from(target.wrapping_sub(origin as i64)).ok().map(i64::from)
    }
}
