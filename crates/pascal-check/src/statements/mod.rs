//! Statements. Each piece of syntax adds zero or more statements to a list.

mod assignment;
mod case;
mod coverage;
mod exceptions;
mod for_in;
mod forwarding;
mod inference;
mod inline_declarations;
mod jumps;
mod loops;

use model::{Callee, Expr, ExprKind, Helper, Model, RoutineKind, Stmt, StmtKind, TypeId, VarId};
use pascal_syntax::ast;

use crate::context::Context;
use crate::editor::record_vantage;
use crate::environment::{Environment, Frame};
use crate::expressions::is_place;
use crate::lookup::searched_type;
use crate::operand::Operand;
use crate::restrictions::{
    is_built_in_function, is_idle_call, restrict_discarded, restrict_type_subject,
};
use crate::warnings::conditions;
use jumps::is_in_constructor;

/// What encloses the statement or expression being checked.
#[derive(Default)]
pub struct Flow {
    /// At the start of a statement, or in what is written to. Only there do Borland's modes take a
    /// function's own name as its result, and not as a call.
    pub is_target: bool,
    /// Only the type of the expression counts, as in SizeOf.
    pub is_unevaluated: bool,
    /// The routine's declarations are over.
    pub is_in_statements: bool,
    /// Those of the enclosing `for` loops.
    pub counters: Vec<VarId>,
    enclosures: Vec<jumps::Enclosure>,
    labels: jumps::Labels,
    /// How many lists of statements.
    depth: u32,
}

