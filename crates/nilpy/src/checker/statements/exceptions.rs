//! `raise`, `try` and `assert`, on the same mechanism as Pascal's exceptions.

use model::{Comparison, Handler, Stmt, StmtKind};
use ruff_python_ast as ast;

use crate::builder::{Flow, compare_plain, either};
use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::scan::contains_yield;
use crate::types::{ClassId, Ty, Value};

/// Numbers what happened in a `try`, for the code that runs after it. Handlers count from 0.
const COMPLETED: i64 = -1;
const HANDLED: i64 = -2;

/// What a `try` statement's handlers share.
struct Catch<'a> {
    caught: Value,
    entry: Flow<'a>,
    outcome: Value,
    ends: Vec<Flow<'a>>,
    /// The handlers that `yield`, and so run after the model's `except` is left.
    deferred: Vec<Stmt>,
}

impl<'a> Checker<'a> {
    pub(super) fn raise_statement(&mut self, raise: &'a ast::StmtRaise) -> Checked<()> {
        let outcome = match (&raise.exc, self.code.frame().handlers.last().cloned()) {
            (Some(exception), _) => self.raise_new(exception, raise.cause.as_deref()),
            (None, Some(Some(kept))) => self.raise(kept),
            (None, Some(None)) => {
                self.code.emit(StmtKind::Reraise);
                Ok(())
            }
            (None, None) => {
                self.unsupported("a bare `raise` outside `except`", "name the exception")
            }
        };
        self.code.switch_flow(Flow::unreachable());
        outcome
    }

    fn exception_value(&mut self, expr: &'a ast::Expr) -> Checked<Value> {
        let value = self.value(expr)?;
        match value.ty {
            Ty::Class(class) => {
                self.sequence(|this| this.construct(class, value, &Arguments::default()))
            }
            _ => Ok(value),
        }
    }

    fn raise_new(&mut self, exception: &'a ast::Expr, cause: Option<&'a ast::Expr>) -> Checked<()> {
        let mut exception = self.exception_value(exception)?;
        if exception.ty == Ty::Unknown {
            return self.finish_with(exception);
        }
        if let Some(cause) = cause {
            let cause = self.exception_value(cause)?;
            exception = self.code.hold(exception);
            match self.attempt(|this| {
                this.call_method(exception.clone(), "_set_cause", vec![cause.clone()])
            }) {
                Some(call) => self.code.discard(call),
                None => self.code.discard(cause),
            }
        }
        self.raise(exception)
    }

    fn raise(&mut self, exception: Value) -> Checked<()> {
        let base = self.declarer().builtin_type("BaseException", &[])?;
        let exception =
            if self.may_be(&exception, base) { self.demand(exception, base)? } else { exception };
        let class = self.exception_class(exception.ty)?;
        let exception = self.code.hold(exception);
        if self.code.runtime.exception().is_some() && self.declarer().is_python_exception(class) {
            let call = self.call_method(exception.clone(), "_update_message", Vec::new())?;
            self.code.discard(call);
        }
        if self.program.reads_context && self.declarer().is_python_exception(class) {
            let call = self.call_method(exception.clone(), "_set_context", Vec::new())?;
            self.code.discard(call);
        }
        let object = self.code.pascal_value(exception, self.types[class].ty, true);
        self.code.emit(StmtKind::Raise { object, address: None, frame: None });
        Ok(())
    }

    fn exception_class(&mut self, ty: Ty) -> Checked<ClassId> {
        match ty {
            Ty::Object(class)
                if self.declarer().is_python_exception(class)
                    || self.types.pascal_ancestor(class) != ClassId::OBJECT =>
            {
                Ok(class)
            }
            _ => self.error(format!("`{}` is not an exception", self.types.describe(ty))),
        }
    }

