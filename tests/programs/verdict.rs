//! Builds and runs one case, and compares what happens with what is expected.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use libtest_mimic::Failed;

use crate::Configuration;
use crate::case::{Case, Expectation, Mark};
use crate::process::{self, Finished};

const BUILD_LIMIT: Duration = Duration::from_secs(600);
const RUN_LIMIT: Duration = Duration::from_secs(60);
const SHOWN_LINES: usize = 24;
/// An error with such words shows a gap in the compiler, not a fault in the program.
const ADMISSIONS: [&str; 6] = [
    "unsupported",
    "not supported",
    "not yet",
    "not implemented",
    "internal error",
    "cannot generate code",
];

pub fn judge(case: &Case, configuration: &Configuration) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let target = configuration.target;
    let (prefix, suffix) = target.system.library_affixes();
    for name in &case.directives.libraries {
        let file = format!("{prefix}{name}{suffix}");
        let source = case.path.with_file_name(name).with_extension("pas");
        let build = compile(case, configuration, &source, &folder.path().join(file))?;
        if !build.status.success() {
            return Err(failure(&format!("the library {name} is not built"), &build));
        }
    }
    let stem = case.path.file_stem().unwrap().display();
    let executable = folder.path().join(format!("{stem}{}", target.system.program_suffix()));
    let build = compile(case, configuration, &case.path, &executable)?;
    match &case.expectation {
        Expectation::Refused(marks) => judge_refusal(case, marks, &build),
        _ if !build.status.success() => Err(failure("not built", &build)),
        Expectation::Builds => Ok(()),
        Expectation::Runs { status, output } => {
            let run = execute(case, configuration, &executable)?;
            // Only the low byte of a Windows program's status gets through Wine.
            if run.status.code() != Some(status & 0xFF) {
                return Err(failure(&format!("expected exit status {status}"), &run));
            }
            let expected =
                fs::read(output).map_err(|error| format!("{}: {error}", output.display()))?;
            compare(&expected, &run.stdout, if target.is_windows() { b"\r" } else { b"" })
        }
    }
}

fn compile(
    case: &Case,
    configuration: &Configuration,
    source: &Path,
    output: &Path,
) -> Result<Finished, Failed> {
    let Configuration { wager, target, level, options, .. } = configuration;
    let mut command = Command::new(wager);
    command.current_dir(case.path.parent().unwrap()).stdin(Stdio::null());
    command.env("WAGER_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    match case.is_unit {
        true => command.arg("check"),
        false => command.arg("build").arg("-o").arg(output),
    };
    command.arg(format!("--target={}", target.name)).arg(level);
    if target.is_bare_metal() {
        command.arg("--board=qemu");
        let chooses = case.directives.options.iter().any(|it| it.ends_with("compact-classes"));
        command.args((!chooses).then_some("--no-compact-classes"));
    }
    if !case.directives.libraries.is_empty() {
        command.arg(format!("-Fl{}", output.parent().unwrap().display()));
    }
    command.args(options).args(&case.directives.options).arg(source);
    Ok(process::run(&mut command, BUILD_LIMIT).map_err(|error| format!("the compiler {error}"))?)
}

/// The program runs in an empty folder, and reads `NAME.in` if there is one.
fn execute(
    case: &Case,
    configuration: &Configuration,
    executable: &Path,
) -> Result<Finished, Failed> {
    let mut command =
        driver::backend::launcher(configuration.target, executable).map_err(|it| it.message)?;
    let folder = executable.parent().unwrap();
    command.current_dir(folder);
    if !case.directives.libraries.is_empty() {
        command.env("LD_LIBRARY_PATH", folder);
    }
    command.stdin(File::open(case.path.with_extension("in")).map_or(Stdio::null(), Stdio::from));
    let limit = case.directives.time_limit.map_or(RUN_LIMIT, |limit| limit.max(RUN_LIMIT));
    Ok(process::run(&mut command, limit).map_err(|error| format!("the program {error}"))?)
}

/// A line may end with `before_line_feed`, which does not count.
fn compare(expected: &[u8], actual: &[u8], before_line_feed: &[u8]) -> Result<(), Failed> {
    let lines = |text: &[u8]| -> Vec<Option<String>> {
        let lines = text.split(|byte| *byte == b'\n');
        let lines = lines.map(|line| line.strip_suffix(before_line_feed).unwrap_or(line));
        lines.map(|line| Some(line.escape_ascii().to_string())).chain([None]).collect()
    };
    let pairs = lines(expected).into_iter().zip(lines(actual)).zip(1..);
    let differences: Vec<_> = (pairs.filter(|((expected, actual), _)| expected != actual))
        .take(SHOWN_LINES / 3)
        .map(|((expected, actual), line)| {
            let [expected, actual] = [expected, actual].map(|it| it.unwrap_or("(the end)".into()));
            format!("line {line}\n  expected: {expected}\n    actual: {actual}")
        })
        .collect();
    if differences.is_empty() { Ok(()) } else { Err(differences.join("\n").into()) }
}

fn judge_refusal(case: &Case, marks: &[Mark], build: &Finished) -> Result<(), Failed> {
    let errors = errors(&build.stderr);
    if build.status.code() != Some(1) || errors.is_empty() {
        return Err(failure("not refused", build));
    }
    if marks.is_empty() {
        let admits =
            |error: &&str| ADMISSIONS.iter().any(|it| error.lines().next().unwrap().contains(it));
        let is_genuine = !errors.iter().all(admits);
        return if is_genuine {
            Ok(())
        } else {
            Err(failure("refused only as unsupported", build))
        };
    }
    let place = format!("{}:", case.path.file_name().unwrap().display());
    let line_of = |error: &str| error.split_once(&place)?.1.split(':').next()?.parse().ok();
    for Mark { line, comment, text } in marks {
        let fits = |error: &&str| {
            line_of(error) == Some(*line) && error.replace(comment, "").contains(text)
        };
        if !errors.iter().any(fits) {
            let there = errors.iter().find(|error| line_of(error) == Some(*line));
            let found = there.map_or("none there", |error| error.trim_end());
            return Err(format!("line {line} lacks the error `{text}`:\n{found}").into());
        }
    }
    let is_marked = |error: &&str| marks.iter().any(|mark| line_of(error) == Some(mark.line));
    match errors.into_iter().find(|error| !is_marked(error)) {
        Some(error) => Err(format!("an error that is not marked:\n{error}").into()),
        None => Ok(()),
    }
}

/// Each error with its excerpt.
fn errors(messages: &str) -> Vec<&str> {
    let is_start = |at: &usize| {
        (*at == 0 || messages.as_bytes()[at - 1] == b'\n')
            && ["error", "warning"].iter().any(|word| messages[*at..].starts_with(word))
    };
    let starts: Vec<_> = (0..messages.len()).filter(is_start).chain([messages.len()]).collect();
    let all = starts.windows(2).map(|pair| &messages[pair[0]..pair[1]]);
    all.filter(|message| message.starts_with("error")).collect()
}

fn failure(what: &str, finished: &Finished) -> Failed {
    let stdout = String::from_utf8_lossy(&finished.stdout);
    let last_output = stdout.lines().skip(stdout.lines().count().saturating_sub(SHOWN_LINES / 4));
    let lines: Vec<_> = last_output.chain(finished.stderr.lines().take(SHOWN_LINES)).collect();
    format!("{what} ({})\n{}", finished.status, lines.join("\n")).into()
}
