//! What stands in for fpc's unit files. Makefiles, fpmake and Lazarus build a unit into one folder,
//! and then name only that folder to the programs that use it. So building a unit leaves a signpost
//! there: the folders of its sources and its flags, one flag on a line.
//!
//! It also leaves a `.ppu` for each unit, which serves where it has been copied to with no signpost.

use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf, absolute};

use model::Model;
use pascal_check::LoadedModule;
use pascal_syntax::SourcePath;
use source::{Diagnostic, Span};

use super::unit_files::{self, UnitFile};
use super::{Distribution, Package, Search, translations};
use crate::disk::{children, decode, read};
use crate::{Job, UnitSettings, unit_flags};

const EXTENSION: &str = "wager";

impl Search<'_> {
    /// Tells later builds of the user's own modules among these, if the job names a folder for
    /// unit files.
    pub fn leave_signpost(
        &self,
        model: &Model,
        modules: &[LoadedModule],
    ) -> Result<(), Diagnostic> {
        let job = self.job;
        let Some(folder) = job.unit_output_folder.as_ref().or(job.output_folder.as_ref()) else {
            return Ok(());
        };
        let own: Vec<_> = modules.iter().filter(|it| self.owners.of(it.file).is_none()).collect();
        let write = |source: &Path, extension, content: io::Result<Vec<u8>>| {
            let path =
                folder.join(source.file_name().unwrap_or_default()).with_extension(extension);
            content.and_then(|it| replace(&path, &it)).map_err(|error| {
                Diagnostic::error(Span::NONE, format!("cannot write {}: {error}", path.display()))
            })
        };
        let flags = own_flags(job);
        let folders = own.iter().map(|module| self.files.folder_of(module.file));
        write(&job.main, EXTENSION, signpost(folders, &flags))?;
        for module in own {
            let source = model.sources.path(module.file);
            write(source, unit_files::EXTENSION, self.unit_file(module, &flags))?;
            if let Some(table) = translations::table(model, module.unit) {
                write(source, translations::EXTENSION, Ok(table.into()))?;
            }
        }
        Ok(())
    }

    fn unit_file(&self, module: &LoadedModule, flags: &[String]) -> io::Result<Vec<u8>> {
        let mut includes = self.includes.lock().remove(&module.file).unwrap_or_default();
        includes.sort_by_key(|&file| self.files.sources.path(file));
        includes.dedup();
        let sources = [module.file].into_iter().chain(includes);
        let mut paths: Vec<_> = sources.map(|file| self.files.sources.path(file).into()).collect();
        let settings = &module.settings;
        paths.extend(settings.resources.iter().filter_map(|it| self.named_file(module, it, "res")));
        paths.extend(settings.objects.iter().filter_map(|it| self.named_file(module, it, "o")));
        let load = |path: &PathBuf| Ok((absolute(path)?, read(path)?));
        let files = paths.iter().map(load).collect::<io::Result<Vec<_>>>()?;
        let files = files.iter().map(|(path, content)| (&**path, &**content)).collect();
        Ok(UnitFile { flags: flags.iter().map(String::as_str).collect(), files }.encode())
    }

    /// What `{$R}` or `{$link}` names, if that lies near the source.
    fn named_file(
        &self,
        module: &LoadedModule,
        name: &SourcePath,
        extension: &str,
    ) -> Option<PathBuf> {
        let stem = self.files.sources.path(module.file).file_stem()?.to_string_lossy();
        let text = name.text.replacen('*', &stem, 1);
        let names = [format!("{text}.{extension}"), text];
        let mut folders =
            [name.span.file, module.file].into_iter().map(|it| self.files.folder_of(it));
        folders.find_map(|folder| names.iter().rev().find_map(|name| self.files.find(folder, name)))
    }
}

fn folder_flag(name: &str, folder: &Path) -> Option<String> {
    Some(format!("{name}{}", absolute(Path::new(".").join(folder)).ok()?.display()))
}

