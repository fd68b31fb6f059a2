//! Numbers and strings.

use std::borrow::Cow;

use source::Diagnostic;

use super::{Scanner, is_line_break, is_word_start};
use crate::ModeSwitches;
use crate::ast::StringPiece;
use crate::token::{Kind, Token};

const LAST_CODE_POINT: u64 = 0x10FFFF;

impl Scanner<'_> {
    /// `42`, `1.5`, `1.` or `2e10`. The dots in `1..2`, `(.1.)` and `1.ToString` are not its own.
    pub(super) fn decimal_number(&mut self) -> Token {
        let start = self.input.position;
        let digits = self.digits(10);
        let after_dot = self.input.peek_at(1);
        let ends_number = matches!(after_dot, b'.' | b')')
            || is_word_start(after_dot) && self.exponent_length(1).is_none();
        if !ends_number && self.input.eat(b".") {
            self.digits(10);
        }
        if let Some(length) = self.exponent_length(0) {
            self.input.position += length;
            self.digits(10);
        }
        match value_of(digits, 10).filter(|_| self.input.position == start + digits.len()) {
            Some(value) => Token { value, ..self.token(Kind::Decimal, start) },
            None => {
                let spelling = self.names.intern_bytes(&ungrouped(self.input.text_from(start)));
                Token { spelling, ..self.token(Kind::Real, start) }
            }
        }
    }

    /// The length of an `e` and its sign, so far ahead, if digits follow them.
    fn exponent_length(&self, offset: usize) -> Option<usize> {
        let peek = |index| self.input.peek_at(offset + index);
        let length = if matches!(peek(1), b'+' | b'-') { 2 } else { 1 };
        (matches!(peek(0), b'e' | b'E') && peek(length).is_ascii_digit()).then_some(length)
    }

    /// `$FF`, `&17` or `%101`
    pub(super) fn prefixed_number(&mut self, kind: Kind, radix: u32) -> Token {
        let start = self.input.position;
        self.input.position += 1;
        let digits = self.digits(radix);
        match value_of(digits, radix) {
            Some(value) => Token { value, ..self.token(kind, start) },
            None if digits.is_empty() => self.invalid(start, "this number has no digits"),
            None => self.invalid(start, "this number does not fit in 64 bits"),
        }
    }

    /// Reads the `^` that was the last token again, as the start of a string like `^M^J`.
    pub fn caret_string(&mut self) -> Token {
        self.input.position = self.input.position.saturating_sub(1);
        self.string()
    }

    /// `'text'#13^J`
    pub(super) fn string(&mut self) -> Token {
        let start = self.input.position;
        let mut pieces = Vec::new();
        loop {
            let outcome = match self.input.peek_at(0) {
                b'`' => {
                    self.backticked(&mut pieces);
                    continue;
                }
                b'\'' if self.at_block() => {
                    self.quoted_block(&mut pieces);
                    continue;
                }
                b'\'' => self.quoted(&mut pieces),
                b'#' => self.character_code(&mut pieces),
                b'^' => self.control_character(&mut pieces),
                _ => return self.string_token(pieces, start),
            };
            if let Err(message) = outcome {
                return self.invalid(start, message);
            }
        }
    }

    pub(super) fn string_token(&mut self, pieces: Vec<StringPiece>, start: usize) -> Token {
        self.strings.push(pieces);
        Token { value: self.strings.len() as u64 - 1, ..self.token(Kind::Text, start) }
    }

    pub fn take_string(&mut self, token: &Token) -> Vec<StringPiece> {
        std::mem::take(&mut self.strings[token.value as usize])
    }

    fn quoted(&mut self, pieces: &mut Vec<StringPiece>) -> Result<(), &'static str> {
        let mut bytes = Vec::new();
        self.input.position += 1;
        loop {
            bytes.extend(self.input.take_while(|byte| byte != b'\'' && !is_line_break(byte)));
            if !self.input.eat(b"'") {
                return Err("unterminated string: the closing quote is missing on this line");
            }
            if !self.input.eat(b"'") {
                break;
            }
            bytes.push(b'\'');
        }
        pieces.extend((!bytes.is_empty()).then(|| StringPiece::Bytes(bytes.into())));
        Ok(())
    }

    /// `#65`, `#$41`, `#&101` or `#%1000001`
    fn character_code(&mut self, pieces: &mut Vec<StringPiece>) -> Result<(), &'static str> {
        let (radix, prefix_length) = match self.input.peek_at(1) {
            b'$' => (16, 2),
            b'&' => (8, 2),
            b'%' => (2, 2),
            _ => (10, 1),
        };
        self.input.position += prefix_length;
        let digits = self.digits(radix);
        let value = value_of(digits, radix).filter(|&value| value <= LAST_CODE_POINT);
        let value = value.ok_or("expected a character code up to $10FFFF after `#`")? as u32;
        let is_wide = value > 255 || prefix_length + ungrouped(digits).len() > "#$FF".len();
        pieces.push(StringPiece::Code { value, is_wide });
        Ok(())
    }

    /// `^A` is #1, and `^!` is `a`.
    fn control_character(&mut self, pieces: &mut Vec<StringPiece>) -> Result<(), &'static str> {
        self.input.position += 1;
        let letter = self.input.peek().ok_or("expected a character after `^`")?;
        self.input.position += 1;
        let letter = u32::from(letter.to_ascii_uppercase());
        let value = if letter < 64 { letter + 64 } else { letter - 64 };
        pieces.push(StringPiece::Code { value, is_wide: false });
        Ok(())
    }
}

impl<'a> Scanner<'a> {
    /// After the first, `_` may stand among them.
    fn digits(&mut self, radix: u32) -> &'a [u8] {
        let (start, is_digit) = (self.input.position, |byte| char::from(byte).is_digit(radix));
        self.input.skip_while(is_digit);
        if self.input.position > start
            && self.input.peek_at(0) == b'_'
            && (self.settings.has(ModeSwitches::UNDERSCOREISSEPARATOR) || self.refuses_separator())
        {
            self.input.skip_while(|byte| byte == b'_' || is_digit(byte));
        }
        self.input.text_from(start)
    }

    /// No name can follow a number, so a `_` before a digit is meant as a separator.
    fn refuses_separator(&mut self) -> bool {
        let is_meant = self.input.peek_at(1).is_ascii_hexdigit();
        if is_meant {
            let place = self.input.span(self.input.position, self.input.position + 1);
            let error = Diagnostic::error(place, "digit separators are not allowed in this mode");
            self.report(error.with_hint("add `{$modeswitch underscoreisseparator}`"));
        }
        is_meant
    }
}

fn ungrouped(digits: &[u8]) -> Cow<'_, [u8]> {
    match digits.contains(&b'_') {
        true => digits.iter().copied().filter(|&byte| byte != b'_').collect(),
        false => digits.into(),
    }
}

fn value_of(digits: &[u8], radix: u32) -> Option<u64> {
    u64::from_str_radix(str::from_utf8(&ungrouped(digits)).ok()?, radix).ok()
}
