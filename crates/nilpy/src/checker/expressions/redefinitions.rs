//! Attributes that a subclass makes something else of: a property in place of a field, or a
//! property, a field or a method in place of an attribute of the class.

use model::StmtKind;

use crate::checker::Checker;
use crate::errors::Checked;
use crate::tables::{Member, Slot};
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    /// Reads a field, or an attribute of the class. `usual` does so where nothing takes its place.
    pub(super) fn redefinable_attribute(
        &mut self,
        owner: Value,
        class: ClassId,
        name: &'a str,
        usual: impl FnOnce(&mut Self, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        let mut others = Vec::new();
        if self.declarer().field_slot(class, name).is_none() {
            others = self.types.user_descendants(class);
            others.retain(|&each| {
                self.declarer().introduces_field(each, name)
                    || matches!(self.classes.own_member(each, name), Some(Member::Methods(_)))
            });
        }
        others.extend(self.declarer().property_holders(class, name));
        self.sequence(|this| {
            let owner = if others.is_empty() { owner } else { this.code.hold(owner) };
            let usual = this.sequence(|this| usual(this, owner.clone()))?;
            others.into_iter().map(Ty::Object).try_fold(usual, |rest, ty| {
                let (test, narrowed) =
                    (this.has_type(&owner, ty)?, this.code.reinterpret(owner.clone(), ty));
                let own = this.sequence(|this| this.attribute_of(narrowed, name))?;
                this.choose_joined(test, own, rest)
            })
        })
    }

    /// What is read while a field is not assigned: a method of its name, or what `__getattr__` gives.
    pub(super) fn instead_of_field(
        &mut self,
        owner: &Value,
        class: ClassId,
        slot: Slot<'a>,
    ) -> Checked<Option<Value>> {
        let (owner, name) = (owner.clone(), slot.name());
        let has_hook = self.declarer().method_of(owner.ty, "__getattr__").is_some();
        match self.declarer().member(class, name) {
            _ if self.classes.hides_static(slot) => Ok(None),
            Some(method @ Member::Methods(_)) => self
                .sequence(|this| {
                    this.bind_member(method, owner, false).and_then(|it| this.materialize(it, None))
                })
                .map(Some),
            _ if has_hook => self
                .sequence(|this| this.call_method(owner, "__getattr__", vec![this.code.text(name)]))
                .map(Some),
            _ => Ok(None),
        }
    }

    /// Assigns a field, or calls the setter that a subclass has in its place.
    pub(super) fn store_redefinable(
        &mut self,
        owner: Value,
        class: ClassId,
        slot: Slot<'a>,
        value: Value,
    ) -> Checked<Ty> {
        let holders = self.declarer().property_holders(class, slot.name());
        if holders.is_empty() {
            return self.store_field(owner, class, slot, value);
        }
        let (value, owner) = (self.code.hold(value), self.code.hold(owner));
        let (mut otherwise, ty) =
            self.block(|this| this.store_field(owner.clone(), class, slot, value.clone()));
        for holder in holders {
            let condition = self.has_type(&owner, Ty::Object(holder))?;
            let narrowed = self.code.reinterpret(owner.clone(), Ty::Object(holder));
            let (then, outcome) =
                self.block(|this| match this.declarer().member(holder, slot.name()) {
                    Some(Member::Property { set: None, .. }) => {
                        this.fail_to_set(narrowed, slot.name())
                    }
                    _ => this.store_member(narrowed, slot.name(), value.clone()).map(drop),
                });
            outcome?;
            otherwise =
                self.block(|it| it.code.emit(StmtKind::If { condition, then, otherwise })).0;
        }
        self.code.emit_all(otherwise);
        ty
    }
}
