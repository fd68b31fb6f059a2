//! The driver's questions, once all modules are declared.

use model::{Body, Definer, Frontend, LayerId, Owner, RoutineId, Stage};

use pascal_syntax::ast::ModuleKind;

use super::BodySource;
use crate::Checker;
use crate::context::Context;
use crate::findings::Finding;
use crate::generics::{instance_around, is_exported};

impl Checker<'_> {
    /// Takes over the layer of a body that an earlier compilation checked, if that still holds.
    pub fn take_over_body(&self, routine: RoutineId, layer: LayerId) -> bool {
        let was_exported =
            self.memory.journals.holds(layer, |it| matches!(it, Finding::ExportedBody));
        let holds = was_exported == self.link_names.is_exported(Definer::Routine(routine));
        if holds {
            self.replay(layer);
        }
        holds
    }

    pub(crate) fn check_source(
        &self,
        routine: RoutineId,
        layer: LayerId,
        source: &BodySource,
    ) -> Option<Body> {
        let mut cx = Context::new(self, layer, self.around_routine(&source.env, routine));
        if self.link_names.is_exported(Definer::Routine(routine)) {
            cx.note(Finding::ExportedBody);
        }
        cx.switches = *source.body.block.switches;
        // An instance is made at the end of its module, with the operators and helpers declared by then.
        let instance = instance_around(self.model, Owner::Routine(routine));
        cx.reporter.instance = instance;
        if instance.is_some_and(|instance| !is_exported(self.model, instance)) {
            cx.env.visible_count = u32::MAX;
        }
        let mut body = cx.check_body(routine, source.header.as_deref(), &source.body);
        if Some(routine) == self.main() {
            cx.bind_heading_files(&mut body);
        }
        if cx.reporter.error_count == 0 {
            cx.check_variables(&body, source.header.is_none());
        }
        if cx.switches.trash.is_some() {
            cx.trash_variables(&mut body);
        }
        // It may rest on a faulty declaration, which was reported elsewhere.
        (cx.reporter.error_count == 0 && !self.model.diagnostics.has_errors()).then_some(body)
    }
}

impl Frontend for Checker<'_> {
    fn check_body(&self, routine: RoutineId, layer: LayerId) -> Option<Body> {
        if let Some(body) = self.model.attribute_body(routine, layer) {
            return (!self.model.diagnostics.has_errors()).then_some(body);
        }
        let section = self.sources.of(self.model[routine].path.unit)?;
        let source = section.bodies.get(&routine).cloned();
        let source = source.or_else(|| self.generics.templates.source(self.model, routine))?;
        self.model.layers.need(layer, section.layer);
        self.check_source(routine, layer, &source)
    }

    fn routines(&self, with_library: bool) -> Vec<RoutineId> {
        let model = self.model;
        let is_wanted = |unit: model::UnitId| with_library || !model[unit].is_library;
        let sections = self.sources.sections().filter(|it| is_wanted(it.record.module.unit));
        let mut routines = self.generics.templates.routines(model);
        routines.retain(|&routine| is_wanted(model[routine].path.unit));
        routines.extend(sections.flat_map(|section| section.bodies.keys()));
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
