//! Local variables. One that a closure captures is copied if it never changes, and otherwise
//! lives in a cell. One that may be read before it is assigned has a flag.

use model::{Cell, Expr, ExprKind, Stmt, TypeId};
use rustc_hash::FxHashMap;

use crate::builder::{Builder, Frame};
use crate::rewriting::written;
use crate::tables::Slot;
use crate::types::{Ty, Value};

#[derive(Default)]
pub(super) struct Scope<'a> {
    variables: FxHashMap<&'a str, Variable<'a>>,
    /// Makes the cells and clears the flags.
    pub prologue: Vec<Stmt>,
}

#[derive(Clone)]
pub struct Variable<'a> {
    pub value: Value,
    /// Where its type is inferred; `None` if its first value settles that.
    pub slot: Option<Slot<'a>>,
    cell: Option<(Cell, Expr)>,
    /// Whether it has a value, if that is not certain.
    pub flag: Option<Box<Variable<'a>>>,
    /// False if a closure has captured it, or it never changes.
    pub is_own: bool,
}

impl<'a> Variable<'a> {
    pub fn with_slot(value: Value, slot: Option<Slot<'a>>) -> Self {
        Variable { slot, ..Variable::fixed(value) }
    }

    pub fn fixed(value: Value) -> Self {
        Variable { value, slot: None, cell: None, flag: None, is_own: false }
    }

    pub fn is_in_cell(&self) -> bool {
        self.cell.is_some()
    }
}

impl<'a> Frame<'a> {
    /// The innermost of that name that is declared so far.
    pub fn variable(&self, name: &str) -> Option<&Variable<'a>> {
        self.scopes.iter().rev().find_map(|scope| scope.variables.get(name))
    }

    /// Those of comprehensions and handlers do not count.
    pub fn has_own_variable(&self, name: &str) -> bool {
        self.scopes[0].variables.contains_key(name)
    }
}

impl<'a> Builder<'a> {
    /// The depth of the innermost function that has `name` as a local.
    pub fn owner_of(&self, name: &str) -> Option<usize> {
        self.frames.iter().rposition(|frame| frame.scan.is_local(name))
    }

