//! Keeps object code between builds, under a hash of all that it was made from.
//!
//! The cache can only save time. Entries appear atomically and carry a checksum, and one that
//! cannot be read or written is simply made again. Each of its folders has an equal share of the
//! size limit, and sheds its least recently used entries when a build has added to it.

use std::fs::{self, File};
use std::hash::Hash;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use crate::stamp::Stamp;

const SIZE_LIMIT: u64 = 1 << 30;
const FOLDERS: u8 = 64;
/// The least room that a file takes.
const BLOCK_SIZE: u64 = 4096;
/// Entries, finished or not, start with this. No other file is ever deleted.
const PREFIX: &str = "object-";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(blake3::Hash);

/// Makes the keys for one compiler and its options.
pub struct Keys {
    base: blake3::Hash,
    /// Whether this compiler can be told from another, so that its keys may be stored.
    pub are_lasting: bool,
}

impl Keys {
    pub fn new(options: &llvm::Options) -> Keys {
        let [compiler, library] = ["/proc/self/exe", llvm::LIBRARY]
            .map(|it| Stamp::of(it.as_ref()).map(Stamp::of_content));
        let llvm::Options { target, optimization, prefers_size, is_relocatable, .. } = *options;
        let settings =
            (target.name, optimization, prefers_size, is_relocatable, options.processor());
        Keys { base: ir::digest(&(compiler, library, settings)), are_lasting: compiler.is_some() }
    }

    pub fn of(&self, content: &impl Hash) -> Key {
        Key(ir::digest(&(self.base, content)))
    }
}

pub struct Cache {
    root: PathBuf,
    folder_limit: u64,
    /// A bit for each folder that has grown.
    grown: AtomicU64,
}

impl Cache {
    pub fn new(root: &Path) -> Cache {
        Cache { root: root.into(), folder_limit: SIZE_LIMIT / u64::from(FOLDERS), grown: 0.into() }
    }

    pub fn load(&self, key: Key) -> Option<Vec<u8>> {
        let path = self.path(key);
        let mut object = fs::read(&path).ok()?;
        let sum = object.split_off(object.len().checked_sub(blake3::OUT_LEN)?);
        if checksum(key, &object) != sum[..] {
            return None;
        }
        _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        Some(object)
    }

    pub fn store(&self, key: Key, object: &[u8]) {
        _ = self.try_to_store(key, object);
    }

    fn try_to_store(&self, key: Key, object: &[u8]) -> io::Result<()> {
        let folder = self.folder(folder_number(key));
        fs::create_dir_all(&folder)?;
        self.grown.fetch_or(1 << folder_number(key), Ordering::Relaxed);
        let mut file = tempfile::NamedTempFile::with_prefix_in(PREFIX, folder)?;
        file.write_all(object)?;
        file.write_all(checksum(key, object).as_bytes())?;
        file.persist(self.path(key))?;
        Ok(())
    }

    /// Brings the folders that have grown back within their limit.
    pub fn trim(&self) {
        let grown = self.grown.swap(0, Ordering::Relaxed);
        for number in (0..FOLDERS).filter(|number| grown >> number & 1 == 1) {
            _ = make_room(&self.folder(number), self.folder_limit);
        }
    }

    fn folder(&self, number: u8) -> PathBuf {
        self.root.join(format!("{number:02x}"))
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder(folder_number(key)).join(format!("{PREFIX}{}", key.0.to_hex()))
    }
}

fn folder_number(Key(hash): Key) -> u8 {
    hash.as_bytes()[0] % FOLDERS
}

fn checksum(Key(hash): Key, object: &[u8]) -> blake3::Hash {
    blake3::keyed_hash(hash.as_bytes(), object)
}

/// Deletes a folder's oldest entries until the rest fit in `limit` bytes.
fn make_room(folder: &Path, limit: u64) -> io::Result<()> {
    let mut entries: Vec<_> = fs::read_dir(folder)?
        .filter_map(|entry| {
            let entry =
                entry.ok().filter(|it| it.file_name().to_string_lossy().starts_with(PREFIX))?;
            let metadata = entry.metadata().ok()?;
            Some((
                metadata.modified().ok()?,
                metadata.len().next_multiple_of(BLOCK_SIZE),
                entry.path(),
            ))
        })
        .collect();
    entries.sort();
    let mut total = 0;
    for (_, size, path) in entries.iter().rev() {
        total += size;
        if total > limit {
            _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cache(root: &Path, folder_limit: u64) -> Cache {
        Cache { folder_limit, ..Cache::new(root) }
    }

    fn key(content: impl Hash) -> Key {
        Key(ir::digest(&content))
    }

    #[test]
    fn a_damaged_entry_is_a_miss() {
        let root = tempfile::tempdir().unwrap();
        let cache = cache(root.path(), 1000);
        let key = key("partition");
        cache.store(key, b"object code");
        assert_eq!(cache.load(key).unwrap(), b"object code");

        let mut bytes = fs::read(cache.path(key)).unwrap();
        bytes[3] ^= 1;
        for damaged in [&bytes[..], &bytes[..5], b""] {
            fs::write(cache.path(key), damaged).unwrap();
            assert_eq!(cache.load(key), None);
        }
    }

    #[test]
    fn old_entries_make_way_and_other_files_stay() {
        let root = tempfile::tempdir().unwrap();
        let cache = cache(root.path(), 2 * BLOCK_SIZE);
        let stranger = cache.folder(folder_number(key(0))).join("notes.txt");
        fs::create_dir_all(stranger.parent().unwrap()).unwrap();
        fs::write(&stranger, [0; 500]).unwrap();
        let keys: Vec<_> = (0..1000).map(key).collect();
        keys.iter().for_each(|key| cache.store(*key, &[0; 100]));
        let recent = SystemTime::now() + std::time::Duration::from_secs(5);
        File::open(cache.path(keys[999])).unwrap().set_modified(recent).unwrap();
        cache.trim();

        let kept = keys.iter().filter(|key| cache.load(**key).is_some()).count();
        assert_eq!(kept, 2 * usize::from(FOLDERS));
        assert!(cache.load(keys[999]).is_some());
        assert!(stranger.exists());
    }
}
