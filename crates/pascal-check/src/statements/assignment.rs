//! `:=`, and `+=` with its kin.

use model::{Callee, Expr, ExprKind, Stmt, StringKind, TypeId, TypeKind};
use pascal_syntax::ast;

use crate::context::Context;
use crate::operand::Operand;

impl Context<'_> {
    pub(super) fn assignment(&mut self, target: &ast::Expr, value: &ast::Expr) -> Stmt {
        let (target, value) = (self.operand(target), self.assigned_operand(value));
        self.restrict_assignment(&target, &value);
        self.assign(target, value)
    }

    fn assigned_operand(&mut self, syntax: &ast::Expr) -> Operand {
        self.body.flow.is_reading = true;
        let operand = self.operand(syntax);
        self.body.flow.is_reading = false;
        operand
    }

    /// `target := value`, with its conversion. The target is a place or a property.
    pub fn assign(&mut self, target: Operand, value: Operand) -> Stmt {
        let target = match target {
            Operand::Property(property) => return self.write_property(*property, value),
            Operand::LateBound(member) => {
                return Stmt::evaluate(self.run_late_bound(*member, Some(value)));
            }
            Operand::Value(Expr { kind: ExprKind::Call(call), span, .. })
                if self.is_variant_element(&call.callee) =>
            {
                let mut arguments = call.arguments;
                arguments.insert(1, self.coerce(value, TypeId::VARIANT));
                return Stmt::evaluate(self.call_system("VarArrayPut", arguments, span));
            }
            _ => self.place_from(target),
        };
        let is_short = |ty| self.model.string(ty).is_some_and(StringKind::is_short);
        let value = match (self.model.kind(target.ty), value) {
            (TypeKind::Void | TypeKind::OpenArray { .. }, _) => self.invalid(
                target.span,
                format!(
                    "a variable of the type {} cannot be assigned to",
                    self.describe(target.ty)
                ),
            ),
            (_, Operand::Value(value) | Operand::View(value))
                if is_short(target.ty) && is_short(value.ty) =>
            {
                value
            }
            (TypeKind::String(StringKind::Open), value) => self.coerce(value, TypeId::SHORT_STRING),
            (_, value) => self.coerce(value, target.ty),
        };
        Stmt::assign(target, value)
    }

    fn is_variant_element(&self, callee: &Callee) -> bool {
        matches!(callee, Callee::Direct(routine) if Some(*routine) == self.model.helper("VarArrayGet"))
    }

    /// As in fpc, `target op= value` evaluates the target twice.
    pub(super) fn update(
        &mut self,
        target: &ast::Expr,
        op: ast::BinaryOp,
        value: &ast::Expr,
    ) -> Stmt {
        let span = target.span.to(value.span);
        let (target, value) = (self.operand(target), self.assigned_operand(value));
        let is_property = matches!(target, Operand::Property(_));
        self.restrict(
            target.span(),
            is_property.then_some("a property cannot be updated in place"),
        );
        let result = self.binary(op, target.clone(), value, span);
        self.assign(target, result.into())
    }
}
