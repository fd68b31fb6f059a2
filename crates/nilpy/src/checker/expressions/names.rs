//! What a name or a dotted name stands for, which need not be a value.

use model::RoutineId;
use ruff_python_ast as ast;

use crate::builder::path_of;
use crate::checker::Checker;
use crate::errors::Checked;
use crate::loading::Import;
use crate::reader::Reader;
use crate::tables::{DefId, Global, Modules, Slot};
use crate::types::{ClassId, Provenance, TemplateId, Ty, Value};

#[derive(Clone)]
pub enum Meaning<'a> {
    Value(Value),
    Module(Import),
    Template(TemplateId),
    /// A builtin that the compiler checks itself.
    Form(&'a str),
    /// With `is_direct`, a method is called without dispatch.
    Functions {
        defs: Vec<DefId>,
        receiver: Option<Value>,
        is_direct: bool,
    },
    Routines {
        routines: Vec<RoutineId>,
        receiver: Option<Value>,
        is_direct: bool,
    },
    /// An attribute that only the owner's class at run time can tell.
    Dynamic {
        owner: Value,
        name: &'a str,
    },
}

impl From<Value> for Meaning<'_> {
    fn from(value: Value) -> Self {
        Meaning::Value(value)
    }
}

impl Meaning<'_> {
    pub fn bound(defs: Vec<DefId>, receiver: Option<Value>) -> Self {
        Meaning::Functions { defs, receiver, is_direct: false }
    }

    /// The part that is computed at run time.
    pub fn receiver(&self) -> Option<&Value> {
        match self {
            Meaning::Value(value) | Meaning::Dynamic { owner: value, .. } => Some(value),
            Meaning::Functions { receiver, .. } | Meaning::Routines { receiver, .. } => {
                receiver.as_ref()
            }
            _ => None,
        }
    }

    pub fn with_receiver(self, receiver: Option<Value>) -> Self {
        match (self, receiver) {
            (Meaning::Value(_), Some(value)) => Meaning::Value(value),
            (Meaning::Dynamic { name, .. }, Some(owner)) => Meaning::Dynamic { owner, name },
            (Meaning::Functions { defs, is_direct, .. }, receiver) => {
                Meaning::Functions { defs, receiver, is_direct }
            }
            (Meaning::Routines { routines, is_direct, .. }, receiver) => {
                Meaning::Routines { routines, receiver, is_direct }
            }
            (other, _) => other,
        }
    }
}

impl<'a> Checker<'a> {
    pub fn meaning(&mut self, expr: &'a ast::Expr) -> Checked<Meaning<'a>> {
        let start = self.inference.reads().len();
        let meaning = self.located(expr, |this| match expr {
            ast::Expr::Name(name) => this.name(&name.id),
            ast::Expr::Attribute(attribute) => this.attribute(attribute),
            _ => this.value(expr).map(Meaning::Value),
        })?;
        let meaning = match meaning {
            Meaning::Value(value) if expr.is_name_expr() || expr.is_attribute_expr() => {
                Meaning::Value(
                    self.narrowed(expr, value)
                        .map(|it| self.read_since(start, it.from(Provenance::Statement)))?,
                )
            }
            Meaning::Dynamic { owner, name }
                if self
                    .code
                    .frame()
                    .flow
                    .narrowed
                    .contains_key(&path_of(expr).unwrap_or_default()) =>
            {
                let value = self.materialize(Meaning::Dynamic { owner, name }, None)?;
                Meaning::Value(self.narrowed(expr, value)?)
            }
            _ => meaning,
        };
        self.note_type(
            expr,
            if let Meaning::Value(value) = &meaning { value.ty } else { Ty::Unknown },
        );
        Ok(meaning)
    }

    fn name(&mut self, name: &'a str) -> Checked<Meaning<'a>> {
        if self.names().is_variable(name) {
            return self.sequence(|this| this.read_variable(name)).map(Meaning::Value);
        }
        if name == "__name__" {
            return Ok(Meaning::Value(
                self.code.text(&self.names().module_name(self.context.module)),
            ));
        }
        match self.unhidden_builtin(name).or_else(|| self.names().global(name)) {
            Some(global) => self.global_meaning(global),
            None if name == "__file__" => {
                let path = self.model.sources.path(self.module().source.file).to_string_lossy();
                Ok(Meaning::Value(self.code.text(&path)))
            }

            None => self.declarer().undefined(name),
        }
    }

    pub fn global_meaning(&mut self, global: Global<'a>) -> Checked<Meaning<'a>> {
        match &global {
            Global::Template(it) => {
                self.check_defined(self.types[*it].module, &self.types[*it].node.name)?
            }
            Global::Functions(defs) => {
                self.check_defined(self.defs[defs[0]].module, &self.defs[defs[0]].node.name)?
            }
            _ => {}
        }
        Ok(match global {
            Global::Template(template) => Meaning::Template(template),
            Global::Functions(defs) => Meaning::bound(defs, None),
            Global::Module(module) => Meaning::Module(module),
            Global::Marker("TYPE_CHECKING") => Meaning::Value(self.code.boolean(false)),
            Global::Marker(name) => Meaning::Form(name),
            Global::Pascal(symbols) => return self.pascal_meaning(&symbols, None),
            Global::Variable(module, name) => {
                Meaning::Value(self.read_global(Slot::Global(module, name))?)
            }
        })
    }

    pub fn materialize(&mut self, meaning: Meaning<'a>, expected: Option<Ty>) -> Checked<Value> {
        let wanted = expected.map(|ty| self.types.required(ty));
        match (meaning, wanted) {
            (Meaning::Value(value), _) => Ok(value),
            (Meaning::Dynamic { owner, name }, _) => {
                self.with_attribute(owner, name, |this, it| this.attribute_of(it, name))
            }
            (Meaning::Module(_), _) => {
                self.unsupported("a module as a value", "name one of its members")
            }
            (meaning, Some(Ty::Pascal(ty))) if self.model.procedure(ty).is_some() => {
                self.event_handler(meaning, ty)
            }
            (meaning, Some(Ty::Callable(_))) => self.callable_value(meaning, expected),
            (Meaning::Template(template), Some(Ty::Class(_)))
                if is_builtin_type(&self.modules, template) =>
            {
                self.builtin_kind(&self.types[template].node.name)
            }
            (Meaning::Template(template), _) => {
                let class =
                    self.attempt(|this| this.declarer().instantiate_class(template, Vec::new()));
                match class.filter(|&class| !self.types.is_final(class)) {
                    Some(class) => {
                        if !self.context.in_library() {
                            self.inference.note_boxed(Ty::Class(class));
                        }
                        Ok(self.code.class_value(class))
                    }
                    None => self.callable_value(Meaning::Template(template), None),
                }
            }
            (Meaning::Form("object"), _) => Ok(self.code.class_value(ClassId::OBJECT)),
            (meaning, _) => self.callable_value(meaning, None),
        }
    }
}

fn is_builtin_type(modules: &Modules, template: TemplateId) -> bool {
    let names = ["bool", "dict", "float", "int", "list", "set", "str", "tuple", "range", "bytes"];
    names.iter().any(|name| modules.builtin_template(name) == Some(template))
}
