//! Attributes that a subclass makes something else of: a property in place of a field, or a
//! property, a field or a method in place of an attribute of the class.

use model::StmtKind;

use crate::checker::{Checked, Checker};
use crate::declarations::{ClassId, Member};
use crate::expressions::Value;
use crate::typing::{Slot, Ty};

impl<'a> Checker<'a> {
    fn has_property(&mut self, class: ClassId, name: &str) -> bool {
        matches!(self.member(class, name), Some(Member::Property { .. }))
    }

    /// The descendants that have the property and do not inherit it.
    fn property_holders(&mut self, class: ClassId, name: &str) -> Vec<ClassId> {
        let mut found = self.user_descendants(class);
        found.retain(|&each| {
            self.has_property(each, name)
                && self[each].parent.is_none_or(|parent| !self.has_property(parent, name))
        });
        found
    }

    fn user_descendants(&self, class: ClassId) -> Vec<ClassId> {
        let mut found = if self.is_final(class) { Vec::new() } else { self.descendants(class) };
        found.retain(|&each| self.is_user_class(each));
        found
    }

    fn introduces_field(&mut self, class: ClassId, name: &'a str) -> bool {
        self.field_slot(class, name) == Some(Slot::Field(class, name))
    }

    /// Reads a field, or an attribute of the class. `usual` does so where nothing takes its place.
    pub fn redefinable_attribute(
        &mut self,
        owner: Value,
        class: ClassId,
        name: &'a str,
        usual: impl FnOnce(&mut Self, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        let mut others = Vec::new();
        if self.field_slot(class, name).is_none() {
            others = self.user_descendants(class);
            others.retain(|&each| {
                self.introduces_field(each, name)
                    || matches!(self.own_member(each, name), Some(Member::Methods(_)))
            });
        }
        others.extend(self.property_holders(class, name));
        self.sequence(|this| {
            let owner = if others.is_empty() { owner } else { this.hold(owner) };
            let usual = this.sequence(|this| usual(this, owner.clone()))?;
            others.into_iter().map(Ty::Object).try_fold(usual, |rest, ty| {
                let (test, narrowed) =
                    (this.has_type(&owner, ty)?, this.reinterpret(owner.clone(), ty));
                let own = this.sequence(|this| this.attribute_of(narrowed, name))?;
                this.choose_joined(test, own, rest)
            })
        })
    }

    /// Assigns a field, or calls the setter that a subclass has in its place.
    pub fn store_redefinable(
        &mut self,
        owner: Value,
        class: ClassId,
        slot: Slot<'a>,
        value: Value,
    ) -> Checked<Ty> {
        let holders = self.property_holders(class, slot.name());
        if holders.is_empty() {
            return self.store_field(owner, class, slot, value);
        }
        let (value, owner) = (self.hold(value), self.hold(owner));
        let (mut otherwise, ty) =
            self.block(|this| this.store_field(owner.clone(), class, slot, value.clone()));
        for holder in holders {
            let condition = self.has_type(&owner, Ty::Object(holder))?;
            let narrowed = self.reinterpret(owner.clone(), Ty::Object(holder));
            let (then, outcome) = self.block(|this| match this.member(holder, slot.name()) {
                Some(Member::Property { set: None, .. }) => this.fail_to_set(narrowed, slot.name()),
                _ => this.store_member(narrowed, slot.name(), value.clone()).map(drop),
            });
            outcome?;
            otherwise = self.block(|it| it.emit(StmtKind::If { condition, then, otherwise })).0;
        }
        self.emit_all(otherwise);
        ty
    }

    /// A call through `class` would miss what a subclass assigns under the method's name.
    pub fn check_method_is_kept(&mut self, class: ClassId, name: &'a str) -> Checked<()> {
        match self.user_descendants(class).into_iter().find(|&it| self.introduces_field(it, name)) {
            Some(each) => self.unsupported(
                &format!("a method that `{}` replaces by an attribute", self[each].name),
                "override it with `def`",
            ),
            None => Ok(()),
        }
    }
}
