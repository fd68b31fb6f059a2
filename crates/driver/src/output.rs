//! The last step of a build: gathers what the source says about linking, and makes the file.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use model::{Frontend, Model};
use pascal_check::LoadedModule;
use pascal_syntax::ast::ModuleKind;
use pascal_syntax::{ImageName, SourcePath, Warning};
use rayon::prelude::*;
use source::{Diagnostic, Span};

use crate::Job;
use crate::backend::{self, Linker, OLDEST_GLIBC, Product, Settings};
use crate::link_faults::LinkFaults;
use crate::reachability::Reached;
use crate::search::Search;

pub struct Output<'a> {
    pub job: &'a Job,
    pub model: &'a Model,
    pub frontend: &'a dyn Frontend,
    pub modules: &'a [LoadedModule],
    pub search: &'a Search<'a>,
}

impl Output<'_> {
    /// Gives the output and its path. If there is none, the model's diagnostics say why.
    pub fn produce(
        &self,
        reached: Reached,
        memory: &mut backend::Memory,
        linker: Option<Linker>,
    ) -> Result<Option<(PathBuf, Product)>, Diagnostic> {
        let Output { job, model, frontend, .. } = *self;
        let Reached { codes, libraries, mut mentions, exports, resources, .. } = reached;
        let (path, mut settings) = (self.prepare_path()?, job.backend.clone());
        settings.libraries.extend(libraries);
        settings.image.resources = resources;
        settings.library_name = self.library().map(|_| path.file_name().unwrap_or_default().into());
        settings.exports = exports.into_keys().collect();
        let numbered = frontend.offer().exports.into_iter();
        settings.image.ordinals = numbered.filter_map(|it| Some((it.name, it.ordinal?))).collect();
        for module in self.modules {
            settings.image.header = module.settings.image_header.or(settings.image.header);
            self.add_link_inputs(module, &mut settings)?;
            module.settings.libraries.iter().for_each(|it| mentions.add_library(&it.text, it.span));
        }
        let made = backend::produce(&codes, &settings, memory, linker);
        let faults = LinkFaults { model, frontend, mentions: &mentions, settings: &settings };
        let (messages, made) = match made {
            Ok(product) => (self.needs_of_newer_glibc(&product, &faults), Some((path, product))),
            Err(failure) => (faults.explain(failure), None),
        };
        messages.into_iter().for_each(|message| model.diagnostics.push(message));
        Ok(made)
    }

    /// What the library or a C object needs is reported at the start of the program.
    fn needs_of_newer_glibc(&self, product: &Product, faults: &LinkFaults) -> Vec<Diagnostic> {
        let (owners, oldest) =
            (&self.search.owners, OLDEST_GLIBC.map(|it| it.to_string()).join("."));
        let main =
            self.modules.last().map_or(Span::NONE, |it| Span { file: it.file, start: 0, end: 0 });
        let usual = self.job.units.language.switches.severity(Warning::NewerGlibc);
        let warn = |(name, [major, minor]): &(String, [u32; 2])| {
            let own = faults.import(name).filter(|it| !owners.is_library(owners.of(it.span.file)));
            let (span, severity) = own.map_or((main, usual), |it| (it.span, it.if_newer));
            let message = format!(
                "`{name}` came with glibc {major}.{minor}, so this does not run on all systems from {oldest} on"
            );
            Some(Diagnostic::numbered(severity?, Warning::NewerGlibc.number(), span, message))
        };
        product.report.newer_symbols.iter().filter_map(warn).collect()
    }

    fn library(&self) -> Option<&LoadedModule> {
        self.modules.iter().find(|module| module.kind == ModuleKind::Library)
    }

    fn prepare_path(&self) -> Result<PathBuf, Diagnostic> {
        let unnamed = ImageName::default();
        let name = self.modules.last().map_or(&unnamed, |main| &main.settings.image_name);
        let path = match self.library() {
            Some(library) if self.job.target().is_bare_metal() => {
                let message =
                    "shared libraries are not supported on a target without an operating system";
                return Err(Diagnostic::error(self.model[library.unit].span, message));
            }
            Some(_) => self.job.library_path(name),
            None => self.job.program_path(name),
        };
        self.protect_sources(&path)?;
        self.job
            .backend
            .companions(&path)
            .iter()
            .flatten()
            .try_for_each(|it| self.protect_sources(it))?;
        if let Some(folder) = path.parent().filter(|_| self.job.project.is_some()) {
            // Lazarus makes it. Writing the output reports the cause if this fails.
            _ = std::fs::create_dir_all(folder);
        }
        Ok(path)
    }

    /// What a module's `{$linklib}`, `{$librarypath}` and `{$link}` directives name.
    fn add_link_inputs(
        &self,
        module: &LoadedModule,
        settings: &mut Settings,
    ) -> Result<(), Diagnostic> {
        let directives = &module.settings;
        settings.libraries.extend(directives.libraries.iter().map(|library| library.text.clone()));
        settings.library_folders.extend(self.search.directive_folders(&directives.library_paths));
        for directive in &directives.objects {
            settings.objects.extend(self.object(directive, module)?);
        }
        Ok(())
    }

    /// fpc leaves an object for each unit, which a program may name. That stands for no file.
    fn object(
        &self,
        directive: &SourcePath,
        module: &LoadedModule,
    ) -> Result<Option<PathBuf>, Diagnostic> {
        let (SourcePath { text, span, .. }, search) = (directive, self.search);
        let units = search.owners.settings(search.owners.of(module.file));
        let mut folders = vec![search.files.folder_of(span.file).into()];
        folders.extend([&units.current_folder, &self.job.units.current_folder].map(PathBuf::from));
        folders.extend(search.directive_folders(&module.settings.object_paths));
        folders.extend(self.job.object_folders.iter().chain(&units.unit_folders).cloned());
        let find = |name: &str| folders.iter().find_map(|folder| search.files.find(folder, name));
        let object = find(text).or_else(|| find(&format!("{text}.o")));
        let stem = text.strip_suffix(".o").unwrap_or(text);
        let is_named = |it: &LoadedModule| {
            self.model.text(self.model[it.unit].name).eq_ignore_ascii_case(stem)
        };
        if object.is_some() || self.modules.iter().any(is_named) {
            return Ok(object);
        }
        let error = Diagnostic::error(*span, format!("cannot find the object file `{text}`"));
        Err(error.with_hint("name its folder with -Fo"))
    }

    /// Refuses an output that is a source file, under whatever name.
    fn protect_sources(&self, output: &Path) -> Result<(), Diagnostic> {
        let identity = |path: &Path| {
            path.metadata().ok().filter(|it| it.is_file()).map(|it| (it.dev(), it.ino()))
        };
        let Some(target) = identity(output) else { return Ok(()) };
        let project_files = self.job.project.iter().flat_map(|it| &it.files).map(PathBuf::as_path);
        let sources: Vec<_> = self.model.sources.paths().chain(project_files).collect();
        match sources.into_par_iter().find_first(|path| identity(path) == Some(target)) {
            Some(source) => {
                let message =
                    format!("the output would overwrite the source file {}", source.display());
                Err(Diagnostic::error(Span::NONE, message).with_hint("name another output with -o"))
            }
            None => Ok(()),
        }
    }
}
