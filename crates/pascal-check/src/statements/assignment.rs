//! `:=`, and `+=` with its kin.

use model::{Callee, Expr, ExprKind, Helper, Model, Stmt, StmtKind, StringKind, TypeId, TypeKind};
use pascal_syntax::{Warning, ast};

use crate::context::Context;
use crate::declarations::uncounted;
use crate::expressions::is_place;
use crate::operand::Operand;
use crate::warnings::text;

fn starts_with_call(place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Deref(base)
        | ExprKind::Field(base, _)
        | ExprKind::Index { base, .. }
        | ExprKind::Convert(_, base) => starts_with_call(base),
        kind => matches!(kind, ExprKind::Call(_)),
    }
}

impl Context<'_> {
    pub(super) fn assignment(&mut self, target: &ast::Expr, value: &ast::Expr) -> Stmt {
        let is_enclosed = matches!(target.kind, ast::ExprKind::Parenthesized(_));
        let (target, value) = (self.target(target), self.operand(value));
        let is_read = is_enclosed && matches!(target, Operand::Property(_));
        self.reporter
            .restrict(target.span(), is_read.then_some("a property in parentheses is only read"));
        self.restrict_assignment(&target, &value);
        self.assign(target, value)
    }

    /// `target := value`, with its conversion. The target is a place or a property.
    pub fn assign(&mut self, target: Operand, value: Operand) -> Stmt {
        let target = match target {
            Operand::Property(property) => return self.write_property(*property, value),
            _ if let Some(place) = uncounted::behind(self.model, &target) => {
                let place = self.place_from(place.clone().into());
                return uncounted::write(self, place, value);
            }
            Operand::LateBound(member) => {
                return Stmt::evaluate(self.run_late_bound(*member, Some(value)));
            }
            Operand::Value(Expr { kind: ExprKind::Call(call), span, .. })
                if is_variant_element(self.model, &call.callee) =>
            {
                let mut arguments = call.arguments;
                arguments.insert(1, self.coerce(value, TypeId::VARIANT));
                return Stmt::evaluate(self.call_system(Helper::VarArrayPut, arguments, span));
            }
            _ => self.place_from(target),
        };
        text::check_length(
            self.dialect(),
            &mut self.reporter,
            Warning::TruncatedLiteral,
            value.as_expr(),
            target.ty,
        );
        let is_short = |ty| self.model.string(ty).is_some_and(StringKind::is_short);
        let value = match (self.model.kind(target.ty), value) {
            (TypeKind::Void | TypeKind::OpenArray { .. }, _) => self.reporter.invalid(
                target.span,
                format!(
                    "a variable of the type {} cannot be assigned to",
                    self.model.quoted(target.ty)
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

    /// As in fpc, `target op= value` evaluates the target twice, unless that starts with a call.
    pub(super) fn update(
        &mut self,
        target: &ast::Expr,
        op: ast::BinaryOp,
        value: &ast::Expr,
    ) -> Stmt {
        let span = target.span.to(value.span);
        let (target, value) = (self.target(target), self.operand(value));
        let is_property = matches!(target, Operand::Property(_));
        self.reporter.restrict(
            target.span(),
            is_property.then_some("a property cannot be updated in place"),
        );
        let mut steps = Vec::new();
        let target = match target {
            Operand::Value(place) if is_place(self.model, &place) && starts_with_call(&place) => {
                self.stable_place(place, &mut steps).into()
            }
            other => other,
        };
        let result = self.binary(op, target.clone(), value, span);
        steps.push(self.assign(target, result.into()));
        Stmt::new(StmtKind::Block(steps), span)
    }
}

fn is_variant_element(model: &Model, callee: &Callee) -> bool {
    let getter = model.helper_routine(Helper::VarArrayGet);
    matches!(callee, Callee::Direct(routine) if Some(*routine) == getter)
}
