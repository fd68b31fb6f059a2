//! What surrounds the call of a constructor or destructor.
//!
//! A constructor holds only its own statements. Its caller allocates the instance, and links a
//! cleanup record that destroys the instance if the constructor raises.

use ir::Value;
use model::{Expr, Lifecycle, StructKind, TypeId};

use crate::calls::Invocation;
use crate::methods::Method;
use crate::places::Place;
use crate::{Lifetime, Lowerer, Table};

impl Lowerer<'_, '_> {
    /// The receiver comes with what it evaluated to.
    pub fn call_in_lifecycle(
        &mut self,
        lifecycle: Lifecycle,
        method: Method,
        (receiver, value): (&Expr, Value),
        invocation: Invocation,
    ) -> Option<Value> {
        let is_object = self.model.struct_kind(receiver.ty) == Some(StructKind::Object);
        if is_object && lifecycle == Lifecycle::Construct {
            self.stamp_object(value, receiver.ty);
        }
        if lifecycle == Lifecycle::Allocate
            && let Some(factory) = self.factory(method, receiver)
        {
            return self.invoke(factory, Some(value), invocation);
        }
        let code = self.method_code(method, receiver, value);
        match lifecycle {
            Lifecycle::Allocate => return self.allocate(value, code, invocation),
            Lifecycle::Construct if self.model.is_class(receiver.ty) => {
                return self.construct(value, code, invocation);
            }
            Lifecycle::Destroy if !is_object => self.helper("BeginDestruction", &[value]),
            _ => {}
        }
        let result = self.invoke(code, Some(value), invocation);
        match (lifecycle, result) {
            (Lifecycle::Destroy, _) if is_object => {
                self.manage(Lifetime::Finalize, receiver.ty, value)
            }
            (Lifecycle::Construct, Some(result)) if is_object => {
                self.unstamp_if_failed(value, receiver.ty, result)
            }
            (Lifecycle::Destroy, _) => self.helper("EndDestruction", &[value]),

            _ => {}
        }
        result
    }

    fn allocate(
        &mut self,
        class: Value,
        constructor: Value,
        invocation: Invocation,
    ) -> Option<Value> {
        let record = self.system_slot("TCleanupRecord");
        let instance = self.ask("BeginConstruction", &[record, class]);
        self.finish_construction(record, instance, constructor, invocation)
    }

    /// Runs a constructor under guard: if it fails, the instance is freed, even one that existed before.
    pub fn construct(
        &mut self,
        instance: Value,
        constructor: Value,
        invocation: Invocation,
    ) -> Option<Value> {
        let record = self.system_slot("TCleanupRecord");
        self.helper("GuardConstruction", &[record, instance]);
        self.finish_construction(record, instance, constructor, invocation)
    }

    fn finish_construction(
        &mut self,
        record: Value,
        instance: Value,
        constructor: Value,
        invocation: Invocation,
    ) -> Option<Value> {
        self.fence();
        let result = self.invoke(constructor, Some(instance), invocation)?;
        self.fence();
        self.helper("EndConstruction", &[record, result]);
        Some(result)
    }

    /// An old-style object whose constructor called `Fail` has no VMT.
    fn unstamp_if_failed(&mut self, address: Value, ty: TypeId, result: Value) {
        let Some(offset) = self.model.layout(ty).vmt_offset else { return };
        let place = self.place_at(Place::new(address, 1, ir::Alias::Any), offset);
        let has_succeeded = self.is_true(result);
        let (has_failed, nil) = (self.ir.not(has_succeeded), self.ir.null());
        self.when(has_failed, |this| this.store(place, nil));
    }

    /// Clears an old-style object and gives it its VMT.
    fn stamp_object(&mut self, address: Value, ty: TypeId) {
        let layout = self.model.layout(ty);
        self.zero_fill(address, layout.size, 1);
        if let Some(offset) = layout.vmt_offset {
            let place = self.place_at(Place::new(address, layout.align, ir::Alias::Any), offset);
            let vmt = self.table(Table::Vmt(ty));
            self.store(place, vmt);
        }
    }
}
