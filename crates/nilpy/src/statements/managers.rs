//! `with`.

use model::StmtKind;
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Reported};
use crate::expressions::Value;
use crate::typing::Ty;

impl<'a> Checker<'a> {
    pub fn with_statement(
        &mut self,
        items: &'a [ast::WithItem],
        body: &'a [ast::Stmt],
    ) -> Checked<()> {
        let [item, rest @ ..] = items else {
            self.statements(body);
            return Ok(());
        };
        let manager = self.value(&item.context_expr).map(|manager| self.copy(manager))?;
        let entered = self.located(&item.context_expr, |this| {
            this.call_method(manager.clone(), "__enter__", Vec::new())
        })?;
        match &item.optional_vars {
            Some(target) => self.assign_to(target, entered)?,
            None => self.discard(entered),
        }
        let is_clean = self.copy(self.boolean(true));
        let (entry, since) = (self.flow(), self.frame().assignments.len());
        let (guarded, may_suppress) = self.guarded_block(|this| {
            let (body, outcome) = this.guarded_block(|this| this.with_statement(rest, body));
            outcome?;
            this.catch_all(body, |this, caught| {
                this.assign(&is_clean, this.boolean(false));
                this.located(&item.context_expr, |this| this.exit_with_exception(&manager, caught))
            })
        });
        if may_suppress? {
            self.rejoin([self.flow(), self.weakened(entry, since)]);
        }
        let (finally, outcome) = self.block(|this| {
            this.when(is_clean.expr, |this| {
                let exit = this.call_exit(&manager, [this.none(), this.none()])?;
                this.discard(exit);
                Ok(())
            })
        });
        self.try_finally(guarded, finally);
        outcome
    }

    /// Returns whether `__exit__` may swallow the exception.
    fn exit_with_exception(&mut self, manager: &Value, caught: Value) -> Checked<bool> {
        let exception = self.call_library("_as_python", vec![caught]).map(|it| self.copy(it))?;
        let kind = self.type_value(exception.clone())?;
        let exit = self.call_exit(manager, [kind, exception])?;
        let may_suppress = exit.ty != Ty::None;
        let suppresses = self.truth(exit)?;
        self.when(self.not(suppresses.expr), |this| this.emit(StmtKind::Reraise));
        Ok(may_suppress)
    }

    fn call_exit(&mut self, manager: &Value, [kind, exception]: [Value; 2]) -> Checked<Value> {
        // Many say Exception for BaseException, to which it adds no member.
        let usual = self.builtin_class("Exception", &[])?;
        let narrower = (exception.ty != Ty::None).then(|| {
            [
                self.reinterpret(kind.clone(), Ty::Class(usual)),
                self.reinterpret(exception.clone(), Ty::Object(usual)),
            ]
        });
        let trace = if narrower.is_some() {
            self.call_library("_new_object", Vec::new())?
        } else {
            self.none()
        };
        for [kind, exception] in [[kind, exception]].into_iter().chain(narrower) {
            let arguments = vec![kind, exception, trace.clone()];
            if let Some(call) =
                self.attempt(|this| this.call_method(manager.clone(), "__exit__", arguments))
            {
                return Ok(call);
            }
        }
        self.method_of(manager.ty, "__exit__")
            .ok_or(Reported)
            .or_else(|_| self.no_attribute(manager.ty, "__exit__"))?;
        let heading =
            "(self, kind: type[BaseException] | None, error: BaseException | None, trace: object)";
        self.error_with(
            "`__exit__` cannot take what `with` passes",
            format!("annotate it as `{heading}`"),
        )
    }
}
