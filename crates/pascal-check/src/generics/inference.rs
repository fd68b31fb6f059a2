//! Calls of a generic routine that leave its type arguments out.
//!
//! Under `{$modeswitch implicitfunctionspecialization}` the instances compete with the plain
//! routines of the name. Delphi mode infers without the switch, but only for a call that means
//! nothing otherwise.

use model::{Owner, RoutineId, Symbol, TypeId};
use pascal_syntax::ModeSwitches;
use pascal_syntax::ast::{self, ExprKind, Ident};
use source::{Diagnostic, Span};

use super::deduction::{Deduction, Firmness};
use super::is_open;
use crate::closures;
use crate::context::Context;
use crate::fitting::{Choice, takes_count};
use crate::operand::{Operand, Routines};

/// As the type arguments of a name, it asks for the prototypes of the generic routines of that name.
pub const TO_BE_INFERRED: &[TypeId] = &[TypeId::VOID];

/// The name that is called, with what stands before it.
enum Callee {
    Name(Ident),
    Member(Operand, Ident),
    Inherited(Ident),
}

impl Callee {
    fn meaning(&self, cx: &mut Context, type_arguments: &[TypeId]) -> Operand {
        match self {
            Callee::Name(name) => cx.name(*name, type_arguments),
            Callee::Member(subject, name) => cx.select(subject.clone(), *name, type_arguments),
            Callee::Inherited(name) => cx.inherited(*name, type_arguments),
        }
    }

    fn call_plainly(self, cx: &mut Context, arguments: &[ast::Expr], span: Span) -> Operand {
        if let Callee::Member(subject, name) = self {
            return cx.call_member(subject, name, arguments, span);
        }
        let callee = self.meaning(cx, &[]);
        cx.apply(callee, arguments, span)
    }
}

/// A generic, and the type arguments that a call gives it.
struct Inferred {
    generic: u32,
    arguments: Vec<TypeId>,
}

