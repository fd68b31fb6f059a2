//! Gives each part of the file its offset and its address.

use std::ops::Index;

use object::elf::{self, ProgramHeader64, SectionHeader64};
use object::{LittleEndian as LE, U32, U64};

use crate::Section;
use crate::parts::{LOADED, Part};
use crate::selection::Selection;

const BASE: u64 = 0x20_0000;
const PAGE: u64 = 0x1000;
pub const FILE_HEADER_SIZE: u64 = 64;
pub const SEGMENT_COUNT: usize = 10;
pub const SEGMENTS_SIZE: u64 = (SEGMENT_COUNT * size_of::<ProgramHeader64<LE>>()) as u64;

#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub offset: u64,
    /// Zero if it is not loaded.
    pub address: u64,
    pub size: u64,
    pub align: u64,
}

impl Extent {
    fn end(self) -> u64 {
        self.address + self.size
    }
}

pub struct Layout {
    /// In the order of the file.
    pub parts: Vec<(Part, Extent)>,
    /// Each atom's address, or its offset in a section that is not loaded.
    pub addresses: Vec<u64>,
    /// Where the next part would start.
    offset: u64,
    address: u64,
}

impl Index<Part> for Layout {
    type Output = Extent;

    fn index(&self, part: Part) -> &Extent {
        &self.parts[usize::from(self.number(part)) - 1].1
    }
}

impl Layout {
    /// `measure` gives the size and alignment of a part that the linker makes. `None` if 32 bits
    /// cannot hold every address.
    pub fn of(selection: &Selection, measure: impl Fn(Part) -> (u64, u64)) -> Option<Layout> {
        let offset = FILE_HEADER_SIZE + SEGMENTS_SIZE;
        let addresses = vec![0; selection.atoms.len()];
        let mut layout = Layout { parts: Vec::new(), addresses, offset, address: BASE + offset };
        for &part in LOADED.iter().flat_map(|segment| segment.0) {
            if LOADED[1..].iter().any(|segment| segment.0[0] == part) {
                layout.address = layout.address.next_multiple_of(PAGE) + layout.offset % PAGE;
            }
            let (size, mut align) = match part {
                Part::Atoms(section) => layout.pack(section, selection)?,
                _ => measure(part),
            };
            if part == Part::Atoms(Section::ThreadData) {
                align = align.max(layout.pack(Section::ThreadZeros, selection)?.1);
            }
            layout.add_loaded(part, size, align, selection);
        }
        let debug = Section::all().into_iter().filter(|it| it.is_debug());
        for section in debug.filter(|&it| !selection.placed[it as usize].is_empty()) {
            let (size, align) = layout.pack(section, selection)?;
            layout.append(Part::Atoms(section), size, align);
        }
        i32::try_from(layout.address).is_ok().then_some(layout)
    }

    /// Gives each atom its offset in the section, and gives the section's size and alignment.
    fn pack(&mut self, section: Section, selection: &Selection) -> Option<(u64, u64)> {
        let (mut size, mut align) = (0u64, 1);
        for &id in &selection.placed[section as usize] {
            let atom = selection.atoms[id as usize].0;
            let start = size.next_multiple_of(atom.align.into());
            self.addresses[id as usize] = start;
            size = start.checked_add(atom.size).filter(|&end| i32::try_from(end).is_ok())?;
            align = u64::from(atom.align).max(align);
        }
        Some((size, align))
    }

    fn add_loaded(&mut self, part: Part, size: u64, align: u64, selection: &Selection) {
        let address = self.address.next_multiple_of(align);
        let offset = self.offset + (address - self.address);
        self.parts.push((part, Extent { offset, address, size, align }));
        match part {
            // Only each thread's own copy takes room.
            Part::Atoms(Section::ThreadZeros) => {}
            Part::Copies | Part::Atoms(Section::Zeros) => self.address = address + size,
            _ => (self.offset, self.address) = (offset + size, address + size),
        }
        if let Part::Atoms(section) = part {
            let placed = &selection.placed[section as usize];
            placed.iter().for_each(|&id| self.addresses[id as usize] += address);
        }
    }

