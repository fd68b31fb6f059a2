//! Passing arguments: by value, as variables, untyped, and to C's `...`.

use model::{
    Conversion, Expr, ExprKind, Model, Parameter, ParameterMode, Signature, StringKind, TypeId,
    TypeKind,
};
use pascal_syntax::ast;
use source::{Diagnostic, Span};

use super::conversions::as_twin;
use super::equality::are_twins;
use super::nodes::ordinal_as;
use super::places::{is_bit_field, is_place};
use super::retyped;
use super::text::convert_text;
use crate::context::Context;
use crate::dialect::Dialect;
use crate::fitting::{Step, takes_count};
use crate::operand::Operand;
use crate::reporting::Reporter;

impl Context<'_> {
    /// An operand for [`Self::call`]. Only what depends on the parameter's type stays unsettled.
    pub fn argument(&mut self, syntax: &ast::Expr) -> Operand {
        let operand = self.in_role(false, |cx| cx.operand(syntax));
        self.under(*syntax.switches, |cx| cx.prepared(operand))
    }

    pub(super) fn prepared(&mut self, operand: Operand) -> Operand {
        match operand {
            Operand::Routines(_) if self.dialect().has_classic_procedures() => operand,
            Operand::Routines(_) | Operand::Intrinsic(..) | Operand::LateBound(_) => {
                self.settle(operand).into()
            }
            Operand::Property(_) => Operand::View(self.settle(operand)),
            _ => operand,
        }
    }

    /// One expression for each parameter, then those for `...`. `name` is the callee's.
    pub(super) fn pass_all(
        &mut self,
        signature: &Signature,
        arguments: Vec<Operand>,
        name: &str,
        span: Span,
    ) -> Option<Vec<Expr>> {
        if !takes_count(signature, arguments.len()) {
            wrong_count(&mut self.reporter, signature, arguments.len(), name, span);
            return None;
        }
        let mut arguments = arguments.into_iter();
        let mut passed = Vec::with_capacity(signature.parameters.len());
        for parameter in &signature.parameters {
            passed.push(match arguments.next() {
                Some(argument) => self.pass(argument, parameter),
                None => Expr { span, ..parameter.default.clone()? },
            });
        }
        for extra in arguments {
            match extra {
                Operand::Brackets(elements, _) => {
                    passed.extend(elements.into_iter().map(|each| self.promoted(each.first)))
                }
                _ => passed.push(self.promoted(extra)),
            }
        }
        passed.iter().all(|argument| !argument.is_error()).then_some(passed)
    }

    pub(super) fn pass(&mut self, argument: Operand, parameter: &Parameter) -> Expr {
        let ty = parameter.ty;
        match argument {
            Operand::Brackets(..) if ty != TypeId::VOID => self.coerce(argument, ty),
            Operand::Value(value)
                if parameter.is_universal && needs_universal(self.model, &value, ty) =>
            {
                let value = self.concrete(value);
                self.pass(retyped(value, ty).into(), parameter)
            }
            _ if shares_elements(self.dialect(), &argument, ty) => self.coerce(argument, ty),
            _ if parameter.mode.is_variable() => self.pass_variable(argument, parameter),
            _ if ty == TypeId::VOID => self.pass_untyped(argument),
            _ if is_passed_uncut(self.model, &argument, parameter) => {
                self.pass_value(argument, TypeId::SHORT_STRING)
            }
            _ => self.pass_value(argument, ty),
        }
    }

    fn pass_value(&mut self, argument: Operand, ty: TypeId) -> Expr {
        if let Operand::Address(routines) = &argument
            && self.model.is_untyped_pointer(ty)
            && let Some(entry) = self.local_entry(routines)
        {
            return retyped(entry, ty);
        }
        let own = argument.as_expr().and_then(|value| self.model.string(value.ty));
        match (own, self.model.string(ty)) {
            (Some(StringKind::Short(length)), Some(StringKind::Short(limit)))
                if length <= limit =>
            {
                self.settle(argument)
            }
            (Some(own), Some(StringKind::Open)) if own.is_short() => self.settle(argument),
            (_, Some(StringKind::Open)) => self.coerce(argument, TypeId::SHORT_STRING),
            _ => self.coerce(argument, ty),
        }
    }

    fn pass_variable(&mut self, argument: Operand, parameter: &Parameter) -> Expr {
        let (place, ty) = (self.place_from(argument), parameter.ty);
        if is_bit_field(self.model, &place) {
            return self.reporter.invalid(place.span, "a bit-packed field has no address to pass");
        }
        let place = self.with_unique_string(place);
        if ty == TypeId::VOID || place.is_error() {
            return place;
        }
        match self.fitter().variable_fit(place.ty, ty).map(|fit| fit.step) {
            Some(_) if self.model.string(ty).is_some_and(StringKind::is_short) => place,
            Some(Step::Retype) => retyped(place, ty),
            Some(step) => self.convert(place, step, ty),
            None if are_twins(self.model, place.ty, ty) => {
                as_twin(self.dialect(), &mut self.reporter, place, ty)
            }
            None => {
                let (wanted, found) = (self.model.quoted(ty), self.model.quoted(place.ty));
                let message = format!(
                    "a variable argument must have its parameter's type: expected {wanted}, found {found}"
                );
                self.reporter.report(
                    Diagnostic::error(place.span, message)
                        .with_label(parameter.span, "the parameter"),
                );
                Expr::error(place.span)
            }
        }
    }

    /// A slice of a long string is written to only after the string is made unique.
    fn with_unique_string(&mut self, place: Expr) -> Expr {
        let Some((string, helper)) = sliced(&place).and_then(|string| {
            Some((string, self.model.string(string.ty)?.helpers().make_unique?))
        }) else {
            return place;
        };
        let unique = self.call_system(helper, vec![string.clone()], place.span);
        super::after(vec![model::Stmt::evaluate(unique)], place)
    }

    /// A constant string is passed as its characters; other constants have no address.
    fn pass_untyped(&mut self, argument: Operand) -> Expr {
        let value = match argument {
            Operand::Routines(routines)
                if self.fitter().is_cast_of_address(&routines, TypeId::VOID) =>
            {
                return self.untargeted_address(*routines).wrap(TypeId::VOID, ExprKind::Deref);
            }
            _ => self.settle_in_memory(argument),
        };
        match value.ty {
            TypeId::STRING_LITERAL | TypeId::WIDE_LITERAL => {
                let character =
                    if value.ty == TypeId::WIDE_LITERAL { TypeId::WIDE_CHAR } else { TypeId::CHAR };
                self.coerce(value, self.model.pointer_to(character))
                    .wrap(character, ExprKind::Deref)
            }
            _ if is_bare_address(&value) => self
                .reporter
                .invalid(value.span, "an untyped parameter needs a variable, not an address"),
            TypeId::VOID if !is_place(self.model, &value) => {
                self.reporter.invalid(value.span, "this has no value")
            }
            ty if value.as_constant().is_some()
                && (self.model.is_integer(ty) || self.model.real(ty).is_some()) =>
            {
                self.reporter.invalid(value.span, "an untyped parameter needs a variable")
            }
            _ => self.concrete(value),
        }
    }

    /// C's default promotions.
    fn promoted(&mut self, argument: Operand) -> Expr {
        let (model, value) = (self.model, self.evaluate(argument));
        let characters =
            |is_wide| model.pointer_to(if is_wide { TypeId::WIDE_CHAR } else { TypeId::CHAR });
        match model.kind(value.ty) {
            TypeKind::Ordinal(ordinal) if ordinal.size < 4 => ordinal_as(model, value, TypeId::I32),
            TypeKind::OpenArray { of_const: true, .. } => self
                .reporter
                .invalid(value.span, "C's variable arguments must be listed in brackets here"),
            TypeKind::Real(model::RealKind::CExtended) => value,
            TypeKind::Real(model::RealKind::Extended) if value.as_constant().is_none() => value,
            TypeKind::Real(_) => self.convert_real(value, TypeId::DOUBLE),
            TypeKind::String(kind) if value.as_constant().is_some() => {
                convert_text(self.dialect(), &mut self.reporter, value, characters(kind.is_wide()))
            }
            TypeKind::String(kind) if kind.is_short() => {
                self.reporter.expected("a type that C knows", &value)
            }
            TypeKind::String(kind) => {
                value.converted(Conversion::StringPointer, characters(kind.is_wide()))
            }
            TypeKind::Array(_) | TypeKind::OpenArray { .. } => {
                value.wrap(TypeId::POINTER, ExprKind::AddressOf)
            }
            _ => self.concrete(value),
        }
    }
}

