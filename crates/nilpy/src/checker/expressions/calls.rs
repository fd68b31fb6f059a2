//! Call expressions, and calling whatever a name means.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::own_calls::Choice;
use crate::checker::expressions::{Arguments, Meaning};
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::rewriting::written;
use crate::tables::{DefId, DefKind, Global, head};
use crate::types::{Ty, Types, Value};

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, call: &'a ast::ExprCall, expected: Option<Ty>) -> Checked<Value> {
        if let Some(value) = self.special_call(call, expected)? {
            return Ok(value);
        }
        let callee = self.meaning(&call.func)?;
        let receiver = callee.receiver().cloned();
        if let Some(dead) = receiver.as_ref().filter(|it| it.ty == Ty::Unknown) {
            return Ok(dead.clone());
        }
        let result = self.unless_dead(receiver, &call.arguments, |this| {
            this.sequence(|this| this.call_with(call, callee, expected))
        })?;
        let is_hash =
            call.func.as_attribute_expr().is_some_and(|it| it.attr.as_str() == "__hash__");
        Ok(if is_hash { self.hash_as_int(result) } else { result })
    }

    fn call_with(
        &mut self,
        call: &'a ast::ExprCall,
        mut callee: Meaning<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let is_spread = call.arguments.args.iter().any(ast::Expr::is_starred_expr)
            || call.arguments.keywords.iter().any(|it| it.arg.is_none());
        if let Some(receiver) = callee.receiver().filter(|_| is_spread) {
            let receiver = self.code.hold(receiver.clone());
            callee = callee.with_receiver(Some(receiver));
        }
        let mut arguments = self.arguments(&call.arguments)?;
        if let (ast::Expr::Attribute(method), Meaning::Functions { receiver: Some(receiver), .. }) =
            (&*call.func, callee.clone())
        {
            let ty = receiver.ty;
            if method.attr.as_str() == "update"
                && arguments.has_keywords()
                && self.types.arguments_of(ty, "dict").is_some()
            {
                let entries = self.sequence(|this| this.keyword_dict(&arguments, Some(ty)))?;
                arguments = Arguments::of(vec![entries]);
            }
            if self.learn_from_use(&receiver, &method.attr, &arguments) {
                callee = self.meaning(&call.func)?;
            // `set().union(more)` has no variable to note the type in.
            } else if let Ty::Object(class) = ty
                && self.types.is_partial(ty)
                && let Some(learnt) = self.learnt_class(class, &method.attr, &arguments)
                && let Some(again) =
                    self.attempt(|this| this.expect(&method.value, Ty::Object(learnt)))
            {
                callee = self.member_of(again, &method.attr)?;
            }
        }
        self.invoke(callee, &arguments, expected)
    }

    /// The calls whose syntax matters, and not only their values.
    fn special_call(
        &mut self,
        call: &'a ast::ExprCall,
        expected: Option<Ty>,
    ) -> Checked<Option<Value>> {
        if let Some((name, source)) = crate::rewriting::fused(call) {
            return self.reduction(name, source).map(Some);
        }
        let mode = call
            .arguments
            .find_argument_value("mode", 1)
            .and_then(|it| it.as_string_literal_expr());
        if self.names().builtin_name(&call.func) == Some("open")
            && let Some(mode) = mode.map(|it| it.value.to_str())
        {
            if mode.contains('+') {
                return self.unsupported("this mode", "open a file for `r`, `w`, `a` or `x`");
            } else if mode.contains('b') {
                return self
                    .arguments(&call.arguments)
                    .and_then(|it| self.forward("_open_binary", &it, None))
                    .map(Some);
            }
        }
        match &*call.func {
            ast::Expr::Subscript(generic) => {
                let Some(Global::Template(template)) = self.names().static_meaning(&generic.value)
                else {
                    return Ok(None);
                };
                let (ty, arguments) =
                    (self.declarer().hint(&call.func)?, self.arguments(&call.arguments)?);
                self.invoke(Meaning::Template(template), &arguments, Some(ty)).map(Some)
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
            Meaning::Functions { defs, receiver: Some(receiver), is_direct: false }
                if !this.overrides(defs[0], receiver.ty).is_empty() =>
            {
                this.call_overridable(defs[0], receiver, arguments)
            }
            Meaning::Functions { defs, receiver, is_direct } => {
                let choice = if is_direct || receiver.is_none() {
                    Choice::Any
                } else {
                    this.choice_for(defs[0])
                };
                this.call_def(&defs, receiver, arguments, expected, choice)
            }
            Meaning::Routines { routines, receiver, is_direct } => {
                this.call_pascal(&routines, receiver, arguments, is_direct)
            }
            Meaning::Template(template) => this.call_template(template, arguments, expected),
            Meaning::Form(name) => this.builtin_form(name, arguments, expected),
            Meaning::Module(_) => this.error("a module cannot be called"),
            Meaning::Dynamic { owner, name } => {
                let (owner, arguments) = (this.code.hold(owner), &this.held_arguments(arguments)?);
                this.with_attribute(owner, name, |this, it| {
                    this.member_of(it, name).and_then(|it| this.invoke(it, arguments, None))
                })
            }
            Meaning::Value(value) => this.call_value(value, arguments, expected),
        })
    }

    fn call_value(
        &mut self,
        callee: Value,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        const MESSAGE: &str = "'{}' object is not callable";
        let callee = self.present_for(callee, MESSAGE)?;
        match callee.ty {
            Ty::Callable(_) => self.call_closure(callee, arguments),
            Ty::Function(shape) => self.call_shaped(callee, shape, arguments),
            Ty::Class(class) => self.construct(class, callee, arguments),
            ty if let Some(invoke) = self.types.invoke_of(ty) => {
                self.call_pascal(&[invoke], Some(callee), arguments, false)
            }
            ty if self.is_dynamic(ty, "__call__") => {
                let (callee, arguments) =
                    (self.code.hold(callee), &self.held_arguments(arguments)?);
                self.dynamically(callee, "__call__", MESSAGE, |this, it| {
                    this.call_value(it, arguments, None)
                })
            }
            ty => {
                let verdict = |types: &Types| Failure::about(types, ty, MESSAGE);
                match self.or_raise(std::slice::from_ref(&callee), verdict, |this| {
                    this.member_of(callee.clone(), "__call__")
                })? {
                    Meaning::Value(dead) if dead.ty == Ty::Unknown => Ok(dead),
                    method => self.invoke(method, arguments, expected),
                }
            }
        }
    }

    /// With [`Choice::Plain`] the call is virtual, if the function is.
    pub(super) fn call_def(
        &mut self,
        defs: &[DefId],
        receiver: Option<Value>,
        arguments: &Arguments<'a>,
        expected: Option<Ty>,
        choice: Choice,
    ) -> Checked<Value> {
        let (own, arguments) =
            (receiver.as_ref().map(|receiver| receiver.ty), arguments.after(receiver));
        if let Some(failure) = self.miscount_of(defs[0], &arguments)? {
            return Ok(failure);
        }
        let (function, values) = self.resolve_call(defs, &arguments, expected, choice)?;
        let result = self.call_function(function, values, choice == Choice::Any)?;
        let returns = self.defs[self.functions[function].def].node.returns.as_deref();
        Ok(match (own.filter(|_| head(returns) == "Self"), result.ty) {
            (Some(Ty::Object(class) | Ty::Class(class)), Ty::Object(_))
                if self.may_be(&result, Ty::Object(class)) =>
            {
                self.demand(result, Ty::Object(class))?
            }
            _ => result,
        })
    }

    pub(super) fn miscount_of(
        &mut self,
        def: DefId,
        arguments: &Arguments<'a>,
    ) -> Checked<Option<Value>> {
        let def = &self.defs[def];
        let owner =
            def.class.map_or(String::new(), |it| format!("{}.", written(self.types[it].name)));
        if def.module.is_bundled() {
            Ok(None)
        } else {
            self.miscount(&(owner + written(def.name())), &def.node.parameters, arguments)
        }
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
            None if receiver.ty == Ty::Unknown => Ok(receiver),
            None if self.is_dynamic(receiver.ty, name) => {
                let name = self.model.text(self.model.names.intern(name));
                self.invoke(Meaning::Dynamic { owner: receiver, name }, arguments, None)
            }
            None => self.declarer().no_attribute(receiver.ty, name),
        }
    }
}
