//! One compilation from start to end: declarations, bodies, code and the output file.

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use model::{ClassMode, Frontend, Model};
use pascal_check::{Checker, LoadedModule};
use pascal_syntax::ast::ModuleKind;
use source::{Diagnostic, Sources, Span};
use target::Target;

use crate::backend::{self, Emit, Linker};
use crate::link_faults::{LinkFaults, Mentions};
use crate::output::Output;
use crate::project::Command;
use crate::python::{Frontends, Modules};
use crate::reachability::{INTERNAL_ERROR, Reached, check_bodies, guarded};
use crate::resources::{self, Resources};
use crate::search::{Search, is_python};
use crate::{Fault, Goal, Job};

/// Enough for the recursive passes at the limits of nesting. Only the part in use takes memory.
const STACK_SIZE: usize = 256 << 20;

pub struct Outcome {
    /// In the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    /// The file that was written. A unit gives none.
    pub output: Option<PathBuf>,
    pub is_library: bool,
    /// Each phase that ran, and its time.
    pub timings: Vec<(String, Duration)>,
    model: Model,
}

impl Outcome {
    /// That of a job that could not even be described.
    pub fn refused(fault: Fault) -> Outcome {
        let model = Model::new(Target::host(), ClassMode::Full);
        let diagnostics = vec![fault.into_diagnostic(&model.sources)];
        Outcome { diagnostics, output: None, is_library: false, timings: Vec::new(), model }
    }

    pub fn sources(&self) -> &Sources {
        &self.model.sources
    }

    pub fn error_count(&self) -> usize {
        self.diagnostics.iter().filter(|it| it.is_error()).count()
    }

    /// Whether the compiler itself failed, rather than refusing the program.
    pub fn has_internal_error(&self) -> bool {
        self.diagnostics.iter().any(|it| it.message.starts_with(INTERNAL_ERROR))
    }
}

pub fn compile(job: &Job) -> Outcome {
    let model = Model::new(job.target(), job.class_mode());
    let links = job.goal == Goal::Build && job.backend.emit == Emit::Executable;
    let mut compilation = Compilation {
        job,
        model: &model,
        diagnostics: Vec::new(),
        is_library: false,
        timings: Vec::new(),
        phase_start: Instant::now(),
        linker: links.then(|| Linker::start(&job.backend).ok()).flatten(),
    };
    let output =
        on_worker_threads(|| guarded(&model, None, || compilation.run()).unwrap_or(Ok(None)));
    let Compilation { mut diagnostics, is_library, timings, .. } = compilation;
    diagnostics.extend(model.diagnostics.drain(&model.sources));
    let output = output.map_err(|error| diagnostics.push(error)).ok().flatten();
    Outcome { diagnostics, output, is_library, timings, model }
}

/// Runs on a pool of threads with large stacks. Where memory is capped, it settles for fewer.
fn on_worker_threads<T: Send>(
    work: impl FnOnce() -> Result<T, Diagnostic> + Send,
) -> Result<T, Diagnostic> {
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_SIZE).build()
    };
    let pool = pool(0).or_else(|_| pool(1));
    pool.map_err(|error| Diagnostic::error(Span::NONE, format!("cannot start a thread: {error}")))?
        .install(work)
}

struct Compilation<'a> {
    job: &'a Job,
    model: &'a Model,
    diagnostics: Vec<Diagnostic>,
    is_library: bool,
    timings: Vec<(String, Duration)>,
    phase_start: Instant,
    linker: Option<Linker>,
}

