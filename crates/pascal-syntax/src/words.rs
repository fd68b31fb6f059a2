//! The words and symbols of a text, with no directive obeyed. It serves where the parser does not go:
//! inactive text, a line that is being typed, and files that belong to no program yet.

use std::ops::Range;

use source::FileId;

use crate::scanner::{Input, is_word_byte, is_word_start, unparsed_length};
use crate::token::{Reserved, WORDS};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Piece {
    /// Without a leading `&`.
    Word,
    /// A number or a string.
    Literal,
    Comment,
    Directive,
    Symbol(u8),
}

pub fn pieces(text: &[u8]) -> impl Iterator<Item = (Piece, Range<usize>)> {
    pieces_from(text, 0)
}

pub fn pieces_from(text: &[u8], start: usize) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let mut end = if start == 0 && text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { start };
    let mut nests = true;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|it| *it > b' ' && *it != b'&')?;
        let (piece, length) = match unparsed_length(&text[..start], &text[start..]) {
            Some(length) => (Piece::Literal, length),
            None => first_piece(&text[start..]),
        };
        // Comments nest in Free Pascal's modes. One that would then never end shows another mode.
        let may_nest = nests && piece == Piece::Comment && text[start] != b'/';
        let nested =
            may_nest.then(|| Input::of_file(FileId::NONE, &text[start..])).and_then(|mut input| {
                nests = input.comment(true).is_some();
                nests.then_some(input.position)
            });
        end = start + nested.unwrap_or(length);
        Some((piece, start..end))
    })
}

/// As [`pieces`], without comments and directives.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = (Piece, Range<usize>)> {
    pieces(text).filter(|(piece, _)| !matches!(piece, Piece::Comment | Piece::Directive))
}

fn first_piece(text: &[u8]) -> (Piece, usize) {
    let run = |fits: fn(u8) -> bool| 1 + text[1..].iter().take_while(|&&it| fits(it)).count();
    let through = |from: usize, closer: &[u8]| {
        let found = text[from..].windows(closer.len()).position(|it| it == closer);
        found.map_or(text.len(), |at| from + at + closer.len())
    };
    match text {
        [b'{', b'$', ..] => (Piece::Directive, through(2, b"}")),
        [b'{', ..] => (Piece::Comment, through(1, b"}")),
        [b'(', b'*', b'$', ..] => (Piece::Directive, through(3, b"*)")),
        [b'(', b'*', ..] => (Piece::Comment, through(2, b"*)")),
        [b'/', b'/', ..] => (Piece::Comment, run(|it| !b"\r\n".contains(&it))),
        [b'\'', ..] => {
            let open = run(|it| !b"'\r\n".contains(&it));
            (Piece::Literal, open + usize::from(text.get(open) == Some(&b'\'')))
        }
        [b'0'..=b'9' | b'$' | b'#', ..] => (Piece::Literal, run(is_word_byte)),
        _ if is_word_start(text[0]) => (Piece::Word, run(is_word_byte)),
        _ => (Piece::Symbol(text[0]), 1),
    }
}

pub fn is_identifier(text: &[u8]) -> bool {
    text.first().is_some_and(|&it| is_word_start(it)) && text.iter().all(|&it| is_word_byte(it))
}

/// Whether the grammar gives the word a meaning somewhere, as it does `begin` and `read`.
pub fn is_known(word: &[u8]) -> bool {
    WORDS.iter().any(|row| row.0.as_bytes().eq_ignore_ascii_case(word))
}

/// The words that are not reserved, and that people often write.
pub const DIRECTIVES: &str = "absolute abstract cdecl constref default deprecated dynamic external final forward \
    generic helper implements index inline message nodefault on out overload override private protected public \
    published read reintroduce sealed specialize static stdcall stored strict virtual write";

fn reserved_spellings() -> impl Iterator<Item = &'static str> {
    let rows = WORDS.iter().filter(|row| !matches!(row.2, Reserved::Never | Reserved::InMacPas));
    rows.map(|row| row.0)
}

/// In Object Pascal.
pub fn is_reserved(word: &str) -> bool {
    reserved_spellings().any(|it| it.eq_ignore_ascii_case(word))
}

/// Those of Object Pascal, in lower case.
pub fn reserved() -> impl Iterator<Item = String> {
    reserved_spellings().map(str::to_ascii_lowercase)
}
