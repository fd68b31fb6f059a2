//! Long jumps. A module that needs them gets two routines of its own, which save and restore the
//! registers that a call preserves and nothing else.

use inkwell::attributes::AttributeLoc;
use inkwell::values::{BasicValueEnum, CallSiteValue, FunctionValue, IntValue};
use ir::{Signature, Type, Value};
use target::Cpu;

use crate::function::Translator;
use crate::{Result, attributes, types};

const SET_JUMP: &str = "wager_set_jump";
const LONG_JUMP: &str = "wager_long_jump";

/// The assembly of the two routines.
fn routines(cpu: Cpu) -> &'static str {
    match cpu {
        Cpu::X86_64 => include_str!("jumps/x86_64.s"),
        Cpu::I386 => include_str!("jumps/i386.s"),
        Cpu::Aarch64 => include_str!("jumps/aarch64.s"),
        Cpu::Arm32 => include_str!("jumps/arm32.s"),
        Cpu::Riscv32 => include_str!("jumps/riscv32.s"),
        Cpu::Xtensa => include_str!("jumps/xtensa.s"),
    }
}

impl<'c> Translator<'_, 'c> {
    pub fn set_jump(&mut self, buffer: Value) -> Result<IntValue<'c>> {
        let buffer = self.value(buffer);
        let routine = self.routine(SET_JUMP, &[Type::Ptr], &[Type::I32], "returns_twice");
        let call = self.builder().build_call(routine, &[buffer.into()], "")?;
        self.mark(call, "returns_twice");
        Ok(call.try_as_basic_value().unwrap_basic().into_int_value())
    }

    pub fn long_jump(&self, operands: &[BasicValueEnum<'c>]) -> Result<CallSiteValue<'c>> {
        let routine = self.routine(LONG_JUMP, &[Type::Ptr, Type::I32], &[], "noreturn");
        Ok(self.builder().build_call(routine, &[operands[0].into(), operands[1].into()], "")?)
    }

    fn routine(
        &self,
        name: &str,
        parameters: &[Type],
        results: &[Type],
        flag: &str,
    ) -> FunctionValue<'c> {
        let module = &self.globals.module;
        module.get_function(name).unwrap_or_else(|| {
            let section = ".pushsection .text.jumps,\"ax\",%progbits";
            module
                .set_inline_assembly(&format!("{section}\n{}.popsection\n", routines(self.cpu())));
            let ty = types::function(self.context, &Signature::new(parameters, results));
            let routine = module.add_function(name, ty, None);
            routine.add_attribute(AttributeLoc::Function, attributes::flag(self.context, flag));
            self.globals.bind(routine.as_global_value());
            routine
        })
    }
}
