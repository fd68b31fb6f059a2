//! What an implementation section defines. It never writes into the interface, which other threads
//! are reading and which may outlast it.

use std::sync::Arc;

use model::{Code, External, Implementation, LayerId, Model, RoutineFlags, RoutineId, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Name;

use crate::modules::BodySource;

/// What implements a routine, or every instance of a generic one.
#[derive(Clone)]
pub struct Definition {
    pub origin: Origin,
    pub flags: RoutineFlags,
    pub aliases: Vec<String>,
}

#[derive(Clone)]
pub enum Origin {
    Body(Arc<BodySource>),
    /// A body that is not kept: a nested one, or one of a module that cannot be built.
    Unkept,
    External(External),
    Intrinsic(String),
}

impl Definition {
    pub fn implementation(&self) -> Implementation {
        let code = match &self.origin {
            Origin::Body(_) | Origin::Unkept => Code::Body,
            Origin::External(external) => Code::External(external.clone()),
            Origin::Intrinsic(name) => Code::Intrinsic(name.clone()),
        };
        Implementation { code, flags: self.flags, aliases: self.aliases.clone() }
    }

    pub fn source(&self) -> Option<&Arc<BodySource>> {
        match &self.origin {
            Origin::Body(source) => Some(source),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub struct Definitions {
    /// The routines that the interface has left to this section, and how it implements each.
    promised: FxHashMap<RoutineId, Option<Implementation>>,
    /// The routines that take the place of one in the interface, and their names.
    successors: Vec<(Name, RoutineId, RoutineId)>,
    pub bodies: FxHashMap<RoutineId, Arc<BodySource>>,
}

impl Definitions {
    pub fn of_promised(routines: &[RoutineId]) -> Definitions {
        Definitions { promised: routines.iter().map(|&it| (it, None)).collect(), ..Self::default() }
    }

    pub fn is_implemented(&self, model: &Model, routine: RoutineId) -> bool {
        match self.promised.get(&routine) {
            Some(implementation) => implementation.is_some(),
            None => model[routine].implementation.get().is_some(),
        }
    }

    /// Tells whether it is the routine's first implementation.
    pub fn implement(&mut self, model: &Model, routine: RoutineId, code: &Definition) -> bool {
        match self.promised.get_mut(&routine) {
            Some(Some(_)) => false,
            Some(place) => place.replace(code.implementation()).is_none(),
            None => model[routine].implementation.set(code.implementation()).is_ok(),
        }
    }

    /// Other units are to find `successor` in place of a routine, if that is the interface's.
    pub fn succeed(&mut self, name: Name, routine: RoutineId, successor: RoutineId) {
        self.successors
            .extend(self.promised.contains_key(&routine).then_some((name, routine, successor)));
    }

    /// Makes known what other units may rely on, once no thread reads declarations. An interface
    /// that was given other implementations before is retired, with all that may have relied on them.
    pub fn publish(&mut self, model: &Model, taken_over: &FxHashSet<LayerId>) {
        for (routine, implementation) in std::mem::take(&mut self.promised) {
            let Some(implementation) = implementation else { continue };
            if *model[routine].implementation.get_or_init(|| implementation.clone())
                != implementation
            {
                model.layers.retire(model.layer_of(routine));
            }
        }
        for (name, routine, successor) in std::mem::take(&mut self.successors) {
            let is_old = |symbol: &Symbol| matches!(*symbol, Symbol::Routine(it) if it == routine);
            model[model[routine].path.unit].scope.replace(name, is_old, Symbol::Routine(successor));
            match model.layer_of(routine) {
                layer if taken_over.contains(&layer) => model.layers.retire(layer),
                layer => model.layers.retire_afterwards(layer),
            }
        }
    }
}
