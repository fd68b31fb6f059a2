//! Which helper extends a type: of those in scope, the last one declared. With
//! `{$modeswitch multihelpers}` all do, and the last is asked first.

use model::{TypeId, UnitId};
use parking_lot::RwLock;
use pascal_syntax::ModeSwitches;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Lookup;
use crate::context::Context;
use crate::findings::Finding;

/// The helpers of the whole program, by the type that they extend.
#[derive(Default)]
pub struct Helpers(RwLock<FxHashMap<TypeId, Vec<TypeHelper>>>);

impl Helpers {
    pub fn add(&self, helper: TypeHelper) {
        self.0.write().entry(helper.extended).or_default().push(helper);
    }
}

#[derive(Clone)]
pub struct TypeHelper {
    helper: TypeId,
    extended: TypeId,
    unit: UnitId,
    /// Its place among the unit's declarations.
    position: u32,
    /// How many units its unit had imported by then. The helpers of later ones hide it.
    earlier_imports: usize,
    is_exported: bool,
}

impl Context<'_> {
    /// Brings a helper into scope from here on, and in other units if `is_exported`.
    pub fn add_helper(&self, helper: TypeId, extended: TypeId, is_exported: bool) {
        let unit = self.unit();
        let position = self.env.module.scope.count().saturating_sub(1);
        let earlier_imports = self.env.module.imports.units().len();
        let helper = TypeHelper { helper, extended, unit, position, earlier_imports, is_exported };
        self.note(Finding::Helper(helper));
    }
}

impl Lookup<'_> {
    /// The nearest comes first.
    pub fn helpers_for(&self, ty: TypeId) -> SmallVec<[TypeId; 2]> {
        let mut helpers = self.helpers_in_scope(ty);
        if !self.env.module.features.contains(ModeSwitches::MULTIHELPERS) {
            helpers.truncate(1);
        }
        helpers
    }

    /// With those that a nearer one hides.
    pub(super) fn helpers_in_scope(&self, ty: TypeId) -> SmallVec<[TypeId; 2]> {
        let nearness = |declared: &TypeHelper| match declared.unit == self.env.module.unit {
            true => {
                (declared.position < self.env.visible_count).then_some(2 * declared.earlier_imports)
            }
            false if declared.is_exported => {
                let imports = self.env.module.imports.units();
                Some(2 * imports.iter().rposition(|&unit| unit == declared.unit)? + 1)
            }
            false => None,
        };
        let helpers = self.helpers.0.read();
        let all = helpers.get(&ty).into_iter().flatten();
        let mut in_scope: SmallVec<[_; 4]> =
            all.filter_map(|each| Some((nearness(each)?, each.helper))).collect();
        in_scope.sort_by_key(|&(nearness, _)| nearness);
        in_scope.iter().rev().map(|&(_, helper)| helper).collect()
    }
}
