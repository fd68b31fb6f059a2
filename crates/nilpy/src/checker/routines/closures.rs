//! Function values: lambdas, nested functions, and anything callable that is used as a value.

use model::RoutineId;
use ruff_python_ast as ast;

use crate::builder::address_of;
use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::rewriting::written;
use crate::scan::Scan;
use crate::types::{Ty, Types, Value};

impl<'a> Checker<'a> {
    /// A new closure of the type `ty`, whose code overrides `invoke`.
    pub fn closure(
        &mut self,
        ty: Ty,
        invoke: RoutineId,
        scan: Scan<'a>,
        check: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<Value> {
        self.code.open_closure(self.module().unit, ty, invoke, scan);
        let outcome = check(self);
        let entry = self.resume_entry();
        let is_generator = self.code.frame().generator.is_some();
        let (body, closure) = self.code.close_frame(entry);
        outcome?;
        let (target, mut bodies) = (self.code.temporary(ty), Vec::new());
        let closure = closure.expect("the frame is a closure's");
        if !self.inference.is_running() {
            self.declarer().weigh_closure(&closure, is_generator);
        }
        let statements = closure.close(self.model, body, target.expr.clone(), &mut bodies);
        if !self.inference.is_running() {
            self.bodies.extend(bodies);
        }
        Ok(target.after(statements))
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
            let ty = this.types.callable_type(parameters, result);
            let invoke = this.code.layout.invoker(ty);
            this.closure(ty, invoke, scan.clone(), |this| {
                let captured =
                    captures.iter().map(|value| this.code.capture(value.clone())).collect();
                let arguments = this.code.closure_arguments(parameters);
                let value = body(this, captured, arguments)?;
                *found = value.ty;
                if result == Ty::None {
                    this.code.discard(value);
                    return Ok(());
                }
                this.return_value(value)
            })
        };
        if result != Ty::None && (self.types.is_partial(result) || !self.context.in_library()) {
            let (checkpoint, mut found) = (self.checkpoint(), Ty::Unknown);
            build(self, Ty::None, &mut found)?;
            self.roll_back(checkpoint);
            if self.types.is_partial(result) || !self.fits(found, result) {
                result = self.declarer().common_type([result, found]);
            }
        }
        build(self, result, &mut Ty::Unknown)
    }

    /// Parameters beyond those expected keep their defaults, as in `lambda x, i=i: x * i`.
    pub fn lambda(&mut self, lambda: &'a ast::ExprLambda, expected: Option<Ty>) -> Checked<Value> {
        let declared: Vec<_> = lambda.parameters.iter().flat_map(|list| list.iter()).collect();
        let signature = self.types.expected_signature(expected);
        let Some((parameters, result)) =
            signature.filter(|_| declared.iter().all(|it| !it.is_variadic()))
        else {
            return self.shaped_lambda(lambda);
        };
        let extra = declared.iter().skip(parameters.len()).map(|parameter| parameter.default());
        let Some(defaults) =
            extra.collect::<Option<Vec<_>>>().filter(|_| declared.len() >= parameters.len())
        else {
            return self.error(format!("this lambda has to take {} arguments", parameters.len()));
        };
        let captures =
            defaults.into_iter().map(|default| self.value(default)).collect::<Checked<_>>()?;
        let scan = Scan::of_expression(&lambda.body);
        self.function_value(&parameters, result, captures, scan, |this, captured, arguments| {
            for (parameter, value) in declared.iter().zip(arguments.into_iter().chain(captured)) {
                this.note_type(parameter.name(), value.ty);
                this.bind_parameter(parameter.name(), value, None)?;
            }
            this.value_as(
                &lambda.body,
                Some(result).filter(|&ty| ty != Ty::Unknown && ty != Ty::None),
            )
        })
    }

    /// Sets a field of the library's `_function`, which all closures descend from.
    pub(super) fn set_function_field(
        &mut self,
        function: &Value,
        name: &'a str,
        value: Value,
    ) -> Checked<()> {
        let function = self.as_function_object(function.clone())?;
        self.store_member(function, name, value).map(drop)
    }

