//! Turns the text of an `.lfm` or `.dfm` file into the binary stream that TReader reads.

use pascal_syntax::limits;
use rustc_apfloat::Float;
use rustc_apfloat::ieee::X87DoubleExtended;
use source::{Diagnostic, FileId};

use super::form_tokens::{Token, Tokens};

const SIGNATURE: &[u8] = b"TPF0";

/// The bytes that announce values: TValueType in Classes.
#[derive(Clone, Copy)]
enum Tag {
    Null = 0,
    List = 1,
    Int8 = 2,
    Int16 = 3,
    Int32 = 4,
    Extended = 5,
    String = 6,
    Identifier = 7,
    False = 8,
    True = 9,
    Binary = 10,
    Set = 11,
    LongString = 12,
    Nil = 13,
    Collection = 14,
    WideString = 18,
    Int64 = 19,
}

/// The words that start a component, with their TFilerFlags.
const COMPONENT_WORDS: [(&str, u8); 3] = [("object", 0), ("inherited", 1), ("inline", 4)];
const HAS_POSITION: u8 = 2;
const FLAGS_MARK: u8 = 0xF0;

const VALUE_WORDS: [(&str, Tag); 4] =
    [("true", Tag::True), ("false", Tag::False), ("nil", Tag::Nil), ("null", Tag::Null)];

type Written = Result<(), Diagnostic>;

/// Gives the name of the form's class, and the stream.
pub fn compile(file: FileId, bytes: &[u8]) -> Result<(&[u8], Vec<u8>), Diagnostic> {
    let mut tokens = Tokens::new(file, bytes);
    if let Some(stream) = bytes.strip_prefix(SIGNATURE) {
        let class = streamed_class(stream).ok_or_else(|| tokens.error("it ends too early"))?;
        return Ok((class, bytes.to_vec()));
    }
    let mut form = Form { token: tokens.next()?, tokens, stream: SIGNATURE.to_vec(), depth: 0 };
    let class = form.component()?;
    Ok((class, form.stream))
}

fn streamed_class(stream: &[u8]) -> Option<&[u8]> {
    let name = if stream.first()? & FLAGS_MARK == FLAGS_MARK { &stream[1..] } else { stream };
    name.get(1..=usize::from(*name.first()?))
}

struct Form<'a> {
    tokens: Tokens<'a>,
    token: Token<'a>,
    stream: Vec<u8>,
    depth: u32,
}

