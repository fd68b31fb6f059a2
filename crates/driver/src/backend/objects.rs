//! Compiles a program's partitions on all cores. An object is looked for in memory first, and then
//! in the cache.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use link::{Object, Symbols};
use llvm::{Format, Generator, Partition};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cache::{Cache, Key, Keys};
use super::{Settings, partitions};

/// For how many compilations an object stays in memory unused.
const PATIENCE: u64 = 16;

/// An object as LLVM wrote it.
pub struct Compiled {
    pub bytes: Arc<[u8]>,
    parsed: OnceLock<Option<Object>>,
}

impl Compiled {
    /// As the linker within the process takes it, if it can.
    pub fn parsed(&self, symbols: &Symbols) -> Option<&Object> {
        self.parsed.get_or_init(|| Object::read(&self.bytes, symbols)).as_ref()
    }
}

/// The objects of the last compilations, each with the number of the last that used it.
#[derive(Default)]
pub struct Objects {
    known: FxHashMap<Key, (Arc<Compiled>, u64)>,
    now: u64,
}

impl Objects {
    /// Also gives how many of the partitions had to be compiled.
    pub fn compile(
        &mut self,
        partitions: &[Partition],
        settings: &Settings,
    ) -> Result<(Vec<Arc<Compiled>>, usize), llvm::Error> {
        if partitions.is_empty() {
            return Ok((Vec::new(), 0));
        }
        let keys = Keys::new(&settings.llvm_options());
        let cache = settings.cache.as_deref().filter(|_| keys.are_lasting).map(Cache::new);
        let find = |partition| {
            let key = keys.of(partition);
            let stored = || cache.as_ref()?.load(key).map(compiled);
            (key, self.known.get(&key).map(|it| it.0.clone()).or_else(stored))
        };
        let mut found: Vec<_> = partitions.par_iter().map(find).collect();
        let missing = found.iter_mut().zip(partitions).filter(|it| it.0.1.is_none());
        let missing: Vec<_> = missing.collect();
        let count = missing.len();
        generate(missing, cache.as_ref(), settings)?;
        let found = found.into_iter().filter_map(|(key, object)| Some((key, object?)));
        let objects = found.map(|(key, object)| {
            self.known.insert(key, (object.clone(), self.now));
            object
        });
        Ok((objects.collect(), count))
    }

    pub fn sweep(&mut self) {
        self.known.retain(|_, (_, last_use)| *last_use + PATIENCE > self.now);
        self.now += 1;
    }
}

fn compiled(bytes: Vec<u8>) -> Arc<Compiled> {
    Arc::new(Compiled { bytes: bytes.into(), parsed: OnceLock::new() })
}

type Missing<'a> = (&'a mut (Key, Option<Arc<Compiled>>), &'a Partition<'a>);

/// The largest are started first, so that all cores finish together.
fn generate(
    missing: Vec<Missing>,
    cache: Option<&Cache>,
    settings: &Settings,
) -> Result<(), llvm::Error> {
    let mut queue: Vec<_> = missing.into_iter().map(|it| (partitions::weight(it.1), it)).collect();
    queue.sort_by_key(|&(weight, _)| Reverse(weight));
    settings.progress.begin("generating code", queue.iter().map(|(weight, _)| weight).sum());
    let compile =
        |generator: &mut Result<Generator, llvm::Error>,
         (number, (weight, ((key, place), partition))): (usize, (usize, Missing))| {
            let generator = generator.as_ref().map_err(llvm::Error::clone);
            let bytes = generator.and_then(|it| it.generate(partition, Format::Object));
            settings.progress.advance(weight);
            let keep = |bytes: Vec<u8>| {
                cache.inspect(|cache| cache.store(*key, &bytes));
                *place = Some(compiled(bytes));
            };
            bytes.map(keep).err().map(|error| (number, error))
        };
    let start = || Generator::new(settings.llvm_options());
    let queue = queue.into_iter().enumerate().par_bridge();
    let failure = queue.map_init(start, compile).flatten().min_by_key(|failure| failure.0);
    cache.inspect(|cache| cache.trim());
    failure.map_or(Ok(()), |(_, error)| Err(error))
}
