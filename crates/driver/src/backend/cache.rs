//! Keeps object code between builds, under a hash of all that it was made from.
//!
//! The cache can only save time. Entries appear atomically and carry a checksum, and one that
//! cannot be read or written is simply made again. Each of its folders has an equal share of the
//! size limit, and sheds its least recently used entries when something is added.

use std::fs::{self, File};
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const SIZE_LIMIT: u64 = 1 << 30;
const FOLDERS: u8 = 64;
/// Entries, finished or not, start with this. No other file is ever deleted.
const PREFIX: &str = "object-";

pub struct Cache {
    root: PathBuf,
    /// The hash of the compiler and its options.
    base: blake3::Hasher,
    folder_limit: u64,
}

#[derive(Clone, Copy)]
pub struct Key(blake3::Hash);

impl Cache {
    /// `None` if this compiler cannot be told from another.
    pub fn open(root: &Path, options: &llvm::Options) -> Option<Cache> {
        let compiler = fs::metadata(std::env::current_exe().ok()?).ok()?;
        let build = (compiler.len(), compiler.modified().ok()?, llvm::version());
        let mut base = blake3::Hasher::new();
        base.update(&encode(&(
            build,
            options.target.name,
            options.optimization,
            options.prefers_size,
            options.is_relocatable,
            options.processor(),
        )));
        Some(Cache { root: root.to_owned(), base, folder_limit: SIZE_LIMIT / u64::from(FOLDERS) })
    }

    pub fn key(&self, content: &impl Hash) -> Key {
        Key(self.base.clone().update(&encode(content)).finalize())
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
        let folder = self.folder(key);
        fs::create_dir_all(&folder)?;
        make_room(&folder, self.folder_limit.saturating_sub(object.len() as u64))?;
        let mut file = tempfile::NamedTempFile::with_prefix_in(PREFIX, folder)?;
        file.write_all(object)?;
        file.write_all(checksum(key, object).as_bytes())?;
        file.persist(self.path(key))?;
        Ok(())
    }

    fn folder(&self, Key(hash): Key) -> PathBuf {
        self.root.join(format!("{:02x}", hash.as_bytes()[0] % FOLDERS))
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder(key).join(format!("{PREFIX}{}", key.0.to_hex()))
    }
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
            Some((metadata.modified().ok()?, metadata.len(), entry.path()))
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

/// The bytes that a value feeds to a hasher. BLAKE3 is far quicker on one long run of them.
fn encode(value: &impl Hash) -> Vec<u8> {
    struct Recorder(Vec<u8>);

    impl Hasher for Recorder {
        fn write(&mut self, bytes: &[u8]) {
            self.0.extend_from_slice(bytes);
        }

        fn finish(&self) -> u64 {
            unreachable!("`Hash` only writes")
        }
    }

    let mut recorder = Recorder(Vec::new());
    value.hash(&mut recorder);
    recorder.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cache(root: &Path, folder_limit: u64) -> Cache {
        Cache { root: root.to_owned(), base: blake3::Hasher::new(), folder_limit }
    }

    #[test]
    fn a_damaged_entry_is_a_miss() {
        let root = tempfile::tempdir().unwrap();
        let cache = cache(root.path(), 1000);
        let key = cache.key(&"partition");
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
        let cache = cache(root.path(), 300);
        let stranger = cache.folder(cache.key(&0)).join("notes.txt");
        fs::create_dir_all(stranger.parent().unwrap()).unwrap();
        fs::write(&stranger, [0; 500]).unwrap();
        let keys: Vec<_> = (0..1000).map(|index| cache.key(&index)).collect();
        keys.iter().for_each(|key| cache.store(*key, &[0; 100]));

        let kept = keys.iter().filter(|key| cache.load(**key).is_some()).count();
        assert_eq!(kept, 2 * usize::from(FOLDERS));
        assert!(cache.load(keys[999]).is_some());
        assert!(stranger.exists());
    }
}
