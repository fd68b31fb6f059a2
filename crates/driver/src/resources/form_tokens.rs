//! The tokens of a form's text.

use source::{Diagnostic, FileId, Span};

#[derive(Clone, PartialEq, Debug)]
pub enum Token<'a> {
    /// It may hold dots, as in `Font.Height`.
    Name(&'a [u8]),
    Integer(i64),
    /// Without the letter that may tell its type.
    Real(&'a str),
    /// Each byte and each `#` code is one unit. A code above 127 makes the text wide.
    Text {
        units: Vec<u16>,
        is_wide: bool,
    },
    /// `{0A1B}`
    Binary(Vec<u8>),
    Symbol(u8),
    End,
}

pub struct Tokens<'a> {
    file: FileId,
    bytes: &'a [u8],
    /// Where the last token starts.
    start: usize,
    position: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(file: FileId, bytes: &'a [u8]) -> Self {
        let position = if bytes.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 };
        Tokens { file, bytes, start: position, position }
    }

    /// An error at the last token.
    pub fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(self.span(), format!("malformed form: {message}"))
    }

    /// That of the last token.
    pub fn span(&self) -> Span {
        Span { file: self.file, start: self.start as u32, end: self.position as u32 }
    }

    pub fn next(&mut self) -> Result<Token<'a>, Diagnostic> {
        self.take_while(|byte| byte.is_ascii_whitespace());
        self.start = self.position;
        match self.peek() {
            None => Ok(Token::End),
            Some(b'a'..=b'z' | b'A'..=b'Z' | b'_') => Ok(Token::Name(
                self.take_while(|it| it.is_ascii_alphanumeric() || b"_.".contains(&it)),
            )),
            Some(b'0'..=b'9' | b'-' | b'$') => self.number(),
            Some(b'\'' | b'#') => self.text(),
            Some(b'{') => self.binary(),
            Some(symbol) => {
                self.position += 1;
                Ok(Token::Symbol(symbol))
            }
        }
    }

    fn number(&mut self) -> Result<Token<'a>, Diagnostic> {
        let text = self.take_ascii(|byte| byte.is_ascii_alphanumeric() || b"$+-.".contains(&byte));
        if let Some(value) = integer(text) {
            return Ok(Token::Integer(value));
        }
        let real = text.strip_suffix(['s', 'S', 'c', 'C', 'd', 'D']).unwrap_or(text);
        let is_valid = real.parse::<f64>().is_ok() && real.contains(|it: char| it.is_ascii_digit());
        is_valid.then_some(Token::Real(real)).ok_or_else(|| self.error("this is not a number"))
    }

    fn text(&mut self) -> Result<Token<'a>, Diagnostic> {
        let (mut units, mut is_wide) = (Vec::new(), false);
        loop {
            if self.eat(b'\'') {
                let part = self.take_while(|byte| !b"'\r\n".contains(&byte));
                units.extend(part.iter().copied().map(u16::from));
                if !self.eat(b'\'') {
                    return Err(self.error("this string lacks its closing quote"));
                }
                units.extend((self.peek() == Some(b'\'')).then_some(u16::from(b'\'')));
            } else if self.eat(b'#') {
                let code = integer(self.take_ascii(|it| it.is_ascii_hexdigit() || it == b'$'));
                let code = code.and_then(|code| u16::try_from(code).ok());
                let code = code.ok_or_else(|| self.error("expected a character code after `#`"))?;
                is_wide |= code > 127;
                units.push(code);
            } else {
                return Ok(Token::Text { units, is_wide });
            }
        }
    }

    fn binary(&mut self) -> Result<Token<'a>, Diagnostic> {
        self.position += 1;
        let text = self.take_while(|byte| byte.is_ascii_hexdigit() || byte.is_ascii_whitespace());
        let digits: Vec<_> =
            text.iter().filter_map(|&byte| char::from(byte).to_digit(16)).collect();
        self.start = self.position;
        match digits.as_chunks() {
            (pairs, []) if self.eat(b'}') => {
                Ok(Token::Binary(pairs.iter().map(|[high, low]| (high << 4 | low) as u8).collect()))
            }
            _ => Err(self.error("expected pairs of hexadecimal digits, and then `}`")),
        }
    }

    fn peek(&self) -> Option<u8> {
        self.bytes.get(self.position).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.position += usize::from(is_next);
        is_next
    }

    fn take_while(&mut self, fits: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.bytes[self.position..];
        let count = rest.iter().take_while(|&&byte| fits(byte)).count();
        self.position += count;
        &rest[..count]
    }

    fn take_ascii(&mut self, fits: impl Fn(u8) -> bool) -> &'a str {
        str::from_utf8(self.take_while(fits)).unwrap_or_default()
    }
}

/// A number above `High(Int64)` wraps, as a QWord property wants it.
fn integer(text: &str) -> Option<i64> {
    match text.strip_prefix('$') {
        Some(digits) => u64::from_str_radix(digits, 16).ok().map(u64::cast_signed),
        None => text.parse().ok().or_else(|| text.parse().ok().map(u64::cast_signed)),
    }
}
