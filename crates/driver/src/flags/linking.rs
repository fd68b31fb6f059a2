//! The flags that start with `-X` and `-k`.

use std::path::Path;

use super::{unknown, unsupported};
use crate::Job;
use crate::unit_flags;

/// The letters that define a symbol. wager always links units statically, and only what is used.
const SYMBOLS: [(char, &str); 3] =
    [('S', "FPC_LINK_STATIC"), ('X', "FPC_LINK_SMART"), ('D', "FPC_LINK_DYNAMIC")];

/// Applies the letters after `-X`. Some take the rest of the flag as their value.
pub fn executable(flag: &str, base: &Path, job: &mut Job) -> Result<(), String> {
    let settings = &mut job.backend;
    for (letter, is_on, rest) in unit_flags::letters(&flag[2..]) {
        match letter {
            's' => settings.strip = is_on,
            't' => settings.is_static = is_on,
            'g' => settings.separates_debug_info = is_on,
            'm' => settings.writes_map = is_on,
            'R' => {
                settings.system_root = Some(base.join(rest));
                break;
            }
            'L' => return Err(unsupported(flag, "rename or reorder libraries")),
            'M' => return Err(unsupported(flag, "rename the main program")),
            // These choose among fpc's linkers and find them.
            'p' | 'P' | 'r' => break,
            '9' | 'c' | 'd' | 'e' | 'f' | 'i' | 'n' | 'v' | 'V' => {}
            _ => {
                let row =
                    SYMBOLS.iter().find(|row| row.0 == letter).ok_or_else(|| unknown(flag))?;
                let defines = &mut job.units.language.defines;
                defines.retain(|(name, _)| SYMBOLS.iter().all(|row| row.1 != name));
                defines.extend(is_on.then(|| (row.1.into(), None)));
            }
        }
    }
    Ok(())
}

/// fpc hands the text after `-k` to a shell, so quotes and backslashes count.
pub fn arguments(text: &str, base: &Path, job: &mut Job) -> Result<(), String> {
    let words =
        shlex::split(text).ok_or_else(|| format!("a quote in `-k{text}` is never closed"))?;
    for word in words {
        match word.split_at_checked(2) {
            Some(("-l", name)) if !name.is_empty() => job.backend.libraries.push(name.into()),
            Some(("-L", folder)) if !folder.is_empty() => {
                job.backend.library_folders.push(base.join(folder))
            }
            _ if word == "-static" => job.backend.is_static = true,
            _ => job.backend.linker_arguments.push(word),
        }
    }
    Ok(())
}
