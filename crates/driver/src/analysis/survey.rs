//! The files under an editor's root folders, and roughly how they hang together. It only proposes
//! which program to analyse, so it need not obey directives.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use pascal_syntax::words::{self, Piece};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Unsaved, real_path};
use crate::disk::children;
use crate::project::has_extension;
use crate::stamp::Stamp;

/// The root may be a whole disk.
const MOST_ENTRIES: usize = 100_000;
/// Lazarus keeps old copies of units in `backup`.
const SKIPPED_FOLDERS: [&str; 3] = ["backup", "node_modules", "__pycache__"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Project,
    Pascal,
    Python,
    Form,
}

pub(super) const FORM_EXTENSIONS: [&str; 2] = ["lfm", "dfm"];
const EXTENSIONS: [(Kind, &[&str]); 4] = [
    (Kind::Project, &["lpi", "lpk"]),
    (Kind::Pascal, &["pas", "pp", "p", "lpr", "dpr", "inc"]),
    (Kind::Python, &["py", "npy"]),
    (Kind::Form, &FORM_EXTENSIONS),
];

impl Kind {
    pub fn extensions() -> Vec<&'static str> {
        EXTENSIONS.iter().flat_map(|row| row.1).copied().collect()
    }

    pub fn of(path: &Path) -> Option<Kind> {
        EXTENSIONS
            .iter()
            .find(|row| row.1.iter().any(|it| has_extension(path, it)))
            .map(|row| row.0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Role {
    Program,
    Unit,
    /// An include file, or a program without a header.
    #[default]
    Other,
}

/// What one file says of others. Names are in lower case.
#[derive(Default)]
pub(super) struct Heading {
    pub role: Role,
    uses: Vec<String>,
    /// Without their folders and extensions.
    includes: Vec<String>,
    /// The path in Lazarus's `{%MainUnit ../forms.pp}`.
    pub main_unit: Option<String>,
    /// A project's files.
    pub listed: Vec<PathBuf>,
}

type Stamped = (Option<Stamp>, Arc<Heading>);

#[derive(Default)]
pub struct Survey {
    /// Real paths, those nearest to a root first.
    files: Vec<PathBuf>,
    by_stem: FxHashMap<String, Vec<usize>>,
    headings: Mutex<FxHashMap<PathBuf, Stamped>>,
    pub unsaved: Unsaved,
}

pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// How many folders up, and then down, lead from one file to another.
pub(super) fn distance(from: &Path, to: &Path) -> (usize, usize) {
    let shared = from.components().zip(to.components()).take_while(|(from, to)| from == to).count();
    (from.components().count() - shared, to.components().count() - shared)
}

impl Survey {
    /// Lists the folders anew.
    pub fn walk(&mut self, roots: &[PathBuf]) {
        let mut folders: VecDeque<_> = roots.iter().map(|root| real_path(root)).collect();
        let (mut seen, mut count) = (FxHashSet::default(), 0);
        (self.files, self.by_stem) = Default::default();
        while let Some(folder) = folders.pop_front().filter(|_| count < MOST_ENTRIES) {
            let mut entries: Vec<_> = children(&folder).collect();
            entries.sort_by_key(|it| it.file_name());
            count += entries.len();
            for entry in entries {
                let (path, name) =
                    (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
                let is_link = entry.file_type().is_ok_and(|it| it.is_symlink());
                let (kind, path) = match is_link {
                    true => (path.metadata().map(|it| it.file_type()), real_path(&path)),
                    false => (entry.file_type(), path),
                };
                match kind {
                    _ if name.starts_with('.') || SKIPPED_FOLDERS.contains(&&*name) => {}
                    _ if !seen.insert(path.clone()) => {}
                    Ok(kind) if kind.is_dir() => folders.push_back(path),
                    Ok(kind) if kind.is_file() && Kind::of(&path).is_some() => {
                        self.by_stem.entry(stem(&path)).or_default().push(self.files.len());
                        self.files.push(path);
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Those of a kind, and any in the folders above the file, the nearest first.
    pub(super) fn around(&self, file: &Path, kind: Kind, folders_up: usize) -> Vec<PathBuf> {
        let above =
            file.ancestors().skip(1).take(folders_up).flat_map(children).map(|it| it.path());
        let mut all: Vec<_> = self.files.iter().cloned().chain(above).collect();
        all.retain(|it| Kind::of(it) == Some(kind) && it != file && it.is_file());
        all.sort_by_cached_key(|it| (distance(file, it), stem(it) != stem(file), it.clone()));
        all.dedup();
        all
    }

    pub(super) fn heading(&self, path: &Path) -> Arc<Heading> {
        let (stamp, is_unsaved) = (Stamp::of(path), self.unsaved.holds(path));
        let known =
            self.headings.lock().get(path).filter(|it| it.0 == stamp && !is_unsaved).cloned();
        known.map(|it| it.1).unwrap_or_else(|| {
            let heading = Arc::new(Heading::of(path, &self.unsaved.read(path).unwrap_or_default()));
            self.headings
                .lock()
                .extend((!is_unsaved).then(|| (path.into(), (stamp, heading.clone()))));
            heading
        })
    }

    pub(super) fn includes(&self, path: &Path, included: &Path) -> bool {
        self.heading(path).includes.contains(&stem(included))
    }

    /// Whether a file is, or leads by `uses` and includes to, a module with one of these names.
    pub fn reaches(&self, from: &Path, modules: &[String]) -> bool {
        let (mut pending, mut seen) = (vec![from.to_path_buf()], FxHashSet::default());
        while let Some(path) = pending.pop() {
            let heading = self.heading(&path);
            if modules.contains(&stem(&path)) || heading.uses.iter().any(|it| modules.contains(it))
            {
                return true;
            }
            let names =
                heading.uses.iter().chain(&heading.includes).filter(|&it| seen.insert(it.clone()));
            let namesakes = names.filter_map(|name| self.by_stem.get(name)).flatten();
            let sources = namesakes.map(|&index| &self.files[index]);
            pending.extend(
                sources
                    .filter(|it| matches!(Kind::of(it), Some(Kind::Pascal | Kind::Python)))
                    .cloned(),
            );
        }
        false
    }
}

impl Heading {
    fn of(path: &Path, bytes: &[u8]) -> Heading {
        let text = crate::disk::decode(bytes);
        match Kind::of(path) {
            Some(Kind::Project) => {
                let listed =
                    crate::project::listed_files(path).iter().map(|it| real_path(it)).collect();
                Heading { listed, ..Heading::default() }
            }
            Some(Kind::Python) => {
                let imports =
                    text.lines().filter(|line| line.split_whitespace().any(|it| it == "import"));
                let names =
                    imports.flat_map(|it| it.split(|it: char| !it.is_alphanumeric() && it != '_'));
                Heading { uses: names.map(str::to_lowercase).collect(), ..Heading::default() }
            }
            _ => Heading::of_pascal(&text),
        }
    }

    fn of_pascal(text: &str) -> Heading {
        let (mut heading, mut used, mut is_first) = (Heading::default(), None::<String>, true);
        for (piece, range) in words::pieces(text.as_bytes()) {
            let piece_text = text.get(range).unwrap_or_default();
            let is = |word: &str| piece_text.eq_ignore_ascii_case(word);
            match (piece, &mut used) {
                (Piece::Comment, _) if is_first => {
                    let path = piece_text
                        .strip_prefix("{%MainUnit ")
                        .map(|it| it.trim_matches([' ', '}']));
                    heading.main_unit = heading.main_unit.or(path.map(String::from));
                }
                (Piece::Directive, _) => heading.includes.extend(included_name(piece_text)),
                (Piece::Word, _) if std::mem::take(&mut is_first) && !is("uses") => {
                    let roles = [
                        ("unit", Role::Unit),
                        ("program", Role::Program),
                        ("library", Role::Program),
                    ];
                    heading.role = roles.iter().find(|it| is(it.0)).map_or(Role::Other, |it| it.1);
                }
                (Piece::Word, None) if is("uses") => used = Some(String::new()),
                (Piece::Symbol(b'.'), Some(name)) => name.push('.'),
                (Piece::Word, Some(name)) if name.is_empty() || name.ends_with('.') => {
                    *name += piece_text
                }
                (Piece::Word | Piece::Symbol(_), Some(name)) => {
                    heading.uses.push(name.to_lowercase());
                    used = (piece != Piece::Symbol(b';'))
                        .then(|| if piece == Piece::Word { piece_text } else { "" }.into());
                }
                _ => {}
            }
        }
        heading
    }
}

fn included_name(directive: &str) -> Option<String> {
    let inner =
        directive.trim_start_matches(['{', '(', '*', '$']).trim_end_matches(['}', '*', ')']);
    let (word, path) = inner.split_once(char::is_whitespace)?;
    let name = path.trim().trim_matches(['\'', '"']).rsplit(['/', '\\']).next()?;
    (word.eq_ignore_ascii_case("i") || word.eq_ignore_ascii_case("include"))
        .then(|| stem(name.as_ref()))
}
