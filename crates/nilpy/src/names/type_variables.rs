//! The type parameters of a class or a function.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_expr};

use crate::names::Names;
use crate::tables::Global;

struct Mentions<'c, 'a> {
    names: Names<'c, 'a>,
    found: Vec<&'a str>,
}

impl<'a> Visitor<'a> for Mentions<'_, 'a> {
    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        match expr {
            ast::Expr::StringLiteral(text) => {
                let quoted = self.names.syntax.expression(text.value.to_str());
                quoted.into_iter().for_each(|inner| self.visit_expr(inner));
            }
            ast::Expr::Name(name) if !self.found.contains(&name.id.as_str()) => {
                let is_free = self.names.context.type_binding(&name.id).is_none();
                if is_free && self.names.is_type_variable(&name.id) {
                    self.found.push(&name.id);
                }
            }
            _ => walk_expr(self, expr),
        }
    }
}

impl<'a> Names<'_, 'a> {
    pub fn is_type_variable(&self, name: &'a str) -> bool {
        let Some(Global::Variable(module, name)) = self.global(name) else { return false };
        let module = &self.modules[module];
        let maker = module.sole_values.get(name).and_then(|it| it.as_call_expr());
        maker.is_some_and(|call| match &*call.func {
            ast::Expr::Attribute(attribute) => attribute.attr.as_str() == "TypeVar",
            maker => maker.as_name_expr().is_some_and(|name| name.id == "TypeVar"),
        })
    }

    /// Those that the library's heading declares, or the unbound `TypeVar`s in the user's.
    pub fn type_parameters(
        &self,
        declared: Option<&'a ast::TypeParams>,
        heading: impl Iterator<Item = &'a ast::Expr>,
    ) -> Vec<&'a str> {
        if self.context.in_library() {
            return declared.iter().flat_map(|it| it.iter()).map(|it| it.name().as_str()).collect();
        }
        let mut mentions = Mentions { names: *self, found: Vec::new() };
        heading.for_each(|annotation| mentions.visit_expr(annotation));
        mentions.found
    }
}
