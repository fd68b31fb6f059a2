//! Free Pascal's command-line flags. One that cannot change the program is accepted even if it
//! means nothing here. One that would, and that wager cannot follow, is an error.

mod debugging;
mod files;
mod folders;
mod linking;
mod messages;
mod optimization;
mod queries;
mod windows;

use std::path::{Path, PathBuf};

use target::Target;

pub use self::files::{OptionFiles, expand_option_files};
use self::folders::folders;
pub use self::folders::{fits_pattern, located, matching_folders};
pub use self::queries::{answer_query, describe_setup, named_sources};
use crate::search::Widgetset;
use crate::unit_flags::{self, apply_to_units, split, unknown, unsupported};
use crate::{Goal, Job};

/// The starts of the flags that concern fpc's own assembler, unit files or screen output, or
/// other systems.
const WITHOUT_EFFECT: &str =
    "-a -A -b -B -D -e -l -n -p- -Ur -V -x -FC -FD -Fd -Fe -Ff -FM -Fm -FR -Fr -FW -Fw -Fx";

/// The start of a flag, and what it asks for.
const UNSUPPORTED: [(&str, &str); 6] = [
    ("-pg", "add gprof's counters; profile with perf or valgrind"),
    ("-sh", "write a script that links later"),
    ("-st", "write a script that links later"),
    ("-sr", "stop before registers are allocated"),
    ("-Us", "compile another System unit"),
    ("-t", "choose a subtarget"),
];

/// Applies one flag, such as `-O2` or `-Fusrc`. The error is a message for the user.
pub fn apply(flag: &str, job: &mut Job) -> Result<(), String> {
    apply_in(flag, Path::new(""), job)
}

/// The same for a flag whose paths start from `base`.
pub fn apply_in(flag: &str, base: &Path, job: &mut Job) -> Result<(), String> {
    if let Some((_, wish)) = UNSUPPORTED.iter().find(|row| flag.starts_with(row.0)) {
        return Err(unsupported(flag, wish));
    }
    match split(flag) {
        ("-o", name) => output(flag, name, base, job)?,
        ("-FE", name) => {
            job.output_folder = Some(path(flag, name, base)?);
            job.output = job.output.as_deref().and_then(Path::file_name).map(PathBuf::from);
        }
        ("-FU", name) => job.unit_output_folder = Some(path(flag, name, base)?),
        ("-Fu", list) => job.units.unit_folders.extend(folders(base, list)),
        ("-Fi" | "-I", list) => job.units.include_folders.extend(folders(base, list)),
        ("-Fl", list) => job.backend.library_folders.extend(folders(base, list)),
        ("-Fo", list) => job.object_folders.extend(folders(base, list)),
        ("-FL", name) => job.backend.loader = Some(name.into()),
        ("-Fa", list) => job.implied_units.extend(list.split(',').map(String::from)),
        ("-k", text) => linking::arguments(text, base, job)?,
        ("-X", _) => linking::executable(flag, base, job)?,
        ("-W", "X") => linking::arguments("-z execstack", base, job)?,
        ("-W", letters) => windows::apply(flag, letters, &mut job.backend.image)?,
        ("-O", _) => optimization::apply(flag, job)?,
        ("-g", letters) => debugging::apply(letters, job)?,
        ("-v", letters) => messages::verbosity(letters, job)?,
        ("-P", name) => job.backend.target = target(name)?,
        ("-T", name) => job.system = Some(name.into()),
        ("-E" | "-s", "" | "+") => omit_linking(job),
        ("-E" | "-s", "-") => {}
        ("-f", "PIC" | "pic") => apply_in("-Cg", base, job)?,
        _ if WITHOUT_EFFECT.split(' ').any(|start| flag.starts_with(start)) => {}
        _ => language_flag(flag, job)?,
    }
    Ok(())
}

/// A flag for units, of which a few letters concern the whole job.
fn language_flag(flag: &str, job: &mut Job) -> Result<(), String> {
    apply_to_units(flag, &mut job.units)?;
    job.language_flags.push(flag.into());
    let (name, letters) = split(flag);
    if name == "-C" && unit_flags::omits_linking(letters) {
        omit_linking(job);
    }
    if let Some(size) = unit_flags::stack_size(letters).filter(|_| name == "-C") {
        job.backend.stack_size = Some(size.parse().map_err(|_| unknown(flag))?);
    }
    if let Some((_, levels)) = letters.split_once('e').filter(|_| name == "-S") {
        messages::fail_on(levels, job);
    }
    if name == "-S" && letters.contains('k') {
        job.implied_units.push("fpcylix".into());
    }
    Ok(())
}

fn omit_linking(job: &mut Job) {
    if job.goal == Goal::Build {
        job.goal = Goal::BuildUnits;
    }
}

/// Draws the conclusions that depend on several flags, in whatever order they came.
pub fn settle(job: &mut Job) -> Result<(), String> {
    if let Some(system) = &job.system {
        job.backend.target = on_system(system, job.target())?;
    }
    job.units.processor.check(job.target())?;
    job.widgetset = job.widgetset.or(Widgetset::implied(&job.units));
    job.widgetset.iter().try_for_each(|it| it.check(job.target()))?;
    debugging::keep_debuggable(job);
    windows::reserve_pythons_stack(job);
    let settings = &mut job.backend;
    settings.separates_debug_info &= job.debug_info;
    // As in fpc, what -g adds is not stripped again.
    settings.strip &= !job.debug_info || settings.separates_debug_info;
    if settings.prefers_size {
        settings.optimization = settings.optimization.max(2);
    }
    settings.current_folder.clone_from(&job.units.current_folder);
    Ok(())
}

fn path(flag: &str, name: &str, base: &Path) -> Result<PathBuf, String> {
    if name.is_empty() { Err(format!("`{flag}` needs a path")) } else { Ok(base.join(name)) }
}

/// A name without a folder keeps the folder that the output has so far.
fn output(flag: &str, name: &str, base: &Path, job: &mut Job) -> Result<(), String> {
    let is_in_project = !base.as_os_str().is_empty();
    job.output = Some(match (name.contains('/'), &job.output) {
        (false, Some(former)) if is_in_project => {
            former.with_file_name(path(flag, name, "".as_ref())?)
        }
        _ => path(flag, name, base)?,
    });
    Ok(())
}

pub fn target(name: &str) -> Result<&'static Target, String> {
    Target::by_name(name).ok_or_else(|| {
        let names: Vec<_> = Target::all().iter().map(|target| target.name).collect();
        format!("there is no target `{name}`; the targets are {}", names.join(", "))
    })
}

/// The target with the same processor, and the operating system that fpc knows by this name.
pub fn on_system(system: &str, target: &Target) -> Result<&'static Target, String> {
    target.on_system(system).ok_or_else(|| {
        let cpu = target.fpc_cpu;
        format!("wager cannot build for the system `{system}` on {cpu}; see `wager targets`")
    })
}
