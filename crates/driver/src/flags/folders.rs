//! Paths as people write them in flags and projects: with either slash, in any letter case, and
//! with wildcards.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use crate::disk::children;

/// How many folders deep `**` goes.
const DEEPEST: usize = 32;

/// The folders in a list like `src;lib/*`, seen from `base`.
pub fn folders(base: &Path, list: &str) -> Vec<PathBuf> {
    let patterns = list.split(';').filter(|it| !it.is_empty());
    patterns.flat_map(|pattern| matching_folders(base, pattern)).collect()
}

/// A `*` stands for any text in one folder's name, and `**` for every folder below.
pub fn matching_folders(base: &Path, pattern: &str) -> Vec<PathBuf> {
    let step = |found: Vec<PathBuf>, part: &OsStr| match part.to_string_lossy() {
        name if name == "**" => found.iter().flat_map(|it| descendants(it, DEEPEST)).collect(),
        name if name.contains('*') => found.iter().flat_map(|it| inside(it, &name)).collect(),
        _ => found.iter().map(|folder| entry(folder, part)).collect(),
    };
    Path::new(&pattern.replace('\\', "/")).iter().fold(vec![base.into()], step)
}

/// The file or folder that a name means, seen from `base`, whether or not it exists.
pub fn located(base: &Path, name: &str) -> PathBuf {
    Path::new(&name.replace('\\', "/")).iter().fold(base.into(), |path, part| entry(&path, part))
}

fn entry(folder: &Path, name: &OsStr) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact.components().collect();
    }
    // Lazarus removes a `..` even after a folder that does not exist yet.
    let above = folder.parent().filter(|_| name == "..").map(PathBuf::from);
    let names = children(&Path::new(".").join(folder)).map(|entry| entry.file_name());
    let other = names.filter(|it| it.eq_ignore_ascii_case(name)).max();
    above.or(other.map(|name| folder.join(name))).unwrap_or(exact)
}

fn inside(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let names = children(&Path::new(".").join(folder)).map(|entry| entry.file_name());
    let names = names.filter(|name| fits_pattern(&name.to_string_lossy(), pattern));
    let mut found: Vec<_> = names.map(|name| folder.join(name)).filter(|it| it.is_dir()).collect();
    found.sort();
    found
}

/// Links and hidden folders are left out.
fn descendants(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_hidden =
        |it: &Path| it.file_name().is_some_and(|it| it.to_string_lossy().starts_with('.'));
    let plain = inside(folder, "*").into_iter().filter(|it| !it.is_symlink() && !is_hidden(it));
    let with_own = |it: PathBuf| [vec![it.clone()], descendants(&it, depth - 1)].concat();
    plain.filter(|_| depth > 0).flat_map(with_own).collect()
}

/// In any letter case. A `*` stands for any text, and a `?` for any letter.
pub fn fits_pattern(name: &str, pattern: &str) -> bool {
    let name: Vec<_> = name.to_lowercase().chars().collect();
    // For each length: whether that much of the name fits the pattern so far.
    let mut fits: Vec<_> = (0..=name.len()).map(|length| length == 0).collect();
    for wanted in pattern.to_lowercase().chars() {
        let fits_up_to = |end: usize| match wanted {
            '*' => fits[..=end].contains(&true),
            _ => end > 0 && fits[end - 1] && (wanted == '?' || wanted == name[end - 1]),
        };
        fits = (0..=name.len()).map(fits_up_to).collect();
    }
    fits[name.len()]
}
