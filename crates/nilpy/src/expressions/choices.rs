//! Expressions that are one of their operands: `and`, `or`, and `a if test else b`.

use model::Expr;
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::expressions::Value;
use crate::expressions::conditions::Test;
use crate::typing::Ty;

impl<'a> Checker<'a> {
    /// The flows after a test whose code is not wanted.
    fn outcomes(&mut self, expr: &'a ast::Expr) -> Checked<Test<'a>> {
        let (entry, mark) = (self.flow(), self.frame().mark());
        let test = self.condition(expr);
        self.frame_mut().rewind(mark);
        self.switch_flow(entry);
        test
    }

    /// `a or b` is one of its operands, and so has a type that holds both.
    pub fn boolean_operation(
        &mut self,
        operator: ast::BoolOp,
        operands: &'a [ast::Expr],
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let [first, rest @ ..] = operands else { return Ok(self.none()) };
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
        self.switch_flow(onward);
        let expected = expected.or(Some(self.required(left.ty)));
        let right = self.sequence(|this| this.boolean_operation(operator, rest, expected));
        self.rejoin([self.flow(), done]);
        let right = right?;
        if (left.ty, right.ty) == (Ty::Bool, Ty::Bool) {
            let expr = if is_and {
                self.both(left.expr, right.expr)
            } else {
                self.either(left.expr, right.expr)
            };
            return Ok(Value::new(expr, Ty::Bool));
        }
        let left = self.hold(left);
        let test = self.truth(left.clone())?.expr;
        match (is_and, left.ty) {
            (false, Ty::Optional(_)) => {
                let present = self.unwrap(left);
                self.choose_joined(test, present, right)
            }
            (false, _) => self.choose_joined(test, left, right),
            (true, Ty::Optional(row)) if self.is_always_true(self.rows.first(row)) => {
                self.choose_joined(test, right, self.none())
            }
            (true, _) => self.choose_joined(test, right, left),
        }
    }

    fn is_always_true(&mut self, ty: Ty) -> bool {
        let sample = self.zero(ty);
        self.attempt(|this| this.truth(sample))
            .is_some_and(|truth| truth.expr.as_integer() == Some(1))
    }

    pub fn conditional(&mut self, choice: &'a ast::ExprIf, expected: Option<Ty>) -> Checked<Value> {
        let test = self.condition(&choice.test)?;
        let (mut values, mut flows) = (Vec::new(), Vec::new());
        for (branch, flow) in [(&choice.body, test.yes), (&choice.orelse, test.no)] {
            if flow.is_reachable {
                self.switch_flow(flow);
                let known =
                    values.first().map(|first: &Value| first.ty).filter(|&ty| ty != Ty::None);
                values.push(self.value_as(branch, expected.or(known))?);
                flows.push(self.flow());
            }
        }
        self.rejoin(flows);
        let (Some(then), Some(otherwise)) = (values.first().cloned(), values.pop()) else {
            return Ok(self.none());
        };
        if values.is_empty() {
            return self.instead_of(Value::new(test.expr, Ty::Bool), then);
        }
        if let Some(ty) = expected.filter(|&ty| {
            self.join(then.ty, otherwise.ty).is_none()
                && !self.is_partial(ty)
                && self.fits(then.ty, ty)
                && self.fits(otherwise.ty, ty)
        }) {
            let (then, otherwise) = (self.coerce(then, ty)?, self.coerce(otherwise, ty)?);
            return Ok(self.choose(test.expr, then, otherwise));
        }
        self.choose_joined(test.expr, then, otherwise)
    }

    pub fn choose_joined(
        &mut self,
        condition: Expr,
        then: Value,
        otherwise: Value,
    ) -> Checked<Value> {
        let both = [then, otherwise];
        let ty = self.common_type(both.iter().map(|value| value.ty));
        let [then, otherwise] =
            both.map(|value| match self.is_partial(value.ty) && value.ty != ty {
                // Nothing can be in a container whose items have no type.
                true if matches!(value.ty, Ty::Object(_)) && ty != Ty::OBJECT => {
                    let class = self.class_of(self.required(ty));
                    let empty = self.sequence(|this| {
                        Ok(class.map_or(this.none(), |class| this.allocate(class)))
                    })?;
                    self.instead_of(value, empty).and_then(|empty| self.coerce(empty, ty))
                }
                _ => self.coerce(value, ty),
            });
        Ok(self.choose(condition, then?, otherwise?))
    }
}
