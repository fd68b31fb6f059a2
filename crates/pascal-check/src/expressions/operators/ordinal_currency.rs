//! Where fpc holds Currency as an ordinal type, it has bounds, `div` and `mod`, and a cast converts
//! its value and never reinterprets it.

use model::{BinaryOp, Expr, Model, RealKind, TypeId};
use source::Span;

use super::arithmetic;
use super::currency::CURRENCY_SCALE;
use crate::context::Context;
use crate::expressions::retyped;

pub fn is_ordinal_currency(model: &Model, ty: TypeId) -> bool {
    model.target.has_ordinal_counts() && model.real(ty) == Some(RealKind::Currency)
}

impl Context<'_> {
    /// The number of whole units, as an Int64.
    pub fn truncated_currency(&mut self, value: Expr) -> Expr {
        let span = value.span;
        let scale = Expr::integer(CURRENCY_SCALE, TypeId::I64, span);
        arithmetic(BinaryOp::Divide, self.whole_count(value), scale, false, span)
    }

    /// `div` or `mod`
    pub(super) fn currency_division(
        &mut self,
        operator: BinaryOp,
        operands: [Expr; 2],
        span: Span,
    ) -> Expr {
        let [left, right] = operands.map(|it| self.whole_count(it));
        let result = arithmetic(operator, left, right, false, span);
        match operator {
            BinaryOp::Divide => self.convert_real(result, TypeId::CURRENCY),
            _ => retyped(result, TypeId::CURRENCY),
        }
    }

    /// A Currency or an integer in ten-thousandths, as an Int64.
    pub(super) fn whole_count(&mut self, value: Expr) -> Expr {
        let amount = self.convert_real(value, TypeId::CURRENCY);
        match amount.as_integer() {
            Some(count) => Expr::integer(count, TypeId::I64, amount.span),
            None => retyped(amount, TypeId::I64),
        }
    }
}
