//! The tokens between `asm` and `end`, which follow the assembler's rules rather than Pascal's.

use super::{Context, END_OF_TEXT, Scanner, is_line_break, is_word_byte, is_word_start};
use crate::AsmMode;
use crate::ast::{AsmBlock, AsmToken, AsmTokenKind};
use crate::token::{Kind, Token};

impl Scanner<'_> {
    /// Reads on from `asm`. Gives the block, and the `end` or the end of file that closes it.
    pub fn asm_block(&mut self, context: &mut Context) -> (AsmBlock, Token) {
        let mut block = AsmBlock { mode: self.asm_mode, tokens: Vec::new(), clobbers: None };
        let mut is_spaced = true;
        loop {
            is_spaced |= self.skip_asm_blanks(context);
            let start = self.input.position;
            let kind = match self.input.peek() {
                None | Some(END_OF_TEXT) => return (block, self.token(Kind::EndOfFile, start)),
                Some(first) if is_word_start(first) => {
                    let word = self.word(start);
                    if word.kind == Kind::End && (is_spaced || !ends_in_prefix(&block)) {
                        return (block, word);
                    }
                    if self.expand_macro(word.name, word.span) {
                        continue;
                    }
                    AsmTokenKind::Word(word.ident())
                }
                Some(b'0'..=b'9') => AsmTokenKind::Number(self.intern(start, is_word_byte)),
                Some(quote @ (b'\'' | b'"')) => self.asm_string(quote, block.mode),
                Some(other) => {
                    self.input.position += 1;
                    match is_line_break(other) {
                        true => AsmTokenKind::LineBreak,
                        false => AsmTokenKind::Symbol(other),
                    }
                }
            };
            block.tokens.push(AsmToken { kind, span: self.input.span_from(start), is_spaced });
            is_spaced = false;
        }
    }

    /// Skips comments and white space other than line breaks, and tells whether there was any.
    fn skip_asm_blanks(&mut self, context: &mut Context) -> bool {
        let mut has_skipped = false;
        loop {
            match self.input.peek() {
                None | Some(END_OF_TEXT) if self.leave_input() => {}
                Some(b' ' | b'\t' | 11 | 12) => self.input.position += 1,
                Some(b'\r') if self.input.peek_at(1) == b'\n' => self.input.position += 1,
                Some(_) if self.input.at_comment() && !self.at_register_list() => {
                    self.comment(context);
                }
                _ => return has_skipped,
            }
            has_skipped = true;
        }
    }

    /// ARM's `{r4, lr}` opens with a register's name; a comment does not.
    fn at_register_list(&self) -> bool {
        let rest = self.input.rest();
        self.has_asm_register_lists
            && match rest.strip_prefix(b"{").unwrap_or_default() {
                [b'r' | b'R' | b's' | b'S' | b'd' | b'D' | b'v' | b'V', b'0'..=b'9', ..] => true,
                [a, b, b',' | b'}', ..] => {
                    let name = [a.to_ascii_lowercase(), b.to_ascii_lowercase()];
                    matches!(&name, b"fp" | b"ip" | b"sp" | b"lr" | b"pc")
                }
                _ => false,
            }
    }

    /// A doubled quote stands for one. In GNU syntax, a backslash guards the next character.
    fn asm_string(&mut self, quote: u8, mode: AsmMode) -> AsmTokenKind {
        let start = self.input.position;
        let mut bytes = Vec::new();
        self.input.position += 1;
        loop {
            let Some(byte) = self.input.peek().filter(|&byte| !is_line_break(byte)) else {
                self.error(self.input.span_from(start), "unterminated string in assembler");
                break;
            };
            self.input.position += 1;
            if byte == quote && !self.input.eat(&[quote]) {
                break;
            }
            bytes.push(byte);
            let next = self.input.peek_at(0);
            if byte == b'\\' && mode == AsmMode::Standard && (next == quote || next == b'\\') {
                bytes.push(next);
                self.input.position += 1;
            }
        }
        AsmTokenKind::String { quote, bytes: bytes.into() }
    }
}

/// Whether a word that comes next is part of a label or a field, like `@end`.
fn ends_in_prefix(block: &AsmBlock) -> bool {
    let last = block.tokens.last().map(|token| &token.kind);
    matches!(last, Some(AsmTokenKind::Symbol(b'@' | b'.' | b'&')))
}
