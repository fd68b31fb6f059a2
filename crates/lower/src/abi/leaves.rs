//! The scalars that a small aggregate is made of, by which C's rules classify it.

use ir::Type;
use model::{Model, TypeId, TypeKind};

use super::Pieces;
use crate::representation::scalar_type;

/// Each scalar with its offset. What has no fields or elements counts as bytes.
pub(super) fn leaves(model: &Model, ty: TypeId) -> Vec<(u64, Type)> {
    let mut found = Vec::new();
    collect(model, ty, 0, &mut found);
    found
}

fn collect(model: &Model, ty: TypeId, offset: u64, found: &mut Vec<(u64, Type)>) {
    if let Some(scalar) = scalar_type(model, ty) {
        return found.push((offset, scalar));
    }
    match model.kind(ty) {
        TypeKind::Array(array) if array.element_bits.is_none() && model.size_of(ty) > 0 => {
            let stride = model.size_of(array.element);
            for index in 0..array.count() {
                collect(model, array.element, offset + index * stride, found);
            }
        }
        TypeKind::Struct(_) => {
            let definitions = model.lineage(ty).filter_map(|each| each.definition.get());
            for field in definitions.flat_map(|definition| definition.fields.flatten()) {
                let position = model.field_position(field);
                match position.bits {
                    Some(_) => found.push((offset + position.offset, Type::I8)),
                    None => collect(model, model[field].ty, offset + position.offset, found),
                }
            }
        }
        _ => found.extend((0..model.size_of(ty)).map(|byte| (offset + byte, Type::I8))),
    }
}

/// ARM's homogeneous aggregate: up to four floats of one kind, as an element type and a count.
pub(super) fn homogeneous(model: &Model, ty: TypeId) -> Option<(Type, u8)> {
    let size = model.size_of(ty);
    let leaves = (size <= 32).then(|| leaves(model, ty))?;
    let element = leaves.first().map(|leaf| leaf.1).filter(|first| first.is_float())?;
    let count = size / element.size(model.target.pointer_size);
    (count <= 4 && leaves.iter().all(|leaf| leaf.1 == element)).then_some((element, count as u8))
}

pub(super) fn homogeneous_argument(model: &Model, ty: TypeId) -> Option<Pieces> {
    let whole = match homogeneous(model, ty)? {
        (Type::F32, count) => Type::F32Array(count),
        (_, count) => Type::F64Array(count),
    };
    Some(Pieces::from_slice(&[(0, whole)]))
}

pub(super) fn homogeneous_result(model: &Model, ty: TypeId) -> Option<Pieces> {
    let (element, count) = homogeneous(model, ty)?;
    let size = element.size(model.target.pointer_size);
    Some((0..u64::from(count)).map(|index| (index * size, element)).collect())
}

/// An aggregate as one integer for each word.
pub(super) fn registers(model: &Model, ty: TypeId) -> Pieces {
    let word = model.target.pointer_size;
    (0..model.size_of(ty).div_ceil(word)).map(|index| (index * word, Type::int(word))).collect()
}
