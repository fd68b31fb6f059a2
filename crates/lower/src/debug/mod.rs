//! What a debugger is told of routines: their source positions and their variables.

mod types;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ir::{DebugVariable, FunctionDebug, ValueKind};
use model::{Body, Helper, Receiver, RoutineId, TypeId, UnitId, VarId};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{FileId, Sources, Span};

pub use self::types::View;
pub(crate) use self::types::define_type;
use self::types::{describe_fields, describe_type};
use crate::Emitter;
use crate::coder::Coder;
use crate::representation::is_open_array;
use crate::usage::Usage;
use crate::variables::{Cell, Variables};

/// The whole paths of source files.
pub(crate) struct SourcePaths<'a> {
    sources: &'a Sources,
    working_folder: &'a Path,
    known: FxHashMap<FileId, Arc<str>>,
}

impl<'a> SourcePaths<'a> {
    pub fn new(sources: &'a Sources, working_folder: &'a Path) -> SourcePaths<'a> {
        SourcePaths { sources, working_folder, known: FxHashMap::default() }
    }

    fn of(&mut self, file: FileId) -> &Arc<str> {
        self.known.entry(file).or_insert_with(|| {
            let path = self.working_folder.join(self.sources.path(file));
            path.components().collect::<PathBuf>().to_string_lossy().into()
        })
    }

    /// The runtime's sources are in no file that a debugger could show. Their folder is `<runtime>`.
    fn is_on_disk(&self, span: Span) -> bool {
        !span.is_none() && !self.sources.path(span.file).starts_with("<runtime>")
    }
}

/// Notes the source of what is lowered next.
pub(crate) fn locate(out: &mut Coder, span: Span) {
    if span.is_none() {
        return;
    }
    out.span = span;
    if out.ir.is_described() {
        let (line, column) = out.model.sources.line_column(span);
        out.ir.set_position(out.emitter.source_paths.of(span.file), line, column);
    }
}

/// The code before the first statement is left with no line, and counts as `begin`.
pub(crate) fn describe_routine(out: &mut Coder, variables: &mut Variables, body: &Body) {
    let (model, routine) = (out.model, &out.model[body.routine]);
    out.span = if body.end.is_none() { routine.span } else { body.end };
    let first = body.statements.first().map(|statement| statement.span);
    let start = [body.block].into_iter().chain(first).find(|span| !span.is_none());
    let start = start.unwrap_or(out.span);
    if let Some(debug) = describe_function(out.emitter, body.routine, start) {
        let shows_owner = shows_variables(out.emitter, routine.path.unit);
        let owner = visible_receiver(out, variables, body).filter(|_| shows_owner);
        let owner = owner.map(|receiver| model[receiver].ty);
        let owner = owner.and_then(|ty| describe_fields(out.emitter, ty));
        out.ir.describe(FunctionDebug { owner, ..debug });
    }
}

/// A nested routine has its method's `Self` only if it uses it.
fn visible_receiver(out: &Coder, variables: &Variables, body: &Body) -> Option<VarId> {
    let mut shared = variables.outer().into_iter().flatten();
    body.receiver.or_else(|| shared.find(|&variable| is_receiver(out.emitter, variable)))
}

pub(crate) fn describe_variables(
    out: &mut Coder,
    variables: &mut Variables,
    body: &Body,
    usage: &Usage,
) {
    let model = out.model;
    if !out.ir.is_described() || !shows_variables(out.emitter, model[body.routine].path.unit) {
        return;
    }
    let parameters = body.receiver.iter().len() + body.parameters.len();
    let folded = |it: VarId| model[it].path.name.map(|name| model.names.fold(name));
    let mut namesakes: FxHashMap<_, u32> = FxHashMap::default();
    body.variables()
        .chain(variables.outer().into_iter().flatten())
        .for_each(|it| *namesakes.entry(folded(it)).or_default() += 1);
    for (index, variable) in body.variables().enumerate() {
        let scope = usage.scope_of(variable);
        // Not all debuggers know blocks, so a variable is in one only if its name needs that.
        let lines = scope
            .filter(|it| namesakes[&folded(variable)] > 1 && it.file == body.block.file)
            .map(|it| {
                model.sources.line_column(it).0
                    ..=model.sources.line_column(Span { start: it.end, ..it }).0
            });
        let parameter = (index < parameters).then_some(index as u32 + 1);
        let Some(plain) = describe_variable(out.emitter, variable) else { continue };
        let description = DebugVariable { parameter, lines, ..plain };
        match scope.is_some() && variables.is_captive(variable) {
            true => describe_late(out, variables, variable, description),
            false => describe_local(out, variables, variable, description),
        }
    }
    let unscoped = body.variables().filter(|&it| usage.scope_of(it).is_none());
    let mut names: FxHashSet<_> = unscoped.map(|it| model[it].path.name).collect();
    for mut shared in variables.outer().into_iter().rev() {
        shared.retain(|&variable| names.insert(model[variable].path.name));
        shared.sort_by_cached_key(|&variable| model.variable_symbol(variable));
        for variable in shared {
            describe_variable(out.emitter, variable)
                .into_iter()
                .for_each(|it| describe_local(out, variables, variable, it));
        }
    }
}

