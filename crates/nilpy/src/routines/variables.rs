//! Local variables. One that a closure captures is copied if it never changes, and otherwise
//! lives in a cell. One that may be read before it is assigned has a flag.

use model::{Cell, Expr, ExprKind, Stmt, TypeId};
use ruff_python_ast as ast;
use rustc_hash::FxHashMap;

use crate::checker::{Checked, Checker};
use crate::declarations::Global;
use crate::expressions::{Effect, Value};
use crate::typing::{Slot, Ty};

#[derive(Default)]
pub struct Scope<'a> {
    variables: FxHashMap<&'a str, Variable<'a>>,
    /// Makes the cells and clears the flags.
    pub prologue: Vec<Stmt>,
}

#[derive(Clone)]
pub struct Variable<'a> {
    pub value: Value,
    /// Where its type is inferred; `None` if its first value settles that.
    slot: Option<Slot<'a>>,
    cell: Option<(Cell, Expr)>,
    flag: Option<Box<Variable<'a>>>,
    is_own: bool,
    /// Of the nested function that it names.
    pub parameters: Option<&'a ast::Parameters>,
}

impl Variable<'_> {
    fn fixed(value: Value) -> Self {
        Variable { value, slot: None, cell: None, flag: None, is_own: false, parameters: None }
    }
}

impl<'a> Checker<'a> {
    /// Whether the name is that of a variable of some enclosing function.
    pub fn is_variable(&self, name: &str) -> bool {
        let mut frames =
            self.frames.iter().rev().take_while(|frame| !frame.scan.globals.contains(name));
        self.context.sees_locals
            && frames.any(|frame| {
                frame.scopes.iter().any(|scope| scope.variables.contains_key(name))
                    || !frame.is_module && frame.scan.is_local(name)
            })
    }

