//! The order of start-up. A unit starts after the units that it uses, as far as circles allow,
//! and its class constructors run just before it does.

use model::{RoutineId, Stage, TypeId, UnitId};
use parking_lot::RwLock;
use pascal_syntax::ModuleSettings;
use pascal_syntax::ast::ModuleKind;
use rustc_hash::{FxHashMap, FxHashSet};
use source::FileId;

use crate::Checker;
use crate::generics::enclosing_instance;

/// A program, library or unit written in Pascal.
#[derive(Clone, Debug)]
pub struct LoadedModule {
    pub unit: UnitId,
    pub kind: ModuleKind,
    pub file: FileId,
    pub settings: ModuleSettings,
}

pub(super) struct ModuleRecord {
    pub module: LoadedModule,
    pub imports: Vec<UnitId>,
    pub stage: Stage,
    pub main: Option<RoutineId>,
}

#[derive(Default)]
pub struct StartUp {
    modules: RwLock<Vec<ModuleRecord>>,
    /// For a unit, the one that starts just after it.
    sequels: RwLock<FxHashMap<UnitId, UnitId>>,
    /// Class constructors and destructors, in order of declaration.
    types: RwLock<Vec<(TypeId, Stage)>>,
}

impl Checker<'_> {
    /// In order of start-up, so the main file comes last.
    pub fn modules(&self) -> Vec<LoadedModule> {
        self.start_up.modules.read().iter().map(|record| record.module.clone()).collect()
    }
}

impl StartUp {
    pub(super) fn add_module(&self, record: ModuleRecord) {
        self.modules.write().push(record);
    }

    pub(super) fn add_sequel(&self, unit: UnitId, sequel: UnitId) {
        self.sequels.write().insert(unit, sequel);
    }

    /// A type starts before those nested in it, which are complete before it is.
    pub fn add_type(&self, model: &model::Model, ty: TypeId, stage: Stage) {
        let mut types = self.types.write();
        let nested = types.iter().position(|it| crate::generics::stands_in(model, it.0, ty));
        let place = nested.unwrap_or(types.len());
        types.insert(place, (ty, stage));
    }

    pub(super) fn put_in_order(&self, main: UnitId) {
        let mut modules = self.modules.write();
        let mut waiting = modules.drain(..).map(|record| (record.module.unit, record)).collect();
        place(main, &self.sequels.read(), &mut waiting, &mut modules);
    }

    pub(super) fn main(&self) -> Option<RoutineId> {
        self.modules.read().last()?.main
    }

    pub(super) fn stages(&self, checker: &Checker) -> Vec<Stage> {
        let (model, modules) = (checker.model, self.modules.read());
        let types = self.types.read().clone();
        let (mut instances, plain): (Vec<_>, Vec<_>) =
            types.into_iter().partition(|&(ty, _)| enclosing_instance(model, ty).is_some());
        instances.sort_by_cached_key(|&(ty, _)| (model.lineage(ty).count(), model.type_symbol(ty)));
        let instances: Vec<(FxHashSet<UnitId>, Stage)> = instances
            .into_iter()
            .map(|(ty, stage)| (checker.generics.units_using(model, ty), stage))
            .collect();
        let (mut stages, mut instances) = (Vec::new(), instances);
        for record in modules.iter() {
            let unit = record.module.unit;
            let first_used = instances.extract_if(.., |(users, _)| users.contains(&unit));
            stages.extend(first_used.map(|(_, stage)| Stage { unit, ..stage }));
            stages.extend(plain.iter().map(|&(_, stage)| stage).filter(|stage| stage.unit == unit));
            stages.push(record.stage);
        }
        stages
    }
}

fn place(
    unit: UnitId,
    sequels: &FxHashMap<UnitId, UnitId>,
    waiting: &mut FxHashMap<UnitId, ModuleRecord>,
    order: &mut Vec<ModuleRecord>,
) {
    if let Some(record) = waiting.remove(&unit) {
        record.imports.iter().for_each(|&import| place(import, sequels, waiting, order));
        order.push(record);
        sequels.get(&unit).into_iter().for_each(|&sequel| place(sequel, sequels, waiting, order));
    }
}
