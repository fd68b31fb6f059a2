//! Builds a program, reports on that, and runs it.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ExitCode, ExitStatus};

use driver::backend::{self, Board};
use driver::{Compiler, Fault, Job};
use tempfile::TempDir;

use crate::arguments::Options;
use crate::{report, status_line};

/// As in a shell, a program that a signal ends has this status plus the signal's number.
pub const SIGNAL_STATUS: i32 = 128;

pub struct Builder<'a> {
    pub compiler: &'a mut Compiler,
    pub options: &'a Options,
}

pub struct Built {
    /// The error is the exit status of a build that has failed, and said why.
    pub program: Result<PathBuf, u8>,
    pub inputs: Vec<PathBuf>,
    pub commands_start: Option<std::time::SystemTime>,
}

impl Builder<'_> {
    pub fn compile(&mut self, job: &Job) -> ExitCode {
        let outcome = status_line::compile(job, self.compiler);
        report::outcome(&outcome, self.options, true).map_or(ExitCode::SUCCESS, ExitCode::from)
    }

    /// Builds a program in the folder, if it can lie anywhere.
    pub fn build_in(&mut self, folder: &Path, job: &mut Job) -> Result<Built, Fault> {
        if !job.is_output_expected() {
            let mut name = job.main.file_stem().unwrap_or("program".as_ref()).to_owned();
            name.push(job.target().system.program_suffix());
            job.output = Some(folder.join(name));
        }
        let outcome = status_line::compile(job, self.compiler);
        let failure = report::outcome(&outcome, self.options, false);
        let program = match (failure, outcome.output.filter(|_| !outcome.is_library)) {
            (Some(status), _) => Err(status),
            (None, program) => {
                Ok(program.ok_or_else(|| format!("{} is not a program", job.main.display()))?)
            }
        };
        Ok(Built { program, inputs: outcome.inputs, commands_start: outcome.commands_start })
    }

    /// A program for a chip is built for the emulator.
    pub fn build_to_run(&mut self, folder: &Path, job: &mut Job) -> Result<Built, Fault> {
        job.backend.board = Board::Qemu;
        self.build_in(folder, job)
    }

    /// Builds in a temporary folder, runs the program there, and passes on its exit status.
    pub fn run(&mut self, mut job: Job, arguments: &[OsString]) -> Result<u8, Fault> {
        let folder = temporary_folder()?;
        match self.build_to_run(folder.path(), &mut job)?.program {
            Ok(program) => {
                Ok(start(&job, &program, arguments)?.wait().map(status_of).map_err(cannot_run)?)
            }
            Err(status) => Ok(status),
        }
    }
}

pub fn start(job: &Job, program: &Path, arguments: &[OsString]) -> Result<Child, String> {
    let mut command = backend::launcher(job.target(), program)
        .map_err(|error| format!("{}; {}", error.message, error.hint.unwrap_or_default()))?;
    command.args(arguments).spawn().map_err(cannot_run)
}

fn cannot_run(error: std::io::Error) -> String {
    format!("cannot run the program: {error}")
}

pub fn status_of(status: ExitStatus) -> u8 {
    let code = status.code().or(status.signal().map(|signal| SIGNAL_STATUS + signal));
    code.map_or(report::ERROR_STATUS, |code| code as u8)
}

pub fn temporary_folder() -> Result<TempDir, String> {
    tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))
}
