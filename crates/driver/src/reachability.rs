//! The one worklist: check a body, lower it, and enqueue what its code names. Each wave of new
//! demands is spread over all cores. A demand whose piece still holds costs one look-up.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use link::Symbols;
use lower::{Demand, Lowered, Program};
use model::{LayerId, Model, RoutineId};
use pascal_check::Checker;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use source::{Diagnostic, Span};

use crate::backend::Code;
use crate::link_faults::Mentions;
use crate::pieces::{Extras, Piece, Pieces};

/// All that a program needs.
#[derive(Default)]
pub struct Reached {
    pub codes: Vec<Arc<Code>>,
    pub libraries: BTreeSet<String>,
    pub mentions: Mentions,
    /// What a shared library offers, by name.
    pub exports: BTreeMap<String, ir::Symbol>,
    /// The `.res` file, where the linker takes one.
    pub resources: Vec<u8>,
    notes: lower::Notes,
    demands: Vec<Demand>,
    done_count: usize,
}

impl Reached {
    fn add(&mut self, code: Arc<Code>, extras: Option<&Extras>) {
        self.codes.push(code);
        let Some(Extras { imports, exports, notes, .. }) = extras else { return };
        for (external, span) in imports {
            self.mentions.add_symbol(external, *span);
            external.library.iter().for_each(|name| self.mentions.add_library(name, *span));
            self.libraries.extend(external.library.clone());
        }
        self.exports.extend(exports.iter().cloned());
        self.notes.add(notes);
    }
}

pub struct Worklist<'a> {
    program: Program<'a>,
    checker: &'a Checker<'a>,
    pieces: &'a mut Pieces,
    symbols: &'a Symbols,
    is_quick: bool,
    seen: FxHashSet<Demand>,
    /// How many bodies could not be taken over.
    pub checked_count: usize,
}

impl<'a> Worklist<'a> {
    pub fn new(
        program: Program<'a>,
        checker: &'a Checker<'a>,
        pieces: &'a mut Pieces,
        symbols: &'a Symbols,
        is_quick: bool,
    ) -> Self {
        Worklist {
            program,
            checker,
            pieces,
            symbols,
            is_quick,
            seen: FxHashSet::default(),
            checked_count: 0,
        }
    }

    pub fn reach(&mut self) -> Reached {
        let (mut reached, program) = (Reached::default(), self.program);
        self.seen.reserve(self.pieces.lowered.len());
        self.enqueue(&program.fixed_roots(), &mut reached);
        // A body can specialise a generic that has a class constructor, which is a new root.
        let roots = |reached: &Reached| [program.roots(), program.descriptions(&reached.demands)];
        while self.enqueue(&roots(&reached).concat(), &mut reached) {
            self.drain(&mut reached);
        }
        program.model.diagnostics.release();
        if program.model.diagnostics.has_errors() {
            return reached;
        }
        let last = program.finish(&reached.demands);
        // It runs once, and seldom changes, so it stays apart from the program's own code.
        let last = Piece::new(LayerId::SCRATCH, last, program.model, |it| self.code(it, true));
        self.enqueue(&last.demands, &mut reached);
        reached.add(last.code, last.extras.as_deref());
        self.drain(&mut reached);
        program.model.diagnostics.release();
        let exports: Vec<_> =
            reached.exports.iter().map(|(name, it)| (name.as_str(), it)).collect();
        Code::export(&mut reached.codes, &exports, self.symbols);
        if !self.is_quick {
            let items = reached.codes.drain(..).flat_map(|code| code.items.clone()).collect();
            let items =
                program.improve(items, &reached.notes, &reached.demands, &mut self.pieces.treated);
            reached.codes.push(Arc::new(Code::of_items(items)));
        }
        reached
    }

    pub fn code(&self, items: Vec<ir::Item>, is_library: bool) -> Code {
        Code::new(items, is_library, self.is_quick.then_some(self.symbols))
    }

    /// Tells whether any demand is waiting.
    fn enqueue(&mut self, demands: &[Demand], reached: &mut Reached) -> bool {
        reached.demands.extend(demands.iter().filter(|&&demand| self.seen.insert(demand)));
        reached.done_count < reached.demands.len()
    }

