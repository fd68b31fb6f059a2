//! `inherited`, with a name or alone.

use std::ops::ControlFlow;

use model::{Expr, Model, RoutineFlags, RoutineId, StructKind, Symbol, TypeId};
use pascal_syntax::ast::Ident;
use smallvec::SmallVec;
use source::{Name, Span};

use super::effects;
use super::equality::have_equal_parameters;
use super::names::{Meaning, implicit_self};
use super::nodes::variable_node;
use crate::context::Context;
use crate::fitting::{Fitter, any_value};
use crate::operand::{Operand, Routines, Subject};

impl Context<'_> {
    /// `inherited Name`
    pub fn inherited(&mut self, name: Ident, type_arguments: &[TypeId]) -> Operand {
        let Some((owner, subject)) = self.inheritance(name.span) else {
            return Operand::error(name.span);
        };
        let mut meaning = Meaning::new(type_arguments);
        let _ = self
            .lookup()
            .search_inherited(owner, name.name, &mut |entries| meaning.add(self.checker, entries));
        if meaning.is_empty() {
            self.unknown_member(self.model.parent(owner).unwrap_or(owner), name);
        }
        let is_field = matches!(meaning.first(), Some(Symbol::Field(_)));
        self.reporter
            .restrict(name.span, is_field.then_some("`inherited` takes a method or a property"));
        self.meaning(meaning, subject, name)
    }

    /// `inherited` alone passes the method's own arguments on, and does nothing if no ancestor
    /// has such a method. A message handler passes them to the ancestors' handler.
    pub(super) fn bare_inherited(&mut self, span: Span) -> Expr {
        let Some((owner, subject)) = self.inheritance(span) else { return Expr::error(span) };
        let Some(frame) = self.lookup().current_method() else { return Expr::error(span) };
        let method = &self.model[frame.routine];
        let passed =
            frame.parameters.iter().map(|&parameter| variable_node(self.model, parameter, span));
        let mut arguments: Vec<Expr> = passed.collect();
        let spelling = method.path.name.unwrap_or(Name::EMPTY);
        let name = Ident { name: self.model.names.fold(spelling), spelling, span };
        let candidates = match method.message {
            Some(_) => inherited_handler(self.model, frame.routine, owner).into_iter().collect(),
            None => inherited_twins(self.fitter(), frame.routine, owner, name.name),
        };
        let Some(&nearest) = candidates.first() else { return effects(Vec::new(), span) };
        self.recorder.keyword(span, self.model[nearest].span);
        if self.model[nearest].flags().contains(RoutineFlags::ABSTRACT) && self.mode().is_delphi() {
            return effects(Vec::new(), span);
        }
        if method.message.is_some() {
            let wanted =
                self.model[nearest].signature.parameters.iter().map(|parameter| parameter.ty);
            let typed = arguments.into_iter().zip(wanted);
            arguments = typed
                .map(
                    |(value, ty)| {
                        if ty == TypeId::VOID { value } else { super::retyped(value, ty) }
                    },
                )
                .collect();
        }
        let subject = match subject {
            // The default handler is the instance's own.
            Subject::Inherited(own)
                if method.message.is_some() && self.model[nearest].message.is_none() =>
            {
                Subject::Implicit(own)
            }
            subject => subject,
        };
        let arguments = arguments.into_iter().map(Operand::Value).collect();
        self.call_routines(Routines { name, candidates, subject }, arguments, span)
    }

    fn inheritance(&mut self, span: Span) -> Option<(TypeId, Subject)> {
        let method = self.lookup().current_method();
        let owner = method.and_then(|method| self.model[method.routine].owner_type());
        let Some(owner) =
            owner.filter(|&owner| self.model.struct_kind(owner) != Some(StructKind::Record))
        else {
            self.reporter
                .error(span, "`inherited` belongs in a method of a class, an object or a helper");
            return None;
        };
        if self.mode().is_delphi()
            && !self.has_feature(pascal_syntax::ModeSwitches::TYPEHELPERS)
            && self.model.extended_type(owner).is_some_and(|ty| self.model.is_record(ty))
        {
            self.reporter.error(span, "in Delphi mode a record helper cannot use `inherited`");
        }
        let above = self.model.extended_type(owner).or(self.model.parent(owner)).unwrap_or(owner);
        let receiver = implicit_self(self.model, &self.env, owner, span);
        // A helper overrides nothing, so its inherited calls still dispatch.
        let subject = match self.model.extended_type(owner) {
            Some(_) => Subject::Implicit,
            None => Subject::Inherited,
        };
        Some((owner, receiver.map_or(Subject::Type(above), subject)))
    }
}

fn inherited_handler(model: &Model, method: RoutineId, owner: TypeId) -> Option<RoutineId> {
    let message = &model[method].message;
    let parent = model.parent(owner)?;
    let definitions = model.lineage(parent).filter_map(|structure| structure.definition.get());
    let mut methods = definitions.flat_map(|definition| &definition.methods).copied();
    let fallback = match message {
        Some(model::Message::Text(_)) => "DefaultHandlerStr",
        _ => "DefaultHandler",
    };
    methods
        .find(|&each| model[each].message == *message)
        .or_else(|| model.method_named(parent, fallback))
}

/// The ancestors' method with the same parameters, or else all that take as many.
fn inherited_twins(
    fitter: Fitter,
    method: RoutineId,
    owner: TypeId,
    name: Name,
) -> SmallVec<[RoutineId; 4]> {
    let (model, mut found) = (fitter.model, SmallVec::<[RoutineId; 4]>::new());
    let _ = fitter.lookup.search_inherited(owner, name, &mut |entries| {
        found.extend(entries.iter().filter_map(|entry| match entry.symbol {
            Symbol::Routine(routine) => Some(routine),
            _ => None,
        }));
        ControlFlow::Continue(())
    });
    let own = &model[method].signature;
    match found.iter().find(|&&each| have_equal_parameters(model, &model[each].signature, own)) {
        Some(&twin) => SmallVec::from_slice(&[twin]),
        None => {
            let arguments = own.parameters.iter().map(|each| any_value(each.ty).into());
            let arguments: Vec<Operand> = arguments.collect();
            found.retain(|each| fitter.accepts(&model[*each].signature, &arguments));
            found
        }
    }
}
