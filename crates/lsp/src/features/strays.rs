//! The places where a name that is to be changed stands, though the compiler gave it no meaning there:
//! inactive text, code with errors, and the parts of a form whose class is known only when it runs.

use driver::analysis::{Kind, Lead};
use pascal_syntax::words;
use rustc_hash::FxHashSet;
use source::index::Category;
use source::{FileId, Span};

use super::cursor::Cursor;
use super::references::is_local;
use crate::view::View;

pub struct Strays<'a, 'v> {
    pub view: &'a View<'v>,
    pub word: &'a [u8],
    pub declarations: &'a FxHashSet<Span>,
}

impl Strays<'_, '_> {
    /// Those of a file that mean the declarations; or else one that may or may not.
    pub fn in_file(&self, file: FileId, has_errors: bool) -> Result<Vec<Span>, Span> {
        let analysis = self.view.analysis;
        let (kind, inactive) = (analysis.kind(file), analysis.inactive(file));
        let is_doubted = |span: Span| match kind {
            Some(Kind::Python) => false,
            Some(Kind::Form) => self.may_be_streamed(),
            _ => has_errors || inactive.iter().any(|it| (it.start..it.end).contains(&span.start)),
        };
        let (cursor, known) =
            (Cursor::over(self.view, file), analysis.occurrences(analysis.whole(file)));
        let is_known = |span: Span| {
            known[..known.partition_point(|it| it.span.start <= span.start)]
                .last()
                .is_some_and(|it| span.end <= it.span.end)
        };
        let mut found = Vec::new();
        for index in (0..cursor.tokens.len())
            .filter(|&it| cursor.text(it).as_bytes().eq_ignore_ascii_case(self.word))
        {
            let span = cursor.span(index);
            if is_doubted(span) && !is_known(span) && self.is_in_reach(span) {
                let verdict = if kind == Some(Kind::Form) {
                    self.is_unique().then_some(true)
                } else {
                    self.is_meant(&cursor, index)
                };
                found.extend(verdict.ok_or(span)?.then_some(span));
            }
        }
        Ok(found)
    }

    fn may_be_streamed(&self) -> bool {
        let mut declared =
            self.declarations.iter().filter_map(|&it| self.view.analysis.declared(it));
        declared.any(|it| matches!(it.category, Category::Property | Category::Item))
    }

    /// A parameter or a local name is known only in its routine.
    fn is_in_reach(&self, span: Span) -> bool {
        let analysis = self.view.analysis;
        self.declarations.iter().filter_map(|&it| analysis.declared(it)).any(|it| {
            let is_inner = it.category == Category::Parameter || is_local(self.view, it.name);
            let routine = analysis.declared(it.parent).filter(|_| is_inner).map(|it| it.whole);
            routine
                .is_none_or(|it| it.file == span.file && (it.start..it.end).contains(&span.start))
        })
    }

    /// `None` if that cannot be told.
    fn is_meant(&self, cursor: &Cursor, index: usize) -> Option<bool> {
        let (span, path) = (cursor.span(index), cursor.path(index)?);
        let lead = if path.is_empty() { Lead::Nothing } else { Lead::Path(&path) };
        let meanings = self.view.analysis.meanings(span, &lead, cursor.text(index), false)?;
        let ours = meanings.iter().filter(|it| self.declarations.contains(&it.declaration)).count();
        // It may be a directive, or a declaration of its own for another platform.
        let is_declaration =
            || [":", "="].contains(&cursor.text(index + 1)) && !cursor.is(index + 2, "=");
        match (ours, meanings.len()) {
            _ if words::is_known(self.word) && path.is_empty() => None,
            (0, 0) if path.is_empty() => self.is_unique().then_some(true),
            (0, 0) => None,
            (0, _) if path.is_empty() && self.is_member() && !is_declaration() => None,
            (0, _) => Some(false),
            (ours, all) => (ours == all).then_some(true),
        }
    }

    /// An inactive method or `with` may bring a member into scope.
    fn is_member(&self) -> bool {
        let parent =
            |&it: &Span| self.view.analysis.declared(self.view.analysis.declared(it)?.parent);
        self.declarations.iter().filter_map(parent).any(|it| it.category.is_type())
    }

    /// Whether nothing else in the program has the name.
    fn is_unique(&self) -> bool {
        let (analysis, is_other) = (self.view.analysis, |name: Span| {
            self.view.word(name).eq_ignore_ascii_case(self.word)
                && !self.declarations.contains(&name)
        });
        let mut files = analysis
            .files()
            .iter()
            .filter(|&&it| crate::lines::mentions(analysis.text(it), self.word));
        !files.any(|&file| analysis.outline(file).iter().any(|it| is_other(it.name)))
    }
}
