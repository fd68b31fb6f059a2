//! What a name means, as far as that can be told without checking or declaring anything.

mod aliases;
mod forms;
mod type_variables;

use forms::LIBRARY_FORMS;
use model::{Model, Symbol, UnitId, Visibility};
use ruff_python_ast as ast;

use crate::builder::Frame;
use crate::context::Context;
use crate::loading::{Import, ModuleId, Syntax, source_of};
use crate::rewriting::written;
use crate::runtime::{RootMethod, Runtime};
use crate::tables::{Defs, Global, Module, Modules, Program};
use crate::types::{TemplateId, Ty, Types};

pub use forms::BUILTIN_FORMS;

/// A view of the declarations from one place in the source.
#[derive(Clone, Copy)]
pub struct Names<'c, 'a> {
    pub model: &'a Model,
    pub syntax: &'a Syntax,
    pub program: &'c Program,
    pub types: &'c Types<'a>,
    pub modules: &'c Modules<'a>,
    pub defs: &'c Defs<'a>,
    pub runtime: &'c Runtime,
    pub frames: &'c [Frame<'a>],
    pub context: &'c Context<'a>,
}

impl<'c, 'a> Names<'c, 'a> {
    pub fn module(&self) -> &'c Module<'a> {
        &self.modules[self.context.module]
    }

    /// Whether the name is that of a variable of some enclosing function.
    pub fn is_variable(&self, name: &str) -> bool {
        let mut frames =
            self.frames.iter().rev().take_while(|frame| !frame.scan.globals.contains(name));
        self.context.sees_locals
            && frames.any(|frame| {
                frame.variable(name).is_some() || !frame.is_module && frame.scan.is_local(name)
            })
    }

    /// Every name that may be meant here, for suggestions.
    pub fn all(self) -> impl Iterator<Item = &'a str> + use<'c, 'a> {
        let locals = self.frames.iter().flat_map(|frame| frame.scan.assigned.keys());
        let builtins = self.modules.builtins().keys().filter(|name| !name.starts_with('_'));
        let globals = self.module().globals.keys().chain(builtins);
        locals.chain(globals).chain(&BUILTIN_FORMS).copied()
    }

    pub fn global(&self, name: &'a str) -> Option<Global<'a>> {
        self.module().globals.get(name).cloned().or_else(|| self.builtin(name))
    }

    /// What a name means if the module does not define it.
    pub fn builtin(&self, name: &'a str) -> Option<Global<'a>> {
        let sees_internals = self.context.module.is_bundled() || self.context.fixed_span.is_some();
        if BUILTIN_FORMS.contains(&name) || sees_internals && LIBRARY_FORMS.contains(&name) {
            return Some(Global::Marker(name));
        }
        if name == "IOError" {
            return self.modules.builtins().get("OSError").cloned();
        }
        if sees_internals && name == "native" {
            return self.runtime.unit().map(|unit| Global::Module(Import::Pascal(unit)));
        }
        self.modules
            .builtins()
            .get(name)
            .filter(|_| sees_internals || !name.starts_with('_'))
            .cloned()
    }

    /// What a dotted name means, if no function's variable hides it.
    pub fn static_meaning(&self, expr: &'a ast::Expr) -> Option<Global<'a>> {
        match expr {
            ast::Expr::Name(name) if !self.is_variable(&name.id) => self.global(&name.id),
            ast::Expr::Attribute(attribute) => match self.static_meaning(&attribute.value)? {
                Global::Module(from) => self.module_member(from, &attribute.attr),
                Global::Template(outer) => {
                    self.inner_class(outer, &attribute.attr).map(Global::Template)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// The class of this name whose statement stands in that of `outer`.
    pub fn inner_class(&self, outer: TemplateId, name: &str) -> Option<TemplateId> {
        let outer = &self.types[outer];
        let mut classes = outer.node.body.iter().filter_map(ast::Stmt::as_class_def_stmt);
        match self.modules[outer.module]
            .globals
            .get(classes.find(|it| written(&it.name) == name)?.name.as_str())?
        {
            Global::Template(inner) => Some(*inner),
            _ => None,
        }
    }

    /// The builtin or the marker that an expression names.
    pub fn builtin_name(&self, expr: &'a ast::Expr) -> Option<&'a str> {
        match self.static_meaning(expr)? {
            Global::Marker(name) => Some(name),
            Global::Template(template) if self.types[template].module.is_library() => {
                Some(&self.types[template].node.name)
            }
            Global::Functions(defs) if self.defs[defs[0]].module.is_library() => {
                Some(&self.defs[defs[0]].node.name)
            }
            _ => None,
        }
    }

    pub fn module_member(&self, from: Import, name: &'a str) -> Option<Global<'a>> {
        match from {
            Import::Markers if name == "FrozenInstanceError" => {
                self.modules.builtins().get(name).cloned()
            }
            Import::Markers => Some(Global::Marker(name)),
            Import::Python(module)
                if ["total_ordering", "cached_property"].contains(&name) && module.is_bundled() =>
            {
                Some(Global::Marker(name))
            }
            Import::Python(module) => {
                let module = &self.modules[module];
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

    /// A package that is still being loaded has only its modules to give.
    pub fn import_source(&self, import: &ast::StmtImportFrom) -> Option<Import> {
        let source = &self.module().source;
        source.imports.get(&source_of(import, &source.package)).copied()
    }

    pub fn module_name(&self, module: ModuleId) -> String {
        let source = &self.modules[module].source;
        if self.program.main_file == Some(source.file) {
            "__main__".into()
        } else {
            source.name.trim_start_matches("python.").into()
        }
    }

    fn pascal_global(&self, unit: UnitId, name: &str) -> Option<Global<'a>> {
        let entries = self.model[unit].scope.get(self.model.names.intern_folded(name));
        let visible = entries.into_iter().filter(|entry| entry.visibility >= Visibility::Public);
        let symbols: Vec<Symbol> = visible.map(|entry| entry.symbol).collect();
        (!symbols.is_empty()).then_some(Global::Pascal(symbols))
    }

    /// TObject's members are hidden from a program that is all Python.
    pub fn pascal_attribute_symbols(&self, owner: Ty, name: &str) -> Vec<Symbol> {
        match owner {
            Ty::Object(class) | Ty::Class(class)
                if self.program.is_mixed || name == RootMethod::Create.name() =>
            {
                self.types.pascal_members(self.types[self.types.pascal_ancestor(class)].ty, name)
            }
            Ty::Pascal(ty) => self.types.pascal_members(ty, name),
            _ => Vec::new(),
        }
    }
}
