//! A `def` that makes a value when it runs: one inside a function, or one with decorators.

use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::checker::Checker;
use crate::checker::expressions::{Arguments, Meaning, is_literal};
use crate::context::Context;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::scan::Scan;
use crate::tables::{Shape, Slot};
use crate::types::{ShapeId, Ty, Value};

impl<'a> Checker<'a> {
    pub fn nested_function(&mut self, node: &'a ast::StmtFunctionDef) -> Checked<()> {
        self.declarer().check_heading(node)?;
        let decorators = node
            .decorator_list
            .iter()
            .map(|it| self.meaning(&it.expression).map(|meaning| (meaning, it)));
        let decorators = decorators.collect::<Checked<Vec<_>>>()?;
        let (shape, name) = (self.hinted_shape(node)?, node.name.as_str());
        let is_sole =
            decorators.is_empty() && self.code.frame().scan.assigned.get(name) == Some(&1);
        self.keep_defaults(&node.parameters)?;
        let mut function = self.shaped(shape, Scan::default(), |this, arguments| {
            this.code.frame_mut().flow.narrowed.clear();
            // Recursion through the variable would make a cycle.
            if is_sole {
                let itself = this.code.own_closure(Ty::Function(shape));
                this.code.bind_fixed(name, itself, None);
            }
            this.define(node, arguments, |index| Some(Slot::Parameter(shape, index)))
        })?;
        self.set_function_field(&function, "__name__", self.code.text(name))?;
        for (decorator, syntax) in decorators.into_iter().rev() {
            let arguments = Arguments::of(vec![function]);
            function = self.located(syntax, |this| this.invoke(decorator, &arguments, None))?;
        }
        self.assign_name(name, function)
    }

    fn hinted_shape(&mut self, node: &'a ast::StmtFunctionDef) -> Checked<ShapeId> {
        let (shape, is_loose) =
            (self.shape_here(Shape::Declared(&node.parameters, None)), self.is_loose());
        let (hints, result) = (
            self.declarer().parameter_types(node, None)?,
            self.declarer().result_type(node, is_loose)?,
        );
        for (index, hint) in hints.into_iter().enumerate().filter(|_| !is_loose) {
            if !self.types.is_partial(hint) {
                self.declarer().widen_slot(Slot::Parameter(shape, index), hint);
            }
        }
        self.declarer().widen_slot(Slot::Outcome(shape), result);
        Ok(shape)
    }

    /// The hidden variable that keeps a default value.
    fn default_name(&self, default: &ast::Expr) -> &'a str {
        let place = u32::from(default.range().start());
        self.model.text(self.model.names.intern(&format!("default${place}")))
    }

    fn keep_defaults(&mut self, parameters: &'a ast::Parameters) -> Checked<()> {
        for default in parameters.iter().filter_map(|it| it.default()).filter(|it| !is_literal(it))
        {
            let name = self.default_name(default);
            let slot = match self.code.frame().is_module {
                true => Slot::Global(self.context.module, name),
                false => Slot::Local(self.code.frame().key, name),
            };
            let value = self.value_as(default, self.inference.slot_type(slot))?;
            if self.code.frame().is_module {
                self.store_static(slot, value)?;
                continue;
            }
            let ty = self.declarer().widen_slot(slot, value.ty);
            let (place, value) = (self.code.unnamed_variable(ty), self.fit(slot, value, ty)?);
            self.code.assign(&place, value);
            self.code.bind_fixed(name, place, Some(slot));
        }
        Ok(())
    }

    pub fn nested_default(&mut self, default: &'a ast::Expr, hint: Option<Ty>) -> Checked<Value> {
        let name = self.default_name(default);
        let global = Slot::Global(self.context.module, name);
        match self.inference.slot_type(global) {
            _ if is_literal(default) => {
                let context = Context { fixed_span: Some(self.code.at()), ..self.context.clone() };
                self.within(context, |this| this.value_as(default, hint))
            }
            _ if self.names().is_variable(name) => self.read_variable(name),
            Some(ty) => Ok(self.static_variable(global, ty)),
            None => self.unsupported(
                "this default of a nested function, outside the function around it",
                "pass the argument",
            ),
        }
    }

    /// A value that can be called, as a function with the expected parameters.
    pub fn as_expected_function(&mut self, value: Value, expected: Ty) -> Checked<Value> {
        let is_callable = match value.ty {
            Ty::Class(_) | Ty::Function(_) | Ty::OBJECT => true,
            ty @ Ty::Object(_) => self.declarer().method_of(ty, "__call__").is_some(),
            _ => false,
        };
        match self.types.required(expected) {
            Ty::Callable(_) if is_callable => {
                self.callable_value(Meaning::Value(value), Some(expected))
            }
            _ => Ok(value),
        }
    }
}
