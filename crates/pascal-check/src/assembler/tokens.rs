//! The tokens of an assembler block. The scanner splits at every symbol, and this joins the pieces
//! of labels, registers and numbers again.

use pascal_syntax::ast::{AsmToken, AsmTokenKind};
use source::{Diagnostic, Names, Span};

use super::Parsed;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(Word),
    /// Without its `%`.
    Register(String),
    /// `None` if it is malformed.
    Number(Option<i64>),
    Text(Vec<u8>),
    Symbol(u8),
    /// Of a statement.
    End,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Word {
    /// In lower case. That of a local label or a directive starts with `@` or `.`.
    pub text: String,
    /// Written after `&`, so that it is a Pascal name whatever else it could be.
    pub is_escaped: bool,
}

pub struct Tokens {
    tokens: Vec<(Token, Span)>,
    next: usize,
}

impl Tokens {
    pub fn new(pieces: &[AsmToken], names: &Names, is_intel: bool, block: Span) -> Tokens {
        let mut tokens: Vec<(Token, Span)> = Vec::new();
        let mut rest = pieces;
        while let Some(first) = rest.first() {
            let follows_value = !first.is_spaced
                && tokens.last().is_some_and(|(last, _)| {
                    matches!(last, Token::Word(_) | Token::Register(_) | Token::Symbol(b')' | b']'))
                });
            let (token, count) = join(rest, names, is_intel, follows_value);
            tokens.push((token, first.span.to(rest[count - 1].span)));
            rest = &rest[count..];
        }
        let end = tokens.last().map_or(block, |(_, span)| *span);
        tokens.push((Token::End, end));
        Tokens { tokens, next: 0 }
    }

    pub fn is_exhausted(&self) -> bool {
        self.next + 1 >= self.tokens.len()
    }

    pub fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub fn ahead(&self, count: usize) -> &Token {
        self.tokens.get(self.next + count).map_or(&Token::End, |(token, _)| token)
    }

    pub fn span(&self) -> Span {
        let is_past = *self.peek() == Token::End && self.next > 0;
        self.tokens[self.next - usize::from(is_past)].1
    }

    /// Never passes the end of a statement.
    pub fn advance(&mut self) {
        self.next += usize::from(*self.peek() != Token::End);
    }

