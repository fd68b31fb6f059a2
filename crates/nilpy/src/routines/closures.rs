//! Function values: lambdas, nested functions, and anything callable that is used as a value.

use model::{Closure, Expr, ExprKind, Owner, Path, RoutineId};
use ruff_python_ast as ast;

use crate::LAYER;
use crate::checker::{Checked, Checker};
use crate::expressions::{Arguments, Meaning, Value};
use crate::routines::{Frame, Scan};
use crate::typing::{Site, Ty};

impl<'a> Checker<'a> {
    /// A new closure of the type `ty`, whose code overrides `invoke`.
    pub fn closure(
        &mut self,
        ty: Ty,
        invoke: RoutineId,
        scan: Scan<'a>,
        check: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<Value> {
        self.frame_mut().closure_count += 1;
        let (outer, name) = (self.frame(), self.model.names.intern("closure"));
        let path = Path::new(
            self.unit(),
            Owner::Routine(outer.body.routine),
            Some(name),
            outer.closure_count,
        );
        let (closure, body) = Closure::open(self.model, LAYER, path, invoke, self.at);
        let result = match ty {
            Ty::Callable(row) => self.rows.signature(row).1,
            _ => Ty::None,
        };
        let mut frame = Frame::new(body, Site(self.at, outer.key.1), scan, result);
        (frame.closure, frame.flow.narrowed) = (Some(closure), outer.flow.narrowed.clone());
        self.frames.push(frame);
        let outcome = check(self);
        let (body, closure) = self.pop_frame();
        outcome?;
        let (target, mut bodies) = (self.temporary(ty), Vec::new());
        let closure = closure.expect("it was set above");
        let statements = closure.close(self.model, body, target.expr.clone(), &mut bodies);
        self.add_bodies(bodies);
        Ok(target.after(statements))
    }

    /// Keeps a value of the enclosing routine in the closure that is being checked.
    pub fn capture(&mut self, value: Value) -> Value {
        let model = self.model;
        let closure = self.frame_mut().closure.as_mut().expect("a closure is being checked");
        Value::new(closure.capture(model, "captured", value.expr), value.ty)
    }

    pub fn closure_arguments(&mut self, types: &[Ty]) -> Vec<Value> {
        let variables = self.frame().body.parameters.clone();
        let arguments = variables.into_iter().zip(types).map(|(variable, &ty)| {
            self.received(
                Expr::new(ExprKind::Variable(variable), self.model[variable].ty, self.at),
                ty,
            )
        });
        arguments.collect()
    }

    /// A closure that returns what `body` makes of the `captures` and of its arguments. If
    /// `result` is not known, the body is first checked just to learn it.
    pub fn function_value(
        &mut self,
        parameters: &[Ty],
        mut result: Ty,
        captures: Vec<Value>,
        scan: Scan<'a>,
        body: impl Fn(&mut Self, Vec<Value>, Vec<Value>) -> Checked<Value>,
    ) -> Checked<Value> {
        let build = |this: &mut Self, result: Ty, found: &mut Ty| {
            let ty = this.callable_type(parameters, result);
            let invoke = this.invoker(ty);
            this.closure(ty, invoke, scan.clone(), |this| {
                let captured = captures.iter().map(|value| this.capture(value.clone())).collect();
                let arguments = this.closure_arguments(parameters);
                let value = body(this, captured, arguments)?;
                *found = value.ty;
                if result == Ty::None {
                    this.discard(value);
                    return Ok(());
                }
                this.return_value(value)
            })
        };
        if self.is_partial(result) || self.inference.is_running {
            let (mark, mut found) = (self.frame().mark(), Ty::Unknown);
            build(self, Ty::None, &mut found)?;
            result = self.join(result, found).filter(|_| result != Ty::None).unwrap_or(result);
            self.frame_mut().rewind(mark);
        }
        build(self, result, &mut Ty::Unknown)
    }

    fn expected_signature(&self, expected: Option<Ty>) -> Option<(Vec<Ty>, Ty)> {
        match self.required(expected?) {
            Ty::Callable(row) => Some(self.rows.signature(row)),
            _ => None,
        }
    }

    /// Parameters beyond those expected keep their defaults, as in `lambda x, i=i: x * i`.
    pub fn lambda(&mut self, lambda: &'a ast::ExprLambda, expected: Option<Ty>) -> Checked<Value> {
        let declared: Vec<_> = lambda.parameters.iter().flat_map(|list| list.iter()).collect();
        let (parameters, result) =
            self.expected_signature(expected).unwrap_or((Vec::new(), Ty::Unknown));
        if declared.iter().any(|parameter| parameter.is_variadic()) {
            return self.unsupported("a lambda with `*` parameters", "name each parameter");
        }
        let extra = declared.iter().skip(parameters.len()).map(|parameter| parameter.default());
        let Some(defaults) =
            extra.collect::<Option<Vec<_>>>().filter(|_| declared.len() >= parameters.len())
        else {
            return match self.expected_signature(expected) {
                Some(_) => {
                    self.error(format!("this lambda has to take {} arguments", parameters.len()))
                }
                None => self.error_with(
                    "the types of this lambda's parameters are not known",
                    "annotate its variable as `Callable[[int], int]`, or use `def`",
                ),
            };
        };
        let captures =
            defaults.into_iter().map(|default| self.value(default)).collect::<Checked<_>>()?;
        let scan = Scan::of_expression(&lambda.body);
        self.function_value(&parameters, result, captures, scan, |this, captured, arguments| {
            for (parameter, value) in declared.iter().zip(arguments.into_iter().chain(captured)) {
                this.bind_parameter(parameter.name(), value)?;
            }
            this.value_as(
                &lambda.body,
                Some(result).filter(|&ty| ty != Ty::Unknown && ty != Ty::None),
            )
        })
    }

    /// Sets a field of the library's `_function`, which all closures descend from.
    pub fn set_function_field(
        &mut self,
        function: &Value,
        name: &'a str,
        value: Value,
    ) -> Checked<()> {
        let function = self.as_function_object(function.clone())?;
        self.store_member(function, name, value).map(drop)
    }

    pub fn as_function_object(&mut self, function: Value) -> Checked<Value> {
        self.builtin_type("_function", &[]).map(|ty| self.reinterpret(function, ty))
    }

    /// Each use of a function makes a new closure, so it notes what it stands for.
    fn identify(&mut self, function: &Value, meaning: &Meaning<'a>) -> Checked<()> {
        let (name, origin) = match meaning {
            Meaning::Value(original @ Value { ty: Ty::Callable(_), .. }) => {
                let (function, original) = (
                    self.as_function_object(function.clone())?,
                    self.as_function_object(original.clone())?,
                );
                return self
                    .call_method(function, "_stand_for", vec![original])
                    .map(|it| self.discard(it));
            }
            Meaning::Functions { defs, .. } => {
                let name = self[defs[0]].name();
                let place = u32::from(self[defs[0]].node.range.start());
                (name, format!("<function {name} at {:#x}{place:06x}>", self[defs[0]].module.0))
            }
            Meaning::Template(template) => {
                let name = self[*template].node.name.as_str();
                (name, format!("<class '{name}'>"))
            }
            Meaning::Form(name) => (*name, format!("<built-in function {name}>")),
            _ => return Ok(()),
        };
        self.set_function_field(function, "__name__", self.text(name))?;
        self.set_function_field(function, "_origin", self.text(&origin))?;
        match meaning.receiver().filter(|it| self.has_nil(it.ty)) {
            Some(receiver) => self.set_function_field(
                function,
                "_receiver",
                self.address_of(receiver.expr.clone()),
            ),
            None => Ok(()),
        }
    }

    /// A function, a bound method or a class as a value of the expected callable type.
    pub fn callable_value(&mut self, meaning: Meaning<'a>, expected: Option<Ty>) -> Checked<Value> {
        let Some((parameters, result)) = self
            .expected_signature(expected)
            .filter(|_| !self.takes_any_parameters(expected))
            .or_else(|| self.own_signature(&meaning))
            .or(self.expected_signature(expected))
        else {
            return self.error_with(
                "the type of this function is not known here",
                "wrap it in a lambda or a `def`",
            );
        };
        let receiver = meaning.receiver().cloned().map(|receiver| self.hold(receiver));
        let (meaning, captures) =
            (meaning.with_receiver(receiver.clone()), receiver.into_iter().collect());
        let expected = Some(result).filter(|&ty| ty != Ty::Unknown && ty != Ty::None);
        let function = self.function_value(
            &parameters,
            result,
            captures,
            Scan::default(),
            |this, captured, arguments| {
                let meaning = meaning.clone().with_receiver(captured.into_iter().next());
                this.invoke(meaning, &Arguments::of(arguments), expected)
            },
        )?;
        let function = self.hoist(function);
        self.identify(&function, &meaning)?;
        Ok(function)
    }

    /// Whether some expected parameter is unknown, as a generic function's are at first.
    fn takes_any_parameters(&self, expected: Option<Ty>) -> bool {
        let parameters = self.expected_signature(expected).map_or(Vec::new(), |it| it.0);
        parameters.contains(&Ty::Unknown)
    }

    fn own_signature(&mut self, meaning: &Meaning<'a>) -> Option<(Vec<Ty>, Ty)> {
        let Meaning::Functions { defs, receiver, .. } = meaning else { return None };
        let [def] = defs[..] else { return None };
        let function =
            self.attempt(|this| this.plain_function(def)).filter(|_| !self.is_template(def))?;
        Some((self[function].parameters[receiver.iter().len()..].to_vec(), self[function].result))
    }

    pub fn adapt_callable(&mut self, value: Value, to: Ty) -> Checked<Value> {
        let from = value.ty;
        match self.attempt(|this| this.callable_value(Meaning::Value(value), Some(to))) {
            Some(adapted) if adapted.ty == to => Ok(adapted),
            _ => self.mismatch(from, to),
        }
    }
}
