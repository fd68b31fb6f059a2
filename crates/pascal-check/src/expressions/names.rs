//! Names as operands: plain, qualified, specialised and inherited.

use std::ops::ControlFlow;

use model::{Entries, Entry, Expr, Helper, RoutineFlags, RoutineId, StructKind, Symbol, TypeId};
use pascal_syntax::ast::{self, Ident};
use smallvec::SmallVec;
use source::{Name, Span};

use super::effects;
use super::equality::have_equal_parameters;
use crate::context::Context;
use crate::environment::{Frame, RoutineFrame};
use crate::generics::enclosing_instance;
use crate::lookup::Origin;
use crate::operand::{Operand, PropertyUse, Routines, Subject};

const OBJECT_NOT_INITIALIZED: i128 = 210;

/// Gathers what a name means from the scopes that declare it, nearest first. Routines marked
/// `overload` let those of the next scope join them; anything else ends the search.
pub(super) struct Meaning<'a> {
    type_arguments: &'a [TypeId],
    symbols: SmallVec<[Symbol; 4]>,
    /// Where the first is declared.
    declaration: Span,
}

impl<'a> Meaning<'a> {
    pub fn new(type_arguments: &'a [TypeId]) -> Meaning<'a> {
        Meaning { type_arguments, symbols: SmallVec::new(), declaration: Span::NONE }
    }

    pub fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    pub fn add(&mut self, cx: &Context, entries: Entries) -> ControlFlow<()> {
        let arity = |entry: &Entry| match entry.symbol {
            Symbol::Generic(generic) => cx.generic_arity(generic),
            _ => 0,
        };
        let (mut has_meaning, mut overloads) = (false, false);
        let (was_empty, wanted) = (self.symbols.is_empty(), self.type_arguments.len());
        for entry in entries.into_iter().filter(|entry| arity(entry) == wanted) {
            match entry.symbol {
                Symbol::Routine(routine) => {
                    // Outside bodies, other implementations may not be read yet.
                    let (routine, is_late) = (&cx.model[routine], cx.checker.sources.is_complete());
                    let flags = if is_late { routine.flags() } else { routine.declared_flags };
                    overloads |= flags.contains(RoutineFlags::OVERLOAD)
                }
                _ if was_empty => {}
                _ => continue,
            }
            if self.symbols.is_empty() {
                self.declaration = entry.span;
            }
            self.symbols.push(entry.symbol);
            has_meaning = true;
        }
        if overloads || !has_meaning { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Context<'_> {
    /// Inside a function, its name is also its result.
    pub(super) fn name_or_result(&mut self, name: Ident) -> Operand {
        let operand = self.name(name, &[]);
        let is_call = !self.body.flow.is_target && !self.mode().is_fpc();
        match &operand {
            Operand::Routines(routines)
                if !is_call && !matches!(routines.subject, Subject::Value(_)) =>
            {
                self.result_named(name).map_or(operand, Operand::Value)
            }
            _ => operand,
        }
    }

    pub(super) fn result_named(&mut self, name: Ident) -> Option<Expr> {
        let own_name = |frame: &RoutineFrame| {
            self.model[frame.routine].path.name.map(|own| self.model.names.fold(own))
        };
        let result = self.env.routines().find(|frame| own_name(frame) == Some(name.name))?.result?;
        self.note_mention(result, name.span);
        Some(self.variable(result, name.span))
    }

    pub fn name(&mut self, name: Ident, type_arguments: &[TypeId]) -> Operand {
        let (mut meaning, mut origin) = (Meaning::new(type_arguments), None);
        let _ = self.search(name.name, &mut |found| {
            // Methods do not overload global routines, nor the methods of another subject.
            if origin.as_ref().is_some_and(|first| !self.is_same_subject(first, &found.origin)) {
                return ControlFlow::Break(());
            }
            let flow = meaning.add(self, found.entries);
            if origin.is_none() && !meaning.is_empty() {
                origin = Some(found.origin);
            }
            flow
        });
        match origin {
            None => match self.with_subject_hiding(name.name) {
                Some(subject) => self.select(subject, name, type_arguments),
                None => self.unresolved(name, type_arguments),
            },
            Some(Origin::Local | Origin::Unit) => self.meaning(meaning, Subject::None, name),
            Some(Origin::Enclosing(ty)) => {
                let instance = self
                    .implicit_self(ty, name.span)
                    .or_else(|| self.absent_self(&meaning, ty, name));
                let subject = instance.map_or(Subject::Type(ty), Subject::Implicit);
                self.meaning(meaning, subject, name)
            }
            // The subject is written elsewhere, so the name alone is the place.
            Some(Origin::With(subject)) => match self.member_meaning(meaning, subject, name) {
                Operand::Value(value) => Operand::Value(Expr { span: name.span, ..value }),
                Operand::View(value) => Operand::View(Expr { span: name.span, ..value }),
                other => other,
            },
        }
    }

    /// The subject of a `with` that has such a member, which only fpc's oversight lets one see.
    fn with_subject_hiding(&self, name: Name) -> Option<Operand> {
        self.env.frames().find_map(|frame| match frame {
            Frame::With(subject) => {
                self.overlooked_members(self.searched_type(subject), name).map(|_| subject.clone())
            }
            _ => None,
        })
    }

    fn is_same_subject(&self, first: &Origin, next: &Origin) -> bool {
        match (first, next) {
            (Origin::Local | Origin::Unit, Origin::Local | Origin::Unit) => true,
            (Origin::Enclosing(first), Origin::Enclosing(next)) => first == next,
            (Origin::With(first), Origin::With(next)) => first.span() == next.span(),
            _ => false,
        }
    }

    fn unresolved(&mut self, name: Ident, type_arguments: &[TypeId]) -> Operand {
        let spelling = self.model.text(name.spelling);
        match (self.lookup(name.name, |_| true), type_arguments.len()) {
            (None, _) => self.unknown_name(name),
            (Some(_), 0) => {
                self.error(name.span, format!("the generic `{spelling}` needs type arguments"))
            }
            (Some(_), count) => {
                self.error(
                    name.span,
                    format!("`{spelling}` is not a generic with {count} type parameter(s)"),
                );
            }
        }
        Operand::error(name.span)
    }

    /// The Self of the enclosing method of `ty`, if it has one.
    fn implicit_self(&self, ty: TypeId, span: Span) -> Option<Expr> {
        let method =
            self.env.routines().find(|frame| self.model[frame.routine].owner_type() == Some(ty))?;
        Some(self.variable(method.receiver?, span))
    }

    /// In a generic, fpc lets a nested type's method name a property of the outer type's
    /// instance. There is none, so the program stops if it gets there.
    fn absent_self(&mut self, meaning: &Meaning, outer: TypeId, name: Ident) -> Option<Expr> {
        let &Symbol::Property(property) = meaning.symbols.first()? else { return None };
        let method = &self.model[self.current_method()?.routine];
        if self.model[property].is_class
            || method.owner_type() == Some(outer)
            || enclosing_instance(self.model, outer).is_none()
        {
            return None;
        }
        let (spelling, span) = (self.model.text(name.spelling), name.span);
        self.overlook(span, format!("there is no instance to take `{spelling}` from"));
        let error = Expr::integer(OBJECT_NOT_INITIALIZED, TypeId::U16, span);
        let stop = model::Stmt::evaluate(self.call_system(Helper::RunError, vec![error], span));
        Some(super::after(vec![stop], Expr::new(model::ExprKind::Zero, outer, span)))
    }

    /// The enclosing method, from any routine nested in it.
    pub fn current_method(&self) -> Option<&RoutineFrame> {
        let mut frames = self.env.routines();
        frames.find(|frame| self.model[frame.routine].owner_type().is_some()).map(|frame| &**frame)
    }

    pub(super) fn meaning(&mut self, meaning: Meaning, subject: Subject, name: Ident) -> Operand {
        let Meaning { type_arguments, mut symbols, declaration } = meaning;
        let span = name.span;
        self.note_meaning(&symbols, declaration, name);
        // Which routine is meant is known only at the call.
        if !matches!(symbols.first(), Some(Symbol::Routine(_))) {
            self.heed_hints(declaration, span);
        }
        if !type_arguments.is_empty() {
            symbols = self.instances(&symbols, type_arguments, span);
        }
        match symbols.first() {
            None | Some(Symbol::Generic(_)) => Operand::error(span),
            Some(&Symbol::Type(ty)) if self.is_misused_helper(ty) => {
                self.invalid(span, "a helper cannot be used as a type").into()
            }
            Some(&Symbol::Type(ty)) => Operand::Type(ty, span),
            Some(Symbol::Value(value)) if self.is_overlong(value) => {
                self.invalid(span, "a constant of more than 255 characters needs {$H+}").into()
            }
            Some(Symbol::Value(value)) => Expr { span, ..Expr::clone(value) }.into(),
            Some(&Symbol::Variable(variable)) => {
                self.note_mention(variable, span);
                self.variable(variable, span).into()
            }
            Some(&Symbol::Field(field)) => self.field(subject, field, span),
            Some(&Symbol::Label(label)) => Operand::Label(label, span),
            Some(&Symbol::Unit(unit)) => Operand::Unit(unit, span),
            Some(&Symbol::Intrinsic(index)) => Operand::Intrinsic(index, span),
            Some(&Symbol::Property(property)) => Operand::Property(Box::new(PropertyUse {
                property,
                subject,
                indices: Vec::new(),
                span,
            })),
            Some(Symbol::Routine(_)) => {
                let candidates = symbols.iter().filter_map(|symbol| match symbol {
                    Symbol::Routine(routine) => Some(*routine),
                    _ => None,
                });
                Operand::Routines(Box::new(Routines {
                    name,
                    candidates: candidates.collect(),
                    subject,
                }))
            }
        }
    }

    fn is_overlong(&self, value: &Expr) -> bool {
        matches!(value.as_constant(), Some(model::Constant::Bytes(text)) if text.len() > 255)
            && !self.has_switch(pascal_syntax::Switch::LONG_STRINGS)
    }

    /// Only helpers themselves, and questions such as SizeOf, may name a helper.
    fn is_misused_helper(&self, ty: TypeId) -> bool {
        let is_helper = |ty| self.model.struct_kind(ty) == Some(StructKind::Helper);
        is_helper(ty) && !self.body.flow.is_unevaluated && !self.env.types().any(is_helper)
    }

    fn instances(
        &mut self,
        generics: &[Symbol],
        arguments: &[TypeId],
        span: Span,
    ) -> SmallVec<[Symbol; 4]> {
        let instance = |symbol: &Symbol| match symbol {
            Symbol::Generic(generic) => self.specialize(*generic, arguments, span),
            _ => None,
        };
        generics.iter().filter_map(instance).collect()
    }

    pub(super) fn specialization(
        &mut self,
        base: &ast::Expr,
        arguments: &[ast::TypeExpr],
    ) -> Operand {
        let arguments: Vec<TypeId> =
            arguments.iter().map(|argument| self.resolve_type(argument)).collect();
        match &base.kind {
            _ if arguments.contains(&TypeId::ERROR) => Operand::error(base.span),
            ast::ExprKind::Name(name) => self.name(*name, &arguments),
            ast::ExprKind::Member { base, name } => self.qualified(base, *name, &arguments),
            ast::ExprKind::Inherited(Some(name)) => self.inherited(*name, &arguments),
            _ => self.invalid(base.span, "expected the name of a generic").into(),
        }
    }

    /// `base.name`
    pub(super) fn qualified(
        &mut self,
        base: &ast::Expr,
        name: Ident,
        type_arguments: &[TypeId],
    ) -> Operand {
        let subject = self.qualifier(base, name);
        self.select(subject, name, type_arguments)
    }

    /// What stands before `.name`.
    pub(super) fn qualifier(&mut self, base: &ast::Expr, name: Ident) -> Operand {
        let Some(dotted) = self.dotted_name(base) else { return self.operand(base) };
        match self.unit_named(dotted) {
            Some(unit) if !self.unit_entries(unit, name.name).is_empty() => {
                Operand::Unit(unit, base.span)
            }
            None if self.is_namespace(dotted)
                && self.attempt(|cx| cx.operand(base)).is_none_or(|it| it.as_expr().is_none()) =>
            {
                let (whole, last) = (self.model.text(dotted), self.model.text(name.spelling));
                self.invalid(name.span, format!("the namespace `{whole}` has no unit `{last}`"))
                    .into()
            }
            _ => self.operand(base),
        }
    }

    /// `A.B` as one name, if it may be that of a unit: `A` is nothing nearer.
    fn dotted_name(&self, syntax: &ast::Expr) -> Option<Name> {
        let ast::ExprKind::Member { .. } = syntax.kind else { return None };
        let (mut parts, mut rest) = (SmallVec::<[&str; 4]>::new(), syntax);
        while let ast::ExprKind::Member { base, name } = &rest.kind {
            parts.push(self.model.text(name.name));
            rest = base;
        }
        let ast::ExprKind::Name(first) = rest.kind else { return None };
        if !self.is_namespace(first.name) {
            return None;
        }
        let is_hidden = self
            .lookup(first.name, |_| true)
            .is_some_and(|found| !matches!(found.origin, Origin::Unit));
        parts.push(self.model.text(first.name));
        parts.reverse();
        (!is_hidden).then(|| self.model.names.intern(&parts.join(".")))
    }

    /// `inherited Name`
    pub(super) fn inherited(&mut self, name: Ident, type_arguments: &[TypeId]) -> Operand {
        let Some((owner, subject)) = self.inheritance(name.span) else {
            return Operand::error(name.span);
        };
        let mut meaning = Meaning::new(type_arguments);
        let _ = self.search_inherited(owner, name.name, &mut |entries| meaning.add(self, entries));
        if meaning.is_empty() {
            self.unknown_member(self.model.parent(owner).unwrap_or(owner), name);
        }
        let is_field = matches!(meaning.symbols.first(), Some(Symbol::Field(_)));
        self.restrict(name.span, is_field.then_some("`inherited` takes a method or a property"));
        self.meaning(meaning, subject, name)
    }

    fn inheritance(&mut self, span: Span) -> Option<(TypeId, Subject)> {
        let method = self.current_method();
        let owner = method.and_then(|method| self.model[method.routine].owner_type());
        let Some(owner) =
            owner.filter(|&owner| self.model.struct_kind(owner) != Some(StructKind::Record))
        else {
            self.error(span, "`inherited` belongs in a method of a class, an object or a helper");
            return None;
        };
        if self.mode().is_delphi()
            && !self.has_feature(pascal_syntax::ModeSwitches::TYPEHELPERS)
            && self.extended_type(owner).is_some_and(|ty| self.model.is_record(ty))
        {
            self.error(span, "in Delphi mode a record helper cannot use `inherited`");
        }
        let above = self.extended_type(owner).or(self.model.parent(owner)).unwrap_or(owner);
        let receiver = self.implicit_self(owner, span);
        // A helper overrides nothing, so its inherited calls still dispatch.
        let subject = match self.extended_type(owner) {
            Some(_) => Subject::Implicit,
            None => Subject::Inherited,
        };
        Some((owner, receiver.map_or(Subject::Type(above), subject)))
    }

    /// A helper inherits from the type that it extends, then from its own ancestors, then from
    /// those of that type.
    fn search_inherited(
        &self,
        owner: TypeId,
        name: Name,
        visit: &mut dyn FnMut(Entries) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let parent = self.model.parent(owner);
        match (self.extended_type(owner), parent) {
            (Some(extended), _) => {
                let declares = |it: &model::Structure| it.members.count_of(name) > 0;
                let is_own = self.model.structure(extended).is_some_and(declares);
                if is_own {
                    self.search_past_helper(extended, name, visit)?;
                }
                if let Some(parent) = parent {
                    self.search_lineage(parent, owner, name, visit)?;
                }
                match is_own {
                    true => ControlFlow::Continue(()),
                    false => self.search_past_helper(extended, name, visit),
                }
            }
            (None, Some(parent)) => self.search_members(parent, name, visit),
            (None, None) => ControlFlow::Continue(()),
        }
    }

    /// `inherited` alone passes the method's own arguments on, and does nothing if no ancestor
    /// has such a method. A message handler passes them to the ancestors' handler.
    pub(super) fn bare_inherited(&mut self, span: Span) -> Expr {
        let Some((owner, subject)) = self.inheritance(span) else { return Expr::error(span) };
        let Some(frame) = self.current_method() else { return Expr::error(span) };
        let method = &self.model[frame.routine];
        let passed = frame.parameters.iter().map(|&parameter| self.variable(parameter, span));
        let mut arguments: Vec<Expr> = passed.collect();
        let spelling = method.path.name.unwrap_or(Name::EMPTY);
        let name = Ident { name: self.model.names.fold(spelling), spelling, span };
        let candidates = match method.message {
            Some(_) => self.inherited_handler(frame.routine, owner).into_iter().collect(),
            None => self.inherited_twins(frame.routine, owner, name.name),
        };
        let Some(&nearest) = candidates.first() else { return effects(Vec::new(), span) };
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

    fn inherited_handler(&self, method: RoutineId, owner: TypeId) -> Option<RoutineId> {
        let (model, message) = (self.model, &self.model[method].message);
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
        &self,
        method: RoutineId,
        owner: TypeId,
        name: Name,
    ) -> SmallVec<[RoutineId; 4]> {
        let (model, mut found) = (self.model, SmallVec::<[RoutineId; 4]>::new());
        let _ = self.search_inherited(owner, name, &mut |entries| {
            found.extend(entries.iter().filter_map(|entry| match entry.symbol {
                Symbol::Routine(routine) => Some(routine),
                _ => None,
            }));
            ControlFlow::Continue(())
        });
        let own = &model[method].signature;
        match found.iter().find(|&&each| have_equal_parameters(model, &model[each].signature, own))
        {
            Some(&twin) => SmallVec::from_slice(&[twin]),
            None => {
                let arguments = own
                    .parameters
                    .iter()
                    .map(|each| super::compatibility::any_value(each.ty).into());
                let arguments: Vec<Operand> = arguments.collect();
                found.retain(|each| self.accepts(&model[*each].signature, &arguments));
                found
            }
        }
    }
}