impl Context<'_> {
    /// The call, if its name is that of any generic routine.
    pub fn possibly_generic_call(
        &mut self,
        callee: &ast::Expr,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Option<Operand> {
        let callee = self.possibly_generic(callee)?;
        let generics = self.attempt(|cx| callee.meaning(cx, TO_BE_INFERRED));
        let Some(Operand::Routines(generics)) = generics else {
            return Some(callee.call_plainly(self, arguments, span));
        };
        let competes = self.has_feature(ModeSwitches::IMPLICITFUNCTIONSPECIALIZATION);
        let infers = competes || self.mode().is_delphi();
        let plain = self.attempt(|cx| callee.meaning(cx, &[])).filter(|it| !it.is_error());
        let keeps_meaning = match &plain {
            None if !infers => return Some(self.refuse_inference(generics.name)),
            None | Some(Operand::Routines(_)) => !infers,
            Some(_) if competes => false,
            Some(other) => {
                !infers || self.attempt(|cx| cx.apply(other.clone(), arguments, span)).is_some()
            }
        };
        if keeps_meaning {
            return Some(callee.call_plainly(self, arguments, span));
        }
        // Which routine is meant may differ from instance to instance.
        self.reporter.pass.set_dependent(true);
        let arguments: Vec<Operand> = arguments.iter().map(|it| self.argument(it)).collect();
        let plain = match plain {
            Some(Operand::Routines(routines)) => Some(*routines),
            _ => None,
        };
        let chosen = self.callee_for(*generics, plain, &arguments, span);
        let chosen = chosen.map_or(Operand::error(span), |it| Operand::Routines(Box::new(it)));
        Some(self.call(chosen, arguments, span).into())
    }

    fn possibly_generic(&mut self, callee: &ast::Expr) -> Option<Callee> {
        let names = &self.checker.memory.generics.routine_names;
        let is_known = |name: &Ident| names.read().contains(&name.name);
        match &callee.kind {
            ExprKind::Name(name) if is_known(name) => Some(Callee::Name(*name)),
            ExprKind::Inherited(Some(name)) if is_known(name) => Some(Callee::Inherited(*name)),
            ExprKind::Member { base, name } if is_known(name) => {
                Some(Callee::Member(self.qualifier(base, *name), *name))
            }
            _ => None,
        }
    }

    fn refuse_inference(&mut self, name: Ident) -> Operand {
        let message =
            format!("the generic `{}` needs type arguments", self.model.text(name.spelling));
        let hint = "to have them inferred, add `{$modeswitch implicitfunctionspecialization}`";
        self.reporter.report(Diagnostic::error(name.span, message).with_hint(hint));
        Operand::error(name.span)
    }

    /// The plain routines or one instance; `None` after an error.
    fn callee_for(
        &mut self,
        generics: Routines,
        plain: Option<Routines>,
        arguments: &[Operand],
        span: Span,
    ) -> Option<Routines> {
        let competes = self.has_feature(ModeSwitches::IMPLICITFUNCTIONSPECIALIZATION);
        let is_unknown = |it: &Operand| {
            it.is_error() || it.as_expr().is_some_and(|it| is_open(self.model, Owner::Type(it.ty)))
        };
        if arguments.iter().any(is_unknown) {
            return None;
        }
        if let Some(plain) = plain.as_ref().filter(|_| !competes) {
            let callee = Operand::Routines(Box::new(plain.clone()));
            if self.attempt(|cx| cx.call(callee, arguments.to_vec(), span)).is_some() {
                return Some(plain.clone());
            }
        }
        let inferred: Vec<Inferred> =
            generics.candidates.iter().filter_map(|&it| self.infer(it, arguments)).collect();
        let winner = match (&inferred[..], &plain) {
            ([], None) => {
                self.explain_failure(&generics, arguments, span);
                return None;
            }
            ([only], None) => Some(only),
            _ => {
                let rivals =
                    plain.as_ref().filter(|_| competes).map_or(&[][..], |it| &it.candidates);
                self.best_instance(&inferred, rivals, arguments, generics.name)?
            }
        };
        let Some(Inferred { generic, arguments }) =
            winner.or(inferred.first().filter(|_| plain.is_none()))
        else {
            return plain;
        };
        match self.specialize(*generic, arguments, generics.name.span)? {
            Symbol::Routine(instance) => {
                Some(Routines { candidates: [instance][..].into(), ..generics })
            }
            _ => None,
        }
    }

    /// The one that beats the others and the `plain` routines, if any does; `None` after an error.
    fn best_instance<'i>(
        &mut self,
        inferred: &'i [Inferred],
        plain: &[RoutineId],
        arguments: &[Operand],
        name: Ident,
    ) -> Option<Option<&'i Inferred>> {
        let trial = |it: &'i Inferred| {
            Some((self.trial_instance(it.generic, &it.arguments, name.span)?, it))
        };
        let trials: Vec<(RoutineId, &Inferred)> = inferred.iter().filter_map(trial).collect();
        let routines: Vec<RoutineId> =
            plain.iter().copied().chain(trials.iter().map(|it| it.0)).collect();
        let source = |routine| trials.iter().find(|it| it.0 == routine).map(|it| it.1);
        match self.fitter().choose_strictly(&routines, arguments, true) {
            Choice::One(routine) => Some(source(routine)),
            Choice::Ambiguous(first, second) if source(first).and(source(second)).is_some() => {
                let message =
                    format!("the call of `{}` is ambiguous", self.model.text(name.spelling));
                let label = |error: Diagnostic, it: RoutineId| {
                    error.with_label(self.model[it].span, "this fits")
                };
                self.reporter.report(
                    [first, second].into_iter().fold(Diagnostic::error(name.span, message), label),
                );
                None
            }
            Choice::Ambiguous(..) | Choice::None => Some(None),
        }
    }

    fn infer(&mut self, prototype: RoutineId, arguments: &[Operand]) -> Option<Inferred> {
        let declared = &self.model[prototype];
        if !takes_count(&declared.signature, arguments.len()) {
            return None;
        }
        let deduction = self.deduce(prototype, arguments);
        let solved = declared.path.arguments.iter().map(|&it| deduction.solve(it));
        let generic = self.checker.memory.generics.generic_around(self.model, prototype)?;
        Some(Inferred { generic, arguments: solved.collect::<Option<_>>()? })
    }

    fn explain_failure(&mut self, generics: &Routines, arguments: &[Operand], span: Span) {
        let (model, count) = (self.model, arguments.len());
        let name = model.text(generics.name.spelling);
        let fitting =
            generics.candidates.iter().find(|&&it| takes_count(&model[it].signature, count));
        let Some(&prototype) = fitting else {
            return self.reporter.error(span, format!("no `{name}` takes {count} argument(s)"));
        };
        let deduction = self.deduce(prototype, arguments);
        let unsolved =
            model[prototype].path.arguments.iter().find(|&&it| deduction.solve(it).is_none());
        let unsolved = unsolved.map_or_else(String::new, |&it| model.quoted(it));
        let message =
            format!("the arguments do not tell what {unsolved} is in this call of `{name}`");
        let error = Diagnostic::error(span, message).with_hint("write the type arguments out");
        self.reporter.report(error.with_label(model[prototype].span, "declared here"));
    }
}

