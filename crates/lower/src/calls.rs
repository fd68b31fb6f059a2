//! Calls, in the order that fpc evaluates them: a receiver that itself calls something, then such
//! arguments from right to left, then whatever only reads variables. A managed variable that is
//! passed as `out` is emptied before all arguments.

use ir::{Type, Value};
use model::{
    Call, Callee, Code, Expr, Helper, Lifecycle, Model, Parameter, ParameterMode, Receiver,
    RoutineId, Signature, TypeId,
};
use smallvec::{SmallVec, smallvec};

use crate::abi::{Abi, Argument, Return, Transfer, widened};
use crate::coder::lifetimes;
use crate::coder::memory::Place;
use crate::guesses::Callees;
use crate::methods::Method;
use crate::places::Intent;
use crate::representation::{is_open_array, is_signed};
use crate::{Lifetime, Lowerer, guesses, methods, pieces};

/// A call whose arguments are evaluated.
pub(crate) struct Invocation {
    abi: Abi,
    values: SmallVec<[Value; 8]>,
    result: TypeId,
    /// Where a result that is managed, or no scalar, goes.
    destination: Option<Place>,
}

impl Invocation {
    /// For a constructor or destructor.
    pub fn with_mode(mut self, mode: Value) -> Invocation {
        if let Some(index) = self.abi.mode {
            self.values[index] = mode;
        }
        self
    }
}

/// What a call is made on.
#[derive(Clone, Copy)]
struct Subject {
    /// Known only for a procedural value.
    code: Option<Value>,
    /// Self, or a nested routine's frame.
    context: Option<Value>,
}

fn emptied_type(argument: &Expr, parameter: &Parameter) -> TypeId {
    if parameter.ty == TypeId::VOID { argument.ty } else { parameter.ty }
}

impl Lowerer<'_, '_> {
    /// Gives a scalar result. Any other goes to `destination`.
    pub fn call(&mut self, call: &Call, ty: TypeId, destination: Option<Place>) -> Option<Value> {
        let model = self.model;
        let (routine, abi, signature, subject) = match &call.callee {
            Callee::Direct(routine) | Callee::Virtual(routine) => {
                if let Some(Code::Intrinsic(name)) = model[*routine].code() {
                    return self.intrinsic(name, &call.arguments, ty);
                }
                let abi = Abi::of_routine(model, *routine);
                (Some(*routine), abi, &model[*routine].signature, call.receiver.as_ref())
            }
            Callee::Pointer(code) => {
                let procedure = model.procedure(code.ty)?;
                (None, Abi::of_procedure(model, procedure), &procedure.signature, Some(code))
            }
        };
        let early = subject.is_some_and(Expr::has_effects).then(|| self.subject(call));
        let invocation = self.prepare(abi, signature, &call.arguments, destination);
        let Subject { code, context } = early.unwrap_or_else(|| self.subject(call));
        if let Some(routine) = routine {
            self.flow.guard.note_call(&self.out, routine, call);
        }
        let result = match (routine, call.receiver.as_ref().zip(context)) {
            (Some(method), Some((receiver, value))) => {
                let method =
                    Method { routine: method, dispatch: matches!(call.callee, Callee::Virtual(_)) };
                match call.lifecycle {
                    Lifecycle::Plain => {
                        let code =
                            methods::code(&mut self.out, &self.flow, method, receiver, value);
                        let callees = Callees::Method(receiver.ty, method.routine);
                        guesses::note_indirect_call(&mut self.out, &self.flow, code, callees);
                        self.invoke(code, context, invocation)
                    }
                    lifecycle => {
                        self.call_in_lifecycle(lifecycle, method, (receiver, value), invocation)
                    }
                }
            }
            (Some(routine), None) => {
                let code = self.out.routine_code(routine);
                self.invoke(code, context, invocation)
            }
            (None, _) => {
                let (code, callees) = (code?, Callees::Procedure(subject?.ty));
                guesses::note_indirect_call(&mut self.out, &self.flow, code, callees);
                self.invoke(code, context, invocation)
            }
        };
        let value = result.filter(|_| ty != TypeId::VOID)?;
        // A routine that only reads would be dropped, or put off until its result is needed.
        let value = if self.flow.catches_once() {
            self.out.pinned(value)
        } else {
            self.floats().at_once(value)
        };
        Some(self.out.fit(value, self.out.scalar_type(ty), false))
    }