impl<'a> Form<'a> {
    /// `object Name: TClass [Position] Properties Components end`. Gives the class's name.
    fn component(&mut self) -> Result<&'a [u8], Diagnostic> {
        let flags = self.word_among(&COMPONENT_WORDS).ok_or_else(|| self.expected("`object`"))?;
        self.bump()?;
        let first = self.name()?;
        let (name, class) = if self.eat(b':')? { (first, self.name()?) } else { (&b""[..], first) };
        let has_position = self.token == Token::Symbol(b'[');
        let flags = if has_position { flags | HAS_POSITION } else { flags };
        self.stream.extend((flags != 0).then_some(FLAGS_MARK | flags));
        self.position()?;
        self.short_string(class);
        self.short_string(name);
        self.properties()?;
        while self.word_among(&COMPONENT_WORDS).is_some() {
            self.nested(|form| form.component().map(drop))?;
        }
        self.tag(Tag::Null);
        self.end().map(|()| class)
    }

    /// `[3]`, or nothing.
    fn position(&mut self) -> Written {
        if !self.eat(b'[')? {
            return Ok(());
        }
        let Token::Integer(position) = self.token else { return Err(self.expected("a position")) };
        self.integer(position);
        self.bump()?;
        self.expect(b']')
    }

    fn properties(&mut self) -> Written {
        while self.at_name() {
            let name = self.name()?;
            self.short_string(name);
            self.expect(b'=')?;
            self.nested(Self::value)?;
        }
        self.tag(Tag::Null);
        Ok(())
    }

    fn value(&mut self) -> Written {
        match &mut self.token {
            &mut Token::Integer(value) => self.integer(value),
            &mut Token::Real(text) => {
                let value: X87DoubleExtended =
                    text.parse().map_err(|_| self.expected("a number"))?;
                self.tag(Tag::Extended);
                self.stream.extend(&value.to_bits().to_le_bytes()[..X87DoubleExtended::BITS / 8]);
            }
            Token::Binary(bytes) => {
                let bytes = std::mem::take(bytes);
                self.counted(Tag::Binary, bytes.len(), bytes);
            }
            Token::Text { .. } => return self.text(),
            Token::Name(_) => return self.named_value(),
            Token::Symbol(b'[') => return self.items(Tag::Set, b']', Self::set_element),
            Token::Symbol(b'(') => return self.items(Tag::List, b')', Self::value),
            Token::Symbol(b'<') => return self.items(Tag::Collection, b'>', Self::collection_item),
            _ => return Err(self.expected("a value")),
        }
        self.bump()
    }

    fn named_value(&mut self) -> Written {
        if let Some(tag) = self.word_among(&VALUE_WORDS) {
            self.tag(tag);
            return self.bump();
        }
        if self.at_word("end") {
            return Err(self.expected("a value"));
        }
        self.tag(Tag::Identifier);
        self.name().map(|name| self.short_string(name))
    }

    /// `'one' + 'two'#10`
    fn text(&mut self) -> Written {
        let (mut all, mut is_any_wide) = (Vec::<u16>::new(), false);
        loop {
            let Token::Text { units, is_wide } = &self.token else {
                return Err(self.expected("a string"));
            };
            all.extend(units);
            is_any_wide |= is_wide;
            self.bump()?;
            if !self.eat(b'+')? {
                break;
            }
        }
        let bytes = all.iter().map(|&unit| unit as u8);
        if is_any_wide {
            self.counted(
                Tag::WideString,
                all.len(),
                all.iter().flat_map(|unit| unit.to_le_bytes()),
            );
        } else if all.len() > u8::MAX.into() {
            self.counted(Tag::LongString, all.len(), bytes);
        } else {
            self.tag(Tag::String);
            self.short_string(&bytes.collect::<Vec<_>>());
        }
        Ok(())
    }

    fn items(&mut self, tag: Tag, closer: u8, item: fn(&mut Self) -> Written) -> Written {
        self.bump()?;
        self.tag(tag);
        while !self.eat(closer)? {
            self.nested(item)?;
        }
        self.tag(Tag::Null);
        Ok(())
    }

    /// A name, or the number of an element that has none.
    fn set_element(&mut self) -> Written {
        if let Token::Integer(value) = self.token {
            self.short_string(value.to_string().as_bytes());
            self.bump()?;
        } else {
            self.name().map(|name| self.short_string(name))?;
        }
        if self.token == Token::Symbol(b']') { Ok(()) } else { self.expect(b',') }
    }

    /// `item [Position] Properties end`
    fn collection_item(&mut self) -> Written {
        if !self.at_word("item") {
            return Err(self.expected("`item` or `>`"));
        }
        self.bump()?;
        self.position()?;
        self.tag(Tag::List);
        self.properties()?;
        self.end()
    }

    fn integer(&mut self, value: i64) {
        let fits = |size: &usize| matches!(value >> (8 * size - 1), 0 | -1);
        let sizes = [(Tag::Int8, 1), (Tag::Int16, 2), (Tag::Int32, 4)];
        let (tag, size) = sizes.into_iter().find(|row| fits(&row.1)).unwrap_or((Tag::Int64, 8));
        self.tag(tag);
        self.stream.extend(&value.to_le_bytes()[..size]);
    }

    fn tag(&mut self, tag: Tag) {
        self.stream.push(tag as u8);
    }

    fn short_string(&mut self, text: &[u8]) {
        self.stream.push(text.len() as u8);
        self.stream.extend(text);
    }

    fn counted(&mut self, tag: Tag, count: usize, bytes: impl IntoIterator<Item = u8>) {
        self.tag(tag);
        self.stream.extend((count as u32).to_le_bytes().into_iter().chain(bytes));
    }

    fn nested(&mut self, rule: impl FnOnce(&mut Self) -> Written) -> Written {
        if self.depth == limits::NESTING {
            return Err(self
                .tokens
                .error(&format!("it is nested more than {} levels deep", self.depth)));
        }
        self.depth += 1;
        rule(self)?;
        self.depth -= 1;
        Ok(())
    }

    fn name(&mut self) -> Result<&'a [u8], Diagnostic> {
        match self.token {
            Token::Name(name) if name.len() <= u8::MAX.into() => self.bump().map(|()| name),
            Token::Name(_) => Err(self.tokens.error("a name has at most 255 characters")),
            _ => Err(self.expected("a name")),
        }
    }

    fn end(&mut self) -> Written {
        if self.at_word("end") { self.bump() } else { Err(self.expected("`end`")) }
    }

    fn at_name(&self) -> bool {
        matches!(self.token, Token::Name(_))
            && !self.at_word("end")
            && self.word_among(&COMPONENT_WORDS).is_none()
    }

    fn at_word(&self, word: &str) -> bool {
        matches!(self.token, Token::Name(name) if name.eq_ignore_ascii_case(word.as_bytes()))
    }

    fn word_among<T: Copy>(&self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|row| self.at_word(row.0)).map(|row| row.1)
    }

    fn bump(&mut self) -> Written {
        self.tokens.next().map(|token| self.token = token)
    }

    fn eat(&mut self, symbol: u8) -> Result<bool, Diagnostic> {
        if self.token == Token::Symbol(symbol) { self.bump().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, symbol: u8) -> Written {
        if self.eat(symbol)? {
            Ok(())
        } else {
            Err(self.expected(&format!("`{}`", char::from(symbol))))
        }
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        self.tokens.error(&format!("expected {wanted}"))
    }
}
