//! `wager new`: a Lazarus project with one unit and its test, from the files in `templates`.

use std::fs;
use std::path::Path;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    Console,
    Form,
    Library,
}

/// The kind that has a file, unless all do; its name; and its text.
const FILES: [(Option<Kind>, &str, &str); 9] = [
    (None, "%NAME%.lpi", include_str!("templates/common/project.lpi")),
    (None, ".gitignore", include_str!("templates/common/gitignore")),
    (None, "greeting.pas", include_str!("templates/common/greeting.pas")),
    (None, "tests/greetingtests.pas", include_str!("templates/common/tests/greetingtests.pas")),
    (Some(Kind::Console), "%MAIN%.lpr", include_str!("templates/console/main.lpr")),
    (Some(Kind::Library), "%MAIN%.lpr", include_str!("templates/library/main.lpr")),
    (Some(Kind::Form), "%MAIN%.lpr", include_str!("templates/form/main.lpr")),
    (Some(Kind::Form), "mainwindow.pas", include_str!("templates/form/mainwindow.pas")),
    (Some(Kind::Form), "mainwindow.lfm", include_str!("templates/form/mainwindow.lfm")),
];

const OWN_UNITS: [&str; 3] = ["system", "greeting", "mainwindow"];

/// Gives a line that says what to do next.
pub fn create(folder: &Path, kind: Kind) -> Result<String, String> {
    let name = checked_name(folder)?;
    if folder.is_file() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(format!("{} exists already, and is not an empty folder", folder.display()));
    }
    let main = main_name(name);
    for (_, file, text) in FILES.iter().filter(|row| row.0.is_none_or(|it| it == kind)) {
        let path = folder.join(filled(file, [name, &main], kind));
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, filled(text, [name, &main], kind)))
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    let (project, verb) =
        (folder.join(format!("{name}.lpi")), if kind == Kind::Library { "build" } else { "run" });
    Ok(format!("Made {}. In its folder, try `wager {verb}` and `wager test`.", project.display()))
}

fn checked_name(folder: &Path) -> Result<&str, String> {
    let name = folder.file_name().and_then(|it| it.to_str()).unwrap_or_default();
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    if !is_plain {
        let rule = "it must start with a letter, and hold only letters, digits, `_` and `-`";
        return Err(format!("`{}` cannot name a project: {rule}", folder.display()));
    }
    Ok(name)
}

/// fpc could not tell the object file of a program from that of a unit of the same name.
fn main_name(name: &str) -> String {
    let is_own = OWN_UNITS.iter().any(|unit| unit.eq_ignore_ascii_case(name));
    if is_own || driver::is_library_unit(name) { format!("{name}_main") } else { name.into() }
}

fn filled(template: &str, [name, main]: [&str; 2], kind: Kind) -> String {
    let words = main.split(['_', '-']).filter_map(|word| word.split_at_checked(1));
    let identifier: String = words.map(|(first, rest)| first.to_uppercase() + rest).collect();
    let has_form = kind == Kind::Form;
    let values = [
        ("%NAME%", name),
        ("%MAIN%", main),
        ("%IDENTIFIER%", &identifier),
        ("%TYPE%", if kind == Kind::Library { "Library" } else { "Program" }),
        ("%HAS_FORM%", if has_form { "True" } else { "False" }),
        ("%PACKAGE%", if has_form { "LCL" } else { "FCL" }),
        ("%UNITS%", if has_form { include_str!("templates/form/units.xml") } else { "" }),
    ];
    values.iter().fold(template.into(), |text: String, (mark, value)| text.replace(mark, value))
}
