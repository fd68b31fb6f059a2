//! Of a routine, its body and those of its overrides. Of a class or an interface, its descendants.

use std::collections::BTreeMap;

use lsp_types::{Location, TextDocumentPositionParams};
use pascal_syntax::words::{self, Piece};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;
use source::index::{Category, Declared, Relation, Wording};

use super::Asking;
use super::family::{Breadth, closure, completion_of, main_declaration};
use super::search::{Place, start};
use crate::transport::Failure;
use crate::view::View;

pub fn implementations(
    asking: &mut Asking,
    params: TextDocumentPositionParams,
) -> Result<Vec<Location>, Failure> {
    let Some((mut quarry, home)) = start(asking, &params, Breadth::Same) else {
        return Ok(Vec::new());
    };
    let mut found = BTreeMap::new();
    quarry.pursue(asking, home, |_, _, view, declarations| {
        let firsts: FxHashSet<_> =
            declarations.iter().map(|&it| main_declaration(view, it)).collect();
        let all = firsts.into_iter().flat_map(|it| implementing(view, it));
        found.extend(all.map(|it| (Place::of(view, it), view.location(it))));
        Ok(())
    })?;
    Ok(found.into_values().collect())
}

fn implementing(view: &View, first: Span) -> Vec<Span> {
    if view.is_type(first) {
        return descendants(view, first);
    }
    let methods =
        closure(view, [first], |from, it| it.earlier == from && it.relation == Relation::Overrides);
    // An abstract method does not implement itself.
    methods
        .iter()
        .map(|&it| completion_of(view, it))
        .filter(|&it| it != first || methods.len() == 1)
        .collect()
}

fn descendants(view: &View, ancestor: Span) -> Vec<Span> {
    let (analysis, mut heirs) = (view.analysis, FxHashMap::<Span, Vec<Span>>::default());
    for &file in analysis.files() {
        let (outline, names) = (analysis.outline(file), analysis.occurrences(analysis.whole(file)));
        for (heir, heading) in outline.iter().filter_map(|it| Some((it.name, heading(view, it)?))) {
            let after = &names[names.partition_point(|it| it.span.start < heir.end)..];
            for name in after.iter().take_while(|it| it.span.end <= heading.end) {
                let before = analysis.quote(Span { end: name.span.start, ..heading });
                let count = |bracket: u8| before.iter().filter(|&&it| it == bracket).count();
                if count(b'<') == count(b'>') {
                    heirs.entry(completion_of(view, name.declaration)).or_default().push(heir);
                }
            }
        }
    }
    let (mut found, mut pending) = (FxHashSet::default(), vec![ancestor]);
    while let Some(next) = pending.pop() {
        pending.extend(heirs.remove(&next).into_iter().flatten().filter(|&it| found.insert(it)));
    }
    found
        .into_iter()
        .filter(|&it| analysis.declared(it).is_some_and(|it| it.category != Category::Type))
        .collect()
}

/// The part of a declaration that names its ancestors, or the type that it is another name for.
fn heading(view: &View, declared: &Declared) -> Option<Span> {
    match (declared.category, &declared.wording) {
        (Category::Class | Category::Interface, &Wording::Quote(heading)) => Some(heading),
        (Category::Class, _) => {
            let colon = memchr::memchr(
                b':',
                view.analysis.quote(Span { end: declared.whole.end, ..declared.name }),
            )?;
            Some(Span { end: declared.name.start + colon as u32, ..declared.name })
        }
        (Category::Type, &Wording::Quote(whole)) => {
            let text = view.analysis.quote(whole);
            let is_plain = |(piece, range): (Piece, std::ops::Range<usize>)| match piece {
                Piece::Word => !text[range].eq_ignore_ascii_case(b"of"),
                _ => matches!(piece, Piece::Symbol(b'=' | b'.' | b'<' | b'>' | b',')),
            };
            words::tokens(text).all(is_plain).then_some(whole)
        }
        _ => None,
    }
}
