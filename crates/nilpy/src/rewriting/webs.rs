//! Gives each use of a name a variable of its own, so that each has its own type.
//!
//! A *web* is a set of assignments, and of the reads that they reach. In `n = "12"; n = int(n)`
//! there are two, and the second becomes `n$1`. A variable that a closure or another module can see
//! is left whole.

use ruff_python_ast::name::Name;
use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::visitor::transformer::{self, Transformer};
use ruff_python_ast::visitor::{Visitor, walk_expr, walk_pattern, walk_stmt};
use ruff_python_ast::{self as ast};
use ruff_text_size::TextSize;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::bindings::captured_name;
use crate::rewriting::MARK;
use crate::scan::Scan;

/// An assignment, or a place where paths meet.
type Node = usize;
/// The node that each variable's value comes from. It is empty where no path leads.
type State<'a> = FxHashMap<&'a str, Node>;
type Renames = FxHashMap<(TextSize, Name), Name>;

#[derive(Default)]
struct Webs<'a> {
    /// What meets at each node.
    inputs: Vec<Vec<Node>>,
    state: State<'a>,
    /// Every assignment so far, for the handlers that any of them may reach.
    assignments: Vec<(&'a str, Node)>,
    mentions: Vec<(&'a ast::ExprName, Node)>,
    /// The states at the `break` and the `continue` statements of each open loop.
    loops: Vec<[Vec<State<'a>>; 2]>,
    /// The targets of the comprehensions around.
    hidden: Vec<&'a str>,
    /// Names that are bound in a way that cannot be renamed.
    whole: FxHashSet<&'a str>,
}

impl<'a> Webs<'a> {
    fn node(&mut self, inputs: Vec<Node>) -> Node {
        self.inputs.push(inputs);
        self.inputs.len() - 1
    }

    fn meet(&mut self, mut states: Vec<State<'a>>) {
        states.retain(|it| !it.is_empty());
        self.state = states.first().cloned().unwrap_or_default();
        for (name, first) in self.state.clone() {
            if states.iter().any(|it| it[name] != first) {
                let node = self.node(states.iter().map(|it| it[name]).collect());
                self.state.insert(name, node);
            }
        }
    }

    /// Moves to where an exception may lead from anywhere since `entry`.
    fn interrupt(&mut self, entry: &State<'a>, since: usize) {
        self.state = entry.clone();
        for index in since..self.assignments.len() {
            let (name, later) = self.assignments[index];
            let node = self.node(
                entry
                    .get(name)
                    .and(self.state.get(name))
                    .copied()
                    .into_iter()
                    .chain([later])
                    .collect(),
            );
            self.state.entry(name).and_modify(|it| *it = node);
        }
    }

    /// The state at the end of `body`, which starts from `entry`.
    fn path(&mut self, entry: &State<'a>, body: &'a [ast::Stmt]) -> State<'a> {
        self.state = entry.clone();
        self.visit_body(body);
        std::mem::take(&mut self.state)
    }

    fn branches(&mut self, node: &'a ast::StmtIf) {
        let first = std::iter::once((Some(&*node.test), &node.body));
        let mut ends = Vec::new();
        for (test, body) in
            first.chain(node.elif_else_clauses.iter().map(|it| (it.test.as_ref(), &it.body)))
        {
            test.into_iter().for_each(|test| self.visit_expr(test));
            let entry = self.state.clone();
            ends.push(self.path(&entry, body));
            self.state = if test.is_some() { entry } else { State::default() };
        }
        ends.push(self.state.clone());
        self.meet(ends);
    }

    /// `start` is the test or the target.
    fn repetition(&mut self, start: &'a ast::Expr, body: &'a [ast::Stmt], orelse: &'a [ast::Stmt]) {
        let head: State =
            self.state.clone().into_iter().map(|(name, it)| (name, self.node(vec![it]))).collect();
        self.state = head.clone();
        self.loops.push(Default::default());
        self.visit_expr(start);
        self.visit_body(body);
        let [mut breaks, continues] = self.loops.pop().unwrap_or_default();
        for (name, node) in continues.into_iter().chain([self.state.clone()]).flatten() {
            self.inputs[head[name]].push(node);
        }
        breaks.push(self.path(&head, orelse));
        self.meet(breaks);
    }

    fn attempt(&mut self, node: &'a ast::StmtTry) {
        let (entry, since) = (self.state.clone(), self.assignments.len());
        let completed = self.path(&entry, &node.body);
        self.interrupt(&entry, since);
        let (raised, mut ends) = (self.state.clone(), vec![self.path(&completed, &node.orelse)]);
        for ast::ExceptHandler::ExceptHandler(handler) in &node.handlers {
            self.whole.extend(handler.name.as_deref());
            self.state = raised.clone();
            handler.type_.iter().for_each(|it| self.visit_expr(it));
            ends.push(self.path(&raised, &handler.body));
        }
        if node.finalbody.is_empty() {
            return self.meet(ends);
        }
        // A `break` passes through it too.
        self.whole.extend(Scan::of_body(&node.finalbody).assigned.keys());
        self.interrupt(&entry, since);
        self.visit_body(&node.finalbody);
    }

    fn cases(&mut self, node: &'a ast::StmtMatch) {
        self.visit_expr(&node.subject);
        let (entry, mut ends) = (self.state.clone(), vec![self.state.clone()]);
        for case in &node.cases {
            self.state = entry.clone();
            self.visit_match_case(case);
            ends.push(self.state.clone());
        }
        self.meet(ends);
    }

    fn clauses(&mut self, clauses: &'a [ast::Comprehension], results: &[&'a ast::Expr]) {
        let outer = self.hidden.len();
        for clause in clauses {
            self.visit_expr(&clause.iter);
            self.hidden.extend(Scan::of_expression(&clause.target).assigned.keys());
            clause.ifs.iter().for_each(|it| self.visit_expr(it));
        }
        results.iter().for_each(|it| self.visit_expr(it));
        self.hidden.truncate(outer);
    }

    fn defaults(&mut self, parameters: Option<&'a ast::Parameters>) {
        let defaults = parameters.iter().flat_map(|it| it.iter()).filter_map(|it| it.default());
        defaults.for_each(|it| self.visit_expr(it));
    }

    fn mention(&mut self, name: &'a ast::ExprName, assigns: bool) {
        let id = name.id.as_str();
        let Some(mut node) = self.state.get(id).copied().filter(|_| !self.hidden.contains(&id))
        else {
            return;
        };
        if assigns {
            node = self.node(Vec::new());
            self.state.insert(id, node);
            self.assignments.push((id, node));
        }
        self.mentions.push((name, node));
    }

    /// For each node, the least one in its web. Only a meeting that is read joins what meets there.
    fn leaders(&self) -> Vec<Node> {
        let mut leaders: Vec<Node> = (0..self.inputs.len()).collect();
        let mut is_read = vec![false; leaders.len()];
        let mut pending: Vec<Node> = self.mentions.iter().map(|it| it.1).collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_read[node], true) {
                for &input in &self.inputs[node] {
                    let (one, other) = (leader(&mut leaders, node), leader(&mut leaders, input));
                    leaders[one.max(other)] = one.min(other);
                    pending.push(input);
                }
            }
        }
        (0..leaders.len()).map(|node| leader(&mut leaders, node)).collect()
    }
}

