//! Strings of several lines: in backticks, or in a block between lines of three or more quotes.

use std::ops::Range;

use source::Diagnostic;

use super::arguments::Arguments;
use super::{Scanner, is_blank, is_line_break};
use crate::ModeSwitches;
use crate::ast::StringPiece;

/// What the directives have asked of such strings.
#[derive(Clone, Copy, Default)]
pub struct TextStyle {
    ending: Ending,
    margin: Margin,
}

#[derive(Clone, Copy, Default)]
enum Ending {
    /// That of every target.
    #[default]
    Lf,
    Cr,
    CrLf,
    AsWritten,
}

/// How many blanks each line between backticks loses.
#[derive(Clone, Copy, Default)]
enum Margin {
    #[default]
    None,
    Blanks(u16),
    /// Those up to and under the opening backtick.
    Auto,
}

impl TextStyle {
    /// `{$MultiLineStringLineEnding CRLF}` or `{$TextBlock CRLF}`
    pub fn set_ending(&mut self, text: &mut Arguments) -> Option<()> {
        self.ending = match text.word().to_ascii_lowercase().as_str() {
            "lf" | "platform" | "native" => Ending::Lf,
            "cr" => Ending::Cr,
            "crlf" => Ending::CrLf,
            "source" => Ending::AsWritten,
            _ => return None,
        };
        Some(())
    }

    /// `{$MultiLineStringTrimLeft 4}`
    pub fn set_margin(&mut self, text: &mut Arguments) -> Option<()> {
        self.margin = match text.word().to_ascii_lowercase().as_str() {
            "none" => Margin::None,
            "auto" => Margin::Auto,
            "all" => Margin::Blanks(u16::MAX),
            count => Margin::Blanks(count.parse().ok()?),
        };
        Some(())
    }

    fn line_break(self, written: &[u8]) -> &[u8] {
        match self.ending {
            _ if written.is_empty() => written,
            Ending::Lf => b"\n",
            Ending::Cr => b"\r",
            Ending::CrLf => b"\r\n",
            Ending::AsWritten => written,
        }
    }
}

/// One line of a text. The last has no line break.
struct Line<'t> {
    start: usize,
    text: &'t [u8],
    line_break: &'t [u8],
}

impl Line<'_> {
    fn indentation(&self) -> usize {
        self.text.iter().take_while(|&&byte| is_blank(byte)).count()
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let (text, rest) = rest.split_at(rest.iter().take_while(|&&it| !is_line_break(it)).count());
        let line_break = &rest[..if rest.starts_with(b"\r\n") { 2 } else { rest.len().min(1) }];
        next = (!rest.is_empty()).then_some(start + text.len() + line_break.len());
        Some(Line { start, text, line_break })
    })
}

fn quotes(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == b'\'').count()
}

/// The number of quotes with which the text opens a block: an odd one, with only blanks after them.
fn block_opener(text: &[u8]) -> Option<usize> {
    let count = quotes(text);
    let next = text[count..].iter().find(|&&byte| !matches!(byte, b' ' | b'\t'));
    let is_last = count >= 3 && next.is_some_and(|&byte| is_line_break(byte));
    (is_last && count % 2 == 1).then_some(count)
}

/// Where the parts of a block lie, counted from its first quote.
struct Block {
    /// With the break of the last line.
    lines: Range<usize>,
    /// That of the closing quotes, which every line loses.
    indentation: usize,
    length: usize,
}

/// The block that the text starts with, if it is ever closed.
fn block(text: &[u8]) -> Option<Block> {
    let count = block_opener(text)?;
    let mut inner = lines(text).skip(1).peekable();
    let start = inner.peek()?.start;
    let last = inner.find(|line| quotes(&line.text[line.indentation()..]) >= count)?;
    let indentation = last.indentation();
    Some(Block { lines: start..last.start, indentation, length: last.start + indentation + count })
}

/// That of the string in backticks that the text starts with, if it is ever closed.
fn backticked_length(text: &[u8]) -> Option<usize> {
    let mut length = 0;
    while text.get(length) == Some(&b'`') {
        length += 2 + text[length + 1..].iter().position(|&byte| byte == b'`')?;
    }
    (length > 0).then_some(length)
}

