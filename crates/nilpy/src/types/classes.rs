//! Classes as types: what is known of one as soon as it is named, and the hierarchy that they form.

use std::ops::Index;

use model::TypeId;
use ruff_python_ast as ast;

use crate::loading::ModuleId;
use crate::scan::listed_strings;
use crate::types::{Ty, Types};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TemplateId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClassId(usize);

impl ClassId {
    /// `object`, which is TObject.
    pub const OBJECT: ClassId = ClassId(0);
}

/// A `class` statement.
pub struct Template<'a> {
    pub node: &'a ast::StmtClassDef,
    pub module: ModuleId,
    pub parameters: Vec<&'a str>,
}

/// A template with its type arguments, or a Pascal class.
pub struct Class<'a> {
    pub ty: TypeId,
    pub name: &'a str,
    /// `None` for a Pascal class.
    pub template: Option<TemplateId>,
    pub arguments: Vec<Ty>,
    pub parent: Option<ClassId>,
    /// The bases in its statement that only the compiler interprets, such as `Enum`.
    pub markers: Vec<&'a str>,
}

impl<'a> Types<'a> {
    pub fn add_template(&self, template: Template<'a>) -> TemplateId {
        TemplateId(self.templates.push(template))
    }

    pub fn templates_of(&self, module: ModuleId) -> Vec<TemplateId> {
        let all = (0..self.templates.count()).map(TemplateId);
        all.filter(|&template| self[template].module == module).collect()
    }

    pub fn add_class(&self, class: Class<'a>) -> ClassId {
        let (ty, id) = (class.ty, ClassId(self.classes.push(class)));
        self.class_ids.lock().insert(ty, id);
        id
    }

    /// In the order in which they were first named.
    pub fn nth_class(&self, n: usize) -> Option<ClassId> {
        (n < self.classes.count()).then_some(ClassId(n))
    }

    /// The class whose type in the model is `ty`.
    pub fn class_with(&self, ty: TypeId) -> Option<ClassId> {
        self.class_ids.lock().get(&ty).copied()
    }

    pub fn has_base(&self, class: ClassId, marker: &str) -> bool {
        self[class].markers.contains(&marker)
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
            self[template].module.is_library()
                && decorators.any(|it| it.expression.as_name_expr().is_some_and(|it| it.id == name))
        })
    }

    /// A final class has no virtual methods, so only those that are called are compiled.
    pub fn is_final(&self, class: ClassId) -> bool {
        self.class_has(class, "final")
    }

    /// Whether the `__slots__` of a class and all its ancestors leave a name out.
    pub fn lacks_slot(&self, class: ClassId, name: &str) -> bool {
        let is_slots = |it: &ast::Expr| it.as_name_expr().is_some_and(|it| it.id == "__slots__");
        let leaves_out = |statement: &ast::Stmt| {
            let slots = statement.as_assign_stmt().filter(|it| it.targets.iter().any(is_slots));
            slots
                .and_then(|it| listed_strings(&it.value))
                .is_some_and(|it| !it.contains(&name) && !it.contains(&"__dict__"))
        };
        let mut lineage = self.ancestry(class).into_iter().filter(|&it| it != ClassId::OBJECT);
        class != ClassId::OBJECT
            && lineage.all(|it| {
                self[it].template.is_some_and(|it| self[it].node.body.iter().any(leaves_out))
            })
    }

    pub fn is_user_class(&self, class: ClassId) -> bool {
        self[class].template.is_some_and(|template| !self[template].module.is_library())
    }

    pub fn is_enum(&self, class: ClassId) -> bool {
        self.has_base(class, "Enum") || self.has_base(class, "IntEnum")
    }

    pub fn is_named_tuple(&self, ty: Ty) -> bool {
        let Ty::Object(class) = ty else { return false };
        self.ancestry(class).into_iter().any(|each| self.has_base(each, "NamedTuple"))
    }

    /// The class of a value that may be an instance of a subclass.
    pub fn open_class(&self, ty: Ty) -> Option<ClassId> {
        match self.required(ty) {
            Ty::Object(class) if !self.is_final(class) => Some(class),
            _ => None,
        }
    }

    /// The class, then its ancestors.
    pub fn ancestry(&self, class: ClassId) -> Vec<ClassId> {
        std::iter::successors(Some(class), |&child| self[child].parent).collect()
    }

    /// Whether the type is an instance of the template, or lies below one.
    pub fn descends_from(&self, ty: Ty, template: TemplateId) -> bool {
        let Ty::Object(class) = ty else { return false };
        self.ancestry(class).into_iter().any(|each| self[each].template == Some(template))
    }

    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.ancestry(class).contains(&ancestor)
    }

    pub fn common_ancestor(&self, left: ClassId, right: ClassId) -> Option<ClassId> {
        let common = self.ancestry(left).into_iter().find(|&each| self.is_subclass(right, each));
        common.filter(|&class| class != ClassId::OBJECT)
    }

    /// The Python classes below `class` that are known so far, each after its parent.
    pub fn descendants(&self, class: ClassId) -> Vec<ClassId> {
        let all = (0..self.classes.count()).map(ClassId);
        all.filter(|&it| it != class && self[it].template.is_some() && self.is_subclass(it, class))
            .filter(|&it| !self.is_partial(Ty::Object(it)))
            .collect()
    }

    pub fn user_descendants(&self, class: ClassId) -> Vec<ClassId> {
        let mut found = if self.is_final(class) { Vec::new() } else { self.descendants(class) };
        found.retain(|&each| self.is_user_class(each));
        found
    }

    /// The nearest ancestor that Pascal declared.
    pub fn pascal_ancestor(&self, class: ClassId) -> ClassId {
        let found = self.ancestry(class).into_iter().find(|&each| self[each].template.is_none());
        found.unwrap_or(ClassId::OBJECT)
    }

    pub fn is_covariant(&self, result: Ty, base: Ty) -> bool {
        match (self.required(result), self.required(base)) {
            (Ty::Object(class), Ty::Object(ancestor)) if !self.is_final(class) => {
                self.is_subclass(class, ancestor)
                    && (self.admits_none(base) || !matches!(result, Ty::Optional(_)))
            }
            _ => result == base || result == Ty::Unknown,
        }
    }
}

impl<'a> Index<TemplateId> for Types<'a> {
    type Output = Template<'a>;

    fn index(&self, id: TemplateId) -> &Template<'a> {
        &self.templates[id.0]
    }
}

impl<'a> Index<ClassId> for Types<'a> {
    type Output = Class<'a>;

    fn index(&self, id: ClassId) -> &Class<'a> {
        &self.classes[id.0]
    }
}
