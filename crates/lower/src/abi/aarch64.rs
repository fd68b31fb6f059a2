//! The AArch64 rules: up to four floats of one kind, or else up to two words, travel in registers.

use ir::Type;
use model::{Model, TypeId};

use super::leaves::{homogeneous_argument, homogeneous_result, registers};
use super::{Pieces, Rules, Transfer};

pub(super) struct Aapcs64;

impl Rules for Aapcs64 {
    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        match (homogeneous_argument(model, ty), model.size_of(ty)) {
            (Some(floats), _) => Transfer::Pieces(floats),
            (None, ..=8) => Transfer::Pieces(registers(model, ty)),
            (None, ..=16) => Transfer::Pieces(Pieces::from_slice(&[(0, Type::I64Array(2))])),
            (None, _) => Transfer::CallerCopy,
        }
    }

    fn lends_constant(&self, model: &Model, record: TypeId) -> bool {
        self.result(model, record).is_none()
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        homogeneous_result(model, ty)
            .or_else(|| (model.size_of(ty) <= 16).then(|| registers(model, ty)))
    }
}
