//! Arguments that could be passed, but may not be.

use model::{
    Conversion, Expr, ExprKind, Model, Ordinal, OrdinalKind, Parameter, RoutineId, StringKind,
    SystemType, TypeId, TypeKind,
};
use pascal_syntax::Mode;

use crate::context::Context;
use crate::fitting::Fitter;
use crate::operand::Operand;

/// A subrange is stored as the first of ShortInt, Byte, SmallInt, Word... that holds it.
fn is_stored_signed(range: Ordinal) -> bool {
    Ordinal::integer(range.size, true).covers(range.low, range.high)
}

impl Context<'_> {
    /// Calls of the library's routines are exempt: some stand for intrinsics, which take more.
    pub fn restrict_arguments(&mut self, routine: RoutineId, arguments: &[Operand]) {
        let declared = &self.model[routine];
        if self.model[declared.path.unit].is_library {
            return;
        }
        for (argument, parameter) in arguments.iter().zip(&declared.signature.parameters) {
            self.reporter
                .restrict(argument.span(), misfit_argument(self.fitter(), argument, parameter));
        }
    }
}

fn misfit_argument(
    fitter: Fitter,
    argument: &Operand,
    parameter: &Parameter,
) -> Option<&'static str> {
    let (model, ty) = (fitter.model, parameter.ty);
    let value = match argument {
        Operand::Brackets(..) if parameter.mode.is_variable() => {
            return Some("expected a variable");
        }
        Operand::Type(..) if ty == TypeId::VOID => {
            return Some("an untyped parameter needs a variable");
        }
        _ => argument.as_expr()?,
    };
    let is_computed = matches!(value.kind, ExprKind::Binary { .. } | ExprKind::Unary { .. });
    Some(match model.kind(ty) {
        _ if parameter.mode.is_variable() => return misfit_variable(fitter, value, ty),
        TypeKind::Void if is_computed || value.ty == TypeId::NIL => {
            "an untyped parameter needs a variable"
        }
        TypeKind::OpenArray { element, .. }
            if value.ty == TypeId::NIL && !fitter.can_coerce(argument, *element) =>
        {
            "an open array cannot be nil; pass `[]`"
        }
        &TypeKind::OpenArray { element, of_const: false }
            if is_no_list_of(fitter.model, value, element) =>
        {
            "a single value stands for an open array only if it has the element's type"
        }
        _ if value.ty == TypeId::STRING_LITERAL
            && model.known_type(SystemType::TGuid) == Some(ty) =>
        {
            "text stands for a GUID only in a typed constant"
        }
        _ => return None,
    })
}

/// A constant or a string that would need a conversion to be the one element.
fn is_no_list_of(model: &Model, value: &Expr, element: TypeId) -> bool {
    let is_constant = value.as_constant().is_some();
    if model.is_character(element) && model.string(value.ty).is_some() {
        return !is_constant;
    }
    let is_single = is_constant && value.ty != TypeId::NIL && model.element(value.ty).is_none();
    is_single && !crate::expressions::are_equal(model, value.ty, element)
        || value.ty == TypeId::STRING_LITERAL && model.string(element).is_some()
}

fn misfit_variable(fitter: Fitter, value: &Expr, ty: TypeId) -> Option<&'static str> {
    let differs = match (fitter.model.kind(value.ty), fitter.model.kind(ty)) {
        _ if matches!(value.kind, ExprKind::Convert(Conversion::StringPointer, _)) => {
            return Some("the address of a string's characters is not a variable");
        }
        (TypeKind::Variant { ole: from }, TypeKind::Variant { ole: to }) => from != to,
        (TypeKind::String(StringKind::Ansi(from)), TypeKind::String(StringKind::Ansi(to))) => {
            from != to
        }
        (&TypeKind::Ordinal(from), &TypeKind::Ordinal(to)) if from.kind == OrdinalKind::Integer => {
            let is_alike =
                is_stored_signed(from) == is_stored_signed(to) && to.covers(from.low, from.high);
            !is_alike
                && fitter.dialect.mode != Mode::Tp
                && fitter.variable_fit(value.ty, ty).is_some()
        }
        _ => false,
    };
    differs.then_some("a variable argument must have exactly its parameter's type")
}
