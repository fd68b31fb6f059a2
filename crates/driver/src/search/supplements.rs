//! The bundled units that add to the library what Delphi's has for closures.

use target::Library;

/// A unit of the library, ours, and the first version that does not need it.
const SUPPLEMENTS: [(&str, &str, Option<Library>); 4] = [
    ("SysUtils", "Wager.Callables", None),
    ("Classes", "Wager.Threads", Some(Library::V3_3_1)),
    ("Generics.Defaults", "Wager.Comparers", None),
    ("Generics.Collections", "Wager.Arrays", None),
];

pub fn supplement(unit: &str, library: Library) -> Option<&'static str> {
    let row = SUPPLEMENTS.iter().find(|row| row.0.eq_ignore_ascii_case(unit))?;
    row.2.is_none_or(|first| library < first).then_some(row.1)
}