    fn drain(&mut self, reached: &mut Reached) {
        while reached.done_count < reached.demands.len() {
            let wave = &reached.demands
                [std::mem::replace(&mut reached.done_count, reached.demands.len())..];
            let obtain = |&demand: &Demand| {
                let known =
                    self.pieces.lowered.get(&demand).filter(|it| self.take_over(demand, it));
                known
                    .map(|piece| (demand, piece.clone(), false))
                    .or_else(|| Some((demand, self.lower(demand)?, true)))
            };
            let with_news = |(demand, piece, is_new): (Demand, Arc<Piece>, bool)| {
                let news = piece.demands.iter().copied().filter(|it| !self.seen.contains(it));
                (demand, news.collect::<Vec<_>>(), piece.code.clone(), piece, is_new)
            };
            let wave: Vec<_> = wave.par_iter().filter_map(obtain).map(with_news).collect();
            for (demand, news, code, piece, is_new) in wave {
                self.enqueue(&news, reached);
                reached.add(code, piece.extras.as_deref());
                if is_new {
                    self.checked_count += usize::from(routine_of(demand).is_some());
                    self.pieces.lowered.insert(demand, piece);
                }
            }
        }
    }

    /// A piece that no longer holds is retired.
    fn take_over(&self, demand: Demand, piece: &Piece) -> bool {
        let Program { model, frontend, .. } = self.program;
        let holds = piece.holds(model, frontend)
            && routine_of(demand).is_none_or(|it| self.checker.take_over_body(it, piece.layer));
        if !holds {
            model.layers.retire(piece.layer);
        }
        holds
    }

    fn lower(&self, demand: Demand) -> Option<Arc<Piece>> {
        let model = self.program.model;
        let checked = routine_of(demand).and_then(|routine| self.pieces.checked.get(&routine));
        checked.inspect(|piece| model.layers.retire(piece.layer));
        self.make(demand, |layer| {
            let lowered = self.program.lower(demand, layer);
            Piece::new(layer, lowered, model, |items| self.code(items, demand.is_library(model)))
        })
    }

    /// While there are errors, bodies are not lowered and may rest on what is missing.
    fn make(&self, demand: Demand, make: impl FnOnce(LayerId) -> Piece) -> Option<Arc<Piece>> {
        let model = self.program.model;
        let layer = model.layers.open();
        demand.layers(model).into_iter().for_each(|needed| model.layers.need(layer, needed));
        let piece = guarded(model, routine_of(demand), || make(layer));
        if model.diagnostics.has_errors() || model.diagnostics.has_deferred() {
            model.layers.retire_afterwards(layer);
        }
        piece.map(Arc::new)
    }

    /// Checks the bodies that were not reached: the user's, and the library's if asked. Gives the
    /// code of those that hold assembler, for the back end to check.
    pub fn check_rest(&mut self, with_library: bool) -> Vec<Arc<Code>> {
        let mut assembler = Vec::new();
        loop {
            let mut wave = self.program.frontend.routines(with_library);
            wave.retain(|&routine| self.seen.insert(Demand::Routine(routine)));
            if wave.is_empty() {
                self.program.model.diagnostics.release();
                return assembler;
            }
            let obtain = |routine: RoutineId| {
                let demand = Demand::Routine(routine);
                let known = self
                    .pieces
                    .checked
                    .get(&routine)
                    .into_iter()
                    .chain(self.pieces.lowered.get(&demand));
                let known = known.into_iter().find(|piece| self.take_over(demand, piece));
                known
                    .map(|piece| (routine, piece.clone(), false))
                    .or_else(|| Some((routine, self.check(routine)?, true)))
            };
            for (routine, piece, is_new) in
                wave.into_par_iter().filter_map(obtain).collect::<Vec<_>>()
            {
                assembler.extend(piece.code.has_assembler().then(|| piece.code.clone()));
                if is_new {
                    self.checked_count += 1;
                    self.pieces.checked.insert(routine, piece);
                }
            }
        }
    }

    fn check(&self, routine: RoutineId) -> Option<Arc<Piece>> {
        let Program { model, frontend, .. } = self.program;
        self.make(Demand::Routine(routine), |layer| {
            let body = frontend.check_body(routine, layer);
            let items = body.map(|body| self.program.lower_assembler(&body)).unwrap_or_default();
            Piece::new(layer, Lowered { items, ..Lowered::default() }, model, |it| {
                Code::new(it, false, None)
            })
        })
    }
}

fn routine_of(demand: Demand) -> Option<RoutineId> {
    match demand {
        Demand::Routine(routine) => Some(routine),
        _ => None,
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
