//! All in one program that a change of a name might upset, to be compared before and after.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use source::index::Relation;
use source::{Diagnostic, Span};

use super::search;
use super::strays::Strays;
use crate::view::View;

/// Where a text starts.
pub type Start = (Arc<Path>, u32);

/// From a name to its declaration, with a text that tells of the name.
type Links = BTreeMap<(Start, Start), String>;

pub struct Meanings {
    names: Links,
    /// Those that no error would tell of if they came or went: an override, `inherited` alone, and a
    /// name in text that is not checked.
    silent: Links,
    errors: BTreeMap<Start, String>,
}

impl Meanings {
    /// For the old and the new word.
    pub fn of(view: &View, words: &[Vec<u8>; 2]) -> Meanings {
        let (analysis, start) = (view.analysis, |it: Span| (view.analysis.path(it.file), it.start));
        let link = |(from, to): (Span, Span)| {
            ((start(from), start(to)), format!("`{}` at {}", view.text(from), view.position(from)))
        };
        let is_either =
            |span: Span| words.iter().any(|it| search::is_spelling_of(it, view.word(span)));
        let has_either =
            |file| words.iter().any(|word| search::may_name(analysis.text(file), word));
        let files = analysis
            .files()
            .iter()
            .copied()
            .filter(|&it| !analysis.is_library(it) && has_either(it));
        let all = files.clone().flat_map(|it| analysis.occurrences(analysis.whole(it)));
        let all: Vec<_> = all.map(|it| (it.span, it.declaration)).collect();
        let inherited =
            all.iter().copied().filter(|it| view.word(it.0).eq_ignore_ascii_case(b"inherited"));
        let overrides = analysis
            .kinships()
            .filter(|it| it.relation == Relation::Overrides && is_either(it.later));
        let strays = files.flat_map(|file| Strays::of(view, file, false).meanings(words));
        let error = |it: Diagnostic| {
            (
                start(it.span),
                format!("{} would have an error: {}", view.position(it.span), it.message),
            )
        };
        Meanings {
            names: all.iter().copied().filter(|it| is_either(it.0)).map(link).collect(),
            silent: inherited
                .chain(overrides.map(|it| (it.later, it.earlier)))
                .chain(strays)
                .map(link)
                .collect(),
            errors: analysis
                .diagnostics()
                .into_iter()
                .filter(Diagnostic::is_error)
                .map(error)
                .collect(),
        }
    }

    /// Tells of the first difference. `moved` gives where a text starts afterwards.
    pub fn compare(&self, after: &Meanings, moved: impl Fn(&Start) -> Start) -> Result<(), String> {
        let known: BTreeSet<_> = self.errors.keys().map(&moved).collect();
        if let Some((_, error)) = after.errors.iter().find(|it| !known.contains(it.0)) {
            return Err(error.clone());
        }
        let [names, silent] = [&self.names, &self.silent].map(|links| -> Links {
            links
                .iter()
                .map(|((from, to), text)| ((moved(from), moved(to)), text.clone()))
                .collect()
        });
        let pairs = [(&names, &after.names), (&silent, &after.silent), (&after.silent, &silent)];
        let mut lost = pairs
            .into_iter()
            .flat_map(|(one, other)| one.iter().filter(|it| !other.contains_key(it.0)));
        lost.next().map_or(Ok(()), |(_, name)| Err(format!("{name} would mean something else")))
    }
}
