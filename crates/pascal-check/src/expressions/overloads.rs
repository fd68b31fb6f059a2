//! Choosing among overloads. The candidate with the fewest of the worst conversions wins; then
//! the one with the most exact matches; then the one whose types are nearest.

use model::{ParameterMode, RoutineId, Signature, StringKind, TypeId, TypeKind};
use pascal_syntax::Switch;
use source::{Diagnostic, Span};

use super::compatibility::{Fit, Level, Step};
use super::equality::are_equal;
use crate::context::Context;
use crate::operand::{Operand, Routines};

/// Smaller is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// How many arguments need an operator, a conversion of level 7, ... 1, or are just equal.
    counts: [u16; 9],
    distance: u128,
    /// It is declared further away than the nearest candidate.
    is_distant: bool,
    uses_defaults: bool,
}

impl Cost {
    fn add(&mut self, fit: Fit) {
        let place = match fit.level {
            Level::Operator => 0,
            Level::Converted(level) => 8 - usize::from(level.clamp(1, 7)),
            Level::Equal => 8,
            Level::Exact => return,
        };
        self.counts[place] += 1;
        self.distance += fit.distance;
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
        let (message, shown) = match self.choose(&fitting, arguments) {
            Choice::One(routine) => {
                self.restrict_choice(routine, &fitting, span);
                return Some(routine);
            }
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

    pub(super) fn choose(&self, candidates: &[RoutineId], arguments: &[Operand]) -> Choice {
        let signature = |routine: RoutineId| &self.model[routine].signature;
        let (mut best, mut rival): (Option<(Cost, RoutineId)>, _) = (None, None);
        for &routine in candidates {
            let Some(cost) = self.cost(signature(routine), arguments) else { continue };
            let owner = |routine: RoutineId| self.model[routine].path.owner;
            let cost = Cost { is_distant: owner(routine) != owner(candidates[0]), ..cost };
            match best {
                Some((lowest, _)) if cost > lowest => {}
                // A nearer declaration hides one with the same parameters.
                Some((lowest, first)) if cost == lowest => {
                    if !self.are_called_alike(signature(first), signature(routine)) {
                        rival = Some(routine);
                    }
                }
                _ => (best, rival) = (Some((cost, routine)), None),
            }
        }
        match (best, rival) {
            (Some((_, first)), Some(second)) => Choice::Ambiguous(first, second),
            (Some((_, routine)), None) => Choice::One(routine),
            (None, _) => Choice::None,
        }
    }

    /// A caller cannot tell a `const` parameter from a value parameter.
    fn are_called_alike(&self, left: &Signature, right: &Signature) -> bool {
        left.parameters.len() == right.parameters.len()
            && left.parameters.iter().zip(&right.parameters).all(|(left, right)| {
                left.mode.is_variable() == right.mode.is_variable()
                    && are_equal(self.model, left.ty, right.ty)
            })
    }

    pub(super) fn accepts(&self, signature: &Signature, arguments: &[Operand]) -> bool {
        self.cost(signature, arguments).is_some()
    }

    fn cost(&self, signature: &Signature, arguments: &[Operand]) -> Option<Cost> {
        if !takes_count(signature, arguments.len()) {
            return None;
        }
        let mut cost =
            Cost { uses_defaults: arguments.len() < signature.parameters.len(), ..Cost::default() };
        for (parameter, argument) in signature.parameters.iter().zip(arguments) {
            cost.add(self.argument_fit(argument, parameter.ty, parameter.mode)?);
        }
        Some(cost)
    }

    fn argument_fit(&self, argument: &Operand, ty: TypeId, mode: ParameterMode) -> Option<Fit> {
        match argument.as_expr() {
            Some(value) if value.ty == TypeId::VOID && ty == TypeId::VOID => Some(Fit::EXACT),
            _ if ty == TypeId::VOID => Some(Fit::converted(7, Step::Retype)),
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
                loose.filter(|_| is_subrange || self.mode() == pascal_syntax::Mode::Tp)
            }
            (TypeKind::String(source), TypeKind::String(target)) => match (source, target) {
                (StringKind::Short(_) | StringKind::Open, StringKind::Open)
                | (StringKind::Open, StringKind::Short(255)) => Some(Fit::equal(Step::Retype)),
                (StringKind::Short(_), StringKind::Short(_)) => {
                    loose.filter(|_| !self.has_switch(Switch::STRICT_VAR_STRINGS))
                }
                // Only the library's routines take another code page, and only as a last resort.
                (StringKind::Ansi(_), StringKind::Ansi(_)) => Some(Fit::converted(7, Step::Retype)),
                _ => None,
            },
            _ if self.are_alike(from, ty) => Some(Fit::equal(Step::Retype).at(1)),
            (TypeKind::Pointer(_), TypeKind::Pointer(_))
            | (TypeKind::File(_), TypeKind::File(_))
            | (_, TypeKind::OpenArray { .. }) => {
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
            (TypeKind::Variant { .. }, TypeKind::Variant { .. }) => loose,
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
