//! The bodies that wait to be checked.

use std::sync::{Arc, OnceLock};

use model::{LayerId, RoutineId, UnitId};
use pascal_syntax::ast;
use rustc_hash::FxHashMap;

use super::known::Implementation;
use crate::environment::Environment;

/// A body as written. All instances of a generic share one.
pub struct BodySource {
    /// Absent for a module's blocks.
    pub header: Option<Arc<ast::RoutineDecl>>,
    pub body: Arc<ast::Body>,
    /// The module as it was at that place, without the scopes of a method's type.
    pub env: Environment,
}

/// The implementations of the program's units, once all are read.
#[derive(Default)]
pub struct BodySources(OnceLock<FxHashMap<UnitId, Arc<Implementation>>>);

impl BodySources {
    pub(super) fn complete(&self, sections: Vec<Arc<Implementation>>) {
        self.0.get_or_init(|| sections.into_iter().map(|it| (it.record.module.unit, it)).collect());
    }

    pub fn is_complete(&self) -> bool {
        self.0.get().is_some()
    }

    pub(super) fn of(&self, unit: UnitId) -> Option<&Implementation> {
        self.0.get()?.get(&unit).map(|section| &**section)
    }

    /// The bodies of a unit's routines, other than the generic ones, and the layer that holds them.
    pub fn bodies_of(
        &self,
        unit: UnitId,
    ) -> Option<(LayerId, &FxHashMap<RoutineId, Arc<BodySource>>)> {
        self.of(unit).map(|section| (section.layer, &section.bodies))
    }

    /// In no order.
    pub(super) fn sections(&self) -> impl Iterator<Item = &Implementation> {
        self.0.get().into_iter().flat_map(|all| all.values().map(|section| &**section))
    }
}
