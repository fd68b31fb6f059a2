//! `-iV`, `-iTP` and the other questions that Makefiles and Lazarus ask a compiler.

use std::path::Path;

use target::Target;

use crate::Job;
use crate::facts::{FPC_DATE, FPC_VERSION};
use crate::search::Distribution;

/// Answers the letters after `-i`, which may hold several questions.
pub fn answer_query(letters: &str, target: &Target) -> Result<String, String> {
    let host = Target::host();
    let answers = [
        ("D", FPC_DATE.into()),
        ("V", FPC_VERSION.into()),
        ("W", FPC_VERSION.into()),
        ("SO", host.fpc_os.to_lowercase()),
        ("SP", host.fpc_cpu.into()),
        ("TO", target.fpc_os.to_lowercase()),
        ("TP", target.fpc_cpu.into()),
    ];
    if letters.is_empty() {
        let version = env!("CARGO_PKG_VERSION");
        return Ok(format!(
            "wager {version}, for Free Pascal {FPC_VERSION} code, on {}",
            target.name
        ));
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
pub fn describe_setup(target: &Target, compiler: &Path) -> String {
    let mut lines = vec![
        format!("Compiler: {}", compiler.display()),
        "Hint: wager reads fpc.cfg only if it is named after an @".into(),
    ];
    lines.extend(target.defines().into_iter().map(|define| match define.value {
        Some(value) => format!("Macro {} set to {value}", define.name),
        None => format!("Macro defined: {}", define.name),
    }));
    let root = Distribution::Fpc.root(&Job::default());
    let packages = root.iter().flat_map(|root| Distribution::Fpc.packages(root, target));
    let folders = packages.flat_map(|it| it.settings.unit_folders).filter(|it| it.is_dir());
    lines.extend(folders.map(|folder| format!("Using unit path: {}/", folder.display())));
    lines.join("\n")
}
