//! `[...]`, which is a set, an open array or a dynamic array as its context wants.

use model::{Constant, Derived, Expr, ExprKind, Members, OrdinalKind, TypeId, TypeKind};
use pascal_syntax::{Switch, ast};
use source::Span;

use super::compatibility::any_value;
use super::equality::{are_equal, base_type, have_one_base};
use super::ranks::{Fit, Level, Reluctance, Step};
use crate::context::Context;
use crate::operand::{Element, Operand};

impl Context<'_> {
    pub(super) fn brackets(&mut self, elements: &[ast::Expr], span: Span) -> Operand {
        let element = |syntax: &ast::Expr| match &syntax.kind {
            ast::ExprKind::Range { low, high } => {
                Element { first: self.evaluated(low).into(), last: Some(self.evaluated(high)) }
            }
            _ => Element { first: self.argument(syntax), last: None },
        };
        Operand::Brackets(elements.iter().map(element).collect(), span)
    }

    pub(super) fn brackets_fit(&self, elements: &[Element], ty: TypeId) -> Option<Fit> {
        let has_range = elements.iter().any(|element| element.last.is_some());
        match *self.model.kind(ty) {
            TypeKind::Set(set) => {
                self.list_fit(elements, base_type(self.model, set.element), 0)?;
                let leader = self.leading_element(elements).and_then(Operand::as_expr);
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
                        &any_value(self.natural_set(elements)?),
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
        let level = match self.leading_element(elements) {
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

    /// The first element, or a later one if it is a wider integer or the first is `nil`.
    fn leading_element<'e>(&self, elements: &'e [Element]) -> Option<&'e Operand> {
        let ty = |operand: &Operand| operand.as_expr().map_or(TypeId::VOID, |value| value.ty);
        let range = |it| self.model.ordinal(ty(it)).filter(|it| it.kind == OrdinalKind::Integer);
        elements.iter().map(|each| &each.first).reduce(|leader, next| {
            let ranges = range(leader).zip(range(next));
            let is_wider = ranges.is_some_and(|(own, other)| other.covers(own.low, own.high));
            if is_wider || ty(leader) == TypeId::NIL { next } else { leader }
        })
    }

    pub(super) fn brackets_as(&mut self, elements: Vec<Element>, ty: TypeId, span: Span) -> Expr {
        let has_range = elements.iter().any(|element| element.last.is_some());
        let converted = match *self.model.kind(ty) {
            TypeKind::Error | TypeKind::Parameter => return Expr::error(span),
            TypeKind::Set(_) => return self.set_constructor(elements, Some(ty), span),
            TypeKind::OpenArray { element, of_const: true } if !has_range => {
                elements.into_iter().map(|each| self.var_record(each.first, element)).collect()
            }
            TypeKind::OpenArray { element, .. } | TypeKind::DynArray(element) if !has_range => {
                self.coerce_each(elements, element)
            }
            TypeKind::Array(array) if !has_range && array.count() == elements.len() as u64 => {
                self.coerce_each(elements, array.element)
            }
            _ => {
                let value = match self.brackets_operator(ast::Operator::Implicit, &elements, ty) {
                    Some(operator) => {
                        self.call_chosen(operator, vec![Operand::Brackets(elements, span)], span)
                    }
                    None => self.set_constructor(elements, None, span),
                };
                return self.coerce(value, ty);
            }
        };
        if converted.iter().any(Expr::is_error) {
            Expr::error(span)
        } else {
            Expr::new(ExprKind::ArrayOf(converted), ty, span)
        }
    }

    fn coerce_each(&mut self, elements: Vec<Element>, ty: TypeId) -> Vec<Expr> {
        elements.into_iter().map(|each| self.coerce(each.first, ty)).collect()
    }

    /// The set type that the elements suggest on their own.
    fn natural_set(&self, elements: &[Element]) -> Option<TypeId> {
        let Some(first) = elements.first() else { return Some(TypeId::EMPTY_SET) };
        let ty = first.first.as_expr()?.ty;
        let element = match self.model.ordinal_kind(ty)? {
            OrdinalKind::Integer => TypeId::U8,
            OrdinalKind::WideChar => TypeId::CHAR,
            _ => base_type(self.model, ty),
        };
        Some(self.model.derive(Derived::Set(element)))
    }

    /// A set of the type `wanted`, or else of the type that its elements suggest.
    pub(super) fn set_constructor(
        &mut self,
        elements: Vec<Element>,
        wanted: Option<TypeId>,
        span: Span,
    ) -> Expr {
        let settle = |Element { first, last }| Element { first: self.evaluate(first).into(), last };
        let elements: Vec<Element> = elements.into_iter().map(settle).collect();
        if elements
            .iter()
            .any(|each| each.first.is_error() || each.last.as_ref().is_some_and(Expr::is_error))
        {
            return Expr::error(span);
        }
        let Some(ty) = wanted.or_else(|| self.natural_set(&elements)) else {
            return self.invalid(elements[0].first.span(), "the members of a set must be ordinals");
        };
        let element = self.model.set(ty).map_or(TypeId::ERROR, |set| set.element);
        let (mut members, mut ranges) = (Members::default(), Vec::new());
        for Element { first, last } in elements {
            let first = self.settle(first);
            let (first, last) =
                (self.set_member(first, element), last.map(|last| self.set_member(last, element)));
            match (first.as_integer(), last.as_ref().unwrap_or(&first).as_integer()) {
                (Some(low), Some(high)) => {
                    if low > high {
                        self.warn(
                            pascal_syntax::Warning::EmptyRange,
                            first.span,
                            "this range is empty",
                        );
                    }
                    let is_item = matches!(
                        self.model.ordinal_kind(first.ty),
                        Some(model::OrdinalKind::Enum(_))
                    );
                    self.restrict(
                        first.span,
                        (is_item && high > 255).then_some("a set holds only the items 0 to 255"),
                    );
                    let added = low.max(0)..=high.min(255);
                    if added.clone().any(|member| members.contains(member)) {
                        self.error(first.span, "the set has this member already");
                    }
                    added.for_each(|member| members.insert(member as u8))
                }
                _ => ranges.push((first, last)),
            }
        }
        match ranges.is_empty() {
            true => Expr::constant(Constant::Set(members), ty, span),
            false => Expr::new(ExprKind::SetOf(members, ranges), ty, span),
        }
    }

    fn set_member(&mut self, value: Expr, element: TypeId) -> Expr {
        let is_wide = self.model.is_character(value.ty) && self.model.is_character(element);
        let is_narrowed =
            value.ty == TypeId::WIDE_CHAR && value.as_integer().is_some_and(|it| it > 127);
        let is_utf8 = self.source_code_page() == Some(model::CODE_PAGE_UTF8);
        let complaint = "this character is not one byte in UTF-8, so no set can hold it";
        self.restrict(value.span, (is_narrowed && is_utf8).then_some(complaint));
        let value = if is_narrowed && !is_utf8 { self.coerce(value, TypeId::CHAR) } else { value };
        let value = match have_one_base(self.model, value.ty, element) || is_wide {
            true => value,
            false => self.coerce(value, base_type(self.model, element)),
        };
        match value.as_integer() {
            Some(constant) => self.check_constant_range(constant, (0, 255), value.span),
            None if self.has_switch(Switch::RANGE_CHECKS) && self.model.is_integer(value.ty) => {
                return self.coerce(value, TypeId::U8);
            }
            None => {}
        }
        value
    }
}
