//! What a routine fits: as its address, or by being called.

use model::{
    Expr, Model, ProcedureContext, Receiver, RoutineFlags, RoutineId, RoutineKind, Signature,
    TypeId,
};
use pascal_syntax::{Mode, ModeSwitches};

use super::ranks::{Fit, Level, Step};
use super::{Fitter, any_value};
use crate::closures::foreign;
use crate::expressions::{are_equal, constructed_type, have_equal_parameters};
use crate::operand::{Routines, Subject};

impl Fitter<'_> {
    /// The overload that a variable of the procedural type can hold.
    pub fn matching_routine(&self, routines: &Routines, ty: TypeId) -> Option<RoutineId> {
        if let Some(invoke) = self.model.invoke_of(ty) {
            return self.closed_routine(routines, &self.model[invoke].signature);
        }
        let wanted = self.model.procedure(ty)?;
        routines.candidates.iter().copied().find(|&routine| {
            let declared = &self.model[routine];
            let needs = |flags| declared.flags().intersects(flags);
            let context_fits = match wanted.context {
                ProcedureContext::Method if declared.is_anonymous() => {
                    !needs(RoutineFlags::USES_FRAME)
                }
                ProcedureContext::None if declared.is_anonymous() => {
                    !needs(RoutineFlags::USES_FRAME | RoutineFlags::USES_SELF)
                }
                ProcedureContext::Method if self.dialect.mode.is_fpc() => {
                    natural_context(self.model, routine, &routines.subject)
                        == ProcedureContext::Method
                        || matches!(routines.subject, Subject::Implicit(_))
                            && declared.receiver != Receiver::None
                }
                ProcedureContext::Method => declared.receiver != Receiver::None,
                ProcedureContext::Nested => declared.receiver == Receiver::None,
                ProcedureContext::None => {
                    declared.receiver == Receiver::None
                        && (declared.parent().is_none() || self.dialect.mode == Mode::Tp)
                }
            };
            let is_constructor = declared.kind == RoutineKind::Constructor;
            context_fits
                && (self.dialect.have_like_signatures(&declared.signature, &wanted.signature)
                    || is_constructor
                        && have_equal_parameters(
                            self.model,
                            &declared.signature,
                            &wanted.signature,
                        ))
        })
    }

    /// A function reference takes any kind of routine, but a method only with its Self.
    fn closed_routine(&self, routines: &Routines, wanted: &Signature) -> Option<RoutineId> {
        routines.candidates.iter().copied().find(|&routine| {
            let declared = &self.model[routine];
            let has_self =
                natural_context(self.model, routine, &routines.subject) == ProcedureContext::Method;
            declared.kind == RoutineKind::Plain
                && (has_self || declared.receiver == Receiver::None)
                && (self.dialect.have_like_signatures(&declared.signature, wanted)
                    || self.model[declared.path.unit].is_foreign
                        && foreign::can_serve(self, &declared.signature, wanted))
        })
    }

    /// A function would rather be a reference of its own signature.
    pub(super) fn foreign_fit(
        &self,
        own: &Signature,
        wanted: &Signature,
        step: Step,
    ) -> Option<Fit> {
        match self.dialect.have_like_signatures(own, wanted) {
            true => Some(Fit::converted(2, step)),
            false => foreign::can_serve(self, own, wanted).then_some(Fit::converted(3, step)),
        }
    }

    /// A global routine would rather be a plain procedural value than a nested one.
    fn routine_fit(&self, routine: RoutineId, ty: TypeId) -> Option<Fit> {
        let (model, declared) = (self.model, &self.model[routine]);
        if let Some(invoke) = model.invoke_of(ty) {
            return self.foreign_fit(&declared.signature, &model[invoke].signature, Step::Build);
        }
        let wants_frame =
            model.procedure(ty).is_some_and(|it| it.context == ProcedureContext::Nested);
        Some(match wants_frame && declared.parent().is_none() {
            true => Fit::converted(1, Step::Build),
            false => Fit::equal(Step::Build),
        })
    }

    pub fn address_fit(&self, routines: &Routines, ty: TypeId) -> Option<Fit> {
        if routines.is_anonymous(self.model) {
            let converted = || {
                self.routine_operator(routines, ty)
                    .and(Some(Fit::new(Level::Operator, Step::Build)))
            };
            return self
                .matching_routine(routines, ty)
                .map(|_| anonymous_fit(self.model, ty))
                .or_else(converted);
        }
        // In Turbo Pascal, `@Routine` is only a pointer.
        let needs_frame =
            self.model.procedure(ty).is_some_and(|it| it.context == ProcedureContext::Nested);
        if needs_frame && self.dialect.mode == Mode::Tp {
            return None;
        }
        if let Some(routine) = self.matching_routine(routines, ty) {
            let fit = self.routine_fit(routine, ty)?;
            // In Borland's modes it is an untyped pointer.
            let least =
                if self.dialect.has_classic_procedures() { Level::Converted(1) } else { fit.level };
            return Some(Fit { level: fit.level.max(least), ..fit });
        }
        if self.routine_operator(routines, ty).is_some() {
            return Some(Fit::new(Level::Operator, Step::Build));
        }
        let is_code = self.dialect.has_classic_procedures()
            || natural_context(self.model, routines.candidates[0], &routines.subject)
                != ProcedureContext::Method;
        let as_pointer = self.direct_fit(&any_value(TypeId::POINTER), ty);
        if let Some(fit) = as_pointer.filter(|fit| is_code && fit.level == Level::Operator) {
            return Some(Fit { step: Step::Build, ..fit });
        }
        let is_typeless = self.dialect.has_classic_procedures()
            || self.dialect.has_feature(ModeSwitches::POINTERTOPROCVAR);
        let fit =
            as_pointer.filter(|_| is_code && is_typeless || self.model.is_untyped_pointer(ty))?;
        let level = match (self.dialect.has_classic_procedures(), self.model.is_untyped_pointer(ty))
        {
            (true, _) => fit.level,
            (false, true) if is_code => Level::Converted(1),
            (false, _) => Level::Tolerated,
        };
        Some(
            Fit::new(level, Step::Build)
                .reluctant(1 + u128::from(!self.model.is_untyped_pointer(ty))),
        )
    }

    /// In Borland's modes a routine's name is its address where that fits, and else a call.
    pub(super) fn named_routine_fit(&self, routines: &Routines, ty: TypeId) -> Option<Fit> {
        if self.dialect.has_classic_procedures()
            && let Some(routine) = self.matching_routine(routines, ty)
        {
            return self.routine_fit(routine, ty);
        }
        let converted = || Fit::new(Level::Operator, Step::Build);
        self.called_fit(routines, ty)
            .or(self.is_operand_of_conversion(routines, ty).then(converted))
    }

    fn called_fit(&self, routines: &Routines, ty: TypeId) -> Option<Fit> {
        self.value_fit(&any_value(result_without_arguments(self.model, routines)?), ty)
    }

    /// Whether a routine's name stands for its address, which an operator turns into `ty`.
    fn is_operand_of_conversion(&self, routines: &Routines, ty: TypeId) -> bool {
        self.dialect.has_classic_procedures()
            && self.routine_operator(routines, ty).is_some()
            && self.called_fit(routines, ty).is_none()
    }

    pub fn stands_for_address(&self, routines: &Routines, ty: TypeId) -> bool {
        let returns_such = || {
            result_without_arguments(self.model, routines)
                .is_some_and(|result| self.builtin_fit(&any_value(result), ty).is_some())
        };
        self.dialect.has_classic_procedures()
            && (self.model.procedure(ty).is_some() || self.model.is_function_reference(ty))
            && (self.matching_routine(routines, ty).is_some() || !returns_such())
            || self.is_operand_of_conversion(routines, ty)
    }

    pub fn is_cast_of_address(&self, routines: &Routines, ty: TypeId) -> bool {
        let result =
            result_without_arguments(self.model, routines).filter(|&result| result != TypeId::VOID);
        let is_procedural = self.model.procedure(ty).is_some();
        self.dialect.has_classic_procedures()
            && result.is_none_or(|result| {
                is_procedural && self.model.size_of(result) != self.model.size_of(ty)
            })
    }

    /// What a procedural value yields if Borland's modes would call it on its way to `target`.
    pub fn implicit_call_result(&self, value: &Expr, target: TypeId) -> Option<TypeId> {
        let signature = self.model.called_signature(value.ty)?;
        let is_called = self.dialect.has_classic_procedures()
            && signature.result != TypeId::VOID
            && signature.needs_no_arguments()
            && !are_equal(self.model, value.ty, target)
            && !self.model.descends_from(value.ty, target);
        is_called.then_some(signature.result)
    }
}

