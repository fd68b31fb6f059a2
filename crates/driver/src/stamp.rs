//! Tells cheaply that a file has changed. Sources are compared byte for byte instead.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    identity: (u64, u64),
    size: u64,
    written: (i64, i64),
    /// Unlike the time of writing, no program can set it back.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let file = path.metadata().ok()?;
        Some(Stamp {
            identity: (file.dev(), file.ino()),
            size: file.len(),
            written: (file.mtime(), file.mtime_nsec()),
            changed: (file.ctime(), file.ctime_nsec()),
        })
    }

    /// The part that stays the same when a package is installed again, here or elsewhere.
    pub fn of_content(self) -> impl std::hash::Hash + Copy {
        (self.size, self.written)
    }

    /// The part that stays the same for as long as the file exists.
    pub fn identity(self) -> (u64, u64) {
        self.identity
    }
}
