//! The flags that start with `-g`.

use ir::Dialect;

use crate::Job;

/// `-g`, `-g-`, or `-g` with letters: `h` reports leaks, `t` fills unset variables with a pattern,
/// and `w` takes a version of DWARF.
pub fn apply(letters: &str, job: &mut Job) {
    const LEAK_REPORTER: &str = "heaptrc";
    job.debug_info = letters != "-";
    if let Some((_, version)) = letters.split_once('w').filter(|_| !letters.starts_with('o')) {
        let is_newer = version.starts_with(['3', '4']);
        job.backend.debug_dialect = if is_newer { Dialect::Dwarf3 } else { Dialect::Dwarf2 };
    }
    let trashes = letters.contains('t') && !letters.ends_with('-') && !letters.starts_with('o');
    if trashes || letters.starts_with('-') {
        job.units.language.switches.flags.set(pascal_syntax::Switch::TRASHED_LOCALS, trashes);
    }
    if letters == "-" || letters.contains('h') && !letters.starts_with('o') {
        job.implied_units.retain(|unit| unit != LEAK_REPORTER);
        if !letters.ends_with('-') {
            job.implied_units.insert(0, LEAK_REPORTER.into());
        }
    }
}

/// For after all flags. fpc's `-O1` promises a quick build and a program that can be debugged, and
/// Lazarus passes it by default. With `-g`, only unoptimised code keeps that promise.
pub fn keep_debuggable(job: &mut Job) {
    if job.debug_info && job.backend.optimization == 1 {
        job.backend.optimization = 0;
    }
}
