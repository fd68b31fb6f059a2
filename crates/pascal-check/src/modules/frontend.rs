//! The driver's questions, once all modules are declared.

use model::{Body, Definer, Frontend, Owner, RoutineId, Stage};

use pascal_syntax::ast::ModuleKind;

use crate::Checker;
use crate::context::Context;
use crate::generics::{instance_around, is_exported};

impl Frontend for Checker<'_> {
    fn check_body(&self, routine: RoutineId) -> Option<Body> {
        let source = self.sources.get(routine)?;
        let mut cx = Context::new(self, self.around_routine(&source.env, routine));
        cx.switches = source.body.block.switches;
        // An instance is made at the end of its module, with the operators and helpers declared by then.
        let instance = instance_around(self.model, Owner::Routine(routine));
        if instance.is_some_and(|instance| !is_exported(self.model, instance)) {
            cx.env.horizon = u32::MAX;
        }
        let mut body = cx.check_body(routine, source.header.as_deref(), &source.body);
        if Some(routine) == self.main() {
            cx.bind_heading_files(&mut body);
        }
        if cx.error_count == 0 {
            cx.check_variables(&body, source.header.is_none());
        }
        if cx.switches.trash.is_some() {
            cx.trash_variables(&mut body);
        }
        // It may rest on a faulty declaration, which was reported elsewhere.
        (cx.error_count == 0 && !self.model.diagnostics.has_errors()).then_some(body)
    }

    fn routines(&self, with_library: bool) -> Vec<RoutineId> {
        let model = self.model;
        let mut routines = self.sources.routines();
        routines.retain(|&routine| with_library || !model[model[routine].path.unit].is_library);
        routines.sort_by_cached_key(|&routine| model.routine_symbol(routine));
        routines
    }

    fn stages(&self) -> Vec<Stage> {
        self.start_up.stages(self)
    }

    fn main(&self) -> Option<RoutineId> {
        self.start_up.main()
    }

    fn offer(&self) -> model::Offer {
        model::Offer {
            is_library: self.modules().iter().any(|module| module.kind == ModuleKind::Library),
            exports: self.link_names.exported(),
            named: self.link_names.definers(),
        }
    }

    fn link_name(&self, name: &str) -> Option<Definer> {
        self.link_names.definer(name)
    }
}
