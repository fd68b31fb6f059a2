//! Code that cannot go on. An expression that always raises has the type `Unknown`, and so does
//! whatever needs its value. What follows it is dead, and is not checked.

use ruff_python_ast as ast;
use source::{Diagnostic, Severity};

use crate::builder::Flow;
use crate::checker::Checker;
use crate::checker::typing::Failure;
use crate::context::{Context, Strictness};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Ty, Types, Value};

/// The number of the warning that some code is sure to raise.
const SURE_TO_RAISE: u32 = 90004;

impl<'a> Checker<'a> {
    /// How an operation that is sure to raise is taken here.
    pub fn strictness(&self) -> Strictness {
        match self.code.frames().iter().any(|frame| frame.open_tries > 0) {
            true => Strictness::Raises,
            false => self.context.strictness,
        }
    }

    pub fn may_raise(&self) -> bool {
        self.strictness() != Strictness::Refuses
    }

    /// For one of several ways, of which any may be for types that never meet.
    pub fn raising_freely<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Context { strictness: Strictness::Raises, ..self.context.clone() }, check)
    }

    /// The value of what raises.
    pub fn raising(&mut self, Failure { kind, message }: Failure) -> Checked<Value> {
        self.sequence(|this| {
            let exception = this.call_library(kind, vec![this.code.text(&message)])?;
            let failure = this.call_library("_raise", vec![exception])?;
            Ok(this.never_after(failure))
        })
    }

    /// No value, as `call` does not return.
    pub fn never_after(&mut self, call: Value) -> Value {
        let nothing = self.code.zero(Ty::Unknown);
        self.code.instead_of(call, nothing)
    }

    /// The same as [`Self::raising`], with a warning unless something is there to catch it.
    pub fn sure_failure(&mut self, failure: Failure) -> Checked<Value> {
        if self.strictness() != Strictness::Raises && !self.context.module.is_bundled() {
            let message =
                format!("this raises {}, if it is reached: {}", failure.kind, failure.message);
            let _ = self.errors.report(Diagnostic::numbered(
                Severity::Warning,
                SURE_TO_RAISE,
                self.blame(),
                message,
            ));
        }
        self.raising(failure)
    }

    /// What `check` makes of the operands, unless one has no value or `verdict` finds that CPython
    /// would raise. None is often only there at first, so it is never an error.
    pub fn or_raise<T: From<Value>>(
        &mut self,
        operands: &[Value],
        verdict: impl FnOnce(&Types) -> Option<Failure>,
        check: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<T> {
        if let Some(dead) = operands.iter().position(|it| it.ty == Ty::Unknown) {
            return self.after_all(&operands[..dead], |_| Ok(operands[dead].clone())).map(T::from);
        }
        let (checkpoint, outcome) = (self.checkpoint(), check(self));
        let may_raise = self.may_raise() || operands.iter().any(|it| it.ty == Ty::None);
        let Some(failure) = (outcome.is_err() && may_raise).then(|| verdict(&self.types)).flatten()
        else {
            return outcome;
        };
        self.roll_back(checkpoint);
        self.after_all(operands, |this| this.sure_failure(failure)).map(T::from)
    }

    fn after_all(
        &mut self,
        operands: &[Value],
        last: impl FnOnce(&mut Self) -> Checked<Value>,
    ) -> Checked<Value> {
        self.sequence(|this| {
            operands.iter().for_each(|operand| this.code.discard(operand.clone()));
            last(this)
        })
    }

    /// Whether a statement with this value is the last that is reached. The library has values of
    /// no type that only name one.
    pub fn ends_here(&self, value: &Value) -> bool {
        value.ty == Ty::Unknown && !self.context.in_library() && !self.inference.is_lenient()
    }

    /// Evaluates the value of a statement.
    pub fn finish_with(&mut self, value: Value) -> Checked<()> {
        let ends = self.ends_here(&value);
        self.code.discard(value);
        if ends { self.unreachable() } else { Ok(()) }
    }

    pub fn unreachable(&mut self) -> Checked<()> {
        let trap = self.call_library("_unreachable", Vec::new())?;
        self.code.discard(trap);
        self.code.switch_flow(Flow::unreachable());
        Ok(())
    }

    /// A call has no value if one of its arguments has none.
    pub fn unless_dead(
        &mut self,
        receiver: Option<Value>,
        arguments: &'a ast::Arguments,
        call: impl FnOnce(&mut Self) -> Checked<Value>,
    ) -> Checked<Value> {
        let (checkpoint, count) = (self.checkpoint(), self.dead_values);
        let outcome = call(self);
        if self.dead_values == count || self.context.in_library() {
            return outcome;
        }
        let plain = |it: &'a ast::Expr| it.as_starred_expr().map_or(it, |it| &it.value);
        let all =
            arguments.args.iter().map(plain).chain(arguments.keywords.iter().map(|it| &it.value));
        let all: Vec<_> = all.filter(|it| !it.is_lambda_expr()).collect();
        let Some(dead) = all.iter().position(|it| self.type_of(it) == Some(Ty::Unknown)) else {
            return outcome;
        };
        self.roll_back(checkpoint);
        let values = all[..=dead].iter().filter_map(|it| self.attempt(|this| this.value(it)));
        let values: Vec<_> = receiver.into_iter().chain(values).collect();
        self.after_all(&values, |this| Ok(this.code.zero(Ty::Unknown)))
    }
}
