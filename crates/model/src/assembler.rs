//! x86 inline assembler, with its Pascal names and constant expressions resolved.

use source::Span;

use crate::{LabelId, RoutineId, VarId};

/// One `asm ... end` block.
#[derive(Clone, Debug)]
pub struct AssemblerBlock {
    /// The syntax that decides the mnemonics and the order of operands: Intel's, or else AT&T's.
    pub is_intel: bool,
    pub lines: Vec<(AsmLine, Span)>,
}

#[derive(Clone, Debug)]
pub enum AsmLine {
    /// Defines the block's label with this number.
    Label(u32),
    /// Defines a Pascal label, whose address may be taken anywhere.
    DeclaredLabel(LabelId),
    Instruction(String, Vec<AsmOperand>),
    /// A directive of the GNU assembler, such as `.byte`.
    Directive(&'static str, Vec<AsmValue>),
    /// A `.seh_` directive, which tells Windows how to undo the instruction before it.
    Unwinding {
        directive: &'static str,
        register: Option<String>,
        size: Option<i64>,
    },
    /// `.seh_handler`
    Handler {
        routine: AsmValue,
        on_exception: bool,
        on_unwinding: bool,
    },
}

#[derive(Clone, Debug)]
pub enum AsmOperand {
    /// In lower case and without `%`.
    Register(String),
    Immediate(AsmValue),
    /// Where a jump or a call goes.
    Destination(AsmValue),
    Memory(AsmMemory),
}

/// A number, or an address plus that number.
#[derive(Clone, Copy, Debug, Default)]
pub struct AsmValue {
    pub symbol: Option<AsmSymbol>,
    pub offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsmSymbol {
    Label(u32),
    DeclaredLabel(LabelId),
    /// A parameter that is passed by reference stands for the pointer.
    Variable(VarId),
    Routine(RoutineId),
}

#[derive(Clone, Debug, Default)]
pub struct AsmMemory {
    /// In bytes, where Intel syntax must state it.
    pub size: Option<u64>,
    pub segment: Option<String>,
    pub base: Option<String>,
    pub index: Option<(String, i64)>,
    /// A parameter in the place of an index register, and its scale.
    pub index_variable: Option<(VarId, i64)>,
    pub displacement: AsmValue,
    /// It means the table entry that holds the symbol's address.
    pub through_table: bool,
    /// It is a variable's bare name, which means the register if the variable is in one.
    pub is_name: bool,
}

impl AssemblerBlock {
    pub fn has_call(&self) -> bool {
        let is_call =
            |line: &_| matches!(line, AsmLine::Instruction(it, _) if it.starts_with("call"));
        self.lines.iter().any(|(line, _)| is_call(line))
    }

    /// Every variable that the block names, with repeats.
    pub fn variables(&self) -> impl Iterator<Item = VarId> {
        let operands = self.lines.iter().flat_map(|(line, _)| match line {
            AsmLine::Instruction(_, operands) => &operands[..],
            _ => &[],
        });
        let variables = operands.flat_map(|operand| match operand {
            AsmOperand::Memory(it) => {
                [it.displacement.variable(), it.index_variable.map(|it| it.0)]
            }
            _ => [None, None],
        });
        variables.flatten()
    }
}

impl AsmValue {
    pub fn variable(&self) -> Option<VarId> {
        match self.symbol? {
            AsmSymbol::Variable(variable) => Some(variable),
            _ => None,
        }
    }
}
