//! Runs LLVM: builds a partition's module, optimises it and emits it.

use inkwell::OptimizationLevel;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::{
    CodeModel, FileType, RelocMode, TargetMachine, TargetMachineOptions, TargetTriple,
};
use inkwell::values::BasicValueEnum;
use target::{Cpu, ObjectFormat, Target};

use crate::diagnostics::catch_errors;
use crate::globals::Globals;
use crate::pipeline::Pipeline;
use crate::{Error, Partition, Result, coff, comparisons, function, pins, spill_slots, xtensa};

/// Gathers, scatters and AVX-512 lose to plain code as often as they win. So does LLVM's tuning for one
/// processor, so the baseline's is kept.
const X86_RESTRAINTS: &str = "+prefer-no-gather,+prefer-no-scatter,-avx512f";

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub target: &'static Target,
    /// 0 to 3.
    pub optimization: u8,
    /// Optimise for size rather than speed.
    pub prefers_size: bool,
    /// Use this machine's newer instructions too.
    pub native_cpu: bool,
    /// The code goes into a shared library, and may be loaded at any address.
    pub is_relocatable: bool,
}

impl Options {
    pub fn optimizes(&self) -> bool {
        self.optimization > 0
    }

    /// LLVM's names for the processor and its features.
    pub fn processor(&self) -> (String, String) {
        if !(self.native_cpu && self.target.is_host() && crate::library::load().is_ok()) {
            return (self.target.llvm_cpu.into(), self.target.features.into());
        }
        let features = TargetMachine::get_host_cpu_features().to_string();
        match self.target.cpu.is_x86() {
            true => (self.target.llvm_cpu.into(), format!("{features},{X86_RESTRAINTS}")),
            false => (TargetMachine::get_host_cpu_name().to_string(), features),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Llvm,
    Assembly,
    Object,
}

/// Compiles partitions one after another. Each thread needs its own.
pub struct Generator {
    options: Options,
    machine: TargetMachine,
}

impl Generator {
    pub fn new(options: Options) -> Result<Generator> {
        crate::library::load()?;
        let (cpu, features) = options.processor();
        let is_movable = options.is_relocatable || options.target.format == ObjectFormat::Coff;
        let settings = TargetMachineOptions::new()
            .set_cpu(&cpu)
            .set_features(&features)
            .set_abi(options.target.abi.unwrap_or(""))
            .set_reloc_mode(if is_movable { RelocMode::PIC } else { RelocMode::Static })
            .set_code_model(CodeModel::Default)
            .set_level(match options.optimization {
                0 => OptimizationLevel::None,
                1 => OptimizationLevel::Less,
                2 => OptimizationLevel::Default,
                _ => OptimizationLevel::Aggressive,
            });
        let triple = TargetTriple::create(options.target.triple);
        let machine = inkwell::targets::Target::from_triple(&triple)?
            .create_target_machine_from_options(&triple, settings)
            .ok_or_else(|| {
                Error::Internal(format!("this LLVM has no back end for {}", options.target.name))
            })?;
        Ok(Generator { options, machine })
    }

    pub fn generate(&self, partition: &Partition, format: Format) -> Result<Vec<u8>> {
        let context = Context::create();
        catch_errors(&context, || {
            let module = self.translate(&context, partition)?;
            if self.options.optimizes() {
                let (machine, options) = (&self.machine, &self.options);
                Pipeline { context: &context, module: &module, partition, machine, options }
                    .run()?;
            }
            if self.options.target.cpu.is_x86() {
                comparisons::make_signalling(&module, self.options.optimizes())?;
            }
            match self.options.target.format {
                ObjectFormat::Elf => self.separate_sections(&module),
                ObjectFormat::Coff => coff::finish(&module, self.options.optimizes()),
            }
            let is_xtensa = self.options.target.cpu == Cpu::Xtensa;
            match format {
                Format::Llvm => Ok(module.print_to_string().to_bytes().to_vec()),
                Format::Assembly if is_xtensa => Ok(self.xtensa_assembly(&module)?.into_bytes()),
                Format::Object if is_xtensa => self.assemble(&self.xtensa_assembly(&module)?),
                Format::Assembly => self.emit(&module, FileType::Assembly),
                Format::Object => self.emit(&module, FileType::Object),
            }
        })
    }

    fn xtensa_assembly(&self, module: &Module) -> Result<String> {
        pins::pin(module)?;
        spill_slots::reserve(module)?;
        let assembly = self.emit(module, FileType::Assembly)?;
        Ok(xtensa::separate_literals(&String::from_utf8_lossy(&assembly)))
    }

    pub fn assemble(&self, assembly: &str) -> Result<Vec<u8>> {
        let context = Context::create();
        catch_errors(&context, || {
            let module = self.new_module(&context);
            module.set_inline_assembly(assembly);
            self.emit(&module, FileType::Object)
        })
    }

    fn new_module<'c>(&self, context: &'c Context) -> Module<'c> {
        let module = context.create_module("wager");
        module.set_triple(&self.machine.get_triple());
        module.set_data_layout(&self.machine.get_target_data().get_data_layout());
        module
    }

    fn translate<'c>(&self, context: &'c Context, partition: &Partition) -> Result<Module<'c>> {
        let mut globals = Globals::new(context, self.new_module(context), self.options, partition);
        for member in &partition.members {
            if let Some(body) = member.item.as_function() {
                function::translate(&mut globals, &member.item.symbol, body)?;
            } else if let Some(data) = member.item.as_data() {
                globals.initialize(&member.item.symbol, data);
            }
        }
        if let Some(describer) = globals.describer.take() {
            describer.finish(partition);
        }
        let module = globals.module;
        if cfg!(debug_assertions) {
            module.verify()?;
        }
        Ok(module)
    }

    /// Lets the linker drop what was inlined everywhere and, where memory is short, unused data.
    fn separate_sections(&self, module: &Module) {
        if !self.options.optimizes() && !self.options.target.is_bare_metal() {
            return;
        }
        let functions = module.get_functions().filter(|it| it.count_basic_blocks() > 0);
        for (index, function) in functions.enumerate() {
            function.set_section(Some(&format!(".text.{index}")));
        }
        if !self.options.target.is_bare_metal() {
            return;
        }
        for (index, global) in module.get_globals().enumerate() {
            let Some(content) = global.get_initializer() else { continue };
            let kind = match global.is_constant() {
                true => "rodata",
                false if is_zero(content) => "bss",
                false => "data",
            };
            global.set_section(Some(&format!(".{kind}.{index}")));
        }
    }

    fn emit(&self, module: &Module, kind: FileType) -> Result<Vec<u8>> {
        Ok(self.machine.write_to_memory_buffer(module, kind)?.as_slice().to_vec())
    }
}

fn is_zero(constant: BasicValueEnum) -> bool {
    use inkwell::values::AsValueRef;
    // SAFETY: the value is alive, and LLVM answers for any kind of value.
    unsafe { inkwell::llvm_sys::core::LLVMIsNull(constant.as_value_ref()) != 0 }
}
