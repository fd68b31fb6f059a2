//! Finds an interface of an instance: within it, or through an `implements` property.

use ir::Value;
use model::{Accessor, Property, TypeId, Via};

use crate::abi::Abi;
use crate::methods::Method;
use crate::{Lowerer, methods};

impl Lowerer<'_, '_> {
    /// An instance of `class` as an interface, which borrows the instance.
    pub fn interface_of(&mut self, instance: Value, class: TypeId, interface: TypeId) -> Value {
        let model = self.model;
        let found = model.implementor(class, interface).and_then(|(owner, index)| {
            Some((
                &model.definition(owner)?.implementations.get(index)?.via,
                model.layout(owner).interface_offsets[index],
            ))
        });
        let nil = self.out.ir.null();
        match found {
            Some((Via::Delegate(property), _)) => {
                let (test, property) =
                    (self.out.begin_unless_nil(instance, nil), &model[*property]);
                let mut delegate = self.read_delegate(instance, class, property);
                if model.is_class(property.ty) {
                    delegate = self.interface_of(delegate, property.ty, interface);
                }
                self.out.end_unless_nil(test, delegate)
            }
            Some((_, Some(offset))) => {
                let (inside, is_set) =
                    (self.out.ir.offset(instance, offset as i64), self.out.is_true(instance));
                self.out.ir.select(is_set, inside, nil)
            }
            _ => self
                .out
                .unsupported("converting to an interface that the class does not list", interface),
        }
    }

    fn read_delegate(&mut self, instance: Value, class: TypeId, property: &Property) -> Value {
        let model = self.model;
        let delegate = match &property.read {
            Some(Accessor::Field(field, selectors)) => {
                let offset = model.field_position(*field).offset
                    + model.selected_offset(model[*field].ty, selectors);
                Some(self.out.load_pointer(instance, offset))
            }
            Some(Accessor::Routine(getter)) => {
                let (abi, signature) = (Abi::of_routine(model, *getter), &model[*getter].signature);
                let invocation = self.prepare(abi, signature, property.index.as_slice(), None);
                let getter = Method { routine: *getter, dispatch: true };
                let code =
                    methods::dispatched_code(&mut self.out, &self.flow, getter, class, instance);
                self.invoke(code, Some(instance), invocation)
            }
            _ => None,
        };
        delegate.unwrap_or_else(|| {
            self.out.unsupported("this kind of `implements` property", property.ty)
        })
    }
}
