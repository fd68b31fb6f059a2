//! Reads the command line. Free Pascal's flags, which clap cannot express, are set aside first.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, Parser};
use driver::{Choices, flags};
use target::Target;

use crate::arguments::{Command, CommandLine};

pub enum Request {
    Command {
        command: Box<Command>,
        fpc_flags: Vec<String>,
    },
    /// The answer to `-iV` or its like.
    Print(String),
}

/// On `--help` and on a misused long option, clap prints and exits.
pub fn read() -> Result<Request, String> {
    let mut all = std::env::args_os().skip(1);
    let own = all.by_ref().take_while(|word| word != "--").map(|word| {
        word.into_string().map_err(|word| format!("the argument {} is not UTF-8", word.display()))
    });
    let own = own.collect::<Result<Vec<_>, _>>()?;
    let words = flags::expand_option_files(own.clone())?;
    let (fpc_flags, mut words): (Vec<_>, Vec<_>) =
        words.into_iter().partition(|it| is_fpc_flag(it));
    if let Some(answer) = answer_queries(&fpc_flags, &words)? {
        return Ok(Request::Print(answer));
    }
    if fpc_flags.iter().any(|flag| flag == "-va") {
        let setup =
            flags::describe_setup(queried_target(&fpc_flags)?, &own_path(), &own, &fpc_flags);
        if words.iter().all(|word| word.starts_with("--")) {
            return Ok(Request::Print(setup));
        }
        crate::report::print(&setup);
    }
    if stands_in_for_fpc(&words) {
        words.splice(0..0, ["build".into(), "--message-format=fpc".into()]);
    }
    let mut rest = all.peekable();
    let separator = rest.peek().map(|_| "--".into());
    let words = ["wager".into()].into_iter().chain(words).chain(separator).map(OsString::from);
    Ok(Request::Command {
        command: CommandLine::parse_from(words.chain(rest)).command.into(),
        fpc_flags,
    })
}

fn is_fpc_flag(word: &str) -> bool {
    word.starts_with('-') && !word.starts_with("--") && !["-", "-o", "-h", "-V"].contains(&word)
}

/// Whether a file is named, with no command before it. A bare word is a mistyped command.
fn stands_in_for_fpc(words: &[String]) -> bool {
    let is_command =
        |word: &str| word == "help" || CommandLine::command().find_subcommand(word).is_some();
    let is_file = |word: &str| {
        word.contains(['.', '/']) || driver::with_source_extension(word.as_ref()).exists()
    };
    words.first().is_some_and(|first| !is_command(first))
        && words.iter().any(|it| !it.starts_with('-') && is_file(it))
}

pub fn own_path() -> PathBuf {
    std::env::current_exe().unwrap_or_default()
}

fn queried_target(fpc_flags: &[String]) -> Result<&'static Target, String> {
    Choices::target_of(fpc_flags, Target::host())
}

fn answer_queries(fpc_flags: &[String], words: &[String]) -> Result<Option<String>, String> {
    if fpc_flags.iter().any(|flag| flag == "-PB") {
        return Ok(Some(own_path().display().to_string()));
    }
    let target = queried_target(fpc_flags)?;
    let queries = fpc_flags.iter().filter_map(|flag| flag.strip_prefix("-i"));
    let answers =
        queries.map(|it| flags::answer_query(it, target, words)).collect::<Result<Vec<_>, _>>()?;
    Ok((!answers.is_empty()).then(|| answers.join(" ")))
}
