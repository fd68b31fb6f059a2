//! Globals. One that may be read before it is assigned has a flag, so that such a read raises as it
//! does in CPython; the others cost nothing.

use model::{StmtKind, TypeId};
use ruff_python_ast as ast;
use ruff_text_size::Ranged;

use crate::builder::Frame;
use crate::checker::Checker;
use crate::errors::Checked;
use crate::loading::ModuleId;
use crate::reader::Reader;
use crate::rewriting::written;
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
        (!self.is_sure(global)).then(|| self.flag_variable(module, name))
    }

    fn flag_variable(&mut self, module: ModuleId, name: &str) -> Value {
        let name = self.model.names.intern(&format!("{name}$assigned"));
        self.static_variable(Slot::Global(module, self.model.text(name)), Ty::Bool)
    }

    pub fn mark_global(&mut self, global: Slot<'a>, is_assigned: bool) {
        if let Some(flag) = self.global_flag(global) {
            self.code.assign(&flag, self.code.boolean(is_assigned));
        }
    }

    pub fn read_global(&mut self, global: Slot<'a>) -> Checked<Value> {
        let ty = self.declarer().known_type(global);
        if let Some(constant) = self.places.constant(global).filter(|it| it.ty == ty) {
            return Ok(constant.clone());
        }
        self.sequence(|this| {
            if let Some(flag) = this.global_flag(global) {
                let failure =
                    this.call_library("_undefined", vec![this.code.text(written(global.name()))])?;
                this.when(this.code.not(flag.expr), |this| this.code.discard(failure));
            }
            Ok(this.static_variable(global, ty))
        })
        .map(|value| self.shared_value(global, value))
    }

    fn is_shared(&self, slot: Slot<'a>) -> bool {
        let module = match slot {
            Slot::Global(module, _) => Some(module),
            Slot::Field(class, _) | Slot::Static(class, _) => {
                self.types[class].template.map(|it| self.types[it].module)
            }
            _ => None,
        };
        self.program.is_exported && module.is_some_and(|it| !it.is_bundled())
    }

    /// What a slot holds. An int that Pascal code can see is stored as an Int64.
    pub fn shared_value(&mut self, slot: Slot<'a>, stored: Value) -> Value {
        if self.is_shared(slot) { self.code.whole(stored, TypeId::I64) } else { stored }
    }

    /// The other way.
    pub fn as_shared(&mut self, slot: Slot<'a>, value: Value) -> Value {
        if self.is_shared(slot) { self.code.as_word(value, TypeId::I64) } else { value }
    }

    /// A function or a class exists from the start. So a use that may run before its statement
    /// tests a flag.
    pub fn check_defined(&mut self, module: ModuleId, name: &'a ast::Identifier) -> Checked<()> {
        let (here, start) = (self.code.at().start, u32::from(name.range.start()));
        if module != self.context.module
            || module.is_bundled()
            || self.context.fixed_span.is_some()
            || here >= start
        {
            return Ok(());
        }
        let body = self.modules[module].source.body;
        let Some(own) =
            body.iter().position(|it| defined_name(it).is_some_and(|it| std::ptr::eq(it, name)))
        else {
            return Ok(());
        };
        let is_between = |it: &&ast::Stmt| u32::from(it.end()) > here && defined_name(it).is_none();
        let runs_code = |it: &ast::Stmt| !it.is_import_stmt() && !it.is_import_from_stmt();
        if !self.code.frame().is_module && !body[..own].iter().filter(is_between).any(runs_code) {
            return Ok(());
        }
        let (slot, failure) = (
            Slot::Global(module, name),
            self.call_library("_undefined", vec![self.code.text(name)])?,
        );
        self.inference.require_flag(Some(slot));
        let flag = self.flag_variable(module, name);
        self.when(self.code.not(flag.expr), |this| this.code.discard(failure));
        Ok(())
    }

    pub fn mark_defined(&mut self, name: &'a str) {
        let slot = Slot::Global(self.context.module, name);
        if self.inference.is_flagged(slot) {
            let flag = self.flag_variable(self.context.module, name);
            self.code.assign(&flag, self.code.boolean(true));
        }
    }

    pub(super) fn delete_global(&mut self, global: Slot<'a>) -> Checked<()> {
        self.inference.require_flag(Some(global));
        let value = self.read_global(global)?;
        let place = self.static_variable(global, value.ty);
        self.code.discard(value);
        self.code.emit(StmtKind::Finalize(place.expr));
        self.mark_global(global, false);
        Ok(())
    }
}

fn defined_name(statement: &ast::Stmt) -> Option<&ast::Identifier> {
    match statement {
        ast::Stmt::FunctionDef(it) => Some(&it.name),
        ast::Stmt::ClassDef(it) => Some(&it.name),
        _ => None,
    }
}
