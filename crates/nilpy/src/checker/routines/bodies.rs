//! The body of a `def`: its parameters, its statements and its result.

use model::{Body, RoutineKind, StmtKind};
use ruff_python_ast as ast;

use crate::builder::Flow;
use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::context::Context;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::RootMethod;
use crate::scan::Scan;
use crate::tables::{FunctionId, Site, Trait, head};
use crate::types::{ClassId, Ty, Value};

impl<'a> Checker<'a> {
    pub fn function_body(&mut self, function: FunctionId) -> Body {
        let (def, routine) = (self.functions[function].def, self.functions[function].routine);
        let context = Context { sees_locals: true, ..self.functions[function].context.clone() };
        self.code.move_to(self.model[routine].span);
        self.within(context, |this| {
            let body = this.model.empty_body(routine);
            let variables: Vec<_> = body.receiver.iter().chain(&body.parameters).copied().collect();
            let site = Site(this.code.at(), Some(function));
            this.code
                .open_frame(body, site, Scan::default(), this.functions[function].result)
                .def = Some(def);
            if this.defs[def].class.is_some() || this.program.is_open {
                this.mask_float_traps();
            }
            let arguments = variables.into_iter().zip(this.functions[function].parameters.clone());
            let arguments = arguments.map(|(variable, ty)| {
                let value = this.code.received(this.code.place_of(variable), ty);
                this.code.hold(value)
            });
            let arguments: Vec<Value> = arguments.collect();
            let receiver = arguments.first().cloned();
            let (statements, _) = this.block(|this| this.define(this.defs[def].node, arguments));
            match receiver.filter(|_| this.model[routine].kind == RoutineKind::Destructor) {
                Some(receiver) => this.then_inherited_destructor(statements, receiver),
                None => this.code.emit_all(statements),
            }
            this.code.close_frame(Vec::new()).0
        })
    }

    /// `__del__` does not call its ancestors' by itself, but Pascal's destructor has to run.
    fn then_inherited_destructor(&mut self, body: Vec<model::Stmt>, receiver: Value) {
        let ancestor = self
            .declarer()
            .class_of(receiver.ty)
            .map_or(ClassId::OBJECT, |it| self.types.pascal_ancestor(it));
        if ancestor == ClassId::OBJECT {
            return self.code.emit_all(body);
        }
        let (finally, _) = self.block(|this| {
            let call = this.call_inherited(
                ancestor,
                receiver,
                RootMethod::Destroy.name(),
                &Arguments::default(),
            );
            call.map(|call| this.code.discard(call))
        });
        self.code.emit(StmtKind::TryFinally { body, finally });
    }

    /// Checks a function's statements in the current frame, which has no variables yet.
    pub(super) fn define(
        &mut self,
        node: &'a ast::StmtFunctionDef,
        arguments: Vec<Value>,
    ) -> Checked<()> {
        let scan = Scan::of_body(&node.body);
        if scan.has_yield {
            for (parameter, mut value) in node.parameters.iter().zip(arguments) {
                if self.context.in_library() && head(parameter.annotation()) == "_Each" {
                    value = self.started(value).map(|it| self.code.hold(it))?;
                }
                self.code.bind_fixed(parameter.name(), value);
            }
            return self.generator_function(node, scan);
        }
        self.code.frame_mut().scan = scan;
        for (parameter, value) in node.parameters.iter().zip(arguments) {
            let (name, ty) = (parameter.name().as_str(), value.ty);
            self.bind_parameter(name, value)?;
            self.note_union(name, parameter.annotation(), ty);
        }
        self.statements(&node.body);
        let result = self.code.frame().result;
        if !self.code.frame().flow.is_reachable || result == Ty::None {
            return Ok(());
        }
        if node.body.iter().all(is_placeholder) {
            let failure =
                self.call_library("_not_implemented", vec![self.code.text(&node.name)])?;
            self.code.discard(failure);
            return Ok(());
        }
        if self.types.admits_none(result) {
            return self.return_value(self.code.none());
        }
        // The cases may well cover every value, and `__exit__` may never swallow an exception.
        if node.body.last().is_some_and(has_cases) {
            let message = format!("{}() ended without returning a value", node.name);
            return self.type_error(&message, Ty::None).map(drop);
        }
        let message = format!("`{}` can reach its end without returning a value", node.name);
        self.error_with(message, "end it with `return` or `raise`, or let it return `X | None`")
    }

    pub fn return_statement(&mut self, value: Option<&'a ast::Expr>) -> Checked<()> {
        let result = self.code.frame().result;
        let outcome = match value {
            _ if self.code.frame().is_module => self.error("`return` is outside a function"),
            Some(value)
                if self.code.frame().generator.is_some() && !value.is_none_literal_expr() =>
            {
                self.generator_result(value)
            }
            Some(value) if self.names().builtin_name(value) == Some("NotImplemented") => {
                self.decline()
            }
            Some(value) => self.expect(value, result).and_then(|value| self.return_value(value)),
            None => self.return_value(self.code.none()),
        };
        self.code.switch_flow(Flow::unreachable());
        outcome
    }

    pub fn return_value(&mut self, value: Value) -> Checked<()> {
        let value = self.coerce(value, self.code.frame().result)?;
        match self.code.frame().result_variable().filter(|_| self.code.frame().generator.is_none())
        {
            Some(result) => {
                let target = self.code.place_of(result);
                let is_hash =
                    self.code.frame().def.is_some_and(|def| self.defs[def].name() == "__hash__");
                let value = self.code.pascal_value(value, target.ty, !is_hash);
                self.code.store_result(target, value);
            }
            None => self.code.discard(value),
        }
        self.code.emit(StmtKind::Exit);
        Ok(())
    }

    pub fn is_unchecked(&self) -> bool {
        self.code.outermost().def.is_some_and(|def| self.defs[def].has(Trait::Unchecked))
    }
}

fn has_cases(statement: &ast::Stmt) -> bool {
    let has_elif =
        |it: &ast::StmtIf| it.elif_else_clauses.last().is_some_and(|it| it.test.is_some());
    statement.is_match_stmt()
        || statement.is_with_stmt()
        || statement.as_if_stmt().is_some_and(has_elif)
}

fn is_placeholder(statement: &ast::Stmt) -> bool {
    statement.is_pass_stmt()
        || statement.as_expr_stmt().is_some_and(|it| it.value.is_literal_expr())
}
