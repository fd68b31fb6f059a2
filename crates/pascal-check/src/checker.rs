//! What all threads share while a program's Pascal source is checked.

use model::{Model, TypeId};
use parking_lot::RwLock;
use source::{FileId, Span};

use crate::declarations::Serials;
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

/// The Pascal front end of one compilation. Its tables hold the findings of the layers in use.
pub struct Checker<'m> {
    pub(crate) model: &'m Model,
    pub(crate) loader: &'m dyn Loader,
    pub(crate) memory: &'m Memory,
    pub(crate) known: &'m KnownNames,
    pub(crate) helpers: Helpers,
    pub(crate) generics: Generics,
    pub(crate) sources: BodySources,
    pub(crate) link_names: LinkNames,
    pub(crate) start_up: StartUp,
    pub(crate) serials: Serials,
    /// Types whose parent is a placeholder, or was reported as wrong.
    pub(crate) orphans: RwLock<Vec<TypeId>>,
    pub(crate) hints: HintTable,
    pub(crate) globals: Globals,
    /// The numbers of the methods and properties of dispatch interfaces, by the span of the name.
    pub(crate) dispatch_ids: RwLock<rustc_hash::FxHashMap<(model::UnitId, Span), DispatchId>>,
}

impl<'m> Checker<'m> {
    pub fn new(model: &'m Model, memory: &'m Memory, loader: &'m dyn Loader) -> Checker<'m> {
        Checker {
            model,
            loader,
            memory,
            known: &memory.known,
            helpers: Helpers::default(),
            generics: Generics::default(),
            sources: BodySources::default(),
            link_names: LinkNames::default(),
            start_up: StartUp::default(),
            serials: Serials::default(),
            orphans: RwLock::default(),
            hints: HintTable::default(),
            globals: Globals::default(),
            dispatch_ids: RwLock::default(),
        }
    }

    /// Completes the messages once all bodies are checked. An error that no line is to blame for,
    /// such as a missing unit that only a flag names, is put at the start of the `main` file.
    pub fn conclude(&self, main: FileId) {
        self.link_names.report_doubles(self.model);
        self.judge_globals();
        self.model.diagnostics.amend_errors(|error| {
            self.generics.origins.trace(self.model, error);
            if error.span.is_none() {
                error.span = Span { file: main, start: 0, end: 0 };
            }
        });
    }
}
