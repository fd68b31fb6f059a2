//! Property declarations.

use super::Grammar;
use crate::ast::*;
use crate::token::Kind;

impl Grammar<'_, '_> {
    /// `Items[I: Integer]: T read Get write Put; default;`
    pub(super) fn property(&mut self, is_class: bool) -> Box<PropertyDecl> {
        let attributes = self.take_attributes();
        let (start, switches) = (self.token.span, self.token.switches);
        let name = self.ident();
        let mut parameters = Vec::new();
        if self.eat(Kind::OpenBracket) {
            parameters = self.list(Kind::Semicolon, Self::parameter);
            self.close(Kind::CloseBracket);
        }
        let mut property = Box::new(PropertyDecl {
            attributes,
            name,
            is_class,
            parameters,
            ty: self.after(Kind::Colon, Self::signature_type),
            index: None,
            read: None,
            write: None,
            stored: None,
            default_value: None,
            no_default: false,
            implements: Vec::new(),
            is_default: false,
            enumerator: None,
            dispid: None,
            is_read_only: false,
            is_write_only: false,
            hints: Hints::default(),
            span: start,
            switches,
        });
        if property.ty.is_none() && !property.parameters.is_empty() {
            self.expected("`:`");
        }
        if let Some(value) = property.parameters.iter().find_map(|it| it.default.as_ref()) {
            self.refuse(value.span, "the index of a property cannot have a default value");
        }
        self.property_specifiers(&mut property);
        property.span = self.span_from(start);
        self.end_declaration();
        self.property_directives(&mut property);
        property
    }

    /// They come in a fixed order.
    fn property_specifiers(&mut self, property: &mut PropertyDecl) {
        property.index = self.after(Kind::Index, Self::whole_expression);
        property.read = self.after(Kind::Read, Self::whole_expression);
        property.write = self.after(Kind::Write, Self::whole_expression);
        property.is_read_only = self.eat_word(Kind::ReadOnly);
        property.is_write_only = self.eat_word(Kind::WriteOnly);
        property.dispid = self.after(Kind::DispId, Self::whole_expression);
        if self.eat_word(Kind::Stored) && self.at_expression() && !self.at_word(Kind::Default) {
            property.stored = Some(self.whole_expression());
        }
        property.default_value = self.after(Kind::Default, Self::whole_expression);
        property.no_default = property.default_value.is_none() && self.eat_word(Kind::NoDefault);
        if self.eat_word(Kind::Implements) {
            property.implements = self.list(Kind::Comma, Self::type_name);
        }
        self.hints(&mut property.hints);
    }

    /// `default; enumerator Current; deprecated;`
    fn property_directives(&mut self, property: &mut PropertyDecl) {
        while (matches!(self.token.word, Kind::Default | Kind::Enumerator) || self.at_hint())
            && !self.at_variable_name()
        {
            property.is_default |= self.eat_word(Kind::Default);
            property.enumerator = self.after(Kind::Enumerator, Self::ident).or(property.enumerator);
            self.hints(&mut property.hints);
            self.end_declaration();
        }
    }
}
