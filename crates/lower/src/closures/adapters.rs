//! The tables of closures, and the code that passes a call on to a routine of another kind: a
//! method takes its context first, a nested routine last, and a global one has none.

use ir::{Data, Item, Symbol, Value};
use model::{Helper, ProcedureContext, ProcedureType, RoutineId, Signature, TypeId, UnitId};
use smallvec::{SmallVec, smallvec};

use super::HEADER_WORDS;
use crate::abi::{Abi, Return, Transfer};
use crate::coder::Coder;
use crate::coder::memory::Place;
use crate::pieces;
use crate::temporaries::Temporaries;

/// Where a call goes on to.
struct Onward {
    abi: Abi,
    code: Value,
    context: Value,
}

/// For a closure whose word lies at `offset` in its capsule.
pub(super) fn routine_table(out: &mut Coder, routine: RoutineId, offset: u64) -> Value {
    let table = define_routine_table(out, routine, offset);
    out.ir.symbol(table)
}

fn define_routine_table(out: &mut Coder, routine: RoutineId, offset: u64) -> Symbol {
    let name = format!("{}$closure", out.model.routine_symbol(routine));
    let invoke = adapt_routine(out, &name, routine, ProcedureContext::Method, offset);
    define_table(out, invoke, offset)
}

/// The closure of a routine that captures nothing, in a capsule that is not counted.
pub(super) fn lone_closure(out: &mut Coder, routine: RoutineId) -> Value {
    let offset = HEADER_WORDS * out.word;
    let (table, mut data) =
        (define_routine_table(out, routine, offset), Data::constant(out.word, out.word));
    data.zeros(offset).address(table.clone(), 0);
    let capsule = define_data(out, format!("{table}$capsule"), data);
    let capsule = out.ir.symbol(capsule);
    out.ir.offset(capsule, offset as i64)
}

/// The code of an anonymous routine as a global one, or as a method.
pub(crate) fn plain_entry(out: &mut Coder, routine: RoutineId, context: ProcedureContext) -> Value {
    let name = format!("{}$entry", out.model.routine_symbol(routine));
    let entry = adapt_routine(out, &name, routine, context, 0);
    out.ir.symbol(entry)
}

/// For a closure that is followed by a value of the procedural type.
pub(super) fn bound_table(out: &mut Coder, ty: TypeId, offset: u64) -> Value {
    let (model, word) = (out.model, out.word);
    let procedure = model.procedure(ty).expect("a closure holds a procedural value");
    let name = format!("{}$bound{:?}", model.type_symbol(ty), procedure.context);
    let invoke = adapter(
        out,
        &name,
        (&procedure.signature, ProcedureContext::Method),
        None,
        |out, closure| {
            let (code, context) =
                (out.load_pointer(closure, word), out.load_pointer(closure, 2 * word));
            Onward { abi: Abi::of_procedure(model, procedure), code, context }
        },
    );
    let table = define_table(out, invoke, offset);
    out.ir.symbol(table)
}

/// System's `TClosureTable`.
fn define_table(out: &mut Coder, invoke: Symbol, offset: u64) -> Symbol {
    let mut data = Data::constant(out.word, out.word);
    for helper in [Helper::ClosureQuery, Helper::ClosureAddRef, Helper::ClosureRelease] {
        data.address(out.emitter.helper(helper), 0);
    }
    data.address(invoke.clone(), 0).word(offset as i64);
    define_data(out, format!("{invoke}$table"), data)
}

fn define_data(out: &mut Coder, name: String, data: Data) -> Symbol {
    let (symbol, unit) = (Symbol::from(name), out.emitter.unit_name(UnitId::SYSTEM));
    out.emitter.define(Item::data(&symbol, unit, data).private());
    symbol
}

/// The routine's context lies `offset` before the one that the adapter is given.
fn adapt_routine(
    out: &mut Coder,
    name: &str,
    routine: RoutineId,
    context: ProcedureContext,
    offset: u64,
) -> Symbol {
    let model = out.model;
    adapter(out, name, (&model[routine].signature, context), Some(routine), |out, given| {
        let (code, context) = (out.routine_code(routine), out.ir.offset(given, -(offset as i64)));
        Onward { abi: Abi::of_routine(model, routine), code, context }
    })
}

/// A debugger takes the adapter for the start of the routine that is `shown`.
fn adapter(
    out: &mut Coder,
    name: &str,
    (signature, context): (&Signature, ProcedureContext),
    shown: Option<RoutineId>,
    onward: impl FnOnce(&mut Coder, Value) -> Onward,
) -> Symbol {
    let own =
        Abi::of_procedure(out.model, &ProcedureType { signature: signature.clone(), context });
    let mut function = Coder::synthesize_with(out.emitter, own.signature.clone(), |out| {
        let given = own.receiver.map(|it| out.ir.parameter(it)).unwrap_or_else(|| out.ir.null());
        let onward = onward(out, given);
        pass_on(out, signature, &own, onward);
    });
    function.debug = shown.and_then(|it| crate::debug::describe_thunk(out.emitter, it));
    let (symbol, unit) = (Symbol::from(name), out.emitter.unit_name(UnitId::SYSTEM));
    out.emitter.define(Item::function(&symbol, unit, function).private());
    symbol
}

fn pass_on(
    out: &mut Coder,
    signature: &Signature,
    own: &Abi,
    Onward { abi, code, context }: Onward,
) {
    let mut values: SmallVec<[Value; 8]> = smallvec![out.ir.null(); abi.signature.parameters.len()];
    abi.receiver.or(abi.frame).into_iter().for_each(|index| values[index] = context);
    if let (Return::Address(from), Return::Address(to)) = (&own.result, &abi.result) {
        values[*to] = out.ir.parameter(*from);
    }
    let plans = own.arguments.iter().zip(&abi.arguments);
    for (parameter, (from, to)) in signature.parameters.iter().zip(plans) {
        let count = match &from.transfer {
            Transfer::Pieces(pieces) => pieces.len(),
            _ => 1 + usize::from(from.has_bound),
        };
        let given = (0..count).map(|n| out.ir.parameter(from.index + n)).collect();
        let passed = repack(out, parameter.ty, given, [&from.transfer, &to.transfer]);
        values[to.index..][..passed.len()].copy_from_slice(&passed);
    }
    let results = out.ir.call(code, abi.signature, &values);
    out.ir.ret(&results);
}

/// With one register more or less in use, a record may have to travel otherwise.
fn repack(
    out: &mut Coder,
    ty: TypeId,
    given: SmallVec<[Value; 2]>,
    [from, to]: [&Transfer; 2],
) -> SmallVec<[Value; 2]> {
    let mut temporaries = Temporaries::default();
    let place = match (from, to) {
        (Transfer::Pieces(from), Transfer::Pieces(to)) if from == to => return given,
        (Transfer::Pieces(from), _) => {
            let copy = temporaries.scratch(out, ty);
            pieces::store(out, &mut temporaries, copy, ty, from, &given);
            copy
        }
        (_, Transfer::Pieces(_)) => Place::new(given[0], 1, ir::Alias::Any),
        _ => return given,
    };
    match to {
        Transfer::Pieces(to) => pieces::load(out, &mut temporaries, place, ty, to),
        _ => smallvec![place.address],
    }
}
