//! Routines as values: `@Routine`, method pointers, and Borland's forms without `@`.

use std::sync::Arc;

use model::{
    Expr, ExprKind, Helper, Path, ProcedureContext, ProcedureType, Receiver, RoutineId, Signature,
    SystemType, Type, TypeId, TypeKind,
};
use pascal_syntax::{ModeSwitches, ast};
use source::{Diagnostic, Span};

use super::nodes::first_bytes;
use super::places::place_address;
use super::retyped;
use crate::closures;
use crate::context::Context;
use crate::fitting::natural_context;
use crate::operand::{Operand, Routines, Subject};
use crate::restrictions::{is_built_in_function, restrict_code_address};

impl Context<'_> {
    /// `@target`
    pub(super) fn address(&mut self, target: &ast::Expr, span: Span) -> Operand {
        let operand = match &target.kind {
            ast::ExprKind::Name(name) if self.dialect().has_classic_procedures() => {
                self.name(*name, &[])
            }
            // In Borland's modes `@Routine^` is the code itself.
            ast::ExprKind::Deref(inner) if self.names_procedure(inner) => {
                let address = self.address(inner, span);
                return self.settle(address).wrap(TypeId::VOID, ExprKind::Deref).into();
            }
            // In Borland's modes `@P` is a procedural variable's value, and `@@P` its address.
            ast::ExprKind::AddressOf(variable) if self.dialect().has_classic_procedures() => {
                let place = self.value(variable);
                return place_address(self.dialect(), &mut self.reporter, place, span).into();
            }
            ast::ExprKind::Member { base, name } => {
                self.under(*target.switches, |cx| cx.addressed_member(base, *name))
            }
            _ => self.operand(target),
        };
        self.address_of(operand, span)
    }

    fn names_procedure(&mut self, syntax: &ast::Expr) -> bool {
        let ast::ExprKind::Name(name) = syntax.kind else { return false };
        self.dialect().has_classic_procedures()
            && matches!(self.attempt(|cx| cx.name(name, &[])), Some(Operand::Routines(routines))
                if self.fitter().is_cast_of_address(&routines, TypeId::VOID))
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
                return self.reporter.invalid(span, "a `local` routine has no address").into();
            }
            Operand::Routines(routines) => {
                let is_built_in = is_built_in_function(self.model, routines.candidates[0]);
                self.reporter
                    .restrict(span, is_built_in.then_some("a built-in function has no address"));
                return Operand::Address(routines);
            }
            Operand::Label(label, _) => {
                self.take_label_address(label, span);
                return Expr::new(ExprKind::LabelAddress(label), TypeId::POINTER, span).into();
            }
            _ => self.settle_in_memory(operand),
        };
        match self.model.procedure(place.ty) {
            Some(procedure) if self.dialect().has_classic_procedures() => match procedure.context {
                ProcedureContext::None => retyped(place, TypeId::POINTER).into(),
                _ => first_bytes(self.model, place, TypeId::POINTER).into(),
            },
            _ => place_address(self.dialect(), &mut self.reporter, place, span).into(),
        }
    }

    /// The address of one of the routines, as a value of `ty`. A name that `is_bare`, without
    /// `@`, is never a plain pointer.
    pub(super) fn address_as(&mut self, routines: Routines, ty: TypeId, is_bare: bool) -> Expr {
        let span = routines.name.span;
        if let Some(routine) = self.fitter().matching_routine(&routines, ty) {
            self.recorder.choice(routines.name, routine);
            return self.routine_value(routine, routines.subject, ty, span);
        }
        if let Some(operator) = self.fitter().routine_operator(&routines, ty) {
            return self.call_chosen(operator, vec![Operand::Address(Box::new(routines))], span);
        }
        if routines.is_anonymous(self.model) {
            return closures::refuse(self, routines.candidates[0], ty);
        }
        if ty == TypeId::ERROR || !is_bare && self.fitter().address_fit(&routines, ty).is_some() {
            restrict_code_address(self.dialect(), &mut self.reporter, &routines, ty);
            let code = self.code_address(routines.candidates[0], routines.subject, span);
            return self.coerce(code, ty);
        }
        let found = self.model.describe_routine(routines.candidates[0]);
        let message = format!(
            "incompatible types: expected {}, found the routine `{found}`",
            self.model.quoted(ty)
        );
        self.reporter.report(
            Diagnostic::error(span, message)
                .with_label(self.model[routines.candidates[0]].span, "declared here"),
        );
        Expr::error(span)
    }

    /// `@Routine` where no type is asked for.
    pub(super) fn untargeted_address(&mut self, routines: Routines) -> Expr {
        match self.dialect().has_classic_procedures() && !routines.is_anonymous(self.model) {
            true => self.code_address(routines.candidates[0], routines.subject, routines.name.span),
            false => self.typed_address(routines, TypeId::VOID),
        }
    }

    /// The first routine's address in a type made for it, on its way to a cast to `target`.
    pub(super) fn typed_address(&mut self, routines: Routines, target: TypeId) -> Expr {
        let (routine, span) = (routines.candidates[0], routines.name.span);
        let declared = &self.model[routine];
        if declared.is_anonymous() {
            return closures::refuse(self, routine, target);
        }
        let context = natural_context(self.model, routine, &routines.subject);
        let wants_code = self.model.size_of(target) == self.model.target.pointer_size;
        if wants_code || context == ProcedureContext::Nested && target == TypeId::VOID {
            return self.code_address(routine, routines.subject, span);
        }
        let wanted = self.model.procedure(target).map(|procedure| procedure.context);
        let context = wanted.filter(|_| declared.receiver != Receiver::None).unwrap_or(context);
        self.routine_value(routine, routines.subject, self.type_for(routine, context), span)
    }

    fn type_for(&self, routine: RoutineId, context: ProcedureContext) -> TypeId {
        let declared = &self.model[routine];
        let signature = declared.signature.clone();
        let kind = TypeKind::Procedure(Arc::new(ProcedureType { signature, context }));
        let path = Path::new(declared.path.unit, model::Owner::Routine(routine), None, 0);
        self.model.add_type(self.layer, Type::new(kind, path))
    }

    /// Turbo Pascal's iterators take a nested routine as a bare pointer, and call it with its
    /// frame first. System's entry for that supplies the frame itself.
    pub(super) fn local_entry(&mut self, routines: &Routines) -> Option<Expr> {
        let (model, span) = (self.model, routines.name.span);
        let declared = &model[routines.candidates[0]];
        let Signature { parameters, result, .. } = &declared.signature;
        let is_word = |ty| {
            model.is_address(ty) && !model.is_managed(ty)
                || model.ordinal(ty).is_some() && model.size_of(ty) <= model.target.pointer_size
        };
        let is_plain = parameters.len() <= 1
            && parameters.iter().all(|each| is_word(each.ty))
            && (*result == TypeId::VOID || is_word(*result));
        declared.parent().filter(|_| {
            is_plain && !declared.is_anonymous() && !self.has_feature(ModeSwitches::NESTEDPROCVARS)
        })?;
        let pair = self.system_type(SystemType::TMethod, span);
        let routine = retyped(self.typed_address(routines.clone(), pair), pair);
        let takes_item = Expr::boolean(!parameters.is_empty(), span);
        Some(self.call_system(Helper::LocalEntry, vec![routine, takes_item], span))
    }

    fn code_address(&mut self, routine: RoutineId, subject: Subject, span: Span) -> Expr {
        let dispatches = self.model[routine].is_virtual()
            && subject.as_expr().is_some()
            && natural_context(self.model, routine, &subject) == ProcedureContext::Method;
        if !dispatches {
            return Expr::new(ExprKind::RoutineAddress(routine), TypeId::POINTER, span);
        }
        let name = ast::Ident { name: source::Name::EMPTY, spelling: source::Name::EMPTY, span };
        let routines = Routines { name, candidates: smallvec::smallvec![routine], subject };
        let method = self.typed_address(routines, TypeId::VOID);
        first_bytes(self.model, method, TypeId::POINTER)
    }

    pub fn routine_value(
        &mut self,
        method: RoutineId,
        subject: Subject,
        ty: TypeId,
        span: Span,
    ) -> Expr {
        if let Some(invoke) = self.model.invoke_of(ty) {
            let [own, wanted] = [method, invoke].map(|it| &self.model[it].signature);
            if !self.dialect().have_like_signatures(own, wanted) {
                let own = closures::reference_like(self, method);
                let source = self.routine_value(method, subject, own, span);
                return closures::foreign::adapted(self, source, ty);
            }
            let own = self.type_for(method, natural_context(self.model, method, &subject));
            return self.routine_value(method, subject, own, span).wrap(ty, ExprKind::Closure);
        }
        if self
            .model
            .procedure(ty)
            .is_none_or(|procedure| procedure.context != ProcedureContext::Method)
        {
            return Expr::new(ExprKind::RoutineAddress(method), ty, span);
        }
        if self.model[method].is_anonymous() {
            return closures::as_method(self, method, ty, span);
        }
        let dispatch = self.model[method].is_virtual()
            && natural_context(self.model, method, &subject) == ProcedureContext::Method
            && matches!(subject, Subject::Value(_) | Subject::Implicit(_));
        if dispatch {
            self.require_slot(method, span);
        }
        let receiver = match natural_context(self.model, method, &subject) {
            ProcedureContext::Method => self.receiver(method, subject, span),
            _ if matches!(subject, Subject::Implicit(_)) => {
                self.reporter.overlook(
                    self.switches,
                    span,
                    "this method gets a class where it needs an instance",
                );
                subject.into_expr()
            }
            _ => Some(Expr::integer(0, TypeId::POINTER, span)),
        };
        let receiver = Box::new(receiver.unwrap_or_else(|| Expr::error(span)));
        Expr::new(ExprKind::MethodPointer { receiver, method, dispatch }, ty, span)
    }

    pub(super) fn call_if_function(&mut self, value: Expr) -> Expr {
        match self.model.called_signature(value.ty) {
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
