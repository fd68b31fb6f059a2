//! Lazarus projects: turns an `.lpi` or `.lpk` file into a job, as lazbuild turns it into calls
//! of fpc.
//!
//! The files are read into a graph of members. Their scripts then run, from the bottom up. After
//! that any member's settings can be asked for, which is all that a macro does.

mod catalogue;
mod commands;
mod document;
mod graph;
mod macros;
mod modes;
mod options;
mod package;
mod resources;
mod script;
mod text;
mod view;
mod workspace;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use self::catalogue::Catalogue;
pub use self::commands::Command;
use self::document::Shelf;
use self::graph::{Graph, Member, TOP};
use self::modes::BuildMode;
use self::view::View;
use self::workspace::Workspace;
use crate::fault::Fault;
use crate::flags::located;
use crate::resources::Described;
use crate::search::{Distribution, Package, Widgetset};
use crate::{Choices, Job};

/// What a job knows from a project beyond flags.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Project {
    /// The `.lpi` and `.lpk` files that were read.
    pub files: Vec<PathBuf>,
    /// Each comes before those that it requires.
    pub packages: Vec<Package>,
    /// The text of the main file, if Lazarus would generate it.
    pub main_text: Option<String>,
    /// What the project's own `.res` file stands for.
    pub resources: Vec<Described>,
    /// They run in the caller's process, with its streams.
    #[serde(skip)]
    pub after: Vec<Command>,
}

pub fn is_project(path: &Path) -> bool {
    has_extension(path, "lpi") || has_extension(path, "lpk")
}

/// The files that a project or a package names as its own. A project's main file comes first.
pub fn listed_files(path: &Path) -> Vec<PathBuf> {
    let (shelf, folder) = (Shelf::default(), path.parent().unwrap_or(path));
    let Ok(root) = shelf.open(path) else { return Vec::new() };
    let units = root.at("ProjectOptions/Units").list("Unit").enumerate();
    // An old project also lists the files that were merely open.
    let units =
        units.filter(|(index, it)| *index == 0 || it.is_on("IsPartOfProject")).map(|it| it.1);
    let all = units.chain(root.at("Package/Files").list("Item"));
    all.filter_map(|it| Some(located(folder, it.value("Filename")?))).collect()
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Fills in a job whose main file is a project or a package. The choices come after its settings.
pub fn open(job: &mut Job, choices: &Choices) -> Result<(), Fault> {
    let shelf = Shelf::default();
    let workspace = load(job, choices, &shelf)?;
    let (top, blank) = (workspace.view(TOP), job.clone());
    let mut outcome = describe(top, job, choices);
    _ = workspace.output.set(std::path::absolute(job.output_path()).unwrap_or_default());
    if !choices.runs_commands {
        return outcome;
    }
    let before = commands_before(top)?;
    if !before.is_empty() {
        // They may write option files, and make folders that a search path matches.
        before.iter().try_for_each(Command::run)?;
        *job = blank;
        outcome = describe(top, job, choices);
    }
    if let Some(project) = &mut job.project {
        project.after.extend(Command::read(top, "ExecuteAfter")?);
    }
    outcome
}

fn describe(top: View, job: &mut Job, choices: &Choices) -> Result<(), Fault> {
    let workspace = top.workspace;
    let files = workspace.graph.members.iter().map(|it| it.body.file().into()).collect();
    let mut project = Project { files, ..Project::default() };
    job.backend.target = workspace.target;
    job.widgetset = widgetset(top, job)?;
    if top.member.is_project() {
        (job.main, job.output) = (top.main_file()?, Some(top.target_file()?));
        project.resources = resources::described(top)?;
    } else {
        (job.main, project.main_text) = package::main_unit(top);
    }
    options::apply(top, job)?;
    project.packages =
        top.required().map(|it| package::describe(it, job)).collect::<Result<_, _>>()?;
    settle_output(job, &top.member.folder);
    choices.apply(job)?;
    job.project = Some(project);
    Ok(())
}

fn load<'a>(job: &Job, choices: &Choices, shelf: &'a Shelf) -> Result<Workspace<'a>, Fault> {
    let root = shelf.open(&job.main)?;
    let (mode, top) = if has_extension(&job.main, "lpi") {
        let (mode, options) = modes::choose(root, choices.build_mode.as_deref(), shelf)?;
        (mode, Member::project(root, options))
    } else {
        (BuildMode::default(), Member::package(root)?)
    };
    let lazarus = Distribution::Lazarus.find(job)?;
    let catalogue =
        Catalogue::new(shelf, &top.folder, &choices.package_folders, lazarus.as_deref());
    Workspace::new(
        Graph::load(top, &catalogue, shelf, choices.spares_packages)?,
        mode,
        choices,
        job,
    )
}

/// A project that does not use the LCL may name any widgetset.
fn widgetset(top: View, job: &Job) -> Result<Option<&'static Widgetset>, Fault> {
    let name = top.workspace.widgetset_name();
    if top.workspace.graph.named("LCL").is_none() {
        return Ok(job.widgetset);
    }
    let mut additions = top.workspace.mode.additions("IDEMacro", top.member.name);
    let stated = additions.find(|it| it.attribute("Value") == Some(&name));
    let refuse = |cause| {
        stated.unwrap_or(top.member.options).fault(cause).with_hint("choose one with --widgetset")
    };
    Widgetset::named(&name).map(Some).map_err(refuse)
}

/// Makes the project's output one path, which the command line can then replace or move.
fn settle_output(job: &mut Job, folder: &Path) {
    job.output = job.output.is_some().then(|| folder.join(job.output_path()));
    (job.output_folder, job.unit_output_folder) = (None, None);
}

/// A package is finished before anything that requires it starts.
fn commands_before(top: View) -> Result<Vec<Command>, Fault> {
    let mut commands = Vec::new();
    for package in top.required().rev() {
        commands.extend(Command::read(package, "ExecuteBefore")?);
        commands.extend(Command::read(package, "ExecuteAfter")?);
    }
    commands.extend(Command::read(top, "ExecuteBefore")?);
    Ok(commands)
}
