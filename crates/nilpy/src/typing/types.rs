//! The types themselves, and the least type that holds the values of two.

use model::TypeId;
use rustc_hash::FxHashMap;

use crate::checker::Checker;
use crate::declarations::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// Not inferred yet, like the elements of `[]`.
    Unknown,
    None,
    Bool,
    Int,
    Float,
    Str,
    Tuple(Row),
    /// `X | None`; the row is `X` alone.
    Optional(Row),
    /// The parameters, then the result.
    Callable(Row),
    /// Only the library has pointers.
    Pointer(Row),
    Object(ClassId),
    /// `type[X]`.
    Class(ClassId),
    /// A Pascal type with no Python counterpart: an enumeration, a set, a record.
    Pascal(TypeId),
}

impl Ty {
    pub const OBJECT: Ty = Ty::Object(ClassId::OBJECT);

    pub fn is_number(self) -> bool {
        matches!(self, Ty::Bool | Ty::Int | Ty::Float)
    }
}

/// An interned list of types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Row(usize);

#[derive(Default)]
pub struct Rows {
    rows: Vec<Vec<Ty>>,
    ids: FxHashMap<Vec<Ty>, Row>,
}

impl Rows {
    pub fn intern(&mut self, types: &[Ty]) -> Row {
        *self.ids.entry(types.to_vec()).or_insert_with(|| {
            self.rows.push(types.to_vec());
            Row(self.rows.len() - 1)
        })
    }

    pub fn get(&self, row: Row) -> Vec<Ty> {
        self.rows[row.0].clone()
    }

    pub fn first(&self, row: Row) -> Ty {
        self.rows[row.0][0]
    }

    /// A callable's parameters and result.
    pub fn signature(&self, row: Row) -> (Vec<Ty>, Ty) {
        let mut parameters = self.get(row);
        let result = parameters.pop().unwrap_or(Ty::None);
        (parameters, result)
    }
}