    pub(super) fn assert_statement(&mut self, assert: &'a ast::StmtAssert) -> Checked<()> {
        let test = self.condition(&assert.test)?;
        self.code.switch_flow(test.no);
        let outcome = self.when(self.code.not(test.expr), |this| {
            let message =
                assert.msg.iter().map(|message| this.value(message)).collect::<Checked<_>>()?;
            let exception = this.call_library("AssertionError", message)?;
            this.raise(exception)
        });
        self.code.switch_flow(test.yes);
        outcome
    }

    pub(super) fn try_statement(&mut self, node: &'a ast::StmtTry) -> Checked<()> {
        if node.is_star {
            return self.unsupported("`except*`", "use `except`");
        }
        if node.finalbody.is_empty() {
            return self.try_except(node);
        }
        if contains_yield(&node.finalbody) {
            return self.unsupported("`yield` in a `finally` block", "move it after the `try`");
        }
        let (entry, since) = (self.code.flow(), self.code.frame().assignment_count());
        let (body, outcome) = self.guarded_block(|this| this.try_except(node));
        let completed = self.code.switch_flow(self.code.weakened(entry, since));
        let since = self.code.frame().assignment_count();
        let finally = self.suite(&node.finalbody);
        let mut after = self.code.weakened(completed, since);
        after.is_reachable &= self.code.frame().flow.is_reachable;
        after.bound.extend(self.code.flow().bound);
        self.code.switch_flow(after);
        self.try_finally(body, finally);
        outcome
    }

    pub(super) fn try_finally(&mut self, body: Vec<Stmt>, finally: Vec<Stmt>) {
        let (remask, ()) = self.block(Self::remask_float_traps);
        let finally = self.unless_suspending([remask, finally].concat());
        self.code.emit(StmtKind::TryFinally { body, finally });
    }

    /// Emits a `try` whose one handler takes every object, and is what `handle` emits.
    pub fn catch_all<T>(
        &mut self,
        body: Vec<Stmt>,
        handle: impl FnOnce(&mut Self, Value) -> T,
    ) -> T {
        let class = self.types[ClassId::OBJECT].ty;
        let variable = self.code.handler_variable(class);
        let caught = self.code.received(self.code.place_of(variable), Ty::OBJECT);
        let (handler, result) = self.block(|this| {
            this.remask_float_traps();
            handle(this, caught)
        });
        let handlers = vec![Handler { class, variable: Some(variable), body: handler }];
        self.code.emit(StmtKind::TryExcept { body, handlers, otherwise: None });
        result
    }

    fn try_except(&mut self, node: &'a ast::StmtTry) -> Checked<()> {
        if node.handlers.is_empty() {
            self.statements(&node.body);
            return Ok(());
        }
        let (entry, since) = (self.code.flow(), self.code.frame().assignment_count());
        let outcome = self.code.copy(self.code.integer(COMPLETED));
        let mark = self.code.mark();
        self.code.frame_mut().open_tries += 1;
        let (body, ()) = self.guarded_block(|this| this.statements(&node.body));
        self.code.frame_mut().open_tries -= 1;
        // A traceback keeps CPython's other objects until the handler ends.
        let (iterators, abandoned): (Vec<_>, _) =
            self.code.temporaries_since(mark).into_iter().partition(|place| {
                let class = self.types.class_with(self.model.borrowed(place.ty));
                class.is_some_and(|class| {
                    self.types.arguments_of(Ty::Object(class), "Iterator").is_some()
                })
            });
        let (completed, entry) = (self.code.flow(), self.code.weakened(entry, since));
        let Catch { outcome, ends, deferred, .. } = self.catch_all(body, |this, caught| {
            let mut catch =
                Catch { caught, entry, outcome, ends: Vec::new(), deferred: Vec::new() };
            this.code.assign(&catch.outcome, this.code.integer(HANDLED));
            iterators.into_iter().for_each(|place| this.code.emit(StmtKind::Finalize(place)));
            this.handlers(&node.handlers, &mut catch)?;
            abandoned.into_iter().for_each(|place| this.code.emit(StmtKind::Finalize(place)));
            Ok(catch)
        })?;
        self.code.emit_all(deferred);
        self.code.switch_flow(completed);
        if !node.orelse.is_empty() {
            self.on_outcome(&outcome, COMPLETED, |this| this.statements(&node.orelse));
        }
        self.rejoin(ends.into_iter().chain([self.code.flow()]));
        Ok(())
    }

