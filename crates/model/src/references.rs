//! Function references. Each is a COM interface with one method, so a class may implement one and
//! an interface may descend from one.

use std::sync::{Arc, OnceLock};

use source::Span;

use crate::{
    Body, Definition, Dispatch, Entry, Expr, ExprKind, Heritage, LayerId, Model, Owner, Path,
    Receiver, Routine, RoutineFlags, RoutineId, RoutineKind, Signature, StructKind, Structure,
    Symbol, SystemType, Type, TypeId, TypeKind, Visibility,
};

impl Model {
    /// Starts one. [`Self::define_function_reference`] completes it with a signature, which may name it.
    pub fn add_function_reference(&self, layer: LayerId, path: Path, publishes: bool) -> TypeId {
        let parent = self.known_type(SystemType::IUnknown);
        let heritage =
            Heritage { parent, publishes, is_function_reference: true, ..Heritage::default() };
        self.add_type_with(layer, |ty| {
            let mut structure = Structure::new(StructKind::Interface { counted: true }, ty);
            structure.heritage = heritage.into();
            Type::new(TypeKind::Struct(Arc::new(structure)), path)
        })
    }

    pub fn define_function_reference(&self, ty: TypeId, signature: Signature) {
        let (name, Some(structure)) = (self.names.intern("Invoke"), self.structure(ty)) else {
            return;
        };
        let invoke = Routine {
            path: Path::new(self[ty].path.unit, Owner::Type(ty), Some(name), 0),
            span: Span::NONE,
            kind: RoutineKind::Plain,
            receiver: Receiver::Value(ty),
            signature,
            dispatch: Dispatch::Virtual,
            declared_flags: RoutineFlags::empty(),
            visibility: Visibility::Public,
            message: None,
            implementation: OnceLock::new(),
        };
        let invoke = self.add_routine(self.layer_of(ty), invoke);
        structure
            .members
            .insert(self.names.fold(name), Entry::predeclared(name, Symbol::Routine(invoke)));
        let _ =
            structure.definition.set(Definition { methods: vec![invoke], ..Definition::default() });
    }

    /// The method of a type that was declared with `reference to`.
    pub fn invoke_of(&self, ty: TypeId) -> Option<RoutineId> {
        self.heritage(ty).filter(|it| it.is_function_reference)?;
        self.definition(ty)?.methods.first().copied()
    }

    pub fn is_function_reference(&self, ty: TypeId) -> bool {
        self.heritage(ty).is_some_and(|it| it.is_function_reference)
    }

    /// That of a procedural type, a function reference or an interface that descends from one.
    pub fn called_signature(&self, ty: TypeId) -> Option<&Signature> {
        if !self.is_interface(ty) {
            return self.procedure(ty).map(|procedure| &procedure.signature);
        }
        let invoke = self.lineage(ty).find_map(|each| self.invoke_of(each.ty))?;
        Some(&self[invoke].signature)
    }
}

impl Expr {
    /// The nested routine that this makes a function reference of.
    pub fn closed_routine(&self, model: &Model) -> Option<RoutineId> {
        let ExprKind::Closure(code) = &self.kind else { return None };
        let ExprKind::RoutineAddress(routine) = code.kind else { return None };
        model[routine].parent().and(Some(routine))
    }
}

impl Body {
    /// The nested routines that become function references, here or at any depth, with repeats.
    pub fn closures(&self, model: &Model) -> Vec<RoutineId> {
        let mut found: Vec<_> = self.nested.iter().flat_map(|it| it.closures(model)).collect();
        crate::any_in(&self.statements, &mut |node| {
            if let crate::Node::Expr(expr) = node {
                found.extend(expr.closed_routine(model));
            }
            false
        });
        found
    }
}
