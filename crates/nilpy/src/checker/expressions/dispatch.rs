//! The call itself, once its arguments are values: direct, virtual, or through a closure.

use model::{Callee, ExprKind, Lifecycle};

use crate::checker::Checker;
use crate::checker::expressions::overloads::in_source_order;
use crate::checker::expressions::{Arguments, Binding};
use crate::context::Strictness;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::runtime::Native;
use crate::tables::{Def, Function, FunctionId, Trait, head};
use crate::types::{Provenance, Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn call_function(
        &mut self,
        function: FunctionId,
        values: Vec<Value>,
        is_direct: bool,
    ) -> Checked<Value> {
        let Function { def, routine, result, .. } = self.functions[function];
        let is_library = self.defs[def].module.is_library();
        self.bodies.demand(routine);
        if is_library && self.may_raise() {
            self.functions.set_strictness(function, Strictness::Raises);
        }
        let dispatches = !is_direct && self.model[routine].is_virtual();
        let callee = if dispatches { Callee::Virtual(routine) } else { Callee::Direct(routine) };
        let mut value = self.crossing(
            dispatches && self.program.is_open && !is_library,
            values,
            |this, values| {
                let call = this.code.call_routine(routine, callee, values, Lifecycle::Plain);
                Ok(this.code.result_of(call, result))
            },
        )?;
        if routine == self.code.frame().routine()
            && !is_library
            && !self.code.layout.is_managed(result)
        {
            value = self.code.copy(value);
            self.code.run_native(Native::KeepFrame);
        }
        Ok(match result {
            Ty::Pointer(row) if self.defs[def].has(Trait::Place) => {
                self.code.node(ExprKind::Deref(Box::new(value.expr)), self.types.first(row))
            }
            _ if is_library && makes_container(&self.defs[def]) => value.from(Provenance::Fresh),
            _ => value,
        })
    }

    pub fn call_closure(&mut self, closure: Value, arguments: &Arguments<'a>) -> Checked<Value> {
        let (types, _) = self.types.expected_signature(Some(closure.ty)).ok_or(Reported)?;
        let (closure, arguments) =
            (self.code.hold(closure), self.spread_over(arguments, types.len())?);
        if arguments.has_keywords() {
            return self.unsupported("a keyword for a `Callable`", "pass it by position");
        } else if arguments.0.len() != types.len() {
            return self.error(format!("this function takes {} arguments", types.len()));
        }
        let values = arguments.0.iter().zip(types).map(|((_, argument), ty)| {
            let value = self.argument(argument, Some(ty))?;
            self.demand(value, ty)
        });
        let values = values.collect::<Checked<Vec<_>>>()?;
        let bindings: Vec<_> = (0..values.len()).map(Binding::Given).collect();
        Ok(self.call_invoker(closure, values, &bindings))
    }

    /// The closure is held, and the values have the types of its parameters.
    pub fn call_invoker(
        &mut self,
        closure: Value,
        values: Vec<Value>,
        bindings: &[Binding],
    ) -> Value {
        let (invoke, result) =
            (self.code.layout.invoker(closure.ty), self.types.components(closure.ty).pop());
        let values =
            [vec![closure], in_source_order(&mut self.code, values, bindings, true)].concat();
        let call =
            self.code.call_routine(invoke, Callee::Virtual(invoke), values, Lifecycle::Plain);
        self.code.result_of(call, result.unwrap_or(Ty::None))
    }
}

/// Whether a function of the library returns a container that nothing else holds.
fn makes_container(def: &Def) -> bool {
    let is_in_place = ["__iadd__", "__iand__", "__imul__", "__ior__", "__isub__", "__ixor__"]
        .contains(&def.name());
    ["deque", "dict", "list", "set"].contains(&head(def.node.returns.as_deref()))
        && !is_in_place
        && def.name() != "_as_list"
}
