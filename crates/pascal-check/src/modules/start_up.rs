//! The order of start-up. A unit starts after the units that it uses, as far as circles allow,
//! and its class constructors run just before it does.

use std::sync::Arc;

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
    pub settings: Arc<ModuleSettings>,
}

#[derive(Clone)]
pub(super) struct ModuleRecord {
    pub module: LoadedModule,
    pub imports: Vec<UnitId>,
    /// How many of the imports, from the first, are those of the interface.
    pub interface_imports: usize,
    pub stage: Stage,
    pub main: Option<RoutineId>,
}

#[derive(Default)]
pub struct StartUp {
    modules: RwLock<Vec<ModuleRecord>>,
    /// For a unit, the one that starts just after it.
    companions: RwLock<FxHashMap<UnitId, UnitId>>,
    /// Class constructors and destructors, in order of declaration.
    types: RwLock<Vec<TypeStage>>,
}

#[derive(Clone, Copy)]
pub struct TypeStage {
    pub ty: TypeId,
    /// Among its unit's declarations.
    pub position: u32,
    pub stage: Stage,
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

    pub(super) fn add_companion(&self, unit: UnitId, companion: UnitId) {
        self.companions.write().insert(unit, companion);
    }

    /// A type starts before those nested in it, which are complete before it is.
    pub fn add_type(&self, model: &model::Model, stage: TypeStage) {
        let mut types = self.types.write();
        let nested = types.iter().position(|it| crate::generics::stands_in(model, it.ty, stage.ty));
        let place = nested.unwrap_or(types.len());
        types.insert(place, stage);
    }

    pub(super) fn put_in_order(&self, main: UnitId) {
        let mut modules = self.modules.write();
        let mut records: FxHashMap<UnitId, ModuleRecord> =
            modules.drain(..).map(|record| (record.module.unit, record)).collect();
        let order = Walk::order(main, &records, &self.companions.read());
        modules.extend(order.iter().filter_map(|unit| records.remove(unit)));
    }

    pub(super) fn main(&self) -> Option<RoutineId> {
        self.modules.read().last()?.main
    }

    /// An instance of a generic starts in the first unit that uses it, at the place of that use.
    pub(super) fn stages(&self, checker: &Checker) -> Vec<Stage> {
        let (model, modules) = (checker.model, self.modules.read());
        let types = self.types.read().clone();
        let (mut instances, plain): (Vec<_>, Vec<_>) =
            types.into_iter().partition(|it| enclosing_instance(model, it.ty).is_some());
        instances.sort_by_cached_key(|it| (model.lineage(it.ty).count(), model.type_symbol(it.ty)));
        let with_users = |it: TypeStage| (checker.generics.units_using(model, it.ty), it.stage);
        let mut instances: Vec<_> = instances.into_iter().map(with_users).collect();
        let mut stages = Vec::new();
        for record in modules.iter() {
            let unit = record.module.unit;
            let first_used = instances.extract_if(.., |(users, _)| users.contains_key(&unit));
            // A type that encloses others ends after them, but starts before them.
            let own = plain.iter().filter(|it| it.stage.unit == unit).scan(0, |reached, it| {
                *reached = it.position.max(*reached);
                Some((*reached, it.stage))
            });
            let used = first_used.map(|(users, stage)| (users[&unit], Stage { unit, ..stage }));
            let mut own: Vec<(u32, Stage)> = own.chain(used).collect();
            own.sort_by_key(|&(position, _)| position);
            stages.extend(own.iter().map(|&(_, stage)| Stage { finalize: None, ..stage }));
            // Stages end in reverse, but a unit's class destructors run in order of declaration.
            stages.extend(own.iter().rev().map(|&(_, stage)| Stage { initialize: None, ..stage }));
            stages.push(record.stage);
        }
        stages
    }
}

/// Follows the `uses` clauses as fpc does when it compiles them all. A unit that is met again
/// while its interface still waits for others is followed once more from there, so these others
/// come first. It keeps its own place, at the end of the first visit.
struct Walk<'a> {
    records: &'a FxHashMap<UnitId, ModuleRecord>,
    companions: &'a FxHashMap<UnitId, UnitId>,
    visited: FxHashSet<UnitId>,
    has_interface: FxHashSet<UnitId>,
    order: Vec<UnitId>,
}

impl<'a> Walk<'a> {
    fn order(
        main: UnitId,
        records: &'a FxHashMap<UnitId, ModuleRecord>,
        companions: &'a FxHashMap<UnitId, UnitId>,
    ) -> Vec<UnitId> {
        let (visited, has_interface, order) = Default::default();
        let mut walk = Walk { records, companions, visited, has_interface, order };
        walk.visit(main);
        walk.order
    }

    fn visit(&mut self, unit: UnitId) {
        let record = self.records.get(&unit).filter(|_| !self.has_interface.contains(&unit));
        let Some(record) = record else { return };
        let is_first_visit = self.visited.insert(unit);
        let (interface, implementation) = record.imports.split_at(record.interface_imports);
        interface.iter().for_each(|&import| self.visit(import));
        if self.has_interface.insert(unit) {
            implementation.iter().for_each(|&import| self.visit(import));
        }
        if is_first_visit {
            self.order.push(unit);
            self.companions.get(&unit).into_iter().for_each(|&companion| self.visit(companion));
        }
    }
}
