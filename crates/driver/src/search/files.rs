//! Finds and reads files the way Pascal code names them: in any letter case, and with either
//! kind of slash.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use source::{FileId, Sources};

use super::Unsaved;
use super::trail::Step;
use crate::disk::{RUNTIME, is_file};

pub struct Listing {
    /// A folder's entries, by their names in lower case.
    pub names: FxHashMap<String, OsString>,
    /// Its files may be open to those who know their names.
    is_secret: bool,
}

pub struct Files<'a> {
    pub sources: &'a Sources,
    listings: Mutex<FxHashMap<OsString, Arc<Listing>>>,
    loaded: Mutex<FxHashMap<PathBuf, FileId>>,
    found: Mutex<Vec<PathBuf>>,
    missed: Mutex<Vec<PathBuf>>,
    steps: Mutex<Vec<Step>>,
    /// What was read ahead. It is no input unless it is asked for.
    early_files: Mutex<FxHashMap<OsString, FileId>>,
    early_listings: Mutex<FxHashMap<OsString, Listing>>,
    unsaved: Unsaved,
    pub working_folder: PathBuf,
}

impl<'a> Files<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Files::with_unsaved(sources, Unsaved::default())
    }

    pub fn with_unsaved(sources: &'a Sources, unsaved: Unsaved) -> Self {
        let (listings, loaded, found, missed, steps, early_files, early_listings) =
            Default::default();
        let working_folder = std::env::current_dir().unwrap_or_default();
        Files {
            sources,
            listings,
            loaded,
            found,
            missed,
            steps,
            early_files,
            early_listings,
            unsaved,
            working_folder,
        }
    }

    pub fn load(&self, path: &Path) -> io::Result<FileId> {
        if let Some(&file) = self.loaded.lock().get(path) {
            return Ok(file);
        }
        let early = self.early_files.lock().get(path.as_os_str()).copied();
        let file = match early {
            Some(file) => file,
            None => self.add(path, self.unsaved.read(path)?),
        };
        self.loaded.lock().insert(path.into(), file);
        self.steps.lock().push(Step::File(path.into()));
        Ok(file)
    }

    pub(super) fn read_ahead(&self, step: &Step) {
        match step {
            Step::File(path) => {
                if let Some(Ok(bytes)) = is_file(path).then(|| self.unsaved.read(path)) {
                    let file = self.add(path, bytes);
                    self.early_files.lock().insert(path.into(), file);
                }
            }
            Step::Folder(folder) => {
                let listing = Listing::of(folder, &self.unsaved);
                self.early_listings.lock().insert(folder.into(), listing);
            }
        }
    }

    pub(super) fn take_steps(&self) -> Vec<Step> {
        std::mem::take(&mut self.steps.lock())
    }

    /// Gives a file a content that is not on the disk.
    pub fn invent(&self, path: &Path, content: impl Into<Vec<u8>>) -> FileId {
        let file = self.add(path, content.into());
        self.loaded.lock().insert(path.into(), file);
        file
    }

    fn add(&self, path: &Path, content: Vec<u8>) -> FileId {
        let is_fixed = path.is_absolute() || path.starts_with(RUNTIME);
        let folder = if is_fixed { Path::new("") } else { &self.working_folder };
        self.sources.add_in(folder, path.into(), content)
    }

    pub fn folder_of(&self, file: FileId) -> &'a Path {
        self.sources.path(file).parent().unwrap_or(Path::new(""))
    }

    /// The file that a name means, seen from a folder.
    pub fn find(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let is_read = |path: &Path| self.early_files.lock().contains_key(path.as_os_str());
        let exists = |path: &PathBuf| is_read(path) || is_file(path) || self.unsaved.holds(path);
        let path = self.resolve(folder, name).filter(exists);
        match &path {
            Some(path) => self.found.lock().push(path.clone()),
            None => self.missed.lock().push(folder.join(name.replace('\\', "/"))),
        }
        path
    }

    pub fn loaded(&self) -> Vec<FileId> {
        self.loaded.lock().values().copied().collect()
    }

    /// The files that were looked for in vain.
    pub fn missed(&self) -> Vec<PathBuf> {
        self.missed.lock().iter().filter(|path| !path.starts_with(RUNTIME)).cloned().collect()
    }

    /// The files that were found or read, and the folders that were searched.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let mut all = self.found.lock().clone();
        all.extend(self.loaded.lock().keys().cloned());
        all.extend(
            self.listings
                .lock()
                .keys()
                .filter(|it| !Path::new(it).starts_with(RUNTIME))
                .map(|folder| Path::new(".").join(folder)),
        );
        all.retain(|path| !path.starts_with(RUNTIME));
        all
    }

    /// The file or folder that a name means. Each part keeps its spelling if that exists.
    pub fn resolve(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        if folder.starts_with(RUNTIME) {
            return Some(runtime_path(folder, &name.to_lowercase()));
        }
        let mut path = folder.to_path_buf();
        for part in Path::new(&name).components() {
            match part {
                Component::Normal(part) => {
                    let listing = self.listing(&path);
                    let listed = listing.names.get(&part.to_string_lossy().to_lowercase());
                    let is_exact = listed.is_some_and(|it| it == part)
                        || (listed.is_some() || listing.is_secret) && path.join(part).exists();
                    path.push(if is_exact { part } else { listed? });
                }
                Component::CurDir => {}
                other => path.push(other),
            }
        }
        Some(path)
    }

    /// Whether a search for any of these plain names, in lower case, is worth while.
    pub fn may_hold(&self, folder: &Path, names: &[String]) -> bool {
        let listing = self.listing(folder);
        listing.is_secret || names.iter().any(|name| listing.names.contains_key(name))
    }

    pub fn listing(&self, folder: &Path) -> Arc<Listing> {
        let known = self.listings.lock().get(folder.as_os_str()).cloned();
        known.unwrap_or_else(|| {
            let early = self.early_listings.lock().remove(folder.as_os_str());
            let listing = Arc::new(early.unwrap_or_else(|| Listing::of(folder, &self.unsaved)));
            self.steps.lock().push(Step::Folder(folder.into()));
            self.listings.lock().entry(folder.into()).or_insert(listing).clone()
        })
    }
}

impl Listing {
    fn of(folder: &Path, unsaved: &Unsaved) -> Listing {
        let entries = fs::read_dir(Path::new(".").join(folder));
        let is_refused = entries.as_ref().is_err_and(|it| it.kind() != io::ErrorKind::NotFound);
        let mut names: Vec<_> =
            entries.into_iter().flatten().flatten().map(|it| it.file_name()).collect();
        names.extend(unsaved.names_in(folder).map(OsString::from));
        // Of names that differ only in case, the one in lower case wins.
        names.sort_unstable();
        Listing {
            names: names.into_iter().map(|it| (it.to_string_lossy().to_lowercase(), it)).collect(),
            is_secret: is_refused || folder.starts_with(RUNTIME),
        }
    }
}

/// No file system resolves the `..` in such a path.
fn runtime_path(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.to_path_buf();
    for part in Path::new(name).components() {
        match part {
            Component::ParentDir => _ = path.pop(),
            other => path.push(other),
        }
    }
    path
}
