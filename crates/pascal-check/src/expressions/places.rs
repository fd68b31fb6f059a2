//! Places: which expressions lie in memory, which may be written, and how to reach one twice.

use model::{
    Conversion, Expr, ExprKind, Model, ParameterMode, Stmt, Storage, TextForm, TypeId, TypeKind,
    VarId,
};
use pascal_syntax::{Mode, Switch, ast};
use source::Span;

use super::nodes::pointer_to;
use super::retyped;
use super::type_tests::class_checked_operand;
use crate::context::Context;
use crate::dialect::Dialect;
use crate::operand::Operand;
use crate::reporting::Reporter;
use crate::restrictions::restrict_place;

/// What an expression is part of.
enum Root {
    Variable(VarId),
    /// Memory that is reached through a reference.
    Heap,
    /// A result or a constant.
    Value,
}

impl Context<'_> {
    pub(super) fn is_writable(&self, expr: &Expr) -> bool {
        self.write_obstacle(expr).is_none()
    }

    /// What starts a statement, or is written to.
    pub fn target(&mut self, syntax: &ast::Expr) -> Operand {
        self.in_role(true, |cx| cx.operand(syntax))
    }

    pub(super) fn in_role<T>(&mut self, is_target: bool, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.body.flow.is_target, is_target);
        let result = check(self);
        self.body.flow.is_target = outer;
        result
    }

    /// A variable that may be written to, or an error.
    pub fn place(&mut self, syntax: &ast::Expr) -> Expr {
        let operand = self.target(syntax);
        self.place_from(operand)
    }

    pub fn place_from(&mut self, operand: Operand) -> Expr {
        let span = operand.span();
        let expr = match operand {
            _ if crate::declarations::uncounted::behind(self.model, &operand).is_some() => {
                let message = "a weak or unsafe variable can only be read or assigned";
                return self.reporter.invalid(span, message);
            }
            Operand::View(_) | Operand::Property(_) => {
                return self
                    .reporter
                    .invalid(span, "a property is not a variable, and cannot be changed in place");
            }
            Operand::Routines(ref routines) => match self.result_named(routines.name) {
                Some(result) => result,
                None => self.settle(operand),
            },
            _ => self.settle(operand),
        };
        let expr = without_conversion(self.model, self.mode(), expr);
        restrict_place(self.model, &mut self.reporter, &expr);
        match self.write_obstacle(&expr) {
            Some(obstacle) => self.reporter.invalid(span, obstacle),
            None => expr,
        }
    }

    fn write_obstacle(&self, expr: &Expr) -> Option<String> {
        let variable = match root_of(self.model, expr) {
            Root::Heap => return None,
            // A part of a function's result may be changed, though to no effect.
            Root::Value if is_part_of_result(self.model, expr) => return None,
            Root::Value => return Some("expected a variable".into()),
            Root::Variable(variable) => variable,
        };
        let what = match self.model[variable].storage {
            Storage::Parameter(ParameterMode::Const | ParameterMode::ConstRef) => {
                "a constant parameter"
            }
            Storage::ReadOnly => "a constant",
            Storage::ResourceString => "a resource string",
            _ if self.mode() != Mode::Tp && self.body.flow.counters.contains(&variable) => {
                "the counter of a running loop"
            }
            _ => return None,
        };
        let name = self.model[variable].path.name.map_or("", |name| self.model.text(name));
        Some(format!("`{name}` is {what}, and cannot be changed"))
    }

    /// Makes a place safe to evaluate many times, adding to `before` what must run first.
    pub fn stable_place(&mut self, place: Expr, before: &mut Vec<Stmt>) -> Expr {
        if let Some(plain) = place.behind_volatile() {
            return self.stable_place(plain.clone(), before).volatile(self.model);
        }
        let Expr { kind, ty, span } = place;
        let kind = match kind {
            ExprKind::Variable(_) | ExprKind::Error => kind,
            ExprKind::Deref(pointer) => {
                ExprKind::Deref(Box::new(self.stable_value(*pointer, before)))
            }
            ExprKind::Field(base, field) if self.model.is_class(base.ty) => {
                ExprKind::Field(Box::new(self.stable_value(*base, before)), field)
            }
            ExprKind::Field(base, field) => {
                ExprKind::Field(Box::new(self.stable_place(*base, before)), field)
            }
            ExprKind::Convert(Conversion::Reinterpret, base) => ExprKind::Convert(
                Conversion::Reinterpret,
                Box::new(self.stable_place(*base, before)),
            ),
            // Bits and the characters of a shared string have no lasting address.
            ExprKind::Index { base, index, checked }
                if !has_addressable_elements(self.model, &base) =>
            {
                let base = Box::new(self.stable_place(*base, before));
                ExprKind::Index {
                    base,
                    index: Box::new(self.stable_value(*index, before)),
                    checked,
                }
            }
            ExprKind::Index { .. } => {
                let pointer = pointer_to(self.model, Expr { kind, ty, span });
                ExprKind::Deref(Box::new(self.stable_value(pointer, before)))
            }
            ExprKind::Slice { first, count } => ExprKind::Slice {
                first: Box::new(self.stable_value(*first, before)),
                count: Box::new(self.stable_value(*count, before)),
            },
            _ => return self.stable_value(Expr { kind, ty, span }, before),
        };
        Expr { kind, ty, span }
    }

    /// Makes a value safe to evaluate many times: unless constant, it is copied to a temporary.
    pub fn stable_value(&mut self, value: Expr, before: &mut Vec<Stmt>) -> Expr {
        if matches!(value.kind, ExprKind::Constant(_) | ExprKind::ClassRef(_) | ExprKind::Error) {
            return value;
        }
        let copy = self.temporary(value.ty, value.span);
        before.push(Stmt::assign(copy.clone(), value));
        copy
    }
}

