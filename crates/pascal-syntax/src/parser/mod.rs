//! A recursive-descent parser. It always yields a tree: after an error it skips to a token that
//! it can go on from, and keeps quiet until it is back in step.

mod cursor;
mod declarations;
mod directive_rules;
mod expressions;
mod generics;
mod modules;
mod properties;
mod routine_directives;
mod routines;
mod statements;
mod structures;
mod types;
mod variables;

use std::collections::VecDeque;

use source::{FileId, Names, Sources, Span};

use crate::ast::{ModuleKind, Visibility};
use crate::scanner::Scanner;
use crate::token::{Kind, Token};
use crate::{Host, ModuleSettings, OpenScope, Options, Switches};

/// Parses one module in two steps, so that units can use each other.
pub struct Parser<'a> {
    scanner: Scanner<'a>,
    /// The token at which the first step ended, and those read beyond it.
    unread: VecDeque<Token>,
    kind: ModuleKind,
    implied_units: Vec<String>,
}

impl<'a> Parser<'a> {
    pub fn new(names: &'a Names, sources: &'a Sources, file: FileId, options: &Options) -> Self {
        let scanner = Scanner::new(names, sources, file, options);
        let implied_units = options.implied_units.clone();
        Parser { scanner, unread: VecDeque::new(), kind: ModuleKind::Program, implied_units }
    }

    /// Parses the header and, in a unit, the interface section.
    pub fn parse_interface(&mut self, host: &mut dyn Host) {
        self.kind = self.step(host, |grammar| grammar.header_and_interface());
    }

    /// Parses the rest.
    pub fn parse_implementation(&mut self, host: &mut dyn Host) {
        let (kind, implied_units) = (self.kind, std::mem::take(&mut self.implied_units));
        self.step(host, |grammar| grammar.implementation(kind, &implied_units));
    }

    pub fn settings(&self) -> &ModuleSettings {
        &self.scanner.settings
    }

    fn step<T>(&mut self, host: &mut dyn Host, rule: impl FnOnce(&mut Grammar) -> T) -> T {
        let mut grammar = Grammar {
            scanner: &mut self.scanner,
            host,
            token: Token::new(Kind::EndOfFile, Span::NONE, Switches::default()),
            ahead: &mut self.unread,
            previous_span: Span::NONE,
            previous_switches: Switches::default(),
            open: Vec::new(),
            quiet_for: 0,
            visibility: Visibility::Default,
            saw_ellipsis: false,
            depth: 0,
            arms: 0,
            operators: 0,
        };
        grammar.bump();
        let outcome = rule(&mut grammar);
        grammar.ahead.push_front(grammar.token);
        self.scanner.diagnostics.drain(..).for_each(|diagnostic| host.report(diagnostic));
        outcome
    }
}

/// The state of one step. Each rule is a method, which starts at its first token and stops at
/// the one after its last.
struct Grammar<'p, 'a> {
    scanner: &'p mut Scanner<'a>,
    host: &'p mut dyn Host,
    token: Token,
    /// Tokens that were looked at beyond `token`.
    ahead: &'p mut VecDeque<Token>,
    previous_span: Span,
    previous_switches: Switches,
    /// What a `{$if}` can see, though the host has not been given it yet.
    open: Vec<OpenScope>,
    /// How many more tokens must be accepted before errors are reported again.
    quiet_for: u8,
    /// That of the members being read.
    visibility: Visibility,
    /// Whether the last parameter list ended in MacPas's `...`.
    saw_ellipsis: bool,
    depth: u32,
    /// The `else if`s around the present place.
    arms: u32,
    /// Those in the current expression so far.
    operators: u32,
}
