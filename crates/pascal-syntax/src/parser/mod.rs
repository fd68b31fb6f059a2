//! A recursive-descent parser. It always yields a tree: after an error it skips to a token that
//! it can go on from, and keeps quiet until it is back in step.

mod anonymous;
mod attributes;
mod cursor;
mod declarations;
mod directive_rules;
mod expressions;
mod generics;
mod inline_declarations;
mod modules;
mod properties;
mod recovery;
mod routine_directives;
mod routines;
mod statements;
mod stretches;
mod structures;
mod types;
mod variables;

use std::collections::VecDeque;
use std::sync::Arc;

use source::{FileId, Name, Names, Sources, Span};

pub use self::stretches::Stretch;
use crate::ast::{Attribute, ModuleKind, Visibility};
use crate::scanner::{self, Scanner};
use crate::token::{Kind, Token};
use crate::{Host, ModuleSettings, OpenScope, Options, Switches};

/// Parses one module in three steps, so that units can use each other, and so that implementations
/// can be read at the same time.
pub struct Parser<'a> {
    scanner: Scanner<'a>,
    pause: Pause,
}

/// What one step leaves for the next.
#[derive(Clone)]
struct Pause {
    /// The token at which it ended, and those read beyond it.
    unread: VecDeque<Token>,
    previous_span: Span,
    quiet_for: u8,
    kind: ModuleKind,
    implied_units: Vec<String>,
}

impl Pause {
    fn first(implied_units: Vec<String>) -> Pause {
        let (unread, previous_span, quiet_for) = Default::default();
        Pause { unread, previous_span, quiet_for, kind: ModuleKind::Program, implied_units }
    }
}

/// A parser between two steps. It holds for as long as the text that was read so far does.
pub struct Bookmark {
    scanner: scanner::Bookmark,
    pause: Pause,
}

impl<'a> Parser<'a> {
    pub fn new(names: &'a Names, sources: &'a Sources, file: FileId, options: &Options) -> Self {
        let pause = Pause::first(options.implied_units.clone());
        Parser { scanner: Scanner::new(names, sources, file, options), pause }
    }

    pub fn resume(names: &'a Names, sources: &'a Sources, bookmark: &'a Bookmark) -> Self {
        let scanner = Scanner::resume(names, sources, &bookmark.scanner);
        Parser { scanner, pause: bookmark.pause.clone() }
    }

    pub fn into_bookmark(self) -> Bookmark {
        Bookmark { scanner: self.scanner.into_bookmark(), pause: self.pause }
    }

    /// Parses the header and, in a unit, the interface section. Gives how many bytes at the start
    /// of the module's file decide them, unless any may.
    pub fn parse_interface(&mut self, host: &mut dyn Host) -> Option<usize> {
        self.pause.kind = self.step(host, |grammar| grammar.header_and_interface());
        // One more byte tells where a word ends.
        let is_at_word = self.pause.unread.back().is_some_and(|it| it.name != Name::EMPTY);
        is_at_word.then(|| self.scanner.progress() + 1)
    }

    /// Parses the `uses` clause of an implementation or a program.
    pub fn parse_uses(&mut self, host: &mut dyn Host) {
        let (kind, implied_units) =
            (self.pause.kind, std::mem::take(&mut self.pause.implied_units));
        self.step(host, |grammar| grammar.implementation_uses(kind, &implied_units));
    }

    /// Parses the rest.
    pub fn parse_implementation(&mut self, host: &mut dyn Host) {
        let kind = self.pause.kind;
        self.step(host, |grammar| grammar.implementation(kind));
    }

    pub fn settings(&self) -> &ModuleSettings {
        &self.scanner.settings
    }

    fn step<T>(&mut self, host: &mut dyn Host, rule: impl FnOnce(&mut Grammar) -> T) -> T {
        let mut grammar = Grammar {
            scanner: &mut self.scanner,
            host,
            token: Token::new(Kind::EndOfFile, self.pause.previous_span, Switches::default()),
            ahead: &mut self.pause.unread,
            previous_span: Span::NONE,
            previous_switches: Switches::default(),
            shared_switches: Arc::default(),
            open: Vec::new(),
            quiet_for: self.pause.quiet_for + 1,
            visibility: Visibility::Default,
            attributes: Vec::new(),
            saw_ellipsis: false,
            depth: 0,
            arms: 0,
            operators: 0,
        };
        grammar.bump();
        let outcome = rule(&mut grammar);
        grammar.ahead.push_front(grammar.token);
        (self.pause.previous_span, self.pause.quiet_for) =
            (grammar.previous_span, grammar.quiet_for);
        self.scanner.diagnostics.drain(..).for_each(|diagnostic| host.report(diagnostic));
        self.scanner.landmarks.drain(..).for_each(|landmark| host.landmark(landmark));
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
    shared_switches: Arc<Switches>,
    /// What a `{$if}` can see, though the host has not been given it yet.
    open: Vec<OpenScope>,
    /// How many more tokens must be accepted before errors are reported again.
    quiet_for: u8,
    /// That of the members being read.
    visibility: Visibility,
    /// Those that wait for their declaration.
    attributes: Vec<Attribute>,
    /// Whether the last parameter list ended in MacPas's `...`.
    saw_ellipsis: bool,
    depth: u32,
    /// The `else if`s around the present place.
    arms: u32,
    /// Those in the current expression so far.
    operators: u32,
}
