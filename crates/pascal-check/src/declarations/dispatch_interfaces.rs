//! What a `dispinterface` may declare: only what OLE automation can carry.

use model::{Model, RealKind, StringKind, TypeId, TypeKind};
use pascal_syntax::ast::{self, MemberKind};
use source::Span;

use crate::context::Context;
use crate::findings::Finding;

impl Context<'_> {
    /// A member without `dispid` gets the next number from 1.
    pub(super) fn number_dispatch_members(&mut self, syntax: &ast::Structure) {
        let mut unnumbered = 1..;
        for member in &syntax.members {
            let (name, written, is_readable, is_writable) = match &member.kind {
                MemberKind::Method(it) => (it.name, it.directives.dispid.as_deref(), true, true),
                MemberKind::Property(it) => {
                    (it.name, it.dispid.as_ref(), !it.is_write_only, !it.is_read_only)
                }
                _ => continue,
            };
            let written = written.and_then(|it| self.constant_integer(it));
            let number = written.or_else(|| unnumbered.next()).unwrap_or_default() as i32;
            let id = crate::checker::DispatchId { number, is_readable, is_writable };
            self.note(Finding::DispatchId((self.unit(), name.span), id));
        }
    }

    pub(super) fn check_dispatch_interface(&mut self, syntax: &ast::Structure, span: Span) {
        if let Some(parent) = syntax.ancestors.first() {
            self.reporter.error(parent.span, "a dispinterface cannot have a parent");
        } else if syntax.guid.is_none() {
            self.reporter.error(span, "a dispinterface needs a GUID");
        }
        for member in &syntax.members {
            let (parameters, result) = match &member.kind {
                MemberKind::Method(it) => (&it.signature.parameters, &it.signature.result),
                MemberKind::Property(it) => (&it.parameters, &it.ty),
                _ => continue,
            };

            for written in parameters.iter().filter_map(|it| it.ty.as_ref()).chain(result) {
                if let Some(ty) = self.attempt(|cx| cx.resolve_type(written)) {
                    let wanted = "a type that OLE automation has";
                    self.reporter.require_kind(
                        ty,
                        is_automatable(self.model, ty),
                        wanted,
                        written.span,
                    );
                }
            }
        }
    }
}

fn is_automatable(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::Ordinal(it) => model.is_integer(ty) || model.is_boolean(ty) && it.size == 2,
        TypeKind::Real(kind) => {
            matches!(kind, RealKind::Single | RealKind::Double | RealKind::Currency)
        }
        TypeKind::String(kind) => !matches!(kind, StringKind::Short(_) | StringKind::Open),
        _ => model.is_variant(ty) || model.is_interface(ty),
    }
}
