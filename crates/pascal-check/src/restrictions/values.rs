//! Casts, assignments, members and statements that could be compiled, but may not be.

use model::{Expr, ExprKind, Node, ProcedureContext, RealKind, TypeId, TypeKind, Visibility};
use pascal_syntax::Warning;
use pascal_syntax::ast::Ident;
use source::Span;

use crate::context::Context;
use crate::operand::Operand;

fn has_effect(node: Node) -> bool {
    match node {
        Node::Expr(Expr { kind: ExprKind::Call(_) | ExprKind::Error, .. }) | Node::Stmt(_) => true,
        _ => node.parts().into_iter().any(has_effect),
    }
}

impl Context<'_> {
    /// A cast that the source spells out.
    pub fn restrict_cast(&mut self, operand: &Operand, ty: TypeId) {
        let Some(value) = operand.as_expr().filter(|_| self.is_users_code()) else { return };
        let (model, from) = (self.model, value.ty);
        let is_float = |ty| matches!(model.real(ty), Some(RealKind::Single | RealKind::Double));
        let is_resized = model.size_of(from) != model.size_of(ty);
        let is_method = self.is_place(value)
            && model.procedure(from).is_some_and(|it| it.context == ProcedureContext::Method);
        let complaint = if self.mode().is_delphi()
            && is_float(ty)
            && is_resized
            && (is_float(from) || model.is_integer(from))
            && value.as_constant().is_none()
        {
            Some("in Delphi mode a cast to a real type cannot change the size")
        } else if self.mode().is_fpc() && is_method && model.pointee(ty).is_some() {
            Some("a method pointer holds two addresses; take `TMethod(X).Code`")
        } else if self.mode().is_fpc()
            && model.is_class(from)
            && model.is_interface(ty)
            && !self.can_coerce(operand, ty)
        {
            Some("the class does not implement this interface; ask for it with `as`")
        } else if value.as_constant().is_some()
            && model.is_integer(from)
            && (model.is_record(ty) || model.string(ty).is_some())
            && !self.has_cast_operator(value, ty)
        {
            Some("an integer constant cannot be cast to a record or a string")
        } else {
            None
        };
        self.restrict(value.span, complaint);
        let is_related = || model.descends_from(from, ty) || model.descends_from(ty, from);
        if model.is_class(from) && model.is_class(ty) && !is_related() {
            let message =
                format!("{} and {} are not related", self.describe(from), self.describe(ty));
            self.warn(Warning::UnrelatedClasses, value.span, message);
        } else if model.pointee(from).is_some()
            && model.is_integer(ty)
            && model.size_of(ty) < model.size_of(from)
            && value.as_constant().is_none()
        {
            self.warn(Warning::PointerSize, value.span, "the integer is too small for an address");
        }
    }

    fn has_cast_operator(&mut self, value: &Expr, ty: TypeId) -> bool {
        self.attempt(|cx| cx.cast(value.clone(), ty))
            .is_none_or(|cast| has_effect(Node::Expr(&cast)))
    }

    pub fn restrict_assignment(&mut self, target: &Operand, value: &Operand) {
        let (model, Some(target)) = (self.model, target.as_expr()) else { return };
        let from = value.as_expr().map(|value| value.ty);
        let is_anonymous = |ty: TypeId| model[ty].path.name.is_none();
        let complaint = match (model.kind(target.ty), from.map(|from| (from, model.kind(from)))) {
            (TypeKind::DynArray(_), Some((_, TypeKind::OpenArray { .. }))) => {
                Some("an open array cannot be assigned to a dynamic one; use `Copy`")
            }
            (TypeKind::Array(_), Some((from, TypeKind::Array(_))))
                if self.mode().is_delphi()
                    && from != target.ty
                    && is_anonymous(from)
                    && is_anonymous(target.ty)
                    && self.can_coerce(value, target.ty) =>
            {
                Some("in Delphi mode, arrays that are declared apart have different types")
            }
            _ => None,
        };
        self.restrict(value.span(), complaint);
    }

    /// A statement that only computes a value.
    pub fn restrict_discarded(&mut self, value: &Expr, span: Span) {
        let is_idle =
            value.ty != TypeId::VOID && self.is_users_code() && !has_effect(Node::Expr(value));
        self.restrict(span, is_idle.then_some("expected a statement, found an expression"));
    }

    /// In another unit, a descendant reaches protected members only through values of its own
    /// unit's classes.
    pub fn restrict_member(&mut self, subject: &Operand, name: Ident) {
        let Some(value) = subject.as_expr().filter(|_| self.is_users_code()) else { return };
        let model = self.model;
        let is_foreign = |ty: TypeId| model[ty].path.unit != self.unit();
        let is_exempt = |ty| {
            self.extended_type(ty).is_some()
                || crate::generics::enclosing_instance(model, ty).is_some()
                || model.descends_from(value.ty, ty)
        };
        if !model.lineage(value.ty).all(|it| is_foreign(it.ty)) || self.env.types().any(is_exempt) {
            return;
        }
        let mut entries =
            model.lineage(value.ty).flat_map(|it| it.members.get(name.name)).peekable();
        let is_protected =
            entries.peek().is_some() && entries.all(|it| it.visibility <= Visibility::Protected);
        let is_seen = || {
            self.lookup_member(value.ty, name.name, |_| true)
                .is_some_and(|found| found[0].visibility <= Visibility::Protected)
        };
        if is_protected && is_seen() {
            let (name_text, owner) = (model.text(name.spelling), self.describe(value.ty));
            self.error(name.span, format!("`{name_text}` is a protected member of {owner}"));
        }
    }
}
