//! Free Pascal's command-line flags. One that has no meaning here is accepted, and one that fpc
//! does not know either is an error.

mod debugging;
mod files;
mod language;
mod messages;
mod queries;

use std::path::PathBuf;

use target::Target;

pub use self::debugging::keep_debuggable;
pub use self::files::expand_option_files;
pub use self::language::apply_to_units;
pub use self::queries::{answer_query, describe_setup};
use crate::Job;

/// The starts of the flags that concern fpc's own assembler, linker, unit files or screen output.
const WITHOUT_EFFECT: &str = "-a -A -b -B -D -e -f -l -n -p -s -Ur -V -W -x -Oa -Og -OG -Or -Ou -Oo -Op -Os -Ow -OW \
    -FC -FD -Fd -Fe -Ff -FL -FM -Fm -FR -Fr -FW -Fw -Fx -X";

/// Applies one flag, such as `-O2` or `-Fusrc`. The error is a message for the user.
pub fn apply(flag: &str, job: &mut Job) -> Result<(), String> {
    let (name, value) = split(flag);
    match name {
        "-o" => job.output = Some(path(flag, value)?),
        "-FE" => job.output_folder = Some(path(flag, value)?),
        "-FU" => job.unit_output_folder = Some(path(flag, value)?),
        "-Fl" => job.backend.library_folders.extend(language::folders(value)),
        "-Fo" => job.object_folders.extend(language::folders(value)),
        "-Fa" => job.implied_units.extend(value.split(',').map(String::from)),
        "-k" => linker_arguments(value, job),
        "-g" => debugging::apply(value, job),
        "-v" => messages::verbosity(value, job)?,
        "-P" => job.backend.target = target(value)?,
        "-T" if ["linux", "embedded"].contains(&value.to_lowercase().as_str()) => {}
        "-T" => {
            return Err(format!(
                "wager cannot build for the system `{value}`; see `wager targets`"
            ));
        }
        "-E" => job.goal = crate::Goal::Check,
        "-X" if value.starts_with('s') => job.backend.strip = value == "s",
        "-O" if value.starts_with(['-', '0', '1', '2', '3', '4']) => {
            let level = value.trim_start_matches('-').chars().next().and_then(|it| it.to_digit(10));
            job.backend.optimization = level.unwrap_or(0).min(3) as u8;
        }
        "-O" if value.is_empty() => job.backend.optimization = 1,
        "-O" if ["odfa", "onodfa"].contains(&value.to_lowercase().as_str()) => {
            let is_on = value.eq_ignore_ascii_case("odfa");
            job.units.language.switches.flags.set(pascal_syntax::Switch::FLOW_ANALYSIS, is_on);
        }
        _ if WITHOUT_EFFECT.split(' ').any(|start| flag.starts_with(start)) => {}
        _ => {
            apply_to_units(flag, &mut job.units)?;
            job.language_flags.extend((!["-Fu", "-Fi", "-I"].contains(&name)).then(|| flag.into()));
            if let Some((_, levels)) = value.split_once('e').filter(|_| name == "-S") {
                messages::fail_on(levels, job);
            }
        }
    }
    Ok(())
}

/// A flag's name and the value that follows it. The names in the `-F` group have two letters.
fn split(flag: &str) -> (&str, &str) {
    let length = if flag.starts_with("-F") { 3 } else { 2 };
    flag.split_at_checked(length).unwrap_or((flag, ""))
}

fn unknown(flag: &str) -> String {
    format!("unknown option `{flag}`")
}

fn path(flag: &str, value: &str) -> Result<PathBuf, String> {
    if value.is_empty() { Err(format!("`{flag}` needs a path")) } else { Ok(value.into()) }
}

pub fn target(name: &str) -> Result<&'static Target, String> {
    Target::by_name(name).ok_or_else(|| {
        let names: Vec<_> = Target::all().iter().map(|target| target.name).collect();
        format!("there is no target `{name}`; the targets are {}", names.join(", "))
    })
}

fn linker_arguments(text: &str, job: &mut Job) {
    for word in text.split_whitespace() {
        match word.split_at_checked(2) {
            Some(("-l", name)) if !name.is_empty() => job.backend.libraries.push(name.into()),
            Some(("-L", folder)) if !folder.is_empty() => {
                job.backend.library_folders.push(folder.into())
            }
            _ => job.backend.linker_arguments.push(word.into()),
        }
    }
}
