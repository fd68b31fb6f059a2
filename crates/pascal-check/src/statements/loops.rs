//! Counting loops.

use model::{Conversion, Expr, ExprKind, Model, Stmt, StmtKind};
use pascal_syntax::{Mode, Switch, ast};

use super::jumps::Enclosure;
use crate::context::Context;
use crate::environment::Environment;
use crate::expressions::is_bit_field;
use crate::operand::Operand;

impl Context<'_> {
    pub(super) fn loop_body(&mut self, body: &[ast::Stmt]) -> Vec<Stmt> {
        self.enclosed(Enclosure::Loop, |cx| cx.statements(body))
    }

    pub(super) fn for_loop(
        &mut self,
        counter: Expr,
        (from, to): (Operand, Operand),
        downward: bool,
        body: &ast::Stmt,
    ) -> StmtKind {
        let body = self.body_of(&counter, body);
        let is_standard = self.mode().is_iso_like();
        let checks_late = is_standard || is_wider_alike(self.model, &from, &counter);
        if !(checks_late && self.has_switch(Switch::RANGE_CHECKS)) {
            let (from, to) = (self.bound(from, &counter), self.bound(to, &counter));
            return StmtKind::For { counter, from, to, downward, body };
        }
        // Standard Pascal checks the bounds only of a loop that runs. The other modes do so
        // with a start that is stored as the counter is.
        let to = if is_standard { to } else { self.bound(to, &counter).into() };
        let (span, mut steps) = (counter.span, Vec::new());
        let [from, to] = [from, to].map(|bound| {
            let bound = self.evaluate(bound);
            Operand::Value(self.stable_value(bound, &mut steps))
        });
        let order = if downward { ast::BinaryOp::GreaterEqual } else { ast::BinaryOp::LessEqual };
        let condition = self.binary(order, from.clone(), to.clone(), span);
        let (from, to) = (self.bound(from, &counter), self.bound(to, &counter));
        let then = vec![Stmt::new(StmtKind::For { counter, from, to, downward, body }, span)];
        steps.push(Stmt::new(StmtKind::If { condition, then, otherwise: Vec::new() }, span));
        StmtKind::Block(steps)
    }

    fn bound(&mut self, bound: Operand, counter: &Expr) -> Expr {
        let mut switches = self.switches;
        if bound.as_expr().and_then(Expr::as_integer).is_some() {
            switches.flags.insert(Switch::RANGE_CHECKS);
        }
        self.under(switches, |cx| cx.coerce(bound, counter.ty))
    }

    pub(super) fn counter(&mut self, syntax: &ast::Expr) -> Expr {
        let counter = self.place(syntax);
        if self.model.ordinal(counter.ty).is_none() {
            return self.reporter.expected("an ordinal variable to count with", &counter);
        }
        match is_simple(self.model, &self.env, &counter) && !is_bit_field(self.model, &counter) {
            true => counter,
            false => self.reporter.invalid(
                syntax.span,
                "a loop's counter must be a simple variable, global or of this routine, and no typed constant",
            ),
        }
    }

    /// The body of a loop, which may not assign to the loop's variable.
    pub(super) fn body_of(&mut self, counter: &Expr, body: &ast::Stmt) -> Vec<Stmt> {
        let outer = self.body.flow.counters.len();
        if let ExprKind::Variable(variable) = counter.kind {
            self.body.flow.counters.push(variable);
        }
        let body = self.loop_body(std::slice::from_ref(body));
        self.body.flow.counters.truncate(outer);
        body
    }
}

/// Whether a variable start has the counter's storage, but values outside its subrange.
fn is_wider_alike(model: &Model, start: &Operand, counter: &Expr) -> bool {
    start.as_expr().filter(|it| it.as_constant().is_none()).is_some_and(|start| {
        let ranges = model.ordinal(start.ty).zip(model.ordinal(counter.ty));
        model.are_stored_alike(start.ty, counter.ty)
            && ranges.is_some_and(|(start, counter)| !counter.covers(start.low, start.high))
    })
}

/// Turbo Pascal also counts with parts of variables.
fn is_simple(model: &Model, env: &Environment, counter: &Expr) -> bool {
    match &counter.kind {
        ExprKind::Variable(variable) => can_count_with(model, env, *variable),
        ExprKind::Convert(Conversion::Reinterpret, base) => is_simple(model, env, base),
        ExprKind::Field(base, _) => {
            env.module.mode == Mode::Tp && model.is_record(base.ty) && is_simple(model, env, base)
        }
        ExprKind::Index { base, index, .. } => {
            env.module.mode == Mode::Tp
                && index.as_integer().is_some()
                && is_simple(model, env, base)
        }
        _ => false,
    }
}

/// A counter is global, or belongs to the routine that counts.
fn can_count_with(model: &Model, env: &Environment, variable: model::VarId) -> bool {
    let variable = &model[variable];
    match variable.storage {
        model::Storage::ThreadLocal => false,
        model::Storage::Static if variable.initial.get().is_some() => env.module.mode == Mode::Tp,
        model::Storage::Parameter(mode) if mode.is_variable() => false,
        _ => {
            variable.has_fixed_address()
                || variable.path.owner == env.owner()
                || env.module.mode == Mode::Tp
        }
    }
}