    fn subject(&mut self, call: &Call) -> Subject {
        let (code, context) = match (&call.callee, &call.receiver) {
            (Callee::Pointer(code), _) if self.out.is_scalar(code.ty) => {
                (Some(self.scalar(code)), None)
            }
            (Callee::Pointer(code), _) => {
                let (code, context) = self.unpair(code);
                (Some(code), Some(context))
            }
            (Callee::Direct(method) | Callee::Virtual(method), Some(receiver)) => {
                (None, Some(self.receiver(*method, receiver)))
            }
            (Callee::Direct(routine) | Callee::Virtual(routine), None) => {
                (None, Some(self.variables.frame_for(&mut self.out, *routine)))
            }
        };
        Subject { code, context }
    }

    /// What a method gets as Self.
    pub fn receiver(&mut self, method: RoutineId, receiver: &Expr) -> Value {
        match self.model[method].receiver {
            Receiver::Address(_) => self.place_for(receiver, Intent::Write).address,
            _ => self.reference(receiver),
        }
    }

    pub fn prepare(
        &mut self,
        abi: Abi,
        signature: &Signature,
        arguments: &[Expr],
        destination: Option<Place>,
    ) -> Invocation {
        let fixed = abi.signature.parameters.len();
        let extra = arguments.len().saturating_sub(signature.parameters.len());
        let mut values: SmallVec<[Value; 8]> = smallvec![self.out.ir.null(); fixed + extra];
        let mut order: SmallVec<[usize; 8]> = (0..arguments.len()).rev().collect();
        if order.len() > 1 {
            order.sort_by_cached_key(|&index| !arguments[index].has_effects());
        }
        for (argument, parameter) in arguments.iter().zip(&signature.parameters) {
            if is_emptied_early(self.model, argument, parameter) {
                let place = self.place_for(argument, Intent::Write);
                let ty = emptied_type(argument, parameter);
                lifetimes::manage(&mut self.out, Lifetime::Finalize, ty, place.address);
            }
        }
        for index in order {
            let argument = &arguments[index];
            match signature.parameters.get(index) {
                Some(parameter) => {
                    let plan = &abi.arguments[index];
                    self.pass(argument, parameter, plan, &mut values[plan.index..]);
                }
                None => {
                    values[fixed + index - signature.parameters.len()] = self.promoted(argument)
                }
            }
        }
        Invocation { abi, values, result: signature.result, destination }
    }

    fn promoted(&mut self, argument: &Expr) -> Value {
        let value = self.reference(argument);
        self.out.fit(value, widened(self.out.ir.type_of(value)), is_signed(self.model, argument.ty))
    }

