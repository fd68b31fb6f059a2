//! A class inside a class or a function is declared as one of the module, and its statement runs
//! where it stands. So it needs a name that nothing else in the module has.

use std::cell::RefCell;

use ruff_python_ast as ast;
use ruff_python_ast::name::Name;
use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::visitor::{self, Visitor};
use rustc_hash::FxHashSet;

use crate::bindings::Bindings;
use crate::rewriting::{MARK, written};

#[derive(Clone)]
pub struct InnerClass {
    pub name: Name,
    /// Its `__qualname__`.
    pub qualified: String,
}

/// Every `class` statement, at any depth, each before those in it.
pub fn all_classes(body: &[ast::Stmt]) -> Vec<&ast::StmtClassDef> {
    struct Finder<'a>(Vec<&'a ast::StmtClassDef>);
    impl<'a> StatementVisitor<'a> for Finder<'a> {
        fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
            self.0.extend(statement.as_class_def_stmt());
            statement_visitor::walk_stmt(self, statement);
        }
    }
    let mut finder = Finder(Vec::new());
    finder.visit_body(body);
    finder.0
}

/// Whether the name is read anywhere, alone or as an attribute.
pub fn mentions(body: &[ast::Stmt], name: &str) -> bool {
    struct Finder<'n>(&'n str, bool);
    impl<'a> Visitor<'a> for Finder<'_> {
        fn visit_expr(&mut self, expr: &'a ast::Expr) {
            self.1 |= !expr.is_call_expr() && super::decorators::last_name(expr) == self.0;
            visitor::walk_expr(self, expr);
        }
    }
    let mut finder = Finder(name, false);
    finder.visit_body(body);
    finder.1
}

struct Renaming<'n>(&'n str, &'n Name);

impl Transformer for Renaming<'_> {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
        match statement {
            ast::Stmt::ClassDef(class) if class.name.id == self.0 => class.name.id = self.1.clone(),
            _ => {}
        }
        transformer::walk_stmt(self, statement);
    }

    fn visit_expr(&self, expr: &mut ast::Expr) {
        match expr {
            ast::Expr::Name(name) if name.id == self.0 => name.id = self.1.clone(),
            _ => transformer::walk_expr(self, expr),
        }
    }
}

struct Naming<'m> {
    module: &'m dyn Fn(&str) -> bool,
    found: RefCell<Vec<InnerClass>>,
    /// The qualified names of the scopes around, each with what follows it.
    prefix: RefCell<Vec<String>>,
}

impl Naming<'_> {
    fn scope(&self, prefix: String, body: &mut [ast::Stmt]) {
        let bindings = Bindings::of_body(body);
        let own = all_classes(body).into_iter().map(|it| &it.name.id);
        let mut seen = FxHashSet::default();
        let own: Vec<Name> =
            own.filter(|&it| bindings.get(it).is_some() && seen.insert(it)).cloned().collect();
        self.prefix.borrow_mut().push(prefix);
        for former in own {
            let mut found = self.found.borrow_mut();
            let is_taken = (self.module)(&former) || found.iter().any(|it| it.name == former);
            let name = match is_taken {
                true => Name::new(format!("{former}{MARK}{}", found.len())),
                false => former.clone(),
            };
            Renaming(&former, &name).visit_body(body);
            let qualified = self.prefix.borrow().concat() + written(&former);
            found.push(InnerClass { name, qualified });
        }
        self.visit_body(body);
        self.prefix.borrow_mut().pop();
    }
}

impl Transformer for Naming<'_> {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
        match statement {
            ast::Stmt::ClassDef(it) => self.scope(format!("{}.", written(&it.name)), &mut it.body),
            // The examples in a docstring stand at the top level.
            ast::Stmt::FunctionDef(it) if it.name.contains(MARK) => {
                self.scope(String::new(), &mut it.body)
            }
            ast::Stmt::FunctionDef(it) => {
                self.scope(format!("{}.<locals>.", it.name), &mut it.body)
            }
            _ => transformer::walk_stmt(self, statement),
        }
    }
}

pub fn name_apart(module: &mut ast::ModModule) -> Vec<InnerClass> {
    let taken: FxHashSet<Name> = Bindings::of_module(&module.body).names().map(Name::new).collect();
    let (found, prefix) = Default::default();
    let naming = Naming { module: &|name| taken.contains(name), found, prefix };
    naming.visit_body(&mut module.body);
    naming.found.take()
}
