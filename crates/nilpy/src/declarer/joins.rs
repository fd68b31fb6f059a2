//! The least type that holds the values of two. Finding it may instantiate a class.

use crate::declarer::Declarer;
use crate::types::{ClassId, Ty};

impl Declarer<'_, '_> {
    pub fn join(&mut self, left: Ty, right: Ty) -> Option<Ty> {
        match (left, right) {
            _ if left == right => Some(left),
            (Ty::Unknown, other) | (other, Ty::Unknown) => Some(other),
            (Ty::OBJECT, _) | (_, Ty::OBJECT) => Some(Ty::OBJECT),
            (Ty::Int, Ty::Float) | (Ty::Float, Ty::Int) => Some(Ty::Float),
            (Ty::None, other) | (other, Ty::None) => Some(self.types.optional(other)),
            (Ty::Optional(_), _) | (_, Ty::Optional(_)) => {
                let joined = self.join(self.types.required(left), self.types.required(right))?;
                Some(self.types.optional(joined))
            }
            (Ty::Tuple(_), Ty::Tuple(_)) => match self.join_components(left, right) {
                Some(parts) => Some(self.types.tuple_type(&parts)),
                None => self.join_as_sequence(left, right),
            },
            (Ty::Tuple(_), Ty::Object(_)) | (Ty::Object(_), Ty::Tuple(_)) => {
                let is_tuple = |ty| self.types.arguments_of(ty, "tuple").is_some();
                (is_tuple(left) || is_tuple(right)).then(|| self.join_as_sequence(left, right))?
            }
            (Ty::Callable(_), Ty::Callable(_)) => {
                let mut parts = self.join_components(left, right)?;
                let result = parts.pop()?;
                Some(self.types.callable_type(&parts, result))
            }
            (Ty::Object(a), Ty::Object(b)) => match self.types[a].template {
                Some(template) if self.types[b].template == Some(template) => {
                    let arguments = self.join_components(left, right)?;
                    self.instantiate_class(template, arguments).ok().map(Ty::Object)
                }
                _ => self.types.common_ancestor(a, b).map(Ty::Object),
            },
            (Ty::Class(a), Ty::Class(b)) => {
                Some(Ty::Class(self.types.common_ancestor(a, b).unwrap_or(ClassId::OBJECT)))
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
        let (left, right) = (self.types.components(left), self.types.components(right));
        if left.len() != right.len() {
            return None;
        }
        left.into_iter().zip(right).map(|(a, b)| self.join(a, b)).collect()
    }

    /// Tuples of different lengths meet in `tuple[T, ...]`.
    fn join_as_sequence(&mut self, left: Ty, right: Ty) -> Option<Ty> {
        let item =
            self.join_all([self.types.components(left), self.types.components(right)].concat())?;
        self.builtin_type("tuple", &[item]).ok()
    }

    /// The tuple type of the same length whose parts all have one type, and so lie as in an array.
    pub fn uniform_tuple(&mut self, ty: Ty) -> Option<Ty> {
        let parts = Some(self.types.components(ty))
            .filter(|it| matches!(ty, Ty::Tuple(_)) && !it.is_empty())?;
        let item = self.common_type(parts.iter().copied());
        Some(self.types.tuple_type(&vec![item; parts.len()]))
    }
}
