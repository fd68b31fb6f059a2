//! A module's names: its classes, functions, variables and imports.

use model::{RoutineId, Symbol, Unit, UnitId};
use ruff_python_ast as ast;
use rustc_hash::FxHashMap;
use source::Span;

use crate::LAYER;
use crate::checker::{Checked, Checker, Context, suggestion};
use crate::declarations::{DefId, Template, TemplateId};
use crate::expressions::{BUILTIN_FORMS, LIBRARY_FORMS};
use crate::loading::{Import, ModuleId, Role, Source};
use crate::routines::Scan;

/// Builtins of CPython that need a dynamic language, and what to write for each.
const DYNAMIC_BUILTINS: [(&[&str], &str); 5] = [
    (&["eval", "exec", "compile", "__import__"], "code cannot be made at run time"),
    (
        &["getattr", "setattr", "hasattr", "delattr", "vars", "dir"],
        "name the attribute, or use a dict",
    ),
    (&["globals", "locals"], "use a dict"),
    (&["bytes", "bytearray", "memoryview"], "use `str` or `list[int]`"),
    (&["complex", "slice", "callable", "property"], "use a class of your own"),
];

#[derive(Clone)]
pub enum Global<'a> {
    Template(TemplateId),
    /// Only the library has overloads.
    Functions(Vec<DefId>),
    Variable(ModuleId, &'a str),
    Module(Import),
    /// A name that the compiler interprets itself.
    Marker(&'a str),
    Pascal(Vec<Symbol>),
}

pub struct Module<'a> {
    pub source: Source<'a>,
    pub unit: UnitId,
    pub globals: FxHashMap<&'a str, Global<'a>>,
    /// The variables that are assigned once, at the top level: constants and type aliases.
    pub sole_values: FxHashMap<&'a str, &'a ast::Expr>,
    /// See [`Scan::stores`].
    pub stores: Vec<(&'a str, &'a str)>,
    /// Runs the module's statements, the first time that it is called.
    pub run: RoutineId,
    pub is_exported: bool,
}

impl<'a> Checker<'a> {
    pub fn add_module(&mut self, source: Source<'a>) {
        let id = ModuleId(self.modules.len());
        let unit = self.model.add_unit(
            LAYER,
            Unit::new(
                self.model.names.intern(&source.name),
                Span { file: source.file, start: 0, end: 0 },
                source.role != Role::User,
            ),
        );
        let run = self.add_procedure(unit, "$run");
        let (globals, sole_values, stores) = Default::default();
        let body = source.body;
        let text = String::from_utf8_lossy(self.model.sources.bytes(source.file));
        self.program.reads_context |= source.role == Role::User && text.contains("__context__");
        self.modules.push(Module {
            source,
            unit,
            globals,
            sole_values,
            stores,
            run,
            is_exported: false,
        });
        self.within(Context::of(id), |this| {
            this.declare_variables(body);
            for statement in body {
                let _ = this.located(statement, |this| this.declare(statement));
            }
        });
        if self.modules[id.0].source.role == Role::Builtins {
            self.builtins.extend(self.modules[id.0].globals.clone());
        }
    }

    fn declare_variables(&mut self, body: &'a [ast::Stmt]) {
        let id = self.context.module;
        let scan = Scan::of_module(body, self.in_library());
        self.program.may_stop |= !self.in_library() && scan.mentions_stopping();
        let module = &mut self.modules[id.0];
        module.stores = scan.stores.into_iter().collect();
        module.globals.extend(scan.assigned.keys().map(|&name| (name, Global::Variable(id, name))));
        for statement in body {
            let (target, value) = match statement {
                ast::Stmt::Assign(assign) => (&assign.targets[0], Some(&*assign.value)),
                ast::Stmt::AnnAssign(assign) => (&*assign.target, assign.value.as_deref()),
                _ => continue,
            };
            if let Some((name, value)) = target.as_name_expr().zip(value)
                && scan.assigned.get(name.id.as_str()) == Some(&1)
            {
                module.sole_values.insert(&name.id, value);
            }
        }
    }

