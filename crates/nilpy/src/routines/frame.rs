//! The routine being checked, and how statements are added to it.

use model::{
    Body, Closure, Expr, ExprKind, Label, LabelId, Stmt, StmtKind, Storage, TypeId, VarId,
};
use rustc_hash::FxHashSet;

use crate::LAYER;
use crate::checker::{Checked, Checker};
use crate::declarations::DefId;
use crate::expressions::Value;
use crate::routines::generators::Generator;
use crate::routines::variables::Scope;
use crate::routines::{Flow, Scan};
use crate::typing::{Site, Ty};

pub struct Frame<'a> {
    pub body: Body,
    /// Identifies the function from one pass to the next.
    pub key: Site,
    pub def: Option<DefId>,
    pub scan: Scan<'a>,
    /// The function's own, then those of comprehensions and handlers.
    pub scopes: Vec<Scope<'a>>,
    /// A module's variables are static.
    pub is_module: bool,
    pub closure: Option<Closure>,
    pub closure_count: u32,
    pub generator: Option<Generator>,
    /// Whether new temporaries have to outlast a `yield`.
    pub is_suspending: bool,
    pub result: Ty,
    pub flow: Flow<'a>,
    /// Every path assigned so far, in order.
    pub assignments: Vec<String>,
    pub loops: Vec<Loop<'a>>,
    /// For each enclosing handler: its exception, if it runs outside the model's `except`.
    pub handlers: Vec<Option<Value>>,
    /// How many `try` bodies with handlers enclose the statement.
    pub open_tries: usize,
    /// The same, with those of `finally` and `with`.
    pub open_guards: usize,
    pub volatile: FxHashSet<VarId>,
    pub block: Vec<Stmt>,
    temporaries: Vec<VarId>,
    /// Managed temporaries, to release when their statement ends.
    pub held: Vec<Expr>,
}

#[derive(Default)]
pub struct Loop<'a> {
    /// If the loop has an `else`: the flag that `break` clears.
    pub is_exhausted: Option<Value>,
    pub breaks: Vec<Flow<'a>>,
    pub continues: Vec<Flow<'a>>,
}

/// How much a frame held at some point.
pub struct Mark([usize; 3]);

impl<'a> Frame<'a> {
    pub fn new(body: Body, key: Site, scan: Scan<'a>, result: Ty) -> Frame<'a> {
        Frame {
            body,
            key,
            def: None,
            scan,
            scopes: vec![Scope::default()],
            is_module: false,
            closure: None,
            closure_count: 0,
            generator: None,
            is_suspending: false,
            result,
            flow: Flow::default(),
            assignments: Vec::new(),
            loops: Vec::new(),
            handlers: Vec::new(),
            open_tries: 0,
            open_guards: 0,
            volatile: FxHashSet::default(),
            block: Vec::new(),
            temporaries: Vec::new(),
            held: Vec::new(),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark([self.block.len(), self.temporaries.len(), self.held.len()])
    }

    pub fn rewind(&mut self, Mark([block, temporaries, held]): Mark) {
        self.block.truncate(block);
        self.temporaries.truncate(temporaries);
        self.held.truncate(held);
    }
}

impl<'a> Checker<'a> {
    pub fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("code is checked inside a routine")
    }

    pub fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("code is checked inside a routine")
    }

    pub fn pop_frame(&mut self) -> (Body, Option<Closure>) {
        let entry = self.resume_entry();
        let mut frame = self.frames.pop().expect("code is checked inside a routine");
        let prologue = std::mem::take(&mut frame.scopes[0].prologue);
        frame.body.statements = [entry, prologue, frame.block].concat();
        frame.body.locals.extend(frame.temporaries);
        (frame.body, frame.closure)
    }

    pub fn emit(&mut self, kind: StmtKind) {
        let statement = Stmt::new(kind, self.at);
        self.frame_mut().block.push(statement);
    }

    pub fn emit_all(&mut self, statements: Vec<Stmt>) {
        self.frame_mut().block.extend(statements);
    }

    /// Collects what `check` emits.
    pub fn block<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (Vec<Stmt>, T) {
        let outer = std::mem::take(&mut self.frame_mut().block);
        let result = check(self);
        (std::mem::replace(&mut self.frame_mut().block, outer), result)
    }

    /// Makes what `check` emits a part of its value, which can then be evaluated at any point.
    pub fn sequence(&mut self, check: impl FnOnce(&mut Self) -> Checked<Value>) -> Checked<Value> {
        let (statements, value) = self.block(check);
        Ok(value?.after(statements))
    }

    pub fn when<T>(&mut self, condition: Expr, check: impl FnOnce(&mut Self) -> T) -> T {
        let (then, result) = self.block(check);
        self.emit(StmtKind::If { condition, then, otherwise: Vec::new() });
        result
    }

    /// Repeats what `check` emits until that breaks out.
    pub fn forever<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let (body, result) = self.block(check);
        self.emit(StmtKind::While { condition: self.boolean(true).expr, body });
        result
    }

    pub fn break_unless(&mut self, condition: Expr) {
        let otherwise = vec![Stmt::new(StmtKind::Break, self.at)];
        self.emit(StmtKind::If { condition, then: Vec::new(), otherwise });
    }

    pub fn label(&mut self) -> LabelId {
        let (name, routine) = (self.model.names.intern("resume"), Some(self.frame().body.routine));
        self.model.add_label(LAYER, Label { name, span: self.at, routine })
    }

    /// A variable of the routine at `depth`. A generator's lie in its closure.
    pub fn storage(&mut self, depth: usize, name: &str, ty: TypeId) -> Expr {
        let (model, frame) = (self.model, &mut self.frames[depth]);
        if let Some(closure) = frame.closure.as_mut().filter(|_| frame.generator.is_some()) {
            return closure.keep(model, name, ty);
        }
        let variable = model.add_local(frame.body.routine, name, ty, Storage::Local);
        frame.body.locals.push(variable);
        Expr::new(ExprKind::Variable(variable), ty, self.at)
    }

    /// A variable that lies in the stack frame, even in a generator.
    pub fn scratch(&mut self, ty: TypeId) -> Expr {
        let variable = self.model.add_local(self.frame().body.routine, "", ty, Storage::Local);
        self.frame_mut().temporaries.push(variable);
        Expr::new(ExprKind::Variable(variable), ty, self.at)
    }

    pub fn temporary(&mut self, ty: Ty) -> Value {
        let stored = self.stored(ty);
        let place = match self.frame().is_suspending {
            true => self.storage(self.frames.len() - 1, "temporary", stored),
            false => self.scratch(stored),
        };
        if self.model.is_managed(stored) {
            self.frame_mut().held.push(place.clone());
        }
        Value::new(place, ty)
    }

    /// Releases, after `check`, the temporaries that it makes: an object goes when CPython's would.
    pub fn releasing<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.frame().held.len();
        let result = check(self);
        let held = self.frame_mut().held.split_off(mark);
        if self.frame().flow.is_reachable {
            self.move_from(&held);
            held.into_iter().for_each(|place| self.emit(StmtKind::Finalize(place)));
        }
        result
    }

    /// The managed temporaries that an exception may have left unreleased.
    pub fn temporaries_since(&self, Mark([_, first, _]): Mark) -> Vec<Expr> {
        let made = self.frame().temporaries[first..].iter();
        made.map(|&it| Expr::new(ExprKind::Variable(it), self.model[it].ty, self.at))
            .filter(|place| self.model.is_managed(place.ty))
            .collect()
    }
}
