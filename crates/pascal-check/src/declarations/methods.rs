//! What makes a routine a method: its Self, and the kinds of method that each kind of type has.

use model::{
    Dispatch, Model, Receiver, Routine, RoutineFlags, RoutineId, RoutineKind, Signature,
    StructKind, TypeId,
};
use pascal_syntax::{Mode, ast};

use super::operators::check_operator_owner;
use crate::context::Context;
use crate::reporting::Reporter;

impl Context<'_> {
    pub(super) fn make_method(
        &mut self,
        routine: &mut Routine,
        header: &ast::RoutineDecl,
        owner: TypeId,
    ) {
        let model = self.model;
        let Some(kind) = model.struct_kind(owner) else { return };
        // A helper's methods work on the type that it extends.
        let subject = model.extended_type(owner).unwrap_or(owner);
        let is_static = header.directives.flags.contains(ast::RoutineFlags::STATIC)
            && !model.is_interface(owner);
        routine.receiver = match routine.kind {
            // Initialize and Finalize may work on Self.
            RoutineKind::Operator if routine.signature.parameters.is_empty() => {
                Receiver::Address(subject)
            }
            RoutineKind::ClassConstructor
            | RoutineKind::ClassDestructor
            | RoutineKind::Operator => Receiver::None,
            // Its Self is the address of the object's VMT.
            _ if is_static && kind == StructKind::Object && !header.is_class => {
                Receiver::Value(TypeId::POINTER)
            }
            _ if is_static => Receiver::None,
            _ if header.is_class && model.is_class(subject) => {
                Receiver::Value(model.class_ref_of(subject))
            }
            _ if header.is_class => Receiver::None,
            _ if model.is_class(subject) || model.is_interface(subject) => Receiver::Value(subject),
            _ => Receiver::Address(subject),
        };
        if routine.kind == RoutineKind::Constructor {
            routine.signature.result = match model.struct_kind(subject) {
                Some(StructKind::Class) => subject,
                Some(StructKind::Object) => model.pointer_to(subject),
                _ => TypeId::VOID,
            };
        }
        match kind {
            StructKind::Interface { .. } => routine.dispatch = Dispatch::Virtual,
            StructKind::Class | StructKind::Object => self.settle_dispatch(routine, header, owner),
            StructKind::Helper => {
                check_helper_override(model, &mut self.reporter, routine, header, owner)
            }
            StructKind::Record => {}
        }
        if routine.kind == RoutineKind::Operator {
            check_operator_owner(&mut self.reporter, routine, kind);
        } else if let Some(complaint) =
            misfit_method(model, self.mode(), routine, header, owner, subject)
        {
            self.reporter.certain_error(routine.span, complaint);
        }
    }

    pub(super) fn check_move_next(&mut self, mark: ast::Ident, method: RoutineId) {
        let Signature { parameters, result, .. } = &self.model[method].signature;
        let complaint = if self.model.text(mark.name) != "movenext" {
            "a method can only be marked `enumerator MoveNext`"
        } else if !self.model.is_boolean(*result)
            || parameters.iter().any(|it| it.default.is_none())
        {
            "an enumerator moves by a Boolean function that needs no arguments"
        } else if self
            .lookup()
            .with_scope(|scope| scope.count_of(self.checker.known.marked_move_next))
            > 0
        {
            "another method is already marked `enumerator MoveNext`"
        } else {
            return;
        };
        self.reporter.error(mark.span, complaint);
    }
}

fn misfit_method(
    model: &Model,
    mode: Mode,
    routine: &Routine,
    header: &ast::RoutineDecl,
    owner: TypeId,
    subject: TypeId,
) -> Option<&'static str> {
    let kind = model.struct_kind(owner)?;
    let is_by_value =
        matches!(kind, StructKind::Record | StructKind::Helper) && !model.is_class(subject);
    let is_static = header.directives.flags.contains(ast::RoutineFlags::STATIC);
    let parameters = &routine.signature.parameters;
    let is_sealed = model.heritage(owner).is_some_and(|heritage| heritage.is_sealed);
    Some(match (routine.kind, kind) {
        (_, StructKind::Interface { .. }) if !header.type_parameters.is_empty() => {
            "an interface cannot have a generic method"
        }
        (RoutineKind::Plain, StructKind::Interface { .. }) if !header.is_class => return None,
        (_, StructKind::Interface { .. }) => "an interface has only plain procedures and functions",
        (RoutineKind::ClassConstructor | RoutineKind::ClassDestructor, StructKind::Helper) => {
            "a helper cannot have a class constructor or destructor"
        }
        (RoutineKind::Destructor, StructKind::Record | StructKind::Helper) => {
            "a record or a helper cannot have a destructor"
        }
        (RoutineKind::Destructor, _) if !parameters.is_empty() && mode.is_fpc() => {
            "in this mode a destructor takes no parameters"
        }
        (RoutineKind::Constructor | RoutineKind::Destructor, _)
            if !header.type_parameters.is_empty() =>
        {
            "a constructor or destructor cannot be generic"
        }
        (RoutineKind::Constructor, _) if model.is_interface(subject) => {
            "an interface cannot be constructed"
        }
        (RoutineKind::ClassConstructor | RoutineKind::ClassDestructor, _)
            if !parameters.is_empty() =>
        {
            "a class constructor or destructor takes no parameters"
        }
        (RoutineKind::Constructor, _)
            if is_by_value && parameters.iter().all(|it| it.default.is_some()) =>
        {
            "this constructor needs a parameter without a default value"
        }
        (RoutineKind::Plain, _)
            if is_by_value && header.is_class && !is_static && !model.is_interface(subject) =>
        {
            "this class method must be `static`"
        }
        _ if is_sealed && routine.declared_flags.contains(RoutineFlags::ABSTRACT) => {
            "a sealed class cannot have an abstract method"
        }
        _ => return None,
    })
}

/// Delphi lets a helper say `override`, but only of a method of an ancestor helper.
fn check_helper_override(
    model: &Model,
    reporter: &mut Reporter,
    routine: &Routine,
    header: &ast::RoutineDecl,
    helper: TypeId,
) {
    let is_inherited =
        model.lineage(helper).skip(1).any(|it| it.members.count_of(header.name.name) > 0);
    if header.directives.flags.contains(ast::RoutineFlags::OVERRIDE) && !is_inherited {
        reporter.error(
            routine.span,
            "a helper cannot override the methods of the type that it extends",
        );
    }
}