    pub fn skip_statement(&mut self) {
        while *self.peek() != Token::End {
            self.next += 1;
        }
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    pub fn eat(&mut self, symbol: u8) -> bool {
        let found = *self.peek() == Token::Symbol(symbol);
        self.next += usize::from(found);
        found
    }

    /// The next word, if it may be a keyword.
    pub fn keyword(&self) -> &str {
        match self.peek() {
            Token::Word(Word { text, is_escaped: false }) => text,
            _ => "",
        }
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let found = self.keyword() == keyword;
        self.next += usize::from(found);
        found
    }

    pub fn expect(&mut self, symbol: u8) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{}`", symbol as char))) }
    }

    pub fn expect_end(&self) -> Parsed<()> {
        if *self.peek() == Token::End { Ok(()) } else { Err(self.expected("the end of the line")) }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(self.span(), format!("expected {what} in assembler"))
    }

    /// Whether the next token is all of an operand.
    pub fn stands_alone(&self) -> bool {
        matches!(self.ahead(1), Token::End | Token::Symbol(b','))
    }

    /// Takes `name:`.
    pub fn label_definition(&mut self) -> Option<(String, Span)> {
        let (Token::Word(word), Token::Symbol(b':')) = (self.peek(), self.ahead(1)) else {
            return None;
        };
        let label = (word.text.clone(), self.span());
        self.next += 2;
        Some(label)
    }

    /// The names of all the labels that the block defines.
    pub fn defined_labels(&self) -> Vec<String> {
        let mut tokens = Tokens { tokens: self.tokens.clone(), next: 0 };
        let mut labels = Vec::new();
        while !tokens.is_exhausted() {
            labels.extend(std::iter::from_fn(|| Some(tokens.label_definition()?.0)));
            tokens.skip_statement();
        }
        labels
    }
}

/// The first token, and how many pieces make it.
fn join(pieces: &[AsmToken], names: &Names, is_intel: bool, follows_value: bool) -> (Token, usize) {
    let text = |piece: &AsmToken| match piece.kind {
        AsmTokenKind::Word(word) => Some(names.text(word.name).to_owned()),
        AsmTokenKind::Number(digits) => Some(names.text(digits).to_ascii_lowercase()),
        _ => None,
    };
    let word = |text, is_escaped| Token::Word(Word { text, is_escaped });
    let attached = || pieces[1..].iter().take_while(|piece| !piece.is_spaced);
    match (&pieces[0].kind, attached().next().and_then(text)) {
        (AsmTokenKind::LineBreak | AsmTokenKind::Symbol(b';'), _) => (Token::End, 1),
        (AsmTokenKind::Word(name), _) => match names.text(name.name) {
            name if is_intel && is_register(name) => (Token::Register(register(name)), 1),
            name => (word(name.into(), false), 1),
        },
        (AsmTokenKind::Number(digits), _) => {
            (Token::Number(number(&names.text(*digits).to_ascii_lowercase(), is_intel)), 1)
        }
        (AsmTokenKind::String { bytes, .. }, _) if is_intel => (Token::Text(bytes.to_vec()), 1),
        (AsmTokenKind::String { bytes, .. }, _) => (Token::Text(unescape(bytes)), 1),
        (AsmTokenKind::Symbol(b'$'), Some(digits)) if is_intel => {
            (Token::Number(digits_in(&digits, 16)), 2)
        }
        (AsmTokenKind::Symbol(b'%'), Some(digits)) if is_intel => {
            (Token::Number(digits_in(&digits, 2)), 2)
        }
        (AsmTokenKind::Symbol(b'%'), Some(name)) if is_register(&name) => {
            (Token::Register(register(&name)), 2)
        }
        (AsmTokenKind::Symbol(b'&'), Some(name)) if is_intel => (word(name, true), 2),
        (AsmTokenKind::Symbol(b'.'), Some(name)) if !follows_value => {
            (word(format!(".{name}"), false), 2)
        }
        (AsmTokenKind::Symbol(b'@'), _) if is_intel => {
            let part = |piece: &AsmToken| match piece.kind {
                AsmTokenKind::Symbol(symbol) if b"@$&?".contains(&symbol) => {
                    Some((symbol as char).into())
                }
                _ => text(piece),
            };
            let parts: Vec<_> = attached().map_while(part).collect();
            (word(format!("@{}", parts.concat()), false), 1 + parts.len())
        }
        (AsmTokenKind::Symbol(symbol), _) => (Token::Symbol(*symbol), 1),
    }
}

fn number(text: &str, is_intel: bool) -> Option<i64> {
    const SUFFIXES: [(char, u32); 5] = [('h', 16), ('b', 2), ('o', 8), ('q', 8), ('d', 10)];
    let suffixed = |(suffix, radix)| Some((text.strip_suffix(suffix)?, radix));
    let (digits, radix) = match (text.strip_prefix("0x"), text.strip_prefix("0b")) {
        (Some(digits), _) => (digits, 16),
        _ if is_intel => SUFFIXES.into_iter().find_map(suffixed).unwrap_or((text, 10)),
        (_, Some(digits)) => (digits, 2),
        _ => (text, if text.starts_with('0') { 8 } else { 10 }),
    };
    digits_in(digits, radix)
}

fn digits_in(digits: &str, radix: u32) -> Option<i64> {
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}

/// Resolves C's escapes.
fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let [first, rest @ ..] = text {
        let digits = |radix: u32, from: usize| {
            let digits =
                rest[from..].iter().take(3 - from).map_while(|it| char::from(*it).to_digit(radix));
            digits.fold((0, from), |(value, count), digit| (value * radix + digit, count + 1))
        };
        let (byte, count) = match (first, rest.first()) {
            (b'\\', Some(b'0'..=b'7')) => digits(8, 0),
            (b'\\', Some(b'x')) => digits(16, 1),
            (b'\\', Some(letter)) => {
                let control = b"btnvfr".iter().position(|it| it == letter);
                (control.map_or((*letter).into(), |index| 8 + index as u32), 1)
            }
            _ => ((*first).into(), 0),
        };
        bytes.push(byte as u8);
        text = &rest[count..];
    }
    bytes
}

fn is_register(name: &str) -> bool {
    const PLAIN: &str = "al cl dl bl ah ch dh bh spl bpl sil dil rip st";
    const WORDS: [&str; 8] = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
    const NUMBERED: [(&str, u8); 6] =
        [("xmm", 16), ("ymm", 16), ("mm", 8), ("st", 8), ("cr", 9), ("dr", 8)];
    let numbered = |name: &str, prefix| name.strip_prefix(prefix)?.parse::<u8>().ok();
    let extended = numbered(name.strip_suffix(['b', 'l', 'w', 'd']).unwrap_or(name), "r");
    PLAIN.split(' ').any(|plain| plain == name)
        || is_segment(name)
        || WORDS.contains(&name.strip_prefix(['e', 'r']).unwrap_or(name))
        || extended.is_some_and(|number| (8..16).contains(&number))
        || NUMBERED
            .iter()
            .any(|(prefix, count)| numbered(name, prefix).is_some_and(|it| it < *count))
}

pub fn is_segment(register: &str) -> bool {
    ["cs", "ds", "es", "fs", "gs", "ss"].contains(&register)
}

/// The GNU assembler's spelling.
fn register(name: &str) -> String {
    match (name.strip_prefix("st"), name.strip_suffix('l')) {
        (Some(number), _) if !number.is_empty() => format!("st({number})"),
        (_, Some(stem)) if name.starts_with('r') => format!("{stem}b"),
        _ => name.into(),
    }
}