impl<'c> Context<'c> {
    fn deduce(&mut self, prototype: RoutineId, arguments: &[Operand]) -> Deduction<'c> {
        let mut deduction = Deduction::new(self.model);
        for (parameter, argument) in
            self.model[prototype].signature.parameters.iter().zip(arguments)
        {
            match argument.as_expr() {
                Some(variable) if parameter.mode.is_variable() => {
                    deduction.unify(parameter.ty, variable.ty, Firmness::Exact)
                }
                _ => self.gather_clues(&mut deduction, parameter.ty, argument),
            }
        }
        deduction
    }

    fn gather_clues(&mut self, deduction: &mut Deduction, pattern: TypeId, argument: &Operand) {
        let model = self.model;
        match argument {
            Operand::Brackets(elements, _) if let Some(wanted) = model.element(pattern) => {
                elements.iter().for_each(|it| self.gather_clues(deduction, wanted, &it.first));
            }
            Operand::Brackets(elements, _)
                if model.is_type_parameter(pattern)
                    && elements.iter().all(|it| it.last.is_none()) =>
            {
                let mut inner = Deduction::new(model);
                elements.iter().for_each(|it| self.gather_clues(&mut inner, pattern, &it.first));
                if let Some(element) = inner.solve(pattern) {
                    let array = model.derive(model::Derived::DynArray(element));
                    deduction.unify(pattern, array, Firmness::Constant(None));
                }
            }
            Operand::Routines(routines) | Operand::Address(routines)
                if let Some(routine) = self.routine_like(routines, pattern) =>
            {
                deduction.unify_routine(pattern, &model[routine].signature)
            }
            Operand::Address(routines)
                if model.is_type_parameter(pattern) && routines.is_anonymous(model) =>
            {
                let reference = closures::reference_like(self, routines.candidates[0]);
                deduction.unify(pattern, reference, Firmness::Constant(None))
            }
            _ => {
                let Some(value) = self.attempt(|cx| cx.settle(argument.clone())) else { return };
                let firmness = match value.as_constant() {
                    _ if value.ty == TypeId::NIL => Firmness::Nil,
                    Some(_) => Firmness::Constant(value.as_integer()),
                    None => Firmness::Value,
                };
                let is_whole = model.is_type_parameter(pattern);
                let ty = if is_whole { self.concrete(value).ty } else { value.ty };
                deduction.unify(pattern, ty, firmness);
            }
        }
    }

    /// The first of the routines that has the shape of the pattern, if that can be called.
    fn routine_like(&self, routines: &Routines, pattern: TypeId) -> Option<RoutineId> {
        let shape = |it: &model::Signature| (it.parameters.len(), it.result == TypeId::VOID);
        let wanted = shape(self.model.called_signature(pattern)?);
        routines.candidates.iter().copied().find(|&it| shape(&self.model[it].signature) == wanted)
    }
}
