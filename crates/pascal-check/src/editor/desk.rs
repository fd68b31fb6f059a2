//! An editor's way into a program whose modules are declared.

use std::sync::Arc;

use model::{Frontend, LayerId, Owner, RoutineId, UnitId};
use source::Span;

use super::Notes;
use crate::Checker;
use crate::generics::is_open;

#[derive(Clone, Copy)]
pub struct Desk<'c>(pub &'c Checker<'c>);

impl Desk<'_> {
    /// The notes of the layers that were checked or taken over since the last call.
    pub fn take_notes(self) -> Vec<Arc<Notes>> {
        self.0.notes.take()
    }

    /// The user's routines so far, and those of these library units.
    pub fn routines(self, library_units: &[UnitId]) -> Vec<RoutineId> {
        let Checker { model, sources, generics, .. } = self.0;
        let mut routines = self.0.routines(false);
        let sections = library_units.iter().filter_map(|&unit| sources.bodies_of(unit));
        routines.extend(sections.flat_map(|(_, bodies)| bodies.keys()));
        if !library_units.is_empty() {
            let prototypes = generics.templates.prototypes().into_iter();
            routines.extend(prototypes.filter(|&it| library_units.contains(&model[it].path.unit)));
        }
        routines
    }

    /// The routines of the user's instances so far. Checking bodies can add to them.
    pub fn instance_routines(self) -> Vec<RoutineId> {
        let model = self.0.model;
        let mut routines = self.0.generics.templates.routines(model);
        routines.retain(|&routine| !model[model[routine].path.unit].is_library);
        routines
    }

    /// Checks one of those routines, for its messages and its notes.
    pub fn examine(self, routine: RoutineId, layer: LayerId) {
        let Checker { model, sources, generics, .. } = self.0;
        model.layers.need(layer, model.layer_of(routine));
        if !is_open(model, Owner::Routine(routine)) {
            self.0.check_body(routine, layer);
        } else if let Some((section, _)) = sources.bodies_of(model[routine].path.unit)
            && let Some(source) = generics.templates.source(model, routine)
        {
            model.layers.need(layer, section);
            self.0.check_prototype_body(routine, layer, &source);
        }
    }

    /// Where the unit's interface declares a name, if it does.
    pub fn export(self, unit: UnitId, name: &str) -> Option<Span> {
        let model = self.0.model;
        let entry = model[unit].scope.first(model.names.intern_folded(name))?;
        (entry.visibility == model::Visibility::Public).then_some(entry.span)
    }
}
