//! Choosing among overloads. The candidate with the fewest of the worst conversions wins; then
//! the one with the most exact matches; then the one whose types are nearest.

use std::cmp::Ordering;

use model::{OrdinalKind, ParameterMode, RoutineId, Signature, StringKind, TypeId, TypeKind};
use pascal_syntax::Switch;
use smallvec::SmallVec;
use source::{Diagnostic, Span};

use super::equality::are_equal;
use super::ranks::{Drawback, Fit, Level, Reluctance, Step};
use super::variant_ranks::VariantRank;
use crate::context::Context;
use crate::operand::{Operand, Routines};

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

pub(super) enum Choice {
    One(RoutineId),
    Ambiguous(RoutineId, RoutineId),
    None,
}

pub(super) fn takes_count(signature: &Signature, count: usize) -> bool {
    match signature.parameters.get(count..) {
        Some(omitted) => omitted.iter().all(|parameter| parameter.default.is_some()),
        None => signature.varargs,
    }
}

impl Context<'_> {
    /// The routine to call, after reporting why if there is none.
    pub(super) fn resolve(
        &mut self,
        routines: &Routines,
        arguments: &[Operand],
        span: Span,
    ) -> Option<RoutineId> {
        let mut fitting = routines.candidates.clone();
        fitting.retain(|routine| takes_count(&self.model[*routine].signature, arguments.len()));
        // With one candidate left, passing the arguments tells best what is wrong with them.
        match (&fitting[..], &routines.candidates[..]) {
            ([only], _) | ([], [only]) => return Some(*only),
            _ if arguments.iter().any(Operand::is_error) => return None,
            _ => {}
        }
        let name = self.model.text(routines.name.spelling);
        let (message, shown) = match self.choose_strictly(&fitting, arguments) {
            Choice::One(routine) => return Some(routine),
            Choice::Ambiguous(first, second) => {
                (format!("the call of `{name}` is ambiguous"), vec![first, second])
            }
            Choice::None => {
                let types: Vec<String> =
                    arguments.iter().map(|argument| self.describe_operand(argument)).collect();
                (
                    format!("no overload of `{name}` takes ({})", types.join(", ")),
                    routines.candidates.to_vec(),
                )
            }
        };
        let shown: Vec<String> =
            shown.iter().map(|&routine| self.model.describe_routine(routine)).collect();
        self.report(
            Diagnostic::error(span, message)
                .with_hint(format!("the candidates are:\n{}", shown.join("\n"))),
        );
        None
    }

    pub(super) fn describe_operand(&self, operand: &Operand) -> String {
        match operand {
            Operand::Value(value) | Operand::View(value) => self.describe(value.ty),
            Operand::Property(used) => self.describe(self.model[used.property].ty),
            Operand::Type(ty, _) => format!("the type {}", self.describe(*ty)),
            Operand::LateBound(_) => self.describe(TypeId::VARIANT),
            Operand::Brackets(..) => "a list in brackets".into(),
            Operand::Routines(_) | Operand::Address(_) | Operand::Intrinsic(..) => {
                "a routine".into()
            }
            Operand::Unit(..) | Operand::Label(..) => "no value".into(),
        }
    }

    /// For a call that the program writes.
    pub(super) fn choose_strictly(&self, routines: &[RoutineId], arguments: &[Operand]) -> Choice {
        let candidates = self.candidates(routines, arguments);
        match self.best(&candidates, Candidate::compare) {
            Choice::One(routine) => Choice::One(self.first_of_equals(routine, routines)),
            Choice::Ambiguous(first, second) if !self.is_tie_refused(first, second) => {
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
        self.is_pedantic() && first.owner == second.owner && !self.model[first.unit].is_library
    }

    /// As fpc, but it breaks most ties.
    pub(super) fn choose(&self, routines: &[RoutineId], arguments: &[Operand]) -> Choice {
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
                        || self.are_stored_alike(left.ty, right.ty))
                    && !self.are_distinct_arrays(left.ty, right.ty)
                    && (left.ty == right.ty || !is_copy(left.ty) && !is_copy(right.ty))
            })
    }

    /// Whether both are integers or characters of one predeclared type, or parts of it.
    pub fn are_stored_alike(&self, left: TypeId, right: TypeId) -> bool {
        let storage = |ty| {
            let range =
                self.model.ordinal(ty).filter(|it| !matches!(it.kind, OrdinalKind::Enum(_)))?;
            Some((range.kind, range.size, range.is_stored_signed()))
        };
        storage(left).is_some() && storage(left) == storage(right)
    }

    pub(super) fn accepts(&self, signature: &Signature, arguments: &[Operand]) -> bool {
        let mut pairs = signature.parameters.iter().zip(arguments);
        takes_count(signature, arguments.len())
            && pairs.all(|(it, argument)| self.argument_fit(argument, it.ty, it.mode).is_some())
    }

    fn argument_fit(&self, argument: &Operand, ty: TypeId, mode: ParameterMode) -> Option<Fit> {
        match argument.as_expr() {
            Some(value) if value.ty == TypeId::VOID && ty == TypeId::VOID => Some(Fit::EXACT),
            Some(value)
                if self.are_distinct_arrays(value.ty, ty)
                    && are_equal(self.model, value.ty, ty) =>
            {
                Some(Fit::tolerated(Step::Retype))
            }
            Some(value)
                if ty == TypeId::VOID && mode.is_variable() && value.as_constant().is_some() =>
            {
                Some(Fit::tolerated(Step::Retype))
            }
            _ if ty == TypeId::VOID => {
                Some(Fit::converted(6, Step::Retype).despite(Drawback::Untyped))
            }
            Some(value) if mode.is_variable() => self.variable_fit(value.ty, ty),
            None if mode.is_variable() && !matches!(argument, Operand::Brackets(..)) => {
                self.fit(argument, ty).filter(|fit| fit.level <= Level::Equal)
            }
            _ => self.fit(argument, ty),
        }
    }

    /// A variable argument is not converted, so its type must be the parameter's, or nearly.
    pub fn variable_fit(&self, from: TypeId, ty: TypeId) -> Option<Fit> {
        let model = self.model;
        if from == ty {
            return Some(Fit::EXACT);
        }
        if are_equal(model, from, ty) {
            return Some(Fit::equal(Step::Retype));
        }
        let loose = Some(Fit::converted(1, Step::Retype));
        match (model.kind(from), model.kind(ty)) {
            (TypeKind::Ordinal(source), TypeKind::Ordinal(target))
                if source.kind == target.kind && source.size == target.size =>
            {
                let is_subrange = target.covers(source.low, source.high)
                    || source.covers(target.low, target.high);
                match self.mode() {
                    _ if target.covers(source.low, source.high)
                        && self.are_stored_alike(from, ty) =>
                    {
                        Some(Fit::equal(Step::Retype).reluctant(1))
                    }
                    pascal_syntax::Mode::Tp => loose,
                    _ => is_subrange.then_some(Fit::tolerated(Step::Retype)),
                }
            }
            (TypeKind::String(source), TypeKind::String(target)) => match (source, target) {
                (StringKind::Short(_) | StringKind::Open, StringKind::Open)
                | (StringKind::Open, StringKind::Short(255)) => Some(Fit::equal(Step::Retype)),
                (StringKind::Short(_), StringKind::Short(_)) => {
                    let fit = Fit::equal(Step::Retype).reluctant(1);
                    Some(fit).filter(|_| !self.has_switch(Switch::STRICT_VAR_STRINGS))
                }
                // Only the library's routines take another code page, and only as a last resort.
                (StringKind::Ansi(_), StringKind::Ansi(_)) => Some(Fit::tolerated(Step::Retype)),
                _ => None,
            },
            _ if self.are_alike(from, ty) => Some(Fit::equal(Step::Retype).reluctant(1)),
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => {
                let fit = self.builtin_fit(&super::compatibility::any_value(from), ty)?;
                Some(Fit { level: Level::Converted(1), ..fit })
            }
            (TypeKind::File(_), TypeKind::File(_)) | (_, TypeKind::OpenArray { .. }) => {
                let fit = self.builtin_fit(&super::compatibility::any_value(from), ty);
                fit.filter(|_| {
                    model.string(from).is_none()
                        || model.element(ty).is_some_and(|each| are_equal(model, each, from))
                })
            }
            (TypeKind::Set(source), TypeKind::Set(target)) => {
                let is_alike = (source.base, source.size) == (target.base, target.size);
                loose.filter(|_| {
                    is_alike
                        && super::equality::have_one_base(model, source.element, target.element)
                })
            }
            (TypeKind::Variant { .. }, TypeKind::Variant { .. }) => {
                Some(Fit::tolerated(Step::Retype))
            }
            (TypeKind::DynArray(_), _)
                if self.is_untyped_pointer(ty) && self.mode().is_delphi() =>
            {
                loose
            }
            _ if model.is_record(from) => {
                Some(Fit::converted(1, Step::Retype).at(model.descent(from, ty)? as u128))
            }
            _ => None,
        }
    }
}
