//! The declaration of an attribute.

use model::{TypeId, Visibility};
use ruff_python_ast as ast;
use ruff_text_size::TextRange;
use source::Span;

use crate::index::{Indexer, Kind, Meaning};
use crate::loading::span_in;
use crate::runtime::pascal_name;
use crate::scan::assigned_attributes;
use crate::types::{ClassId, TemplateId, Ty};

impl<'a> Indexer<'_, 'a> {
    pub(super) fn member(&self, owner: Kind<'a>, name: &'a str) -> Option<Meaning<'a>> {
        let types = self.names.types;
        match owner {
            Kind::Module(from) => self.module_member(from, name),
            Kind::Class(template) => match self.catalogue.instances.get(&template) {
                Some(&class) => self.class_member(class, name),
                None => self.body_member(template, name).or_else(|| self.assigned(template, name)),
            },
            Kind::Value(ty) => match types.required(ty) {
                Ty::Object(class) | Ty::Class(class) => self.class_member(class, name),
                Ty::Pascal(ty) => self.pascal_member(ty, name),
                Ty::Tuple(_) => self.builtin_member("tuple", name),
                ty => self.builtin_member(&types.describe(ty), name),
            },
            Kind::Function(..) | Kind::Unknown => None,
        }
    }

    /// What `super()` stands for in the class.
    pub(super) fn parent_of(&self, template: TemplateId) -> Kind<'a> {
        let class = self.catalogue.instances.get(&template);
        let parent = class.and_then(|&class| self.names.types[class].parent);
        parent.map_or(Kind::Unknown, |parent| Kind::Value(Ty::Object(parent)))
    }

    /// The declaration that a member of the class being walked overrides.
    pub(super) fn overridden(&self, name: &'a str, declaration: Span) -> Option<Span> {
        let Kind::Value(Ty::Object(parent)) = self.parent_of(self.scopes.template()?) else {
            return None;
        };
        let inherited = self.python_member(parent, name).map(|it| it.declaration);
        let inherited = inherited.or_else(|| self.catalogue.overridden.get(&declaration).copied());
        inherited.filter(|it| !it.is_none())
    }

    fn builtin_member(&self, class: &str, name: &'a str) -> Option<Meaning<'a>> {
        self.member(Kind::Class(self.names.modules.builtin_template(class)?), name)
    }

    fn class_member(&self, class: ClassId, name: &str) -> Option<Meaning<'a>> {
        let types = self.names.types;
        self.python_member(class, name).or_else(|| match types.pascal_ancestor(class) {
            ClassId::OBJECT if pascal_name(name) != name => Some(Meaning::BUILT_IN),
            ClassId::OBJECT if !self.names.program.is_mixed => None,
            ancestor => self.pascal_member(types[ancestor].ty, pascal_name(name)),
        })
    }

    /// A field that is named as an attribute of its class is the same thing to a reader.
    fn python_member(&self, class: ClassId, name: &str) -> Option<Meaning<'a>> {
        let (types, classes) = (self.names.types, self.classes);
        let ancestry = types.ancestry(class);
        let declared = ancestry.iter().find_map(|&it| self.body_member(types[it].template?, name));
        declared.or_else(|| {
            let mut fields = ancestry.iter().flat_map(|&it| &classes[it].fields);
            let (_, span) = fields.find(|(known, _)| *known == name)?;
            Some(self.catalogue.meaning(*span))
        })
    }

    fn body_member(&self, template: TemplateId, name: &str) -> Option<Meaning<'a>> {
        Some(self.bound_in(template, self.catalogue.members[&template].get(name)?))
    }

    /// A field of a class that could not be declared.
    fn assigned(&self, template: TemplateId, name: &str) -> Option<Meaning<'a>> {
        let body = &self.names.types[template].node.body;
        let methods = body.iter().filter_map(ast::Stmt::as_function_def_stmt);
        let first = methods.flat_map(assigned_attributes).find(|it| it.attr.as_str() == name)?;
        Some(self.bound_in(template, first.attr.range))
    }

    fn bound_in(&self, template: TemplateId, range: TextRange) -> Meaning<'a> {
        let module = &self.names.modules[self.names.types[template].module];
        self.catalogue.meaning(span_in(module.source.file, range))
    }

    fn pascal_member(&self, ty: TypeId, name: &str) -> Option<Meaning<'a>> {
        let model = self.names.model;
        let name = model.names.intern_folded(name);
        let mut entries = model.lineage(ty).flat_map(|structure| structure.members.get(name));
        let entry = entries.find(|entry| entry.visibility > Visibility::Private)?;
        Some(self.pascal_meaning(&entry))
    }
}
