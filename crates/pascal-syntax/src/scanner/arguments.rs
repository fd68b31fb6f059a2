//! Reads the text of one directive, piece by piece.

use source::Span;

use super::input::Input;
use super::{is_blank, is_word_byte};

#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    input: Input<'a>,
    /// The whole directive.
    pub span: Span,
}

impl<'a> Arguments<'a> {
    pub fn new(text: &'a [u8], span: Span) -> Self {
        Arguments { input: Input::of_macro(span, text), span }
    }

    /// The very next byte, even a blank one; 0 at the end.
    pub fn adjacent(&self) -> u8 {
        self.input.peek_at(0)
    }

    /// The next byte that is not blank; 0 at the end.
    pub fn peek(&mut self) -> u8 {
        self.input.skip_while(is_blank);
        self.adjacent()
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        self.peek();
        self.input.eat(symbol.as_bytes())
    }

    /// Takes the next word if it is this one, in any letter case.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.word().eq_ignore_ascii_case(word);
        if is_next {
            *self = ahead;
        }
        is_next
    }

    /// Letters, digits and `_`; empty if something else comes next.
    pub fn word(&mut self) -> &'a str {
        self.take_ascii(is_word_byte)
    }

    /// The place of the word that was just taken.
    pub fn span_of(&self, word: &str) -> Span {
        let (Span { start, end, .. }, rest) = (self.span, self.input.rest().len() as u32);
        // `{$` and `}`, or `(*$` and `*)`.
        let closer = (end - start).saturating_sub(self.input.position as u32 + rest) / 2;
        let end = end.saturating_sub(closer + rest).max(start);
        Span { start: end.saturating_sub(word.len() as u32).max(start), end, ..self.span }
    }

    pub fn take_ascii(&mut self, fits: impl Fn(u8) -> bool) -> &'a str {
        self.peek();
        str::from_utf8(self.input.take_while(fits)).unwrap_or_default()
    }

    /// `+`, `-`, `on` or `off`
    pub fn state(&mut self) -> Option<bool> {
        if self.eat("+") || self.eat_word("on") {
            Some(true)
        } else {
            (self.eat("-") || self.eat_word("off")).then_some(false)
        }
    }

    /// The text between quotes, if a quote comes next.
    pub fn quoted(&mut self) -> Option<Vec<u8>> {
        let quote = Some(self.peek()).filter(|byte| matches!(byte, b'\'' | b'"'))?;
        let mut text = Vec::new();
        self.input.position += 1;
        loop {
            text.extend(self.input.take_while(|byte| byte != quote));
            self.input.eat(&[quote]);
            if !self.input.eat(&[quote]) {
                return Some(text);
            }
            text.push(quote);
        }
    }

    /// A file name: in quotes, or up to the next blank.
    pub fn path(&mut self) -> String {
        let bytes = self.quoted();
        decode(&bytes.unwrap_or_else(|| self.input.take_while(|byte| !is_blank(byte)).to_vec()))
    }

    /// All that is left, without its quotes if it has any.
    pub fn text(&mut self) -> String {
        decode(&self.quoted().unwrap_or_else(|| self.rest().trim_ascii().to_vec()))
    }

    pub fn rest(&self) -> &'a [u8] {
        self.input.rest()
    }
}

/// Text that is not UTF-8 is taken for Latin-1.
pub fn decode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => bytes.iter().copied().map(char::from).collect(),
    }
}
