//! Finding what a name means: through the enclosing scopes, the unit, then the units it uses.

mod ancestors;
mod helpers;
mod imports;
mod known;
mod members;
mod paths;
mod suggestions;

use std::ops::ControlFlow;

use model::{Entries, Entry, Model, RoutineFlags, Scope, Symbol, TypeId, UnitId, Visibility};
use parking_lot::RwLock;
use source::Name;

pub use helpers::{Helpers, TypeHelper};
pub use imports::Imports;
pub use known::KnownNames;
pub use paths::type_of_symbol;

use crate::Checker;
use crate::environment::{Environment, Frame, RoutineFrame};
use crate::generics::{Generics, Made};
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

/// What names mean at one place in the source. It changes nothing and reports nothing.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub model: &'a Model,
    pub env: &'a Environment,
    pub known: &'a KnownNames,
    pub declared_generics: &'a Made,
    helpers: &'a Helpers,
    generics: &'a Generics,
    orphans: &'a RwLock<Vec<TypeId>>,
}

impl<'a> Lookup<'a> {
    pub fn new(checker: &'a Checker, env: &'a Environment) -> Lookup<'a> {
        let Checker { model, known, helpers, generics, orphans, memory, .. } = checker;
        Lookup {
            model,
            env,
            known,
            declared_generics: &memory.generics,
            helpers,
            generics,
            orphans,
        }
    }

    /// Shows `visit` the scope that declarations go to.
    pub fn with_scope<T>(&self, visit: impl FnOnce(&Scope) -> T) -> T {
        let inner = self.env.frames().find_map(|frame| match frame {
            Frame::Members(ty) => Some(&self.model.structure(*ty)?.members),
            Frame::Routine(routine) => Some(&routine.scope),
            Frame::Names(_) | Frame::With(_) => None,
        });
        visit(inner.unwrap_or(&*self.env.module.scope))
    }

    /// The enclosing method, from any routine nested in it.
    pub fn current_method(&self) -> Option<&'a RoutineFrame> {
        let mut frames = self.env.routines();
        frames.find(|frame| self.model[frame.routine].owner_type().is_some()).map(|frame| &**frame)
    }

    /// The nearest entries called `name` that `accept` takes.
    pub fn find(&self, name: Name, accept: impl Fn(&Entry) -> bool) -> Option<Found> {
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
                    let ty = searched_type(self.model, subject);
                    self.search_members(ty, name, &mut |entries| offer(entries, &origin))?;
                }
            }
        }
        let own = self.env.module.unit;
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
    pub fn qualified_entries(&self, unit: UnitId, name: Name) -> Entries {
        let (imports, mut entries) = (&self.env.module.imports, self.unit_entries(unit, name));
        let of = |unit: Option<UnitId>| unit.into_iter().flat_map(|it| self.unit_entries(it, name));
        entries.extend(of(imports.supplement_of(unit)));
        // Delphi's System has the generics that are in ObjPas, such as TArray.
        if unit == UnitId::SYSTEM {
            let objpas = of(imports.named(self.model.names.intern("objpas")));
            entries.extend(objpas.filter(|it| matches!(it.symbol, Symbol::Generic(_))));
        }
        entries
    }

    /// What the unit itself declares under the name, as far as this place can see.
    pub fn unit_entries(&self, unit: UnitId, name: Name) -> Entries {
        let mut entries = self.scope_of(unit).get(name);
        if unit == self.env.module.unit {
            entries.retain(|entry| entry.position < self.env.visible_count);
        } else {
            entries
                .retain(|entry| entry.visibility == Visibility::Public && !self.is_helper(entry));
        }
        entries
    }

    /// As much of a unit as this place can see.
    pub fn scope_of(&self, unit: UnitId) -> &'a Scope {
        if unit == self.env.module.unit { &self.env.module.scope } else { &self.model[unit].scope }
    }

    /// Whether the entry is a `compilerproc`, which other units cannot name.
    fn is_helper(&self, entry: &Entry) -> bool {
        matches!(entry.symbol, Symbol::Routine(routine)
            if self.model[routine].declared_flags.contains(RoutineFlags::HELPER))
    }

    /// This unit or one that it uses, by its whole name in lower case.
    pub fn unit_named(&self, name: Name) -> Option<UnitId> {
        let own = Some(self.env.module.unit)
            .filter(|&own| self.model.names.fold(self.model[own].name) == name);
        self.env.module.imports.named(name).or(own)
    }

    /// Whether the name, and a dot, begin that of this unit or of one that it uses.
    pub fn is_namespace(&self, name: Name) -> bool {
        let own = self.model.text(self.model.names.fold(self.model[self.env.module.unit].name));
        self.env.module.imports.has_namespace(name)
            || own.strip_prefix(self.model.text(name)).is_some_and(|rest| rest.starts_with('.'))
    }
}

/// The type whose members follow `subject.`; for a class reference, its class.
pub fn searched_type(model: &Model, subject: &Operand) -> TypeId {
    let ty = match subject {
        Operand::Type(ty, _) => *ty,
        _ => subject.as_expr().map_or(TypeId::ERROR, |expr| expr.ty),
    };
    model.referenced_class(ty).unwrap_or(ty)
}
