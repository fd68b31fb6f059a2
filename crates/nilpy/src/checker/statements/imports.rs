//! What `import` does when it is reached: it runs the module, and copies its changing variables.

use ruff_python_ast as ast;

use crate::checker::Checker;
use crate::errors::Checked;
use crate::loading::{Import, ModuleId, imported_names};
use crate::reader::Reader;
use crate::tables::{Global, Slot};

impl<'a> Checker<'a> {
    /// Copies those of a module's changing variables that have values.
    fn copy_all(&mut self, from: ModuleId) {
        for (name, global) in self.modules.public_globals(from) {
            let is_copied = self.modules.is_copied(&global);
            let Global::Variable(module, own_name) = global else { continue };
            let source = Slot::Global(module, own_name);
            let Some(ty) = self.inference.slot_type(source).filter(|_| is_copied) else { continue };
            let has_value = self.global_flag(source).unwrap_or(self.code.boolean(true));
            let (target, value) =
                (Slot::Global(self.context.module, name), self.static_variable(source, ty));
            // The importer may use the name for a variable of its own, of another type.
            self.when(has_value.expr, |this| this.attempt(|this| this.store_static(target, value)));
        }
    }

    pub(super) fn import_statement(&mut self, statement: &'a ast::Stmt) -> Checked<()> {
        if !self.module().source.body.iter().any(|top| std::ptr::eq(top, statement)) {
            self.declarer().declare_imports(statement)?;
        }
        for wanted in imported_names(statement, &self.module().source.package) {
            if let Some(&Import::Python(module)) = self.module().source.imports.get(&wanted.name) {
                let run = self.code.call_procedure(self.modules[module].run);
                self.code.discard(run);
            }
        }
        let ast::Stmt::ImportFrom(import) = statement else { return Ok(()) };
        for alias in &import.names {
            if let ("*", Some(Import::Python(from))) =
                (alias.name.as_str(), self.names().import_source(import))
            {
                self.copy_all(from);
            }
            let global = self.attempt(|this| this.declarer().imported_name(import, &alias.name));
            if let Some(global) = global.filter(|global| self.modules.is_copied(global)) {
                let value =
                    self.global_meaning(global).and_then(|it| self.materialize(it, None))?;
                let name = alias.asname.as_ref().unwrap_or(&alias.name);
                self.store_static(Slot::Global(self.context.module, name), value)?;
            }
        }
        Ok(())
    }
}
