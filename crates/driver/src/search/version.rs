//! Which version of Free Pascal a folder of sources is. They say so themselves; the folder's name
//! does not count.

use std::path::Path;

use target::Library;

use crate::disk;

/// Files that state the version, and what its line starts with, in lower case and without spaces.
const STATEMENTS: [(&str, &str); 3] = [
    ("rtl/Makefile.fpc", "version="),
    ("rtl/fpmake.pp", "p.version:='"),
    ("packages/rtl-objpas/fpmake.pp", "p.version:='"),
];

/// Sources that have lost all their build files are taken for the usual ones.
pub fn library_at(root: &Path) -> Result<Library, String> {
    let stated = STATEMENTS.iter().find_map(|&(file, start)| {
        let text = disk::decode(&disk::read(&root.join(file)).ok()?);
        Some((file, text.lines().find_map(|line| value_after(start, line))?))
    });
    let Some((file, version)) = stated else { return Ok(Library::default()) };
    Library::by_version(&version).ok_or_else(|| {
        let known = Library::ALL.map(|it| it.to_string()).join(", ");
        let file = root.join(file);
        format!(
            "{} says that this is Free Pascal {version}, but wager knows only the libraries of {known}",
            file.display()
        )
    })
}

fn value_after(start: &str, line: &str) -> Option<String> {
    let line = line.split_whitespace().collect::<String>().to_lowercase();
    line.strip_prefix(start)?.split(['\'', '#']).next().map(String::from)
}
