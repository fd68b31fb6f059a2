//! What a program needs where no operating system stands between it and the chip.

use std::sync::Arc;

use ir::{Definition, Escapes, Frozen, Item, StackGuard};
use model::{Helper, RoutineId, SystemVariable};
use rustc_hash::FxHashSet;

use crate::treatment::Treatment;
use crate::{Demand, Program};

impl Program<'_> {
    /// The routine that [`Self::fit_to_chip`] adds calls of.
    pub(crate) fn stack_claim(self) -> Option<RoutineId> {
        self.model.target.is_bare_metal().then(|| self.model.helper_routine(Helper::ClaimStack))?
    }

    /// Applies at every level of optimisation.
    pub(crate) fn fit_to_chip(
        self,
        frozen: Vec<Arc<Frozen>>,
        reached: &[Demand],
    ) -> Vec<Arc<Frozen>> {
        let Some(claim) = self.stack_claim() else { return frozen };
        let (model, escapes) = (self.model, Escapes::of(&frozen));
        let items = &mut frozen.iter().map(|item| Item::clone(item)).collect::<Vec<_>>();
        let library = self.library_units(reached);
        let is_users = |item: &Item| !library.contains(&*item.unit);
        ir::expose_devices(items, &escapes, is_users);
        for item in items.iter_mut().filter(|it| is_users(it)) {
            if let Definition::Function(function) = &mut item.definition {
                function.keep_delays();
            }
        }
        let (claim, pointer_size) =
            (Demand::Routine(claim).symbol(model), model.target.pointer_size);
        StackGuard { claim, pointer_size, is_optimized: self.options.optimize }.apply(
            items,
            &escapes,
            |it| !self.is_runtime_core(&it.unit),
        );
        let mut links = [Helper::PushTry, Helper::PushCleanup]
            .into_iter()
            .filter_map(|it| model.helper_routine(it));
        if !links.any(|it| reached.contains(&Demand::Routine(it))) {
            let (flag, raise) = (
                self.system_link_name(SystemVariable::LinksNoRecords.name()),
                Treatment { becomes_true: true, ..Treatment::default() },
            );
            let flags = items.iter_mut().filter(|item| Some(&item.symbol) == flag.as_ref());
            flags.for_each(|item| raise.apply(item, pointer_size));
        }
        items.drain(..).map(|item| Frozen::new(item, false).into()).collect()
    }

    fn library_units(&self, reached: &[Demand]) -> FxHashSet<&str> {
        let model = self.model;
        let units = reached.iter().filter_map(|demand| match *demand {
            Demand::Routine(routine) => Some(&model[model[routine].path.unit]),
            _ => None,
        });
        units.filter(|unit| unit.is_library).map(|unit| model.text(unit.name)).collect()
    }
}
