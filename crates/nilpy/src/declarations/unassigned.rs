//! Fields and globals that may be read before they are assigned. Each has a flag, so that such a
//! read raises as it does in CPython; the others cost nothing.

use model::{FieldId, StmtKind, TypeId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::declarations::classes::Stage;
use crate::expressions::Value;
use crate::routines::Frame;
use crate::typing::{Slot, Ty};

impl<'a> Checker<'a> {
    /// Whether the class, or one above or below it, has an attribute with the field's name.
    pub fn hides_static(&self, field: Slot<'a>) -> bool {
        let Slot::Field(class, name) = field else { return false };
        let mut relatives = self.ancestry(class).into_iter().chain(self.descendants(class));
        relatives.any(|it| self[it].statics.contains(&name))
    }

    /// The field's flag, if it needs one.
    pub fn assigned_flag(&mut self, field: Slot<'a>) -> Option<FieldId> {
        let Slot::Field(class, name) = field else { return None };
        let flag = Slot::Static(class, name);
        let has_flag = self.program.fields.contains_key(&(flag, TypeId::BOOLEAN))
            || self[class].stage < Stage::Defined
                && (self.hides_static(field) || self.may_lack(class, name));
        has_flag.then(|| self.field_of_type(flag, TypeId::BOOLEAN))
    }

    /// Notes where in the module's text each of its variables is first sure to have a value.
    pub fn note_bound_globals(&mut self, statement: &ast::Stmt) {
        let (module, end) = (self.context.module, self.span(statement).end);
        for &name in &self.frames[0].flow.bound {
            let start = self.inference.bound_from.entry(Slot::Global(module, name)).or_insert(end);
            *start = end.min(*start);
        }
    }

    /// A function that is written after that place cannot run before it.
    fn is_sure(&self, global: Slot<'a>) -> bool {
        let Slot::Global(module, name) = global else { return true };
        let is_elsewhere = module != self.context.module;
        let is_later = self
            .inference
            .bound_from
            .get(&global)
            .is_some_and(|&start| is_elsewhere || start <= self.at.start);
        let is_bound_in = |frame: &Frame| {
            frame.flow.bound.contains(name) && (frame.is_module || !frame.scan.is_local(name))
        };
        self.is_library(module)
            || !self.inference.flagged.contains(&global)
                && (is_later || !is_elsewhere && self.frames.iter().any(is_bound_in))
    }

    pub fn global_flag(&mut self, global: Slot<'a>) -> Option<Value> {
        let Slot::Global(module, name) = global else { return None };
        let name = (!self.is_sure(global))
            .then(|| self.model.names.intern(&format!("{name}$assigned")))?;
        Some(self.static_variable(Slot::Global(module, self.model.text(name)), Ty::Bool))
    }

    pub fn mark_global(&mut self, global: Slot<'a>, is_assigned: bool) {
        if let Some(flag) = self.global_flag(global) {
            self.assign(&flag, self.boolean(is_assigned));
        }
    }

    pub fn read_global(&mut self, global: Slot<'a>) -> Checked<Value> {
        let ty = self.known_type(global)?;
        if let Some(constant) = self.program.constants.get(&global).filter(|it| it.ty == ty) {
            return Ok(constant.clone());
        }
        self.sequence(|this| {
            if let Some(flag) = this.global_flag(global) {
                let failure = this.call_library("_undefined", vec![this.text(global.name())])?;
                this.when(this.not(flag.expr), |this| this.discard(failure));
            }
            Ok(this.static_variable(global, ty))
        })
    }

    pub fn delete_global(&mut self, global: Slot<'a>) -> Checked<()> {
        self.inference.has_changed |= self.inference.flagged.insert(global);
        let place = self.read_global(global).map(|it| self.hoist(it))?;
        self.emit(StmtKind::Finalize(place.expr));
        self.mark_global(global, false);
        Ok(())
    }
}
