//! Routines as values: `@Routine`, method pointers, and Borland's forms without `@`.

use std::sync::Arc;

use model::{
    Expr, ExprKind, Helper, Path, ProcedureContext, ProcedureType, Receiver, RoutineId,
    RoutineKind, Signature, SystemType, Type, TypeId, TypeKind,
};
use pascal_syntax::{Mode, ModeSwitches, ast};
use source::{Diagnostic, Span};

use super::compatibility::any_value;
use super::equality::have_equal_parameters;
use super::ranks::{Fit, Level, Step};
use super::retyped;
use crate::context::Context;
use crate::operand::{Operand, Routines, Subject};

impl Context<'_> {
    /// `@target`
    pub(super) fn address(&mut self, target: &ast::Expr, span: Span) -> Operand {
        let operand = match &target.kind {
            ast::ExprKind::Name(name) if self.has_classic_procedures() => self.name(*name, &[]),
            // In Borland's modes `@Routine^` is the code itself.
            ast::ExprKind::Deref(inner) if self.names_procedure(inner) => {
                let address = self.address(inner, span);
                return self.settle(address).wrap(TypeId::VOID, ExprKind::Deref).into();
            }
            // In Borland's modes `@P` is a procedural variable's value, and `@@P` its address.
            ast::ExprKind::AddressOf(variable) if self.has_classic_procedures() => {
                let place = self.value(variable);
                return self.place_address(place, span).into();
            }
            ast::ExprKind::Member { base, name } => {
                self.under(target.switches, |cx| cx.addressed_member(base, *name))
            }
            _ => self.operand(target),
        };
        self.address_of(operand, span)
    }

    fn names_procedure(&mut self, syntax: &ast::Expr) -> bool {
        let ast::ExprKind::Name(name) = syntax.kind else { return false };
        self.has_classic_procedures()
            && matches!(self.attempt(|cx| cx.name(name, &[])), Some(Operand::Routines(routines))
                if self.is_cast_of_address(&routines, TypeId::VOID))
    }

    /// `@X`, for a variable, routine, method or label.
    pub fn address_of(&mut self, operand: Operand, span: Span) -> Operand {
        let place = match operand {
            Operand::Routines(routines)
                if routines
                    .candidates
                    .iter()
                    .all(|&it| self.model[it].flags().contains(model::RoutineFlags::LOCAL)) =>
            {
                return self.invalid(span, "a `local` routine has no address").into();
            }
            Operand::Routines(routines) => {
                let is_built_in = self.is_built_in_function(routines.candidates[0]);
                self.restrict(span, is_built_in.then_some("a built-in function has no address"));
                return Operand::Address(routines);
            }
            Operand::Label(label, _) => {
                self.take_label_address(label, span);
                return Expr::new(ExprKind::LabelAddress(label), TypeId::POINTER, span).into();
            }
            _ => self.settle_in_memory(operand),
        };
        match self.model.procedure(place.ty) {
            Some(procedure) if self.has_classic_procedures() => match procedure.context {
                ProcedureContext::None => retyped(place, TypeId::POINTER).into(),
                _ => self.first_bytes(place, TypeId::POINTER).into(),
            },
            _ => self.place_address(place, span).into(),
        }
    }

    /// What a procedural value of this routine holds besides its code.
    fn natural_context(&self, routine: RoutineId, subject: &Subject) -> ProcedureContext {
        let declared = &self.model[routine];
        let is_class_method = matches!(declared.receiver, Receiver::Value(ty) if self.model.referenced_class(ty).is_some());
        match subject.as_expr() {
            _ if declared.parent().is_some() => ProcedureContext::Nested,
            _ if declared.receiver == Receiver::None => ProcedureContext::None,
            _ if is_class_method => ProcedureContext::Method,
            Some(instance) if self.model.referenced_class(instance.ty).is_none() => {
                ProcedureContext::Method
            }
            _ => ProcedureContext::None,
        }
    }

    /// The overload that a variable of the procedural type can hold.
    pub(super) fn matching_routine(&self, routines: &Routines, ty: TypeId) -> Option<RoutineId> {
        let wanted = self.model.procedure(ty)?;
        routines.candidates.iter().copied().find(|&routine| {
            let declared = &self.model[routine];
            let context_fits = match wanted.context {
                ProcedureContext::Method if self.mode().is_fpc() => {
                    self.natural_context(routine, &routines.subject) == ProcedureContext::Method
                        || matches!(routines.subject, Subject::Implicit(_))
                            && declared.receiver != Receiver::None
                }
                ProcedureContext::Method => declared.receiver != Receiver::None,
                ProcedureContext::Nested => declared.receiver == Receiver::None,
                ProcedureContext::None => {
                    declared.receiver == Receiver::None
                        && (declared.parent().is_none() || self.mode() == Mode::Tp)
                }
            };
            let is_constructor = declared.kind == RoutineKind::Constructor;
            context_fits
                && (self.have_like_signatures(&declared.signature, &wanted.signature)
                    || is_constructor
                        && have_equal_parameters(
                            self.model,
                            &declared.signature,
                            &wanted.signature,
                        ))
        })
    }

    /// A global routine would rather be a plain procedural value than a nested one.
    fn routine_fit(&self, routine: RoutineId, ty: TypeId) -> Fit {
        let wants_frame =
            self.model.procedure(ty).is_some_and(|it| it.context == ProcedureContext::Nested);
        match wants_frame && self.model[routine].parent().is_none() {
            true => Fit::converted(1, Step::Build),
            false => Fit::equal(Step::Build),
        }
    }

    pub(super) fn address_fit(&self, routines: &Routines, ty: TypeId) -> Option<Fit> {
        // In Turbo Pascal, `@Routine` is only a pointer.
        let needs_frame =
            self.model.procedure(ty).is_some_and(|it| it.context == ProcedureContext::Nested);
        if needs_frame && self.mode() == Mode::Tp {
            return None;
        }
        if let Some(routine) = self.matching_routine(routines, ty) {
            let fit = self.routine_fit(routine, ty);
            // In Borland's modes it is an untyped pointer.
            let least = if self.has_classic_procedures() { Level::Converted(1) } else { fit.level };
            return Some(Fit { level: fit.level.max(least), ..fit });
        }
        if self.routine_operator(routines, ty).is_some() {
            return Some(Fit::new(Level::Operator, Step::Build));
        }
        let is_code = self.has_classic_procedures()
            || self.natural_context(routines.candidates[0], &routines.subject)
                != ProcedureContext::Method;
        let as_pointer = self.direct_fit(&any_value(TypeId::POINTER), ty);
        if let Some(fit) = as_pointer.filter(|fit| is_code && fit.level == Level::Operator) {
            return Some(Fit { step: Step::Build, ..fit });
        }
        let is_typeless =
            self.has_classic_procedures() || self.has_feature(ModeSwitches::POINTERTOPROCVAR);
        let fit = as_pointer.filter(|_| is_code && is_typeless || self.is_untyped_pointer(ty))?;
        let level = match (self.has_classic_procedures(), self.is_untyped_pointer(ty)) {
            (true, _) => fit.level,
            (false, true) if is_code => Level::Converted(1),
            (false, _) => Level::Tolerated,
        };
        Some(Fit::new(level, Step::Build).reluctant(1 + u128::from(!self.is_untyped_pointer(ty))))
    }

    /// In Borland's modes a routine's name is its address where that fits, and else a call.
    pub(super) fn named_routine_fit(&self, routines: &Routines, ty: TypeId) -> Option<Fit> {
        if self.has_classic_procedures()
            && let Some(routine) = self.matching_routine(routines, ty)
        {
            return Some(self.routine_fit(routine, ty));
        }
        let converted = || Fit::new(Level::Operator, Step::Build);
        self.called_fit(routines, ty)
            .or(self.is_operand_of_conversion(routines, ty).then(converted))
    }

    fn called_fit(&self, routines: &Routines, ty: TypeId) -> Option<Fit> {
        self.value_fit(&any_value(self.result_without_arguments(routines)?), ty)
    }

    /// Whether a routine's name stands for its address, which an operator turns into `ty`.
    fn is_operand_of_conversion(&self, routines: &Routines, ty: TypeId) -> bool {
        self.has_classic_procedures()
            && self.routine_operator(routines, ty).is_some()
            && self.called_fit(routines, ty).is_none()
    }

    fn result_without_arguments(&self, routines: &Routines) -> Option<TypeId> {
        let mut declared = routines.candidates.iter().map(|&routine| &self.model[routine]);
        let routine = declared.find(|routine| routine.signature.needs_no_arguments())?;
        Some(match routine.kind {
            RoutineKind::Constructor => self.constructed_type(&routines.subject),
            _ => routine.signature.result,
        })
    }

    pub(super) fn stands_for_address(&self, routines: &Routines, ty: TypeId) -> bool {
        let returns_such = || {
            self.result_without_arguments(routines)
                .is_some_and(|result| self.builtin_fit(&any_value(result), ty).is_some())
        };
        self.has_classic_procedures()
            && self.model.procedure(ty).is_some()
            && (self.matching_routine(routines, ty).is_some() || !returns_such())
            || self.is_operand_of_conversion(routines, ty)
    }

    pub(super) fn is_cast_of_address(&self, routines: &Routines, ty: TypeId) -> bool {
        let result =
            self.result_without_arguments(routines).filter(|&result| result != TypeId::VOID);
        let is_procedural = self.model.procedure(ty).is_some();
        self.has_classic_procedures()
            && result.is_none_or(|result| {
                is_procedural && self.model.size_of(result) != self.model.size_of(ty)
            })
    }

    /// The address of one of the routines, as a value of `ty`. A name that `is_bare`, without
    /// `@`, is never a plain pointer.
    pub(super) fn address_as(&mut self, routines: Routines, ty: TypeId, is_bare: bool) -> Expr {
        let span = routines.name.span;
        if let Some(routine) = self.matching_routine(&routines, ty) {
            return self.routine_value(routine, routines.subject, ty, span);
        }
        if let Some(operator) = self.routine_operator(&routines, ty) {
            return self.call_chosen(operator, vec![Operand::Address(Box::new(routines))], span);
        }
        if ty == TypeId::ERROR || !is_bare && self.address_fit(&routines, ty).is_some() {
            self.restrict_code_address(&routines, ty);
            let code = self.code_address(routines.candidates[0], routines.subject, span);
            return self.coerce(code, ty);
        }
        let found = self.model.describe_routine(routines.candidates[0]);
        let message = format!(
            "incompatible types: expected {}, found the routine `{found}`",
            self.describe(ty)
        );
        self.report(
            Diagnostic::error(span, message)
                .with_label(self.model[routines.candidates[0]].span, "declared here"),
        );
        Expr::error(span)
    }

    /// `@Routine` where no type is asked for.
    pub(super) fn untargeted_address(&mut self, routines: Routines) -> Expr {
        match self.has_classic_procedures() {
            true => self.code_address(routines.candidates[0], routines.subject, routines.name.span),
            false => self.typed_address(routines, TypeId::VOID),
        }
    }

    /// The first routine's address in a type made for it, on its way to a cast to `target`.
    pub(super) fn typed_address(&mut self, routines: Routines, target: TypeId) -> Expr {
        let (routine, span) = (routines.candidates[0], routines.name.span);
        let declared = &self.model[routine];
        let context = self.natural_context(routine, &routines.subject);
        let wants_code = self.model.size_of(target) == self.model.target.pointer_size;
        if wants_code || context == ProcedureContext::Nested && target == TypeId::VOID {
            return self.code_address(routine, routines.subject, span);
        }
        let wanted = self.model.procedure(target).map(|procedure| procedure.context);
        let context = wanted.filter(|_| declared.receiver != Receiver::None).unwrap_or(context);
        let kind = TypeKind::Procedure(Arc::new(ProcedureType {
            signature: declared.signature.clone(),
            context,
        }));
        let path = Path::new(declared.path.unit, model::Owner::Routine(routine), None, 0);
        self.routine_value(
            routine,
            routines.subject,
            self.model.add_type(self.layer, Type::new(kind, path)),
            span,
        )
    }

    /// Turbo Pascal's iterators take a nested routine as a bare pointer, and call it with its
    /// frame first. System's entry for that supplies the frame itself.
    pub(super) fn local_entry(&mut self, routines: &Routines) -> Option<Expr> {
        let (model, span) = (self.model, routines.name.span);
        let declared = &model[routines.candidates[0]];
        let Signature { parameters, result, .. } = &declared.signature;
        let is_word = |ty| {
            self.is_address(ty) && !model.is_managed(ty)
                || model.ordinal(ty).is_some() && model.size_of(ty) <= model.target.pointer_size
        };
        let is_plain = parameters.len() <= 1
            && parameters.iter().all(|each| is_word(each.ty))
            && (*result == TypeId::VOID || is_word(*result));
        declared
            .parent()
            .filter(|_| is_plain && !self.has_feature(ModeSwitches::NESTEDPROCVARS))?;
        let pair = self.system_type(SystemType::TMethod, span);
        let routine = retyped(self.typed_address(routines.clone(), pair), pair);
        let takes_item = Expr::boolean(!parameters.is_empty(), span);
        Some(self.call_system(Helper::LocalEntry, vec![routine, takes_item], span))
    }

    fn code_address(&mut self, routine: RoutineId, subject: Subject, span: Span) -> Expr {
        let dispatches = self.model[routine].is_virtual()
            && subject.as_expr().is_some()
            && self.natural_context(routine, &subject) == ProcedureContext::Method;
        if !dispatches {
            return Expr::new(ExprKind::RoutineAddress(routine), TypeId::POINTER, span);
        }
        let name = ast::Ident { name: source::Name::EMPTY, spelling: source::Name::EMPTY, span };
        let routines = Routines { name, candidates: smallvec::smallvec![routine], subject };
        let method = self.typed_address(routines, TypeId::VOID);
        self.first_bytes(method, TypeId::POINTER)
    }

    fn routine_value(
        &mut self,
        method: RoutineId,
        subject: Subject,
        ty: TypeId,
        span: Span,
    ) -> Expr {
        if self
            .model
            .procedure(ty)
            .is_none_or(|procedure| procedure.context != ProcedureContext::Method)
        {
            return Expr::new(ExprKind::RoutineAddress(method), ty, span);
        }
        let dispatch = self.model[method].is_virtual()
            && self.natural_context(method, &subject) == ProcedureContext::Method
            && matches!(subject, Subject::Value(_) | Subject::Implicit(_));
        if dispatch {
            self.require_slot(method, span);
        }
        let receiver = match self.natural_context(method, &subject) {
            ProcedureContext::Method => self.receiver(method, subject, span),
            _ if matches!(subject, Subject::Implicit(_)) => {
                self.overlook(span, "this method gets a class where it needs an instance");
                subject.into_expr()
            }
            _ => Some(Expr::integer(0, TypeId::POINTER, span)),
        };
        let receiver = Box::new(receiver.unwrap_or_else(|| Expr::error(span)));
        Expr::new(ExprKind::MethodPointer { receiver, method, dispatch }, ty, span)
    }

    /// What a procedural value yields if Borland's modes would call it on its way to `target`.
    pub(super) fn implicit_call_result(&self, value: &Expr, target: TypeId) -> Option<TypeId> {
        let signature = &self.model.procedure(value.ty)?.signature;
        let is_called = self.has_classic_procedures()
            && signature.result != TypeId::VOID
            && signature.needs_no_arguments()
            && !super::are_equal(self.model, value.ty, target);
        is_called.then_some(signature.result)
    }

    pub fn call_if_function(&mut self, value: Expr) -> Expr {
        match self.model.procedure(value.ty).map(|procedure| &procedure.signature) {
            Some(signature)
                if signature.result != TypeId::VOID && signature.needs_no_arguments() =>
            {
                let span = value.span;
                self.call(value.into(), Vec::new(), span)
            }
            _ => value,
        }
    }
}
