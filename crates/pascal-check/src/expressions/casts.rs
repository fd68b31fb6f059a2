//! `T(X)`: a conversion where the language has one, else the same bytes under another type.

use model::{
    Constant, Conversion, Expr, ExprKind, Helper, Members, ProcedureContext, Real, RealKind,
    StringKind, TypeId, TypeKind,
};
use pascal_syntax::{Switch, Warning, ast};

use super::ranks::Step;
use super::retyped;
use super::text::Text;
use crate::context::Context;
use crate::operand::Operand;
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
            && let Some(operator) = self.brackets_operator(ast::Operator::Explicit, elements, ty)
        {
            return self.call_chosen(operator, vec![operand.clone()], *span);
        }
        let is_procedural = self.model.procedure(ty).is_some();
        let value = match operand {
            Operand::Value(_)
            | Operand::View(_)
            | Operand::Property(_)
            | Operand::LateBound(_)
            | Operand::Intrinsic(..) => self.settle(operand),
            _ if self.can_coerce(&operand, ty) => return self.coerce(operand, ty),
            Operand::Routines(routines) if self.is_cast_of_address(&routines, ty) => {
                self.restrict_code_address(&routines, ty);
                self.typed_address(*routines, ty)
            }
            Operand::Address(routines) => self.typed_address(*routines, ty),
            _ => self.settle(operand),
        };
        let keeps_address = is_procedural
            || self.model.is_record(ty)
            || self.is_untyped_pointer(ty) && !self.returns_pointer(&value);
        let value = if keeps_address { value } else { self.evaluate(value.into()) };
        if value.is_error() || ty == TypeId::ERROR {
            return Expr::error(value.span);
        }
        self.cast_value(value, ty)
    }

    pub(super) fn returns_pointer(&self, value: &Expr) -> bool {
        self.model
            .procedure(value.ty)
            .is_some_and(|procedure| self.is_address(procedure.signature.result))
    }

    fn cast_value(&mut self, value: Expr, ty: TypeId) -> Expr {
        let from = value.ty;
        if from == TypeId::VOID && self.is_place(&value) {
            return retyped(value, ty);
        }
        if self.is_scalar(from) && self.is_scalar(ty) && !self.is_converting_cast(&value, ty) {
            return self.cast_scalar(value, ty);
        }
        if let Some(fit) = self.operator_fit(ast::Operator::Explicit, &value, ty) {
            return self.convert(value, fit.step, ty);
        }

        match self.direct_fit(&value, ty).map(|fit| fit.step) {
            Some(Step::Real) if self.mode().is_delphi() => self.cast_real_as_delphi(value, ty),
            Some(Step::Text) if self.is_same_short_string(&value, ty) => retyped(value, ty),
            Some(Step::DynArray | Step::FirstElement) if self.is_same_size(from, ty) => {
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

    fn is_same_size(&self, from: TypeId, ty: TypeId) -> bool {
        !matches!(self.model.kind(from), TypeKind::OpenArray { .. })
            && Text::of(self.model, from).is_none()
            && self.model.size_of(from) == self.model.size_of(ty)
    }

    fn is_same_short_string(&self, value: &Expr, ty: TypeId) -> bool {
        let is_short = |ty| self.model.string(ty).is_some_and(StringKind::is_short);
        is_short(value.ty)
            && is_short(ty)
            && self.model.size_of(value.ty) <= self.model.size_of(ty)
            && self.is_place(value)
    }

    /// Whether a value of the type is one address and nothing more.
    pub fn is_address(&self, ty: TypeId) -> bool {
        match self.model.kind(ty) {
            TypeKind::Nil | TypeKind::Pointer(_) | TypeKind::ClassRef(_) => true,
            TypeKind::Procedure(procedure) => procedure.context == ProcedureContext::None,
            TypeKind::Struct(_) => !self.model.is_record(ty),
            _ => false,
        }
    }

    fn is_scalar(&self, ty: TypeId) -> bool {
        self.model.ordinal(ty).is_some() || self.is_address(ty)
    }

    /// The casts between scalars that do more than resize.
    fn is_converting_cast(&self, value: &Expr, ty: TypeId) -> bool {
        let (model, from) = (self.model, value.ty);
        let is_character_text = model.is_character(from)
            && value.as_constant().is_some()
            && model.pointee(ty).is_some()
            && Text::of(model, ty).is_some();
        is_character_text
            || (model.is_class(from) && model.implementor(from, ty).is_some())
            || (model.is_class(from) || model.is_class(ty))
                && self.operator_fit(ast::Operator::Explicit, value, ty).is_some()
    }

    fn cast_scalar(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (model, from, span) = (self.model, value.ty, value.span);
        let is_same_size = model.size_of(from) == model.size_of(ty);
        if !is_same_size && value.as_constant().is_none() && !self.can_resize(from, ty) {
            return self.illegal_cast(&value, ty);
        }
        if model.is_class(ty) && self.is_com_interface(from) && self.mode().is_delphi() {
            return retyped(self.call_system(Helper::InterfaceToObject, vec![value], span), ty);
        }
        if model.is_class(ty) && model.is_class(from) && self.has_switch(Switch::OBJECT_CHECKS) {
            if !model.descends_from(from, ty) && !model.descends_from(ty, from) {
                return self.illegal_cast(&value, ty);
            }
            return self.checked_class_cast(value, self.class_reference(ty, span));
        }
        if model.is_boolean(ty) && model.ordinal(from).is_some() {
            let changes_kind =
                model.is_boolean(from) && model.ordinal_kind(from) != model.ordinal_kind(ty);
            if changes_kind || model.is_boolean(from) && !is_same_size {
                return self.truth(value, ty);
            }
        }
        if model.is_character(from) && model.is_character(ty) && !is_same_size {
            return self.convert_text(value, ty);
        }
        match is_same_size && value.as_integer().is_none() {
            true => retyped(value, ty),
            false => self.ordinal_as(value, ty),
        }
    }

    /// Outside Delphi, an address changes size only between a pointer and an integer.
    fn can_resize(&self, from: TypeId, ty: TypeId) -> bool {
        let model = self.model;
        let is_reference =
            |ty| model.structure(ty).is_some() || model.referenced_class(ty).is_some();
        if model.referenced_class(from).is_some() && model.ordinal(ty).is_some() {
            return true;
        }
        let is_pointer_from_other = model.pointee(ty).is_some() && !model.is_integer(from);
        !self.mode().is_fpc() || !(is_reference(from) || is_reference(ty) || is_pointer_from_other)
    }

    fn cast_unrelated(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (model, from) = (self.model, value.ty);
        if let Some(folded) = self.reinterpret_constant(&value, ty) {
            return Expr::constant(folded, ty, value.span);
        }
        let is_literal = matches!(from, TypeId::STRING_LITERAL | TypeId::WIDE_LITERAL);
        let wanted = Text::of(model, ty).filter(|_| model.pointee(ty).is_some());
        match (model.kind(from), wanted) {
            (TypeKind::String(kind), _) if is_literal && self.is_scalar(ty) => {
                if let Some(Constant::Bytes(text)) = value.as_constant()
                    && model.ordinal(ty).is_some()
                    && text.len() as u64 == model.size_of(ty)
                {
                    let bits =
                        text.iter().rev().fold(0, |bits, &byte| bits << 8 | i128::from(byte));
                    return self.ordinal_as(Expr::integer(bits, TypeId::U64, value.span), ty);
                }
                if model.size_of(ty) != model.target.pointer_size {
                    return self.illegal_cast(&value, ty);
                }
                let character = if kind.is_wide() { TypeId::WIDE_CHAR } else { TypeId::CHAR };
                return retyped(self.convert_text(value, model.pointer_to(character)), ty);
            }
            (TypeKind::String(kind), Some(text))
                if !kind.is_short() && kind.is_wide() == text.is_wide =>
            {
                return value.converted(Conversion::StringPointer, ty);
            }
            (TypeKind::OpenArray { .. }, _) => return self.first_bytes(value, ty),
            (TypeKind::Procedure(_), _) if self.is_address(ty) => {
                return self.first_bytes(value, ty);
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
            return retyped(self.ordinal_as(value, TypeId::integer(model.size_of(ty), true)), ty);
        }
        self.illegal_cast(&value, ty)
    }

    /// The start of a value's memory, as a place of another type.
    pub(super) fn first_bytes(&self, value: Expr, ty: TypeId) -> Expr {
        value.wrap(self.model.pointer_to(ty), ExprKind::AddressOf).wrap(ty, ExprKind::Deref)
    }

    fn illegal_cast(&mut self, value: &Expr, ty: TypeId) -> Expr {
        let (from, to) = (self.describe(value.ty), self.describe(ty));
        self.invalid(value.span, format!("cannot cast {from} to {to}"))
    }

    /// Between a constant set, real or text and an integer of its bits.
    fn reinterpret_constant(&self, value: &Expr, ty: TypeId) -> Option<Constant> {
        let model = self.model;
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
}
