//! Going from a name to its declaration, its body, its type, and what implements it.

use lsp_types::Location;
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
use source::index::{Category, Occurrence, Relation, Wording};

use super::family::{
    closure, completion_of, earlier_of, in_macro, is_implied, main_declaration, named_at,
};
use crate::view::View;

type Locations = Option<Vec<Location>>;

fn locations(view: &View, spans: impl IntoIterator<Item = Span>) -> Locations {
    let mut all: Vec<_> =
        spans.into_iter().filter(|it| !it.is_none()).map(|it| view.location(it)).collect();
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
        let is_type = || view.analysis.declared(span).is_some_and(|it| it.category.is_type());
        let earlier = (span == declaration && !is_type()).then(|| earlier_of(view, declaration));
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
        let is_type = |span| view.analysis.declared(span).is_some_and(|it| it.category.is_type());
        let text = view.analysis.declared(declaration).map_or(Span::NONE, |it| match it.wording {
            Wording::Quote(span) | Wording::Typed(_, span) => span,
            Wording::Made(_) => Span::NONE,
        });
        let named = view
            .analysis
            .occurrences(text)
            .into_iter()
            .map(|it| it.declaration)
            .rfind(|&it| is_type(it));
        completion_of(
            view,
            if is_type(declaration) { declaration } else { named.unwrap_or_default() },
        )
    })
}

/// Of a routine, its body and those of its overrides. Of a class or an interface, its descendants.
pub fn implementation(view: &View, place: Span) -> Locations {
    let first = main_declaration(view, named_at(view, place).first()?.declaration);
    if view.analysis.declared(first)?.category.is_type() {
        return locations(view, descendants(view, first));
    }
    let methods =
        closure(view, [first], |from, it| it.earlier == from && it.relation == Relation::Overrides);
    // An abstract method does not implement itself.
    locations(
        view,
        methods
            .iter()
            .map(|&it| completion_of(view, it))
            .filter(|&it| it != first || methods.len() == 1),
    )
}

fn descendants(view: &View, ancestor: Span) -> FxHashSet<Span> {
    let (analysis, mut heirs) = (view.analysis, FxHashMap::<Span, Vec<Span>>::default());
    for &file in analysis.files() {
        let mut outline = analysis.outline(file);
        outline.retain(|it| matches!(it.category, Category::Class | Category::Interface));
        let names = if outline.is_empty() {
            Vec::new()
        } else {
            analysis.occurrences(analysis.whole(file))
        };
        for class in outline {
            let heading = heading(view, &class);
            let after = &names[names.partition_point(|it| it.span.start < class.name.end)..];
            for name in after.iter().take_while(|it| it.span.end <= heading.end) {
                let before = analysis.quote(Span { end: name.span.start, ..heading });
                let count = |bracket: u8| before.iter().filter(|&&it| it == bracket).count();
                if count(b'<') == count(b'>') {
                    heirs
                        .entry(completion_of(view, name.declaration))
                        .or_default()
                        .push(class.name);
                }
            }
        }
    }
    let (mut found, mut pending) = (FxHashSet::default(), vec![ancestor]);
    while let Some(next) = pending.pop() {
        pending.extend(heirs.remove(&next).into_iter().flatten().filter(|&it| found.insert(it)));
    }
    found
}

/// The part of a class's declaration that names its ancestors.
fn heading(view: &View, class: &source::index::Declared) -> Span {
    match class.wording {
        Wording::Quote(heading) => heading,
        _ => {
            let rest = view.analysis.quote(Span { end: class.whole.end, ..class.name });
            Span {
                end: class.name.start + memchr::memchr(b':', rest).unwrap_or(0) as u32,
                ..class.name
            }
        }
    }
}
