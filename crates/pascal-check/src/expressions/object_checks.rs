//! What `{$R+}` and `{$objectchecks on}` test of instances.

use model::{Expr, ExprKind, Helper, Model, StructKind, TypeId};
use pascal_syntax::Switch;

use super::nodes::{class_reference, pointer_to};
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
                let instance =
                    retyped(self.call_system(Helper::LiveInstance, vec![instance], span), ty);
                match checks_type {
                    true => self.checked_class_cast(instance, class_reference(model, ty, span)),
                    false => instance,
                }
            }
            Some(StructKind::Object) => {
                let offset = model.layout(ty).vmt_offset.unwrap_or(0);
                let offset = Expr::integer(offset.into(), model.size_int(), span);
                let kind = if checks_type { ExprKind::ClassRef(ty) } else { ExprKind::Zero };
                let arguments = vec![
                    pointer_to(model, instance),
                    offset,
                    Expr::new(kind, TypeId::POINTER, span),
                ];
                self.call_system(Helper::LiveObject, arguments, span).wrap(ty, ExprKind::Deref)
            }
            _ => instance,
        }
    }

    /// The class in `TSome(ClassVariable)`, tested under object checks. A variable that holds it
    /// looks like an instance.
    pub(super) fn cast_class(&mut self, instance: Expr) -> Expr {
        let (ty, span) = (instance.ty, instance.span);
        let class = retyped(instance, self.model.class_ref_of(ty));
        if !self.has_switch(Switch::OBJECT_CHECKS) {
            return class;
        }
        let mut steps = Vec::new();
        let class = self.stable_value(class, &mut steps);
        let stand_in = retyped(pointer_to(self.model, class.clone()), ty);
        steps.push(model::Stmt::evaluate(
            self.checked_class_cast(stand_in, class_reference(self.model, ty, span)),
        ));
        super::after(steps, class)
    }
}

/// In `TSome(ClassVariable).ClassMethod` the cast still yields a class.
pub(super) fn is_cast_class(model: &Model, instance: &Expr) -> bool {
    matches!(&instance.kind, ExprKind::Convert(_, inner) if model.referenced_class(inner.ty).is_some())
}
