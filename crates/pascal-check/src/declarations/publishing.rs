//! What a `published` section may hold.

use model::{Model, ProcedureContext, Property, TypeId, TypeKind, Visibility};
use pascal_syntax::ast::{self, MemberKind};
use source::Span;

use crate::context::Context;
use crate::dialect::Dialect;
use crate::reporting::Reporter;

impl Context<'_> {
    pub(super) fn check_published_field(&mut self, ty: TypeId, span: Span) {
        if !self.reporter.require_kind(
            ty,
            self.model.is_class(ty),
            "a class in a published field",
            span,
        ) {
            return;
        }
        let lacks_information = self.model.heritage(ty).is_some_and(|it| !it.publishes);
        if lacks_information && !self.mode().is_delphi() && self.is_pedantic() {
            self.reporter
                .error(span, "the class of a published field must be declared under {$M+}");
        }
    }
}

/// Without `{$M+}`, a type can publish only properties.
pub(super) fn refuse_published_members(reporter: &mut Reporter, members: &[ast::Member]) {
    let mut published = members.iter().filter(|it| it.visibility == ast::Visibility::Published);
    let first = published.find_map(|member| match &member.kind {
        MemberKind::Field(fields) => Some(fields.span),
        MemberKind::Method(header) => Some(header.name.span),
        _ => None,
    });
    if let Some(span) = first {
        reporter.error(span, "only a class declared under {$M+} can publish fields and methods");
    }
}

/// An array property may stand in the section if it is redeclared, or in Delphi's modes. It stays
/// public.
pub(super) fn check_published(
    dialect: Dialect,
    reporter: &mut Reporter,
    property: &mut Property,
    is_redeclared: bool,
) {
    let is_array = !property.parameters.is_empty();
    // fpc's main branch has no type information for it, and in Delphi mode leaves it public.
    let has_gaps = dialect.model.library.is_main() && dialect.model.has_gaps(property.ty);
    if has_gaps && dialect.mode.is_delphi() {
        property.visibility = Visibility::Public;
        return;
    }
    let fits = is_publishable(dialect.model, property.ty) && !has_gaps;
    if property.is_class || !fits || is_array && !dialect.mode.is_delphi() && !is_redeclared {
        reporter.error(property.span, "this kind of property cannot be published");
    }
    if is_array || !fits {
        property.visibility = Visibility::Public;
    }
}

fn is_publishable(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::Set(set) => set.size <= 4,
        TypeKind::Procedure(procedure) => procedure.context == ProcedureContext::Method,
        TypeKind::Array(_) | TypeKind::File(_) | TypeKind::Pointer(_) => false,
        _ => !model.is_record(ty),
    }
}
