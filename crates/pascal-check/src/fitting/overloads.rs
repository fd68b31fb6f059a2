//! Choosing among overloads. The candidate with the fewest of the worst conversions wins; then
//! the one with the most exact matches; then the one whose types are nearest.

use std::cmp::Ordering;

use model::{RoutineId, Signature, TypeId};
use smallvec::SmallVec;

use super::Fitter;
use super::ranks::{Fit, Level, Reluctance};
use super::variant_ranks::VariantRank;
use crate::expressions::are_equal;
use crate::operand::Operand;

/// Smaller is better.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Cost {
    /// How many arguments are only tolerated, and how many need an operator.
    tolerated: u16,
    operators: u16,
    /// How many need a conversion of each level, from 6 down to 1.
    converted: [u16; 6],
    equal: u16,
    distance: f64,
}

impl Cost {
    fn add(&mut self, fit: Fit) {
        match fit.level {
            Level::Tolerated => self.tolerated += 1,
            Level::Operator => self.operators += 1,
            Level::Converted(level) => self.converted[6 - usize::from(level.clamp(1, 6))] += 1,
            Level::Equal => self.equal += 1,
            Level::Exact => return,
        }
        self.distance += fit.distance;
        if fit.changes_sign {
            self.distance = self.distance.next_up();
        }
    }
}

/// An overload that takes the arguments.
#[derive(Clone, Copy)]
struct Candidate {
    routine: RoutineId,
    cost: Cost,
    /// Of its parameter, if that is no Variant and the only argument is one.
    variant_rank: Option<VariantRank>,
    /// What decides where fpc finds a tie: whether it is declared further away than the nearest
    /// overload, the reluctance of its fits, and whether it uses default values.
    tie_break: (bool, Reluctance, bool),
}

impl Candidate {
    /// `Equal` if fpc cannot tell which is better.
    fn compare(&self, other: &Candidate) -> Ordering {
        match self.variant_rank.zip(other.variant_rank) {
            Some((own, other)) => own.compare(other),
            None => self.cost.partial_cmp(&other.cost).unwrap_or(Ordering::Equal),
        }
    }

    fn compare_finely(&self, other: &Candidate) -> Ordering {
        self.compare(other).then(self.tie_break.cmp(&other.tie_break))
    }
}

pub enum Choice {
    One(RoutineId),
    Ambiguous(RoutineId, RoutineId),
    None,
}

pub fn takes_count(signature: &Signature, count: usize) -> bool {
    match signature.parameters.get(count..) {
        Some(omitted) => omitted.iter().all(|parameter| parameter.default.is_some()),
        None => signature.varargs,
    }
}

