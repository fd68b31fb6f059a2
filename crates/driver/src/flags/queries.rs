//! `-iV`, `-iTP` and the other questions that Makefiles and Lazarus ask a compiler.

use std::path::{Path, PathBuf};

use target::Target;

use crate::Job;
use crate::facts::FPC_DATE;
use crate::search::Distribution;

/// The folder that the last `--fpc-source` among a command line's words names.
pub fn named_sources(words: &[String]) -> Option<PathBuf> {
    let named = |(index, word): (usize, &String)| match word.strip_prefix("--fpc-source")? {
        "" => words.get(index + 1).map(PathBuf::from),
        rest => rest.strip_prefix('=').map(PathBuf::from),
    };
    words.iter().enumerate().rev().find_map(named)
}

/// A job with the library that the command line's words choose.
fn job_for(words: &[String]) -> Job {
    Job { fpc_source: named_sources(words), ..Job::default() }
}

/// Answers the letters after `-i`, which may hold several questions.
pub fn answer_query(letters: &str, target: &Target, words: &[String]) -> Result<String, String> {
    let library = job_for(words).library();
    let host = Target::host();
    let answers = [
        ("D", FPC_DATE.into()),
        ("V", library.to_string()),
        ("W", library.to_string()),
        ("SO", host.fpc_os.to_lowercase()),
        ("SP", host.fpc_cpu.into()),
        ("TO", target.fpc_os.to_lowercase()),
        ("TP", target.fpc_cpu.into()),
    ];
    if letters.is_empty() {
        let version = env!("CARGO_PKG_VERSION");
        return Ok(format!("wager {version}, for Free Pascal {library} code, on {}", target.name));
    }
    let (mut rest, mut words) = (letters, Vec::<&str>::new());
    while !rest.is_empty() {
        let row = answers.iter().find(|row| rest.starts_with(row.0));
        let (question, answer) = row.ok_or_else(|| super::unknown(&format!("-i{letters}")))?;
        words.push(answer);
        rest = &rest[question.len()..];
    }
    Ok(words.join(" "))
}

/// What `-va` prints: the lines from which Lazarus learns a compiler's symbols and unit folders.
/// `arguments` are the command line's, and `flags` are those that they stand for.
pub fn describe_setup(
    target: &Target,
    compiler: &Path,
    arguments: &[String],
    flags: &[String],
) -> String {
    let mut lines = vec![
        format!("Compiler: {}", compiler.display()),
        "Hint: wager reads fpc.cfg only if it is named after an @".into(),
    ];
    let job = job_for(arguments);
    let option_files = arguments.iter().filter_map(|word| word.strip_prefix('@'));
    lines.extend(option_files.map(|file| format!("Reading options from file {file}")));
    lines.extend(target.defines(job.library()).into_iter().map(|define| match define.value {
        Some(value) => format!("Macro {} set to {value}", define.name),
        None => format!("Macro defined: {}", define.name),
    }));
    let folders = unit_folders(job, target, flags).into_iter().filter(|it| it.is_dir());
    lines.extend(folders.map(|folder| format!("Using unit path: {}/", folder.display())));
    lines.join("\n")
}

/// The IDE wants to see `system.ppu`, and no source of that name. It finds the library's sources by
/// itself then.
fn unit_folders(mut job: Job, target: &Target, flags: &[String]) -> Vec<PathBuf> {
    // A flag that is wrong is reported by the build that follows.
    flags.iter().for_each(|flag| _ = super::apply(flag, &mut job));
    let mut folders = std::mem::take(&mut job.units.unit_folders);
    if !folders.iter().any(|folder| folder.join("system.ppu").exists()) {
        let root = Distribution::Fpc.root(&job);
        let packages = root.iter().flat_map(|root| Distribution::Fpc.packages(root, target));
        folders.extend(packages.flat_map(|it| it.settings.unit_folders));
    }
    folders
}