    pub fn variable(&mut self, name: &'a str) -> Checked<Variable<'a>> {
        self.variable_at(self.frames.len() - 1, name)
    }

    fn variable_at(&mut self, depth: usize, name: &'a str) -> Checked<Variable<'a>> {
        let frame = &self.frames[depth];
        if let Some(found) = frame.scopes.iter().rev().find_map(|scope| scope.variables.get(name)) {
            return Ok(found.clone());
        }
        if frame.scan.is_local(name) || depth == 0 {
            let ty = self.known_type(Slot::Local(frame.key, name))?;
            return Ok(self.declare_local(depth, name, ty));
        }
        let outer = self.variable_at(depth - 1, name)?;
        if outer.is_own && !self.frames[depth - 1].flow.bound.contains(name) {
            self.require_flag(&outer);
        }
        let captured = self.captured(depth, name, outer);
        self.frames[depth].scopes[0].variables.insert(name, captured.clone());
        Ok(captured)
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

    fn require_flag(&mut self, variable: &Variable<'a>) {
        if let Some(slot) = variable.slot {
            self.inference.has_changed |= self.inference.flagged.insert(slot);
        }
    }

    fn local_slot(&self, depth: usize, name: &'a str) -> Option<Slot<'a>> {
        (!self.in_library()).then_some(Slot::Local(self.frames[depth].key, name))
    }

    fn declare_local(&mut self, depth: usize, name: &'a str, ty: Ty) -> Variable<'a> {
        let mut variable = self.add_variable(depth, 0, name, ty);
        (variable.slot, variable.is_own) = (self.local_slot(depth, name), true);
        if variable.slot.is_some_and(|slot| self.inference.flagged.contains(&slot)) {
            let flag = match variable.cell {
                Some(_) => self.add_cell_variable(depth, 0, "", Ty::Bool),
                None => {
                    Variable::fixed(Value::new(self.storage(depth, "", TypeId::BOOLEAN), Ty::Bool))
                }
            };
            let clear = Stmt::assign(flag.value.expr.clone(), self.boolean(false).expr);
            self.frames[depth].scopes[0].prologue.push(clear);
            variable.flag = Some(Box::new(flag));
        }
        self.frames[depth].scopes[0].variables.insert(name, variable.clone());
        variable
    }

    fn add_variable(&mut self, depth: usize, scope: usize, name: &'a str, ty: Ty) -> Variable<'a> {
        let stored = self.stored(ty);
        if !self.frames[depth].scan.captured.contains(name) {
            let place = self.storage(depth, name, stored);
            if let ExprKind::Variable(variable) = place.kind
                && self.frames[depth].scan.volatile.contains(name)
            {
                self.frames[depth].volatile.insert(variable);
            }
            return Variable::fixed(Value::new(place, ty));
        }
        self.add_cell_variable(depth, scope, name, ty)
    }

    fn add_cell_variable(
        &mut self,
        depth: usize,
        scope: usize,
        name: &str,
        ty: Ty,
    ) -> Variable<'a> {
        let stored = self.stored(ty);
        let cell = self.cell(stored);
        let holder = self.storage(depth, name, self.model.counted(cell.class));
        let fresh = Stmt::assign(holder.clone(), self.model.allocate_counted(cell.class, self.at));
        self.frames[depth].scopes[scope].prologue.push(fresh);
        let value = Value::new(cell.place(self.model, holder.clone()), ty);
        Variable { cell: Some((cell, holder)), ..Variable::fixed(value) }
    }

    /// Lets a name stand for a value that never changes, in the innermost scope.
    pub fn bind_fixed(&mut self, name: &'a str, value: Value) {
        let frame = self.frame_mut();
        frame.flow.forget(name);
        frame
            .scopes
            .last_mut()
            .expect("a frame has a scope")
            .variables
            .insert(name, Variable::fixed(value));
    }

    pub fn bind_parameter(&mut self, name: &'a str, value: Value) -> Checked<()> {
        if !self.frame().scan.is_reassigned(name) {
            self.bind_fixed(name, value);
            return Ok(());
        }
        self.annotate_name(name, value.ty)?;
        self.assign_name(name, value)
    }

    /// Declares a variable of the innermost comprehension or handler, and gives it a value.
    pub fn bind_scoped(&mut self, name: &'a str, value: Value) {
        let (depth, scope) = (self.frames.len() - 1, self.frame().scopes.len() - 1);
        let variable = self.add_variable(depth, scope, name, value.ty);
        self.assign(&variable.value, value);
        let owned = variable.cell.clone().map_or(variable.value.expr.clone(), |(_, holder)| holder);
        let is_managed = self.model.is_managed(owned.ty);
        let frame = self.frame_mut();
        frame.held.extend(is_managed.then_some(owned));
        frame.flow.forget(name);
        frame.scopes[scope].variables.insert(name, variable);
    }

    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.frame_mut().scopes.push(Scope::default());
        let (statements, result) = self.block(check);
        let scope = self.frame_mut().scopes.pop().unwrap_or_default();
        scope.variables.keys().for_each(|name| self.frame_mut().flow.forget(name));
        self.emit_all([scope.prologue, statements].concat());
        result
    }

    pub fn note_parameters(&mut self, name: &'a str, parameters: &'a ast::Parameters) {
        let frame = self.frame_mut();
        if let Some(variable) = frame.scopes[0].variables.get_mut(name)
            && frame.scan.assigned.get(name).is_none_or(|&count| count == 1)
        {
            variable.parameters = Some(parameters);
        }
    }

    pub fn read_variable(&mut self, name: &'a str) -> Checked<Value> {
        let variable = self.variable(name)?;
        if !self.frame().flow.bound.contains(name) {
            if variable.is_own {
                self.require_flag(&variable);
            }
            if let Some(flag) = variable.flag {
                let failure = if variable.is_own { "_unbound" } else { "_unbound_outside" };
                let failure = self.call_library(failure, vec![self.text(name)])?;
                self.when(self.not(flag.value.expr), |this| this.discard(failure));
            }
        }
        let mut value = variable.value;
        value.expr.span = self.at;
        Ok(value)
    }

    pub fn variable_slot(&mut self, name: &'a str) -> Option<Slot<'a>> {
        if self.is_variable(name) {
            let owner = self.frames.iter().rposition(|frame| frame.scan.is_local(name));
            let untyped = owner.and_then(|depth| self.local_slot(depth, name));
            return self.attempt(|this| this.variable(name)).map_or(untyped, |it| it.slot);
        }
        match self.global(name)? {
            Global::Variable(module, name) => Some(Slot::Global(module, name)),
            _ => None,
        }
    }

    /// The type that a name has so far, which guides the checking of its next value.
    pub fn declared_type(&mut self, name: &'a str) -> Option<Ty> {
        match self.is_variable(name) {
            true => self.attempt(|this| this.variable(name)).map(|variable| variable.value.ty),
            false => self.variable_slot(name).and_then(|slot| self.slot_type(slot)),
        }
    }

    pub fn annotate_name(&mut self, name: &'a str, ty: Ty) -> Checked<()> {
        let depth = self.frames.len() - 1;
        if self.frame().is_module {
            return self.annotate_slot(Slot::Global(self.context.module, name), ty);
        }
        if let Some(slot) = self.local_slot(depth, name) {
            self.annotate_slot(slot, ty)?;
        }
        if !self.frame().scopes[0].variables.contains_key(name) {
            self.declare_local(depth, name, ty);
        }
        Ok(())
    }

    pub fn assign_name(&mut self, name: &'a str, value: Value) -> Checked<()> {
        let given = value.ty;
        // `_` takes what is not wanted, of whatever type.
        if name == "_" && self.declared_type(name).is_some_and(|ty| !self.fits(given, ty)) {
            self.discard(value);
            return Ok(());
        }
        // A call may have put None in a field since it was tested, and a local can take that.
        let may_be_none = value.wide.as_ref().filter(|wide| {
            matches!(wide.ty, Ty::Optional(_)) && self.effect(&wide.expr) != Effect::Stable
        });
        let held = may_be_none.filter(|_| !self.in_library()).map_or(given, |wide| wide.ty);
        let place = match self.is_variable(name) {
            true => self.assignable_variable(name, held)?,
            false => Variable::fixed(self.assignable_global(name, &value)?),
        };
        let value = self.fit(name, value, place.value.ty)?;
        self.assign(&place.value, value);
        if let Some(flag) = place.flag {
            self.assign(&flag.value, self.boolean(true));
        }
        if !self.is_variable(name)
            && let Some(global) = self.variable_slot(name)
        {
            self.mark_global(global, true);
        }
        self.frame_mut().flow.bound.insert(name);
        self.note_assignment(name.to_owned(), place.value.ty, given);
        Ok(())
    }

    fn assignable_variable(&mut self, name: &'a str, given: Ty) -> Checked<Variable<'a>> {
        let depth = self.frames.len() - 1;
        let is_known = self.frame().scopes.iter().any(|scope| scope.variables.contains_key(name));
        if !is_known && self.frame().scan.is_local(name) {
            let ty =
                self.local_slot(depth, name).map_or(given, |slot| self.widen_slot(slot, given));
            return Ok(self.declare_local(depth, name, ty));
        }
        let owner = self.frames.iter().rposition(|frame| frame.scan.is_local(name));
        if let Some(slot) =
            owner.and_then(|depth| self.local_slot(depth, name)).filter(|_| !is_known)
        {
            self.widen_slot(slot, given);
        }
        let variable = self.variable(name)?;
        variable.slot.map(|slot| self.widen_slot(slot, given));
        Ok(variable)
    }

    fn assignable_global(&mut self, name: &'a str, value: &Value) -> Checked<Value> {
        let Some(Global::Variable(module, name)) = self.global(name) else {
            return self.error(format!("`{name}` is not a variable that can be assigned here"));
        };
        let slot = Slot::Global(module, name);
        let ty = self.widen_slot(slot, value.ty);
        let is_sole = self.modules[module.0].sole_values.contains_key(name);
        if is_sole && ty == value.ty && value.is_constant() {
            self.program.constants.insert(slot, value.clone());
        }
        Ok(self.static_variable(slot, ty))
    }

    pub fn delete_name(&mut self, name: &'a str) -> Checked<()> {
        if !self.is_variable(name) {
            return match self.variable_slot(name) {
                Some(slot) => self.delete_global(slot),
                None => self.undefined(name),
            };
        }
        let variable = self.variable(name)?;
        if variable.cell.is_some() {
            self.require_flag(&variable);
        }
        let empty = self.zero(variable.value.ty);
        self.assign(&variable.value, empty);
        if let Some(flag) = variable.flag {
            self.assign(&flag.value, self.boolean(false));
        }
        self.frame_mut().flow.bound.remove(name);
        self.note_assignment(name.to_owned(), Ty::None, Ty::None);
        Ok(())
    }
}
