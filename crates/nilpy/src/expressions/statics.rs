//! Attributes of classes. A subclass has its own if its body declares one, or once the program
//! has assigned it through that subclass.

use model::ExprKind;

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::{ClassId, DefId};
use crate::expressions::{Arguments, Meaning, Value};
use crate::typing::{Slot, Ty};

impl<'a> Checker<'a> {
    pub fn store_static(&mut self, slot: Slot<'a>, value: Value) -> Checked<Ty> {
        let ty = self.widen_slot(slot, value.ty);
        let (place, value) = (self.static_variable(slot, ty), self.fit(slot.name(), value, ty)?);
        self.assign(&place, value);
        self.mark_global(slot, true);
        Ok(ty)
    }

    /// Whether a class that inherits the attribute `declared` has been given its own, and that.
    fn acquired(&mut self, class: ClassId, declared: Slot<'a>) -> Checked<(Value, Value)> {
        let ty = self.known_type(declared)?;
        let pair = self.tuple_type(&[Ty::Bool, ty]);
        let pair = self.static_variable(Slot::Static(class, declared.name()), pair);
        Ok((self.tuple_part(pair.clone(), 0), self.tuple_part(pair, 1)))
    }

    /// An attribute of the class `kind`. `result` is the one that its static type declares.
    pub fn class_attribute(
        &mut self,
        kind: Value,
        name: &'a str,
        mut result: Value,
    ) -> Checked<Value> {
        let Ty::Class(class) = kind.ty else { return Err(Reported) };
        let is_exact = matches!(kind.expr.kind, ExprKind::ClassRef(_));
        let kind = self.repeatable(kind);
        let owner = match self.static_slot(class, name) {
            Some(Slot::Static(owner, _)) => owner,
            _ => class,
        };
        for each in self.descendants(owner) {
            let may_be =
                self.is_subclass(class, each) || !is_exact && self.is_subclass(each, class);
            let Some(slot) = self.static_slot(each, name).filter(|_| may_be) else { continue };
            let test = self.inherits_from(&kind, each)?;
            if slot == Slot::Static(each, name) {
                let own = self.known_type(slot).map(|ty| self.static_variable(slot, ty))?;
                result = self.choose_joined(test, own, result)?;
            } else if self.inference.acquired.contains(name) {
                let (has_own, own) = self.acquired(each, slot)?;
                result = self.choose_joined(self.both(test, has_own.expr), own, result)?;
            }
        }
        Ok(result)
    }

    pub fn store_class_attribute(
        &mut self,
        kind: Value,
        name: &'a str,
        value: Value,
    ) -> Checked<Ty> {
        let Ty::Class(class) = kind.ty else { return Err(Reported) };
        let mut classes = vec![class];
        if !matches!(kind.expr.kind, ExprKind::ClassRef(_)) {
            classes.extend(self.descendants(class));
        }
        let slot = self.static_slot(class, name).ok_or(Reported)?;
        if classes.len() == 1 && slot == Slot::Static(class, name) {
            return self.store_static(slot, value);
        }
        self.inference.acquired.insert(name);
        let (value, kind) = (self.hold(value), self.hold(kind));
        for each in classes {
            let (slot, exact) =
                (self.static_slot(each, name).ok_or(Reported)?, self.class_value(each));
            self.when(self.same_address(kind.expr.clone(), exact.expr), |this| {
                if slot == Slot::Static(each, name) {
                    return this.store_static(slot, value.clone()).map(drop);
                }
                let ty = this.widen_slot(slot, value.ty);
                let ((has_own, own), value) =
                    (this.acquired(each, slot)?, this.fit(name, value.clone(), ty)?);
                this.assign(&own, value);
                this.assign(&has_own, this.boolean(true));
                Ok(())
            })?;
        }
        self.known_type(slot)
    }

    /// Calls a static method of the class `kind`, whose descendants may each have their own.
    pub fn call_static(
        &mut self,
        def: DefId,
        kind: Value,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let Ty::Class(class) = kind.ty else { return Err(Reported) };
        let (kind, arguments) = (self.hold(kind), self.held_arguments(arguments)?);
        let mut result = self.invoke(Meaning::bound(vec![def], None), &arguments, None)?;
        for each in self.overriders(def, class) {
            let exact = self.class_value(each);
            let own = self.member_of(exact, self[def].name())?;
            let (test, own) =
                (self.inherits_from(&kind, each)?, self.invoke(own, &arguments, None)?);
            result = self.choose_joined(test, own, result)?;
        }
        Ok(result)
    }
}
