//! Decides where optimised code must allow for what the optimiser knows nothing of: a fault that
//! ends a routine halfway, and a thread or signal handler that runs beside it.
//!
//! System is exempt. It puts its own fences where they are needed.

use ir::{CallGraph, Data, Definition, Escapes, Function, Item, Symbol, Watched};
use model::{Convention, Receiver, UnitId};

use crate::{Demand, Program};

impl Program<'_> {
    /// Whether foreign code can run some of the program's, as a new thread does. On bare metal an
    /// interrupt or a device may.
    pub(crate) fn can_be_called_back(self, reached: &[Demand], escapes: &Escapes) -> bool {
        let model = self.model;
        let is_callback = |demand: &Demand| {
            matches!(*demand, Demand::Routine(routine)
                if model[routine].signature.convention == Convention::Cdecl
                    && model[routine].receiver == Receiver::None
                    && model[routine].path.unit != UnitId::SYSTEM
                    && escapes.contains(&demand.symbol(model)))
        };
        model.target.bare_metal
            || self.frontend.offer().is_library
            || reached.iter().any(is_callback)
    }

    pub(crate) fn allow_for_others(self, items: &mut [Item]) {
        self.own_functions(items).for_each(|(_, function)| function.share_memory());
        // LLVM takes a variable that only one partition names to be unaffected by a callee's fences.
        for item in items.iter_mut().filter(|_| !self.model.target.bare_metal) {
            if let Definition::Data(data) = &mut item.definition {
                data.changes_unseen |= !(data.read_only || data.thread_local);
            }
        }
    }

    /// Reference counts then need not ask whether there are other threads.
    pub(crate) fn tell_system_it_is_alone(self, items: &mut [Item]) {
        let Some(model::Symbol::Variable(flag)) = self.model.system_symbol("RunsAlone") else {
            return;
        };
        let symbol = Demand::Variable(flag).symbol(self.model);
        if let Some(item) = items.iter_mut().find(|item| item.symbol == symbol) {
            let mut truth = Data::constant(1, self.model.target.pointer_size);
            truth.bytes(&[1]);
            item.definition = Definition::Data(truth);
        }
    }

    pub(crate) fn allow_for_faults(self, items: &mut [Item], escapes: &Escapes) {
        if self.model.target.bare_metal {
            return;
        }
        let starts = self.frontend.stages().into_iter().map(|stage| stage.initialize);
        let starts = starts.chain([self.frontend.main()]).flatten();
        let entries = starts.map(|routine| Demand::Routine(routine).symbol(self.model)).collect();
        let graph = CallGraph::of(items, escapes, &entries);
        let (in_tries, globals) = (graph.called_in_tries(), graph.named_at_exit());
        for (symbol, function) in self.own_functions(items) {
            let (is_in_try, own) = (in_tries.contains(symbol), function.blocks_in_tries());
            let blocks = &|block| is_in_try || own.contains(&block);
            function.commit_before_faults(&Watched { blocks, globals: &globals });
        }
    }

    fn own_functions(self, items: &mut [Item]) -> impl Iterator<Item = (&Symbol, &mut Function)> {
        let system = self.model.text(self.model[UnitId::SYSTEM].name).to_owned();
        items.iter_mut().filter(move |item| *item.unit != system).filter_map(|item| match &mut item
            .definition
        {
            Definition::Function(function) if !function.attributes.naked => {
                Some((&item.symbol, function))
            }
            _ => None,
        })
    }
}