fn leader(leaders: &mut [Node], mut node: Node) -> Node {
    while leaders[node] != node {
        leaders[node] = leaders[leaders[node]];
        node = leaders[node];
    }
    node
}

impl<'a> Visitor<'a> for Webs<'a> {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        use ast::Stmt as S;
        match statement {
            S::If(node) => self.branches(node),
            S::While(node) => self.repetition(&node.test, &node.body, &node.orelse),
            S::For(node) => {
                self.visit_expr(&node.iter);
                self.repetition(&node.target, &node.body, &node.orelse);
            }
            S::Try(node) => self.attempt(node),
            S::Match(node) => self.cases(node),
            S::With(node) => {
                node.items.iter().for_each(|it| self.visit_with_item(it));
                let (entry, since) = (self.state.clone(), self.assignments.len());
                self.visit_body(&node.body);
                self.interrupt(&entry, since);
            }
            S::AugAssign(ast::StmtAugAssign { target, value, .. })
                if let ast::Expr::Name(name) = &**target =>
            {
                self.mention(name, false);
                self.visit_expr(value);
            }
            S::AnnAssign(it) if it.value.is_none() => {
                self.whole.extend(it.target.as_name_expr().map(|name| name.id.as_str()));
            }
            S::FunctionDef(node) => {
                self.whole.insert(&node.name);
                node.decorator_list.iter().for_each(|it| self.visit_decorator(it));
                self.defaults(Some(&node.parameters));
            }
            S::ClassDef(node) => {
                self.whole.insert(&node.name);
                node.bases().iter().for_each(|it| self.visit_expr(it));
            }
            S::Break(_) | S::Continue(_) => {
                let (state, which) =
                    (std::mem::take(&mut self.state), statement.is_continue_stmt());
                self.loops
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it[usize::from(which)].push(state.clone()));
            }
            S::Return(_) | S::Raise(_) => {
                walk_stmt(self, statement);
                self.state.clear();
            }
            _ => walk_stmt(self, statement),
        }
    }

    fn visit_alias(&mut self, alias: &'a ast::Alias) {
        self.whole.insert(alias.asname.as_ref().unwrap_or(&alias.name));
    }

    fn visit_pattern(&mut self, pattern: &'a ast::Pattern) {
        self.whole.extend(captured_name(pattern).map(ast::Identifier::as_str));
        walk_pattern(self, pattern);
    }

    fn visit_expr(&mut self, expr: &'a ast::Expr) {
        match expr {
            ast::Expr::Name(name) => self.mention(name, name.ctx.is_store()),
            ast::Expr::Lambda(it) => self.defaults(it.parameters.as_deref()),
            ast::Expr::Generator(it) => self.visit_expr(&it.generators[0].iter),
            ast::Expr::ListComp(it) => self.clauses(&it.generators, &[&it.elt]),
            ast::Expr::SetComp(it) => self.clauses(&it.generators, &[&it.elt]),
            ast::Expr::DictComp(it) => {
                let results: Vec<_> = it.key.as_deref().into_iter().chain([&*it.value]).collect();
                self.clauses(&it.generators, &results);
            }
            _ => walk_expr(self, expr),
        }
    }
}