fn is_part_of_volatile(place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Field(base, _) | ExprKind::Index { base, .. } => is_part_of_volatile(base),
        _ => place.behind_volatile().is_some(),
    }
}

fn root_of(model: &Model, expr: &Expr) -> Root {
    match &expr.kind {
        ExprKind::Variable(variable) => Root::Variable(*variable),
        _ if let Some(place) = expr.behind_volatile() => root_of(model, place),
        ExprKind::Deref(_) | ExprKind::Slice { .. } | ExprKind::Error => Root::Heap,
        ExprKind::Field(base, _) if model.is_class(base.ty) => Root::Heap,
        ExprKind::Index { base, .. } if matches!(model.kind(base.ty), TypeKind::DynArray(_)) => {
            Root::Heap
        }
        ExprKind::Field(base, _)
        | ExprKind::Index { base, .. }
        | ExprKind::Convert(Conversion::Reinterpret, base) => root_of(model, base),
        ExprKind::Sequence(_, last) if matches!(last.kind, ExprKind::Slice { .. }) => Root::Heap,
        _ => Root::Value,
    }
}

/// What the place is a part of, through fields of records and constant indices of static arrays.
pub fn fixed_base<'e>(model: &Model, place: &'e Expr) -> &'e Expr {
    match &place.kind {
        ExprKind::Field(base, _) if model.is_record(base.ty) => fixed_base(model, base),
        ExprKind::Index { base, index, .. }
            if model.array(base.ty).is_some() && index.as_constant().is_some() =>
        {
            fixed_base(model, base)
        }
        _ => place,
    }
}

/// Whether the expression lies in memory, writable or not.
pub fn is_place(model: &Model, expr: &Expr) -> bool {
    !matches!(root_of(model, expr), Root::Value)
}

