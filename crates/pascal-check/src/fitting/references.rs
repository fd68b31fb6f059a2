//! What fits a pointer, a procedural type, a class or an interface.

use model::{Expr, ProcedureContext, TypeId, TypeKind};
use pascal_syntax::ModeSwitches;

use super::Fitter;
use super::ranks::{Fit, Step};
use crate::closures::foreign;
use crate::expressions::{Form, Text, are_equal, have_equal_signatures, text_of};

impl Fitter<'_> {
    pub(super) fn pointer_fit(&self, value: &Expr, ty: TypeId) -> Option<Fit> {
        let (model, from) = (self.model, value.ty);
        let target = model.pointee(ty)?;
        if let Some(wanted) = Text::of(model, ty)
            && let Some(text) = Text::of(model, from)
            && text.form != Form::Pointer
            && text_of(self.model, value).is_some()
        {
            let is_other_width =
                self.dialect.has_feature(ModeSwitches::UNICODESTRINGS) != wanted.is_wide;
            let level = 1 + u8::from(text.form != Form::Character) + u8::from(is_other_width);
            return Some(Fit::converted(level, Step::Text).reluctant(300));
        }
        if self.dialect.mode.is_delphi() && model.is_integer(from) && value.as_constant().is_some()
        {
            return Some(Fit::converted(5, Step::Bits));
        }
        let holds_target = |element| are_equal(model, element, target);
        let untyped =
            |level| (target == TypeId::VOID).then_some(Fit::converted(level, Step::Retype));
        match model.kind(from) {
            TypeKind::Pointer(_) => match model.pointee(from)? {
                TypeId::VOID => {
                    let is_wide = Text::of(model, ty).is_some_and(|text| text.is_wide);
                    Some(Fit::converted(1 + u8::from(is_wide), Step::Retype))
                }
                // A PChar would rather be a string than an untyped pointer.
                _ if target == TypeId::VOID && Text::of(model, from).is_some() => {
                    Some(Fit::converted(2, Step::Retype).reluctant(300))
                }
                source if model.is_record(source) && target != TypeId::VOID => Some(
                    Fit::converted(1, Step::Retype)
                        .reluctant(model.descent(source, target)? as u128),
                ),
                _ => untyped(1).map(|fit| fit.reluctant(100)),
            },
            TypeKind::Array(array) if array.low == 0 && holds_target(array.element) => {
                Some(Fit::converted(1, Step::FirstElement))
            }
            TypeKind::OpenArray { element, .. } if holds_target(*element) => {
                Some(Fit::converted(1, Step::FirstElement))
            }
            TypeKind::DynArray(_) if self.dialect.mode.is_delphi() => {
                untyped(1).map(|_| Fit::equal(Step::Retype).reluctant(2))
            }
            TypeKind::Procedure(procedure) if procedure.context == ProcedureContext::None => {
                untyped(1)
            }
            TypeKind::ClassRef(_) | TypeKind::Struct(_) if !model.is_record(from) => {
                untyped(if model.library.is_main() { 5 } else { 2 })
            }
            _ => None,
        }
    }

    pub(super) fn procedural_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
        let target = self.model.procedure(ty)?;
        if self.model.is_untyped_pointer(from) {
            let accepts = self.dialect.has_feature(ModeSwitches::POINTERTOPROCVAR)
                || self.dialect.has_classic_procedures();
            return (accepts && target.context == ProcedureContext::None)
                .then_some(Fit::converted(1, Step::Retype));
        }
        // A routine's address can gain a frame; a variable's value cannot.
        let source = self.model.procedure(from).filter(|_| self.model[from].path.name.is_none())?;
        ((source.context, target.context) == (ProcedureContext::None, ProcedureContext::Nested)
            && have_equal_signatures(self.model, &source.signature, &target.signature))
        .then_some(Fit::converted(1, Step::Nest))
    }

    /// To a class, an interface or a class reference.
    pub(super) fn reference_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
        let model = self.model;
        if model.is_untyped_pointer(from) {
            return self.dialect.mode.is_delphi().then_some(Fit::converted(2, Step::Retype));
        }
        if let Some((source, invoke)) = model.procedure(from).zip(model.invoke_of(ty)) {
            let fits = source.context != ProcedureContext::Nested
                && self.dialect.have_like_signatures(&source.signature, &model[invoke].signature);
            return fits.then_some(Fit::converted(2, Step::Closure));
        }
        if let Some(invoke) = model.invoke_of(ty)
            && let Some(opener) = foreign::opener(model, from)
        {
            let own = model.called_signature(model[opener].signature.result)?;
            return self.foreign_fit(own, &model[invoke].signature, Step::Adapt);
        }
        let fit = Fit::converted(1, Step::Retype);
        Some(match (model.referenced_class(from), model.referenced_class(ty)) {
            (Some(source), Some(target)) => fit.reluctant(model.descent(source, target)? as u128),
            _ if model.is_class(from) && model.is_interface(ty) => {
                let (implementor, _) = model.implementor(from, ty)?;
                let steps = model.descent(from, implementor)? as u128;
                // From 3.3.1 on, even an operator for an ancestor class is preferred.
                let level = if model.library.is_main() { 4 } else { 2 };
                Fit::converted(level, Step::Interface).reluctant(steps)
            }
            _ if model.is_function_reference(ty) && self.dialect.are_alike(from, ty) => fit,
            _ => fit.at(model.descent(from, ty)? as u128),
        })
    }
}
