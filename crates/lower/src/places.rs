//! Expressions that stand for memory.

use ir::{Alias, Value};
use model::{Conversion, Expr, ExprKind, FieldId};

use crate::Lowerer;
use crate::coder::memory::{Place, pointee_alignment};
use crate::representation::has_header;

/// Writing to a long string's element makes the string unique first.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Intent {
    Read,
    Write,
}

pub(crate) fn is_place(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Variable(_) | ExprKind::Field(..) | ExprKind::Deref(_) => true,
        ExprKind::Index { .. } => true,
        ExprKind::Convert(Conversion::Reinterpret, inner) | ExprKind::Sequence(_, inner) => {
            is_place(inner)
        }
        _ => false,
    }
}

/// Whether two expressions are sure to be one place, and can be evaluated once for both.
pub(crate) fn is_same_place(a: &Expr, b: &Expr) -> bool {
    use ExprKind::*;
    match (&a.kind, &b.kind) {
        (Variable(a), Variable(b)) => a == b,
        (Constant(a), Constant(b)) => a == b,
        (Field(a, x), Field(b, y)) => x == y && is_same_place(a, b),
        (Deref(x), Deref(y)) => is_same_place(x, y),
        (Convert(c, x), Convert(d, y)) => c == d && a.ty == b.ty && is_same_place(x, y),
        (Index { base: a, index: x, .. }, Index { base: b, index: y, .. }) => {
            is_same_place(a, b) && is_same_place(x, y)
        }
        _ => false,
    }
}

impl Lowerer<'_, '_> {
    /// Where an expression's value is. One that is no place is put in a temporary.
    pub fn place(&mut self, expr: &Expr) -> Place {
        self.place_for(expr, Intent::Read)
    }

    pub fn address(&mut self, expr: &Expr) -> Value {
        self.place(expr).address
    }

    pub fn place_for(&mut self, expr: &Expr, intent: Intent) -> Place {
        match &expr.kind {
            ExprKind::Variable(variable) => self.variables.place(&mut self.out, *variable),
            ExprKind::Field(base, field) => self.field(base, *field),
            ExprKind::Index { base, index, checked } => self.element(base, index, *checked, intent),
            ExprKind::Deref(pointer) => {
                if let Some(place) = expr.behind_volatile() {
                    return self.place_for(place, intent).volatile(true);
                }
                let (address, align) =
                    (self.pointer(pointer), pointee_alignment(self.model, expr.ty));
                Place::new(address, align, Alias::Any).volatile(self.flow.catches())
            }
            ExprKind::Convert(Conversion::Reinterpret, operand) => {
                let place = self.place_for(operand, intent);
                let is_named = matches!(operand.kind, ExprKind::Variable(_))
                    && !has_header(self.model, operand.ty);
                if is_named || place.access.alias == Alias::Any {
                    place
                } else {
                    place.aliasing(Alias::Data)
                }
            }
            ExprKind::Sequence(statements, value) => {
                self.statements_of_expression(statements);
                self.place_for(value, intent)
            }
            _ => self.materialize(expr),
        }
    }

    fn field(&mut self, base: &Expr, field: FieldId) -> Place {
        let whole = if self.model.is_class(base.ty) {
            Place::local(self.scalar(base), self.word).volatile(self.flow.catches())
        } else {
            self.place(base)
        };
        self.out.field_of(whole, field)
    }
}
