//! Telling where a half-written declaration stops, so that it does not swallow the next.
//!
//! Line breaks mean nothing in Pascal, so they only ever decide between readings that are all wrong.

use super::Grammar;
use super::cursor::QUIET_TOKENS;
use crate::ModeSwitches;
use crate::token::Kind;

impl Grammar<'_, '_> {
    pub(super) fn starts_line(&self) -> bool {
        let before =
            &self.scanner.sources.bytes(self.token.span.file)[..self.token.span.start as usize];
        before.iter().rfind(|it| !b" \t".contains(it)).is_some_and(|it| b"\r\n".contains(it))
    }

    /// Whether what should come here is missing: this line holds something else. That is reported.
    pub(super) fn is_cut_off(&mut self, wanted: &str, is_other: fn(&mut Self) -> bool) -> bool {
        let is_cut_off = self.starts_line()
            && (self.quiet_for == QUIET_TOKENS || self.at_structured_type() || is_other(self));
        if is_cut_off {
            self.expected(wanted);
        }
        is_cut_off
    }

    /// Whether the line starts a declaration, which no recovery is to skip.
    pub(super) fn at_next_declaration(&mut self) -> bool {
        self.starts_line() && (self.at_header() || self.at_structured_type())
    }

    /// `Name = class`, which no value can be.
    fn at_structured_type(&mut self) -> bool {
        use Kind::*;
        self.at(Identifier)
            && self.next_is(&[Equal])
            && matches!(
                self.peek(2).kind,
                Class | Record | Interface | Object | Packed | Array | Set | Procedure | Function
            )
    }

    /// `Name:` or `procedure Name(`, which no type can be.
    pub(super) fn at_field_or_header(&mut self) -> bool {
        use Kind::*;
        match self.token.kind {
            Identifier => self.next_is(&[Colon]),
            Procedure | Function => {
                self.next_is(&[Identifier]) && matches!(self.peek(2).kind, OpenParen | Colon | Dot)
            }
            _ => false,
        }
    }

    /// A header, in a mode where that cannot be a parameter.
    pub(super) fn at_header(&mut self) -> bool {
        matches!(self.token.kind, Kind::Procedure | Kind::Function)
            && !self.has(ModeSwitches::NESTEDPROCVARS)
    }

    /// Whether a method's header comes within a routine, whose block must then be missing.
    pub(super) fn at_stray_method(&mut self) -> bool {
        if !self.is_in_routine() || !self.at_routine() {
            return false;
        }
        let name = if self.at_word(Kind::Class) { 2 } else { 1 };
        self.peek(name).kind == Kind::Identifier && self.peek(name + 1).kind == Kind::Dot
    }

    /// An `end` without its dot at the top of a module, with more text after it.
    pub(super) fn at_stray_end(&mut self) -> bool {
        self.at(Kind::End)
            && self.open.is_empty()
            && self.next_is(&[Kind::Semicolon, Kind::End, Kind::Else])
            && self.peek(2).kind != Kind::EndOfFile
    }

    /// Drops such an `end`, and tells whether there was one.
    pub(super) fn skip_stray_end(&mut self) -> bool {
        let is_stray = self.at_stray_end();
        if is_stray {
            if self.quiet_for == 0 {
                self.refuse(
                    self.token.span,
                    "this `end` closes nothing, and a module ends with `end.`",
                );
            }
            self.bump();
            self.eat(Kind::Semicolon);
        }
        is_stray
    }
}
