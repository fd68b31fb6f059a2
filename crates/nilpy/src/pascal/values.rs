//! Pascal's types as Python's, and values converted each way. Strings cross as UTF-8 bytes.

use model::{Conversion, Expr, OrdinalKind, StringKind, Symbol, TypeId, TypeKind};

use crate::checker::{Checked, Checker};
use crate::declarations::ClassId;
use crate::expressions::{Value, retyped};
use crate::runtime::{Native, NativeType};
use crate::typing::Ty;

impl Checker<'_> {
    pub fn pascal_class(&mut self, ty: TypeId) -> ClassId {
        let (model, ty) = (self.model, self.model.original(ty));
        if let Some(&class) = self.class_ids.get(&ty) {
            return class;
        }
        let parent = model.parent(ty).map(|parent| self.pascal_class(parent));
        let name = model[ty].path.name.filter(|_| parent.is_some());
        self.add_class(ty, name.map_or("object", |name| model.text(name)), parent)
    }

    /// SysUtils.Exception if the program has it, so that `on E: Exception` takes Python's too.
    pub fn exception_base(&mut self) -> ClassId {
        self.program.runtime.exception().map_or(ClassId::OBJECT, |ty| self.pascal_class(ty))
    }

    pub fn python_type(&mut self, ty: TypeId) -> Ty {
        match self.model.kind(ty) {
            TypeKind::Void | TypeKind::Nil => Ty::None,
            TypeKind::Ordinal(ordinal) => match ordinal.kind {
                OrdinalKind::Integer => Ty::Int,
                OrdinalKind::Boolean | OrdinalKind::CBoolean => Ty::Bool,
                OrdinalKind::Char | OrdinalKind::WideChar => Ty::Str,
                OrdinalKind::Enum(members) => {
                    Ty::Pascal(self.model[members].ty.get().copied().unwrap_or(ty))
                }
            },
            TypeKind::Real(_) => Ty::Float,
            TypeKind::String(_) => Ty::Str,
            TypeKind::ClassRef(_) => {
                Ty::Class(self.pascal_class(self.model.referenced_class(ty).unwrap_or(ty)))
            }
            _ if self.model.is_class(ty) => Ty::Object(self.pascal_class(ty)),
            _ => Ty::Pascal(ty),
        }
    }

    pub fn pascal_annotation(&mut self, symbols: &[Symbol]) -> Checked<Ty> {
        match symbols {
            [Symbol::Type(ty), ..] => Ok(self.python_type(*ty)),
            [Symbol::Generic(_), ..] => {
                self.unsupported("a Pascal generic", "specialise it in a Pascal unit")
            }
            _ => self.error("this is not a type"),
        }
    }

    /// Whether the two types differ at most in what they are called or point to.
    fn is_stored_alike(&self, left: TypeId, right: TypeId) -> bool {
        let model = self.model;
        let is_bytes = |ty| matches!(model.string(ty), Some(StringKind::Ansi(_)));
        let is_reference = |ty| {
            model.is_class(ty)
                || matches!(model.kind(ty), TypeKind::ClassRef(_) | TypeKind::Pointer(_))
        };
        model.original(left) == model.original(right)
            || is_bytes(left) && is_bytes(right)
            || is_reference(left) && is_reference(right)
    }

    fn conversion(&self, ty: Ty) -> Conversion {
        match ty {
            Ty::Bool => Conversion::Truth,
            Ty::Float => Conversion::Real,
            Ty::Str => Conversion::Text,
            _ => Conversion::Ordinal { checked: false },
        }
    }

    /// What a routine was given or has returned, as a value of the type `ty`.
    pub fn received(&mut self, expr: Expr, ty: Ty) -> Value {
        let (model, stored) = (self.model, self.stored(ty));
        if self.is_stored_alike(expr.ty, stored) {
            return Value::new(retyped(expr, stored), ty);
        }
        let is_wide = model.string(expr.ty).is_some_and(StringKind::is_wide)
            || model.ordinal_kind(expr.ty) == Some(OrdinalKind::WideChar);
        let through =
            self.program.runtime.ty(NativeType::UTF8String).filter(|_| is_wide).unwrap_or(stored);
        Value::new(retyped(expr.converted(self.conversion(ty), through), stored), ty)
    }

    pub fn received_as_declared(&mut self, expr: Expr) -> Value {
        let ty = self.python_type(expr.ty);
        self.received(expr, ty)
    }

    /// A value of the matching Python type, as the Pascal type `to`. With `checked`, an int that
    /// does not fit raises OverflowError.
    pub fn pascal_value(&mut self, mut value: Value, to: TypeId, checked: bool) -> Checked<Expr> {
        let model = self.model;
        if self.is_stored_alike(value.expr.ty, to) {
            return Ok(retyped(value.expr, to));
        }
        if let Some(range) = model.ordinal(to).filter(|_| checked && value.ty == Ty::Int)
            && !value.as_integer().is_some_and(|constant| range.contains(constant.into()))
        {
            let [low, high] =
                [range.low, range.high].map(|it| self.integer(it.min(i64::MAX.into()) as i64));
            value = self.native(Native::Within, vec![value, low, high])?;
        }
        let mut expr = value.expr;
        if let Some(utf8) = self
            .program
            .runtime
            .ty(NativeType::UTF8String)
            .filter(|_| model.string(to).is_some_and(StringKind::is_wide))
        {
            expr =
                retyped(self.native(Native::AsUtf8, vec![Value::new(expr, Ty::Str)])?.expr, utf8);
        }
        Ok(expr.converted(self.conversion(value.ty), to))
    }
}
