//! Generics.

use model::{Symbol, TypeId};
use source::Span;

use crate::context::Context;

#[allow(unused_variables)]
impl Context<'_> {
    /// How many type parameters a `Symbol::Generic` has.
    pub fn generic_arity(&self, generic: u32) -> usize {
        todo!()
    }

    /// The instance, a `Symbol::Type` or a `Symbol::Routine`; `None` after an error.
    pub fn specialize(&mut self, generic: u32, arguments: &[TypeId], span: Span) -> Option<Symbol> {
        todo!()
    }
}
