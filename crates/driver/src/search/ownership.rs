//! Whose options a file is compiled with.
//!
//! A unit belongs to the package in whose folders its real path lies, however it was found, and
//! otherwise to the user. But fpc compiles whatever source it finds in a project's own folders, so
//! those are the project's.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use source::{Diagnostic, FileId, Span};
use target::Library;

use super::{Distribution, Package, Widgetset, library, signposts};
use crate::disk::RUNTIME;
use crate::message_filter::MessageFilter;
use crate::{Job, UnitSettings};

/// The index of a package, or none for the user.
pub type Owner = Option<usize>;

pub struct Owners<'a> {
    job: &'a Job,
    /// The runtime, a project's packages, and then the library.
    packages: Vec<Package>,
    pub library: Library,
    /// The parts of the library that are not installed.
    pub absent: Vec<Distribution>,
    /// The real paths of a project's own folders.
    project_folders: Vec<PathBuf>,
    /// The modules and include files of packages.
    files: Mutex<FxHashMap<FileId, usize>>,
    /// For each package, whether one of its files is in use.
    in_use: Vec<AtomicBool>,
    /// For each folder of units, the packages that have it.
    holders: FxHashMap<PathBuf, Vec<usize>>,
}

impl<'a> Owners<'a> {
    pub fn new(job: &'a Job) -> Result<Self, Diagnostic> {
        let refuse = |message| Diagnostic::error(Span::NONE, message);
        let runtime = UnitSettings { unit_folders: vec![RUNTIME.into()], ..Default::default() };
        let mut packages = vec![Package::new(runtime, true)];
        packages.extend(job.project.iter().flat_map(|it| it.packages.clone()));
        packages.extend(signposts::follow(job)?);
        let mut absent = Vec::new();
        for distribution in [Distribution::Fpc, Distribution::Lazarus] {
            let Some(root) = distribution.find(job).map_err(refuse)? else {
                absent.push(distribution);
                continue;
            };
            packages.extend(distribution.packages(&root, job.target()));
            if distribution == Distribution::Lazarus {
                let usual = Widgetset::usual(job.target()).package(&root).ok().map(Ok);
                let package = job.widgetset.map(|it| it.package(&root)).or(usual);
                packages.extend(package.transpose().map_err(refuse)?);
            }
        }
        let own = job.units.unit_folders.iter().map(PathBuf::as_path).chain(job.main.parent());
        let project_folders =
            own.filter(|_| job.project.is_some()).flat_map(Path::canonicalize).collect();
        let mut holders: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, package) in packages.iter().enumerate() {
            package
                .settings
                .unit_folders
                .iter()
                .for_each(|it| holders.entry(it.clone()).or_default().push(index));
        }
        holders.values_mut().for_each(Vec::dedup);
        let (files, in_use) = (Mutex::default(), packages.iter().map(|_| false.into()).collect());
        Ok(Owners {
            job,
            packages,
            library: job.library(),
            absent,
            project_folders,
            files,
            in_use,
            holders,
        })
    }

    /// The owner of the unit in this file, which the module `user` is the first to use.
    pub fn at(&self, path: &Path, user: FileId) -> Owner {
        if path.starts_with(RUNTIME) {
            return self.holder_of_original(path).or(Some(0));
        }
        if let Some(index) = self.packages.iter().position(|it| it.generates(path)) {
            return Some(index);
        }
        let real = path.canonicalize().ok()?;
        let is_in = |folders: &[PathBuf]| folders.iter().any(|it| Some(&**it) == real.parent());
        let holders = real.parent().and_then(|folder| self.holders.get(folder));
        let holder = self.among(holders.cloned().unwrap_or_default(), &real, user);
        if is_in(&self.project_folders) && !self.is_library(holder) {
            return None;
        }
        let lister =
            || self.packages.iter().position(|it| it.listed_units.iter().any(|it| it == path));
        // A package also compiles the stray units that it uses, unless the program can find them.
        let count = self.job.project.as_ref().map_or(0, |it| it.packages.len());
        let is_lent = || self.packages.iter().any(|it| is_in(&it.lent_folders));
        holder
            .or_else(lister)
            .or_else(|| self.of(user).filter(|it| (1..=count).contains(it) && !is_lent()))
    }

    /// Packages may share a folder. A unit is then that of the one that lists it, or that uses it.
    fn among(&self, holders: Vec<usize>, real: &Path, user: FileId) -> Owner {
        if let [only] = holders[..] {
            return Some(only);
        }
        let lists = |&index: &usize| {
            let listed = self.packages[index].listed_units.iter();
            let mut namesakes = listed.filter(|it| it.file_name() == real.file_name());
            namesakes.any(|it| it.canonicalize().is_ok_and(|it| it == real))
        };
        let lister = holders.iter().copied().find(lists);
        let users = self.of(user).filter(|it| holders.contains(it) && !self.is_library(Some(*it)));
        lister.or(users).or(holders.first().copied())
    }

    /// A replacement belongs to the package of the unit that it replaces, whose files it includes.
    fn holder_of_original(&self, replacement: &Path) -> Owner {
        let name = library::replaced_by(replacement)?;
        let holds =
            |it: &Package| it.settings.unit_folders.iter().any(|it| it.join(name).is_file());
        self.packages.iter().position(|it| it.is_library && holds(it))
    }

    pub fn record(&self, file: FileId, owner: Owner) {
        if let Some(index) = owner {
            self.in_use[index].store(true, Ordering::Relaxed);
            // Threads come to an include file that packages share in any order.
            self.files.lock().entry(file).and_modify(|it| *it = index.min(*it)).or_insert(index);
        }
    }

    pub fn of(&self, file: FileId) -> Owner {
        self.files.lock().get(&file).copied()
    }

    pub fn is_library(&self, owner: Owner) -> bool {
        owner.is_some_and(|index| self.packages[index].is_library)
    }

    pub fn settings(&self, owner: Owner) -> &UnitSettings {
        owner.map_or(&self.job.units, |index| &self.packages[index].settings)
    }

    pub fn filter(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        let package = self.of(diagnostic.span.file).map(|index| &self.packages[index]);
        filter(&self.job.messages, package, diagnostic)
    }

    pub fn into_holdings(self) -> Holdings {
        let Owners { job, packages, files, .. } = self;
        Holdings { messages: job.messages.clone(), packages, files: files.into_inner() }
    }

    /// The folders of all packages, in the order of search.
    pub fn folders(&self) -> Vec<&Path> {
        let is_in_use = |index: usize| self.in_use[index].load(Ordering::Relaxed);
        let (last, first): (Vec<_>, Vec<_>) = (0..self.packages.len())
            .partition(|&index| self.packages[index].is_last_until_used && !is_in_use(index));
        let packages = first.into_iter().chain(last).map(|index| &self.packages[index]);
        packages
            .flat_map(|it| it.settings.unit_folders.iter().chain(&it.lent_folders))
            .map(PathBuf::as_path)
            .collect()
    }

    /// The main units that Lazarus would write for packages, with their texts.
    pub fn generated_units(&self) -> impl Iterator<Item = &(PathBuf, String)> {
        self.packages.iter().flat_map(|it| &it.generated_unit)
    }

    /// fpc finds a package's unit through its unit file, even if no search path has its source.
    pub fn listed_unit(&self, name: &str) -> Option<PathBuf> {
        let packages = self.packages.iter().filter(|it| !it.is_library);
        let mut listed = packages.flat_map(|it| &it.listed_units);
        let is_named =
            |path: &Path| path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name));
        listed.find(|path| is_named(path) && path.is_file()).cloned()
    }
}

/// Whose each file has turned out to be.
#[derive(Default)]
pub struct Holdings {
    messages: MessageFilter,
    packages: Vec<Package>,
    files: FxHashMap<FileId, usize>,
}

impl Holdings {
    fn package(&self, file: FileId) -> Option<&Package> {
        self.files.get(&file).map(|&index| &self.packages[index])
    }

    pub fn is_library(&self, file: FileId) -> bool {
        self.package(file).is_some_and(|it| it.is_library)
    }

    pub fn filter(&self, diagnostic: Diagnostic) -> Option<Diagnostic> {
        filter(&self.messages, self.package(diagnostic.span.file), diagnostic)
    }
}

/// A message as the user gets it. The library gets no warnings.
fn filter(
    messages: &MessageFilter,
    package: Option<&Package>,
    it: Diagnostic,
) -> Option<Diagnostic> {
    match package {
        Some(Package { is_library: true, .. }) => Some(it).filter(Diagnostic::is_error),
        Some(Package { messages: Some(own), .. }) => own.apply(it).filter(|it| messages.shows(it)),
        _ => messages.apply(it),
    }
}
