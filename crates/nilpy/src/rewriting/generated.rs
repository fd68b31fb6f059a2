//! Syntax that the compiler writes, as text.

use std::fmt::Write;

use ruff_python_ast::name::Name;
use ruff_python_ast::relocate::relocate_expr;
use ruff_python_ast::visitor::transformer::{Transformer, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, Suite};
use ruff_text_size::{Ranged, TextRange};

use crate::rewriting::MARK;

/// A letter that stands for the mark while text is parsed.
const STAND_IN: char = 'ǂ';

/// Restores the marks in names, and gives everything one place.
struct Placing(TextRange);

impl Placing {
    fn place(&self, name: &mut ast::Identifier) {
        *name = ast::Identifier::new(marked(name), self.0);
    }
}

fn marked(name: &str) -> Name {
    Name::new(name.replace(STAND_IN, &MARK.to_string()))
}

impl Transformer for Placing {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
        use ast::Stmt as S;
        match statement {
            S::FunctionDef(ast::StmtFunctionDef { range, name, .. })
            | S::ClassDef(ast::StmtClassDef { range, name, .. }) => {
                *range = self.0;
                self.place(name);
            }
            S::Return(ast::StmtReturn { range, .. })
            | S::Assign(ast::StmtAssign { range, .. })
            | S::Expr(ast::StmtExpr { range, .. })
            | S::If(ast::StmtIf { range, .. })
            | S::Try(ast::StmtTry { range, .. })
            | S::Raise(ast::StmtRaise { range, .. })
            | S::AnnAssign(ast::StmtAnnAssign { range, .. })
            | S::ImportFrom(ast::StmtImportFrom { range, .. })
            | S::Import(ast::StmtImport { range, .. }) => *range = self.0,
            _ => {}
        }
        walk_stmt(self, statement);
    }

    fn visit_alias(&self, alias: &mut ast::Alias) {
        alias.range = self.0;
        alias.asname.iter_mut().for_each(|name| self.place(name));
    }

    fn visit_expr(&self, expr: &mut ast::Expr) {
        relocate_expr(expr, self.0);
        match expr {
            ast::Expr::Name(name) => name.id = marked(&name.id),
            ast::Expr::Attribute(attribute) => self.place(&mut attribute.attr),
            _ => {}
        }
        walk_expr(self, expr);
    }
}

/// The statements in `text`, which is valid, as if they stood at `place`.
pub fn statements(text: &str, place: TextRange) -> Suite {
    let parsed = ruff_python_parser::parse_module(&text.replace(MARK, &STAND_IN.to_string()));
    let mut body = parsed.expect("the compiler writes valid code").into_syntax().body;
    Placing(place).visit_body(&mut body);
    body
}

pub fn expression(text: &str, place: TextRange) -> ast::Expr {
    *statements(text, place).remove(0).expect_expr_stmt().value
}

/// A literal for any text.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character.is_ascii_alphanumeric() || character == ' ' {
            true => literal.push(character),
            false => _ = write!(literal, "\\U{:08x}", u32::from(character)),
        }
    }
    literal + "\""
}

/// Finds each `__import__("name")`.
struct Imports(std::cell::RefCell<Vec<(String, TextRange)>>);

impl Transformer for Imports {
    fn visit_expr(&self, expr: &mut ast::Expr) {
        walk_expr(self, expr);
        if let ast::Expr::Call(call) = expr
            && call.func.as_name_expr().is_some_and(|it| it.id == "__import__")
            && let [ast::Expr::StringLiteral(module)] = &*call.arguments.args
            && module.value.to_str().starts_with(|it: char| it.is_ascii_lowercase())
            && module.value.chars().all(|it| it.is_ascii_lowercase())
            && ruff_python_parser::parse_expression(&format!("it.{}", module.value)).is_ok()
        {
            let (module, place) = (module.value.to_string(), call.range());
            *expr = expression(&format!("{module}{MARK}"), place);
            self.0.borrow_mut().push((module, place));
        }
    }
}

/// Turns `__import__` of a constant into an import, and gives `__doc__` its value.
pub fn expand_shorthands(module: &mut ast::ModModule) {
    let imports = Imports(Default::default());
    imports.visit_body(&mut module.body);
    let docstring = super::docstrings::docstring(&module.body).map(|it| quoted(it.value.to_str()));
    let (start, mut added) = (docstring.iter().len(), Suite::new());
    if super::inner_classes::mentions(&module.body, "__doc__") {
        let text = format!("__doc__ = {}", docstring.as_deref().unwrap_or("None"));
        added.extend(statements(&text, TextRange::default()));
    }
    for (name, place) in imports.0.take() {
        added.extend(statements(&format!("import {name} as {name}{MARK}"), place));
    }
    module.body.splice(start..start, added);
}
