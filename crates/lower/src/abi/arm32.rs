//! The ARM hard-float rules: up to four floats of one kind travel in float registers. Other
//! aggregates fill the core registers and go on onto the stack.

use ir::Type;
use model::{Model, TypeId};

use super::leaves::{homogeneous_argument, homogeneous_result, registers};
use super::{Pieces, Rules, Transfer};

pub(super) struct AapcsVfp;

impl Rules for AapcsVfp {
    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        match (homogeneous_argument(model, ty), model.size_of(ty)) {
            (Some(floats), _) => Transfer::Pieces(floats),
            (None, ..=64) => Transfer::Pieces(words(model, ty)),
            (None, _) => Transfer::Stack,
        }
    }

    fn lends_constant(&self, _: &Model, _: TypeId) -> bool {
        true
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        homogeneous_result(model, ty)
            .or_else(|| (model.size_of(ty) <= 4).then(|| registers(model, ty)))
    }
}

/// An aggregate as consecutive 32-bit words, or 64-bit ones if it is aligned so.
fn words(model: &Model, ty: TypeId) -> Pieces {
    let size = model.size_of(ty);
    let whole = match model.align_of(ty) {
        8.. => Type::I64Array(size.div_ceil(8) as u8),
        _ => Type::I32Array(size.div_ceil(4) as u8),
    };
    Pieces::from_slice(&[(0, whole)])
}
