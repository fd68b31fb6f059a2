//! Debug information in a file of its own, which a debugger finds through the program.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use object::build::elf::{Builder, SectionData};
use object::elf::SHT_PROGBITS;
use object::pe::{ImageDosHeader, ImageNtHeaders64, ImageSectionHeader};
use object::{LittleEndian as LE, pod};
use target::ObjectFormat;

use super::Settings;

const LINK: &str = ".gnu_debuglink";

/// The program without its debug information, and with a link to a file of this name that holds
/// `whole`.
pub fn without_debug_info(
    whole: &[u8],
    name: &OsStr,
    settings: &Settings,
) -> Result<Vec<u8>, String> {
    let mut link = [name.as_bytes(), b"\0"].concat();
    link.resize(link.len().next_multiple_of(4), 0);
    link.extend(crc32fast::hash(whole).to_le_bytes());
    match settings.target.format {
        ObjectFormat::Elf => elf(whole, link, settings.strip).map_err(|error| error.to_string()),
        ObjectFormat::Coff => {
            pe(whole, &link).ok_or("the linker's sections are in no known order".into())
        }
    }
}

/// lld puts the debug sections last, and only their names are too long for a section's header. The
/// first of them becomes the link. The symbols, which follow them, go too.
fn pe(whole: &[u8], link: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = whole.to_vec();
    let start = pod::from_bytes::<ImageDosHeader>(whole).ok()?.0.e_lfanew.get(LE) as usize;
    let (headers, rest) = pod::from_bytes_mut::<ImageNtHeaders64>(bytes.get_mut(start..)?).ok()?;
    let (file, image) = (&mut headers.file_header, &mut headers.optional_header);
    let directories = usize::from(file.size_of_optional_header.get(LE)) - size_of_val(image);
    let count = file.number_of_sections.get(LE).into();
    let (sections, _) =
        pod::slice_from_bytes_mut::<ImageSectionHeader>(rest.get_mut(directories..)?, count)
            .ok()?;
    let first = sections.iter().position(|it| it.name[0] == b'/')?;
    sections[first..].iter().all(|it| it.name[0] == b'/').then_some(())?;
    let (section, size) = (&mut sections[first], link.len() as u32);
    let (place, room) =
        (section.pointer_to_raw_data.get(LE), size.next_multiple_of(image.file_alignment.get(LE)));
    // The name is the first in the table of strings, after its size.
    section.name = *b"/4\0\0\0\0\0\0";
    section.virtual_size.set(LE, size);
    section.size_of_raw_data.set(LE, room);
    let end = section.virtual_address.get(LE) + size;
    image.size_of_image.set(LE, end.next_multiple_of(image.section_alignment.get(LE)));
    file.number_of_sections.set(LE, first as u16 + 1);
    file.number_of_symbols.set(LE, 0);
    file.pointer_to_symbol_table.set(LE, place + room);
    bytes.truncate(place as usize);
    bytes.extend(link);
    bytes.resize((place + room) as usize, 0);
    bytes.extend((4 + LINK.len() as u32 + 1).to_le_bytes());
    bytes.extend(LINK.bytes().chain([0]));
    Some(bytes)
}

fn elf(whole: &[u8], link: Vec<u8>, strips: bool) -> object::build::Result<Vec<u8>> {
    let mut program = Builder::read(whole)?;
    for section in &mut program.sections {
        let is_symbols = matches!(section.data, SectionData::Symbol | SectionData::String);
        section.delete = section.name.starts_with(b".debug_") || strips && is_symbols;
    }
    program.symbols.iter_mut().for_each(|symbol| symbol.delete = strips);
    let section = program.sections.add();
    (section.name, section.sh_type) = (LINK.into(), SHT_PROGBITS);
    (section.sh_addralign, section.data) = (4, SectionData::Data(link.into()));
    let mut bytes = Vec::new();
    program.write(&mut bytes).map(|()| bytes)
}
