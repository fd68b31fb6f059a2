//! Declarations.

use model::TypeId;
use pascal_syntax::ast;

use crate::context::Context;

#[allow(unused_variables)]
impl Context<'_> {
    /// Declares into the innermost routine's scope. Variables go to `self.body.locals`, their initialisers to
    /// `self.body.prologue`, and nested routines, checked with `check_body`, to `self.body.nested`.
    pub fn declare_locals(&mut self, declarations: &[ast::Declaration]) {
        todo!()
    }

    pub fn resolve_type(&mut self, syntax: &ast::TypeExpr) -> TypeId {
        todo!()
    }
}
