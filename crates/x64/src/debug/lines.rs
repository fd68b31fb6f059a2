//! Encodes a unit's line table: a list of files, and a little program that yields rows.

use super::Placement;
use super::entries::{fill_in_length, put_text, signed, unsigned};
use super::marks::Row;
use crate::elf::{Object, Relocation, Section, SectionId};

const ADVANCE_ADDRESS: u8 = 2;
const ADVANCE_LINE: u8 = 3;
const SET_FILE: u8 = 4;
const FLIP_STATEMENT: u8 = 6;
const END_PROLOGUE: u8 = 10;
const END_SEQUENCE: [u8; 3] = [0, 1, 1];
const SET_ADDRESS: [u8; 3] = [0, 9, 2];

/// How many operands each standard operation has, from 1.
const OPERAND_COUNTS: [u8; 12] = [0, 1, 1, 1, 1, 0, 0, 0, 1, 0, 0, 1];
/// From this one on, an operation advances both the address and the line, and yields a row.
const FIRST_SPECIAL: u8 = OPERAND_COUNTS.len() as u8 + 1;
const LINE_RANGE: u8 = 4;

pub struct LineTable<'a> {
    /// Sorted.
    files: Vec<&'a str>,
}

impl<'a> LineTable<'a> {
    /// Gives the table's offset.
    pub fn write(object: &mut Object<'a>, routines: &[&Placement<'a>]) -> u64 {
        let mut files: Vec<&str> =
            routines.iter().flat_map(|routine| &routine.debug.files).map(|it| &**it).collect();
        files.sort_unstable();
        files.dedup();
        let (table, start) = (LineTable { files }, object[SectionId::DebugLines].size());
        table.header(&mut object[SectionId::DebugLines].bytes);
        for routine in routines {
            let code = object.symbol(routine.item.symbol.as_str());
            let section = &mut object[SectionId::DebugLines];
            section.bytes.extend(SET_ADDRESS);
            section.refer(Relocation::Address64, code, 0);
            table.sequence(section, routine);
        }
        fill_in_length(&mut object[SectionId::DebugLines].bytes, start as usize);
        start
    }

    fn header(&self, bytes: &mut Vec<u8>) {
        const VERSION: u8 = 2;
        const NO_FOLDERS: u8 = 0;
        bytes.extend([0, 0, 0, 0, VERSION, 0]);
        let start = bytes.len();
        let (step, starts_as_statement, least_advance) = (1, 1, 0);
        bytes.extend([
            0,
            0,
            0,
            0,
            step,
            starts_as_statement,
            least_advance,
            LINE_RANGE,
            FIRST_SPECIAL,
        ]);
        bytes.extend(OPERAND_COUNTS.into_iter().chain([NO_FOLDERS]));
        for file in &self.files {
            let [folder, time, size] = [0; 3];
            put_text(bytes, file);
            bytes.extend([folder, time, size]);
        }
        bytes.push(0);
        fill_in_length(bytes, start);
    }

    fn sequence(&self, Section { bytes, .. }: &mut Section, routine: &Placement) {
        let mut last = Row { offset: 0, line: (u16::MAX, 1), is_statement: true };
        for (index, &row) in routine.marks.rows.iter().enumerate() {
            if row.line.0 != last.line.0 {
                let file = &*routine.debug.files[usize::from(row.line.0)];
                bytes.push(SET_FILE);
                unsigned(bytes, self.files.partition_point(|known| *known < file) as u64 + 1);
            }
            bytes.extend((row.is_statement != last.is_statement).then_some(FLIP_STATEMENT));
            bytes.extend((index == 1).then_some(END_PROLOGUE));
            advance(
                bytes,
                row.offset - last.offset,
                i64::from(row.line.1) - i64::from(last.line.1),
            );
            last = row;
        }
        bytes.push(ADVANCE_ADDRESS);
        unsigned(bytes, routine.size - u64::from(last.offset));
        bytes.extend(END_SEQUENCE);
    }
}

/// Yields a row that is so many bytes and lines further on.
fn advance(bytes: &mut Vec<u8>, distance: u32, mut lines: i64) {
    if !(0..LINE_RANGE.into()).contains(&lines) {
        bytes.push(ADVANCE_LINE);
        signed(bytes, std::mem::take(&mut lines));
    }
    let special = |distance| i64::from(FIRST_SPECIAL) + lines + i64::from(LINE_RANGE) * distance;
    let operation = u8::try_from(special(distance.into())).unwrap_or_else(|_| {
        bytes.push(ADVANCE_ADDRESS);
        unsigned(bytes, distance.into());
        special(0) as u8
    });
    bytes.push(operation);
}
