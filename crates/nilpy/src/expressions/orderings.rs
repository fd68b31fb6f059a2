//! `<`, `<=`, `>` and `>=`.

use model::Comparison;
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::expressions::Value;
use crate::expressions::comparisons::flag;
use crate::expressions::operands::reflection;
use crate::runtime::Native;
use crate::typing::Ty;

/// Each ordering, and its method.
pub const ORDERINGS: [(ast::CmpOp, Comparison, &str); 4] = [
    (ast::CmpOp::Lt, Comparison::Less, "__lt__"),
    (ast::CmpOp::LtE, Comparison::LessEqual, "__le__"),
    (ast::CmpOp::Gt, Comparison::Greater, "__gt__"),
    (ast::CmpOp::GtE, Comparison::GreaterEqual, "__ge__"),
];

fn spellings(operator: Comparison) -> (ast::CmpOp, &'static str) {
    let row = ORDERINGS.iter().find(|(_, it, _)| *it == operator).unwrap_or(&ORDERINGS[0]);
    (row.0, row.2)
}

impl<'a> Checker<'a> {
    pub fn compare_numbers(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        const EXACT: std::ops::RangeInclusive<i64> = -(1 << 53)..=1 << 53;
        let may_round =
            |it: &Value| it.ty == Ty::Int && !it.as_integer().is_some_and(|n| EXACT.contains(&n));
        let (left, right) = match (left.ty, right.ty) {
            (_, Ty::Float) if may_round(&left) => {
                (self.native(Native::CompareWithNumber, vec![left, right])?, self.float(0.0))
            }
            (Ty::Float, _) if may_round(&right) => {
                let (left, right) = self.ordered_pair(left, right);
                (self.float(0.0), self.native(Native::CompareWithNumber, vec![right, left])?)
            }
            _ if self.may_hold_int(&left) || self.may_hold_int(&right) => {
                return self.mixed_comparison(operator, left, right);
            }
            _ => (left, right),
        };
        let ty = if left.ty == Ty::Float || right.ty == Ty::Float { Ty::Float } else { Ty::Int };
        let (left, right) = (self.promote(left, ty), self.promote(right, ty));
        let (left, right) = self.ordered_pair(left, right);
        Ok(flag(self.compare_plain(operator, left.expr, right.expr)))
    }

    pub fn ordering(&mut self, operator: Comparison, left: Value, right: Value) -> Checked<Value> {
        let usual = |this: &mut Self, left, right| this.usual_ordering(operator, left, right);
        let result = self.ask_operands(spellings(operator).1, left, right, usual)?;
        self.truth(result)
    }

    fn usual_ordering(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (left, right) = (self.as_comparable(left)?, self.as_comparable(right)?);
        self.sequence(|this| match (left.ty, right.ty) {
            // As in `max(scores, key=scores.get)`.
            (Ty::Optional(_), Ty::Optional(_)) if this.in_library() => {
                let left = this.call_library("_ordered", vec![left])?;
                let right = this.call_library("_ordered", vec![right])?;
                this.ordering(operator, left, right)
            }
            (a, b) if a.is_number() && b.is_number() => this.compare_numbers(operator, left, right),
            (Ty::Unknown, _) | (_, Ty::Unknown) => this.never_equal(left, right),
            (Ty::Str, Ty::Str) => {
                let order = this.native(Native::OrderOfTexts, vec![left, right])?;
                Ok(flag(this.compare_plain(operator, order.expr, this.integer(0).expr)))
            }
            (Ty::Tuple(_), Ty::Tuple(_)) => this.tuple_ordering(operator, left, right),
            _ => this.object_ordering(operator, left, right),
        })
    }

    /// The first parts that differ decide. Later parts need an order only if they are reached.
    fn tuple_ordering(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let [count, other_count] = [left.ty, right.ty].map(|ty| self.components(ty).len());
        let [first, second] = [count, other_count].map(|it| self.integer(it as i64).expr);
        let (mut result, is_even) =
            (flag(self.compare_plain(operator, first, second)), count == other_count);
        for (index, (left, right)) in self.paired_parts(left, right).into_iter().enumerate().rev() {
            if index + 1 == count && is_even && self.is_scalar(left.ty) && left.ty == right.ty {
                result = self.ordering(operator, left, right)?;
                continue;
            }
            let same = self.same_item(left.clone(), right.clone())?;
            let message = format!(
                "'<' not supported between instances of '{0}' and '{0}'",
                self.describe(left.ty)
            );
            let decided = match index {
                0 => self.ordering(operator, left, right)?,
                _ => match self.attempt(|this| this.ordering(operator, left, right)) {
                    Some(decided) => decided,
                    None => self.sequence(|this| this.type_error(&message, Ty::Bool))?,
                },
            };
            result = self.choose(same.expr, result, decided);
        }
        Ok(result)
    }

    fn object_ordering(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (symbol, method) = spellings(operator);
        let reflected = &reflection(method);
        let takes_right = |this: &mut Self| {
            this.method_of(right.ty, reflected).is_none()
                || this
                    .attempt(|this| this.call_method(left.clone(), method, vec![right.clone()]))
                    .is_some()
        };
        let result = if self.method_of(left.ty, method).is_some() && takes_right(self) {
            self.call_method(left, method, vec![right])?
        } else if self.method_of(right.ty, reflected).is_some() {
            let (left, right) = self.ordered_pair(left, right);
            self.call_method(right, reflected, vec![left])?
        } else {
            return self.unsupported_operands(symbol.as_str(), left.ty, right.ty, method);
        };
        self.truth(result)
    }
}
