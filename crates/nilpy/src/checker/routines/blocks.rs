//! Collects the statements that a check emits, into a block or a value.

use model::{Expr, Stmt, StmtKind};

use crate::checker::Checker;
use crate::errors::Checked;
use crate::types::Value;

impl<'a> Checker<'a> {
    /// Collects what `check` emits.
    pub fn block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        let outer = self.code.open_block();
        let result = check(self);
        (self.code.close_block(outer), result)
    }

    /// Makes what `check` emits a part of its value, which can then be evaluated at any point.
    pub fn sequence(&mut self, check: impl FnOnce(&mut Self) -> Checked<Value>) -> Checked<Value> {
        let (statements, value) = self.block(check);
        Ok(value?.after(statements))
    }

    pub fn when<T>(&mut self, condition: Expr, check: impl FnOnce(&mut Self) -> T) -> T {
        let (then, result) = self.block(check);
        self.code.emit(StmtKind::If { condition, then, otherwise: Vec::new() });
        result
    }

    /// Repeats what `check` emits until that breaks out.
    pub fn forever<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (body, result) = self.block(check);
        self.code.emit(StmtKind::While { condition: self.code.boolean(true).expr, body });
        result
    }

    /// Releases, after `check`, the temporaries that it makes: an object goes when CPython's would.
    pub fn releasing<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.code.mark();
        let result = check(self);
        self.code.release_since(mark);
        result
    }
}
