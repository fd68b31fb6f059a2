//! `yield` and `yield from`, and the values that pass into and out of a `Generator[Y, S, R]`.
//! A `yield` has a value only where it is all that a statement assigns or returns.

use model::StmtKind;
use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    /// Suspends at the `yield` that is the statement's value, if there is one.
    pub fn yield_before(&mut self, statement: &'a ast::Stmt) -> Checked<()> {
        let value = match statement {
            ast::Stmt::Assign(it) => Some(&*it.value),
            ast::Stmt::AugAssign(it) if it.target.is_name_expr() => Some(&*it.value),
            ast::Stmt::AnnAssign(ast::StmtAnnAssign { value, .. })
            | ast::Stmt::Return(ast::StmtReturn { value, .. }) => value.as_deref(),
            _ => None,
        };
        let Some(expr) = value.filter(|it| it.is_yield_expr() || it.is_yield_from_expr()) else {
            return Ok(());
        };
        let source = self.yield_statement(expr)?;
        let (field, place) = if expr.is_yield_expr() { ("_sent", 1) } else { ("_result", 2) };
        let value = match self.types.arguments_of(source.ty, "Generator") {
            Some(types) => {
                let kept = self.attribute_of(source, field)?;
                match self.generator_slot(1).filter(|_| place == 1 && types[1] == Ty::None) {
                    Some(slot) if self.inference.is_running() => {
                        self.declarer().widen_slot(slot, Ty::OBJECT);
                        kept
                    }
                    _ if self.context.in_library() => {
                        self.sequence(|this| this.cast(kept, types[place]))?
                    }
                    _ => kept,
                }
            }
            None if expr.is_yield_from_expr() => self.code.none(),
            None => {
                let slot = self.generator_slot(1).ok_or(Reported)?;
                self.declarer().widen_slot(slot, Ty::OBJECT);
                self.code.zero(Ty::Unknown)
            }
        };
        self.code.generator_mut().resumed = Some((expr.range(), value));
        Ok(())
    }

    pub fn yield_value(&mut self, expr: &'a ast::Expr) -> Checked<Value> {
        match self.code.frame().generator.as_ref().and_then(|it| it.resumed.as_ref()) {
            Some((range, value)) if *range == expr.range() => Ok(value.clone()),
            _ => self.unsupported(
                "`yield` inside an expression",
                "assign its value to a variable first",
            ),
        }
    }

    /// Returns the generator that holds the value of the expression.
    pub fn yield_statement(&mut self, expr: &'a ast::Expr) -> Checked<Value> {
        let Some((this, item)) =
            self.code.frame().generator.as_ref().map(|it| (it.this.clone(), it.item))
        else {
            return self.error("`yield` is outside a function");
        };
        if let ast::Expr::YieldFrom(from) = expr {
            return self.yield_from(this, &from.value);
        }
        self.code.frame_mut().is_suspending = false;
        let value = expr.as_yield_expr().and_then(|it| it.value.as_deref());
        let value = value.map_or(Ok(self.code.none()), |value| self.value_as(value, Some(item)))?;
        self.suspend(value, None).map(|()| this)
    }

    fn yield_from(&mut self, outer: Value, items: &'a ast::Expr) -> Checked<Value> {
        let is_generator = |this: &Self, ty| this.types.arguments_of(ty, "Generator").is_some();
        let (source, cursor) = match self.type_of(items).filter(|&ty| is_generator(self, ty)) {
            Some(_) => {
                let source = self.value(items).map(|it| self.code.copy(it))?;
                (source.clone(), self.cursor_over(source)?)
            }
            None => (self.code.none(), self.cursor(items)?),
        };
        self.forever(|this| {
            let value = this.advance(&cursor)?;
            this.suspend(value, cursor.iterator())?;
            if is_generator(this, source.ty)
                && is_generator(this, outer.ty)
                && this.types.components(source.ty)[1] != Ty::None
            {
                let sent = this.attribute_of(outer, "_sent")?;
                this.store_member(source.clone(), "_sent", sent)?;
            }
            Ok(())
        })?;
        Ok(source)
    }

    /// `return value` in a generator.
    pub(super) fn generator_result(&mut self, value: &'a ast::Expr) -> Checked<()> {
        let this = self.code.generator_mut().this.clone();
        let known = self.types.components(this.ty).get(2).copied();
        let (value, slot) = (self.value_as(value, known)?, self.generator_slot(2).ok_or(Reported)?);
        self.declarer().widen_slot(slot, value.ty);
        let Some(known) = known else { return self.return_value(self.code.none()) };
        let value = self.fit(slot, value, known)?;
        self.store_member(this, "_result", value)?;
        self.return_value(self.code.none())
    }

    /// A generator's body, in which a StopIteration that is not caught becomes a RuntimeError.
    pub(super) fn without_stopping(
        &mut self,
        check: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<()> {
        if !self.program.may_stop || self.context.in_library() {
            return check(self);
        }
        let (body, outcome) = self.guarded_block(check);
        outcome?;
        self.catch_all(body, |this, caught| {
            let check = this.call_library("_refuse_stop", vec![caught])?;
            this.code.discard(check);
            this.code.emit(StmtKind::Reraise);
            Ok(())
        })
    }
}