    pub fn as_function_object(&mut self, function: Value) -> Checked<Value> {
        self.declarer().builtin_type("_function", &[]).map(|ty| self.code.reinterpret(function, ty))
    }

    /// Each use of a function makes a new closure, so it notes what it stands for.
    pub(super) fn identify(&mut self, function: &Value, meaning: &Meaning<'a>) -> Checked<()> {
        let (name, origin) = match meaning {
            Meaning::Value(original) if original.ty.is_function() => {
                let (function, original) = (
                    self.as_function_object(function.clone())?,
                    self.as_function_object(original.clone())?,
                );
                return self
                    .call_method(function, "_stand_for", vec![original])
                    .map(|it| self.code.discard(it));
            }
            Meaning::Functions { defs, .. } => {
                let name = written(self.defs[defs[0]].name());
                let place = u32::from(self.defs[defs[0]].node.range.start());
                (
                    name,
                    format!(
                        "<function {name} at {:#x}{place:06x}>",
                        self.defs[defs[0]].module.index()
                    ),
                )
            }
            Meaning::Template(template) => {
                let name = self.types[*template].node.name.as_str();
                if self.modules.builtin_template(name) == Some(*template) {
                    let kind = self.builtin_kind(name)?;
                    self.set_function_field(function, "_class", kind)?;
                }
                (name, format!("<class '{name}'>"))
            }
            Meaning::Form(name) => (*name, format!("<built-in function {name}>")),
            _ => return Ok(()),
        };
        self.set_function_field(function, "__name__", self.code.text(name))?;
        self.set_function_field(function, "_origin", self.code.text(&origin))?;
        match meaning.receiver().filter(|it| it.ty.has_nil()) {
            Some(receiver) => {
                self.set_function_field(function, "_receiver", address_of(receiver.expr.clone()))
            }
            None => Ok(()),
        }
    }

    /// A function, a bound method or a class as a value of the expected callable type.
    pub fn callable_value(&mut self, meaning: Meaning<'a>, expected: Option<Ty>) -> Checked<Value> {
        let signature = self.types.expected_signature(expected);
        let is_open = takes_any_parameters(&self.types, expected)
            || signature.is_none() && (self.context.in_library() || self.program.is_mixed);
        let Some((parameters, result)) =
            is_open.then(|| self.own_signature(&meaning)).flatten().or(signature)
        else {
            return self.shaped_function(meaning);
        };
        if let Meaning::Value(function @ Value { ty: Ty::Function(shape), .. }) = &meaning
            && let Some(own) = self.teach(*shape, &parameters)
            && (self.types.is_partial(result)
                || own == self.types.callable_type(&parameters, result))
        {
            return Ok(self.code.reinterpret(function.clone(), own));
        }
        let receiver = meaning.receiver().cloned().map(|receiver| self.code.hold(receiver));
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
        let function = self.code.hoist(function);
        self.identify(&function, &meaning)?;
        Ok(function)
    }

    fn own_signature(&mut self, meaning: &Meaning<'a>) -> Option<(Vec<Ty>, Ty)> {
        let Meaning::Functions { defs, receiver, .. } = meaning else { return None };
        let [def] = defs[..] else { return None };
        let function = (!self.declarer().is_template(def))
            .then(|| self.attempt(|this| this.declarer().plain_function(def)))??;
        self.infer_result(function);
        Some((
            self.functions[function].parameters[receiver.iter().len()..].to_vec(),
            self.functions[function].result,
        ))
    }

    pub fn adapt_callable(&mut self, value: Value, to: Ty) -> Checked<Value> {
        let from = value.ty;
        match self.attempt(|this| this.callable_value(Meaning::Value(value), Some(to))) {
            Some(adapted) if adapted.ty == to => Ok(adapted),
            _ => self.mismatch(from, to),
        }
    }
}

/// Whether some expected parameter is unknown, as a generic function's are at first.
fn takes_any_parameters(types: &Types, expected: Option<Ty>) -> bool {
    let parameters = types.expected_signature(expected).map_or(Vec::new(), |it| it.0);
    parameters.contains(&Ty::Unknown)
}
