//! What fits a parameter, given how that is passed.

use model::{ParameterMode, Signature, StringKind, TypeId, TypeKind};
use pascal_syntax::Switch;

use super::overloads::takes_count;
use super::ranks::{Drawback, Fit, Level, Step};
use super::{Fitter, any_value};
use crate::expressions::{are_equal, have_one_base};
use crate::operand::Operand;

impl Fitter<'_> {
    pub fn accepts(&self, signature: &Signature, arguments: &[Operand]) -> bool {
        let mut pairs = signature.parameters.iter().zip(arguments);
        takes_count(signature, arguments.len())
            && pairs.all(|(it, argument)| self.argument_fit(argument, it.ty, it.mode).is_some())
    }

    pub(super) fn argument_fit(
        &self,
        argument: &Operand,
        ty: TypeId,
        mode: ParameterMode,
    ) -> Option<Fit> {
        match argument.as_expr() {
            Some(value) if value.ty == TypeId::VOID && ty == TypeId::VOID => Some(Fit::EXACT),
            Some(value)
                if self.dialect.are_distinct_arrays(value.ty, ty)
                    && are_equal(self.model, value.ty, ty) =>
            {
                Some(Fit::tolerated(Step::Retype))
            }
            Some(value)
                if ty == TypeId::VOID && mode.is_variable() && value.as_constant().is_some() =>
            {
                Some(Fit::tolerated(Step::Retype))
            }
            _ if ty == TypeId::VOID => {
                Some(Fit::converted(6, Step::Retype).despite(Drawback::Untyped))
            }
            Some(value) if mode.is_variable() => self.variable_fit(value.ty, ty),
            None if mode.is_variable() && !matches!(argument, Operand::Brackets(..)) => {
                self.fit(argument, ty).filter(|fit| fit.level <= Level::Equal)
            }
            _ => self.fit(argument, ty),
        }
    }

    /// A variable argument is not converted, so its type must be the parameter's, or nearly.
    pub fn variable_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
        let model = self.model;
        if from == ty {
            return Some(Fit::EXACT);
        }
        if are_equal(model, from, ty) {
            return Some(Fit::equal(Step::Retype));
        }
        let loose = Some(Fit::converted(1, Step::Retype));
        match (model.kind(from), model.kind(ty)) {
            (TypeKind::Ordinal(source), TypeKind::Ordinal(target))
                if source.kind == target.kind && source.size == target.size =>
            {
                let is_subrange = target.covers(source.low, source.high)
                    || source.covers(target.low, target.high);
                match self.dialect.mode {
                    _ if target.covers(source.low, source.high)
                        && model.are_stored_alike(from, ty) =>
                    {
                        Some(Fit::equal(Step::Retype).reluctant(1))
                    }
                    pascal_syntax::Mode::Tp => loose,
                    _ => is_subrange.then_some(Fit::tolerated(Step::Retype)),
                }
            }
            (TypeKind::String(source), TypeKind::String(target)) => match (source, target) {
                (StringKind::Short(_) | StringKind::Open, StringKind::Open)
                | (StringKind::Open, StringKind::Short(255)) => Some(Fit::equal(Step::Retype)),
                (StringKind::Short(_), StringKind::Short(_)) => {
                    let fit = Fit::equal(Step::Retype).reluctant(1);
                    Some(fit).filter(|_| !self.dialect.switches.has(Switch::STRICT_VAR_STRINGS))
                }
                // Only the library's routines take another code page, and only as a last resort.
                (StringKind::Ansi(_), StringKind::Ansi(_)) => Some(Fit::tolerated(Step::Retype)),
                _ => None,
            },
            _ if self.dialect.are_alike(from, ty) => Some(Fit::equal(Step::Retype).reluctant(1)),
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => {
                let fit = self.builtin_fit(&any_value(from), ty)?;
                Some(Fit { level: Level::Converted(1), ..fit })
            }
            (TypeKind::File(_), TypeKind::File(_)) | (_, TypeKind::OpenArray { .. }) => {
                let fit = self.builtin_fit(&any_value(from), ty);
                fit.filter(|_| {
                    model.string(from).is_none()
                        || model.element(ty).is_some_and(|each| are_equal(model, each, from))
                })
            }
            (TypeKind::Set(source), TypeKind::Set(target)) => {
                let is_alike = (source.base, source.size) == (target.base, target.size);
                loose.filter(|_| is_alike && have_one_base(model, source.element, target.element))
            }
            (TypeKind::Variant { .. }, TypeKind::Variant { .. }) => {
                Some(Fit::tolerated(Step::Retype))
            }
            (TypeKind::DynArray(_), _)
                if model.is_untyped_pointer(ty) && self.dialect.mode.is_delphi() =>
            {
                loose
            }
            _ if model.is_record(from) => {
                Some(Fit::converted(1, Step::Retype).at(model.descent(from, ty)? as u128))
            }
            _ => None,
        }
    }
}
