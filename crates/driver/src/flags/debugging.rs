//! The flags that start with `-g`.

use crate::Job;

/// `-g`, `-g-`, or `-g` with letters: `h` reports leaks, `t` fills unset variables with a pattern,
/// and the others choose among formats.
pub fn apply(letters: &str, job: &mut Job) {
    const LEAK_REPORTER: &str = "heaptrc";
    job.debug_info = letters != "-";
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
