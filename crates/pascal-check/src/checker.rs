//! What all threads share while a program's Pascal source is checked.

use std::sync::{Arc, OnceLock};

use model::{Entry, Expr, Model, Symbol, TypeId, UnitId};
use parking_lot::RwLock;
use source::{FileId, Span};

use crate::declarations::Serials;
use crate::generics::Generics;
use crate::lookup::{Helpers, KnownNames};
use crate::modules::{BodySources, LinkNames, StartUp};
use crate::warnings::{Globals, HintTable};
use crate::{Loader, intrinsics};

#[derive(Clone, Copy)]
pub(crate) struct DispatchId {
    pub number: i32,
    pub is_readable: bool,
    pub is_writable: bool,
}

/// The Pascal front end of one compilation.
pub struct Checker<'m> {
    pub(crate) model: &'m Model,
    pub(crate) loader: &'m dyn Loader,
    pub(crate) known: KnownNames,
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
    pub(crate) dispatch_ids: RwLock<rustc_hash::FxHashMap<Span, DispatchId>>,
    pub(crate) array_of_const: OnceLock<TypeId>,
}

impl<'m> Checker<'m> {
    pub fn new(model: &'m Model, loader: &'m dyn Loader) -> Checker<'m> {
        predeclare(model);
        Checker {
            model,
            loader,
            known: KnownNames::new(&model.names),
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
            array_of_const: OnceLock::new(),
        }
    }

    /// Completes the messages once all bodies are checked. An error that no line is to blame for,
    /// such as a missing unit that only a flag names, is put at the start of the `main` file.
    pub fn conclude(&self, main: FileId) {
        self.judge_globals();
        self.model.diagnostics.amend_errors(|error| {
            self.generics.origins.trace(self.model, error);
            if error.span.is_none() {
                error.span = Span { file: main, start: 0, end: 0 };
            }
        });
    }
}

/// Puts in System's scope what Pascal cannot declare.
fn predeclare(model: &Model) {
    let truth = |value| Symbol::Value(Arc::new(Expr::boolean(value, Span::NONE)));
    let intrinsics = intrinsics::names().zip(0..).map(|(name, n)| (name, Symbol::Intrinsic(n)));
    for (text, symbol) in intrinsics.chain([("False", truth(false)), ("True", truth(true))]) {
        let name = model.names.intern(text);
        model[UnitId::SYSTEM]
            .scope
            .insert(model.names.fold(name), Entry::predeclared(name, symbol));
    }
}
