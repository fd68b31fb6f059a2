//! `sum`, `min`, `max`, `any` and `all` of a generator expression, as one loop.

use model::{Comparison, StmtKind};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Reported};
use crate::expressions::Value;
use crate::typing::Ty;

impl<'a> Checker<'a> {
    pub fn reduction(&mut self, name: &str, source: &'a ast::ExprListComp) -> Checked<Value> {
        if name == "any" || name == "all" {
            return self.search(name == "any", source);
        }
        let (is_empty, mut total) = (self.copy(self.boolean(true)), None);
        let (loops, outcome) = self.block(|this| {
            this.comprehend(&source.generators, None, |this| {
                let item = this.value(&source.elt)?;
                let item = this.hold(item);
                total = Some(match name {
                    "sum" => this.add_item(item, &is_empty)?,
                    _ => this.keep_best(name, item, &is_empty)?,
                });
                this.assign(&is_empty, this.boolean(false));
                Ok(())
            })
        });
        let total = outcome.and(total.ok_or(Reported))?;
        if self.is_managed(total.ty) {
            self.frame_mut().held.push(total.expr.clone());
        }
        if name == "sum" && total.ty.is_number() {
            let start = if total.ty == Ty::Int { self.integer(0) } else { self.no_number()? };
            self.assign(&total, start);
            self.emit_all(loops);
        } else {
            self.emit_all(loops);
            let failure = self.call_library("_no_items", vec![self.text(name)])?;
            self.when(is_empty.expr, |this| this.discard(failure));
        }
        Ok(total)
    }

    /// Whether some item's truth is `wanted`, for `any`; whether none's is, for `all`.
    fn search(&mut self, wanted: bool, source: &'a ast::ExprListComp) -> Checked<Value> {
        let result = self.copy(self.boolean(!wanted));
        self.releasing(|this| {
            this.comprehend(&source.generators, None, |this| {
                let test = this.condition(&source.elt)?.expr;
                this.when(if wanted { test } else { this.not(test) }, |this| {
                    this.assign(&result, this.boolean(wanted));
                    this.emit(StmtKind::Break);
                });
                Ok(())
            })
        })?;
        Ok(result)
    }

    /// A variable that outlasts the loop's body.
    fn accumulator(&mut self, ty: Ty) -> Value {
        let stored = self.stored(ty);
        Value::new(self.scratch(stored), ty)
    }

    fn add_item(&mut self, item: Value, is_first: &Value) -> Checked<Value> {
        let first = self.binary(ast::Operator::Add, self.integer(0), item.clone())?;
        let total = self.accumulator(first.ty);
        let mut next = self.binary(ast::Operator::Add, total.clone(), item)?;
        if !total.ty.is_number() {
            let later = self.coerce(next, total.ty)?;
            next = self.choose(is_first.expr.clone(), first, later);
        }
        self.assign(&total, next);
        Ok(total)
    }

    fn keep_best(&mut self, name: &str, item: Value, is_first: &Value) -> Checked<Value> {
        let best = self.accumulator(item.ty);
        let operator = if name == "min" { Comparison::Less } else { Comparison::Greater };
        let is_better = self.ordering(operator, item.clone(), best.clone())?;
        self.when(self.either(is_first.expr.clone(), is_better.expr), |this| {
            this.assign(&best, item)
        });
        Ok(best)
    }
}
