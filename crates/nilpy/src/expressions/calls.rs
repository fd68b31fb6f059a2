//! Calls of functions, methods and closures, and the choice of a template's type arguments.

use model::{Call, Callee, Expr, ExprKind, Lifecycle, Receiver, RoutineId, Stmt, TypeId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Context, Reported};
use crate::declarations::{DefId, DefKind, FunctionId, Global, Trait};
use crate::expressions::arguments::Binding;
use crate::expressions::{Argument, Arguments, Meaning, Value};
use crate::typing::Ty;

/// The methods that put their arguments in a builtin container.
const INSERTERS: [&str; 9] = [
    "__iadd__",
    "__setitem__",
    "add",
    "append",
    "appendleft",
    "extend",
    "insert",
    "setdefault",
    "update",
];

fn head(annotation: Option<&ast::Expr>) -> &str {
    let name = annotation.map(|it| it.as_subscript_expr().map_or(it, |subscript| &subscript.value));
    name.and_then(ast::Expr::as_name_expr).map_or("", |name| name.id.as_str())
}

/// Whether a library parameter has whatever type its argument has.
fn takes_any(parameter: ast::AnyParameterRef) -> bool {
    parameter.annotation().is_none() || head(parameter.annotation()) == "_Each"
}

impl<'a> Checker<'a> {
    pub fn call(&mut self, call: &'a ast::ExprCall, expected: Option<Ty>) -> Checked<Value> {
        if let Some(subscript) = call.func.as_subscript_expr()
            && let Some(Global::Template(template)) = self.static_meaning(&subscript.value)
        {
            let (ty, arguments) = (self.annotation(&call.func)?, self.arguments(&call.arguments)?);
            return self.invoke(Meaning::Template(template), &arguments, Some(ty));
        }
        if let Some(method) =
            call.func.as_attribute_expr().filter(|it| it.attr.as_str() == "format")
            && let Some(format) =
                self.attempt(|this| this.value(&method.value)).filter(|it| it.ty == Ty::Str)
        {
            return self.arguments(&call.arguments).and_then(|it| self.format_method(&format, &it));
        }
        if let Some(method) = call.func.as_attribute_expr()
            && let Some(call) = self.named_tuple_method(method, call, expected)?
        {
            return Ok(call);
        }
        let argument_types = |this: &mut Self| {
            let values = call.arguments.args.iter().map(|it| this.attempt(|this| this.value(it)));
            values.map(|value| value.map(|it| it.ty)).collect::<Option<Vec<Ty>>>()
        };
        self.learn_parameters(&call.func, argument_types);
        if let ast::Expr::Lambda(lambda) = &*call.func
            && let Some(types) = argument_types(self)
        {
            let ty = self.callable_type(&types, Ty::Unknown);
            let (function, arguments) =
                (self.lambda(lambda, Some(ty))?, self.arguments(&call.arguments)?);
            return self.call_closure(function, None, &arguments);
        }
        let mut callee = self.meaning(&call.func)?;
        if let Some(receiver) =
            callee.receiver().filter(|_| call.arguments.args.iter().any(ast::Expr::is_starred_expr))
        {
            let receiver = self.hold(receiver.clone());
            callee = callee.with_receiver(Some(receiver));
        }
        let mode = call
            .arguments
            .find_argument_value("mode", 1)
            .and_then(|it| it.as_string_literal_expr());
        if self.builtin_name(&call.func) == Some("open")
            && mode.is_some_and(|it| it.value.to_str().contains(['b', '+']))
        {
            return self.unsupported("this mode", "open a text file for `r`, `w`, `a` or `x`");
        }
        let arguments = self.arguments(&call.arguments)?;
        if let (ast::Expr::Attribute(method), Some(receiver)) = (&*call.func, callee.receiver()) {
            self.learn_from_use(&method.value, receiver.ty, &method.attr, &arguments);
            // `set().union(more)` has no variable to note the type in.
            if let Ty::Object(class) = receiver.ty
                && self.is_partial(receiver.ty)
                && let Some(learnt) = self.learnt_class(class, &method.attr, &arguments)
                && let Some(again) =
                    self.attempt(|this| this.expect(&method.value, Ty::Object(learnt)))
            {
                callee = self.member_of(again, &method.attr)?;
            }
        }
        match (self.nested_parameters(&call.func), callee) {
            (Some(parameters), Meaning::Value(closure)) => {
                self.call_closure(closure, Some(parameters), &arguments)
            }
            (_, callee) => self.invoke(callee, &arguments, expected),
        }
    }

