//! Moving through the tokens, reporting what is wrong with them, and getting back in step.

use std::sync::Arc;

use source::{Diagnostic, Name, Span};

use super::Grammar;
use crate::Switches;
use crate::ast::{Ident, StringPiece};
use crate::scanner::{Context, decode};
use crate::token::{Kind, Token};
use crate::{ModeSwitches, limits};

/// The tokens to accept after an error before the next one counts as independent.
pub(super) const QUIET_TOKENS: u8 = 2;

impl Grammar<'_, '_> {
    pub(super) fn at(&self, kind: Kind) -> bool {
        self.token.kind == kind
    }

    /// Whether the token is this word, reserved or not.
    pub(super) fn at_word(&self, word: Kind) -> bool {
        self.token.word == word
    }

    pub(super) fn has(&self, switch: ModeSwitches) -> bool {
        self.scanner.settings.has(switch)
    }

    /// Accepts the token. This obeys the directives after it.
    pub(super) fn bump(&mut self) {
        (self.previous_span, self.previous_switches) = (self.token.span, self.token.switches);
        self.quiet_for = self.quiet_for.saturating_sub(1);
        self.token = match self.ahead.pop_front() {
            Some(token) => token,
            None => self.scan(),
        };
    }

    fn scan(&mut self) -> Token {
        self.scanner.next_token(&mut Context { host: self.host, open: &self.open })
    }

    /// The token so far ahead, from 1. Never look beyond `^` or `asm`: what follows them may
    /// have to be read by other rules.
    pub(super) fn peek(&mut self, distance: usize) -> &Token {
        while self.ahead.len() < distance {
            let token = self.scan();
            self.ahead.push_back(token);
        }
        &self.ahead[distance - 1]
    }

    pub(super) fn next_is(&mut self, kinds: &[Kind]) -> bool {
        kinds.contains(&self.peek(1).kind)
    }

    /// Whether the token, whatever word it is, starts the declaration of a variable.
    pub(super) fn at_variable_name(&mut self) -> bool {
        self.at(Kind::Identifier) && self.next_is(&[Kind::Colon, Kind::Comma])
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let is_at = self.at(kind);
        if is_at {
            self.bump();
        }
        is_at
    }

    pub(super) fn eat_word(&mut self, word: Kind) -> bool {
        let is_at = self.at_word(word);
        if is_at {
            self.bump();
        }
        is_at
    }

    /// Accepts a word that is only special in front of a name, like `out` or `specialize`.
    pub(super) fn eat_prefix(&mut self, word: Kind) -> bool {
        self.at_word(word) && self.next_is(&[Kind::Identifier]) && self.eat_word(word)
    }

    pub(super) fn expect(&mut self, kind: Kind) -> bool {
        let is_found = self.eat_word(kind);
        if !is_found {
            self.expected(&kind.describe());
        }
        is_found
    }

    pub(super) fn ident(&mut self) -> Ident {
        if !self.at(Kind::Identifier) {
            self.expected("a name");
            return self.missing_ident();
        }
        let ident = self.token.ident();
        self.bump();
        ident
    }

    pub(super) fn missing_ident(&self) -> Ident {
        Ident { name: Name::EMPTY, spelling: Name::EMPTY, span: self.token.span }
    }

    pub(super) fn make_ident(&self, text: &str, span: Span) -> Ident {
        let spelling = self.scanner.names.intern(text);
        Ident { name: self.scanner.names.fold(spelling), spelling, span }
    }

    /// A string literal that is a name or a message, rather than a value of the program.
    pub(super) fn string_text(&mut self) -> String {
        if !self.at(Kind::Text) {
            self.expected("a string");
            return String::new();
        }
        let pieces = self.scanner.take_string(&self.token);
        self.bump();
        let text = |piece: &StringPiece| match piece {
            StringPiece::Bytes(bytes) => decode(bytes),
            StringPiece::Code { value, .. } => char::from_u32(*value).into_iter().collect(),
        };
        pieces.iter().map(text).collect()
    }

    /// One or more items with a separator between them.
    pub(super) fn list<T>(&mut self, separator: Kind, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.eat(separator) {
            items.push(item(self));
        }
        fitted(items)
    }

    /// The item that a word introduces, if the word is there.
    pub(super) fn after<T>(&mut self, word: Kind, item: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.eat_word(word).then(|| item(self))
    }

