//! The names that `import` binds. They are the same for the whole module, wherever it stands.

use ruff_python_ast as ast;

use crate::declarer::Declarer;
use crate::errors::{Checked, suggestion};
use crate::loading::{Import, source_of};
use crate::reader::Reader;
use crate::scan::listed_strings;
use crate::tables::Global;

impl<'a> Declarer<'_, 'a> {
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
                let from = self.names().import_source(import);
                import.names.iter().try_for_each(|alias| {
                    if alias.name.as_str() == "*" {
                        return self.import_all(from);
                    }
                    let name = alias.asname.as_ref().unwrap_or(&alias.name);
                    let global =
                        self.located(alias, |this| this.imported_name(import, &alias.name))?;
                    if !self.modules.is_copied(&global) {
                        return self.bind_import(name, global);
                    }
                    self.modules.add_copy(self.context.module, name);
                    Ok(())
                })
            }
            // As under `if TYPE_CHECKING:`.
            ast::Stmt::If(branch) => branch.body.iter().try_for_each(|it| self.declare_imports(it)),
            ast::Stmt::Try(guard) => guard.body.iter().try_for_each(|it| self.declare_imports(it)),
            _ => Ok(()),
        }
    }

    pub fn imported_name(
        &mut self,
        import: &ast::StmtImportFrom,
        name: &'a str,
    ) -> Checked<Global<'a>> {
        let (source, from) = (&self.module().source, self.names().import_source(import));
        let inner = source.imports.get(&format!("{}.{name}", source_of(import, &source.package)));
        match (from, inner) {
            (_, Some(&module))
                if from.and_then(|it| self.names().module_member(it, name)).is_none() =>
            {
                Ok(Global::Module(module))
            }
            (Some(from), _) => self.imported(from, name),
            (None, _) => {
                self.unsupported("a circular import", "move what both need to a third module")
            }
        }
    }

    fn import_all(&mut self, from: Option<Import>) -> Checked<()> {
        let Some(Import::Python(from)) = from else {
            return self.unsupported("`import *` from this module", "list the names");
        };
        let mut globals = self.modules.public_globals(from);
        if self.modules[from].globals.contains_key("__all__") {
            let Some(listed) = listed_names(self.modules[from].source.body) else {
                return self.unsupported("`import *` with a computed `__all__`", "list the names");
            };
            globals = listed
                .into_iter()
                .map(|name| Ok((name, self.imported(Import::Python(from), name)?)))
                .collect::<Checked<_>>()?;
        }
        let here = self.context.module;
        for (name, global) in globals {
            match self.module().globals.get(name) {
                _ if self.modules.is_copied(&global) => {
                    self.modules.add_copy(self.context.module, name)
                }
                Some(&Global::Variable(module, _)) if module == here => {}
                Some(Global::Functions(defs)) if self.defs[defs[0]].module == here => {
                    self.redefined(name)?
                }
                Some(&Global::Template(class)) if self.types[class].module == here => {
                    self.redefined(name)?
                }
                _ => self.bind_import(name, global)?,
            }
        }
        Ok(())
    }

    fn bind_import(&mut self, name: &'a str, global: Global<'a>) -> Checked<()> {
        let here = self.context.module;
        match self.module().globals.get(name) {
            Some(&Global::Variable(module, _)) if module == here => self.redefined(name),
            _ => {
                self.modules.bind(here, name, global);
                Ok(())
            }
        }
    }

    pub fn imported(&mut self, from: Import, name: &'a str) -> Checked<Global<'a>> {
        if let Some(global) = self.names().module_member(from, name) {
            return Ok(global);
        }
        let (module, known) = match from {
            Import::Python(module) => {
                let module = &self.modules[module];
                (module.unit, module.globals.keys().copied().collect())
            }
            Import::Pascal(unit) => (unit, Vec::new()),
            Import::Markers => (self.module().unit, Vec::new()),
        };
        let module = self.model.text(self.model[module].name).trim_start_matches("python.");
        let hint = suggestion(name, known.into_iter());
        let hint = hint.unwrap_or_else(|| "docs/python.md lists what the library has".into());
        self.error_with(format!("module `{module}` has no `{name}`"), hint)
    }
}

/// What `__all__` holds, if its only statement gives it a display of strings.
fn listed_names(module: &[ast::Stmt]) -> Option<Vec<&str>> {
    let is_all = |it: &ast::Expr| it.as_name_expr().is_some_and(|it| it.id == "__all__");
    let mut values = module.iter().filter_map(|statement| match statement {
        ast::Stmt::Assign(it) => it.targets.iter().any(is_all).then_some(&*it.value),
        ast::Stmt::AugAssign(it) => is_all(&it.target).then_some(&*it.value),
        ast::Stmt::Expr(it) => {
            is_all(&it.value.as_call_expr()?.func.as_attribute_expr()?.value).then_some(&*it.value)
        }
        _ => None,
    });
    values.next().filter(|_| values.next().is_none()).and_then(listed_strings)
}
