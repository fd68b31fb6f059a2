//! The call itself, once its arguments are values: direct, virtual, or through a closure.

use model::{Callee, ExprKind, Lifecycle};
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::overloads::in_source_order;
use crate::checker::expressions::{Arguments, Binding};
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::runtime::Native;
use crate::tables::{DefId, FunctionId, Trait};
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        values: Vec<Value>,
        is_direct: bool,
    ) -> Checked<Value> {
        let (def, routine, result) = (
            self.functions[function].def,
            self.functions[function].routine,
            self.functions[function].result,
        );
        self.bodies.demand(routine);
        let dispatches = match values.first().map(|receiver| receiver.ty) {
            _ if is_direct || !self.model[routine].is_virtual() => false,
            Some(Ty::Object(class) | Ty::Class(class)) => self.may_be_overridden(def, class),
            _ => false,
        };
        let wider = if dispatches {
            self.classes.wider_overrides(&self.defs, def, values[0].ty)
        } else {
            Vec::new()
        };
        let values = if wider.is_empty() {
            values
        } else {
            values.into_iter().map(|it| self.code.hold(it)).collect()
        };
        let kept = if wider.is_empty() { Vec::new() } else { values.clone() };
        let callee = if dispatches { Callee::Virtual(routine) } else { Callee::Direct(routine) };
        let may_be_pascal =
            dispatches && self.program.is_open && !self.defs[def].module.is_library();
        let mut value = self.crossing(may_be_pascal, values, |this, values| {
            let call = this.code.call_routine(routine, callee, values, Lifecycle::Plain);
            Ok(this.code.result_of(call, result))
        })?;
        if routine == self.code.frame().routine()
            && !self.context.in_library()
            && !self.code.layout.is_managed(result)
        {
            value = self.code.copy(value);
            self.code.run_native(Native::KeepFrame);
        }
        for class in wider {
            let receiver = self.code.reinterpret(kept[0].clone(), Ty::Object(class));
            let own = self.call_method(receiver, self.defs[def].name(), kept[1..].to_vec())?;
            let (test, own) =
                (self.has_type(&kept[0], Ty::Object(class))?, self.coerce(own, result)?);
            value = self.code.choose(test, own, value);
        }
        Ok(match result {
            Ty::Pointer(row) if self.defs[def].has(Trait::Place) => {
                self.code.node(ExprKind::Deref(Box::new(value.expr)), self.types.first(row))
            }
            _ => value,
        })
    }

    /// Only a nested function that is called by its name has keywords and defaults.
    pub fn call_closure(
        &mut self,
        closure: Value,
        declared: Option<&'a ast::Parameters>,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let Ty::Callable(row) = closure.ty else { return Err(Reported) };
        let (types, result) = self.types.signature(row);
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
        let (invoke, closure) = (self.code.layout.invoker(closure.ty), self.code.hold(closure));
        let values =
            [vec![closure], in_source_order(&mut self.code, values, &bindings, true)].concat();
        let call =
            self.code.call_routine(invoke, Callee::Virtual(invoke), values, Lifecycle::Plain);
        Ok(self.code.result_of(call, result))
    }

    /// Whether a call of this method on a `class` may reach some other method.
    fn may_be_overridden(&self, def: DefId, class: ClassId) -> bool {
        self.program.is_open
            || self.defs[def].module.is_library()
            || !self.classes.overriders(self.defs[def].name(), class).is_empty()
    }
}