    fn declare(&mut self, statement: &'a ast::Stmt) -> Checked<()> {
        match statement {
            ast::Stmt::ClassDef(node) => {
                let parameters =
                    self.type_parameters(node.type_params.as_deref(), node.bases().iter());
                self.templates.push(Template::new(node, self.context.module, parameters));
                let template = TemplateId(self.templates.len() - 1);
                self.located(&node.name, |this| {
                    this.bind_global(&node.name, Global::Template(template))
                })
            }
            ast::Stmt::FunctionDef(node) if node.decorator_list.is_empty() || self.in_library() => {
                let def = self.add_def(node, None)?;
                let is_library = self.in_library();
                match self.modules[self.context.module.0].globals.get_mut(node.name.as_str()) {
                    Some(Global::Functions(overloads)) if is_library => {
                        overloads.push(def);
                        Ok(())
                    }
                    _ => self.located(&node.name, |this| {
                        this.bind_global(&node.name, Global::Functions(vec![def]))
                    }),
                }
            }
            _ => self.declare_imports(statement),
        }
    }

    fn bind_global(&mut self, name: &'a str, global: Global<'a>) -> Checked<()> {
        match self.modules[self.context.module.0].globals.insert(name, global) {
            Some(_) => self.redefined(name),
            None => Ok(()),
        }
    }

    pub fn redefined(&mut self, name: &str) -> Checked<()> {
        self.unsupported(&format!("giving `{name}` a second meaning"), "use another name")
    }

    pub fn global(&self, name: &'a str) -> Option<Global<'a>> {
        if let Some(global) = self.module().globals.get(name) {
            return Some(global.clone());
        }
        let sees_internals = self.in_library() || self.context.fixed_span.is_some();
        if BUILTIN_FORMS.contains(&name) || sees_internals && LIBRARY_FORMS.contains(&name) {
            return Some(Global::Marker(name));
        }
        if name == "IOError" {
            return self.builtins.get("OSError").cloned();
        }
        if sees_internals && name == "native" {
            return self.program.runtime.unit().map(|unit| Global::Module(Import::Pascal(unit)));
        }
        self.builtins.get(name).filter(|_| sees_internals || !name.starts_with('_')).cloned()
    }

    /// What a dotted name means, if no function's variable hides it.
    pub fn static_meaning(&self, expr: &'a ast::Expr) -> Option<Global<'a>> {
        match expr {
            ast::Expr::Name(name) if !self.is_variable(&name.id) => self.global(&name.id),
            ast::Expr::Attribute(attribute) => match self.static_meaning(&attribute.value)? {
                Global::Module(from) => self.module_member(from, &attribute.attr),
                _ => None,
            },
            _ => None,
        }
    }

    /// The builtin or the marker that an expression names.
    pub fn builtin_name(&self, expr: &'a ast::Expr) -> Option<&'a str> {
        match self.static_meaning(expr)? {
            Global::Marker(name) => Some(name),
            Global::Template(template) if self.is_library(self[template].module) => {
                Some(&self[template].node.name)
            }
            Global::Functions(defs) if self.is_library(self[defs[0]].module) => {
                Some(&self[defs[0]].node.name)
            }
            _ => None,
        }
    }

    pub fn undefined<T>(&mut self, name: &str) -> Checked<T> {
        if let Some((_, instead)) = DYNAMIC_BUILTINS.iter().find(|(names, _)| names.contains(&name))
        {
            return self.unsupported(&format!("`{name}`"), instead);
        }
        let locals = self.frames.iter().flat_map(|frame| frame.scan.assigned.keys());
        let globals = self.module().globals.keys().chain(self.builtins.keys());
        let message = format!("name `{name}` is not defined");
        match suggestion(name, locals.chain(globals).chain(&BUILTIN_FORMS).copied()) {
            Some(hint) => self.error_with(message, hint),
            None => self.error(message),
        }
    }
}
