//! Statements, loops and `case`.

use ir::{BinaryOp, BlockId};
use model::{CaseArm, Comparison, Conversion, Expr, ExprKind, LabelId, Stmt, StmtKind};

use crate::assignment::is_produced;
use crate::coder::{chain, integers, lifetimes};
use crate::places::{Intent, is_place};
use crate::representation::{is_open_array, is_signed};
use crate::{Lifetime, Lowerer, assembler, debug};

/// Whether a variable that is assigned the value may point into its temporaries.
fn lends_temporaries(value: &Expr) -> bool {
    use Conversion::{Ordinal, Reinterpret, StringPointer};
    match &value.kind {
        ExprKind::AddressOf(_) | ExprKind::Convert(StringPointer | Reinterpret, _) => true,
        ExprKind::Convert(Ordinal { .. }, inner) | ExprKind::Offset { pointer: inner, .. } => {
            lends_temporaries(inner)
        }
        _ => false,
    }
}

impl Lowerer<'_, '_> {
    pub fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            let mark = self.temporaries.mark();
            self.statement(statement);
            match &statement.kind {
                StmtKind::Assign { target, value }
                    if lends_temporaries(value) && !self.model.is_managed(target.ty) =>
                {
                    self.temporaries.pin(mark);
                }
                StmtKind::Declare(variable, Some(value))
                    if lends_temporaries(value)
                        && !self.model.is_managed(self.model[*variable].ty) =>
                {
                    self.temporaries.pin(mark);
                }
                _ => self.temporaries.end(&mut self.out, self.variables.frame(), mark),
            }
        }
        // Paths join here, and a debugger must not take that for the last statement.
        self.out.ir.clear_position();
    }

    /// Their temporaries last as long as those of the statement around them.
    pub fn statements_of_expression(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match statement.kind {
                StmtKind::Declare(temporary, _) => self.declare_temporary(temporary),
                _ => self.statement(statement),
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        debug::locate(&mut self.out, statement.span);
        match &statement.kind {
            StmtKind::Block(statements) => self.statements(statements),
            StmtKind::Scope(statements) => self.scope(statements),
            StmtKind::Declare(variable, value) => self.declare(*variable, value.as_ref()),
            StmtKind::Assign { target, value } => self.assignment(target, value),
            StmtKind::Evaluate(expr) => self.evaluate(expr),
            StmtKind::SetMember { set, member, include } => self.set_member(set, member, *include),
            StmtKind::Initialize(variable) => self.manage_variable(Lifetime::Initialize, variable),
            StmtKind::Finalize(variable) => self.manage_variable(Lifetime::Finalize, variable),
            StmtKind::If { condition, then, otherwise } => {
                self.if_statement(condition, then, otherwise)
            }
            StmtKind::While { condition, body } => {
                self.looping(|this| this.while_loop(condition, body))
            }
            StmtKind::Repeat { body, until } => self.looping(|this| this.repeat_loop(body, until)),
            StmtKind::For { counter, from, to, downward, body } => {
                self.looping(|this| this.for_loop(counter, (from, to), *downward, body));
            }
            StmtKind::Case { selector, arms, otherwise } => self.case(selector, arms, otherwise),
            StmtKind::Break => {
                self.flow.jump_out(&mut self.out, self.flow.innermost_loop().map(|it| it.done))
            }
            StmtKind::Continue => {
                self.flow.jump_out(&mut self.out, self.flow.innermost_loop().map(|it| it.next))
            }
            StmtKind::Exit => self.flow.jump_out(&mut self.out, self.flow.exit()),
            StmtKind::Fail => self.flow.jump_out(&mut self.out, self.flow.fail()),
            StmtKind::Label(label) => self.label(*label),
            StmtKind::Goto(label) => match self.variables.far_buffer(&mut self.out, *label) {
                Some(buffer) => chain::long_jump(&mut self.out, buffer),
                None => self.flow.goto(&mut self.out, *label),
            },
            StmtKind::TryFinally { body, finally } => self.try_finally(body, finally),
            StmtKind::TryExcept { body, handlers, otherwise } => {
                self.try_except(body, handlers, otherwise.as_deref());
            }
            StmtKind::Raise { object, address, frame } => {
                self.raise(object, address.as_ref(), frame.as_ref())
            }
            StmtKind::Reraise => chain::reraise(&mut self.out),
            StmtKind::Assembler(block) => {
                assembler::lower_block(&mut self.out, &mut self.variables, block)
            }
        }
    }

    fn label(&mut self, label: LabelId) {
        self.flow.place_label(&mut self.out, label);
        if self.usage.addressed_labels.contains(&label) {
            let lines = vec![(model::AsmLine::DeclaredLabel(label), self.out.span)];
            let block = model::AssemblerBlock { is_intel: false, lines };
            assembler::lower_block(&mut self.out, &mut self.variables, &block);
        }
    }

    fn evaluate(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Sequence(statements, value) => {
                self.statements_of_expression(statements);
                self.evaluate(value);
            }
            ExprKind::Call(call) if !is_produced(self.model, expr) => {
                _ = self.call(call, expr.ty, None)
            }
            ExprKind::Call(_) if self.model.is_custom_managed(expr.ty) => _ = self.address(expr),
            ExprKind::Call(_) => {
                let result = self.address(expr);
                lifetimes::manage(&mut self.out, Lifetime::Finalize, expr.ty, result);
            }
            ExprKind::Zero | ExprKind::Constant(_) => {}
            _ if is_place(expr) => _ = self.place(expr),
            _ => _ = self.reference(expr),
        }
    }

    fn manage_variable(&mut self, step: Lifetime, variable: &Expr) {
        match self.model.element(variable.ty).filter(|_| is_open_array(self.model, variable.ty)) {
            Some(element) => {
                let array = self.open_array(variable);
                lifetimes::manage_all(&mut self.out, step, element, array);
            }
            None => {
                let address = self.address(variable);
                lifetimes::manage(&mut self.out, step, variable.ty, address);
            }
        }
    }

    fn if_statement(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        if then.is_empty() && otherwise.is_empty() {
            // Such a test is there only to see whether it faults.
            let outcome = self.scalar(condition);
            self.out.pinned(outcome);
            return;
        }
        let (yes, no) = (self.out.ir.new_block(), self.out.ir.new_block());
        let after = if otherwise.is_empty() { no } else { self.out.ir.new_block() };
        self.test(condition, yes, no);
        self.arm(yes, then, after);
        if !otherwise.is_empty() {
            self.arm(no, otherwise, after);
        }
        self.out.ir.switch_to(after);
    }

    fn test(&mut self, condition: &Expr, then: BlockId, otherwise: BlockId) {
        let mark = self.temporaries.mark();
        debug::locate(&mut self.out, condition.span);
        self.branch_on(condition, then, otherwise);
        self.temporaries.recycle_plain(mark, self.model);
    }

    fn arm(&mut self, block: BlockId, statements: &[Stmt], after: BlockId) {
        self.guarded(|this| this.fill(block, statements, after));
    }

    fn fill(&mut self, block: BlockId, statements: &[Stmt], after: BlockId) {
        self.out.ir.switch_to(block);
        self.statements(statements);
        self.out.ir.jump(after);
    }

    fn loop_body(&mut self, block: BlockId, body: &[Stmt], next: BlockId, done: BlockId) {
        self.flow.open_loop(next, done);
        self.fill(block, body, next);
        self.flow.close_loop();
    }

    fn while_loop(&mut self, condition: &Expr, body: &[Stmt]) {
        let [test, inside, done] = [(); 3].map(|_| self.out.ir.new_block());
        self.out.ir.enter(test);
        self.test(condition, inside, done);
        self.loop_body(inside, body, test, done);
        self.out.ir.switch_to(done);
    }

    fn repeat_loop(&mut self, body: &[Stmt], until: &Expr) {
        let [inside, test, done] = [(); 3].map(|_| self.out.ir.new_block());
        self.out.ir.jump(inside);
        self.loop_body(inside, body, test, done);
        self.out.ir.switch_to(test);
        self.test(until, done, inside);
        self.out.ir.switch_to(done);
    }

    /// The counter is tested before it steps, so it never passes the last value of its type.
    fn for_loop(
        &mut self,
        counter: &Expr,
        (from, to): (&Expr, &Expr),
        downward: bool,
        body: &[Stmt],
    ) {
        let [start, inside, test, step, done] = [(); 5].map(|_| self.out.ir.new_block());
        let (span, signed) = (self.out.span, is_signed(self.model, counter.ty));
        let (within, before, stride) = match downward {
            true => (Comparison::GreaterEqual, Comparison::Greater, -1),
            false => (Comparison::LessEqual, Comparison::Less, 1),
        };
        let (first, last) = (self.scalar(from), self.scalar(to));
        let place = self.place_for(counter, Intent::Write);
        let runs = self.floats().compare(within, first, last, signed);
        self.out.ir.branch(runs, start, done);
        self.out.ir.switch_to(start);
        self.out.store(place, first);
        self.out.ir.jump(inside);
        self.loop_body(inside, body, test, done);

        self.out.ir.switch_to(test);
        debug::locate(&mut self.out, span);
        let current = self.out.load(place, counter.ty);
        let goes_on = self.floats().compare(before, current, last, signed);
        self.out.ir.branch(goes_on, step, done);
        self.out.ir.switch_to(step);
        let next = self.out.ir.binary_int(BinaryOp::Add, current, stride);
        self.out.store(place, next);
        self.out.ir.jump(inside);
        self.out.ir.switch_to(done);
    }

    fn case(&mut self, selector: &Expr, arms: &[CaseArm], otherwise: &[Stmt]) {
        let blocks: Vec<BlockId> = arms.iter().map(|_| self.out.ir.new_block()).collect();
        let (default, after) = (self.out.ir.new_block(), self.out.ir.new_block());
        let ranges = arms.iter().zip(&blocks).flat_map(|(arm, &block)| {
            arm.ranges.iter().map(move |&(low, high)| (low, high, block))
        });
        let value = self.scalar(selector);
        integers::switch(&mut self.out, value, is_signed(self.model, selector.ty), ranges, default);
        for (arm, block) in arms.iter().zip(blocks) {
            self.arm(block, &arm.body, after);
        }
        self.arm(default, otherwise, after);
        self.out.ir.switch_to(after);
    }
}
