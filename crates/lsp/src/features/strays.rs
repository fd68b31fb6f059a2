//! The names that the compiler gave no meaning: in inactive text, in conditions, and in code with
//! errors. They are looked up from the scopes around them, as far as that can be trusted.

use std::cell::OnceCell;

use driver::analysis::Lead;
use pascal_syntax::words::{self, Piece};
use rustc_hash::FxHashSet;
use source::index::Category;
use source::{FileId, Span};

use super::cursor::Cursor;
use super::search::is_local;
use crate::lines::mentions;
use crate::view::View;

/// Those of one file.
pub struct Strays<'a, 'v> {
    view: &'a View<'v>,
    cursor: Cursor<'v>,
    inactive: Vec<Span>,
    /// Indices of the cursor's tokens.
    all: Vec<usize>,
}

/// What is being renamed.
pub struct Target<'a, 'v> {
    view: &'a View<'v>,
    pub word: &'a [u8],
    declarations: &'a FxHashSet<Span>,
    is_unique: OnceCell<bool>,
}

impl<'a, 'v> Strays<'a, 'v> {
    pub fn of(view: &'a View<'v>, file: FileId, has_errors: bool) -> Self {
        let analysis = view.analysis;
        let ((cursor, conditions), inactive) =
            (Cursor::with_conditions(view, file), analysis.inactive(file));
        let known = analysis.occurrences(analysis.whole(file));
        let is_known = |span: Span| {
            known[..known.partition_point(|it| it.span.start <= span.start)]
                .last()
                .is_some_and(|it| span.end <= it.span.end)
        };
        let is_doubted =
            |span| has_errors || inactive.iter().chain(&conditions).any(|it| it.holds_start(span));
        let is_pascal = analysis.is_pascal(file);
        let names = (0..cursor.tokens.len())
            .filter(|&it| is_pascal && cursor.is_word(it) && !is_known(cursor.span(it)));
        let all =
            names.filter(|&it| is_doubted(cursor.span(it)) && !is_directive(&cursor, it)).collect();
        Strays { view, cursor, inactive, all }
    }

    fn named(&self, word: &[u8]) -> impl Iterator<Item = usize> {
        self.all
            .iter()
            .copied()
            .filter(move |&it| self.cursor.text(it).as_bytes().eq_ignore_ascii_case(word))
    }

    /// `None` if it is not known what stands before its dot.
    fn declarations(&self, index: usize) -> Option<Vec<Span>> {
        let path = self.cursor.path(index)?;
        let lead = if path.is_empty() { Lead::Nothing } else { Lead::Path(&path) };
        let meanings = self.view.analysis.meanings(
            self.cursor.span(index),
            &lead,
            self.cursor.text(index),
            false,
        )?;
        Some(meanings.iter().map(|it| it.declaration).collect())
    }

    /// Each that is one of the words, with what it seems to mean.
    pub fn meanings(&self, words: &[Vec<u8>; 2]) -> Vec<(Span, Span)> {
        let meaning = |index| Some((self.cursor.span(index), *self.declarations(index)?.first()?));
        words.iter().flat_map(|word| self.named(word)).filter_map(meaning).collect()
    }

    /// The units that only inactive text names, and other such words.
    pub fn words(&self) -> impl Iterator<Item = String> {
        self.all.iter().map(|&it| self.cursor.text(it).to_lowercase())
    }

    /// Those that mean the target; or else one that may or may not.
    pub fn meaning(&self, target: &Target) -> Result<Vec<Span>, Span> {
        let near = self.named(target.word).filter(|&it| target.is_in_reach(self.cursor.span(it)));
        let verdict = |index| {
            self.means(index, target)
                .map(|it| it.then(|| self.cursor.span(index)))
                .ok_or(self.cursor.span(index))
        };
        near.map(verdict).filter_map(Result::transpose).collect()
    }

    /// `None` if that cannot be told.
    fn means(&self, index: usize, target: &Target) -> Option<bool> {
        let (cursor, found) = (&self.cursor, self.declarations(index).unwrap_or_default());
        let ours = found.iter().filter(|it| target.declarations.contains(it)).count();
        // It may be from a unit that only other defines use.
        let is_foreign =
            || cursor.path(index).is_some_and(|path| !path.is_empty() && !target.is_member());
        let is_plain = !cursor.is_member(index);
        match (ours, found.len()) {
            (0, 0) => (target.is_unique() && !is_foreign()).then_some(true),
            _ if is_plain && self.may_be_member(index) && !target.is_unique() => None,
            (0, _) => Some(false),
            (ours, all) => (ours == all).then_some(true),
        }
    }

    /// Whether a `with` or a method, which was not checked either, may stand around it.
    fn may_be_member(&self, index: usize) -> bool {
        let cursor = &self.cursor;
        let Some(region) = self.inactive.iter().find(|it| it.holds_start(cursor.span(index)))
        else {
            return false;
        };
        let is_method = |at: usize| {
            ["procedure", "function", "constructor", "destructor"]
                .iter()
                .any(|it| cursor.is(at, it))
                && cursor.is(at + 2, ".")
        };
        let mut earlier = (0..index).rev().take_while(|&it| region.holds_start(cursor.span(it)));
        earlier.any(|at| cursor.is(at, "with") || is_method(at))
    }
}

/// As in `external name 'x'`, `index 1` or `; default;`. A variable may have such a name too.
fn is_directive(cursor: &Cursor, index: usize) -> bool {
    let has_operand = || {
        matches!(cursor.tokens.get(index + 1), Some((Piece::Word | Piece::Literal, _)))
            && !words::is_reserved(cursor.text(index + 1))
    };
    let stands_alone = || cursor.is(index.wrapping_sub(1), ";") && cursor.is(index + 1, ";");
    let is_symbol = cursor.is(index.wrapping_sub(2), "defined");
    is_symbol
        || words::is_known(cursor.text(index).as_bytes())
            && !cursor.is_member(index)
            && (has_operand() || stands_alone())
}

impl<'a, 'v> Target<'a, 'v> {
    pub fn new(view: &'a View<'v>, word: &'a [u8], declarations: &'a FxHashSet<Span>) -> Self {
        Target { view, word, declarations, is_unique: OnceCell::new() }
    }

    /// A parameter or a local name is known only in its routine.
    fn is_in_reach(&self, span: Span) -> bool {
        let analysis = self.view.analysis;
        self.declarations.iter().filter_map(|&it| analysis.declared(it)).any(|it| {
            let is_inner = it.category == Category::Parameter || is_local(self.view, it.name);
            analysis
                .declared(it.parent)
                .filter(|_| is_inner)
                .is_none_or(|it| it.whole.holds_start(span))
        })
    }

    fn is_member(&self) -> bool {
        let parent =
            |&it: &Span| self.view.analysis.declared(self.view.analysis.declared(it)?.parent);
        self.declarations.iter().filter_map(parent).any(|it| it.category.is_type())
    }

    /// Whether nothing else in the program has the name.
    pub fn is_unique(&self) -> bool {
        let (view, analysis) = (self.view, self.view.analysis);
        let is_other = |name: Span| {
            view.word(name).eq_ignore_ascii_case(self.word) && !self.declarations.contains(&name)
        };
        *self.is_unique.get_or_init(|| {
            let mut files =
                analysis.files().iter().filter(|&&it| mentions(analysis.text(it), self.word));
            !files.any(|&file| analysis.outline(file).iter().any(|it| is_other(it.name)))
        })
    }
}
