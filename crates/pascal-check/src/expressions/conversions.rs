//! Carrying out the conversions that assignment allows. Constants fold as they convert.

use model::{
    Constant, Conversion, Derived, Expr, ExprKind, Helper, Model, OrdinalKind, Real, RealKind,
    Stmt, StringKind, SystemType, TypeId, TypeKind,
};
use pascal_syntax::{Switch, Switches, ast};
use source::Span;

use super::equality::{are_twins, base_type};
use super::nodes::{first_bytes, ordinal_as, slice_from, truth};
use super::operators::currency::{CURRENCY_SCALE, unrounded};
use super::operators::ordinal_currency::{is_ordinal_currency, scaled_integer};
use super::text::{Form, Text, convert_text, declared_code_page};
use super::type_tests::guid_of_text;
use super::{after, retyped};
use crate::context::Context;
use crate::dialect::Dialect;
use crate::fitting::{Step, any_value};
use crate::operand::Operand;
use crate::reporting::Reporter;

impl Context<'_> {
    /// Converts as an assignment does.
    pub fn coerce(&mut self, operand: impl Into<Operand>, ty: TypeId) -> Expr {
        let value = match operand.into() {
            Operand::Brackets(elements, span) => return self.brackets_as(elements, ty, span),
            Operand::Choice(choice) => return self.choice_as(*choice, ty),
            Operand::Address(routines) => return self.address_as(*routines, ty, false),
            Operand::Routines(routines) if self.fitter().stands_for_address(&routines, ty) => {
                return self.address_as(*routines, ty, true);
            }
            Operand::Type(named, span)
                if self.model.is_interface(named)
                    && !(self.model.is_com_interface(named) && self.model.string(ty).is_some()) =>
            {
                return self.interface_identity(named, ty, span);
            }
            operand => self.settle(operand),
        };
        let calls = self
            .fitter()
            .implicit_call_result(&value, ty)
            .is_some_and(|result| self.fitter().direct_fit(&any_value(result), ty).is_some());
        let value = if calls { self.call_if_function(value) } else { value };
        match self.fitter().direct_fit(&value, ty) {
            Some(fit) => self.convert(value, fit.step, ty),
            None if are_twins(self.model, value.ty, ty) => {
                as_twin(self.dialect(), &mut self.reporter, value, ty)
            }
            None => self.reporter.mismatch(&value, ty),
        }
    }

    pub(super) fn convert(&mut self, value: Expr, step: Step, ty: TypeId) -> Expr {
        let span = value.span;
        if value.is_error() || ty == TypeId::ERROR {
            return Expr::error(span);
        }
        match step {
            Step::Retype | Step::Text if is_concatenation_for(self.model, &value, ty) => {
                Expr { ty, ..value }
            }
            Step::Retype if declared_code_page(self.model, value.ty).is_some() => {
                retyped(value, ty)
            }
            Step::Retype if value.as_constant().is_some() => Expr { ty, ..value },
            Step::Retype | Step::Build => retyped(value, ty),
            Step::Ordinal => self.narrow_or_widen(value, ty),
            Step::Truth => truth(self.model, value, ty),
            Step::Real => self.convert_real(value, ty),
            Step::Text => convert_text(self.dialect(), &mut self.reporter, value, ty),
            Step::Set => convert_set(self.dialect(), &mut self.reporter, value, ty),
            Step::Bits => ordinal_as(
                self.model,
                self.dialect().four_character_code(&value).unwrap_or(value),
                ty,
            ),
            Step::Nil => Expr::integer(0, ty, span),
            Step::OpenArray => as_open_array(self.dialect(), &mut self.reporter, value, ty),
            Step::Enclose => self.enclose(value, ty),
            Step::DynArray => value.converted(Conversion::DynArray, ty),
            Step::FirstElement => value.wrap(ty, ExprKind::AddressOf),
            Step::FromFirstElement => match self.model.pointee(value.ty) {
                Some(_) => value.wrap(ty, ExprKind::Deref),
                None => first_bytes(self.model, value, ty),
            },
            Step::Interface => value.converted(Conversion::Interface, ty),
            Step::GuidOfInterface => self.interface_identity(value.ty, ty, span),
            Step::GuidOfText => guid_of_text(self.model, &mut self.reporter, &value, ty),
            Step::Closure => value.wrap(ty, ExprKind::Closure),
            Step::Adapt => crate::closures::foreign::adapted(self, value, ty),
            Step::Nest => nest(self.model, value, ty),
            Step::Succeeded => succeeded(value),
            Step::Variant => self.convert_variant(value, ty),
            Step::Operator(operator) => {
                let result = self.call_chosen(operator, vec![value.into()], span);
                self.coerce(result, ty)
            }
        }
    }

    fn narrow_or_widen(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (Some(source), Some(target)) = (self.model.ordinal(value.ty), self.model.ordinal(ty))
        else {
            return value;
        };
        let checked =
            self.has_switch(Switch::RANGE_CHECKS) && !target.covers(source.low, source.high);
        match value.as_integer() {
            Some(constant) => {
                self.check_constant_in(constant, target, value.span);
                ordinal_as(self.model, value, ty)
            }
            None => value.converted(Conversion::Ordinal { checked }, ty),
        }
    }

    /// An item outside a part of its enumeration is always an error.
    pub fn check_constant_in(&mut self, value: i128, range: model::Ordinal, span: Span) {
        let mut switches = self.switches;
        let is_warned = !switches.is_off(pascal_syntax::Warning::ConstantRange);
        if matches!(range.kind, OrdinalKind::Enum(_)) && is_warned {
            switches.flags.insert(Switch::RANGE_CHECKS);
        }
        self.under(switches, |cx| {
            check_constant_range(
                cx.switches,
                &mut cx.reporter,
                value,
                (range.low, range.high),
                span,
            )
        });
    }

    /// From an integer or a real.
    pub(super) fn convert_real(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (span, kind) = (value.span, self.model.real(ty));
        if self.model.real(value.ty) == kind {
            return self.convert(value, Step::Retype, ty);
        }
        let Some(real) = real_of(self.model, &value) else {
            let is_float = !matches!(self.model.real(value.ty), None | Some(RealKind::Comp));
            return match unrounded(&value) {
                Some(count) => {
                    let real = self.rescaled(model::BinaryOp::Divide, count.clone());
                    self.convert_real(real, ty)
                }
                None if is_float && kind == Some(RealKind::Currency) => {
                    let count = self.rescaled(model::BinaryOp::Multiply, value);
                    retyped(count.converted(Conversion::Real, TypeId::COMP), ty)
                }
                None if is_ordinal_currency(self.model, ty) && self.model.is_integer(value.ty) => {
                    retyped(scaled_integer(self, value), ty)
                }
                None => value.converted(Conversion::Real, ty),
            };
        };
        let scale = match kind {
            Some(RealKind::Currency) => CURRENCY_SCALE,
            Some(RealKind::Comp) => 1,
            _ => {
                let real = kind.map_or(real, |kind| real.rounded_to(kind));
                return Expr::constant(Constant::Real(real), ty, span);
            }
        };
        match (real * Real::from_integer(scale)).round() {
            Some(stored) => Expr::integer(stored, ty, span),
            None => self
                .reporter
                .invalid(span, format!("the constant does not fit in {}", self.model.quoted(ty))),
        }
    }

    fn enclose(&mut self, value: Expr, ty: TypeId) -> Expr {
        let element = self.model.element(ty).unwrap_or(TypeId::ERROR);
        let (value, span) = (self.coerce(value.clone(), element), value.span);
        slice_from(self.model, value, Expr::integer(1, self.model.size_int(), span))
    }

    fn convert_variant(&mut self, value: Expr, ty: TypeId) -> Expr {
        let (model, span) = (self.model, value.span);
        let (is_boxing, other) = if model.is_variant(ty) { (true, value.ty) } else { (false, ty) };
        let type_info = Expr::new(ExprKind::TypeInfo(other), TypeId::POINTER, span);
        match (model.kind(other), is_boxing) {
            (TypeKind::Variant { .. }, _) => retyped(value, ty),
            (TypeKind::Ordinal(_), true) => {
                let carrier = variant_carrier(model, other);
                let carried = self.cast(value, carrier);
                self.coerce(carried, ty)
            }
            (TypeKind::Ordinal(_), false) => {
                let carried = self.coerce(value, variant_carrier(model, other));
                self.cast(carried, ty)
            }
            (TypeKind::DynArray(_), true) => {
                let arguments = vec![retyped(value, TypeId::POINTER), type_info];
                retyped(self.call_system(Helper::VariantFromDynArray, arguments, span), ty)
            }
            (TypeKind::DynArray(_), false) => {
                let result = self.temporary(ty, span);
                let call = self.call_system(
                    Helper::DynArrayFromVariant,
                    vec![result.clone(), value, type_info],
                    span,
                );
                after(vec![Stmt::evaluate(call)], result)
            }
            (_, true) => {
                let is_dispatch = model
                    .known_type(SystemType::IDispatch)
                    .is_some_and(|d| model.descends_from(other, d));
                let helper = if is_dispatch {
                    Helper::VariantFromDispatch
                } else {
                    Helper::VariantFromInterface
                };
                retyped(self.call_system(helper, vec![value], span), ty)
            }
            (_, false) => {
                let is_dispatch = model.known_type(SystemType::IDispatch) == Some(other);
                let helper = if is_dispatch {
                    Helper::DispatchFromVariant
                } else {
                    Helper::InterfaceFromVariant
                };
                let found = self.call_system(helper, vec![value], span);
                let has_guid = model.heritage(ty).is_some_and(|it| it.guid.is_some());
                match model.descends_from(found.ty, ty) || !has_guid {
                    true => retyped(found, ty),
                    false => {
                        self.binary(ast::BinaryOp::As, found.into(), Operand::Type(ty, span), span)
                    }
                }
            }
        }
    }
}

