//! The bodies of routines, from their declaration until lowering asks for them.

use std::collections::VecDeque;

use model::{Body, RoutineId};
use rustc_hash::FxHashMap;

use crate::tables::FunctionId;

#[derive(Default)]
pub struct Bodies {
    /// Functions that are declared and not yet checked.
    unchecked: FxHashMap<RoutineId, FunctionId>,
    /// Those that the user's code calls, whose errors are the user's.
    demanded: VecDeque<RoutineId>,
    checked: FxHashMap<RoutineId, Body>,
}

impl Bodies {
    pub fn declare(&mut self, routine: RoutineId, function: FunctionId) {
        self.unchecked.insert(routine, function);
    }

    /// The routine's function, if it is still to be checked. The caller is to do so.
    pub fn take_unchecked(&mut self, routine: RoutineId) -> Option<FunctionId> {
        self.unchecked.remove(&routine)
    }

    pub fn is_unchecked(&self, routine: RoutineId) -> bool {
        self.unchecked.contains_key(&routine)
    }

    pub fn demand(&mut self, routine: RoutineId) {
        self.demanded.push_back(routine);
    }

    pub fn next_demanded(&mut self) -> Option<RoutineId> {
        self.demanded.pop_front()
    }

    pub fn demand_count(&self) -> usize {
        self.demanded.len()
    }

    pub fn truncate_demands(&mut self, count: usize) {
        self.demanded.truncate(count);
    }

    /// It replaces what an earlier pass made.
    pub fn add(&mut self, body: Body) {
        self.checked.insert(body.routine, body);
    }

    pub fn extend(&mut self, bodies: Vec<Body>) {
        bodies.into_iter().for_each(|body| self.add(body));
    }

    pub fn take(&mut self, routine: RoutineId) -> Option<Body> {
        self.checked.remove(&routine)
    }
}
