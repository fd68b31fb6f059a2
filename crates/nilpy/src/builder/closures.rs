//! The inside of a closure: what it captures, and what it is given.

use model::{Closure, Owner, Path, RoutineId, UnitId};

use crate::LAYER;
use crate::builder::Builder;
use crate::scan::Scan;
use crate::tables::Site;
use crate::types::{Ty, Value};

impl<'a> Builder<'a> {
    /// Opens the frame of a closure of the type `ty`, whose code overrides `invoke`.
    pub fn open_closure(&mut self, unit: UnitId, ty: Ty, invoke: RoutineId, scan: Scan<'a>) {
        self.frame_mut().closure_count += 1;
        let (outer, name) = (self.frame(), self.model.names.intern("closure"));
        let path =
            Path::new(unit, Owner::Routine(outer.routine()), Some(name), outer.closure_count);
        let (closure, body) = Closure::open(self.model, LAYER, path, invoke, self.at);
        let result = match ty {
            Ty::Callable(row) => self.types.signature(row).1,
            _ => Ty::None,
        };
        let (key, narrowed) = (Site(self.at, outer.key.1), outer.flow.narrowed.clone());
        let first_read = outer.first_read;
        let frame = self.open_frame(body, key, scan, result);
        (frame.closure, frame.flow.narrowed, frame.first_read) =
            (Some(closure), narrowed, first_read);
    }

    /// The closure that is being checked, as a value of its type.
    pub fn own_closure(&mut self, ty: Ty) -> Value {
        let this = self.frame().closure.as_ref().expect("a closure is being checked").this();
        self.reinterpret(Value::new(this, ty), ty)
    }

    /// Keeps a value of the enclosing routine in the closure that is being checked.
    pub fn capture(&mut self, value: Value) -> Value {
        let model = self.model;
        let closure = self.frame_mut().closure.as_mut().expect("a closure is being checked");
        Value::new(closure.capture(model, "captured", value.expr), value.ty)
    }

    pub fn closure_arguments(&mut self, types: &[Ty]) -> Vec<Value> {
        let variables = self.frame().body.parameters.clone();
        let arguments =
            variables.into_iter().zip(types).map(|(variable, &ty)| self.given(variable, ty));
        arguments.collect()
    }
}
