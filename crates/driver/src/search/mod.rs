//! Finds units and include files, and decides which options each unit is compiled with.
//!
//! A unit belongs to the package in whose folders its real path lies, however it was found, and
//! otherwise to the user.

mod files;
mod library;
mod signposts;
mod translations;
mod unit_files;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use pascal_check::{FoundUnit, UnitRequest};
use pascal_syntax::{IncludeRequest, Options, SourcePath};
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Sources, Span};
use target::Cpu;

pub use self::files::{Files, RUNTIME, children, decode, read};
pub use self::library::{Distribution, Package};
use crate::backend::Emit;
use crate::{Job, UnitSettings, facts};

const UNIT_EXTENSIONS: [&str; 3] = ["pp", "pas", "p"];
const PYTHON_EXTENSIONS: [&str; 2] = ["py", "npy"];
const INCLUDE_EXTENSIONS: [&str; 4] = ["", ".inc", ".pp", ".pas"];

/// The units that no file of the user's can stand in for.
const BUILT_IN_UNITS: [&str; 2] = ["system", "objpas"];

/// How alike two names must be for one to be offered for the other, from 0 to 1.
const LIKENESS: f64 = 0.75;

pub struct Search<'a> {
    pub files: Files<'a>,
    job: &'a Job,
    /// The runtime, a project's packages, and then the library.
    packages: Vec<Package>,
    absent: Vec<Distribution>,
    /// The index of each module's package. The user's own modules have none.
    owners: Mutex<FxHashMap<FileId, usize>>,
    /// The library's modules and their include files.
    library_files: Mutex<Vec<FileId>>,
    /// Each module's include files.
    includes: Mutex<FxHashMap<FileId, Vec<FileId>>>,
    build_facts: Arc<FxHashMap<String, String>>,
}

impl<'a> Search<'a> {
    pub fn new(job: &'a Job, sources: &'a Sources) -> Result<Self, Diagnostic> {
        let runtime = UnitSettings { unit_folders: vec![RUNTIME.into()], ..Default::default() };
        let mut packages = vec![Package::new(runtime, true)];
        packages.extend(job.packages.iter().cloned());
        packages.extend(signposts::follow(job)?);
        let mut absent = Vec::new();
        for distribution in [Distribution::Fpc, Distribution::Lazarus] {
            match (distribution.root(job), distribution.chosen_root(job)) {
                (Some(root), _) => packages.extend(distribution.packages(&root, job.target())),
                (None, None) => absent.push(distribution),
                (None, Some(folder)) => {
                    let (option, landmark) = (distribution.remedy().1, distribution.landmark());
                    let message =
                        format!("{option}: there is no {landmark} in {}", folder.display());
                    return Err(Diagnostic::error(Span::NONE, message));
                }
            }
        }
        let build_facts = Arc::new(facts::build_facts(job.target()));
        let (owners, library_files) = Default::default();
        Ok(Search {
            files: Files::new(sources),
            job,
            packages,
            absent,
            owners,
            library_files,
            includes: Mutex::default(),
            build_facts,
        })
    }

    /// Reads the main file, and gives the options that it starts with.
    pub fn main_module(&self) -> Result<(FileId, Options), Diagnostic> {
        let (file, owner) = self.load_module(&self.job.main, Span::NONE)?;
        let mut implied_units = self.job.implied_units.clone();
        let names_lines = self.job.debug_info && !self.job.target().bare_metal;
        implied_units.extend(names_lines.then(|| "lineinfo".into()));
        let lacks_c_library =
            self.job.target().bare_metal && self.job.backend.emit == Emit::Executable;
        implied_units.extend(lacks_c_library.then(|| "Freestanding".into()));
        Ok((file, Options { implied_units, ..self.options(owner) }))
    }

    pub fn is_library_file(&self, file: FileId) -> bool {
        self.library_files.lock().contains(&file)
    }

    fn load_module(&self, path: &Path, usage: Span) -> Result<(FileId, Option<usize>), Diagnostic> {
        let file = self.files.load(path).map_err(|error| unreadable(path, &error, usage))?;
        let owner = self.package_at(path);
        self.owners.lock().extend(owner.map(|index| (file, index)));
        if self.is_library(owner) {
            self.library_files.lock().push(file);
        }
        Ok((file, owner))
    }

