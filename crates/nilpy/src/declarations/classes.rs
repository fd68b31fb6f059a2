//! Classes. Each goes through three stages: it gets a type and a parent when it is first named,
//! its members when one is looked up, and its model definition once its fields have types.

use model::{Definition, FieldList, Heritage, Owner, Path, RoutineId, TypeId};
use ruff_python_ast as ast;
use rustc_hash::FxHashMap;
use source::Span;

use crate::LAYER;
use crate::checker::{Checked, Checker, Context, Reported};
use crate::declarations::dataclasses::Dataclass;
use crate::declarations::{Global, Member};
use crate::loading::ModuleId;
use crate::typing::{Slot, Ty};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(pub usize);

impl ClassId {
    /// `object`, which is TObject.
    pub const OBJECT: ClassId = ClassId(0);
}

pub const NESTING_LIMIT: usize = 16;

/// The bases of the user's classes that only the compiler interprets.
const MARKER_BASES: [&str; 8] =
    ["ABC", "Enum", "Generic", "IntEnum", "Iterable", "Iterator", "NamedTuple", "Protocol"];

/// A `class` statement.
pub struct Template<'a> {
    pub node: &'a ast::StmtClassDef,
    pub module: ModuleId,
    pub parameters: Vec<&'a str>,
    /// An error while the base class is resolved, and after that has failed.
    instances: FxHashMap<Vec<Ty>, Checked<ClassId>>,
}