/// Those that the job's units are compiled with, from any working folder.
fn own_flags(job: &Job) -> Vec<String> {
    let includes = job.units.include_folders.iter().map(PathBuf::as_path).chain([Path::new("")]);
    let includes = includes.filter_map(|folder| folder_flag("-Fi", folder));
    includes.chain(job.language_flags.iter().cloned()).collect()
}

fn signpost<'p>(folders: impl Iterator<Item = &'p Path>, flags: &[String]) -> io::Result<Vec<u8>> {
    let mut lines: Vec<_> = folders.filter_map(|folder| folder_flag("-Fu", folder)).collect();
    lines.sort();
    lines.dedup();
    lines.extend_from_slice(flags);
    if lines.iter().any(|line| line.contains(['\n', '\r'])) {
        return Err(io::Error::other("a flag or a folder's name holds a line break"));
    }
    Ok((lines.join("\n") + "\n").into())
}

/// Another build sees the old file or the new one.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(content)?;
    file.as_file().set_permissions(PermissionsExt::from_mode(0o644))?;
    Ok(file.persist(path).map(drop)?)
}

/// The packages that the job's unit folders stand for. Lazarus's own count as the library. A
/// folder that the job reaches by itself keeps the job's own flags.
pub fn follow(job: &Job) -> Result<Vec<Package>, Diagnostic> {
    let folders = &job.units.unit_folders;
    let main_folder = Path::new(".").join(job.main.parent().unwrap_or(Path::new("")));
    let own: Vec<_> =
        folders.iter().chain([&main_folder]).flat_map(|it| it.canonicalize()).collect();
    let lazarus = Distribution::Lazarus.root(job);
    let package = |path: PathBuf| {
        let mut settings = settings(&path, job).map_err(|cause| {
            Diagnostic::error(Span::NONE, format!("cannot read {}: {cause}", path.display()))
                .with_hint("delete it, and build its unit again")
        })?;
        let real = settings.unit_folders.iter().flat_map(|it| it.canonicalize());
        settings.unit_folders = real.filter(|it| !own.contains(it)).collect();
        let is_lazarus =
            |folder: &PathBuf| lazarus.as_ref().is_some_and(|it| folder.starts_with(it));
        let is_library = settings.unit_folders.iter().all(is_lazarus);
        Ok(Package::new(settings, is_library))
    };
    folders.iter().flat_map(|folder| posts(folder)).map(package).collect()
}

/// A folder's signposts, or else its unit files.
fn posts(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = children(folder).map(|entry| entry.path()).collect();
    paths.sort();
    let is_a = |path: &Path, extension| {
        path.extension().is_some_and(|it| it == extension) && path.is_file()
    };
    if paths.iter().any(|path| is_a(path, EXTENSION)) {
        paths.retain(|path| is_a(path, EXTENSION));
    } else {
        paths.retain(|path| is_a(path, unit_files::EXTENSION) && unit_files::is_ours(path));
    }
    paths
}

fn settings(post: &Path, job: &Job) -> io::Result<UnitSettings> {
    let bytes = read(post)?;
    if post.extension().is_some_and(|it| it == EXTENSION) {
        settings_from(decode(&bytes).lines()).map_err(io::Error::other)
    } else {
        unit_files::unpack(&bytes, job.backend.cache.as_deref())
    }
}

pub(super) fn settings_from<'l>(
    lines: impl Iterator<Item = &'l str>,
) -> Result<UnitSettings, String> {
    let mut settings = UnitSettings::default();
    for line in lines {
        match line.split_at_checked(3) {
            Some(("-Fu", folder)) => settings.unit_folders.push(folder.into()),
            Some(("-Fi", folder)) => settings.include_folders.push(folder.into()),
            _ => unit_flags::apply_to_units(line, &mut settings)?,
        }
    }
    Ok(settings)
}
