//! Between the compiler's offsets in bytes and an editor's lines and UTF-16 units.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use lsp_types::{Position, Range};
use pascal_syntax::words::{self, Piece};

pub const MARK: &[u8] = "\u{FEFF}".as_bytes();

/// How a text is stored. An editor shows no byte order mark.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Plain,
    Marked,
    /// One byte for each unit.
    CodePage(&'static Encoding),
}

impl Storage {
    pub fn of(bytes: &[u8]) -> Storage {
        match Encoding::for_bom(bytes) {
            Some(_) => Storage::Marked,
            None if str::from_utf8(bytes).is_ok() => Storage::Plain,
            None => Storage::CodePage(stated_code_page(bytes).unwrap_or(WINDOWS_1252)),
        }
    }

    /// As the editor would save it. A character that the code page lacks keeps its low bits, so that
    /// the letters of another alphabet stay apart.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let byte = |encoding: &'static Encoding, unit: u16| {
            let letter = String::from_utf16_lossy(&[unit]);
            if let [byte] = *encoding.encode(&letter).0 { byte } else { unit as u8 | 0x80 }
        };
        match self {
            Storage::Plain => text.into(),
            Storage::Marked => [MARK, text.as_bytes()].concat(),
            Storage::CodePage(encoding) => text
                .encode_utf16()
                .map(|it| if it < 0x80 { it as u8 } else { byte(encoding, it) })
                .collect(),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let encoding = if let Storage::CodePage(encoding) = self { encoding } else { UTF_8 };
        encoding.decode_without_bom_handling(bytes).0.into_owned()
    }
}

/// `{$codepage cp1251}`
fn stated_code_page(bytes: &[u8]) -> Option<&'static Encoding> {
    let directives = words::pieces(bytes).filter(|it| it.0 == Piece::Directive);
    let mut texts = directives.map(|it| String::from_utf8_lossy(&bytes[it.1]).to_lowercase());
    let name = texts.find_map(|it| {
        Some(
            it.split_once("$codepage")?
                .1
                .trim_matches([' ', '\'', '}', '*', ')'])
                .replace("8859", "iso-8859"),
        )
    })?;
    Encoding::for_label(name.as_bytes()).filter(|it| it.is_single_byte())
}

/// A line ends in LF, CR LF or a lone CR.
pub struct Lines<'a> {
    bytes: &'a [u8],
    pub storage: Storage,
    starts: Vec<usize>,
    has_wide_units: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: &'a [u8], storage: Storage) -> Lines<'a> {
        let first =
            if storage == Storage::Marked && bytes.starts_with(MARK) { MARK.len() } else { 0 };
        let breaks = memchr::memchr2_iter(b'\n', b'\r', bytes)
            .filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let starts = [first].into_iter().chain(breaks.map(|at| at + 1)).collect();
        let has_wide_units = !matches!(storage, Storage::CodePage(_)) && !bytes[first..].is_ascii();
        Lines { bytes, storage, starts, has_wide_units }
    }

    /// How many units start at a byte.
    fn units(&self, byte: u8) -> u32 {
        match byte {
            0x80..0xC0 if self.has_wide_units => 0,
            0xF0.. if self.has_wide_units => 2,
            _ => 1,
        }
    }

    pub fn position(&self, offset: u32) -> Position {
        let offset = (offset as usize).clamp(self.starts[0], self.bytes.len());
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = &self.bytes[self.starts[line]..offset];
        let character = match self.has_wide_units {
            true => before.iter().map(|&byte| self.units(byte)).sum(),
            false => before.len() as u32,
        };
        Position { line: line as u32, character }
    }

    pub fn range(&self, start: u32, end: u32) -> Range {
        Range { start: self.position(start), end: self.position(end) }
    }

    /// A position past the end of a line or of the text is that end.
    pub fn offset(&self, Position { line, character }: Position) -> u32 {
        let Some(&start) = self.starts.get(line as usize) else { return self.bytes.len() as u32 };
        let mut passed = 0;
        let is_before = |&&byte: &&u8| {
            let units = self.units(byte);
            passed += units;
            !matches!(byte, b'\r' | b'\n') && (units == 0 || passed <= character)
        };
        (start + self.bytes[start..].iter().take_while(is_before).count()) as u32
    }

    /// The line break that the text uses.
    pub fn ending(&self) -> &'static str {
        let is_crlf = self.starts.get(1).is_some_and(|&at| self.bytes[..at].ends_with(b"\r\n"));
        if is_crlf { "\r\n" } else { "\n" }
    }
}

/// Whether the word stands anywhere in the text, in any letter case.
pub fn mentions(text: &[u8], word: &[u8]) -> bool {
    let Some(first) = word.first() else { return false };
    let mut starts =
        memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text);
    starts.any(|at| text.get(at..at + word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word)))
}
