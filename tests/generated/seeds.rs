//! Runs a check for each seed, in a folder that a failure keeps.

use std::env;
use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

pub const TIME_LIMIT: Duration = Duration::from_secs(120);

pub fn wager() -> Command {
    Command::new(env::var_os("WAGER").unwrap_or(env!("CARGO_BIN_EXE_wager").into()))
}

fn seeds(quick: Range<u64>) -> Range<u64> {
    let Ok(text) = env::var("WAGER_SEEDS") else { return quick };
    let (first, end) = text.split_once("..").expect("WAGER_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Fails with all that `check` found.
pub fn for_each(quick: Range<u64>, check: impl Fn(u64, &Path) -> Result<(), String>) {
    let failures = seeds(quick).filter_map(|seed| {
        let folder = tempfile::tempdir().unwrap();
        let fault = check(seed, folder.path()).err()?;
        Some(format!("seed {seed}, in {}:\n{fault}", folder.keep().display()))
    });
    let failures: Vec<String> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
