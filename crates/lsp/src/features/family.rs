//! The name under the cursor, and the declarations that belong together with its own.

use rustc_hash::FxHashSet;
use source::Span;
use source::index::{Kinship, Occurrence, Relation};

use crate::view::View;

/// No name is longer.
const REACH: u32 = 512;

/// The meanings of the name that the place is in, or else at the end of.
pub fn named_at(view: &View, place: Span) -> Vec<Occurrence> {
    let mut near =
        view.analysis.occurrences(Span { start: place.start.saturating_sub(REACH), ..place });
    near.retain(|it| place.start <= it.span.end && it.span.start < it.span.end);
    let last = near.last().map(|it| it.span);
    near.retain(|it| Some(it.span) == last);
    near
}

/// Whether it is `Self` or `Result`, which no declaration states.
pub fn is_implied(view: &View, it: Occurrence) -> bool {
    let word = view.word(it.span);
    [&b"self"[..], b"result"].iter().any(|it| it.eq_ignore_ascii_case(word))
        && !view.word(it.declaration).eq_ignore_ascii_case(word)
        && view.analysis.kind(it.span.file) != Some(driver::analysis::Kind::Python)
}

/// The declarations that `step` leads to from these, again and again.
pub fn closure(
    view: &View,
    first: impl IntoIterator<Item = Span>,
    step: impl Fn(&Kinship) -> [Option<(Span, Span)>; 2],
) -> FxHashSet<Span> {
    let mut all: FxHashSet<Span> = first.into_iter().collect();
    let mut newest = all.clone();
    while !newest.is_empty() {
        let kinships = view.analysis.kinships(|it| newest.contains(&it));
        let steps = kinships.iter().flat_map(&step).flatten();
        newest = steps
            .filter(|(from, to)| newest.contains(from) && all.insert(*to))
            .map(|it| it.1)
            .collect();
    }
    all
}

/// How far a search for a name goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    /// All declarations of the one thing.
    Same,
    /// Also the methods that must have its name.
    Overriding,
}

pub fn family(
    view: &View,
    first: impl IntoIterator<Item = Span>,
    breadth: Breadth,
) -> FxHashSet<Span> {
    closure(view, first, |&Kinship { later, earlier, relation }| {
        let counts = relation != Relation::Overrides || breadth == Breadth::Overriding;
        [(later, earlier), (earlier, later)].map(|it| counts.then_some(it))
    })
}

/// A routine's body, or the whole of a type that was declared forward; or else the declaration itself.
pub fn completion_of(view: &View, declaration: Span) -> Span {
    let kinships = view.analysis.kinships(|it| it == declaration).into_iter();
    let mut completing =
        kinships.filter(|it| it.earlier == declaration && it.relation == Relation::Completes);
    completing.next().map_or(declaration, |it| it.later)
}

/// What a declaration completes or repeats.
pub fn earlier_of(view: &View, declaration: Span) -> Option<Span> {
    let mut kinships = view.analysis.kinships(|it| it == declaration).into_iter();
    kinships
        .find(|it| it.later == declaration && it.relation != Relation::Overrides)
        .map(|it| it.earlier)
}

/// The declaration that says most: the first, but of a type the whole.
pub fn main_declaration(view: &View, declaration: Span) -> Span {
    let mut seen = FxHashSet::default();
    let earlier = std::iter::successors(Some(declaration), |&it| earlier_of(view, it));
    let first = earlier.take_while(|&it| seen.insert(it)).last().unwrap_or(declaration);
    match view.analysis.declared(first) {
        Some(declared) if declared.category.is_type() => completion_of(view, first),
        _ => first,
    }
}
