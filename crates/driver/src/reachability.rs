//! The one worklist: check a body, lower it, and enqueue what its IR names. Each wave of new
//! demands is spread over all cores.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};

use lower::{Demand, Lowered, Program};
use model::{Model, RoutineId};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use source::{Diagnostic, Span};

use crate::link_faults::Mentions;

/// All that a program needs.
#[derive(Default)]
pub struct Reached {
    pub items: Vec<ir::Item>,
    pub libraries: BTreeSet<String>,
    pub mentions: Mentions,
    /// What a shared library offers, by name.
    pub exports: BTreeMap<String, ir::Symbol>,
    notes: lower::Notes,
    demands: Vec<Demand>,
    seen: FxHashSet<Demand>,
    lowered_count: usize,
}

impl Reached {
    pub fn from_roots(program: Program) -> Reached {
        let mut reached = Reached::default();
        // A body can specialise a generic that has a class constructor, which is a new root.
        while reached.enqueue(program.roots()) {
            reached.drain(program);
        }
        if !program.model.diagnostics.has_errors() {
            reached.add(program.finish(&reached.demands));
            reached.drain(program);
            reached.name_exports();
            program.improve(&mut reached.items, &reached.notes, &reached.demands);
        }
        reached
    }

    fn name_exports(&mut self) {
        for (name, symbol) in &self.exports {
            let Some(item) = self.items.iter_mut().find(|item| item.symbol == *symbol) else {
                continue;
            };
            let alias = ir::Symbol::from(name.as_str());
            item.linkage = ir::Linkage::Exported;
            if alias != *symbol && !item.aliases.contains(&alias) {
                item.aliases.push(alias);
            }
        }
    }

    /// The routines whose bodies have been checked on the way.
    pub fn routines(&self) -> FxHashSet<RoutineId> {
        self.demands.iter().copied().filter_map(routine_of).collect()
    }

    /// Tells whether any of them is new.
    fn enqueue(&mut self, demands: Vec<Demand>) -> bool {
        self.demands.extend(demands.into_iter().filter(|&demand| self.seen.insert(demand)));
        self.lowered_count < self.demands.len()
    }

    fn add(&mut self, lowered: Lowered) {
        self.items.extend(lowered.items);
        for (external, span) in lowered.imports {
            self.mentions.add_symbol(&external, span);
            external.library.iter().for_each(|name| self.mentions.add_library(name, span));
            self.libraries.extend(external.library);
        }
        self.exports.extend(lowered.exports);
        self.notes.add(lowered.notes);
        self.enqueue(lowered.demands);
    }

    fn drain(&mut self, program: Program) {
        while self.lowered_count < self.demands.len() {
            let lower =
                |&demand| guarded(program.model, routine_of(demand), || program.lower(demand));
            let wave: Vec<_> =
                self.demands[self.lowered_count..].par_iter().filter_map(lower).collect();
            self.lowered_count = self.demands.len();
            wave.into_iter().for_each(|lowered| self.add(lowered));
        }
    }
}

fn routine_of(demand: Demand) -> Option<RoutineId> {
    match demand {
        Demand::Routine(routine) => Some(routine),
        _ => None,
    }
}

/// Checks the bodies that are not `checked` yet: the user's, and the library's if asked.
/// Gives the code of those that hold assembler, for the back end to check.
pub fn check_bodies(
    program: Program,
    with_library: bool,
    mut checked: FxHashSet<RoutineId>,
) -> Vec<ir::Item> {
    let Program { model, frontend, .. } = program;
    let mut items = Vec::new();
    loop {
        let mut wave = frontend.routines(with_library);
        wave.retain(|&routine| checked.insert(routine));
        if wave.is_empty() {
            return items;
        }
        let check = |routine| {
            let body = frontend.check_body(routine).filter(|_| !model.diagnostics.has_errors())?;
            Some(program.lower_assembler(&body))
        };
        let wave = wave.into_par_iter().filter_map(|it| guarded(model, Some(it), || check(it))?);
        items.par_extend(wave.flatten_iter());
    }
}

/// How the message about a fault in the compiler itself starts.
pub const INTERNAL_ERROR: &str = "internal error";

/// Turns a fault in the compiler into an error that names the routine it happened in.
pub fn guarded<T>(
    model: &Model,
    routine: Option<RoutineId>,
    work: impl FnOnce() -> T,
) -> Option<T> {
    let report = |payload: Box<dyn std::any::Any + Send>| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
        let span = routine.map_or(Span::NONE, |routine| model[routine].span);
        let error = Diagnostic::error(span, format!("{INTERNAL_ERROR}: {cause}"));
        model.diagnostics.push(error.with_hint("this is a fault in wager, not in your program"));
    };
    catch_unwind(AssertUnwindSafe(work)).map_err(report).ok()
}
