//! The name under the cursor, and the declarations that belong together with its own.

use pascal_syntax::words;
use rustc_hash::FxHashSet;
use source::Span;
use source::index::{Category, Declared, Kinship, Occurrence, Relation};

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

/// The macro whose name this is. All that its text declares is taken to be declared there.
pub fn macro_at(view: &View, name: Span) -> Option<Declared> {
    let meant = view.analysis.occurrences(Span { end: name.start, ..name }).pop()?.declaration;
    view.analysis.declared(meant).filter(|it| it.category == Category::Macro)
}

/// The word in a macro's text, if that is what declares the name.
pub fn in_macro(view: &View, it: Occurrence) -> Option<Span> {
    let (word, Declared { name, whole, .. }) =
        (view.word(it.span), macro_at(view, it.declaration)?);
    let text = view.analysis.quote(Span { start: name.start, ..whole });
    let (_, range) =
        words::tokens(text).find(|it| text[it.1.clone()].eq_ignore_ascii_case(word))?;
    Some(Span {
        start: name.start + range.start as u32,
        end: name.start + range.end as u32,
        ..name
    })
}

/// These declarations, and those that can be reached from them by the kinships that `is_followed`
/// from one.
pub fn closure(
    view: &View,
    first: impl IntoIterator<Item = Span>,
    is_followed: impl Fn(Span, &Kinship) -> bool,
) -> FxHashSet<Span> {
    let (mut all, mut pending) = (FxHashSet::default(), Vec::from_iter(first));
    while let Some(next) = pending.pop() {
        if all.insert(next) {
            let followed = view.analysis.kin_of(next).filter(|it| is_followed(next, it));
            pending.extend(followed.flat_map(|it| [it.later, it.earlier]));
        }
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
    closure(view, first, |_, it| {
        it.relation != Relation::Overrides || breadth == Breadth::Overriding
    })
}

/// A routine's body, or the whole of a type that was declared forward; or else the declaration itself.
pub fn completion_of(view: &View, declaration: Span) -> Span {
    let completes = |it: &Kinship| it.earlier == declaration && it.relation == Relation::Completes;
    view.analysis.kin_of(declaration).find(completes).map_or(declaration, |it| it.later)
}

/// What a declaration completes or repeats.
pub fn earlier_of(view: &View, declaration: Span) -> Option<Span> {
    let follows = |it: &Kinship| it.later == declaration && it.relation != Relation::Overrides;
    view.analysis.kin_of(declaration).find(follows).map(|it| it.earlier)
}

/// The declaration that says most: the first, but of a type the whole.
pub fn main_declaration(view: &View, declaration: Span) -> Span {
    let mut seen = FxHashSet::default();
    let earlier = std::iter::successors(Some(declaration), |&it| earlier_of(view, it));
    let first = earlier.take_while(|&it| seen.insert(it)).last().unwrap_or(declaration);
    if view.is_type(first) { completion_of(view, first) } else { first }
}
