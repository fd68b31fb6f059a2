//! Decides where optimised code must allow for what the optimiser knows nothing of: a fault that
//! ends a routine halfway, and a thread or signal handler that runs beside it.
//!
//! System is exempt. It puts its own fences where they are needed.

use ir::{CallGraph, Data, Definition, Escapes, Function, Item, Symbol, Watched};
use model::{Convention, Receiver, RoutineId, RoutineKind, UnitId};
use rustc_hash::FxHashSet;

use crate::{Demand, Program};

/// What System calls, or is told to call, as a program ends in an error.
const EXIT_HOOKS: [&str; 4] = ["AddExitProc", "ExitProc", "ExceptProc", "ErrorProc"];

impl Program<'_> {
    /// Whether foreign code can run some of the program's, as a new thread or an interrupt does.
    pub(crate) fn can_be_called_back(self, reached: &[Demand], escapes: &Escapes) -> bool {
        let model = self.model;
        let is_callback = |demand: &Demand| {
            matches!(*demand, Demand::Routine(routine)
                if model[routine].signature.convention == Convention::Cdecl
                    && model[routine].receiver == Receiver::None
                    && !self.is_runtime_core(model.text(model[model[routine].path.unit].name))
                    && escapes.contains(&demand.symbol(model)))
        };
        self.frontend.offer().is_library || reached.iter().any(is_callback)
    }

    pub(crate) fn allow_for_others(self, items: &mut [Item]) {
        self.share_memory(items);
        // LLVM takes a variable that only one partition names to be unaffected by a callee's fences.
        for item in items {
            if let Definition::Data(data) = &mut item.definition {
                data.changes_unseen |= !(data.read_only || data.thread_local);
            }
        }
    }

    pub(crate) fn share_memory(self, items: &mut [Item]) {
        self.own_functions(items).for_each(|(_, function)| function.share_memory());
    }

    /// System, and the unit that stands in for the C library on bare metal.
    pub(crate) fn is_runtime_core(self, unit: &str) -> bool {
        unit == self.model.text(self.model[UnitId::SYSTEM].name)
            || self.model.target.bare_metal && unit == "Freestanding"
    }

    /// Makes a variable of System's, which nothing writes, the constant True.
    pub(crate) fn raise_system_flag(self, name: &str, items: &mut [Item]) {
        let Some(model::Symbol::Variable(flag)) = self.model.system_symbol(name) else {
            return;
        };
        let symbol = Demand::Variable(flag).symbol(self.model);
        if let Some(item) = items.iter_mut().find(|item| item.symbol == symbol) {
            let mut truth = Data::constant(1, self.model.target.pointer_size);
            truth.bytes(&[1]);
            item.definition = Definition::Data(truth);
        }
    }

    pub(crate) fn allow_for_faults(
        self,
        items: &mut [Item],
        reached: &[Demand],
        escapes: &Escapes,
    ) {
        if self.model.target.bare_metal {
            return;
        }
        let starts = self.frontend.stages().into_iter().map(|stage| stage.initialize);
        let starts = starts.chain([self.frontend.main()]).flatten();
        let entries = starts.map(|routine| Demand::Routine(routine).symbol(self.model)).collect();
        let graph = CallGraph::of(items, escapes, &entries);
        let (in_tries, globals) = (graph.called_in_tries(), graph.named_at_exit());
        let has_last_word = self.has_last_word(items, reached);
        for (symbol, function) in self.own_functions(items) {
            let is_watched = has_last_word || in_tries.contains(symbol);
            let own = function.blocks_in_tries();
            let blocks = &|block| is_watched || own.contains(&block);
            function.commit_before_faults(&Watched { blocks, globals: &globals });
        }
    }

    /// Whether some of the user's code runs after a fault that nothing handles. Like a handler, it
    /// may read anything.
    fn has_last_word(self, items: &[Item], reached: &[Demand]) -> bool {
        let model = self.model;
        let routines = reached.iter().filter_map(|demand| match *demand {
            Demand::Routine(routine) if !model[model[routine].path.unit].is_library => {
                Some(routine)
            }
            _ => None,
        });
        let routines: Vec<_> = routines.collect();
        let finalizers: Vec<_> =
            self.frontend.stages().iter().filter_map(|it| it.finalize).collect();
        if routines.iter().any(|it| finalizers.contains(it) || self.ends_a_lifetime(*it)) {
            return true;
        }
        let units: FxHashSet<_> =
            routines.iter().map(|&it| model.text(model[model[it].path.unit].name)).collect();
        let hooks: Vec<_> = EXIT_HOOKS.iter().filter_map(|it| self.system_link_name(it)).collect();
        let users =
            items.iter().filter(|it| units.contains(&*it.unit)).filter_map(Item::as_function);
        users.flat_map(Function::references).any(|symbol| hooks.contains(symbol))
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

    fn system_link_name(self, name: &str) -> Option<Symbol> {
        let demand = match self.model.system_symbol(name)? {
            model::Symbol::Variable(variable) => Demand::Variable(variable),
            _ => Demand::Routine(self.model.helper(name)?),
        };
        Some(demand.symbol(self.model))
    }

    fn own_functions(self, items: &mut [Item]) -> impl Iterator<Item = (&Symbol, &mut Function)> {
        items.iter_mut().filter(move |item| !self.is_runtime_core(&item.unit)).filter_map(|item| {
            match &mut item.definition {
                Definition::Function(function) if !function.attributes.naked => {
                    Some((&item.symbol, function))
                }
                _ => None,
            }
        })
    }
}
