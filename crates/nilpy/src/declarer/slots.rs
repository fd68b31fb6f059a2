//! The type of each variable and field, which is the join of all that is assigned to it.

use model::{FieldId, TypeId};

use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::{Progress, Slot, may_lack};
use crate::types::Ty;

/// `x = [x]` would otherwise grow for ever.
const DEPTH_LIMIT: usize = 12;

impl<'a> Declarer<'_, 'a> {
    /// The type of something that is read.
    pub fn known_type(&mut self, slot: Slot<'a>) -> Checked<Ty> {
        match self.inference.slot_type(slot) {
            Some(ty) => Ok(ty),
            None => self.error_if_first(
                format!("`{}` is used, but never given a value", slot.name()),
                "assign it first, or annotate it",
            ),
        }
    }

    pub fn annotate_slot(&mut self, slot: Slot<'a>, ty: Ty) -> Checked<()> {
        let known = self.inference.slot_type(slot);
        if let Some(known) = known.filter(|&it| it != ty && self.inference.is_settled(slot)) {
            return self.retyped(slot.name(), known, ty);
        }
        self.inference.settle(slot, ty);
        Ok(())
    }

    /// Notes that a slot is given a value of the type `ty`, and returns the slot's type.
    pub fn widen_slot(&mut self, slot: Slot<'a>, ty: Ty) -> Ty {
        let known = self.inference.slot_type(slot);
        let is_open = self.inference.is_running() && !self.inference.is_settled(slot);
        let widened = match known {
            Some(known) if !is_open => return known,
            Some(known) => self
                .join(known, ty)
                .filter(|&it| self.types.depth(it) <= DEPTH_LIMIT)
                .unwrap_or(known),
            None => ty,
        };
        self.inference.set_type(slot, widened);
        widened
    }

    pub fn retyped<T>(&mut self, name: &str, known: Ty, given: Ty) -> Checked<T> {
        let hint = match (self.types.required(known), self.types.required(given)) {
            (Ty::Int, Ty::Float) | (Ty::Float, Ty::Int) => "write `0.0` or `float(n)` for the int",
            _ => "use another name, or annotate it with a type that holds both",
        };
        let (known, given) = (self.types.describe(known), self.types.describe(given));
        self.error_with(format!("`{name}` keeps one type: it is `{known}`, not `{given}`"), hint)
    }

    pub fn model_field(&mut self, slot: Slot<'a>, ty: Ty) -> FieldId {
        let stored = self.layout.stored(ty);
        self.places.field(self.classes, slot, stored)
    }

    /// The field's flag, if it needs one.
    pub fn assigned_flag(&mut self, field: Slot<'a>) -> Option<FieldId> {
        let Slot::Field(class, name) = field else { return None };
        let flag = Slot::Static(class, name);
        // Pascal code assigns fields without setting flags, and expects its own layout.
        let is_unsure =
            || !self.program.is_mixed && may_lack(self.types, self.classes, self.defs, class, name);
        let has_flag = self.places.has_field(flag, TypeId::BOOLEAN)
            || self.classes[class].progress < Progress::Defined
                && (self.classes.hides_static(field) || is_unsure());
        has_flag.then(|| self.places.field(self.classes, flag, TypeId::BOOLEAN))
    }
}