    fn package_at(&self, path: &Path) -> Option<usize> {
        if path.starts_with(RUNTIME) {
            return Some(0);
        }
        let real = path.canonicalize().ok()?;
        let folder = real.parent()?;
        self.packages.iter().position(|it| it.settings.unit_folders.iter().any(|it| it == folder))
    }

    fn owner_of(&self, module: FileId) -> Option<usize> {
        self.owners.lock().get(&module).copied()
    }

    fn is_library(&self, owner: Option<usize>) -> bool {
        owner.is_some_and(|index| self.packages[index].is_library)
    }

    fn settings(&self, owner: Option<usize>) -> &UnitSettings {
        owner.map_or(&self.job.units, |index| &self.packages[index].settings)
    }

    fn options(&self, owner: Option<usize>) -> Options {
        let (settings, target) = (self.settings(owner), self.job.target());
        let predefined = target.defines().into_iter().map(|it| (it.name.into(), it.value));
        let is_compact = self.job.class_mode() == model::ClassMode::Compact;
        let predefined =
            predefined.chain(is_compact.then(|| ("WAGER_COMPACT_CLASSES".into(), None)));
        let is_kept = |(name, _): &(String, _)| {
            !settings.undefined.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let defines = predefined.filter(is_kept).chain(settings.language.defines.iter().cloned());
        Options {
            defines: defines.collect(),
            has_asm_register_lists: matches!(target.cpu, Cpu::Arm32 | Cpu::Aarch64),
            build_facts: self.build_facts.clone(),
            ..settings.language.clone()
        }
    }

    /// The folders that directives name, each relative to the file that it stands in.
    pub fn directive_folders(&self, paths: &[SourcePath]) -> Vec<PathBuf> {
        let folder =
            |it: &SourcePath| self.files.resolve(self.files.folder_of(it.span.file), &it.text);
        paths.iter().filter_map(folder).collect()
    }

    /// The user's modules look in the user's folders first, and the library's in the library.
    pub fn unit_folders(&self, module: FileId, paths: &[SourcePath]) -> Vec<PathBuf> {
        let main_folder = self.job.main.parent().unwrap_or(Path::new(""));
        let mut folders = self.directive_folders(paths);
        let is_library = module == FileId::NONE || self.is_library(self.owner_of(module));
        folders.extend((!is_library).then(|| self.files.folder_of(module).into()));
        let users = [main_folder.into()].into_iter().chain(self.job.units.unit_folders.clone());
        let shared = self.packages_in_order().flat_map(|it| it.settings.unit_folders.clone());
        if is_library {
            folders.extend(shared.chain(users));
        } else {
            folders.extend(users.chain([PathBuf::new()]).chain(shared));
        }
        folders
    }

    fn packages_in_order(&self) -> impl Iterator<Item = &Package> {
        let is_in_use = |index| self.owners.lock().values().any(|&owner| owner == index);
        let (last, first): (Vec<_>, Vec<_>) = (0..self.packages.len())
            .partition(|&index| self.packages[index].gives_way && !is_in_use(index));
        first.into_iter().chain(last).map(|index| &self.packages[index])
    }

    fn unit_in(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        UNIT_EXTENSIONS.iter().find_map(|it| self.files.find(folder, &format!("{name}.{it}")))
    }

    pub fn has_unit(&self, request: &UnitRequest) -> bool {
        self.unit_path(request).is_some()
    }

    pub fn python_module(&self, name: &str, importer: FileId) -> Option<FileId> {
        self.files.load(&self.python_path(name, importer)?).ok()
    }

    /// `a.b` is `a/b.py`, or `a/b/__init__.py`.
    fn python_path(&self, name: &str, importer: FileId) -> Option<PathBuf> {
        let stem = name.replace('.', "/");
        let names = PYTHON_EXTENSIONS
            .iter()
            .flat_map(|it| [format!("{stem}.{it}"), format!("{stem}/__init__.{it}")]);
        let names: Vec<String> = names.collect();
        let mut folders =
            self.unit_folders(importer, &[]).into_iter().filter(|it| !it.starts_with(RUNTIME));
        folders.find_map(|folder| names.iter().find_map(|it| self.files.find(&folder, it)))
    }

    fn unit_path(&self, request: &UnitRequest) -> Option<PathBuf> {
        let ours = || self.unit_in(Path::new(RUNTIME), request.name);
        if BUILT_IN_UNITS.iter().any(|name| name.eq_ignore_ascii_case(request.name)) {
            return ours();
        }
        let folders = self.unit_folders(request.module, request.paths);
        let path = match request.path {
            Some(path) => folders.iter().find_map(|folder| self.files.find(folder, path))?,
            None => folders.iter().find_map(|folder| self.unit_in(folder, request.name))?,
        };
        if !self.is_library(self.package_at(&path)) {
            return Some(path);
        }
        let replacement =
            library::replacement(&path.file_name()?.to_string_lossy(), self.job.target());
        replacement.or_else(ours).or(Some(path))
    }

    fn missing_unit(&self, request: &UnitRequest) -> Diagnostic {
        let place = request.path.map(|path| format!(" in `{path}`")).unwrap_or_default();
        let error = Diagnostic::error(
            request.span,
            format!("cannot find the unit `{}`{place}", request.name),
        );
        error.with_hint(match (self.similar_unit(request), self.absent.first()) {
            (Some(name), _) => format!("did you mean `{name}`?"),
            (None, Some(distribution)) => {
                let (package, option) = distribution.remedy();
                format!(
                    "name its folder with -Fu; if it is a library unit, run \
                     `apt-get install {package}` or give {option}=FOLDER"
                )
            }
            (None, None) => "name its folder with -Fu".into(),
        })
    }

    fn similar_unit(&self, request: &UnitRequest) -> Option<String> {
        let wanted = request.name.to_lowercase();
        let mut candidates = Vec::new();
        for folder in self.unit_folders(request.module, request.paths) {
            let listing = self.files.listing(&folder);
            let names = listing.keys().filter_map(|name| name.rsplit_once('.'));
            let units = names
                .filter(|(name, extension)| UNIT_EXTENSIONS.contains(extension) && *name != wanted);
            candidates.extend(units.map(|(name, _)| {
                (strsim::normalized_damerau_levenshtein(name, &wanted), name.to_string())
            }));
        }
        let best = candidates.into_iter().max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)))?;
        (best.0 >= LIKENESS).then_some(best.1)
    }
}

