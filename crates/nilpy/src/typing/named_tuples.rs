//! A NamedTuple keeps its class where a plain tuple is declared.
//!
//! In a program that has a NamedTuple of some length, every tuple of that length has a hidden last
//! part: the class that it came from, or nil. A `tuple[T, ...]` keeps the instance itself.

use model::{ExprKind, FieldId};
use ruff_python_ast as ast;

use crate::checker::{Checked, Checker, Reported};
use crate::declarations::ClassId;
use crate::expressions::Value;
use crate::typing::Ty;

pub const ORIGIN: Ty = Ty::Class(ClassId::OBJECT);

/// The lengths of a module's NamedTuples. They are needed before any tuple is laid out.
pub fn named_lengths(body: &[ast::Stmt]) -> impl Iterator<Item = usize> {
    let is_marker = |base: &ast::Expr| match base {
        ast::Expr::Attribute(it) => it.attr.as_str() == "NamedTuple",
        _ => base.as_name_expr().is_some_and(|it| it.id == "NamedTuple"),
    };
    let classes = body.iter().filter_map(ast::Stmt::as_class_def_stmt);
    classes
        .filter(move |class| class.bases().iter().any(is_marker))
        .map(|class| class.body.iter().filter(|it| it.is_ann_assign_stmt()).count())
}

impl Checker<'_> {
    pub fn is_named_tuple(&self, ty: Ty) -> bool {
        let Ty::Object(class) = ty else { return false };
        self.ancestry(class).into_iter().any(|each| self.has_base(each, "NamedTuple"))
    }

    /// The NamedTuples that may be passed as the plain tuple `ty`.
    pub fn named_tuples_for(&mut self, ty: Ty) -> Vec<ClassId> {
        let mut found =
            if matches!(ty, Ty::Tuple(_)) { self.descendants(ClassId::OBJECT) } else { Vec::new() };
        found.retain(|&it| self.has_base(it, "NamedTuple") && self.fits(Ty::Object(it), ty));
        found
    }

    pub fn origin_field(&mut self, ty: Ty) -> Option<FieldId> {
        let count =
            Some(self.components(ty).len()).filter(|&it| it > 0 && matches!(ty, Ty::Tuple(_)))?;
        let record = self.stored(ty);
        self.model.definition(record)?.fields.fields.get(count).copied()
    }

    /// Whether a value of this plain tuple type may be a NamedTuple.
    pub fn may_be_named(&mut self, ty: Ty) -> bool {
        self.origin_field(ty).is_some()
            || self.arguments_of(ty, "tuple").is_some() && !self.program.named_lengths.is_empty()
    }

    /// The class of a repeatable tuple, or nil if it is a plain one.
    pub fn origin(&mut self, tuple: &Value) -> Checked<Value> {
        if let Some(field) = self.origin_field(tuple.ty) {
            return Ok(self.node(ExprKind::Field(Box::new(tuple.expr.clone()), field), ORIGIN));
        }
        let instance = match tuple.ty {
            Ty::Tuple(_) => return Ok(self.zero(ORIGIN)),
            ty if self.is_named_tuple(ty) => self.reinterpret(tuple.clone(), Ty::OBJECT),
            _ => self.attribute_of(tuple.clone(), "_original")?,
        };
        self.by_presence(
            instance,
            |it| Ok(it.zero(ORIGIN)),
            |it, named| Ok(it.class_of_object(named)),
        )
    }

    /// Gives a tuple that is `converted` from the repeatable `source` the class of that.
    pub fn keeping_origin(&mut self, source: &Value, converted: Value) -> Checked<Value> {
        if !self.is_named_tuple(source.ty) && !self.may_be_named(source.ty) {
            return Ok(converted);
        }
        let converted = self.copy(converted);
        if !matches!(converted.ty, Ty::Tuple(_)) {
            let original = self.original(source)?;
            self.store_member(converted.clone(), "_original", original)?;
        } else if self.origin_field(converted.ty).is_some() {
            let (place, origin) = (self.origin(&converted)?, self.origin(source)?);
            self.assign(&place, origin);
        } else if self.is_named_tuple(source.ty) {
            return self
                .unsupported("this NamedTuple as a plain tuple", "annotate it with its class");
        }
        Ok(converted)
    }

    /// The NamedTuple that a repeatable tuple stands for, or None, as an `object`.
    pub fn original(&mut self, tuple: &Value) -> Checked<Value> {
        if !matches!(tuple.ty, Ty::Tuple(_)) {
            return self.attribute_of(tuple.clone(), "_original");
        }
        let (origin, mut result) = (self.origin(tuple)?, self.zero(Ty::OBJECT));
        for class in self.descendants(ClassId::OBJECT) {
            if self.is_named_tuple(Ty::Object(class))
                && let Some(named) = self.attempt(|it| it.sequence(|it| it.rebuild(tuple, class)))
            {
                let kind = self.class_value(class);
                let test = self.same_address(origin.expr.clone(), kind.expr);
                result = self.choose(test, named, result);
            }
        }
        Ok(result)
    }

    fn rebuild(&mut self, tuple: &Value, class: ClassId) -> Checked<Value> {
        let (names, parts) = (self.positional_fields(class), self.tuple_parts(tuple.clone()));
        if names.len() != parts.len() {
            return Err(Reported);
        }
        let instance = self.allocate(class);
        for (name, part) in names.into_iter().zip(parts) {
            let slot = self.field_slot(class, name).ok_or(Reported)?;
            let ty = self.known_type(slot)?;
            let (field, part) = (self.model_field(slot, ty), self.converted_back(part, ty)?);
            self.assign(&self.field_place(&instance, field, ty), part);
        }
        Ok(self.reinterpret(instance, Ty::OBJECT))
    }

    /// Undoes the conversion of a value that had the type `ty`.
    fn converted_back(&mut self, value: Value, ty: Ty) -> Checked<Value> {
        match (value.ty, ty) {
            _ if !self.fits(ty, value.ty) => Err(Reported),
            (Ty::Tuple(_), Ty::Tuple(row)) if value.ty != ty => {
                let parts = self.tuple_parts(value).into_iter().zip(self.rows.get(row));
                let parts: Checked<_> = parts.map(|(it, ty)| self.converted_back(it, ty)).collect();
                self.tuple_of(parts?)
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
            if !this.may_be_named(tuple.ty) {
                return plain(this, tuple);
            }
            let tuple = this.hold(tuple);
            let original = this.original(&tuple)?;
            this.by_presence(original, |this| plain(this, tuple), named)
        })
    }
}
