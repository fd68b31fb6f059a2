//! What checking a layer tells the rest of the program, other than through the model.
//!
//! The checker's tables last for one compilation, and only findings fill them. Each layer keeps a
//! journal of its own. A compilation that takes a layer over replays that, and is then where it
//! would be had it checked the layer itself.

use std::sync::Arc;

use model::{Definer, LayerId, Model, Owner, RoutineId, Scope, TypeId, UnitId, VarId};
use parking_lot::RwLock;
use pascal_syntax::Switches;
use pascal_syntax::ast::{Hints, Ident};
use rustc_hash::FxHashMap;
use source::{Diagnostic, Span};

use crate::Checker;
use crate::checker::DispatchId;
use crate::declarations::Definition;
use crate::editor::Notes;
use crate::generics::{EnumerationKey, Request};
use crate::lookup::TypeHelper;
use crate::modules::TypeStage;
use crate::warnings::GlobalUse;

#[derive(Clone)]
pub enum Finding {
    /// A message that is no error.
    Remark(Diagnostic),
    Hints(Ident, Hints),
    Helper(TypeHelper),
    /// A type whose parent is a placeholder, or was reported as wrong.
    Orphan(TypeId),
    DispatchId((UnitId, Span), DispatchId),
    TypeStage(TypeStage),
    LinkName(String, Definer, Span),
    Export(model::Export),
    /// The body is that of a routine which the program exports.
    ExportedBody,
    Global(VarId, Switches),
    GlobalUse(GlobalUse),
    /// The variable is named where no body shows what becomes of it.
    Excuse(VarId),
    Request(Request),
    /// The type parameters of an instance.
    Bindings(Owner, Arc<Scope>),
    /// An enumeration within a generic.
    Enumeration(EnumerationKey, TypeId),
    /// The implementation of a prototype's routine.
    Template(RoutineId, Definition),
    /// A routine of an instance, which a template is to implement.
    InstanceRoutine(RoutineId),
    Notes(Arc<Notes>),
}

#[derive(Default)]
pub struct Journals(RwLock<FxHashMap<LayerId, Vec<Finding>>>);

impl Journals {
    pub fn holds(&self, layer: LayerId, is_wanted: impl Fn(&Finding) -> bool) -> bool {
        self.0.read().get(&layer).is_some_and(|journal| journal.iter().any(is_wanted))
    }

    pub fn sweep(&mut self, model: &Model) {
        self.0.get_mut().retain(|&layer, _| model.layers.is_live(layer));
    }
}

impl Checker<'_> {
    pub(crate) fn note(&self, layer: LayerId, finding: Finding) {
        self.memory.journals.0.write().entry(layer).or_default().push(finding.clone());
        self.apply(layer, finding);
    }

    /// An error is never replayed: its layer is checked again.
    pub(crate) fn report(&self, layer: LayerId, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.model.layers.retire_afterwards(layer);
            self.model.diagnostics.push(diagnostic);
        } else {
            self.note(layer, Finding::Remark(diagnostic));
        }
    }

    /// Takes over a layer from an earlier compilation.
    pub(crate) fn replay(&self, layer: LayerId) {
        let journal = self.memory.journals.0.read().get(&layer).cloned();
        journal.into_iter().flatten().for_each(|finding| self.apply(layer, finding));
    }

    fn apply(&self, layer: LayerId, finding: Finding) {
        let (model, generics) = (self.model, &self.generics);
        match finding {
            Finding::Remark(diagnostic) => model.diagnostics.push(diagnostic),
            Finding::Hints(name, hints) => self.hints.add(name, hints),
            Finding::Helper(helper) => self.helpers.add(helper),
            Finding::Orphan(ty) => self.orphans.write().push(ty),
            Finding::DispatchId(name, id) => _ = self.dispatch_ids.write().insert(name, id),
            Finding::TypeStage(stage) => self.start_up.add_type(model, stage),
            Finding::LinkName(name, definer, span) => {
                self.link_names.define(model, name, definer, span)
            }
            Finding::Export(export) => self.link_names.export(export),
            Finding::ExportedBody => {}
            Finding::Global(variable, switches) => self.globals.declare(variable, switches),
            Finding::GlobalUse(usage) => self.globals.add(layer, usage),
            Finding::Excuse(variable) => self.globals.excuse(layer, variable),
            Finding::Request(request) => self.add_request(request),
            Finding::Bindings(owner, scope) => _ = generics.bindings.write().insert(owner, scope),
            Finding::Enumeration(key, ty) => _ = generics.enumerations.lock().insert(key, ty),
            Finding::Template(prototype, code) => generics.templates.define(model, prototype, code),
            Finding::InstanceRoutine(routine) => generics.templates.attach(model, routine),
            Finding::Notes(notes) => self.notes.add(notes),
        }
    }
}
