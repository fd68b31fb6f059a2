//! Making and calling the functions whose signatures are inferred: see [`Shapes`](crate::tables::Shapes).

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments, Binding, Meaning, is_literal};
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::scan::Scan;
use crate::tables::{Shape, Site, Slot};
use crate::types::{ShapeId, Ty, Value};

impl<'a> Checker<'a> {
    /// The shape of the function that is made here.
    pub(super) fn shape_here(&mut self, shape: Shape<'a>) -> ShapeId {
        self.inference.shapes.at(Site(self.code.at(), self.code.frame().key.1), shape)
    }

    /// A closure whose code is what `define` makes of its arguments. Until something calls it, it
    /// has none.
    pub(super) fn shaped(
        &mut self,
        shape: ShapeId,
        scan: Scan<'a>,
        define: impl FnOnce(&mut Self, Vec<Value>) -> Checked<()>,
    ) -> Checked<Value> {
        let ty = self.declarer().signature_of(shape);
        let (parameters, _) = self.types.expected_signature(Some(ty)).ok_or(Reported)?;
        let is_uncalled = matches!(self.inference.shapes.get(shape), Shape::Uncalled)
            || parameters.contains(&Ty::Unknown);
        let invoke = self.code.layout.invoker(ty);
        let closure = self.closure(ty, invoke, scan, |this| {
            this.code.frame_mut().result_slot = Some(Slot::Outcome(shape));
            let arguments = this.code.closure_arguments(&parameters);
            if is_uncalled { this.unreachable() } else { define(this, arguments) }
        })?;
        let closure = self.code.hoist(closure);
        Ok(self.code.reinterpret(closure, Ty::Function(shape)))
    }

    /// The parameters that its calls leave out keep their defaults, as in `lambda x, i=i: x * i`.
    pub(super) fn shaped_lambda(&mut self, lambda: &'a ast::ExprLambda) -> Checked<Value> {
        let declared: Vec<_> = lambda.parameters.iter().flat_map(|list| list.iter()).collect();
        let shape = self.shape_here(match lambda.parameters.as_deref() {
            _ if declared.iter().any(|it| it.default().is_some_and(|it| !is_literal(it))) => {
                Shape::Uncalled
            }
            Some(parameters) => Shape::Declared(parameters, None),
            None => Shape::Called(Vec::new()),
        });
        let (called, mut kept) = (self.inference.shapes.get(shape).clone(), Vec::new());
        for parameter in declared.iter().skip(called.arity()) {
            match parameter.default() {
                Some(default) => kept.push(self.value(default)?),
                None if matches!(called, Shape::Uncalled) => {}
                None => {
                    return self
                        .error(format!("this lambda is called without `{}`", parameter.name()));
                }
            }
        }
        if called.arity() > declared.len()
            || matches!(&called, Shape::Called(it) if it.iter().any(Option::is_some))
        {
            return self.unsupported("the way in which this lambda is called", "use `def`");
        }
        self.shaped(shape, Scan::of_expression(&lambda.body), |this, mut arguments| {
            let count = arguments.len();
            arguments.extend(kept.into_iter().map(|value| this.code.capture(value)));
            for (index, (parameter, value)) in declared.iter().zip(arguments).enumerate() {
                this.note_type(parameter.name(), value.ty);
                this.bind_parameter(
                    parameter.name(),
                    value,
                    (index < count).then_some(Slot::Parameter(shape, index)),
                )?;
            }
            this.value_as(&lambda.body, Some(this.code.frame().result))
                .and_then(|it| this.return_value(it))
        })
    }

    /// A function, a method or a class as a value. It passes its arguments on.
    pub(super) fn shaped_function(&mut self, meaning: Meaning<'a>) -> Checked<Value> {
        let shape = self.shape_here(match &meaning {
            Meaning::Functions { defs, receiver: None, .. }
                if !self.defs[defs[0]].module.is_library() =>
            {
                Shape::Declared(&self.defs[defs[0]].node.parameters, Some(defs[0]))
            }
            _ => Shape::Uncalled,
        });
        let receiver = meaning.receiver().cloned().map(|receiver| self.code.hold(receiver));
        let (meaning, called) =
            (meaning.with_receiver(receiver.clone()), self.inference.shapes.get(shape).clone());
        let function = self.shaped(shape, Scan::default(), |this, values| {
            (0..values.len())
                .for_each(|index| this.inference.note_read(Slot::Parameter(shape, index)));
            let meaning = meaning.clone().with_receiver(receiver.map(|it| this.code.capture(it)));
            let arguments = this.passed_on(&called, values);
            let expected = Some(this.code.frame().result).filter(|&it| it != Ty::Unknown);
            this.invoke(meaning, &arguments, expected).and_then(|it| this.return_value(it))
        })?;
        self.identify(&function, &meaning).map(|()| function)
    }

