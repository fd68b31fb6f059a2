//! Finds units and include files, and decides which options each unit is compiled with.

mod files;
mod library;
mod ownership;
mod signposts;
mod supplements;
mod trail;
mod translations;
mod unit_files;
mod unsaved;
mod version;
mod widgetsets;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use pascal_check::{FoundUnit, UnitRequest};
use pascal_syntax::{IncludeRequest, Options, SourcePath};
use rustc_hash::FxHashMap;
use source::{Diagnostic, Diagnostics, FileId, Span};
use target::Cpu;

pub use self::files::Files;
pub use self::library::{Distribution, Package, is_library_unit, lazarus_version, units_in};
pub use self::ownership::Holdings;
use self::ownership::{Owner, Owners};
pub use self::signposts::replace;
pub use self::trail::Trail;
pub use self::unsaved::{Unsaved, real_path};
pub use self::version::library_at;
pub use self::widgetsets::Widgetset;
use crate::backend::{self, Emit};
use crate::disk::RUNTIME;
use crate::resources::form_include;
use crate::{Job, facts};

pub const UNIT_EXTENSIONS: [&str; 3] = ["pp", "pas", "p"];
const PYTHON_EXTENSIONS: [&str; 2] = ["py", "npy"];
const INCLUDE_EXTENSIONS: [&str; 4] = ["", ".inc", ".pp", ".pas"];

/// The units that no file of the user's can stand in for.
const BUILT_IN_UNITS: [&str; 2] = ["system", "objpas"];

/// How alike two names must be for one to be offered for the other, from 0 to 1.
const LIKENESS: f64 = 0.75;

pub struct Search<'a> {
    pub files: Files<'a>,
    pub job: &'a Job,
    pub owners: Owners<'a>,
    /// The errors in forms that include files were to be made from.
    pub faults: Diagnostics,
    /// Each module's include files.
    includes: Mutex<FxHashMap<FileId, Vec<FileId>>>,
    pub build_facts: FxHashMap<String, String>,
}

impl<'a> Search<'a> {
    pub fn new(job: &'a Job, files: Files<'a>) -> Result<Self, Diagnostic> {
        if let Some(text) = job.project.as_ref().and_then(|it| it.main_text.as_deref()) {
            files.invent(&job.main, text);
        }
        let owners = Owners::new(job)?;
        owners.generated_units().for_each(|(path, text)| _ = files.invent(path, &**text));
        let build_facts = facts::build_facts(job.target(), owners.library, &job.backend.caller);
        Ok(Search {
            files,
            job,
            owners,
            faults: Diagnostics::new(),
            includes: Mutex::default(),
            build_facts,
        })
    }

    /// Reads the main file, and gives the options that it starts with.
    pub fn main_module(&self) -> Result<(FileId, Options), Diagnostic> {
        let (file, owner) = self.load_module(&self.job.main, FileId::NONE, Span::NONE)?;
        let mut implied_units = self.job.implied_units.clone();
        let names_lines = self.job.debug_info && !self.job.target().is_bare_metal();
        implied_units.extend(names_lines.then(|| "lineinfo".into()));
        let lacks_c_library =
            self.job.target().is_bare_metal() && self.job.backend.emit == Emit::Executable;
        implied_units.extend(lacks_c_library.then(|| "Freestanding".into()));
        Ok((file, Options { implied_units, ..self.options(owner) }))
    }

    fn load_module(
        &self,
        path: &Path,
        user: FileId,
        usage: Span,
    ) -> Result<(FileId, Owner), Diagnostic> {
        let file = self.files.load(path).map_err(|error| unreadable(path, &error, usage))?;
        let owner = self.owners.at(path, user);
        self.owners.record(file, owner);
        Ok((file, owner))
    }