    /// Fills the IR arguments of one parameter, which `values` starts with.
    fn pass(
        &mut self,
        argument: &Expr,
        parameter: &Parameter,
        plan: &Argument,
        values: &mut [Value],
    ) {
        let ty = parameter.ty;
        match &plan.transfer {
            Transfer::Scalar => {
                let value = self.scalar(argument);
                let value = self.floats().stored(value, argument);
                let value = self.floats().behind_guard(value);
                values[0] = self.out.fit(
                    value,
                    widened(self.out.scalar_type(ty)),
                    is_signed(self.model, ty),
                );
            }
            Transfer::Address if is_open_array(self.model, ty) => {
                let array = self.open_array(argument);
                values[0] = array.first;
                if plan.has_bound {
                    values[1] = array.high;
                }
                if let Some(element) =
                    self.model.element(ty).filter(|_| parameter.mode == ParameterMode::Out)
                {
                    lifetimes::manage_all(&mut self.out, Lifetime::Finalize, element, array);
                }
            }
            Transfer::Address | Transfer::Stack => {
                values[0] = self.argument_address(argument, parameter);
                if plan.has_bound {
                    values[1] = self.capacity(argument);
                }
            }
            Transfer::CallerCopy | Transfer::AddressOfCopy => {
                let (source, size) = (self.place(argument), self.model.size_of(ty));
                let is_for_microsoft = matches!(plan.transfer, Transfer::AddressOfCopy);
                let align = self.model.align_of(ty).max(if is_for_microsoft { 16 } else { 1 });
                let copy = self.temporaries.scratch_bytes(&mut self.out, size, align);
                self.out.copy_bytes(copy, source, size);
                values[0] = copy.address;
            }
            Transfer::Pieces(pieces) => {
                let source = self.place(argument);
                let loaded = pieces::load(&mut self.out, &mut self.temporaries, source, ty, pieces);
                values[..loaded.len()].copy_from_slice(&loaded);
            }
        }
    }

    fn argument_address(&mut self, argument: &Expr, parameter: &Parameter) -> Value {
        if is_open_array(self.model, argument.ty) {
            return self.open_array(argument).first;
        }
        let intent = if parameter.mode.is_variable() { Intent::Write } else { Intent::Read };
        let mut place = self.place_for(argument, intent);
        if place.bits.is_some_and(|it| !it.has_address) {
            let value = self.out.load(place, argument.ty);
            place = self.temporaries.scratch(&mut self.out, argument.ty);
            self.out.store(place, value);
        }
        if parameter.mode == ParameterMode::Out
            && !is_emptied_early(self.model, argument, parameter)
        {
            let ty = emptied_type(argument, parameter);
            lifetimes::manage(&mut self.out, Lifetime::Finalize, ty, place.address);
        }
        place.address
    }

    /// Makes the call, with `context` as Self or as the frame.
    pub fn invoke(
        &mut self,
        code: Value,
        context: Option<Value>,
        invocation: Invocation,
    ) -> Option<Value> {
        let Invocation { abi, mut values, result: ty, destination } = invocation;
        if let Some((index, context)) = abi.receiver.or(abi.frame).zip(context) {
            values[index] = self.out.fit(context, Type::Ptr, false);
        }
        let in_memory = matches!(abi.result, Return::Address(_) | Return::Pieces(_));
        let place = in_memory.then(|| {
            destination
                .unwrap_or_else(|| self.temporaries.take(&mut self.out, self.variables.frame(), ty))
        });
        if let (Return::Address(index), Some(place)) = (&abi.result, place) {
            values[*index] = place.address;
            if abi.has_out_result(self.model) {
                lifetimes::manage(&mut self.out, Lifetime::Finalize, ty, place.address);
            }
        }
        let results = self.out.ir.call(code, abi.signature, &values);
        if abi.returns_status {
            self.out.helper(Helper::CheckSafeCall, &results);
        }
        match (&abi.result, place) {
            (Return::Scalar, _) => {
                return Some(self.out.fit_result(results[0], self.out.scalar_type(ty), false));
            }
            (Return::Pieces(pieces), Some(place)) => {
                pieces::store(&mut self.out, &mut self.temporaries, place, ty, pieces, &results)
            }
            (Return::Address(_), Some(place))
                if self.out.is_scalar(ty) && destination.is_none() =>
            {
                return Some(self.out.load(place, ty));
            }
            _ => {}
        }
        None
    }
}

fn is_emptied_early(model: &Model, argument: &Expr, parameter: &Parameter) -> bool {
    parameter.mode == ParameterMode::Out
        && model.is_managed(emptied_type(argument, parameter))
        && !is_open_array(model, parameter.ty)
        && !is_open_array(model, argument.ty)
        && !argument.has_effects()
}
