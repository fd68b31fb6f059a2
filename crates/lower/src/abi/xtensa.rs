//! The Xtensa rules: an aggregate travels in the six argument registers if all of it fits, and
//! returns in up to four.

use ir::Type;
use model::{Model, TypeId};

use super::leaves::registers;
use super::{Pieces, Rules, Transfer};

const ARGUMENT_REGISTERS: u64 = 6;

#[derive(Default)]
pub(super) struct Windowed {
    used: u64,
}

impl Rules for Windowed {
    fn scalar(&mut self, ty: Type) {
        let words = ty.size(4).div_ceil(4);
        self.used = self.used.next_multiple_of(words) + words;
    }

    fn argument(&mut self, model: &Model, ty: TypeId) -> Transfer {
        let size = model.size_of(ty);
        let unit = if model.align_of(ty) < 8 { Type::I32 } else { Type::I64 };
        let offsets = || (0..size).step_by(unit.size(4) as usize);
        offsets().take(ARGUMENT_REGISTERS as usize + 1).for_each(|_| self.scalar(unit));
        match self.used {
            ..=ARGUMENT_REGISTERS => Transfer::Pieces(offsets().map(|at| (at, unit)).collect()),
            _ => Transfer::Stack,
        }
    }

    fn result(&self, model: &Model, ty: TypeId) -> Option<Pieces> {
        (model.size_of(ty) <= 16).then(|| registers(model, ty))
    }
}
