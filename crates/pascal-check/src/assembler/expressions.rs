//! Assembler expressions. The two syntaxes share their arithmetic; Intel's adds brackets, sizes
//! and casts.

use model::AsmSymbol;
use source::Diagnostic;

use super::sum::{Fault, Sum};
use super::tokens::{Token, is_segment};
use super::{Parsed, Reader};

/// Deeper expressions are refused, before they can exhaust the stack.
const MAX_DEPTH: u32 = 200;

struct Operator {
    intel: &'static str,
    /// `<` and `>` are written twice.
    symbol: u8,
    precedence: u8,
    apply: fn(Sum, Sum) -> Result<Sum, Fault>,
}

const OPERATORS: [Operator; 10] = {
    const fn row(
        intel: &'static str,
        symbol: u8,
        precedence: u8,
        apply: fn(Sum, Sum) -> Result<Sum, Fault>,
    ) -> Operator {
        Operator { intel, symbol, precedence, apply }
    }
    [
        row("or", b'|', 1, |a, b| fold(a, b, |a, b| Some(a | b))),
        row("xor", b'^', 1, |a, b| fold(a, b, |a, b| Some(a ^ b))),
        row("and", b'&', 2, |a, b| fold(a, b, |a, b| Some(a & b))),
        row("+", b'+', 3, Sum::plus),
        row("-", b'-', 3, |a, b| a.plus(b.times(Sum::number(-1))?)),
        row("*", b'*', 4, Sum::times),
        row("div", b'/', 4, |a, b| fold(a, b, i64::checked_div)),
        row("mod", b'%', 4, |a, b| fold(a, b, i64::checked_rem)),
        row("shl", b'<', 4, |a, b| fold(a, b, |a, b| Some(a.wrapping_shl(b as u32)))),
        row("shr", b'>', 4, |a, b| {
            fold(a, b, |a, b| Some((a as u64).wrapping_shr(b as u32) as i64))
        }),
    ]
};

const SIZES: [(&str, u64); 12] = [
    ("byte", 1),
    ("word", 2),
    ("dword", 4),
    ("fword", 6),
    ("qword", 8),
    ("mmword", 8),
    ("tbyte", 10),
    ("oword", 16),
    ("dqword", 16),
    ("xmmword", 16),
    ("yword", 32),
    ("ymmword", 32),
];

fn fold(left: Sum, right: Sum, operation: fn(i64, i64) -> Option<i64>) -> Result<Sum, Fault> {
    operation(left.constant()?, right.constant()?).map(Sum::number).ok_or("division by zero")
}

impl Reader<'_, '_> {
    pub(super) fn expression(&mut self) -> Parsed<Sum> {
        self.binary(0, 0)
    }

    pub(super) fn fault(&self, fault: Fault) -> Diagnostic {
        Diagnostic::error(self.tokens.span(), fault)
    }

    fn binary(&mut self, weakest: u8, depth: u32) -> Parsed<Sum> {
        let mut left = self.unary(depth + 1)?;
        loop {
            let is_next = |operator: &&Operator| {
                *self.tokens.peek() == Token::Symbol(operator.symbol)
                    || self.is_intel && self.tokens.keyword() == operator.intel
            };
            let next = OPERATORS.iter().find(is_next).filter(|it| it.precedence > weakest);
            let Some(operator) = next else { return Ok(left) };
            self.tokens.advance();
            if b"<>".contains(&operator.symbol) {
                self.tokens.eat(operator.symbol);
            }
            let right = self.binary(operator.precedence, depth)?;
            left = (operator.apply)(left, right).map_err(|fault| self.fault(fault))?;
        }
    }

    fn unary(&mut self, depth: u32) -> Parsed<Sum> {
        if depth > MAX_DEPTH {
            return Err(self.fault("the expression is nested too deeply"));
        }
        let operator = match *self.tokens.peek() {
            Token::Symbol(symbol @ (b'+' | b'-' | b'~')) => char::from(symbol).to_string(),
            _ => self.tokens.keyword().to_owned(),
        };
        let is_prefix = match operator.as_str() {
            "+" | "-" | "~" | "type" | "sizeof" | "vmtoffset" => true,
            "not" | "offset" | "short" | "near" => self.is_intel,
            _ => false,
        };
        if !is_prefix {
            return self.sized(depth);
        }
        self.tokens.advance();
        self.tokens.eat_keyword("ptr");
        let operand = self.unary(depth + 1)?;
        self.prefixed(&operator, operand).map_err(|fault| self.fault(fault))
    }

