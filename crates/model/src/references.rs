//! Function references. Each is a COM interface with one method, so a class may implement one and
//! an interface may descend from one.

use crate::{Body, Expr, ExprKind, Model, RoutineId, Signature, TypeId};

impl Model {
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