    pub fn add_local(
        &mut self,
        depth: usize,
        name: &'a str,
        ty: Ty,
        slot: Option<Slot<'a>>,
        has_flag: bool,
    ) -> Variable<'a> {
        let mut variable = Variable { slot, is_own: true, ..self.add_variable(depth, 0, name, ty) };
        variable.flag = has_flag.then(|| Box::new(self.add_flag(depth, variable.is_in_cell())));
        self.frames[depth].scopes[0].variables.insert(name, variable.clone());
        variable
    }

    fn add_flag(&mut self, depth: usize, is_in_cell: bool) -> Variable<'a> {
        let flag = match is_in_cell {
            true => self.add_cell_variable(depth, 0, "", Ty::Bool),
            false => {
                Variable::fixed(Value::new(self.storage(depth, "", TypeId::BOOLEAN), Ty::Bool))
            }
        };
        let clear = Stmt::assign(flag.value.expr.clone(), self.boolean(false).expr);
        self.frames[depth].scopes[0].prologue.push(clear);
        flag
    }

    pub fn set_flag(&mut self, variable: &Variable, is_assigned: bool) {
        if let Some(flag) = &variable.flag {
            self.assign(&flag.value, self.boolean(is_assigned));
        }
    }

    /// Gives the closure at `depth` a variable of the routine around it.
    pub fn capture_variable(
        &mut self,
        depth: usize,
        name: &'a str,
        outer: Variable<'a>,
    ) -> Variable<'a> {
        let captured = self.captured(depth, name, outer);
        self.frames[depth].scopes[0].variables.insert(name, captured.clone());
        captured
    }

    fn captured(&mut self, depth: usize, name: &'a str, outer: Variable<'a>) -> Variable<'a> {
        let flag = outer.flag.filter(|flag| flag.cell.is_some());
        let flag = flag.map(|flag| Box::new(self.captured(depth, "assigned", *flag)));
        let model = self.model;
        let closure = self.frames[depth].closure.as_mut().expect("an inner frame is a closure");
        let (place, cell) = match outer.cell {
            Some((cell, holder)) => {
                let holder = closure.capture(model, name, holder);
                (cell.place(model, holder.clone()), Some((cell, holder)))
            }
            None => (closure.capture(model, name, outer.value.expr), None),
        };
        let value = Value::new(place, outer.value.ty);
        Variable { value, cell, flag, is_own: false, ..outer }
    }

    fn add_variable(&mut self, depth: usize, scope: usize, name: &'a str, ty: Ty) -> Variable<'a> {
        let stored = self.layout.stored(ty);
        if !self.frames[depth].scan.captured.contains(name) {
            let place = self.shared_place(depth, scope, name, stored);
            let place = place.unwrap_or_else(|| self.storage(depth, written(name), stored));
            if let ExprKind::Variable(variable) = place.kind
                && self.frames[depth].scan.volatile.contains(name)
            {
                self.frames[depth].volatile.insert(variable);
            }
            return Variable::fixed(Value::new(place, ty));
        }
        self.add_cell_variable(depth, scope, name, ty)
    }

    /// The webs of one name share a variable if they have one type, so a debugger finds it.
    fn shared_place(&self, depth: usize, scope: usize, name: &str, ty: TypeId) -> Option<Expr> {
        let others = self.frames[depth].scopes[0].variables.iter().filter(|_| scope == 0);
        let mut webs = others.filter(|(other, it)| written(other) == written(name) && it.is_own);
        webs.find(|(_, it)| it.value.expr.ty == ty).map(|(_, it)| it.value.expr.clone())
    }

    fn add_cell_variable(
        &mut self,
        depth: usize,
        scope: usize,
        name: &str,
        ty: Ty,
    ) -> Variable<'a> {
        let stored = self.layout.stored(ty);
        let cell = self.layout.cell(stored);
        let holder = self.storage(depth, name, self.model.counted(cell.class));
        let fresh = Stmt::assign(holder.clone(), self.model.allocate_counted(cell.class, self.at));
        self.frames[depth].scopes[scope].prologue.push(fresh);
        let value = Value::new(cell.place(self.model, holder.clone()), ty);
        Variable { cell: Some((cell, holder)), ..Variable::fixed(value) }
    }

    /// Lets a name stand for a value that never changes, in the innermost scope.
    pub fn bind_fixed(&mut self, name: &'a str, value: Value, slot: Option<Slot<'a>>) {
        let frame = self.frame_mut();
        frame.flow.forget(name);
        let scope = frame.scopes.last_mut().expect("a frame has a scope");
        scope.variables.insert(name, Variable::with_slot(value, slot));
    }

    /// Declares a variable of the innermost comprehension or handler, and gives it a value.
    pub fn bind_scoped(&mut self, name: &'a str, value: Value) {
        let (depth, scope) = (self.depth(), self.frame().scopes.len() - 1);
        let variable = self.add_variable(depth, scope, name, value.ty);
        self.assign(&variable.value, value);
        let owned = variable.cell.clone().map_or(variable.value.expr.clone(), |(_, holder)| holder);
        let is_managed = self.model.is_managed(owned.ty);
        let frame = self.frame_mut();
        frame.held.extend(is_managed.then_some(owned));
        frame.flow.forget(name);
        frame.scopes[scope].variables.insert(name, variable);
    }

    pub fn open_scope(&mut self) {
        self.frame_mut().scopes.push(Scope::default());
    }

    /// Emits the statements that were checked in the innermost scope.
    pub fn close_scope(&mut self, statements: Vec<Stmt>) {
        let scope = self.frame_mut().scopes.pop().unwrap_or_default();
        scope.variables.keys().for_each(|name| self.frame_mut().flow.forget(name));
        self.emit_all([scope.prologue, statements].concat());
    }
}