    fn options(&self, owner: Owner) -> Options {
        let (settings, target) = (self.owners.settings(owner), self.job.target());
        let predefined = settings.predefined(target, self.owners.library).into_iter();
        let is_compact = self.job.class_mode() == model::ClassMode::Compact;
        let predefined =
            predefined.chain(is_compact.then(|| ("WAGER_COMPACT_CLASSES".into(), None)));
        let predefined = predefined.chain(backend::board_defines(&self.job.backend));
        let lacks_console = target.is_windows()
            && self.job.backend.image.header.is_graphical == Some(true)
            && !self.owners.is_library(owner);
        let predefined = predefined.filter(|(name, _)| !lacks_console || name != "CONSOLE");
        let is_kept = |(name, _): &(String, _)| {
            !settings.undefined.iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let defines = predefined.filter(is_kept).chain(settings.language.defines.iter().cloned());
        Options {
            defines: defines.collect(),
            has_image_header: target.format == target::ObjectFormat::Coff,
            has_asm_register_lists: matches!(target.cpu, Cpu::Arm32 | Cpu::Aarch64),
            ..settings.language.clone()
        }
    }

    /// The folders that directives name, each relative to the file that it stands in.
    pub fn directive_folders(&self, paths: &[SourcePath]) -> Vec<PathBuf> {
        let folder =
            |it: &SourcePath| self.files.resolve(self.files.folder_of(it.span.file), &it.text);
        paths.iter().filter_map(folder).collect()
    }

    /// The user's modules look in the user's folders first, and the library's in the library. In a
    /// project, a module's own folder counts only after those that Lazarus names.
    pub fn unit_folders(&self, module: FileId, paths: &[SourcePath]) -> Vec<Cow<'_, Path>> {
        let (owner, units) = (self.owners.of(module), &self.job.units);
        let main_folder = self.job.main.parent().unwrap_or(Path::new(""));
        let users = [main_folder]
            .into_iter()
            .chain(units.unit_folders.iter().map(PathBuf::as_path))
            .collect();
        let own = self.owners.settings(owner).unit_folders.iter().map(PathBuf::as_path).collect();
        let (current, beside) = (vec![&*units.current_folder], vec![self.files.folder_of(module)]);
        let shared = self.owners.folders();
        let groups = match (owner, &self.job.project) {
            _ if module == FileId::NONE || self.owners.is_library(owner) => vec![shared, users],
            (_, None) => {
                let spare = self.job.spare_folders.iter().map(PathBuf::as_path).collect();
                vec![beside, users, current, shared, spare]
            }
            (None, Some(_)) => vec![current, users, beside, shared],
            (Some(_), Some(_)) => vec![own, beside, users, shared],
        };
        let named = self.directive_folders(paths).into_iter().map(Cow::Owned);
        named.chain(groups.into_iter().flatten().map(Cow::Borrowed)).collect()
    }

