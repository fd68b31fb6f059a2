//! Statements.

use model::Stmt;
use pascal_syntax::ast;

use crate::context::Context;

/// What encloses the statement being checked.
#[derive(Default)]
pub struct Flow {}

impl Context<'_> {
    pub fn routine_block(&mut self, _block: &ast::Stmt) -> Vec<Stmt> {
        todo!()
    }
    /// `Break`, `Continue`, `Exit` or `Fail`, after checking that it may stand here.
    pub fn jump(&mut self, _kind: model::StmtKind, _span: source::Span) -> Stmt {
        todo!()
    }
    /// `target := value`, with its conversion. The target is a place or a property.
    pub fn assign(
        &mut self,
        _target: crate::operand::Operand,
        _value: crate::operand::Operand,
    ) -> Stmt {
        todo!()
    }
}
