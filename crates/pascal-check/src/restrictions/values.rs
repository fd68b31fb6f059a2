//! Casts, assignments, members and statements that could be compiled, but may not be.

use model::{Expr, ExprKind, Node, ProcedureContext, RealKind, SystemType, TypeId, TypeKind};
use pascal_syntax::Warning;
use source::Span;

use crate::context::Context;
use crate::expressions::is_place;
use crate::operand::Operand;
use crate::reporting::Reporter;

pub fn has_effect(node: Node) -> bool {
    match node {
        Node::Expr(Expr { kind: ExprKind::Call(_) | ExprKind::Error, .. }) | Node::Stmt(_) => true,
        _ => node.parts().into_iter().any(has_effect),
    }
}

impl Context<'_> {
    /// A cast that the source spells out.
    pub fn restrict_cast(&mut self, operand: &Operand, ty: TypeId) {
        let Some(value) = operand.as_expr() else { return };
        let (model, from) = (self.model, value.ty);
        let is_float = |ty| matches!(model.real(ty), Some(RealKind::Single | RealKind::Double));
        let is_resized = model.size_of(from) != model.size_of(ty);
        let is_method = is_place(model, value)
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
            && !self.fitter().can_coerce(operand, ty)
        {
            Some("the class does not implement this interface; ask for it with `as`")
        } else if value.as_constant().is_some()
            && model.is_integer(from)
            && (model.is_record(ty)
                || model.string(ty).is_some()
                || is_resized && (model.array(ty).is_some() || model.set(ty).is_some()))
            && !self.has_cast_operator(value, ty)
        {
            Some("an integer constant cannot be cast to this type")
        } else {
            None
        };
        self.reporter.restrict(value.span, complaint);
    }

    fn has_cast_operator(&mut self, value: &Expr, ty: TypeId) -> bool {
        self.attempt(|cx| cx.cast(value.clone(), ty))
            .is_none_or(|cast| has_effect(Node::Expr(&cast)))
    }

    /// Whether the language itself, and no declared operator, makes the operand a value of `ty`.
    fn is_built_as(&mut self, operand: &Operand, ty: TypeId) -> bool {
        self.attempt(|cx| cx.coerce(operand.clone(), ty))
            .is_some_and(|it| !matches!(it.kind, ExprKind::Call(_)))
    }

    pub fn restrict_assignment(&mut self, target: &Operand, value: &Operand) {
        let (model, Some(target)) = (self.model, target.as_expr()) else { return };
        let from = value.as_expr().map(|value| value.ty);
        let number =
            value.as_expr().filter(|it| model.is_integer(it.ty)).and_then(Expr::as_integer);
        let is_anonymous = |ty: TypeId| model[ty].path.name.is_none();
        let complaint = match (model.kind(target.ty), from.map(|from| (from, model.kind(from)))) {
            (TypeKind::Pointer(_), _)
                if number.is_some_and(|it| it != 0) && self.is_built_as(value, target.ty) =>
            {
                Some("an integer is an address only after a cast")
            }
            (TypeKind::Struct(_), Some((TypeId::STRING_LITERAL, _)))
                if model.known_type(SystemType::TGuid) == Some(target.ty)
                    && self.is_built_as(value, target.ty) =>
            {
                Some("text stands for a GUID only in a typed constant")
            }
            (TypeKind::DynArray(_), Some((_, TypeKind::Array(_))))
                if self.mode().is_delphi() && self.is_built_as(value, target.ty) =>
            {
                Some("in Delphi mode a static array cannot be assigned to a dynamic one")
            }
            (TypeKind::DynArray(_), Some((_, TypeKind::OpenArray { .. }))) => {
                Some("an open array cannot be assigned to a dynamic one; use `Copy`")
            }
            (TypeKind::Array(_), Some((from, TypeKind::Array(_))))
                if self.mode().is_delphi()
                    && from != target.ty
                    && is_anonymous(from)
                    && is_anonymous(target.ty)
                    && self.fitter().can_coerce(value, target.ty) =>
            {
                Some("in Delphi mode, arrays that are declared apart have different types")
            }
            _ => None,
        };
        self.reporter.restrict(value.span(), complaint);
        if number == Some(0) && model.pointee(target.ty).is_some() && self.mode().is_delphi() {
            self.reporter.warn(
                self.switches,
                Warning::ZeroAsNil,
                value.span(),
                "0 stands for `nil` here",
            );
        }
    }
}

/// A statement that only computes a value.
pub fn restrict_discarded(reporter: &mut Reporter, value: &Expr, span: Span) {
    let is_idle = value.ty != TypeId::VOID && !has_effect(Node::Expr(value));
    reporter.restrict(span, is_idle.then_some("expected a statement, found an expression"));
}
