//! What is recorded of a section, a body or an instance.

use std::sync::Arc;

use model::UnitId;
use parking_lot::Mutex;
use pascal_syntax::Stretch;
use pascal_syntax::ast::Section;
use source::index::{Index, Occurrence};
use source::{FileId, Span};

use super::selections::Selection;
use crate::environment::Environment;

#[derive(Default)]
pub struct Notes {
    pub index: Index,
    /// Given for a whole section.
    pub plan: Option<Box<SectionPlan>>,
    /// What is in scope within each span.
    pub(super) vantages: Vec<(Span, Environment)>,
    pub(super) selections: Vec<Selection>,
    /// The files that it has anything about.
    pub files: Vec<FileId>,
}

impl Notes {
    /// For what another front end, or the parser alone, has found.
    pub fn of_index(index: Index) -> Notes {
        Notes { index, ..Notes::default() }.finished()
    }

    /// Each declaration is also an occurrence of its name, unless that stands for more, as a macro does.
    pub(super) fn finished(mut self) -> Notes {
        let index = &mut self.index;
        let declared =
            index.outline.iter().map(|it| Occurrence { span: it.name, declaration: it.name });
        index.occurrences.splice(..0, declared);
        index.finish();
        let spans =
            index.occurrences.iter().map(|it| it.span).chain(index.inactive.iter().copied());
        let spans = spans.chain(self.vantages.iter().map(|it| it.0));
        let mut files: Vec<_> = spans.map(|it| it.file).collect();
        files.extend(self.plan.iter().flat_map(|plan| &plan.files));
        files.sort_by_key(|file| file.index());
        files.dedup();
        Notes { files: files[..].into(), ..self }
    }
}

/// How an interface or an implementation is laid out.
pub struct SectionPlan {
    pub unit: UnitId,
    pub section: Section,
    /// The module's file, and then the include files.
    pub files: Vec<FileId>,
    /// Its `uses` clause up to the `;`, or else the token that one would follow.
    pub uses: Result<Span, Span>,
    /// The token after the declarations of an implementation.
    pub end: Span,
    pub(super) env: Environment,
    pub(super) stretches: Vec<Stretch>,
}

impl SectionPlan {
    /// Whether a place in one of its files does not come before the section.
    pub fn has_begun(&self, place: Span) -> bool {
        let (Ok(start) | Err(start)) = self.uses;
        self.section == Section::Interface || start.file != place.file || start.start <= place.start
    }

    pub fn repeats_type_parameters(&self) -> bool {
        self.env.module.mode.is_delphi()
    }
}

/// The notes that have come in, and were not yet taken.
#[derive(Default)]
pub struct Notebook(Mutex<Vec<Arc<Notes>>>);

impl Notebook {
    pub fn add(&self, notes: Arc<Notes>) {
        self.0.lock().push(notes);
    }

    pub(super) fn take(&self) -> Vec<Arc<Notes>> {
        std::mem::take(&mut self.0.lock())
    }
}
