//! Builds and runs a program with fpc and with wager, and tells how they differ.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::process::{self, Finished};
use crate::program::{Program, refusal};
use crate::seeds::{self, TIME_LIMIT, wager};

/// The folder keeps the whole outputs.
const SHOWN_DIFFERENCES: usize = 40;

/// Fails with the differences of each seed's program. `quick` are the seeds of an ordinary run.
pub fn compare_with_fpc(quick: Range<u64>, generate: fn(u64) -> Program) {
    seeds::for_each(quick, |seed, folder| {
        let differences = Comparison { program: &generate(seed), folder }.differences()?;
        if differences.is_empty() { Ok(()) } else { Err(differences.join("\n")) }
    });
}

/// The numbers of refused lines, each with its first message.
type Refusals = BTreeMap<usize, String>;

struct Comparison<'a> {
    program: &'a Program,
    folder: &'a Path,
}

impl Comparison<'_> {
    fn differences(&self) -> Result<Vec<String>, String> {
        let fpc = || {
            let mut fpc = Command::new("fpc");
            fpc.args(["-O-", "-B", "-v0e", "-Se10000"]);
            fpc
        };
        let mut omitted = self.refusals(fpc, Refusals::new())?;
        let by_wager = self.refusals_by_wager()?;
        let mut differences = self.differing_refusals(&omitted, &by_wager);
        if by_wager.keys().any(|line| !omitted.contains_key(line)) {
            omitted = self.refusals(fpc, omitted.into_iter().chain(by_wager).collect())?;
        }
        let file = self.program.write(self.folder, &Vec::from_iter(omitted.into_keys()));
        let expected = self.output(&mut Command::new(file.with_extension("")), "fpc")?;
        for level in env::var("WAGER_TEST_LEVELS").unwrap_or("-O0 -O2".into()).split_whitespace() {
            let mut run = wager();
            run.args(["run", "-v0e", level]).args(&self.program.options).arg(&file);
            let actual = self.output(&mut run, &format!("wager{level}"))?;
            differences.extend(differing_lines(&expected, &actual, level));
        }
        Ok(differences)
    }

    fn differing_refusals(&self, by_fpc: &Refusals, by_wager: &Refusals) -> Vec<String> {
        let is_shared =
            |text: &str| self.program.shared_refusal.is_some_and(|it| text.contains(it));
        let difference = |(number, line)| match (by_fpc.get(&number), by_wager.get(&number)) {
            (Some(text), None) if is_shared(text) => Some(format!("only fpc refuses {line}")),
            (None, Some(text)) => Some(format!("only wager refuses {line}: {text}")),
            _ => None,
        };
        self.program.doubtful_lines().into_iter().filter_map(difference).collect()
    }

    fn refusals_by_wager(&self) -> Result<Refusals, String> {
        let check = || {
            let mut check = wager();
            check.args(["check", "--message-format=fpc"]);
            check
        };
        match self.program.doubtful_lines().is_empty() {
            true => Ok(Refusals::new()),
            false => self.refusals(check, Refusals::new()),
        }
    }

    /// Omits the doubtful lines that a compiler refuses, until it takes the rest.
    fn refusals(
        &self,
        compiler: impl Fn() -> Command,
        mut omitted: Refusals,
    ) -> Result<Refusals, String> {
        let doubtful = self.program.doubtful_lines();
        loop {
            let mut command = compiler();
            let file = self.program.write(self.folder, &Vec::from_iter(omitted.keys().copied()));
            command.args(&self.program.options).arg(file);
            let done = self.run(&mut command)?;
            if done.status.success() {
                return Ok(omitted);
            }
            let messages = String::from_utf8_lossy(&done.stdout).into_owned() + &done.stderr;
            let is_new = |(line, _): &(usize, String)| {
                doubtful.iter().any(|(number, _)| number == line) && !omitted.contains_key(line)
            };
            let refused: Refusals =
                messages.lines().rev().filter_map(refusal).filter(is_new).collect();
            if refused.is_empty() {
                return Err(format!("{command:?}: {}\n{messages}", done.status));
            }
            omitted.extend(refused);
        }
    }

    fn run(&self, command: &mut Command) -> Result<Finished, String> {
        process::run(command.current_dir(self.folder), TIME_LIMIT)
            .map_err(|error| format!("{command:?} {error}"))
    }

    /// What a run prints, which is also kept in `NAME.out`.
    fn output(&self, command: &mut Command, name: &str) -> Result<Vec<u8>, String> {
        let done = self.run(command)?;
        fs::write(self.folder.join(format!("{name}.out")), &done.stdout).unwrap();
        match done.status.success() {
            true => Ok(done.stdout),
            false => Err(format!("{command:?}: {}\n{}", done.status, done.stderr)),
        }
    }
}

fn differing_lines(expected: &[u8], actual: &[u8], level: &str) -> Vec<String> {
    let [expected, actual] = [expected, actual].map(|output| {
        let lines = output.split(|&byte| byte == b'\n');
        lines.map(|line| line.escape_ascii().to_string().replace("\\\"", "\"")).collect::<Vec<_>>()
    });
    let pairs = expected.iter().zip(&actual).filter(|(expected, actual)| expected != actual);
    let shown = pairs.map(|(expected, actual)| format!("fpc: {expected}\n{level}: {actual}"));
    let counts = (expected.len() != actual.len())
        .then(|| format!("{} lines under fpc, {} at {level}", expected.len(), actual.len()));
    shown.take(SHOWN_DIFFERENCES).chain(counts).collect()
}
