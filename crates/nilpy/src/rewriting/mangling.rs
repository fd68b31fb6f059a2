//! Inside a class `C`, a name such as `__total` is private: it stands for `_C__total`.

use ruff_python_ast as ast;
use ruff_python_ast::name::Name;
use ruff_python_ast::visitor::transformer::{Transformer, walk_expr, walk_stmt};

/// With the name of the innermost class, which is empty outside any.
struct Mangler<'c>(&'c str);

impl Mangler<'_> {
    fn mangle(&self, name: &mut Name) {
        if !self.0.is_empty() && name.starts_with("__") && !name.ends_with("__") {
            *name = Name::new(format!("_{}{name}", self.0));
        }
    }
}

impl Transformer for Mangler<'_> {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
        if let ast::Stmt::ClassDef(class) = statement {
            return Mangler(class.name.trim_start_matches('_')).visit_body(&mut class.body);
        }
        if let ast::Stmt::FunctionDef(node) = statement {
            self.mangle(&mut node.name.id);
        }
        walk_stmt(self, statement);
    }

    fn visit_parameter(&self, parameter: &mut ast::Parameter) {
        self.mangle(&mut parameter.name.id);
    }

    fn visit_expr(&self, expr: &mut ast::Expr) {
        match expr {
            ast::Expr::Name(name) => self.mangle(&mut name.id),
            ast::Expr::Attribute(attribute) => self.mangle(&mut attribute.attr.id),
            _ => {}
        }
        walk_expr(self, expr);
    }
}

/// Doing so again changes nothing.
pub fn mangle_private_names(module: &mut ast::ModModule) {
    Mangler("").visit_body(&mut module.body);
}
