//! `<`, `<=`, `>` and `>=`.

use model::Comparison;
use ruff_python_ast as ast;
use ruff_python_ast::CmpOp;

use crate::builder::compare_plain;
use crate::checker::Checker;
use crate::checker::expressions::comparisons::flag;
use crate::checker::expressions::operands::reflection;
use crate::checker::typing::Failure;
use crate::errors::{Checked, Reported};
use crate::runtime::Native;
use crate::types::{Ty, Types, Value};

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
    /// The result of a comparison method of the user's that gives something else than a bool.
    pub(super) fn rich_result(
        &mut self,
        operator: CmpOp,
        left: &Value,
        right: &Value,
    ) -> Option<Value> {
        let method = match operator {
            CmpOp::Eq => "__eq__",
            CmpOp::NotEq => "__ne__",
            _ => ORDERINGS.iter().find(|it| it.0 == operator)?.2,
        };
        let is_own = matches!(left.ty, Ty::Object(class) if self.types.is_user_class(class));
        self.declarer()
            .method_of(left.ty, method)
            .filter(|_| is_own && !self.context.in_library())?;
        self.attempt(|this| {
            let result = this.call_method(left.clone(), method, vec![right.clone()])?;
            let is_plain = matches!(
                this.types.required(result.ty),
                Ty::Bool | Ty::None | Ty::Unknown | Ty::OBJECT
            );
            if is_plain { Err(Reported) } else { Ok(result) }
        })
    }

    pub(super) fn ordering(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let usual = |this: &mut Self, left, right| {
            let (left, right) =
                this.present_operands(spellings(operator).0.as_str(), left, right)?;
            this.usual_ordering(operator, left, right)
        };
        let result =
            self.sequence(|this| this.ask_operands(spellings(operator).1, left, right, usual))?;
        self.truth(result)
    }

    /// The same, for operands that may have no order.
    pub(super) fn checked_ordering(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (one, other) = (left.ty, right.ty);
        let verdict =
            |types: &Types| Failure::operands(types, spellings(operator).0.as_str(), one, other);
        self.or_raise(&[left.clone(), right.clone()], verdict, |this| {
            this.ordering(operator, left, right)
        })
    }

    pub(super) fn usual_ordering(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (left, right) = (self.as_comparable(left)?, self.as_comparable(right)?);
        self.sequence(|this| match (left.ty, right.ty) {
            (a, b) if a.is_number() && b.is_number() => {
                Ok(this.code.compare_numbers(operator, left, right))
            }
            (Ty::Unknown, _) | (_, Ty::Unknown) => Ok(this.code.never_equal(left, right)),
            (Ty::OBJECT, _) | (_, Ty::OBJECT) => this.call_library(
                &format!("_any_{}", spellings(operator).1.trim_matches('_')),
                vec![left, right],
            ),
            (Ty::Str, Ty::Str) => {
                let order = this.code.native(Native::OrderOfTexts, vec![left, right]);
                Ok(flag(compare_plain(operator, order.expr, this.code.integer(0).expr)))
            }
            (Ty::Tuple(_), Ty::Tuple(_)) => this.tuple_ordering(operator, left, right),
            (Ty::Tuple(_), _) if this.types.container(right.ty) == Some("tuple") => {
                this.as_sequence(left).and_then(|it| this.object_ordering(operator, it, right))
            }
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
        let [count, other_count] = [left.ty, right.ty].map(|ty| self.types.components(ty).len());
        let [first, second] = [count, other_count].map(|it| self.code.integer(it as i64).expr);
        let (mut result, is_even) =
            (flag(compare_plain(operator, first, second)), count == other_count);
        for (index, (left, right)) in
            self.code.paired_parts(left, right).into_iter().enumerate().rev()
        {
            if index + 1 == count && is_even && self.types.is_scalar(left.ty) && left.ty == right.ty
            {
                result = self.ordering(operator, left, right)?;
                continue;
            }
            let same = self.same_item(left.clone(), right.clone())?;
            let message = format!(
                "'<' not supported between instances of '{0}' and '{0}'",
                self.types.describe(left.ty)
            );
            let decided = match index {
                0 => self.ordering(operator, left, right)?,
                _ => match self.attempt(|this| this.ordering(operator, left, right)) {
                    Some(decided) => decided,
                    None => self.sequence(|this| this.type_error(&message, Ty::Bool))?,
                },
            };
            result = self.code.choose(same.expr, result, decided);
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
            this.declarer().method_of(right.ty, reflected).is_none()
                || this
                    .attempt(|this| this.call_method(left.clone(), method, vec![right.clone()]))
                    .is_some()
        };
        let result = if self.declarer().method_of(left.ty, method).is_some() && takes_right(self) {
            self.call_method(left, method, vec![right])?
        } else if self.declarer().method_of(right.ty, reflected).is_some() {
            let (left, right) = self.code.ordered_pair(left, right);
            self.call_method(right, reflected, vec![left])?
        } else {
            return self.unsupported_operands(symbol.as_str(), left.ty, right.ty, method);
        };
        self.truth(result)
    }
}
