//! `import`. It names the same things for the whole module, wherever it stands, and runs the
//! imported module when it is reached.

use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, suggestion};
use crate::declarations::Global;
use crate::loading::{Import, ModuleId, imported_names, source_of};
use crate::typing::Slot;

impl<'a> Checker<'a> {
    pub fn declare_imports(&mut self, statement: &'a ast::Stmt) -> Checked<()> {
        match statement {
            ast::Stmt::Import(import) => import.names.iter().try_for_each(|alias| {
                let first = alias.name.split('.').next().unwrap_or_default();
                let (name, module) = match &alias.asname {
                    Some(name) => (name.as_str(), alias.name.as_str()),
                    None => (first, first),
                };
                match self.module().source.imports.get(module) {
                    Some(&module) => self.bind_import(name, Global::Module(module)),
                    None => self.unsupported("this import", "write `from a.b import name`"),
                }
            }),
            ast::Stmt::ImportFrom(import) => {
                let from = self.import_source(import);
                import.names.iter().try_for_each(|alias| {
                    if alias.name.as_str() == "*" {
                        return self.import_all(from);
                    }
                    let name = alias.asname.as_ref().unwrap_or(&alias.name);
                    let global =
                        self.located(alias, |this| this.imported_name(import, &alias.name))?;
                    if !self.is_copied(&global) {
                        return self.bind_import(name, global);
                    }
                    self.add_copy(name);
                    Ok(())
                })
            }
            // As under `if TYPE_CHECKING:`.
            ast::Stmt::If(branch) => branch.body.iter().try_for_each(|it| self.declare_imports(it)),
            _ => Ok(()),
        }
    }

    /// A package that is still being loaded has only its modules to give.
    fn import_source(&self, import: &ast::StmtImportFrom) -> Option<Import> {
        let source = &self.module().source;
        source.imports.get(&source_of(import, &source.package)).copied()
    }

