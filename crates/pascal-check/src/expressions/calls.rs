//! Calls: what is called, on which Self, and what happens around constructors and destructors.

use model::{
    Call, Callee, Expr, ExprKind, Helper, Lifecycle, Receiver, RoutineFlags, RoutineId,
    RoutineKind, Stmt, StringKind, StructKind, TypeId, UnitId,
};
use pascal_syntax::ast;
use smallvec::SmallVec;
use source::Span;

use super::overloads::Choice;
use super::{after, effects, retyped};
use crate::context::Context;
use crate::intrinsics;
use crate::operand::{Operand, Routines, Subject};
use crate::warnings::{casts, construction};

/// The intrinsics that may ask about a field without an instance.
const TYPE_QUERIES: [&str; 6] = ["SizeOf", "BitSizeOf", "Low", "High", "Length", "TypeInfo"];

impl Context<'_> {
    /// `callee(arguments)`
    pub(super) fn call_or_cast(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Operand {
        let callee = match &callee.kind {
            ast::ExprKind::Name(name) => self.name(*name, &[]),
            ast::ExprKind::Member { base, name } if self.model.text(name.name) == "create" => {
                match self.qualifier(base, *name) {
                    Operand::Type(ty, _) if self.is_array_constructor(ty, *name) => {
                        let elements = self.brackets(arguments, span);
                        return self.coerce(elements, ty).into();
                    }
                    subject => self.member(subject, *name),
                }
            }
            _ => self.operand(callee),
        };
        match (callee, arguments) {
            (Operand::LateBound(mut member), _) if member.arguments.is_empty() => {
                self.add_late_arguments(&mut member, arguments);
                Operand::LateBound(member)
            }
            (Operand::Intrinsic(index, _), _) => match self.joined_brackets(index, arguments) {
                Some(elements) => self.brackets(&elements, span),
                None => self.call_intrinsic(index, arguments, span).into(),
            },
            (Operand::Type(ty, _), [argument]) => {
                let operand = self.operand(argument);
                self.restrict_cast(&operand, ty);
                casts::check(self, &operand, ty);
                let is_view = matches!(operand, Operand::View(_) | Operand::Property(_));
                let value = Expr { span, ..self.cast(operand, ty) };
                if is_view { Operand::View(value) } else { Operand::Value(value) }
            }
            (callee, _) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument)).collect();
                self.call(callee, arguments, span).into()
            }
        }
    }

    /// `TArray.Create(A, B)` makes a dynamic array, unless a helper has such a member.
    pub(super) fn is_array_constructor(&self, ty: TypeId, name: ast::Ident) -> bool {
        matches!(self.model.kind(ty), model::TypeKind::DynArray(_))
            && self.lookup_member(ty, name.name, |_| true).is_none()
    }

    /// `Concat` of nothing but brackets is one list in brackets, which its context gives a type.
    fn joined_brackets(&self, intrinsic: u32, parts: &[ast::Expr]) -> Option<Vec<ast::Expr>> {
        if parts.is_empty() || intrinsics::names().nth(intrinsic as usize) != Some("Concat") {
            return None;
        }
        let is_concat = |callee: &ast::Expr| matches!(callee.kind, ast::ExprKind::Name(it) if self.model.text(it.name) == "concat");
        let lists = parts.iter().map(|part| match &part.kind {
            ast::ExprKind::Brackets(elements) => Some(elements.clone()),
            ast::ExprKind::Call { callee, arguments } if is_concat(callee) => {
                self.joined_brackets(intrinsic, arguments)
            }
            _ => None,
        });
        Some(lists.collect::<Option<Vec<_>>>()?.concat())
    }

    fn call_intrinsic(&mut self, index: u32, arguments: &[ast::Expr], span: Span) -> Expr {
        let name = intrinsics::names().nth(index as usize);
        let flow = &mut self.body.flow;
        let outer = (flow.is_unevaluated, flow.is_target);
        flow.is_unevaluated = name.is_some_and(|name| TYPE_QUERIES.contains(&name));
        flow.is_target = false;
        let result = self.intrinsic(index, arguments, span);
        (self.body.flow.is_unevaluated, self.body.flow.is_target) = outer;
        result
    }

    /// `callee(arguments)`, with overloads and defaults.
    pub fn call(&mut self, callee: Operand, arguments: Vec<Operand>, span: Span) -> Expr {
        let pointer = match callee {
            Operand::Routines(routines) => return self.call_routines(*routines, arguments, span),
            Operand::Type(TypeId::ERROR, _) => return Expr::error(span),
            Operand::Type(..) => return self.invalid(span, "a cast takes exactly one value"),
            _ => self.settle(callee),
        };
        let Some(procedure) = self.model.procedure(pointer.ty) else {
            return self.expected("a routine", &pointer);
        };
        let name = self.model.describe(pointer.ty);
        let arguments = self.view_variables(&procedure.signature, arguments);
        let Some(arguments) = self.pass_all(&procedure.signature, arguments, &name, span) else {
            return Expr::error(span);
        };
        let call = Call {
            callee: Callee::Pointer(pointer),
            receiver: None,
            arguments,
            lifecycle: Lifecycle::Plain,
        };
        Expr::new(ExprKind::Call(Box::new(call)), procedure.signature.result, span)
    }

    pub(super) fn call_routines(
        &mut self,
        routines: Routines,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Expr {
        let arguments = self.with_real_variant(routines.candidates[0], arguments);
        match self.resolve(&routines, &arguments, span) {
            Some(routine) => {
                self.heed_hints(self.model[routine].span, routines.name.span);
                casts::check_half(self, routine, span);
                self.call_on(routines.subject, routine, arguments, span)
            }
            None => Expr::error(span),
        }
    }

    /// Abs and Sqr take a Variant as a real, though overloads would rather take an integer.
    fn with_real_variant(&mut self, routine: RoutineId, arguments: Vec<Operand>) -> Vec<Operand> {
        let is_numeric = matches!(self.model[routine].code(),
            Some(model::Code::Intrinsic(name)) if name == "abs" || name == "sqr");
        match &arguments[..] {
            [only]
                if is_numeric && only.as_expr().is_some_and(|it| self.model.is_variant(it.ty)) =>
            {
                vec![self.coerce(only.clone(), self.model.widest_real()).into()]
            }
            _ => arguments,
        }
    }

    /// Calls a routine that needs no Self.
    pub(super) fn call_chosen(
        &mut self,
        routine: RoutineId,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Expr {
        self.call_on(Subject::None, routine, arguments, span)
    }

    pub fn call_on(
        &mut self,
        subject: Subject,
        routine: RoutineId,
        arguments: Vec<Operand>,
        span: Span,
    ) -> Expr {
        let declared = &self.model[routine];
        if (declared.path.unit == UnitId::SYSTEM
            || matches!(declared.code(), Some(model::Code::Intrinsic(_))))
            && let Some(values) =
                arguments.iter().map(Operand::as_expr).collect::<Option<SmallVec<[&Expr; 4]>>>()
            && super::overloads::takes_count(&declared.signature, values.len())
            && self.accepts(&declared.signature, &arguments)
            && let Some(folded) = self.fold_call(routine, &values, span)
        {
            return folded;
        }
        self.restrict_arguments(routine, &arguments);
        let name = self.model.routine_name(routine);
        let Some(arguments) = self.pass_all(&declared.signature, arguments, name, span) else {
            return Expr::error(span);
        };
        if let Some(id) = self.dispatch_id(declared.owner_type(), declared.span)
            && let Some(instance) = subject.as_expr()
        {
            let by_mode = |(value, parameter): (Expr, &model::Parameter)| {
                if parameter.mode.is_variable() {
                    Operand::Value(value)
                } else {
                    Operand::View(value)
                }
            };
            let arguments =
                arguments.into_iter().zip(&declared.signature.parameters).map(by_mode).collect();
            let call = (id, super::late_binding::Purpose::Call);
            return self.call_by_id(call, instance.clone(), arguments, declared.signature.result);
        }
        match declared.kind {
            RoutineKind::Constructor => self.construct(subject, routine, arguments, span),
            RoutineKind::ClassConstructor | RoutineKind::ClassDestructor => {
                self.invalid(span, "a class constructor or destructor cannot be called")
            }
            _ => self.invoke(subject, routine, arguments, span),
        }
    }

    fn invoke(
        &mut self,
        subject: Subject,
        routine: RoutineId,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let declared = &self.model[routine];
        let subject = self.ancestor_as_self(subject, span);
        let is_whole = declared.kind == RoutineKind::Destructor
            && self.model.owner_kind(routine) != Some(model::StructKind::Object)
            && !self.is_chained(&subject, RoutineKind::Destructor);
        let lifecycle = if is_whole { Lifecycle::Destroy } else { Lifecycle::Plain };
        let callee = self.callee(routine, &subject, span);
        let is_checked = matches!((&callee, &subject), (Callee::Virtual(_), Subject::Value(_)));
        let receiver = self.receiver(routine, subject, span);
        let receiver = receiver.map(|it| if is_checked { self.checked_receiver(it) } else { it });
        if receiver.as_ref().is_some_and(Expr::is_error) {
            return Expr::error(span);
        }
        let call = Box::new(Call { callee, receiver, arguments, lifecycle });
        self.with_io_check(
            routine,
            Expr::new(ExprKind::Call(call), declared.signature.result, span),
        )
    }

    /// In the method of an object, `TAncestor.Method` is an inherited call.
    fn ancestor_as_self(&self, subject: Subject, span: Span) -> Subject {
        let Subject::Type(named) = subject else { return subject };
        let own = self
            .current_method()
            .and_then(|method| method.receiver)
            .map(|own| self.variable(own, span));
        let is_object = self.model.struct_kind(named) == Some(StructKind::Object);

        match own {
            Some(own) if is_object && self.model.descends_from(own.ty, named) => {
                Subject::Inherited(own)
            }
            _ => subject,
        }
    }

    /// Whether a constructor or destructor is called as a step of the one that is running.
    fn is_chained(&self, subject: &Subject, kind: RoutineKind) -> bool {
        let Some(method) = self.current_method() else { return false };
        match subject {
            Subject::Inherited(_) => true,
            Subject::Implicit(_) => self.model[method.routine].kind == kind,
            Subject::Value(Expr { kind: ExprKind::Variable(variable), .. }) => {
                Some(*variable) == method.receiver && self.model[method.routine].kind == kind
            }
            _ => false,
        }
    }

    fn callee(&mut self, routine: RoutineId, subject: &Subject, span: Span) -> Callee {
        let declared = &self.model[routine];
        let is_abstract = declared.flags().contains(RoutineFlags::ABSTRACT);
        match subject {
            _ if !declared.is_virtual() => Callee::Direct(routine),
            Subject::Inherited(_) if is_abstract => {
                self.error(
                    span,
                    format!("the inherited `{}` is abstract", self.model.routine_name(routine)),
                );
                Callee::Direct(routine)
            }
            Subject::Inherited(_) => Callee::Direct(routine),
            // The program may patch the slot.
            Subject::Type(class)
                if self.model.is_class(*class) && self.model.slot_of(routine).is_some() =>
            {
                Callee::Virtual(routine)
            }
            // The type is known, and so is what its slot holds.
            Subject::Type(class) => {
                let held =
                    self.model.slot_of(routine).and_then(|slot| self.model.slots(*class).get(slot));
                let held = held
                    .filter(|&&held| !self.model[held].flags().contains(RoutineFlags::ABSTRACT));
                held.map_or(Callee::Virtual(routine), |&held| Callee::Direct(held))
            }
            _ => {
                self.require_slot(routine, span);
                Callee::Virtual(routine)
            }
        }
    }

    /// Refuses to dispatch a method whose slot compact classes drop. In the library, such a call
    /// fails only if it is made.
    pub fn require_slot(&mut self, method: RoutineId, span: Span) {
        if let Some(complaint) = self.model.missing_slot(method)
            && !self.model[self.unit()].is_library
        {
            self.error(span, complaint);
        }
    }

    /// The Self to pass, if the routine takes one.
    pub(super) fn receiver(
        &mut self,
        routine: RoutineId,
        subject: Subject,
        span: Span,
    ) -> Option<Expr> {
        let model = self.model;
        let wants_class = match model[routine].receiver {
            Receiver::None => return None,
            Receiver::Value(TypeId::POINTER) => return Some(self.object_table(subject, span)),
            Receiver::Value(ty) => model.referenced_class(ty).is_some(),
            Receiver::Address(_) => false,
        };
        let value = match subject {
            Subject::Type(ty) if wants_class => {
                Some(self.class_reference(self.extended_type(ty).unwrap_or(ty), span))
            }
            _ => subject.into_expr(),
        };
        Some(match value.map(|value| (model.referenced_class(value.ty).is_some(), value)) {
            Some((false, instance)) if wants_class && self.is_cast_class(&instance) => {
                self.cast_class(instance)
            }
            Some((false, instance)) if wants_class => {
                let class = model.class_ref_of(instance.ty);
                instance.wrap(class, ExprKind::ClassOf)
            }
            Some((is_class, value))
                if is_class == wants_class && !self.is_static_self(routine, &value) =>
            {
                value
            }
            _ => self.invalid(
                span,
                format!("the method `{}` needs an instance", model.routine_name(routine)),
            ),
        })
    }

    /// The type of what a constructor makes when it is taken from `subject`.
    pub(super) fn constructed_type(&self, subject: &Subject) -> TypeId {
        let ty = match subject {
            Subject::Type(ty) => self.extended_type(*ty).unwrap_or(*ty),
            _ => subject.as_expr().map_or(TypeId::ERROR, |value| value.ty),
        };
        self.model.referenced_class(ty).unwrap_or(ty)
    }

    fn construct(
        &mut self,
        subject: Subject,
        routine: RoutineId,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let subject = self.ancestor_as_self(subject, span);
        let (model, ty) = (self.model, self.constructed_type(&subject));
        let callee = self.callee(routine, &subject, span);
        let is_of_helper = model.owner_kind(routine) == Some(StructKind::Helper);
        let on_instance = match is_of_helper || self.is_chained(&subject, RoutineKind::Constructor)
        {
            true => Lifecycle::Plain,
            false => Lifecycle::Construct,
        };
        let call = |receiver, lifecycle, ty| {
            let call = Call { callee, receiver: Some(receiver), arguments, lifecycle };
            // A constructor gives no reference to a counted instance.
            Expr::new(ExprKind::Call(Box::new(call)), model.borrowed(ty), span)
        };
        let result = model[routine].signature.result;
        // On the Self of another method, it is only a statement.
        let is_statement = on_instance == Lifecycle::Construct
            && matches!(&subject, Subject::Implicit(own) if model.is_class(own.ty));
        match (model.struct_kind(ty), subject.into_expr()) {
            (Some(StructKind::Class), None) => {
                construction::check_class(self, ty, span);
                call(self.class_reference(ty, span), Lifecycle::Allocate, ty)
            }
            (Some(StructKind::Class), Some(class)) if !model.is_class(class.ty) => {
                call(class, Lifecycle::Allocate, ty)
            }
            (Some(StructKind::Class), Some(instance)) if is_statement => {
                effects(vec![Stmt::evaluate(call(instance, on_instance, ty))], span)
            }
            (Some(StructKind::Class), Some(instance)) => call(instance, on_instance, ty),
            (Some(StructKind::Object), Some(instance)) => call(instance, on_instance, result),
            (Some(StructKind::Object), None) => {
                self.invalid(span, "an object's constructor needs a variable, or New")
            }
            (_, Some(instance)) => {
                let mut steps = Vec::new();
                let instance = self.stable_place(instance, &mut steps);
                steps.push(Stmt::evaluate(call(instance.clone(), Lifecycle::Plain, result)));
                after(steps, instance)
            }
            (_, None) => {
                let made = self.temporary(ty, span);
                let reset = model
                    .is_managed(ty)
                    .then(|| Stmt::new(model::StmtKind::Finalize(made.clone()), span));
                let run = Stmt::evaluate(call(made.clone(), Lifecycle::Plain, result));
                after(reset.into_iter().chain([run]).collect(), made)
            }
        }
    }

    /// Under `{$I+}`, a file routine is followed by a check of IOResult.
    fn with_io_check(&mut self, routine: RoutineId, call: Expr) -> Expr {
        let (span, mut steps) = (call.span, Vec::new());
        let is_checked = self.model[routine].flags().contains(RoutineFlags::IO_CHECK);
        let Some(check) = is_checked.then(|| self.io_check(span)).flatten() else { return call };
        if call.ty == TypeId::VOID {
            return effects(vec![Stmt::evaluate(call), check], span);
        }
        let result = self.stable_value(call, &mut steps);
        steps.push(check);
        after(steps, result)
    }

    /// Calls a helper; of one that is overloaded, the routine that suits the arguments.
    pub fn call_system(&mut self, helper: Helper, arguments: Vec<Expr>, span: Span) -> Expr {
        let candidates: SmallVec<[RoutineId; 4]> = self.model.helper_overloads(helper).collect();
        let chosen = match candidates[..] {
            [only] => Choice::One(only),
            ref several => self.choose(
                several,
                &arguments.iter().cloned().map(Operand::Value).collect::<Vec<_>>(),
            ),
        };
        match chosen {
            Choice::One(routine) | Choice::Ambiguous(routine, _) => {
                self.call_routine(routine, arguments, span)
            }
            Choice::None => {
                let name = helper.name();
                self.invalid(span, format!("System has no routine `{name}` for these arguments"))
            }
        }
    }

    /// Calls a routine for the compiler's own ends: values are converted without range checks,
    /// and a variable is taken as the parameter's type, whatever its own.
    pub fn call_routine(&mut self, routine: RoutineId, arguments: Vec<Expr>, span: Span) -> Expr {
        let parameters = &self.model[routine].signature.parameters;
        let mut passed = Vec::with_capacity(parameters.len());
        let mut arguments = arguments.into_iter();
        for parameter in parameters {
            let Some(value) = arguments.next().or_else(|| parameter.default.clone()) else {
                return self.invalid(
                    span,
                    format!("System's `{}` takes more arguments", self.model.routine_name(routine)),
                );
            };
            let (ty, is_short) =
                (parameter.ty, |ty| self.model.string(ty).is_some_and(StringKind::is_short));
            passed.push(match value {
                _ if value.is_error() => return value,
                _ if ty == TypeId::VOID || is_short(ty) && is_short(value.ty) => value,
                _ if parameter.mode.is_variable()
                    && !matches!(self.model.kind(ty), model::TypeKind::OpenArray { .. }) =>
                {
                    retyped(value, ty)
                }
                _ if self.model.ordinal(ty).is_some() && self.model.is_integer(value.ty) => {
                    self.ordinal_as(value, ty)
                }
                _ => self.pass(value.into(), parameter),
            });
        }
        self.invoke(Subject::None, routine, passed, span)
    }
}
