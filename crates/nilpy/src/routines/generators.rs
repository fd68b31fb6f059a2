//! Generators: closures that keep their variables in fields, and jump back to where they stopped.
//!
//! `_state` is 0 at first, the number of a `yield` while suspended there, and -1 otherwise. A
//! `yield` leaves through its `try` statements without running their `finally` blocks, and
//! resuming enters each again from its top. Closing resumes the generator only to leave it.

use model::{CaseArm, Comparison, Expr, ExprKind, LabelId, Stmt, StmtKind, TypeId};
use ruff_python_ast as ast;
use ruff_text_size::TextRange;

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::ClassId;
use crate::expressions::Value;
use crate::routines::Scan;
use crate::typing::Ty;

pub struct Generator {
    pub this: Value,
    pub item: Ty,
    /// The `yield` that is the value of the present statement, and what it gave.
    pub resumed: Option<(TextRange, Value)>,
    /// The state that is being resumed; 0 once it is reached.
    target: Expr,
    count: i128,
    /// For the body and each open `try`: where each state inside it is entered.
    entries: Vec<Vec<(i128, LabelId)>>,
}

impl<'a> Checker<'a> {
    fn generator(
        &mut self,
        class: ClassId,
        scan: Scan<'a>,
        check: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<Value> {
        let item = self[class].arguments[0];
        self.define_class(class);
        let advance = self.method_of(Ty::Object(class), "_advance").ok_or(Reported)?[0];
        let advance = self.plain_function(advance)?;
        self.closure(Ty::Object(class), self[advance].routine, scan, |this| {
            let closure = this.frame().closure.as_ref().ok_or(Reported)?.this();
            let generator = Generator {
                this: this.reinterpret(Value::new(closure, Ty::OBJECT), Ty::Object(class)),
                item,
                target: this.scratch(TypeId::I64),
                count: 0,
                entries: vec![Vec::new()],
                resumed: None,
            };
            this.frame_mut().generator = Some(generator);
            check(this)
        })
    }

    pub fn generator_function(
        &mut self,
        node: &'a ast::StmtFunctionDef,
        scan: Scan<'a>,
    ) -> Checked<()> {
        let result = self.frame().result;
        let types = ["Generator", "Iterator", "Iterable"]
            .iter()
            .find_map(|it| self.arguments_of(result, it));
        let Some(types) = types else {
            return self.error_with(
                "a generator has to return an iterator",
                "annotate it as `-> Iterator[int]`, say",
            );
        };
        let class =
            self.builtin_class(if types.len() == 1 { "Iterator" } else { "Generator" }, &types)?;

        let names: Vec<_> = node.parameters.iter().map(|it| it.name().as_str()).collect();
        let changed = names.into_iter().filter(|name| scan.is_reassigned(name));
        let changed = changed
            .map(|name| Ok((name, self.variable(name)?.value)))
            .collect::<Checked<Vec<_>>>()?;
        let generator = self.generator(class, scan, |this| {
            for (name, value) in changed {
                let value = this.capture(value);
                this.bind_parameter(name, value)?;
            }
            this.without_stopping(|this| {
                this.statements(&node.body);
                Ok(())
            })
        })?;
        self.return_value(generator)
    }

    /// The first iterable is evaluated at once, and all the rest on demand.
    pub fn generator_expression(
        &mut self,
        node: &'a ast::ExprGenerator,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let first = self.value(&node.generators[0].iter).and_then(|it| self.started(it))?;

        let wanted = expected
            .and_then(|ty| self.arguments_of(ty, "Iterator").or(self.arguments_of(ty, "Iterable")));
        let build = |this: &mut Self, item: Option<Ty>, found: &mut Ty| {
            let class = this.builtin_class("Iterator", &[item.unwrap_or(Ty::None)])?;
            this.generator(class, Scan::of_generator(node), |this| {
                let source = this.capture(first.clone());
                this.frame_mut().is_suspending = true;
                this.without_stopping(|this| {
                    this.comprehend(&node.generators, Some(source), |this| {
                        this.frame_mut().is_suspending = false;
                        let value = this.value_as(&node.elt, item)?;
                        *found = value.ty;
                        if item.is_some() { this.suspend(value, None) } else { Ok(()) }
                    })
                })
            })
        };
        let mut item = wanted.map_or(Ty::Unknown, |arguments| arguments[0]);
        if self.is_partial(item) {
            let mark = self.frame().mark();
            build(self, None, &mut item)?;
            self.frame_mut().rewind(mark);
        }
        build(self, Some(item), &mut Ty::Unknown)
    }

    pub fn generator_mut(&mut self) -> &mut Generator {
        self.frame_mut().generator.as_mut().expect("a generator is being checked")
    }

    pub fn generator_field(&mut self, name: &'a str) -> Value {
        let this = self.generator_mut().this.clone();
        self.attribute_of(this, name).expect("Iterator declares it")
    }

    fn set_result(&mut self, has_item: bool) {
        if let Some(result) = self.frame().body.result {
            let place = self.node(ExprKind::Variable(result), Ty::Bool);
            self.assign(&place, self.boolean(has_item));
        }
    }

    /// `delegate` is the iterator that `yield from` took the value from.
    pub fn suspend(&mut self, value: Value, delegate: Option<&Value>) -> Checked<()> {
        let label = self.label();
        let generator = self.generator_mut();
        generator.count += 1;
        let (number, item, target) = (generator.count, generator.item, generator.target.clone());
        generator.entries.last_mut().ok_or(Reported)?.push((number, label));
        let (value, current) = (self.coerce(value, item)?, self.generator_field("_current"));
        self.assign(&current, value);
        let this = self.generator_mut().this.clone();
        if self.arguments_of(this.ty, "Generator").is_some() {
            self.store_member(this.clone(), "_sent", self.none())?;
        }
        let state = self.generator_field("_state");
        self.assign(&state, self.integer(number as i64));
        self.set_result(true);
        self.emit(StmtKind::Exit);
        self.emit(StmtKind::Label(label));
        self.emit(StmtKind::Assign { target, value: self.integer(0).expr });
        let mut closing = self.generator_field("_is_closing").expr;
        if let Some(delegate) = delegate {
            let is_taken = self.call_library("_hand_on", vec![this.clone(), delegate.clone()])?;
            closing = self.both(closing, self.not(is_taken.expr));
        }
        let is_guarded = self.generator_mut().entries.len() > 1;
        let interruption = self.call_method(this, "_interrupt", vec![self.boolean(is_guarded)])?;
        self.when(closing, |this| {
            this.discard(interruption);
            this.emit(StmtKind::Exit);
        });
        Ok(())
    }

    fn jump_table(&mut self, entries: &[(i128, LabelId)]) -> Stmt {
        let at = self.at;
        let arms = entries.iter().map(|&(state, label)| CaseArm {
            ranges: vec![(state, state)],
            body: vec![Stmt::new(StmtKind::Goto(label), at)],
        });
        let selector = self.generator_mut().target.clone();
        Stmt::new(StmtKind::Case { selector, arms: arms.collect(), otherwise: Vec::new() }, at)
    }

    /// What a generator's code starts with; nothing for other routines.
    pub fn resume_entry(&mut self) -> Vec<Stmt> {
        let Some(generator) = &self.frame().generator else { return Vec::new() };
        let (target, entries) =
            (Value::new(generator.target.clone(), Ty::Int), generator.entries[0].clone());
        let entry = self.block(|this| {
            let state = this.generator_field("_state");
            this.assign(&target, state.clone());
            this.assign(&state, this.integer(-1));
            this.set_result(false);
            let is_over =
                this.compare_plain(Comparison::Less, target.expr.clone(), this.integer(0).expr);
            this.when(is_over, |this| this.emit(StmtKind::Exit));
            let table = this.jump_table(&entries);
            this.emit_all(vec![table]);
        });
        entry.0
    }

    /// Collects the body of a `try`, whose statement the caller emits next.
    pub fn guarded_block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        if self.frame().generator.is_none() {
            self.frame_mut().open_guards += 1;
            let collected = self.block(check);
            self.frame_mut().open_guards -= 1;
            return collected;
        }
        self.generator_mut().entries.push(Vec::new());
        let (mut body, result) = self.block(check);
        let inner = self.generator_mut().entries.pop().unwrap_or_default();
        if !inner.is_empty() {
            let label = self.label();
            body.insert(0, self.jump_table(&inner));
            let outer = self.generator_mut().entries.last_mut();
            outer
                .into_iter()
                .for_each(|outer| outer.extend(inner.iter().map(|&(state, _)| (state, label))));
            self.emit(StmtKind::Label(label));
        }
        (body, result)
    }

    /// Makes a `finally` block do nothing when a `yield` leaves through it.
    pub fn unless_suspending(&mut self, finally: Vec<Stmt>) -> Vec<Stmt> {
        if self.frame().generator.is_none() {
            return finally;
        }
        let state = self.generator_field("_state");
        let is_running = self.compare_plain(Comparison::Less, state.expr, self.integer(0).expr);
        vec![Stmt::new(
            StmtKind::If { condition: is_running, then: finally, otherwise: Vec::new() },
            self.at,
        )]
    }
}
