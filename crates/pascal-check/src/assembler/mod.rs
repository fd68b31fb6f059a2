//! x86 inline assembler, in Intel and AT&T syntax.
//!
//! This reads a block's statements, evaluates its constant expressions and resolves its Pascal
//! names. It knows no instruction's encoding: the back end judges mnemonics and their operands.

mod expressions;
mod labels;
mod mnemonics;
mod names;
mod operands;
mod sum;
mod tokens;
mod unwinding;

use model::{AsmLine, AsmValue, AssemblerBlock, Model, RoutineFlags, Stmt, StmtKind, TypeId};
use pascal_syntax::AsmMode;
use pascal_syntax::ast::AsmBlock;
use source::{Diagnostic, Span};
use target::{Cpu, ObjectFormat};

use crate::context::Context;
use crate::dialect::Dialect;
use crate::editor::Recorder;
use crate::lookup::Lookup;
use crate::reporting::Reporter;
use labels::Labels;
use mnemonics::Directive;
use tokens::{Token, Tokens};

type Parsed<T> = Result<T, Diagnostic>;

struct Reader<'a, 'c> {
    model: &'c Model,
    dialect: Dialect<'c>,
    lookup: Lookup<'a>,
    reporter: &'a mut Reporter<'c>,
    recorder: &'a mut Recorder<'c>,
    tokens: Tokens,
    is_intel: bool,
    /// The block is all of an `assembler` routine.
    is_routine: bool,
    /// Its `.seh_` directives count. The compiler describes every frame that it makes.
    describes_frame: bool,
    labels: Labels,
    lines: Vec<(AsmLine, Span)>,
}

impl Context<'_> {
    pub fn assembler_statement(&mut self, block: &AsmBlock, span: Span) -> Stmt {
        let routine = self.env.current_routine().map(|frame| &self.model[frame.routine]);
        let has = |flag| routine.is_some_and(|it| it.flags().contains(flag));
        let is_routine = has(RoutineFlags::ASSEMBLER);
        let target = self.model.target;
        if target.cpu != Cpu::X86_64 && (target.cpu != Cpu::I386 || is_routine) {
            let what = if is_routine { "an assembler routine" } else { "inline assembler" };
            let message = format!("{what} is not supported on target {}", target.name);
            let hint = "write it in Pascal for this target, under `{$ifndef CPUX86_64}`";
            self.reporter.report(Diagnostic::error(span, message).with_hint(hint));
            return Stmt::new(StmtKind::Block(Vec::new()), span);
        }
        let is_intel = block.mode == AsmMode::Intel;
        let tokens = Tokens::new(&block.tokens, &self.model.names, is_intel, span);
        let labels = Labels::defined_in(&tokens);
        let describes_frame =
            has(RoutineFlags::NO_STACK_FRAME) && target.format == ObjectFormat::Coff;
        let mut reader = Reader {
            model: self.model,
            dialect: self.dialect(),
            lookup: Lookup::new(self.checker, &self.env),
            reporter: &mut self.reporter,
            recorder: &mut self.recorder,
            tokens,
            is_intel,
            is_routine,
            describes_frame,
            labels,
            lines: Vec::new(),
        };
        reader.statements();
        let Reader { labels, lines, .. } = reader;
        let mut block = AssemblerBlock { is_intel, lines };
        let exits = labels.exits(&mut block, || self.temporary(TypeId::U8, span));
        exits.around(Stmt::new(StmtKind::Assembler(Box::new(block)), span))
    }
}

impl Reader<'_, '_> {
    fn statements(&mut self) {
        while !self.tokens.is_exhausted() {
            if let Err(error) = self.statement() {
                self.reporter.report(error);
            }
            self.tokens.skip_statement();
        }
    }

    fn statement(&mut self) -> Parsed<()> {
        while let Some((label, span)) = self.tokens.label_definition() {
            self.define_label(&label, span)?;
        }
        let span = self.tokens.span();
        let word = match self.tokens.peek().clone() {
            Token::End => return Ok(()),
            Token::Word(word) => word.text,
            _ => return Err(self.tokens.expected("an instruction")),
        };
        self.tokens.advance();
        if let Some(byte) = mnemonics::prefix(&word) {
            self.lines.push((AsmLine::Directive(".byte", vec![number(byte.into())]), span));
            return self.statement();
        }
        let (is_short, word) = mnemonics::far_or_sized(word, self.is_intel);
        if is_short {
            let prefix = vec![number(mnemonics::OPERAND_SIZE_PREFIX)];
            self.lines.push((AsmLine::Directive(".byte", prefix), span));
        }
        let line = match mnemonics::directive(&word, self.is_intel) {
            _ if self.describes_frame && word.starts_with(".seh_") => {
                self.unwinding(&word, span)?
            }
            Some(Directive::Ignored) => return Ok(()),
            Some(directive) => self.directive(directive)?,
            None if word.starts_with(['.', '@']) || word == "public" => {
                return Err(unwinding::unsupported(&word, span));
            }
            None => self.instruction(word)?,
        };
        self.lines.push((line, span));
        self.tokens.expect_end()
    }

    fn list<T>(&mut self, mut element: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut elements = Vec::new();
        while *self.tokens.peek() != Token::End && (elements.is_empty() || self.tokens.eat(b',')) {
            elements.push(element(self)?);
        }
        Ok(elements)
    }

    fn directive(&mut self, directive: Directive) -> Parsed<AsmLine> {
        let (name, terminator) = match directive {
            Directive::Values(name) => (name, None),
            _ => (".byte", Some(number(0))),
        };
        let values = self.list(|reader| match reader.tokens.peek().clone() {
            Token::Text(bytes) if name == ".byte" && reader.tokens.stands_alone() => {
                reader.tokens.advance();
                Ok(bytes.iter().map(|byte| number((*byte).into())).chain(terminator).collect())
            }
            _ => Ok(vec![reader.static_value()?]),
        })?;
        Ok(AsmLine::Directive(name, values.concat()))
    }
}

fn number(offset: i64) -> AsmValue {
    AsmValue { symbol: None, offset }
}
