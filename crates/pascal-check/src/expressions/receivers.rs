//! On which Self a method is called, whether it dispatches, and what happens around constructors
//! and destructors.

use model::{
    Call, Callee, Expr, ExprKind, Lifecycle, Model, Receiver, RoutineFlags, RoutineId, RoutineKind,
    Stmt, StructKind, TypeId,
};
use source::Span;

use super::nodes::{class_reference, variable_node};
use super::object_checks::is_cast_class;
use super::static_self::is_static_self;
use super::{after, effects};
use crate::context::Context;
use crate::lookup::Lookup;
use crate::operand::Subject;
use crate::warnings::construction;

impl Context<'_> {
    pub(super) fn invoke(
        &mut self,
        subject: Subject,
        routine: RoutineId,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let declared = &self.model[routine];
        let subject = ancestor_as_self(self.lookup(), subject, span);
        let is_whole = declared.kind == RoutineKind::Destructor
            && self.model.owner_kind(routine) != Some(model::StructKind::Object)
            && !is_chained(self.lookup(), &subject, RoutineKind::Destructor);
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

    fn callee(&mut self, routine: RoutineId, subject: &Subject, span: Span) -> Callee {
        let declared = &self.model[routine];
        let is_abstract = declared.flags().contains(RoutineFlags::ABSTRACT);
        match subject {
            _ if !declared.is_virtual() => Callee::Direct(routine),
            Subject::Inherited(_) if is_abstract => {
                self.reporter.error(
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
    pub(super) fn require_slot(&mut self, method: RoutineId, span: Span) {
        if let Some(complaint) = self.model.missing_slot(method)
            && !self.model[self.unit()].is_library
        {
            self.reporter.error(span, complaint);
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
                Some(class_reference(model, model.extended_type(ty).unwrap_or(ty), span))
            }
            _ => subject.into_expr(),
        };
        Some(match value.map(|value| (model.referenced_class(value.ty).is_some(), value)) {
            Some((false, instance)) if wants_class && is_cast_class(model, &instance) => {
                self.cast_class(instance)
            }
            Some((false, instance)) if wants_class => {
                let class = model.class_ref_of(instance.ty);
                instance.wrap(class, ExprKind::ClassOf)
            }
            Some((is_class, value))
                if is_class == wants_class && !is_static_self(model, routine, &value) =>
            {
                value
            }
            _ => self.reporter.invalid(
                span,
                format!("the method `{}` needs an instance", model.routine_name(routine)),
            ),
        })
    }

    pub(super) fn construct(
        &mut self,
        subject: Subject,
        routine: RoutineId,
        arguments: Vec<Expr>,
        span: Span,
    ) -> Expr {
        let subject = ancestor_as_self(self.lookup(), subject, span);
        let (model, ty) = (self.model, constructed_type(self.model, &subject));
        let callee = self.callee(routine, &subject, span);
        let is_of_helper = model.owner_kind(routine) == Some(StructKind::Helper);
        let on_instance =
            match is_of_helper || is_chained(self.lookup(), &subject, RoutineKind::Constructor) {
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
                call(class_reference(model, ty, span), Lifecycle::Allocate, ty)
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
                self.reporter.invalid(span, "an object's constructor needs a variable, or New")
            }
            (_, Some(instance)) => {
                let mut steps = Vec::new();
                let instance = self.stable_place(instance, &mut steps);
                steps.push(Stmt::evaluate(call(instance.clone(), Lifecycle::Plain, result)));
                after(steps, instance)
            }
            (_, None) => {
                let made = self.temporary(ty, span);
                let reset = model.is_managed(ty).then(|| match made.kind {
                    ExprKind::Variable(it) if model.is_custom_managed(ty) => {
                        model::StmtKind::Declare(it, None)
                    }
                    _ => model::StmtKind::Finalize(made.clone()),
                });
                let reset = reset.map(|kind| Stmt::new(kind, span));
                let run = Stmt::evaluate(call(made.clone(), Lifecycle::Plain, result));
                after(reset.into_iter().chain([run]).collect(), made)
            }
        }
    }
}

/// In the method of an object, `TAncestor.Method` is an inherited call.
fn ancestor_as_self(lookup: Lookup, subject: Subject, span: Span) -> Subject {
    let Subject::Type(named) = subject else { return subject };
    let own = lookup
        .current_method()
        .and_then(|method| method.receiver)
        .map(|own| variable_node(lookup.model, own, span));
    let is_object = lookup.model.struct_kind(named) == Some(StructKind::Object);

    match own {
        Some(own) if is_object && lookup.model.descends_from(own.ty, named) => {
            Subject::Inherited(own)
        }
        _ => subject,
    }
}

/// Whether a constructor or destructor is called as a step of the one that is running.
fn is_chained(lookup: Lookup, subject: &Subject, kind: RoutineKind) -> bool {
    let Some(method) = lookup.current_method() else { return false };
    match subject {
        Subject::Inherited(_) => true,
        Subject::Implicit(_) => lookup.model[method.routine].kind == kind,
        Subject::Value(Expr { kind: ExprKind::Variable(variable), .. }) => {
            Some(*variable) == method.receiver && lookup.model[method.routine].kind == kind
        }
        _ => false,
    }
}

/// The type of what a constructor makes when it is taken from `subject`.
pub fn constructed_type(model: &Model, subject: &Subject) -> TypeId {
    let ty = match subject {
        Subject::Type(ty) => model.extended_type(*ty).unwrap_or(*ty),
        _ => subject.as_expr().map_or(TypeId::ERROR, |value| value.ty),
    };
    model.referenced_class(ty).unwrap_or(ty)
}
