//! A `def` that makes a value when it runs: one inside a function, or one with decorators.

use model::{Cell, Expr, StmtKind, TypeId};
use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning, is_literal};
use crate::errors::Checked;
use crate::reader::Reader;
use crate::scan::Scan;
use crate::types::{Ty, Value};

/// How a memoised function reaches its cache, which alone owns it: by a pointer that is not
/// counted, and so makes no cycle.
struct CacheLink {
    ty: Ty,
    cell: Cell,
    holder: Expr,
}

impl<'a> Checker<'a> {
    pub fn nested_function(&mut self, node: &'a ast::StmtFunctionDef) -> Checked<()> {
        self.declarer().check_heading(node)?;
        let parameters = self.declarer().parameter_types(node, None)?;
        let result = self.declarer().result_type(node)?;
        let ty = self.types.callable_type(&parameters, result);
        let (invoke, name) = (self.code.layout.invoker(ty), node.name.as_str());
        let is_plain = node.decorator_list.is_empty();
        let is_sole = is_plain && self.code.frame().scan.assigned.get(name) == Some(&1);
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
            this.code.frame_mut().flow.narrowed.retain(|path, _| !path.contains('.'));
            // Recursion through the variable would be a cycle.
            if is_sole {
                let itself = this.code.own_closure(ty);
                this.code.bind_fixed(name, itself);
                this.code.note_parameters(name, &node.parameters);
            }
            if let Some(link) = &link {
                let holder = this.code.capture(Value::new(link.holder.clone(), Ty::Unknown)).expr;
                let cache = Value::new(link.cell.place(this.model, holder), Ty::Unknown);
                let cache = this.code.reinterpret(cache, link.ty);
                this.code.bind_fixed(name, cache);
            }
            let arguments = this.code.closure_arguments(&parameters);
            this.define(node, arguments)
        })?;
        let mut function = self.code.hoist(function);
        self.set_function_field(&function, "__name__", self.code.text(name))?;
        for (decorator, syntax) in decorators.into_iter().rev() {
            let arguments = Arguments::of(vec![function]);
            function = self.located(syntax, |this| this.invoke(decorator, &arguments, None))?;
        }
        if let Some(CacheLink { cell, holder, .. }) = link {
            function = self.code.hold(function);
            self.code
                .assign(&Value::new(cell.place(self.model, holder), Ty::Unknown), function.clone());
        }
        self.assign_name(name, function)?;
        if is_plain {
            self.code.note_parameters(name, &node.parameters);
        }
        Ok(())
    }

    fn cache_link(&mut self, node: &'a ast::StmtFunctionDef) -> Option<CacheLink> {
        let ([decorator], name) = (&node.decorator_list[..], node.name.as_str()) else {
            return None;
        };
        let maker =
            decorator.expression.as_call_expr().map_or(&decorator.expression, |it| &it.func);
        let frame = self.code.frame();
        let is_sole = !frame.is_module
            && frame.scan.is_local(name)
            && frame.scan.assigned[name] == 1
            && !frame.scan.volatile.contains(name);
        if !is_sole || !matches!(self.names().builtin_name(maker), Some("cache" | "lru_cache")) {
            return None;
        }
        let (ty, cell) = (self.declared_type(name)?, self.code.layout.cell(TypeId::POINTER));
        let holder = self.code.scratch(self.model.counted(cell.class));
        let value = self.model.allocate_counted(cell.class, self.code.at());
        self.code.emit(StmtKind::Assign { target: holder.clone(), value });
        Some(CacheLink { ty, cell, holder })
    }

    /// The hidden variable that keeps a default value.
    fn default_name(&self, default: &ast::Expr) -> &'a str {
        self.model.text(self.model.names.intern(&format!("default${}", self.span(default).start)))
    }

    fn keep_defaults(&mut self, parameters: &'a ast::Parameters, types: &[Ty]) -> Checked<()> {
        for (parameter, &ty) in parameters.iter().zip(types) {
            if let Some(default) = parameter.default().filter(|it| !is_literal(it)) {
                let value = self.expect(default, ty)?;
                let place = self.code.unnamed_variable(ty);
                self.code.assign(&place, value);
                self.code.bind_fixed(self.default_name(default), place);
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
        let name = expr.as_name_expr().filter(|name| self.names().is_variable(&name.id))?;
        self.attempt(|this| this.variable(&name.id))?.parameters
    }

    /// A value that can be called, as a function with the expected parameters.
    pub fn as_expected_function(
        &mut self,
        expr: &'a ast::Expr,
        value: Value,
        expected: Ty,
    ) -> Checked<Value> {
        let Ty::Callable(row) = self.types.required(expected) else { return Ok(value) };
        let (parameters, result) = self.types.signature(row);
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
            (ty @ Ty::Object(_), _) if self.declarer().method_of(ty, "__call__").is_some() => {
                self.callable_value(Meaning::Value(value), Some(expected))
            }
            _ => Ok(value),
        }
    }
}
