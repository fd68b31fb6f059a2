//! The `.seh_` directives, by which a `nostackframe` routine describes its frame to Windows.

use model::AsmLine;
use source::{Diagnostic, Span};

use super::tokens::Token;
use super::{Parsed, Reader};

/// Each with whether it takes a register, and a size or an offset.
const DIRECTIVES: [(&str, bool, bool); 7] = [
    (".seh_pushreg", true, false),
    (".seh_stackalloc", false, true),
    (".seh_setframe", true, true),
    (".seh_savereg", true, true),
    (".seh_savexmm", true, true),
    (".seh_pushframe", false, false),
    (".seh_endprologue", false, false),
];

impl Reader<'_, '_> {
    pub(super) fn unwinding(&mut self, word: &str, span: Span) -> Parsed<AsmLine> {
        if word == ".seh_handler" {
            return self.handler();
        }
        let row = DIRECTIVES.iter().find(|row| row.0 == word);
        let &(directive, has_register, has_size) = row.ok_or_else(|| unsupported(word, span))?;
        let register = has_register.then(|| self.saved_register()).transpose()?;
        if has_register && has_size {
            self.tokens.expect(b',')?;
        }
        let size = has_size.then(|| self.expression()).transpose()?;
        let size = size.map(|it| it.constant().map_err(|fault| self.fault(fault))).transpose()?;
        Ok(AsmLine::Unwinding { directive, register, size })
    }

    fn saved_register(&mut self) -> Parsed<String> {
        let Token::Register(name) = self.tokens.peek().clone() else {
            return Err(self.tokens.expected("a register"));
        };
        self.tokens.advance();
        Ok(name)
    }

    /// `.seh_handler Routine, @except, @unwind`
    fn handler(&mut self) -> Parsed<AsmLine> {
        let (routine, mut on_exception, mut on_unwinding) = (self.static_value()?, false, false);
        while self.tokens.eat(b',') {
            self.tokens.eat(b'@');
            match self.tokens.keyword().trim_start_matches('@') {
                "except" => on_exception = true,
                "unwind" => on_unwinding = true,
                _ => return Err(self.tokens.expected("`@except` or `@unwind`")),
            }
            self.tokens.advance();
        }
        Ok(AsmLine::Handler { routine, on_exception, on_unwinding })
    }
}

pub(super) fn unsupported(directive: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("the directive `{directive}` is not supported"))
}
