//! What `[...]` fits: sets, arrays, and what an operator makes of them.

use model::{Derived, Expr, Model, OrdinalKind, TypeId, TypeKind};
use pascal_syntax::ast;

use super::ranks::{Fit, Level, Reluctance, Step};
use super::{Fitter, any_value};
use crate::expressions::{are_equal, base_type};
use crate::operand::{Element, Operand};

impl Fitter<'_> {
    pub(super) fn brackets_fit(&self, elements: &[Element], ty: TypeId) -> Option<Fit> {
        let has_range = elements.iter().any(|element| element.last.is_some());
        match *self.model.kind(ty) {
            TypeKind::Set(set) => {
                self.list_fit(elements, base_type(self.model, set.element), 0)?;
                let leader = leading_element(self.model, elements).and_then(Operand::as_expr);
                // Integers that are not constant make a set of all bytes.
                let is_open = |it: &Expr| self.model.is_integer(it.ty) && it.as_integer().is_none();
                let own = leader.map(|it| if is_open(it) { TypeId::U8 } else { it.ty });
                let is_own = own.is_some_and(|own| are_equal(self.model, own, set.element));
                Some(if is_own { Fit::equal(Step::Build) } else { Fit::converted(1, Step::Build) })
            }
            TypeKind::OpenArray { of_const: true, .. } if !has_range => {
                Some(Fit::equal(Step::Build).reluctant(1))
            }
            TypeKind::OpenArray { element, .. } if !has_range => {
                self.list_fit(elements, element, 1)
            }
            TypeKind::DynArray(element) if !has_range => self.list_fit(elements, element, 2),
            TypeKind::Array(array) if !has_range && array.count() == elements.len() as u64 => {
                self.list_fit(elements, array.element, 0).map(|_| Fit::tolerated(Step::Build))
            }
            _ => {
                let operator = self
                    .brackets_operator(ast::Operator::Implicit, elements, ty)
                    .map(|_| Fit::new(Level::Operator, Step::Build));
                operator.or_else(|| {
                    self.operator_fit(
                        ast::Operator::Implicit,
                        &any_value(natural_set(self.model, elements)?),
                        ty,
                    )
                })
            }
        }
    }

    /// Every element must fit, but only one counts, at `penalty` levels worse than on its own.
    fn list_fit(&self, elements: &[Element], element: TypeId, penalty: u8) -> Option<Fit> {
        let reluctance = elements.iter().try_fold(Reluctance::of(1), |sum, each| {
            let fit = self.fit(&each.first, element)?;
            let gap = fit.distance as u128 + u128::from(fit.level > Level::Exact);
            Some(sum + fit.reluctance + Reluctance::of(gap))
        })?;
        let level = match leading_element(self.model, elements) {
            Some(Operand::Value(value) | Operand::View(value)) => {
                self.indirect_level(value, element).unwrap_or(Level::Equal)
            }
            Some(operand) => self.fit(operand, element)?.level,
            None => Level::Equal,
        };
        let level = match level {
            Level::Exact | Level::Equal => Level::Converted(penalty),
            Level::Converted(own) => Level::Converted((own + penalty).min(6)),
            Level::Operator if penalty > 1 => Level::Converted(6),
            Level::Operator | Level::Tolerated => level,
        };
        Some(Fit { reluctance, ..Fit::new(level, Step::Build) })
    }
}

/// The first element, or a later one if it is a wider integer or the first is `nil`.
fn leading_element<'e>(model: &Model, elements: &'e [Element]) -> Option<&'e Operand> {
    let ty = |operand: &Operand| operand.as_expr().map_or(TypeId::VOID, |value| value.ty);
    let range = |it| model.ordinal(ty(it)).filter(|it| it.kind == OrdinalKind::Integer);
    elements.iter().map(|each| &each.first).reduce(|leader, next| {
        let ranges = range(leader).zip(range(next));
        let is_wider = ranges.is_some_and(|(own, other)| other.covers(own.low, own.high));
        if is_wider || ty(leader) == TypeId::NIL { next } else { leader }
    })
}

/// The set type that the elements suggest on their own.
pub fn natural_set(model: &Model, elements: &[Element]) -> Option<TypeId> {
    let Some(first) = elements.first() else { return Some(TypeId::EMPTY_SET) };
    let ty = first.first.as_expr()?.ty;
    let element = match model.ordinal_kind(ty)? {
        OrdinalKind::Integer => TypeId::U8,
        OrdinalKind::WideChar => TypeId::CHAR,
        _ => base_type(model, ty),
    };
    Some(model.derive(Derived::Set(element)))
}