pub(super) fn as_twin(dialect: Dialect, reporter: &mut Reporter, value: Expr, ty: TypeId) -> Expr {
    let (found, wanted) = (dialect.model.quoted(value.ty), dialect.model.quoted(ty));
    reporter.overlook(
        dialect.switches,
        value.span,
        format!("{found} is taken for {wanted}, of another instance"),
    );
    retyped(value, ty)
}

/// Strings are joined in the code page of the variable that receives them.
fn is_concatenation_for(model: &Model, value: &Expr, ty: TypeId) -> bool {
    let is_ansi = |ty| matches!(model.string(ty), Some(StringKind::Ansi(_)));
    let ExprKind::Concat(parts) = &value.kind else { return false };
    // A RawByteString takes the one code page that the parts' types name, if there is one.
    let page = declared_code_page(model, value.ty);
    let keeps_page = model.string(ty) == Some(StringKind::Ansi(model::CODE_PAGE_NONE))
        && page.is_some()
        && parts
            .iter()
            .all(|it| declared_code_page(model, it.ty).is_none_or(|it| Some(it) == page));
    is_ansi(value.ty) && is_ansi(ty) && !keeps_page
}

/// A constant out of range is an error under `{$R+}`. Elsewhere it wraps.
pub(super) fn check_constant_range(
    switches: Switches,
    reporter: &mut Reporter,
    value: i128,
    (low, high): (i128, i128),
    span: Span,
) {
    if (low..=high).contains(&value) {
        return;
    }
    let message = format!("the constant {value} is outside the range {low}..{high}");
    match switches.has(Switch::RANGE_CHECKS) {
        true => reporter.error(span, message),
        false => reporter.warn(switches, pascal_syntax::Warning::ConstantRange, span, message),
    }
}

