//! Reads an ELF object, as LLVM writes them.

use object::LittleEndian as LE;
use object::elf::{self, FileHeader64, Rela64, SectionHeader64, Sym64};
use object::read::SymbolIndex;
use object::read::elf::{FileHeader, Rela, SectionHeader, Sym, SymbolTable};

use crate::{Atom, Binding, Definition, Object, Reference, Relocation, Section, Symbols, Target};

const REFERENCES: [(u32, Reference); 11] = [
    (elf::R_X86_64_64, Reference::Address64),
    (elf::R_X86_64_PC32, Reference::Relative),
    (elf::R_X86_64_PLT32, Reference::Call),
    (elf::R_X86_64_GOTPCREL, Reference::Indirect),
    (elf::R_X86_64_GOTPCRELX, Reference::Indirect),
    (elf::R_X86_64_REX_GOTPCRELX, Reference::Indirect),
    (elf::R_X86_64_32, Reference::Address32),
    (elf::R_X86_64_32S, Reference::SignedAddress32),
    (elf::R_X86_64_DTPOFF64, Reference::ThreadBlockOffset64),
    (elf::R_X86_64_DTPOFF32, Reference::ThreadBlockOffset32),
    (elf::R_X86_64_TPOFF32, Reference::ThreadOffset),
];

struct Reader<'a> {
    table: SymbolTable<'a, FileHeader64<LE>>,
    symbols: &'a Symbols,
    atoms: Vec<Atom>,
    /// For each of the file's sections.
    atom_numbers: Vec<Option<u32>>,
}

impl Object {
    /// `None` if it has a kind of section, symbol or relocation that only the system's linker knows.
    pub fn read(bytes: &[u8], symbols: &Symbols) -> Option<Object> {
        let sections = FileHeader64::<LE>::parse(bytes).ok()?.sections(LE, bytes).ok()?;
        let table = sections.symbols(LE, bytes, elf::SHT_SYMTAB).ok()?;
        let mut reader = Reader { table, symbols, atoms: Vec::new(), atom_numbers: Vec::new() };
        for header in sections.iter() {
            let name = str::from_utf8(sections.section_name(LE, header).ok()?).ok()?;
            reader.section(name, header, bytes)?;
        }
        let weak = reader.definitions()?;
        for header in sections.iter() {
            if let Some((entries, _)) = header.rela(LE, bytes).ok()? {
                let atom = (*reader.atom_numbers.get(header.sh_info(LE) as usize)?)? as usize;
                let relocations = entries.iter().map(|entry| reader.relocation(atom, entry));
                reader.atoms[atom].relocations = relocations.collect::<Option<_>>()?;
            }
        }
        Some(Object { atoms: reader.atoms.into(), weak, keeps_described: false })
    }
}

impl Reader<'_> {
    fn section(&mut self, name: &str, header: &SectionHeader64<LE>, file: &[u8]) -> Option<()> {
        let Some(section) = Section::named(name) else {
            self.atom_numbers.push(None);
            let is_loaded = header.sh_flags(LE) & u64::from(elf::SHF_ALLOC) != 0;
            return (!is_loaded && !name.starts_with(".debug")).then_some(());
        };
        let (size, bytes) = (header.sh_size(LE), header.data(LE, file).ok()?);
        self.atom_numbers.push(Some(self.atoms.len() as u32));
        self.atoms.push(Atom {
            section,
            align: header.sh_addralign(LE).max(1).try_into().ok()?,
            size,
            bytes: bytes.into(),
            relocations: Box::default(),
            definitions: Box::default(),
        });
        (bytes.len() as u64 == if section.is_zeros() { 0 } else { size }).then_some(())
    }

    fn name(&self, symbol: &Sym64<LE>) -> Option<crate::SymbolId> {
        Some(self.symbols.intern(str::from_utf8(self.table.symbol_name(LE, symbol).ok()?).ok()?))
    }

    fn home(&self, index: SymbolIndex, symbol: &Sym64<LE>) -> Option<u32> {
        *self.atom_numbers.get(self.table.symbol_section(LE, symbol, index).ok()??.0)?
    }

    /// Gives the weak imports.
    fn definitions(&mut self) -> Option<Box<[crate::SymbolId]>> {
        let (mut definitions, mut weak) = (vec![Vec::new(); self.atoms.len()], Vec::new());
        for (index, entry) in self.table.enumerate().skip(1) {
            let binding = match (entry.st_type(), entry.st_bind(), entry.st_visibility()) {
                (elf::STT_SECTION | elf::STT_FILE, ..) => continue,
                (_, bind, _) if entry.is_undefined(LE) => {
                    weak.extend(self.name(entry).filter(|_| bind == elf::STB_WEAK));
                    continue;
                }
                (_, elf::STB_LOCAL, _) => Binding::Local,
                (_, elf::STB_GLOBAL, elf::STV_DEFAULT) => Binding::Visible,
                (_, elf::STB_GLOBAL, _) => Binding::Hidden,
                _ => return None,
            };
            let [offset, size] = [entry.st_value(LE), entry.st_size(LE)].map(u32::try_from);
            let (symbol, offset, size) = (self.name(entry)?, offset.ok()?, size.ok()?);
            definitions[self.home(index, entry)? as usize].push(Definition {
                symbol,
                binding,
                offset,
                size,
            });
        }
        self.atoms
            .iter_mut()
            .zip(definitions)
            .for_each(|(atom, own)| atom.definitions = own.into());
        Some(weak.into())
    }

    fn relocation(&mut self, atom: usize, entry: &Rela64<LE>) -> Option<Relocation> {
        let kind = REFERENCES.iter().find(|row| row.0 == entry.r_type(LE, false))?.1;
        let index = entry.symbol(LE, false)?;
        let symbol = self.table.symbol(index).ok()?;
        let (target, start) = match symbol.is_local() {
            true => (Target::Atom(self.home(index, symbol)?), symbol.st_value(LE) as i64),
            false => (Target::Symbol(self.name(symbol)?), 0),
        };
        let relocation = Relocation { offset: entry.r_offset(LE).try_into().ok()?, kind, target };
        let (addend, bytes) = (entry.r_addend(LE).checked_add(start)?, &mut self.atoms[atom].bytes);
        bytes.get(relocation.offset as usize + kind.size() - 1)?;
        relocation.fill(bytes, addend);
        let is_plain = kind != Reference::Indirect || !symbol.is_local();
        (is_plain && relocation.addend(bytes) == addend).then_some(relocation)
    }
}