    fn imported_name(
        &mut self,
        import: &ast::StmtImportFrom,
        name: &'a str,
    ) -> Checked<Global<'a>> {
        let (source, from) = (&self.module().source, self.import_source(import));
        let inner = source.imports.get(&format!("{}.{name}", source_of(import, &source.package)));
        match (from, inner) {
            (_, Some(&module)) if from.and_then(|it| self.module_member(it, name)).is_none() => {
                Ok(Global::Module(module))
            }
            (Some(from), _) => self.imported(from, name),
            (None, _) => {
                self.unsupported("a circular import", "move what both need to a third module")
            }
        }
    }

    /// The importer gets the present value of a variable that may change.
    fn is_copied(&self, global: &Global<'a>) -> bool {
        matches!(global, Global::Variable(module, name) if !self.modules[module.0].sole_values.contains_key(name))
    }

    fn add_copy(&mut self, name: &'a str) {
        let here = self.context.module;
        self.modules[here.0].sole_values.remove(name);
        self.modules[here.0].globals.insert(name, Global::Variable(here, name));
    }

    fn public_globals(&self, module: ModuleId) -> Vec<(&'a str, Global<'a>)> {
        let mut globals: Vec<_> = self.modules[module.0].globals.clone().into_iter().collect();
        globals.retain(|(name, _)| !name.starts_with('_'));
        globals.sort_by_key(|&(name, _)| name);
        globals
    }

    fn import_all(&mut self, from: Option<Import>) -> Checked<()> {
        let Some(Import::Python(from)) = from else {
            return self.unsupported("`import *` from this module", "list the names");
        };
        if self.modules[from.0].globals.contains_key("__all__") {
            return self.unsupported("`import *` with `__all__`", "list the names");
        }
        let here = self.context.module;
        for (name, global) in self.public_globals(from) {
            match self.module().globals.get(name) {
                _ if self.is_copied(&global) => self.add_copy(name),
                Some(&Global::Variable(module, _)) if module == here => {}
                Some(Global::Functions(defs)) if self[defs[0]].module == here => {
                    self.redefined(name)?
                }
                Some(&Global::Template(class)) if self[class].module == here => {
                    self.redefined(name)?
                }
                _ => self.bind_import(name, global)?,
            }
        }
        Ok(())
    }

    /// Copies those of a module's changing variables that have values.
    fn copy_all(&mut self, from: ModuleId) {
        for (name, global) in self.public_globals(from) {
            let is_copied = self.is_copied(&global);
            let Global::Variable(module, own_name) = global else { continue };
            let source = Slot::Global(module, own_name);
            let Some(ty) = self.slot_type(source).filter(|_| is_copied) else { continue };
            let has_value = self.global_flag(source).unwrap_or(self.boolean(true));
            let (target, value) =
                (Slot::Global(self.context.module, name), self.static_variable(source, ty));
            // The importer may use the name for a variable of its own, of another type.
            self.when(has_value.expr, |this| this.attempt(|this| this.store_static(target, value)));
        }
    }

    fn bind_import(&mut self, name: &'a str, global: Global<'a>) -> Checked<()> {
        let here = self.context.module;
        match self.module().globals.get(name) {
            Some(&Global::Variable(module, _)) if module == here => self.redefined(name),
            _ => {
                self.modules[here.0].globals.insert(name, global);
                Ok(())
            }
        }
    }

    pub fn module_member(&self, from: Import, name: &'a str) -> Option<Global<'a>> {
        match from {
            Import::Markers if name == "FrozenInstanceError" => self.builtins.get(name).cloned(),
            Import::Markers => Some(Global::Marker(name)),
            Import::Python(module) if name == "total_ordering" && self.is_library(module) => {
                Some(Global::Marker(name))
            }
            Import::Python(module) => {
                let module = &self.modules[module.0];
                module.globals.get(name).cloned().or_else(|| {
                    let package = module.source.name.trim_start_matches("python.");
                    self.module()
                        .source
                        .imports
                        .get(&format!("{package}.{name}"))
                        .map(|&it| Global::Module(it))
                })
            }
            Import::Pascal(unit) => self.pascal_global(unit, name),
        }
    }

    pub fn imported(&mut self, from: Import, name: &'a str) -> Checked<Global<'a>> {
        if let Some(global) = self.module_member(from, name) {
            return Ok(global);
        }
        let (module, known) = match from {
            Import::Python(module) => {
                let module = &self.modules[module.0];
                (module.unit, module.globals.keys().copied().collect())
            }
            Import::Pascal(unit) => (unit, Vec::new()),
            Import::Markers => (self.unit(), Vec::new()),
        };
        let module = self.model.text(self.model[module].name).trim_start_matches("python.");
        let hint = suggestion(name, known.into_iter());
        let hint = hint.unwrap_or_else(|| "docs/python.md lists what the library has".into());
        self.error_with(format!("module `{module}` has no `{name}`"), hint)
    }

    pub fn import_statement(&mut self, statement: &'a ast::Stmt) -> Checked<()> {
        if !self.module().source.body.iter().any(|top| std::ptr::eq(top, statement)) {
            self.declare_imports(statement)?;
        }
        for wanted in imported_names(statement, &self.module().source.package) {
            if let Some(&Import::Python(module)) = self.module().source.imports.get(&wanted.name) {
                let run = self.call_procedure(self.modules[module.0].run);
                self.discard(run);
            }
        }
        let ast::Stmt::ImportFrom(import) = statement else { return Ok(()) };
        for alias in &import.names {
            if let ("*", Some(Import::Python(from))) =
                (alias.name.as_str(), self.import_source(import))
            {
                self.copy_all(from);
            }
            let global = self.attempt(|this| this.imported_name(import, &alias.name));
            if let Some(global) = global.filter(|global| self.is_copied(global)) {
                let value =
                    self.global_meaning(global).and_then(|it| self.materialize(it, None))?;
                let name = alias.asname.as_ref().unwrap_or(&alias.name);
                self.store_static(Slot::Global(self.context.module, name), value)?;
            }
        }
        Ok(())
    }
}