    /// The first of the folders that has the unit, or that Lazarus would write it to.
    fn unit_in(&self, folders: &[Cow<Path>], name: &str) -> Option<PathBuf> {
        let names = UNIT_EXTENSIONS.map(|it| format!("{name}.{it}"));
        let folded = names.each_ref().map(|it| it.to_lowercase());
        let is_named =
            |path: &&PathBuf| path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name));
        let generated: Vec<_> =
            self.owners.generated_units().map(|it| &it.0).filter(is_named).collect();
        folders.iter().find_map(|folder| {
            let generated = generated.iter().copied().find(|path| path.parent() == Some(folder));
            let find = || {
                self.files
                    .may_hold(folder, &folded)
                    .then(|| names.iter().find_map(|it| self.files.find(folder, it)))?
            };
            generated.cloned().or_else(find)
        })
    }

    pub fn has_unit(&self, request: &UnitRequest) -> bool {
        self.unit_path(request).is_some()
    }

    pub fn supplement(&self, unit: &str) -> Option<&'static str> {
        supplements::supplement(unit, self.owners.library)
    }

    pub fn python_module(&self, name: &str, importer: FileId) -> Option<FileId> {
        self.files.load(&self.python_path(name, importer)?).ok()
    }

    /// A file of the Python library that is bundled, by its path there.
    pub fn bundled_python(&self, path: &str) -> Option<FileId> {
        let path = Path::new(RUNTIME).join("python").join(path);
        crate::disk::is_file(&path).then(|| self.files.load(&path).ok())?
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
        let ours = || self.unit_in(&[Path::new(RUNTIME).into()], request.name);
        if BUILT_IN_UNITS.iter().any(|name| name.eq_ignore_ascii_case(request.name)) {
            return ours();
        }
        let folders = self.unit_folders(request.module, request.paths);
        let path = match request.path {
            Some(path) => folders.iter().find_map(|folder| self.files.find(folder, path))?,
            None => self
                .unit_in(&folders, request.name)
                .or_else(|| self.owners.listed_unit(request.name))?,
        };
        if !self.owners.is_library(self.owners.at(&path, request.module)) {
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
        let folders = self.unit_folders(request.module, request.paths);
        let compiled = format!("{}.ppu", request.name);
        if let Some(path) = folders.iter().find_map(|folder| self.files.find(folder, &compiled)) {
            return error.with_hint(format!(
                "{} is fpc's compiled form of it, but wager needs the source; name its folder with -Fu",
                path.display()
            ));
        }
        if let Some(name) = self.similar_unit(request) {
            return error.with_spelling(&name);
        }
        error.with_hint(match self.owners.absent.first() {
            Some(distribution) => {
                let (package, option) = distribution.remedy();
                format!(
                    "name its folder with -Fu; if it is a library unit, run \
                     `apt-get install {package}` or give {option}=FOLDER"
                )
            }
            None => "name its folder with -Fu".into(),
        })
    }

    fn similar_unit(&self, request: &UnitRequest) -> Option<String> {
        let wanted = request.name.to_lowercase();
        let mut candidates = Vec::new();
        for folder in self.unit_folders(request.module, request.paths) {
            let listing = self.files.listing(&folder);
            let names = listing.names.keys().filter_map(|name| name.rsplit_once('.'));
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
        let (file, owner) = self.load_module(&path, request.module, request.span)?;
        if is_python(&path) {
            return Ok(FoundUnit::Foreign(file));
        }
        let is_library = self.owners.is_library(owner);
        let companion = library::companion(request.name, self.job).filter(|_| is_library);
        Ok(FoundUnit::Pascal { file, options: self.options(owner), is_library, companion })
    }

    pub fn include(&self, request: &IncludeRequest) -> Option<FileId> {
        let owner = self.owners.of(request.module);
        let is_library = self.owners.is_library(owner);
        let mut folders = vec![self.files.folder_of(request.from).to_path_buf()];
        folders.extend(self.directive_folders(request.paths));
        let settings = self.owners.settings(owner);
        folders.extend(settings.include_folders.iter().cloned());
        folders.push(self.files.folder_of(request.module).into());
        let current = Some(&settings.current_folder);
        folders.extend(current.filter(|it| !is_library || it.is_absolute()).cloned());
        folders.extend(self.job.spare_folders.iter().filter(|_| !is_library).cloned());
        let replacement =
            library::replacement(request.name, self.job.target()).filter(|_| is_library);
        let path = replacement.or_else(|| {
            let mut names = INCLUDE_EXTENSIONS.iter().map(|it| format!("{}{it}", request.name));
            names.find_map(|name| folders.iter().find_map(|folder| self.files.find(folder, &name)))
        });
        let made = (!is_library).then(|| self.form_include(request, path.as_deref())).flatten();
        let file = made.or_else(|| self.files.load(&path?).ok())?;
        self.owners.record(file, owner);
        self.includes.lock().entry(request.module).or_default().push(file);
        Some(file)
    }

    /// Makes a module's `.lrs` file from its form if there is none, or if lazbuild would renew it.
    fn form_include(&self, request: &IncludeRequest, found: Option<&Path>) -> Option<FileId> {
        let module = self.files.sources.path(request.module);
        let form = form_include::source(module, request.name, &self.files)?;
        let is_renewed = self.job.project.is_some() && self.owners.of(request.module).is_none();
        if found.is_some_and(|it| !is_renewed || !form_include::is_stale(it, &form)) {
            return None;
        }
        let text = form_include::text(&form, &self.files).map_err(|fault| self.faults.push(fault));
        Some(self.files.invent(&form.with_extension("lrs"), text.unwrap_or_default()))
    }
}

pub fn is_python(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| PYTHON_EXTENSIONS.iter().any(|known| it.eq_ignore_ascii_case(known)))
}

pub fn unreadable(path: &Path, error: &std::io::Error, usage: Span) -> Diagnostic {
    Diagnostic::error(usage, format!("cannot read {}: {error}", path.display()))
}
