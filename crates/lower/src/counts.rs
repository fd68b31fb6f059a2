//! Currency and Comp are stored as integers. Where there is an x87, fpc computes them as reals, so a
//! result that does not fit is an invalid operation. Integers do the same work faster.

use ir::{CheckedOp, Type, Value};
use model::{BinaryOp, Constant, Conversion, Expr, ExprKind, Helper, Real, RealKind, TypeId};

use crate::Lowerer;
use crate::representation::is_signed;

/// Currency counts ten-thousandths.
pub(crate) const CURRENCY_SCALE: i64 = 10_000;

const INVALID_OPERATION: i64 = 207;

impl Lowerer<'_, '_> {
    fn has_x87(&self) -> bool {
        self.scalar_type(self.model.widest_real()) == Type::F80
    }

    fn fail_unless_count_fits(&mut self, is_outside: Value) {
        self.call_failure_if(is_outside, |this| {
            let code = this.ir.int(Type::I32, INVALID_OPERATION);
            this.helper(Helper::FailWithCode, &[code]);
        });
    }

    /// An integer times `scale`, as a count.
    pub fn count_of_integer(&mut self, value: Value, signed: bool, scale: i64) -> Value {
        if self.has_x87() && self.ir.type_of(value) == Type::I64 && (scale > 1 || !signed) {
            let limit = i128::from(i64::MAX / scale);
            let is_inside = self.in_range(value, signed, -limit, limit);
            let is_outside = self.ir.not(is_inside);
            self.fail_unless_count_fits(is_outside);
        }
        let whole = self.ir.resize(value, Type::I64, signed);
        self.ir.binary_int(ir::BinaryOp::Mul, whole, scale)
    }

    /// A real as a count, if it is the sum, difference or product of two whole numbers.
    pub fn whole_count(&mut self, real: &Expr) -> Option<Value> {
        let ExprKind::Binary { operator, left, right, .. } = &real.kind else { return None };
        let operation = match operator {
            _ if !self.has_x87() || self.scalar_type(real.ty) != Type::F80 => return None,
            BinaryOp::Add => CheckedOp::SAdd,
            BinaryOp::Subtract => CheckedOp::SSub,
            BinaryOp::Multiply => CheckedOp::SMul,
            _ => return None,
        };
        let (left, right) = (self.whole_number(left)?, self.whole_number(right)?);
        let (left, right) = self.operands(&left, &right);
        let (count, has_overflowed) = self.ir.checked(operation, left, right);
        self.fail_unless_count_fits(has_overflowed);
        Some(count)
    }

    /// The 64-bit integer that a real was made from.
    fn whole_number(&self, real: &Expr) -> Option<Expr> {
        let model = self.model;
        match &real.kind {
            ExprKind::Constant(Constant::Real(value)) => {
                let whole = value.round().filter(|&it| Real::from_integer(it) == *value)?;
                Some(Expr::integer(i64::try_from(whole).ok()?.into(), TypeId::I64, real.span))
            }
            ExprKind::Convert(Conversion::Real, number) => {
                let is_narrow = is_signed(model, number.ty) || model.size_of(number.ty) < 8;
                let is_whole =
                    model.is_integer(number.ty) || model.real(number.ty) == Some(RealKind::Comp);
                let widen = Conversion::Ordinal { checked: false };
                (is_whole && is_narrow).then(|| (**number).clone().converted(widen, TypeId::I64))
            }
            _ => None,
        }
    }
}
