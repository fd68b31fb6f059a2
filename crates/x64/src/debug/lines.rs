//! A unit's line table.

use gimli::write::{Address, LineProgram, LineString};
use gimli::{Encoding, LineEncoding};

use super::Routine;

fn text(text: &str) -> LineString {
    LineString::String(text.into())
}

/// Files have whole paths, so there is no folder to start from.
pub fn program(encoding: Encoding, main_file: &str) -> LineProgram {
    LineProgram::new(encoding, LineEncoding::default(), text("/"), None, text(main_file), None)
}

pub fn add_sequence(program: &mut LineProgram, start: Address, routine: &Routine) {
    let folder = program.default_directory();
    let files = routine.debug.files.iter().map(|path| program.add_file(text(path), folder, None));
    let files: Vec<_> = files.collect();
    program.begin_sequence(Some(start));
    for (index, mark) in routine.rows.iter().enumerate() {
        let row = program.row();
        (row.file, row.line) = (files[usize::from(mark.line.0)], mark.line.1.into());
        (row.address_offset, row.is_statement) = (mark.offset.into(), mark.is_statement);
        row.prologue_end = index == 1;
        program.generate_row();
    }
    program.end_sequence(routine.size);
}
