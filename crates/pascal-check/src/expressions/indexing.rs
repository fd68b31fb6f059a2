//! `A[I]` and `P^`.

use model::{Constant, Expr, ExprKind, Helper, Model, Symbol, TypeId, TypeKind};
use pascal_syntax::{ModeSwitches, Switch, Switches, ast};
use source::Span;

use super::conversions::check_constant_range;
use super::equality::{base_type, have_one_base};
use super::literals::number;
use super::nodes::slice_from;
use crate::context::Context;
use crate::expressions::operators::offset_pointer;
use crate::lookup::searched_type;
use crate::operand::{Element, Operand, PropertyUse, Subject};
use crate::reporting::Reporter;

/// A character of a constant string is a constant, unless its address is wanted.
pub(super) fn with_character_folded(value: Expr) -> Expr {
    let ExprKind::Index { base, index, .. } = &value.kind else { return value };
    let position = index.as_integer().and_then(|index| usize::try_from(index - 1).ok());
    let code = match base.as_constant().zip(position) {
        Some((Constant::Bytes(bytes), position)) => bytes.get(position).copied().map(i128::from),
        Some((Constant::Wide(units), position)) => units.get(position).copied().map(i128::from),
        _ => None,
    };
    code.map(|code| Expr::integer(code, value.ty, value.span)).unwrap_or(value)
}

