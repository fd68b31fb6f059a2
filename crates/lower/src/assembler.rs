//! Inline assembler.

use model::{AssemblerBlock, TypeId};

use crate::Lowerer;

impl Lowerer<'_, '_> {
    pub fn assembler(&mut self, _: &AssemblerBlock) {
        self.unsupported("inline assembler", TypeId::VOID);
    }
}
