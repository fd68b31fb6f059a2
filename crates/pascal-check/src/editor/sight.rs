//! What can be named at one place. The names come from the scopes, and each is then looked up as the
//! checker would, so that hiding and visibility are the language's own.

use std::ops::ControlFlow;
use std::sync::Arc;

use model::{Entries, Entry, Model, Owner, Parameter, RoutineFlags, RoutineKind, Symbol, TypeId};
use rustc_hash::FxHashSet;
use source::{Name, Span};

use super::selections::Qualifier;
use super::{Desk, Notes};
use crate::environment::{Environment, Frame};
use crate::generics::instance_around;
use crate::lookup::{Lookup, searched_type, type_of_symbol};

/// One meaning of a name.
pub struct Offer<'c> {
    pub spelling: &'c str,
    pub declaration: Span,
    symbol: Symbol,
}

pub struct Sight<'c> {
    desk: Desk<'c>,
    env: Environment,
    place: Span,
    /// What the names are members of, if anything.
    subjects: Vec<Subject>,
}

#[derive(Clone, Copy)]
enum Subject {
    Written(Qualifier),
    /// The ancestors of this type.
    Inherited(TypeId),
    /// The start of the dotted names of some units.
    Namespace(Name),
}

impl<'c> Sight<'c> {
    /// The place is empty. The notes are those about its file.
    pub fn at(desk: Desk<'c>, notes: &[Arc<Notes>], place: Span) -> Option<Sight<'c>> {
        let vantages =
            notes.iter().flat_map(|it| &it.vantages).filter(|it| it.0.reaches_start(place));
        let innermost = vantages.max_by_key(|it| (it.0.start, u32::MAX - it.0.end)).map(|it| &it.1);
        let plans = notes.iter().filter_map(|it| it.plan.as_deref());
        let section = plans.filter(|it| it.has_begun(place)).max_by_key(|it| it.section);
        let env = innermost.or(section.map(|plan| &plan.env))?.clone();
        Some(Sight { desk, env, place, subjects: Vec::new() })
    }

    /// What may follow a dot, by the start of the token that does.
    pub fn after_dot(self, notes: &[Arc<Notes>], token: Span) -> Option<Sight<'c>> {
        let all = notes.iter().flat_map(|it| &it.selections);
        let here: Vec<_> =
            all.filter(|it| (it.name.file, it.name.start) == (token.file, token.start)).collect();
        let is_of_instance = here.iter().map(|it| it.is_of_instance).min()?;
        let wanted = here.iter().filter(|it| it.is_of_instance == is_of_instance);
        Some(Sight { subjects: wanted.map(|it| Subject::Written(it.qualifier)).collect(), ..self })
    }