impl Context<'_> {
    pub(super) fn indexed(
        &mut self,
        base: &ast::Expr,
        indices: &[ast::Expr],
        span: Span,
    ) -> Operand {
        let operand = self.operand(base);
        self.in_role(false, |cx| cx.with_indices(operand, indices, span))
    }

    fn with_indices(&mut self, mut operand: Operand, indices: &[ast::Expr], span: Span) -> Operand {
        if let Operand::LateBound(member) = &mut operand
            && member.arguments.is_empty()
        {
            self.add_late_arguments(member, indices);
            member.is_indexed = true;
            return operand;
        }
        for (done, index) in indices.iter().enumerate() {
            operand = self.indexable(operand);
            let rest = &indices[done..];
            match operand {
                Operand::Property(mut used) => {
                    used.indices = rest.iter().map(|index| self.argument(index)).collect();
                    used.span = span;
                    return Operand::Property(used);
                }
                Operand::Value(value) | Operand::View(value) if self.model.is_variant(value.ty) => {
                    return self.variant_element(value, rest, span).into();
                }
                Operand::View(base) if holds_elements(self.model, base.ty) => {
                    operand = Operand::View(self.element(base, index, span));
                }
                other => {
                    let base = self.settle(other);
                    operand = self.element(base, index, span).into();
                }
            }
        }
        operand
    }

    /// A property that waits for its indices, or a value that has elements.
    fn indexable(&mut self, operand: Operand) -> Operand {
        let operand = match operand {
            Operand::Property(ref used)
                if used.indices.is_empty() && !self.model[used.property].parameters.is_empty() =>
            {
                return operand;
            }
            // SizeOf and its kin may ask about the elements of an array type.
            Operand::Type(ty, span)
                if self.body.flow.is_unevaluated && self.model.element(ty).is_some() =>
            {
                Expr::new(ExprKind::Zero, ty, span).into()
            }
            Operand::Type(..) => operand,
            _ => self.postfix_base(operand),
        };
        let ty = searched_type(self.model, &operand);
        let default = self.lookup().find_member(ty, self.checker.known.default_property, |_| true);
        if let Some(Symbol::Property(property)) = default.map(|entries| entries[0].symbol.clone()) {
            let span = operand.span();
            let subject = match operand {
                Operand::Type(ty, _) => Subject::Type(ty),
                value => Subject::Value(self.settle(value)),
            };
            return Operand::Property(Box::new(PropertyUse {
                property,
                subject,
                indices: Vec::new(),
                span,
            }));
        }
        match self.model.pointee(ty) {
            Some(target)
                if self.has_feature(ModeSwitches::AUTODEREF)
                    && self.model.element(target).is_some() =>
            {
                self.settle(operand).wrap(target, ExprKind::Deref).into()
            }
            _ => operand,
        }
    }

    fn element(&mut self, base: Expr, index: &ast::Expr, span: Span) -> Expr {
        let ast::ExprKind::Range { low, high } = &index.kind else {
            let index = self.evaluated(index);
            return Expr { span, ..self.element_at(base, index) };
        };
        let mut before = Vec::new();
        let (low, high) = (self.evaluated(low), self.evaluated(high));
        let low = self.stable_value(low, &mut before);
        let size_int = self.model.size_int();
        let (first, last) = (self.cast(low.clone(), size_int), self.cast(high, size_int));
        let steps = self.binary(ast::BinaryOp::Subtract, last.into(), first.into(), span);
        let count = self.binary(ast::BinaryOp::Add, steps.into(), number(1, span).into(), span);
        let (first, count) = (self.element_at(base, low), self.cast(count, size_int));
        if first.is_error() {
            first
        } else {
            super::after(before, slice_from(self.model, first, count))
        }
    }

    /// One element of an array or a string, or what lies so many steps after a pointer.
    pub fn element_at(&mut self, base: Expr, index: Expr) -> Expr {
        let (model, span) = (self.model, base.span);
        let (element, index) = match model.kind(base.ty) {
            TypeKind::Array(array) => {
                let index = self.index_as(index, array.index);
                // `array[0..0]` is the idiom for an array of unknown length.
                if let Some(constant) = index
                    .as_integer()
                    .filter(|_| array.high > 0 || self.has_switch(Switch::RANGE_CHECKS))
                {
                    let kind =
                        model.ordinal_kind(array.index).unwrap_or(model::OrdinalKind::Integer);
                    let range = model::Ordinal { kind, low: array.low, high: array.high, size: 8 };
                    self.check_constant_in(constant, range, index.span);
                }
                (array.element, index)
            }
            TypeKind::DynArray(element) | TypeKind::OpenArray { element, .. } => {
                check_not_negative(self.switches, &mut self.reporter, &index);
                (*element, self.index_as(index, TypeId::I64))
            }
            TypeKind::String(_) => return self.character_at(base, index),
            TypeKind::Pointer(_) if self.dialect().allows_arithmetic(base.ty) => {
                let (target, index) = (
                    model.pointee(base.ty).unwrap_or(TypeId::VOID),
                    self.index_as(index, TypeId::I64),
                );
                return offset_pointer(model, base, index).wrap(target, ExprKind::Deref);
            }
            _ => return self.reporter.expected("an array, a string or a default property", &base),
        };
        if index.is_error() {
            Expr::error(span)
        } else {
            index_node(self.switches, base, index, element)
        }
    }

    /// An index keeps its own range, so that it is checked against the bounds alone.
    fn index_as(&mut self, index: Expr, ty: TypeId) -> Expr {
        let is_c_boolean = self.model.ordinal_kind(index.ty) == Some(model::OrdinalKind::CBoolean);
        match have_one_base(self.model, index.ty, ty) && !is_c_boolean {
            true => index,
            false => self.coerce(index, base_type(self.model, ty)),
        }
    }

    fn character_at(&mut self, string: Expr, index: Expr) -> Expr {
        let (mut index, span) = (self.index_as(index, TypeId::I64), string.span);
        let Some(kind) = self.model.string(string.ty).filter(|_| !index.is_error()) else {
            return Expr::error(span);
        };
        if self.has_switch(Switch::ZERO_BASED_STRINGS) && !kind.is_short() {
            index = self.binary(ast::BinaryOp::Add, index.into(), number(1, span).into(), span);
        }
        if !kind.is_short() {
            check_not_negative(self.switches, &mut self.reporter, &index);
        }
        if let (model::StringKind::Short(length), Some(constant)) = (kind, index.as_integer()) {
            check_constant_range(
                self.switches,
                &mut self.reporter,
                constant,
                (0, length.into()),
                index.span,
            );
        }
        let ty = if kind.is_wide() { TypeId::WIDE_CHAR } else { TypeId::CHAR };
        let string = match string.ty {
            TypeId::STRING_LITERAL if index.as_integer() == Some(0) => {
                self.coerce(string, TypeId::SHORT_STRING)
            }
            TypeId::STRING_LITERAL => self.coerce(string, TypeId::ANSI_STRING),
            _ if index.as_integer() == Some(0) && !kind.is_short() => {
                return self.reporter.invalid(
                    index.span,
                    "a long string has no element 0: use Length or SetLength",
                );
            }
            _ => self.concrete(string),
        };
        index_node(self.switches, string, index, ty)
    }

    fn variant_element(&mut self, variant: Expr, indices: &[ast::Expr], span: Span) -> Expr {
        let indices = indices
            .iter()
            .map(|index| Element { first: self.value_as(index, TypeId::I32).into(), last: None });
        let indices = Operand::Brackets(indices.collect(), span);
        let indices =
            self.coerce(indices, self.model.derive(model::Derived::OpenArray(TypeId::I32)));
        self.call_system(Helper::VarArrayGet, vec![variant, indices], span)
    }

    pub(super) fn dereferenced(&mut self, pointer: &ast::Expr, span: Span) -> Operand {
        let operand = match self.operand(pointer) {
            // SizeOf and its kin may ask what a pointer type points to.
            Operand::Type(ty, _)
                if self.body.flow.is_unevaluated
                    && !self.model.pointee(ty).is_some_and(|it| self.model.is_record(it)) =>
            {
                Expr::integer(0, ty, span).into()
            }
            Operand::Type(ty, _) if let Some(target) = self.model.pointee(ty) => {
                return Operand::Type(target, span);
            }
            operand => self.postfix_base(operand),
        };
        let pointer = self.settle(operand);
        self.pointed_to(pointer, span).into()
    }

    fn pointed_to(&mut self, pointer: Expr, span: Span) -> Expr {
        let pointer = self.concrete(pointer);
        match self.model.pointee(pointer.ty) {
            Some(target) => Expr::new(ExprKind::Deref(Box::new(pointer)), target, span),
            None if matches!(self.model.kind(pointer.ty), TypeKind::File(_))
                && (self.has_feature(ModeSwitches::ISOIO)
                    || self.mode() == pascal_syntax::Mode::MacPas) =>
            {
                self.file_window(pointer, span)
            }
            None => self.reporter.expected("a pointer", &pointer),
        }
    }
}

/// Whether the elements are part of the variable, as opposed to something that it refers to.
fn holds_elements(model: &Model, ty: TypeId) -> bool {
    matches!(model.kind(ty), TypeKind::Array(_) | TypeKind::String(_))
}

fn check_not_negative(switches: Switches, reporter: &mut Reporter, index: &Expr) {
    if let Some(constant) = index.as_integer().filter(|_| switches.has(Switch::RANGE_CHECKS)) {
        check_constant_range(switches, reporter, constant, (0, i64::MAX.into()), index.span);
    }
}

fn index_node(switches: Switches, base: Expr, index: Expr, element: TypeId) -> Expr {
    let (index, checked) = (Box::new(index), switches.has(Switch::RANGE_CHECKS));
    base.wrap(element, |base| ExprKind::Index { base, index, checked })
}
