//! `if` as an expression. Only the branch that is chosen is evaluated.

use model::{Expr, ExprKind, Model, Ordinal, TypeId, TypeKind};
use pascal_syntax::ast;
use source::Span;

use super::text::{Form, Text};
use crate::context::Context;
use crate::fitting::Fitter;
use crate::operand::{Choice, Operand};

impl Context<'_> {
    /// It is a value at once, unless a branch needs a type from outside.
    pub(super) fn conditional(
        &mut self,
        condition: &ast::Expr,
        branches: [&ast::Expr; 2],
        span: Span,
    ) -> Operand {
        let condition = self.in_role(false, |cx| cx.value_as(condition, TypeId::BOOLEAN));
        let choice = Choice { condition, branches: branches.map(|it| self.argument(it)), span };
        match &choice.branches.each_ref().map(Operand::as_expr) {
            [Some(left), Some(right)] if common_type(self.fitter(), left, right).is_some() => {
                self.settle_choice(choice).into()
            }
            _ => Operand::Choice(Box::new(choice)),
        }
    }

    /// In the type that suits both branches.
    pub(super) fn settle_choice(&mut self, Choice { condition, branches, span }: Choice) -> Expr {
        let is_open = |it: &Operand| matches!(it, Operand::Brackets(..) | Operand::Address(_));
        let [left, right] = branches.each_ref().map(is_open);
        let typed = |cx: &mut Self, it| {
            if left == right || !is_open(&it) { cx.settle(it).into() } else { it }
        };
        let branches = branches.map(|it| typed(self, it));
        let ty = match branches.each_ref().map(Operand::as_expr) {
            [Some(left), Some(right)] => {
                common_type(self.fitter(), left, right).unwrap_or_else(|| {
                    let (left, right) = (self.model.quoted(left.ty), self.model.quoted(right.ty));
                    self.reporter
                        .no_type(span, format!("no type suits both branches: {left} and {right}"))
                })
            }
            [left, right] => left.or(right).map_or(TypeId::ERROR, |it| it.ty),
        };
        self.choice_as(Choice { condition, branches, span }, ty)
    }

    pub(super) fn choice_as(
        &mut self,
        Choice { condition, branches, span }: Choice,
        ty: TypeId,
    ) -> Expr {
        if let (Some(known), [Some(then), Some(otherwise)]) =
            (condition.as_integer(), branches.each_ref().map(Operand::as_expr))
            && then.as_constant().and(otherwise.as_constant()).is_some()
        {
            return Expr { span, ..if known != 0 { then } else { otherwise }.clone() };
        }
        let [then, otherwise] = branches.map(|it| Box::new(self.coerce(it, ty)));
        if condition.is_error() || then.is_error() || otherwise.is_error() {
            return Expr::error(span);
        }
        if matches!(
            self.model.kind(ty),
            TypeKind::Void | TypeKind::OpenArray { .. } | TypeKind::File(_)
        ) {
            return self.reporter.invalid(
                span,
                format!("an `if` expression cannot give {}", self.model.quoted(ty)),
            );
        }
        Expr::new(
            ExprKind::Conditional { condition: Box::new(condition), then, otherwise },
            ty,
            span,
        )
    }
}

fn common_type(fitter: Fitter, left: &Expr, right: &Expr) -> Option<TypeId> {
    let (model, types) = (fitter.model, [left.ty, right.ty]);
    let holds = |ty, value| fitter.direct_fit(value, ty).map(|_| ty);
    match types {
        _ if left.is_error() || right.is_error() => Some(TypeId::ERROR),
        _ if let Some(text) = common_text(fitter, left, right) => Some(text),
        [only, other] if only == other => Some(only),
        _ if types.iter().all(|&ty| model.is_integer(ty)) => {
            Some(common_integer(model, left, right))
        }
        _ if types.iter().all(|&ty| model.real(ty).is_some() || model.is_integer(ty)) => {
            Some(common_real(model, left, right))
        }
        _ if model.is_variant(right.ty) => holds(right.ty, left),
        _ if types.iter().all(|&ty| model.set(ty).is_some())
            && model.size_of(right.ty) > model.size_of(left.ty) =>
        {
            holds(right.ty, left)
        }
        _ if super::have_one_base(model, left.ty, right.ty) => {
            Some(super::base_type(model, left.ty))
        }
        _ => common_ancestor(model, left.ty, right.ty)
            .or_else(|| holds(left.ty, right))
            .or_else(|| holds(right.ty, left)),
    }
}

