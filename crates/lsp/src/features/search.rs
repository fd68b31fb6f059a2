//! Following a name through every program under the root folders that may see it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use driver::analysis::{Home, Kind};
use lsp_types::TextDocumentPositionParams;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use source::index::{Category, Occurrence};
use source::{FileId, Span};

use super::Asking;
use super::family::{Breadth, family, is_implied, named_at};
use crate::lines::mentions;
use crate::transport::Failure;
use crate::view::View;

/// A span that means the same in every analysis.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Place {
    pub path: Arc<Path>,
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn of(view: &View, Span { file, start, end }: Span) -> Place {
        Place { path: view.analysis.path(file), start, end }
    }

    pub fn spans(&self, view: &View) -> impl Iterator<Item = Span> {
        let files = view.analysis.files_at(&self.path).into_iter();
        files.map(|file| Span { file, start: self.start, end: self.end })
    }
}

/// What is being looked for.
pub struct Quarry {
    pub word: Vec<u8>,
    /// A file that has this word is looked at too.
    pub other_word: Vec<u8>,
    declarations: BTreeSet<Place>,
    breadth: Breadth,
    /// The modules that declare it, unless no other program can name it or none is to be searched.
    modules: Vec<String>,
}

impl Quarry {
    pub fn at(view: &View, place: Span, breadth: Breadth) -> Option<Quarry> {
        let mut names = named_at(view, place);
        names.retain(|it| !it.declaration.is_none());
        let (first, analysis) = (*names.first()?, view.analysis);
        let is_keyword = view.word(first.span).eq_ignore_ascii_case(b"inherited");
        let is_short =
            stem(view.word(first.declaration)).eq_ignore_ascii_case(view.word(first.span));
        let word =
            view.word(if is_keyword || is_short { first.declaration } else { first.span }).to_vec();
        let declarations = family(view, names.iter().map(|it| it.declaration), breadth);
        let is_shared = |it: &&Span| {
            !analysis.is_library(it.file) && !is_local(view, **it) && !is_implied(view, first)
        };
        let modules = declarations
            .iter()
            .filter(is_shared)
            .flat_map(|it| analysis.modules_of(it.file))
            .collect();
        Some(Quarry {
            word,
            other_word: Vec::new(),
            declarations: declarations.iter().map(|&it| Place::of(view, it)).collect(),
            breadth,
            modules,
        })
    }

    /// Its declarations in a program, which may add to them.
    pub fn declarations_in(&mut self, view: &View) -> FxHashSet<Span> {
        let known: Vec<_> = self.declarations.iter().flat_map(|it| it.spans(view)).collect();
        let all = family(view, known, self.breadth);
        self.declarations.extend(all.iter().map(|&it| Place::of(view, it)));
        all
    }

    pub fn occurrences_in(
        &self,
        view: &View,
        declarations: &FxHashSet<Span>,
        file: FileId,
    ) -> Vec<Occurrence> {
        let mut all = view.analysis.occurrences(view.analysis.whole(file));
        all.retain(|it| {
            declarations.contains(&it.declaration) && is_spelling_of(&self.word, view.word(it.span))
        });
        all
    }

    /// Shows `visit` each program that may name it, with its declarations there. One may be shown twice.
    pub fn pursue(
        &mut self,
        asking: &mut Asking,
        first: Home,
        mut visit: impl FnMut(&Quarry, &Home, &View, &FxHashSet<Span>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (mut homes, mut suspects, mut next) = (vec![first], self.suspects(asking), 0);
        while let Some(home) = homes.get(next).cloned() {
            asking.heed_cancellation()?;
            let (view, count) = (asking.workspace.enter(&home), self.declarations.len());
            let declarations = self.declarations_in(&view);
            visit(self, &home, &view, &declarations)?;
            // Through a generic, a module may name what it does not see.
            let files = if self.modules.is_empty() {
                Vec::new()
            } else {
                files_with(&view, &self.word, &declarations)
            };
            let naming = files.into_iter().filter(|&it| {
                !view.analysis.is_library(it)
                    && !self.occurrences_in(&view, &declarations, it).is_empty()
            });
            let modules: Vec<_> = naming.flat_map(|it| view.analysis.modules_of(it)).collect();
            self.modules.extend(modules);
            self.modules.sort();
            self.modules.dedup();
            suspects.retain(|path| view.analysis.files_at(path).is_empty());
            next = if self.declarations.len() > count && next > 0 { 0 } else { next + 1 };
            while next == homes.len()
                && let Some(path) = suspects.pop()
            {
                asking.heed_cancellation()?;
                if asking.workspace.survey().may_see(&path, &self.modules) {
                    homes.extend(
                        Some(asking.workspace.home(&path)).filter(|it| !homes.contains(it)),
                    );
                }
            }
        }
        Ok(())
    }

    /// The files that have the word.
    fn suspects(&self, asking: &mut Asking) -> Vec<PathBuf> {
        let mut files = if self.modules.is_empty() {
            return Vec::new();
        } else {
            asking.workspace.survey().files().to_vec()
        };
        files.extend(asking.workspace.documents.0.keys().cloned());
        let documents = &asking.workspace.documents;
        let has_word = |path: &PathBuf| {
            let text = (Kind::of(path) != Some(Kind::Project)).then(|| documents.read(path));
            text.is_some_and(|text| {
                may_name(&text, &self.word) || mentions(&text, &self.other_word)
            })
        };
        files.into_par_iter().rev().filter(has_word).collect()
    }
}

/// An attribute's class may be named without its suffix.
fn stem(word: &[u8]) -> &[u8] {
    const SUFFIX: &[u8] = b"attribute";
    match word.split_at(word.len().saturating_sub(SUFFIX.len())) {
        (stem, suffix) if !stem.is_empty() && suffix.eq_ignore_ascii_case(SUFFIX) => stem,
        _ => word,
    }
}

pub fn is_spelling_of(word: &[u8], written: &[u8]) -> bool {
    written.eq_ignore_ascii_case(word) || written.eq_ignore_ascii_case(stem(word))
}

pub fn may_name(text: &[u8], word: &[u8]) -> bool {
    mentions(text, word) || stem(word) != word && mentions(text, stem(word))
}

/// Whether only the routine that declares it can name it. Python names parameters in its calls.
pub fn is_local(view: &View, name: Span) -> bool {
    let parent = view
        .analysis
        .declared(name)
        .and_then(|it| Some((it.category, view.analysis.declared(it.parent)?)));
    parent.is_some_and(|(own, parent)| parent.category.is_routine() && own != Category::Parameter)
}

/// The user's files that have the word, and those of the library that are open or declare it.
pub fn files_with(view: &View, word: &[u8], declarations: &FxHashSet<Span>) -> Vec<FileId> {
    let (analysis, declaring): (_, FxHashSet<_>) =
        (view.analysis, declarations.iter().map(|it| it.file).collect());
    let is_searched = |&file: &FileId| {
        !analysis.is_library(file) || declaring.contains(&file) || view.is_open(file)
    };
    analysis
        .files()
        .iter()
        .copied()
        .filter(is_searched)
        .filter(|&it| may_name(analysis.text(it), word))
        .collect()
}

/// The name at a place, and the program to look in first.
pub fn start(
    asking: &mut Asking,
    at: &TextDocumentPositionParams,
    breadth: Breadth,
) -> Option<(Quarry, Home)> {
    let (view, place) = asking.workspace.focus_at(at)?;
    let quarry = Quarry::at(&view, place, breadth)?;
    Some((quarry, asking.workspace.home(&asking.workspace.path(&at.text_document.uri))))
}
