//! A method with a decorator of the program's own is split in three:
//!
//! ```python
//! def name$plain(self, x): ...
//! name$decorated = decorator(Class.name$plain)
//! def name(self, *args, **kwargs): return Class.name$decorated(self, *args, **kwargs)
//! ```

use ruff_python_ast::name::Name;
use ruff_python_ast::visitor::transformer::{Transformer, walk_stmt};
use ruff_python_ast::{self as ast, Suite};
use ruff_text_size::Ranged;

use crate::rewriting::generated::{expression, statements};

/// Those that say what kind of member it is.
const BUILT_IN: [&str; 6] =
    ["abstractmethod", "classmethod", "final", "property", "setter", "staticmethod"];

/// The last part of a dotted name, which may be called.
pub fn last_name(expr: &ast::Expr) -> &str {
    match expr {
        ast::Expr::Name(name) => &name.id,
        ast::Expr::Attribute(attribute) => &attribute.attr,
        ast::Expr::Call(call) => last_name(&call.func),
        _ => "",
    }
}

fn cached_property(mut method: ast::StmtFunctionDef) -> Suite {
    let name = method.name.to_string();
    let text = format!(
        "@property\ndef {name}(self):\n if not hasattr(self, '{name}\\x24kept'): \
         self.{name}$kept = self.{name}$plain()\n return self.{name}$kept"
    );
    let mut members = statements(&text, method.name.range);
    method.name.id = Name::new(format!("{name}$plain"));
    method.decorator_list.clear();
    members.push(method.into());
    members
}

fn split(class: &str, mut method: ast::StmtFunctionDef) -> Suite {
    let (name, place) = (method.name.to_string(), method.name.range);
    let is_built_in = |it: &ast::Decorator| BUILT_IN.contains(&last_name(&it.expression));
    let (kinds, own): (Vec<_>, Vec<_>) = method.decorator_list.drain(..).partition(is_built_in);
    let has = |kind| kinds.iter().any(|it| last_name(&it.expression) == kind);
    let (heading, given) = match () {
        _ if has("property") => ("self", "self"),
        _ if has("setter") => ("self, value", "self, value"),
        _ if has("staticmethod") => ("*args, **kwargs", "*args, **kwargs"),
        _ => ("self, /, *args, **kwargs", "self, *args, **kwargs"),
    };
    let stem = format!("{name}${}", u32::from(place.start()));
    let text = format!(
        "{stem}decorated = {class}.{stem}plain\n\
         def {name}({heading}): return {class}.{stem}decorated({given})"
    );
    let mut members = statements(&text, place);
    if let [ast::Stmt::Assign(decorated), ast::Stmt::FunctionDef(forwarder)] = &mut members[..] {
        for decorator in own.into_iter().rev() {
            let mut call = expression("it(it)", decorator.range()).expect_call_expr();
            *call.func = decorator.expression;
            std::mem::swap(&mut call.arguments.args[0], &mut decorated.value);
            *decorated.value = call.into();
        }
        if has("staticmethod") || has("classmethod") {
            let expression = expression("staticmethod", place);
            method.decorator_list.push(ast::Decorator { expression, ..kinds[0].clone() });
        }
        forwarder.decorator_list = kinds.into();
    }
    method.name.id = Name::new(format!("{stem}plain"));
    members.insert(0, method.into());
    members
}

/// An `@overload` only tells type checkers of a signature.
fn is_overload(statement: &ast::Stmt) -> bool {
    let decorators = statement.as_function_def_stmt().map_or(&[][..], |it| &it.decorator_list);
    decorators.iter().any(|it| last_name(&it.expression) == "overload")
}

struct Forwarding;

impl Transformer for Forwarding {
    fn visit_stmt(&self, statement: &mut ast::Stmt) {
        walk_stmt(self, statement);
        let ast::Stmt::ClassDef(class) = statement else { return };
        class.body.retain(|it| !is_overload(it));
        let members = std::mem::take(&mut class.body).into_iter().flat_map(|member| {
            let ast::Stmt::FunctionDef(method) = member else { return Suite::from([member]) };
            let names: Vec<_> =
                method.decorator_list.iter().map(|it| last_name(&it.expression)).collect();
            match names[..] {
                ["cached_property"] => cached_property(method),
                _ if names.iter().all(|it| BUILT_IN.contains(it)) => Suite::from([method.into()]),
                _ => split(&class.name, method),
            }
        });
        class.body = members.collect();
    }
}

pub fn forward_decorated_methods(module: &mut ast::ModModule) {
    module.body.retain(|it| !is_overload(it));
    Forwarding.visit_body(&mut module.body);
}
