//! Arguments that could be passed, but may not be.

use model::{
    Conversion, Expr, ExprKind, Ordinal, OrdinalKind, Parameter, RoutineId, StringKind, SystemType,
    TypeId, TypeKind,
};
use pascal_syntax::Mode;

use crate::context::Context;
use crate::operand::Operand;

/// A subrange is stored as the first of ShortInt, Byte, SmallInt, Word... that holds it.
fn is_stored_signed(range: Ordinal) -> bool {
    Ordinal::integer(range.size, true).covers(range.low, range.high)
}

impl Context<'_> {
    /// Calls of the library's routines are exempt: some stand for intrinsics, which are more lenient.
    pub fn restrict_arguments(&mut self, routine: RoutineId, arguments: &[Operand]) {
        let declared = &self.model[routine];
        if self.model[declared.path.unit].is_library {
            return;
        }
        for (argument, parameter) in arguments.iter().zip(&declared.signature.parameters) {
            self.restrict(argument.span(), self.misfit_argument(argument, parameter));
        }
    }

    fn misfit_argument(&self, argument: &Operand, parameter: &Parameter) -> Option<&'static str> {
        let (model, ty) = (self.model, parameter.ty);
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
            _ if parameter.mode.is_variable() => return self.misfit_variable(value, ty),
            TypeKind::Void if is_computed || value.ty == TypeId::NIL => {
                "an untyped parameter needs a variable"
            }
            TypeKind::OpenArray { element, .. }
                if value.ty == TypeId::NIL && !self.can_coerce(argument, *element) =>
            {
                "an open array cannot be nil; pass `[]`"
            }
            &TypeKind::OpenArray { element, of_const: false }
                if self.is_no_list_of(value, element) =>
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
    fn is_no_list_of(&self, value: &Expr, element: TypeId) -> bool {
        let model = self.model;
        let is_constant = value.as_constant().is_some();
        if model.is_character(element) && model.string(value.ty).is_some() {
            return !is_constant;
        }
        let is_single = is_constant && value.ty != TypeId::NIL && model.element(value.ty).is_none();
        is_single && !crate::expressions::are_equal(model, value.ty, element)
            || value.ty == TypeId::STRING_LITERAL && model.string(element).is_some()
    }

    fn misfit_variable(&self, value: &Expr, ty: TypeId) -> Option<&'static str> {
        let differs = match (self.model.kind(value.ty), self.model.kind(ty)) {
            _ if matches!(value.kind, ExprKind::Convert(Conversion::StringPointer, _)) => {
                return Some("the address of a string's characters is not a variable");
            }
            (TypeKind::Variant { ole: from }, TypeKind::Variant { ole: to }) => from != to,
            (TypeKind::String(StringKind::Ansi(from)), TypeKind::String(StringKind::Ansi(to))) => {
                from != to
            }
            (&TypeKind::Ordinal(from), &TypeKind::Ordinal(to))
                if from.kind == OrdinalKind::Integer =>
            {
                let is_alike = is_stored_signed(from) == is_stored_signed(to)
                    && to.covers(from.low, from.high);
                !is_alike && self.mode() != Mode::Tp && self.variable_fit(value.ty, ty).is_some()
            }
            _ => false,
        };
        differs.then_some("a variable argument must have exactly its parameter's type")
    }
}
