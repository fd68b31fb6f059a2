//! Joins the routines of instances to their generic's implementation. Either may come first: an
//! interface section can specialise a generic whose methods are not parsed yet.

use model::{Model, RoutineId, UnitId};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use source::{Name, Span};

use crate::Checker;
use crate::declarations::Definition;

/// The declaration that a routine was made from. One included file can declare several types.
type Key = (UnitId, Span, Option<Name>);

enum Template {
    Awaited(Vec<RoutineId>),
    Defined(Definition),
}

#[derive(Default)]
pub struct Templates(Mutex<FxHashMap<Key, Template>>);

fn key(model: &Model, routine: RoutineId) -> Key {
    let routine = &model[routine];
    (routine.path.unit, routine.span, routine.owner_type().and_then(|ty| model[ty].path.name))
}

impl Templates {
    /// Implements every instance of `prototype`, present and future.
    pub fn define(&self, checker: &Checker, prototype: RoutineId, definition: Definition) {
        let mut templates = self.0.lock();
        let key = key(checker.model, prototype);
        if let Some(Template::Awaited(routines)) = templates.get(&key) {
            routines.iter().for_each(|&routine| definition.apply(checker, routine));
        }
        templates.insert(key, Template::Defined(definition));
    }

    /// Implements the routine of an instance, now or when its implementation comes.
    pub fn attach(&self, checker: &Checker, routine: RoutineId) {
        let mut templates = self.0.lock();
        match templates.entry(key(checker.model, routine)).or_insert(Template::Awaited(Vec::new()))
        {
            Template::Awaited(routines) => routines.push(routine),
            Template::Defined(definition) => definition.apply(checker, routine),
        }
    }
}
