//! The least type that holds the values of two. Finding it may instantiate a class.

use crate::declarer::Declarer;
use crate::tables::Slot;
use crate::types::{ClassId, ShapeId, Ty};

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
            (Ty::Function(one), Ty::Function(other)) => self.unite(one, other).map(Ty::Function),
            (Ty::Function(shape), callable @ Ty::Callable(row))
            | (callable @ Ty::Callable(row), Ty::Function(shape)) => {
                let ((parameters, result), own) =
                    (self.types.signature(row), self.inference.shapes.leader(shape));
                let result = self.join(result, self.known_type(Slot::Outcome(own)));
                Some(
                    result.map_or(callable, |result| self.types.callable_type(&parameters, result)),
                )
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

    /// The join. Where there is none, it has an `object` as deep inside as will do.
    pub fn common_type(&mut self, types: impl IntoIterator<Item = Ty>) -> Ty {
        types.into_iter().fold(Ty::Unknown, |common, ty| self.common_pair(common, ty))
    }

    fn common_pair(&mut self, left: Ty, right: Ty) -> Ty {
        if let Some(joined) = self.join(left, right) {
            return joined;
        }
        if [left, right].iter().any(|it| matches!(it, Ty::Optional(_))) {
            let inner = self.common_pair(self.types.required(left), self.types.required(right));
            return self.types.optional(inner);
        }
        let [one, other] = [left, right].map(|ty| self.plain_tuple(ty).unwrap_or(ty));
        let (parts, others) = (self.types.components(one), self.types.components(other));
        let pairwise = |this: &mut Self| -> Vec<Ty> {
            parts.iter().zip(&others).map(|(&a, &b)| this.common_pair(a, b)).collect()
        };
        let common = match (self.types.container(one), self.types.container(other), one, other) {
            _ if one != left && other != right => return Ty::OBJECT,
            (.., Ty::Tuple(_), Ty::Tuple(_)) if parts.len() == others.len() => {
                let parts = pairwise(self);
                return self.types.tuple_type(&parts);
            }
            (Some("tuple"), Some("tuple"), ..) => {
                let item = self.common_type([parts, others].concat());
                self.builtin_type("tuple", &[item])
            }
            (.., Ty::Object(class), _)
                if self.types.are_kin(one, other) && !self.types.is_user_class(class) =>
            {
                let (arguments, template) =
                    (pairwise(self), self.types[class].template.expect("it is generic"));
                self.instantiate_class(template, arguments).map(Ty::Object)
            }
            _ => match [one, other].map(|ty| self.streamed_item(ty)) {
                [Some((one, is_lazy)), Some((other, is_also))] if is_lazy || is_also => {
                    let item = self.common_pair(one, other);
                    self.builtin_type(
                        if is_lazy && is_also { "Iterator" } else { "Iterable" },
                        &[item],
                    )
                }
                _ => return Ty::OBJECT,
            },
        };
        common.unwrap_or(Ty::OBJECT)
    }

    /// The tuple that a NamedTuple is.
    fn plain_tuple(&mut self, ty: Ty) -> Option<Ty> {
        let class = self.class_of(ty).filter(|_| self.types.is_named_tuple(ty))?;
        let slots =
            self.positional_fields(class).into_iter().map(|name| self.field_slot(class, name));
        let slots: Vec<_> = slots.collect::<Option<_>>()?;
        Some(
            self.types
                .tuple_type(&slots.into_iter().map(|it| self.known_type(it)).collect::<Vec<_>>()),
        )
    }

    /// The items of a list, a range or an iterator, and whether it is the last.
    fn streamed_item(&mut self, ty: Ty) -> Option<(Ty, bool)> {
        let mut names = ["list", "range", "Iterator", "Generator"].into_iter().enumerate();
        let (index, arguments) =
            names.find_map(|(index, it)| Some((index, self.types.arguments_of(ty, it)?)))?;
        Some((arguments.first().copied().unwrap_or(Ty::Int), index > 1))
    }

    /// The shape that two become.
    fn unite(&mut self, one: ShapeId, other: ShapeId) -> Option<ShapeId> {
        let [one, other] = [one, other].map(|it| self.inference.shapes.leader(it));
        if one == other {
            return Some(one);
        }
        let (second, is_running) = (one.max(other), self.inference.is_running());
        let (parameters, result) =
            self.types.expected_signature(Some(self.signature_of(second)))?;
        let first = is_running.then(|| self.inference.shapes.unite(one, other))??;
        for (index, ty) in parameters.into_iter().enumerate() {
            self.widen_slot(Slot::Parameter(first, index), ty);
        }
        self.widen_slot(Slot::Outcome(first), result);
        self.inference.note_change();
        Some(first)
    }

    /// The type with `to` in place of each `from` in it.
    pub fn substituted(&mut self, ty: Ty, from: Ty, to: Ty) -> Ty {
        if ty == from || !self.types.mentions(ty, from) {
            return if ty == from { to } else { ty };
        }
        let parts = self.types.components(ty).into_iter();
        let parts: Vec<Ty> = parts.map(|part| self.substituted(part, from, to)).collect();
        match ty {
            Ty::Tuple(_) => self.types.tuple_type(&parts),
            Ty::Optional(_) => self.types.optional(parts[0]),
            Ty::Object(class) => {
                let template = self.types[class].template.expect("it is generic");
                self.instantiate_class(template, parts).map_or(ty, Ty::Object)
            }
            _ => ty,
        }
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
