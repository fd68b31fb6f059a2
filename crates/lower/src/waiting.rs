//! A loop may wait for another thread or a signal handler, so what it waits on is read anew in each
//! round. Other variables are ordinary memory, which the optimiser may keep in registers.

use model::{Expr, ExprKind, Model, ParameterMode, Stmt, StmtKind, Storage, UnaryOp};

use crate::Lowerer;
use crate::places::is_same_place;
use crate::walk::{Node, any_in};

/// The reads of flags in the test being lowered, each known by its place in the tree.
#[derive(Default)]
pub(crate) struct Flags(Vec<*const Expr>);

impl Flags {
    pub fn contains(&self, read: &Expr) -> bool {
        self.0.contains(&std::ptr::from_ref(read))
    }
}

impl Lowerer<'_, '_> {
    /// Prepares for the test of a `while` or `repeat` loop.
    pub fn watch_loop(&mut self, condition: &Expr, body: &[Stmt]) {
        if self.optimizes() && !assigns(body, |_| true) {
            self.fence();
        } else {
            self.watch(condition, |flag| !assigns(body, |target| is_same_place(target, flag)));
        }
    }

    /// Prepares for the test of an `if`, which may leave a loop.
    pub fn watch_branch(&mut self, condition: &Expr, then: &[Stmt]) {
        let leaves = |it: &Stmt| matches!(it.kind, StmtKind::Break | StmtKind::Exit);
        if !self.flow.loops.is_empty() && last_of(then).is_some_and(leaves) {
            let model = self.model;
            self.watch(condition, |flag| model.is_boolean(flag.ty));
        }
    }

    fn watch(&mut self, condition: &Expr, is_flag: impl Fn(&Expr) -> bool) {
        if !self.optimizes() {
            return;
        }
        for subject in subjects(condition) {
            if is_shared(self.model, subject) && self.model.ordinal(subject.ty).is_some() {
                self.flow.flags.0.extend(is_flag(subject).then_some(std::ptr::from_ref(subject)));
            } else if self.is_getter(subject) {
                self.fence();
            }
        }
    }

    /// Such a function can only report on shared variables, and may be inlined.
    fn is_getter(&self, expr: &Expr) -> bool {
        let ExprKind::Call(call) = &expr.kind else { return false };
        let is_outer = |receiver: &Expr| match receiver.kind {
            ExprKind::Variable(it) => !matches!(self.model[it].storage, Storage::Local),
            _ => true,
        };
        self.model.is_boolean(expr.ty)
            && call.arguments.is_empty()
            && call.receiver.as_ref().is_none_or(is_outer)
    }
}

fn last_of(statements: &[Stmt]) -> Option<&Stmt> {
    match statements.last()? {
        Stmt { kind: StmtKind::Block(inner), .. } => last_of(inner),
        last => Some(last),
    }
}

fn assigns(body: &[Stmt], is_sought: impl Fn(&Expr) -> bool) -> bool {
    any_in(
        body,
        &mut |node| matches!(node, Node::Stmt(Stmt { kind: StmtKind::Assign { target, .. }, .. }) if is_sought(target)),
    )
}

/// What a condition tests for truth, or compares with a constant.
fn subjects(condition: &Expr) -> Vec<&Expr> {
    match &condition.kind {
        ExprKind::AndThen(left, right) | ExprKind::OrElse(left, right) => {
            [subjects(left), subjects(right)].concat()
        }
        ExprKind::Unary { operator: UnaryOp::Not, operand, .. } | ExprKind::Convert(_, operand) => {
            subjects(operand)
        }
        ExprKind::Compare { left, right, .. } if right.as_integer().is_some() => subjects(left),
        _ => vec![condition],
    }
}

/// Whether the place is a variable or a field that another thread can reach.
fn is_shared(model: &Model, place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Variable(variable) => matches!(
            model[*variable].storage,
            Storage::Static | Storage::External(_) | Storage::Parameter(ParameterMode::Var)
        ),
        ExprKind::Field(base, _) => model.is_class(base.ty) || is_shared(model, base),
        ExprKind::Deref(_) => model.is_boolean(place.ty) || model.is_record(place.ty),
        _ => false,
    }
}
