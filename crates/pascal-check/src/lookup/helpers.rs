//! Which helper extends a type: of those in scope, the last one declared.

use model::{TypeId, UnitId};
use parking_lot::RwLock;
use rustc_hash::FxHashMap;

use crate::context::Context;

/// The helpers of the whole program, by the type that they extend.
#[derive(Default)]
pub struct Helpers(RwLock<FxHashMap<TypeId, Vec<Declared>>>);

struct Declared {
    helper: TypeId,
    unit: UnitId,
    /// Its place among the unit's declarations.
    position: u32,
    is_exported: bool,
}

impl Context<'_> {
    /// Brings a helper into scope from here on, and in other units if `is_exported`.
    pub fn add_helper(&self, helper: TypeId, extended: TypeId, is_exported: bool) {
        let unit = self.unit();
        let position = self.model[unit].scope.count().saturating_sub(1);
        let declared = Declared { helper, unit, position, is_exported };
        self.checker.helpers.0.write().entry(extended).or_default().push(declared);
    }

    pub fn helper_for(&self, ty: TypeId) -> Option<TypeId> {
        let nearness = |declared: &Declared| match declared.unit == self.unit() {
            true => (declared.position < self.env.horizon).then_some(usize::MAX),
            false if declared.is_exported => {
                self.env.module.imports.units().iter().rposition(|&unit| unit == declared.unit)
            }
            false => None,
        };
        let helpers = self.checker.helpers.0.read();
        let in_scope = helpers.get(&ty)?.iter().filter_map(|each| Some((nearness(each)?, each)));
        in_scope.max_by_key(|&(nearness, _)| nearness).map(|(_, declared)| declared.helper)
    }
}
