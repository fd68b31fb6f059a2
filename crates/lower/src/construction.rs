//! What surrounds the statements of a constructor or destructor.
//!
//! As under fpc, each takes a hidden mode after Self. With nil it runs only its statements, as
//! `inherited` needs. With any other mode, that of a class also makes or frees the instance and
//! calls the hooks. An old-style object's caller allocates and frees it, but a routine that is
//! called through its address can be asked to: System's `construction.inc` lists the modes.

use ir::{Comparison, Item, Symbol, Type, Value};
use model::{Body, Expr, Helper, Lifecycle, Receiver, RoutineKind, StructKind, SystemType, TypeId};

use crate::abi::Abi;
use crate::calls::Invocation;
use crate::lifetimes::has_operators;
use crate::methods::Method;
use crate::places::Place;
use crate::{Lifetime, Lowerer, Table};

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

/// What the start of a constructor or destructor leaves for its end.
pub(crate) struct Begun {
    /// What the statements get as Self.
    pub receiver: Value,
    has_work: Value,
    mode: Value,
    /// The cleanup record of a class's constructor.
    guard: Option<Value>,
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
            && let Some(factory) = self.factory(method, receiver)
        {
            return self.invoke(factory, Some(value), invocation);
        }
        let mode = if lifecycle == Lifecycle::Construct { Mode::Existing } else { Mode::Whole };
        let code = self.method_code(method, receiver, value);
        self.invoke_in_mode(mode, code, value, invocation)
    }

    pub fn invoke_in_mode(
        &mut self,
        mode: Mode,
        code: Value,
        receiver: Value,
        invocation: Invocation,
    ) -> Option<Value> {
        let mode = self.ir.int(Type::Ptr, mode as i64);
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
            let code = self.method_code(method, receiver, address);
            let result = self.invoke_in_mode(Mode::Whole, code, address, invocation);
            // An inherited destructor knows nothing of the later fields.
            let is_inherited = self.model[method.routine].owner_type() != Some(ty);
            if is_inherited && !has_operators(self.model, ty) {
                self.manage(Lifetime::Finalize, ty, address);
            }
            return result;
        }
        self.stamp_object(address, ty);
        let code = self.method_code(method, receiver, address);
        let guard = self.undoing(ty).map(|cleanup| self.push_cleanup(cleanup, address));
        let result = self.invoke(code, Some(address), invocation);
        if let Some(record) = guard {
            self.pop_record(record);
        }
        result.inspect(|&result| self.unstamp_if_failed(address, ty, result))
    }

    /// The cleanup that runs an object's destructor if its constructor raises.
    fn undoing(&mut self, ty: TypeId) -> Option<Value> {
        let model = self.model;
        let destructor = model.plain_destructor(ty)?;
        let function = Lowerer::synthesize(self.emitter, 1, |cleanup| {
            let arguments = [cleanup.ir.parameter(0), cleanup.ir.null()];
            cleanup.call_plain(destructor, &arguments);
        });
        let symbol = Symbol::from(format!("{}$undo", model.routine_symbol(destructor)));
        let unit = self.emitter.unit_name(model[destructor].path.unit);
        self.emitter.define(Item::function(&symbol, unit, function).private());
        Some(self.ir.symbol(symbol))
    }

    /// Emits what comes before the prologue, if the routine has a mode.
    pub fn begin_lifecycle(&mut self, body: &Body, abi: &Abi) -> Option<Begun> {
        let (given, mode) = (self.ir.parameter(abi.receiver?), self.ir.parameter(abi.mode?));
        let (routine, has_work) = (&self.model[body.routine], self.is_true(mode));
        let mut begun = Begun { receiver: given, has_work, mode, guard: None };
        match (routine.kind, routine.receiver) {
            (RoutineKind::Constructor, Receiver::Address(ty)) => {
                let offset = self.vmt_offset(ty);
                begun.receiver = self.unless_nil(mode, given, |this| {
                    this.ask(Helper::BeginObjectConstruction, &[given, mode, offset])
                });
            }
            (RoutineKind::Constructor, _) => {
                let guard = *begun.guard.insert(self.system_slot(SystemType::TCleanupRecord));
                begun.receiver = self.unless_nil(mode, given, |this| {
                    let instance = this.ask(Helper::BeginConstruction, &[guard, given, mode]);
                    this.return_if_nil(instance);
                    instance
                });
            }
            (_, Receiver::Address(_)) => {}
            _ => self.helper(Helper::BeginDestruction, &[given, mode]),
        }
        Some(begun)
    }

    pub fn return_if_nil(&mut self, instance: Value) {
        let is_nil = self.ir.compare_int(Comparison::Eq, instance, 0);
        self.when(is_nil, |this| {
            let results = this.ir.signature().results.clone();
            let zeros: Vec<_> = results.iter().map(|result| this.ir.zero(result.ty)).collect();
            this.ir.ret(&zeros);
        });
    }

    /// Emits what follows the release of the locals. `outcome` is the routine's IR results.
    pub fn end_lifecycle(&mut self, body: &Body, begun: Begun, outcome: &[Value]) {
        let (routine, Begun { receiver, has_work, mode, guard }) =
            (&self.model[body.routine], begun);
        let made = outcome.first().copied().filter(|&it| self.ir.type_of(it) == Type::Ptr);
        let made = made.unwrap_or(receiver);
        self.when(has_work, |this| match (routine.kind, routine.receiver, guard) {
            (_, _, Some(guard)) => this.helper(Helper::EndConstruction, &[guard, made]),
            (RoutineKind::Constructor, Receiver::Address(ty), _) => {
                let (given, offset) = (this.ir.parameter(0), this.vmt_offset(ty));
                this.helper(Helper::EndObjectConstruction, &[given, receiver, made, offset]);
            }
            (_, Receiver::Address(ty), _) => {
                this.manage(Lifetime::Finalize, ty, receiver);
                this.helper(Helper::EndObjectDestruction, &[receiver, mode]);
            }
            _ => {
                let place = body.receiver.map(|variable| this.variable(variable));
                let instance = place.map_or(receiver, |it| this.load(it, TypeId::POINTER));
                this.helper(Helper::EndDestruction, &[instance]);
            }
        });
    }

    fn vmt_offset(&mut self, ty: TypeId) -> Value {
        self.ir.size(self.model.layout(ty).vmt_offset.unwrap_or(0) as i64)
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
