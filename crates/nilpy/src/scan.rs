//! Python's scoping, which is decided by syntax alone: a name that a function assigns anywhere
//! is its local everywhere.

use ruff_python_ast as ast;
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_pattern, walk_stmt};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Default)]
pub struct Scan<'a> {
    /// With the number of places that assign each. For a module, `global` counts as many.
    pub assigned: FxHashMap<&'a str, usize>,
    pub globals: FxHashSet<&'a str>,
    pub nonlocals: FxHashSet<&'a str>,
    /// The names that closures in it take from outside themselves.
    pub captured: FxHashSet<&'a str>,
    /// Those that may change in the middle of an expression: by `:=`, or by a closure.
    pub volatile: FxHashSet<&'a str>,
    pub has_yield: bool,
    /// Whether it yields, or returns a value.
    pub has_result: bool,
    pub calls_super: bool,
    /// The attributes that it assigns through a name other than `self` or `cls`, with that name.
    pub stores: FxHashSet<(&'a str, &'a str)>,
    used: FxHashSet<&'a str>,
    /// What functions inside it declare `global`.
    inner_globals: FxHashSet<&'a str>,
}

impl<'a> Scan<'a> {
    pub fn of_body(body: &'a [ast::Stmt]) -> Scan<'a> {
        let mut scan = Scan::default();
        scan.visit_body(body);
        scan
    }

    /// The top level's classes are not variables, nor are its functions, unless the program
    /// decorates them or gives their names another meaning too.
    pub fn of_module(body: &'a [ast::Stmt], is_library: bool) -> Scan<'a> {
        let mut scan = Scan::of_body(body);
        scan.assigned.extend(scan.inner_globals.iter().map(|&name| (name, usize::MAX)));
        for node in body.iter().filter_map(ast::Stmt::as_function_def_stmt) {
            let is_sole = scan.assigned.get(node.name.as_str()) == Some(&1);
            if is_library || is_sole && node.decorator_list.is_empty() {
                scan.assigned.remove(node.name.as_str());
            }
        }
        scan
    }

    pub fn of_expression(expr: &'a ast::Expr) -> Scan<'a> {
        let mut scan = Scan::default();
        scan.visit_expr(expr);
        scan
    }

    pub fn of_generator(generator: &'a ast::ExprGenerator) -> Scan<'a> {
        let mut scan = Scan::default();
        scan.clauses(&generator.generators, &[&generator.elt], 1);
        // `:=` in a generator expression assigns to the function around it.
        scan.nonlocals.extend(scan.assigned.keys());
        scan
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.assigned.contains_key(name)
            && !self.globals.contains(name)
            && !self.nonlocals.contains(name)
    }

    /// Whether it reads a name that is not its own.
    pub fn uses(&self, name: &str) -> bool {
        self.used.contains(name) && !self.is_local(name)
    }

    /// Whether it may well raise StopIteration.
    pub fn mentions_stopping(&self) -> bool {
        ["next", "StopIteration"].iter().any(|name| self.uses(name) || self.captured.contains(name))
    }

    /// The names that it or its closures read, and that are not its own.
    pub fn free_names(&self) -> impl Iterator<Item = &'a str> {
        self.used.iter().chain(&self.captured).copied().filter(|name| !self.is_local(name))
    }

    pub fn is_reassigned(&self, name: &str) -> bool {
        self.assigned.contains_key(name) || self.volatile.contains(name)
    }

    fn assign(&mut self, name: &'a str) {
        let count = self.assigned.entry(name).or_default();
        *count = count.saturating_add(1);
    }

    fn absorb_function(&mut self, node: &'a ast::StmtFunctionDef) {
        let mut inner = Scan::of_body(&node.body);
        // A function that calls itself does so without capturing its own name.
        node.decorator_list.iter().for_each(|decorator| self.visit_expr(&decorator.expression));
        if !inner.captured.contains(node.name.as_str()) && node.decorator_list.is_empty() {
            inner.used.remove(node.name.as_str());
        }
        self.absorb(inner, Some(&node.parameters));
    }

    fn absorb(&mut self, inner: Scan<'a>, parameters: Option<&'a ast::Parameters>) {
        for default in parameters.iter().flat_map(|list| list.iter()).filter_map(|it| it.default())
        {
            self.visit_expr(default);
        }
        let is_free =
            |name: &&&str| !inner.is_local(name) && !parameters.is_some_and(|it| it.includes(name));
        self.captured.extend(
            inner.used.iter().chain(&inner.captured).chain(&inner.nonlocals).filter(is_free),
        );
        self.volatile.extend(inner.nonlocals.iter().chain(&inner.volatile).filter(is_free));
        self.stores.extend(&inner.stores);
        self.inner_globals.extend(inner.globals.iter().chain(&inner.inner_globals));
    }

    /// A comprehension's targets belong to it alone. The first `skipped` iterables lie outside.
    fn clauses(
        &mut self,
        clauses: &'a [ast::Comprehension],
        results: &[&'a ast::Expr],
        skipped: usize,
    ) {
        clauses.iter().take(1).skip(skipped).for_each(|clause| self.visit_expr(&clause.iter));
        let outer = std::mem::take(&mut self.used);
        let inner =
            clauses.iter().skip(1).map(|it| &it.iter).chain(clauses.iter().flat_map(|it| &it.ifs));
        inner.chain(results.iter().copied()).for_each(|expr| self.visit_expr(expr));
        for clause in clauses {
            let targets = Scan::of_expression(&clause.target).assigned;
            self.used.retain(|name| !targets.contains_key(name));
        }
        self.used.extend(outer);
    }
}

impl<'a> Visitor<'a> for Scan<'a> {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        match statement {
            ast::Stmt::FunctionDef(node) => {
                self.assign(&node.name);
                self.absorb_function(node);
            }
            ast::Stmt::ClassDef(node) => {
                // Its methods do not see what its body binds.
                let inner = Scan::of_body(&node.body);
                self.captured.extend(inner.used.iter().chain(&inner.captured));
                self.absorb(inner, None);
            }
            ast::Stmt::Global(it) => self.globals.extend(it.names.iter().map(|name| name.as_str())),
            ast::Stmt::Nonlocal(it) => {
                self.nonlocals.extend(it.names.iter().map(|name| name.as_str()))
            }
            _ => {
                let result = statement.as_return_stmt().and_then(|it| it.value.as_ref());
                self.has_result |= result.is_some_and(|it| !it.is_none_literal_expr());
                walk_stmt(self, statement);
            }
        }
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        if let ast::Pattern::MatchAs(ast::PatternMatchAs { name: Some(name), .. })
        | ast::Pattern::MatchStar(ast::PatternMatchStar { name: Some(name), .. }) = pattern
        {
            self.assign(name);
        }
        walk_pattern(self, pattern);
    }

    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        match expr {
            ast::Expr::Name(name) if name.ctx.is_load() => {
                self.calls_super |= name.id == "super";
                self.used.insert(&name.id);
            }
            ast::Expr::Name(name) => self.assign(&name.id),
            ast::Expr::Attribute(it) if it.ctx.is_store() => {
                let owner = match &*it.value {
                    ast::Expr::Name(name) => {
                        Some(name.id.as_str()).filter(|it| !["self", "cls"].contains(it))
                    }
                    ast::Expr::Attribute(it) if it.attr.as_str() == "__class__" => None,
                    owner => (!owner.is_call_expr()).then_some(""),
                };
                self.stores.extend(owner.map(|owner| (it.attr.as_str(), owner)));
                self.visit_expr(&it.value);
            }
            ast::Expr::Lambda(it) => {
                self.absorb(Scan::of_expression(&it.body), it.parameters.as_deref())
            }
            ast::Expr::Generator(it) => {
                let inner = Scan::of_generator(it);
                inner.nonlocals.iter().for_each(|name| self.assign(name));
                self.visit_expr(&it.generators[0].iter);
                self.absorb(inner, None);
            }
            ast::Expr::ListComp(it) => self.clauses(&it.generators, &[&it.elt], 0),
            ast::Expr::SetComp(it) => self.clauses(&it.generators, &[&it.elt], 0),
            ast::Expr::DictComp(it) => {
                let results: Vec<_> = it.key.as_deref().into_iter().chain([&*it.value]).collect();
                self.clauses(&it.generators, &results, 0);
            }
            _ => {
                self.has_yield |= expr.is_yield_expr() || expr.is_yield_from_expr();
                self.has_result |= self.has_yield;
                let named = expr.as_named_expr().and_then(|named| named.target.as_name_expr());
                self.volatile.extend(named.map(|name| name.id.as_str()));
                walk_expr(self, expr);
            }
        }
    }
}

