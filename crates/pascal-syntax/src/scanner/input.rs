//! A position in the bytes of one file or macro.

use source::{FileId, Sources, Span};

use super::is_line_break;

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub position: usize,
    bytes: &'a [u8],
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    File(FileId),
    /// A macro's tokens all lie where it is used.
    Macro(Span),
}

/// An input that borrows nothing.
#[derive(Clone)]
pub struct Place {
    position: usize,
    origin: Origin,
    macro_text: Box<[u8]>,
}

impl Place {
    pub fn input<'a>(&'a self, sources: &'a Sources) -> Input<'a> {
        let bytes = match self.origin {
            Origin::File(file) => sources.bytes(file),
            Origin::Macro(_) => &self.macro_text,
        };
        Input { position: self.position, bytes, origin: self.origin }
    }
}

impl<'a> Input<'a> {
    pub fn place(&self) -> Place {
        let macro_text = if self.is_macro() { self.bytes.into() } else { Box::default() };
        Place { position: self.position, origin: self.origin, macro_text }
    }

    pub fn of_file(file: FileId, bytes: &'a [u8]) -> Self {
        Input { position: 0, bytes, origin: Origin::File(file) }
    }

    pub fn of_macro(usage: Span, bytes: &'a [u8]) -> Self {
        Input { position: 0, bytes, origin: Origin::Macro(usage) }
    }

    /// Such a file is UTF-16, or no text. In any other, a zero is a blank.
    pub fn starts_with_zero(&self) -> bool {
        self.bytes.iter().take(2).any(|&byte| byte == 0)
    }

    pub fn is_macro(&self) -> bool {
        matches!(self.origin, Origin::Macro(_))
    }

    pub fn span(&self, start: usize, end: usize) -> Span {
        match self.origin {
            Origin::File(file) => Span { file, start: start as u32, end: end as u32 },
            Origin::Macro(usage) => usage,
        }
    }

    pub fn span_from(&self, start: usize) -> Span {
        self.span(start, self.position)
    }

    pub fn text_from(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.position]
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.position..]
    }

    pub fn peek(&self) -> Option<u8> {
        self.bytes.get(self.position).copied()
    }

    /// The byte so far ahead, or 0 past the end.
    pub fn peek_at(&self, offset: usize) -> u8 {
        self.bytes.get(self.position + offset).copied().unwrap_or(0)
    }

    pub fn eat(&mut self, text: &[u8]) -> bool {
        let is_next = self.rest().starts_with(text);
        self.position += if is_next { text.len() } else { 0 };
        is_next
    }

    #[inline]
    pub fn skip_while(&mut self, fits: impl Fn(u8) -> bool) {
        let mut position = self.position;
        while position < self.bytes.len() && fits(self.bytes[position]) {
            position += 1;
        }
        self.position = position;
    }

    pub fn take_while(&mut self, fits: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.position;
        self.skip_while(fits);
        self.text_from(start)
    }

    pub fn skip_to_end(&mut self) {
        self.position = self.bytes.len();
    }

    /// Skips past the closing quote, or to the end of the line.
    pub fn skip_quoted(&mut self, quote: u8) {
        self.skip_while(|byte| byte != quote && !is_line_break(byte));
        self.eat(&[quote]);
    }

    pub fn at_comment(&self) -> bool {
        matches!((self.peek_at(0), self.peek_at(1)), (b'{', _) | (b'(', b'*') | (b'/', b'/'))
    }

    /// Skips the comment that starts here, and gives the text in its brackets; `None` if they are
    /// never closed.
    pub fn comment(&mut self, nests: bool) -> Option<&'a [u8]> {
        if self.eat(b"{") {
            self.bracketed(b"{", b"}", nests)
        } else {
            self.eat(b"(*");
            self.bracketed(b"(*", b"*)", nests)
        }
    }

    fn bracketed(&mut self, open: &[u8], close: &[u8], nests: bool) -> Option<&'a [u8]> {
        let (start, mut depth) = (self.position, 1usize);
        let (opener, closer) = (open[0], close[0]);
        loop {
            self.skip_while(|byte| byte != opener && byte != closer);
            self.peek()?;
            if self.eat(close) {
                depth -= 1;
                if depth == 0 {
                    return Some(&self.bytes[start..self.position - close.len()]);
                }
            } else if nests && !self.rest().starts_with(b"(*)") && self.eat(open) {
                depth += 1;
            } else {
                self.position += 1;
            }
        }
    }
}