    fn on_outcome(&mut self, outcome: &Value, number: i64, check: impl FnOnce(&mut Self)) {
        self.when(
            compare_plain(Comparison::Equal, outcome.expr.clone(), self.code.integer(number).expr),
            check,
        );
    }

    fn handlers(
        &mut self,
        handlers: &'a [ast::ExceptHandler],
        catch: &mut Catch<'a>,
    ) -> Checked<()> {
        let [ast::ExceptHandler::ExceptHandler(handler), rest @ ..] = handlers else {
            self.code.emit(StmtKind::Reraise);
            return Ok(());
        };
        self.code.switch_flow(catch.entry.clone());
        let (condition, exception) = self
            .located(handler, |this| this.handler_test(handler.type_.as_deref(), &catch.caught))?;
        let (then, ()) = self.block(|this| {
            if !contains_yield(&handler.body) {
                return this.handler_body(handler, exception, false);
            }
            let (kept, number) = (this.code.copy(exception), rest.len() as i64);
            this.code.assign(&catch.outcome, this.code.integer(number));
            let body = |this: &mut Self| {
                this.on_outcome(&catch.outcome, number, |this| {
                    this.handler_body(handler, kept, true)
                })
            };
            catch.deferred.extend(this.block(body).0);
        });
        catch.ends.push(self.code.flow());
        let (otherwise, outcome) = self.block(|this| this.handlers(rest, catch));
        self.code.emit(StmtKind::If { condition, then, otherwise });
        outcome
    }

    fn handler_body(
        &mut self,
        handler: &'a ast::ExceptHandlerExceptHandler,
        exception: Value,
        is_deferred: bool,
    ) {
        self.code.frame_mut().handlers.push(is_deferred.then(|| exception.clone()));
        self.scoped(|this| {
            this.releasing(|this| {
                if let Some(name) = &handler.name {
                    this.note_type(name, exception.ty);
                    this.code.bind_scoped(name, exception);
                }
                this.statements(&handler.body);
            });
        });
        self.code.frame_mut().handlers.pop();
    }

    /// Whether a handler takes `caught`, and the exception as it sees it. `except Exception`
    /// also takes what Pascal code raises, wrapped in a PascalError.
    fn handler_test(
        &mut self,
        classes: Option<&'a ast::Expr>,
        caught: &Value,
    ) -> Checked<(model::Expr, Value)> {
        let (base, usual) = (
            self.declarer().builtin_type("BaseException", &[])?,
            self.declarer().builtin_type("Exception", &[])?,
        );
        let (test, ty) = match classes {
            Some(classes) => self.instance_test(caught.clone(), classes)?,
            None => (self.has_type(caught, base)?, vec![base]),
        };
        let ty = self.declarer().join_all(ty).filter(|&ty| ty != Ty::OBJECT).unwrap_or(base);
        self.exception_class(ty)?;
        let is_catch_all = classes.is_none_or(|it| {
            matches!(self.names().builtin_name(it), Some("Exception" | "BaseException"))
        });
        if !self.program.is_mixed || !is_catch_all {
            return Ok((test, self.code.reinterpret(caught.clone(), ty)));
        }
        let is_python = self.has_type(caught, base)?;
        let wrapped = self.call_library("_as_python", vec![caught.clone()])?;
        let wrapped = self.code.reinterpret(wrapped, if ty == usual { usual } else { base });
        Ok((either(test, self.code.not(is_python)), wrapped))
    }
}