    fn prefixed(&self, operator: &str, operand: Sum) -> Result<Sum, Fault> {
        let model = self.model;
        match (operator, operand.symbol) {
            ("-", _) => operand.times(Sum::number(-1)),
            ("~" | "not", _) => Ok(Sum::number(!operand.constant()?)),
            ("offset", _) => Ok(Sum { is_memory: false, is_address: true, ty: None, ..operand }),
            ("type" | "sizeof", _) => {
                let size = operand.stated_size.or(operand.ty.map(|ty| model.size_of(ty)));
                Ok(Sum::number(size.ok_or("this has no size")? as i64))
            }
            ("vmtoffset", Some(AsmSymbol::Routine(method))) if model[method].is_virtual() => {
                Ok(Sum::number(model.slot_offset(method).ok_or("the method has no slot")? as i64))
            }
            ("vmtoffset", _) => Err("`vmtoffset` takes a virtual method"),
            _ => Ok(operand),
        }
    }

    /// `dword ptr X`, `dword [X]` or `dword(X)`.
    fn sized(&mut self, depth: u32) -> Parsed<Sum> {
        let size = SIZES.iter().find(|(name, _)| self.is_intel && *name == self.tokens.keyword());
        let is_alone =
            matches!(self.tokens.ahead(1), Token::End | Token::Symbol(b')' | b',' | b']'));
        let Some(&(_, size)) = size.filter(|_| !is_alone) else { return self.selections(depth) };
        self.tokens.advance();
        self.tokens.eat_keyword("ptr");
        Ok(Sum { stated_size: Some(size), ..self.unary(depth + 1)? })
    }

    /// A primary, then its fields and brackets.
    fn selections(&mut self, depth: u32) -> Parsed<Sum> {
        let mut sum = self.primary(depth)?;
        loop {
            if self.tokens.eat(b'.') {
                sum = self.select(sum)?;
            } else if self.is_intel && *self.tokens.peek() == Token::Symbol(b'[') {
                let (ty, inner) = (sum.ty, self.primary(depth)?);
                sum = sum.plus(inner).map_err(|fault| self.fault(fault))?;
                sum.ty =
                    ty.map(|ty| self.model.array(ty).map_or(ty, |array| array.element)).or(sum.ty);
            } else if self.tokens.eat(b'@') || self.tokens.eat_keyword("wrt") {
                sum.through_table = self.relocation()?;
            } else {
                return Ok(sum);
            }
        }
    }

    /// Whether `@gotpcrel` or `wrt ..gotpcrel` follows, as against `plt`, which changes nothing.
    fn relocation(&mut self) -> Parsed<bool> {
        while self.tokens.eat(b'.') {}
        let through_table = match self.tokens.keyword().trim_start_matches('.') {
            "gotpcrel" => true,
            "plt" => false,
            _ => return Err(self.tokens.expected("`gotpcrel` or `plt`")),
        };
        self.tokens.advance();
        Ok(through_table)
    }

    fn primary(&mut self, depth: u32) -> Parsed<Sum> {
        let (token, span) = (self.tokens.peek().clone(), self.tokens.span());
        let mut enclosed = |close| {
            self.tokens.advance();
            let inner = self.binary(0, depth)?;
            self.tokens.expect(close).map(|()| inner)
        };
        let sum = match token {
            Token::Symbol(b'(') => return enclosed(b')'),
            Token::Symbol(b'[') => {
                return Ok(Sum { is_memory: true, is_name: false, ..enclosed(b']')? });
            }
            Token::Number(value) => {
                Sum::number(value.ok_or_else(|| self.fault("malformed number"))?)
            }
            Token::Text(bytes) if bytes.len() <= 8 => {
                Sum::number(bytes.iter().fold(0, |value, byte| value << 8 | i64::from(*byte)))
            }
            Token::Register(name) if self.is_intel => return self.register_term(name, depth),
            Token::Word(word) => {
                self.tokens.advance();
                let (sum, is_type) = self.name(&word.text, span)?;
                return if is_type && self.is_intel { self.cast(sum, depth) } else { Ok(sum) };
            }
            _ => return Err(self.tokens.expected("an operand")),
        };
        self.tokens.advance();
        Ok(sum)
    }

    /// A register, or `fs:X`.
    fn register_term(&mut self, name: String, depth: u32) -> Parsed<Sum> {
        self.tokens.advance();
        if is_segment(&name) && self.tokens.eat(b':') {
            return Ok(Sum {
                segment: Some(name),
                is_memory: true,
                is_name: false,
                ..self.unary(depth + 1)?
            });
        }
        Ok(Sum::register(name))
    }

    /// `TPoint(X)` or `TPoint ptr X`, if one follows the type. A register there holds the address.
    fn cast(&mut self, ty: Sum, depth: u32) -> Parsed<Sum> {
        let operand = match self.tokens.peek() {
            Token::Symbol(b'(') => self.primary(depth)?,
            _ if self.tokens.keyword() == "ptr" => {
                self.tokens.advance();
                self.unary(depth + 1)?
            }
            _ => return Ok(ty),
        };
        Ok(Sum {
            ty: ty.ty,
            is_memory: operand.is_memory || !operand.registers.is_empty(),
            ..operand
        })
    }
}
