//! Which operators a program may declare.

use model::{ParameterMode, Routine, StructKind, TypeId};
use pascal_syntax::ModeSwitches;
use pascal_syntax::ast::{Operator, UnaryOp};

use super::reserved_operators::{is_reserved_binary, is_reserved_unary};
use crate::context::Context;
use crate::lookup::Lookup;
use crate::operand::Operand;
use crate::reporting::Reporter;

impl Context<'_> {
    pub(super) fn check_operator(&mut self, operator: Operator, routine: &Routine) {
        let signature = &routine.signature;
        let operands: Vec<TypeId> = signature.parameters.iter().map(|it| it.ty).collect();
        let types = || operands.iter().chain([&signature.result]);
        if !self.is_pedantic() || types().any(|&ty| self.model.is_unknown(ty)) {
            return;
        }
        let extended = routine.owner_type().and_then(|owner| self.model.extended_type(owner));
        let complaint = match operator {
            Operator::Initialize | Operator::Finalize | Operator::AddRef | Operator::Copy
                if extended.is_some() =>
            {
                Some("a helper cannot change how its type is managed")
            }
            Operator::Initialize
            | Operator::Finalize
            | Operator::AddRef
            | Operator::Copy
            | Operator::Assign => misfit_management(operator, routine),
            _ if signature.result == TypeId::VOID => Some("an operator needs a result type"),
            _ if extended.or(routine.owner_type()).is_some_and(|owner| {
                types().all(|&ty| ty != owner && self.model.element(ty).unwrap_or(ty) != owner)
            }) =>
            {
                Some("an operand or the result must have the type of the record")
            }
            _ => self.misfit_operator(operator, &operands, signature.result),
        };
        if let Some(complaint) = complaint {
            self.reporter.error(routine.span, complaint);
        }
    }

    fn misfit_operator(
        &mut self,
        operator: Operator,
        operands: &[TypeId],
        result: TypeId,
    ) -> Option<&'static str> {
        let model = self.model;
        let is_reserved = match (operator, operands) {
            (Operator::Binary(operator), &[left, right]) => {
                let joins_arrays = self.has_feature(ModeSwitches::ARRAYOPERATORS);
                is_reserved_binary(model, operator, [left, right], joins_arrays)
            }
            (Operator::Unary(operator), &[operand]) => is_reserved_unary(model, operator, operand),
            (Operator::Inc | Operator::Dec, &[operand]) if operand != result => {
                return Some("the result must have the type of the operand");
            }
            (Operator::Inc | Operator::Dec, &[operand]) => {
                is_reserved_unary(model, UnaryOp::Plus, operand)
            }
            (Operator::Implicit | Operator::Explicit, &[source]) if source == result => {
                return Some("a conversion must be between two different types");
            }
            (Operator::Implicit | Operator::Explicit, &[source]) => {
                self.is_built_in_conversion(source, result, operator == Operator::Explicit)
            }
            (Operator::Enumerator, [_]) => return misfit_enumerator(self.lookup(), result),
            _ => return Some("the operator does not take this number of operands"),
        };
        is_reserved.then_some("the operator already has a meaning for these types")
    }

    fn is_built_in_conversion(
        &mut self,
        source: TypeId,
        target: TypeId,
        is_explicit: bool,
    ) -> bool {
        let model = self.model;
        let is_declarable = |ty| model.is_record(ty) || model.is_variant(ty) || ty == TypeId::VOID;
        if is_declarable(source) || is_declarable(target) {
            return false;
        }
        let value = model::Expr::new(model::ExprKind::Zero, source, source::Span::NONE);
        let converted = match is_explicit {
            true => self.attempt(|cx| cx.cast(value, target)),
            false => self.attempt(|cx| cx.coerce(Operand::Value(value), target)),
        };
        converted.is_some_and(|value| !matches!(value.kind, model::ExprKind::Call(_)))
    }
}

fn misfit_management(operator: Operator, routine: &Routine) -> Option<&'static str> {
    use ParameterMode::{ConstRef, Out, Var};
    let plain = "this operator takes its record as `var`, and has no result";
    let (forms, complaint): (&[&[ParameterMode]], _) = match operator {
        Operator::Copy => (
            &[&[ConstRef, Var]],
            "this operator takes its record as `constref` and as `var`, and has no result",
        ),
        Operator::Assign => (
            &[&[Var, ConstRef], &[Var, Var]],
            "this operator takes its record as `var` and as `const [ref]`, and has no result",
        ),
        Operator::Initialize => (&[&[Var], &[Out], &[]], plain),
        Operator::Finalize => (&[&[Var], &[]], plain),
        _ => (&[&[Var]], plain),
    };
    let parameters = &routine.signature.parameters;
    let fits = routine.signature.result == TypeId::VOID
        && routine.owner_type().is_some()
        && forms.iter().any(|modes| parameters.iter().map(|it| it.mode).eq(modes.iter().copied()))
        && parameters.iter().all(|it| Some(it.ty) == routine.owner_type());
    (!fits).then_some(complaint)
}

fn misfit_enumerator(lookup: Lookup, ty: TypeId) -> Option<&'static str> {
    let (model, known) = (lookup.model, &lookup.known);
    let has = |name: &str, mark| {
        model.member(ty, name).is_some()
            || model.lineage(ty).any(|it| it.members.count_of(mark) > 0)
    };
    let is_enumerator =
        has("MoveNext", known.marked_move_next) && has("Current", known.marked_current);
    (!is_enumerator).then_some("an enumerator needs a method `MoveNext` and a property `Current`")
}

pub(super) fn check_operator_owner(reporter: &mut Reporter, routine: &Routine, owner: StructKind) {
    if !matches!(owner, StructKind::Record | StructKind::Helper) {
        reporter.error(routine.span, "only a record or a helper can declare operators");
    }
}