impl<'a> Template<'a> {
    pub fn new(node: &'a ast::StmtClassDef, module: ModuleId, parameters: Vec<&'a str>) -> Self {
        Template { node, module, parameters, instances: FxHashMap::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Named,
    HasMembers,
    Defined,
}

pub struct Class<'a> {
    pub ty: TypeId,
    pub name: &'a str,
    /// `None` for a Pascal class.
    pub template: Option<TemplateId>,
    pub arguments: Vec<Ty>,
    pub parent: Option<ClassId>,
    pub members: Vec<(&'a str, Member)>,
    /// Its own instance attributes, in order of first mention.
    pub fields: Vec<(&'a str, Span)>,
    pub statics: Vec<&'a str>,
    pub methods: Vec<RoutineId>,
    pub dataclass: Option<Dataclass>,
    /// Those of [`MARKER_BASES`] that its statement names.
    markers: Vec<&'a str>,
    pub stage: Stage,
}

impl<'a> Checker<'a> {
    pub fn add_class(&mut self, ty: TypeId, name: &'a str, parent: Option<ClassId>) -> ClassId {
        let class = ClassId(self.classes.len());
        self.class_ids.insert(ty, class);
        self.classes.push(Class {
            ty,
            name,
            template: None,
            arguments: Vec::new(),
            parent,
            members: Vec::new(),
            fields: Vec::new(),
            statics: Vec::new(),
            methods: Vec::new(),
            dataclass: None,
            markers: Vec::new(),
            stage: Stage::Defined,
        });
        class
    }

    pub fn builtin_template(&self, name: &str) -> Option<TemplateId> {
        match self.builtins.get(name)? {
            Global::Template(template) => Some(*template),
            _ => None,
        }
    }

    pub fn builtin_class(&mut self, name: &str, arguments: &[Ty]) -> Checked<ClassId> {
        let template = self.builtin_template(name).expect("the library declares it");
        self.instantiate_class(template, arguments.to_vec())
    }

    pub fn builtin_type(&mut self, name: &str, arguments: &[Ty]) -> Checked<Ty> {
        self.builtin_class(name, arguments).map(Ty::Object)
    }

    pub fn instantiate_class(
        &mut self,
        template: TemplateId,
        arguments: Vec<Ty>,
    ) -> Checked<ClassId> {
        let (node, module) = (self[template].node, self[template].module);
        match self[template].instances.get(&arguments) {
            Some(Ok(class)) => return Ok(*class),
            Some(Err(_)) => {
                let message = format!("`{}` descends from itself", node.name);
                return self.error_if_first(message, "remove the cycle");
            }
            None => {}
        }
        let parameters = self[template].parameters.clone();
        if parameters.len() != arguments.len() {
            let (name, example) = (&node.name, vec!["int"; parameters.len()].join(", "));
            let message = format!("`{name}` takes {} type arguments", parameters.len());
            return self
                .error_with(message, format!("write `{name}[{example}]`").replace("[]", ""));
        }
        if arguments.iter().any(|&ty| self.depth(ty) > NESTING_LIMIT) {
            return self.error(format!("the type arguments of `{}` grow without end", node.name));
        }
        self[template].instances.insert(arguments.clone(), Err(Reported));
        let bindings = parameters.into_iter().zip(arguments.iter().copied()).collect();
        let context = Context { bindings, ..Context::of(module) };
        let (parent, markers) =
            self.within(context, |this| this.located(&node.name, |this| this.base_class(node)))?;
        let unit = self.modules[module.0].unit;
        let path = Path::new(unit, Owner::Unit(unit), Some(self.model.names.intern(&node.name)), 0);
        let path = Path { arguments: self.tags(&arguments), ..path };
        let publishes = !self.is_library(module);
        let heritage = Heritage { parent: Some(self[parent].ty), publishes, ..Heritage::default() };
        let class = self.add_class(
            self.model.add_counted_class(LAYER, path, heritage),
            &node.name,
            Some(parent),
        );
        self[template].instances.insert(arguments.clone(), Ok(class));
        let added = &mut self[class];
        added.markers = markers;
        (added.template, added.arguments, added.stage) = (Some(template), arguments, Stage::Named);
        Ok(class)
    }

    fn base_class(&mut self, node: &'a ast::StmtClassDef) -> Checked<(ClassId, Vec<&'a str>)> {
        if node.type_params.is_some() && !self.in_library() {
            return self.unsupported("this syntax", "Python 3.11 has `Generic[T]` and `TypeVar`");
        }
        if node.keywords().iter().any(|it| self.builtin_name(&it.value) != Some("ABCMeta")) {
            return self.unsupported("a metaclass or class keyword", "use a plain base class");
        }
        let (mut bases, mut markers) = (Vec::new(), Vec::new());
        for base in node.bases() {
            let head = base.as_subscript_expr().map_or(base, |subscript| &subscript.value);
            match self.builtin_name(head).filter(|_| !self.in_library()) {
                Some(name) if MARKER_BASES.contains(&name) => markers.push(name),
                Some("TypedDict") => return self.unsupported("`TypedDict`", "use a dataclass"),
                _ => bases.push(self.annotation(base)?),
            }
        }
        match bases[..] {
            [] => Ok((ClassId::OBJECT, markers)),
            [Ty::Object(class)] if !self.is_final(class) || self.in_library() => {
                Ok((class, markers))
            }
            [base] => {
                let what = format!("inheriting from `{}`", self.describe(base));
                self.unsupported(&what, "hold one in a field")
            }
            _ => self.unsupported(
                "multiple inheritance",
                "keep one base, and hold the others in fields",
            ),
        }
    }

    pub fn has_base(&self, class: ClassId, marker: &str) -> bool {
        self[class].markers.contains(&marker)
    }

    /// Where the class's annotations are resolved.
    pub fn class_context(&mut self, class: ClassId) -> Context<'a> {
        let Some(template) = self[class].template else { return self.context.clone() };
        let parameters = self[template].parameters.iter().copied();
        let mut bindings: Vec<_> = parameters.zip(self[class].arguments.iter().copied()).collect();
        bindings.push(("Self", self.instance_type(class)));
        Context { bindings, ..Context::of(self[template].module) }
    }

    /// The library's classes `int`, `float` and `str` only hold the methods of those types.
    pub fn instance_type(&self, class: ClassId) -> Ty {
        match self[class].name {
            _ if !self.is_final(class) => Ty::Object(class),
            "bool" => Ty::Bool,
            "int" => Ty::Int,
            "float" => Ty::Float,
            "str" => Ty::Str,
            _ => Ty::Object(class),
        }
    }

    /// Whether the library's class has the decorator `name`.
    pub fn class_has(&self, class: ClassId, name: &str) -> bool {
        self[class].template.is_some_and(|template| {
            let mut decorators = self[template].node.decorator_list.iter();
            self.is_library(self[template].module)
                && decorators.any(|it| it.expression.as_name_expr().is_some_and(|it| it.id == name))
        })
    }

    /// A final class has no virtual methods, so only those that are called are compiled.
    pub fn is_final(&self, class: ClassId) -> bool {
        self.class_has(class, "final")
    }

    pub fn is_user_class(&self, class: ClassId) -> bool {
        self[class].template.is_some_and(|template| !self.is_library(self[template].module))
    }

    /// The class, then its ancestors.
    pub fn ancestry(&self, class: ClassId) -> Vec<ClassId> {
        std::iter::successors(Some(class), |&child| self[child].parent).collect()
    }

    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.ancestry(class).contains(&ancestor)
    }

    /// The Python classes below `class` that are known so far, each after its parent.
    pub fn descendants(&self, class: ClassId) -> Vec<ClassId> {
        let all = (0..self.classes.len()).map(ClassId);
        all.filter(|&it| it != class && self[it].template.is_some() && self.is_subclass(it, class))
            .filter(|&it| !self.is_partial(Ty::Object(it)))
            .collect()
    }

    /// The nearest ancestor that Pascal declared.
    pub fn pascal_ancestor(&self, class: ClassId) -> ClassId {
        let found = self.ancestry(class).into_iter().find(|&each| self[each].template.is_none());
        found.unwrap_or(ClassId::OBJECT)
    }

    pub fn is_python_exception(&mut self, class: ClassId) -> bool {
        self.builtin_class("BaseException", &[]).is_ok_and(|base| self.is_subclass(class, base))
    }

    pub fn define_class(&mut self, class: ClassId) {
        self.complete_class(class);
        if self[class].stage == Stage::Defined {
            return;
        }
        self[class].parent.into_iter().for_each(|parent| self.define_class(parent));
        let mut fields = Vec::new();
        for (name, _) in self[class].fields.clone() {
            let slot = Slot::Field(class, name);
            fields.extend(self.slot_type(slot).map(|ty| self.model_field(slot, ty)));
            fields.extend(self.assigned_flag(slot));
        }
        self[class].stage = Stage::Defined;
        let properties = self.publish_members(class);
        let fields = FieldList { fields, ..FieldList::default() };
        let methods = self[class].methods.clone();
        let definition = Definition { fields, methods, properties, ..Definition::default() };
        let bodies = self.model.define_counted_class(self[class].ty, definition);
        self.add_bodies(bodies);
    }
}
