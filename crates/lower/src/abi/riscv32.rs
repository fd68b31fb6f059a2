//! The RISC-V ILP32 rules: an aggregate of up to two words travels in registers.

use model::{Model, TypeId};

use super::leaves::registers;
use super::{Pieces, Rules, Transfer};

pub(super) struct Ilp32;

impl Rules for Ilp32 {
    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        self.result(model, ty).map_or(Transfer::CallerCopy, Transfer::Pieces)
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        (model.size_of(ty) <= 8).then(|| registers(model, ty))
    }
}
