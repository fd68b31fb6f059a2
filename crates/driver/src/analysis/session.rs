//! Checking a whole program for an editor, with what the earlier checks have left.

use std::path::Path;
use std::sync::Arc;

use model::{LayerId, Model, RoutineId, UnitId};
use pascal_check::editor::{Desk, Notes};
use pascal_check::{
    Checker, ForeignModule, FoundUnit, Loaded, LoadedModule, Loader, Tables, UnitLoader,
    UnitRequest,
};
use pascal_syntax::IncludeRequest;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use source::{Diagnostic, FileId, Span};

use super::messages::Messages;
use super::survey::FORM_EXTENSIONS;
use super::{Found, Kind, skimming};
use crate::Job;
use crate::compiler::PATIENCE;
use crate::disk::RUNTIME;
use crate::python::Modules;
use crate::reachability::guarded;
use crate::resources::Resources;
use crate::search::{Files, Search, Trail, Unsaved, is_python};

/// The file that describes the names which the compiler itself declares.
const BUILTINS: &str = "builtins.inc";

/// All that outlasts one analysis.
pub struct Session {
    pub model: Model,
    pub pascal: pascal_check::Memory,
    pub bodies: Bodies,
    trail: Trail,
    /// After a fault in the compiler, half of anything may be missing.
    is_sound: bool,
}

/// The layer of each body that was checked.
#[derive(Default)]
pub struct Bodies {
    pub layers: FxHashMap<RoutineId, LayerId>,
    /// Those of the present program.
    in_use: FxHashSet<RoutineId>,
}

type Outcome = (Session, Tables, Found, Vec<Arc<Notes>>);

impl Session {
    fn new(job: &Job) -> Session {
        let model = Model::new(job.target(), job.library(), job.class_mode());
        let (pascal, (bodies, trail)) =
            (pascal_check::Memory::for_editor(&model), Default::default());
        Session { model, pascal, bodies, trail, is_sound: true }
    }

    fn suits(&self, job: &Job) -> bool {
        self.is_sound
            && self.model.target.name == job.target().name
            && self.model.library == job.library()
            && self.model.class_mode == job.class_mode()
    }

    fn sweep(&mut self) {
        let Session { model, pascal, bodies, .. } = self;
        drop(model.diagnostics.drain(&model.sources));
        pascal.retire_idle(model, PATIENCE);
        model.layers.retire_passing();
        bodies.layers.retain(|_, layer| model.layers.is_live(*layer));
        bodies.in_use.clear();
        pascal.sweep(model);
        model.sweep();
    }

    pub fn analyse(earlier: Option<Session>, job: &Job, unsaved: &Unsaved) -> Outcome {
        let mut session = earlier.filter(|it| it.suits(job)).unwrap_or_else(|| Session::new(job));
        loop {
            session.sweep();
            let (tables, mut found, mut notes) = Default::default();
            let Session { model, pascal, bodies, trail, .. } = &mut session;
            let mut run = Run {
                model,
                pascal,
                bodies,
                tables: &tables,
                found: &mut found,
                notes: &mut notes,
            };
            match guarded(model, None, || run.search_and_check(job, unsaved, trail)) {
                Some(Ok(Loaded::Outdated)) => continue,
                Some(Ok(Loaded::OtherSystem)) => {
                    session = Session::new(job);
                    continue;
                }
                ending => found.messages.of_declarations.extend(ending.and_then(Result::err)),
            }
            found.messages.of_declarations.extend(model.diagnostics.drain(&model.sources));
            session.is_sound = !found.messages.has_internal_error();
            return (session, tables, found, notes);
        }
    }
}

/// One attempt at an analysis.
struct Run<'a> {
    model: &'a Model,
    pascal: &'a pascal_check::Memory,
    bodies: &'a mut Bodies,
    tables: &'a Tables,
    found: &'a mut Found,
    notes: &'a mut Vec<Arc<Notes>>,
}

