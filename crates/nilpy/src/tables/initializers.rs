//! Whether `__init__` is sure to assign a field before anything reads it, judged by its syntax.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use rustc_hash::FxHashSet;

use crate::tables::{Classes, DefId, Defs};
use crate::types::{ClassId, Types};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Assigned,
    Unsure,
}

/// Walks what runs when an instance of `class` is made, up to the first use of `field`.
struct Search<'c, 'a> {
    types: &'c Types<'a>,
    classes: &'c Classes<'a>,
    defs: &'c Defs<'a>,
    class: ClassId,
    field: &'c str,
    /// The methods being walked, the innermost last.
    open: Vec<DefId>,
    seen: FxHashSet<DefId>,
    /// More than zero in code that may not run.
    depth: usize,
    outcome: Option<Outcome>,
}

impl<'a> Search<'_, 'a> {
    fn follow(&mut self, from: ClassId, name: &str) {
        let mut owners = self.types.ancestry(from).into_iter();
        let def = owners.find_map(|it| self.classes.own_member(it, name)).map(|it| it.defs()[0]);
        if let Some(def) = def.filter(|&def| self.seen.insert(def)) {
            let depth = self.depth;
            self.open.push(def);
            self.visit_body(&self.defs[def].node.body);
            self.open.pop();
            self.depth = depth;
        }
    }

    fn is_self(&self, expr: &ast::Expr) -> bool {
        let own = self.open.last().and_then(|&def| self.defs[def].node.parameters.iter().next());
        own.zip(expr.as_name_expr()).is_some_and(|(own, it)| it.id == own.name().id)
    }

    /// Every branch has to assign it.
    fn branches(&mut self, node: &'a ast::StmtIf) {
        self.visit_expr(&node.test);
        let mut bodies = vec![&node.body];
        bodies.extend(node.elif_else_clauses.iter().map(|clause| &clause.body));
        let mut is_assigned = node.elif_else_clauses.last().is_some_and(|it| it.test.is_none());
        for body in bodies {
            if self.outcome.is_some() {
                return;
            }
            self.visit_body(body);
            let raises = body.last().is_some_and(|it| it.is_raise_stmt());
            is_assigned &= self.outcome.take_if(|it| *it == Outcome::Assigned).is_some() || raises;
        }
        self.outcome = self.outcome.or(is_assigned.then_some(Outcome::Assigned));
    }
}

impl<'a> Visitor<'a> for Search<'_, 'a> {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        use ast::Stmt as S;
        match statement {
            _ if self.outcome.is_some() => {}
            S::If(node) => self.branches(node),
            S::Return(_) => {
                walk_stmt(self, statement);
                self.depth += 1;
            }
            S::AnnAssign(it) if it.value.is_none() => {}
            S::Assign(_) | S::AnnAssign(_) | S::Expr(_) => walk_stmt(self, statement),
            _ => {
                self.depth += 1;
                walk_stmt(self, statement);
                self.depth -= 1;
            }
        }
    }

    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        match expr {
            _ if self.outcome.is_some() => {}
            ast::Expr::Attribute(it)
                if self.is_self(&it.value) && it.attr.as_str() == self.field =>
            {
                self.outcome = Some(if it.ctx.is_store() && self.depth == 0 {
                    Outcome::Assigned
                } else {
                    Outcome::Unsure
                });
            }
            ast::Expr::Attribute(it) if self.is_self(&it.value) => {
                self.follow(self.class, &it.attr)
            }
            // Whatever is given the instance may read any field.
            _ if self.is_self(expr) => self.outcome = Some(Outcome::Unsure),
            ast::Expr::Call(call)
                if call
                    .func
                    .as_attribute_expr()
                    .is_some_and(|it| it.attr.as_str() == "__init__") =>
            {
                let is_explicit = call.arguments.args.first().is_some_and(|it| self.is_self(it));
                call.arguments
                    .args
                    .iter()
                    .skip(usize::from(is_explicit))
                    .for_each(|it| self.visit_expr(it));
                call.arguments.keywords.iter().for_each(|it| self.visit_expr(&it.value));
                let owner = self.open.last().and_then(|&def| self.defs[def].class);
                owner
                    .and_then(|it| self.types[it].parent)
                    .into_iter()
                    .for_each(|parent| self.follow(parent, "__init__"));
            }
            _ => walk_expr(self, expr),
        }
    }
}

/// Whether an instance of the class, or of one below it, may be used without the field.
pub fn may_lack<'a>(
    types: &Types<'a>,
    classes: &Classes<'a>,
    defs: &Defs<'a>,
    class: ClassId,
    field: &str,
) -> bool {
    let is_unsure = |class| {
        let (open, seen) = Default::default();
        let mut search =
            Search { types, classes, defs, class, field, open, seen, depth: 0, outcome: None };
        search.follow(class, "__init__");
        search.outcome != Some(Outcome::Assigned)
    };
    types.is_user_class(class)
        && !types.is_enum(class)
        && types.descendants(class).into_iter().chain([class]).any(is_unsure)
}
