//! What all threads share while a program's Pascal source is checked.

use model::{Model, TypeId};
use parking_lot::RwLock;
use source::{FileId, Span};

use crate::declarations::Serials;
use crate::editor::Notebook;
use crate::generics::Generics;
use crate::lookup::{Helpers, KnownNames};
use crate::modules::{BodySources, LinkNames, StartUp};
use crate::warnings::{Globals, HintTable};
use crate::{Loader, Memory};

#[derive(Clone, Copy)]
pub(crate) struct DispatchId {
    pub number: i32,
    pub is_readable: bool,
    pub is_writable: bool,
}

/// What the layers that one compilation uses have found.
#[derive(Default)]
pub struct Tables {
    helpers: Helpers,
    generics: Generics,
    sources: BodySources,
    link_names: LinkNames,
    start_up: StartUp,
    serials: Serials,
    orphans: RwLock<Vec<TypeId>>,
    hints: HintTable,
    globals: Globals,
    dispatch_ids: DispatchIds,
    notes: Notebook,
}

/// The numbers of the methods and properties of dispatch interfaces, by the span of the name.
type DispatchIds = RwLock<rustc_hash::FxHashMap<(model::UnitId, Span), DispatchId>>;

/// The Pascal front end of one compilation. It owns nothing, so an editor can keep the parts.
pub struct Checker<'m> {
    pub(crate) model: &'m Model,
    pub(crate) loader: &'m dyn Loader,
    pub(crate) memory: &'m Memory,
    pub(crate) known: &'m KnownNames,
    pub(crate) helpers: &'m Helpers,
    pub(crate) generics: &'m Generics,
    pub(crate) sources: &'m BodySources,
    pub(crate) link_names: &'m LinkNames,
    pub(crate) start_up: &'m StartUp,
    pub(crate) serials: &'m Serials,
    /// Types whose parent is a placeholder, or was reported as wrong.
    pub(crate) orphans: &'m RwLock<Vec<TypeId>>,
    pub(crate) hints: &'m HintTable,
    pub(crate) globals: &'m Globals,
    pub(crate) dispatch_ids: &'m DispatchIds,
    pub(crate) notes: &'m Notebook,
}

impl<'m> Checker<'m> {
    pub fn new(
        model: &'m Model,
        memory: &'m Memory,
        tables: &'m Tables,
        loader: &'m dyn Loader,
    ) -> Checker<'m> {
        Checker {
            model,
            loader,
            memory,
            known: &memory.known,
            helpers: &tables.helpers,
            generics: &tables.generics,
            sources: &tables.sources,
            link_names: &tables.link_names,
            start_up: &tables.start_up,
            serials: &tables.serials,
            orphans: &tables.orphans,
            hints: &tables.hints,
            globals: &tables.globals,
            dispatch_ids: &tables.dispatch_ids,
            notes: &tables.notes,
        }
    }

    /// Completes the errors once all bodies are checked. An error that no line is to blame for,
    /// such as a missing unit that only a flag names, is put at the start of the `main` file.
    pub fn conclude(&self, main: FileId) {
        self.link_names.report_doubles(self.model);
        self.model.diagnostics.amend_errors(|error| {
            self.generics.origins.trace(self.model, error);
            if error.span.is_none() {
                error.span = Span { file: main, start: 0, end: 0 };
            }
        });
    }
}