    fn named_tuple_method(
        &mut self,
        method: &'a ast::ExprAttribute,
        call: &'a ast::ExprCall,
        expected: Option<Ty>,
    ) -> Checked<Option<Value>> {
        let name = method.attr.as_str();
        let owner = ["_replace", "_asdict"].contains(&name).then(|| self.value(&method.value));
        match owner.transpose()? {
            Some(owner @ Value { ty: Ty::Object(class), .. })
                if self.has_base(class, "NamedTuple") =>
            {
                let arguments = self.arguments(&call.arguments)?;
                match name {
                    "_replace" => self.replace_fields_of(owner, &arguments).map(Some),
                    _ => self.fields_as_dict(owner, expected).map(Some),
                }
            }
            _ => Ok(None),
        }
    }

    pub fn invoke(
        &mut self,
        callee: Meaning<'a>,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        self.sequence(|this| match callee {
            Meaning::Functions { defs, receiver: Some(kind), .. }
                if this[defs[0]].kind == DefKind::Function =>
            {
                this.call_static(defs[0], kind, arguments)
            }
            Meaning::Functions { defs, receiver, is_direct } => {
                let own = receiver.as_ref().map(|receiver| receiver.ty);
                let arguments = arguments.after(receiver);
                let (function, values) =
                    this.resolve_call(&defs, &arguments, expected, !is_direct)?;
                let result = this.call_function(function, values, is_direct)?;
                let returns = this[this[function].def].node.returns.as_deref();
                Ok(match own.filter(|_| head(returns) == "Self") {
                    Some(Ty::Object(class) | Ty::Class(class)) => {
                        this.reinterpret(result, Ty::Object(class))
                    }
                    _ => result,
                })
            }
            Meaning::Routines { routines, receiver, is_direct } => {
                this.call_pascal(&routines, receiver, arguments, is_direct)
            }
            Meaning::Template(template) => this.call_template(template, arguments, expected),
            Meaning::Form(name) => this.builtin_form(name, arguments, expected),
            Meaning::Module(_) => this.error("a module cannot be called"),
            Meaning::Value(value) => match value.ty {
                Ty::Callable(_) => this.call_closure(value, None, arguments),
                Ty::Class(class) => this.construct(class, value, arguments),
                _ => this
                    .member_of(value, "__call__")
                    .and_then(|it| this.invoke(it, arguments, expected)),
            },
        })
    }

    pub fn call_library(&mut self, name: &str, values: Vec<Value>) -> Checked<Value> {
        let callee = self.global_meaning(self.builtins[name].clone())?;
        self.invoke(callee, &Arguments::of(values), None)
    }

    pub fn call_method(
        &mut self,
        receiver: Value,
        name: &str,
        values: Vec<Value>,
    ) -> Checked<Value> {
        self.call_method_with(receiver, name, &Arguments::of(values))
    }

    pub fn call_method_with(
        &mut self,
        receiver: Value,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        match self.method_of(receiver.ty, name) {
            Some(defs) => self.invoke(Meaning::bound(defs, Some(receiver)), arguments, None),
            None => self.no_attribute(receiver.ty, name),
        }
    }

    pub fn is_template(&self, def: DefId) -> bool {
        let node = self[def].node;
        let mut parameters =
            node.parameters.iter().skip(usize::from(self[def].kind != DefKind::Function));
        !self[def].type_parameters.is_empty()
            || self.is_library(self[def].module) && parameters.any(takes_any)
    }

    /// The first overload that takes the arguments, and a value for each of its parameters.
    pub fn resolve_call(
        &mut self,
        defs: &[DefId],
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
        dispatches: bool,
    ) -> Checked<(FunctionId, Vec<Value>)> {
        let parameters = &self[defs[0]].node.parameters;
        let is_fixed = defs.len() == 1 && parameters.iter().all(|it| !it.is_variadic());
        let required = parameters.iter().take_while(|it| it.default().is_none()).count();
        let all = parameters.posonlyargs.len() + parameters.args.len();
        let is_exact = is_fixed && required >= all && !arguments.has_keywords();
        let arguments = &self.spread_over(arguments, if is_exact { all } else { 0 })?;
        let fitting: Vec<_> = defs
            .iter()
            .copied()
            .filter(|&def| arguments.bind(&self[def].node.parameters).is_ok())
            .collect();
        if fitting.len() > 1
            && let Some(found) = fitting.iter().find_map(|&def| {
                self.attempt(|this| this.apply(def, arguments, expected, dispatches))
            })
        {
            return Ok(found);
        }
        self.apply(*fitting.first().unwrap_or(&defs[0]), arguments, expected, dispatches)
    }

    fn bindings(
        &mut self,
        name: &str,
        parameters: &'a ast::Parameters,
        arguments: &Arguments<'a>,
    ) -> Checked<Vec<Binding<'a>>> {
        arguments.bind(parameters).or_else(|reason| {
            self.error(format!("`{}` {reason}", name.trim_start_matches("_new_")))
        })
    }

    fn apply(
        &mut self,
        def: DefId,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
        dispatches: bool,
    ) -> Checked<(FunctionId, Vec<Value>)> {
        let node = self[def].node;
        let bindings = self.bindings(&node.name, &node.parameters, arguments)?;
        let mut arguments = arguments.clone();
        let function = match self.is_template(def) {
            true => self.specialize(def, &bindings, &mut arguments, expected)?,
            false if self.is_library(self[def].module) => self.plain_function(def)?,
            false => {
                let plain = self.attempt(|this| this.plain_function(def)).ok_or(Reported)?;
                self.for_sequences(plain, &bindings, &arguments)?
            }
        };
        let is_library = self.is_library(self[def].module);
        let mut values = Vec::new();
        for ((binding, parameter), ty) in
            bindings.iter().zip(node.parameters.iter()).zip(self[function].parameters.clone())
        {
            let value = match binding {
                // The library's functions compute with their numbers, and never show them.
                Binding::Given(index)
                    if is_library && matches!(head(parameter.annotation()), "int" | "float") =>
                {
                    let value = self.argument(&arguments.0[*index].1, None)?;
                    let value = self.as_number(value).and_then(|it| self.plain_float(it))?;
                    let value = self.promote(value, ty);
                    self.coerce(value, ty)?
                }
                Binding::Given(index) => self.expect_argument(&arguments.0[*index].1, ty)?,
                Binding::Rest(rest) => self.rest_arguments(&arguments, rest, ty)?,
                Binding::Default(default)
                    if dispatches && !is_library && self[def].kind == DefKind::Method =>
                {
                    values[0] = self.hold(Value::clone(&values[0]));
                    let own = self.default_value(def, default, ty)?;
                    self.dispatched_default(def, &values[0], values.len(), own)?
                }
                Binding::Default(default) => self.default_value(def, default, ty)?,
            };
            values.push(value);
        }
        let borrows_briefly =
            [Trait::Inline, Trait::Pure, Trait::Place].iter().any(|&it| self[def].has(it));
        Ok((function, self.in_source_order(values, &bindings, !borrows_briefly)))
    }

    /// `Sequence[T]` means a list, but a function is checked again for a tuple, a str or a range.
    fn for_sequences(
        &mut self,
        plain: FunctionId,
        bindings: &[Binding],
        arguments: &Arguments<'a>,
    ) -> Checked<FunctionId> {
        let (def, mut types) = (self[plain].def, self[plain].parameters.clone());
        for ((parameter, binding), ty) in
            self[def].node.parameters.iter().zip(bindings).zip(&mut types)
        {
            if let (Binding::Given(index), "Sequence" | "Collection") =
                (binding, head(parameter.annotation()))
                && self[def].kind == DefKind::Function
                && let Argument::Syntax(argument) = arguments.0[*index].1
                && !argument.is_list_expr()
                && !argument.is_list_comp_expr()
                && let Some(given) = self.type_of(argument).map(|it| self.required(it))
                && let Some(item) = self.attempt(|this| this.item_type(given))
                && !self.is_partial(item)
                && self.components(*ty).first().is_some_and(|&wanted| self.fits(item, wanted))
            {
                *ty = if matches!(given, Ty::Tuple(_)) {
                    self.builtin_type("tuple", &[item])?
                } else {
                    given
                };
            }
        }
        if types == self[plain].parameters {
            return Ok(plain);
        }
        self.add_function(def, self[plain].context.clone(), types.clone(), types)
    }

    fn in_source_order(
        &mut self,
        values: Vec<Value>,
        bindings: &[Binding],
        pin: bool,
    ) -> Vec<Value> {
        let mut numbered: Vec<_> = values.into_iter().enumerate().collect();
        numbered.sort_by_key(|(place, _)| match &bindings[*place] {
            Binding::Given(index) => *index,
            Binding::Rest(rest) => rest.first().copied().unwrap_or(usize::MAX),
            Binding::Default(_) => usize::MAX,
        });
        let (places, mut values): (Vec<_>, Vec<_>) = numbered.into_iter().unzip();
        self.order(&mut values, pin);
        let mut numbered: Vec<_> = places.into_iter().zip(values).collect();
        numbered.sort_by_key(|(place, _)| *place);
        numbered.into_iter().map(|(_, value)| value).collect()
    }

    fn unify_in(&mut self, context: &mut Context<'a>, pattern: &'a ast::Expr, ty: Ty) {
        *context = self.within(context.clone(), |this| {
            this.unify(pattern, ty);
            this.context.clone()
        });
    }

    /// Checks the arguments, functions last, and binds the type parameters in `context` to suit.
    pub fn infer_bindings(
        &mut self,
        def: DefId,
        context: &mut Context<'a>,
        bindings: &[Binding<'a>],
        arguments: &mut Arguments<'a>,
    ) -> Checked<Vec<Option<Ty>>> {
        let mut parameters: Vec<_> = self[def].node.parameters.iter().enumerate().collect();
        parameters.sort_by_key(|(_, parameter)| head(parameter.annotation()) == "Callable");
        let mut types = vec![None; bindings.len()];
        for (place, parameter) in parameters {
            if let (Binding::Rest(rest), Some(pattern)) = (&bindings[place], parameter.annotation())
            {
                for &index in rest {
                    let ty = match &arguments.0[index].1 {
                        Argument::Spread(items) => self.item_type(items.ty)?,
                        argument => self.argument(argument, None)?.ty,
                    };
                    self.unify_in(context, pattern, ty);
                }
            }
            let Binding::Given(index) = bindings[place] else { continue };
            let annotation = parameter.annotation().filter(|_| !takes_any(parameter));
            let wanted = annotation
                .map(|it| self.within(context.clone(), |this| this.annotation(it)))
                .transpose()?;
            let value = self.argument(&arguments.0[index].1, wanted)?;
            parameter
                .annotation()
                .into_iter()
                .for_each(|pattern| self.unify_in(context, pattern, value.ty));
            types[place] = Some(value.ty);
            // An empty display is checked again, once its type is known.
            let is_container = matches!(value.ty, Ty::Object(_))
                && matches!(arguments.0[index].1, Argument::Syntax(it) if crate::routines::path_of(it).is_some());
            if !self.is_partial(value.ty) && !is_container || annotation.is_none() {
                arguments.0[index].1 = Argument::Value(value);
            }
        }
        Ok(types)
    }

    fn specialize(
        &mut self,
        def: DefId,
        bindings: &[Binding<'a>],
        arguments: &mut Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<FunctionId> {
        let (node, mut context) = (self[def].node, self.def_context(def));
        let inherited =
            context.bindings[..context.bindings.len() - self[def].type_parameters.len()].to_vec();
        if let Some((returns, expected)) =
            node.returns.as_deref().zip(expected.map(|ty| self.required(ty)))
            && match expected {
                Ty::Object(class) => self[class].name == head(Some(returns)),
                _ => matches!(expected, Ty::Callable(_)) && head(Some(returns)) == "Callable",
            }
        {
            self.unify_in(&mut context, returns, expected);
        }
        let given = self.infer_bindings(def, &mut context, bindings, arguments)?;
        context.bindings[..inherited.len()].copy_from_slice(&inherited);
        let mut types: Vec<Ty> = self.receiver_type(def).into_iter().collect();
        for (parameter, given) in node.parameters.iter().zip(given).skip(types.len()) {
            types.push(
                self.within(context.clone(), |this| this.specialized_type(parameter, given))?,
            );
        }
        let key = context.bindings[inherited.len()..]
            .iter()
            .map(|&(_, ty)| ty)
            .chain(types.clone())
            .collect();
        self.add_function(def, context, types, key)
    }

    fn specialized_type(
        &mut self,
        parameter: ast::AnyParameterRef<'a>,
        given: Option<Ty>,
    ) -> Checked<Ty> {
        let given = given.unwrap_or(Ty::None);
        match parameter.annotation() {
            Some(ast::Expr::Subscript(each)) if takes_any(parameter) => {
                let (item, wanted) = (self.item_type(given)?, self.annotation(&each.slice)?);
                if self.fits(item, wanted) { Ok(given) } else { self.mismatch(item, wanted) }
            }
            Some(ast::Expr::Starred(pack)) => self.annotation(&pack.value),
            Some(annotation) if parameter.is_variadic() => {
                self.annotation(annotation).and_then(|item| self.builtin_type("tuple", &[item]))
            }
            Some(annotation) => self.annotation(annotation),
            None if self.in_library() => Ok(given),
            None => self.error(format!("parameter `{}` needs a type annotation", parameter.name())),
        }
    }

    /// Lets the arguments of a container's method say what the container holds.
    pub fn learn_from_use(
        &mut self,
        place: &'a ast::Expr,
        ty: Ty,
        method: &str,
        arguments: &Arguments<'a>,
    ) {
        let Ty::Object(class) = ty else { return };
        let may_widen = self.is_partial(ty) || self.is_final(class) && INSERTERS.contains(&method);
        if self.inference.is_running
            && may_widen
            && let Some(learnt) = self.learnt_class(class, method, arguments)
        {
            self.refine(place, Ty::Object(learnt));
        }
    }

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
