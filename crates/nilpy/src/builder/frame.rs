//! The routines that are being checked, one inside another.

use model::{Body, Closure, Expr, RoutineId, Stmt, VarId};
use rustc_hash::FxHashSet;

use super::generators::Generator;
use super::variables::Scope;
use crate::builder::{Builder, Flow};
use crate::scan::Scan;
use crate::tables::{DefId, Site, Slot};
use crate::types::{Ty, Value};

pub struct Frame<'a> {
    pub(super) body: Body,
    /// Identifies the function from one pass to the next.
    pub key: Site,
    pub def: Option<DefId>,
    pub scan: Scan<'a>,
    /// The function's own, then those of comprehensions and handlers.
    pub(super) scopes: Vec<Scope<'a>>,
    /// A module's variables are static.
    pub is_module: bool,
    pub(super) closure: Option<Closure>,
    pub(super) closure_count: u32,
    pub generator: Option<Generator>,
    /// Whether new temporaries have to outlast a `yield`.
    pub is_suspending: bool,
    /// Whether expressions are passed over, as a comprehension's filter never holds.
    pub is_skipping: bool,
    pub result: Ty,
    /// Where its result is inferred, if it is.
    pub result_slot: Option<Slot<'a>>,
    /// The first entry in the log of reads that its present statement has made.
    pub first_read: usize,
    pub flow: Flow<'a>,
    /// Every path assigned so far, in order.
    assignments: Vec<String>,
    pub loops: Vec<Loop<'a>>,
    /// For each enclosing handler: its exception, if it runs outside the model's `except`.
    pub handlers: Vec<Option<Value>>,
    /// How many `try` bodies with handlers enclose the statement.
    pub open_tries: usize,
    /// The same, with those of `finally` and `with`.
    pub(super) open_guards: usize,
    pub(super) volatile: FxHashSet<VarId>,
    pub(super) block: Vec<Stmt>,
    pub(super) temporaries: Vec<VarId>,
    /// Managed temporaries, to release when their statement ends.
    pub(super) held: Vec<Expr>,
}

#[derive(Default)]
pub struct Loop<'a> {
    /// If the loop has an `else`: the flag that `break` clears.
    pub is_exhausted: Option<Value>,
    pub breaks: Vec<Flow<'a>>,
    pub continues: Vec<Flow<'a>>,
}

impl<'a> Frame<'a> {
    fn new(body: Body, key: Site, scan: Scan<'a>, result: Ty) -> Frame<'a> {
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
            is_skipping: false,
            result,
            result_slot: None,
            first_read: 0,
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

    pub fn routine(&self) -> RoutineId {
        self.body.routine
    }

    pub fn result_variable(&self) -> Option<VarId> {
        self.body.result
    }

    pub fn last_statement(&self) -> Option<&Stmt> {
        self.block.last()
    }

    pub fn assignment_count(&self) -> usize {
        self.assignments.len()
    }

    /// Notes that `path` has a new value, which may have a narrower type than is declared.
    pub fn note_assignment(&mut self, path: String, narrowed: Option<Ty>) {
        self.flow.forget(&path);
        self.flow.narrowed.extend(narrowed.map(|ty| (path.clone(), ty)));
        self.assignments.push(path);
    }
}

impl<'a> Builder<'a> {
    pub fn open_frame(
        &mut self,
        body: Body,
        key: Site,
        scan: Scan<'a>,
        result: Ty,
    ) -> &mut Frame<'a> {
        self.frames.push(Frame::new(body, key, scan, result));
        self.frame_mut()
    }

    /// Ends the innermost routine, whose code is to start with `entry`.
    pub fn close_frame(&mut self, entry: Vec<Stmt>) -> (Body, Option<Closure>) {
        let mut frame = self.frames.pop().expect("code is checked inside a routine");
        let prologue = std::mem::take(&mut frame.scopes[0].prologue);
        frame.body.statements = [entry, prologue, frame.block].concat();
        frame.body.locals.extend(frame.temporaries);
        (frame.body, frame.closure)
    }

    /// Sets the open routines aside, or takes them up again.
    pub fn swap_frames(&mut self, frames: Vec<Frame<'a>>) -> Vec<Frame<'a>> {
        std::mem::replace(&mut self.frames, frames)
    }

    /// The outermost first, so that a frame's index is its depth.
    pub fn frames(&self) -> &[Frame<'a>] {
        &self.frames
    }

    pub fn depth(&self) -> usize {
        self.frames.len() - 1
    }

    pub fn outermost(&self) -> &Frame<'a> {
        &self.frames[0]
    }

    pub fn frame(&self) -> &Frame<'a> {
        self.frames.last().expect("code is checked inside a routine")
    }

    pub fn frame_mut(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("code is checked inside a routine")
    }

    pub fn flow(&self) -> Flow<'a> {
        self.frame().flow.clone()
    }

    /// Moves to another point, and returns what was known at this one.
    pub fn switch_flow(&mut self, flow: Flow<'a>) -> Flow<'a> {
        std::mem::replace(&mut self.frame_mut().flow, flow)
    }

    /// `entry`, without what the assignments since the `since`th may have changed.
    pub fn weakened(&self, mut entry: Flow<'a>, since: usize) -> Flow<'a> {
        self.frame().assignments[since..].iter().for_each(|path| entry.forget(path));
        entry
    }
}
