//! What stands in for fpc's unit files. Makefiles and Lazarus build a unit into one folder, and
//! then name only that folder to the programs that use it. So building a unit leaves a signpost
//! there: the folders of its sources and its flags, one flag on a line.

use std::io::Write;
use std::path::{Path, PathBuf, absolute};

use source::{Diagnostic, Span};

use super::{Package, children, decode, read};
use crate::{Job, UnitSettings, flags};

const EXTENSION: &str = "wager";

/// Leaves the signpost of the job's main unit, if the job names a folder for unit files.
pub fn write<'p>(job: &Job, sources: impl Iterator<Item = &'p Path>) -> Result<(), Diagnostic> {
    let Some(folder) = job.unit_output_folder.as_ref().or(job.output_folder.as_ref()) else {
        return Ok(());
    };
    let flag = |name: &str, folder: &Path| {
        Some(format!("{name}{}", absolute(Path::new(".").join(folder)).ok()?.display()))
    };
    let mut lines: Vec<_> = sources.filter_map(|path| flag("-Fu", path.parent()?)).collect();
    lines.sort();
    lines.dedup();
    let includes = job.units.include_folders.iter().map(PathBuf::as_path).chain([Path::new("")]);
    lines.extend(includes.filter_map(|folder| flag("-Fi", folder)));
    lines.extend(job.language_flags.iter().cloned());
    let path = folder.join(job.main.file_name().unwrap_or_default()).with_extension(EXTENSION);
    let replace = || {
        if lines.iter().any(|line| line.contains(['\n', '\r'])) {
            return Err(std::io::Error::other("a flag or a folder's name holds a line break"));
        }
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{}", lines.join("\n"))?;
        file.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o644))?;
        Ok(file.persist(&path).map(drop)?)
    };
    replace().map_err(|it| {
        Diagnostic::error(Span::NONE, format!("cannot write {}: {it}", path.display()))
    })
}

/// The packages that the signposts in the job's unit folders point to. A folder that the job
/// reaches by itself keeps the job's own flags.
pub fn follow(job: &Job) -> Result<Vec<Package>, Diagnostic> {
    let folders = &job.units.unit_folders;
    let mut posts: Vec<_> =
        folders.iter().flat_map(|it| children(it)).map(|it| it.path()).collect();
    posts.retain(|path| path.extension().is_some_and(|it| it == EXTENSION) && path.is_file());
    posts.sort();
    let main_folder = Path::new(".").join(job.main.parent().unwrap_or(Path::new("")));
    let own: Vec<_> =
        folders.iter().chain([&main_folder]).flat_map(|it| it.canonicalize()).collect();
    let package = |path: &PathBuf| {
        let mut settings = settings(path).map_err(|cause| {
            Diagnostic::error(Span::NONE, format!("cannot read {}: {cause}", path.display()))
                .with_hint("delete it, and build its unit again")
        })?;
        let real = settings.unit_folders.iter().flat_map(|it| it.canonicalize());
        settings.unit_folders = real.filter(|it| !own.contains(it)).collect();
        Ok(Package::new(settings, false))
    };
    posts.iter().map(package).collect()
}

fn settings(path: &Path) -> Result<UnitSettings, String> {
    let text = decode(&read(path).map_err(|error| error.to_string())?);
    let mut settings = UnitSettings::default();
    for line in text.lines() {
        match line.split_at_checked(3) {
            Some(("-Fu", folder)) => settings.unit_folders.push(folder.into()),
            Some(("-Fi", folder)) => settings.include_folders.push(folder.into()),
            _ => flags::apply_to_units(line, &mut settings)?,
        }
    }
    Ok(settings)
}
