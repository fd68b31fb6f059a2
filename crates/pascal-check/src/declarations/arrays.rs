//! Static and dynamic array types.

use model::{ArrayType, OrdinalKind, Path, TypeId, TypeKind};
use pascal_syntax::ast;
use source::Span;

use crate::context::Context;
use crate::dialect::Dialect;
use crate::reporting::Reporter;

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
        let Some((low, high)) = index_range(self.dialect(), &mut self.reporter, index, first.span)
        else {
            return TypeId::ERROR;
        };
        if self.dialect().is_bit_packed(packing) && self.model.is_managed(element) {
            self.reporter
                .error(first.span, "a bit-packed array cannot hold a reference-counted type");
        }
        let ordinal = self.model.ordinal(element).filter(|_| self.dialect().is_bit_packed(packing));
        let element_bits = ordinal.map(|ordinal| ordinal.packed_bits());
        let ty = self
            .new_type(TypeKind::Array(ArrayType { index, low, high, element, element_bits }), path);
        let limit = self.model.ordinal(self.model.size_int()).map_or(0, |range| range.high);
        if high - low >= limit || i128::from(self.model.size_of(ty)) > limit {
            return self.reporter.no_type(first.span, "the array is too large");
        }
        ty
    }
}

fn index_range(
    dialect: Dialect,
    reporter: &mut Reporter,
    index: TypeId,
    span: Span,
) -> Option<(i128, i128)> {
    let range = dialect.model.ordinal(index);
    reporter.require_kind(index, range.is_some(), "an ordinal type", span);
    let range = range?;
    if dialect.mode.is_fpc() && dialect.model.has_gaps(index) {
        reporter.error(span, "an enumeration with gaps cannot index an array");
    }
    Some(if range.kind == OrdinalKind::CBoolean { (0, 1) } else { (range.low, range.high) })
}
