//! Instructions and their operands.

use model::{AsmLine, AsmOperand, AsmSymbol, AsmValue};
use pascal_syntax::Warning;

use super::sum::Sum;
use super::tokens::{Token, is_segment};
use super::{Parsed, Reader, mnemonics};

impl Reader<'_, '_> {
    pub(super) fn instruction(&mut self, mut mnemonic: String) -> Parsed<AsmLine> {
        let is_branch = mnemonics::is_branch(&mnemonic);
        let mut operands = self.list(|reader| reader.operand(is_branch))?;
        if mnemonic == "xlat" && operands.is_empty() {
            mnemonic.push('b');
        }
        let has_register = operands.iter().any(|(it, _)| matches!(it, AsmOperand::Register(_)));
        let needs_size = mnemonics::needs_size(&mnemonic, has_register);
        // A parameter's name may stand for a register, which has a size.
        let has_name =
            operands.iter().any(|it| matches!(&it.0, AsmOperand::Memory(it) if it.is_name));
        for (operand, implied_size) in &mut operands {
            match operand {
                AsmOperand::Memory(memory) if self.is_intel && is_branch => {
                    // Delphi's code from 32 bits says `dword` for an address.
                    let stated =
                        memory.size.filter(|&size| size != 4 || !self.dialect.mode.is_delphi());
                    memory.size = stated.or(Some(self.model.target.pointer_size));
                }
                AsmOperand::Memory(memory) if self.is_intel && needs_size => {
                    memory.size = memory.size.or(*implied_size);
                    if memory.size.is_none() && !has_name {
                        memory.size = self.assumed_size(&mnemonic);
                    }
                }
                AsmOperand::Memory(_) if needs_size => {
                    let suffix = implied_size.and_then(|size| mnemonics::suffix(&mnemonic, size));
                    mnemonic.push_str(suffix.unwrap_or_default());
                }
                AsmOperand::Destination(destination) if !mnemonic.starts_with("call") => {
                    self.redirect(destination);
                    // The size of a direct jump is the encoder's choice.
                    if ["jmpq", "jmpl"].contains(&mnemonic.as_str()) {
                        mnemonic.pop();
                    }
                }
                _ => {}
            }
        }
        Ok(AsmLine::Instruction(
            mnemonic,
            operands.into_iter().map(|(operand, _)| operand).collect(),
        ))
    }

    /// Delphi's modes guess the size of an operand that has none.
    fn assumed_size(&mut self, mnemonic: &str) -> Option<u64> {
        let size = mnemonics::assumed_size(mnemonic).filter(|_| self.dialect.mode.is_delphi())?;
        let message = format!("this operand has no size, and is taken as {size} bytes");
        let warning = if size == 1 { Warning::OperandAsByte } else { Warning::OperandAsLong };
        self.reporter.warn(self.dialect.switches, warning, self.tokens.span(), message);
        Some(size)
    }

    /// An operand, and the size that its type implies.
    fn operand(&mut self, is_branch: bool) -> Parsed<(AsmOperand, Option<u64>)> {
        let is_indirect = !self.is_intel && self.tokens.eat(b'*');
        if let Some(register) = self.lone_register()? {
            return Ok((AsmOperand::Register(register), None));
        }
        let mut sum = if self.is_intel { self.expression()? } else { self.att_operand(is_branch)? };
        let is_code = sum.symbol.is_some() && !sum.is_address && !sum.is_memory;
        sum.is_memory |= is_indirect || is_code && !is_branch;
        let size = self.implied_size(&sum);
        let is_flat =
            |segment: &&str| self.model.target.pointer_size == 8 && !["fs", "gs"].contains(segment);
        if let Some(segment) = sum.segment.as_deref().filter(is_flat) {
            let message = format!("`{segment}:` has no effect in 64-bit code");
            self.reporter.warn(
                self.dialect.switches,
                Warning::IdleSegment,
                self.tokens.span(),
                message,
            );
        }
        let operand = match sum.registers.as_slice() {
            [(register, 1)] if !sum.is_memory && sum.offset == 0 && sum.ty.is_none() => {
                AsmOperand::Register(register.clone())
            }
            [] if !sum.is_memory && is_branch => AsmOperand::Destination(self.linked(&sum)?),
            [] if !sum.is_memory => AsmOperand::Immediate(self.linked(&sum)?),
            _ => AsmOperand::Memory(sum.into_memory().map_err(|fault| self.fault(fault))?),
        };
        Ok((operand, size))
    }

    /// A register that is all of an operand, `st(1)` included.
    fn lone_register(&mut self) -> Parsed<Option<String>> {
        let Token::Register(name) = self.tokens.peek().clone() else { return Ok(None) };
        if name == "st" && *self.tokens.ahead(1) == Token::Symbol(b'(') {
            self.tokens.advance();
            let number = self.expression()?.constant().map_err(|fault| self.fault(fault))?;
            return Ok(Some(format!("st({number})")));
        }
        if !self.tokens.stands_alone() {
            return Ok(None);
        }
        self.tokens.advance();
        Ok(Some(name))
    }

    /// `$value`, or `%segment:displacement(%base,%index,scale)` with any part left out.
    fn att_operand(&mut self, is_branch: bool) -> Parsed<Sum> {
        if self.tokens.eat(b'$') {
            return Ok(Sum { is_memory: false, is_address: true, ..self.expression()? });
        }
        let segment = self.att_register().filter(|name| is_segment(name));
        if segment.is_some() {
            self.tokens.expect(b':')?;
        }
        let starts_registers = |reader: &Self| {
            *reader.tokens.peek() == Token::Symbol(b'(')
                && matches!(reader.tokens.ahead(1), Token::Register(_) | Token::Symbol(b','))
        };
        // A bare number is an address, but a bare Pascal constant is a value.
        let is_number = matches!(self.tokens.peek(), Token::Number(_)) && !is_branch;
        let mut sum = if starts_registers(self) { Sum::default() } else { self.expression()? };
        if starts_registers(self) {
            sum = Sum { registers: self.att_registers()?, is_memory: true, is_name: false, ..sum };
        }
        Ok(Sum { is_memory: sum.is_memory || is_number || segment.is_some(), segment, ..sum })
    }

    fn att_registers(&mut self) -> Parsed<Vec<(String, i64)>> {
        self.tokens.expect(b'(')?;
        let mut registers: Vec<_> = self.att_register().map(|base| (base, 1)).into_iter().collect();
        if self.tokens.eat(b',') {
            let index =
                self.att_register().ok_or_else(|| self.tokens.expected("an index register"))?;
            let scale = if self.tokens.eat(b',') { self.expression()? } else { Sum::number(1) };
            registers.push((index, scale.constant().map_err(|fault| self.fault(fault))?));
        }
        self.tokens.expect(b')')?;
        Ok(registers)
    }

    fn att_register(&mut self) -> Option<String> {
        let Token::Register(name) = self.tokens.peek().clone() else { return None };
        self.tokens.advance();
        Some(name)
    }

    /// A value of a data directive.
    pub(super) fn static_value(&mut self) -> Parsed<AsmValue> {
        let sum = self.expression()?;
        self.linked(&sum)
    }

    /// A value that the linker can work out.
    fn linked(&self, sum: &Sum) -> Parsed<AsmValue> {
        let is_local = matches!(sum.symbol, Some(AsmSymbol::Variable(it)) if !self.model[it].has_fixed_address());
        match is_local || !sum.registers.is_empty() || sum.index_variable.is_some() {
            true => Err(self.fault("this is not known until the program runs")),
            false => Ok(sum.value()),
        }
    }
}