/// What `A[I..J]` is a part of.
fn sliced(slice: &Expr) -> Option<&Expr> {
    match &slice.kind {
        ExprKind::Sequence(_, last) => sliced(last),
        ExprKind::Slice { first, .. } => match &first.kind {
            ExprKind::AddressOf(element) => match &element.kind {
                ExprKind::Index { base, .. } => Some(base),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    }
}

fn is_bare_address(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Convert(Conversion::Reinterpret, inner) => is_bare_address(inner),
        kind => {
            matches!(kind, ExprKind::AddressOf(_) | ExprKind::Convert(Conversion::StringPointer, _))
        }
    }
}

/// Through a procedural value, fpc takes for a variable parameter any variable that converts
/// to its type without a change of bits, such as one of a descendant class.
pub(super) fn view_variables(
    model: &Model,
    signature: &Signature,
    mut arguments: Vec<Operand>,
) -> Vec<Operand> {
    for (argument, parameter) in arguments.iter_mut().zip(&signature.parameters) {
        let (Operand::Value(variable), ty) = (&mut *argument, parameter.ty) else { continue };
        let from = variable.ty;
        let are_integers = model.is_integer(from)
            && model.is_integer(ty)
            && model.size_of(from) == model.size_of(ty);
        let is_wider_class =
            model.is_class(from) && (model.descends_from(from, ty) || model.is_untyped_pointer(ty));
        if parameter.mode.is_variable() && (are_integers || is_wider_class) {
            *variable = retyped(variable.clone(), ty);
        }
    }
    arguments
}

fn wrong_count(
    reporter: &mut Reporter,
    signature: &Signature,
    given: usize,
    name: &str,
    span: Span,
) {
    let most = signature.parameters.len();
    let least = signature.parameters.iter().filter(|parameter| parameter.default.is_none()).count();
    let wanted = if least == most { most.to_string() } else { format!("{least} to {most}") };
    let noun = if wanted == "1" { "argument" } else { "arguments" };
    reporter.error(
        span,
        format!("wrong number of arguments: `{name}` takes {wanted} {noun}, not {given}"),
    );
}

/// A constant short string parameter is the caller's short string or literal, however long.
fn is_passed_uncut(model: &Model, argument: &Operand, parameter: &Parameter) -> bool {
    let is_short = |ty| matches!(model.string(ty), Some(StringKind::Short(_)));
    let is_text = |value: &Expr| {
        model.string(value.ty).is_some_and(|it| it.is_short() || value.as_constant().is_some())
    };
    parameter.mode != ParameterMode::Value
        && is_short(parameter.ty)
        && argument.as_expr().is_some_and(is_text)
}

fn needs_universal(model: &Model, value: &Expr, ty: TypeId) -> bool {
    value.ty != ty && model.size_of(value.ty) == model.size_of(ty)
}

/// The elements of a dynamic array are variables, even if the array is a function's result.
fn shares_elements(dialect: Dialect, argument: &Operand, ty: TypeId) -> bool {
    let Some(value) = argument.as_expr() else { return false };
    matches!(
        (dialect.model.kind(value.ty), dialect.model.kind(ty)),
        (&TypeKind::DynArray(own), &TypeKind::OpenArray { element, .. })
            if dialect.are_alike(own, element)
    )
}
