//! The body of a `def`: its parameters, its statements and its result.

use model::{Body, RoutineKind, StmtKind};
use ruff_python_ast as ast;

use crate::builder::Flow;
use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::context::Context;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::{Native, RootMethod};
use crate::scan::Scan;
use crate::tables::{DefId, FunctionId, Site, Slot, Trait, head};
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
            let is_inferred = !this.context.in_library();
            let frame =
                this.code.open_frame(body, site, Scan::default(), this.functions[function].result);
            (frame.def, frame.result_slot) =
                (Some(def), is_inferred.then_some(Slot::Result(function)));
            // Every call of it goes to the function that it wishes for.
            if this.inference.wish(function).is_some()
                && !this.inference.is_running()
                && !this.program.is_mixed
            {
                let _ = this.unreachable();
                return this.code.close_frame(Vec::new()).0;
            }
            if this.defs[def].class.is_some() || this.program.is_open {
                this.mask_float_traps();
            }
            let arguments = variables.into_iter().zip(this.functions[function].parameters.clone());
            let arguments = arguments.map(|(variable, ty)| {
                let value = this.code.given(variable, ty);
                this.code.hold(value)
            });
            let arguments: Vec<Value> = arguments.collect();
            let receiver = arguments.first().cloned();
            let slots = |index| is_inferred.then_some(Slot::Given(function, index));
            let (statements, _) =
                this.block(|this| this.define(this.defs[def].node, arguments, slots));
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

    /// Checks a function's statements in the current frame, which has no variables yet. `slots`
    /// gives that of each parameter.
    pub(super) fn define(
        &mut self,
        node: &'a ast::StmtFunctionDef,
        arguments: Vec<Value>,
        slots: impl Fn(usize) -> Option<Slot<'a>>,
    ) -> Checked<()> {
        let scan = Scan::of_body(&node.body);
        if !scan.has_yield {
            self.code.frame_mut().scan = scan.clone();
        }
        for (index, (parameter, mut value)) in node.parameters.iter().zip(arguments).enumerate() {
            if scan.has_yield
                && self.context.in_library()
                && head(parameter.annotation()) == "_Each"
            {
                value = self.started(value).map(|it| self.code.hold(it))?;
            }
            self.bind_parameter(parameter.name(), value, slots(index))?;
        }
        if scan.has_yield {
            return self.generator_function(node, scan);
        }
        self.statements(&node.body);
        if self.code.frame().flow.is_reachable { self.reach_end(node) } else { Ok(()) }
    }

    fn reach_end(&mut self, node: &ast::StmtFunctionDef) -> Checked<()> {
        let (result, slot) = (self.code.frame().result, self.code.frame().result_slot);
        let is_fixed = slot.is_none_or(|it| self.inference.is_promised(it));
        let is_abstract = self.code.frame().def.is_some_and(|def| self.is_abstract(def));
        if (is_fixed || is_abstract)
            && !matches!(result, Ty::None | Ty::Unknown)
            && node.body.iter().all(is_placeholder)
        {
            let failure =
                self.call_library("_not_implemented", vec![self.code.text(&node.name)])?;
            self.code.discard(failure);
            return Ok(());
        }
        if !is_fixed || self.types.admits_none(result) {
            return self.return_value(self.code.none());
        }
        // The cases may well cover every value, and `__exit__` may never swallow an exception.
        if node.body.last().is_some_and(has_cases) || result == Ty::Unknown {
            let message = format!("{}() ended without returning a value", node.name);
            return self.type_error(&message, Ty::None).map(drop);
        }
        let message = format!("`{}` can reach its end without returning a value", node.name);
        self.error_with(message, "end it with `return` or `raise`, or let it return `X | None`")
    }

    /// Whether a method is only there to be overridden.
    pub fn is_abstract(&self, def: DefId) -> bool {
        let def = &self.defs[def];
        let is_in_protocol = def.class.is_some_and(|it| self.types.has_base(it, "Protocol"));
        def.has(Trait::Abstract) || is_in_protocol && def.node.body.iter().all(is_placeholder)
    }

    /// Whether annotations say nothing here, as the function has other types than they give.
    pub fn is_loose(&self) -> bool {
        self.code.outermost().key.1.is_some_and(|function| self.functions[function].is_loose)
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
            Some(ast::Expr::If(choice))
                if [&choice.body, &choice.orelse]
                    .iter()
                    .any(|it| self.names().builtin_name(it) == Some("NotImplemented")) =>
            {
                let test = self.condition(&choice.test)?;
                let [then, otherwise] =
                    [(&choice.body, test.yes), (&choice.orelse, test.no)].map(|(value, flow)| {
                        let is_reached = flow.is_reachable;
                        self.code.switch_flow(flow);
                        self.block(|this| is_reached.then(|| this.return_statement(Some(value)))).0
                    });
                self.code.emit(StmtKind::If { condition: test.expr, then, otherwise });
                Ok(())
            }
            Some(value) if self.context.in_library() => {
                self.expect(value, result).and_then(|value| self.return_value(value))
            }
            Some(value) => {
                self.value_as(value, Some(result)).and_then(|value| self.return_value(value))
            }
            None => self.return_value(self.code.none()),
        };
        self.code.switch_flow(Flow::unreachable());
        outcome
    }

    pub fn return_value(&mut self, value: Value) -> Checked<()> {
        let (frame, is_hash) = (
            self.code.frame(),
            self.code.frame().def.is_some_and(|def| self.defs[def].name() == "__hash__"),
        );
        let value = match frame.result_slot {
            Some(slot) => self.fit(slot, value, frame.result)?,
            None => self.coerce(value, frame.result)?,
        };
        let result =
            self.code.frame().result_variable().filter(|_| self.code.frame().generator.is_none());
        match result.filter(|_| value.ty != Ty::Unknown) {
            Some(result) => {
                let (target, takes_words) = (
                    self.code.place_of(result),
                    self.code.takes_words(self.code.frame().routine()),
                );
                let value = if is_hash { self.as_hash(value) } else { value };
                let value = self.code.pascal_value(value, target.ty, takes_words && !is_hash);
                self.code.store_result(target, value);
            }
            None => self.code.discard(value),
        }
        self.code.emit(StmtKind::Exit);
        Ok(())
    }

    /// `__hash__` returns a word, as GetHashCode does.
    fn as_hash(&mut self, int: Value) -> Value {
        let word = match self.code.word_in(&int) {
            _ if self.is_unchecked() => int,
            Some(word) => word,
            None => self.code.native(Native::HashFromMethod, vec![int]),
        };
        self.code.native(Native::KeepHash, vec![word])
    }

    /// Whether ints are the machine's words here. In a closure they never are.
    pub fn is_unchecked(&self) -> bool {
        self.code.frame().def.is_some_and(|def| self.defs[def].has(Trait::Unchecked))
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
