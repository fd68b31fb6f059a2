//! Classes. Each goes through three stages: it gets a type and a parent when it is first named,
//! its members when one is looked up, and its model definition once its fields have types.

use model::{Definition, FieldList, Heritage, Owner, Path, RoutineId};
use ruff_python_ast as ast;

use crate::LAYER;
use crate::context::Context;
use crate::declarer::Declarer;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::tables::{Progress, Slot};
use crate::types::{Class, ClassId, TemplateId, Ty};

pub const NESTING_LIMIT: usize = 16;

/// The bases of the user's classes that only the compiler interprets.
const MARKER_BASES: [&str; 9] = [
    "TypedDict",
    "ABC",
    "Enum",
    "Generic",
    "IntEnum",
    "Iterable",
    "Iterator",
    "NamedTuple",
    "Protocol",
];

impl<'a> Declarer<'_, 'a> {
    pub fn builtin_class(&mut self, name: &str, arguments: &[Ty]) -> Checked<ClassId> {
        let template = self.modules.builtin_template(name).expect("the library declares it");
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
        let (node, module) = (self.types[template].node, self.types[template].module);
        match self.classes.instance(template, &arguments) {
            Some(Ok(class)) => return Ok(class),
            Some(Err(_)) => {
                let message = format!("`{}` descends from itself", node.name);
                return self.error_if_first(message, "remove the cycle");
            }
            None => {}
        }
        let parameters = self.types[template].parameters.clone();
        if parameters.len() != arguments.len() {
            let (name, example) = (&node.name, vec!["int"; parameters.len()].join(", "));
            let message = format!("`{name}` takes {} type arguments", parameters.len());
            return self
                .error_with(message, format!("write `{name}[{example}]`").replace("[]", ""));
        }
        if arguments.iter().any(|&ty| self.types.depth(ty) > NESTING_LIMIT) {
            return self.error(format!("the type arguments of `{}` grow without end", node.name));
        }
        self.classes.begin_instance(template, &arguments);
        let bindings = parameters.into_iter().zip(arguments.iter().copied()).collect();
        let context = Context { bindings, ..Context::of(module) };
        let (parent, markers) =
            self.within(context, |this| this.located(&node.name, |this| this.base_class(node)))?;
        let unit = self.modules[module].unit;
        let path = Path::new(unit, Owner::Unit(unit), Some(self.model.names.intern(&node.name)), 0);
        let path = Path { arguments: self.layout.tags(&arguments), ..path };
        let publishes = !module.is_library();
        let heritage =
            Heritage { parent: Some(self.types[parent].ty), publishes, ..Heritage::default() };
        let ty = self.model.add_counted_class(LAYER, path, heritage);
        let class = self.types.add_class(Class {
            ty,
            name: &node.name,
            template: Some(template),
            arguments,
            parent: Some(parent),
            markers,
        });
        self.classes.add_instance(template, class);
        Ok(class)
    }

    fn base_class(&mut self, node: &'a ast::StmtClassDef) -> Checked<(ClassId, Vec<&'a str>)> {
        if node.type_params.is_some() && !self.context.in_library() {
            return self.unsupported("this syntax", "Python 3.11 has `Generic[T]` and `TypeVar`");
        }
        if node.keywords().iter().any(|it| self.names().builtin_name(&it.value) != Some("ABCMeta"))
        {
            return self.unsupported("a metaclass or class keyword", "use a plain base class");
        }
        let (mut bases, mut markers) = (Vec::new(), Vec::new());
        for base in node.bases() {
            let head = base.as_subscript_expr().map_or(base, |subscript| &subscript.value);
            match self.names().builtin_name(head).filter(|_| !self.context.in_library()) {
                Some(name) if MARKER_BASES.contains(&name) => markers.push(name),

                Some(
                    name @ ("list" | "dict" | "set" | "tuple" | "deque" | "defaultdict"
                    | "OrderedDict" | "Counter" | "Sequence" | "Mapping"
                    | "MutableSequence" | "MutableMapping"),
                ) => {
                    return self
                        .unsupported(&format!("inheriting from `{name}`"), "hold one in a field");
                }
                _ => bases.push(self.annotation(base)?),
            }
        }
        match bases[..] {
            [] => Ok((ClassId::OBJECT, markers)),
            [Ty::Object(class)] if !self.types.is_final(class) || self.context.in_library() => {
                Ok((class, markers))
            }
            [base] => {
                let what = format!("inheriting from `{}`", self.types.describe(base));
                self.unsupported(&what, "hold one in a field")
            }
            _ => self.unsupported(
                "multiple inheritance",
                "keep one base, and hold the others in fields",
            ),
        }
    }

    pub fn is_python_exception(&mut self, class: ClassId) -> bool {
        self.builtin_class("BaseException", &[])
            .is_ok_and(|base| self.types.is_subclass(class, base))
    }

    pub fn define_class(&mut self, class: ClassId) {
        self.complete_class(class);
        if self.classes[class].progress == Progress::Defined {
            return;
        }
        self.types[class].parent.into_iter().for_each(|parent| self.define_class(parent));
        let mut fields = Vec::new();
        for (name, _) in self.classes[class].fields.clone() {
            let slot = Slot::Field(class, name);
            let ty = self.known_type(slot);
            self.inference.settle(slot, ty);
            fields.push(self.model_field(slot, ty));
            fields.extend(self.assigned_flag(slot));
        }
        self.classes.advance(class, Progress::Defined);
        let methods = self.final_methods(class);
        let properties = self.publish_members(class);
        if self.types.is_user_class(class) {
            self.weigh(class, &fields);
        }
        let fields = FieldList { fields, ..FieldList::default() };
        let definition = Definition { fields, methods, properties, ..Definition::default() };
        let bodies = self.model.define_counted_class(self.types[class].ty, definition);
        self.bodies.extend(bodies);
    }

    /// The results of the user's methods are inferred by now, and so is what each overrides.
    fn final_methods(&mut self, class: ClassId) -> Vec<RoutineId> {
        let (is_own, defs) = (self.types.is_user_class(class), self.model_methods(class));
        for def in
            self.classes.own_defs(class).into_iter().filter(|it| is_own && !defs.contains(it))
        {
            let name = &self.defs[def].node.name;
            let _ = self.within(self.def_context(def), |it| {
                it.located(name, |it| it.check_template_method(class, def))
            });
        }
        let functions: Vec<_> =
            defs.into_iter().filter_map(|def| self.functions.find(def, &[])).collect();
        for &function in functions.iter().filter(|_| is_own) {
            let _ = self.declare_routine(function, self.functions[function].result, true);
        }
        functions.into_iter().map(|function| self.functions[function].routine).collect()
    }

    pub fn define_classes(&mut self) {
        let mut next = 0;
        while let Some(class) = self.types.nth_class(next) {
            self.define_class(class);
            next += 1;
        }
    }
}
