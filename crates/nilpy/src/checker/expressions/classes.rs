//! Classes as values: `type(x)`, their names, and `typing.cast`.

use model::ExprKind;

use crate::checker::Checker;
use crate::errors::Checked;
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
    pub(super) fn builtin_kind(&mut self, name: &str) -> Checked<Value> {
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
            Ty::Callable(_) => "_function",
            Ty::Class(_) => "_type",
            Ty::None | Ty::Unknown | Ty::Pointer(_) | Ty::Pascal(_) => "_NoneType",
        };
        let kind = self.builtin_kind(name)?;
        Ok(self.code.instead_of(value, kind))
    }

    /// The name with its module, as `repr` shows it.
    pub(super) fn qualified_name(&mut self, kind: Value) -> Checked<Value> {
        let main = self.modules.iter().find(|it| Some(it.source.file) == self.program.main_file);
        let main = self.code.text(main.map_or("", |module| &module.source.name));
        self.call_runtime(Native::QualifiedName, vec![kind, main])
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
        match bases.ty {
            Ty::Class(_) => self.call_runtime(Native::IsSubclass, vec![kind, bases]),
            _ => self.call_library("_has_base", vec![kind, bases]),
        }
    }
}
