//! Debug information in a file of its own, which a debugger finds through the program.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use object::build::elf::{Builder, SectionData};
use object::elf::SHT_PROGBITS;

/// The program without its debug information, and with a link to a file of this name that holds
/// `whole`.
pub fn without_debug_info(
    whole: &[u8],
    name: &OsStr,
    strips: bool,
) -> object::build::Result<Vec<u8>> {
    let mut program = Builder::read(whole)?;
    for section in &mut program.sections {
        let is_symbols = matches!(section.data, SectionData::Symbol | SectionData::String);
        section.delete = section.name.starts_with(b".debug_") || strips && is_symbols;
    }
    program.symbols.iter_mut().for_each(|symbol| symbol.delete = strips);
    let mut link = [name.as_bytes(), b"\0"].concat();
    link.resize(link.len().next_multiple_of(4), 0);
    link.extend(crc32fast::hash(whole).to_le_bytes());
    let section = program.sections.add();
    (section.name, section.sh_type) = (".gnu_debuglink".into(), SHT_PROGBITS);
    (section.sh_addralign, section.data) = (4, SectionData::Data(link.into()));
    let mut bytes = Vec::new();
    program.write(&mut bytes).map(|()| bytes)
}