/// A cast of a variable that is written to views it under the type, and converts nothing.
fn without_conversion(model: &Model, mode: Mode, expr: Expr) -> Expr {
    let ExprKind::Convert(conversion, inner) = &expr.kind else { return expr };
    if let Some(instance) = class_checked_operand(model, inner) {
        return retyped(without_conversion(model, mode, instance.clone()), expr.ty);
    }
    let (from, to) = (model.size_of(inner.ty), model.size_of(expr.ty));
    let long_form =
        |ty| model.string(ty).filter(|kind| !kind.is_short()).map(|_| TextForm::of(model, ty));
    let is_view = match conversion {
        Conversion::Ordinal { .. } => to < from && matches!(mode, Mode::Tp | Mode::Delphi),
        Conversion::Text => long_form(inner.ty).is_some_and(|it| long_form(expr.ty) == Some(it)),
        Conversion::Truth | Conversion::StringPointer | Conversion::Real | Conversion::Set => {
            from == to
        }
        _ => false,
    };
    if is_view { retyped(Expr::clone(inner), expr.ty) } else { expr }
}

fn is_part_of_result(model: &Model, expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Field(base, _) | ExprKind::Index { base, .. } => {
            model.string(base.ty).is_some_and(|kind| !kind.is_short())
                && matches!(base.kind, ExprKind::Call(_))
                || is_part_of_result(model, base)
        }
        _ => false,
    }
}

fn has_addressable_elements(model: &Model, base: &Expr) -> bool {
    match model.kind(base.ty) {
        TypeKind::Array(array) => {
            array.element_bits.is_none()
                && matches!(root_of(model, base), Root::Heap)
                && !is_part_of_volatile(base)
        }
        TypeKind::DynArray(_) => is_place(model, base),
        _ => false,
    }
}

/// Whether the place is some bits of a bit-packed record or array.
pub fn is_bit_field(model: &Model, place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Field(_, field) => model.field_position(*field).bits.is_some(),
        ExprKind::Index { base, .. } => {
            let bits = model.array(base.ty).and_then(|array| array.element_bits);
            bits.is_some_and(|bits| u64::from(bits) != model.size_of(place.ty) * 8)
        }
        _ => false,
    }
}

/// `@X` for a place. The pointer is untyped unless `{$T+}` is on.
pub(super) fn place_address(
    dialect: Dialect,
    reporter: &mut Reporter,
    place: Expr,
    span: Span,
) -> Expr {
    if place.is_error() {
        return place;
    }
    let is_character = matches!(&place.kind, ExprKind::Index { base, .. } if dialect.model.string(base.ty).is_some());
    let is_in_result =
        matches!(place.kind, ExprKind::Field(..) | ExprKind::Index { .. } | ExprKind::Zero)
            || matches!(place.kind, ExprKind::Call(_)) && dialect.model.string(place.ty).is_some();
    if !(is_place(dialect.model, &place) || is_character || is_in_result)
        || is_bit_field(dialect.model, &place)
    {
        return reporter.invalid(span, "this has no address");
    }
    let ty = match dialect.model.kind(place.ty) {
        _ if !dialect.switches.has(Switch::TYPED_ADDRESS) => TypeId::POINTER,
        TypeKind::OpenArray { element, .. } => {
            let count = (i32::MAX as u64) / dialect.model.size_of(*element).max(1);
            dialect.model.pointer_to(dialect.model.derive(model::Derived::Vector(*element, count)))
        }
        _ => dialect.model.pointer_to(place.ty),
    };
    match constant_address(dialect.model, &place) {
        Some(address) => Expr::integer(address, ty, span),
        None => Expr::new(ExprKind::AddressOf(Box::new(place)), ty, span),
    }
}

/// The idiom for a field's offset: `@PRecord(nil)^.Field`.
fn constant_address(model: &Model, place: &Expr) -> Option<i128> {
    match &place.kind {
        ExprKind::Deref(pointer) => pointer.as_integer(),
        ExprKind::Convert(Conversion::Reinterpret, base) => constant_address(model, base),
        ExprKind::Field(base, field) => {
            let start = if model.is_class(base.ty) {
                base.as_integer()
            } else {
                constant_address(model, base)
            };
            Some(start? + i128::from(model.field_position(*field).offset))
        }
        ExprKind::Index { base, index, .. } => {
            let array = model.array(base.ty)?;
            let stride = i128::from(model.size_of(array.element));
            Some(constant_address(model, base)? + (index.as_integer()? - array.low) * stride)
        }
        _ => None,
    }
}
