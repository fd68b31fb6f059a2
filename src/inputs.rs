//! The files that a command means when it names a folder, or nothing.

use std::path::{Path, PathBuf};

/// The folder of a project's fpcunit cases.
const TESTS: &str = "tests";

/// A file is itself, and a folder stands for the one project or package in it.
pub fn main_file(named: Option<&Path>) -> Result<PathBuf, String> {
    let path = driver::with_source_extension(named.unwrap_or(Path::new(".")));
    if !path.is_dir() {
        return Ok(path);
    }
    let kinds = [&["lpi"], &["lpk"]].map(|extension| files_in(&path, extension));
    match kinds.iter().find(|files| !files.is_empty()).map_or(&[][..], |files| files) {
        [only] => Ok(only.clone()),
        [] => Err(format!("{} has no .lpi project; name a file", describe(&path))),
        _ => Err(format!("{} has several projects; name one", describe(&path))),
    }
}

/// The project whose settings the tests get, if any, and the units of tests.
pub fn tests(named: &[PathBuf]) -> Result<(Option<PathBuf>, Vec<PathBuf>), String> {
    let (projects, units): (Vec<_>, Vec<_>) =
        named.iter().cloned().partition(|path| path.is_dir() || driver::is_project(path));
    let project = match &projects[..] {
        [] if !units.is_empty() => return Ok((None, units)),
        [] | [_] => main_file(projects.first().map(PathBuf::as_path))?,
        _ => return Err("name only one project".into()),
    };
    let folder = project.with_file_name(TESTS);
    let units = if units.is_empty() { files_in(&folder, &["pas", "pp"]) } else { units };
    match units.is_empty() {
        true => Err(format!("there are no units in {}; name those of the tests", folder.display())),
        false => Ok((Some(project), units)),
    }
}

fn files_in(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let is_wanted = |path: &PathBuf| {
        path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
    };
    let mut files: Vec<_> = entries.map(|entry| entry.path()).filter(is_wanted).collect();
    files.sort();
    files
}

fn describe(folder: &Path) -> String {
    if folder == "." { "this folder".into() } else { format!("the folder {}", folder.display()) }
}