/// What a procedural value of this routine holds besides its code.
pub fn natural_context(model: &Model, routine: RoutineId, subject: &Subject) -> ProcedureContext {
    let declared = &model[routine];
    let is_class_method =
        matches!(declared.receiver, Receiver::Value(ty) if model.referenced_class(ty).is_some());
    match subject.as_expr() {
        _ if declared.parent().is_some() => ProcedureContext::Nested,
        _ if declared.receiver == Receiver::None => ProcedureContext::None,
        _ if is_class_method => ProcedureContext::Method,
        Some(instance) if model.referenced_class(instance.ty).is_none() => ProcedureContext::Method,
        _ => ProcedureContext::None,
    }
}

/// An anonymous routine would rather be the cheapest kind of value that is safe to keep.
fn anonymous_fit(model: &Model, ty: TypeId) -> Fit {
    match model.procedure(ty).map(|it| it.context) {
        Some(ProcedureContext::None) => Fit::equal(Step::Build),
        Some(ProcedureContext::Method) => Fit::converted(1, Step::Build),
        None => Fit::converted(2, Step::Build),
        Some(ProcedureContext::Nested) => Fit::converted(3, Step::Build),
    }
}

fn result_without_arguments(model: &Model, routines: &Routines) -> Option<TypeId> {
    let mut declared = routines.candidates.iter().map(|&routine| &model[routine]);
    let routine = declared.find(|routine| routine.signature.needs_no_arguments())?;
    Some(match routine.kind {
        RoutineKind::Constructor => constructed_type(model, &routines.subject),
        _ => routine.signature.result,
    })
}
