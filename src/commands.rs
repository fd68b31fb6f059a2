//! What each command does.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::ExitCode;

use driver::backend::{self, Board};
use driver::{Goal, Job};
use target::Target;
use tempfile::TempDir;

use crate::arguments::{Command, Options, Request, only_bare_metal, own_path};
use crate::{report, status_line, test_program};

/// As in a shell, a program that a signal ends has this status plus the signal's number.
const SIGNAL_STATUS: i32 = 128;

/// The error is about the command line itself.
pub fn execute(request: Request) -> Result<ExitCode, String> {
    let (command, flags) = match request {
        Request::Command { command, fpc_flags } => (command, fpc_flags),
        Request::Print(text) => {
            report::print(&text);
            return Ok(ExitCode::SUCCESS);
        }
    };
    match command {
        Command::Build { file, output, emit, board, options } => {
            let mut job = options.job(Goal::Build, file, &flags)?;
            job.output = output.or(job.output);
            job.backend.emit = emit.map(Into::into).unwrap_or_default();
            if board.is_some() && !job.target().bare_metal {
                return Err(only_bare_metal("--board"));
            }
            job.backend.board = board.map(Into::into).unwrap_or_default();
            Ok(compile(&job, &options))
        }
        Command::Check { file, all_bodies, options, .. } => {
            let goal = if all_bodies { Goal::CheckAllBodies } else { Goal::Check };
            Ok(compile(&options.job(goal, file, &flags)?, &options))
        }
        Command::Run { file, options, arguments } => {
            run(options.job(Goal::Build, file, &flags)?, &options, &arguments)
        }
        Command::Test { files, filter, options } => test(&files, filter, &options, &flags),
        Command::AsFpc { folder, options } => {
            let job = options.job(Goal::Check, PathBuf::new(), &flags)?;
            report::print(&driver::stand_in::set_up(&folder, &own_path(), &job)?);
            Ok(ExitCode::SUCCESS)
        }
        Command::Targets => {
            Target::all().iter().for_each(|target| report::print(&describe(target)));
            Ok(ExitCode::SUCCESS)
        }
    }
}

fn compile(job: &Job, options: &Options) -> ExitCode {
    let outcome = status_line::compile(job);
    let failure = report::outcome(&outcome, options, true);
    // The process is about to end, which frees it faster.
    std::mem::forget(outcome);
    failure.map_or(ExitCode::SUCCESS, ExitCode::from)
}

fn test(
    units: &[PathBuf],
    filter: Option<OsString>,
    options: &Options,
    flags: &[String],
) -> Result<ExitCode, String> {
    let folder = temporary_folder()?;
    let mut job = options.job(Goal::Build, folder.path().join("tests.pas"), flags)?;
    std::fs::write(&job.main, test_program::source(units, !job.target().bare_metal)?)
        .map_err(|error| format!("cannot write {}: {error}", job.main.display()))?;
    job.units.unit_folders.extend(units.iter().filter_map(|unit| unit.parent().map(PathBuf::from)));
    run(job, options, filter.as_slice())
}

fn temporary_folder() -> Result<TempDir, String> {
    tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))
}

/// Builds in a temporary folder, runs the program there, and passes on its exit status.
fn run(mut job: Job, options: &Options, arguments: &[OsString]) -> Result<ExitCode, String> {
    let folder = temporary_folder()?;
    job.output = Some(folder.path().join(job.main.file_stem().unwrap_or("program".as_ref())));
    job.backend.board = Board::Qemu;
    let executable = {
        let outcome = status_line::compile(&job);
        if let Some(status) = report::outcome(&outcome, options, false) {
            return Ok(status.into());
        }
        outcome.output.ok_or_else(|| format!("{} is not a program", job.main.display()))?
    };
    let mut command = backend::launcher(job.target(), &executable)
        .map_err(|error| format!("{}; {}", error.message, error.hint.unwrap_or_default()))?;
    let status = command
        .args(arguments)
        .status()
        .map_err(|error| format!("cannot run the program: {error}"))?;
    let code = status.code().or(status.signal().map(|signal| SIGNAL_STATUS + signal));
    Ok(code.map_or(ExitCode::FAILURE, |code| ExitCode::from(code as u8)))
}

fn describe(target: &Target) -> String {
    let state = match backend::missing_packages(target).join(" ") {
        missing if !missing.is_empty() => format!("needs: apt-get install {missing}"),
        _ if target.is_host() => "ready (default)".into(),
        _ => "ready".into(),
    };
    format!("{:9} {:26} {state}", target.name, target.triple)
}
