//! Generator functions and expressions, and the code with which they stop and resume.

use model::{Comparison, Stmt, StmtKind};
use ruff_python_ast as ast;

use crate::builder::{both, compare_plain};
use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::scan::Scan;
use crate::tables::{Site, Slot};
use crate::types::{ClassId, Ty, Value};

const GENERATOR_SLOTS: [&str; 3] = ["$item", "$sent", "$result"];

impl<'a> Checker<'a> {
    fn generator(
        &mut self,
        class: ClassId,
        scan: Scan<'a>,
        check: impl FnOnce(&mut Self) -> Checked<()>,
    ) -> Checked<Value> {
        self.declarer().define_class(class);
        let advance = self.declarer().method_of(Ty::Object(class), "_advance").ok_or(Reported)?[0];
        let advance = self.declarer().plain_function(advance)?;
        self.closure(Ty::Object(class), self.functions[advance].routine, scan, |this| {
            this.code.start_generator(class);
            check(this)
        })
    }

    pub(super) fn generator_function(
        &mut self,
        node: &'a ast::StmtFunctionDef,
        scan: Scan<'a>,
    ) -> Checked<()> {
        let (result, site) = (self.code.frame().result, self.code.frame().key);
        let hinted = ["Generator", "Iterator", "Iterable"]
            .iter()
            .find_map(|it| self.types.arguments_of(result, it));
        let types = match hinted {
            Some(types) if self.context.in_library() => types,
            hinted => self.generator_types(site, hinted.unwrap_or_default()),
        };
        let class = self
            .declarer()
            .builtin_class(if types.len() == 1 { "Iterator" } else { "Generator" }, &types)?;
        let names: Vec<_> = node.parameters.iter().map(|it| it.name().as_str()).collect();
        let changed = names.into_iter().filter(|name| scan.is_reassigned(name));
        let changed =
            changed.map(|name| Ok((name, self.variable(name)?))).collect::<Checked<Vec<_>>>()?;
        let generator = self.generator(class, scan, |this| {
            this.code.generator_mut().site = Some(site).filter(|_| !this.context.in_library());
            for (name, variable) in changed {
                let value = this.code.capture(variable.value);
                this.bind_parameter(name, value, variable.slot)?;
            }
            this.without_stopping(|this| {
                this.statements(&node.body);
                Ok(())
            })
        })?;
        self.return_value(generator)
    }

    /// What it yields, and if that is not all, what it is sent and what it returns.
    fn generator_types(&mut self, site: Site, hinted: Vec<Ty>) -> Vec<Ty> {
        let slots = GENERATOR_SLOTS.map(|name| Slot::Local(site, name));
        slots.iter().zip(hinted).for_each(|(&slot, ty)| _ = self.declarer().widen_slot(slot, ty));
        match slots.map(|slot| self.inference.slot_type(slot)) {
            [item, None, None] => vec![item.unwrap_or(Ty::Unknown)],
            [item, sent, result] => vec![
                item.unwrap_or(Ty::Unknown),
                sent.unwrap_or(Ty::None),
                result.unwrap_or(Ty::None),
            ],
        }
    }

    /// The slot of the `index`th of those, if it is inferred.
    pub(super) fn generator_slot(&mut self, index: usize) -> Option<Slot<'a>> {
        self.code.generator_mut().site.map(|site| Slot::Local(site, GENERATOR_SLOTS[index]))
    }

    /// The first iterable is evaluated at once, and all the rest on demand.
    pub fn generator_expression(
        &mut self,
        node: &'a ast::ExprGenerator,
        expected: Option<Ty>,
    ) -> Checked<Value> {
        let first = self.value(&node.generators[0].iter)?;
        if first.ty == Ty::Unknown {
            return Ok(first);
        }
        let first = self.started(first)?;
        let wanted = expected.and_then(|ty| {
            self.types.arguments_of(ty, "Iterator").or(self.types.arguments_of(ty, "Iterable"))
        });
        let build = |this: &mut Self, item: Option<Ty>, found: &mut Ty| {
            let class = this.declarer().builtin_class("Iterator", &[item.unwrap_or(Ty::None)])?;
            this.generator(class, Scan::of_generator(node), |this| {
                let source = this.code.capture(first.clone());
                this.code.frame_mut().is_suspending = true;
                this.without_stopping(|this| {
                    this.comprehend(&node.generators, Some(source), |this| {
                        this.code.frame_mut().is_suspending = false;
                        let value = this.value_as(&node.elt, item)?;
                        *found = value.ty;
                        if item.is_some() { this.suspend(value, None) } else { Ok(()) }
                    })
                })
            })
        };
        let (checkpoint, mut found) = (self.checkpoint(), Ty::Unknown);
        build(self, None, &mut found)?;
        self.roll_back(checkpoint);
        let item = wanted
            .map(|arguments| arguments[0])
            .filter(|&it| self.fits(found, it))
            .unwrap_or(found);
        build(self, Some(item), &mut Ty::Unknown)
    }

    fn generator_field(&mut self, name: &'a str) -> Value {
        let this = self.code.generator_mut().this.clone();
        self.attribute_of(this, name).expect("Iterator declares it")
    }

    /// `delegate` is the iterator that `yield from` took the value from.
    pub(super) fn suspend(&mut self, value: Value, delegate: Option<&Value>) -> Checked<()> {
        let (point, item) = (self.code.add_resume_point(), self.code.generator_mut().item);
        let value = match self.generator_slot(0) {
            Some(slot) => self.fit(slot, value, item)?,
            None => self.coerce(value, item)?,
        };
        let current = self.generator_field("_current");
        self.code.assign(&current, value);
        let this = self.code.generator_mut().this.clone();
        if self.types.arguments_of(this.ty, "Generator").is_some() {
            self.store_member(this.clone(), "_sent", self.code.none())?;
        }
        let state = self.generator_field("_state");
        self.code.assign(&state, self.code.integer(point.state));
        self.code.stop_at(point);
        let mut closing = self.generator_field("_is_closing").expr;
        if let Some(delegate) = delegate {
            let is_taken = self.call_library("_hand_on", vec![this.clone(), delegate.clone()])?;
            closing = both(closing, self.code.not(is_taken.expr));
        }
        let is_guarded = self.code.generator_mut().is_guarded();
        let interruption =
            self.call_method(this, "_interrupt", vec![self.code.boolean(is_guarded)])?;
        self.when(closing, |this| {
            this.code.discard(interruption);
            this.code.emit(StmtKind::Exit);
        });
        Ok(())
    }

    /// What a generator's code starts with; nothing for other routines.
    pub(super) fn resume_entry(&mut self) -> Vec<Stmt> {
        if self.code.frame().generator.is_none() {
            return Vec::new();
        }
        let entry = self.block(|this| {
            let state = this.generator_field("_state");
            this.code.resume(&state);
        });
        entry.0
    }

    /// Collects the body of a `try`, whose statement the caller emits next.
    pub fn guarded_block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        self.code.open_guard();
        let (body, result) = self.block(check);
        (self.code.close_guard(body), result)
    }

    /// Makes a `finally` block do nothing when a `yield` leaves through it.
    pub fn unless_suspending(&mut self, finally: Vec<Stmt>) -> Vec<Stmt> {
        if self.code.frame().generator.is_none() {
            return finally;
        }
        let state = self.generator_field("_state");
        let is_running = compare_plain(Comparison::Less, state.expr, self.code.integer(0).expr);
        vec![Stmt::new(
            StmtKind::If { condition: is_running, then: finally, otherwise: Vec::new() },
            self.code.at(),
        )]
    }
}