impl Compilation<'_> {
    fn run(&mut self) -> Result<Option<PathBuf>, Diagnostic> {
        let progress = &self.job.backend.progress;
        progress.begin("reading units", 0);
        let search = Search::new(self.job, &self.model.sources)?;
        let (main, options) = search.main_module()?;
        let syntax = nilpy::Syntax::default();
        let python = nilpy::Python::new(self.model, &syntax);
        let loader = Modules { search: &search, python: &python };
        // Freeing the syntax trees and the IR would take a tenth of a build, just before it exits.
        let checker = &*ManuallyDrop::new(Checker::new(self.model, &loader));
        match is_python(&self.job.main) {
            true => checker.load_foreign_program(main, &options.implied_units),
            false => checker.load_program(main, options),
        }
        python.finish();
        self.end_phase("declarations");
        progress.begin("checking routines", 0);
        let frontend = &Frontends { pascal: checker, python: &python };
        let reached = self.bodies(frontend);
        checker.conclude(main);
        self.end_phase("bodies");
        let modules = checker.modules();
        let resources = self.resources(&modules, &search);
        self.collect_diagnostics(&search);
        self.is_library = modules.iter().any(|module| module.kind == ModuleKind::Library);
        let is_unit = modules.last().is_some_and(|main| main.kind == ModuleKind::Unit);
        match reached {
            _ if self.diagnostics.iter().any(Diagnostic::is_error) => Ok(None),
            None if is_unit && matches!(self.job.goal, Goal::Build | Goal::BuildUnits) => {
                search.leave_signpost(self.model, &modules)?;
                self.run_commands_after().map(|()| None)
            }
            Some(mut reached) => {
                reached.items.push(resources.table(self.job.target()));
                let Compilation { job, model, .. } = *self;
                let output = Output { job, model, frontend, modules: &modules, search: &search };
                let product = output.produce(reached, self.linker.take())?;
                self.collect_diagnostics(&search);
                let has_failed = self.diagnostics.iter().any(Diagnostic::is_error);
                let Some((path, product)) = product.filter(|_| !has_failed) else {
                    return Ok(None);
                };
                self.note_timings(&product.report);
                product.write(&path, &job.backend)?;
                self.run_commands_after().map(|()| Some(path))
            }
            None => Ok(None),
        }
    }

    fn run_commands_after(&self) -> Result<(), Diagnostic> {
        let mut commands = self.job.project.iter().flat_map(|project| &project.after);
        commands.try_for_each(Command::run).map_err(|it| it.into_diagnostic(&self.model.sources))
    }

    /// Checks the bodies that the goal calls for, and lowers them if there is a program to build.
    fn bodies(&self, frontend: &dyn Frontend) -> Option<Reached> {
        let Compilation { job, model, .. } = *self;
        let builds =
            job.goal == Goal::Build && frontend.main().is_some() && !model.diagnostics.has_errors();
        let options = lower::Options {
            optimize: job.backend.optimization > 0,
            prefers_size: job.backend.prefers_size || job.target().bare_metal,
            debug_info: job.debug_info,
        };
        let working_folder = &std::env::current_dir().unwrap_or_default();
        let program = lower::Program { model, frontend, options, working_folder };
        let reached = builds.then(|| Reached::from_roots(program));
        let checked = reached.as_ref().map(Reached::routines).unwrap_or_default();
        let assembler = check_bodies(program, job.goal == Goal::CheckAllBodies, checked);
        if !assembler.is_empty()
            && !model.diagnostics.has_errors()
            && let Err(failure) = backend::check_encoding(&assembler, job.target())
        {
            let (mentions, settings) = (&Mentions::default(), &job.backend);
            let faults = LinkFaults { model, frontend, mentions, settings }.explain(failure);
            faults.into_iter().for_each(|fault| model.diagnostics.push(fault));
        }
        reached
    }

    /// What the modules' `{$R}` directives name. Lazarus writes a project's own `.res` anew for
    /// each build, so that one is often absent or stale.
    fn resources(&self, modules: &[LoadedModule], search: &Search) -> Resources {
        let mut resources = Resources::default();
        let own_file = self.job.main.with_extension("res");
        let own_name = own_file.file_name().unwrap_or_default();
        for module in modules {
            for directive in &module.settings.resources {
                let name = resources::file_name(directive, self.model.sources.path(module.file));
                let project = self.job.project.as_ref().filter(|_| {
                    module.kind != ModuleKind::Unit && own_name.eq_ignore_ascii_case(name)
                });
                let folder = &search.owners.settings(search.owners.of(module.file)).current_folder;
                let added = match project.map(|it| &it.resources[..]) {
                    Some(described @ [_, ..]) => resources.add_described(described, directive),
                    _ => resources.add(
                        directive,
                        module.file,
                        project.is_some(),
                        folder,
                        &search.files,
                    ),
                };
                if let Err(problem) = added {
                    self.model.diagnostics.push(problem);
                }
            }
        }
        resources
    }

    /// Keeps the messages that the user wants to see, and makes errors of those that `-Se` names.
    fn collect_diagnostics(&mut self, search: &Search) {
        let sources = &self.model.sources;
        let all =
            search.faults.drain(sources).into_iter().chain(self.model.diagnostics.drain(sources));
        self.diagnostics.extend(all.filter_map(|it| search.owners.filter(it)));
    }

    fn note_timings(&mut self, report: &backend::Report) {
        let generating =
            format!("code ({} of {} partitions cached)", report.cached, report.partitions);
        self.timings.extend([(generating, report.generating), ("linking".into(), report.linking)]);
    }

    fn end_phase(&mut self, name: &str) {
        let start = std::mem::replace(&mut self.phase_start, Instant::now());
        self.timings.push((name.into(), self.phase_start - start));
    }
}