impl Search<'_> {
    pub fn unit(&self, request: &UnitRequest) -> Result<FoundUnit, Diagnostic> {
        // A script that happens to be called math.py hides no unit.
        let path =
            self.unit_path(request).or_else(|| self.python_path(request.name, request.module));
        let path = path.ok_or_else(|| self.missing_unit(request))?;
        let (file, owner) = self.load_module(&path, request.span)?;
        if is_python(&path) {
            return Ok(FoundUnit::Foreign(file));
        }
        let is_library = self.is_library(owner);
        let sequel = library::sequel(request.name, self.job.target()).filter(|_| is_library);
        Ok(FoundUnit::Pascal { file, options: self.options(owner), is_library, sequel })
    }

    pub fn include(&self, request: &IncludeRequest) -> Option<FileId> {
        let owner = self.owner_of(request.module);
        let is_library = self.is_library(owner);
        let mut folders = vec![self.files.folder_of(request.from).to_path_buf()];
        folders.extend(self.directive_folders(request.paths));
        folders.extend(self.settings(owner).include_folders.iter().cloned());
        folders.push(self.files.folder_of(request.module).into());
        folders.extend((!is_library).then(PathBuf::new));
        let replacement =
            library::replacement(request.name, self.job.target()).filter(|_| is_library);
        let path = replacement.or_else(|| {
            let mut names = INCLUDE_EXTENSIONS.iter().map(|it| format!("{}{it}", request.name));
            names.find_map(|name| folders.iter().find_map(|folder| self.files.find(folder, &name)))
        })?;
        let file = self.files.load(&path).ok()?;
        self.library_files.lock().extend(is_library.then_some(file));
        self.includes.lock().entry(request.module).or_default().push(file);
        Some(file)
    }
}

pub fn is_python(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| PYTHON_EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub fn unreadable(path: &Path, error: &std::io::Error, usage: Span) -> Diagnostic {
    Diagnostic::error(usage, format!("cannot read {}: {error}", path.display()))
}
