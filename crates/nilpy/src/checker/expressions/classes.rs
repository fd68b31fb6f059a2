//! Classes as values: `type(x)`, their names, and `typing.cast`.

use model::ExprKind;

use crate::builder::same_address;
use crate::checker::Checker;
use crate::errors::{Checked, Reported};
use crate::runtime::Native;
use crate::types::{ClassId, Ty, Value, retyped};

impl Checker<'_> {
    /// The class of an object, from its VMT.
    pub fn class_of_object(&mut self, object: Value) -> Value {
        let class = self.declarer().class_of(object.ty).unwrap_or(ClassId::OBJECT);
        let instance = retyped(object.expr, self.types[class].ty);
        self.code.node(ExprKind::ClassOf(Box::new(instance)), Ty::Class(class))
    }

    /// One class stands for all the instances of a builtin template.
    pub fn builtin_kind(&mut self, name: &str) -> Checked<Value> {
        let count =
            self.modules.builtin_template(name).map_or(0, |it| self.types[it].parameters.len());
        let class = self.declarer().builtin_class(name, &vec![Ty::Unknown; count])?;
        let kind = self.code.class_value(class);
        Ok(self.code.reinterpret(kind, Ty::Class(ClassId::OBJECT)))
    }

    pub fn type_value(&mut self, value: Value) -> Checked<Value> {
        let name = match value.ty {
            Ty::OBJECT => return self.call_library("_type_of", vec![value]),
            ty if self.code.layout.may_be_named(ty) => {
                let plain = |this: &mut Self, _| this.builtin_kind("tuple");
                return self.by_origin(value, plain, |this, named| Ok(this.class_of_object(named)));
            }
            Ty::Object(class) if !self.types.is_final(class) => {
                return Ok(self.class_of_object(value));
            }
            ty @ Ty::Object(_) if self.declarer().method_of(ty, "_type").is_some() => {
                return self.call_method(value, "_type", Vec::new());
            }
            Ty::Object(class)
                if self.modules.builtin_template(self.types[class].name).is_none() =>
            {
                let kind = self.class_of_object(value);
                return Ok(self.code.reinterpret(kind, Ty::Class(ClassId::OBJECT)));
            }
            Ty::Optional(_) | Ty::Float => {
                let boxed = self.coerce(value, Ty::OBJECT)?;
                return self.type_value(boxed);
            }
            Ty::Object(class) => self.types[class].name,
            Ty::Bool => "bool",
            Ty::Int => "int",
            Ty::Str => "str",
            Ty::Tuple(_) => "tuple",
            Ty::Callable(_) | Ty::Function(_) => "_function",
            Ty::Class(_) => "_type",
            Ty::None | Ty::Unknown | Ty::Pointer(_) | Ty::Pascal(_) => "_NoneType",
        };
        let kind = self.builtin_kind(name)?;
        Ok(self.code.instead_of(value, kind))
    }

    /// `__qualname__`.
    pub(super) fn name_within_module(&mut self, kind: Value) -> Checked<Value> {
        self.sequence(|this| {
            let kind = this.code.hold(kind);
            let mut name = this.call_runtime(Native::NameOfClass, vec![kind.clone()])?;
            for class in this.types.user_descendants(ClassId::OBJECT) {
                let module =
                    &this.modules[this.types[this.types[class].template.ok_or(Reported)?].module];
                if let Some(inner) =
                    module.source.inner_classes.iter().find(|it| it.name == this.types[class].name)
                {
                    let (own, exact) =
                        (this.code.text(&inner.qualified), this.code.class_value(class));
                    name = this.code.choose(same_address(kind.expr.clone(), exact.expr), own, name);
                }
            }
            Ok(name)
        })
    }

    /// The name with its module, as `repr` shows it.
    pub(super) fn qualified_name(&mut self, kind: Value) -> Checked<Value> {
        let main = self.modules.iter().find(|it| Some(it.source.file) == self.program.main_file);
        let (main, kind) =
            (self.code.text(main.map_or("", |module| &module.source.name)), self.code.hold(kind));
        let parts = vec![
            self.call_runtime(Native::ModuleOfClass, vec![kind.clone(), main])?,
            self.name_within_module(kind)?,
        ];
        Ok(self.code.concatenate(parts))
    }

    /// The class that a builtin type stands for, where that has become a function such as `int`.
    pub(super) fn as_class(&mut self, value: Value) -> Checked<Value> {
        if !value.ty.is_function() {
            return Ok(value);
        }
        self.as_function_object(value).and_then(|function| self.attribute_of(function, "_class"))
    }

    /// CPython's `cast` does nothing. This one raises TypeError rather than misread a value.
    pub fn cast(&mut self, value: Value, ty: Ty) -> Checked<Value> {
        if self.fits(value.ty, ty) || !self.fits(ty, value.ty) {
            return self.coerce(value, ty);
        }
        self.checked_narrowing(value, ty)
    }

    /// `issubclass`, of one class or a tuple of them.
    pub(super) fn is_subclass_of(&mut self, kind: Value, bases: Value) -> Checked<Value> {
        let (kind, bases) = (self.as_class(kind)?, self.as_class(bases)?);
        match bases.ty {
            Ty::Class(_) => self.call_library("_is_subclass", vec![kind, bases]),
            _ => self.call_library("_has_base", vec![kind, bases]),
        }
    }
}
