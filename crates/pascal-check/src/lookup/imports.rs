//! The units that a module uses, and which of them export a name.

use model::{Model, UnitId, Visibility};
use parking_lot::RwLock;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use source::Name;

/// Those that export one name, the nearest first.
type Exporters = SmallVec<[UnitId; 4]>;

/// System comes first, and a later unit hides an earlier one. A module may use a hundred units,
/// so it asks them about a name only once: their interfaces no longer change.
#[derive(Debug, Default)]
pub struct Imports {
    units: Vec<UnitId>,
    /// Those of the units that have one, and that supplement.
    supplements: Vec<(UnitId, UnitId)>,
    by_name: FxHashMap<Name, UnitId>,
    /// The starts of the dotted names: `a` and `a.b` of `a.b.c`.
    namespaces: FxHashSet<Name>,
    exporters: RwLock<FxHashMap<Name, Exporters>>,
}

impl Clone for Imports {
    fn clone(&self) -> Imports {
        Imports {
            units: self.units.clone(),
            supplements: self.supplements.clone(),
            by_name: self.by_name.clone(),
            namespaces: self.namespaces.clone(),
            exporters: RwLock::default(),
        }
    }
}

impl Imports {
    pub fn add(&mut self, model: &Model, unit: UnitId) {
        if !self.units.contains(&unit) {
            self.units.push(unit);
            self.exporters.get_mut().clear();
            self.add_name(model, unit, model.text(model[unit].name));
        }
    }

    /// Call it before the supplement is added as a unit.
    pub fn add_supplement(&mut self, unit: UnitId, supplement: UnitId) {
        self.supplements.push((unit, supplement));
    }

    pub fn supplement_of(&self, unit: UnitId) -> Option<UnitId> {
        self.supplements.iter().find(|it| it.0 == unit).map(|it| it.1)
    }

    pub fn supplements(&self) -> impl Iterator<Item = UnitId> {
        self.supplements.iter().map(|it| it.1)
    }

    pub fn add_name(&mut self, model: &Model, unit: UnitId, name: &str) {
        self.by_name.insert(model.names.intern_folded(name), unit);
        let starts =
            name.match_indices('.').map(|(dot, _)| model.names.intern_folded(&name[..dot]));
        self.namespaces.extend(starts);
    }

    pub fn has_namespace(&self, name: Name) -> bool {
        self.namespaces.contains(&name)
    }

    pub fn units(&self) -> &[UnitId] {
        &self.units
    }

    /// By its whole name in lower case.
    pub fn named(&self, name: Name) -> Option<UnitId> {
        self.by_name.get(&name).copied()
    }

    pub fn exporters(&self, model: &Model, name: Name) -> Exporters {
        if let Some(known) = self.exporters.read().get(&name) {
            return known.clone();
        }
        let exports = |unit: &UnitId| {
            model[*unit].scope.get(name).iter().any(|entry| entry.visibility == Visibility::Public)
        };
        let mut found: Exporters = self.units.iter().rev().copied().filter(exports).collect();
        found.sort_by_key(|&unit| self.supplements.iter().any(|it| it.1 == unit));
        self.exporters.write().insert(name, found.clone());
        found
    }
}
