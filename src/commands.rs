//! What each command does.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use driver::backend::{self, Board};
use driver::{Fault, Goal, Job, Outcome};
use target::Target;
use tempfile::TempDir;

use crate::arguments::{BoardName, ChipOptions, Command, EmitKind, Options, only_bare_metal};
use crate::request::{Request, own_path};
use crate::{inputs, junit, new_project, report, status_line, test_program};

/// As in a shell, a program that a signal ends has this status plus the signal's number.
const SIGNAL_STATUS: i32 = 128;

/// The error is about the command line itself.
pub fn execute(request: Request) -> Result<ExitCode, String> {
    let (command, flags) = match request {
        Request::Command { command, fpc_flags } => (*command, fpc_flags),
        Request::Print(text) => {
            report::print(&text);
            return Ok(ExitCode::SUCCESS);
        }
    };
    let (options, result) = match &command {
        Command::Build { file, output, emit, board, options } => {
            let job = options.job(Goal::Build, file.as_deref(), output.clone(), &flags);
            (options, job.and_then(|job| build(job, *emit, *board, options)))
        }
        Command::Check { file, all_bodies, options, .. } => {
            let goal = if *all_bodies { Goal::CheckAllBodies } else { Goal::Check };
            (
                options,
                options.job(goal, file.as_deref(), None, &flags).map(|job| compile(&job, options)),
            )
        }
        Command::Run { file, options, arguments } => {
            let job = options.job(Goal::Build, file.as_deref(), None, &flags);
            (options, job.and_then(|job| Ok(run(job, options, arguments)?.into())))
        }
        Command::Flash { file, chip, options } => {
            let job = options.job(Goal::Build, file.as_deref(), None, &flags);
            (options, job.and_then(|job| Ok(flash(job, chip, options)?.into())))
        }
        Command::Test { files, filter, junit, options } => {
            (options, test(files, filter.clone(), junit.as_deref(), options, &flags))
        }
        Command::New { name, kind } => {
            report::print(&new_project::create(name, *kind)?);
            return Ok(ExitCode::SUCCESS);
        }
        Command::AsFpc { folder, options } => {
            let job = options.job(Goal::Check, Some(Path::new("")), None, &flags);
            let advice =
                job.and_then(|job| Ok(driver::stand_in::set_up(folder, &own_path(), &job)?));
            (options, advice.map(|advice| report::print(&advice)).map(|()| ExitCode::SUCCESS))
        }
        Command::Targets => {
            Target::all().iter().for_each(|target| report::print(&describe(target)));
            return Ok(ExitCode::SUCCESS);
        }
    };
    let is_stdout_free = matches!(command, Command::Build { .. } | Command::Check { .. });
    Ok(result.unwrap_or_else(|fault| {
        report::outcome(&Outcome::refused(fault), options, is_stdout_free);
        report::ERROR_STATUS.into()
    }))
}

fn build(
    mut job: Job,
    emit: Option<EmitKind>,
    board: Option<BoardName>,
    options: &Options,
) -> Result<ExitCode, Fault> {
    if board.is_some() && !job.target().bare_metal {
        return Err(only_bare_metal("--board").into());
    }
    job.backend.emit = emit.map(Into::into).unwrap_or_default();
    job.backend.board = board.map(Into::into).unwrap_or_default();
    Ok(compile(&job, options))
}

fn compile(job: &Job, options: &Options) -> ExitCode {
    let outcome = status_line::compile(job);
    let failure = report::outcome(&outcome, options, true);
    // The process is about to end, which frees it faster.
    std::mem::forget(outcome);
    failure.map_or(ExitCode::SUCCESS, ExitCode::from)
}

fn test(
    files: &[PathBuf],
    filter: Option<OsString>,
    report: Option<&Path>,
    options: &Options,
    flags: &[String],
) -> Result<ExitCode, Fault> {
    report.map_or(Ok(()), junit::check_place)?;
    let (folder, (project, units)) = (temporary_folder()?, inputs::tests(files)?);
    let (main, journal) = (folder.path().join("tests.pas"), folder.path().join("journal"));
    let mut job =
        options.job(Goal::Build, Some(project.as_deref().unwrap_or(&main)), None, flags)?;
    write(
        &main,
        test_program::source(&units, !job.target().bare_metal, report.and(Some(&journal)))?,
    )?;
    job.replace_main(main);
    job.units.unit_folders.extend(units.iter().filter_map(|unit| unit.parent().map(PathBuf::from)));
    let status = run(job, options, filter.as_slice())?;
    if let Some(path) = report {
        _ = path.parent().map(std::fs::create_dir_all);
        write(path, junit::report(&std::fs::read(journal).unwrap_or_default(), status == 0))?;
    }
    Ok(status.into())
}

fn write(path: &Path, text: String) -> Result<(), String> {
    std::fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn temporary_folder() -> Result<TempDir, String> {
    tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))
}

/// Builds a program in the folder, if it can lie anywhere. The inner error is the exit status of a
/// build that has failed, and said why.
fn build_in(folder: &Path, job: &mut Job, options: &Options) -> Result<Result<PathBuf, u8>, Fault> {
    if !job.is_output_expected() {
        job.output = Some(folder.join(job.main.file_stem().unwrap_or("program".as_ref())));
    }
    let outcome = status_line::compile(job);
    if let Some(status) = report::outcome(&outcome, options, false) {
        return Ok(Err(status));
    }
    let program = outcome.output.filter(|_| !outcome.is_library);
    Ok(Ok(program.ok_or_else(|| format!("{} is not a program", job.main.display()))?))
}

fn flash(mut job: Job, chip: &ChipOptions, options: &Options) -> Result<u8, Fault> {
    if !job.target().bare_metal {
        return Err(String::from("name the chip: --target=esp32c3 or --target=esp32").into());
    }
    let (flasher, folder) = (chip.flasher(&job)?, temporary_folder()?);
    match build_in(folder.path(), &mut job, options)? {
        Ok(executable) => flasher.write(&executable, folder.path()).map(|()| 0),
        Err(status) => Ok(status),
    }
}

/// Builds in a temporary folder, runs the program there, and passes on its exit status.
fn run(mut job: Job, options: &Options, arguments: &[OsString]) -> Result<u8, Fault> {
    let folder = temporary_folder()?;
    job.backend.board = Board::Qemu;
    let executable = match build_in(folder.path(), &mut job, options)? {
        Ok(executable) => executable,
        Err(status) => return Ok(status),
    };
    let mut command = backend::launcher(job.target(), &executable)
        .map_err(|error| format!("{}; {}", error.message, error.hint.unwrap_or_default()))?;
    let status = command
        .args(arguments)
        .status()
        .map_err(|error| format!("cannot run the program: {error}"))?;
    let code = status.code().or(status.signal().map(|signal| SIGNAL_STATUS + signal));
    Ok(code.map_or(report::ERROR_STATUS, |code| code as u8))
}

fn describe(target: &Target) -> String {
    let state = match backend::missing_packages(target).join(" ") {
        missing if !missing.is_empty() => format!("needs: apt-get install {missing}"),
        _ if target.is_host() => "ready (default)".into(),
        _ => "ready".into(),
    };
    format!("{:9} {:26} {state}", target.name, target.triple)
}
