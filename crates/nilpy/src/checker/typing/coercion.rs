//! Implicit conversions. None of them changes how a value prints.

use crate::checker::Checker;
use crate::errors::Checked;
use crate::reader::Reader;
use crate::types::{Ty, Value};

impl Checker<'_> {
    pub fn coerce(&mut self, value: Value, to: Ty) -> Checked<Value> {
        if self.types.admits_none(to)
            && let Some(wide) = value.wide.clone()
            && let Some(value) = self.attempt(|this| this.coerce(*wide, to))
        {
            return Ok(value);
        }
        if value.ty == to {
            return Ok(value);
        }
        let is_tuple =
            |ty| matches!(ty, Ty::Tuple(_)) || self.types.arguments_of(ty, "tuple").is_some();
        if !is_tuple(to)
            || !self.types.is_named_tuple(value.ty) && !self.code.layout.may_be_named(value.ty)
        {
            return self.sequence(|this| this.convert(value, to));
        }
        self.sequence(|this| {
            let source = this.code.hold(value);
            let converted = this.convert(source.clone(), to)?;
            this.keeping_origin(&source, converted)
        })
    }

    fn convert(&mut self, value: Value, to: Ty) -> Checked<Value> {
        match (value.ty, to) {
            (Ty::Unknown, _) => {
                let nothing = self.code.zero(to);
                Ok(self.code.instead_of(value, nothing))
            }
            (Ty::Int, Ty::Float) => match self.power_as_number(value)? {
                int @ Value { ty: Ty::Int, .. } => self.int_as_float(int),
                number => Ok(number),
            },
            (Ty::Object(_), Ty::Tuple(_)) => match self.as_container(value)? {
                tuple @ Value { ty: Ty::Tuple(_), .. } => self.coerce(tuple, to),
                // The length of a `tuple[T, ...]` is tested at run time.
                items
                    if self.types.arguments_of(items.ty, "tuple").is_some()
                        && !self.context.in_library() =>
                {
                    let parts =
                        self.unpack_iterable(items, self.types.components(to).len(), None)?;
                    let tuple = self.code.tuple_of(parts);
                    self.coerce(tuple, to)
                }
                other => self.mismatch(other.ty, to),
            },
            (Ty::None, _) if self.types.admits_none(to) => {
                self.code.discard(value);
                Ok(self.code.zero(to))
            }
            (Ty::Optional(_), _) if self.types.admits_none(to) => self.convert_optional(value, to),
            (_, Ty::Optional(row)) => {
                let from = value.ty;
                match self.attempt(|this| this.coerce(value, this.types.first(row))) {
                    Some(value) => Ok(self.code.present(value, to)),
                    None => self.mismatch(from, to),
                }
            }
            (Ty::Object(from), Ty::Object(class)) | (Ty::Class(from), Ty::Class(class))
                if self.types.is_subclass(from, class)
                    && !(to == Ty::OBJECT && self.types.is_final(from)) =>
            {
                if to == Ty::OBJECT
                    && !self.is_probing
                    && !self.context.in_library()
                    && !self.types.is_user_class(from)
                {
                    self.inference.note_boxed(value.ty);
                }
                Ok(self.code.reinterpret(value, to))
            }
            (_, Ty::OBJECT) => self.boxed(value),
            (Ty::Function(_), Ty::Function(_)) if self.declarer().join(value.ty, to).is_some() => {
                Ok(self.code.reinterpret(value, to))
            }
            (Ty::Function(_), Ty::Callable(_)) if self.is_probing => Ok(self.code.zero(to)),
            (Ty::Tuple(from), Ty::Tuple(row))
                if self.types.row(from).len() == self.types.row(row).len() =>
            {
                let parts = self.code.tuple_parts(value).into_iter().zip(self.types.row(row));
                let parts: Checked<_> = parts.map(|(part, ty)| self.coerce(part, ty)).collect();
                Ok(self.code.tuple_of(parts?))
            }
            (Ty::Callable(_) | Ty::Function(_), Ty::Callable(_)) => self.adapt_callable(value, to),
            (from, Ty::Callable(_)) if self.types.invoke_of(from).is_some() => {
                self.adapt_callable(value, to)
            }
            (from, Ty::Pascal(reference))
                if self.model.is_function_reference(reference)
                    && self.types.callable_for(from).is_function() =>
            {
                self.as_function_reference(value, reference)
            }
            (_, Ty::Object(_)) => self.convert_collection(value, to),
            (from, _) => self.mismatch(from, to),
        }
    }

    fn convert_optional(&mut self, value: Value, to: Ty) -> Checked<Value> {
        if let (Ty::Object(from), Ty::Object(class)) =
            (self.types.required(value.ty), self.types.required(to))
            && self.types.is_subclass(from, class)
            && !self.types.is_final(from)
        {
            return Ok(self.code.reinterpret(value, to));
        }
        let value = self.code.hold(value);
        let (is_none, absent, inner) = (
            self.code.is_none(&value),
            self.code.zero(to),
            self.code.unwrap(value.clone()).from(value.provenance),
        );
        let present = self.coerce(inner, to)?;
        Ok(self.code.choose(is_none, absent, present))
    }

    fn convert_collection(&mut self, value: Value, to: Ty) -> Checked<Value> {
        let from = value.ty;

        if let (Ty::Tuple(_), Some(item)) = (from, self.types.arguments_of(to, "tuple")) {
            let parts = self.code.tuple_parts(value);
            return self.sequence_of(parts, item[0]);
        }
        let is_iterator = self.declarer().method_of(from, "__next__").is_some();
        let is_stream =
            ["Iterator", "Iterable"].iter().any(|it| self.types.arguments_of(to, it).is_some());
        if self.types.are_kin(from, to) && !is_stream {
            return self.reconcile(value, to);
        }
        let adapter = match self.types.arguments_of(to, "Iterator") {
            Some(item) if is_iterator => Some(("_until_stopped", item)),
            _ => self.types.arguments_of(to, "Iterable").map(|item| ("_iterable", item)),
        };
        if let Some((adapter, item)) = adapter
            && let Some(given) = self.attempt(|this| this.item_type(from))
            && from != Ty::OBJECT
            && self.fits(given, item[0])
        {
            let witness = self.code.zero(item[0]);
            return self.call_library(adapter, vec![value, witness]);
        }
        if self.types.are_kin(from, to) {
            return self.reconcile(value, to);
        }
        self.mismatch(from, to)
    }

    pub fn fits(&mut self, from: Ty, to: Ty) -> bool {
        if from == to {
            return true;
        }
        let (sample, was_probing) =
            (self.code.zero(from), std::mem::replace(&mut self.is_probing, true));
        let fits = self.trial(|this| this.coerce(sample, to)).is_some();
        self.is_probing = was_probing;
        fits
    }

    pub fn mismatch<T>(&mut self, from: Ty, to: Ty) -> Checked<T> {
        let message = format!(
            "expected `{}`, found `{}`",
            self.types.describe(to),
            self.types.describe(from)
        );
        match (from, self.types.required(to)) {
            (Ty::Int, Ty::Float) => self.error_with(message, "write `1.0`, or `float(n)`"),
            (Ty::Bool, Ty::Int) => self.error_with(message, "write `int(flag)`"),
            (Ty::Optional(_), _) => self.error_with(message, "test it with `is not None` first"),
            (Ty::Float, Ty::Int) => self.error_with(message, "write `int(x)` or `round(x)`"),
            (Ty::OBJECT, _) => self.error_with(message, "narrow it with `isinstance` first"),
            (Ty::Object(_), Ty::Object(class)) if self.types.has_base(class, "Protocol") => {
                self.error_with(message, "name the protocol as a base of the class")
            }
            _ if self.types.are_kin(from, self.types.required(to)) => self.error_with(
                message,
                "annotate it with the wider type where it is made, or pass a copy",
            ),
            _ => self.error(message),
        }
    }

    /// A value as the narrower type that it is known to have.
    pub fn narrow(&mut self, value: Value, to: Ty) -> Checked<Value> {
        match (value.ty, to) {
            _ if value.ty == to => Ok(value),
            (Ty::Optional(_), _) => {
                let inner = self.code.unwrap(value);
                self.narrow(inner, to)
            }
            (from, _) if self.types.is_named_tuple(to) && self.code.layout.may_be_named(from) => {
                let tuple = self.code.repeatable(value);
                self.original(&tuple).map(|named| self.code.reinterpret(named, to))
            }
            (_, Ty::Object(class)) if !self.types.is_final(class) => {
                Ok(self.code.reinterpret(value, to))
            }
            (Ty::OBJECT, _) if self.general_container(to) == Some(to) => {
                self.unboxed(value, to, false)
            }
            (_, Ty::Bool) => self.narrow(value, Ty::Int).and_then(|number| self.truth(number)),
            (Ty::Float, Ty::Int) => Ok(self.code.held_int(value)),
            // `isinstance(x, (int, float))` leaves either.
            (_, Ty::Float) if !self.context.in_library() && !self.program.is_open => {
                self.code.note_int_in_float();
                self.call_library("_number_in", vec![value])
            }
            _ => {
                let (named, boxed) =
                    (self.named_tuples_for(to), self.declarer().builtin_type("_Box", &[to])?);
                let value = if named.is_empty() { value } else { self.code.repeatable(value) };
                let boxed = self.code.reinterpret(value.clone(), boxed);
                let plain = self.attribute_of(boxed, "_value")?;
                named.into_iter().map(Ty::Object).try_fold(plain, |rest, ty| {
                    let (test, named) =
                        (self.has_type(&value, ty)?, self.code.reinterpret(value.clone(), ty));
                    self.coerce(named, to).map(|tuple| self.code.choose(test, tuple, rest))
                })
            }
        }
    }
}
