//! Addresses in assembler for Windows, where an image may lie anywhere in 64 bits. Memory is reached
//! from the instruction's own place, and only `mov` to a register can hold a whole address.

use model::{AsmLine, AsmMemory, AsmOperand, AsmSymbol, AsmValue, Model};

const ABSOLUTE: &str =
    "an address does not fit into 32 bits on this target; load it into a register with `lea`";

/// The line as the image needs it.
pub(super) fn movable(
    model: &Model,
    line: &AsmLine,
    is_intel: bool,
) -> Result<AsmLine, &'static str> {
    let is_linked = |value: &AsmValue| match value.symbol {
        Some(AsmSymbol::Variable(variable)) => model[variable].has_fixed_address(),
        symbol => symbol.is_some(),
    };
    let mut line = line.clone();
    match &mut line {
        AsmLine::Directive(name, values) if *name != ".quad" && values.iter().any(is_linked) => {
            return Err("an address takes 64 bits on this target");
        }
        AsmLine::Instruction(mnemonic, operands) => {
            let target = if is_intel { operands.first() } else { operands.last() };
            let takes_address = ["mov", "movq", "movabs", "movabsq"].contains(&mnemonic.as_str())
                && matches!(target, Some(AsmOperand::Register(name)) if is_whole(name));
            for operand in operands {
                match operand {
                    AsmOperand::Memory(it) if is_linked(&it.displacement) => make_relative(it)?,
                    AsmOperand::Immediate(it) if is_linked(it) => {
                        *mnemonic = takes_address.then_some("movabs").ok_or(ABSOLUTE)?.into();
                    }
                    _ => {}
                }
            }
        }
        _ => {}
    }
    Ok(line)
}

fn is_whole(register: &str) -> bool {
    register.starts_with('r') && !register[1..].starts_with(|it: char| it.is_ascii_digit())
        || register.strip_prefix('r').is_some_and(|number| number.parse::<u8>().is_ok())
}

fn make_relative(memory: &mut AsmMemory) -> Result<(), &'static str> {
    let has_index = memory.index.is_some() || memory.index_variable.is_some();
    if memory.through_table {
        Err("Windows has no global offset table")
    } else if has_index || memory.base.as_ref().is_some_and(|base| base != "rip") {
        Err(ABSOLUTE)
    } else {
        memory.base = Some("rip".into());
        Ok(())
    }
}
