//! Generators: closures that keep their variables in fields, and jump back to where they stopped.
//!
//! `_state` is 0 at first, the number of a `yield` while suspended there, and -1 otherwise. A
//! `yield` leaves through its `try` statements without running their `finally` blocks, and
//! resuming enters each again from its top. Closing resumes the generator only to leave it.

use model::{CaseArm, Comparison, Expr, ExprKind, LabelId, Stmt, StmtKind, TypeId};
use ruff_text_size::TextRange;

use crate::builder::{Builder, compare_plain};
use crate::tables::Site;
use crate::types::{ClassId, Ty, Value};

pub struct Generator {
    pub this: Value,
    pub item: Ty,
    /// The function whose slots have the types that it yields and returns, if they are inferred.
    pub site: Option<Site>,
    /// The `yield` that is the value of the present statement, and what it gave.
    pub resumed: Option<(TextRange, Value)>,
    /// The state that is being resumed; 0 once it is reached.
    target: Expr,
    count: i64,
    /// For the body and each open `try`: where each state inside it is entered.
    entries: Vec<Vec<ResumePoint>>,
}

#[derive(Clone, Copy)]
pub struct ResumePoint {
    pub state: i64,
    label: LabelId,
}

impl Generator {
    /// Whether a `try` is open.
    pub fn is_guarded(&self) -> bool {
        self.entries.len() > 1
    }

    fn innermost(&mut self) -> &mut Vec<ResumePoint> {
        self.entries.last_mut().expect("the body is always open")
    }
}

impl Builder<'_> {
    /// Makes the closure that has just been opened a generator of this class.
    pub fn start_generator(&mut self, class: ClassId) {
        let generator = Generator {
            this: self.own_closure(Ty::Object(class)),
            item: self.types[class].arguments[0],
            site: None,
            resumed: None,
            target: self.scratch(TypeId::I64),
            count: 0,
            entries: vec![Vec::new()],
        };
        self.frame_mut().generator = Some(generator);
    }

    pub fn add_resume_point(&mut self) -> ResumePoint {
        let (label, generator) = (self.label(), self.generator_mut());
        generator.count += 1;
        let point = ResumePoint { state: generator.count, label };
        generator.innermost().push(point);
        point
    }

    /// Leaves with an item. What is emitted next runs on resuming.
    pub fn stop_at(&mut self, point: ResumePoint) {
        self.set_result(true);
        self.emit(StmtKind::Exit);
        self.emit(StmtKind::Label(point.label));
        let target = self.generator_mut().target.clone();
        self.emit(StmtKind::Assign { target, value: self.integer(0).expr });
    }

    /// Jumps to where the field `state` says that the generator stopped.
    pub fn resume(&mut self, state: &Value) {
        let generator = self.generator_mut();
        let (target, entries) =
            (Value::new(generator.target.clone(), Ty::Int), generator.entries[0].clone());
        self.assign(&target, state.clone());
        self.assign(state, self.integer(-1));
        self.set_result(false);
        let condition = compare_plain(Comparison::Less, target.expr, self.integer(0).expr);
        let then = vec![Stmt::new(StmtKind::Exit, self.at)];
        self.emit(StmtKind::If { condition, then, otherwise: Vec::new() });
        let table = self.jump_table(&entries);
        self.emit_all(vec![table]);
    }

    /// Starts the body of a `try`.
    pub fn open_guard(&mut self) {
        let frame = self.frame_mut();
        match &mut frame.generator {
            Some(generator) => generator.entries.push(Vec::new()),
            None => frame.open_guards += 1,
        }
    }

    /// Ends the body of a `try`, whose statement is to be emitted next.
    pub fn close_guard(&mut self, mut body: Vec<Stmt>) -> Vec<Stmt> {
        let frame = self.frame_mut();
        let Some(generator) = &mut frame.generator else {
            frame.open_guards -= 1;
            return body;
        };
        let inner = generator.entries.pop().unwrap_or_default();
        if !inner.is_empty() {
            let label = self.label();
            body.insert(0, self.jump_table(&inner));
            let outer = self.generator_mut().innermost();
            outer.extend(inner.iter().map(|&point| ResumePoint { label, ..point }));
            self.emit(StmtKind::Label(label));
        }
        body
    }

    pub fn generator_mut(&mut self) -> &mut Generator {
        self.frame_mut().generator.as_mut().expect("a generator is being checked")
    }

    fn set_result(&mut self, has_item: bool) {
        if let Some(result) = self.frame().body.result {
            let place = self.node(ExprKind::Variable(result), Ty::Bool);
            self.assign(&place, self.boolean(has_item));
        }
    }

    fn jump_table(&mut self, entries: &[ResumePoint]) -> Stmt {
        let at = self.at;
        let arms = entries.iter().map(|&ResumePoint { state, label }| CaseArm {
            ranges: vec![(state.into(), state.into())],
            body: vec![Stmt::new(StmtKind::Goto(label), at)],
        });
        let selector = self.generator_mut().target.clone();
        Stmt::new(StmtKind::Case { selector, arms: arms.collect(), otherwise: Vec::new() }, at)
    }
}
