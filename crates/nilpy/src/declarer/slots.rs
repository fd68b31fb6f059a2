//! The type of each variable and field, which is the join of all that is assigned to it.

use model::{FieldId, TypeId};

use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::rewriting::written;
use crate::tables::{Progress, Slot, may_lack};
use crate::types::{ShapeId, Ty};

/// `x = [x]` would otherwise grow for ever.
const DEPTH_LIMIT: usize = 8;

impl<'a> Declarer<'_, 'a> {
    /// The type of something that is read.
    pub fn known_type(&self, slot: Slot<'a>) -> Ty {
        self.inference.slot_type(slot).unwrap_or(Ty::Unknown)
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
        let widened = match self.inference.slot_type(slot) {
            Some(known) if known == ty || !self.inference.is_open(slot) => return known,
            // Such a value cannot be an `object`.
            Some(known @ Ty::Pascal(_)) => return known,
            Some(known) => self.common_type([known, ty]),
            None => ty,
        };
        let widened = match self.types.container(widened) {
            _ if self.types.depth(widened) <= DEPTH_LIMIT => widened,
            Some("list") => self.builtin_type("list", &[Ty::OBJECT]).unwrap_or(Ty::OBJECT),
            _ => Ty::OBJECT,
        };
        self.inference.set_type(slot, widened);
        widened
    }

    /// The `Callable` that the functions of a shape are, as far as is known.
    pub fn signature_of(&self, shape: ShapeId) -> Ty {
        let (shapes, leader) = (&self.inference.shapes, self.inference.shapes.leader(shape));
        let parameters =
            (0..shapes.get(shape).arity()).map(|it| self.known_type(Slot::Parameter(leader, it)));
        self.types
            .callable_type(&parameters.collect::<Vec<_>>(), self.known_type(Slot::Outcome(leader)))
    }

    pub fn retyped<T>(&mut self, name: &str, known: Ty, given: Ty) -> Checked<T> {
        let hint = match (self.types.required(known), self.types.required(given)) {
            (Ty::Int, Ty::Float) | (Ty::Float, Ty::Int) => "write `0.0` or `float(n)` for the int",
            _ => "use another name, or annotate it with a type that holds both",
        };
        let (known, given) = (self.types.describe(known), self.types.describe(given));
        self.error_with(
            format!("`{}` keeps one type: it is `{known}`, not `{given}`", written(name)),
            hint,
        )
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
