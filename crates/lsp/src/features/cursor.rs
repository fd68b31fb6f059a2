//! The tokens before a place in Pascal text, which may be half written.

use std::ops::Range;

use driver::analysis::Lead;
use pascal_syntax::words::{self, Piece};
use source::{FileId, Span};

use super::conditionals::directive_name;
use crate::view::View;

/// In bytes. A call or a `uses` clause is followed back at least so far.
const LONGEST_STATEMENT: u32 = 16_000;

pub type Token = (Piece, Range<usize>);

pub struct Cursor<'a> {
    pub file: FileId,
    text: &'a [u8],
    /// The last may reach beyond the place.
    pub tokens: Vec<Token>,
    /// The start of the first token that is not among them.
    next: usize,
}

impl<'a> Cursor<'a> {
    /// `None` in a comment or a directive.
    pub fn at(view: &View<'a>, place: Span) -> Option<Cursor<'a>> {
        let (text, offset) = (view.analysis.text(place.file), place.start as usize);
        let from = view.analysis.foothold(place, LONGEST_STATEMENT);
        let (mut pieces, mut tokens) = (words::pieces_from(text, from).peekable(), Vec::new());
        while let Some((piece, range)) = pieces.next_if(|it| it.1.start < offset) {
            let is_open = text[range.start] == b'/' || !b"})".contains(&text[range.end - 1]);
            match piece {
                Piece::Comment | Piece::Directive if offset < range.end + usize::from(is_open) => {
                    return None;
                }
                Piece::Comment | Piece::Directive => {}
                _ => tokens.push((piece, range)),
            }
        }
        let next = pieces.find(|it| !matches!(it.0, Piece::Comment | Piece::Directive));
        Some(Cursor {
            file: place.file,
            text,
            tokens,
            next: next.map_or(text.len(), |it| it.1.start),
        })
    }

    /// All of a text, with what stands in its `{$if}` directives. Also gives their places.
    pub fn with_conditions(view: &View<'a>, file: FileId) -> (Cursor<'a>, Vec<Span>) {
        let (text, mut tokens, mut conditions) = (view.analysis.text(file), Vec::new(), Vec::new());
        for (piece, range) in words::pieces(text).filter(|it| it.0 != Piece::Comment) {
            if piece != Piece::Directive {
                tokens.push((piece, range));
            } else if matches!(&directive_name(&text[range.clone()])[..], b"if" | b"elseif") {
                tokens.extend(words::pieces_from(&text[..range.end], range.start + 1));
                conditions.push(Span { file, start: range.start as u32, end: range.end as u32 });
            }
        }
        (Cursor { file, text, tokens, next: text.len() }, conditions)
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.tokens
            .get(index)
            .and_then(|it| str::from_utf8(&self.text[it.1.clone()]).ok())
            .unwrap_or_default()
    }

    pub fn is(&self, index: usize, text: &str) -> bool {
        self.text(index).eq_ignore_ascii_case(text)
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|it| it.0 == Piece::Word)
    }

    /// With the `&` that may stand before it. One past the last is the next token's start.
    pub fn span(&self, index: usize) -> Span {
        let Range { start, end } =
            self.tokens.get(index).map_or(self.next..self.next, |it| it.1.clone());
        let start = start - usize::from(self.text[..start].ends_with(b"&"));
        Span { file: self.file, start: start as u32, end: end as u32 }
    }

    /// Whether the token follows a dot that is not half of `..`.
    pub fn is_member(&self, index: usize) -> bool {
        self.is(index.wrapping_sub(1), ".") && !self.is(index.wrapping_sub(2), ".")
    }

    /// Whether the token follows the colon of a declaration, and not that of a label or a value.
    pub fn wants_type(&self, index: usize) -> bool {
        const DECLARING: [&str; 8] =
            ["var", "const", "class", "record", "procedure", "function", "property", "constructor"];
        const OTHER: [&str; 5] = ["begin", "end", "case", "initialization", "="];
        let among = |words: &[&str], at: usize| words.iter().any(|word| self.is(at, word));
        let keyword = (0..index).rfind(|&it| among(&DECLARING, it) || among(&OTHER, it));
        self.is(index.wrapping_sub(1), ":") && keyword.is_some_and(|it| among(&DECLARING, it))
    }

    /// The names before the token, if it ends a plain dotted name.
    pub fn path(&self, mut index: usize) -> Option<Vec<String>> {
        let mut names = Vec::new();
        while self.is_member(index) {
            index = index.checked_sub(2).filter(|&it| self.is_word(it))?;
            names.insert(0, self.text(index).to_owned());
        }
        Some(names)
    }

    /// Asks about the name at this index, in the ways that what stands before it allows.
    pub fn with_lead<T>(&self, index: usize, ask: impl Fn(&Lead) -> Option<T>) -> Option<T> {
        if self.is_member(index) {
            ask(&Lead::Dot(self.span(index).start)).or_else(|| ask(&Lead::Path(&self.path(index)?)))
        } else if self.is(index.wrapping_sub(1), "inherited") {
            ask(&Lead::Inherited)
        } else {
            ask(&Lead::Nothing)
        }
    }
}
