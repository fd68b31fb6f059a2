//! Expressions that are one of their operands: `and`, `or`, and `a if test else b`.

use model::Expr;
use ruff_python_ast as ast;

use crate::builder::{both, either};
use crate::checker::Checker;
use crate::checker::expressions::conditions::Test;
use crate::errors::Checked;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    /// The flows after a test whose code is not wanted.
    fn outcomes(&mut self, expr: &'a ast::Expr) -> Checked<Test<'a>> {
        let (entry, mark) = (self.code.flow(), self.code.mark());
        let test = self.condition(expr);
        self.code.rewind(mark);
        self.code.switch_flow(entry);
        test
    }

    /// `a or b` is one of its operands, and so has a type that holds both.
    pub(super) fn boolean_operation(
        &mut self,
        operator: ast::BoolOp,
        operands: &'a [ast::Expr],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let [first, rest @ ..] = operands else { return Ok(self.code.none()) };
        if rest.is_empty() {
            return self.value_as(first, expected);
        }
        let Test { yes, no, .. } = self.outcomes(first)?;
        let left = self.value_as(first, expected)?.widened();
        let is_and = operator == ast::BoolOp::And;
        let (onward, done) = if is_and { (yes, no) } else { (no, yes) };
        if !onward.is_reachable {
            return Ok(left);
        }
        self.code.switch_flow(onward);
        let expected = expected.or(Some(self.types.required(left.ty)));
        let right = self.sequence(|this| this.boolean_operation(operator, rest, expected));
        self.rejoin([self.code.flow(), done]);
        let right = right?;
        if (left.ty, right.ty) == (Ty::Bool, Ty::Bool) {
            let expr =
                if is_and { both(left.expr, right.expr) } else { either(left.expr, right.expr) };
            return Ok(Value::new(expr, Ty::Bool));
        }
        let left = self.code.hold(left);
        let test = self.truth(left.clone())?.expr;
        match (is_and, left.ty) {
            (false, Ty::Optional(_)) => {
                let present = self.code.unwrap(left);
                self.choose_joined(test, present, right)
            }
            (false, _) => self.choose_joined(test, left, right),
            (true, Ty::Optional(row)) if self.is_always_true(self.types.first(row)) => {
                self.choose_joined(test, right, self.code.none())
            }
            (true, _) => self.choose_joined(test, right, left),
        }
    }

    fn is_always_true(&mut self, ty: Ty) -> bool {
        let sample = self.code.zero(ty);
        self.attempt(|this| this.truth(sample))
            .is_some_and(|truth| truth.expr.as_integer() == Some(1))
    }

    pub(super) fn conditional(
        &mut self,
        choice: &'a ast::ExprIf,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let test = self.condition(&choice.test)?;
        let (mut values, mut flows) = (Vec::new(), Vec::new());
        for (branch, flow) in [(&choice.body, test.yes), (&choice.orelse, test.no)] {
            if flow.is_reachable {
                self.code.switch_flow(flow);
                let known =
                    values.first().map(|first: &Value| first.ty).filter(|&ty| ty != Ty::None);
                values.push(self.value_as(branch, expected.or(known))?);
                flows.push(self.code.flow());
            }
        }
        self.rejoin(flows);
        let (Some(then), Some(otherwise)) = (values.first().cloned(), values.pop()) else {
            return Ok(self.never_after(Value::new(test.expr, Ty::Bool)));
        };
        if values.is_empty() {
            return Ok(self.code.instead_of(Value::new(test.expr, Ty::Bool), then));
        }
        if let Some(ty) = expected.filter(|&ty| {
            self.declarer().join(then.ty, otherwise.ty).is_none()
                && !self.types.is_partial(ty)
                && self.fits(then.ty, ty)
                && self.fits(otherwise.ty, ty)
        }) {
            let (then, otherwise) = (self.coerce(then, ty)?, self.coerce(otherwise, ty)?);
            return Ok(self.code.choose(test.expr, then, otherwise));
        }
        self.choose_joined(test.expr, then, otherwise)
    }

    pub fn choose_joined(
        &mut self,
        condition: Expr,
        then: Value,
        otherwise: Value,
    ) -> Checked<Value> {
        match condition.as_integer() {
            Some(0) => return Ok(otherwise),
            Some(_) => return Ok(then),
            None => {}
        }
        let ty = self.declarer().common_type([then.ty, otherwise.ty]);
        let (then, otherwise) = (self.coerce(then, ty)?, self.coerce(otherwise, ty)?);
        Ok(self.code.choose(condition, then, otherwise))
    }
}
