//! What each command does.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use driver::backend;
use driver::{Compiler, Fault, Goal, Job};
use target::{System, Target};

use crate::arguments::{BoardName, ChipOptions, Command, EmitKind, only_bare_metal};
use crate::request::{Request, own_path};
use crate::running::{Builder, temporary_folder};
use crate::{inputs, junit, new_project, report, test_program, watching};

/// The error is about the command line itself.
pub fn execute(request: Request, compiler: &mut Compiler) -> Result<ExitCode, String> {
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
            (options, job.and_then(|job| build(job, *emit, *board, Builder { compiler, options })))
        }
        Command::Check { file, all_bodies, options, .. } => {
            let goal = if *all_bodies { Goal::CheckAllBodies } else { Goal::Check };
            (
                options,
                options
                    .job(goal, file.as_deref(), None, &flags)
                    .map(|job| Builder { compiler, options }.compile(&job)),
            )
        }
        Command::Run { file, options, watch: true, arguments } => {
            let describe = || options.job(Goal::Build, file.as_deref(), None, &flags);
            (options, watching::run(&describe, Builder { compiler, options }, arguments))
        }
        Command::Run { file, options, watch: false, arguments } => {
            let job = options.job(Goal::Build, file.as_deref(), None, &flags);
            (
                options,
                job.and_then(|job| Ok(Builder { compiler, options }.run(job, arguments)?.into())),
            )
        }
        Command::Flash { file, chip, options } => {
            let job = options.job(Goal::Build, file.as_deref(), None, &flags);
            (
                options,
                job.and_then(|job| Ok(flash(job, chip, Builder { compiler, options })?.into())),
            )
        }
        Command::Test { files, filter, junit, options } => (
            options,
            test(files, filter.clone(), junit.as_deref(), Builder { compiler, options }, &flags),
        ),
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
        Command::Lsp { .. } => return lsp::serve(),
        Command::Resident => {
            let ended = driver::resident::serve().map(|()| ExitCode::SUCCESS);
            return ended.map_err(|error| format!("only a build can start this command: {error}"));
        }
        Command::Targets => {
            Target::all().iter().for_each(|target| report::print(&describe(target)));
            return Ok(ExitCode::SUCCESS);
        }
    };
    let is_stdout_free = matches!(command, Command::Build { .. } | Command::Check { .. });
    Ok(result.unwrap_or_else(|fault| report::fault(fault, options, is_stdout_free).into()))
}

fn build(
    mut job: Job,
    emit: Option<EmitKind>,
    board: Option<BoardName>,
    mut builder: Builder,
) -> Result<ExitCode, Fault> {
    if board.is_some() && !job.target().is_bare_metal() {
        return Err(only_bare_metal("--board").into());
    }
    job.backend.emit = emit.map(Into::into).unwrap_or_default();
    job.backend.board = board.map(Into::into).unwrap_or_default();
    Ok(builder.compile(&job))
}

fn test(
    files: &[PathBuf],
    filter: Option<OsString>,
    report: Option<&Path>,
    mut builder: Builder,
    flags: &[String],
) -> Result<ExitCode, Fault> {
    report.map_or(Ok(()), junit::check_place)?;
    let (folder, (project, units)) = (temporary_folder()?, inputs::tests(files)?);
    let (main, journal) = (folder.path().join("tests.pas"), folder.path().join("journal"));
    let mut job =
        builder.options.job(Goal::Build, Some(project.as_deref().unwrap_or(&main)), None, flags)?;
    write(
        &main,
        test_program::source(
            &units,
            job.target().system == System::Linux,
            report.and(Some(&journal)),
        )?,
    )?;
    job.replace_main(main);
    job.units.unit_folders.extend(units.iter().filter_map(|unit| unit.parent().map(PathBuf::from)));
    let status = builder.run(job, filter.as_slice())?;
    if let Some(path) = report {
        _ = path.parent().map(std::fs::create_dir_all);
        write(path, junit::report(&std::fs::read(journal).unwrap_or_default(), status == 0))?;
    }
    Ok(status.into())
}

fn write(path: &Path, text: String) -> Result<(), String> {
    std::fs::write(path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

fn flash(mut job: Job, chip: &ChipOptions, mut builder: Builder) -> Result<u8, Fault> {
    if !job.target().is_bare_metal() {
        return Err(String::from("name the chip: --target=esp32c3 or --target=esp32").into());
    }
    let (flasher, folder) = (chip.flasher(&job)?, temporary_folder()?);
    match builder.build_in(folder.path(), &mut job)?.program {
        Ok(executable) => flasher.write(&executable, folder.path()).map(|()| 0),
        Err(status) => Ok(status),
    }
}

fn describe(target: &Target) -> String {
    let state = match backend::missing_packages(target).join(" ") {
        missing if !missing.is_empty() => format!("needs: apt-get install {missing}"),
        _ if target.is_host() => "ready (default)".into(),
        _ => "ready".into(),
    };
    format!("{:9} {:26} {state}", target.name, target.triple)
}
