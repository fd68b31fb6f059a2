//! The entries of ELF's symbol tables, and the table that debuggers and backtraces read.

use object::elf::{self, Sym64};
use object::{LittleEndian as LE, U16, U32, U64};

use crate::layout::Layout;
use crate::parts::Part;
use crate::selection::{AtomId, Selection};
use crate::{Binding, Definition, Section, Symbols};

/// Texts that end in a zero, and are named by their offsets.
pub struct Strings(pub Vec<u8>);

impl Default for Strings {
    fn default() -> Strings {
        Strings(vec![0])
    }
}

impl Strings {
    pub fn add(&mut self, text: &str) -> u32 {
        let offset = self.0.len() as u32;
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(0);
        offset
    }
}

pub fn entry(
    name: u32,
    [binding, kind]: [u8; 2],
    section: u16,
    value: u64,
    size: u64,
) -> Sym64<LE> {
    Sym64 {
        st_name: U32::new(LE, name),
        st_info: binding << 4 | kind,
        st_other: elf::STV_DEFAULT,
        st_shndx: U16::new(LE, section),
        st_value: U64::new(LE, value),
        st_size: U64::new(LE, size),
    }
}

/// Makes the entries of what one section defines.
pub struct Entries<'a> {
    layout: &'a Layout,
    section: Section,
    number: u16,
    /// A thread's variable has an offset for its value.
    origin: u64,
}

impl<'a> Entries<'a> {
    pub fn of(section: Section, layout: &'a Layout) -> Entries<'a> {
        let origin = if section.is_thread_local() { layout.thread_block().address } else { 0 };
        Entries { layout, section, number: layout.number(Part::Atoms(section)), origin }
    }

    pub fn entry(&self, name: u32, atom: AtomId, definition: &Definition) -> Sym64<LE> {
        let is_visible = definition.binding == Binding::Visible;
        let binding = if is_visible { elf::STB_GLOBAL } else { elf::STB_LOCAL };
        let value =
            self.layout.addresses[atom as usize] + u64::from(definition.offset) - self.origin;
        entry(
            name,
            [binding, self.section.symbol_type()],
            self.number,
            value,
            definition.size.into(),
        )
    }
}

pub struct SymbolTable {
    /// The local ones come first.
    pub entries: Vec<Sym64<LE>>,
    pub local_count: usize,
    pub names: Strings,
}

impl SymbolTable {
    pub fn of(selection: &Selection, layout: &Layout, symbols: &Symbols) -> SymbolTable {
        let (mut entries, mut visible) = (vec![Sym64::default()], Vec::new());
        let mut names = Strings::default();
        for section in Section::all().into_iter().filter(|it| !it.is_debug()) {
            let maker = Entries::of(section, layout);
            for &atom in &selection.placed[section as usize] {
                for definition in &selection.atoms[atom as usize].0.definitions {
                    let list = match definition.binding {
                        // A literal's name would say nothing.
                        Binding::Repeatable if section != Section::Code => continue,
                        Binding::Visible => &mut visible,
                        _ => &mut entries,
                    };
                    list.push(maker.entry(
                        names.add(symbols.name(definition.symbol)),
                        atom,
                        definition,
                    ));
                }
            }
        }
        let local_count = entries.len();
        entries.append(&mut visible);
        SymbolTable { entries, local_count, names }
    }
}