/// The length of the multi-line string that `rest` starts with, in text that is not parsed. That
/// may be prose, so backticks count only where they stand as an operand does.
pub fn unparsed_length(before: &[u8], rest: &[u8]) -> Option<usize> {
    if !rest.starts_with(b"`") {
        return block(rest).map(|block| block.length);
    }
    before.trim_ascii_end().last().filter(|byte| b"=(,+[<>}".contains(byte))?;
    let length = backticked_length(rest)?;
    let after = rest[length..].trim_ascii_start();
    let is_word = |word: &str| {
        after.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word.as_bytes()))
    };
    let is_followed = after.first().is_some_and(|byte| b";,)+]#{/".contains(byte))
        || ["else", "end", "then"].into_iter().any(is_word);
    is_followed.then_some(length)
}

impl Scanner<'_> {
    pub(super) fn at_block(&self) -> bool {
        block_opener(self.input.rest()).is_some()
    }

    /// That of a multi-line string that starts here, in text that a conditional leaves out.
    pub(super) fn skipped_string_length(&self) -> Option<usize> {
        let is_allowed = self.settings.has(ModeSwitches::MULTILINESTRINGS);
        is_allowed.then(|| unparsed_length(self.input.text_from(0), self.input.rest()))?
    }

    pub(super) fn quoted_block(&mut self, pieces: &mut Vec<StringPiece>) {
        let (start, text) = (self.input.position, self.input.rest());
        let Some(block) = block(text) else { return self.leave_unclosed() };
        self.pass_multiline(block.length);
        let (mut bytes, mut pending): (Vec<u8>, &[u8]) = Default::default();
        for line in lines(&text[block.lines.clone()]).filter(|it| !it.line_break.is_empty()) {
            let (margin, kept) = line.text.split_at(block.indentation.min(line.text.len()));
            if line.indentation() < margin.len() {
                let place = start + block.lines.start + line.start + line.indentation();
                let message = "this line is indented less than the string's closing quotes";
                self.error(self.input.span(place, place + 1), message);
            }
            bytes.extend(self.text_style.line_break(pending).iter().chain(kept));
            pending = line.line_break;
        }
        pieces.extend((!bytes.is_empty()).then(|| StringPiece::Bytes(bytes.into())));
    }

    pub(super) fn backticked(&mut self, pieces: &mut Vec<StringPiece>) {
        let (before, text) = (self.input.text_from(0), self.input.rest());
        let Some(length) = backticked_length(text) else { return self.leave_unclosed() };
        self.pass_multiline(length);
        let margin = match self.text_style.margin {
            Margin::None => 0,
            Margin::Blanks(count) => count.into(),
            Margin::Auto => before.iter().rev().take_while(|&&it| !is_line_break(it)).count() + 1,
        };
        // What goes on from an earlier piece starts no line.
        let trims_first = pieces.is_empty();
        let mut bytes = Vec::new();
        for line in lines(&text[1..length - 1]) {
            let is_trimmed = line.start > 0 || trims_first;
            let lost = if is_trimmed { line.indentation().min(margin) } else { 0 };
            let mut kept = line.text[lost..].iter();
            while let Some(&byte) = kept.next() {
                bytes.push(byte);
                if byte == b'`' {
                    kept.next();
                }
            }
            bytes.extend(self.text_style.line_break(line.line_break));
        }
        pieces.extend((!bytes.is_empty()).then(|| StringPiece::Bytes(bytes.into())));
    }

    fn pass_multiline(&mut self, length: usize) {
        if !self.settings.has(ModeSwitches::MULTILINESTRINGS) {
            self.report(self.switched_off());
        }
        self.input.position += length;
    }

    fn switched_off(&self) -> Diagnostic {
        let opening = self.input.span(self.input.position, self.input.position + 1);
        Diagnostic::error(opening, "multi-line strings are not allowed in this mode")
            .with_hint("add `{$modeswitch multilinestrings}`")
    }

    fn leave_unclosed(&mut self) {
        let opening = self.input.span(self.input.position, self.input.position + 1);
        self.stop(Diagnostic::error(opening, "unterminated string: it is never closed"));
    }
}
