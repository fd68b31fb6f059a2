//! Pointers, class references and forward declarations: all that may name a type which comes
//! later in the same `type` section.

use std::sync::OnceLock;

use model::{Path, PointerType, StructKind, Symbol, TypeId, TypeKind};
use pascal_syntax::Switch;
use pascal_syntax::ast::{self, ExprKind};
use source::index::Relation;

use crate::context::Context;
use crate::environment::Environment;
use crate::reporting::Pass;

/// A pointer or class reference whose target is not settled.
#[derive(Clone)]
pub(super) struct ForwardReference {
    ty: TypeId,
    target: ast::TypeExpr,
    env: Environment,
}

fn simple_name(syntax: &ast::TypeExpr) -> Option<ast::Ident> {
    match &syntax.kind {
        ast::TypeKind::Named(name) => match name.kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        },
        _ => None,
    }
}

impl Context<'_> {
    pub(super) fn pointer_type(&mut self, target: &ast::TypeExpr, path: Option<Path>) -> TypeId {
        // Each `^T` of a type parameter is one type, so that generics over it have one instance.
        if self.is_type_parameter(target) && self.env.declaring_type().is_some() {
            let target = self.resolve_type(target);
            if !crate::generics::is_open(self.model, model::Owner::Type(target)) {
                return self.model.pointer_to(target);
            }
        }
        let arithmetic = self.has_switch(Switch::POINTER_MATH);
        let kind = TypeKind::Pointer(PointerType { target: OnceLock::new(), arithmetic });
        self.reference_type(kind, target, path)
    }

    pub(super) fn class_reference_type(
        &mut self,
        class: &ast::TypeExpr,
        path: Option<Path>,
    ) -> TypeId {
        if path.is_none() && !self.declaring.in_type_section && self.mode().is_delphi() {
            return self
                .reporter
                .no_type(class.span, "a class reference needs a type declaration of its own");
        }
        self.reference_type(TypeKind::ClassRef(OnceLock::new()), class, path)
    }

    fn reference_type(
        &mut self,
        kind: TypeKind,
        target: &ast::TypeExpr,
        path: Option<Path>,
    ) -> TypeId {
        let ty = self.new_type(kind, path);
        if self.may_come_later(target) {
            let reference = ForwardReference { ty, target: target.clone(), env: self.env.clone() };
            self.declaring.forward_references.push(reference);
        } else {
            self.settle_reference(ty, target);
        }
        ty
    }

    /// A later declaration in the section wins over any in an outer scope.
    fn may_come_later(&self, target: &ast::TypeExpr) -> bool {
        let Some(name) = simple_name(target).filter(|_| self.declaring.in_type_section) else {
            return false;
        };

        let is_here = self
            .lookup()
            .with_scope(|scope| scope.get(name.name))
            .iter()
            .any(|it| self.lookup().is_type_entry(it, 0));
        !is_here && !self.is_type_parameter(target)
    }

    fn is_type_parameter(&self, syntax: &ast::TypeExpr) -> bool {
        let found = |name: ast::Ident| {
            self.lookup().find(name.name, |entry| self.lookup().is_type_entry(entry, 0))
        };
        self.declaring.is_instance
            && simple_name(syntax)
                .and_then(found)
                .is_some_and(|found| matches!(found.origin, crate::lookup::Origin::Local))
    }

    fn settle_reference(&mut self, ty: TypeId, syntax: &ast::TypeExpr) {
        let target = self.value_type(syntax);
        let target = match target == ty {
            true => self.reporter.no_type(syntax.span, "a pointer type cannot point to itself"),
            false => target,
        };
        let _ = match self.model.kind(ty) {
            TypeKind::Pointer(pointer) => pointer.target.set(target),
            TypeKind::ClassRef(class) => {
                let is_class = self.reporter.require_kind(
                    target,
                    self.model.is_class(target),
                    "a class",
                    syntax.span,
                );
                class.set(if is_class { target } else { TypeId::ERROR })
            }
            _ => Ok(()),
        };
    }

    /// A copy of an unsettled reference is settled with it.
    pub(super) fn share_forward_reference(&mut self, original: TypeId, copy: TypeId) {
        let references = &mut self.declaring.forward_references;
        let shared = references.iter().find(|reference| reference.ty == original).cloned();
        references.extend(shared.map(|reference| ForwardReference { ty: copy, ..reference }));
    }

    /// At the end of a type's own `type` section: settles what points to its members.
    pub(super) fn end_nested_type_section(&mut self) {
        for reference in std::mem::take(&mut self.declaring.forward_references) {
            let is_member = reference.env.owner() == self.env.owner()
                && !self.may_come_later(&reference.target);
            match is_member {
                true => self.settle_reference(reference.ty, &reference.target),
                false => self.declaring.forward_references.push(reference),
            }
        }
    }

    /// Settles all that is open. `widen` may show a reference more than it saw.
    pub fn end_type_section_with(&mut self, widen: fn(&mut Environment)) {
        self.declaring.in_type_section = false;
        for ForwardReference { ty, target, mut env } in
            std::mem::take(&mut self.declaring.forward_references)
        {
            std::mem::swap(&mut self.env, &mut env);
            if self.attempt(|cx| cx.resolve_type(&target)).is_none() {
                widen(&mut self.env);
            }
            // A prototype is made before the rest of its section is declared.
            let pass = self.reporter.pass;
            if pass.is_prototype() {
                self.reporter.pass = Pass::Draft;
            }
            self.settle_reference(ty, &target);
            self.reporter.pass = pass;
            self.env = env;
        }
        if self.mode().is_delphi() {
            self.require_forward_types();
        }
    }

    /// Delphi wants a forward class defined in its own `type` section; other modes, in the same section of
    /// the module.
    pub fn require_forward_types(&mut self) {
        for (ty, name) in std::mem::take(&mut self.declaring.forward_types) {
            let message = format!("{} is declared forward, but not in full", self.model.quoted(ty));
            self.reporter.error(name.span, message);
        }
    }

    pub fn new_forward_type(&self, kind: ast::StructureKind, path: Path) -> TypeId {
        let kind = match kind {
            ast::StructureKind::Class => StructKind::Class,
            _ => StructKind::Interface { counted: !self.has_switch(Switch::CORBA_INTERFACES) },
        };
        self.new_structure(kind, path)
    }

    pub(super) fn declare_forward_type(
        &mut self,
        name: ast::Ident,
        kind: ast::StructureKind,
    ) -> TypeId {
        let ty = self.new_forward_type(kind, self.env.path(name));
        self.enter(name, Symbol::Type(ty));
        self.declaring.forward_types.push((ty, name));
        ty
    }

    /// The type that an earlier forward declaration made for `name`.
    pub(super) fn forward_type(&mut self, name: ast::Ident, kind: StructKind) -> Option<TypeId> {
        let model = self.model;
        let mut forwards = self.declaring.forward_types.iter();
        let index = forwards.position(|(ty, forward)| {
            forward.name == name.name
                && model[*ty].path.arguments.is_empty()
                && model[*ty].path.owner == self.env.owner()
                && model.struct_kind(*ty).as_ref().map(std::mem::discriminant)
                    == Some(std::mem::discriminant(&kind))
        });
        let (ty, forward) = self.declaring.forward_types.remove(index?);
        self.recorder.kinship(name.span, Relation::Completes, forward.span);
        let differs = model.struct_kind(ty) != Some(kind);
        self.reporter.restrict(
            name.span,
            differs.then_some("the interface is declared forward under another {$interfaces}"),
        );
        Some(ty)
    }

    /// Whether its full declaration has not begun.
    pub fn is_only_forward(&self, ty: TypeId) -> bool {
        self.declaring.forward_types.iter().any(|&(forward, _)| forward == ty)
    }
}