/// `starts_bound` tells which names have a value at the start. Its web keeps the name.
fn find(
    body: &[ast::Stmt],
    scan: &Scan,
    starts_bound: impl Fn(&str) -> bool,
    renames: &mut Renames,
) {
    let mut webs = Webs::default();
    for (&name, &count) in &scan.assigned {
        let is_private =
            scan.is_local(name) && !scan.captured.contains(name) && !scan.volatile.contains(name);
        if is_private && count != usize::MAX && (count > 1 || starts_bound(name)) {
            let entry = webs.node(Vec::new());
            webs.state.insert(name, entry);
        }
    }
    let entries = webs.state.clone();
    webs.visit_body(body);
    let (leaders, mut known) = (webs.leaders(), FxHashMap::<&str, Vec<Node>>::default());
    for &(name, node) in webs.mentions.iter().filter(|it| !webs.whole.contains(it.0.id.as_str())) {
        let (id, entry) = (name.id.as_str(), entries[name.id.as_str()]);
        let is_entered =
            || starts_bound(id) || webs.mentions.iter().any(|it| leaders[it.1] == entry);
        let known =
            known.entry(id).or_insert_with(|| Vec::from_iter(is_entered().then_some(entry)));
        let number = known.iter().position(|&it| it == leaders[node]).unwrap_or(known.len());
        known.extend((number == known.len()).then_some(leaders[node]));
        if number > 0 {
            renames.insert(
                (name.range.start(), name.id.clone()),
                Name::new(format!("{id}{MARK}{number}")),
            );
        }
    }
}

struct Functions(Renames);

impl<'a> StatementVisitor<'a> for Functions {
    fn visit_stmt(&mut self, statement: &'a ast::Stmt) {
        if let ast::Stmt::FunctionDef(node) = statement {
            let is_parameter = |name: &str| node.parameters.includes(name);
            find(&node.body, &Scan::of_body(&node.body), is_parameter, &mut self.0);
        }
        statement_visitor::walk_stmt(self, statement);
    }
}

struct Renaming(Renames);

impl Transformer for Renaming {
    fn visit_expr(&self, expr: &mut ast::Expr) {
        if let ast::Expr::Name(name) = expr
            && let Some(new) = self.0.get(&(name.range.start(), name.id.clone()))
        {
            name.id = new.clone();
        }
        transformer::walk_expr(self, expr);
    }
}

pub fn split_variables(module: &mut [ast::Stmt], is_main: bool) {
    let mut functions = Functions(Renames::default());
    functions.visit_body(module);
    if is_main {
        find(module, &Scan::of_module(module, false), |_| false, &mut functions.0);
    }
    Renaming(functions.0).visit_body(module);
}

/// A name that a docstring's examples read before they assign it stays the module's.
pub fn split_examples(body: &mut [ast::Stmt]) {
    let mut renames = Renames::default();
    find(body, &Scan::of_body(body), |_| true, &mut renames);
    Renaming(renames).visit_body(body);
}
