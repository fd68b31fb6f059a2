//! A line break in a string literal is a line feed, however the file was saved. The tree has to keep
//! the file's own offsets, so the values come from a second reading of the text.

use std::cell::RefCell;
use std::collections::VecDeque;

use ruff_python_ast as ast;
use ruff_python_ast::visitor::transformer::{Transformer, walk_interpolated_string_element};

/// Collects the values of literals in order, or gives them out again.
#[derive(Default)]
struct Exchange {
    is_giving: bool,
    values: RefCell<VecDeque<Box<[u8]>>>,
}

impl Exchange {
    fn bytes(&self, value: &mut Box<[u8]>) {
        let mut values = self.values.borrow_mut();
        if !self.is_giving {
            values.push_back(value.clone());
        } else if let Some(given) = values.pop_front() {
            *value = given;
        }
    }

    fn text(&self, value: &mut Box<str>) {
        let mut bytes = value.as_bytes().into();
        self.bytes(&mut bytes);
        *value = String::from_utf8_lossy(&bytes).into();
    }
}

impl Transformer for Exchange {
    fn visit_string_literal(&self, literal: &mut ast::StringLiteral) {
        self.text(&mut literal.value);
    }

    fn visit_bytes_literal(&self, literal: &mut ast::BytesLiteral) {
        self.bytes(&mut literal.value);
    }

    fn visit_interpolated_string_element(&self, element: &mut ast::InterpolatedStringElement) {
        match element {
            ast::InterpolatedStringElement::Literal(literal) => self.text(&mut literal.value),
            _ => walk_interpolated_string_element(self, element),
        }
    }
}

pub fn unify_line_ends(module: &mut ast::ModModule, text: &str) {
    if text.contains('\r')
        && let Ok(clean) =
            ruff_python_parser::parse_module(&text.replace("\r\n", "\n").replace('\r', "\n"))
    {
        let exchange = Exchange::default();
        exchange.visit_body(&mut clean.into_syntax().body);
        Exchange { is_giving: true, ..exchange }.visit_body(&mut module.body);
    }
}