/// Its capsule does not exist yet, so [`show_declared`] fills the slot.
fn describe_late(
    out: &mut Coder,
    variables: &mut Variables,
    variable: VarId,
    description: DebugVariable,
) {
    let (slot, nil) = (out.ir.slot(out.word, out.word), out.ir.null());
    out.ir.store(slot, nil, out.word);
    out.ir.describe_variable(slot, DebugVariable { indirect: true, ..description });
    variables.shown_late.insert(variable, slot);
}

pub(crate) fn show_declared(
    out: &mut Coder,
    variables: &Variables,
    variable: VarId,
    address: ir::Value,
) {
    if let Some(&slot) = variables.shown_late.get(&variable) {
        out.ir.store(slot, address, out.word);
    }
}

/// A variable that has no slot to itself is shown through one that holds its address.
fn describe_local(
    out: &mut Coder,
    variables: &mut Variables,
    variable: VarId,
    mut description: DebugVariable,
) {
    let address = variables.place(out, variable).address;
    let is_open_array = is_open_array(out.model, out.model[variable].ty);
    let has_own_slot = !is_open_array
        && variables.own_home(variable).is_some_and(|it| matches!(it.cell, Cell::At(_)))
        && matches!(out.ir.kind_of(address), ValueKind::Slot(_));
    let slot = if has_own_slot { address } else { out.ir.slot(2 * out.word, out.word) };
    if !has_own_slot {
        out.ir.store(slot, address, out.word);
        description.indirect = !is_open_array;
    }
    if is_open_array {
        let high = variables.bound(out, variable).unwrap_or_else(|| out.ir.size(0));
        let cell = out.ir.offset(slot, out.word as i64);
        out.ir.store(cell, high, out.word);
    }
    out.ir.describe_variable(slot, description);
}

/// Tells a debugger that the next statement is the first that a raise comes to.
pub(crate) fn mark_landing(out: &mut Coder) {
    if out.ir.is_described() && !out.optimizes() {
        out.ir.clear_position();
        out.helper(Helper::MarkLanding, &[]);
    }
}

/// Debuggers step over a call of code that has no line. So the code that an interface's method
/// calls first stands for that method's declaration.
pub(crate) fn describe_thunk(
    emitter: &mut Emitter,
    method: RoutineId,
) -> Option<Box<FunctionDebug>> {
    let debug = describe_function(emitter, method, emitter.model[method].span);
    debug.filter(|_| !emitter.options.optimize).map(Box::new)
}

/// `None` if the routine gets no lines.
fn describe_function(
    emitter: &mut Emitter,
    routine: RoutineId,
    start: Span,
) -> Option<FunctionDebug> {
    if !emitter.options.debug_info || !emitter.source_paths.is_on_disk(start) {
        return None;
    }
    let model = emitter.model;
    Some(FunctionDebug {
        name: model.describe_path(&model[routine].path).into(),
        files: vec![emitter.source_paths.of(start.file).clone()],
        line: model.sources.line_column(start).0,
        ..FunctionDebug::default()
    })
}

/// Few of the library's variables would outlast the optimiser, so it then gets only lines.
pub(crate) fn shows_variables(emitter: &Emitter, unit: UnitId) -> bool {
    emitter.options.debug_info && !(emitter.options.optimize && emitter.model[unit].is_library)
}

/// Any class that has instances can be named in a cast, or be found as an object's own.
pub(crate) fn describe_class(emitter: &mut Emitter, class: TypeId) {
    if shows_variables(emitter, emitter.model[class].path.unit) {
        describe_type(emitter, class, View::Whole);
    }
}

/// `None` for the compiler's temporaries, and the runtime's variables.
pub(crate) fn describe_variable(emitter: &mut Emitter, id: VarId) -> Option<DebugVariable> {
    let (model, variable) = (emitter.model, &emitter.model[id]);
    let name = model.text(variable.path.name?);
    if !variable.span.is_none() && !emitter.source_paths.is_on_disk(variable.span) {
        return None;
    }
    let line = if variable.span.is_none() { 0 } else { model.sources.line_column(variable.span).0 };
    Some(DebugVariable {
        name: if is_receiver(emitter, id) { ir::RECEIVER } else { name }.into(),
        ty: describe_type(emitter, variable.ty, View::Whole),
        line,
        lines: None,
        parameter: None,
        indirect: false,
        is_library: model[variable.path.unit].is_library,
    })
}

/// Whether it is the `Self` of a method, and has fields.
fn is_receiver(emitter: &Emitter, variable: VarId) -> bool {
    let (model, variable) = (emitter.model, &emitter.model[variable]);
    let model::Owner::Routine(routine) = variable.path.owner else { return false };
    model[routine].receiver != Receiver::None
        && variable.path.name.is_some_and(|name| model.text(name) == "Self")
        && types::has_fields(model, variable.ty)
}
