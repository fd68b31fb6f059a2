//! What `{$R+}` and `{$objectchecks on}` test of instances.

use model::{Expr, ExprKind, StructKind, TypeId};
use pascal_syntax::Switch;

use super::retyped;
use crate::context::Context;

impl Context<'_> {
    /// Before a virtual call, the instance must exist. Object checks also test its type.
    pub(super) fn checked_receiver(&mut self, instance: Expr) -> Expr {
        let (model, ty, span) = (self.model, instance.ty, instance.span);
        let checks_type = self.has_switch(Switch::OBJECT_CHECKS);
        if !checks_type && !self.has_switch(Switch::RANGE_CHECKS) {
            return instance;
        }
        match model.struct_kind(ty) {
            Some(StructKind::Class) => {
                let instance = retyped(instance, TypeId::POINTER);
                let instance = retyped(self.call_system("LiveInstance", vec![instance], span), ty);
                match checks_type {
                    true => self.checked_class_cast(instance, self.class_reference(ty, span)),
                    false => instance,
                }
            }
            Some(StructKind::Object) => {
                let offset = model.layout(ty).vmt_offset.unwrap_or(0);
                let offset = Expr::integer(offset.into(), model.size_int(), span);
                let kind = if checks_type { ExprKind::ClassRef(ty) } else { ExprKind::Zero };
                let arguments =
                    vec![self.pointer_to(instance), offset, Expr::new(kind, TypeId::POINTER, span)];
                self.call_system("LiveObject", arguments, span).wrap(ty, ExprKind::Deref)
            }
            _ => instance,
        }
    }
}
