//! Globals. One that may be read before it is assigned has a flag, so that such a read raises as it
//! does in CPython; the others cost nothing.

use model::StmtKind;
use ruff_python_ast as ast;

use crate::builder::Frame;
use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::Slot;
use crate::types::{Ty, Value};

impl<'a> Checker<'a> {
    /// Notes where in the module's text each of its variables is first sure to have a value.
    pub fn note_bound_globals(&mut self, statement: &ast::Stmt) {
        let (module, end) = (self.context.module, self.span(statement).end);
        for &name in &self.code.outermost().flow.bound {
            self.inference.note_bound(Slot::Global(module, name), end);
        }
    }

    /// A function that is written after that place cannot run before it.
    fn is_sure(&self, global: Slot<'a>) -> bool {
        let Slot::Global(module, name) = global else { return true };
        let is_elsewhere = module != self.context.module;
        let is_later = self
            .inference
            .bound_from(global)
            .is_some_and(|start| is_elsewhere || start <= self.code.at().start);
        let is_bound_in = |frame: &Frame| {
            frame.flow.bound.contains(name) && (frame.is_module || !frame.scan.is_local(name))
        };
        module.is_library()
            || !self.inference.is_flagged(global)
                && (is_later || !is_elsewhere && self.code.frames().iter().any(is_bound_in))
    }

    pub fn global_flag(&mut self, global: Slot<'a>) -> Option<Value> {
        let Slot::Global(module, name) = global else { return None };
        let name = (!self.is_sure(global))
            .then(|| self.model.names.intern(&format!("{name}$assigned")))?;
        Some(self.static_variable(Slot::Global(module, self.model.text(name)), Ty::Bool))
    }

    pub fn mark_global(&mut self, global: Slot<'a>, is_assigned: bool) {
        if let Some(flag) = self.global_flag(global) {
            self.code.assign(&flag, self.code.boolean(is_assigned));
        }
    }

    pub fn read_global(&mut self, global: Slot<'a>) -> Checked<Value> {
        let ty = self.declarer().known_type(global)?;
        if let Some(constant) = self.places.constant(global).filter(|it| it.ty == ty) {
            return Ok(constant.clone());
        }
        self.sequence(|this| {
            if let Some(flag) = this.global_flag(global) {
                let failure =
                    this.call_library("_undefined", vec![this.code.text(global.name())])?;
                this.when(this.code.not(flag.expr), |this| this.code.discard(failure));
            }
            Ok(this.static_variable(global, ty))
        })
    }

    pub(super) fn delete_global(&mut self, global: Slot<'a>) -> Checked<()> {
        self.inference.require_flag(Some(global));
        let place = self.read_global(global).map(|it| self.code.hoist(it))?;
        self.code.emit(StmtKind::Finalize(place.expr));
        self.mark_global(global, false);
        Ok(())
    }
}
