//! The flags that start with `-g`.

use ir::Dialect;

use crate::Job;

const LEAK_REPORTER: &str = "heaptrc";
const C_HEAP: &str = "cmem";

/// `-g`, `-g-`, or `-g` with letters: `h` reports leaks, `t` fills unset variables with a pattern,
/// `v` takes the heap from the C library for valgrind, and `w` takes a version of DWARF.
pub fn apply(letters: &str, job: &mut Job) -> Result<(), String> {
    job.debug_info = letters != "-";
    if let Some((_, version)) = letters.split_once('w').filter(|_| !letters.starts_with('o')) {
        let is_newer = version.starts_with(['3', '4']);
        job.backend.debug_dialect = if is_newer { Dialect::Dwarf3 } else { Dialect::Dwarf2 };
    }
    let has =
        |letter| letters.contains(letter) && !letters.ends_with('-') && !letters.starts_with('o');
    if has('c') {
        return Err(super::unsupported(
            &format!("-g{letters}"),
            "check pointers; try -gh, or -gv and valgrind",
        ));
    }
    let switches = &mut job.units.language.switches;
    switches.flags.set(pascal_syntax::Switch::DEBUG_INFO, job.debug_info);
    if letters.starts_with('-') || letters.ends_with("t-") {
        switches.trash = None;
    }
    if has('t') {
        letters.matches('t').for_each(|_| switches.trash = Some(next_trash(switches.trash)));
    }
    if has('v') && !job.implied_units.iter().any(|unit| unit == C_HEAP) {
        job.implied_units.insert(0, C_HEAP.into());
    }
    if letters == "-" || letters.contains('h') && !letters.starts_with('o') {
        job.implied_units.retain(|unit| unit != LEAK_REPORTER);
        if !letters.ends_with('-') {
            let after_heap = job.implied_units.iter().take_while(|unit| *unit == C_HEAP).count();
            job.implied_units.insert(after_heap, LEAK_REPORTER.into());
        }
    }
    Ok(())
}

/// Each `t` chooses the next pattern.
fn next_trash(former: Option<u8>) -> u8 {
    const PATTERNS: [u8; 4] = [0x55, 0xAA, 0xEF, 0];
    let place = PATTERNS.iter().position(|&it| Some(it) == former);
    PATTERNS[place.map_or(0, |it| (it + 1) % PATTERNS.len())]
}

/// For after all flags. fpc's `-O1` promises a quick build and a program that can be debugged, and
/// Lazarus passes it by default. With `-g`, only unoptimised code keeps that promise.
pub fn keep_debuggable(job: &mut Job) {
    if job.debug_info && job.backend.optimization == 1 {
        job.backend.optimization = 0;
    }
}
