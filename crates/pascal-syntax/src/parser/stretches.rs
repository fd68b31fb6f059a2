//! Reading one body again, on its own, after it was edited.
//!
//! That gives what reading the whole module would, provided that the old and the new text both leave
//! the scanner as they found it, and that the parser comes out at the same token.

use std::sync::Arc;

use source::{FileId, Names, Sources, Span};

use super::declarations::starts_declaration;
use super::{Grammar, Parser, Pause};
use crate::ast::{Body, RoutineDecl};
use crate::scanner::{Scanner, State};
use crate::token::{Kind, Token};
use crate::{Host, Landmark};

/// The text of a routine's body with its `;`, or that of a module's block.
#[derive(Clone)]
pub struct Stretch {
    /// It reaches up to the next token, if that is given.
    pub span: Span,
    /// The token that follows. Only a body that lacks its end depends on it.
    pub next: Option<Span>,
    /// The body has ended as it should, so that no error at `next` is its own.
    pub is_closed: bool,
    first: Kind,
    state: State,
}

pub(super) struct Start(Token, State);

impl Grammar<'_, '_> {
    pub(super) fn begin_stretch(&mut self) -> Option<Start> {
        let is_wanted = self.host.wants_landmarks()
            && self.open.is_empty()
            && self.quiet_for == 0
            && self.is_in_step();
        is_wanted.then(|| Start(self.token, self.scanner.state()))
    }

    /// Whether the scanner is at the token after the present one, and that is text of a file.
    fn is_in_step(&self) -> bool {
        self.ahead.is_empty() && self.scanner.is_just_after(self.token.span)
    }

    /// Call it at the body's last token, before the directives after that are obeyed.
    pub(super) fn close_stretch(&mut self, start: Option<Start>) {
        let closed = start.as_ref().filter(|_| self.at(Kind::Semicolon));
        let own = closed.and_then(|start| self.stretch(start, self.token.span.end, None));
        let (is_closed, next) = (self.expect(Kind::Semicolon), self.token);
        // At any other token, the rule around the body has an error of its own to tell.
        let is_fit = starts_declaration(next.kind)
            || matches!(
                next.kind,
                Kind::Class | Kind::Begin | Kind::End | Kind::Initialization | Kind::Finalization
            );
        let longer = start
            .filter(|_| is_fit)
            .and_then(|it| self.stretch(&it, next.span.start, Some(next.span)));
        let stretch = longer.or(own).map(|it| Stretch { is_closed, ..it });
        stretch.into_iter().for_each(|it| self.host.landmark(Landmark::Body(it)));
    }

    pub(super) fn end_block_stretch(&mut self, start: Option<Start>) {
        let (next, is_fit) =
            (self.token.span, matches!(self.token.kind, Kind::End | Kind::Finalization));
        let stretch =
            start.filter(|_| is_fit).and_then(|it| self.stretch(&it, next.start, Some(next)));
        stretch.into_iter().for_each(|it| self.host.landmark(Landmark::Body(it)));
    }

    fn stretch(
        &self,
        Start(first, state): &Start,
        end: u32,
        next: Option<Span>,
    ) -> Option<Stretch> {
        let holds = first.span.file == self.token.span.file
            && first.span.start < end
            && self.is_in_step()
            && self.scanner.is_in(state);
        let (span, first) = (Span { end, ..first.span }, first.kind);
        holds.then(|| Stretch { span, next, is_closed: false, first, state: state.clone() })
    }
}

impl Stretch {
    /// Parses a file that holds the new text and then that of `next`. `header` is absent for a
    /// module's block. `None` if only reading the whole module can tell what it means.
    pub fn parse(
        &self,
        (names, sources): (&Names, &Sources),
        file: FileId,
        header: Option<Arc<RoutineDecl>>,
        host: &mut dyn Host,
    ) -> Option<Body> {
        let end = sources.bytes(file).len() as u32 - self.next.map_or(0, |it| it.end - it.start);
        let mut scanner = Scanner::in_state(names, sources, &self.state, file);
        let state = scanner.state();
        Parser { scanner, pause: Pause::first(Vec::new()) }.step(host, |grammar| {
            let (body, is_closed) = match (header, grammar.token.kind) {
                // These may be directives of the header.
                (Some(_), Kind::Identifier | Kind::OpenBracket) => return None,
                (Some(header), _) => (grammar.body(header), grammar.expect(Kind::Semicolon)),
                (None, first) if first == self.first => (grammar.block_body(), false),
                (None, _) => return None,
            };
            let is_out = match self.next {
                Some(next) => {
                    grammar.token.span
                        == Span { file, start: end, end: end + next.end - next.start }
                }
                None => is_closed && grammar.previous_span.end == end,
            };
            (is_out && grammar.scanner.is_in(&state)).then_some(body)
        })
    }
}
