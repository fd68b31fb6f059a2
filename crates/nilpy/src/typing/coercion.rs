//! Implicit conversions. None of them changes how a value prints.

use model::{Conversion, ExprKind, TypeId};

use crate::checker::{Checked, Checker};
use crate::expressions::Value;
use crate::typing::Ty;

impl Checker<'_> {
    pub fn coerce(&mut self, value: Value, to: Ty) -> Checked<Value> {
        if self.admits_none(to)
            && let Some(wide) = value.wide.clone()
            && let Some(value) = self.attempt(|this| this.coerce(*wide, to))
        {
            return Ok(value);
        }
        if value.ty == to {
            return Ok(value);
        }
        let is_tuple = |ty| matches!(ty, Ty::Tuple(_)) || self.arguments_of(ty, "tuple").is_some();
        if !is_tuple(to) || !self.is_named_tuple(value.ty) && !self.may_be_named(value.ty) {
            return self.sequence(|this| this.convert(value, to));
        }
        self.sequence(|this| {
            let source = this.hold(value);
            let converted = this.convert(source.clone(), to)?;
            this.keeping_origin(&source, converted)
        })
    }

    fn convert(&mut self, value: Value, to: Ty) -> Checked<Value> {
        match (value.ty, to) {
            (Ty::Unknown, _) => Ok(self.zero(to)),
            (Ty::Int, Ty::Float) => match self.power_as_number(value)? {
                int @ Value { ty: Ty::Int, .. } => self.int_as_float(int),
                number => Ok(number),
            },
            (Ty::Object(_), Ty::Tuple(_)) => match self.as_container(value)? {
                tuple @ Value { ty: Ty::Tuple(_), .. } => self.coerce(tuple, to),
                // The length of a `tuple[T, ...]` is tested at run time.
                items if self.arguments_of(items.ty, "tuple").is_some() && !self.in_library() => {
                    let parts = self.unpack_iterable(items, self.components(to).len(), None)?;
                    self.tuple_of(parts).and_then(|tuple| self.coerce(tuple, to))
                }
                other => self.mismatch(other.ty, to),
            },
            (Ty::None, _) if self.admits_none(to) => {
                self.discard(value);
                Ok(self.zero(to))
            }
            (Ty::Optional(_), _) if self.admits_none(to) => self.convert_optional(value, to),
            (_, Ty::Optional(row)) => {
                let from = value.ty;
                match self.attempt(|this| this.coerce(value, this.rows.first(row))) {
                    Some(value) => Ok(self.present(value, to)),
                    None => self.mismatch(from, to),
                }
            }
            (Ty::Object(from), Ty::Object(class)) | (Ty::Class(from), Ty::Class(class))
                if self.is_subclass(from, class) && !(to == Ty::OBJECT && self.is_final(from)) =>
            {
                Ok(self.reinterpret(value, to))
            }
            (_, Ty::OBJECT) => {
                let boxed = self.call_library("_box", vec![value])?;
                Ok(self.reinterpret(boxed, to))
            }
            (Ty::Tuple(from), Ty::Tuple(row))
                if self.rows.get(from).len() == self.rows.get(row).len() =>
            {
                let parts = self.tuple_parts(value).into_iter().zip(self.rows.get(row));
                let parts: Checked<_> = parts.map(|(part, ty)| self.coerce(part, ty)).collect();
                self.tuple_of(parts?)
            }
            (Ty::Callable(_), Ty::Callable(_)) => self.adapt_callable(value, to),
            (_, Ty::Object(_)) => self.convert_collection(value, to),
            (from, _) => self.mismatch(from, to),
        }
    }

    fn convert_optional(&mut self, value: Value, to: Ty) -> Checked<Value> {
        if let (Ty::Object(from), Ty::Object(class)) = (self.required(value.ty), self.required(to))
            && self.is_subclass(from, class)
            && !self.is_final(from)
        {
            return Ok(self.reinterpret(value, to));
        }
        let value = self.hold(value);
        let (is_none, absent, inner) = (self.is_none(&value), self.zero(to), self.unwrap(value));
        let present = self.coerce(inner, to)?;
        Ok(self.choose(is_none, absent, present))
    }

    fn convert_collection(&mut self, value: Value, to: Ty) -> Checked<Value> {
        let from = value.ty;
        if let (Ty::Tuple(_), Some(item)) = (from, self.arguments_of(to, "tuple")) {
            let parts = self.tuple_parts(value);
            return self.sequence_of(parts, item[0]);
        }
        let is_iterator = self.method_of(from, "__next__").is_some();
        let adapter = match self.arguments_of(to, "Iterator") {
            Some(item) if is_iterator => Some(("_until_stopped", item)),
            _ => self.arguments_of(to, "Iterable").map(|item| ("_iterable", item)),
        };
        if let Some((adapter, item)) = adapter
            && let Some(given) = self.attempt(|this| this.item_type(from))
            && self.fits(given, item[0])
        {
            let witness = self.zero(item[0]);
            return self.call_library(adapter, vec![value, witness]);
        }
        if self.is_partial(from) && self.inference.is_running && self.join(from, to) == Some(to) {
            return Ok(self.reinterpret(value, to));
        }
        self.mismatch(from, to)
    }

    pub fn fits(&mut self, from: Ty, to: Ty) -> bool {
        let (sample, floats) = (self.zero(from), self.program.floats);
        let fits = self.attempt(|this| this.coerce(sample, to)).is_some();
        self.program.floats = floats;
        fits
    }

    pub fn mismatch<T>(&mut self, from: Ty, to: Ty) -> Checked<T> {
        let message = format!("expected `{}`, found `{}`", self.describe(to), self.describe(from));
        match (from, self.required(to)) {
            (Ty::Int, Ty::Float) => self.error_with(message, "write `1.0`, or `float(n)`"),
            (Ty::Bool, Ty::Int) => self.error_with(message, "write `int(flag)`"),
            (Ty::Optional(_), _) => self.error_with(message, "test it with `is not None` first"),
            (Ty::Float, Ty::Int) => self.error_with(message, "write `int(x)` or `round(x)`"),
            (Ty::OBJECT, _) => self.error_with(message, "narrow it with `isinstance` first"),
            (Ty::Object(_), Ty::Object(class)) if self.has_base(class, "Protocol") => {
                self.error_with(message, "name the protocol as a base of the class")
            }
            _ if self.is_partial(from) => self.error_with(message, "annotate the empty container"),
            _ => self.error(message),
        }
    }

    /// Widens a bool or an int, as arithmetic does. Any other value stays as it is.
    pub fn promote(&mut self, value: Value, to: Ty) -> Value {
        match (value.ty, to) {
            (Ty::Bool, Ty::Int | Ty::Float) => {
                let wide =
                    value.expr.converted(Conversion::Ordinal { checked: false }, TypeId::I64);
                self.promote(Value::new(wide, Ty::Int), to)
            }
            (Ty::Int, Ty::Float) => match value.expr.as_integer() {
                Some(number) => self.float(number as f64),
                None => Value::new(value.expr.converted(Conversion::Real, TypeId::DOUBLE), to),
            },
            _ => value,
        }
    }

    /// A value as the optional type `to`.
    fn present(&mut self, value: Value, to: Ty) -> Value {
        if self.has_nil(value.ty) {
            return self.reinterpret(value, to);
        }
        let flag = (self.record_field(to, 0), self.boolean(true).expr);
        let fields = vec![flag, (self.record_field(to, 1), value.expr)];
        self.node(ExprKind::RecordOf(fields), to)
    }

    /// The value of an optional that is not None.
    pub fn unwrap(&mut self, value: Value) -> Value {
        let inner = self.required(value.ty);
        if self.has_nil(inner) {
            return self.reinterpret(value, inner);
        }
        let field = self.record_field(value.ty, 1);
        self.node(ExprKind::Field(Box::new(value.expr), field), inner)
    }

    /// A value as the narrower type that it is known to have.
    pub fn narrow(&mut self, value: Value, to: Ty) -> Checked<Value> {
        match (value.ty, to) {
            _ if value.ty == to => Ok(value),
            (Ty::Optional(_), _) => {
                let inner = self.unwrap(value);
                self.narrow(inner, to)
            }
            (from, _) if self.is_named_tuple(to) && self.may_be_named(from) => {
                let tuple = self.repeatable(value);
                self.original(&tuple).map(|named| self.reinterpret(named, to))
            }
            (_, Ty::Object(class)) if !self.is_final(class) => Ok(self.reinterpret(value, to)),
            (_, Ty::Bool) => self.narrow(value, Ty::Int).and_then(|number| self.truth(number)),
            (Ty::Float, Ty::Int) => self.held_int(value),
            // `isinstance(x, (int, float))` leaves either.
            (_, Ty::Float) if !self.in_library() && !self.program.is_open => {
                self.note_int_in_float();
                self.call_library("_number_in", vec![value])
            }
            _ => {
                let (named, boxed) = (self.named_tuples_for(to), self.builtin_type("_Box", &[to])?);
                let value = if named.is_empty() { value } else { self.repeatable(value) };
                let boxed = self.reinterpret(value.clone(), boxed);
                let plain = self.attribute_of(boxed, "_value")?;
                named.into_iter().map(Ty::Object).try_fold(plain, |rest, ty| {
                    let (test, named) =
                        (self.has_type(&value, ty)?, self.reinterpret(value.clone(), ty));
                    self.coerce(named, to).map(|tuple| self.choose(test, tuple, rest))
                })
            }
        }
    }
}
