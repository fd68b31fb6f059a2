//! What the front end keeps from one compilation to the next, beside the model.

use std::sync::{Arc, OnceLock};

use model::{Entry, Expr, Model, Symbol, TypeId, UnitId};
use source::Span;

use crate::findings::Journals;
use crate::generics::Made;
use crate::intrinsics;
use crate::lookup::KnownNames;
use crate::modules::KnownUnits;

/// It belongs to one model.
pub struct Memory {
    pub(crate) known: KnownNames,
    pub(crate) units: KnownUnits,
    pub(crate) generics: Made,
    pub(crate) journals: Journals,
    pub(crate) array_of_const: OnceLock<TypeId>,
    /// What is checked is also recorded, and a missing unit mutes as little as it can.
    pub(crate) serves_editor: bool,
}

impl Memory {
    pub fn new(model: &Model) -> Memory {
        predeclare(model);
        Memory {
            known: KnownNames::new(&model.names),
            units: KnownUnits::default(),
            generics: Made::default(),
            journals: Journals::default(),
            array_of_const: OnceLock::new(),
            serves_editor: false,
        }
    }

    pub fn for_editor(model: &Model) -> Memory {
        Memory { serves_editor: true, ..Memory::new(model) }
    }

    /// Retires the units that none of the last `count` compilations has used.
    pub fn retire_idle(&self, model: &Model, count: u64) {
        self.units.retire_idle(model, count);
    }

    /// Ends a compilation, and lets go of what is retired. It comes before [`Model::sweep`].
    pub fn sweep(&mut self, model: &Model) {
        self.units.sweep(model);
        self.generics.sweep(model);
        self.journals.sweep(model);
    }
}

/// Puts in System's scope what Pascal cannot declare.
fn predeclare(model: &Model) {
    let truth = |value| Symbol::Value(Arc::new(Expr::boolean(value, Span::NONE)));
    let intrinsics = intrinsics::names().zip(0..).map(|(name, n)| (name, Symbol::Intrinsic(n)));
    for (text, symbol) in intrinsics.chain([("False", truth(false)), ("True", truth(true))]) {
        let name = model.names.intern(text);
        model[UnitId::SYSTEM]
            .scope
            .insert(model.names.fold(name), Entry::predeclared(name, symbol));
    }
}
