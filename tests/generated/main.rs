//! Seeded tests: generated programs behave as under fpc, and damaged ones never crash the compiler.
//! `WAGER_SEEDS=100..5000` runs other and more seeds. A failure keeps its program.

mod generator;
mod mutation;
#[path = "../programs/process.rs"]
mod process;
mod random;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use random::Random;

const TIME_LIMIT: Duration = Duration::from_secs(120);

fn seeds(default: Range<u64>) -> Range<u64> {
    let Ok(text) = env::var("WAGER_SEEDS") else { return default };
    let (first, end) = text.split_once("..").expect("WAGER_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

fn wager() -> Command {
    Command::new(env::var_os("WAGER").unwrap_or(env!("CARGO_BIN_EXE_wager").into()))
}

/// Runs `check` on a file that holds each seed's source, and fails with all that it found.
fn for_each_seed(
    seeds: Range<u64>,
    source: impl Fn(u64) -> (PathBuf, String),
    check: impl Fn(&Path, &Path) -> Result<(), String>,
) {
    let failures = seeds.filter_map(|seed| {
        let folder = tempfile::tempdir().unwrap();
        let (origin, text) = source(seed);
        let file = folder.path().join(origin.file_name().unwrap());
        fs::write(&file, text).unwrap();
        let fault = check(&file, &origin).err()?;
        let _ = folder.keep();
        Some(format!("seed {seed}, {}: {fault}", file.display()))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn output(command: &mut Command) -> Result<Vec<u8>, String> {
    let done = process::run(command, TIME_LIMIT).map_err(|error| format!("{command:?} {error}"))?;
    match done.status.success() {
        true => Ok(done.stdout),
        false => Err(format!(
            "{command:?}: {}\n{}{}",
            done.status,
            String::from_utf8_lossy(&done.stdout),
            done.stderr
        )),
    }
}

#[test]
fn generated_programs_behave_as_under_fpc() {
    let source = |seed| ("generated.pas".into(), generator::program(seed));
    for_each_seed(seeds(0..8), source, |file, _| {
        output(Command::new("fpc").args(["-O-", "-v0e"]).arg(file))?;
        let expected = output(&mut Command::new(file.with_extension("")))?;
        for level in ["-O0", "-O2"] {
            if output(wager().args(["run", level]).arg(file))? != expected {
                return Err(format!("the output at {level} differs from fpc's"));
            }
        }
        Ok(())
    });
}

/// The test programs of both languages, in a fixed order.
fn originals() -> Vec<PathBuf> {
    let paths = |folder: &Path| {
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    let topics = paths(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"));
    let files = topics.flat_map(|topic| paths(&topic).collect::<Vec<_>>());
    let is_program = |file: &PathBuf| {
        file.extension().is_some_and(|end| end == "pas" || end == "py")
            && file.with_extension("out").exists()
    };
    let mut programs: Vec<PathBuf> = files.filter(is_program).collect();
    programs.sort();
    programs
}

#[test]
fn damaged_programs_are_built_or_refused() {
    let originals = originals();
    let source = |seed| {
        let mut random = Random::new(seed);
        let original = random.pick(&originals);
        let text =
            mutation::mutate(&String::from_utf8_lossy(&fs::read(&original).unwrap()), &mut random);
        (original, text)
    };
    for_each_seed(seeds(0..200), source, |file, original| {
        let mut build = wager();
        build.arg("build").arg(format!("-Fu{}", original.parent().unwrap().display())).arg(file);
        let done = process::run(&mut build, TIME_LIMIT).map_err(|error| error.to_string())?;
        match done.status.code() {
            Some(0 | 1) if !done.stderr.contains("internal error") => Ok(()),
            _ => Err(format!("{}\n{}", done.status, done.stderr)),
        }
    });
}
