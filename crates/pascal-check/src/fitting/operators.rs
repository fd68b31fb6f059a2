//! Finding declared operators, and ranking those that convert.

use model::{Expr, Model, RoutineId, Scope, StringKind, Symbol, TypeId, TypeKind, UnitId};
use pascal_syntax::ast::Operator;
use smallvec::SmallVec;

use super::ranks::{Fit, Level, Reluctance, Step};
use super::variant_ranks::VariantRank;
use super::{Fitter, any_value};
use crate::expressions::{Form, Text, are_equal, declared_code_page};
use crate::operand::{Element, Routines};

type Candidates = SmallVec<[RoutineId; 8]>;

/// The rank of an untyped pointer as the result for a typed one.
const LOOSEST_RESULT: u8 = 5;

impl Fitter<'_> {
    /// Those of the types involved and their helpers, then those in scope. System's concern only Variants, and
    /// Real48, which is an array.
    pub fn operators(&self, operator: Operator, types: &[TypeId]) -> Candidates {
        let name = self.lookup.known.operator(operator);
        let mut candidates = Candidates::new();
        let mut add = |entries: model::Entries| {
            candidates.extend(entries.iter().filter_map(|entry| match entry.symbol {
                Symbol::Routine(routine) => Some(routine),
                _ => None,
            }));
        };
        let helpers = types.iter().flat_map(|&ty| self.lookup.helpers_for(ty));
        let helpers = helpers.flat_map(|helper| self.model.lineage(helper));
        let own = types.iter().filter_map(|&ty| self.model.structure(ty));
        let scopes = helpers.chain(own).map(|structure| &structure.members);
        scopes.for_each(|scope: &Scope| add(scope.get(name)));
        self.lookup.env.routines().for_each(|routine| add(routine.scope.get(name)));
        let is_systems = |&ty: &TypeId| {
            self.model.is_variant(ty)
                || self.model.array(ty).is_some() && self.model[ty].path.unit == UnitId::SYSTEM
        };
        let asks_system = types.iter().any(is_systems);
        let units = [self.lookup.env.module.unit]
            .into_iter()
            .chain(self.lookup.env.module.imports.exporters(self.model, name));
        units
            .filter(|&unit| unit != UnitId::SYSTEM || asks_system)
            .for_each(|unit| add(self.lookup.unit_entries(unit, name)));
        candidates
    }

    /// A conversion operator must yield the type itself, and take the value without another. Of
    /// those that take it at one level the first wins, but for a Variant the nearest.
    pub fn operator_fit(&self, operator: Operator, value: &Expr, ty: TypeId) -> Option<Fit> {
        let model = self.model;
        let candidates = self.operators(operator, &[value.ty, ty]);
        let ranked = candidates.iter().filter_map(|&routine| {
            let signature = &model[routine].signature;
            let result = result_rank(model, operator, signature.result, ty)?;
            let parameter = signature.parameters.first()?.ty;
            let from_variant = || {
                let fit = self.variant_fit(value.ty, parameter).filter(|_| model.is_record(ty));
                fit.filter(|fit| model.is_variant(value.ty) && fit.level < Level::Operator)
            };
            let taken = self.builtin_fit(value, parameter).or_else(from_variant)?;
            let rank = match model.is_variant(ty) {
                true => (
                    taken.level,
                    taken.distance as u128 * 2 + u128::from(taken.changes_sign),
                    taken.reluctance,
                ),
                false => (self.operand_level(value, parameter)?, 0, Reluctance::NONE),
            };
            Some(((result, rank), routine))
        });
        let ((looseness, (taken, ..)), routine) = ranked.min_by_key(|&(rank, _)| rank)?;
        let is_plain = |ty| model.original(ty) == ty && declared_code_page(model, ty).is_none();
        let reluctance = match model.is_variant(value.ty) {
            true => 2 * VariantRank::of(model, ty) as u128 + u128::from(!is_plain(ty)),
            false => 0,
        };
        // fpc uses no operator for another copy of the type that it yields.
        let result = model[routine].signature.result;
        let is_plain_pair = is_plain(ty) && is_plain(result);
        let is_ranked = (result == ty || is_plain_pair)
            && taken < Level::Tolerated
            && looseness < LOOSEST_RESULT;
        let level = if is_ranked { Level::Operator } else { Level::Tolerated };
        Some(Fit::new(level, Step::Operator(routine)).reluctant(reluctance))
    }

    /// Only the type of a conversion's operand counts: `nil` is a pointer, and a literal an array.
    fn operand_level(&self, value: &Expr, parameter: TypeId) -> Option<Level> {
        let target = Text::of(self.model, parameter).map(|text| (text.form, text.is_wide));
        match (value.ty, target) {
            (TypeId::NIL, _) => {
                let fit = self.builtin_fit(&any_value(TypeId::POINTER), parameter);
                Some(fit.map_or(Level::Tolerated, |fit| fit.level))
            }
            (TypeId::STRING_LITERAL, Some((Form::Array(None), false))) => Some(Level::Equal),
            (TypeId::STRING_LITERAL, Some((Form::Array(_), _) | (Form::Pointer, true))) => {
                Some(Level::Tolerated)
            }
            (TypeId::WIDE_LITERAL | TypeId::CHAR | TypeId::WIDE_CHAR, Some((Form::Pointer, _))) => {
                Some(Level::Tolerated)
            }
            _ => self.indirect_level(value, parameter),
        }
    }

    /// The conversions to `ty`, each with the type that it takes.
    fn conversions_to(&self, operator: Operator, ty: TypeId) -> Vec<(RoutineId, TypeId)> {
        let conversion = |routine: RoutineId| {
            let signature = &self.model[routine].signature;
            let yields = are_equal(self.model, signature.result, ty);
            Some((routine, signature.parameters.first().filter(|_| yields)?.ty))
        };
        self.operators(operator, &[ty]).into_iter().filter_map(conversion).collect()
    }

    /// A conversion from a procedural type that can hold one of these routines.
    pub fn routine_operator(&self, routines: &Routines, ty: TypeId) -> Option<RoutineId> {
        let mut conversions = self.conversions_to(Operator::Implicit, ty).into_iter();
        Some(conversions.find(|it| self.matching_routine(routines, it.1).is_some())?.0)
    }

    /// The conversion from a set or an array that takes these brackets best.
    pub fn brackets_operator(
        &self,
        operator: Operator,
        elements: &[Element],
        ty: TypeId,
    ) -> Option<RoutineId> {
        let ranked =
            self.conversions_to(operator, ty).into_iter().filter_map(|(routine, taken)| {
                let level = match self.model.kind(taken) {
                    TypeKind::Set(_) => {
                        self.brackets_fit(elements, taken).map(|_| Level::Converted(1))
                    }
                    TypeKind::OpenArray { .. } | TypeKind::DynArray(_) => {
                        self.brackets_fit(elements, taken).map(|fit| fit.level)
                    }
                    _ => None,
                };
                Some((level?, routine))
            });
        Some(ranked.min_by_key(|&(level, _)| level)?.1)
    }
}

/// An implicit conversion to any short string goes through the longest.
fn result_rank(model: &Model, operator: Operator, result: TypeId, ty: TypeId) -> Option<u8> {
    match (model.kind(result), model.kind(ty)) {
        (TypeKind::String(StringKind::Short(255)), TypeKind::String(StringKind::Short(_)))
            if operator == Operator::Implicit =>
        {
            Some(0)
        }
        _ if result == ty => Some(1),
        _ if are_equal(model, result, ty) => Some(2),
        (TypeKind::String(StringKind::Ansi(code_page)), TypeKind::String(StringKind::Ansi(_))) => {
            Some(3 + u8::from(*code_page != 0))
        }
        (_, TypeKind::Pointer(_)) if result == TypeId::POINTER => Some(LOOSEST_RESULT),
        _ => None,
    }
}
