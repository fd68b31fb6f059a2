//! A list that grows through a shared reference.
//!
//! `boxcar` would do, but for its destructor: entries that borrow the syntax would have to be
//! dropped strictly before it, and the driver lends both for one lifetime.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Segment `n` has room for `2^n` entries, and so none ever moves.
pub struct Arena<T> {
    segments: [OnceLock<Box<[OnceLock<T>]>>; 32],
    count: AtomicUsize,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena { segments: Default::default(), count: AtomicUsize::new(0) }
    }
}

impl<T> Arena<T> {
    /// Returns the entry's index.
    pub fn push(&self, entry: T) -> usize {
        let index = self.count.fetch_add(1, Ordering::Relaxed);
        let (segment, offset) = position(index);
        let empty = || (0..1usize << segment).map(|_| OnceLock::new()).collect();
        self.segments[segment].get_or_init(empty)[offset].get_or_init(|| entry);
        index
    }

    pub fn count(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }

    fn get(&self, index: usize) -> Option<&T> {
        let (segment, offset) = position(index);
        self.segments[segment].get()?[offset].get()
    }
}

impl<T> std::ops::Index<usize> for Arena<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index came from `push`")
    }
}

fn position(index: usize) -> (usize, usize) {
    let segment = (index + 1).ilog2() as usize;
    (segment, index + 1 - (1 << segment))
}
