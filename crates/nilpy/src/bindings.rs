//! Where each name of a scope is first bound, which is taken for its declaration.

use std::collections::VecDeque;

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_pattern, walk_stmt};
use ruff_text_size::{TextLen, TextRange};
use rustc_hash::FxHashMap;

use crate::scan::Scan;

#[derive(Default)]
pub struct Bindings<'a> {
    first: FxHashMap<&'a str, TextRange>,
    /// The functions and methods that stand directly in the scope.
    functions: Vec<&'a ast::StmtFunctionDef>,
}

impl<'a> Bindings<'a> {
    pub fn of_body(body: &'a [ast::Stmt]) -> Bindings<'a> {
        let mut bindings = Bindings::default();
        bindings.visit_body(body);
        bindings
    }

    /// With the variables that only its functions assign, through `global`.
    pub fn of_module(body: &'a [ast::Stmt]) -> Bindings<'a> {
        let mut module = Bindings::of_body(body);
        let mut pending = VecDeque::from(std::mem::take(&mut module.functions));
        while let Some(function) = pending.pop_front() {
            let inner = Bindings::of_body(&function.body);
            for name in Scan::of_body(&function.body).globals {
                if let Some(range) = inner.get(name) {
                    module.first.entry(name).or_insert(range);
                }
            }
            pending.extend(inner.functions);
        }
        module
    }

    pub fn of_function(node: &'a ast::StmtFunctionDef) -> Bindings<'a> {
        let (mut bindings, scan) = (Bindings::of_body(&node.body), Scan::of_body(&node.body));
        bindings.first.retain(|name, _| !scan.globals.contains(name));
        bindings.first.retain(|name, _| !scan.nonlocals.contains(name));
        bindings.add_parameters(&node.parameters);
        bindings
    }

    pub fn add_parameters(&mut self, parameters: &'a ast::Parameters) {
        parameters.iter().for_each(|it| self.add(it.name(), it.name().range));
    }

    pub fn add(&mut self, name: &'a str, range: TextRange) {
        let first = self.first.entry(name).or_insert(range);
        if range.start() < first.start() {
            *first = range;
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.first.keys().copied()
    }

    pub fn get(&self, name: &str) -> Option<TextRange> {
        self.first.get(name).copied()
    }
}

impl<'a> Visitor<'a> for Bindings<'a> {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        match statement {
            ast::Stmt::FunctionDef(node) => {
                self.add(&node.name, node.name.range);
                self.functions.push(node);
            }
            ast::Stmt::ClassDef(node) => {
                self.add(&node.name, node.name.range);
                self.functions.extend(node.body.iter().filter_map(|it| it.as_function_def_stmt()));
            }
            _ => walk_stmt(self, statement),
        }
    }

    /// `import a.b` binds `a`.
    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        let whole = alias.asname.as_ref().unwrap_or(&alias.name);
        let name = whole.split('.').next().unwrap_or_default();
        self.add(name, TextRange::at(whole.range.start(), name.text_len()));
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        captured_name(pattern).into_iter().for_each(|name| self.add(name, name.range));
        walk_pattern(self, pattern);
    }

    /// Its targets are its own, but `:=` in it binds outside.
    fn visit_comprehension(&mut self, clause: &'a ast::Comprehension) {
        clause.ifs.iter().chain([&clause.iter]).for_each(|it| self.visit_expr(it));
    }

    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        match expr {
            ast::Expr::Name(name) if name.ctx.is_store() => self.add(&name.id, name.range),
            ast::Expr::Lambda(_) => {}
            _ => walk_expr(self, expr),
        }
    }
}

pub fn captured_name(pattern: &ast::Pattern) -> Option<&ast::Identifier> {
    match pattern {
        ast::Pattern::MatchAs(it) => it.name.as_ref(),
        ast::Pattern::MatchStar(it) => it.name.as_ref(),
        ast::Pattern::MatchMapping(it) => it.rest.as_ref(),
        _ => None,
    }
}
