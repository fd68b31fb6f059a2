//! Each module's names, and the builtins.

use std::ops::Index;

use model::{
    Convention, Model, Owner, Path, Routine, RoutineFlags, RoutineId, Signature, Symbol, TypeId,
    Unit, UnitId,
};
use ruff_python_ast as ast;
use rustc_hash::FxHashMap;
use source::Span;

use crate::LAYER;
use crate::loading::{Import, ModuleId, Source};
use crate::scan::Scan;
use crate::tables::DefId;
use crate::types::TemplateId;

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
    is_exported: bool,
}

pub struct Modules<'a> {
    model: &'a Model,
    modules: Vec<Module<'a>>,
    builtins: FxHashMap<&'a str, Global<'a>>,
}

impl<'a> Modules<'a> {
    pub fn new(model: &'a Model) -> Modules<'a> {
        Modules { model, modules: Vec::new(), builtins: FxHashMap::default() }
    }

    /// Adds the next module in the order of loading, with the variables that `scan` has found.
    pub fn add(&mut self, source: Source<'a>, scan: Scan<'a>) {
        let (model, id) = (self.model, source.id);
        let (name, start) =
            (model.names.intern(&source.name), Span { file: source.file, start: 0, end: 0 });
        let unit = model.add_unit(LAYER, Unit::new(name, start, id.is_library()).foreign());
        model[unit].name_span.get_or_init(|| start);
        let variables = scan.assigned.keys().map(|&name| (name, Global::Variable(id, name)));
        self.modules.push(Module {
            unit,
            globals: variables.collect(),
            sole_values: sole_values(source.body, &scan),
            stores: scan.stores.into_iter().collect(),
            run: add_procedure(model, unit, "$run"),
            is_exported: false,
            source,
        });
    }

    pub fn count(&self) -> usize {
        self.modules.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Module<'a>> {
        self.modules.iter()
    }

    /// Returns what the name meant before.
    pub fn bind(
        &mut self,
        module: ModuleId,
        name: &'a str,
        global: Global<'a>,
    ) -> Option<Global<'a>> {
        self.modules[module.index()].globals.insert(name, global)
    }

    /// Returns whether the name is that of a library function, which `def` then overloads.
    pub fn add_overload(&mut self, module: ModuleId, name: &str, def: DefId) -> bool {
        match self.modules[module.index()].globals.get_mut(name) {
            Some(Global::Functions(overloads)) if module.is_library() => {
                overloads.push(def);
                true
            }
            _ => false,
        }
    }

    /// Gives a module a variable of its own, for one that it imports.
    pub fn add_copy(&mut self, module: ModuleId, name: &'a str) {
        self.note_reassigned(module, name);
        self.bind(module, name, Global::Variable(module, name));
    }

    pub fn note_reassigned(&mut self, module: ModuleId, name: &str) {
        self.modules[module.index()].sole_values.remove(name);
    }

    /// Returns whether this is the first time.
    pub fn mark_exported(&mut self, module: ModuleId) -> bool {
        !std::mem::replace(&mut self.modules[module.index()].is_exported, true)
    }

    pub fn add_to_builtins(&mut self, module: ModuleId) {
        self.builtins.extend(self[module].globals.clone());
    }

    pub fn builtins(&self) -> &FxHashMap<&'a str, Global<'a>> {
        &self.builtins
    }

    pub fn builtin_template(&self, name: &str) -> Option<TemplateId> {
        match self.builtins.get(name)? {
            Global::Template(template) => Some(*template),
            _ => None,
        }
    }

    pub fn collections(&self) -> Option<&Module<'a>> {
        self.iter().find(|module| module.source.name == "python.collections")
    }

    pub fn public_globals(&self, module: ModuleId) -> Vec<(&'a str, Global<'a>)> {
        let mut globals: Vec<_> = self[module].globals.clone().into_iter().collect();
        globals.retain(|(name, _)| !name.starts_with('_'));
        globals.sort_by_key(|&(name, _)| name);
        globals
    }

    /// The importer gets the present value of a variable that may change.
    pub fn is_copied(&self, global: &Global<'a>) -> bool {
        let Global::Variable(module, name) = *global else { return false };
        !self[module].sole_values.contains_key(name)
    }
}

impl<'a> Index<ModuleId> for Modules<'a> {
    type Output = Module<'a>;

    fn index(&self, id: ModuleId) -> &Module<'a> {
        &self.modules[id.index()]
    }
}

fn sole_values<'a>(body: &'a [ast::Stmt], scan: &Scan<'a>) -> FxHashMap<&'a str, &'a ast::Expr> {
    let assignments = body.iter().filter_map(|statement| match statement {
        ast::Stmt::Assign(assign) => Some((&assign.targets[0], &*assign.value)),
        ast::Stmt::AnnAssign(assign) => Some((&*assign.target, assign.value.as_deref()?)),
        _ => None,
    });
    let named =
        assignments.filter_map(|(target, value)| Some((target.as_name_expr()?.id.as_str(), value)));
    named.filter(|(name, _)| scan.assigned.get(name) == Some(&1)).collect()
}

/// A procedure without parameters that the compiler writes.
pub fn add_procedure(model: &Model, unit: UnitId, name: &str) -> RoutineId {
    let signature = Signature {
        parameters: Vec::new(),
        result: TypeId::VOID,
        convention: Convention::Register,
        varargs: false,
    };
    let path = Path::new(unit, Owner::Unit(unit), Some(model.names.intern(name)), 0);
    let routine = Routine::synthesized(path, model[unit].span, signature, RoutineFlags::empty());
    model.add_routine(LAYER, routine)
}