pub fn contains_yield(body: &[ast::Stmt]) -> bool {
    Scan::of_body(body).has_yield
}

/// The places where a method assigns to an attribute of its first parameter, in source order.
pub fn assigned_attributes(method: &ast::StmtFunctionDef) -> Vec<&ast::ExprAttribute> {
    struct Finder<'a>(&'a str, Vec<&'a ast::ExprAttribute>);

    impl<'a> Visitor<'a> for Finder<'a> {
        fn visit_expr(&mut self, expr: &'a ast::Expr) {
            if let ast::Expr::Attribute(attribute) = expr
                && attribute.ctx.is_store()
                && attribute.value.as_name_expr().is_some_and(|name| name.id == self.0)
            {
                self.1.push(attribute);
            }
            walk_expr(self, expr);
        }
    }

    let receiver = method.parameters.iter().next().map_or("", |first| first.name().as_str());
    let mut finder = Finder(receiver, Vec::new());
    finder.visit_body(&method.body);
    finder.1
}

/// The items of a list or a tuple display, if they are all string literals.
pub fn listed_strings(display: &ast::Expr) -> Option<Vec<&str>> {
    let (ast::Expr::List(ast::ExprList { elts, .. })
    | ast::Expr::Tuple(ast::ExprTuple { elts, .. })) = display
    else {
        return None;
    };
    elts.iter().map(|it| Some(it.as_string_literal_expr()?.value.to_str())).collect()
}
