//! The System V rules for x86-64: an aggregate of up to two eightbytes travels in registers, if
//! enough are left for all of it.

use ir::Type;
use model::{Model, StructKind, TypeId, TypeKind};

use super::leaves::leaves;
use super::locations::is_vector;
use super::{Pieces, Rules, Transfer, is_large_set};

const INTEGER_REGISTERS: usize = 6;
const VECTOR_REGISTERS: usize = 8;

#[derive(Default)]
pub(super) struct SystemV {
    integers: usize,
    vectors: usize,
}

impl Rules for SystemV {
    fn scalar(&mut self, ty: Type) {
        match ty {
            Type::F80 => {}
            _ if is_vector(ty) => self.vectors = VECTOR_REGISTERS.min(self.vectors + 1),
            _ => self.integers = INTEGER_REGISTERS.min(self.integers + 1),
        }
    }

    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        let Some(pieces) = classify(model, ty) else { return Transfer::Stack };
        let vectors = pieces.iter().filter(|piece| is_vector(piece.1)).count();
        if self.vectors + vectors > VECTOR_REGISTERS
            || self.integers + pieces.len() - vectors > INTEGER_REGISTERS
        {
            return Transfer::Stack;
        }
        pieces.iter().for_each(|piece| self.scalar(piece.1));
        Transfer::Pieces(pieces)
    }

    fn lends_constant(&self, model: &Model, record: TypeId) -> bool {
        let is_classified = classify(model, record).is_some() || is_one_extended(model, record);
        !is_classified || has_part_in_memory(model, record)
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        if is_one_extended(model, ty) {
            return Some(Pieces::from_slice(&[(0, Type::F80)]));
        }
        classify(model, ty)
    }
}

fn is_one_extended(model: &Model, ty: TypeId) -> bool {
    model.size_of(ty) <= 16 && leaves(model, ty) == [(0, Type::F80)]
}

/// Whether the type holds something that C has no class for, and fpc puts in MEMORY.
fn has_part_in_memory(model: &Model, ty: TypeId) -> bool {
    match model.kind(ty) {
        TypeKind::Array(array) => has_part_in_memory(model, array.element),
        TypeKind::Struct(structure) if structure.kind == StructKind::Record => {
            let mut fields = model.definition(ty).into_iter().flat_map(|it| it.fields.flatten());
            fields.any(|field| has_part_in_memory(model, model[field].ty))
        }
        TypeKind::Struct(structure) => structure.kind == StructKind::Object,
        TypeKind::String(kind) => kind.is_short(),
        _ => is_large_set(model, ty),
    }
}

/// Whether a record, or one inside it, is aligned as C's `__m128` is.
pub(super) fn is_aligned_as_vector(model: &Model, ty: TypeId) -> bool {
    if let TypeKind::Array(array) = model.kind(ty) {
        return is_aligned_as_vector(model, array.element);
    }
    model.definition(ty).is_some_and(|definition| {
        let mut fields = definition.fields.flatten().into_iter();
        definition.least_align >= 16
            || fields.any(|field| is_aligned_as_vector(model, model[field].ty))
    })
}

/// `None` for the class MEMORY.
fn classify(model: &Model, ty: TypeId) -> Option<Pieces> {
    let size = model.size_of(ty);
    let leaves = (size <= 16).then(|| leaves(model, ty))?;
    if leaves.iter().any(|&(offset, leaf)| leaf == Type::F80 || offset % leaf.size(8) != 0) {
        return None;
    }
    if size == 16 && leaves.iter().all(|leaf| leaf.1.is_float()) && is_aligned_as_vector(model, ty)
    {
        return Some(Pieces::from_slice(&[(0, Type::F32x4)]));
    }
    let is_pair_of_pointers = model.procedure(ty).is_some();
    let eightbyte = |start: u64| {
        let inside = || leaves.iter().filter(|leaf| leaf.0 / 8 == start / 8).map(|leaf| leaf.1);
        let piece = match inside().next() {
            _ if is_pair_of_pointers => Type::Ptr,
            Some(Type::Ptr) => Type::Ptr,
            Some(_) if inside().all(Type::is_float) => match size - start {
                ..=4 => Type::F32,
                _ if inside().all(|leaf| leaf == Type::F32) => Type::F32x2,
                _ => Type::F64,
            },
            _ => Type::int((size - start).max(4)),
        };
        (start, piece)
    };
    Some((0..size).step_by(8).map(eightbyte).collect())
}
