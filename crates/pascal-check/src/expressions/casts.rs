//! `T(X)`: a conversion where the language has one, else the same bytes under another type.

use model::{
    Constant, Conversion, Expr, Helper, Members, Model, Real, RealKind, StringKind, TypeId,
    TypeKind,
};
use pascal_syntax::{Mode, Switch, Warning, ast};

use super::nodes::{class_reference, first_bytes, ordinal_as, truth};
use super::operators::ordinal_currency::{is_ordinal_currency, truncated_currency};
use super::places::is_place;
use super::retyped;
use super::text::{Text, convert_text};
use crate::context::Context;
use crate::fitting::{Fitter, Step};
use crate::operand::Operand;
use crate::reporting::Reporter;
use crate::restrictions::restrict_code_address;
use crate::warnings::text::IMPLICIT;

impl Context<'_> {
    /// Converts as `T(X)` does. It is never range-checked.
    pub fn cast(&mut self, operand: impl Into<Operand>, ty: TypeId) -> Expr {
        let mut switches = self.switches.without(&[Warning::ConstantRange]).without(&IMPLICIT);
        switches.flags.remove(Switch::RANGE_CHECKS);
        self.under(switches, |cx| cx.cast_operand(operand.into(), ty))
    }

    fn cast_operand(&mut self, operand: Operand, ty: TypeId) -> Expr {
        if let Operand::Brackets(elements, span) = &operand
            && let Some(operator) =
                self.fitter().brackets_operator(ast::Operator::Explicit, elements, ty)
        {
            return self.call_chosen(operator, vec![operand.clone()], *span);
        }
        let is_procedural = self.model.called_signature(ty).is_some();
        let value = match operand {
            Operand::Value(_)
            | Operand::View(_)
            | Operand::Property(_)
            | Operand::LateBound(_)
            | Operand::Intrinsic(..) => self.settle(operand),
            _ if self.fitter().can_coerce(&operand, ty) => return self.coerce(operand, ty),
            Operand::Routines(routines) if self.fitter().is_cast_of_address(&routines, ty) => {
                restrict_code_address(self.dialect(), &mut self.reporter, &routines, ty);
                self.typed_address(*routines, ty)
            }
            Operand::Address(routines) => self.typed_address(*routines, ty),
            _ => self.settle(operand),
        };
        let keeps_address = is_procedural
            || self.model.is_record(ty)
            || self.model.is_untyped_pointer(ty) && !returns_pointer(self.model, &value);
        let value = if keeps_address { value } else { self.evaluate(value.into()) };
        if value.is_error() || ty == TypeId::ERROR {
            return Expr::error(value.span);
        }
        self.cast_value(value, ty)
    }

    fn cast_value(&mut self, value: Expr, ty: TypeId) -> Expr {
        let from = value.ty;
        if from == TypeId::VOID && is_place(self.model, &value) {
            return retyped(value, ty);
        }
        let has_ordinal_currency = [from, ty].iter().any(|&it| is_ordinal_currency(self.model, it));
        if has_ordinal_currency && self.model.is_integer(ty) && value.as_constant().is_none() {
            let units = truncated_currency(self, value);
            return self.cast_scalar(units, ty);
        }
        if is_scalar(self.model, from)
            && is_scalar(self.model, ty)
            && !is_converting_cast(self.fitter(), &value, ty)
        {
            return self.cast_scalar(value, ty);
        }
        if let Some(fit) = self.fitter().operator_fit(ast::Operator::Explicit, &value, ty) {
            return self.convert(value, fit.step, ty);
        }

        match self.fitter().direct_fit(&value, ty).map(|fit| fit.step) {
            Some(Step::Real) if self.mode().is_delphi() && !has_ordinal_currency => {
                self.cast_real_as_delphi(value, ty)
            }
            Some(Step::Text) if is_same_short_string(self.model, &value, ty) => retyped(value, ty),
            Some(Step::DynArray | Step::FirstElement) if is_same_size(self.model, from, ty) => {
                retyped(value, ty)
            }
            Some(step) => self.convert(value, step, ty),
            None => self.cast_unrelated(value, ty),
        }
    }

    /// Delphi's modes keep the bits of what has the real's size, and of an integer constant.
    fn cast_real_as_delphi(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (model, size) = (self.model, self.model.size_of(ty));
        match value.as_constant() {
            None if model.size_of(value.ty) == size => retyped(value, ty),
            Some(&Constant::Integer(bits)) if model.is_integer(value.ty) => match model.real(ty) {
                Some(RealKind::Double) => Expr::constant(
                    Constant::Real(Real::from_double_bits(bits as u64)),
                    ty,
                    value.span,
                ),
                Some(RealKind::Single) => {
                    let wide = f64::from(f32::from_bits(bits as u32)).to_bits();
                    Expr::constant(Constant::Real(Real::from_double_bits(wide)), ty, value.span)
                }
                Some(RealKind::Currency | RealKind::Comp) => Expr::integer(bits, ty, value.span),
                _ => self.convert_real(value, ty),
            },
            _ => self.convert_real(value, ty),
        }
    }

    fn cast_scalar(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (model, from, span) = (self.model, value.ty, value.span);
        let is_same_size = model.size_of(from) == model.size_of(ty);
        if !is_same_size
            && value.as_constant().is_none()
            && !can_resize(model, self.mode(), from, ty)
        {
            return illegal_cast(model, &mut self.reporter, &value, ty);
        }
        if model.is_class(ty) && model.is_com_interface(from) && self.mode().is_delphi() {
            return retyped(self.call_system(Helper::InterfaceToObject, vec![value], span), ty);
        }
        if model.is_class(ty) && model.is_class(from) && self.has_switch(Switch::OBJECT_CHECKS) {
            if !model.descends_from(from, ty) && !model.descends_from(ty, from) {
                return illegal_cast(model, &mut self.reporter, &value, ty);
            }
            return self.checked_class_cast(value, class_reference(model, ty, span));
        }
        if model.is_boolean(ty) && model.ordinal(from).is_some() {
            let changes_kind =
                model.is_boolean(from) && model.ordinal_kind(from) != model.ordinal_kind(ty);
            if changes_kind || model.is_boolean(from) && !is_same_size {
                return truth(model, value, ty);
            }
        }
        if model.is_character(from) && model.is_character(ty) && !is_same_size {
            return convert_text(self.dialect(), &mut self.reporter, value, ty);
        }
        match is_same_size && value.as_integer().is_none() {
            true => retyped(value, ty),
            false => ordinal_as(model, value, ty),
        }
    }

    fn cast_unrelated(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (model, from) = (self.model, value.ty);
        if let Some(folded) = reinterpret_constant(model, &value, ty) {
            return Expr::constant(folded, ty, value.span);
        }
        let is_literal = matches!(from, TypeId::STRING_LITERAL | TypeId::WIDE_LITERAL);
        let wanted = Text::of(model, ty).filter(|_| model.pointee(ty).is_some());
        match (model.kind(from), wanted) {
            (TypeKind::String(kind), _) if is_literal && is_scalar(model, ty) => {
                if let Some(Constant::Bytes(text)) = value.as_constant()
                    && model.ordinal(ty).is_some()
                    && text.len() as u64 == model.size_of(ty)
                {
                    let bits =
                        text.iter().rev().fold(0, |bits, &byte| bits << 8 | i128::from(byte));
                    return ordinal_as(model, Expr::integer(bits, TypeId::U64, value.span), ty);
                }
                if model.size_of(ty) != model.target.pointer_size {
                    return illegal_cast(model, &mut self.reporter, &value, ty);
                }
                let character = if kind.is_wide() { TypeId::WIDE_CHAR } else { TypeId::CHAR };
                return retyped(
                    convert_text(
                        self.dialect(),
                        &mut self.reporter,
                        value,
                        model.pointer_to(character),
                    ),
                    ty,
                );
            }
            (TypeKind::String(kind), Some(text))
                if !kind.is_short() && kind.is_wide() == text.is_wide =>
            {
                return value.converted(Conversion::StringPointer, ty);
            }
            (TypeKind::OpenArray { .. }, _) => return first_bytes(model, value, ty),
            (TypeKind::Procedure(_), _) if model.is_address(ty) => {
                return first_bytes(model, value, ty);
            }
            _ => {}
        }
        if model.size_of(from) == model.size_of(ty) && from != TypeId::VOID {
            return retyped(self.concrete(value), ty);
        }
        if model.is_record(from) && (model.descends_from(from, ty) || model.descends_from(ty, from))
        {
            return retyped(value, ty);
        }
        if value.as_integer().is_some()
            && matches!(model.size_of(ty), 1 | 2 | 4 | 8)
            && model.is_integer(from)
        {
            return retyped(ordinal_as(model, value, TypeId::integer(model.size_of(ty), true)), ty);
        }
        illegal_cast(model, &mut self.reporter, &value, ty)
    }
}

