//! The `.lpk` packages that a project requires, directly or through one another.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::document::{Element, folder_of, with_root};
use super::options::{Place, WIDGETSET};
use crate::search::{Package, children};
use crate::{UnitSettings, flags};

/// The packages that are in the library's table already.
const BUILT_IN: [&str; 5] = ["fcl", "lazutils", "freetypelaz", "lclbase", "lcl"];

/// How many folders deep package files are looked for.
const SEARCH_DEPTH: usize = 5;

/// What a package gives to those that require it.
#[derive(Clone, Default)]
pub struct Usage {
    pub flags: Vec<String>,
    pub include_folders: Vec<PathBuf>,
}

pub struct Packages {
    pub loaded: Vec<Package>,
    /// The package files that were read.
    pub files: Vec<PathBuf>,
    /// By lower-case name. A package that is being loaded gives nothing yet.
    usages: FxHashMap<String, Usage>,
    /// Where package files are looked for, in order.
    roots: Vec<PathBuf>,
}

impl Packages {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        Packages { loaded: Vec::new(), files: Vec::new(), usages: FxHashMap::default(), roots }
    }

    /// Loads the packages of a list, and gives what they pass on together.
    pub fn require(&mut self, list: Element, place: &Place) -> Result<Usage, String> {
        let mut all = Usage::default();
        // An FPMake package is part of Free Pascal's library.
        for item in list.items().filter(|item| item.value("DependencyType") != Some("FPMake")) {
            let Some(name) = item.value("PackageName") else { continue };
            let stated = item.value("DefaultFilename").map(|path| place.path(path));
            let usage = self.usage(name, stated.filter(|path| path.is_file()), place)?;
            extend_without_repeats(&mut all.flags, usage.flags);
            extend_without_repeats(&mut all.include_folders, usage.include_folders);
        }
        Ok(all)
    }

    fn usage(
        &mut self,
        name: &str,
        stated: Option<PathBuf>,
        place: &Place,
    ) -> Result<Usage, String> {
        let key = name.to_lowercase();
        if BUILT_IN.contains(&key.as_str()) {
            let flags = ["-dLCL".into(), format!("-dLCL{WIDGETSET}")];
            return Ok(Usage {
                flags: if key == "lcl" { flags.into() } else { Vec::new() },
                ..Usage::default()
            });
        }
        if let Some(usage) = self.usages.get(&key) {
            return Ok(usage.clone());
        }
        let file_name = format!("{key}.lpk");
        let below = |roots: &[PathBuf]| roots.iter().find_map(|root| find_below(root, &file_name));
        let repository = || repository_of(place.project).and_then(|root| below(&[root]));
        let found = || below(&self.roots).or_else(|| registered(name)).or_else(repository);
        let path = stated.or_else(found).ok_or_else(|| {
            format!(
                "cannot find the package `{name}`; name the folder of {file_name} with --packages"
            )
        })?;
        self.usages.insert(key.clone(), Usage::default());
        let usage = self.load(&path, place)?;
        self.usages.insert(key, usage.clone());
        Ok(usage)
    }

    pub fn load(&mut self, path: &Path, requirer: &Place) -> Result<Usage, String> {
        let folder = folder_of(path);
        let place = Place { folder: folder.canonicalize().unwrap_or(folder), ..*requirer };
        self.files.push(path.into());
        with_root(path, |root| {
            let package = root.at("Package");
            let mut usage = self.require(package.at("RequiredPkgs"), &place)?;
            let settings = settings(package, &usage, &place)
                .map_err(|it| format!("{}: {it}", path.display()))?;
            let is_library = place.lazarus.is_some_and(|root| place.folder.starts_with(root));
            self.loaded.push(Package::new(settings, is_library));
            usage.flags.extend(place.custom_flags(package.value("UsageOptions/CustomOptions")));
            usage.include_folders.extend(place.folders(package.value("UsageOptions/IncludePath")));
            let given = |name| package.at("UsageOptions").value(name);
            usage.flags.extend(place.link_flags(given("LibraryPath"), given("LinkerOptions")));
            let script = place.conditionals(package.at("CompilerOptions"));
            usage.flags.extend(place.scripted_flags(&script, "usage"));
            let scripted = script.get("usageincpath").map(String::as_str);
            usage.include_folders.extend(place.folders(scripted));
            Ok(usage)
        })
    }
}

fn settings(package: Element, inherited: &Usage, place: &Place) -> Result<UnitSettings, String> {
    let options = package.at("CompilerOptions");
    let mut job = crate::Job::default();
    job.units.unit_folders.push(place.folder.clone());
    place.add_folders(options, &mut job.units);
    place
        .flags(options, package.value("Name").unwrap_or_default())
        .iter()
        .chain(&inherited.flags)
        .try_for_each(|flag| flags::apply(flag, &mut job))?;
    let mut units = job.units;
    units.include_folders.extend(inherited.include_folders.iter().cloned());
    // fpc finds a listed unit through its unit file, even if no search path has its folder.
    let listed = package.at("Files").items().filter_map(|item| item.value("Filename"));
    let folders = listed
        .map(|name| folder_of(&place.path(name)))
        .filter(|it| !is_for_another_system(it, place));
    extend_without_repeats(&mut units.unit_folders, folders.collect());
    units.include_folders.extend(units.unit_folders.iter().cloned());
    units.unit_folders =
        units.unit_folders.iter().filter_map(|it| it.canonicalize().ok()).collect();
    Ok(units)
}

fn is_for_another_system(folder: &Path, place: &Place) -> bool {
    const OTHERS: [&str; 10] =
        ["win32", "win64", "wince", "windows", "carbon", "cocoa", "qt", "qt5", "gtk", "gtk3"];
    let inner = folder.strip_prefix(&place.folder).unwrap_or(Path::new(""));
    inner.iter().any(|part| OTHERS.iter().any(|other| part.eq_ignore_ascii_case(other)))
}

fn extend_without_repeats<T: PartialEq>(list: &mut Vec<T>, additions: Vec<T>) {
    for addition in additions {
        if !list.contains(&addition) {
            list.push(addition);
        }
    }
}

/// The package of this name that the user has opened in Lazarus.
fn registered(name: &str) -> Option<PathBuf> {
    let links = std::env::home_dir()?.join(".lazarus/packagefiles.xml");
    let found = with_root(&links, |root| {
        let is_named =
            |it: &Element| it.value("Name").is_some_and(|it| it.eq_ignore_ascii_case(name));
        let named = root.at("UserPkgLinks").items().filter(is_named);
        Ok(named.filter_map(|it| it.value("Filename")).map(PathBuf::from).find(|it| it.is_file()))
    });
    found.ok()?
}

/// The root of the Git working tree that holds a file.
fn repository_of(file: &Path) -> Option<PathBuf> {
    file.canonicalize().ok()?.ancestors().find(|it| it.join(".git").exists()).map(PathBuf::from)
}

/// The shallowest file of this name under a folder. Links to folders are not followed.
fn find_below(root: &Path, name: &str) -> Option<PathBuf> {
    let mut level = vec![root.to_path_buf()];
    for _ in 0..SEARCH_DEPTH {
        let entries: Vec<_> = level.iter().flat_map(|folder| children(folder)).collect();
        let matches = entries.iter().filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
        if let Some(path) = matches.map(|entry| entry.path()).min() {
            return Some(path);
        }
        let folders = entries.iter().filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
        level = folders.map(|entry| entry.path()).collect();
    }
    None
}
