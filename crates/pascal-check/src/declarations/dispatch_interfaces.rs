//! What a `dispinterface` may declare: only what OLE automation can carry.

use model::{RealKind, StringKind, TypeId, TypeKind};
use pascal_syntax::ast::{self, MemberKind};
use source::Span;

use crate::context::Context;

impl Context<'_> {
    pub(super) fn check_dispatch_interface(&mut self, syntax: &ast::Structure, span: Span) {
        if let Some(parent) = syntax.ancestors.first() {
            self.error(parent.span, "a dispinterface cannot have a parent");
        } else if syntax.guid.is_none() {
            self.error(span, "a dispinterface needs a GUID");
        }
        for member in &syntax.members {
            let (parameters, result, id) = match &member.kind {
                MemberKind::Method(it) => (
                    &it.signature.parameters,
                    &it.signature.result,
                    it.directives.dispid.as_deref(),
                ),
                MemberKind::Property(it) => (&it.parameters, &it.ty, it.dispid.as_ref()),
                _ => continue,
            };
            id.and_then(|id| self.constant_integer(id));
            for written in parameters.iter().filter_map(|it| it.ty.as_ref()).chain(result) {
                if let Some(ty) = self.attempt(|cx| cx.resolve_type(written)) {
                    let wanted = "a type that OLE automation has";
                    self.require_kind(ty, self.is_automatable(ty), wanted, written.span);
                }
            }
        }
    }

    fn is_automatable(&self, ty: TypeId) -> bool {
        let model = self.model;
        match model.kind(ty) {
            TypeKind::Ordinal(it) => model.is_integer(ty) || model.is_boolean(ty) && it.size == 2,
            TypeKind::Real(kind) => {
                matches!(kind, RealKind::Single | RealKind::Double | RealKind::Currency)
            }
            TypeKind::String(kind) => !matches!(kind, StringKind::Short(_) | StringKind::Open),
            _ => model.is_variant(ty) || model.is_interface(ty),
        }
    }
}
