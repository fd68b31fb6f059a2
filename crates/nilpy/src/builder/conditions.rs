//! Conditions, which are folded where they are constant, and the parts of an optional.

use model::{Comparison, Expr, ExprKind, TypeId};

use crate::builder::Builder;
use crate::types::{Ty, Value, retyped};

impl Builder<'_> {
    pub fn not(&self, condition: Expr) -> Expr {
        if let Some(constant) = condition.as_integer() {
            return self.boolean(constant == 0).expr;
        }
        let operator = model::UnaryOp::Not;
        condition.wrap(TypeId::BOOLEAN, |operand| ExprKind::Unary {
            operator,
            operand,
            checked: false,
        })
    }

    /// Both values have one type.
    pub fn choose(&mut self, condition: Expr, then: Value, otherwise: Value) -> Value {
        match condition.as_integer() {
            Some(0) => otherwise,
            Some(_) => then,
            None => {
                let (ty, condition) = (then.ty, Box::new(condition));
                let (then, otherwise) = (Box::new(then.expr), Box::new(otherwise.expr));
                self.node(ExprKind::Conditional { condition, then, otherwise }, ty)
            }
        }
    }

    pub fn is_none(&mut self, value: &Value) -> Expr {
        match value.ty {
            Ty::Optional(row) if !self.types.first(row).has_nil() => {
                let flag = self.layout.record_field(value.ty, 0);
                self.not(
                    value
                        .expr
                        .clone()
                        .wrap(TypeId::BOOLEAN, |record| ExprKind::Field(record, flag)),
                )
            }
            ty if ty != Ty::None && self.types.admits_none(ty) => {
                same_address(value.expr.clone(), self.none().expr)
            }
            ty => self.boolean(ty == Ty::None).expr,
        }
    }

    /// A value as the optional type `to`.
    pub fn present(&mut self, value: Value, to: Ty) -> Value {
        if value.ty.has_nil() {
            return self.reinterpret(value, to);
        }
        let flag = (self.layout.record_field(to, 0), self.boolean(true).expr);
        let fields = vec![flag, (self.layout.record_field(to, 1), value.expr)];
        self.node(ExprKind::RecordOf(fields), to)
    }

    /// The value of an optional that is not None.
    pub fn unwrap(&mut self, value: Value) -> Value {
        let inner = self.types.required(value.ty);
        if inner.has_nil() {
            return self.reinterpret(value, inner);
        }
        let field = self.layout.record_field(value.ty, 1);
        self.node(ExprKind::Field(Box::new(value.expr), field), inner)
    }

    pub fn never_equal(&mut self, left: Value, right: Value) -> Value {
        self.discard(left);
        self.instead_of(right, self.boolean(false))
    }
}

pub fn both(left: Expr, right: Expr) -> Expr {
    match left.as_integer() {
        Some(0) => left,
        Some(_) => right,
        None => left.wrap(TypeId::BOOLEAN, |left| ExprKind::AndThen(left, Box::new(right))),
    }
}

pub fn either(left: Expr, right: Expr) -> Expr {
    match left.as_integer() {
        Some(0) => right,
        Some(_) => left,
        None => left.wrap(TypeId::BOOLEAN, |left| ExprKind::OrElse(left, Box::new(right))),
    }
}

pub fn compare_plain(operator: Comparison, left: Expr, right: Expr) -> Expr {
    left.wrap(TypeId::BOOLEAN, |left| ExprKind::Compare { operator, left, right: Box::new(right) })
}

pub fn same_address(left: Expr, right: Expr) -> Expr {
    compare_plain(
        Comparison::Equal,
        retyped(left, TypeId::POINTER),
        retyped(right, TypeId::POINTER),
    )
}
