//! The `TProgramTable` that the entry point hands to System: the steps of start-up and
//! shutdown, the resource strings, and the descriptions of types.
//!
//! A unit's managed variables are initialised before its first stage, and finalised after that
//! stage is undone.

use ir::{Builder, Item, Signature, Symbol, Type};
use model::{Code, Definer, Frontend, Helper, Model, Storage, TypeId, UnitId, VarId};
use rustc_hash::FxHashMap;

use super::writer::{Address, Writer};
use super::{descriptions, entries, lifetimes, ole_strings, variables};
use crate::{Demand, Emitter, Lifetime, Program};

/// The user's records whose management operators must run, though no code may name them.
pub(crate) fn operated_variables(Program { model, frontend, .. }: Program) -> Vec<Demand> {
    let is_users = |unit: UnitId| !model[unit].is_library;
    let has_operators = |ty: TypeId| {
        lifetimes::has_operator(model, ty, |it| it.initialize.or(it.finalize).is_some())
    };
    let operated = unit_variables(model, frontend, is_users)
        .filter(|&id| matches!(model[id].storage, Storage::Static) && has_operators(model[id].ty));
    operated.map(Demand::Variable).collect()
}

/// Whatever has a link name in the user's units, as a C object may use it.
pub(crate) fn roots(Program { model, frontend, .. }: Program) -> Vec<Demand> {
    let is_users = |unit: UnitId| !model[unit].is_library;
    let named = frontend.offer().named.into_iter().filter_map(|definer| match definer {
        Definer::Routine(id) => {
            let has_code =
                matches!(model[id].code(), Some(Code::Body)) && model[id].parent().is_none();
            (has_code && is_users(model[id].path.unit)).then_some(Demand::Routine(id))
        }
        Definer::Variable(id) => {
            let is_stored = matches!(model[id].storage, Storage::Static);
            (is_stored && is_users(model[id].path.unit)).then_some(Demand::Variable(id))
        }
    });
    named.collect()
}

fn unit_variables(
    model: &Model,
    frontend: &dyn Frontend,
    is_wanted: impl Fn(UnitId) -> bool,
) -> impl Iterator<Item = VarId> {
    let units = frontend.stages().into_iter().map(|stage| stage.unit);
    units.filter(move |&unit| is_wanted(unit)).flat_map(|it| model[it].whole_scope().variables())
}

/// A program that can list its resource strings has them all, though its code may use few.
fn listed_resource_strings(emitter: &Emitter, reached: &[Demand]) -> Vec<Demand> {
    let model = emitter.model;
    let lister = model.helper_routine(Helper::ListResourceStrings).map(Demand::Routine);
    if !lister.is_some_and(|lister| reached.contains(&lister)) {
        return Vec::new();
    }
    let variables = unit_variables(model, emitter.frontend, |_| true);
    let texts = variables.filter(|&id| matches!(model[id].storage, Storage::ResourceString));
    texts.map(Demand::Variable).collect()
}

/// What start-up and shutdown do to a variable. System's own outlive both.
pub(super) fn lifetime_steps(model: &Model, id: VarId) -> impl Iterator<Item = Lifetime> {
    let variable = &model[id];
    let is_managed = matches!(variable.storage, Storage::Static)
        && variable.path.unit != UnitId::SYSTEM
        && model.is_managed(variable.ty);
    let needs_start = is_managed
        && variable.initial.get().is_none()
        && lifetimes::runs_initializer(model, variable.ty);
    needs_start
        .then_some(Lifetime::Initialize)
        .into_iter()
        .chain(is_managed.then_some(Lifetime::Finalize))
}

/// `main`, the program's table, and the finalisation of the managed variables that were reached.
pub(crate) fn define_program(emitter: &mut Emitter, reached: &[Demand]) {
    let model = emitter.model;
    let Some(block) = emitter.frontend.main() else { return };
    let unit = emitter.unit_name(model[block].path.unit);
    let listed = listed_resource_strings(emitter, reached);
    let variables = in_declaration_order(emitter, &[reached, &listed].concat());
    let steps = steps(emitter, &variables, unit);
    let steps = array(emitter, steps, |out, (start, end)| _ = out.optional(start).optional(end));
    let is_text = |&id: &VarId| matches!(model[id].storage, Storage::ResourceString);
    let texts = variables.iter().copied().filter(is_text).map(|id| emitter.variable(id)).collect();
    let texts = array(emitter, texts, |out, text: Symbol| _ = out.pointer(text));
    let copies = translated_copies(emitter, &variables);
    let copies = array(emitter, copies, |out, (copy, text)| _ = out.pointer(copy).pointer(text));
    let described = descriptions::list(emitter, reached);
    let described = array(emitter, described, |out, description| _ = out.pointer(description));
    let main = emitter.routine(block);
    let mut out = Writer::padded(emitter);
    out.pointer(main);
    for (count, first) in [steps, texts, copies, described] {
        out.word(count).optional(first);
    }
    let table = out.finish().symbol;
    entries::define(emitter, unit, table);
}

