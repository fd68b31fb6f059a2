//! What a type inherits.

use std::ops::ControlFlow;

use model::{Entries, RoutineId, Symbol, TypeId};
use source::Name;

use super::Lookup;
use crate::environment::Frame;

impl Lookup<'_> {
    /// Whether an ancestor could not be resolved, so that inherited members are missing.
    pub fn has_unknown_ancestor(&self, ty: TypeId) -> bool {
        self.model.lineage(ty).any(|structure| self.orphans.read().contains(&structure.ty))
    }

    /// The methods of that name in each ancestor, from the parent up.
    pub fn inherited_methods(
        &self,
        owner: TypeId,
        name: Name,
    ) -> impl Iterator<Item = Vec<RoutineId>> {
        self.model
            .lineage(owner)
            .skip(1)
            .map(move |ancestor| self.own_methods(ancestor.ty, name, owner))
    }

    /// The methods that `ty` itself declares under `name`, as far as `heir` sees them.
    pub fn own_methods(&self, ty: TypeId, name: Name, heir: TypeId) -> Vec<RoutineId> {
        let entries = self.model.structure(ty).map(|it| it.members.get(name)).unwrap_or_default();
        let method = |entry: model::Entry| match entry.symbol {
            Symbol::Routine(method) if self.can_see(entry.visibility, ty, heir) => Some(method),
            _ => None,
        };
        entries.into_iter().filter_map(method).collect()
    }

    /// A helper inherits from the type that it extends, then from its own ancestors, then from
    /// those of that type.
    pub fn search_inherited(
        &self,
        owner: TypeId,
        name: Name,
        visit: &mut dyn FnMut(Entries) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let parent = self.model.parent(owner);
        match (self.model.extended_type(owner), parent) {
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

    /// Whether this is in a type whose ancestor is a parameter, and may bring any member.
    pub fn may_inherit_anything(&self) -> bool {
        self.env
            .frames()
            .any(|it| matches!(*it, Frame::Members(ty) if self.has_unknown_ancestor(ty)))
    }
}
