//! `sum`, `min`, `max`, `any` and `all` of a generator expression, as one loop.

use model::{Comparison, StmtKind};
use ruff_python_ast as ast;

use crate::builder::either;
use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn reduction(
        &mut self,
        name: &str,
        source: &'a ast::ExprListComp,
    ) -> Checked<Value> {
        if name == "any" || name == "all" {
            return self.search(name == "any", source);
        }
        let (is_empty, mut total) = (self.code.copy(self.code.boolean(true)), None);
        let (loops, outcome) = self.block(|this| {
            this.comprehend(&source.generators, None, |this| {
                let item = this.value(&source.elt)?;
                let item = this.code.hold(item);
                if item.ty == Ty::Unknown {
                    total =
                        Some(this.code.accumulator(if name == "sum" { Ty::Int } else { item.ty }));
                    return Ok(());
                }
                total = Some(match name {
                    "sum" => this.add_item(item, &is_empty)?,
                    _ => this.keep_best(name, item, &is_empty)?,
                });
                this.code.assign(&is_empty, this.code.boolean(false));
                Ok(())
            })
        });
        let total = outcome.and(total.ok_or(Reported))?;
        if self.code.layout.is_managed(total.ty) {
            self.code.release_later(total.expr.clone());
        }
        if name == "sum" && (total.ty.is_number() || total.ty == Ty::OBJECT) {
            let start = if total.ty == Ty::Float {
                self.no_number()?
            } else {
                self.coerce(self.code.integer(0), total.ty)?
            };
            self.code.assign(&total, start);
            self.code.emit_all(loops);
        } else {
            self.code.emit_all(loops);
            let failure = self.call_library("_no_items", vec![self.code.text(name)])?;
            self.when(is_empty.expr, |this| this.code.discard(failure));
        }
        Ok(total)
    }

    /// Whether some item's truth is `wanted`, for `any`; whether none's is, for `all`.
    fn search(&mut self, wanted: bool, source: &'a ast::ExprListComp) -> Checked<Value> {
        let result = self.code.copy(self.code.boolean(!wanted));
        self.releasing(|this| {
            this.comprehend(&source.generators, None, |this| {
                let test = this.condition(&source.elt)?.expr;
                this.when(if wanted { test } else { this.code.not(test) }, |this| {
                    this.code.assign(&result, this.code.boolean(wanted));
                    this.code.emit(StmtKind::Break);
                });
                Ok(())
            })
        })?;
        Ok(result)
    }

    fn add_item(&mut self, item: Value, is_first: &Value) -> Checked<Value> {
        let first = self.binary(ast::Operator::Add, self.code.integer(0), item.clone())?;
        if first.ty == Ty::Unknown {
            self.code.discard(first);
            return Ok(self.code.accumulator(Ty::Int));
        }
        let total = self.code.accumulator(first.ty);
        let mut next = self.binary(ast::Operator::Add, total.clone(), item)?;
        if !total.ty.is_number() {
            let later = self.coerce(next, total.ty)?;
            next = self.code.choose(is_first.expr.clone(), first, later);
        }
        self.code.assign(&total, next);
        Ok(total)
    }

    fn keep_best(&mut self, name: &str, item: Value, is_first: &Value) -> Checked<Value> {
        let best = self.code.accumulator(item.ty);
        let operator = if name == "min" { Comparison::Less } else { Comparison::Greater };
        let is_better = self
            .checked_ordering(operator, item.clone(), best.clone())
            .and_then(|it| self.truth(it))?;
        self.when(either(is_first.expr.clone(), is_better.expr), |this| {
            this.code.assign(&best, item)
        });
        Ok(best)
    }
}
