//! What only checking can tell of the user's code. A later pass replaces what an earlier one noted.

use model::RoutineId;
use rustc_hash::FxHashMap;
use source::Span;

use crate::tables::DefId;
use crate::types::Ty;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Callee {
    Python(DefId),
    Pascal(RoutineId),
}

#[derive(Default)]
pub struct Notes {
    /// Of expressions, and of the names that bind variables. What is no value is `Unknown`.
    types: FxHashMap<Span, Ty>,
    /// One call in the source may make several, as to convert an argument.
    callees: FxHashMap<Span, Vec<Callee>>,
}

impl Notes {
    pub fn add_type(&mut self, at: Span, ty: Ty) {
        self.types.insert(at, ty);
    }

    pub fn add_callee(&mut self, call: Span, callee: Callee) {
        let callees = self.callees.entry(call).or_default();
        callees.retain(|&known| known != callee);
        callees.push(callee);
    }

    pub(super) fn is_accepted(&self, at: Span) -> bool {
        self.types.contains_key(&at)
    }

    pub(super) fn type_at(&self, at: Span) -> Option<Ty> {
        self.types.get(&at).copied().filter(|&ty| ty != Ty::Unknown)
    }

    /// The latest first.
    pub(super) fn callees(&self, call: Span) -> impl Iterator<Item = Callee> {
        self.callees.get(&call).into_iter().flatten().rev().copied()
    }
}
