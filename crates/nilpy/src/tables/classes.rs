//! What each class declares, as far as its body has been read.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use source::Span;

use crate::errors::{Checked, Reported};
use crate::tables::{DataField, Dataclass, Def, DefId, Slot, Trait};
use crate::types::{ClassId, TemplateId, Ty, Types};

#[derive(Clone)]
pub enum Member {
    /// Only the library has overloads.
    Methods(Vec<DefId>),
    Property {
        get: DefId,
        set: Option<DefId>,
    },
}

impl Member {
    pub fn defs(&self) -> Vec<DefId> {
        match self {
            Member::Methods(defs) => defs.clone(),
            Member::Property { get, set } => [Some(*get), *set].into_iter().flatten().collect(),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    #[default]
    Named,
    HasMembers,
    Defined,
}

/// Why a method cannot join its class.
pub enum Clash {
    Repeated,
    NoGetter,
}

#[derive(Default)]
pub struct Contents<'a> {
    pub members: Vec<(&'a str, Member)>,
    /// Its own instance attributes, in order of first mention.
    pub fields: Vec<(&'a str, Span)>,
    pub statics: Vec<&'a str>,
    /// Whether it is decided if its instances are tracked for cycles.
    pub is_weighed: bool,
    /// Whether the last pass makes any instance of it, or of a class below it.
    pub is_made: bool,
    pub dataclass: Option<Dataclass>,
    pub progress: Progress,
}

pub struct Classes<'a> {
    types: Arc<Types<'a>>,
    /// An error while the base class is resolved, and after that has failed.
    instances: FxHashMap<(TemplateId, Vec<Ty>), Checked<ClassId>>,
    contents: FxHashMap<ClassId, Contents<'a>>,
    /// Those of every Pascal class, whose members only the model knows.
    nothing: Contents<'a>,
}

impl<'a> Classes<'a> {
    pub fn new(types: Arc<Types<'a>>) -> Classes<'a> {
        let nothing = Contents { progress: Progress::Defined, ..Contents::default() };
        Classes { types, instances: FxHashMap::default(), contents: FxHashMap::default(), nothing }
    }

    pub fn instance(&self, template: TemplateId, arguments: &[Ty]) -> Option<Checked<ClassId>> {
        self.instances.get(&(template, arguments.to_vec())).copied()
    }

    pub fn begin_instance(&mut self, template: TemplateId, arguments: &[Ty]) {
        self.instances.insert((template, arguments.to_vec()), Err(Reported));
    }

    pub fn add_instance(&mut self, template: TemplateId, class: ClassId) {
        self.instances.insert((template, self.types[class].arguments.clone()), Ok(class));
        self.contents.insert(class, Contents::default());
    }

    fn contents_mut(&mut self, class: ClassId) -> &mut Contents<'a> {
        self.contents.get_mut(&class).expect("Python declares it")
    }

    pub fn advance(&mut self, class: ClassId, progress: Progress) {
        self.contents_mut(class).progress = progress;
    }

    pub fn add_method(&mut self, class: ClassId, id: DefId, def: &Def<'a>) -> Result<(), Clash> {
        let (name, is_setter) = (def.name(), def.has(Trait::Setter));
        let members = &mut self.contents_mut(class).members;
        match members.iter_mut().find(|(known, _)| *known == name).map(|(_, member)| member) {
            Some(Member::Property { set, .. }) if is_setter => *set = Some(id),
            Some(Member::Methods(overloads)) if def.module.is_library() => overloads.push(id),
            Some(_) => return Err(Clash::Repeated),
            None if is_setter => return Err(Clash::NoGetter),
            None if def.has(Trait::Getter) => {
                members.push((name, Member::Property { get: id, set: None }))
            }
            None => members.push((name, Member::Methods(vec![id]))),
        }
        Ok(())
    }

    /// Returns whether this is the first time.
    pub fn mark_weighed(&mut self, class: ClassId) -> bool {
        !std::mem::replace(&mut self.contents_mut(class).is_weighed, true)
    }

    pub fn note_made(&mut self, class: ClassId) {
        for each in self.types.ancestry(class) {
            self.contents.entry(each).and_modify(|it| it.is_made = true);
        }
    }

    pub fn add_field(&mut self, class: ClassId, name: &'a str, span: Span) {
        self.contents_mut(class).fields.push((name, span));
    }

    pub fn add_static(&mut self, class: ClassId, name: &'a str) {
        self.contents_mut(class).statics.push(name);
    }

    pub fn set_dataclass(&mut self, class: ClassId, dataclass: Dataclass) {
        self.contents_mut(class).dataclass = Some(dataclass);
    }

    pub fn add_data_field(&mut self, class: ClassId, field: DataField) {
        self.contents_mut(class).dataclass.get_or_insert_default().add_field(field);
    }

    pub fn nearest_dataclass(&self, class: ClassId) -> Option<&Dataclass> {
        self.types.ancestry(class).into_iter().find_map(|each| self[each].dataclass.as_ref())
    }

    pub fn own_member(&self, class: ClassId, name: &str) -> Option<Member> {
        self[class]
            .members
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, member)| member.clone())
    }

    pub fn own_defs(&self, class: ClassId) -> Vec<DefId> {
        self[class].members.iter().flat_map(|(_, member)| member.defs()).collect()
    }

    /// Every name that an instance has, for suggestions.
    pub fn attribute_names(&self, class: ClassId) -> Vec<&'a str> {
        let classes = self.types.ancestry(class).into_iter().map(|each| &self[each]);
        let names = classes.flat_map(|each| {
            let members = each.members.iter().map(|(name, _)| *name);
            members
                .chain(each.fields.iter().map(|(name, _)| *name))
                .chain(each.statics.iter().copied())
        });
        names.collect()
    }

    /// Whether the class, or one above or below it, has an attribute with the field's name.
    pub fn hides_static(&self, field: Slot<'a>) -> bool {
        let Slot::Field(class, name) = field else { return false };
        let mut relatives =
            self.types.ancestry(class).into_iter().chain(self.types.descendants(class));
        relatives.any(|it| self[it].statics.contains(&name))
    }

    pub fn is_frozen(&self, class: ClassId) -> bool {
        let mut classes = self.types.ancestry(class).into_iter();
        classes.any(|each| self[each].dataclass.as_ref().is_some_and(|it| it.has("frozen")))
    }

    /// The descendants of `class` that define a method of this name.
    pub fn overriders(&self, name: &str, class: ClassId) -> Vec<ClassId> {
        let mut found = self.types.descendants(class);
        found.retain(|&each| self.own_member(each, name).is_some());
        found
    }
}

impl<'a> Index<ClassId> for Classes<'a> {
    type Output = Contents<'a>;

    fn index(&self, id: ClassId) -> &Contents<'a> {
        self.contents.get(&id).unwrap_or(&self.nothing)
    }
}