    /// Statements and expressions are most of a tree, and nearly all have their neighbour's switches.
    pub(super) fn shared(&mut self, switches: Switches) -> Arc<Switches> {
        if *self.shared_switches != switches {
            self.shared_switches = Arc::new(switches);
        }
        self.shared_switches.clone()
    }

    pub(super) fn span_from(&self, start: Span) -> Span {
        start.to(self.previous_span)
    }

    /// Reports that the token is not what the grammar wants.
    pub(super) fn expected(&mut self, wanted: &str) {
        let was_quiet = std::mem::replace(&mut self.quiet_for, QUIET_TOKENS) > 0;
        if was_quiet || self.at(Kind::Invalid) {
            return;
        }
        let found = match self.token.kind {
            Kind::Identifier => format!("`{}`", self.scanner.names.text(self.token.spelling)),
            kind => kind.describe(),
        };
        let mut error =
            Diagnostic::error(self.token.span, format!("expected {wanted}, found {found}"));
        if wanted == "`;`" && !self.previous_span.is_none() {
            error = error.with_label(self.previous_span, "is a `;` missing after this?");
        } else if wanted == "a name" && self.token.name != Name::EMPTY {
            error =
                error.with_hint("it is a reserved word; to use it as a name, write `&` before it");
        }
        self.scanner.report(error);
    }

    /// Reports what is well formed but not allowed. The parser stays in step.
    pub(super) fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.scanner.report(Diagnostic::error(span, message));
    }

    /// Refuses what only a mode switch allows, unless that is on.
    pub(super) fn require(&mut self, switch: ModeSwitches, what: &str) {
        self.require_at(self.token.span, switch, what);
    }

    pub(super) fn require_at(&mut self, span: Span, switch: ModeSwitches, what: &str) {
        if let Some((name, _)) = switch.iter_names().next().filter(|_| !self.has(switch)) {
            let hint = format!("add `{{$modeswitch {}}}`", name.to_lowercase());
            let message = format!("{what} are not allowed in this mode");
            self.scanner.report(Diagnostic::error(span, message).with_hint(hint));
        }
    }

    /// Drops the token, and those after it up to one that fits.
    pub(super) fn skip_until(&mut self, fits: impl Fn(Kind) -> bool) {
        self.bump();
        while !self.at(Kind::EndOfFile) && !fits(self.token.kind) && !self.at_next_declaration() {
            self.bump();
        }
        self.quiet_for = 1;
    }

    /// Accepts a closing bracket. If something else comes first, skips to the bracket or to the
    /// end of the statement.
    pub(super) fn close(&mut self, bracket: Kind) {
        let was_quiet = self.quiet_for > 0;
        let is_boundary = |kind| matches!(kind, Kind::Semicolon | Kind::End | Kind::Begin);
        if !self.expect(bracket)
            && !was_quiet
            && !is_boundary(self.token.kind)
            && !self.at_next_declaration()
        {
            self.skip_until(|kind| kind == bracket || is_boundary(kind));
            self.quiet_for = QUIET_TOKENS;
            self.eat(bracket);
        }
    }

    /// Runs a rule that can contain itself. Past the limit, the module ends here.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        if self.depth > limits::NESTING {
            self.stop(format!("this is nested more than {} levels deep", limits::NESTING));
        }
        let outcome = rule(self);
        self.depth -= 1;
        outcome
    }

    pub(super) fn chained<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.arms += 1;
        if self.arms > limits::ARMS {
            self.stop(format!("`else if` is nested more than {} levels deep", limits::ARMS));
        }
        let outcome = rule(self);
        self.arms -= 1;
        outcome
    }

    /// Counts one more level in the tree of the current expression.
    pub(super) fn count_operator(&mut self) {
        self.operators += 1;
        if self.operators > limits::OPERATORS {
            self.stop(format!("this expression has more than {} operators", limits::OPERATORS));
        }
    }

    fn stop(&mut self, message: String) {
        self.scanner.stop(Diagnostic::error(self.token.span, message));
        self.ahead.clear();
        self.token = Token::new(Kind::EndOfFile, self.token.span, self.token.switches);
    }
}

/// The trees of all bodies are kept, and most of their lists are short. Spare room would double them.
pub(super) fn fitted<T>(mut items: Vec<T>) -> Vec<T> {
    if items.len() == items.capacity() {
        return items;
    }
    let mut exact = Vec::with_capacity(items.len());
    exact.append(&mut items);
    exact
}
