//! The bodies that wait to be checked.

use std::sync::Arc;

use model::RoutineId;
use parking_lot::RwLock;
use pascal_syntax::ast;
use rustc_hash::FxHashMap;

use crate::environment::Environment;

/// A body as written. All instances of a generic share one.
pub struct BodySource {
    /// Absent for a module's blocks.
    pub header: Option<Arc<ast::RoutineDecl>>,
    pub body: Arc<ast::Body>,
    /// The module as it was at that place, without the scopes of a method's type.
    pub env: Environment,
}

#[derive(Default)]
pub struct BodySources(RwLock<FxHashMap<RoutineId, Arc<BodySource>>>);

impl BodySources {
    pub fn add(&self, routine: RoutineId, source: Arc<BodySource>) {
        self.0.write().insert(routine, source);
    }

    pub fn get(&self, routine: RoutineId) -> Option<Arc<BodySource>> {
        self.0.read().get(&routine).cloned()
    }

    /// In no particular order.
    pub fn routines(&self) -> Vec<RoutineId> {
        self.0.read().keys().copied().collect()
    }
}
