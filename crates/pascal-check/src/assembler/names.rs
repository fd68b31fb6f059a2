//! What Pascal names mean in assembler: a constant is its value, a variable its memory, a routine
//! its address, and a field its offset.

use model::{
    AsmSymbol, Constant, Conversion, Entry, Expr, ExprKind, ParameterMode, Storage, Symbol, TypeId,
    VarId,
};
use pascal_syntax::ast::Ident;
use source::{Diagnostic, Name, Span};

use super::sum::Sum;
use super::tokens::Token;
use super::{Parsed, Reader};

impl Reader<'_, '_> {
    /// A name's value, and whether it is a type.
    pub(super) fn name(&mut self, text: &str, span: Span) -> Parsed<(Sum, bool)> {
        if let Some(label) = self.labels.find(text) {
            return Ok((Sum::symbol(AsmSymbol::Label(label)), false));
        }
        let frame = self.lookup.env.current_routine();
        let mut symbol = match (text, frame.and_then(|frame| frame.result)) {
            ("@result" | "__result", Some(result)) => Symbol::Variable(result),
            _ if text.starts_with(['@', '.']) => {
                return Err(Diagnostic::error(
                    span,
                    format!("this block does not define the label `{text}`"),
                ));
            }
            _ => self.find(if text == "__self" { "self" } else { text }, span)?,
        };
        while let Symbol::Unit(unit) = symbol {
            self.tokens.expect(b'.')?;
            let (name, span) = self.member_name()?;
            let entry = self.lookup.unit_entries(unit, name).into_iter().next();
            symbol = self.recorded(entry.ok_or_else(|| self.unknown(name, span))?, span);
        }
        Ok((self.meaning(&symbol, span)?, matches!(symbol, Symbol::Type(_))))
    }

    fn find(&mut self, text: &str, span: Span) -> Parsed<Symbol> {
        let name = self.model.names.intern_folded(text);
        let found = self.lookup.find(name, |_| true).ok_or_else(|| self.unknown(name, span))?;
        Ok(self.recorded(found.entries[0].clone(), span))
    }

    pub(super) fn recorded(&mut self, entry: Entry, span: Span) -> Symbol {
        let (name, spelling) = (self.model.names.fold(entry.spelling), entry.spelling);
        self.recorder.symbol(Ident { name, spelling, span }, &entry.symbol, entry.span);
        entry.symbol
    }

    fn unknown(&self, name: Name, span: Span) -> Diagnostic {
        Diagnostic::error(span, format!("unknown identifier `{}`", self.model.text(name)))
    }

    fn member_name(&mut self) -> Parsed<(Name, Span)> {
        let name = match self.tokens.peek() {
            Token::Word(word) => &word.text,
            Token::Register(name) => name,
            _ => return Err(self.tokens.expected("a name")),
        };
        let name = (self.model.names.intern_folded(name), self.tokens.span());
        self.tokens.advance();
        Ok(name)
    }

    /// `X.Member`. After an operand with no such member, the name is looked up afresh, as the type
    /// in `[rax].TPoint.X` is.
    pub(super) fn select(&mut self, subject: Sum) -> Parsed<Sum> {
        let model = self.model;
        let (name, span) = self.member_name()?;
        let owner = subject.ty.map(|ty| model.pointee(ty).unwrap_or(ty));
        let member = owner.and_then(|ty| self.lookup.find_member(ty, name, |_| true));
        let symbol = match member {
            Some(entries) => self.recorded(entries[0].clone(), span),
            None => self.find(model.text(name), span)?,
        };
        if let (Symbol::Field(_), Some(variable)) = (&symbol, subject.value().variable())
            && subject.is_name
            && !self.is_routine
            && self.holds_address(variable)
        {
            return Err(Diagnostic::error(
                span,
                "load the address into a register to reach its fields",
            ));
        }
        let member = self.meaning(&symbol, span)?;
        subject.plus(member).map_err(|fault| self.fault(fault))
    }

    fn holds_address(&self, variable: VarId) -> bool {
        let variable = &self.model[variable];
        is_reference(&variable.storage) || !self.model.is_record(variable.ty)
    }

    fn meaning(&mut self, symbol: &Symbol, span: Span) -> Parsed<Sum> {
        let model = self.model;
        let typed = |offset: u64, ty| Sum { ty: Some(ty), ..Sum::number(offset as i64) };
        match *symbol {
            Symbol::Type(ty) => Ok(typed(0, ty)),
            Symbol::Field(field) => Ok(typed(model.field_position(field).offset, model[field].ty)),
            Symbol::Variable(variable) => self.variable(variable, span),
            Symbol::Routine(routine) => Ok(Sum::symbol(AsmSymbol::Routine(routine))),
            Symbol::Label(label) => Ok(Sum::symbol(AsmSymbol::DeclaredLabel(label))),
            Symbol::Value(ref value) => self.value(value, span),
            _ => Err(Diagnostic::error(span, "this cannot be used in assembler")),
        }
    }

    /// A constant, or what an `absolute` variable stands for.
    fn value(&mut self, value: &Expr, span: Span) -> Parsed<Sum> {
        match &value.kind {
            ExprKind::Constant(Constant::Integer(number)) => Ok(Sum::number(*number as i64)),
            ExprKind::Variable(variable) => self.variable(*variable, span),
            ExprKind::Convert(Conversion::Reinterpret, place) => {
                Ok(Sum { ty: Some(value.ty), ..self.value(place, span)? })
            }
            _ => Err(Diagnostic::error(span, "assembler takes only ordinal constants")),
        }
    }

    fn variable(&self, id: VarId, span: Span) -> Parsed<Sum> {
        let variable = &self.model[id];
        let own =
            self.lookup.env.current_routine().map(|frame| model::Owner::Routine(frame.routine));
        let fault = match variable.storage {
            Storage::ThreadLocal => "a threadvar is not supported in assembler",
            _ if !variable.has_fixed_address() && own != Some(variable.path.owner) => {
                "assembler cannot reach the variables of an enclosing routine"
            }
            _ => {
                let ty = Some(variable.ty).filter(|ty| *ty != TypeId::VOID);
                let sum = Sum::symbol(AsmSymbol::Variable(id));
                return Ok(Sum { is_memory: true, is_name: true, ty, ..sum });
            }
        };
        Err(Diagnostic::error(span, fault))
    }

    /// The size of an operand that states none.
    pub(super) fn implied_size(&self, sum: &Sum) -> Option<u64> {
        let model = self.model;
        let is_pointer = |variable: VarId| sum.is_name && is_reference(&model[variable].storage);
        if sum.value().variable().is_some_and(is_pointer) {
            return Some(model.target.pointer_size);
        }
        let mut ty = sum.ty?;
        while let Some(array) = model.array(ty) {
            ty = array.element;
        }
        Some(model.size_of(ty)).filter(|size| [1, 2, 4, 8, 10].contains(size))
    }
}

fn is_reference(storage: &Storage) -> bool {
    use ParameterMode::{ConstRef, Out, Var};
    matches!(storage, Storage::Parameter(Var | Out | ConstRef))
}
