//! Routines that the compiler expands itself.

use model::{Expr, RoutineId};
use pascal_syntax::ast;
use source::Span;

use crate::context::Context;

/// In the order of their indices.
pub fn names() -> impl Iterator<Item = &'static str> {
    std::iter::empty()
}

#[allow(unused_variables)]
impl Context<'_> {
    /// A use of an intrinsic; `arguments` is empty if there are no parentheses.
    pub fn intrinsic(&mut self, index: u32, arguments: &[ast::Expr], span: Span) -> Expr {
        todo!()
    }

    /// The value of a call of one of System's routines, if it is known at compile time. `arguments` are as written, before conversion.
    pub fn fold_call(
        &mut self,
        routine: RoutineId,
        arguments: &[&Expr],
        span: Span,
    ) -> Option<Expr> {
        todo!()
    }
}
