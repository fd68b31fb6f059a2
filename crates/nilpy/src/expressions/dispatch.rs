//! The call itself, once its arguments are values: direct, virtual, or through a closure.

use model::{Call, Callee, Expr, ExprKind, Lifecycle, Receiver, RoutineId, Stmt, TypeId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::{FunctionId, Trait};
use crate::expressions::{Arguments, Binding, Value};
use crate::runtime::Native;
use crate::typing::Ty;

impl<'a> Checker<'a> {
    pub fn call_function(
        &mut self,
        function: FunctionId,
        values: Vec<Value>,
        is_direct: bool,
    ) -> Checked<Value> {
        let (def, routine, result) =
            (self[function].def, self[function].routine, self[function].result);
        self.demanded.push_back(routine);
        let dispatches = match values.first().map(|receiver| receiver.ty) {
            _ if is_direct || !self.model[routine].is_virtual() => false,
            Some(Ty::Object(class) | Ty::Class(class)) => self.may_be_overridden(def, class),
            _ => false,
        };
        let wider = if dispatches { self.wider_overrides(def, values[0].ty) } else { Vec::new() };
        let values = if wider.is_empty() {
            values
        } else {
            values.into_iter().map(|it| self.hold(it)).collect()
        };
        let kept = if wider.is_empty() { Vec::new() } else { values.clone() };
        let callee = if dispatches { Callee::Virtual(routine) } else { Callee::Direct(routine) };
        let may_be_pascal =
            dispatches && self.program.is_open && !self.is_library(self[def].module);
        let mut value = self.crossing(may_be_pascal, values, |this, values| {
            let call = this.call_routine(routine, callee, values, Lifecycle::Plain)?;
            Ok(this.result_of(call, result))
        })?;
        if routine == self.frame().body.routine && !self.in_library() && !self.is_managed(result) {
            value = self.copy(value);
            self.native(Native::KeepFrame, Vec::new()).map(|it| self.discard(it))?;
        }
        for class in wider {
            let receiver = self.reinterpret(kept[0].clone(), Ty::Object(class));
            let own = self.call_method(receiver, self[def].name(), kept[1..].to_vec())?;
            let (test, own) =
                (self.has_type(&kept[0], Ty::Object(class))?, self.coerce(own, result)?);
            value = self.choose(test, own, value);
        }
        Ok(match result {
            Ty::Pointer(row) if self[def].has(Trait::Place) => {
                self.node(ExprKind::Deref(Box::new(value.expr)), self.rows.first(row))
            }
            _ => value,
        })
    }

    /// The values are the receiver, if the routine has one, and then its arguments.
    pub fn call_routine(
        &mut self,
        routine: RoutineId,
        callee: Callee,
        values: Vec<Value>,
        lifecycle: Lifecycle,
    ) -> Checked<Expr> {
        let (declared, mut values) = (&self.model[routine], values.into_iter());
        let receiver = match declared.receiver {
            Receiver::None => None,
            Receiver::Value(ty) if lifecycle != Lifecycle::Allocate => {
                values.next().map(|it| super::values::retyped(it.expr, ty))
            }
            _ => values.next().map(|it| it.expr),
        };
        let arguments = values.zip(&declared.signature.parameters);
        let arguments =
            arguments.map(|(value, parameter)| self.pascal_value(value, parameter.ty, true));
        let call =
            Call { callee, receiver, arguments: arguments.collect::<Checked<_>>()?, lifecycle };
        Ok(Expr::new(ExprKind::Call(Box::new(call)), declared.signature.result, self.at))
    }

    pub fn result_of(&mut self, call: Expr, ty: Ty) -> Value {
        match ty {
            Ty::None => self.none().after(vec![Stmt::evaluate(call)]),
            _ => self.received(call, ty),
        }
    }

    pub fn call_procedure(&mut self, routine: RoutineId) -> Value {
        let call = Call {
            callee: Callee::Direct(routine),
            receiver: None,
            arguments: Vec::new(),
            lifecycle: Lifecycle::Plain,
        };
        self.result_of(Expr::new(ExprKind::Call(Box::new(call)), TypeId::VOID, self.at), Ty::None)
    }

    /// Only a nested function that is called by its name has keywords and defaults.
    pub fn call_closure(
        &mut self,
        closure: Value,
        declared: Option<&'a ast::Parameters>,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let Ty::Callable(row) = closure.ty else { return Err(Reported) };
        let (types, result) = self.rows.signature(row);
        let is_variadic = declared.is_some_and(|it| it.vararg.is_some());
        let arguments = &self.spread_over(arguments, if is_variadic { 0 } else { types.len() })?;
        let bindings = match declared {
            Some(parameters) => self.bindings("this function", parameters, arguments)?,
            None if arguments.has_keywords() => {
                return self.unsupported("a keyword for a `Callable`", "pass it by position");
            }
            None if arguments.0.len() == types.len() => {
                (0..types.len()).map(Binding::Given).collect()
            }
            None => return self.error(format!("this function takes {} arguments", types.len())),
        };
        let values = bindings.iter().zip(types).map(|(binding, ty)| match binding {
            Binding::Given(index) => self.expect_argument(&arguments.0[*index].1, ty),
            Binding::Rest(rest) => self.rest_arguments(arguments, rest, ty),
            Binding::Default(default) => self.nested_default(default, ty),
        });
        let values = values.collect::<Checked<Vec<_>>>()?;
        let (invoke, closure) = (self.invoker(closure.ty), self.hold(closure));
        let values = [vec![closure], self.in_source_order(values, &bindings, true)].concat();
        let call = self.call_routine(invoke, Callee::Virtual(invoke), values, Lifecycle::Plain)?;
        Ok(self.result_of(call, result))
    }
}
