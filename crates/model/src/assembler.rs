//! Inline assembler, with its Pascal operands resolved.

/// One `asm ... end` block.
#[derive(Clone, Debug)]
pub struct AssemblerBlock {}
