//! Tells the index what only checking finds out, if an index is wanted.

use ruff_text_size::Ranged;
use source::index::Index;

use crate::checker::Checker;
use crate::index::{Callee, Findings, Notes};
use crate::reader::Reader;
use crate::types::Ty;

impl Checker<'_> {
    pub fn keep_notes(&mut self) {
        self.notes = Some(Notes::default());
    }

    pub fn take_index(&mut self) -> Index {
        let Some(notes) = &self.notes.take() else { return Index::default() };
        let Checker { classes, functions, inference, .. } = &*self;
        Findings { names: self.names(), classes, functions, inference, notes }.index()
    }

    /// The library has other types at each use, and generated code has no place.
    fn takes_notes(&self) -> bool {
        self.notes.is_some() && !self.context.in_library() && self.context.fixed_span.is_none()
    }

    pub(super) fn note_type(&mut self, node: &impl Ranged, ty: Ty) {
        if let Some((at, notes)) =
            self.takes_notes().then(|| self.span(node)).zip(self.notes.as_mut())
        {
            notes.add_type(at, ty);
        }
    }

    /// Notes the type of the local variable that `node` has just bound.
    pub(super) fn note_variable(&mut self, node: &impl Ranged, name: &str) {
        if self.takes_notes()
            && let Some(variable) = self.code.frame().variable(name)
        {
            self.note_type(node, variable.value.ty);
        }
    }

    pub(super) fn note_callee(&mut self, callee: Callee) {
        if let Some((at, notes)) = self.takes_notes().then(|| self.at()).zip(self.notes.as_mut()) {
            notes.add_callee(at, callee);
        }
    }
}
