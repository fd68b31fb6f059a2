//! Calls of constructors and destructors.
//!
//! As under fpc, each takes a hidden mode after Self. With nil it runs only its statements, as
//! `inherited` needs. With any other mode, that of a class also makes or frees the instance and
//! calls the hooks. An old-style object's caller allocates and frees it, but a routine that is
//! called through its address can be asked to: System's `construction.inc` lists the modes.

use ir::{Item, Symbol, Type, Value};
use model::{Expr, Lifecycle, StructKind, TypeId};

use crate::calls::Invocation;
use crate::coder::lifetimes::has_operators;
use crate::coder::memory::Place;
use crate::coder::{Coder, chain, lifetimes};
use crate::methods::Method;
use crate::{Lifetime, Lowerer, Table, factories, methods};

/// The modes of a class's constructor or destructor.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    /// Only the statements run.
    Chained = 0,
    /// A constructor gets a class as Self. A destructor does all that `Free` does.
    Whole = 1,
    /// A constructor gets an instance, which it destroys if it raises.
    Existing = -1,
}

impl Lowerer<'_, '_> {
    /// The receiver comes with what it evaluated to.
    pub fn call_in_lifecycle(
        &mut self,
        lifecycle: Lifecycle,
        method: Method,
        (receiver, value): (&Expr, Value),
        invocation: Invocation,
    ) -> Option<Value> {
        if self.model.struct_kind(receiver.ty) == Some(StructKind::Object) {
            return self.call_on_object(lifecycle, method, (receiver, value), invocation);
        }
        if lifecycle == Lifecycle::Allocate
            && let Some(factory) = factories::code_for(&mut self.out, method, receiver)
        {
            return self.invoke(factory, Some(value), invocation);
        }
        let mode = if lifecycle == Lifecycle::Construct { Mode::Existing } else { Mode::Whole };
        let code = methods::code(&mut self.out, &self.flow, method, receiver, value);
        self.invoke_in_mode(mode, code, value, invocation)
    }

    fn invoke_in_mode(
        &mut self,
        mode: Mode,
        code: Value,
        receiver: Value,
        invocation: Invocation,
    ) -> Option<Value> {
        let mode = self.out.ir.int(Type::Ptr, mode as i64);
        self.invoke(code, Some(receiver), invocation.with_mode(mode))
    }

    fn call_on_object(
        &mut self,
        lifecycle: Lifecycle,
        method: Method,
        (receiver, address): (&Expr, Value),
        invocation: Invocation,
    ) -> Option<Value> {
        let ty = receiver.ty;
        if lifecycle == Lifecycle::Destroy {
            let code = methods::code(&mut self.out, &self.flow, method, receiver, address);
            let result = self.invoke_in_mode(Mode::Whole, code, address, invocation);
            // An inherited destructor knows nothing of the later fields.
            let is_inherited = self.model[method.routine].owner_type() != Some(ty);
            if is_inherited && !has_operators(self.model, ty) {
                lifetimes::manage(&mut self.out, Lifetime::Finalize, ty, address);
            }
            return result;
        }
        stamp_object(&mut self.out, address, ty);
        let code = methods::code(&mut self.out, &self.flow, method, receiver, address);
        let guard = undoing(&mut self.out, ty)
            .map(|cleanup| chain::push_cleanup(&mut self.out, cleanup, address));
        let result = self.invoke(code, Some(address), invocation);
        if let Some(record) = guard {
            chain::pop_record(&mut self.out, record);
        }
        result.inspect(|&result| unstamp_if_failed(&mut self.out, address, ty, result))
    }
}

/// The cleanup that runs an object's destructor if its constructor raises.
fn undoing(out: &mut Coder, ty: TypeId) -> Option<Value> {
    let model = out.model;
    let destructor = model.plain_destructor(ty)?;
    let function = Coder::synthesize(out.emitter, 1, |out| {
        let arguments = [out.ir.parameter(0), out.ir.null()];
        out.call_plain(destructor, &arguments);
    });
    let symbol = Symbol::from(format!("{}$undo", model.routine_symbol(destructor)));
    let unit = out.emitter.unit_name(model[destructor].path.unit);
    out.emitter.define(Item::function(&symbol, unit, function).private());
    Some(out.ir.symbol(symbol))
}

/// An old-style object whose constructor called `Fail` has no VMT.
fn unstamp_if_failed(out: &mut Coder, address: Value, ty: TypeId, result: Value) {
    let Some(offset) = out.model.layout(ty).vmt_offset else { return };
    let place = out.place_at(Place::new(address, 1, ir::Alias::Any), offset);
    let has_succeeded = out.is_true(result);
    let (has_failed, nil) = (out.ir.not(has_succeeded), out.ir.null());
    out.when(has_failed, |out| out.store(place, nil));
}

/// Clears an old-style object and gives it its VMT.
fn stamp_object(out: &mut Coder, address: Value, ty: TypeId) {
    let layout = out.model.layout(ty);
    out.zero_fill(address, layout.size, 1);
    if let Some(offset) = layout.vmt_offset {
        let place = out.place_at(Place::new(address, layout.align, ir::Alias::Any), offset);
        let vmt = out.table(Table::Vmt(ty));
        out.store(place, vmt);
    }
}
