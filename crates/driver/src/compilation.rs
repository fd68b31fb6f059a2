//! One compilation from start to end: declarations, bodies, code and the output file.

use std::mem::ManuallyDrop;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use model::{Frontend, Model};
use pascal_check::{Checker, LoadedModule};
use pascal_syntax::SourcePath;
use pascal_syntax::ast::ModuleKind;
use source::{Diagnostic, Sources, Span};

use crate::backend::{self, Emit, Linker, Settings};
use crate::python::{Frontends, Modules};
use crate::reachability::{INTERNAL_ERROR, Reached, check_bodies, guarded};
use crate::resources::Resources;
use crate::search::{Search, is_python};
use crate::{Goal, Job};

/// Enough for the recursive passes at the limits of nesting. Only the part in use takes memory.
const STACK_SIZE: usize = 256 << 20;

pub struct Outcome {
    /// In the order of their places.
    pub diagnostics: Vec<Diagnostic>,
    /// The file that was written. A unit gives none.
    pub output: Option<PathBuf>,
    /// Each phase that ran, and its time.
    pub timings: Vec<(String, Duration)>,
    model: Model,
}

impl Outcome {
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
        timings: Vec::new(),
        phase_start: Instant::now(),
        linker: links.then(|| Linker::start(job.target()).ok()).flatten(),
    };
    let output =
        on_worker_threads(|| guarded(&model, None, || compilation.run()).unwrap_or(Ok(None)));
    let Compilation { mut diagnostics, timings, .. } = compilation;
    diagnostics.extend(model.diagnostics.drain(&model.sources));
    let output = output.map_err(|error| diagnostics.push(error)).ok().flatten();
    Outcome { diagnostics, output, timings, model }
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
        let reached = self.bodies(&Frontends { pascal: checker, python: &python });
        checker.conclude(main);
        self.end_phase("bodies");
        let modules = checker.modules();
        let resources = self.resources(&modules, &search);
        self.collect_diagnostics(&search);
        let is_unit = modules.last().is_some_and(|main| main.kind == ModuleKind::Unit);
        match reached {
            _ if self.diagnostics.iter().any(Diagnostic::is_error) => Ok(None),
            None if is_unit && self.job.goal == Goal::Build => {
                search.leave_signpost(modules.iter().map(|module| module.file)).map(|()| None)
            }
            Some(mut reached) => {
                reached.items.push(resources.table(self.job.target()));
                self.produce(reached, &modules, &search).map(Some)
            }
            None => Ok(None),
        }
    }

    /// Checks the bodies that the goal calls for, and lowers them if there is a program to build.
    fn bodies(&self, frontend: &dyn Frontend) -> Option<Reached> {
        let Compilation { job, model, .. } = *self;
        let builds =
            job.goal == Goal::Build && frontend.main().is_some() && !model.diagnostics.has_errors();
        let options =
            lower::Options { optimize: job.backend.optimization > 0, debug_info: job.debug_info };
        let working_folder = &std::env::current_dir().unwrap_or_default();
        let program = lower::Program { model, frontend, options, working_folder };
        let reached = builds.then(|| Reached::from_roots(program));
        let checked = reached.as_ref().map(Reached::routines).unwrap_or_default();
        let assembler = check_bodies(program, job.goal == Goal::CheckAllBodies, checked);
        if !assembler.is_empty() && !model.diagnostics.has_errors() {
            backend::check_encoding(&assembler, job.target())
                .unwrap_or_else(|it| model.diagnostics.push(it));
        }
        reached
    }

    /// What the modules' `{$R}` directives name. Lazarus writes a project's own `.res` anew for
    /// each build, so that one is often absent or stale.
    fn resources(&self, modules: &[LoadedModule], search: &Search) -> Resources {
        let mut resources = Resources::default();
        for module in modules {
            for directive in &module.settings.resources {
                let is_optional = !self.job.project_files.is_empty()
                    && module.kind == ModuleKind::Program
                    && directive.text.eq_ignore_ascii_case("*.res");
                let added = match &self.job.project_resources[..] {
                    described @ [_, ..] if is_optional => {
                        resources.add_described(described, directive)
                    }
                    _ => resources.add(directive, module.file, is_optional, &search.files),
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
        for diagnostic in self.model.diagnostics.drain(&self.model.sources) {
            if !diagnostic.is_error() && search.is_library_file(diagnostic.span.file) {
                continue;
            }
            self.diagnostics.extend(self.job.messages.apply(diagnostic));
        }
    }

    fn produce(
        &mut self,
        reached: Reached,
        modules: &[LoadedModule],
        search: &Search,
    ) -> Result<PathBuf, Diagnostic> {
        let library = modules.iter().find(|module| module.kind == ModuleKind::Library);
        if let Some(library) = library.filter(|_| self.job.target().bare_metal) {
            let message =
                "shared libraries are not supported on a target without an operating system";
            return Err(Diagnostic::error(self.model[library.unit].span, message));
        }
        let output =
            if library.is_some() { self.job.library_path() } else { self.job.output_path() };
        self.protect_sources(&output)?;
        crate::project::make_output_folder(self.job, &output);
        let mut settings = self.job.backend.clone();
        settings.libraries.extend(reached.libraries);
        settings.library_name = library.map(|_| output.file_name().unwrap_or_default().into());
        settings.exports = reached.exports.into_keys().collect();
        modules
            .iter()
            .try_for_each(|module| self.add_link_inputs(module, modules, search, &mut settings))?;
        let items = ManuallyDrop::new(reached.items);
        let report = backend::produce(&items, &settings, self.linker.take(), &output)?;
        let generating =
            format!("code ({} of {} partitions cached)", report.cached, report.partitions);
        self.timings.extend([(generating, report.generating), ("linking".into(), report.linking)]);
        Ok(output)
    }

    /// What a module's `{$linklib}`, `{$librarypath}` and `{$link}` directives name.
    fn add_link_inputs(
        &self,
        module: &LoadedModule,
        modules: &[LoadedModule],
        search: &Search,
        settings: &mut Settings,
    ) -> Result<(), Diagnostic> {
        let directives = &module.settings;
        settings.libraries.extend(directives.libraries.iter().map(|library| library.text.clone()));
        settings.library_folders.extend(search.directive_folders(&directives.library_paths));
        for SourcePath { text, span, .. } in &directives.objects {
            let mut folders = vec![search.files.folder_of(span.file).into(), PathBuf::new()];
            folders.extend(search.directive_folders(&directives.object_paths));
            folders.extend(self.job.object_folders.iter().cloned());
            let find =
                |name: &str| folders.iter().find_map(|folder| search.files.find(folder, name));
            let missing =
                || Diagnostic::error(*span, format!("cannot find the object file `{text}`"));
            let object = find(text).or_else(|| find(&format!("{text}.o")));
            // fpc leaves an object for each unit, which a program may name.
            let stem = text.strip_suffix(".o").unwrap_or(text);
            let is_named = |it: &LoadedModule| {
                self.model.text(self.model[it.unit].name).eq_ignore_ascii_case(stem)
            };
            if object.is_none() && modules.iter().any(is_named) {
                continue;
            }
            settings
                .objects
                .push(object.ok_or_else(|| missing().with_hint("name its folder with -Fo"))?);
        }
        Ok(())
    }

    /// Refuses an output that is a source file, under whatever name.
    fn protect_sources(&self, output: &Path) -> Result<(), Diagnostic> {
        let identity = |path: &Path| {
            path.metadata().ok().filter(|it| it.is_file()).map(|it| (it.dev(), it.ino()))
        };
        let Some(target) = identity(output) else { return Ok(()) };
        let project_files = self.job.project_files.iter().map(PathBuf::as_path);
        match self
            .model
            .sources
            .paths()
            .chain(project_files)
            .find(|path| identity(path) == Some(target))
        {
            Some(source) => {
                let message =
                    format!("the output would overwrite the source file {}", source.display());
                Err(Diagnostic::error(Span::NONE, message).with_hint("name another output with -o"))
            }
            None => Ok(()),
        }
    }

    fn end_phase(&mut self, name: &str) {
        let start = std::mem::replace(&mut self.phase_start, Instant::now());
        self.timings.push((name.into(), self.phase_start - start));
    }
}
