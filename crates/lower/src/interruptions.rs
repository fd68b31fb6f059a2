//! Decides where optimised code must allow for what the optimiser knows nothing of: a fault that
//! ends a routine halfway, and a thread or signal handler that runs beside it.
//!
//! System is exempt. It puts its own fences where they are needed.

use std::sync::Arc;

use ir::{CallGraph, Escapes, Frozen, Symbol};
use model::{Convention, Helper, Receiver, RoutineId, RoutineKind, SystemVariable, UnitId};
use rustc_hash::FxHashSet;

use crate::imports::is_windows_base;
use crate::treatment::AfterFaults;
use crate::{Demand, Program};

/// What System calls, or is told to call, as a program ends in an error.
const EXIT_HOOKS: [&str; 4] = [
    Helper::AddExitProc.name(),
    SystemVariable::ExitProc.name(),
    SystemVariable::ExceptProc.name(),
    SystemVariable::ErrorProc.name(),
];

/// What may be read after a fault, in each function of a program.
pub(crate) struct Faults<'a> {
    has_last_word: bool,
    called_in_tries: FxHashSet<&'a Symbol>,
    named_at_exit: FxHashSet<&'a Symbol>,
}

impl Faults<'_> {
    /// The library allows for the worst, so that its code is the same in all programs.
    pub fn in_function(&self, item: &Frozen) -> AfterFaults {
        match item.is_library || self.has_last_word || self.called_in_tries.contains(&item.symbol) {
            true => AfterFaults::Anything,
            false => AfterFaults::Only(
                item.named().filter(|it| self.named_at_exit.contains(it)).cloned().collect(),
            ),
        }
    }
}

impl Program<'_> {
    /// Whether foreign code can run some of the program's, as a new thread or an interrupt does.
    pub(crate) fn can_be_called_back(self, reached: &[Demand], escapes: &Escapes) -> bool {
        let model = self.model;
        let is_for_c =
            |it| it == Convention::Cdecl || it != Convention::Register && model.target.is_windows();
        let is_callback = |demand: &Demand| {
            matches!(*demand, Demand::Routine(routine)
                if is_for_c(model[routine].signature.convention)
                    && !is_windows_base(model, model[routine].path.unit)
                    && model[routine].receiver == Receiver::None
                    && !self.is_runtime_core(model.text(model[model[routine].path.unit].name))
                    && escapes.contains(&demand.symbol(model)))
        };
        // COM calls an object's methods from any thread.
        let is_for_com = |demand: &Demand| {
            matches!(*demand, Demand::Routine(routine)
                if model.target.is_windows()
                    && is_for_c(model[routine].signature.convention)
                    && model[routine].receiver != Receiver::None
                    && !model[model[routine].path.unit].is_library)
        };
        self.frontend.offer().is_library
            || reached.iter().any(|it| is_callback(it) || is_for_com(it))
    }

    /// System, and the unit that stands in for the C library on bare metal.
    pub(crate) fn is_runtime_core(self, unit: &str) -> bool {
        unit == self.model.text(self.model[UnitId::SYSTEM].name)
            || self.model.target.is_bare_metal() && unit == "Freestanding"
    }

    pub(crate) fn faults<'i>(
        self,
        items: &'i [Arc<Frozen>],
        reached: &[Demand],
        escapes: &Escapes,
    ) -> Faults<'i> {
        let starts = self.frontend.stages().into_iter().map(|stage| stage.initialize);
        let starts = starts.chain([self.frontend.main()]).flatten();
        let entries = starts.map(|routine| Demand::Routine(routine).symbol(self.model)).collect();
        let graph = CallGraph::of(items, escapes, &entries);
        Faults {
            has_last_word: self.has_last_word(items, reached),
            called_in_tries: graph.called_in_tries(),
            named_at_exit: graph.named_at_exit(),
        }
    }

    /// Whether some of the user's code runs after a fault that nothing handles. Like a handler, it
    /// may read anything.
    fn has_last_word(self, items: &[Arc<Frozen>], reached: &[Demand]) -> bool {
        let model = self.model;
        let routines = reached.iter().filter_map(|demand| match *demand {
            Demand::Routine(routine) if !model[model[routine].path.unit].is_library => {
                Some(routine)
            }
            _ => None,
        });
        let routines: Vec<_> = routines.collect();
        let finalizers: FxHashSet<_> =
            self.frontend.stages().iter().filter_map(|it| it.finalize).collect();
        if routines.iter().any(|it| finalizers.contains(it) || self.ends_a_lifetime(*it)) {
            return true;
        }
        let units: FxHashSet<_> =
            routines.iter().map(|&it| model.text(model[model[it].path.unit].name)).collect();
        let hooks: Vec<_> = EXIT_HOOKS.iter().filter_map(|it| self.system_link_name(it)).collect();
        let users = items
            .iter()
            .filter(|it| units.contains(&*it.unit))
            .filter(|it| it.as_function().is_some());
        users.flat_map(|it| it.named()).any(|symbol| hooks.contains(symbol))
    }

    /// Whether a routine can run with no call, when a managed variable goes away.
    fn ends_a_lifetime(self, routine: RoutineId) -> bool {
        let model = self.model;
        let Some(owner) = model[routine].owner_type() else { return false };
        let mut lineage = model.lineage(owner).filter_map(|it| it.heritage.get());
        model.definition(owner).is_some_and(|it| it.management.finalize == Some(routine))
            || model[routine].kind == RoutineKind::Destructor
                && lineage.any(|it| !it.interfaces.is_empty())
    }

    pub(crate) fn system_link_name(self, name: &str) -> Option<Symbol> {
        let demand = match self.model.system_symbol(name)? {
            model::Symbol::Variable(variable) => Demand::Variable(variable),
            _ => Demand::Routine(self.model.helper(name)?),
        };
        Some(demand.symbol(self.model))
    }
}
