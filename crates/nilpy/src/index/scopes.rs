//! The scopes around a place in a module, and what a bare name means there.

use model::{Entry, Symbol, Visibility};
use ruff_text_size::TextRange;
use rustc_hash::FxHashSet;
use source::Span;

use crate::bindings::Bindings;
use crate::index::{Indexer, Kind, Meaning};
use crate::loading::{Import, ModuleId, source_of, span_in};
use crate::tables::Global;
use crate::types::TemplateId;

/// What the checker knows by spelling alone, and so has in no table.
const UNLISTED: [&str; 4] = ["__name__", "classmethod", "property", "staticmethod"];

pub(super) enum Role<'a> {
    /// Its names are bound one by one, as its body runs. Only one at the top level has a template.
    Class(Option<TemplateId>),
    /// With the names that it declares `global`.
    Function(FxHashSet<&'a str>),
    /// A comprehension or a handler.
    Block,
}

pub(super) struct Scope<'a> {
    pub role: Role<'a>,
    pub bindings: Bindings<'a>,
    /// The name of the class or the function that it is or lies in.
    pub owner: Span,
}

/// The innermost last. The module's is not among them.
#[derive(Default)]
pub(super) struct Scopes<'a>(Vec<Scope<'a>>);

impl<'a> Scopes<'a> {
    pub fn owner(&self) -> Span {
        self.0.last().map_or(Span::NONE, |scope| scope.owner)
    }

    pub fn is_class_body(&self) -> bool {
        self.0.last().is_some_and(|scope| matches!(scope.role, Role::Class(_)))
    }

    /// The class around this place, at any depth.
    pub fn template(&self) -> Option<TemplateId> {
        self.0.iter().rev().find_map(|scope| match scope.role {
            Role::Class(template) => Some(template),
            _ => None,
        })?
    }

    pub fn note_binding(&mut self, name: &'a str, range: TextRange) {
        if let Some(Scope { role: Role::Class(_), bindings, .. }) = self.0.last_mut() {
            bindings.add(name, range);
        }
    }

    pub fn note_global(&mut self, name: &'a str) {
        let function = self.0.iter_mut().rfind(|scope| !matches!(scope.role, Role::Block));
        if let Some(Scope { role: Role::Function(globals), .. }) = function {
            globals.insert(name);
        }
    }

    /// The scope that binds the name, and where. A function does not see the class around it.
    pub fn find(&self, name: &str, mut sees_class: bool) -> Option<(&Scope<'a>, TextRange)> {
        for scope in self.0.iter().rev() {
            match &scope.role {
                Role::Class(_) if !sees_class => continue,
                Role::Function(globals) if globals.contains(name) => return None,
                Role::Function(_) => sees_class = false,
                _ => {}
            }
            if let Some(range) = scope.bindings.get(name) {
                return Some((scope, range));
            }
        }
        None
    }
}

impl<'a> Indexer<'_, 'a> {
    pub(super) fn inside(&mut self, scope: Scope<'a>, walk: impl FnOnce(&mut Self)) {
        self.scopes.0.push(scope);
        walk(self);
        self.scopes.0.pop();
    }

    /// The first binding of a name that this module binds.
    pub(super) fn binding(&self, name: &str) -> Option<Span> {
        let local = self.scopes.find(name, !self.is_in_annotation).map(|(_, range)| range);
        let globals = &self.catalogue.globals[self.names.context.module.index()];
        local.or_else(|| globals.get(name)).map(|range| self.span(range))
    }

    pub(super) fn lookup(&self, name: &'a str) -> Option<Meaning<'a>> {
        (self.binding(name).map(|binding| self.catalogue.meaning(binding)))
            .or_else(|| self.global(self.names.context.module, name))
            .or_else(|| self.names.global(name).map(|global| self.meaning_of(global)))
            .or_else(|| UNLISTED.contains(&name).then_some(Meaning::BUILT_IN))
    }

    /// A name that a module binds, or takes by `import *`.
    fn global(&self, module: ModuleId, name: &str) -> Option<Meaning<'a>> {
        let source = &self.names.modules[module].source;
        if let Some(range) = self.catalogue.globals[module.index()].get(name) {
            return Some(self.catalogue.meaning(span_in(source.file, range)));
        }
        let imports = source.written.iter().rev().filter_map(|it| it.as_import_from_stmt());
        let mut stars = imports.filter(|it| it.names.iter().any(|it| it.name.as_str() == "*"));
        stars.find_map(|import| match source.imports.get(&source_of(import, &source.package))? {
            Import::Python(from) if !name.starts_with('_') => self.global(*from, name),
            _ => None,
        })
    }

    pub(super) fn module_member(&self, from: Import, name: &'a str) -> Option<Meaning<'a>> {
        let own = match from {
            Import::Python(module) => self.global(module, name),
            Import::Pascal(unit) => {
                let model = self.names.model;
                let entries = model[unit].scope.get(model.names.intern_folded(name));
                let entry = entries.iter().find(|entry| entry.visibility >= Visibility::Public);
                return entry.map(|entry| self.pascal_meaning(entry));
            }
            Import::Markers => None,
        };
        own.or_else(|| self.names.module_member(from, name).map(|it| self.meaning_of(it)))
    }

    pub(super) fn pascal_meaning(&self, entry: &Entry) -> Meaning<'a> {
        let model = self.names.model;
        match entry.symbol {
            Symbol::Routine(routine) => Meaning::plain(model[routine].span),
            Symbol::Field(field) => Meaning::plain(model[field].span),
            Symbol::Property(property) => Meaning::plain(model[property].span),
            Symbol::Type(ty) => {
                let kind = Kind::Value(self.names.types.python_type(ty));
                Meaning { declaration: entry.span, kind }
            }
            _ => Meaning::plain(entry.span),
        }
    }

    pub(super) fn module_meaning(&self, import: Import) -> Meaning<'a> {
        let unit = match import {
            Import::Python(module) => Some(self.names.modules[module].unit),
            Import::Pascal(unit) => Some(unit),
            Import::Markers => None,
        };
        let declaration = unit.and_then(|unit| self.names.model[unit].name_span.get().copied());
        Meaning { declaration: declaration.unwrap_or(Span::NONE), kind: Kind::Module(import) }
    }

    fn meaning_of(&self, global: Global<'a>) -> Meaning<'a> {
        let (types, defs) = (self.names.types, self.names.defs);
        let found = match global {
            Global::Template(it) => self.global(types[it].module, &types[it].node.name),
            Global::Functions(all) => self.global(defs[all[0]].module, defs[all[0]].name()),
            Global::Variable(module, name) => self.global(module, name),
            Global::Module(import) => Some(self.module_meaning(import)),
            Global::Marker(_) | Global::Pascal(_) => None,
        };
        found.unwrap_or(Meaning::BUILT_IN)
    }
}
