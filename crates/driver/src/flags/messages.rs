//! The flags that choose which messages are shown, and which stop a build.

use pascal_syntax::{Warning, WarningState};
use source::Severity;

use crate::unit_flags;
use crate::{Job, UnitSettings};

const CLASSES: [(char, Severity); 3] =
    [('w', Severity::Warning), ('n', Severity::Note), ('h', Severity::Hint)];

fn classes(letter: char) -> impl Iterator<Item = Severity> {
    CLASSES.into_iter().filter(move |row| [row.0, 'a'].contains(&letter)).map(|row| row.1)
}

/// As in fpc, a hidden class stops no build, unless `{$warnings on}` or its like brings it back.
fn show(class: Severity, is_on: bool, job: &mut Job) {
    job.messages.show(class, is_on);
    job.units.language.switches.set_class(class, is_on);
}

/// The message numbers after `-vm`.
fn mute_warnings(numbers: &str, units: &mut UnitSettings) -> Result<(), String> {
    for text in numbers.split(',') {
        let (state, digits) = text
            .strip_prefix('-')
            .map_or((WarningState::Off, text), |rest| (WarningState::On, rest));
        let number = digits.parse::<u32>().ok().filter(|number| (1000..100_000).contains(number));
        let number =
            number.ok_or_else(|| format!("`{text}` after -vm is not the number of a message"))?;
        if let Some(warning) = Warning::numbered(number) {
            units.language.switches.warnings.set(warning, state);
        }
    }
    Ok(())
}

/// `-vw`, `-vn` and `-vh` show a class, and a `-` after the letter hides it. `-va` shows all, and
/// `-v0` only errors.
pub fn verbosity(letters: &str, job: &mut Job) -> Result<(), String> {
    if let Some(numbers) = letters.strip_prefix('m') {
        return mute_warnings(numbers, &mut job.units);
    }
    for (letter, is_on, _) in unit_flags::letters(letters) {
        let (letter, is_on) = if letter == '0' { ('a', false) } else { (letter, is_on) };
        classes(letter).for_each(|class| show(class, is_on, job));
    }
    Ok(())
}

/// The letters after `-Se`.
pub fn fail_on(levels: &str, job: &mut Job) {
    for (letter, is_on, _) in unit_flags::letters(levels) {
        for class in classes(letter) {
            job.messages.fail_on(class, is_on);
            if is_on {
                show(class, true, job);
            }
        }
    }
}
