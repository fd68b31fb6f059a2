//! Statements, which are added to the innermost open block.

use model::{Expr, Label, LabelId, Stmt, StmtKind};

use crate::LAYER;
use crate::builder::Builder;
use crate::types::Value;

/// The statements of a block, while one inside it is open.
#[must_use]
pub struct OuterBlock(Vec<Stmt>);

/// How much the innermost frame held at some point.
#[derive(Default)]
pub struct Mark {
    statements: usize,
    pub(super) temporaries: usize,
    pub(super) held: usize,
}

impl Builder<'_> {
    pub fn open_block(&mut self) -> OuterBlock {
        OuterBlock(std::mem::take(&mut self.frame_mut().block))
    }

    pub fn close_block(&mut self, outer: OuterBlock) -> Vec<Stmt> {
        std::mem::replace(&mut self.frame_mut().block, outer.0)
    }

    /// Makes what `build` emits a part of its value.
    pub(super) fn sequence(&mut self, build: impl FnOnce(&mut Self) -> Value) -> Value {
        let outer = self.open_block();
        let value = build(self);
        value.after(self.close_block(outer))
    }

    pub fn mark(&self) -> Mark {
        self.frames.last().map_or_else(Mark::default, |frame| Mark {
            statements: frame.block.len(),
            temporaries: frame.temporaries.len(),
            held: frame.held.len(),
        })
    }

    /// Drops the statements and the temporaries that were made since `mark`.
    pub fn rewind(&mut self, mark: Mark) {
        if let Some(frame) = self.frames.last_mut() {
            frame.block.truncate(mark.statements);
            frame.temporaries.truncate(mark.temporaries);
            frame.held.truncate(mark.held);
        }
    }

    pub fn emit(&mut self, kind: StmtKind) {
        let statement = Stmt::new(kind, self.at);
        self.frame_mut().block.push(statement);
    }

    pub fn emit_all(&mut self, statements: Vec<Stmt>) {
        self.frame_mut().block.extend(statements);
    }

    pub fn break_unless(&mut self, condition: Expr) {
        let otherwise = vec![Stmt::new(StmtKind::Break, self.at)];
        self.emit(StmtKind::If { condition, then: Vec::new(), otherwise });
    }

    pub(super) fn label(&mut self) -> LabelId {
        let (name, routine) = (self.model.names.intern("resume"), Some(self.frame().body.routine));
        self.model.add_label(LAYER, Label { name, span: self.at, routine })
    }
}
