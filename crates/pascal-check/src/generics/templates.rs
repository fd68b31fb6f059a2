//! Joins the routines of instances to their generic's implementation. Either may come first: an
//! interface section can specialise a generic whose methods are not parsed yet.

use std::sync::Arc;

use model::{Model, RoutineId, UnitId};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use source::{Name, Span};

use crate::declarations::Definition;
use crate::modules::BodySource;

/// The declaration that a routine was made from. One included file can declare several types.
type Key = (UnitId, Span, Option<Name>);

#[derive(Default)]
pub struct Templates(Mutex<State>);

#[derive(Default)]
struct State {
    definitions: FxHashMap<Key, Definition>,
    /// Those of all instances in the program.
    routines: Vec<RoutineId>,
    prototypes: Vec<RoutineId>,
    /// All implementations are read.
    is_complete: bool,
}

impl State {
    fn implement(&self, model: &Model, routine: RoutineId) {
        if let Some(definition) = self.definitions.get(&key(model, routine)) {
            model[routine].implementation.get_or_init(|| definition.implementation());
        }
    }
}

fn key(model: &Model, routine: RoutineId) -> Key {
    let routine = &model[routine];
    (routine.path.unit, routine.span, routine.owner_type().and_then(|ty| model[ty].path.name))
}

impl Templates {
    pub fn define(&self, model: &Model, prototype: RoutineId, definition: Definition) {
        let mut state = self.0.lock();
        state.definitions.insert(key(model, prototype), definition);
        state.prototypes.push(prototype);
    }

    pub fn prototypes(&self) -> Vec<RoutineId> {
        self.0.lock().prototypes.clone()
    }

    /// Implements the routine of an instance, now or when all implementations are read.
    pub fn attach(&self, model: &Model, routine: RoutineId) {
        let mut state = self.0.lock();
        state.routines.push(routine);
        if state.is_complete {
            state.implement(model, routine);
        }
    }

    pub fn complete(&self, model: &Model) {
        let mut state = self.0.lock();
        state.is_complete = true;
        state.routines.iter().for_each(|&routine| state.implement(model, routine));
    }

    pub fn source(&self, model: &Model, routine: RoutineId) -> Option<Arc<BodySource>> {
        self.0.lock().definitions.get(&key(model, routine))?.source().cloned()
    }

    /// The routines of instances that have bodies.
    pub fn routines(&self, model: &Model) -> Vec<RoutineId> {
        let state = self.0.lock();
        let definition = |routine| state.definitions.get(&key(model, routine));
        let has_body = |&it: &RoutineId| definition(it).is_some_and(|it| it.source().is_some());
        state.routines.iter().copied().filter(has_body).collect()
    }
}
