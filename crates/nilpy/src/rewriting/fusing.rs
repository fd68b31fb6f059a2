//! A generator expression that is used up at once needs no closure. In `sorted(x for ...)` it is
//! rewritten as a comprehension. In `sum(x for ...)` the function is also renamed, to a name that
//! no program can spell, and the comprehension is then checked as a loop that builds no list.

use ruff_python_ast as ast;
use ruff_python_ast::name::Name;
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::visitor::{self, Visitor};
use rustc_hash::FxHashSet;

use crate::rewriting::MARK;
use crate::scan::Scan;

const COLLECTORS: [&str; 3] = ["list", "sorted", "tuple"];
const REDUCERS: [&str; 5] = ["all", "any", "max", "min", "sum"];

/// The names that a module gives a meaning in any of its scopes.
#[derive(Default)]
pub struct Bound(FxHashSet<Name>);

impl<'a> Visitor<'a> for Bound {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        if let ast::Stmt::FunctionDef(ast::StmtFunctionDef { name, .. })
        | ast::Stmt::ClassDef(ast::StmtClassDef { name, .. }) = statement
        {
            self.0.insert(name.id.clone());
        }
        visitor::walk_stmt(self, statement);
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        self.0.insert(alias.asname.as_ref().unwrap_or(&alias.name).id.clone());
    }

    fn visit_parameter(&mut self, parameter: &'a ast::Parameter) {
        self.0.insert(parameter.name.id.clone());
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        self.0.extend(pattern.as_match_as().and_then(|it| Some(it.name.as_ref()?.id.clone())));
        visitor::walk_pattern(self, pattern);
    }

    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        self.0.extend(expr.as_name_expr().filter(|it| !it.ctx.is_load()).map(|it| it.id.clone()));
        visitor::walk_expr(self, expr);
    }
}

impl Bound {
    pub fn of(body: &[ast::Stmt]) -> Bound {
        let mut bound = Bound::default();
        Visitor::visit_body(&mut bound, body);
        bound
    }

    fn is_builtin(&self, name: &Name) -> bool {
        !self.0.contains(name) && !self.0.contains("*")
    }
}

/// Whether it makes no difference when the expression is evaluated.
fn is_inert(expr: &ast::Expr) -> bool {
    match expr {
        ast::Expr::Lambda(lambda) => {
            lambda.parameters.iter().flat_map(|it| it.iter()).all(|it| it.default().is_none())
        }
        _ => expr.is_literal_expr(),
    }
}

impl Transformer for Bound {
    fn visit_expr(&self, expr: &mut ast::Expr) {
        transformer::walk_expr(self, expr);
        let ast::Expr::Call(ast::ExprCall { func, arguments, .. }) = expr else { return };
        let [ast::Expr::Generator(source)] = &*arguments.args else { return };
        // The keywords come before the items, and a StopIteration must meet a generator.
        if !arguments.keywords.iter().all(|it| is_inert(&it.value))
            || Scan::of_generator(source).mentions_stopping()
        {
            return;
        }
        let is_alone = arguments.keywords.is_empty() && source.generators.len() == 1;
        match &mut **func {
            ast::Expr::Attribute(method)
                if method.attr.as_str() == "join" && method.value.is_string_literal_expr() => {}
            ast::Expr::Name(name) if !self.is_builtin(&name.id) => return,
            ast::Expr::Name(name) if COLLECTORS.contains(&name.id.as_str()) => {}
            ast::Expr::Name(name) if REDUCERS.contains(&name.id.as_str()) => {
                // Stopping early leaves only one loop.
                let may_stop = name.id == "all" || name.id == "any";
                if !is_alone && (may_stop || !arguments.keywords.is_empty()) {
                    return;
                }
                name.id = Name::new(format!("{MARK}{}", name.id));
            }
            _ => return,
        }
        let ast::ExprGenerator { node_index, range, elt, generators, .. } = source.clone();
        arguments.args[0] = ast::ExprListComp { node_index, range, elt, generators }.into();
    }
}

pub fn fuse_generators(body: &mut [ast::Stmt]) {
    fuse_within(&Bound::of(body), body);
}

pub fn fuse_within(bound: &Bound, body: &mut [ast::Stmt]) {
    Transformer::visit_body(bound, body);
}

/// The builtin that a rewritten call names, and what it reduces.
pub fn fused(call: &ast::ExprCall) -> Option<(&str, &ast::ExprListComp)> {
    let name = call.func.as_name_expr()?.id.strip_prefix(MARK)?;
    Some((name, call.arguments.args.first()?.as_list_comp_expr()?))
}