/// The number of items, and where they lie.
fn array<T>(
    emitter: &mut Emitter,
    items: Vec<T>,
    write: impl Fn(&mut Writer, T),
) -> (usize, Option<Address>) {
    let count = items.len();
    let mut out = Writer::padded(emitter);
    items.into_iter().for_each(|item| write(&mut out, item));
    (count, (count > 0).then(|| out.finish()))
}

fn in_declaration_order(emitter: &Emitter, reached: &[Demand]) -> Vec<VarId> {
    let model = emitter.model;
    let variables = reached.iter().filter_map(|demand| match *demand {
        Demand::Variable(id) if model.is_managed(model[id].ty) => Some(id),
        _ => None,
    });
    let mut variables: Vec<VarId> = variables.collect();
    variables.sort_by_cached_key(|&id| {
        let path = &model[id].path;
        let entry =
            path.name.and_then(|name| model[path.unit].whole_scope().first(model.names.fold(name)));
        (emitter.unit_name(path.unit), entry.map(|it| it.position), model.variable_symbol(id))
    });
    variables.dedup();
    variables
}

/// The routines of each `TUnitEntry`.
fn steps(
    emitter: &mut Emitter,
    variables: &[VarId],
    program: &str,
) -> Vec<(Option<Symbol>, Option<Symbol>)> {
    let model = emitter.model;
    let by_unit =
        variables.chunk_by(|&left, &right| model[left].path.unit == model[right].path.unit);
    let mut pending: FxHashMap<UnitId, &[VarId]> =
        by_unit.map(|variables| (model[variables[0]].path.unit, variables)).collect();
    let first = ole_strings::step(emitter, variables, program);
    let mut steps = Vec::from_iter(first.map(|[start, end]| (Some(start), Some(end))));
    for stage in emitter.frontend.stages() {
        if let Some(variables) = pending.remove(&stage.unit) {
            let mut routine = |step| apply_to_all(emitter, step, variables, program);
            steps.push((routine(Lifetime::Initialize), routine(Lifetime::Finalize)));
        }
        let mut code = |routine: Option<_>| routine.map(|routine| emitter.routine(routine));
        steps.push((code(stage.initialize), code(stage.finalize)));
    }
    steps.retain(|step| *step != (None, None));
    steps
}

/// A routine that takes one step on those of a unit's variables that need it.
fn apply_to_all(
    emitter: &mut Emitter,
    step: Lifetime,
    variables: &[VarId],
    program: &str,
) -> Option<Symbol> {
    let model = emitter.model;
    let needs_it = |&&id: &&VarId| lifetime_steps(model, id).any(|needed| needed == step);
    let unit = emitter.unit_name(model[*variables.iter().find(needs_it)?].path.unit);
    let mut builder = Builder::new(Signature::default(), model.target.pointer_size);
    for &id in variables.iter().filter(needs_it) {
        let routine = builder.symbol(emitter.demand(Demand::Lifetime(step, model[id].ty)));
        let variable = builder.symbol(emitter.variable(id));
        builder.call(routine, Signature::new(&[Type::Ptr], &[]), &[variable]);
    }
    builder.ret(&[]);
    let symbol = Symbol::from(format!("{unit}$variables${step:?}"));
    emitter.define(Item::function(&symbol, program, builder.finish()));
    Some(symbol)
}

/// The fields of each `TResourceStringCopy`.
fn translated_copies(emitter: &mut Emitter, variables: &[VarId]) -> Vec<(Address, Symbol)> {
    let model = emitter.model;
    let mut copies = Vec::new();
    for &id in variables {
        let parts = model[id].initial.get().map(|value| variables::translated_parts(model, value));
        for (offset, text) in parts.into_iter().flatten() {
            let copy = Address { symbol: emitter.variable(id), offset: offset as i64 };
            copies.push((copy, emitter.variable(text)));
        }
    }
    copies
}
