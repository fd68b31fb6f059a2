//! Declares a module's classes, functions and imports.

use ruff_python_ast as ast;

use crate::context::Context;
use crate::declarer::Declarer;
use crate::errors::{Checked, suggestion};
use crate::loading::{ModuleId, Source};
use crate::reader::Reader;
use crate::rewriting::all_classes;
use crate::scan::Scan;
use crate::tables::Global;
use crate::types::{ClassId, Template, Ty};

/// Builtins of CPython that need a dynamic language, and what to write for each.
const DYNAMIC_BUILTINS: [(&[&str], &str); 5] = [
    (&["eval", "exec", "compile", "__import__"], "code cannot be made at run time"),
    (&["delattr", "vars", "dir"], "name the attribute, or use a dict"),
    (&["globals", "locals"], "use a dict"),
    (&["memoryview"], "slice the bytes"),
    (&["complex", "slice", "property"], "use a class of your own"),
];

pub(super) fn is_refused_builtin(name: &str) -> bool {
    DYNAMIC_BUILTINS.iter().any(|(names, _)| names.contains(&name))
}

impl<'a> Declarer<'_, 'a> {
    /// `object` is the first class, and the layout needs the base of closures before any other.
    pub fn declare_builtins(&mut self, sources: &[Source<'a>]) {
        if let Some(root) = self.model.root_class() {
            self.types.pascal_class(root);
        }
        sources.iter().for_each(|source| self.add_module(source.clone()));
        let function = self.builtin_class("_function", &[]).unwrap_or(ClassId::OBJECT);
        self.layout.rest_on(self.modules[ModuleId::FIRST].unit, self.types[function].ty);
        self.define_class(function);
        self.errors.flush();
    }

    pub fn add_module(&mut self, source: Source<'a>) {
        let (module, body) = (source.id, source.body);
        let scan = Scan::of_module(body, module.is_library());
        if !module.is_library() {
            let text = String::from_utf8_lossy(self.model.sources.bytes(source.file));
            self.program.reads_context |= text.contains("__context__");
            self.program.may_stop |= scan.mentions_stopping();
            self.program.has_destructors |= text.contains("def __del__");
        }
        self.modules.add(source, scan);
        self.within(Context::of(module), |this| {
            for statement in body {
                let _ = this.located(statement, |this| this.declare(statement));
            }
            for node in all_classes(body) {
                let _ = this.located(&node.name, |this| this.declare_class(node));
            }
        });
        if module.is_builtins() {
            self.modules.add_to_builtins(module);
        }
    }

    fn declare_class(&mut self, node: &'a ast::StmtClassDef) -> Checked<()> {
        let parameters =
            self.names().type_parameters(node.type_params.as_deref(), node.bases().iter());
        let module = self.context.module;
        let template = self.types.add_template(Template { node, module, parameters });
        self.bind_global(&node.name, Global::Template(template))
    }

    fn declare(&mut self, statement: &'a ast::Stmt) -> Checked<()> {
        let ast::Stmt::FunctionDef(node) = statement else {
            return self.declare_imports(statement);
        };
        let here = self.context.module;
        if matches!(self.module().globals.get(node.name.as_str()), Some(&Global::Variable(it, _)) if it == here)
        {
            return Ok(());
        }
        let def = self.add_def(node, None)?;
        if self.modules.add_overload(here, &node.name, def) {
            return Ok(());
        }
        self.located(&node.name, |this| this.bind_global(&node.name, Global::Functions(vec![def])))
    }

    /// The library's classes and functions wait until they are used; the user's do not.
    pub fn declare_eagerly(&mut self, module: ModuleId) {
        let (templates, defs) = (self.types.templates_of(module), self.defs.functions_of(module));
        for template in templates {
            let unknown = vec![Ty::Unknown; self.types[template].parameters.len()];
            if let Ok(class) = self.instantiate_class(template, unknown) {
                self.complete_class(class);
            }
        }
        for def in defs.into_iter().filter(|_| !module.is_bundled()) {
            if !self.is_template(def) {
                let _ = self.plain_function(def);
            }
        }
    }

    fn bind_global(&mut self, name: &'a str, global: Global<'a>) -> Checked<()> {
        match self.modules.bind(self.context.module, name, global) {
            Some(_) => self.redefined(name),
            None => Ok(()),
        }
    }

    pub(super) fn redefined(&mut self, name: &str) -> Checked<()> {
        self.unsupported(&format!("giving `{name}` a second meaning"), "use another name")
    }

    pub fn undefined<T>(&mut self, name: &str) -> Checked<T> {
        if let Some((_, instead)) = DYNAMIC_BUILTINS.iter().find(|(names, _)| names.contains(&name))
        {
            return self.unsupported(&format!("`{name}`"), instead);
        }
        let message = format!("name `{name}` is not defined");
        match suggestion(name, self.names().all()) {
            Some(hint) => self.error_with(message, hint),
            None => self.error(message),
        }
    }
}
