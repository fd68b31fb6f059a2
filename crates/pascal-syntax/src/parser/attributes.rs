//! Attributes. They are read before the kind of their declaration is known, and wait for it.

use super::Grammar;
use super::cursor::fitted;
use super::declarations::starts_declaration;
use crate::ModeSwitches;
use crate::ast::*;
use crate::token::Kind;

impl Grammar<'_, '_> {
    /// `[A, B(1)] [C]`, or nothing.
    pub(super) fn read_attributes(&mut self) {
        while self.at(Kind::OpenBracket) {
            self.require(ModeSwitches::PREFIXEDATTRIBUTES, "attributes");
            self.bump();
            let attributes = self.list(Kind::Comma, Self::attribute);
            self.attributes.extend(attributes);
            self.close(Kind::CloseBracket);
        }
    }

    fn attribute(&mut self) -> Attribute {
        let is_of_result =
            self.scanner.names.text(self.token.name) == "result" && self.next_is(&[Kind::Colon]);
        if is_of_result {
            self.bump();
            self.bump();
        }
        let class = self.type_path();
        let mut arguments = Vec::new();
        if self.eat(Kind::OpenParen) {
            if !self.at(Kind::CloseParen) {
                arguments = self.list(Kind::Comma, Self::whole_expression);
            }
            self.close(Kind::CloseParen);
        }
        Attribute { span: self.span_from(class.span), class, arguments, is_of_result }
    }

    /// Those of the declaration that starts here.
    pub(super) fn take_attributes(&mut self) -> Vec<Attribute> {
        self.read_attributes();
        fitted(std::mem::take(&mut self.attributes))
    }

    /// What comes next cannot have attributes.
    pub(super) fn refuse_attributes(&mut self) {
        if let Some(first) = std::mem::take(&mut self.attributes).first() {
            self.refuse(first.span, "no declaration follows this attribute");
        }
    }

    /// Whether the `[` after a header or a procedural type starts its directives, as in
    /// `[public, alias: 'x'];`. Attributes lead on to a declaration instead.
    pub(super) fn at_bracketed_directives(&mut self, is_directive: fn(&mut Self) -> bool) -> bool {
        if !self.at(Kind::OpenBracket) {
            return false;
        }
        if self.has(ModeSwitches::PREFIXEDATTRIBUTES) && !is_directive(self) {
            return false;
        }
        let (mut distance, mut depth) = (1, 1);
        loop {
            match self.peek(distance).kind {
                Kind::OpenBracket => depth += 1,
                _ if depth == 0 => return !self.is_declaration_at(distance),
                Kind::CloseBracket => depth -= 1,
                Kind::Caret => return !self.has(ModeSwitches::PREFIXEDATTRIBUTES),
                Kind::Semicolon | Kind::EndOfFile | Kind::Asm => return true,
                _ => {}
            }
            distance += 1;
        }
    }

    fn is_declaration_at(&mut self, distance: usize) -> bool {
        use Kind::*;
        let (kind, word) = (self.peek(distance).kind, self.peek(distance).word);
        match word {
            Class | Generic => true,
            Alias | AsmName => false,
            _ if kind == Identifier => {
                matches!(self.peek(distance + 1).kind, Colon | Comma | Equal | Less)
            }
            _ => starts_declaration(kind),
        }
    }

    /// Whether the `[` after an interface's heading starts its GUID. A lone name counts as one,
    /// though the checker may find it to be an attribute of the first member.
    pub(super) fn at_guid(&mut self) -> bool {
        self.at(Kind::OpenBracket)
            && !(self.has(ModeSwitches::PREFIXEDATTRIBUTES) && self.at_certain_attribute())
    }

    fn at_certain_attribute(&mut self) -> bool {
        let mut last = 1;
        while self.peek(last).kind == Kind::Identifier && self.peek(last + 1).kind == Kind::Dot {
            last += 2;
        }
        self.peek(last).kind == Kind::Identifier
            && matches!(self.peek(last + 1).kind, Kind::OpenParen | Kind::Comma | Kind::Colon)
    }

    /// `[Ref] const X` and `const [Ref] X` are Delphi's `constref X`.
    pub(super) fn apply_ref(&mut self, mode: ParameterMode) -> ParameterMode {
        let names = self.scanner.names;
        let is_ref = |it: &Attribute| match it.class.kind {
            ExprKind::Name(name) | ExprKind::Member { name, .. } => {
                matches!(names.text(name.name), "ref" | "refattribute")
            }
            _ => false,
        };
        match self.attributes.iter().position(is_ref) {
            Some(index) if mode == ParameterMode::Const => {
                self.attributes.remove(index);
                ParameterMode::ConstRef
            }
            _ => mode,
        }
    }

    /// The attributes around a parameter's mode. Managed records allow `[Ref]` by itself.
    pub(super) fn read_parameter_attributes(&mut self) {
        if self.at(Kind::OpenBracket)
            && self.has(ModeSwitches::MANAGEDRECORDS)
            && self.peek(2).kind == Kind::CloseBracket
            && self.scanner.names.text(self.ahead[0].name) == "ref"
        {
            self.bump();
            let attribute = self.attribute();
            self.attributes.push(attribute);
            self.bump();
        }
        self.read_attributes();
    }
}
