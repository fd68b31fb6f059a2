//! Finds an attribute of a class, whose body is first read, and the subclasses that redefine it.

use crate::declarer::Declarer;
use crate::errors::{Checked, suggestion};
use crate::reader::Reader;
use crate::tables::{DefId, Member, Slot};
use crate::types::{ClassId, Ty};

impl<'a> Declarer<'_, 'a> {
    /// The nearest method or property that Python code declared.
    pub fn member(&mut self, class: ClassId, name: &str) -> Option<Member> {
        self.complete_class(class);
        self.types.ancestry(class).into_iter().find_map(|each| self.classes.own_member(each, name))
    }

    /// The class that holds the methods of a type.
    pub fn class_of(&mut self, ty: Ty) -> Option<ClassId> {
        match ty {
            Ty::Object(class) => Some(class),
            Ty::Bool | Ty::Int | Ty::Float | Ty::Str => {
                self.builtin_class(&self.types.describe(ty), &[]).ok()
            }
            _ => None,
        }
    }

    pub fn method_of(&mut self, ty: Ty, name: &str) -> Option<Vec<DefId>> {
        let class = self.class_of(ty)?;
        match self.member(class, name)? {
            Member::Methods(defs) => Some(defs),
            Member::Property { .. } => None,
        }
    }

    pub fn field_slot(&mut self, class: ClassId, name: &str) -> Option<Slot<'a>> {
        self.complete_class(class);
        self.types.ancestry(class).into_iter().find_map(|owner| {
            let (name, _) = self.classes[owner].fields.iter().find(|(known, _)| *known == name)?;
            Some(Slot::Field(owner, name))
        })
    }

    pub fn static_slot(&mut self, class: ClassId, name: &str) -> Option<Slot<'a>> {
        self.complete_class(class);
        self.types.ancestry(class).into_iter().find_map(|owner| {
            Some(Slot::Static(
                owner,
                self.classes[owner].statics.iter().find(|known| **known == name)?,
            ))
        })
    }

    pub fn no_attribute<T>(&mut self, ty: Ty, name: &str) -> Checked<T> {
        if ty.is_function() || matches!(ty, Ty::Object(it) if self.types[it].name == "_function") {
            let what = format!("the attribute `{name}` of a function");
            return self
                .unsupported(&what, "use a class with `__call__`, or a `nonlocal` variable");
        }
        let message = format!("`{}` has no attribute `{name}`", self.types.describe(ty));
        let class = if let Ty::Class(class) = ty { Some(class) } else { self.class_of(ty) };
        let known = class.map_or(Vec::new(), |class| self.classes.attribute_names(class));
        match (ty, suggestion(name, known.into_iter())) {
            (Ty::OBJECT, _) => self.error_with(message, "no class in the program has it"),
            _ if name == "__dict__" => {
                self.error_with(message, "name the attributes, or keep them in a dict")
            }
            (_, Some(hint)) => self.error_with(message, hint),
            _ => self.error(message),
        }
    }

    pub fn has_attribute(&mut self, class: ClassId, name: &str) -> bool {
        self.member(class, name).is_some()
            || self.field_slot(class, name).is_some()
            || self.static_slot(class, name).is_some()
    }

    fn has_property(&mut self, class: ClassId, name: &str) -> bool {
        matches!(self.member(class, name), Some(Member::Property { .. }))
    }

    /// The descendants that have the property and do not inherit it.
    pub fn property_holders(&mut self, class: ClassId, name: &str) -> Vec<ClassId> {
        let mut found = self.types.user_descendants(class);
        found.retain(|&each| {
            self.has_property(each, name)
                && self.types[each].parent.is_none_or(|parent| !self.has_property(parent, name))
        });
        found
    }

    pub fn introduces_field(&mut self, class: ClassId, name: &'a str) -> bool {
        self.field_slot(class, name) == Some(Slot::Field(class, name))
    }

    /// A call through `class` would miss what a subclass assigns under the method's name.
    pub fn check_method_is_kept(&mut self, class: ClassId, name: &'a str) -> Checked<()> {
        match self
            .types
            .user_descendants(class)
            .into_iter()
            .find(|&it| self.introduces_field(it, name))
        {
            Some(each) => self.unsupported(
                &format!("a method that `{}` replaces by an attribute", self.types[each].name),
                "override it with `def`",
            ),
            None => Ok(()),
        }
    }
}
