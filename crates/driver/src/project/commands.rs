//! The commands that a project and its packages run before and after they are compiled.

use std::path::PathBuf;
use std::process::{self, Stdio};

use super::text;
use super::view::View;
use crate::fault::{Excerpt, Fault};

#[derive(Clone, Debug)]
pub struct Command {
    program: String,
    arguments: Vec<String>,
    folder: PathBuf,
    /// Lazarus has made this by then, and commands put files there.
    output_folder: PathBuf,
    place: Excerpt,
}

impl Command {
    /// That of `ExecuteBefore` or `ExecuteAfter`, if it has one that runs on compiling.
    pub fn read(view: View, name: &str) -> Result<Option<Command>, Fault> {
        let tool = view.member.options.at("Other").at(name);
        let (line, element) = view.piece(tool.at("Command"))?;
        let mut words = text::words(&line).into_iter();
        let runs = tool.at("CompileReasons").truth("Compile") != Some(false);
        let Some(program) = words.next().filter(|_| runs) else { return Ok(None) };
        Ok(Some(Command {
            program: program.replace('\\', "/"),
            arguments: words.collect(),
            folder: view.member.folder.clone(),
            output_folder: view.output_folder()?,
            place: element.place(),
        }))
    }

    /// As in Lazarus, no shell reads it. What it prints goes to standard error.
    pub fn run(&self) -> Result<(), Fault> {
        let beside = Some(self.folder.join(&self.program)).filter(|it| it.is_file());
        let mut command = process::Command::new(beside.unwrap_or(self.program.clone().into()));
        command.args(&self.arguments).current_dir(&self.folder);
        command.stdin(Stdio::null()).stdout(std::io::stderr());
        let cause =
            match std::fs::create_dir_all(&self.output_folder).and_then(|()| command.status()) {
                Ok(status) if status.success() => return Ok(()),
                Ok(status) => format!("`{}` failed, with {status}", self.program),
                Err(error) => format!("cannot run `{}`: {error}", self.program),
            };
        Err(self.place.fault(cause).with_hint("to build without it, give --skip-commands"))
    }
}
