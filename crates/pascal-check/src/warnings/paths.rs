//! Under `-Oodfa`: the variables that a body reads where no path has set them, and the results
//! that some path leaves unset.

use model::{Body, Expr, LabelId, Model, Node, Stmt, StmtKind, VarId};
use rustc_hash::{FxHashMap, FxHashSet};
use source::Span;

use super::accesses::Accesses;

/// The variables that the paths to a place have set, and for each whether all of them have. It is
/// `None` if no path leads there.
#[derive(Clone, Default, PartialEq)]
struct Known(Option<FxHashMap<VarId, bool>>);

impl Known {
    fn join(&mut self, Known(other): Known) {
        match (&mut self.0, other) {
            (Some(own), Some(other)) => {
                own.iter_mut().for_each(|(it, is_sure)| *is_sure &= other.get(it) == Some(&true));
                other.into_keys().for_each(|variable| _ = own.entry(variable).or_insert(false));
            }
            (None, other) => self.0 = other,
            (Some(_), None) => {}
        }
    }

    fn lacks(&self, variable: VarId) -> bool {
        self.0.as_ref().is_some_and(|set| !set.contains_key(&variable))
    }
}

#[derive(Default)]
struct Loop {
    breaks: Known,
    continues: Known,
}

pub struct Paths<'m> {
    model: &'m Model,
    here: Known,
    exits: Known,
    loops: Vec<Loop>,
    labels: FxHashMap<LabelId, Known>,
    early_reads: FxHashMap<VarId, Span>,
    /// Handlers and assembler have paths that the tree does not show.
    is_obscure: bool,
}

impl<'m> Paths<'m> {
    /// Each round learns more of what a `goto` brings to an earlier label.
    pub fn through(model: &'m Model, body: &Body, set_before: FxHashSet<VarId>) -> Option<Self> {
        let mut labels = FxHashMap::default();
        loop {
            let (exits, loops, early_reads, is_obscure) = Default::default();
            let here = Known(Some(set_before.iter().map(|&it| (it, true)).collect()));
            let mut paths = Paths {
                model,
                here,
                exits,
                loops,
                labels: labels.clone(),
                early_reads,
                is_obscure,
            };
            paths.block(&body.statements);
            paths.exits.join(std::mem::take(&mut paths.here));
            if paths.labels == labels {
                return (!paths.is_obscure).then_some(paths);
            }
            labels = paths.labels;
        }
    }

    pub fn early_read(&self, variable: VarId) -> Option<Span> {
        self.early_reads.get(&variable).copied()
    }

    pub fn may_leave_unset(&self, variable: VarId) -> bool {
        self.exits.0.as_ref().is_some_and(|set| set.get(&variable) != Some(&true))
    }

    fn block(&mut self, statements: &[Stmt]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Block(statements) | StmtKind::Scope(statements) => self.block(statements),
            StmtKind::If { condition, then, otherwise } => {
                self.choice(condition, [then, otherwise])
            }
            StmtKind::Case { selector, arms, otherwise } => {
                let ranges = arms.iter().flat_map(|arm| &arm.ranges);
                let listed: i128 = ranges.map(|(low, high)| high - low + 1).sum();
                let is_whole =
                    self.model.ordinal(selector.ty).is_some_and(|it| listed > it.high - it.low);
                let bodies = arms.iter().map(|arm| &arm.body);
                self.choice(selector, bodies.chain((!is_whole).then_some(otherwise)));
            }
            StmtKind::While { condition, body } => {
                self.step(Node::Expr(condition));
                let skipped = self.here.clone();
                let breaks = self.rounds(body);
                self.here.join(skipped);
                self.here = self.here_unless(condition.as_integer() == Some(1));
                self.here.join(breaks);
            }
            StmtKind::Repeat { body, until } => {
                let breaks = self.rounds(body);
                self.step(Node::Expr(until));
                self.here = self.here_unless(until.as_integer() == Some(0));
                self.here.join(breaks);
            }
            StmtKind::For { counter, from, to, downward, body } => {
                self.step(Node::Expr(to));
                self.step(Node::Stmt(&Stmt::assign(counter.clone(), from.clone())));
                let (first, last) = if *downward { (to, from) } else { (from, to) };
                let bounds = first.as_integer().zip(last.as_integer());
                let skipped = self.here_unless(bounds.is_some_and(|(first, last)| first <= last));
                let breaks = self.rounds(body);
                [breaks, skipped].into_iter().for_each(|known| self.here.join(known));
            }
            StmtKind::Label(label) => {
                self.here.join(self.labels.get(label).cloned().unwrap_or_default())
            }
            StmtKind::TryFinally { .. } | StmtKind::TryExcept { .. } => self.is_obscure = true,
            _ => self.jump_or_step(statement),
        }
    }

    fn jump_or_step(&mut self, statement: &Stmt) {
        let destination = match (&statement.kind, self.loops.last_mut()) {
            (StmtKind::Break, Some(innermost)) => &mut innermost.breaks,
            (StmtKind::Continue, Some(innermost)) => &mut innermost.continues,
            (StmtKind::Exit | StmtKind::Fail, _) => &mut self.exits,
            (StmtKind::Goto(label), _) => self.labels.entry(*label).or_default(),
            _ => return self.step(Node::Stmt(statement)),
        };
        destination.join(std::mem::take(&mut self.here));
    }

    fn here_unless(&self, is_impossible: bool) -> Known {
        if is_impossible { Known(None) } else { self.here.clone() }
    }

    fn choice<'t>(&mut self, selector: &Expr, branches: impl IntoIterator<Item = &'t Vec<Stmt>>) {
        self.step(Node::Expr(selector));
        let (before, mut after) = (self.here.clone(), Known(None));
        for branch in branches {
            self.here = before.clone();
            self.block(branch);
            after.join(std::mem::take(&mut self.here));
        }
        self.here = after;
    }

    /// Goes to the end of a loop's first round, which knows the least. Gives what its `Break`s know.
    fn rounds(&mut self, body: &[Stmt]) -> Known {
        self.loops.push(Loop::default());
        self.block(body);
        let Loop { breaks, continues } = self.loops.pop().unwrap_or_default();
        self.here.join(continues);
        breaks
    }

    fn step(&mut self, node: Node) {
        let accesses = Accesses::of(self.model, [node]);
        for touch in accesses.touches {
            if touch.needs_value && self.here.lacks(touch.variable) {
                self.early_reads.entry(touch.variable).or_insert(touch.span);
            }
            if let Some(set) = self.here.0.as_mut().filter(|_| touch.may_write) {
                set.insert(touch.variable, true);
            }
        }
        self.is_obscure |= accesses.has_assembler;
        if accesses.never_returns && matches!(node, Node::Stmt(_)) {
            self.here = Known(None);
        }
    }
}
