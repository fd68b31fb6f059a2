//! Lazarus projects: turns an `.lpi` or `.lpk` file into a job.

mod additions;
mod document;
mod options;
mod packages;
mod resources;
mod script;

use std::path::{Path, PathBuf};

use source::Sources;

use self::additions::{Additions, PROJECT};
use self::document::{Element, folder_of, with_root};
use self::options::{Place, WIDGETSET, program_flags};
use self::packages::Packages;
use crate::search::{Distribution, Files};
use crate::{Job, flags};

/// What the user says about a project beside its file.
#[derive(Clone, Debug, Default)]
pub struct ProjectChoices {
    pub build_mode: Option<String>,
    /// Further folders under which `.lpk` files lie.
    pub package_folders: Vec<PathBuf>,
}

/// If the job's main file is a project or a package, fills in the job from it. The error is a
/// message for the user.
pub fn open_project(job: &mut Job, choices: &ProjectChoices) -> Result<(), String> {
    let path = job.main.clone();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "lpi" && extension != "lpk" {
        return choices
            .build_mode
            .as_ref()
            .map_or(Ok(()), |_| Err("only a Lazarus project has build modes".into()));
    }
    let (sources, lazarus) = (Sources::new(), Distribution::Lazarus.root(job));
    let files = Files::new(&sources);
    let place = Place {
        folder: folder_of(&path),
        files: &files,
        target: job.target(),
        lazarus: lazarus.as_deref(),
        project: &path,
        additions: Additions::NONE,
    };
    let mut roots = choices.package_folders.clone();
    roots.extend([place.folder.clone()].into_iter().chain(lazarus.clone()));
    let mut packages = Packages::new(roots);
    if extension == "lpk" {
        packages.load(&path, &place)?;
        job.main = place.path(&with_root(&path, |root| Ok(main_unit(root, &path)))?);
    } else {
        with_root(&path, |root| {
            read_project(root, choices, &place, &mut packages, job)
                .map_err(|it| format!("{}: {it}", path.display()))
        })?;
    }
    job.packages = packages.loaded;
    job.project_files = packages.files.into_iter().chain([path]).collect();
    Ok(())
}

/// Lazarus keeps a unit that uses all the others. It has the package's name, unless one is marked.
fn main_unit(root: Element, package: &Path) -> String {
    let marked = root.at("Package/Files").items().find(|it| it.value("Type") == Some("Main Unit"));
    let usual = package.with_extension("pas");
    let usual = usual.file_name().unwrap_or_default().to_string_lossy();
    marked.and_then(|it| it.value("Filename")).unwrap_or(&usual).into()
}

fn read_project(
    root: Element,
    choices: &ProjectChoices,
    place: &Place,
    packages: &mut Packages,
    job: &mut Job,
) -> Result<(), String> {
    let project = root.at("ProjectOptions");
    let mode = build_mode(root, choices.build_mode.as_deref())?;
    let (options, additions) = (mode.options, Additions::new(root, mode.name));
    let place = &Place { folder: place.folder.clone(), additions, ..*place };
    let main = project.at("Units").items().nth(project.number("General/MainUnit").unwrap_or(0));
    job.main = place
        .path(main.and_then(|unit| unit.value("Filename")).ok_or("the project has no main file")?);
    refuse_other_widgetset(mode.macros, additions)?;
    job.project_resources = resources::described(project, place)?;
    let usage = packages.require(project.at("RequiredPackages"), place)?;
    place.add_folders(options, &mut job.units);
    job.units.include_folders.extend(usage.include_folders);
    job.backend.library_folders.extend(place.folders(options.value("SearchPaths/Libraries")));
    job.object_folders.extend(place.folders(options.value("SearchPaths/ObjectPath")));
    job.output = options.value("Target/Filename").map(|name| place.path(name));
    let mut all_flags =
        usage.flags.into_iter().chain(program_flags(options)).chain(place.flags(options, PROJECT));
    all_flags.try_for_each(|flag| flags::apply(&flag, job))
}

struct BuildMode<'a> {
    name: &'a str,
    options: Element<'a>,
    macros: Element<'a>,
}

/// The mode of this name, or else the first, whose settings stand outside the list.
fn build_mode<'a>(root: Element<'a>, wanted: Option<&str>) -> Result<BuildMode<'a>, String> {
    let list = root.at("ProjectOptions/BuildModes").items();
    let modes: Vec<_> = list.filter_map(|mode| Some((mode.attribute("Name")?, mode))).collect();
    let (name, mode) = match wanted {
        None => (modes.first().map_or("Default", |first| first.0), Element::ABSENT),
        Some(wanted) => {
            *modes.iter().find(|it| it.0.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
                let names: Vec<_> = modes.iter().map(|mode| mode.0).collect();
                format!("there is no build mode `{wanted}`; the project has: {}", names.join(", "))
            })?
        }
    };
    let (options, macros) = match mode.at("CompilerOptions") {
        own if own.exists() => (own, mode.at("MacroValues")),
        _ => (root.at("CompilerOptions"), root.at("ProjectOptions/MacroValues")),
    };
    Ok(BuildMode { name, options, macros })
}

fn refuse_other_widgetset(macros: Element, additions: Additions) -> Result<(), String> {
    const MACRO: &str = "LCLWidgetType";
    let setting = macros.items().find(|it| it.attribute("Name") == Some(MACRO));
    let setting = additions.macro_value(MACRO).or(setting.and_then(|it| it.attribute("Value")));
    match setting.filter(|&name| name != WIDGETSET) {
        Some(name) => {
            Err(format!("this build mode wants the {name} widgetset; wager has only {WIDGETSET}"))
        }
        None => Ok(()),
    }
}

/// Lazarus makes the folder that a project names for its executable.
pub fn make_output_folder(job: &Job, output: &Path) {
    if let Some(folder) = output.parent().filter(|_| !job.project_files.is_empty()) {
        // Writing the output reports the cause if this fails.
        _ = std::fs::create_dir_all(folder);
    }
}
