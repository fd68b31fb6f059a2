//! The Self of an old-style object's `static` method, which is not the object but its VMT.

use model::{Expr, ExprKind, Model, StructKind, TypeId};
use source::Span;

use super::receivers::constructed_type;
use crate::context::Context;
use crate::operand::Subject;

impl Context<'_> {
    /// It is nil if the object has no VMT.
    pub(super) fn object_table(&mut self, subject: Subject, span: Span) -> Expr {
        let ty = constructed_type(self.model, &subject);
        let kind = match subject.into_expr() {
            Some(table) if ty == TypeId::POINTER => return table,
            _ if self.model.layout(ty).vmt_offset.is_none() => ExprKind::Zero,
            Some(instance) => ExprKind::ClassOf(Box::new(self.checked_receiver(instance))),
            None => ExprKind::ClassRef(ty),
        };
        Expr::new(kind, TypeId::POINTER, span)
    }
}

/// Whether a VMT, as Self, is given to a method that needs the object.
pub(super) fn is_static_self(model: &Model, method: model::RoutineId, receiver: &Expr) -> bool {
    receiver.ty == TypeId::POINTER && model.owner_kind(method) == Some(StructKind::Object)
}
