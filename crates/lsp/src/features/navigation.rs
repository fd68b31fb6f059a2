//! Going from a name to its declaration, its body and its type.

use lsp_types::Location;
use source::Span;
use source::index::{Occurrence, Wording};

use super::family::{completion_of, earlier_of, in_macro, is_implied, main_declaration, named_at};
use crate::view::View;

type Locations = Option<Vec<Location>>;

fn locations(view: &View, spans: impl IntoIterator<Item = Span>) -> Locations {
    let mut all: Vec<_> = spans
        .into_iter()
        .filter(|&it| !view.analysis.text(it.file).is_empty())
        .map(|it| view.location(it))
        .collect();
    all.sort_by(|a, b| (&a.uri.0, a.range).cmp(&(&b.uri.0, b.range)));
    all.dedup();
    Some(all).filter(|all| !all.is_empty())
}

fn each(view: &View, place: Span, target: impl Fn(Occurrence) -> Span) -> Locations {
    let target = |it| {
        if is_implied(view, it) {
            view.analysis.builtin(view.word(it.span))
        } else {
            in_macro(view, it).unwrap_or_else(|| target(it))
        }
    };
    locations(view, named_at(view, place).into_iter().map(target))
}

/// A routine's body. From the header of that, it goes back to the declaration.
pub fn definition(view: &View, place: Span) -> Locations {
    each(view, place, |Occurrence { span, declaration }| {
        let earlier =
            (span == declaration && !view.is_type(span)).then(|| earlier_of(view, declaration));
        earlier.flatten().unwrap_or_else(|| completion_of(view, declaration))
    })
}

pub fn declaration(view: &View, place: Span) -> Locations {
    each(view, place, |it| main_declaration(view, it.declaration))
}

/// The last type that a variable's, a property's or a function's declaration names.
pub fn type_definition(view: &View, place: Span) -> Locations {
    each(view, place, |it| {
        let declaration = main_declaration(view, it.declaration);
        let text = view.analysis.declared(declaration).map_or(Span::NONE, |it| match it.wording {
            Wording::Quote(span) | Wording::Typed(_, span) => span,
            Wording::Made(_) => Span::NONE,
        });
        let named = view
            .analysis
            .occurrences(text)
            .into_iter()
            .map(|it| it.declaration)
            .rfind(|&it| view.is_type(it));
        completion_of(
            view,
            if view.is_type(declaration) { declaration } else { named.unwrap_or_default() },
        )
    })
}
