//! What every value has: truth, `str`, `repr` and `hash`.

use model::{ClassMode, Comparison, Conversion, TypeId};

use crate::builder::{address_of, compare_plain, same_address};
use crate::checker::Checker;
use crate::checker::expressions::Arguments;
use crate::checker::typing::Failure;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::runtime::{Native, RootMethod};
use crate::types::{ClassId, Ty, Value};

/// Any number would do.
const HASH_OF_NONE: i64 = 0xFCA8_6420;

impl<'a> Checker<'a> {
    /// What `absent` gives for None, and what `present` makes of any other value.
    pub fn by_presence(
        &mut self,
        value: Value,
        absent: impl FnOnce(&mut Self) -> Checked<Value>,
        present: impl FnOnce(&mut Self, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        self.sequence(|this| {
            let value = this.code.repeatable(value);
            let is_none = this.code.is_none(&value);
            let inner =
                if matches!(value.ty, Ty::Optional(_)) { this.code.unwrap(value) } else { value };
            let (absent, present) =
                (this.sequence(absent)?, this.sequence(|this| present(this, inner))?);
            if absent.ty == present.ty {
                Ok(this.code.choose(is_none, absent, present))
            } else {
                this.choose_joined(is_none, absent, present)
            }
        })
    }

    /// TObject's virtual method, if Pascal code may have overridden it.
    pub(super) fn root_method(
        &mut self,
        object: &Value,
        method: RootMethod,
        arguments: Vec<Value>,
    ) -> Option<Value> {
        if !self.program.is_mixed || self.model.class_mode == ClassMode::Compact {
            return None;
        }
        let root = self.code.reinterpret(object.clone(), Ty::OBJECT);
        self.attempt(|this| {
            let method = this.pascal_attribute(root, method.name())?;
            this.invoke(method, &Arguments::of(arguments), None)
        })
    }

    pub fn truth(&mut self, value: Value) -> Checked<Value> {
        let value = value.widened();
        let is_nonzero = |this: &mut Self, value: Value| {
            let zero = this.code.zero(value.ty).expr;
            Value::new(compare_plain(Comparison::NotEqual, value.expr, zero), Ty::Bool)
        };
        match value.ty {
            Ty::Bool => Ok(value),
            Ty::Int if value.is_constant() => Ok(self.code.boolean(value.as_integer() != Some(0))),
            Ty::Int | Ty::Float => {
                let value = self.code.plain_float(value);
                Ok(is_nonzero(self, value))
            }
            Ty::Str => Ok(Value::new(
                self.code.not(same_address(value.expr, self.code.none().expr)),
                Ty::Bool,
            )),
            Ty::Optional(_) => {
                self.by_presence(value, |this| Ok(this.code.boolean(false)), Self::truth)
            }
            Ty::Object(_) => self.by_presence(
                value,
                |this| Ok(this.code.boolean(false)),
                |this, object| {
                    let truth =
                        this.special_method(object, "__bool__", Vec::new(), |this, object, _| {
                            let length = this.special_method(
                                object,
                                "__len__",
                                Vec::new(),
                                |this, _, _| Ok(this.code.integer(1)),
                            )?;
                            this.as_index(length).and_then(|it| this.truth(it))
                        })?;
                    match truth.ty {
                        Ty::Unknown => Ok(truth),
                        _ => this.demand(truth, Ty::Bool),
                    }
                },
            ),
            Ty::Pascal(ty) if !self.types.admits_none(value.ty) => {
                self.error(format!("`{}` has no truth value", self.model.type_symbol(ty)))
            }
            Ty::Pascal(_) | Ty::Class(_) => {
                let is_none = self.code.is_none(&value);
                Ok(Value::new(self.code.not(is_none), Ty::Bool))
            }
            ty => {
                let is_true = ty.is_function() || !self.types.components(ty).is_empty();
                Ok(self.code.instead_of(value, self.code.boolean(is_true)))
            }
        }
    }

    pub(super) fn str_of(&mut self, value: Value) -> Checked<Value> {
        let value = value.shown();
        match value.ty {
            Ty::Str => Ok(value),
            ty if self.code.layout.may_be_named(ty) => {
                self.by_origin(value, Self::repr_of, Self::str_of)
            }
            Ty::Optional(_) => {
                self.by_presence(value, |this| Ok(this.code.text("None")), Self::str_of)
            }
            Ty::Object(class) => self.by_presence(
                value,
                |this| Ok(this.code.text("None")),
                |this, object| {
                    let text =
                        this.special_method(object, "__str__", Vec::new(), |this, object, _| {
                            let is_pascal = this.types.pascal_ancestor(class) != ClassId::OBJECT
                                && this.declarer().method_of(object.ty, "__repr__").is_none();
                            let text = is_pascal
                                .then(|| {
                                    this.root_method(&object, RootMethod::ToString, Vec::new())
                                })
                                .flatten();
                            text.map_or_else(|| this.object_repr(object), Ok)
                        })?;
                    this.demand(text, Ty::Str)
                },
            ),
            _ => self.repr_of(value),
        }
    }

    pub(super) fn repr_of(&mut self, value: Value) -> Checked<Value> {
        let value = value.shown();
        let none = |this: &mut Self| Ok(this.code.text("None"));
        match value.ty {
            Ty::None | Ty::Unknown => Ok(self.code.instead_of(value, self.code.text("None"))),
            Ty::Callable(_) | Ty::Function(_) => self
                .as_function_object(value)
                .and_then(|it| self.call_method(it, "_describe", Vec::new())),
            Ty::Pointer(_) => self.repr_of(address_of(value.expr)),
            Ty::Optional(_) => self.by_presence(value, none, Self::repr_of),
            ty @ Ty::Object(_) if self.code.layout.may_be_named(ty) => {
                self.by_origin(value, Self::object_repr, Self::repr_of)
            }
            Ty::Object(_) => self.by_presence(value, none, Self::object_repr),
            Ty::Tuple(_) => self.by_origin(value, Self::tuple_repr, Self::repr_of),
            Ty::Class(class) => {
                let value = self.code.hold(value);
                let opening =
                    self.code.text(if self.types.is_enum(class) { "<enum '" } else { "<class '" });
                let name = match self.types.is_enum(class) {
                    true => self.call_runtime(Native::NameOfClass, vec![value])?,
                    false => self.qualified_name(value)?,
                };
                Ok(self.code.concatenate(vec![opening, name, self.code.text("'>")]))
            }
            Ty::Pascal(_) => self.pascal_ordinal(value).and_then(|number| self.repr_of(number)),
            Ty::Bool | Ty::Int | Ty::Float | Ty::Str => {
                self.call_method(value, "__repr__", Vec::new())
            }
        }
    }

    fn object_repr(&mut self, object: Value) -> Checked<Value> {
        let text = self.special_method(object, "__repr__", Vec::new(), |this, object, _| {
            let kind = this.class_of_object(object.clone());
            let name = this.qualified_name(kind)?;
            Ok(this.code.native(Native::DescribeObject, vec![name, address_of(object.expr)]))
        })?;
        self.demand(text, Ty::Str)
    }

    fn tuple_repr(&mut self, tuple: Value) -> Checked<Value> {
        let tuple = self.code.hold(tuple);
        let (parts, mut pieces) = (self.code.tuple_parts(tuple), vec![self.code.text("(")]);
        let end = self.code.text(if parts.len() == 1 { ",)" } else { ")" });
        for (index, part) in parts.into_iter().enumerate() {
            pieces.extend((index > 0).then(|| self.code.text(", ")));
            pieces.push(self.repr_of(part)?);
        }
        pieces.push(end);
        Ok(self.code.concatenate(pieces))
    }

    /// A word. Numbers and tuples hash as in CPython, so sets of them have the same order.
    pub(super) fn hash_of(&mut self, value: Value) -> Checked<Value> {
        let none = |this: &mut Self| Ok(this.code.integer(HASH_OF_NONE));
        match value.ty {
            Ty::None | Ty::Unknown => {
                Ok(self.code.instead_of(value, self.code.integer(HASH_OF_NONE)))
            }
            Ty::Bool => Ok(self.code.promote(value, Ty::Int)),
            Ty::Int => Ok(self.code.native(Native::HashInteger, vec![value])),
            Ty::Float => Ok(self.code.native(Native::HashFloat, vec![value])),
            Ty::Str => Ok(self.code.native(Native::HashText, vec![value])),
            Ty::Optional(_) => self.by_presence(value, none, Self::hash_of),
            Ty::Pascal(_) => self.pascal_ordinal(value),
            Ty::Tuple(_) => self.sequence(|this| {
                let parts = this.code.tuple_parts(value);
                let count = this.code.integer(parts.len() as i64);
                let mut state = this.code.native(Native::StartHash, Vec::new());
                for part in parts {
                    let hash = this.hash_of(part)?;
                    state = this.call_runtime(Native::AddToHash, vec![state, hash])?;
                }
                Ok(this.code.native(Native::FinishHash, vec![state, count]))
            }),
            Ty::Object(class) if !self.declarer().is_hashable(class) && self.may_raise() => {
                let failure = self.raising(Failure::of_type(format!(
                    "unhashable type: '{}'",
                    self.types.runtime_name(value.ty)
                )))?;
                self.coerce(failure, Ty::Int)
            }
            Ty::Object(class) if !self.declarer().is_hashable(class) => self.error_with(
                format!("`{}` is not hashable", self.types.describe(value.ty)),
                "use a tuple, a frozen dataclass, or a class with `__hash__`",
            ),
            Ty::Object(_) => self.by_presence(value, none, |this, object| this.object_hash(object)),
            Ty::Callable(_) | Ty::Function(_) => {
                self.attribute_of(value, "__name__").and_then(|it| self.hash_of(it))
            }
            Ty::Class(_) | Ty::Pointer(_) => {
                Ok(self.code.native(Native::HashAddress, vec![address_of(value.expr)]))
            }
        }
    }

    /// A hash is a word. Only unchecked code can take that for an int.
    pub(super) fn hash_as_int(&mut self, word: Value) -> Value {
        if self.is_unchecked() { word } else { self.code.whole(word, TypeId::I64) }
    }

    fn object_hash(&mut self, object: Value) -> Checked<Value> {
        let mut unhashable =
            self.types.open_class(object.ty).map_or(Vec::new(), |it| self.types.descendants(it));
        unhashable
            .retain(|&each| self.types.is_user_class(each) && !self.declarer().is_hashable(each));
        for class in unhashable {
            let (kind, own) = (self.code.class_value(class), self.class_of_object(object.clone()));
            let message = format!("unhashable type: '{}'", self.types[class].name);
            self.when(same_address(own.expr, kind.expr), |it| it.type_error(&message, Ty::None))?;
        }
        let word = self.special_method(object, "__hash__", Vec::new(), |this, object, _| {
            let own = this
                .root_method(&object, RootMethod::GetHashCode, Vec::new())
                .map(|it| this.code.low_bits(it));
            Ok(own.unwrap_or_else(|| {
                this.code.native(Native::HashAddress, vec![address_of(object.expr)])
            }))
        })?;
        Ok(if word.ty == Ty::Int { self.code.native(Native::WholeHash, vec![word]) } else { word })
    }

    fn pascal_ordinal(&mut self, value: Value) -> Checked<Value> {
        if self.model.ordinal(value.expr.ty).is_none() {
            return self.unsupported(
                &format!("this use of `{}`", self.types.describe(value.ty)),
                "use its fields",
            );
        }
        Ok(Value::new(
            value.expr.converted(Conversion::Ordinal { checked: false }, TypeId::I64),
            Ty::Int,
        ))
    }
}
