//! What the source says of variables and the typed tree no longer shows.

use std::collections::BTreeSet;

use model::{Expr, Node, RoutineId, Symbol, VarId};
use pascal_syntax::{Switches, ast};
use rustc_hash::{FxHashMap, FxHashSet};
use source::{FileId, Span};

use super::accesses::{Accesses, Touch};
use crate::context::Context;

/// The tree also reads variables unasked, and drops some uses: those in a branch that cannot run,
/// or in an `Assert` that is off.
#[derive(Default)]
pub struct Mentions {
    /// For each variable that is named, where those uses start that the tree has not shown so far.
    unmatched: FxHashMap<VarId, BTreeSet<u32>>,
    /// Those that count as used though nothing reads them, such as `P` in `SizeOf(P^)`.
    used: FxHashSet<VarId>,
    /// Those in force at each use and declaration, by its start.
    switches: FxHashMap<(FileId, u32), Switches>,
    pub(super) extents: FxHashMap<RoutineId, Extent>,
}

/// The two ends of a routine's implementation.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub name: Span,
    pub first: Switches,
    pub last: Switches,
}

impl Mentions {
    pub fn variables(&self) -> impl Iterator<Item = VarId> {
        self.unmatched.keys().copied()
    }

    pub(super) fn is_named(&self, variable: VarId) -> bool {
        self.unmatched.contains_key(&variable)
    }

    /// A sign or a cast may have widened the span around the name.
    pub(super) fn find_in_tree(&mut self, touch: &Touch) {
        if let Some(starts) = self.unmatched.get_mut(&touch.variable) {
            starts.extract_if(touch.span.start..touch.span.end, |_| true).for_each(drop);
        }
    }

    pub(super) fn has_dropped_use(&self, variable: VarId) -> bool {
        self.unmatched.get(&variable).is_some_and(|starts| !starts.is_empty())
    }

    pub(super) fn counts_as_used(&self, variable: VarId) -> bool {
        self.used.contains(&variable)
    }

    pub(super) fn switches_at(&self, span: Span) -> Option<Switches> {
        self.switches.get(&(span.file, span.start)).copied()
    }
}

impl Context<'_> {
    pub fn note_mention(&mut self, variable: VarId, span: Span) {
        if self.reporter.wants_warnings() {
            let starts = self.mentions.unmatched.entry(variable).or_default();
            if !self.body.flow.is_unevaluated {
                starts.insert(span.start);
            } else if self.model.is_address(self.model[variable].ty) {
                self.mentions.used.insert(variable);
            }
            self.note_switches(span);
        }
    }

    /// fpc takes a variable for used where `for..in` sets it, or an intrinsic such as `Str` gets it.
    pub fn note_as_used(&mut self, place: &Expr) {
        if self.reporter.wants_warnings() {
            let touches = Accesses::of(self.model, [Node::Expr(place)]).touches;
            self.mentions.used.extend(touches.iter().map(|touch| touch.variable));
        }
    }

    /// fpc takes a variable for used if the variable of an exception handler has its name.
    pub fn note_namesake(&mut self, name: ast::Ident) {
        if self.reporter.wants_warnings()
            && let Some(found) = self.lookup().find(name.name, |_| true)
            && let Symbol::Variable(variable) = *found.symbol()
        {
            self.mentions.unmatched.entry(variable).or_default();
            self.mentions.used.insert(variable);
        }
    }

    pub fn note_switches(&mut self, span: Span) {
        if self.reporter.wants_warnings() {
            self.mentions.switches.insert((span.file, span.start), self.switches);
        }
    }

    pub fn note_extent(&mut self, id: RoutineId, header: &ast::RoutineDecl, body: &ast::Body) {
        if self.reporter.wants_warnings() {
            let extent =
                Extent { name: header.name.span, first: header.switches, last: body.end_switches };
            self.mentions.extents.insert(id, extent);
        }
    }
}
