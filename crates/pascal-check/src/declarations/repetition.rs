//! What an implementation must repeat of its declaration, and what it may add.

use std::sync::{Arc, OnceLock};

use model::{
    Constant, Convention, Dispatch, Model, Path, Receiver, Routine, RoutineFlags, RoutineId,
    RoutineKind, Signature, Symbol, TypeId,
};
use pascal_syntax::{Mode, ast};
use source::Diagnostic;

use super::directives::flags_of;
use super::routines::{kind_of, routine_key};
use super::signatures::has_same_modes;
use crate::context::Context;
use crate::lookup::Lookup;

impl Context<'_> {
    /// `written` is absent where the mode lets an implementation leave out its signature.
    pub(super) fn check_repetition(
        &mut self,
        routine: RoutineId,
        header: &ast::RoutineDecl,
        written: Option<&Signature>,
    ) {
        let declared = &self.model[routine];
        self.check_repeated_parameters(&header.type_parameters, &declared.path);
        let difference = heading_difference(self.lookup(), declared, header)
            .or_else(|| self.constraint_difference(routine, &header.type_parameters))
            .or_else(|| self.signature_difference(declared, header, written?));
        if let Some(difference) = difference {
            let name = self.model.text(header.name.spelling);
            let error = Diagnostic::error(
                header.name.span,
                format!("the declaration of `{name}` {difference}"),
            );
            self.reporter.report(error.with_label(declared.span, "declared here"));
        }
    }

    fn signature_difference(
        &mut self,
        declared: &Routine,
        header: &ast::RoutineDecl,
        written: &Signature,
    ) -> Option<&'static str> {
        let (model, signature) = (self.model, &declared.signature);
        let pairs = || signature.parameters.iter().zip(&written.parameters);
        let is_renamed =
            pairs().any(|(old, new)| model.names.fold(old.name) != model.names.fold(new.name));
        let is_optional = header.signature.parameters.iter().all(|it| it.default.is_some());
        let keeps_convention = header.directives.convention.is_none()
            && (self.mode().is_delphi() || matches!(declared.dispatch, Dispatch::Override(_)));
        // fpc lets the body of a generic routine confuse the two, and its declaration holds.
        let is_constant =
            |mode| matches!(mode, model::ParameterMode::Const | model::ParameterMode::ConstRef);
        let is_excused = !header.type_parameters.is_empty()
            && signature.parameters.len() == written.parameters.len()
            && pairs().all(|(old, new)| {
                old.mode == new.mode || is_constant(old.mode) && is_constant(new.mode)
            });
        Some(if !has_same_modes(signature, written) && !is_excused {
            "passes a parameter in another way"
        } else if is_renamed && (self.mode().is_fpc() || !is_optional) {
            "gives a parameter another name"
        } else if written.convention != signature.convention && !keeps_convention {
            "has another calling convention"
        } else if !self.repeats_defaults(signature, header) {
            "does not have this default value"
        } else {
            return None;
        })
    }

    /// An implementation may leave out a default value, but not add or change one.
    fn repeats_defaults(&mut self, declared: &Signature, header: &ast::RoutineDecl) -> bool {
        let groups = header.signature.parameters.iter();
        let groups = groups.flat_map(|group| std::iter::repeat_n(group, group.names.len()));
        declared.parameters.iter().zip(groups).all(|(parameter, group)| {
            let Some(syntax) = &group.default else { return true };
            let Some(old) = &parameter.default else { return false };
            let new = self.attempt(|cx| cx.default_argument(syntax, group, parameter.ty));
            let values = old.as_constant().zip(new.as_ref().and_then(|new| new.as_constant()));
            values.is_none_or(|values| match values {
                (Constant::Real(old), Constant::Real(new)) => {
                    old.double_bits() == new.double_bits()
                }
                (old, new) => old == new,
            })
        })
    }

    /// Puts a routine with the convention in the place of the declared one, which stays for the
    /// constants that already hold its address.
    pub(super) fn adopt_convention(
        &mut self,
        routine: RoutineId,
        header: &ast::RoutineDecl,
        convention: Convention,
    ) -> RoutineId {
        let declared = &self.model[routine];
        let key = routine_key(self.lookup(), header);
        let adopted = self.model.add_routine(
            self.layer,
            Routine {
                path: Path { serial: u32::MAX - declared.path.serial, ..declared.path.clone() },
                signature: Signature { convention, ..declared.signature.clone() },
                message: None,
                implementation: OnceLock::new(),
                ..*declared
            },
        );
        let is_declared = |symbol: &Symbol| matches!(*symbol, Symbol::Routine(it) if it == routine);
        self.lookup().with_scope(|scope| scope.replace(key, is_declared, Symbol::Routine(adopted)));
        self.declaring.definitions.succeed(key, routine, adopted);
        let mut unnamed = header.clone();
        (unnamed.directives.linkage.aliases, unnamed.directives.linkage.is_public) =
            (Vec::new(), false);
        self.implement(routine, &Arc::new(unnamed));
        adopted
    }
}

fn heading_difference(
    lookup: Lookup,
    declared: &Routine,
    header: &ast::RoutineDecl,
) -> Option<&'static str> {
    let added = flags_of(header) - declared.declared_flags;
    let is_function =
        declared.kind == RoutineKind::Plain && declared.signature.result != TypeId::VOID;
    let is_static = header.directives.flags.contains(ast::RoutineFlags::STATIC);
    let members = declared.owner_type().and_then(|owner| lookup.model.structure(owner));
    let entry = members.and_then(|it| it.members.first(routine_key(lookup, header)));
    let is_renamed =
        matches!(declared.kind, RoutineKind::ClassConstructor | RoutineKind::ClassDestructor)
            && entry.is_some_and(|it| lookup.model.names.fold(it.spelling) != header.name.name);
    Some(
        if kind_of(header) != declared.kind
            || is_function != (header.kind == ast::RoutineKind::Function)
        {
            "is another kind of routine"
        } else if header.is_class != declared.declared_flags.contains(RoutineFlags::CLASS) {
            "differs in the word `class`"
        } else if is_renamed {
            "has another name"
        } else if added.contains(RoutineFlags::OVERLOAD) {
            "lacks `overload`"
        } else if is_static
            && !matches!(declared.receiver, Receiver::None | Receiver::Value(TypeId::POINTER))
        {
            "lacks `static`"
        } else {
            return None;
        },
    )
}

/// Delphi lets the implementation of a global routine be the first to name a convention.
pub(super) fn is_late_convention(
    model: &Model,
    mode: Mode,
    routine: RoutineId,
    header: &ast::RoutineDecl,
    written: Convention,
) -> bool {
    let declared = &model[routine];
    mode.is_delphi()
        && declared.signature.convention == Convention::Register
        && written != Convention::Register
        && header.directives.convention.is_some()
        && header.type_parameters.is_empty()
        && declared.owner_type().is_none()
        && declared.parent().is_none()
}