    pub fn after_inherited(self) -> Option<Sight<'c>> {
        let owner = self.model()[self.lookup().current_method()?.routine].owner_type()?;
        Some(Sight { subjects: vec![Subject::Inherited(owner)], ..self })
    }

    /// What may follow this name and a dot, in text that was not checked.
    pub fn after(self, name: &str) -> Option<Sight<'c>> {
        let (model, lookup) = (self.model(), self.lookup());
        let dotted = match self.subjects[..] {
            [] if self.meanings(name).is_empty() => Some(model.names.intern_folded(name)),
            [Subject::Namespace(first)] => {
                Some(model.names.intern_folded(&format!("{}.{name}", model.text(first))))
            }
            _ => None,
        };
        if let Some(dotted) = dotted {
            let unit = lookup.unit_named(dotted).map(|it| Subject::Written(Qualifier::Unit(it)));
            let subject =
                unit.or(lookup.is_namespace(dotted).then_some(Subject::Namespace(dotted)))?;
            return Some(Sight { subjects: vec![subject], ..self });
        }
        let qualifier = match self.meanings(name).first()?.symbol {
            Symbol::Unit(unit) => Qualifier::Unit(unit),
            Symbol::Type(ty) => Qualifier::Value(ty),
            ref symbol => {
                let ty = value_type(model, symbol).filter(|&ty| !model.is_unknown(ty))?;
                Qualifier::Value(model.referenced_class(ty).unwrap_or(ty))
            }
        };
        Some(Sight { subjects: vec![Subject::Written(qualifier)], ..self })
    }

    fn model(&self) -> &'c Model {
        self.desk.0.model
    }

    fn lookup(&self) -> Lookup<'_> {
        Lookup::new(self.desk.0, &self.env)
    }

    /// Those in the scopes that `is_wanted` in lower case, the nearest first. Some may be hidden.
    pub fn names(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Name> {
        let (model, mut seen) = (self.model(), FxHashSet::default());
        let sorted = |names: Vec<Name>| {
            let mut names: Vec<_> = names.into_iter().map(|it| (model.text(it), it)).collect();
            names.retain(|&(text, name)| is_wanted(text) && seen.insert(name));
            names.sort_unstable_by_key(|it| it.0);
            names.into_iter().map(|it| it.1)
        };
        self.scopes().into_iter().flat_map(sorted).collect()
    }

    /// The first meaning of one of those.
    pub fn offer(&self, name: Name) -> Option<Offer<'c>> {
        self.entries(name).into_iter().next()
    }

    /// All that a name can mean, as overloads do.
    pub fn meanings(&self, name: &str) -> Vec<Offer<'c>> {
        self.entries(self.model().names.intern_folded(name))
    }

    fn scopes(&self) -> Vec<Vec<Name>> {
        let (model, lookup) = (self.model(), self.lookup());
        let mut scopes = Vec::new();
        for &subject in &self.subjects {
            match subject {
                Subject::Namespace(first) => {
                    scopes.push(
                        self.next_parts(first).map(|it| model.names.fold(it.spelling)).collect(),
                    );
                }
                Subject::Written(Qualifier::Unit(unit)) => {
                    let units =
                        [unit].into_iter().chain(self.env.module.imports.supplement_of(unit));
                    scopes.extend(units.map(|it| lookup.scope_of(it).names()));
                }
                Subject::Written(
                    Qualifier::Type(ty) | Qualifier::Value(ty) | Qualifier::Owner(ty),
                )
                | Subject::Inherited(ty) => {
                    scopes.push(model.items(ty).iter().map(|it| model.names.fold(it.0)).collect());
                    scopes.extend(member_scopes(lookup, ty));
                }
            }
        }
        if !self.subjects.is_empty() {
            return scopes;
        }
        for frame in self.env.frames() {
            match frame {
                Frame::Names(scope) => scopes.push(scope.names()),
                Frame::Routine(routine) => scopes.push(routine.scope.names()),
                Frame::Members(ty) => scopes.extend(member_scopes(lookup, *ty)),
                Frame::With(it) => scopes.extend(member_scopes(lookup, searched_type(model, it))),
            }
        }
        let units = self.env.module.imports.units().iter().rev();
        scopes.push(self.env.module.scope.names());
        scopes.extend(units.clone().map(|&unit| model[unit].scope.names()));
        scopes.push(units.map(|&unit| model.names.fold(model[unit].name)).collect());
        scopes
    }

    fn entries(&self, name: Name) -> Vec<Offer<'c>> {
        let (model, lookup, mut found) = (self.model(), self.lookup(), Vec::<Entry>::new());
        let overloads = |entry: &Entry| matches!(entry.symbol, Symbol::Routine(it) if model[it].flags().contains(RoutineFlags::OVERLOAD));
        let mut take = |entries: Entries, fits: &dyn Fn(&Entry) -> bool| {
            // An operator, or a default property, stands under a name that no one can write.
            let is_named = |entry: &Entry| model.names.fold(entry.spelling) == name;
            let count = found.len();
            found.extend(entries.into_iter().filter(|it| is_named(it) && fits(it)));
            match found.len() == count || found[count..].iter().any(overloads) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        if self.subjects.is_empty() {
            _ = lookup
                .search(name, &mut |it| take(it.entries, &|entry| self.is_declared_yet(entry)));
        }
        _ = self.subjects.iter().try_for_each(|&subject| match subject {
            Subject::Written(Qualifier::Unit(unit)) => {
                take(lookup.qualified_entries(unit, name), &|_| true)
            }
            Subject::Written(Qualifier::Value(ty)) => {
                lookup.search_members(ty, name, &mut |it| take(it, &|_| true))
            }
            Subject::Written(Qualifier::Type(ty)) => {
                take(item(model, ty, name).into_iter().collect(), &|_| true)?;
                lookup.search_members(ty, name, &mut |it| take(it, &|it| is_of_type(model, it)))
            }
            Subject::Written(Qualifier::Owner(ty)) => {
                let own = model.structure(ty).map(|it| it.members.get(name)).unwrap_or_default();
                take(own, &|it| {
                    matches!(it.symbol, Symbol::Routine(_) | Symbol::Generic(_) | Symbol::Type(_))
                })
            }
            Subject::Namespace(first) => take(self.next_parts(first).collect(), &|_| true),
            Subject::Inherited(ty) => {
                lookup.search_inherited(ty, name, &mut |it| take(it, &|_| true))
            }
        });
        found.into_iter().map(|entry| Offer::of(model, entry)).collect()
    }

    /// Of each unit in the namespace, the next part of its name.
    fn next_parts(&self, namespace: Name) -> impl Iterator<Item = Entry> {
        let (model, start) = (self.model(), format!("{}.", self.model().text(namespace)));
        self.env.module.imports.units().iter().filter_map(move |&unit| {
            let (first, rest) = model.text(model[unit].name).split_at_checked(start.len())?;
            let part = rest.split('.').next().filter(|_| first.eq_ignore_ascii_case(&start))?;
            Some(Entry::predeclared(model.names.intern(part), Symbol::Unit(unit)))
        })
    }

    /// The scopes were recorded when they were complete. A member may be named before it is declared.
    fn is_declared_yet(&self, entry: &Entry) -> bool {
        let model = self.model();
        let is_member = match entry.symbol {
            Symbol::Field(_) | Symbol::Property(_) => true,
            Symbol::Routine(routine) => model[routine].owner_type().is_some(),
            _ => false,
        };
        is_member || entry.span.file != self.place.file || entry.span.start < self.place.start
    }
}

