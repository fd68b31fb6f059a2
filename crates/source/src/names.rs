//! Interned names, each linked to its lower-case twin.

use std::hash::BuildHasher;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 16;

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
}

impl Default for Names {
    fn default() -> Self {
        Self::new()
    }
}

impl Names {
    pub fn new() -> Self {
        let names = Names { entries: boxcar::Vec::new(), shards: Default::default() };
        names.intern("");
        names
    }

    /// The name with exactly this spelling.
    pub fn intern(&self, text: &str) -> Name {
        let shard = &self.shards[(FxBuildHasher.hash_one(text) >> 20) as usize % SHARDS];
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
    pub fn fold(&self, name: Name) -> Name {
        self.entries[name.index()].folded
    }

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
