//! `Point = namedtuple("Point", "x y")` becomes a `NamedTuple` class whose fields' types are inferred.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::transformer::{Transformer, walk_stmt};
use ruff_text_size::TextRange;

use crate::rewriting::decorators::last_name;
use crate::rewriting::generated::statements;
use crate::scan::listed_strings;

fn field_names(fields: &ast::Expr) -> Option<Vec<&str>> {
    let names: Vec<_> = match fields {
        ast::Expr::StringLiteral(text) => {
            text.value.to_str().split([',', ' ', '\n']).filter(|it| !it.is_empty()).collect()
        }
        _ => listed_strings(fields)?,
    };
    let is_name = |text: &&str| {
        text.chars().all(|it| it.is_alphanumeric() || it == '_')
            && ruff_python_parser::parse_expression(text).is_ok_and(|it| it.expr().is_name_expr())
    };
    (!names.is_empty() && names.iter().all(is_name)).then_some(names)
}

fn class_for(statement: &ast::Stmt) -> Option<ast::Stmt> {
    let assignment = statement.as_assign_stmt()?;
    let call = assignment.value.as_call_expr().filter(|it| last_name(&it.func) == "namedtuple")?;
    let ([ast::Expr::Name(target)], [ast::Expr::StringLiteral(name), fields], []) =
        (&assignment.targets[..], &*call.arguments.args, &*call.arguments.keywords)
    else {
        return None;
    };
    let fields = field_names(fields).filter(|_| name.value.to_str() == target.id.as_str())?;
    let text = format!("class {}(NamedTuple$): {}: Any$", target.id, fields.join(": Any$; "));
    statements(&text, target.range).pop()
}

#[derive(Default)]
struct Declaring(std::cell::Cell<bool>);

impl Transformer for Declaring {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
        match class_for(statement) {
            Some(class) => {
                *statement = class;
                self.0.set(true);
            }
            None => walk_stmt(self, statement),
        }
    }
}

pub fn declare_named_tuples(module: &mut ast::ModModule) {
    let declaring = Declaring::default();
    declaring.visit_body(&mut module.body);
    if declaring.0.get() {
        let import = "from typing import Any as Any$, NamedTuple as NamedTuple$";
        module.body.splice(0..0, statements(import, TextRange::default()));
    }
}
