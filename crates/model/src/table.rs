//! A table that any thread can add to, and whose entries go when their layer does.

use std::ops::Index;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{LayerId, Layers};

pub struct Table<T> {
    places: boxcar::Vec<OnceLock<(LayerId, T)>>,
    /// The places that the last sweep left empty, and how many of them were asked for since.
    vacant: Vec<u32>,
    taken: AtomicUsize,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Table { places: boxcar::Vec::new(), vacant: Vec::new(), taken: AtomicUsize::new(0) }
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.place(index).1
    }
}

impl<T> Table<T> {
    pub fn add(&self, layer: LayerId, entry: T) -> u32 {
        self.add_with(layer, |_| entry)
    }

    /// Adds an entry that must know its own index.
    pub fn add_with(&self, layer: LayerId, make: impl FnOnce(u32) -> T) -> u32 {
        let index = self.take_vacant().unwrap_or_else(|| self.places.push(OnceLock::new()) as u32);
        self.places[index as usize].get_or_init(|| (layer, make(index)));
        index
    }

    fn take_vacant(&self) -> Option<u32> {
        let has_room = self.taken.load(Ordering::Relaxed) < self.vacant.len();
        has_room.then(|| self.vacant.get(self.taken.fetch_add(1, Ordering::Relaxed)).copied())?
    }

    pub fn layer(&self, index: u32) -> LayerId {
        self.place(index).0
    }

    #[inline]
    fn place(&self, index: u32) -> &(LayerId, T) {
        self.places[index as usize].get().expect("nothing live refers to a retired layer")
    }

    /// Retired entries too, until they are swept.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.places.iter().filter_map(|(index, place)| Some((index as u32, &place.get()?.1)))
    }

    /// Frees the entries of retired layers.
    pub fn sweep(&mut self, layers: &Layers) {
        self.retain(|layer, _| layers.is_live(layer));
    }

    pub(crate) fn retain(&mut self, is_kept: impl Fn(LayerId, &T) -> bool) {
        (self.vacant, self.taken) = Default::default();
        for index in 0..self.places.count() {
            let Some(place) = self.places.get_mut(index) else { continue };
            if !place.get().is_some_and(|(layer, entry)| is_kept(*layer, entry)) {
                place.take();
                self.vacant.push(index as u32);
            }
        }
    }
}
