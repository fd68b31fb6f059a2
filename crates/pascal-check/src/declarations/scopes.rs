//! Entering names in scopes, and which names may be declared twice.

use std::sync::atomic::Ordering;

use model::{Entry, Model, Owner, Path, RoutineId, StructKind, Symbol, TypeId};
use parking_lot::Mutex;
use pascal_syntax::ModeSwitches;
use pascal_syntax::ast::Ident;
use rustc_hash::FxHashMap;
use source::{Name, Span};

use crate::context::Context;
use crate::dialect::Dialect;
use crate::generics::arguments_of;
use crate::lookup::Lookup;

/// How many anonymous types each type and routine has. One thread declares all of an owner's, in order.
#[derive(Default)]
pub struct Serials(Mutex<FxHashMap<Owner, u32>>);

impl Serials {
    fn take(&self, owner: Owner) -> u32 {
        let mut serials = self.0.lock();
        let count = serials.entry(owner).or_default();
        std::mem::replace(count, *count + 1)
    }
}

/// Whether `owner` is a prototype with a parameter of this name.
fn is_type_parameter_of(model: &Model, owner: Owner, name: Name) -> bool {
    let is_named = |&ty: &TypeId| {
        model.is_type_parameter(ty)
            && model[ty].path.name.map(|it| model.names.fold(it)) == Some(name)
    };
    arguments_of(model, owner).iter().any(is_named)
}

impl Context<'_> {
    pub fn anonymous_path(&self) -> Path {
        let owner = self.env.owner();
        let earlier = match owner {
            Owner::Unit(_) => self.env.module.serials.fetch_add(1, Ordering::Relaxed),
            _ => self.checker.serials.take(owner),
        };
        Path::new(self.unit(), owner, None, earlier + 1)
    }

    pub(super) fn entry(&self, name: Ident, symbol: Symbol) -> Entry {
        let visibility = self.declaring.visibility;
        Entry { symbol, spelling: name.spelling, span: name.span, visibility, position: 0 }
    }

    /// Declares a name, unless that clashes with an earlier declaration.
    pub fn enter(&mut self, name: Ident, symbol: Symbol) {
        if name.is_missing() {
            return;
        }
        let earlier = self.lookup().with_scope(|scope| scope.get(name.name));
        if let Some(first) =
            earlier.iter().find(|first| !can_share_name(self.lookup(), &first.symbol, &symbol))
        {
            return self.reporter.for_certain(|it| it.duplicate(name, first.span));
        }
        if self.is_pedantic()
            && let Some(hidden) = wrongly_hidden(self.lookup(), self.dialect(), name.name, &symbol)
        {
            self.reporter.for_certain(|it| it.duplicate(name, hidden));
        }
        self.enter_as(name.name, name, symbol);
    }

    /// Declares under `key`, whatever is there already.
    pub(super) fn enter_as(&self, key: Name, name: Ident, symbol: Symbol) {
        self.lookup().with_scope(|scope| scope.insert(key, self.entry(name, symbol)));
    }
}

/// Routines overload each other, and in Delphi mode types do by their number of parameters.
fn can_share_name(lookup: Lookup, first: &Symbol, second: &Symbol) -> bool {
    match (first, second) {
        (Symbol::Routine(_), Symbol::Routine(_)) => true,
        (&Symbol::Generic(first), &Symbol::Generic(second)) => {
            lookup.declared_generics.arity(first) != lookup.declared_generics.arity(second)
                && lookup.env.module.mode.is_delphi()
                || !(lookup.declared_generics.is_type(first)
                    || lookup.declared_generics.is_type(second))
        }
        (&Symbol::Generic(generic), _) | (_, &Symbol::Generic(generic)) => {
            lookup.env.module.mode.is_delphi() || !lookup.declared_generics.is_type(generic)
        }
        _ => false,
    }
}

/// The declaration in an outer scope that the new one may not hide.
fn wrongly_hidden(lookup: Lookup, dialect: Dialect, name: Name, symbol: &Symbol) -> Option<Span> {
    let model = dialect.model;
    match lookup.env.owner() {
        Owner::Unit(unit) => {
            let is_strict = !dialect.mode.is_delphi() && !dialect.mode.is_iso_like();
            let is_routine = match *symbol {
                Symbol::Generic(generic) => !lookup.declared_generics.is_type(generic),
                _ => matches!(symbol, Symbol::Routine(_)),
            };
            if !is_strict {
                return None;
            }
            let is_turbo = |named| named == unit && dialect.mode == pascal_syntax::Mode::Tp;
            let named = lookup.unit_named(name).filter(|&it| !is_routine || is_turbo(it))?;
            Some(if named == unit { model[unit].span } else { Span::NONE })
        }
        owner if is_type_parameter_of(model, owner, name) => Some(Span::NONE),
        // A nested routine may hide an inherited member.
        Owner::Routine(routine)
            if matches!(symbol, Symbol::Routine(_)) && !names_result(dialect, routine, name) =>
        {
            let owner = model[routine].owner_type()?;
            model.structure(owner)?.members.first(name).and(reserved_member(lookup, owner, name))
        }
        Owner::Type(_)
            if matches!(symbol, Symbol::Routine(_) | Symbol::Generic(_) | Symbol::Property(_)) =>
        {
            None
        }
        Owner::Type(ty) => reserved_member(lookup, ty, name),
        Owner::Routine(routine) => {
            let declared = &model[routine];
            let is_result = names_result(dialect, routine, name);
            let member = || reserved_member(lookup, declared.owner_type()?, name);
            is_result.then_some(declared.span).or_else(member)
        }
    }
}

/// Whether the name stands for the result of the routine, and the mode lets no local hide it.
fn names_result(dialect: Dialect, routine: RoutineId, name: Name) -> bool {
    let declared = &dialect.model[routine];
    declared.signature.result != TypeId::VOID
        && declared.kind == model::RoutineKind::Plain
        && declared.path.name.map(|own| dialect.model.names.fold(own)) == Some(name)
        && !dialect.has_feature(ModeSwitches::DUPLICATELOCALS)
}

/// A member of `ty` whose name its fields, parameters and locals may not take. Delphi lets them
/// hide the members of classes and records.
pub(super) fn reserved_member(lookup: Lookup, ty: TypeId, name: Name) -> Option<Span> {
    let kind = lookup.model.struct_kind(ty)?;
    if kind == StructKind::Helper
        || (lookup.env.module.mode.is_delphi() && kind != StructKind::Object)
    {
        return None;
    }
    if is_type_parameter_of(lookup.model, Owner::Type(ty), name) {
        return Some(Span::NONE);
    }
    lookup.model.lineage(ty).find_map(|ancestor| {
        let entry = ancestor.members.first(name)?;
        lookup.can_see(entry.visibility, ancestor.ty, ty).then_some(entry.span)
    })
}
