//! `-iV`, `-iTP` and the other questions that Makefiles and Lazarus ask a compiler.

use target::Target;

use crate::facts::{FPC_DATE, FPC_VERSION};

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
