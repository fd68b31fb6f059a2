//! Where the `.lpk` file of a required package may be.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::document::{Element, Shelf};
use crate::disk::children;
use crate::flags::located;

/// How many folders deep package files are looked for.
const SEARCH_DEPTH: usize = 5;

/// The packages that most projects need, which are found without a search.
const USUAL_PLACES: [&str; 5] = [
    "packager/registration/fcl.lpk",
    "components/lazutils/lazutils.lpk",
    "components/freetype/freetypelaz.lpk",
    "lcl/lclbase.lpk",
    "lcl/interfaces/lcl.lpk",
];

/// The folders of Lazarus's sources whose packages it knows by name.
const KNOWN_FOLDERS: [&str; 3] = ["components", "ide", "lcl"];

/// The package files under some folders, the shallowest first. They are listed when first needed.
struct Tree {
    roots: Vec<PathBuf>,
    files: OnceCell<Vec<PathBuf>>,
}

pub struct Catalogue<'a> {
    shelf: &'a Shelf,
    lazarus: Option<&'a Path>,
    chosen: Tree,
    known: Tree,
    /// The project's folder, its Git working tree, and the rest of Lazarus.
    last: [Tree; 3],
}

impl<'a> Catalogue<'a> {
    pub fn new(
        shelf: &'a Shelf,
        project_folder: &Path,
        chosen: &[PathBuf],
        lazarus: Option<&'a Path>,
    ) -> Self {
        let known = lazarus.iter().flat_map(|root| KNOWN_FOLDERS.map(|it| root.join(it)));
        let repository = project_folder.ancestors().find(|it| it.join(".git").exists());
        let last = [Some(project_folder), repository, lazarus];
        Catalogue {
            shelf,
            lazarus,
            chosen: Tree::new(chosen.to_vec()),
            known: Tree::new(known.collect()),
            last: last.map(|root| Tree::new(root.into_iter().map(PathBuf::from).collect())),
        }
    }

    pub fn has_lazarus(&self) -> bool {
        self.lazarus.is_some()
    }

    /// The files that a requirement in `folder` may mean, the best first. Each comes with whether
    /// its version must fit: Lazarus takes a file that the requirement names, or lies beside, as it is.
    pub fn candidates(
        &self,
        name: &str,
        requirement: Element,
        folder: &Path,
    ) -> impl Iterator<Item = (PathBuf, bool)> {
        let stated = requirement.value("DefaultFilename").map(|it| located(folder, it));
        let is_preferred = requirement.at("DefaultFilename").truth("Prefer") == Some(true);
        let usual = self.lazarus.into_iter().flat_map(|root| USUAL_PLACES.map(|it| root.join(it)));
        let file_name = format!("{name}.lpk");
        let beside = located(folder, &file_name);
        let preferred = stated.clone().filter(|_| is_preferred).map(|it| (it, false));
        let known =
            self.chosen.files().chain(usual).chain(self.registered()).chain(self.known.files());
        let near = stated.into_iter().chain([beside]).map(|it| (it, false));
        let last = self.last.iter().flat_map(Tree::files).map(|it| (it, true));
        let all = preferred.into_iter().chain(known.map(|it| (it, true))).chain(near).chain(last);
        all.filter(move |(path, _)| {
            path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(&file_name)) && path.is_file()
        })
    }

    /// The packages that the user has opened or installed in Lazarus.
    fn registered(&self) -> impl Iterator<Item = PathBuf> {
        let links = std::iter::once_with(|| self.shelf.open_settings("packagefiles.xml")).flatten();
        let names = links.flat_map(|it| it.at("UserPkgLinks").list("Item"));
        let base = self.lazarus.unwrap_or(Path::new("/"));
        names.filter_map(move |it| Some(base.join(it.value("Filename")?)))
    }
}

impl Tree {
    fn new(roots: Vec<PathBuf>) -> Tree {
        Tree { roots, files: OnceCell::new() }
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let list = || self.roots.iter().flat_map(|root| packages_below(root)).collect();
        std::iter::once_with(move || self.files.get_or_init(list)).flatten().cloned()
    }
}

/// Links to folders are not followed.
fn packages_below(root: &Path) -> Vec<PathBuf> {
    let (mut level, mut found) = (vec![root.to_path_buf()], Vec::new());
    for _ in 0..SEARCH_DEPTH {
        let entries = level.iter().flat_map(|folder| children(folder));
        let (folders, files): (Vec<_>, Vec<_>) =
            entries.partition(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
        let mut files: Vec<_> = files.iter().map(|entry| entry.path()).collect();
        files.retain(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("lpk")));
        files.sort();
        found.extend(files);
        level = folders.iter().map(|entry| entry.path()).collect();
    }
    found
}
