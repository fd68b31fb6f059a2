//! The RISC-V ILP32 rules: an aggregate of up to two words travels in registers.

use ir::Type;
use model::{Model, TypeId};

use super::leaves::registers;
use super::{Pieces, Rules, Transfer};

pub(super) struct Ilp32;

impl Rules for Ilp32 {
    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        match (model.size_of(ty), model.align_of(ty)) {
            // As one scalar, so that it keeps its alignment on the stack.
            (..=8, 8..) => Transfer::Pieces(Pieces::from_slice(&[(0, Type::I64)])),
            _ => self.result(model, ty).map_or(Transfer::CallerCopy, Transfer::Pieces),
        }
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        (model.size_of(ty) <= 8).then(|| registers(model, ty))
    }
}
