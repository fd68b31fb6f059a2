//! Fields and variant parts.

use std::sync::OnceLock;

use model::{Attributed, Field, FieldId, FieldList, Symbol, TypeId, Visibility};
use pascal_syntax::ast::{self, MemberKind};

use super::attributes::Attributes;
use crate::context::Context;
use crate::warnings::hiding;

impl Context<'_> {
    pub(super) fn declare_fields(
        &mut self,
        owner: TypeId,
        declaration: &ast::VarDecl,
        list: &mut FieldList,
    ) {
        self.switches = declaration.switches;
        let attributes = Attributes::check(self, &declaration.attributes);
        let ty = self.stored_type(&declaration.ty);
        if self.declaring.visibility == Visibility::Published {
            self.check_published_field(ty, declaration.ty.span);
        }
        let ty = super::uncounted::stored_type(self, declaration, ty);
        for &name in &declaration.names {
            self.record_hints(name, declaration.hints);
            let field = self.declare_field(owner, name, ty);
            attributes.attach(self, Attributed::Field(field));
            list.fields.push(field);
        }
    }

    fn declare_field(&mut self, owner: TypeId, name: ast::Ident, ty: TypeId) -> FieldId {
        let (visibility, position) = (self.declaring.visibility, OnceLock::new());
        let field = Field { name: name.spelling, span: name.span, ty, owner, visibility, position };
        let field = self.model.add_field(self.layer, field);
        hiding::check_field(self, owner, name);
        self.enter(name, Symbol::Field(field));
        field
    }

    pub(super) fn declare_variants(
        &mut self,
        owner: TypeId,
        part: &ast::VariantPart,
        list: &mut FieldList,
    ) {
        let tag_type = self.resolve_type(&part.tag_type);
        let is_ordinal = self.model.ordinal(tag_type).is_some();
        self.reporter.require_kind(tag_type, is_ordinal, "an ordinal type", part.tag_type.span);
        if let Some(tag) = part.tag {
            list.tag = Some(self.declare_field(owner, tag, tag_type));
            list.fields.extend(list.tag);
        }
        for variant in &part.variants {
            let mut fields = FieldList::default();
            if self.is_pedantic() {
                fields.labels.extend(variant.labels.iter().filter_map(|it| self.variant_label(it)));
            }
            for member in &variant.members {
                match &member.kind {
                    MemberKind::Field(declaration) => {
                        self.declare_fields(owner, declaration, &mut fields)
                    }
                    MemberKind::Variants(inner) => self.declare_variants(owner, inner, &mut fields),
                    _ => {}
                }
            }
            fields.fields.iter().for_each(|&field| self.check_variant_field(field));
            list.variants.push(fields);
        }
    }

    fn variant_label(&mut self, label: &ast::Expr) -> Option<std::ops::RangeInclusive<i128>> {
        match &label.kind {
            ast::ExprKind::Range { low, high } => {
                Some(self.constant_ordinal(low)?.0..=self.constant_ordinal(high)?.0)
            }
            _ => self.constant_ordinal(label).map(|(value, _)| value..=value),
        }
    }

    /// Nothing tells which variant is in use, so none can be finalised.
    fn check_variant_field(&mut self, field: FieldId) {
        let field = &self.model[field];
        if self.model.is_managed(field.ty) || self.is_unconstrained(field.ty) {
            let message = "a variant part cannot hold a type that is, or may be, reference-counted";
            self.reporter.certain_error(field.span, message);
        }
    }
}
