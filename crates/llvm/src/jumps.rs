//! Long jumps. A module that needs them gets two routines of its own, which save and restore the
//! registers that a call preserves and nothing else.

use inkwell::attributes::AttributeLoc;
use inkwell::values::{BasicValueEnum, CallSiteValue, FunctionValue, IntValue};
use ir::{Signature, Type, Value};
use target::{Convention, ObjectFormat, Target};

use crate::function::Translator;
use crate::{Result, attributes, types};

const SET_JUMP: &str = "wager_set_jump";
const LONG_JUMP: &str = "wager_long_jump";

/// The assembly of the two routines.
fn routines(target: &Target) -> String {
    let code = match target.convention {
        Convention::SystemV => include_str!("jumps/x86_64.s"),
        Convention::Microsoft => include_str!("jumps/win64.s"),
        Convention::I386 => include_str!("jumps/i386.s"),
        Convention::Aapcs64 => include_str!("jumps/aarch64.s"),
        Convention::AapcsVfp => include_str!("jumps/arm32.s"),
        Convention::Ilp32 => include_str!("jumps/riscv32.s"),
        Convention::Windowed => include_str!("jumps/xtensa.s"),
    };
    let section = match target.format {
        ObjectFormat::Elf => ".text.jumps,\"ax\",%progbits".into(),
        // The linker keeps one copy.
        ObjectFormat::Coff => {
            format!(".text,\"xr\",discard,{SET_JUMP}\n.globl {SET_JUMP}, {LONG_JUMP}")
        }
    };
    format!(".pushsection {section}\n{code}.popsection\n")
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
            module.set_inline_assembly(&routines(self.globals.options.target));
            let ty = types::function(self.context, &Signature::new(parameters, results));
            let routine = module.add_function(name, ty, None);
            routine.add_attribute(AttributeLoc::Function, attributes::flag(self.context, flag));
            self.globals.bind(routine.as_global_value());
            routine
        })
    }
}
