//! What lets a model forget.
//!
//! Every entry of a table lies in a *layer*: a unit's interface, its implementation, an instance of
//! a generic, or one body. An entry refers only to its own layer and to those that this *needs*. So
//! a layer can be *retired*, with all that need it, and the rest stays whole.
//!
//! Retiring only marks a layer. [`crate::Model::sweep`] frees what is marked, between compilations.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use crate::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(u32);

impl LayerId {
    /// What is predeclared. It lasts as long as the model.
    pub const BASE: LayerId = LayerId(0);
    /// For a front end that remembers nothing. It is emptied after each compilation.
    pub const SCRATCH: LayerId = LayerId(1);
}

#[derive(Default)]
struct Layer {
    is_retired: AtomicBool,
    /// The layers that need this one.
    dependents: Mutex<Vec<LayerId>>,
}

pub struct Layers {
    all: Table<Layer>,
    /// Those that serve only the present compilation.
    passing: Mutex<Vec<LayerId>>,
}

impl Default for Layers {
    fn default() -> Layers {
        let layers = Layers { all: Table::default(), passing: Mutex::default() };
        assert_eq!([layers.open(), layers.open()], [LayerId::BASE, LayerId::SCRATCH]);
        layers
    }
}

impl Layers {
    pub fn open(&self) -> LayerId {
        LayerId(self.all.add(LayerId::BASE, Layer::default()))
    }

    /// From now on, `layer` is retired when `needed` is.
    pub fn need(&self, layer: LayerId, needed: LayerId) {
        if needed == layer || needed == LayerId::BASE {
            return;
        }
        let mut dependents = self.all[needed.0].dependents.lock();
        if dependents.last() != Some(&layer) {
            dependents.push(layer);
        }
    }

    pub fn is_live(&self, layer: LayerId) -> bool {
        !self.all[layer.0].is_retired.load(Ordering::Relaxed)
    }

    pub fn retire(&self, layer: LayerId) {
        let mut pending = vec![layer];
        while let Some(LayerId(index)) = pending.pop() {
            if !self.all[index].is_retired.swap(true, Ordering::Relaxed) {
                pending.extend(&*self.all[index].dependents.lock());
            }
        }
    }

    /// For a layer that the present compilation uses but no other may, as when it has errors.
    pub fn retire_afterwards(&self, layer: LayerId) {
        self.passing.lock().push(layer);
    }

    /// Ends a compilation. From here on, only what can be used again is live.
    pub fn retire_passing(&mut self) {
        let passing = std::mem::take(self.passing.get_mut());
        passing.into_iter().chain([LayerId::SCRATCH]).for_each(|layer| self.retire(layer));
    }

    /// The numbers of the retired layers may then be given out again.
    pub(crate) fn sweep(&mut self) {
        for (_, layer) in self.all.iter() {
            layer.dependents.lock().retain(|&it| self.is_live(it));
        }
        self.all[LayerId::SCRATCH.0].is_retired.store(false, Ordering::Relaxed);
        self.all.retain(|_, layer| !layer.is_retired.load(Ordering::Relaxed));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retiring_reaches_dependents_and_spares_the_needed() {
        let layers = Layers::default();
        let [interface, implementation, body, other] = [(); 4].map(|()| layers.open());
        layers.need(implementation, interface);
        layers.need(body, implementation);
        layers.need(implementation, body);
        layers.need(other, interface);
        layers.retire(implementation);
        let live = [interface, implementation, body, other].map(|it| layers.is_live(it));
        assert_eq!(live, [true, false, false, true]);
    }
}
