//! Which inherited method a method overrides.

use model::{
    Dispatch, Routine, RoutineFlags, RoutineId, RoutineKind, Signature, StructKind, TypeId,
};
use pascal_syntax::Mode;
use pascal_syntax::ast::{self, RoutineFlags as Written};
use source::{Diagnostic, Name};

use super::signatures::{has_same_modes, has_same_parameters};
use crate::context::Context;
use crate::dialect::Dialect;
use crate::lookup::Lookup;
use crate::reporting::Reporter;

impl Context<'_> {
    pub(super) fn settle_dispatch(
        &mut self,
        routine: &mut Routine,
        header: &ast::RoutineDecl,
        owner: TypeId,
    ) {
        let (flags, name) = (header.directives.flags, header.name.name);
        // An old-style object overrides by repeating `virtual`.
        let is_object = self.model.struct_kind(owner) == Some(StructKind::Object);
        // In MacPas every method is virtual.
        let is_mac = self.mode() == Mode::MacPas && routine.kind == RoutineKind::Plain;
        if flags.contains(Written::VIRTUAL) || is_mac {
            routine.dispatch = Dispatch::Virtual;
        }
        if inherits_overloading(self.lookup(), owner, name) {
            routine.declared_flags |= RoutineFlags::OVERLOAD;
        }
        if !flags.contains(if is_object { Written::VIRTUAL } else { Written::OVERRIDE }) {
            return;
        }
        match overridden(self.lookup(), self.dialect(), routine, name, owner) {
            Some(inherited) => {
                take_over(self.dialect(), &mut self.reporter, routine, header, inherited)
            }
            None if is_object => {
                let nearest = self.lookup().inherited_methods(owner, name).flatten().next();
                let is_rival = |it: &Routine| {
                    it.is_virtual()
                        && !(it.declared_flags | routine.declared_flags)
                            .contains(RoutineFlags::OVERLOAD)
                };
                if nearest.is_some_and(|it| is_rival(&self.model[it])) {
                    self.report_no_override(routine, header.name, owner);
                }
            }
            None => {
                routine.dispatch = Dispatch::Virtual;
                self.report_no_override(routine, header.name, owner);
            }
        }
    }

    fn report_no_override(&mut self, routine: &Routine, name: ast::Ident, owner: TypeId) {
        let spelling = self.model.text(name.spelling);
        let message = format!(
            "no ancestor has a virtual method `{spelling}` with these parameters to override"
        );
        let mut error = Diagnostic::error(routine.span, message);
        for method in self.lookup().inherited_methods(owner, name.name).flatten() {
            let reason = if self.model[method].is_virtual() {
                "this one does not fit"
            } else {
                "this one is not virtual"
            };
            error = error.with_label(self.model[method].span, reason);
        }
        if !self.lookup().has_unknown_ancestor(owner) {
            self.reporter.report(error);
        }
    }
}

/// A virtual method passes its `overload` on to every later method of its name.
fn inherits_overloading(lookup: Lookup, owner: TypeId, name: Name) -> bool {
    lookup.inherited_methods(owner, name).flatten().any(|method| {
        let method = &lookup.model[method];
        method.is_virtual() && method.declared_flags.contains(RoutineFlags::OVERLOAD)
    })
}

fn overridden(
    lookup: Lookup,
    dialect: Dialect,
    routine: &Routine,
    name: Name,
    owner: TypeId,
) -> Option<RoutineId> {
    let (model, signature) = (dialect.model, &routine.signature);
    let is_overload =
        |method: RoutineId| model[method].declared_flags.contains(RoutineFlags::OVERLOAD);
    let mut is_hidden = false;
    for methods in lookup.inherited_methods(owner, name) {
        let find = |test: &dyn Fn(&Signature) -> bool| {
            methods.iter().copied().find(|&method| test(&model[method].signature))
        };
        let found =
            find(&|it| has_same_parameters(model, it, signature) && has_same_modes(it, signature))
                .or_else(|| find(&|it| dialect.has_equal_types(it, signature)));
        if let Some(method) = found {
            return (model[method].is_virtual() && (!is_hidden || is_overload(method)))
                .then_some(method);
        }
        // A lone new method that does not say `overload` hides the virtual ones before it.
        is_hidden |= matches!(methods[..], [only]
            if !is_overload(only) && !matches!(model[only].dispatch, Dispatch::Override(_)));
    }
    None
}

fn take_over(
    dialect: Dialect,
    reporter: &mut Reporter,
    routine: &mut Routine,
    header: &ast::RoutineDecl,
    inherited: RoutineId,
) {
    let (model, old) = (dialect.model, &dialect.model[inherited]);
    routine.dispatch = Dispatch::Override(inherited);
    routine.declared_flags |= old.declared_flags & RoutineFlags::OVERLOAD;
    if header.directives.convention.is_none() {
        routine.signature.convention = old.signature.convention;
    }
    let (result, old_result) = (routine.signature.result, old.signature.result);
    let complaint = if old.declared_flags.contains(RoutineFlags::FINAL) {
        "is final"
    } else if routine.kind != old.kind
        || (routine.declared_flags ^ old.declared_flags).contains(RoutineFlags::CLASS)
    {
        "is another kind of method"
    } else if !has_same_modes(&routine.signature, &old.signature) {
        "passes a parameter in another way"
    } else if routine.signature.convention != old.signature.convention {
        "has another calling convention"
    } else if !dialect.is_equal_or_unknown(result, old_result)
        && !model.descends_from(result, old_result)
    {
        "has another result type"
    } else {
        return;
    };
    let message =
        format!("`{}` {complaint}, so this cannot override it", model.describe_routine(inherited));
    reporter.report(Diagnostic::error(routine.span, message).with_label(old.span, "declared here"));
}