/// The members of a type, of its ancestors, and of the helpers of each.
fn member_scopes(lookup: Lookup, ty: TypeId) -> Vec<Vec<Name>> {
    let model = lookup.model;
    let starts = [ty].into_iter().chain(model.extended_type(ty));
    let types = starts.flat_map(|ty| std::iter::successors(Some(ty), |&it| model.parent(it)));
    let helped = |ty| {
        let helpers = lookup.helpers_for(ty).into_iter().flat_map(|helper| model.lineage(helper));
        helpers.chain(model.structure(ty))
    };
    types.flat_map(helped).map(|structure| structure.members.names()).collect()
}

fn item(model: &Model, ty: TypeId, name: Name) -> Option<Entry> {
    let (spelling, span) = model.items(ty).into_iter().find(|it| model.names.fold(it.0) == name)?;
    let value = Symbol::Value(Arc::new(model::Expr::new(model::ExprKind::Zero, ty, span)));
    Some(Entry { span, ..Entry::predeclared(spelling, value) })
}

/// Whether a member needs no instance.
fn is_of_type(model: &Model, entry: &Entry) -> bool {
    match entry.symbol {
        Symbol::Field(_) => false,
        Symbol::Property(property) => model[property].is_class,
        Symbol::Routine(routine) => {
            model[routine].kind == RoutineKind::Constructor
                || model[routine].declared_flags.contains(RoutineFlags::CLASS)
        }
        _ => true,
    }
}

fn value_type(model: &Model, symbol: &Symbol) -> Option<TypeId> {
    match *symbol {
        Symbol::Property(property) => Some(model[property].ty),
        Symbol::Routine(routine) => Some(model[routine].signature.result),
        _ => type_of_symbol(model, symbol),
    }
}

impl<'c> Offer<'c> {
    fn of(model: &'c Model, entry: Entry) -> Offer<'c> {
        let declaration = match entry.symbol {
            Symbol::Unit(unit) => model[unit].name_span.get().copied().unwrap_or_default(),
            _ => entry.span,
        };
        Offer { spelling: model.text(entry.spelling), declaration, symbol: entry.symbol }
    }

    /// The type of the value that it names, unless it is a routine.
    pub fn value_type(&self, model: &Model) -> Option<TypeId> {
        value_type(model, &self.symbol)
            .filter(|_| !matches!(self.symbol, Symbol::Routine(_) | Symbol::Type(_)))
    }

    /// What may follow it in parentheses or, if `is_indexed`, in brackets; and the type of the result.
    pub fn signature(
        &self,
        model: &'c Model,
        is_indexed: bool,
    ) -> Option<(&'c [Parameter], TypeId)> {
        let of_property = |symbol: &Symbol| match *symbol {
            Symbol::Property(it) if !model[it].parameters.is_empty() => {
                Some((&model[it].parameters[..], model[it].ty))
            }
            _ => None,
        };
        let signature = match self.symbol {
            _ if is_indexed => {
                return of_property(&self.symbol).or_else(|| {
                    let types = model.lineage(value_type(model, &self.symbol)?);
                    let mut properties =
                        types.flat_map(|it| it.definition.get()).flat_map(|it| &it.properties);
                    of_property(&Symbol::Property(*properties.find(|&&it| model[it].is_default)?))
                });
            }
            Symbol::Routine(routine) => &model[routine].signature,
            _ => model.called_signature(self.value_type(model)?)?,
        };
        let is_constructor = matches!(self.symbol, Symbol::Routine(it) if model[it].kind == RoutineKind::Constructor);
        Some((&signature.parameters, if is_constructor { TypeId::VOID } else { signature.result }))
    }

    /// Whether it is a member of a generic's instance, so that its declaration does not tell its types.
    pub fn is_of_instance(&self, model: &Model) -> bool {
        let owner = match self.symbol {
            Symbol::Routine(routine) => Some(Owner::Routine(routine)),
            Symbol::Property(property) => model[property].owner.map(Owner::Type),
            Symbol::Field(field) => Some(Owner::Type(model[field].owner)),
            _ => self.value_type(model).map(Owner::Type),
        };
        owner.is_some_and(|owner| instance_around(model, owner).is_some())
    }
}
