//! Builds and runs folders of Pascal and Python programs. docs/testing.md tells how to write one,
//! and lists the variables that steer a run.

mod case;
mod directives;
mod process;
mod verdict;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use target::Target;

use case::Case;

/// What runs when no targets are named: every topic for this machine, and one for Windows.
const WINDOWS_SAMPLE: (&str, &str) = ("win64", "windows/");

/// One way to build the cases.
#[derive(Clone)]
struct Configuration {
    wager: PathBuf,
    target: &'static Target,
    level: String,
    options: Vec<String>,
    /// How the names of its cases start.
    topic: &'static str,
}

struct Outcome {
    name: String,
    is_valid: bool,
    passed: bool,
}

type Outcomes = Arc<Mutex<Vec<Outcome>>>;

fn main() -> ExitCode {
    let arguments = Arguments::from_args();
    let outcomes = Outcomes::default();
    let mut trials = trials(&cases(), &configurations(), &outcomes);
    if let Some(list) = env::var_os("WAGER_TEST_LIST") {
        let list = fs::read_to_string(list).expect("WAGER_TEST_LIST names a readable file");
        let names: HashSet<_> = list.lines().collect();
        trials.retain(|trial| names.contains(trial.name()));
    }
    let conclusion = libtest_mimic::run(&arguments, trials);
    if !arguments.list {
        summarize(&outcomes.lock().unwrap());
    }
    conclusion.exit_code()
}

fn words(variable: &str, default: &str) -> Vec<String> {
    let text = env::var(variable).unwrap_or_else(|_| default.into());
    text.split_whitespace().map(String::from).collect()
}

fn cases() -> Vec<Arc<Case>> {
    let cases = case::find(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests"));
    cases.into_iter().map(Arc::new).collect()
}

fn configurations() -> Vec<Configuration> {
    let wager = env::var_os("WAGER").unwrap_or(env!("CARGO_BIN_EXE_wager").into());
    let wager = fs::canonicalize(wager).expect("WAGER names a file");
    let options = words("WAGER_TEST_OPTIONS", "");
    let mut configurations = Vec::new();
    let named = words("WAGER_TEST_TARGETS", "");
    let targets = match named.is_empty() {
        true => vec![(Target::host().name, ""), WINDOWS_SAMPLE],
        false => named.iter().map(|name| (name.as_str(), "")).collect(),
    };
    for (name, topic) in targets {
        let target = Target::by_name(name).unwrap_or_else(|| panic!("no target is named {name}"));
        for level in words("WAGER_TEST_LEVELS", "-O0 -O2") {
            let (wager, options) = (wager.clone(), options.clone());
            configurations.push(Configuration { wager, target, level, options, topic });
        }
    }
    configurations
}

fn trials(
    cases: &[Arc<Case>],
    configurations: &[Configuration],
    outcomes: &Outcomes,
) -> Vec<Trial> {
    let mut trials = Vec::new();
    for case in cases {
        for configuration in configurations.iter().filter(|it| case.name.starts_with(it.topic)) {
            // Optimisation has no bearing on what is refused.
            if case.is_valid() || configuration.level == configurations[0].level {
                trials.push(trial(case.clone(), configuration.clone(), outcomes.clone()));
            }
        }
    }
    trials
}

fn trial(case: Arc<Case>, configuration: Configuration, outcomes: Outcomes) -> Trial {
    let Configuration { target, level, .. } = &configuration;
    let name = format!("{}:{}{level}", case.name, target.name);
    let applies = case.directives.apply_to(target);
    let run = Trial::test(name.clone(), move || {
        let verdict = verdict::judge(&case, &configuration);
        let outcome = Outcome { name, is_valid: case.is_valid(), passed: verdict.is_ok() };
        outcomes.lock().unwrap().push(outcome);
        verdict
    });
    run.with_ignored_flag(!applies)
}

fn summarize(outcomes: &[Outcome]) {
    for (is_valid, what) in [(true, "valid programs work"), (false, "invalid programs are refused")]
    {
        let group = outcomes.iter().filter(|outcome| outcome.is_valid == is_valid);
        println!("{} of {} {what}", group.clone().filter(|it| it.passed).count(), group.count());
    }
    if let Some(path) = env::var_os("WAGER_TEST_FAILURES") {
        let failed = outcomes.iter().filter(|outcome| !outcome.passed);
        let mut lines: Vec<_> = failed.map(|outcome| format!("{}\n", outcome.name)).collect();
        lines.sort();
        fs::write(path, lines.concat()).expect("WAGER_TEST_FAILURES names a writable file");
    }
}
