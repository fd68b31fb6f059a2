//! Dotted names, and the names of types and generics.

use std::ops::ControlFlow;

use model::{Entry, Model, Owner, Symbol, TypeId, UnitId, VarId};
use pascal_syntax::ast::{self, ExprKind, Ident};
use smallvec::SmallVec;
use source::Name;

use super::{Found, Lookup, Origin};

impl Lookup<'_> {
    /// The unit whose name has these two or more parts.
    fn unit_of_parts(&self, parts: &[Ident]) -> Option<UnitId> {
        if parts.len() < 2 {
            return None;
        }
        let parts: Vec<&str> = parts.iter().map(|part| self.model.text(part.name)).collect();
        self.unit_named(self.model.names.intern(&parts.join(".")))
    }

    pub fn unit_spelled(&self, mut syntax: &ast::Expr) -> Option<UnitId> {
        let mut parts = Vec::new();
        while let ExprKind::Member { base, name } = &syntax.kind {
            parts.push(*name);
            syntax = base;
        }
        let ExprKind::Name(first) = syntax.kind else { return None };
        parts.push(first);
        parts.reverse();
        self.unit_of_parts(&parts)
    }

    /// Whether the entry is a type with `arity` parameters.
    pub fn is_type_entry(&self, entry: &Entry, arity: usize) -> bool {
        match entry.symbol {
            Symbol::Type(_) => arity == 0,
            Symbol::Generic(generic) => {
                self.declared_generics.is_type(generic)
                    && self.declared_generics.arity(generic) == arity
            }
            _ => false,
        }
    }

    /// A variable may stand for its type before the name of a nested type.
    pub fn variable_named(&self, qualifier: Option<&Symbol>, name: Ident) -> Option<VarId> {
        match self.find_qualified(qualifier, name, |_| true)?.symbol {
            Symbol::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn find_qualified(
        &self,
        qualifier: Option<&Symbol>,
        name: Ident,
        fits: impl Fn(&Entry) -> bool,
    ) -> Option<Entry> {
        let entries = match qualifier {
            Some(&Symbol::Unit(unit)) => self.qualified_entries(unit, name.name),
            Some(&Symbol::Type(ty)) => match self.find_member(ty, name.name, &fits) {
                Some(entries) => entries,
                None => return self.type_parameter_of(ty, name.name).filter(fits),
            },
            _ => {
                let mut nearest = |found: Found| match found.entries.iter().find(|it| fits(it)) {
                    Some(entry) => ControlFlow::Break(entry.clone()),
                    None => ControlFlow::Continue(()),
                };
                return self.search(name.name, &mut nearest).break_value();
            }
        };
        entries.into_iter().find(fits)
    }

    /// `A.B` as one name, if it may be that of a unit: `A` is nothing nearer.
    pub fn dotted_name(&self, syntax: &ast::Expr) -> Option<Name> {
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
            .find(first.name, |_| true)
            .is_some_and(|found| !matches!(found.origin, Origin::Unit));
        parts.push(self.model.text(first.name));
        parts.reverse();
        (!is_hidden).then(|| self.model.names.intern(&parts.join(".")))
    }

    /// `Instance.Parameter` is that parameter's argument.
    pub fn type_parameter_of(&self, ty: TypeId, name: Name) -> Option<model::Entry> {
        let bindings = self.generics.bindings.read();
        self.model.lineage(ty).find_map(|it| bindings.get(&Owner::Type(it.ty))?.first(name))
    }

    /// What a dotted name means; the last part has `arity` type parameters.
    pub fn entry_at(&self, path: &[Ident], arity: usize) -> Option<Entry> {
        let (last, qualifier) = path.split_last()?;
        let fits = |entry: &Entry| match entry.symbol {
            Symbol::Generic(generic) => self.declared_generics.arity(generic) == arity,
            _ => arity == 0,
        };
        if qualifier.is_empty() {
            return self.find(last.name, fits)?.entries.into_iter().next();
        }
        let unit = self.unit_of_parts(qualifier).map(Symbol::Unit);
        let entries = match unit.or_else(|| Some(self.entry_at(qualifier, 0)?.symbol))? {
            Symbol::Unit(unit) => self.qualified_entries(unit, last.name),
            owner => self.find_member(type_of_symbol(self.model, &owner)?, last.name, fits)?,
        };
        entries.into_iter().find(fits)
    }
}

pub fn type_of_symbol(model: &Model, symbol: &Symbol) -> Option<TypeId> {
    match symbol {
        Symbol::Type(ty) => Some(*ty),
        Symbol::Value(value) => Some(value.ty),
        Symbol::Variable(variable) => Some(model[*variable].ty),
        Symbol::Field(field) => Some(model[*field].ty),
        _ => None,
    }
}
