//! Reads the versioned symbols of glibc's libraries, and of programs that use them.

use object::elf::{FileHeader32, FileHeader64, SHT_DYNSYM};
use object::read::elf::{FileHeader, Sym};
use object::{Endianness, FileKind};

/// Such as 2.28.
pub type Release = [u32; 2];

pub struct Header {
    pub is_64: bool,
    pub machine: u16,
    pub flags: u32,
}

pub struct Library<'a> {
    pub header: Header,
    /// Those that it defines, sorted by name.
    pub symbols: Vec<Symbol<'a>>,
}

pub struct Symbol<'a> {
    pub name: &'a [u8],
    /// Such as `GLIBC_2.2.5`.
    pub version: &'a str,
    pub release: Release,
    pub is_default: bool,
    /// Its binding and type.
    pub info: u8,
    pub address: u64,
    pub size: u64,
    is_import: bool,
}

impl Symbol<'_> {
    pub fn version_order(&self) -> Vec<u32> {
        numbers(self.version).collect()
    }
}

fn numbers(version: &str) -> impl Iterator<Item = u32> {
    let text = version.strip_prefix("GLIBC_").unwrap_or_default();
    text.split('.').map_while(|it| it.parse().ok())
}

impl<'a> Library<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (header, mut symbols) = read_any(bytes)?;
        symbols.retain(|it| !it.is_import && it.name != it.version.as_bytes());
        symbols.sort_by_key(|it| it.name);
        Some(Library { header, symbols })
    }

    /// What a file takes from glibc.
    pub fn imports(bytes: &'a [u8]) -> Vec<Symbol<'a>> {
        read_any(bytes).map(|it| it.1).unwrap_or_default()
    }
}

fn read_any(bytes: &[u8]) -> Option<(Header, Vec<Symbol<'_>>)> {
    match FileKind::parse(bytes).ok()? {
        FileKind::Elf64 => read::<FileHeader64<Endianness>>(bytes),
        _ => read::<FileHeader32<Endianness>>(bytes),
    }
}

fn read<Elf: FileHeader<Endian = Endianness>>(bytes: &[u8]) -> Option<(Header, Vec<Symbol<'_>>)> {
    let (file, order) = (Elf::parse(bytes).ok()?, Endianness::Little);
    let sections = file.sections(order, bytes).ok()?;
    let table = sections.symbols(order, bytes, SHT_DYNSYM).ok()?;
    let versions = sections.versions(order, bytes).ok()??;
    let symbols = table.enumerate().filter_map(|(index, symbol)| {
        let index = versions.version_index(order, index);
        let version = str::from_utf8(versions.version(index).ok()??.name()).ok()?;
        let mut numbers = numbers(version);
        Some(Symbol {
            name: table.symbol_name(order, symbol).ok()?,
            version,
            release: [numbers.next()?, numbers.next()?],
            is_default: !index.is_hidden(),
            info: symbol.st_info(),
            address: symbol.st_value(order).into(),
            size: symbol.st_size(order).into(),
            is_import: symbol.is_undefined(order),
        })
    });
    let (machine, flags) = (file.e_machine(order), file.e_flags(order));
    Some((Header { is_64: file.is_type_64(), machine, flags }, symbols.collect()))
}
