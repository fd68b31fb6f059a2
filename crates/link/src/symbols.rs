//! Link names as numbers.

use std::hash::BuildHasher;
use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxBuildHasher, FxHashMap};

const SHARDS: usize = 16;

/// It has no order, because its number depends on thread timing and on earlier links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(u32);

impl SymbolId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub struct Symbols {
    names: boxcar::Vec<Arc<str>>,
    shards: [Mutex<FxHashMap<Arc<str>, SymbolId>>; SHARDS],
}

impl Symbols {
    pub fn intern(&self, name: &str) -> SymbolId {
        let mut shard = self.shards[(FxBuildHasher.hash_one(name) >> 32) as usize % SHARDS].lock();
        shard.get(name).copied().unwrap_or_else(|| {
            let name = Arc::<str>::from(name);
            let symbol = SymbolId(self.names.push(name.clone()) as u32);
            shard.insert(name, symbol);
            symbol
        })
    }

    pub fn name(&self, symbol: SymbolId) -> &str {
        &self.names[symbol.index()]
    }

    pub(crate) fn count(&self) -> usize {
        self.names.count()
    }
}
