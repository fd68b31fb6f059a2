//! Finds a method's code, and the interfaces of an instance.
//!
//! An instance, and an interface reference, point to a word that points to their table of
//! methods. Where nothing can override the method, the call is direct.

use ir::Value;
use model::{Accessor, Expr, ExprKind, Property, RoutineFlags, RoutineId, StructKind, TypeId, Via};

use crate::Lowerer;
use crate::abi::Abi;
use crate::places::Place;

#[derive(Clone, Copy)]
pub(crate) struct Method {
    pub routine: RoutineId,
    /// The code comes from the receiver's table.
    pub dispatch: bool,
}

impl Lowerer<'_, '_> {
    /// The table of `value`: an instance, an interface, a class reference, or the address of an
    /// old-style object.
    pub fn vmt_of(&mut self, value: Value, ty: TypeId) -> Value {
        let offset = match self.model.struct_kind(ty) {
            None => return value,
            Some(StructKind::Object) => self.model.layout(ty).vmt_offset.unwrap_or(0),
            Some(_) => 0,
        };
        let instance = Place::local(value, self.word).volatile(self.flow.catches());
        let place = self.place_at(instance, offset);
        self.load(place, TypeId::POINTER)
    }

    /// The code of a method, given the receiver and what it evaluated to.
    pub fn method_code(&mut self, method: Method, receiver: &Expr, value: Value) -> Value {
        match receiver.kind {
            ExprKind::ClassRef(class) if method.dispatch && !self.can_be_patched(method) => {
                self.routine_code(self.override_in(class, method.routine))
            }
            _ => self.dispatched_code(method, receiver.ty, value),
        }
    }

    /// On bare metal a VMT lies in ROM.
    fn can_be_patched(&self, method: Method) -> bool {
        !self.model.target.bare_metal && self.model.slot_of(method.routine).is_some()
    }

    /// What a class has in a method's slot.
    pub fn override_in(&self, class: TypeId, method: RoutineId) -> RoutineId {
        let held = self.model.slot_of(method).and_then(|slot| self.model.slots(class).get(slot));
        held.copied().unwrap_or(method)
    }

    pub fn dispatched_code(
        &mut self,
        Method { routine, dispatch }: Method,
        ty: TypeId,
        value: Value,
    ) -> Value {
        let is_final = self.model[routine].flags().contains(RoutineFlags::FINAL);
        match self.model.slot_offset(routine).filter(|_| dispatch && !is_final) {
            Some(offset) => {
                let table = Place::local(self.vmt_of(value, ty), self.word);
                let slot = self.place_at(table, offset);
                self.load(slot, TypeId::POINTER)
            }
            None if dispatch && !is_final => self.ir.symbol(self.emitter.unslotted(routine)),
            None => self.routine_code(routine),
        }
    }

    /// A method pointer's code and Self.
    pub fn bind(&mut self, receiver: &Expr, routine: RoutineId, dispatch: bool) -> (Value, Value) {
        let value = self.receiver(routine, receiver);
        (self.method_code(Method { routine, dispatch }, receiver, value), value)
    }

    /// An instance of `class` as an interface, which borrows the instance.
    pub fn interface_of(&mut self, instance: Value, class: TypeId, interface: TypeId) -> Value {
        let model = self.model;
        let found = model.implementor(class, interface).and_then(|(owner, index)| {
            Some((
                &model.definition(owner)?.implementations.get(index)?.via,
                model.layout(owner).interface_offsets[index],
            ))
        });
        let nil = self.ir.null();
        match found {
            Some((Via::Delegate(property), _)) => self.unless_nil(instance, nil, |this| {
                let property = &model[*property];
                let delegate = this.read_delegate(instance, class, property);
                match model.is_class(property.ty) {
                    true => this.interface_of(delegate, property.ty, interface),
                    false => delegate,
                }
            }),
            Some((_, Some(offset))) => {
                let (inside, is_set) =
                    (self.ir.offset(instance, offset as i64), self.is_true(instance));
                self.ir.select(is_set, inside, nil)
            }
            _ => self
                .unsupported("converting to an interface that the class does not list", interface),
        }
    }

    fn read_delegate(&mut self, instance: Value, class: TypeId, property: &Property) -> Value {
        let model = self.model;
        let delegate = match &property.read {
            Some(Accessor::Field(field, selectors)) => {
                let offset = model.field_position(*field).offset
                    + model.selected_offset(model[*field].ty, selectors);
                Some(self.load_pointer(instance, offset))
            }
            Some(Accessor::Routine(getter)) => {
                let (abi, signature) = (Abi::of_routine(model, *getter), &model[*getter].signature);
                let invocation = self.prepare(abi, signature, property.index.as_slice(), None);
                let code = self.dispatched_code(
                    Method { routine: *getter, dispatch: true },
                    class,
                    instance,
                );
                self.invoke(code, Some(instance), invocation)
            }
            _ => None,
        };
        delegate
            .unwrap_or_else(|| self.unsupported("this kind of `implements` property", property.ty))
    }
}