impl Run<'_> {
    fn search_and_check(
        &mut self,
        job: &Job,
        unsaved: &Unsaved,
        trail: &mut Trail,
    ) -> Result<Loaded, Diagnostic> {
        let search = Search::new(job, Files::with_unsaved(&self.model.sources, unsaved.clone()))?;
        let ending = trail.follow(&job.main, &search.files, || self.check(&search, unsaved));
        self.describe_builtins(&search.files);
        self.found.files.extend(search.files.loaded());
        self.found.holdings = search.owners.into_holdings();
        ending
    }

    fn check(&mut self, search: &Search, unsaved: &Unsaved) -> Result<Loaded, Diagnostic> {
        let (model, (main, options)) = (self.model, search.main_module()?);
        let syntax = nilpy::Syntax::default();
        let python = nilpy::Python::new(model, &syntax).with_index();
        let loader = Modules { search, python: &python };
        let checker = &Checker::new(model, self.pascal, self.tables, &loader);
        let loaded = match is_python(&search.job.main) {
            true => checker.load_foreign_program(main, &options.implied_units),
            false => checker.load_program(main, options),
        };
        let Loaded::Whole { .. } = loaded else { return Ok(loaded) };
        python.finish();
        let (desk, modules) = (Desk(checker), checker.modules());
        let drain = || {
            checker.conclude(main);
            model.diagnostics.drain(&model.sources)
        };
        let mut of_declarations = drain();
        self.notes.extend(desk.take_notes());
        let routines = desk.routines(&self.open_library_units(unsaved));
        let ((_, faults), ()) = rayon::join(
            || Resources::of_modules(&modules, search),
            || self.bodies.examine(desk, model, routines),
        );
        of_declarations.extend(faults.into_iter().chain(search.faults.drain(&model.sources)));
        self.found.messages = Messages { of_declarations, of_bodies: drain() };
        self.notes.extend(desk.take_notes());
        let python = Notes::of_index(python.take_index());
        // Its front end has read the embedded modules itself.
        self.found
            .files
            .extend(python.files.iter().filter(|&&it| model.sources.path(it).starts_with(RUNTIME)));
        self.notes.push(python.into());
        self.found.modules = modules.iter().map(|it| it.unit).collect();
        self.load_forms(&modules, &search.files);
        Ok(loaded)
    }

    /// The library's bodies are checked only where the user is reading them.
    fn open_library_units(&self, unsaved: &Unsaved) -> Vec<UnitId> {
        let is_open = |&file: &FileId| unsaved.holds(self.model.sources.path(file));
        let plans = self.notes.iter().filter_map(|it| it.plan.as_deref());
        let open =
            plans.filter(|it| self.model[it.unit].is_library && it.files.iter().any(is_open));
        open.map(|plan| plan.unit).collect()
    }

    fn load_forms(&mut self, modules: &[LoadedModule], files: &Files) {
        for module in modules.iter().filter(|it| !self.model[it.unit].is_library) {
            let path = self.model.sources.path(module.file);
            let usual = FORM_EXTENSIONS.map(|it| path.with_extension(it));
            let named = module.settings.resources.iter().map(|it| Path::new(&it.text));
            let names = usual.iter().filter_map(|it| it.file_name().map(Path::new)).chain(named);
            let forms = names.filter(|it| Kind::of(it) == Some(Kind::Form));
            let paths =
                forms.filter_map(|it| files.find(files.folder_of(module.file), it.to_str()?));
            paths
                .flat_map(|it| files.load(&it))
                .for_each(|it| self.found.forms.add(module.unit, it));
        }
    }

    fn describe_builtins(&mut self, files: &Files) {
        let Ok(file) = files.load(&Path::new(RUNTIME).join(BUILTINS)) else { return };
        let Model { names, sources, .. } = self.model;
        let index = skimming::whole(names, sources, file);
        for declared in index.outline.iter().filter(|it| it.parent.is_none()) {
            let name = sources.text(declared.name).to_ascii_lowercase();
            self.found.builtins.entry(name).or_insert(declared.name);
        }
        self.notes.push(Notes::of_index(index).into());
    }
}

impl Bodies {
    /// Checks or takes over these routines, and those of the instances that they lead to.
    pub fn examine(&mut self, desk: Desk, model: &Model, mut wave: Vec<RoutineId>) {
        loop {
            wave.retain(|&routine| self.in_use.insert(routine));
            if wave.is_empty() {
                return;
            }
            let obtain = |routine| {
                let known =
                    self.layers.get(&routine).copied().filter(|&it| model.layers.is_live(it));
                if known.is_some_and(|layer| desk.0.take_over_body(routine, layer)) {
                    return None;
                }
                known.into_iter().for_each(|layer| model.layers.retire(layer));
                let layer = model.layers.open();
                guarded(model, Some(routine), || desk.examine(routine, layer));
                Some((routine, layer))
            };
            let checked: Vec<_> = wave.into_par_iter().filter_map(obtain).collect();
            self.layers.extend(checked);
            wave = desk.instance_routines();
        }
    }
}

/// The loader of a program that is loaded.
pub struct Closed;

impl Loader for Closed {
    fn unit(&self, _: &UnitRequest) -> Result<FoundUnit, Diagnostic> {
        Err(Diagnostic::error(Span::NONE, "no more units can be loaded"))
    }

    fn has_unit(&self, _: &UnitRequest) -> bool {
        false
    }

    fn include(&self, _: &IncludeRequest) -> Option<FileId> {
        None
    }

    fn build_fact(&self, _: &str) -> String {
        String::new()
    }

    fn foreign(&self, _: FileId, _: bool, _: UnitLoader) -> Option<ForeignModule> {
        None
    }
}
