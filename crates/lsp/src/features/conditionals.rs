//! Where text can be added without falling into an `{$ifdef}`.

use pascal_syntax::words::{self, Piece};
use source::Span;

use crate::view::View;

/// A piece of text, and how many more conditionals are open after it than at the start.
pub struct Step {
    pub piece: Piece,
    pub span: Span,
    pub depth: i32,
}

/// In lower case.
pub fn directive_name(directive: &[u8]) -> Vec<u8> {
    let name = directive.split(|it| !it.is_ascii_alphabetic()).find(|it| !it.is_empty());
    name.unwrap_or_default().to_ascii_lowercase()
}

/// From the start of the span to its end.
pub fn steps<'a>(view: &View<'a>, span: Span) -> impl Iterator<Item = Step> + use<'a> {
    let (text, mut depth) = (view.analysis.quote(span), 0);
    words::pieces(text).map(move |(piece, range)| {
        depth += match (piece == Piece::Directive)
            .then(|| directive_name(&text[range.clone()]))
            .as_deref()
        {
            Some(b"if" | b"ifdef" | b"ifndef" | b"ifopt") => 1,
            Some(b"endif" | b"ifend") => -1,
            _ => 0,
        };
        let span = Span {
            start: span.start + range.start as u32,
            end: span.start + range.end as u32,
            ..span
        };
        Step { piece, span, depth }
    })
}

/// The empty span at the end of a step, or of the comments that follow it on its line.
pub fn end_of(view: &View, step: Span) -> Span {
    let rest = &view.analysis.text(step.file)[step.end as usize..];
    let is_beside = |(piece, range): &(Piece, std::ops::Range<usize>)| {
        *piece == Piece::Comment && !rest[..range.start].contains(&b'\n')
    };
    let end =
        step.end + words::pieces(rest).take_while(is_beside).last().map_or(0, |it| it.1.end as u32);
    Span { start: end, end, ..step }
}
