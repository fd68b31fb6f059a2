//! Conversions whose result is a scalar.

use ir::{BinaryOp, Intrinsic, Type, Value};
use model::{Conversion, Expr, Helper, Real, RealKind, TypeId};

use crate::Lowerer;
use crate::counts::CURRENCY_SCALE;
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
                    self.check_range(value, operand.ty, range.low, range.high);
                }
                self.ir.resize(value, self.scalar_type(ty), is_signed(self.model, operand.ty))
            }
            Conversion::Truth => {
                let condition = self.condition(operand);
                self.truth(condition, ty)
            }
            Conversion::Real
                if ty == TypeId::COMP
                    && let Some(count) = self.whole_count(operand) =>
            {
                count
            }
            Conversion::Real => {
                let value = self.scalar(operand);
                self.convert_real(value, operand.ty, ty)
            }
            Conversion::Text if self.model.is_character(ty) => self.convert_character(operand, ty),
            Conversion::Text | Conversion::Volatile => self.scalar(operand),
            Conversion::StringPointer => {
                let string = self.scalar(operand);
                self.ask(Helper::StringCharacters, &[string])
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
        let to = self.scalar_type(whole.ty);
        let Some(from) = scalar_type(self.model, operand.ty) else { return self.load_from(whole) };
        let (size, new_size) = (from.size(self.word), to.size(self.word));
        let has_float = from.is_float() || to.is_float();
        if size != new_size && (has_float || is_place(operand)) {
            return self.load_from(whole);
        }
        let value = self.scalar(operand);
        if from == to || !has_float {
            return self.fit(value, to, is_signed(self.model, operand.ty));
        }
        let bits = match from.is_float() {
            true => self.ir.convert(ir::Conversion::Bitcast, value, Type::int(size)),
            false => self.ir.resize(value, Type::int(size), false),
        };
        match to.is_float() {
            true => self.ir.convert(ir::Conversion::Bitcast, bits, to),
            false => self.ir.resize(bits, to, false),
        }
    }

    /// From an integer or a real to a real.
    pub fn convert_real(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        let is_currency = |ty| self.model.real(ty) == Some(RealKind::Currency);
        let (unscales, scales) = (is_currency(from), is_currency(to));
        let (source, target) = (self.ir.type_of(value), self.scalar_type(to));
        let (signed, widest) =
            (is_signed(self.model, from), self.scalar_type(self.model.widest_real()));
        if source.is_int() && target.is_int() && (scales || !unscales) {
            let scale = if scales && !unscales { CURRENCY_SCALE } else { 1 };
            return self.count_of_integer(value, signed, scale);
        }
        let working = if unscales || target.is_int() { widest } else { target };
        let is_narrowed = scales || working.size(self.word) < source.size(self.word);
        let follows_mode = source.is_int() && self.flow.has_own_float_settings;
        let value = match () {
            _ if follows_mode => self.pinned(value),
            _ if is_narrowed => self.behind_guard(value),
            _ => value,
        };
        let mut real = self.as_float(value, signed, working);
        if scales || unscales {
            let scale = self.real(Real::from_integer(CURRENCY_SCALE.into()), working);
            real =
                self.ir.binary(if scales { BinaryOp::FMul } else { BinaryOp::FDiv }, real, scale);
        }
        if target.is_int() {
            let real = self.pinned(real);
            return self.ir.unary(Intrinsic::Round, real);
        }
        let real = self.as_float(real, true, target);
        if is_narrowed || follows_mode { self.at_once(real) } else { real }
    }

    fn as_float(&mut self, value: Value, signed: bool, ty: Type) -> Value {
        match self.ir.type_of(value) {
            from if from.is_float() => self.ir.convert(ir::Conversion::FloatResize, value, ty),
            Type::I64 if !signed => self.ir.convert(ir::Conversion::UnsignedToFloat, value, ty),
            from => {
                let needs_64_bits = from == Type::I64 || from == Type::I32 && !signed;
                let value = self.ir.resize(
                    value,
                    if needs_64_bits { Type::I64 } else { Type::I32 },
                    signed,
                );
                self.ir.convert(ir::Conversion::SignedToFloat, value, ty)
            }
        }
    }
}
