//! Tuples of fixed length.

use model::ExprKind;

use crate::builder::{Builder, ORIGIN};
use crate::types::Value;

impl Builder<'_> {
    pub fn tuple_of(&mut self, mut parts: Vec<Value>) -> Value {
        let ty = self.types.tuple_type(&parts.iter().map(|part| part.ty).collect::<Vec<_>>());
        self.sequence(|this| {
            this.order(&mut parts, false);
            let fields = parts.into_iter().enumerate();
            let mut fields: Vec<_> =
                fields.map(|(n, part)| (this.layout.record_field(ty, n), part.expr)).collect();
            fields
                .extend(this.layout.origin_field(ty).map(|field| (field, this.zero(ORIGIN).expr)));
            this.node(
                if fields.is_empty() { ExprKind::Zero } else { ExprKind::RecordOf(fields) },
                ty,
            )
        })
    }

    pub fn tuple_part(&mut self, tuple: Value, index: usize) -> Value {
        let (field, ty) =
            (self.layout.record_field(tuple.ty, index), self.types.components(tuple.ty)[index]);
        self.node(ExprKind::Field(Box::new(tuple.expr), field), ty)
    }

    /// Evaluates a tuple. Each part can then be read any number of times, until the next action.
    pub fn tuple_parts(&mut self, tuple: Value) -> Vec<Value> {
        let (types, tuple) = (self.types.components(tuple.ty), self.hoist(tuple));
        if let ExprKind::RecordOf(fields) = tuple.expr.kind {
            let parts = fields.into_iter().zip(types);
            return parts.map(|((_, part), ty)| self.hold(Value::new(part, ty))).collect();
        }
        let tuple = self.repeatable(tuple);
        (0..types.len()).map(|index| self.tuple_part(tuple.clone(), index)).collect()
    }

    pub fn paired_parts(&mut self, left: Value, right: Value) -> Vec<(Value, Value)> {
        let (left, right) = self.ordered_pair(left, right);
        self.tuple_parts(left).into_iter().zip(self.tuple_parts(right)).collect()
    }

    /// A part of a tuple whose parts all have one type, at a position that is in range.
    pub fn part_at(&mut self, tuple: Value, position: Value) -> Value {
        let first = self.tuple_part(tuple, 0);
        let pointer = self.types.pointer_to(first.ty);
        let pointer = self.node(ExprKind::AddressOf(Box::new(first.expr)), pointer);
        let pointer = self.offset(pointer, position);
        self.node(ExprKind::Deref(Box::new(pointer.expr)), first.ty)
    }
}
