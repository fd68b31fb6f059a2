//! Writes a block as text for LLVM's assembler, in the syntax that it came in.

use ir::{Assembly, AssemblyOperand, Builder, Symbol};
use model::{AsmLine, AsmMemory, AsmOperand, AsmSymbol, AsmValue, AssemblerBlock, Model, VarId};
use rustc_hash::FxHashMap;
use source::Span;
use target::ObjectFormat;

use super::{addresses, registers};
use crate::emitter::Emitter;

/// Where a parameter or a local variable is.
#[derive(Clone, Copy)]
pub(super) enum Home {
    /// A register, and how many of its bytes.
    Register(&'static str, u64),
    /// At an offset from a register.
    Stack(&'static str, i64),
    /// At an offset in a slot, whose place only LLVM knows.
    Slot(ir::Value, i64),
}

pub(super) type Homes = FxHashMap<VarId, Home>;

type Written = Result<String, &'static str>;

pub(super) struct Writer<'w, 'a> {
    model: &'a Model,
    emitter: &'w mut Emitter<'a>,
    builder: &'w mut Builder,
    homes: &'w Homes,
    assembly: Assembly,
    /// The place of the line that is being written.
    span: Span,
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn new(
        emitter: &'w mut Emitter<'a>,
        builder: &'w mut Builder,
        homes: &'w Homes,
        block: &AssemblerBlock,
    ) -> Self {
        let assembly = Assembly { intel_syntax: block.is_intel, ..Assembly::default() };
        Writer { model: emitter.model, emitter, builder, homes, assembly, span: Span::NONE }
    }

    pub fn finish(self) -> Assembly {
        self.assembly
    }

    /// An instruction of the compiler's own, with its operands in Intel's order.
    pub fn instruction(&mut self, mnemonic: &str, mut operands: Vec<AsmOperand>) {
        if !self.assembly.intel_syntax {
            operands.reverse();
        }
        self.lines(&[(AsmLine::Instruction(mnemonic.into(), operands), Span::NONE)]);
    }

    /// A line of the compiler's own that names nothing of the program.
    pub fn verbatim(&mut self, text: &str) {
        self.assembly.text.extend([text, "\n"]);
    }

    /// Each line ends in a comment with its place, which LLVM's errors then quote.
    pub fn lines(&mut self, lines: &[(AsmLine, Span)]) {
        for (line, span) in lines {
            self.span = *span;
            let written = match self.model.target.format {
                ObjectFormat::Elf => self.line(line),
                ObjectFormat::Coff => {
                    addresses::movable(self.model, line, self.assembly.intel_syntax)
                        .and_then(|line| self.line(&line))
                }
            };
            match written {
                Ok(text) => self.assembly.text += &format!("{text}{}\n", self.place(*span)),
                Err(fault) => self.emitter.error(*span, fault),
            }
        }
    }

    fn place(&self, span: Span) -> String {
        if span.is_none() {
            return String::new();
        }
        let file = self.model.sources.path(span.file);
        let file = file.to_string_lossy().replace(char::is_control, " ").replace('$', "$$");
        let (line, column) = self.model.sources.line_column(span);
        format!("{}{file}:{line}:{column}", Assembly::PLACE_COMMENT)
    }

    fn line(&mut self, line: &AsmLine) -> Written {
        Ok(match line {
            AsmLine::Label(number) => format!("{}:", local_label(*number)),
            AsmLine::DeclaredLabel(label) => {
                let symbol = self.model.label_symbol(*label);
                let name = quoted(&symbol);
                self.builder.define_label(symbol.into());
                format!(".globl {name}\n{name}:")
            }
            AsmLine::Directive(name, values) => {
                let values: Vec<_> = values.iter().map(|value| self.value(value)).collect();
                format!("{name} {}", values.join(", "))
            }
            AsmLine::Unwinding { directive, register, size } => {
                let register = register.as_ref().map(|name| self.register(name));
                let operands: Vec<_> =
                    register.into_iter().chain(size.map(|it| it.to_string())).collect();
                format!("{directive} {}", operands.join(", "))
            }
            AsmLine::Handler { routine, on_exception, on_unwinding } => {
                let events = [(on_exception, ", @except"), (on_unwinding, ", @unwind")];
                let events: String = events.iter().filter(|it| *it.0).map(|it| it.1).collect();
                format!(".seh_handler {}{events}", self.value(routine))
            }
            AsmLine::Instruction(mnemonic, operands) => {
                let is_branch = ["jmp", "call", "ljmp", "lcall"]
                    .iter()
                    .any(|start| mnemonic.starts_with(start));
                let operands = operands.iter().map(|operand| self.operand(operand, is_branch));
                format!("{mnemonic} {}", operands.collect::<Result<Vec<_>, _>>()?.join(", "))
            }
        })
    }

    fn operand(&mut self, operand: &AsmOperand, is_branch: bool) -> Written {
        let is_intel = self.assembly.intel_syntax;
        let indirect = if is_branch && !is_intel { "*" } else { "" };
        Ok(match operand {
            AsmOperand::Register(name) => format!("{indirect}{}", self.register(name)),
            AsmOperand::Destination(value) => self.value(value),
            AsmOperand::Immediate(value) => match (is_intel, value.symbol) {
                (true, Some(_)) => format!("offset {}", self.value(value)),
                (true, None) => self.value(value),
                (false, _) => format!("$${}", self.value(value)),
            },
            AsmOperand::Memory(memory) => format!("{indirect}{}", self.memory(memory)?),
        })
    }

    pub fn register(&self, name: &str) -> String {
        if self.assembly.intel_syntax { name.into() } else { format!("%{name}") }
    }

    fn with_index_register(&self, mut memory: AsmMemory) -> Result<AsmMemory, &'static str> {
        let Some((variable, scale)) = memory.index_variable.take() else { return Ok(memory) };
        match self.homes.get(&variable) {
            Some(&Home::Register(name, _)) if memory.index.is_none() => {
                Ok(AsmMemory { index: Some((name.into(), scale)), ..memory })
            }
            Some(Home::Register(..)) => Err("an address can hold only one index"),
            _ => Err("only a parameter in a register can be scaled, or added to an address"),
        }
    }

    fn memory(&mut self, memory: &AsmMemory) -> Written {
        let mut memory = self.with_index_register(memory.clone())?;
        let home = memory.displacement.variable().and_then(|it| self.homes.get(&it)).copied();
        let (mut slot, mut register) = (None, None);
        match home {
            None => {}
            Some(Home::Register(name, size)) if memory.is_name => {
                return Ok(self.register(&registers::part(name, memory.size.unwrap_or(size))));
            }
            Some(Home::Register(name, _)) => register = Some(name),
            Some(Home::Stack(name, offset)) => {
                register = Some(name);
                memory.displacement.offset = memory.displacement.offset.wrapping_add(offset);
            }
            Some(Home::Slot(address, offset)) => {
                slot = Some(self.add(AssemblyOperand::Memory(address)));
                memory.displacement.offset = memory.displacement.offset.wrapping_add(offset);
            }
        }
        if home.is_some() {
            memory.displacement.symbol = None;
            let index = std::mem::replace(&mut memory.base, register.map(String::from));
            if index.is_some() && memory.index.is_some() {
                return Err(
                    "this variable's address takes a register, so only one more may be added",
                );
            }
            memory.index = memory.index.or(index.map(|index| (index, 1)));
        }
        match self.assembly.intel_syntax {
            true => Ok(self.intel_memory(&memory, slot)),
            false => self.att_memory(&memory, slot),
        }
    }

    fn intel_memory(&mut self, memory: &AsmMemory, slot: Option<usize>) -> String {
        const SIZES: [(u64, &str); 8] = [
            (1, "byte"),
            (2, "word"),
            (4, "dword"),
            (6, "fword"),
            (8, "qword"),
            (10, "tbyte"),
            (16, "xmmword"),
            (32, "ymmword"),
        ];
        let size = SIZES.iter().find(|(size, _)| Some(*size) == memory.size);
        let size = size.map_or(String::new(), |(_, name)| format!("{name} ptr "));
        let index = memory.index.as_ref().map(|(name, scale)| format!("{name}*{scale}"));
        let terms = [memory.base.clone(), index, Some(self.displacement(memory))];
        let sum = terms.into_iter().flatten().collect::<Vec<_>>().join(" + ");
        let slot = slot.map_or(String::new(), |operand| format!("${operand}"));
        format!("{size}{}{slot}[{sum}]", self.segment(memory))
    }

    fn att_memory(&mut self, memory: &AsmMemory, slot: Option<usize>) -> Written {
        let base = memory.base.as_ref().map_or(String::new(), |base| self.register(base));
        let rest = match (slot, &memory.index) {
            (Some(_), Some(_)) => {
                return Err("indexing a local variable is not supported in AT&T syntax");
            }
            (Some(operand), None) => format!("+${operand}"),
            (None, Some((index, scale))) => format!("({base},%{index},{scale})"),
            (None, None) if base.is_empty() => base,
            (None, None) => format!("({base})"),
        };
        Ok(format!("{}{}{rest}", self.segment(memory), self.displacement(memory)))
    }

    fn segment(&self, memory: &AsmMemory) -> String {
        memory.segment.as_ref().map_or(String::new(), |name| self.register(name) + ":")
    }

    fn displacement(&mut self, memory: &AsmMemory) -> String {
        self.value(&memory.displacement) + if memory.through_table { "@GOTPCREL" } else { "" }
    }

    fn value(&mut self, &AsmValue { symbol, offset }: &AsmValue) -> String {
        let base = match symbol {
            None => return offset.to_string(),
            Some(AsmSymbol::Label(number)) => local_label(number),
            Some(AsmSymbol::DeclaredLabel(label)) => quoted(&self.model.label_symbol(label)),
            Some(AsmSymbol::Variable(variable)) => {
                let span = self.span;
                self.symbol(|it| it.linked_variable(variable, span))
            }
            Some(AsmSymbol::Routine(routine)) => self.symbol(|it| it.routine(routine)),
        };
        if offset == 0 { base } else { format!("{base}{offset:+}") }
    }

    fn symbol(&mut self, demand: impl FnOnce(&mut Emitter) -> Symbol) -> String {
        let address = self.builder.symbol(demand(self.emitter));
        format!("${{{}:c}}", self.add(AssemblyOperand::Constant(address)))
    }

    /// Gives the operand's number.
    fn add(&mut self, operand: AssemblyOperand) -> usize {
        let operands = &mut self.assembly.operands;
        operands.iter().position(|known| *known == operand).unwrap_or_else(|| {
            operands.push(operand);
            operands.len() - 1
        })
    }
}

fn local_label(number: u32) -> String {
    format!(".Lasm${{:uid}}_{number}")
}

fn quoted(symbol: &str) -> String {
    format!("\"{}\"", symbol.replace('$', "$$"))
}
