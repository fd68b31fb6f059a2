//! What a `published` section may hold.

use model::{ProcedureContext, Property, TypeId, TypeKind, Visibility};
use pascal_syntax::ast::{self, MemberKind};
use source::Span;

use crate::context::Context;

impl Context<'_> {
    /// Without `{$M+}`, a type can publish only properties.
    pub(super) fn refuse_published_members(&mut self, members: &[ast::Member]) {
        let mut published = members.iter().filter(|it| it.visibility == ast::Visibility::Published);
        let first = published.find_map(|member| match &member.kind {
            MemberKind::Field(fields) => Some(fields.span),
            MemberKind::Method(header) => Some(header.name.span),
            _ => None,
        });
        if let Some(span) = first {
            self.error(span, "only a class declared under {$M+} can publish fields and methods");
        }
    }

    pub(super) fn check_published_field(&mut self, ty: TypeId, span: Span) {
        if !self.require_kind(ty, self.model.is_class(ty), "a class in a published field", span) {
            return;
        }
        let lacks_information = self.model.heritage(ty).is_some_and(|it| !it.publishes);
        if lacks_information && !self.mode().is_delphi() && self.is_pedantic() {
            self.error(span, "the class of a published field must be declared under {$M+}");
        }
    }

    /// An array property may stand in the section if it is redeclared, or in Delphi's modes. It stays
    /// public.
    pub(super) fn check_published(&mut self, property: &mut Property, is_redeclared: bool) {
        let is_array = !property.parameters.is_empty();
        let fits = self.is_publishable(property.ty);
        if property.is_class || !fits || is_array && !self.mode().is_delphi() && !is_redeclared {
            self.error(property.span, "this kind of property cannot be published");
        }
        if is_array || !fits {
            property.visibility = Visibility::Public;
        }
    }

    fn is_publishable(&self, ty: TypeId) -> bool {
        match self.model.kind(ty) {
            TypeKind::Set(set) => set.size <= 4,
            TypeKind::Procedure(procedure) => procedure.context == ProcedureContext::Method,
            TypeKind::Array(_) | TypeKind::File(_) | TypeKind::Pointer(_) => false,
            _ => !self.model.is_record(ty),
        }
    }
}
