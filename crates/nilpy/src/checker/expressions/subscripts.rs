//! Indexing and slicing.

use model::{ExprKind, PropertyId};
use ruff_python_ast as ast;

use crate::builder::SMALL;
use crate::checker::Checker;
use crate::checker::expressions::{Argument, Arguments};
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Ty, Types, Value};

/// Stands for a bound that a slice with a step leaves out.
const ABSENT: i64 = SMALL.start;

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

const MESSAGES: [&str; 3] = [
    "'{}' object is not subscriptable",
    "'{}' object does not support item assignment",
    "'{}' object doesn't support item deletion",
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
    pub(super) fn subscript(&mut self, item: &'a ast::ExprSubscript) -> Checked<Value> {
        let subscript = self.subscript_parts(item)?;
        self.access(Access::Get, subscript, None)
    }

    pub fn subscript_parts(&mut self, item: &'a ast::ExprSubscript) -> Checked<Subscript<'a>> {
        if let Some(indexed) = self.indexed_property(item)? {
            return Ok(indexed);
        }
        let container = self.value(&item.value)?;
        let message = if item.ctx.is_load() { MESSAGES[0] } else { MESSAGES[1] };
        let mut container = self.present_for(container, message)?;
        if matches!(container.ty, Ty::Object(_)) {
            container = self.as_container_for(container, "__getitem__")?;
        }
        let ast::Expr::Slice(slice) = &*item.slice else {
            if self.types.default_property(container.ty).is_some() {
                return Ok(Subscript {
                    container,
                    indices: vec![Argument::Syntax(&item.slice)],
                    property: None,
                });
            }
            let key = self.types.arguments_of(container.ty, "dict").map(|it| it[0]);
            let index = Arguments::of(vec![self.value_as(&item.slice, key)?]);
            if self.learn_from_use(&container, "__getitem__", &index) {
                return self.subscript_parts(item);
            }
            return Ok(Subscript { container, indices: index.positional(), property: None });
        };
        let (first, last) =
            if slice.step.is_some() { (ABSENT, ABSENT) } else { (0, SMALL.end - 1) };
        let mut bounds = vec![self.bound(&slice.lower, first)?, self.bound(&slice.upper, last)?];
        bounds.extend(slice.step.is_some().then(|| self.bound(&slice.step, 1)).transpose()?);
        Ok(Subscript {
            container,
            indices: bounds.into_iter().map(Argument::Value).collect(),
            property: None,
        })
    }

    fn bound(&mut self, bound: &'a Option<Box<ast::Expr>>, absent: i64) -> Checked<Value> {
        let Some(bound) = bound else { return Ok(self.code.integer(absent)) };
        let value = self.value(bound)?;
        match value.ty {
            Ty::None => Ok(self.code.integer(absent)),
            Ty::Int if absent != ABSENT || value.as_integer().is_some_and(|it| it != ABSENT) => {
                Ok(value)
            }
            Ty::Unknown => Ok(value),
            _ => {
                let given = |this: &mut Self, it| {
                    this.as_index(it).and_then(|it| this.call_library("_given_bound", vec![it]))
                };
                match self.types.admits_none(value.ty) {
                    true => self.by_presence(value, |this| Ok(this.code.integer(absent)), given),
                    false => given(self, value),
                }
            }
        }
    }

    /// Evaluates the parts once, for a target that is both read and written.
    pub fn hold_subscript(&mut self, subscript: Subscript<'a>) -> Checked<Subscript<'a>> {
        let container = self.code.hold(subscript.container);
        let indices = subscript.indices.iter().map(|index| {
            let value = self.argument(index, None)?;
            Ok(Argument::Value(self.code.hold(value)))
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
        let (ty, method) =
            (subscript.container.ty, METHODS[subscript.indices.len() - 1][access as usize]);
        let indices = subscript
            .indices
            .iter()
            .filter_map(|it| if let Argument::Value(it) = it { Some(it.clone()) } else { None });
        let operands: Vec<_> =
            std::iter::once(subscript.container.clone()).chain(indices).collect();
        let is_pascal = subscript.property.is_some() || self.types.default_property(ty).is_some();
        let (is_lacking, index) =
            (!self.has_attribute(ty, METHODS[0][access as usize]), operands.get(1).map(|it| it.ty));
        let verdict = |types: &Types| match index
            .filter(|&it| !matches!(types.required(it), Ty::Int | Ty::Bool | Ty::OBJECT))
        {
            _ if is_lacking => Failure::about(types, ty, MESSAGES[access as usize]),
            Some(index) if matches!(types.container(ty), Some("list" | "tuple")) => Failure::about(
                types,
                index,
                &format!("{} indices must be integers or slices, not {{}}", types.runtime_name(ty)),
            ),
            _ => None,
        };
        self.or_raise(&operands, verdict, |this| {
            if is_pascal || !this.is_dynamic(ty, method) {
                return this.known_access(access, subscript, value);
            }
            this.sequence(|this| {
                let held = this.hold_subscript(subscript)?;
                this.dynamically(
                    held.container.clone(),
                    method,
                    MESSAGES[access as usize],
                    |this, it| {
                        let container = this.as_container_for(it, "__getitem__")?;
                        this.access(access, Subscript { container, ..held.clone() }, value.clone())
                    },
                )
            })
        })
    }

    fn known_access(
        &mut self,
        access: Access,
        subscript: Subscript<'a>,
        value: Option<Value>,
    ) -> Checked<Value> {
        let Subscript { container, indices, property } = subscript;
        let method = METHODS[indices.len() - 1][access as usize];
        let place = match (container.ty, access) {
            (Ty::Tuple(_), Access::Get) => return self.tuple_item(container, &indices),
            (Ty::Class(class), Access::Get) if self.types.is_enum(class) => {
                let name = self.expect_argument(&indices[0], Ty::Str)?;
                return self.find_member(class, "_by_name", name);
            }
            (Ty::Tuple(_), _) if self.context.in_library() => {
                self.tuple_item(container, &indices)?
            }
            (Ty::Pointer(_), _) => {
                let (index, target) =
                    (self.argument(&indices[0], None)?, self.types.components(container.ty)[0]);
                let pointer = self.code.offset(container, index);
                self.code.node(ExprKind::Deref(Box::new(pointer.expr)), target)
            }
            (ty, _) if property.is_none() && self.declarer().method_of(ty, method).is_some() => {
                let arguments = indices.into_iter().chain(value.map(Argument::Value));
                return self.call_method_with(
                    container,
                    method,
                    &Arguments(arguments.map(|it| (None, it)).collect()),
                );
            }
            (ty, _) => {
                return match property.or(self.types.default_property(ty)) {
                    Some(property) if ["__getitem__", "__setitem__"].contains(&method) => {
                        self.pascal_item(property, container, indices, value)
                    }
                    _ => self.no_subscript(ty, method),
                };
            }
        };
        let Some(value) = value else { return Ok(place) };
        let value = self.coerce(value, place.ty)?;
        self.code.assign(&place, value);
        Ok(self.code.none())
    }

    fn no_subscript<T>(&mut self, ty: Ty, method: &str) -> Checked<T> {
        match method {
            "__getitem__" => self.error(format!("`{}` cannot be indexed", self.types.describe(ty))),
            "__setitem__" | "__delitem__" => {
                self.error(format!("the items of `{}` cannot be changed", self.types.describe(ty)))
            }
            _ => self.unsupported(
                &format!("this slice of `{}`", self.types.describe(ty)),
                "slice a list, or call a method",
            ),
        }
    }

    fn tuple_item(&mut self, tuple: Value, indices: &[Argument<'a>]) -> Checked<Value> {
        let indices =
            indices.iter().map(|it| self.argument(it, None)).collect::<Checked<Vec<_>>>()?;
        let length = self.types.components(tuple.ty).len() as i64;
        let constants: Option<Vec<i64>> = indices.iter().map(Value::as_integer).collect();
        let place = |index: i64| if index < 0 { index.saturating_add(length) } else { index };
        match constants.as_deref() {
            Some(&[index]) if (0..length).contains(&place(index)) => {
                Ok(self.code.tuple_part(tuple, place(index) as usize))
            }
            Some(&[start, stop]) => {
                let (start, stop) = (place(start).clamp(0, length), place(stop).clamp(0, length));
                let parts = self.code.tuple_parts(tuple);
                Ok(self.code.tuple_of(parts[start as usize..stop.max(start) as usize].to_vec()))
            }
            Some(&[ABSENT, ABSENT, -1]) => {
                let parts = self.code.tuple_parts(tuple);
                Ok(self.code.tuple_of(parts.into_iter().rev().collect()))
            }
            None if indices.len() == 1
                && self.declarer().uniform_tuple(tuple.ty) == Some(tuple.ty) =>
            {
                self.sequence(|this| {
                    let index = this.as_index(indices[0].clone())?;
                    let (tuple, index) = this.code.repeatable_pair(tuple, index);
                    let position = this
                        .call_library("_tuple_position", vec![index, this.code.integer(length)])?;
                    let part = this.code.part_at(tuple, position);
                    Ok(this.code.copy(part))
                })
            }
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
        let ty = self.declarer().builtin_type("tuple", &[item])?;
        self.coerce(tuple, ty)
    }
}
