//! What surrounds the statements of a constructor or destructor, unless its mode is nil.

use ir::{Comparison, Type, Value};
use model::{Body, Helper, Receiver, RoutineKind, SystemType, TypeId};

use crate::Lifetime;
use crate::abi::Abi;
use crate::coder::{Coder, lifetimes};
use crate::variables::Variables;

/// What the start of a constructor or destructor leaves for its end.
pub(crate) struct Begun {
    /// What the statements get as Self.
    pub receiver: Value,
    has_work: Value,
    mode: Value,
    /// The cleanup record of a class's constructor.
    guard: Option<Value>,
}

/// Emits what comes before the prologue, if the routine has a mode.
pub(crate) fn begin(out: &mut Coder, body: &Body, abi: &Abi) -> Option<Begun> {
    let (given, mode) = (out.ir.parameter(abi.receiver?), out.ir.parameter(abi.mode?));
    let (routine, has_work) = (&out.model[body.routine], out.is_true(mode));
    let mut begun = Begun { receiver: given, has_work, mode, guard: None };
    match (routine.kind, routine.receiver) {
        (RoutineKind::Constructor, Receiver::Address(ty)) => {
            let offset = vmt_offset(out, ty);
            begun.receiver = out.unless_nil(mode, given, |out| {
                out.ask(Helper::BeginObjectConstruction, &[given, mode, offset])
            });
        }
        (RoutineKind::Constructor, _) => {
            let guard = *begun.guard.insert(out.system_slot(SystemType::TCleanupRecord));
            begun.receiver = out.unless_nil(mode, given, |out| {
                let instance = out.ask(Helper::BeginConstruction, &[guard, given, mode]);
                return_if_nil(out, instance);
                instance
            });
        }
        (_, Receiver::Address(_)) => {}
        _ => out.helper(Helper::BeginDestruction, &[given, mode]),
    }
    Some(begun)
}

pub(crate) fn return_if_nil(out: &mut Coder, instance: Value) {
    let is_nil = out.ir.compare_int(Comparison::Eq, instance, 0);
    out.when(is_nil, |out| {
        let results = out.ir.signature().results.clone();
        let zeros: Vec<_> = results.iter().map(|result| out.ir.zero(result.ty)).collect();
        out.ir.ret(&zeros);
    });
}

/// Emits what follows the release of the locals. `outcome` is the routine's IR results.
pub(crate) fn end(
    out: &mut Coder,
    variables: &mut Variables,
    body: &Body,
    begun: Begun,
    outcome: &[Value],
) {
    let (routine, Begun { receiver, has_work, mode, guard }) = (&out.model[body.routine], begun);
    let made = outcome.first().copied().filter(|&it| out.ir.type_of(it) == Type::Ptr);
    let made = made.unwrap_or(receiver);
    out.when(has_work, |out| match (routine.kind, routine.receiver, guard) {
        (_, _, Some(guard)) => out.helper(Helper::EndConstruction, &[guard, made]),
        (RoutineKind::Constructor, Receiver::Address(ty), _) => {
            let (given, offset) = (out.ir.parameter(0), vmt_offset(out, ty));
            out.helper(Helper::EndObjectConstruction, &[given, receiver, made, offset]);
        }
        (_, Receiver::Address(ty), _) => {
            lifetimes::manage(out, Lifetime::Finalize, ty, receiver);
            out.helper(Helper::EndObjectDestruction, &[receiver, mode]);
        }
        _ => {
            // A capsule may be gone by now.
            let variable = body.receiver.filter(|&it| !variables.is_captive(it));
            let place = variable.map(|variable| variables.place(out, variable));
            let instance = place.map_or(receiver, |it| out.load(it, TypeId::POINTER));
            out.helper(Helper::EndDestruction, &[instance]);
        }
    });
}

fn vmt_offset(out: &mut Coder, ty: TypeId) -> Value {
    out.ir.size(out.model.layout(ty).vmt_offset.unwrap_or(0) as i64)
}
