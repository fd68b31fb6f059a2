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
use crate::types::{Provenance, ShapeId, Ty, Value};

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
        let defaults = self.evaluated_defaults(&node.parameters)?;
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
        for default in defaults {
            let owner = self.as_function_object(function.clone())?;
            self.call_library("_keep_default", vec![owner, default])
                .map(|it| self.code.discard(it))?;
        }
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

    /// It has the type of a default value. The value itself is kept in the closure.
    fn default_slot(&self, default: &ast::Expr) -> Slot<'a> {
        let place = u32::from(default.range().start());
        Slot::Global(
            self.context.module,
            self.model.text(self.model.names.intern(&format!("default${place}"))),
        )
    }

    fn evaluated_defaults(&mut self, parameters: &'a ast::Parameters) -> Checked<Vec<Value>> {
        let evaluate = |default| {
            let slot = self.default_slot(default);
            let value = self.value_as(default, self.inference.slot_type(slot))?;
            let ty = self.declarer().widen_slot(slot, value.ty);
            self.fit(slot, value, ty).map(|it| self.code.hold(it))
        };
        computed_defaults(parameters).map(evaluate).collect()
    }

    pub fn nested_default(
        &mut self,
        function: &Value,
        parameters: &'a ast::Parameters,
        default: &'a ast::Expr,
        hint: Option<Ty>,
    ) -> Checked<Value> {
        let Some(index) = computed_defaults(parameters).position(|it| std::ptr::eq(it, default))
        else {
            let context = Context { fixed_span: Some(self.code.at()), ..self.context.clone() };
            return self.within(context, |this| this.value_as(default, hint));
        };
        let (slot, start) = (self.default_slot(default), self.inference.reads().len());
        let Some(ty) = self.inference.slot_type(slot) else {
            return self.unsupported(
                "this default of a nested function, outside its module",
                "pass the argument",
            );
        };
        self.inference.note_read(slot);
        let arguments = vec![
            self.as_function_object(function.clone())?,
            self.code.integer(index as i64),
            self.code.zero(ty),
        ];
        let value = self.call_library("_kept_default", arguments)?;
        Ok(self.read_since(start, value.from(Provenance::Statement)))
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

fn computed_defaults(parameters: &ast::Parameters) -> impl Iterator<Item = &ast::Expr> {
    parameters.iter().filter_map(|it| it.default()).filter(|it| !is_literal(it))
}