    /// Adds a part that is not loaded.
    pub fn append(&mut self, part: Part, size: u64, align: u64) {
        let offset = self.offset.next_multiple_of(align);
        self.parts.push((part, Extent { offset, address: 0, size, align }));
        self.offset = offset + size;
    }

    /// Where the section headers start.
    pub fn end(&self) -> u64 {
        self.offset.next_multiple_of(8)
    }

    /// Among the section headers.
    pub fn number(&self, part: Part) -> u16 {
        self.parts.iter().position(|it| it.0 == part).map_or(0, |index| index as u16 + 1)
    }

    /// The image of a thread's variables, with the zeros in its size.
    pub fn thread_block(&self) -> Extent {
        let start = self[Part::Atoms(Section::ThreadData)];
        Extent { size: self[Part::Atoms(Section::ThreadZeros)].end() - start.address, ..start }
    }

    pub fn segments(&self) -> [ProgramHeader64<LE>; SEGMENT_COUNT] {
        let headers = Extent {
            offset: FILE_HEADER_SIZE,
            address: BASE + FILE_HEADER_SIZE,
            size: SEGMENTS_SIZE,
            align: 8,
        };
        let whole = |kind, flags, extent: Extent| segment(kind, flags, extent, extent.size);
        let [first, code, fixed, data] = LOADED.map(|(parts, flags)| {
            let start = if parts[0] == Part::Loader {
                Extent { address: BASE, ..Extent::default() }
            } else {
                self[parts[0]]
            };
            let stored = parts.iter().filter(|part| part.row().1 != elf::SHT_NOBITS);
            let stored = stored.map(|&part| self[part].end()).max().unwrap_or(0) - start.address;
            let size = self[parts[parts.len() - 1]].end() - start.address;
            (flags, Extent { size, align: PAGE, ..start }, stored)
        });
        let load = |(flags, extent, stored)| segment(elf::PT_LOAD, flags, extent, stored);
        let protected = Extent {
            size: fixed.1.end().next_multiple_of(PAGE) - fixed.1.address,
            align: 1,
            ..fixed.1
        };
        let initial = self[Part::Atoms(Section::ThreadData)].size;
        [
            whole(elf::PT_PHDR, elf::PF_R, headers),
            whole(elf::PT_INTERP, elf::PF_R, self[Part::Loader]),
            load(first),
            load(code),
            load(fixed),
            load(data),
            segment(elf::PT_TLS, elf::PF_R, self.thread_block(), initial),
            whole(elf::PT_DYNAMIC, elf::PF_R | elf::PF_W, self[Part::Dynamic]),
            segment(elf::PT_GNU_RELRO, elf::PF_R, protected, fixed.2),
            whole(elf::PT_GNU_STACK, elf::PF_R | elf::PF_W, Extent::default()),
        ]
    }

    /// `name` is an offset among the section names, and the meaning of `info` depends on the part.
    pub fn section_header(&self, part: Part, name: u32, info: u32) -> SectionHeader64<LE> {
        let ((_, kind, flags, entry_size, link), extent) = (part.row(), self[part]);
        SectionHeader64 {
            sh_name: U32::new(LE, name),
            sh_type: U32::new(LE, kind),
            sh_flags: U64::new(LE, flags.into()),
            sh_addr: U64::new(LE, extent.address),
            sh_offset: U64::new(LE, extent.offset),
            sh_size: U64::new(LE, extent.size),
            sh_link: U32::new(LE, link.map_or(0, |it| self.number(it)).into()),
            sh_info: U32::new(LE, info),
            sh_addralign: U64::new(LE, extent.align),
            sh_entsize: U64::new(LE, entry_size),
        }
    }
}

fn segment(kind: u32, flags: u32, extent: Extent, stored: u64) -> ProgramHeader64<LE> {
    ProgramHeader64 {
        p_type: U32::new(LE, kind),
        p_flags: U32::new(LE, flags),
        p_offset: U64::new(LE, extent.offset),
        p_vaddr: U64::new(LE, extent.address),
        p_paddr: U64::new(LE, extent.address),
        p_filesz: U64::new(LE, stored),
        p_memsz: U64::new(LE, extent.size),
        p_align: U64::new(LE, extent.align),
    }
}
