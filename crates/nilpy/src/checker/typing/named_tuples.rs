//! A NamedTuple keeps its class where a plain tuple is declared.
//!
//! In a program that has a NamedTuple of some length, every tuple of that length has a hidden last
//! part: the class that it came from, or nil. A `tuple[T, ...]` keeps the instance itself.

use model::ExprKind;

use crate::builder::{ORIGIN, same_address};
use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::reader::Reader;
use crate::types::{ClassId, Ty, Value};

impl Checker<'_> {
    /// The NamedTuples that may be passed as the plain tuple `ty`.
    pub fn named_tuples_for(&mut self, ty: Ty) -> Vec<ClassId> {
        let mut found = if matches!(ty, Ty::Tuple(_)) {
            self.types.descendants(ClassId::OBJECT)
        } else {
            Vec::new()
        };
        found.retain(|&it| self.types.has_base(it, "NamedTuple") && self.fits(Ty::Object(it), ty));
        found
    }

    /// The class of a repeatable tuple, or nil if it is a plain one.
    pub fn origin(&mut self, tuple: &Value) -> Checked<Value> {
        if let Some(field) = self.code.layout.origin_field(tuple.ty) {
            return Ok(self
                .code
                .node(ExprKind::Field(Box::new(tuple.expr.clone()), field), ORIGIN));
        }
        let instance = match tuple.ty {
            Ty::Tuple(_) => return Ok(self.code.zero(ORIGIN)),
            ty if self.types.is_named_tuple(ty) => self.code.reinterpret(tuple.clone(), Ty::OBJECT),
            _ => self.attribute_of(tuple.clone(), "_original")?,
        };
        self.by_presence(
            instance,
            |it| Ok(it.code.zero(ORIGIN)),
            |it, named| Ok(it.class_of_object(named)),
        )
    }

    /// Gives a tuple that is `converted` from the repeatable `source` the class of that.
    pub(super) fn keeping_origin(&mut self, source: &Value, converted: Value) -> Checked<Value> {
        if !self.types.is_named_tuple(source.ty) && !self.code.layout.may_be_named(source.ty) {
            return Ok(converted);
        }
        let converted = self.code.copy(converted);
        if !matches!(converted.ty, Ty::Tuple(_)) {
            let original = self.original(source)?;
            self.store_member(converted.clone(), "_original", original)?;
        } else if self.code.layout.origin_field(converted.ty).is_some() {
            let (place, origin) = (self.origin(&converted)?, self.origin(source)?);
            self.code.assign(&place, origin);
        } else if self.types.is_named_tuple(source.ty) {
            return self
                .unsupported("this NamedTuple as a plain tuple", "annotate it with its class");
        }
        Ok(converted)
    }

    /// The NamedTuple that a repeatable tuple stands for, or None, as an `object`.
    pub(super) fn original(&mut self, tuple: &Value) -> Checked<Value> {
        if !matches!(tuple.ty, Ty::Tuple(_)) {
            return self.attribute_of(tuple.clone(), "_original");
        }
        let (origin, mut result) = (self.origin(tuple)?, self.code.zero(Ty::OBJECT));
        for class in self.types.descendants(ClassId::OBJECT) {
            if self.types.is_named_tuple(Ty::Object(class))
                && let Some(named) = self.attempt(|it| it.sequence(|it| it.rebuild(tuple, class)))
            {
                let kind = self.code.class_value(class);
                let test = same_address(origin.expr.clone(), kind.expr);
                result = self.code.choose(test, named, result);
            }
        }
        Ok(result)
    }

    fn rebuild(&mut self, tuple: &Value, class: ClassId) -> Checked<Value> {
        let (names, parts) =
            (self.declarer().positional_fields(class), self.code.tuple_parts(tuple.clone()));
        if names.len() != parts.len() {
            return Err(Reported);
        }
        let instance = self.allocate(class);
        for (name, part) in names.into_iter().zip(parts) {
            let slot = self.declarer().field_slot(class, name).ok_or(Reported)?;
            let ty = self.declarer().known_type(slot);
            let (field, part) =
                (self.declarer().model_field(slot, ty), self.converted_back(part, ty)?);
            self.code.assign(&self.code.field_place(&instance, field, ty), part);
        }
        Ok(self.code.reinterpret(instance, Ty::OBJECT))
    }

    /// Undoes the conversion of a value that had the type `ty`.
    fn converted_back(&mut self, value: Value, ty: Ty) -> Checked<Value> {
        match (value.ty, ty) {
            _ if !self.fits(ty, value.ty) => Err(Reported),
            (Ty::Tuple(_), Ty::Tuple(row)) if value.ty != ty => {
                let parts = self.code.tuple_parts(value).into_iter().zip(self.types.row(row));
                let parts: Checked<_> = parts.map(|(it, ty)| self.converted_back(it, ty)).collect();
                Ok(self.code.tuple_of(parts?))
            }
            (Ty::Tuple(_), Ty::Object(_)) => self.narrow(value, ty),
            _ if self.fits(value.ty, ty) => self.coerce(value, ty),
            _ => self.narrow(value, ty),
        }
    }

    /// What `named` makes of the NamedTuple that a tuple stands for, or else `plain` of the tuple.
    pub fn by_origin(
        &mut self,
        tuple: Value,
        plain: impl FnOnce(&mut Self, Value) -> Checked<Value>,
        named: impl FnOnce(&mut Self, Value) -> Checked<Value>,
    ) -> Checked<Value> {
        self.sequence(|this| {
            if !this.code.layout.may_be_named(tuple.ty) {
                return plain(this, tuple);
            }
            let tuple = this.code.hold(tuple);
            let original = this.original(&tuple)?;
            this.by_presence(original, |this| plain(this, tuple), named)
        })
    }
}
