//! A `def` that makes a value when it runs: one inside a function, or one with decorators.

use model::{Cell, Expr, StmtKind, TypeId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::expressions::{Arguments, Meaning, Value, is_literal};
use crate::routines::Scan;
use crate::typing::Ty;

/// How a memoised function reaches its cache, which alone owns it: by a pointer that is not
/// counted, and so makes no cycle.
struct CacheLink {
    ty: Ty,
    cell: Cell,
    holder: Expr,
}

impl<'a> Checker<'a> {
    pub fn nested_function(&mut self, node: &'a ast::StmtFunctionDef) -> Checked<()> {
        self.check_heading(node)?;
        let parameters = self.parameter_types(node, None)?;
        let result = self.result_type(node)?;
        let ty = self.callable_type(&parameters, result);
        let (invoke, name) = (self.invoker(ty), node.name.as_str());
        let is_plain = node.decorator_list.is_empty();
        let is_sole = is_plain && self.frame().scan.assigned.get(name) == Some(&1);
        if is_sole {
            self.annotate_name(name, ty)?;
        }
        let decorators = node.decorator_list.iter().map(|decorator| {
            self.meaning(&decorator.expression).map(|it| (it, &decorator.expression))
        });
        let decorators = decorators.collect::<Checked<Vec<_>>>()?;
        self.keep_defaults(&node.parameters, &parameters)?;
        let link = self.cache_link(node);
        let function = self.closure(ty, invoke, Scan::default(), |this| {
            this.frame_mut().flow.narrowed.retain(|path, _| !path.contains('.'));
            // Recursion through the variable would be a cycle.
            if let Some(closure) = this.frame().closure.as_ref().filter(|_| is_sole) {
                let itself = this.reinterpret(Value::new(closure.this(), ty), ty);
                this.bind_fixed(name, itself);
                this.note_parameters(name, &node.parameters);
            }
            if let Some(link) = &link {
                let holder = this.capture(Value::new(link.holder.clone(), Ty::Unknown)).expr;
                let cache = Value::new(link.cell.place(this.model, holder), Ty::Unknown);
                let cache = this.reinterpret(cache, link.ty);
                this.bind_fixed(name, cache);
            }
            let arguments = this.closure_arguments(&parameters);
            this.define(node, arguments)
        })?;
        let mut function = self.hoist(function);
        self.set_function_field(&function, "__name__", self.text(name))?;
        for (decorator, syntax) in decorators.into_iter().rev() {
            let arguments = Arguments::of(vec![function]);
            function = self.located(syntax, |this| this.invoke(decorator, &arguments, None))?;
        }
        if let Some(CacheLink { cell, holder, .. }) = link {
            function = self.hold(function);
            self.assign(&Value::new(cell.place(self.model, holder), Ty::Unknown), function.clone());
        }
        self.assign_name(name, function)?;
        if is_plain {
            self.note_parameters(name, &node.parameters);
        }
        Ok(())
    }

    fn cache_link(&mut self, node: &'a ast::StmtFunctionDef) -> Option<CacheLink> {
        let ([decorator], name) = (&node.decorator_list[..], node.name.as_str()) else {
            return None;
        };
        let maker =
            decorator.expression.as_call_expr().map_or(&decorator.expression, |it| &it.func);
        let frame = self.frame();
        let is_sole = !frame.is_module
            && frame.scan.is_local(name)
            && frame.scan.assigned[name] == 1
            && !frame.scan.volatile.contains(name);
        if !is_sole || !matches!(self.builtin_name(maker), Some("cache" | "lru_cache")) {
            return None;
        }
        let (ty, cell) = (self.declared_type(name)?, self.cell(TypeId::POINTER));
        let holder = self.scratch(self.model.counted(cell.class));
        let value = self.model.allocate_counted(cell.class, self.at);
        self.emit(StmtKind::Assign { target: holder.clone(), value });
        Some(CacheLink { ty, cell, holder })
    }

    /// The hidden variable that keeps a default value.
    fn default_name(&self, default: &ast::Expr) -> &'a str {
        self.model.text(self.model.names.intern(&format!("default${}", self.span(default).start)))
    }

    fn keep_defaults(&mut self, parameters: &'a ast::Parameters, types: &[Ty]) -> Checked<()> {
        for (parameter, &ty) in parameters.iter().zip(types) {
            if let Some(default) = parameter.default().filter(|it| !is_literal(it)) {
                let (value, stored) = (self.expect(default, ty)?, self.stored(ty));
                let place = Value::new(self.storage(self.frames.len() - 1, "", stored), ty);
                self.assign(&place, value);
                self.bind_fixed(self.default_name(default), place);
            }
        }
        Ok(())
    }

    pub fn nested_default(&mut self, default: &'a ast::Expr, ty: Ty) -> Checked<Value> {
        match is_literal(default) {
            true => self.expect(default, ty),
            false => self.variable(self.default_name(default)).map(|it| it.value),
        }
    }

    /// The parameters of the nested function that an expression names.
    pub fn nested_parameters(&mut self, expr: &'a ast::Expr) -> Option<&'a ast::Parameters> {
        let name = expr.as_name_expr().filter(|name| self.is_variable(&name.id))?;
        self.attempt(|this| this.variable(&name.id))?.parameters
    }

    /// A value that can be called, as a function with the expected parameters.
    pub fn as_expected_function(
        &mut self,
        expr: &'a ast::Expr,
        value: Value,
        expected: Ty,
    ) -> Checked<Value> {
        let Ty::Callable(row) = self.required(expected) else { return Ok(value) };
        let (parameters, result) = self.rows.signature(row);
        match (value.ty, self.nested_parameters(expr)) {
            (Ty::Callable(_), Some(declared)) if declared.len() != parameters.len() => self
                .function_value(
                    &parameters,
                    result,
                    vec![value],
                    Scan::default(),
                    |this, kept, given| {
                        this.sequence(|this| {
                            this.call_closure(
                                kept[0].clone(),
                                Some(declared),
                                &Arguments::of(given),
                            )
                        })
                    },
                ),
            (Ty::Class(_), _) => self.callable_value(Meaning::Value(value), Some(expected)),
            (ty @ Ty::Object(_), _) if self.method_of(ty, "__call__").is_some() => {
                self.callable_value(Meaning::Value(value), Some(expected))
            }
            _ => Ok(value),
        }
    }
}
