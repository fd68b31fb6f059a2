//! The texts that an editor holds, which stand in for their files.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk::RUNTIME;

/// Each has its real path. Its file need not exist.
#[derive(Clone, Default)]
pub struct Unsaved(Vec<(PathBuf, Arc<[u8]>)>);

/// The one name of a file, however it is reached, and even if only its folder exists.
pub fn real_path(path: &Path) -> PathBuf {
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    match path.starts_with(RUNTIME) {
        true => path.into(),
        false => path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into()),
    }
}

impl Unsaved {
    pub fn set(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.0.retain(|it| it.0 != path);
        self.0.push((path.into(), bytes));
    }

    /// Few files are open, so most paths are told apart by their last part, without the disk.
    pub fn get(&self, path: &Path) -> Option<&Arc<[u8]>> {
        let mut namesakes =
            self.0.iter().filter(|it| it.0.file_name() == path.file_name()).peekable();
        let real = namesakes.peek().map(|_| real_path(path))?;
        namesakes.find(|it| it.0 == real).map(|it| &it.1)
    }

    pub fn holds(&self, path: &Path) -> bool {
        self.get(path).is_some()
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|it| it.0.as_path())
    }

    pub(super) fn names_in(&self, folder: &Path) -> impl Iterator<Item = &OsStr> {
        self.paths().filter(move |path| path.parent() == Some(folder)).flat_map(Path::file_name)
    }

    /// The runtime is part of the compiler, and cannot be edited.
    pub fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        let text = self.get(path).filter(|_| !path.starts_with(RUNTIME));
        text.map_or_else(|| crate::disk::read(path), |bytes| Ok(bytes.to_vec()))
    }
}
