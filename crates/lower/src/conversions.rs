//! Conversions whose result is a scalar.

use ir::{CheckedOp, Type, Value};
use model::{
    BinaryOp, Constant, Conversion, Expr, ExprKind, Helper, Model, Real, RealKind, TypeId,
};

use crate::Lowerer;
use crate::coder::{counts, integers};
use crate::places::is_place;
use crate::representation::{is_signed, scalar_type};

impl Lowerer<'_, '_> {
    /// `whole` is the conversion's own node.
    pub fn convert(&mut self, conversion: Conversion, operand: &Expr, whole: &Expr) -> Value {
        let ty = whole.ty;
        match conversion {
            Conversion::Reinterpret => self.reinterpret(operand, whole),
            Conversion::Ordinal { checked } => {
                let value = self.scalar(operand);
                if let Some(range) = self.model.ordinal(ty).filter(|_| checked) {
                    integers::check_range(&mut self.out, value, operand.ty, range.low, range.high);
                }
                self.out.ir.resize(
                    value,
                    self.out.scalar_type(ty),
                    is_signed(self.model, operand.ty),
                )
            }
            Conversion::Truth => {
                let condition = self.condition(operand);
                self.out.truth(condition, ty)
            }
            Conversion::Real
                if ty == TypeId::COMP
                    && let Some(count) = self.whole_count(operand) =>
            {
                count
            }
            Conversion::Real => {
                let value = self.scalar(operand);
                self.floats().convert(value, operand.ty, ty)
            }
            Conversion::Text if self.model.is_character(ty) => self.convert_character(operand, ty),
            Conversion::Text | Conversion::Volatile => self.scalar(operand),
            Conversion::StringPointer => {
                let string = self.scalar(operand);
                self.out.ask(Helper::StringCharacters, &[string])
            }
            Conversion::Set => self.load_from(whole),
            Conversion::Interface => {
                let instance = self.scalar(operand);
                self.interface_of(instance, operand.ty, ty)
            }
            Conversion::OpenArray | Conversion::DynArray => self.open_array(operand).first,
        }
    }

    fn reinterpret(&mut self, operand: &Expr, whole: &Expr) -> Value {
        let to = self.out.scalar_type(whole.ty);
        let Some(from) = scalar_type(self.model, operand.ty) else { return self.load_from(whole) };
        let (size, new_size) = (from.size(self.word), to.size(self.word));
        let has_float = from.is_float() || to.is_float();
        if size != new_size && (has_float || is_place(operand)) {
            return self.load_from(whole);
        }
        let value = self.scalar(operand);
        if from == to || !has_float {
            return self.out.fit(value, to, is_signed(self.model, operand.ty));
        }
        let bits = match from.is_float() {
            true => self.out.ir.convert(ir::Conversion::Bitcast, value, Type::int(size)),
            false => self.out.ir.resize(value, Type::int(size), false),
        };
        match to.is_float() {
            true => self.out.ir.convert(ir::Conversion::Bitcast, bits, to),
            false => self.out.ir.resize(bits, to, false),
        }
    }

    /// A real as a count, if it is the sum, difference or product of two whole numbers.
    fn whole_count(&mut self, real: &Expr) -> Option<Value> {
        let ExprKind::Binary { operator, left, right, .. } = &real.kind else { return None };
        let operation = match operator {
            _ if !counts::has_x87(&self.out) || self.out.scalar_type(real.ty) != Type::F80 => {
                return None;
            }
            BinaryOp::Add => CheckedOp::SAdd,
            BinaryOp::Subtract => CheckedOp::SSub,
            BinaryOp::Multiply => CheckedOp::SMul,
            _ => return None,
        };
        let (left, right) = (whole_number(self.model, left)?, whole_number(self.model, right)?);
        let (left, right) = self.operands(&left, &right);
        let (count, has_overflowed) = self.out.ir.checked(operation, left, right);
        counts::fail_if_outside(&mut self.out, has_overflowed);
        Some(count)
    }
}

/// The 64-bit integer that a real was made from.
fn whole_number(model: &Model, real: &Expr) -> Option<Expr> {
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
