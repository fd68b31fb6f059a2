//! Joins the two front ends: each loads modules for the other, and together they answer for one
//! program.

use std::cell::RefCell;

use model::{Body, Definer, Frontend, LayerId, RoutineId, Stage, UnitId};
use nilpy::Python;
use pascal_check::{Checker, ForeignModule, FoundUnit, Loader, UnitLoader, UnitRequest};
use pascal_syntax::IncludeRequest;
use source::{Diagnostic, FileId, Span};

use crate::search::Search;

/// What the Pascal front end loads units through.
pub struct Modules<'a> {
    pub search: &'a Search<'a>,
    pub python: &'a Python<'a>,
}

impl Loader for Modules<'_> {
    fn unit(&self, request: &UnitRequest) -> Result<FoundUnit, Diagnostic> {
        self.search.unit(request)
    }

    fn has_unit(&self, request: &UnitRequest) -> bool {
        self.search.has_unit(request)
    }

    fn supplement(&self, unit: &str) -> Option<&'static str> {
        self.search.supplement(unit)
    }

    fn include(&self, request: &IncludeRequest) -> Option<FileId> {
        self.search.include(request)
    }

    fn build_fact(&self, name: &str) -> String {
        self.search.build_facts.get(name).cloned().unwrap_or_default()
    }

    fn foreign(&self, file: FileId, is_main: bool, units: UnitLoader) -> Option<ForeignModule> {
        let host = Host { search: self.search, module: file, units: RefCell::new(units) };
        let (stage, main) = self.python.load(file, is_main, &host)?;
        Some(ForeignModule { stage, main })
    }
}

/// What the Python front end loads modules through.
struct Host<'a, 'u> {
    search: &'a Search<'a>,
    module: FileId,
    units: RefCell<UnitLoader<'u>>,
}

impl nilpy::Host for Host<'_, '_> {
    fn python_module(&self, name: &str, importer: FileId) -> Option<FileId> {
        self.search.python_module(name, importer)
    }

    fn bundled_file(&self, path: &str) -> Option<FileId> {
        self.search.bundled_python(path)
    }

    fn pascal_unit(&self, name: &str, required: Option<Span>) -> Option<UnitId> {
        let span = required.unwrap_or(Span::NONE);
        let module = if span.is_none() { FileId::NONE } else { self.module };
        let request = UnitRequest { name, path: None, span, module, paths: &[] };
        if required.is_none() && !self.search.has_unit(&request) {
            return None;
        }
        (self.units.borrow_mut())(&request)
    }
}

pub struct Frontends<'a> {
    pub pascal: &'a Checker<'a>,
    pub python: &'a Python<'a>,
}

impl Frontend for Frontends<'_> {
    fn check_body(&self, routine: RoutineId, layer: LayerId) -> Option<Body> {
        match self.python.owns(routine) {
            true => self.python.check_body(routine, layer),
            false => self.pascal.check_body(routine, layer),
        }
    }

    fn routines(&self, with_library: bool) -> Vec<RoutineId> {
        self.pascal.routines(with_library)
    }

    /// Pascal knows the Python modules that it loaded. What those import goes before them.
    fn stages(&self) -> Vec<Stage> {
        let (mut stages, mut imported) = (self.pascal.stages(), self.python.stages());
        let first = stages.iter().position(|it| imported.iter().any(|own| own.unit == it.unit));
        imported.retain(|own| stages.iter().all(|it| it.unit != own.unit));
        let place = first.unwrap_or(stages.len());
        stages.splice(place..place, imported);
        stages
    }

    fn main(&self) -> Option<RoutineId> {
        self.pascal.main()
    }

    fn link_name(&self, name: &str) -> Option<Definer> {
        self.pascal.link_name(name).or_else(|| self.python.link_name(name))
    }

    fn offer(&self) -> model::Offer {
        self.pascal.offer()
    }

    fn float_traps(&self, routine: RoutineId) -> model::FloatTraps {
        self.python.float_traps(routine)
    }
}
