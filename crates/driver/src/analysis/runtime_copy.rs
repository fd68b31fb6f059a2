//! The embedded runtime as files in the cache, so that an editor can show System.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::Job;
use crate::disk::{RUNTIME, read, runtime_files};

/// Its folder is named for the content, and is filled when a file of it is first needed.
#[derive(Default)]
pub struct RuntimeCopy {
    folder: OnceLock<PathBuf>,
    unpacked: OnceLock<()>,
}

impl RuntimeCopy {
    fn folder(&self) -> &Path {
        self.folder.get_or_init(|| {
            let mut hasher = blake3::Hasher::new();
            runtime_files().flat_map(|it| read(&it)).for_each(|it| _ = hasher.update(&it));
            let backend = Job::default().backend;
            let cache = backend.cache.unwrap_or(backend.caller.temporary_folder.join("wager"));
            _ = std::fs::create_dir_all(&cache);
            super::real_path(&cache).join("runtime").join(&hasher.finalize().to_hex()[..16])
        })
    }

    /// The path by which an editor can open a file of the compiler's.
    pub fn outer_path(&self, path: &Path) -> PathBuf {
        let Ok(inner) = path.strip_prefix(RUNTIME) else { return path.into() };
        self.unpacked.get_or_init(|| runtime_files().for_each(|it| _ = self.unpack(&it)));
        self.folder().join(inner)
    }

    /// The reverse.
    pub fn inner_path(&self, real: &Path) -> PathBuf {
        real.strip_prefix(self.folder()).map_or(real.into(), |inner| Path::new(RUNTIME).join(inner))
    }

    fn unpack(&self, path: &Path) -> std::io::Result<()> {
        let (copy, content) =
            (self.folder().join(path.strip_prefix(RUNTIME).unwrap_or(path)), read(path)?);
        if std::fs::read(&copy).is_ok_and(|present| present == content) {
            return Ok(());
        }
        std::fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        crate::search::replace(&copy, &content)?;
        std::fs::set_permissions(&copy, PermissionsExt::from_mode(0o444))
    }
}
