//! Call expressions, and calling whatever a name means.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::{DefKind, Global, head};
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall, expected: Option<Ty>) -> Checked<Value> {
        if let Some(value) = self.special_call(call, expected)? {
            return Ok(value);
        }
        self.learn_parameters(&call.func, |this| this.argument_types(call));
        let mut callee = self.meaning(&call.func)?;
        if let Some(receiver) =
            callee.receiver().filter(|_| call.arguments.args.iter().any(ast::Expr::is_starred_expr))
        {
            let receiver = self.code.hold(receiver.clone());
            callee = callee.with_receiver(Some(receiver));
        }
        let mut arguments = self.arguments(&call.arguments)?;
        if let (ast::Expr::Attribute(method), Some(&Value { ty, .. })) =
            (&*call.func, callee.receiver())
        {
            if method.attr.as_str() == "update"
                && arguments.has_keywords()
                && self.types.arguments_of(ty, "dict").is_some()
            {
                let entries = self.sequence(|this| this.keyword_dict(&arguments, Some(ty)))?;
                arguments = Arguments::of(vec![entries]);
            }
            self.learn_from_use(&method.value, ty, &method.attr, &arguments);
            // `set().union(more)` has no variable to note the type in.
            if let Ty::Object(class) = ty
                && self.types.is_partial(ty)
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

    fn argument_types(&mut self, call: &'a ast::ExprCall) -> Option<Vec<Ty>> {
        call.arguments
            .args
            .iter()
            .map(|it| self.attempt(|this| this.value(it)).map(|it| it.ty))
            .collect()
    }

    /// The calls whose syntax matters, and not only their values.
    fn special_call(
        &mut self,
        call: &'a ast::ExprCall,
        expected: Option<Ty>,
    ) -> Checked<Option<Value>> {
        if let Some((name, source)) = crate::fusing::fused(call) {
            return self.reduction(name, source).map(Some);
        }
        let mode = call
            .arguments
            .find_argument_value("mode", 1)
            .and_then(|it| it.as_string_literal_expr());
        if self.names().builtin_name(&call.func) == Some("open")
            && mode.is_some_and(|it| it.value.to_str().contains(['b', '+']))
        {
            return self.unsupported("this mode", "open a text file for `r`, `w`, `a` or `x`");
        }
        match &*call.func {
            ast::Expr::Subscript(generic) => {
                let Some(Global::Template(template)) = self.names().static_meaning(&generic.value)
                else {
                    return Ok(None);
                };
                let (ty, arguments) =
                    (self.declarer().annotation(&call.func)?, self.arguments(&call.arguments)?);
                self.invoke(Meaning::Template(template), &arguments, Some(ty)).map(Some)
            }
            ast::Expr::Lambda(lambda) => {
                let Some(types) = self.argument_types(call) else { return Ok(None) };
                let ty = self.types.callable_type(&types, Ty::Unknown);
                let (function, arguments) =
                    (self.lambda(lambda, Some(ty))?, self.arguments(&call.arguments)?);
                self.call_closure(function, None, &arguments).map(Some)
            }
            ast::Expr::Attribute(method) => match method.attr.as_str() {
                "format" => {
                    let format = self
                        .attempt(|this| this.value(&method.value))
                        .filter(|it| it.ty == Ty::Str);
                    format
                        .map(|format| {
                            self.arguments(&call.arguments)
                                .and_then(|it| self.format_method(&format, &it))
                        })
                        .transpose()
                }
                "__setattr__" if self.names().builtin_name(&method.value) == Some("object") => {
                    self.force_attribute(&call.arguments.args).map(Some)
                }
                _ => self.named_tuple_method(method, call, expected),
            },
            _ => Ok(None),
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
                if self.types.has_base(class, "NamedTuple") =>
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
                if this.defs[defs[0]].kind == DefKind::Function =>
            {
                this.call_static(defs[0], kind, arguments)
            }
            Meaning::Functions { defs, receiver, is_direct } => {
                let own = receiver.as_ref().map(|receiver| receiver.ty);
                let arguments = arguments.after(receiver);
                let (function, values) =
                    this.resolve_call(&defs, &arguments, expected, !is_direct)?;
                let result = this.call_function(function, values, is_direct)?;
                let returns = this.defs[this.functions[function].def].node.returns.as_deref();
                Ok(match own.filter(|_| head(returns) == "Self") {
                    Some(Ty::Object(class) | Ty::Class(class)) => {
                        this.code.reinterpret(result, Ty::Object(class))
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
                ty if let Some(invoke) = this.types.invoke_of(ty) => {
                    this.call_pascal(&[invoke], Some(value), arguments, false)
                }
                _ => this
                    .member_of(value, "__call__")
                    .and_then(|it| this.invoke(it, arguments, expected)),
            },
        })
    }

    pub fn call_library(&mut self, name: &str, values: Vec<Value>) -> Checked<Value> {
        let callee = self.global_meaning(self.modules.builtins()[name].clone())?;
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

    pub(super) fn call_method_with(
        &mut self,
        receiver: Value,
        name: &str,
        arguments: &Arguments<'a>,
    ) -> Checked<Value> {
        match self.declarer().method_of(receiver.ty, name) {
            Some(defs) => self.invoke(Meaning::bound(defs, Some(receiver)), arguments, None),
            None => self.declarer().no_attribute(receiver.ty, name),
        }
    }
}
