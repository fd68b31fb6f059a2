//! A global that has a builtin's name hides it only once it is assigned, as in `sum = sum(items)`.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_text_size::Ranged;

use crate::checker::Checker;
use crate::reader::Reader;
use crate::tables::Global;

/// Finds the offset from which a name may have been assigned.
struct FirstStore<'n> {
    name: &'n str,
    offset: u32,
    /// The end of the assignment that is being visited, whose value comes before its targets.
    end: Option<u32>,
}

impl Visitor<'_> for FirstStore<'_> {
    fn visit_stmt(&mut self, statement: &ast::Stmt) {
        let is_assignment = statement.is_assign_stmt() || statement.is_ann_assign_stmt();
        self.end = is_assignment.then(|| statement.end().into());
        walk_stmt(self, statement);
    }

    fn visit_expr(&mut self, expr: &ast::Expr) {
        match expr {
            ast::Expr::Name(it) if it.id == self.name && it.ctx.is_store() => {
                self.offset = self.offset.min(self.end.unwrap_or(it.start().into()));
            }
            _ => walk_expr(self, expr),
        }
    }
}

impl<'a> Checker<'a> {
    /// The builtin that a name still means at this place among a module's statements.
    pub fn unhidden_builtin(&self, name: &'a str) -> Option<Global<'a>> {
        let frame = self.code.frame();
        let is_variable = matches!(self.module().globals.get(name), Some(Global::Variable(..)));
        if !is_variable || !frame.is_module || !frame.loops.is_empty() {
            return None;
        }
        let builtin = self.names().builtin(name)?;
        let mut first = FirstStore { name, offset: u32::MAX, end: None };
        first.visit_body(self.module().source.body);
        (self.code.at().end <= first.offset && first.offset < u32::MAX).then_some(builtin)
    }
}
