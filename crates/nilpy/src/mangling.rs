//! Inside a class `C`, a name such as `__total` is private: it stands for `_C__total`.

use ruff_python_ast as ast;
use ruff_python_ast::name::Name;
use ruff_python_ast::visitor::transformer::{Transformer, walk_expr, walk_stmt};

struct Mangler<'c>(&'c str);

impl Mangler<'_> {
    fn mangle(&self, name: &mut Name) {
        if name.starts_with("__") && !name.ends_with("__") {
            *name = Name::new(format!("_{}{name}", self.0));
        }
    }
}

impl Transformer for Mangler<'_> {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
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

pub fn mangle_private_names(module: &mut ast::ModModule) {
    for class in module.body.iter_mut().filter_map(ast::Stmt::as_class_def_stmt_mut) {
        let mangler = Mangler(class.name.trim_start_matches('_'));
        class.body.iter_mut().for_each(|statement| mangler.visit_stmt(statement));
    }
}
