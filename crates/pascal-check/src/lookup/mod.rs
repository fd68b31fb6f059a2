//! Finding what a name means: through the enclosing scopes, the unit, then the units it uses.

mod helpers;
mod imports;
mod known;
mod members;
mod suggestions;

use std::ops::ControlFlow;
use std::sync::Arc;

use model::{Entries, Entry, RoutineFlags, Scope, Symbol, TypeId, UnitId, Visibility};
use source::Name;

pub use helpers::{Helpers, TypeHelper};
pub use imports::Imports;
pub use known::KnownNames;

use crate::context::Context;
use crate::environment::{Environment, Frame};
use crate::operand::Operand;

/// All that one scope declares under a name. There is at least one entry.
#[derive(Clone, Debug)]
pub struct Found {
    pub entries: Entries,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// A routine's scope, or a generic's parameters.
    Local,
    Unit,
    /// A member, perhaps inherited, of this enclosing type.
    Enclosing(TypeId),
    /// A member of this subject of a `with`.
    With(Operand),
}

impl Found {
    pub fn symbol(&self) -> &Symbol {
        &self.entries[0].symbol
    }
}

impl Context<'_> {
    /// The nearest entries called `name` that `accept` takes.
    pub fn lookup(&self, name: Name, accept: impl Fn(&Entry) -> bool) -> Option<Found> {
        let mut nearest = |mut found: Found| {
            found.entries.retain(|entry| accept(entry));
            if found.entries.is_empty() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(found)
            }
        };
        self.search(name, &mut nearest).break_value()
    }

    /// Shows `visit` each scope that declares `name`, from the nearest outwards.
    pub fn search<T>(
        &self,
        name: Name,
        visit: &mut dyn FnMut(Found) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let mut offer = |entries: Entries, origin: &dyn Fn() -> Origin| match entries.is_empty() {
            true => ControlFlow::Continue(()),
            false => visit(Found { entries, origin: origin() }),
        };
        for frame in self.env.frames() {
            match frame {
                Frame::Names(scope) => offer(scope.get(name), &|| Origin::Local)?,
                Frame::Routine(routine) => offer(routine.scope.get(name), &|| Origin::Local)?,
                Frame::Members(ty) => {
                    let origin = || Origin::Enclosing(*ty);
                    self.search_members(*ty, name, &mut |entries| offer(entries, &origin))?;
                }
                Frame::With(subject) => {
                    let origin = || Origin::With(subject.clone());
                    let ty = self.searched_type(subject);
                    self.search_members(ty, name, &mut |entries| offer(entries, &origin))?;
                }
            }
        }
        let own = self.unit();
        offer(self.unit_entries(own, name), &|| Origin::Unit)?;
        if let Some(unit) = self.unit_named(name) {
            let entry = Entry::predeclared(self.model[unit].name, Symbol::Unit(unit));
            offer(Entries::from_buf([entry]), &|| Origin::Unit)?;
        }
        for unit in self.env.module.imports.exporters(self.model, name) {
            offer(self.unit_entries(unit, name), &|| Origin::Unit)?;
        }
        ControlFlow::Continue(())
    }

    /// What `Unit.Name` can mean here.
    pub fn unit_entries(&self, unit: UnitId, name: Name) -> Entries {
        let mut entries = self.scope_of(unit).get(name);
        if unit == self.unit() {
            entries.retain(|entry| entry.position < self.env.visible_count);
        } else {
            entries
                .retain(|entry| entry.visibility == Visibility::Public && !self.is_helper(entry));
        }
        entries
    }

    /// As much of a unit as this place can see.
    pub fn scope_of(&self, unit: UnitId) -> &Arc<Scope> {
        if unit == self.unit() { &self.env.module.scope } else { &self.model[unit].scope }
    }

    /// Whether the entry is a `compilerproc`, which other units cannot name.
    fn is_helper(&self, entry: &Entry) -> bool {
        matches!(entry.symbol, Symbol::Routine(routine)
            if self.model[routine].declared_flags.contains(RoutineFlags::HELPER))
    }

    /// This unit or one that it uses, by its whole name in lower case.
    pub fn unit_named(&self, name: Name) -> Option<UnitId> {
        let own =
            Some(self.unit()).filter(|&own| self.model.names.fold(self.model[own].name) == name);
        self.env.module.imports.named(name).or(own)
    }

    /// Whether the name, and a dot, begin that of this unit or of one that it uses.
    pub fn is_namespace(&self, name: Name) -> bool {
        let own = self.model.text(self.model.names.fold(self.model[self.unit()].name));
        self.env.module.imports.has_namespace(name)
            || own.strip_prefix(self.model.text(name)).is_some_and(|rest| rest.starts_with('.'))
    }

    /// The type whose members follow `subject.`; for a class reference, its class.
    pub fn searched_type(&self, subject: &Operand) -> TypeId {
        let ty = match subject {
            Operand::Type(ty, _) => *ty,
            _ => subject.as_expr().map_or(TypeId::ERROR, |expr| expr.ty),
        };
        self.model.referenced_class(ty).unwrap_or(ty)
    }

    /// The present environment, blind to what the unit declares from here on.
    pub fn frozen_env(&self) -> Environment {
        let mut env = self.env.clone();
        env.visible_count = env.visible_count.min(self.env.module.scope.count());
        env
    }
}
