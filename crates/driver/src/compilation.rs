//! One compilation from start to end: declarations, bodies, code and the output file.

use std::time::Instant;

use model::{Frontend, Model};
use pascal_check::{Checker, Loaded, LoadedModule};
use pascal_syntax::ast::ModuleKind;
use source::Diagnostic;

use crate::backend::{self, Linker};
use crate::compiler::Session;
use crate::link_faults::{LinkFaults, Mentions};
use crate::output::Output;
use crate::pieces::{Kind, PiecesByKind};
use crate::python::{Frontends, Modules};
use crate::reachability::{Reached, Worklist, guarded};
use crate::resources::Resources;
use crate::search::{Files, Search, Trail, is_python};
use crate::{Goal, Job, Outcome};

pub enum Attempt {
    Ended(Outcome),
    /// See [`Loaded`].
    Outdated,
    OtherSystem,
}

pub struct Compilation<'a> {
    job: &'a Job,
    model: &'a Model,
    pascal: &'a pascal_check::Memory,
    pieces: &'a mut PiecesByKind,
    backend: &'a mut backend::Memory,
    diagnostics: Vec<Diagnostic>,
    outcome: Outcome,
    phase_start: Instant,
    linker: Option<Linker>,
}

impl Compilation<'_> {
    pub fn attempt(job: &Job, session: &mut Session) -> Attempt {
        let Session { model, pascal, pieces, backend, trail, .. } = session;
        let (model, pascal) = (&*model, &*pascal);
        let mut compilation = Compilation {
            job,
            model,
            pascal,
            pieces,
            backend,
            diagnostics: Vec::new(),
            outcome: Outcome::default(),
            phase_start: Instant::now(),
            linker: (job.goal == Goal::Build)
                .then(|| backend::early_linker(&job.backend))
                .flatten(),
        };
        let ending = guarded(model, None, || compilation.search_and_run(trail)).transpose();
        let Compilation { mut diagnostics, mut outcome, .. } = compilation;
        diagnostics.extend(model.diagnostics.drain(&model.sources));
        match ending {
            Ok(Some(Loaded::Outdated)) => return Attempt::Outdated,
            Ok(Some(Loaded::OtherSystem)) => return Attempt::OtherSystem,
            ending => diagnostics.extend(ending.err()),
        }
        diagnostics.iter().for_each(|it| outcome.add(it, &model.sources, job.message_format));
        Attempt::Ended(outcome)
    }

    fn search_and_run(&mut self, trail: &mut Trail) -> Result<Loaded, Diagnostic> {
        let search = Search::new(self.job, Files::new(&self.model.sources))?;
        let ending = trail.follow(&self.job.main, &search.files, || self.run(&search));
        if self.job.lists_inputs {
            self.outcome.inputs.extend(search.files.inputs());
            if !self.outcome.is_built {
                self.outcome.inputs.extend(search.files.missed());
            }
        }
        ending
    }

    fn run(&mut self, search: &Search) -> Result<Loaded, Diagnostic> {
        let progress = &self.job.backend.progress;
        progress.begin("reading units", 0);
        let (main, options) = search.main_module()?;
        let syntax = nilpy::Syntax::default();
        let python = nilpy::Python::new(self.model, &syntax);
        let loader = Modules { search, python: &python };
        let tables = pascal_check::Tables::default();
        let checker = &Checker::new(self.model, self.pascal, &tables, &loader);
        let loaded = match is_python(&self.job.main) {
            true => checker.load_foreign_program(main, &options.implied_units),
            false => checker.load_program(main, options),
        };
        if loaded == Loaded::WithGap {
            python.finish();
            checker.conclude(main);
            self.collect_diagnostics(search, Diagnostic::is_error);
        }
        let Loaded::Whole { read } = loaded else { return Ok(loaded) };
        python.finish();
        let modules = checker.modules();
        self.outcome.is_library = modules.iter().any(|module| module.kind == ModuleKind::Library);
        self.end_phase(format!("declarations ({read} sections read)"));
        progress.begin("checking routines", 0);
        let frontend = &Frontends { pascal: checker, python: &python };
        let reached = self.bodies(frontend, search, &modules);
        checker.conclude(main);
        if !self.model.diagnostics.has_errors() {
            checker.judge_globals().into_iter().for_each(|it| self.model.diagnostics.push(it));
        }
        self.collect_diagnostics(search, |_| true);
        let is_unit = modules.last().is_some_and(|main| main.kind == ModuleKind::Unit);
        match reached {
            _ if self.has_failed() => {}
            None if is_unit && matches!(self.job.goal, Goal::Build | Goal::BuildUnits) => {
                search.leave_signpost(self.model, &modules)?;
                self.outcome.is_built = true;
            }
            Some(reached) => {
                let Compilation { job, model, .. } = *self;
                self.write(Output { job, model, frontend, modules: &modules, search }, reached)?;
            }
            None => {}
        }
        Ok(loaded)
    }

    fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    fn write(&mut self, output: Output, reached: Reached) -> Result<(), Diagnostic> {
        let product = output.produce(reached, self.backend, self.linker.take())?;
        self.collect_diagnostics(output.search, |_| true);
        let Some((path, product)) = product.filter(|_| !self.has_failed()) else { return Ok(()) };
        self.note_timings(&product.report);
        product.write(&path, &self.job.backend)?;
        self.end_phase("writing".into());
        (self.outcome.is_built, self.outcome.output) = (true, Some(path));
        Ok(())
    }

    /// Checks the bodies that the goal calls for, and lowers them if there is a program to build.
    fn bodies(
        &mut self,
        frontend: &Frontends,
        search: &Search,
        modules: &[LoadedModule],
    ) -> Option<Reached> {
        let Compilation { job, model, .. } = *self;
        let builds =
            job.goal == Goal::Build && frontend.main().is_some() && !model.diagnostics.has_errors();
        let options = lower::Options {
            optimize: job.backend.optimization > 0,
            prefers_size: job.backend.prefers_size || job.target().is_bare_metal(),
            debug_info: job.debug_info,
        };
        let is_quick = job.backend.is_quick(self.outcome.is_library);
        let program = lower::Program {
            model,
            frontend,
            options,
            working_folder: &search.files.working_folder,
        };
        let pieces = self.pieces.of(Kind { options, is_quick });
        let mut worklist =
            Worklist::new(program, frontend.pascal, pieces, &self.backend.symbols, is_quick);
        let ((resources, faults), mut reached) = rayon::join(
            || Resources::of_modules(modules, search),
            || builds.then(|| worklist.reach()),
        );
        match &mut reached {
            Some(reached) if job.target().is_windows() => reached.resources = resources.file(),
            Some(reached) => {
                reached.codes.push(worklist.code(vec![resources.table(job.target())], true).into())
            }
            None => {}
        }
        let (assembler, count) =
            (worklist.check_rest(job.goal == Goal::CheckAllBodies), worklist.checked_count);
        let items: Vec<_> = assembler.iter().flat_map(|code| &code.items).map(|it| &**it).collect();
        if !items.is_empty()
            && !model.diagnostics.has_errors()
            && let Err(failure) = backend::check_encoding(items, &job.backend, self.backend)
        {
            let (mentions, settings) = (&Mentions::default(), &job.backend);
            let faults = LinkFaults { model, frontend, mentions, settings }.explain(failure);
            faults.into_iter().for_each(|fault| model.diagnostics.push(fault));
        }
        faults.into_iter().for_each(|fault| model.diagnostics.push(fault));
        self.end_phase(format!("bodies ({count} checked)"));
        reached
    }

    /// Keeps the messages that the user wants to see, and makes errors of those that `-Se` names.
    fn collect_diagnostics(&mut self, search: &Search, counts: fn(&Diagnostic) -> bool) {
        let sources = &self.model.sources;
        let all =
            search.faults.drain(sources).into_iter().chain(self.model.diagnostics.drain(sources));
        self.diagnostics.extend(all.filter(counts).filter_map(|it| search.owners.filter(it)));
    }

    fn note_timings(&mut self, report: &backend::Report) {
        let generating =
            format!("code ({} of {} partitions compiled)", report.compiled, report.partitions);
        let linking =
            if report.ran_linker { "linking (by the system's linker)" } else { "linking" };
        self.outcome
            .timings
            .extend([(generating, report.generating), (linking.into(), report.linking)]);
        self.phase_start += report.generating + report.linking;
    }

    fn end_phase(&mut self, name: String) {
        let start = std::mem::replace(&mut self.phase_start, Instant::now());
        self.outcome.timings.push((name, self.phase_start - start));
    }
}