pub(super) fn succeeded(construction: Expr) -> Expr {
    let span = construction.span;
    let (result, nil) =
        (retyped(construction, TypeId::POINTER), Expr::integer(0, TypeId::POINTER, span));
    super::operators::compare(model::Comparison::NotEqual, result, nil, span)
}

/// The value of a constant number of any type.
pub(super) fn real_of(model: &Model, value: &Expr) -> Option<Real> {
    match *value.as_constant()? {
        Constant::Real(real) => Some(real),
        Constant::Integer(stored) if model.real(value.ty) == Some(RealKind::Currency) => {
            Some(Real::from_integer(stored) / Real::from_integer(CURRENCY_SCALE))
        }
        Constant::Integer(integer) => Some(Real::from_integer(integer)),
        _ => None,
    }
}

pub(super) fn convert_set(
    dialect: Dialect,
    reporter: &mut Reporter,
    value: Expr,
    ty: TypeId,
) -> Expr {
    let (Some(source), Some(target)) = (dialect.model.set(value.ty), dialect.model.set(ty)) else {
        return value;
    };
    match &value.kind {
        ExprKind::Constant(Constant::Set(members)) => {
            let range = dialect.model.ordinal(target.element).map_or((0, 255), |o| (o.low, o.high));
            if let Some(stray) = members.iter().find(|&n| !(range.0..=range.1).contains(&n.into()))
            {
                check_constant_range(dialect.switches, reporter, stray.into(), range, value.span);
            }
            Expr { ty, ..value }
        }
        _ if (source.base, source.size) == (target.base, target.size) => retyped(value, ty),
        _ => value.converted(Conversion::Set, ty),
    }
}

fn as_open_array(dialect: Dialect, reporter: &mut Reporter, value: Expr, ty: TypeId) -> Expr {
    let element = dialect.model.element(ty).unwrap_or(TypeId::ERROR);
    if value.ty == TypeId::NIL {
        return Expr::new(ExprKind::ArrayOf(Vec::new()), ty, value.span);
    }
    if !matches!(Text::of(dialect.model, value.ty), Some(Text { form: Form::Literal, .. })) {
        return value.converted(Conversion::OpenArray, ty);
    }
    let count = match value.as_constant() {
        Some(Constant::Bytes(bytes)) => bytes.len(),
        Some(Constant::Wide(units)) => units.len(),
        _ => 0,
    };
    // The empty string is passed as one zero character.
    let characters = dialect.model.derive(Derived::Vector(element, count.max(1) as u64));
    convert_text(dialect, reporter, value, characters).converted(Conversion::OpenArray, ty)
}

/// The code address, then no frame.
fn nest(model: &Model, code: Expr, ty: TypeId) -> Expr {
    let (span, pair) = (code.span, model.derive(Derived::Vector(TypeId::POINTER, 2)));
    let words = vec![retyped(code, TypeId::POINTER), Expr::integer(0, TypeId::POINTER, span)];
    retyped(Expr::new(ExprKind::ArrayOf(words), pair, span), ty)
}

/// The type in which a Variant holds an ordinal.
fn variant_carrier(model: &Model, ty: TypeId) -> TypeId {
    match model.ordinal_kind(ty) {
        Some(OrdinalKind::Enum(_)) => model.size_int(),
        _ => base_type(model, ty),
    }
}