impl Fitter<'_> {
    /// For a call that the program writes. A tie stands only if it `is_pedantic`.
    pub fn choose_strictly(
        &self,
        routines: &[RoutineId],
        arguments: &[Operand],
        is_pedantic: bool,
    ) -> Choice {
        let candidates = self.candidates(routines, arguments);
        match self.best(&candidates, Candidate::compare) {
            Choice::One(routine) => Choice::One(self.first_of_equals(routine, routines)),
            Choice::Ambiguous(first, second)
                if !(is_pedantic && self.is_tie_refused(first, second)) =>
            {
                self.best(&candidates, Candidate::compare_finely)
            }
            choice => choice,
        }
    }

    /// fpc never sees an overload whose parameters equal an earlier one's, as WideString equals
    /// UnicodeString. System's own rely on being told apart.
    fn first_of_equals(&self, chosen: RoutineId, routines: &[RoutineId]) -> RoutineId {
        let (model, own) = (self.model, &self.model[chosen]);
        let hides = |&&other: &&RoutineId| {
            let theirs = &model[other].signature;
            let mut pairs = theirs.parameters.iter().zip(&own.signature.parameters);
            pairs.all(|(left, right)| are_equal(model, left.ty, right.ty))
                && self.are_called_alike(theirs, &own.signature)
        };
        let is_users = !model[own.path.unit].is_library;
        is_users.then(|| routines.iter().find(hides)).flatten().copied().unwrap_or(chosen)
    }

    /// Whoever calls them, the library's overloads are spared fpc's idea of a tie: some are not
    /// declared as fpc's are.
    fn is_tie_refused(&self, first: RoutineId, second: RoutineId) -> bool {
        let (first, second) = (&self.model[first].path, &self.model[second].path);
        first.owner == second.owner && !self.model[first.unit].is_library
    }

    /// As fpc, but it breaks most ties.
    pub fn choose(&self, routines: &[RoutineId], arguments: &[Operand]) -> Choice {
        let candidates = self.candidates(routines, arguments);
        match self.best(&candidates, Candidate::compare) {
            Choice::Ambiguous(..) => self.best(&candidates, Candidate::compare_finely),
            choice => choice,
        }
    }

    /// From the last to the first, which matters where the order is only partial.
    fn best(
        &self,
        candidates: &[Candidate],
        compare: impl Fn(&Candidate, &Candidate) -> Ordering,
    ) -> Choice {
        let Some((mut best, others)) = candidates.split_last() else { return Choice::None };
        let signature = |candidate: &Candidate| &self.model[candidate.routine].signature;
        let mut rival = None;
        for candidate in others.iter().rev() {
            match compare(candidate, best) {
                Ordering::Less => (best, rival) = (candidate, None),
                // A nearer declaration hides one with the same parameters.
                Ordering::Equal if self.are_called_alike(signature(candidate), signature(best)) => {
                    best = candidate
                }
                Ordering::Equal => rival = Some(candidate.routine),
                Ordering::Greater => {}
            }
        }
        rival.map_or(Choice::One(best.routine), |rival| Choice::Ambiguous(rival, best.routine))
    }

    fn candidates(
        &self,
        routines: &[RoutineId],
        arguments: &[Operand],
    ) -> SmallVec<[Candidate; 8]> {
        let owner = |routine: RoutineId| self.model[routine].path.owner;
        let candidate =
            |&it: &RoutineId| self.candidate(it, owner(it) != owner(routines[0]), arguments);
        routines.iter().filter_map(candidate).collect()
    }

    fn candidate(
        &self,
        routine: RoutineId,
        is_distant: bool,
        arguments: &[Operand],
    ) -> Option<Candidate> {
        let (model, signature) = (self.model, &self.model[routine].signature);
        if !takes_count(signature, arguments.len()) {
            return None;
        }
        let (mut cost, mut reluctance) =
            (Cost { distance: is_distant.into(), ..Cost::default() }, Reluctance::NONE);
        for (parameter, argument) in signature.parameters.iter().zip(arguments).rev() {
            let fit = self.argument_fit(argument, parameter.ty, parameter.mode)?;
            cost.add(fit);
            reluctance = reluctance + fit.reluctance;
        }
        let variant_rank = match (arguments, signature.parameters.first()) {
            _ if cost.tolerated > 0 => None,
            ([only], Some(parameter))
                if self.is_variant_operand(only) && !model.is_variant(parameter.ty) =>
            {
                Some(VariantRank::of(model, parameter.ty))
            }
            _ => None,
        };
        let uses_defaults = arguments.len() < signature.parameters.len();
        Some(Candidate {
            routine,
            cost,
            variant_rank,
            tie_break: (is_distant, reluctance, uses_defaults),
        })
    }

    fn is_variant_operand(&self, operand: &Operand) -> bool {
        let is_equal = |ty| self.fit(operand, ty).is_some_and(|fit| fit.level <= Level::Equal);
        match operand.as_expr() {
            Some(value) => self.model.is_variant(value.ty),
            None => is_equal(TypeId::VARIANT),
        }
    }

    /// A caller cannot tell a `const` parameter from a value parameter.
    fn are_called_alike(&self, left: &Signature, right: &Signature) -> bool {
        let is_copy = |ty| self.model.original(ty) != ty;
        left.parameters.len() == right.parameters.len()
            && left.parameters.iter().zip(&right.parameters).all(|(left, right)| {
                left.mode.is_variable() == right.mode.is_variable()
                    && (are_equal(self.model, left.ty, right.ty)
                        || self.model.are_stored_alike(left.ty, right.ty))
                    && !self.dialect.are_distinct_arrays(left.ty, right.ty)
                    && (left.ty == right.ty || !is_copy(left.ty) && !is_copy(right.ty))
            })
    }
}
