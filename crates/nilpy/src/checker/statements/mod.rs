//! Statements. An error ends the checking of its statement, and the next one is checked as usual.

mod assignments;
mod augmented;
mod cursors;
mod definitions;
mod exceptions;
mod imports;
mod loops;
mod managers;
mod patterns;

use model::{Callee, ExprKind, RoutineFlags, Stmt, StmtKind};
use ruff_python_ast as ast;

use crate::builder::Flow;
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::scan::contains_yield;

pub use assignments::Binder;

impl<'a> Checker<'a> {
    /// What cannot be reached is not checked, so a template may test its types.
    pub(super) fn statements(&mut self, statements: &'a [ast::Stmt]) {
        for statement in statements {
            if !self.code.frame().flow.is_reachable {
                break;
            }
            let suspends = self.code.frame().generator.is_some()
                && contains_yield(std::slice::from_ref(statement));
            let outer = std::mem::replace(&mut self.code.frame_mut().is_suspending, suspends);
            let reads = self.inference.reads().len();
            let first_read = std::mem::replace(&mut self.code.frame_mut().first_read, reads);
            let _ =
                self.located(statement, |this| this.releasing(|this| this.statement(statement)));
            self.code.frame_mut().first_read = first_read;
            self.inference.forget_reads(reads);
            self.code.frame_mut().is_suspending = outer;
        }
    }

    fn suite(&mut self, statements: &'a [ast::Stmt]) -> Vec<Stmt> {
        self.block(|this| this.statements(statements)).0
    }

    fn statement(&mut self, statement: &'a ast::Stmt) -> Checked<()> {
        use ast::Stmt as S;
        self.yield_before(statement)?;
        match statement {
            S::Expr(it) => self.expression_statement(&it.value),
            S::Assign(it) => self.assignment(&it.targets, &it.value),
            S::AnnAssign(it) => self.annotated_assignment(it),
            S::AugAssign(it) => self.augmented_assignment(it),
            S::Delete(it) => it.targets.iter().try_for_each(|target| self.delete(target)),
            S::Return(it) => self.return_statement(it.value.as_deref()),
            S::If(it) => {
                self.branch(&it.test, &it.body, &it.elif_else_clauses);
                Ok(())
            }
            S::For(ast::StmtFor { is_async: true, .. })
            | S::With(ast::StmtWith { is_async: true, .. }) => {
                self.unsupported("`async`", "use a generator")
            }
            S::While(it) => self.while_loop(it),
            S::For(it) => self.for_loop(it),
            S::Break(_) => self.leave_iteration(true),
            S::Continue(_) => self.leave_iteration(false),
            S::Try(it) => self.try_statement(it),
            S::With(it) => self.with_statement(&it.items, &it.body),
            S::Raise(it) => self.raise_statement(it),
            S::Assert(it) => self.assert_statement(it),
            S::FunctionDef(it) => self.function_statement(it),
            S::ClassDef(it) => self.class_statement(it),
            S::Import(_) | S::ImportFrom(_) => self.import_statement(statement),
            S::Nonlocal(it) => self.nonlocal_statement(it),
            S::Pass(_) | S::Global(_) => Ok(()),
            S::Match(it) => self.match_statement(it),
            S::TypeAlias(_) | S::IpyEscapeCommand(_) => {
                self.unsupported("this syntax", "write Python 3.11")
            }
        }
    }

    fn expression_statement(&mut self, expr: &'a ast::Expr) -> Checked<()> {
        if expr.is_literal_expr() {
            return Ok(());
        }
        if expr.is_yield_expr() || expr.is_yield_from_expr() {
            return self.yield_statement(expr).map(drop);
        }
        let value = self.value(expr)?;
        self.finish_with(value)?;
        if let Some(StmtKind::Evaluate(last)) =
            self.code.frame().last_statement().map(|last| &last.kind)
            && let ExprKind::Call(call) = &last.kind
            && let Callee::Direct(routine) = call.callee
            && self.model[routine].flags().contains(RoutineFlags::NO_RETURN)
        {
            self.code.switch_flow(Flow::unreachable());
        }
        Ok(())
    }

    fn branch(
        &mut self,
        test: &'a ast::Expr,
        body: &'a [ast::Stmt],
        rest: &'a [ast::ElifElseClause],
    ) {
        let test = self.lenient_condition(test);
        self.code.switch_flow(test.yes);
        let then = self.suite(body);
        let after_then = self.code.switch_flow(test.no);
        let (otherwise, ()) = self.block(|this| match rest {
            _ if !this.code.frame().flow.is_reachable => {}
            [ast::ElifElseClause { test: Some(test), body, .. }, rest @ ..] => {
                this.branch(test, body, rest)
            }
            [last, ..] => this.statements(&last.body),
            [] => {}
        });
        self.rejoin([after_then, self.code.flow()]);
        match test.expr.as_integer() {
            Some(constant) => self.code.emit_all(if constant == 0 { otherwise } else { then }),
            None => self.code.emit(StmtKind::If { condition: test.expr, then, otherwise }),
        }
    }
}