pub(super) fn returns_pointer(model: &Model, value: &Expr) -> bool {
    model.called_signature(value.ty).is_some_and(|signature| model.is_address(signature.result))
}

fn is_same_size(model: &Model, from: TypeId, ty: TypeId) -> bool {
    !matches!(model.kind(from), TypeKind::OpenArray { .. })
        && Text::of(model, from).is_none()
        && model.size_of(from) == model.size_of(ty)
}

fn is_same_short_string(model: &Model, value: &Expr, ty: TypeId) -> bool {
    let is_short = |ty| model.string(ty).is_some_and(StringKind::is_short);
    is_short(value.ty)
        && is_short(ty)
        && model.size_of(value.ty) <= model.size_of(ty)
        && is_place(model, value)
}

fn is_scalar(model: &Model, ty: TypeId) -> bool {
    model.ordinal(ty).is_some() || model.is_address(ty)
}

/// The casts between scalars that do more than resize.
fn is_converting_cast(fitter: Fitter, value: &Expr, ty: TypeId) -> bool {
    let (model, from) = (fitter.model, value.ty);
    let is_character_text = model.is_character(from)
        && value.as_constant().is_some()
        && model.pointee(ty).is_some()
        && Text::of(model, ty).is_some();
    is_character_text
        || model.procedure(from).is_some() && model.is_function_reference(ty)
        || (model.is_class(from) && model.implementor(from, ty).is_some())
        || (model.is_class(from) || model.is_class(ty))
            && fitter.operator_fit(ast::Operator::Explicit, value, ty).is_some()
}

