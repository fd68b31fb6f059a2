//! Static and dynamic array types.

use model::{ArrayType, OrdinalKind, Path, TypeId, TypeKind};
use pascal_syntax::{Switch, ast};
use source::Span;

use crate::context::Context;

impl Context<'_> {
    pub(super) fn array_type(
        &mut self,
        packing: ast::Packing,
        indices: &[ast::TypeExpr],
        element: &ast::TypeExpr,
        path: Option<Path>,
    ) -> TypeId {
        let Some((first, others)) = indices.split_first() else {
            let element = self.value_type(element);
            return self.new_type(TypeKind::DynArray(element), path);
        };
        let index = self.resolve_type(first);
        let element = match others {
            [] => self.value_type(element),
            _ => self.array_type(packing, others, element, None),
        };
        let Some((low, high)) = self.index_range(index, first.span) else { return TypeId::ERROR };
        if self.is_bit_packed(packing) && self.model.is_managed(element) {
            self.error(first.span, "a bit-packed array cannot hold a reference-counted type");
        }
        let ordinal = self.model.ordinal(element).filter(|_| self.is_bit_packed(packing));
        let element_bits = ordinal.map(|ordinal| ordinal.packed_bits());
        let ty = self
            .new_type(TypeKind::Array(ArrayType { index, low, high, element, element_bits }), path);
        let limit = self.model.ordinal(self.model.size_int()).map_or(0, |range| range.high);
        if high - low >= limit || i128::from(self.model.size_of(ty)) > limit {
            return self.no_type(first.span, "the array is too large");
        }
        ty
    }

    pub(super) fn is_bit_packed(&self, packing: ast::Packing) -> bool {
        packing == ast::Packing::BitPacked
            || (packing == ast::Packing::Packed && self.has_switch(Switch::BIT_PACKING))
    }

    fn index_range(&mut self, index: TypeId, span: Span) -> Option<(i128, i128)> {
        let range = self.model.ordinal(index);
        self.require_kind(index, range.is_some(), "an ordinal type", span);
        let range = range?;
        if self.mode().is_fpc() && self.has_gaps(index) {
            self.error(span, "an enumeration with gaps cannot index an array");
        }
        Some(if range.kind == OrdinalKind::CBoolean { (0, 1) } else { (range.low, range.high) })
    }
}
