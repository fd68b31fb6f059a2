//! Pascal's types as Python sees them.

use model::{OrdinalKind, PropertyId, Symbol, TypeId, TypeKind, Visibility};

use crate::types::{Class, ClassId, Ty, Types};

impl Types<'_> {
    pub fn pascal_class(&self, ty: TypeId) -> ClassId {
        let (model, ty) = (self.model, self.model.original(ty));
        if let Some(class) = self.class_with(ty) {
            return class;
        }
        let parent = model.parent(ty).map(|parent| self.pascal_class(parent));
        let name = model[ty].path.name.filter(|_| parent.is_some());
        let name = name.map_or("object", |name| model.text(name));
        let (arguments, markers) = Default::default();
        self.add_class(Class { ty, name, template: None, arguments, parent, markers })
    }

    pub fn python_type(&self, ty: TypeId) -> Ty {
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

    /// The `Callable` that a function reference is like. Any other type stays as it is.
    pub fn callable_for(&self, ty: Ty) -> Ty {
        let Some(invoke) = self.invoke_of(ty) else { return ty };
        let signature = &self.model[invoke].signature;
        let parameters: Vec<_> =
            signature.parameters.iter().map(|it| self.python_type(it.ty)).collect();
        self.callable_type(&parameters, self.python_type(signature.result))
    }

    pub fn invoke_of(&self, ty: Ty) -> Option<model::RoutineId> {
        let Ty::Pascal(ty) = ty else { return None };
        self.model.invoke_of(ty)
    }

    /// The members called `name` that are not private, nearest first.
    pub fn pascal_members(&self, ty: TypeId, name: &str) -> Vec<Symbol> {
        let name = self.model.names.intern_folded(name);
        let entries = self.model.lineage(ty).flat_map(|structure| structure.members.get(name));
        entries
            .filter(|entry| entry.visibility > Visibility::Private)
            .map(|entry| entry.symbol)
            .collect()
    }

    pub fn default_property(&self, ty: Ty) -> Option<PropertyId> {
        let Ty::Object(class) = ty else { return None };
        let definitions =
            self.model.lineage(self[class].ty).filter_map(|structure| structure.definition.get());
        definitions
            .flat_map(|definition| &definition.properties)
            .copied()
            .find(|&it| self.model[it].is_default)
    }
}