    fn passed_on(&mut self, shape: &Shape<'a>, values: Vec<Value>) -> Arguments<'a> {
        let parameters = match shape {
            Shape::Declared(parameters, _) => parameters,
            Shape::Called(keywords) => {
                return Arguments(
                    keywords.iter().copied().zip(values.into_iter().map(Argument::Value)).collect(),
                );
            }
            Shape::Uncalled => return Arguments::default(),
        };
        let (by_position, mut arguments) =
            (parameters.posonlyargs.len() + parameters.args.len(), Vec::new());
        for (index, (parameter, value)) in parameters.iter().zip(values).enumerate() {
            match (parameter.is_variadic(), value.ty) {
                (false, _) => arguments.push((
                    (index >= by_position).then(|| parameter.name().as_str()),
                    Argument::Value(value),
                )),
                (true, Ty::Tuple(_)) => {
                    arguments.extend(Arguments::of(self.code.tuple_parts(value)).0)
                }
                (true, ty) if self.types.container(ty) == Some("dict") => {
                    arguments.push((None, Argument::Mapping(value)))
                }
                (true, _) => arguments.push((None, Argument::Spread(value))),
            }
        }
        Arguments(arguments)
    }

    /// Notes a call with arguments of these types. Gives the signature, if it takes exactly those.
    pub(super) fn teach(&mut self, shape: ShapeId, types: &[Ty]) -> Option<Ty> {
        let is_plain = match self.inference.shapes.get(shape) {
            Shape::Declared(it, _) => {
                it.posonlyargs.len() + it.args.len() == types.len() && it.len() == types.len()
            }
            Shape::Called(keywords) => *keywords == vec![None; types.len()],
            Shape::Uncalled => false,
        };
        let leader = Some(self.inference.shapes.leader(shape)).filter(|_| is_plain)?;
        let own = types
            .iter()
            .enumerate()
            .map(|(index, &ty)| self.declarer().widen_slot(Slot::Parameter(leader, index), ty));
        (own.collect::<Vec<_>>() == types).then(|| self.declarer().signature_of(shape))
    }

    pub fn call_shaped(
        &mut self,
        function: Value,
        shape: ShapeId,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        let (shape, function) = (self.inference.shapes.leader(shape), self.code.hold(function));
        let signature = self.declarer().signature_of(shape);
        let (known, _) = self.types.expected_signature(Some(signature)).ok_or(Reported)?;
        let (values, bindings) = match self.inference.shapes.get(shape).clone() {
            Shape::Declared(parameters, def) => {
                if let Some(failure) = self.miscount(
                    def.map_or("function", |it| self.defs[it].name()),
                    parameters,
                    arguments,
                )? {
                    return Ok(failure);
                }
                self.parameter_values(
                    "this function",
                    parameters,
                    arguments,
                    &known,
                    |this, default, hint| match def {
                        Some(def) => this.default_value(def, default, hint),
                        None => this.nested_default(&function, parameters, default, hint),
                    },
                )?
            }
            _ => self.values_as_called(shape, arguments, &known)?,
        };
        for (index, value) in values.iter().enumerate() {
            self.declarer().widen_slot(Slot::Parameter(shape, index), value.ty);
        }
        let signature = self.declarer().signature_of(shape);
        let values = values.into_iter().zip(self.types.components(signature));
        let values = values
            .map(|(value, ty)| self.fit_as("the parameter", value, ty))
            .collect::<Checked<_>>()?;
        self.inference.note_read(Slot::Outcome(self.inference.shapes.leader(shape)));
        let closure = self.code.reinterpret(function, signature);
        Ok(self.call_invoker(closure, values, &bindings))
    }

    fn values_as_called(
        &mut self,
        shape: ShapeId,
        arguments: &Arguments<'a>,
        known: &[Ty],
    ) -> Checked<(Vec<Value>, Vec<Binding<'a>>)> {
        let arguments = self.spread_over(arguments, known.len())?;
        let keywords: Vec<_> = arguments.0.iter().map(|it| it.0).collect();
        let values = arguments
            .0
            .iter()
            .enumerate()
            .map(|(index, it)| self.argument(&it.1, known.get(index).copied()));
        let values = values.collect::<Checked<Vec<_>>>()?;
        if self.inference.is_running() && self.inference.shapes.note_call(shape, keywords.clone()) {
            self.inference.note_change();
        }
        if !matches!(self.inference.shapes.get(shape), Shape::Called(first) if *first == keywords) {
            return self.unsupported(
                "calling one function value with different sets of arguments",
                "pass the same ones each time, or wrap it in a `def`",
            );
        }
        Ok((values, (0..keywords.len()).map(Binding::Given).collect()))
    }
}