/// A string that loses nothing of either.
fn common_text(fitter: Fitter, left: &Expr, right: &Expr) -> Option<TypeId> {
    let (model, values) = (fitter.model, [left, right]);
    let texts = [Text::of(model, left.ty)?, Text::of(model, right.ty)?];
    let is_literal = |it: &Expr| matches!(it.ty, TypeId::STRING_LITERAL | TypeId::WIDE_LITERAL);
    let is_wide = texts.iter().any(|it| it.is_wide);
    let mut variables = values.into_iter().filter(|it| it.as_constant().is_none()).map(|it| it.ty);
    let own = variables.next().filter(|&first| variables.all(|it| it == first));
    let is_roomy = |&ty: &TypeId| {
        Text::of(model, ty).is_some_and(|it| it.is_wide == is_wide)
            && (model.string(ty).is_some_and(|it| !it.is_short()) || model.pointee(ty).is_some())
    };
    Some(match own.filter(is_roomy) {
        _ if left.ty == right.ty && !is_literal(left) => left.ty,
        _ if texts.iter().all(|it| it.form == Form::Character) => {
            if is_wide {
                TypeId::WIDE_CHAR
            } else {
                TypeId::CHAR
            }
        }
        Some(ty) => ty,
        None if is_wide || fitter.dialect.string_type() == TypeId::UNICODE_STRING => {
            TypeId::UNICODE_STRING
        }
        None => TypeId::ANSI_STRING,
    })
}

/// The least and the greatest that an ordinal value may be.
pub fn value_range(model: &Model, value: &Expr) -> Option<(i128, i128)> {
    let of_type = model.ordinal(value.ty).map(|it| (it.low, it.high));
    value.as_integer().map(|it| (it, it)).or(of_type)
}

/// The type of one that holds the other, or else the smallest from Integer up that holds both.
fn common_integer(model: &Model, left: &Expr, right: &Expr) -> TypeId {
    let holds_both = |&ty: &TypeId| {
        let covers = |own: Ordinal| {
            [left, right]
                .into_iter()
                .filter_map(|it| value_range(model, it))
                .all(|it| own.covers(it.0, it.1))
        };
        model.ordinal(ty).is_some_and(covers)
    };
    let own = [left, right].into_iter().filter(|it| it.as_integer().is_none()).map(|it| it.ty);
    own.chain([TypeId::I32, TypeId::I64, TypeId::U64]).find(holds_both).unwrap_or(TypeId::I64)
}

fn common_real(model: &Model, left: &Expr, right: &Expr) -> TypeId {
    let is_float = |it: &Expr| {
        it.as_constant().is_none() && model.real(it.ty).is_some_and(|it| !it.is_stored_as_integer())
    };
    let is_money = |it: &Expr| model.real(it.ty) == Some(model::RealKind::Currency);
    let values = [left, right];
    match values.into_iter().find(|it| is_money(it)) {
        Some(money) if !values.into_iter().any(is_float) => money.ty,
        None if values
            .iter()
            .all(|it| model.size_of(it.ty) <= if model.is_integer(it.ty) { 4 } else { 8 }) =>
        {
            TypeId::DOUBLE
        }
        _ => model.widest_real(),
    }
}

/// Of two classes, two interfaces or two class references.
fn common_ancestor(model: &Model, left: TypeId, right: TypeId) -> Option<TypeId> {
    if let Some((left, right)) = model.referenced_class(left).zip(model.referenced_class(right)) {
        return Some(model.class_ref_of(common_ancestor(model, left, right)?));
    }
    let is_plain = !model.is_record(left) && !model.is_function_reference(left);
    model.lineage(left).map(|it| it.ty).find(|&it| is_plain && model.descends_from(right, it))
}
