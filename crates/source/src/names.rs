//! Interned names, each linked to its lower-case twin.

use std::hash::BuildHasher;

use std::sync::atomic::{AtomicU32, Ordering};

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 16;
const RECENT: usize = 1 << 15;

/// An interned spelling. It has no order, because its number depends on thread timing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Name(u32);

impl Name {
    /// The empty spelling, which every [`Names`] holds.
    pub const EMPTY: Name = Name(0);

    /// A small dense number, for side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

struct Entry {
    text: Box<str>,
    folded: Name,
}

/// The table of all names in a compilation.
pub struct Names {
    entries: boxcar::Vec<Entry>,
    shards: [Mutex<FxHashMap<Box<str>, Name>>; SHARDS],
    /// By hash, the name that was last asked for. Most words of a source are found here, with no lock.
    recent: Box<[AtomicU32]>,
}

impl Default for Names {
    fn default() -> Self {
        Self::new()
    }
}

impl Names {
    pub fn new() -> Self {
        let recent = (0..RECENT).map(|_| AtomicU32::new(0)).collect();
        let names = Names { entries: boxcar::Vec::new(), shards: Default::default(), recent };
        names.find_or_add("", 0);
        names
    }

    /// The name with exactly this spelling.
    pub fn intern(&self, text: &str) -> Name {
        self.intern_bytes(text.as_bytes())
    }

    /// The same for a word of the source. Bytes that are not UTF-8 are replaced.
    #[inline]
    pub fn intern_bytes(&self, bytes: &[u8]) -> Name {
        let hash = FxBuildHasher.hash_one(bytes) as usize;
        let recent = &self.recent[hash % RECENT];
        let known = Name(recent.load(Ordering::Acquire));
        if self.text(known).as_bytes() == bytes {
            return known;
        }
        let name = self.find_or_add(&String::from_utf8_lossy(bytes), hash / RECENT);
        recent.store(name.0, Ordering::Release);
        name
    }

    fn find_or_add(&self, text: &str, hash: usize) -> Name {
        let shard = &self.shards[if text.is_empty() { 0 } else { hash % SHARDS }];
        if let Some(&name) = shard.lock().get(text) {
            return name;
        }
        let twin = has_upper_case(text).then(|| self.intern(&text.to_ascii_lowercase()));
        *shard.lock().entry(text.into()).or_insert_with(|| {
            let entry =
                |index| Entry { text: text.into(), folded: twin.unwrap_or(Name(index as u32)) };
            Name(self.entries.push_with(entry) as u32)
        })
    }

    /// The name of this spelling in ASCII lower case.
    pub fn intern_folded(&self, text: &str) -> Name {
        self.fold(self.intern(text))
    }

    /// The ASCII lower-case twin of a name.
    #[inline]
    pub fn fold(&self, name: Name) -> Name {
        self.entries[name.index()].folded
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        &self.entries[name.index()].text
    }
}

fn has_upper_case(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_uppercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_stay_apart_and_fold_together() {
        let names = Names::new();
        let (mixed, upper) = (names.intern("WriteLn"), names.intern("WRITELN"));
        assert_ne!(mixed, upper);
        assert_eq!(names.fold(mixed), names.fold(upper));
        assert_eq!(names.text(mixed), "WriteLn");
        assert_eq!(names.text(names.fold(mixed)), "writeln");
        assert_eq!(names.intern(""), Name::EMPTY);
    }
}
