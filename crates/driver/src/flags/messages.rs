//! The flags that choose which messages are shown, and which stop a build.

use pascal_syntax::{Warning, WarningState};
use source::Severity;

use super::language;
use crate::{Job, UnitSettings};

/// The message numbers after `-vm`.
fn mute_warnings(numbers: &str, units: &mut UnitSettings) -> Result<(), String> {
    for text in numbers.split(',') {
        let (state, digits) = text
            .strip_prefix('-')
            .map_or((WarningState::Off, text), |rest| (WarningState::On, rest));
        let number = digits.parse::<u32>().ok().filter(|number| (1000..100_000).contains(number));
        let number =
            number.ok_or_else(|| format!("`{text}` after -vm is not the number of a message"))?;
        if let Some(warning) = Warning::named(&number.to_string()) {
            units.language.switches.warnings.set(warning, state);
        }
    }
    Ok(())
}

/// `-v0` shows only errors, `-vw` warnings too and `-vn` notes too. A `-` after a letter undoes it.
pub fn verbosity(letters: &str, job: &mut Job) -> Result<(), String> {
    if let Some(numbers) = letters.strip_prefix('m') {
        return mute_warnings(numbers, &mut job.units);
    }
    for (letter, is_on, _) in language::letters(letters) {
        job.shows = match (letter, is_on) {
            ('0', _) | ('w', false) => Severity::Error,
            ('w', true) => job.shows.max(Severity::Warning),
            ('n', false) => job.shows.min(Severity::Warning),
            ('n' | 'a', true) => Severity::Note,
            _ => job.shows,
        };
    }
    Ok(())
}

/// The letters after `-Se`.
pub fn fail_on(levels: &str, job: &mut Job) {
    for (letter, is_on, _) in language::letters(levels) {
        job.fails_on = match (letter, is_on) {
            ('w', true) => job.fails_on.max(Severity::Warning),
            ('n', true) => Severity::Note,
            ('w' | 'n', false) => Severity::Error,
            _ => job.fails_on,
        };
    }
}
