//! Names as operands: plain, qualified and specialised.

use std::ops::ControlFlow;

use model::{Entries, Entry, Expr, Helper, Model, RoutineFlags, StructKind, Symbol, TypeId};
use pascal_syntax::Switches;
use pascal_syntax::ast::{self, Ident};
use smallvec::SmallVec;
use source::{Name, Span};

use super::nodes::variable_node;
use crate::Checker;
use crate::context::Context;
use crate::declarations::uncounted;
use crate::environment::{Environment, Frame, RoutineFrame};
use crate::generics::{TO_BE_INFERRED, enclosing_instance};
use crate::lookup::{Found, Lookup, Origin, searched_type};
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

    pub fn first(&self) -> Option<&Symbol> {
        self.symbols.first()
    }

    pub fn is_empty(&self) -> bool {
        self.symbols.is_empty()
    }

    pub fn add(&mut self, checker: &Checker, entries: Entries) -> ControlFlow<()> {
        if self.type_arguments == TO_BE_INFERRED {
            return self.add_generic_routines(checker, entries);
        }
        let arity = |entry: &Entry| match entry.symbol {
            Symbol::Generic(generic) => checker.memory.generics.arity(generic),
            _ => 0,
        };
        let (mut has_meaning, mut overloads) = (false, false);
        let (was_empty, wanted) = (self.symbols.is_empty(), self.type_arguments.len());
        for entry in entries.into_iter().filter(|entry| arity(entry) == wanted) {
            match entry.symbol {
                Symbol::Routine(routine) => {
                    // Outside bodies, other implementations may not be read yet.
                    let (routine, is_late) =
                        (&checker.model[routine], checker.sources.is_complete());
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

    /// Those of any arity and of every scope, up to one in which the name is no routine's.
    fn add_generic_routines(&mut self, checker: &Checker, entries: Entries) -> ControlFlow<()> {
        let mut is_routine = false;
        for entry in entries {
            match entry.symbol {
                Symbol::Generic(generic) if !checker.memory.generics.is_type(generic) => {
                    if self.is_empty() {
                        self.declaration = entry.span;
                    }
                    self.symbols.push(entry.symbol);
                }
                Symbol::Routine(_) => {}
                _ => continue,
            }
            is_routine = true;
        }
        if is_routine { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

impl Context<'_> {
    /// Inside a function, its name is also its result.
    pub(super) fn name_or_result(&mut self, name: Ident) -> Operand {
        let is_call = !self.body.flow.is_target && !self.mode().is_fpc();
        if !is_call
            && self.names_own_generic(name)
            && let Some(result) = self.result_named(name)
        {
            self.depend_on(&Symbol::Type(result.ty));
            return result.into();
        }
        let operand = self.name(name, &[]);
        match &operand {
            Operand::Routines(routines)
                if !is_call && !matches!(routines.subject, Subject::Value(_)) =>
            {
                self.result_named(name).map_or(operand, Operand::Value)
            }
            _ => operand,
        }
    }

    /// Whether the name is that of a generic routine around this place, and nothing hides it.
    fn names_own_generic(&self, name: Ident) -> bool {
        let mut paths = self.env.routines().map(|frame| &self.model[frame.routine].path);
        let is_generic = |found: Found| matches!(found.symbol(), Symbol::Generic(_));
        paths.any(|path| {
            !path.arguments.is_empty()
                && path.name.map(|own| self.model.names.fold(own)) == Some(name.name)
        }) && self.lookup().find(name.name, |_| true).is_some_and(is_generic)
    }

    pub(super) fn result_named(&mut self, name: Ident) -> Option<Expr> {
        let own_name = |frame: &RoutineFrame| {
            self.model[frame.routine].path.name.map(|own| self.model.names.fold(own))
        };
        let frame = self.env.routines().find(|frame| own_name(frame) == Some(name.name))?;
        let result = frame.result?;
        self.recorder.name(name, self.model[frame.routine].span);
        self.note_mention(result, name.span);
        Some(variable_node(self.model, result, name.span))
    }

    pub fn name(&mut self, name: Ident, type_arguments: &[TypeId]) -> Operand {
        let (mut meaning, mut origin) = (Meaning::new(type_arguments), None);
        let _ = self.lookup().search(name.name, &mut |found| {
            // Methods do not overload global routines, nor the methods of another subject.
            if origin.as_ref().is_some_and(|first| !is_same_subject(first, &found.origin)) {
                return ControlFlow::Break(());
            }
            let flow = meaning.add(self.checker, found.entries);
            if origin.is_none() && !meaning.is_empty() {
                origin = Some(found.origin);
            }
            flow
        });
        match origin {
            None => match with_subject_hiding(self.lookup(), name.name) {
                Some(subject) => self.select(subject, name, type_arguments),
                None => self.unresolved(name, type_arguments),
            },
            Some(Origin::Local | Origin::Unit) => self.meaning(meaning, Subject::None, name),
            Some(Origin::Enclosing(ty)) => {
                let instance = implicit_self(self.model, &self.env, ty, name.span)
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

    fn unresolved(&mut self, name: Ident, type_arguments: &[TypeId]) -> Operand {
        let spelling = self.model.text(name.spelling);
        match (self.lookup().find(name.name, |_| true), type_arguments.len()) {
            (None, _) => self.unknown_name(name),
            (Some(_), 0) => self
                .reporter
                .error(name.span, format!("the generic `{spelling}` needs type arguments")),
            (Some(_), count) => {
                self.reporter.error(
                    name.span,
                    format!("`{spelling}` is not a generic with {count} type parameter(s)"),
                );
            }
        }
        Operand::error(name.span)
    }

    /// In a generic, fpc lets a nested type's method name a property of the outer type's
    /// instance. There is none, so the program stops if it gets there.
    fn absent_self(&mut self, meaning: &Meaning, outer: TypeId, name: Ident) -> Option<Expr> {
        let &Symbol::Property(property) = meaning.symbols.first()? else { return None };
        let method = &self.model[self.lookup().current_method()?.routine];
        if self.model[property].is_class
            || method.owner_type() == Some(outer)
            || enclosing_instance(self.model, outer).is_none()
        {
            return None;
        }
        let (spelling, span) = (self.model.text(name.spelling), name.span);
        self.reporter.overlook(
            self.switches,
            span,
            format!("there is no instance to take `{spelling}` from"),
        );
        let error = Expr::integer(OBJECT_NOT_INITIALIZED, TypeId::U16, span);
        let stop = model::Stmt::evaluate(self.call_system(Helper::RunError, vec![error], span));
        Some(super::after(vec![stop], Expr::new(model::ExprKind::Zero, outer, span)))
    }

    pub(super) fn meaning(&mut self, meaning: Meaning, subject: Subject, name: Ident) -> Operand {
        let Meaning { type_arguments, mut symbols, declaration } = meaning;
        let span = name.span;
        self.note_meaning(&symbols, declaration, name);
        symbols.first().into_iter().for_each(|it| self.recorder.symbol(name, it, declaration));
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
                self.reporter.invalid(span, "a helper cannot be used as a type").into()
            }
            Some(&Symbol::Type(ty)) => Operand::Type(ty, span),
            Some(Symbol::Value(value)) if is_overlong(self.switches, value) => self
                .reporter
                .invalid(span, "a constant of more than 255 characters needs {$H+}")
                .into(),
            Some(Symbol::Value(value)) => Expr { span, ..Expr::clone(value) }.into(),
            Some(&Symbol::Variable(variable)) => {
                self.note_mention(variable, span);
                uncounted::view(self.model, variable_node(self.model, variable, span).into())
            }
            Some(&Symbol::Field(field)) => {
                uncounted::view(self.model, self.field(subject, field, span))
            }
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

    /// Only helpers themselves, and questions such as SizeOf, may name a helper.
    fn is_misused_helper(&self, ty: TypeId) -> bool {
        let is_helper = |ty| self.model.struct_kind(ty) == Some(StructKind::Helper);
        is_helper(ty) && !self.body.flow.is_unevaluated && !self.env.types().any(is_helper)
    }

    pub(super) fn instances(
        &mut self,
        generics: &[Symbol],
        arguments: &[TypeId],
        span: Span,
    ) -> SmallVec<[Symbol; 4]> {
        let instance = |symbol: &Symbol| match symbol {
            Symbol::Generic(generic) if arguments == TO_BE_INFERRED => {
                self.routine_prototype(*generic)
            }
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
        let arguments: Vec<TypeId> = arguments
            .iter()
            .map(|it| self.constant_argument(it).unwrap_or_else(|| self.resolve_type(it)))
            .collect();
        match &base.kind {
            _ if arguments.contains(&TypeId::ERROR) => Operand::error(base.span),
            ast::ExprKind::Name(name) => self.name(*name, &arguments),
            ast::ExprKind::Member { base, name } => self.qualified(base, *name, &arguments),
            ast::ExprKind::Inherited(Some(name)) => self.inherited(*name, &arguments),
            _ => self.reporter.invalid(base.span, "expected the name of a generic").into(),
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
    pub fn qualifier(&mut self, base: &ast::Expr, name: Ident) -> Operand {
        let Some(dotted) = self.lookup().dotted_name(base) else { return self.operand(base) };
        match self.lookup().unit_named(dotted) {
            Some(unit)
                if !self.lookup().qualified_entries(unit, name.name).is_empty()
                    || name.is_missing() =>
            {
                self.recorder.unit(base.span, unit);
                Operand::Unit(unit, base.span)
            }
            None if self.lookup().is_namespace(dotted)
                && !name.is_missing()
                && self.attempt(|cx| cx.operand(base)).is_none_or(|it| it.as_expr().is_none()) =>
            {
                let (whole, last) = (self.model.text(dotted), self.model.text(name.spelling));
                self.reporter
                    .invalid(name.span, format!("the namespace `{whole}` has no unit `{last}`"))
                    .into()
            }
            _ => self.operand(base),
        }
    }
}

/// The subject of a `with` that has such a member, which only fpc's oversight lets one see.
fn with_subject_hiding(lookup: Lookup, name: Name) -> Option<Operand> {
    lookup.env.frames().find_map(|frame| match frame {
        Frame::With(subject) => lookup
            .overlooked_members(searched_type(lookup.model, subject), name)
            .map(|_| subject.clone()),
        _ => None,
    })
}

fn is_same_subject(first: &Origin, next: &Origin) -> bool {
    match (first, next) {
        (Origin::Local | Origin::Unit, Origin::Local | Origin::Unit) => true,
        (Origin::Enclosing(first), Origin::Enclosing(next)) => first == next,
        (Origin::With(first), Origin::With(next)) => first.span() == next.span(),
        _ => false,
    }
}

/// The Self of the enclosing method of `ty`, if it has one.
pub(super) fn implicit_self(
    model: &Model,
    env: &Environment,
    ty: TypeId,
    span: Span,
) -> Option<Expr> {
    let method = env.routines().find(|frame| model[frame.routine].owner_type() == Some(ty))?;
    Some(variable_node(model, method.receiver?, span))
}

fn is_overlong(switches: Switches, value: &Expr) -> bool {
    matches!(value.as_constant(), Some(model::Constant::Bytes(text)) if text.len() > 255)
        && !switches.has(pascal_syntax::Switch::LONG_STRINGS)
}
