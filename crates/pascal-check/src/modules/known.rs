//! The units that earlier compilations have read. One file may be known with several options.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use model::{LayerId, Model, RoutineId, Scope, UnitId};
use parking_lot::Mutex;
use pascal_syntax::{Bookmark, Options};
use rustc_hash::FxHashMap;
use source::{FileId, Name};

use super::BodySource;
use super::host::Handover;
use super::inputs::Input;
use super::start_up::ModuleRecord;

/// How a module is asked for.
#[derive(PartialEq)]
pub(super) struct Identity {
    pub file: FileId,
    /// The name that it was asked for by; `None` for the main file.
    pub wanted: Option<Name>,
    pub allows_other_name: bool,
    pub is_library: bool,
    pub options: Options,
}

/// A unit's interface, or a program's header.
pub(super) struct Interface {
    pub identity: Identity,
    pub layer: LayerId,
    pub unit: UnitId,
    pub inputs: Vec<Input>,
    /// Where the parser and the checker go on from, for each implementation.
    pub bookmark: Bookmark,
    pub handover: Handover,
    pub implementation: Mutex<Option<Arc<Implementation>>>,
    pub last_use: AtomicU64,
}

pub(super) struct Implementation {
    pub layer: LayerId,
    pub inputs: Vec<Input>,
    pub scope: Arc<Scope>,
    pub bodies: FxHashMap<RoutineId, Arc<BodySource>>,
    pub record: ModuleRecord,
}

#[derive(Default)]
pub struct KnownUnits {
    by_file: Mutex<FxHashMap<FileId, Vec<Arc<Interface>>>>,
    /// The number of the present compilation.
    now: u64,
}

impl KnownUnits {
    pub(super) fn is_empty(&self) -> bool {
        self.by_file.lock().is_empty()
    }

    pub(super) fn find(&self, model: &Model, identity: &Identity) -> Option<Arc<Interface>> {
        let is_it =
            |it: &&Arc<Interface>| it.identity == *identity && model.layers.is_live(it.layer);
        let found = self.by_file.lock().get(&identity.file)?.iter().find(is_it)?.clone();
        found.last_use.store(self.now, Ordering::Relaxed);
        Some(found)
    }

    pub(super) fn add(&self, interface: Arc<Interface>) {
        interface.last_use.store(self.now, Ordering::Relaxed);
        self.by_file.lock().entry(interface.identity.file).or_default().push(interface);
    }

    pub fn retire_idle(&self, model: &Model, count: u64) {
        for interface in self.by_file.lock().values().flatten() {
            if interface.last_use.load(Ordering::Relaxed) + count <= self.now {
                model.layers.retire(interface.layer);
            }
        }
    }

    pub fn sweep(&mut self, model: &Model) {
        self.now += 1;
        self.by_file.get_mut().retain(|_, interfaces| {
            interfaces.retain(|interface| model.layers.is_live(interface.layer));
            for interface in &*interfaces {
                if interface
                    .implementation
                    .lock()
                    .take_if(|it| !model.layers.is_live(it.layer))
                    .is_some()
                {
                    model.set_whole_scope(interface.unit, model[interface.unit].scope.clone());
                }
            }
            !interfaces.is_empty()
        });
    }
}
