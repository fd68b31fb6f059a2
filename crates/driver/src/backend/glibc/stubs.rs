//! Writes a shared library that has symbols and versions but no code, for a linker to read.

use object::write::elf::{FileHeader, SectionHeader, Sym, Verdef, Writer};
use object::{Endianness, elf};

use super::symbols::{Header, Symbol};

/// A program that copies one of its variables aligns it as the address suggests, up to this.
const ALIGNMENT: u64 = 64;

pub fn write(name: &str, header: &Header, symbols: &[&Symbol]) -> Option<Vec<u8>> {
    let mut versions: Vec<_> = symbols.iter().map(|it| it.version).collect();
    versions.sort_unstable();
    versions.dedup();
    // The first version names the library itself.
    versions.insert(0, name);
    let mut bytes = Vec::new();
    let mut out = Writer::new(Endianness::Little, header.is_64, &mut bytes);
    let section_name = out.add_section_name(b".bss");
    let section = out.reserve_section_index();
    reserve(&mut out, symbols, &versions);

    let Header { machine: e_machine, flags: e_flags, .. } = *header;
    let e_type = elf::ET_DYN;
    out.write_file_header(&FileHeader {
        os_abi: 0,
        abi_version: 0,
        e_type,
        e_machine,
        e_entry: 0,
        e_flags,
    })
    .ok()?;
    out.write_null_dynamic_symbol();
    for symbol in symbols {
        out.write_dynamic_symbol(&Sym {
            name: Some(out.get_dynamic_string(symbol.name)),
            section: Some(section),
            st_info: symbol.info,
            st_other: elf::STV_DEFAULT,
            st_shndx: 0,
            st_value: symbol.address,
            st_size: symbol.size,
        });
    }
    write_versions(&mut out, symbols, &versions);
    out.write_align_dynamic();
    out.write_dynamic_string(elf::DT_SONAME, out.get_dynamic_string(name.as_bytes())).ok()?;
    out.write_dynamic(elf::DT_NULL, 0).ok()?;
    out.write_dynstr();
    out.write_shstrtab();

    out.write_null_section_header();
    out.write_section_header(&SectionHeader {
        name: Some(section_name),
        sh_type: elf::SHT_NOBITS,
        sh_flags: elf::SHF_ALLOC.into(),
        sh_addr: 0,
        sh_offset: 0,
        sh_size: 0,
        sh_link: 0,
        sh_info: 0,
        sh_addralign: ALIGNMENT,
        sh_entsize: 0,
    });
    write_table_headers(&mut out);
    Some(bytes)
}

/// The tables, in the order in which they and their headers are written.
fn reserve<'a>(out: &mut Writer<'a>, symbols: &[&Symbol<'a>], versions: &[&'a str]) {
    for symbol in symbols {
        out.add_dynamic_string(symbol.name);
        out.reserve_dynamic_symbol_index();
    }
    versions.iter().for_each(|version| _ = out.add_dynamic_string(version.as_bytes()));
    out.reserve_dynsym_section_index();
    out.reserve_gnu_versym_section_index();
    out.reserve_gnu_verdef_section_index();
    out.reserve_dynamic_section_index();
    out.reserve_dynstr_section_index();
    out.reserve_shstrtab_section_index();
    out.reserve_file_header();
    out.reserve_dynsym();
    out.reserve_gnu_versym();
    out.reserve_gnu_verdef(versions.len(), versions.len());
    out.reserve_dynamic(2);
    out.reserve_dynstr();
    out.reserve_shstrtab();
    out.reserve_section_headers();
}

fn write_versions<'a>(out: &mut Writer<'a>, symbols: &[&Symbol], versions: &[&'a str]) {
    out.write_null_gnu_versym();
    for symbol in symbols {
        let position = versions.iter().position(|&it| it == symbol.version).unwrap_or(0);
        out.write_gnu_versym(position as u16 + elf::VER_NDX_GLOBAL);
    }
    out.write_align_gnu_verdef();
    for (version, index) in versions.iter().zip(elf::VER_NDX_GLOBAL..) {
        out.write_gnu_verdef(&Verdef {
            version: elf::VER_DEF_CURRENT,
            flags: if index == elf::VER_NDX_GLOBAL { elf::VER_FLG_BASE } else { 0 },
            index,
            aux_count: 1,
            name: out.get_dynamic_string(version.as_bytes()),
        });
    }
}

fn write_table_headers(out: &mut Writer) {
    out.write_dynsym_section_header(0, 1);
    out.write_gnu_versym_section_header(0);
    out.write_gnu_verdef_section_header(0);
    out.write_dynamic_section_header(0);
    out.write_dynstr_section_header(0);
    out.write_shstrtab_section_header();
}
