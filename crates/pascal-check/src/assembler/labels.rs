//! Labels. A block's own are numbered. A jump to a label in the Pascal code around it notes which
//! one it wants and leaves the block, and a `goto` after the block does the rest.

use model::{
    AsmLine, AsmMemory, AsmOperand, AsmSymbol, AsmValue, AssemblerBlock, CaseArm, Expr, ExprKind,
    LabelId, Stmt, StmtKind, Symbol,
};
use source::{Diagnostic, Span};

use super::tokens::Tokens;
use super::{Parsed, Reader, number};

pub struct Labels {
    /// Each of the block's own, and whether its definition has been read.
    own: Vec<(String, bool)>,
    /// The Pascal labels that are jumped to. Their stubs are numbered after the block's own.
    outside: Vec<LabelId>,
}

/// The ways out of a block, and the variable that tells which was taken.
pub struct Exits(Option<(Expr, Vec<LabelId>)>);

impl Labels {
    pub fn defined_in(tokens: &Tokens) -> Labels {
        let own = tokens.defined_labels().into_iter().map(|name| (name, false)).collect();
        Labels { own, outside: Vec::new() }
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.own.iter().position(|(own, _)| own == name).map(|index| index as u32)
    }
}

impl Reader<'_, '_> {
    pub(super) fn define_label(&mut self, text: &str, span: Span) -> Parsed<()> {
        let number = self.labels.find(text).filter(|it| !self.labels.own[*it as usize].1);
        let number = number.ok_or_else(|| {
            Diagnostic::error(span, format!("the label `{text}` is defined twice"))
        })?;
        self.labels.own[number as usize].1 = true;
        self.lines.push((AsmLine::Label(number), span));
        if text.starts_with(['@', '.']) {
            return Ok(());
        }
        let found = self.lookup.find(self.model.names.intern_folded(text), |_| true);
        let Some(Symbol::Label(label)) = found.map(|it| self.recorded(it.entries[0].clone(), span))
        else {
            let local = if self.is_intel { "@" } else { ".L" };
            let hint = format!("declare it with `label`, or start it with `{local}`");
            return Err(Diagnostic::error(span, format!("the label `{text}` is not declared"))
                .with_hint(hint));
        };
        self.lines.push((AsmLine::DeclaredLabel(label), span));
        Ok(())
    }

    /// Sends a jump to a Pascal statement through a stub.
    pub(super) fn redirect(&mut self, destination: &mut AsmValue) {
        if let (Some(AsmSymbol::DeclaredLabel(label)), false) =
            (destination.symbol, self.is_routine)
        {
            let Labels { own, outside } = &mut self.labels;
            destination.symbol = Some(AsmSymbol::Label((own.len() + outside.len()) as u32));
            outside.push(label);
        }
    }
}

impl Labels {
    /// Appends the stubs. Each leaves its number in a variable of one byte.
    pub fn exits(self, block: &mut AssemblerBlock, new_variable: impl FnOnce() -> Expr) -> Exits {
        let Labels { own, outside } = self;
        if outside.is_empty() {
            return Exits(None);
        }
        let choice = new_variable();
        let span = choice.span;
        let ExprKind::Variable(variable) = choice.kind else {
            unreachable!("a temporary is a variable")
        };
        let address = |symbol| AsmValue { symbol: Some(symbol), offset: 0 };
        let (first, end) = (own.len() as u32, (own.len() + outside.len()) as u32);
        for stub in first..end {
            let displacement = address(AsmSymbol::Variable(variable));
            let to = AsmOperand::Memory(AsmMemory {
                size: Some(1),
                displacement,
                ..AsmMemory::default()
            });
            let value = AsmOperand::Immediate(number((stub - first + 1).into()));
            let note = match block.is_intel {
                true => AsmLine::Instruction("mov".into(), vec![to, value]),
                false => AsmLine::Instruction("movb".into(), vec![value, to]),
            };
            let leave = vec![AsmOperand::Destination(address(AsmSymbol::Label(end)))];
            let lines = [AsmLine::Instruction("jmp".into(), leave), AsmLine::Label(stub), note];
            block.lines.extend(lines.map(|line| (line, span)));
        }
        block.lines.push((AsmLine::Label(end), span));
        Exits(Some((choice, outside)))
    }
}

impl Exits {
    pub fn around(self, block: Stmt) -> Stmt {
        let Some((choice, labels)) = self.0 else { return block };
        let span = block.span;
        let arm = |(label, number)| CaseArm {
            ranges: vec![(number, number)],
            body: vec![Stmt::new(StmtKind::Goto(label), span)],
        };
        let arms = labels.into_iter().zip(1..).map(arm).collect();
        let reset = Stmt::assign(choice.clone(), Expr::integer(0, choice.ty, span));
        let dispatch =
            Stmt::new(StmtKind::Case { selector: choice, arms, otherwise: Vec::new() }, span);
        Stmt::new(StmtKind::Block(vec![reset, block, dispatch]), span)
    }
}
