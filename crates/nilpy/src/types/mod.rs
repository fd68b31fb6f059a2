//! Python's static types, and every question about them that needs no checking of code.

mod arena;
mod classes;
mod describe;
mod pascal;
mod ty;
mod value;

use model::{Model, TypeId};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::types::arena::Arena;
use crate::types::ty::Row;

pub use classes::{Class, ClassId, Template, TemplateId};
pub use ty::{ShapeId, Ty};
pub use value::{Provenance, Value, retyped};

/// Like the model's tables, these only grow and an entry never changes. So every part of the
/// checker may share them.
pub struct Types<'a> {
    model: &'a Model,
    rows: Arena<Vec<Ty>>,
    row_ids: Mutex<FxHashMap<Vec<Ty>, Row>>,
    templates: Arena<Template<'a>>,
    classes: Arena<Class<'a>>,
    class_ids: Mutex<FxHashMap<TypeId, ClassId>>,
}

impl<'a> Types<'a> {
    pub fn new(model: &'a Model) -> Types<'a> {
        let (rows, row_ids, templates, classes, class_ids) = Default::default();
        Types { model, rows, row_ids, templates, classes, class_ids }
    }

    fn intern(&self, types: &[Ty]) -> Row {
        let mut ids = self.row_ids.lock();
        *ids.entry(types.to_vec()).or_insert_with(|| Row(self.rows.push(types.to_vec())))
    }

    pub fn row(&self, row: Row) -> Vec<Ty> {
        self.rows[row.0].clone()
    }

    pub fn first(&self, row: Row) -> Ty {
        self.rows[row.0][0]
    }

    /// A callable's parameters and result.
    pub fn signature(&self, row: Row) -> (Vec<Ty>, Ty) {
        let mut parameters = self.row(row);
        let result = parameters.pop().unwrap_or(Ty::None);
        (parameters, result)
    }

    pub fn pointer_to(&self, target: Ty) -> Ty {
        Ty::Pointer(self.intern(&[target]))
    }

    pub fn tuple_type(&self, parts: &[Ty]) -> Ty {
        Ty::Tuple(self.intern(parts))
    }

    pub fn callable_type(&self, parameters: &[Ty], result: Ty) -> Ty {
        Ty::Callable(self.intern(&[parameters, &[result]].concat()))
    }

    pub fn optional(&self, ty: Ty) -> Ty {
        match ty {
            Ty::None | Ty::Optional(_) | Ty::OBJECT => ty,
            _ => Ty::Optional(self.intern(&[ty])),
        }
    }

    /// The type without None.
    pub fn required(&self, ty: Ty) -> Ty {
        match ty {
            Ty::Optional(row) => self.first(row),
            _ => ty,
        }
    }

    /// Whether None is one of the type's values. Pascal's references may always be nil.
    pub fn admits_none(&self, ty: Ty) -> bool {
        match ty {
            Ty::None | Ty::Optional(_) => true,
            Ty::Object(class) | Ty::Class(class) => self[class].template.is_none(),
            Ty::Pascal(ty) => {
                self.model.called_signature(ty).is_some() || self.model.pointee(ty).is_some()
            }
            _ => false,
        }
    }

    /// The types that a type is made of.
    pub fn components(&self, ty: Ty) -> Vec<Ty> {
        match ty {
            Ty::Tuple(row) | Ty::Optional(row) | Ty::Callable(row) | Ty::Pointer(row) => {
                self.row(row)
            }
            Ty::Object(class) => self[class].arguments.clone(),
            _ => Vec::new(),
        }
    }

    pub fn is_partial(&self, ty: Ty) -> bool {
        ty == Ty::Unknown || self.components(ty).into_iter().any(|part| self.is_partial(part))
    }

    /// Whether it is a number, a str, or a tuple of those: comparing two runs no user's code.
    pub fn is_scalar(&self, ty: Ty) -> bool {
        match ty {
            Ty::Tuple(_) => self.components(ty).into_iter().all(|part| self.is_scalar(part)),
            _ => ty.is_number() || ty == Ty::Str,
        }
    }

    pub fn depth(&self, ty: Ty) -> usize {
        self.components(ty).into_iter().map(|part| 1 + self.depth(part)).max().unwrap_or(0)
    }

    /// The type arguments of an instance of the builtin template `name`.
    pub fn arguments_of(&self, ty: Ty, name: &str) -> Option<Vec<Ty>> {
        let Ty::Object(class) = ty else { return None };
        let template = self[class].template?;
        let is_named = self[class].name == name && self[template].module.is_library();
        is_named.then(|| self[class].arguments.clone())
    }

    /// Whether `part` is the type, or one that it is made of at any depth.
    pub fn mentions(&self, ty: Ty, part: Ty) -> bool {
        ty == part || self.components(ty).into_iter().any(|each| self.mentions(each, part))
    }

    /// Whether both are instances of one generic class.
    pub fn are_kin(&self, left: Ty, right: Ty) -> bool {
        let (Ty::Object(left), Ty::Object(right)) = (left, right) else { return false };
        !self[left].arguments.is_empty() && self[left].template == self[right].template
    }

    /// The name of the builtin container that the type is, if it is one.
    pub fn container(&self, ty: Ty) -> Option<&'static str> {
        let mut names = ["list", "dict", "set", "tuple", "deque"].into_iter();
        match ty {
            Ty::Tuple(_) => Some("tuple"),
            _ => names.find(|name| self.arguments_of(ty, name).is_some()),
        }
    }

    pub fn expected_signature(&self, expected: Option<Ty>) -> Option<(Vec<Ty>, Ty)> {
        match self.required(expected?) {
            Ty::Callable(row) => Some(self.signature(row)),
            _ => None,
        }
    }
}