impl Context<'_> {
    pub fn routine_block(&mut self, block: &ast::Stmt) -> Vec<Stmt> {
        self.body.flow.is_in_statements = true;
        let intended = forwarding::with_intended_call(self, block);
        let mut statements = self.nested(intended.as_ref().unwrap_or(block));
        statements.splice(0..0, self.block_landings(block.span));
        self.check_jumps();
        if block.switches.has(pascal_syntax::Switch::STACK_CHECKS)
            && !matches!(block.kind, ast::StmtKind::Asm(_))
        {
            let marker = self.temporary(TypeId::U8, block.span);
            let check = self.call_system(Helper::CheckStack, vec![marker], block.span);
            statements.insert(0, Stmt::evaluate(check));
        }
        statements
    }

    fn nested(&mut self, syntax: &ast::Stmt) -> Vec<Stmt> {
        self.statements(std::slice::from_ref(syntax))
    }

    fn statements(&mut self, syntax: &[ast::Stmt]) -> Vec<Stmt> {
        let mut checked = Vec::with_capacity(syntax.len());
        self.list(syntax, &mut checked);
        checked
    }

    fn list(&mut self, syntax: &[ast::Stmt], out: &mut Vec<Stmt>) {
        let first = syntax.iter().position(|it| matches!(it.kind, ast::StmtKind::Declare(_)));
        let (plain, scope) = syntax.split_at(first.unwrap_or(syntax.len()));
        self.body.flow.depth += 1;
        plain.iter().for_each(|each| self.statement(each, out));
        if !scope.is_empty() {
            out.push(inline_declarations::scope(self, scope));
        }
        self.body.flow.depth -= 1;
    }

    pub fn statement(&mut self, syntax: &ast::Stmt, out: &mut Vec<Stmt>) {
        if matches!(syntax.kind, ast::StmtKind::Asm(_)) && self.reporter.pass.is_prototype() {
            return self.reporter.certain_error(syntax.span, "a generic cannot hold assembler");
        }
        self.under(*syntax.switches, |cx| cx.separately(|cx| cx.statement_here(syntax, out)));
    }

    fn statement_here(&mut self, syntax: &ast::Stmt, out: &mut Vec<Stmt>) {
        use ast::StmtKind as Syntax;
        let span = syntax.span;
        let kind = match &syntax.kind {
            Syntax::Empty => return,
            Syntax::Error => return self.reporter.error_count += 1,
            Syntax::Block(statements) => return self.list(statements, out),
            Syntax::Declare(_) => return self.list(std::slice::from_ref(syntax), out),
            Syntax::ForVar { name, ty, statement } => {
                return out.push(inline_declarations::for_var(
                    self,
                    *name,
                    ty.as_deref(),
                    statement,
                ));
            }
            Syntax::With { subjects, body } => return self.with(subjects, body, out),
            Syntax::Labeled { label, statement } => {
                out.extend(self.label(*label).map(|label| Stmt::new(StmtKind::Label(label), span)));
                return self.statement(statement, out);
            }
            Syntax::Expr(call) => self.call_statement(call),
            Syntax::Assign { target, op: None, value } => self.assignment(target, value).kind,
            Syntax::Assign { target, op: Some(op), value } => self.update(target, *op, value).kind,
            Syntax::If { condition, then, otherwise } => {
                self.if_statement(condition, then, otherwise.as_deref())
            }
            Syntax::Case { selector, arms, otherwise } => {
                self.case(selector, arms, otherwise.as_deref())
            }
            Syntax::While { condition: test, body } => {
                let condition = self.condition(test);
                conditions::check_branches(self, (test, &condition), body, None);
                StmtKind::While { condition, body: self.loop_body(std::slice::from_ref(body)) }
            }
            Syntax::Repeat { body, until } => {
                StmtKind::Repeat { body: self.loop_body(body), until: self.condition(until) }
            }
            Syntax::For { variable, from, to, is_downward, body } => {
                let counter = self.counter(variable);
                let bounds = (self.argument(from), self.argument(to));
                self.for_loop(counter, bounds, *is_downward, body)
            }
            Syntax::ForIn { variable, collection, body } => {
                let (variable, span) = (self.place(variable), collection.span);
                let collection = self.operand(collection);
                self.for_in(variable, (collection, span), body)
            }
            Syntax::Goto(label) => self.goto(*label),
            Syntax::TryFinally { body, finally } => self.try_finally(body, finally),
            Syntax::TryExcept { body, handlers, otherwise } => {
                self.try_except(body, handlers, otherwise.as_deref())
            }
            Syntax::Raise { exception: None, .. } => self.reraise(span),
            Syntax::Raise { exception: Some(exception), address, frame } => {
                self.raise(exception, address.as_deref(), frame.as_deref())
            }
            Syntax::Asm(block) => self.assembler_statement(block, span).kind,
        };
        out.push(Stmt::new(kind, span));
    }

    fn condition(&mut self, syntax: &ast::Expr) -> Expr {
        self.value_as(syntax, TypeId::BOOLEAN)
    }

    fn call_statement(&mut self, syntax: &ast::Expr) -> StmtKind {
        let operand = match &syntax.kind {
            // In a constructor, nothing can hide `Fail`.
            ast::ExprKind::Name(name)
                if self.model.text(name.name) == "fail"
                    && is_in_constructor(self.model, &self.env) =>
            {
                self.recorder.name(*name, source::Span::NONE);
                return StmtKind::Fail;
            }
            ast::ExprKind::Name(name) => self.name(*name, &[]),
            _ => self.target(syntax),
        };
        if let Operand::LateBound(member) = operand {
            return StmtKind::Evaluate(self.run_late_bound(*member, None));
        }
        let is_call = matches!(operand, Operand::Routines(_) | Operand::Intrinsic(..))
            || matches!(syntax.kind, ast::ExprKind::Inherited(None))
            || matches!(syntax.kind, ast::ExprKind::Call { .. })
                && !operand.as_expr().is_some_and(|value| is_cast(self.model, value));
        let is_operation =
            matches!(syntax.kind, ast::ExprKind::Binary { .. } | ast::ExprKind::Unary { .. });
        let value = self.settle(operand);
        match value.kind {
            _ if !is_call && self.model.called_signature(value.ty).is_some() => {
                StmtKind::Evaluate(self.call(value.into(), Vec::new(), syntax.span))
            }
            ExprKind::Sequence(statements, last)
                if last.ty == TypeId::VOID && matches!(last.kind, ExprKind::Zero) =>
            {
                StmtKind::Block(statements)
            }
            ExprKind::Call(ref call)
                if value.ty != TypeId::VOID
                    && !self.has_switch(pascal_syntax::Switch::EXTENDED_SYNTAX)
                    && !is_construction_step(self.model, call) =>
            {
                StmtKind::Evaluate(
                    self.reporter.invalid(syntax.span, "under {$X-} a result cannot be discarded"),
                )
            }
            ExprKind::Call(ref call) if is_operation || is_idle_call(self.model, call, syntax) => {
                StmtKind::Evaluate(
                    self.reporter.invalid(syntax.span, "expected a statement, found an expression"),
                )
            }
            ExprKind::Call(_) | ExprKind::Error => StmtKind::Evaluate(value),
            ExprKind::Constant(_) if self.is_folded_call(syntax) => StmtKind::Block(Vec::new()),
            _ if is_call || is_read_by_call(&value) => {
                restrict_discarded(&mut self.reporter, &value, syntax.span);
                StmtKind::Evaluate(value)
            }
            _ => StmtKind::Evaluate(
                self.reporter.invalid(syntax.span, "expected a statement, found an expression"),
            ),
        }
    }

    /// Whether it calls a true routine, and not one of those that fpc takes for an operator.
    fn is_folded_call(&mut self, syntax: &ast::Expr) -> bool {
        let ast::ExprKind::Call { callee, .. } = &syntax.kind else { return false };
        let Operand::Routines(routines) = self.operand(callee) else { return false };
        !is_built_in_function(self.model, routines.candidates[0])
    }

    /// A branch that cannot run is checked and dropped, so that what it names need not link.
    fn if_statement(
        &mut self,
        condition: &ast::Expr,
        then: &ast::Stmt,
        otherwise: Option<&ast::Stmt>,
    ) -> StmtKind {
        let (syntax, condition) = (condition, self.condition(condition));
        conditions::check_branches(self, (syntax, &condition), then, otherwise);
        let labels = self.body.flow.labels.count();
        let then = self.nested(then);
        let otherwise = otherwise.map_or(Vec::new(), |otherwise| self.nested(otherwise));
        match condition.as_integer().filter(|_| labels == self.body.flow.labels.count()) {
            Some(0) => StmtKind::Block(otherwise),
            Some(_) => StmtKind::Block(then),
            None => StmtKind::If { condition, then, otherwise },
        }
    }

    /// Each subject is evaluated once, and its members come into scope.
    fn with(&mut self, subjects: &[ast::Expr], body: &ast::Stmt, out: &mut Vec<Stmt>) {
        let Some((first, rest)) = subjects.split_first() else { return self.statement(body, out) };
        let subject = self.with_subject(first, out);
        self.within(Frame::With(subject), |cx| {
            let after = source::Span { start: first.span.end + 1, ..body.span };
            record_vantage(cx, if first.span.file == after.file { after } else { body.span });
            cx.with(rest, body, out)
        });
    }

    pub fn with_subject(&mut self, syntax: &ast::Expr, out: &mut Vec<Stmt>) -> Operand {
        let subject = match self.operand(syntax) {
            Operand::Type(ty, span) => {
                restrict_type_subject(self.model, &mut self.reporter, ty, span);
                Operand::Type(ty, span)
            }
            operand => {
                let operand = self.postfix_base(operand);
                let value = self.settle(operand);
                let is_record = self.model.is_record(value.ty);
                let stable = if is_record || is_followed(self.model, &self.env, &value) {
                    self.stable_place(value, out)
                } else {
                    self.stable_value(value, out)
                };
                Expr { span: syntax.span, ..stable }.into()
            }
        };
        let ty = searched_type(self.model, &subject);
        if self.model.structure(ty).is_none() && ty != TypeId::ERROR {
            self.reporter.error(
                syntax.span,
                format!(
                    "`with` needs a record, an object or a class, found {}",
                    self.model.quoted(ty)
                ),
            );
        }
        subject
    }
}

fn is_construction_step(model: &Model, call: &model::Call) -> bool {
    call.lifecycle != model::Lifecycle::Allocate
        && matches!(call.callee, Callee::Direct(routine) | Callee::Virtual(routine)
        if model[routine].kind == RoutineKind::Constructor)
}

fn is_cast(model: &Model, value: &Expr) -> bool {
    is_place(model, value)
        || matches!(value.kind, ExprKind::Convert(..) | ExprKind::Closure(_))
            && model.called_signature(value.ty).is_some()
}

fn is_read_by_call(value: &Expr) -> bool {
    matches!(&value.kind, ExprKind::Convert(_, inner) if matches!(inner.kind, ExprKind::Call(_)))
}

/// A plain variable is read at each use, so `with` follows assignments to it.
fn is_followed(model: &Model, env: &Environment, subject: &Expr) -> bool {
    match &subject.kind {
        ExprKind::Variable(variable) => {
            let variable = &model[*variable];
            env.module.mode != pascal_syntax::Mode::MacPas
                && (variable.has_fixed_address() || variable.path.owner == env.owner())
        }
        _ => false,
    }
}
