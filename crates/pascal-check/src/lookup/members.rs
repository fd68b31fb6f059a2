//! Finding the members of a type, and who may see them.

use std::ops::ControlFlow;

use model::{Entries, Entry, StructKind, TypeId, Visibility};
use pascal_syntax::ModeSwitches;
use source::Name;

use super::Lookup;
use crate::generics::enclosing_instance;

impl Lookup<'_> {
    /// The nearest visible members called `name` that `accept` takes.
    pub fn find_member(
        &self,
        ty: TypeId,
        name: Name,
        accept: impl Fn(&Entry) -> bool,
    ) -> Option<Entries> {
        let mut nearest = |mut entries: Entries| {
            entries.retain(|entry| accept(entry));
            if entries.is_empty() { ControlFlow::Continue(()) } else { ControlFlow::Break(entries) }
        };
        self.search_members(ty, name, &mut nearest).break_value()
    }

    /// Shows `visit` the visible members called `name`, type by type: the helper in scope comes
    /// before the type that it extends, and that before its parent. From inside a helper, the
    /// search goes on in the type that it extends.
    pub fn search_members<T>(
        &self,
        ty: TypeId,
        name: Name,
        visit: &mut dyn FnMut(Entries) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        if self.model.struct_kind(ty) == Some(StructKind::Helper) {
            self.search_lineage(ty, ty, name, visit)?;
            let Some(extended) = self.model.extended_type(ty) else {
                return ControlFlow::Continue(());
            };
            if self.env.module.features.contains(ModeSwitches::MULTIHELPERS) {
                self.search_helpers(extended, name, visit)?;
            }
            return self.search_past_helper(extended, name, visit);
        }
        self.search_helpers(ty, name, visit)?;
        self.search_past_helper(ty, name, visit)
    }

    fn search_helpers<T>(
        &self,
        ty: TypeId,
        name: Name,
        visit: &mut dyn FnMut(Entries) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.helpers_for(ty).into_iter().try_for_each(|it| self.search_lineage(it, it, name, visit))
    }

    /// The same, without the helper of `ty` itself.
    pub(super) fn search_past_helper<T>(
        &self,
        ty: TypeId,
        name: Name,
        visit: &mut dyn FnMut(Entries) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        for (depth, structure) in self.model.lineage(ty).enumerate() {
            if depth > 0 {
                self.search_helpers(structure.ty, name, visit)?;
            }
            self.offer_members(structure.ty, ty, name, visit)?;
        }
        ControlFlow::Continue(())
    }

    /// The members of `ty` and its ancestors, with no helpers.
    pub fn search_lineage<T>(
        &self,
        ty: TypeId,
        through: TypeId,
        name: Name,
        visit: &mut dyn FnMut(Entries) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        self.model
            .lineage(ty)
            .try_for_each(|each| self.offer_members(each.ty, through, name, visit))
    }

    /// The members that fpc wrongly lets other units see: any method reaches the private and
    /// protected ones of a nested type, and a generic's methods those of every type.
    pub fn overlooked_members(&self, ty: TypeId, name: Name) -> Option<Entries> {
        let model = self.model;
        let in_instance = self.env.types().any(|it| enclosing_instance(model, it).is_some());
        model.lineage(ty).find_map(|owner| {
            let is_nested = matches!(model[owner.ty].path.owner, model::Owner::Type(_));
            let mut entries = owner.members.get(name);
            entries
                .retain(|it| matches!(it.visibility, Visibility::Private | Visibility::Protected));
            let is_seen = in_instance || is_nested && self.env.types().next().is_some();
            (is_seen && !entries.is_empty()).then_some(entries)
        })
    }

    fn offer_members<T>(
        &self,
        owner: TypeId,
        through: TypeId,
        name: Name,
        visit: &mut dyn FnMut(Entries) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let Some(structure) = self.model.structure(owner) else { return ControlFlow::Continue(()) };
        let mut entries = structure.members.get(name);
        entries.retain(|entry| self.can_see(entry.visibility, owner, through));
        if entries.is_empty() { ControlFlow::Continue(()) } else { visit(entries) }
    }

    /// Whether a member of `owner` is visible here, when taken from a value of the type `through`.
    pub fn can_see(&self, visibility: Visibility, owner: TypeId, through: TypeId) -> bool {
        let model = self.model;
        let is_ours = |ty: TypeId| model[ty].path.unit == self.env.module.unit;
        let is_instance = |ty| enclosing_instance(model, ty).is_some();
        // A descendant reaches protected members only through its own line of descent.
        let is_heir = |heir: TypeId| {
            model.descends_from(heir, owner)
                && (model.descends_from(heir, through) || model.descends_from(through, heir))
        };
        let in_heir = || {
            self.env.types().any(|ty| is_heir(ty) || model.extended_type(ty).is_some_and(is_heir))
        };
        match visibility {
            Visibility::Public | Visibility::Published => true,
            Visibility::Private => is_ours(owner) || self.shares_instance(owner, through),
            Visibility::Protected => {
                is_ours(owner)
                    || is_ours(through)
                    || in_heir()
                    || self.shares_instance(owner, through)
                    || self.env.types().any(is_instance) && is_instance(through)
            }
            Visibility::StrictProtected => in_heir(),
            Visibility::StrictPrivate => self.env.types().any(|ty| ty == owner),
        }
    }

    /// An instance of a generic is at home in each unit that specialises it, and so are the
    /// instances that it descends from.
    fn shares_instance(&self, owner: TypeId, through: TypeId) -> bool {
        let (model, generics) = (self.model, &self.generics);
        enclosing_instance(model, owner).is_some()
            && model
                .lineage(through)
                .any(|it| generics.is_made_by(model, it.ty, self.env.module.unit))
    }
}
