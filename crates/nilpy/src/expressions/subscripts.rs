//! Indexing and slicing.

use model::{Conversion, ExprKind, PropertyId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker};
use crate::expressions::{Argument, Arguments, Value};
use crate::typing::Ty;

/// Stands for a bound that a slice with a step leaves out.
const ABSENT: i64 = i64::MIN;

#[derive(Clone, Copy)]
pub enum Access {
    Get,
    Set,
    Delete,
}

/// The methods for an index, for a slice, and for a slice with a step.
const METHODS: [[&str; 3]; 3] = [
    ["__getitem__", "__setitem__", "__delitem__"],
    ["_slice", "_set_slice", "_delete_slice"],
    ["_stride", "_set_stride", "_delete_stride"],
];

/// A container, and an index or the bounds of a slice.
#[derive(Clone)]
pub struct Subscript<'a> {
    pub container: Value,
    pub indices: Vec<Argument<'a>>,
    /// The Pascal property that is indexed, if one is named.
    pub property: Option<PropertyId>,
}

impl<'a> Checker<'a> {
    pub fn subscript(&mut self, item: &'a ast::ExprSubscript) -> Checked<Value> {
        let subscript = self.subscript_parts(item)?;
        self.access(Access::Get, subscript, None)
    }

    pub fn subscript_parts(&mut self, item: &'a ast::ExprSubscript) -> Checked<Subscript<'a>> {
        if let Some(indexed) = self.indexed_property(item)? {
            return Ok(indexed);
        }
        let mut container = self.value(&item.value)?;
        if matches!(container.ty, Ty::Object(_)) {
            container = self.as_container_for(container, "__getitem__")?;
        }
        let ast::Expr::Slice(slice) = &*item.slice else {
            let index = Arguments(vec![(None, Argument::Syntax(&item.slice))]);
            self.learn_from_use(&item.value, container.ty, "__getitem__", &index);
            return Ok(Subscript {
                container,
                indices: vec![Argument::Syntax(&item.slice)],
                property: None,
            });
        };
        let (first, last) = if slice.step.is_some() { (ABSENT, ABSENT) } else { (0, i64::MAX) };
        let mut bounds = vec![self.bound(&slice.lower, first)?, self.bound(&slice.upper, last)?];
        bounds.extend(slice.step.is_some().then(|| self.bound(&slice.step, 1)).transpose()?);
        Ok(Subscript {
            container,
            indices: bounds.into_iter().map(Argument::Value).collect(),
            property: None,
        })
    }

    fn bound(&mut self, bound: &'a Option<Box<ast::Expr>>, absent: i64) -> Checked<Value> {
        let Some(bound) = bound else { return Ok(self.integer(absent)) };
        let value = self.value(bound)?;
        match value.ty {
            Ty::None => Ok(self.integer(absent)),
            Ty::Optional(_) => self.by_presence(
                value,
                |this| Ok(this.integer(absent)),
                |this, it| this.coerce(it, Ty::Int),
            ),
            _ => Ok(value),
        }
    }

    /// Evaluates the parts once, for a target that is both read and written.
    pub fn hold_subscript(&mut self, subscript: Subscript<'a>) -> Checked<Subscript<'a>> {
        let container = self.hold(subscript.container);
        let indices = subscript.indices.iter().map(|index| {
            let value = self.argument(index, None)?;
            Ok(Argument::Value(self.hold(value)))
        });
        Ok(Subscript {
            container,
            indices: indices.collect::<Checked<_>>()?,
            property: subscript.property,
        })
    }

    /// `value` is what [`Access::Set`] stores. The caller has seen to it being evaluated first.
    pub fn access(
        &mut self,
        access: Access,
        subscript: Subscript<'a>,
        value: Option<Value>,
    ) -> Checked<Value> {
        let Subscript { container, indices, property } = subscript;
        let method = METHODS[indices.len() - 1][access as usize];
        let place = match (container.ty, access) {
            (Ty::Tuple(_), Access::Get) => return self.tuple_item(container, &indices),
            (Ty::Class(class), Access::Get) if self.is_enum(class) => {
                let name = self.expect_argument(&indices[0], Ty::Str)?;
                return self.find_member(class, "_by_name", name);
            }
            (Ty::Tuple(_), _) if self.in_library() => self.tuple_item(container, &indices)?,
            (Ty::Pointer(_), _) => {
                let (index, target) =
                    (self.argument(&indices[0], None)?, self.components(container.ty)[0]);
                let pointer = self.offset(container, index);
                self.node(ExprKind::Deref(Box::new(pointer.expr)), target)
            }
            (ty, _) if property.is_none() && self.method_of(ty, method).is_some() => {
                let arguments = indices.into_iter().chain(value.map(Argument::Value));
                return self.call_method_with(
                    container,
                    method,
                    &Arguments(arguments.map(|it| (None, it)).collect()),
                );
            }
            (ty, _) => {
                return match property.or(self.default_property(ty)) {
                    Some(property) if ["__getitem__", "__setitem__"].contains(&method) => {
                        self.pascal_item(property, container, indices, value)
                    }
                    _ => self.no_subscript(ty, method),
                };
            }
        };
        let Some(value) = value else { return Ok(place) };
        let value = self.coerce(value, place.ty)?;
        self.assign(&place, value);
        Ok(self.none())
    }

    pub fn no_subscript<T>(&mut self, ty: Ty, method: &str) -> Checked<T> {
        match method {
            _ if matches!(ty, Ty::Optional(_) | Ty::Unknown) => self.no_attribute(ty, method),
            "__getitem__" => self.error(format!("`{}` cannot be indexed", self.describe(ty))),
            "__setitem__" | "__delitem__" => {
                self.error(format!("the items of `{}` cannot be changed", self.describe(ty)))
            }
            _ => self.unsupported(
                &format!("this slice of `{}`", self.describe(ty)),
                "slice a list, or call a method",
            ),
        }
    }

    pub fn offset(&mut self, pointer: Value, count: Value) -> Value {
        let target = self.stored(self.components(pointer.ty)[0]);
        let count =
            count.expr.converted(Conversion::Ordinal { checked: false }, self.model.size_int());
        let stride = self.model.size_of(target);
        self.node(
            ExprKind::Offset { pointer: Box::new(pointer.expr), count: Box::new(count), stride },
            pointer.ty,
        )
    }

    fn tuple_item(&mut self, tuple: Value, indices: &[Argument<'a>]) -> Checked<Value> {
        let indices =
            indices.iter().map(|it| self.argument(it, None)).collect::<Checked<Vec<_>>>()?;
        let length = self.components(tuple.ty).len() as i64;
        let constants: Option<Vec<i64>> = indices.iter().map(Value::as_integer).collect();
        let place = |index: i64| if index < 0 { index.saturating_add(length) } else { index };
        match constants.as_deref() {
            Some(&[index]) if (0..length).contains(&place(index)) => {
                Ok(self.tuple_part(tuple, place(index) as usize))
            }
            Some(&[start, stop]) => {
                let (start, stop) = (place(start).clamp(0, length), place(stop).clamp(0, length));
                let parts = self.tuple_parts(tuple);
                self.tuple_of(parts[start as usize..stop.max(start) as usize].to_vec())
            }
            Some(&[ABSENT, ABSENT, -1]) => {
                let parts = self.tuple_parts(tuple);
                self.tuple_of(parts.into_iter().rev().collect())
            }
            None if indices.len() == 1 && self.uniform_tuple(tuple.ty) == Some(tuple.ty) => self
                .sequence(|this| {
                    let (tuple, index) = this.repeatable_pair(tuple, indices[0].clone());
                    let position =
                        this.call_library("_tuple_position", vec![index, this.integer(length)])?;
                    let part = this.part_at(tuple, position);
                    Ok(this.copy(part))
                }),
            _ => {
                let container = self.as_sequence(tuple)?;
                let indices = indices.into_iter().map(Argument::Value).collect();
                self.access(Access::Get, Subscript { container, indices, property: None }, None)
            }
        }
    }

    /// A tuple as a `tuple[T, ...]`, for what depends on an index that is not constant.
    pub fn as_sequence(&mut self, tuple: Value) -> Checked<Value> {
        let item = self.item_type(tuple.ty)?;
        let ty = self.builtin_type("tuple", &[item])?;
        self.coerce(tuple, ty)
    }

    /// The tuple type of the same length whose parts all have one type, and so lie as in an array.
    pub fn uniform_tuple(&mut self, ty: Ty) -> Option<Ty> {
        let parts =
            Some(self.components(ty)).filter(|it| matches!(ty, Ty::Tuple(_)) && !it.is_empty())?;
        let item = self.common_type(parts.iter().copied());
        Some(self.tuple_type(&vec![item; parts.len()]))
    }

    /// A part of a [uniform tuple](Self::uniform_tuple), at a position that is in range.
    pub fn part_at(&mut self, tuple: Value, position: Value) -> Value {
        let first = self.tuple_part(tuple, 0);
        let pointer = Ty::Pointer(self.rows.intern(&[first.ty]));
        let pointer = self.node(ExprKind::AddressOf(Box::new(first.expr)), pointer);
        let pointer = self.offset(pointer, position);
        self.node(ExprKind::Deref(Box::new(pointer.expr)), first.ty)
    }
}
