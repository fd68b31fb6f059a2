//! What all threads share while a program's Pascal source is checked.

use std::sync::Arc;

use model::{Entry, Expr, Model, Symbol, UnitId};
use source::Span;

use crate::lookup::{Helpers, KnownNames};
use crate::{Loader, intrinsics};

/// The Pascal front end of one compilation.
pub struct Checker<'m> {
    pub(crate) model: &'m Model,
    pub(crate) loader: &'m dyn Loader,
    pub(crate) known: KnownNames,
    pub(crate) helpers: Helpers,
}

impl<'m> Checker<'m> {
    pub fn new(model: &'m Model, loader: &'m dyn Loader) -> Checker<'m> {
        predeclare(model);
        Checker { model, loader, known: KnownNames::new(&model.names), helpers: Helpers::default() }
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