/// Outside Delphi, an address changes size only between a pointer and an integer.
fn can_resize(model: &Model, mode: Mode, from: TypeId, ty: TypeId) -> bool {
    let is_reference = |ty| model.structure(ty).is_some() || model.referenced_class(ty).is_some();
    if model.referenced_class(from).is_some() && model.ordinal(ty).is_some() {
        return true;
    }
    let is_pointer_from_other = model.pointee(ty).is_some() && !model.is_integer(from);
    !mode.is_fpc() || !(is_reference(from) || is_reference(ty) || is_pointer_from_other)
}

fn illegal_cast(model: &Model, reporter: &mut Reporter, value: &Expr, ty: TypeId) -> Expr {
    let (from, to) = (model.quoted(value.ty), model.quoted(ty));
    reporter.invalid(value.span, format!("cannot cast {from} to {to}"))
}

/// Between a constant set, real or text and an integer of its bits.
fn reinterpret_constant(model: &Model, value: &Expr, ty: TypeId) -> Option<Constant> {
    let bits = match (value.as_constant()?, model.kind(value.ty)) {
        (Constant::Set(members), TypeKind::Set(set)) => {
            let bytes = members.bytes(*set);
            bytes.iter().take(8).rev().fold(0, |bits, &byte| bits << 8 | i128::from(byte))
        }
        (Constant::Real(real), TypeKind::Real(RealKind::Single)) if model.size_of(ty) == 4 => {
            real.single_bits().into()
        }
        (Constant::Real(real), TypeKind::Real(RealKind::Double)) if model.size_of(ty) == 8 => {
            real.double_bits().into()
        }
        (Constant::Bytes(text), _)
            if model.ordinal(ty).is_some() && text.len().max(1) as u64 == model.size_of(ty) =>
        {
            text.iter().rev().fold(0, |bits, &byte| bits << 8 | i128::from(byte))
        }
        (Constant::Integer(bits), _) => *bits,
        _ => return None,
    };
    match model.kind(ty) {
        TypeKind::Ordinal(ordinal) => Some(Constant::Integer(ordinal.wrap(bits))),
        TypeKind::Real(RealKind::Double) if model.size_of(value.ty) == 8 => {
            Some(Constant::Real(Real::from_double_bits(bits as u64)))
        }
        TypeKind::Set(set) if set.size <= 8 => {
            let mut members = Members::default();
            let set_bits = (0..set.size * 8).filter(|bit| bits >> bit & 1 == 1);
            set_bits.for_each(|bit| members.insert((set.base + bit) as u8));
            Some(Constant::Set(members))
        }
        _ => None,
    }
}
