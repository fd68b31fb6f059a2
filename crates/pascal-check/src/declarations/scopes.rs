//! Entering names in scopes, and which names may be declared twice.

use std::sync::atomic::Ordering;

use model::{Entry, Model, Owner, Path, RoutineId, Scope, StructKind, Symbol, TypeId};
use parking_lot::Mutex;
use pascal_syntax::ModeSwitches;
use pascal_syntax::ast::Ident;
use rustc_hash::FxHashMap;
use source::{Diagnostic, Name, Span};

use crate::context::Context;
use crate::environment::Frame;
use crate::generics::arguments_of;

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
    /// Shows `visit` the scope that declarations go to.
    pub fn with_scope<T>(&self, visit: impl FnOnce(&Scope) -> T) -> T {
        let inner = self.env.frames().find_map(|frame| match frame {
            Frame::Members(ty) => Some(&self.model.structure(*ty)?.members),
            Frame::Routine(routine) => Some(&routine.scope),
            Frame::Names(_) | Frame::With(_) => None,
        });
        visit(inner.unwrap_or(&*self.env.module.scope))
    }

    /// The type whose members are being declared.
    pub(super) fn declaring_type(&self) -> Option<TypeId> {
        match self.env.owner() {
            Owner::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn path(&self, name: Ident) -> Path {
        Path::new(self.unit(), self.env.owner(), Some(name.spelling), 0)
    }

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
        let earlier = self.with_scope(|scope| scope.get(name.name));
        if let Some(first) =
            earlier.iter().find(|first| !self.can_share_name(&first.symbol, &symbol))
        {
            return self.for_certain(|cx| cx.duplicate(name, first.span));
        }
        if self.is_pedantic()
            && let Some(hidden) = self.wrongly_hidden(name.name, &symbol)
        {
            self.for_certain(|cx| cx.duplicate(name, hidden));
        }
        self.enter_as(name.name, name, symbol);
    }

    /// Declares under `key`, whatever is there already.
    pub(super) fn enter_as(&self, key: Name, name: Ident, symbol: Symbol) {
        self.with_scope(|scope| scope.insert(key, self.entry(name, symbol)));
    }

    pub fn duplicate(&mut self, name: Ident, first: Span) {
        let message = format!("`{}` is already declared", self.model.text(name.spelling));
        let mut diagnostic = Diagnostic::error(name.span, message);
        if !first.is_none() {
            diagnostic = diagnostic.with_label(first, "first declared here");
        }
        self.report(diagnostic);
    }

    /// Routines overload each other, and in Delphi mode types do by their number of parameters.
    fn can_share_name(&self, first: &Symbol, second: &Symbol) -> bool {
        match (first, second) {
            (Symbol::Routine(_), Symbol::Routine(_)) => true,
            (&Symbol::Generic(first), &Symbol::Generic(second)) => {
                self.generic_arity(first) != self.generic_arity(second) && self.mode().is_delphi()
                    || !(self.is_generic_type(first) || self.is_generic_type(second))
            }
            (&Symbol::Generic(generic), _) | (_, &Symbol::Generic(generic)) => {
                self.mode().is_delphi() || !self.is_generic_type(generic)
            }
            _ => false,
        }
    }

    /// The declaration in an outer scope that the new one may not hide.
    fn wrongly_hidden(&self, name: Name, symbol: &Symbol) -> Option<Span> {
        let model = self.model;
        match self.env.owner() {
            Owner::Unit(unit) => {
                let is_strict = !self.mode().is_delphi() && !self.mode().is_iso_like();
                let is_routine = match *symbol {
                    Symbol::Generic(generic) => !self.is_generic_type(generic),
                    _ => matches!(symbol, Symbol::Routine(_)),
                };
                let is_turbo = |named| named == unit && self.mode() == pascal_syntax::Mode::Tp;
                let named = self
                    .unit_named(name)
                    .filter(|&it| is_strict && (!is_routine || is_turbo(it)))?;
                Some(if named == unit { model[unit].span } else { Span::NONE })
            }
            owner if is_type_parameter_of(model, owner, name) => Some(Span::NONE),
            // A nested routine may hide an inherited member.
            Owner::Routine(routine)
                if matches!(symbol, Symbol::Routine(_)) && !self.names_result(routine, name) =>
            {
                let owner = model[routine].owner_type()?;
                model.structure(owner)?.members.first(name).and(self.reserved_member(owner, name))
            }
            Owner::Type(_)
                if matches!(
                    symbol,
                    Symbol::Routine(_) | Symbol::Generic(_) | Symbol::Property(_)
                ) =>
            {
                None
            }
            Owner::Type(ty) => self.reserved_member(ty, name),
            Owner::Routine(routine) => {
                let declared = &model[routine];
                let is_result = self.names_result(routine, name);
                let member = || self.reserved_member(declared.owner_type()?, name);
                is_result.then_some(declared.span).or_else(member)
            }
        }
    }

    /// Whether the name stands for the result of the routine, and the mode lets no local hide it.
    fn names_result(&self, routine: RoutineId, name: Name) -> bool {
        let declared = &self.model[routine];
        declared.signature.result != TypeId::VOID
            && declared.kind == model::RoutineKind::Plain
            && declared.path.name.map(|own| self.model.names.fold(own)) == Some(name)
            && !self.has_feature(ModeSwitches::DUPLICATELOCALS)
    }

    /// A member of `ty` whose name its fields, parameters and locals may not take. Delphi lets them
    /// hide the members of classes and records.
    pub(super) fn reserved_member(&self, ty: TypeId, name: Name) -> Option<Span> {
        let kind = self.model.struct_kind(ty)?;
        if kind == StructKind::Helper || (self.mode().is_delphi() && kind != StructKind::Object) {
            return None;
        }
        if is_type_parameter_of(self.model, Owner::Type(ty), name) {
            return Some(Span::NONE);
        }
        self.model.lineage(ty).find_map(|ancestor| {
            let entry = ancestor.members.first(name)?;
            self.can_see(entry.visibility, ancestor.ty, ty).then_some(entry.span)
        })
    }
}
