//! `[...]`, which is a set, an open array or a dynamic array as its context wants.

use model::{Constant, Expr, ExprKind, Members, TypeId, TypeKind};
use pascal_syntax::{Switch, ast};
use source::Span;

use super::conversions::check_constant_range;
use super::equality::{base_type, have_one_base};
use crate::context::Context;
use crate::fitting::natural_set;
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
                let value =
                    match self.fitter().brackets_operator(ast::Operator::Implicit, &elements, ty) {
                        Some(operator) => self.call_chosen(
                            operator,
                            vec![Operand::Brackets(elements, span)],
                            span,
                        ),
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
        let Some(ty) = wanted.or_else(|| natural_set(self.model, &elements)) else {
            return self
                .reporter
                .invalid(elements[0].first.span(), "the members of a set must be ordinals");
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
                        self.reporter.warn(
                            self.switches,
                            pascal_syntax::Warning::EmptyRange,
                            first.span,
                            "this range is empty",
                        );
                    }
                    let is_item = matches!(
                        self.model.ordinal_kind(first.ty),
                        Some(model::OrdinalKind::Enum(_))
                    );
                    self.reporter.restrict(
                        first.span,
                        (is_item && high > 255).then_some("a set holds only the items 0 to 255"),
                    );
                    let added = low.max(0)..=high.min(255);
                    if added.clone().any(|member| members.contains(member)) {
                        self.reporter.error(first.span, "the set has this member already");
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
        let is_utf8 = self.dialect().source_code_page() == Some(model::CODE_PAGE_UTF8);
        let complaint = "this character is not one byte in UTF-8, so no set can hold it";
        self.reporter.restrict(value.span, (is_narrowed && is_utf8).then_some(complaint));
        let value = if is_narrowed && !is_utf8 { self.coerce(value, TypeId::CHAR) } else { value };
        let value = match have_one_base(self.model, value.ty, element) || is_wide {
            true => value,
            false => self.coerce(value, base_type(self.model, element)),
        };
        match value.as_integer() {
            Some(constant) => check_constant_range(
                self.switches,
                &mut self.reporter,
                constant,
                (0, 255),
                value.span,
            ),
            None if self.has_switch(Switch::RANGE_CHECKS) && self.model.is_integer(value.ty) => {
                return self.coerce(value, TypeId::U8);
            }
            None => {}
        }
        value
    }
}
