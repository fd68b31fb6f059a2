//! What is recorded of a section, a body or an instance.

use std::sync::Arc;

use model::UnitId;
use parking_lot::Mutex;
use pascal_syntax::Stretch;
use pascal_syntax::ast::Section;
use source::index::Index;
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
