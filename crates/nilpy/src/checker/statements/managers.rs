//! `with`.

use model::StmtKind;
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn with_statement(
        &mut self,
        items: &'a [ast::WithItem],
        body: &'a [ast::Stmt],
    ) -> Checked<()> {
        let [item, rest @ ..] = items else {
            self.statements(body);
            return Ok(());
        };
        let manager = self.value(&item.context_expr)?;
        if self.ends_here(&manager) {
            return self.finish_with(manager);
        }
        let manager =
            self.present_for(manager, "'{}' object does not support the context manager protocol")?;
        let manager = self.code.copy(manager);
        let entered = self.located(&item.context_expr, |this| {
            this.call_method(manager.clone(), "__enter__", Vec::new())
        })?;
        match &item.optional_vars {
            Some(_) if self.ends_here(&entered) => return self.finish_with(entered),
            Some(target) => self.assign_to(target, entered)?,
            None => self.code.discard(entered),
        }
        let is_clean = self.code.copy(self.code.boolean(true));
        let (entry, since) = (self.code.flow(), self.code.frame().assignment_count());
        let (guarded, may_suppress) = self.guarded_block(|this| {
            let (body, outcome) = this.guarded_block(|this| this.with_statement(rest, body));
            outcome?;
            this.catch_all(body, |this, caught| {
                this.code.assign(&is_clean, this.code.boolean(false));
                this.located(&item.context_expr, |this| this.exit_with_exception(&manager, caught))
            })
        });
        if may_suppress? {
            self.rejoin([self.code.flow(), self.code.weakened(entry, since)]);
        }
        let (finally, outcome) = self.block(|this| {
            this.when(is_clean.expr, |this| {
                let exit = this.call_exit(&manager, [this.code.none(), this.code.none()])?;
                this.code.discard(exit);
                Ok(())
            })
        });
        self.try_finally(guarded, finally);
        outcome
    }

    /// Returns whether `__exit__` may swallow the exception.
    fn exit_with_exception(&mut self, manager: &Value, caught: Value) -> Checked<bool> {
        let exception =
            self.call_library("_as_python", vec![caught]).map(|it| self.code.copy(it))?;
        let kind = self.type_value(exception.clone())?;
        let exit = self.call_exit(manager, [kind, exception])?;
        let may_suppress = !matches!(exit.ty, Ty::None | Ty::Unknown);
        let suppresses = self.truth(exit)?;
        self.when(self.code.not(suppresses.expr), |this| this.code.emit(StmtKind::Reraise));
        Ok(may_suppress)
    }

    fn call_exit(&mut self, manager: &Value, [kind, exception]: [Value; 2]) -> Checked<Value> {
        // Many say Exception for BaseException, to which it adds no member.
        let usual = self.declarer().builtin_class("Exception", &[])?;
        let narrower = (exception.ty != Ty::None).then(|| {
            [
                self.code.reinterpret(kind.clone(), Ty::Class(usual)),
                self.code.reinterpret(exception.clone(), Ty::Object(usual)),
            ]
        });
        let trace = if narrower.is_some() {
            self.call_library("_new_object", Vec::new())?
        } else {
            self.code.none()
        };
        for [kind, exception] in [[kind, exception]].into_iter().chain(narrower) {
            let arguments = vec![kind, exception, trace.clone()];
            if let Some(call) =
                self.attempt(|this| this.call_method(manager.clone(), "__exit__", arguments))
            {
                return Ok(call);
            }
        }
        self.declarer()
            .method_of(manager.ty, "__exit__")
            .ok_or(Reported)
            .or_else(|_| self.declarer().no_attribute(manager.ty, "__exit__"))?;
        let heading =
            "(self, kind: type[BaseException] | None, error: BaseException | None, trace: object)";
        self.error_with(
            "`__exit__` cannot take what `with` passes",
            format!("annotate it as `{heading}`"),
        )
    }
}
