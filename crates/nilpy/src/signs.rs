//! Which ints are plainly never negative, from the text of a function or a module alone.

use ruff_python_ast::visitor::{Visitor, walk_comprehension, walk_expr, walk_stmt};
use ruff_python_ast::{self as ast, Operator};

#[derive(Clone, Copy)]
pub struct Signs<'s> {
    pub parameters: Option<&'s ast::Parameters>,
    pub body: &'s [ast::Stmt],
}

fn call_of<'e>(expr: &'e ast::Expr, function: &str) -> Option<&'e [ast::Expr]> {
    let call = expr.as_call_expr().filter(|it| it.arguments.keywords.is_empty())?;
    call.func.as_name_expr().filter(|it| it.id == function).map(|_| &*call.arguments.args)
}

impl Signs<'_> {
    pub fn is_natural(self, expr: &ast::Expr) -> bool {
        self.holds(expr, &[])
    }

    /// `assumed` are the variables whose assignments are being looked at.
    fn holds(self, expr: &ast::Expr, assumed: &[&str]) -> bool {
        match expr {
            ast::Expr::NumberLiteral(_) => true,
            ast::Expr::BinOp(it) => self.keeps(it.op, &it.left, &it.right, assumed),
            ast::Expr::Name(it) if assumed.contains(&it.id.as_str()) => true,
            ast::Expr::Name(it) if assumed.len() < 3 => {
                let assumed = &[assumed, &[it.id.as_str()]].concat();
                let mut stores = Stores { signs: self, assumed, natural: 0, all: 0 };
                stores.visit_body(self.body);
                let is_given = self.parameters.is_some_and(|all| all.includes(&it.id));
                !is_given && stores.all > 0 && stores.natural == stores.all
            }
            _ => ["len", "abs", "ord"].iter().any(|it| call_of(expr, it).is_some()),
        }
    }

    fn keeps(
        self,
        operator: Operator,
        left: &ast::Expr,
        right: &ast::Expr,
        assumed: &[&str],
    ) -> bool {
        match operator {
            Operator::Sub => false,
            Operator::Mod => self.holds(right, assumed),
            _ => self.holds(left, assumed) && self.holds(right, assumed),
        }
    }
}

/// Counts the places that bind the last of the assumed variables, and those that keep it natural.
struct Stores<'s> {
    signs: Signs<'s>,
    assumed: &'s [&'s str],
    natural: usize,
    all: usize,
}

impl Stores<'_> {
    fn is_it(&self, target: &ast::Expr) -> bool {
        target.as_name_expr().is_some_and(|it| self.assumed.last() == Some(&it.id.as_str()))
    }

    fn counts_up(&self, target: &ast::Expr, items: &ast::Expr) -> bool {
        let holds = |it| self.signs.holds(it, self.assumed);
        let index = target.as_tuple_expr().and_then(|it| it.elts.first());
        match (call_of(items, "range"), call_of(items, "enumerate")) {
            (Some([only]), _) => self.is_it(target) && !only.is_starred_expr(),
            (Some([start, _, step @ ..]), _) => {
                self.is_it(target) && holds(start) && step.iter().all(holds)
            }
            (_, Some([_, start @ ..])) => {
                index.is_some_and(|it| self.is_it(it)) && start.iter().all(holds)
            }
            _ => false,
        }
    }
}

impl Visitor<'_> for Stores<'_> {
    fn visit_stmt(&mut self, statement: &ast::Stmt) {
        self.natural += usize::from(match statement {
            ast::Stmt::For(it) => self.counts_up(&it.target, &it.iter),
            ast::Stmt::Assign(it) => {
                self.is_it(&it.targets[0]) && self.signs.holds(&it.value, self.assumed)
            }
            ast::Stmt::AugAssign(it) => {
                self.is_it(&it.target)
                    && self.signs.keeps(it.op, &it.target, &it.value, self.assumed)
            }
            _ => false,
        });
        walk_stmt(self, statement);
    }

    fn visit_comprehension(&mut self, comprehension: &ast::Comprehension) {
        self.natural += usize::from(self.counts_up(&comprehension.target, &comprehension.iter));
        walk_comprehension(self, comprehension);
    }

    fn visit_parameter(&mut self, parameter: &ast::Parameter) {
        self.all += usize::from(self.assumed.last() == Some(&parameter.name.as_str()));
    }

    fn visit_expr(&mut self, expr: &ast::Expr) {
        let is_store = expr.as_name_expr().is_some_and(|it| it.ctx.is_store());
        self.all += usize::from(is_store && self.is_it(expr));
        walk_expr(self, expr);
    }
}
