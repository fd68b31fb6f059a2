//! Passes some Xtensa operands through empty assembler after optimisation. LLVM leaves that where it
//! is, and does not look through it.
//!
//! The processor faults on a zero divisor, but LLVM's back end does not know that, and moves a
//! division out of a loop. And it finds no instruction for `x shl 1 + 2048`: it keeps the constant
//! for `addmi`, and then chooses `addx2`, which needs it in a register.

use inkwell::module::Module;
use inkwell::values::InstructionOpcode::{Add, Or, SDiv, SRem, Shl, UDiv, URem};
use inkwell::values::{InstructionValue, IntValue};

use crate::Result;

fn operand(instruction: InstructionValue<'_>, index: u32) -> Option<IntValue<'_>> {
    instruction.get_operand(index)?.value()?.try_into().ok()
}

/// The operand that is to be pinned, and its index.
fn loose_operand(instruction: InstructionValue<'_>) -> Option<(u32, IntValue<'_>)> {
    match instruction.get_opcode() {
        SDiv | SRem | UDiv | URem => {
            Some((1, operand(instruction, 1).filter(|it| !it.is_const())?))
        }
        Add | Or => {
            let (scaled, constant) =
                (operand(instruction, 0)?, operand(instruction, 1)?.get_sign_extended_constant()?);
            let is_for_addmi =
                constant % 256 == 0 && (2048..=32768).contains(&constant.unsigned_abs());
            (is_for_addmi && scaled.as_instruction()?.get_opcode() == Shl).then_some((0, scaled))
        }
        _ => None,
    }
}

pub fn pin(module: &Module) -> Result<()> {
    let context = module.get_context();
    let (builder, word) = (context.create_builder(), context.i32_type());
    let ty = word.fn_type(&[word.into()], false);
    let code =
        context.create_inline_asm(ty, String::new(), "=r,0".into(), true, false, None, false);
    for instruction in module.get_functions().flat_map(crate::walking::instructions) {
        let Some((index, loose)) = loose_operand(instruction) else { continue };
        // A wider division is a call, which stays, and a wider sum has a carry.
        if loose.get_type().get_bit_width() > word.get_bit_width() {
            continue;
        }
        builder.position_before(&instruction);
        let widened = builder.build_int_z_extend_or_bit_cast(loose, word, "")?;
        let call = builder.build_indirect_call(ty, code, &[widened.into()], "")?;
        let pinned = call.try_as_basic_value().unwrap_basic().into_int_value();
        instruction.set_operand(
            index,
            builder.build_int_truncate_or_bit_cast(pinned, loose.get_type(), "")?,
        );
    }
    Ok(())
}