impl Checker<'_> {
    pub fn tuple_type(&mut self, parts: &[Ty]) -> Ty {
        Ty::Tuple(self.rows.intern(parts))
    }

    pub fn callable_type(&mut self, parameters: &[Ty], result: Ty) -> Ty {
        Ty::Callable(self.rows.intern(&[parameters, &[result]].concat()))
    }

    pub fn optional(&mut self, ty: Ty) -> Ty {
        match ty {
            Ty::None | Ty::Optional(_) | Ty::OBJECT => ty,
            _ => Ty::Optional(self.rows.intern(&[ty])),
        }
    }

    /// The type without None.
    pub fn required(&self, ty: Ty) -> Ty {
        match ty {
            Ty::Optional(row) => self.rows.first(row),
            _ => ty,
        }
    }

    /// Whether None is one of the type's values. Pascal's references may always be nil.
    pub fn admits_none(&self, ty: Ty) -> bool {
        match ty {
            Ty::None | Ty::Optional(_) => true,
            Ty::Object(class) | Ty::Class(class) => self[class].template.is_none(),
            Ty::Pascal(ty) => {
                self.model.procedure(ty).is_some() || self.model.pointee(ty).is_some()
            }
            _ => false,
        }
    }

    /// The types that a type is made of.
    pub fn components(&self, ty: Ty) -> Vec<Ty> {
        match ty {
            Ty::Tuple(row) | Ty::Optional(row) | Ty::Callable(row) | Ty::Pointer(row) => {
                self.rows.get(row)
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
        let is_named = self[class].name == name && self.is_library(self[template].module);
        is_named.then(|| self[class].arguments.clone())
    }

    pub fn join(&mut self, left: Ty, right: Ty) -> Option<Ty> {
        match (left, right) {
            _ if left == right => Some(left),
            (Ty::Unknown, other) | (other, Ty::Unknown) => Some(other),
            (Ty::OBJECT, _) | (_, Ty::OBJECT) => Some(Ty::OBJECT),
            (Ty::Int, Ty::Float) | (Ty::Float, Ty::Int) => Some(Ty::Float),
            (Ty::None, other) | (other, Ty::None) => Some(self.optional(other)),
            (Ty::Optional(_), _) | (_, Ty::Optional(_)) => {
                let joined = self.join(self.required(left), self.required(right))?;
                Some(self.optional(joined))
            }
            (Ty::Tuple(_), Ty::Tuple(_)) => match self.join_components(left, right) {
                Some(parts) => Some(self.tuple_type(&parts)),
                None => self.join_as_sequence(left, right),
            },
            (Ty::Tuple(_), Ty::Object(_)) | (Ty::Object(_), Ty::Tuple(_)) => {
                let is_tuple = |ty| self.arguments_of(ty, "tuple").is_some();
                (is_tuple(left) || is_tuple(right)).then(|| self.join_as_sequence(left, right))?
            }
            (Ty::Callable(_), Ty::Callable(_)) => {
                let parts = self.join_components(left, right)?;
                Some(Ty::Callable(self.rows.intern(&parts)))
            }
            (Ty::Object(a), Ty::Object(b)) => match self[a].template {
                Some(template) if self[b].template == Some(template) => {
                    let arguments = self.join_components(left, right)?;
                    self.instantiate_class(template, arguments).ok().map(Ty::Object)
                }
                _ => self.common_ancestor(a, b).map(Ty::Object),
            },
            (Ty::Class(a), Ty::Class(b)) => {
                Some(Ty::Class(self.common_ancestor(a, b).unwrap_or(ClassId::OBJECT)))
            }
            _ => None,
        }
    }

    pub fn join_all(&mut self, types: impl IntoIterator<Item = Ty>) -> Option<Ty> {
        types.into_iter().try_fold(Ty::Unknown, |joined, ty| self.join(joined, ty))
    }

    /// The join, or `object` if there is none.
    pub fn common_type(&mut self, types: impl IntoIterator<Item = Ty>) -> Ty {
        self.join_all(types).unwrap_or(Ty::OBJECT)
    }

    fn join_components(&mut self, left: Ty, right: Ty) -> Option<Vec<Ty>> {
        let (left, right) = (self.components(left), self.components(right));
        if left.len() != right.len() {
            return None;
        }
        left.into_iter().zip(right).map(|(a, b)| self.join(a, b)).collect()
    }

    /// Tuples of different lengths meet in `tuple[T, ...]`.
    fn join_as_sequence(&mut self, left: Ty, right: Ty) -> Option<Ty> {
        let item = self.join_all([self.components(left), self.components(right)].concat())?;
        self.builtin_type("tuple", &[item]).ok()
    }

    fn common_ancestor(&self, left: ClassId, right: ClassId) -> Option<ClassId> {
        let common = self.ancestry(left).into_iter().find(|&each| self.is_subclass(right, each));
        common.filter(|&class| class != ClassId::OBJECT)
    }

    /// As an annotation would spell it.
    pub fn describe(&self, ty: Ty) -> String {
        let list = |types: &[Ty]| {
            types.iter().map(|&each| self.describe(each)).collect::<Vec<_>>().join(", ")
        };
        let parts = self.components(ty);
        match ty {
            Ty::Unknown => "?".into(),
            Ty::None => "None".into(),
            Ty::Bool => "bool".into(),
            Ty::Int => "int".into(),
            Ty::Float => "float".into(),
            Ty::Str => "str".into(),
            Ty::Tuple(_) => format!("tuple[{}]", list(&parts)),
            Ty::Optional(_) => format!("{} | None", list(&parts)),
            Ty::Pointer(_) => format!("_Pointer[{}]", list(&parts)),
            Ty::Callable(row) => {
                let (parameters, result) = self.rows.signature(row);
                format!("Callable[[{}], {}]", list(&parameters), self.describe(result))
            }
            Ty::Object(class) if parts.is_empty() => self[class].name.into(),
            Ty::Object(class) if self[class].name == "tuple" => {
                format!("tuple[{}, ...]", list(&parts))
            }
            Ty::Object(class) => format!("{}[{}]", self[class].name, list(&parts)),
            Ty::Class(class) => format!("type[{}]", self[class].name),
            Ty::Pascal(ty) => self.model.type_symbol(ty),
        }
    }
}
