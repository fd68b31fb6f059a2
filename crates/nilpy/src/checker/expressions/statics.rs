//! Attributes of classes. A subclass has its own if its body declares one, or once the program
//! has assigned it through that subclass.

use model::ExprKind;

use crate::builder::{both, same_address};
use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning};
use crate::errors::{Checked, Reported};
use crate::tables::{DefId, Slot};
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    pub fn store_static(&mut self, slot: Slot<'a>, value: Value) -> Checked<Ty> {
        let ty = self.declarer().widen_slot(slot, value.ty);
        let value = self.fit(slot, value, ty).map(|it| self.as_shared(slot, it))?;
        let place = self.static_variable(slot, ty);
        self.code.assign(&place, value);
        self.mark_global(slot, true);
        Ok(ty)
    }

    pub(super) fn read_static(&mut self, slot: Slot<'a>) -> Value {
        let ty = self.declarer().known_type(slot);
        let stored = self.static_variable(slot, ty);
        self.shared_value(slot, stored)
    }

    /// Whether a class that inherits the attribute `declared` has been given its own, and that.
    fn acquired(&mut self, class: ClassId, declared: Slot<'a>) -> Checked<(Value, Value)> {
        let ty = self.declarer().known_type(declared);
        let pair = self.types.tuple_type(&[Ty::Bool, ty]);
        let pair = self.static_variable(Slot::Static(class, declared.name()), pair);
        Ok((self.code.tuple_part(pair.clone(), 0), self.code.tuple_part(pair, 1)))
    }

    /// An attribute of the class `kind`. `result` is the one that its static type declares.
    pub(super) fn class_attribute(
        &mut self,
        kind: Value,
        name: &'a str,
        mut result: Value,
    ) -> Checked<Value> {
        let Ty::Class(class) = kind.ty else { return Err(Reported) };
        let is_exact = matches!(kind.expr.kind, ExprKind::ClassRef(_));
        let kind = self.code.repeatable(kind);
        let owner = match self.declarer().static_slot(class, name) {
            Some(Slot::Static(owner, _)) => owner,
            _ => class,
        };
        for each in self.types.descendants(owner) {
            let may_be = self.types.is_subclass(class, each)
                || !is_exact && self.types.is_subclass(each, class);
            let Some(slot) = self.declarer().static_slot(each, name).filter(|_| may_be) else {
                continue;
            };
            let test = self.inherits_from(&kind, each)?;
            if slot == Slot::Static(each, name) {
                let own = self.read_static(slot);
                result = self.choose_joined(test, own, result)?;
            } else if self.inference.is_acquired(name) {
                let (has_own, own) = self.acquired(each, slot)?;
                result = self.choose_joined(both(test, has_own.expr), own, result)?;
            }
        }
        Ok(result)
    }

    pub(super) fn store_class_attribute(
        &mut self,
        kind: Value,
        name: &'a str,
        value: Value,
    ) -> Checked<Ty> {
        let Ty::Class(class) = kind.ty else { return Err(Reported) };
        let mut classes = vec![class];
        if !matches!(kind.expr.kind, ExprKind::ClassRef(_)) {
            classes.extend(self.types.descendants(class));
        }
        let slot = self.declarer().static_slot(class, name).ok_or(Reported)?;
        if classes.len() == 1 && slot == Slot::Static(class, name) {
            return self.store_static(slot, value);
        }
        self.inference.note_acquired(name);
        let (value, kind) = (self.code.hold(value), self.code.hold(kind));
        for each in classes {
            let (slot, exact) = (
                self.declarer().static_slot(each, name).ok_or(Reported)?,
                self.code.class_value(each),
            );
            self.when(same_address(kind.expr.clone(), exact.expr), |this| {
                if slot == Slot::Static(each, name) {
                    return this.store_static(slot, value.clone()).map(drop);
                }
                let ty = this.declarer().widen_slot(slot, value.ty);
                let ((has_own, own), value) =
                    (this.acquired(each, slot)?, this.fit(slot, value.clone(), ty)?);
                this.code.assign(&own, value);
                this.code.assign(&has_own, this.code.boolean(true));
                Ok(())
            })?;
        }
        Ok(self.declarer().known_type(slot))
    }

    /// Calls a static method of the class `kind`, whose descendants may each have their own.
    pub(super) fn call_static(
        &mut self,
        def: DefId,
        kind: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let Ty::Class(class) = kind.ty else { return Err(Reported) };
        let (kind, arguments) = (self.code.hold(kind), self.held_arguments(arguments)?);
        let mut result = self.invoke(Meaning::bound(vec![def], None), &arguments, None)?;
        for each in self.classes.overriders(self.defs[def].name(), class) {
            let exact = self.code.class_value(each);
            let own = self.member_of(exact, self.defs[def].name())?;
            let (test, own) =
                (self.inherits_from(&kind, each)?, self.invoke(own, &arguments, None)?);
            result = self.choose_joined(test, own, result)?;
        }
        Ok(result)
    }
}
