//! The elements of an `array of const`: each becomes a TVarRec that says what it holds.

use model::{
    Expr, ExprKind, Model, OrdinalKind, ProcedureContext, RealKind, StringKind, Symbol, TypeId,
    TypeKind,
};

use super::nodes::{ordinal_as, truth};
use super::retyped;
use super::text::{Form, Text};
use crate::context::Context;
use crate::operand::Operand;

/// How a value gets into its field.
enum Holding {
    /// Cast to the field's type.
    Value,
    /// Converted to what the field points to.
    Address,
}

impl Context<'_> {
    pub(super) fn var_record(&mut self, operand: Operand, record: TypeId) -> Expr {
        let value = self.evaluate(operand);
        let value = match value.ty {
            TypeId::STRING_LITERAL => self.coerce(value, TypeId::ANSI_STRING),
            ty if matches!(Text::of(self.model, ty), Some(Text { form: Form::Array(_), .. })) => {
                let pointer = self.model.pointer_to(self.model.element(ty).unwrap_or(ty));
                let is_terminated = self.fitter().builtin_fit(&value, pointer).is_some();
                self.cast(value, if is_terminated { pointer } else { TypeId::ANSI_STRING })
            }
            _ => self.concrete(value),
        };
        let (model, span) = (self.model, value.span);
        let Some((name, holding)) = var_record_kind(model, value.ty) else {
            return self.reporter.expected("a type that `array of const` can hold", &value);
        };
        // What is smaller than an integer fills one.
        let is_small = model.ordinal(value.ty).is_some() && model.size_of(value.ty) < 8;
        let value =
            if model.is_boolean(value.ty) { truth(model, value, TypeId::BOOLEAN) } else { value };
        let field = if is_small || name == "Boolean" { "Integer" } else { name };
        let (tag, field) =
            (model.field_named(record, "VType"), model.field_named(record, &format!("V{field}")));
        let (Some(tag), Some(field), Some(Symbol::Value(kind))) =
            (tag, field, model.system_symbol(&format!("vt{name}")))
        else {
            return self.reporter.invalid(span, format!("System's TVarRec cannot hold a {name}"));
        };
        let ty = model[field].ty;
        let held = match (holding, model.pointee(ty)) {
            (Holding::Address, Some(_)) if model.string(value.ty).is_some() => {
                value.wrap(ty, ExprKind::AddressOf)
            }
            (Holding::Address, Some(target)) => {
                self.coerce(value, target).wrap(ty, ExprKind::AddressOf)
            }
            // Only Delphi lets a large Cardinal turn negative unchecked.
            _ if model.is_integer(value.ty) && !self.mode().is_delphi() => self.coerce(value, ty),
            (Holding::Value, _) if model.string(value.ty).is_some() => retyped(value, ty),
            _ => self.cast(value, ty),
        };
        let kind = ordinal_as(model, Expr::clone(&kind), model[tag].ty);
        Expr::new(ExprKind::RecordOf(vec![(tag, kind), (field, held)]), record, span)
    }
}

/// What follows `vt` in the tag's name, and `V` in the field's.
fn var_record_kind(model: &Model, ty: TypeId) -> Option<(&'static str, Holding)> {
    use Holding::{Address, Value};
    Some(match model.kind(ty) {
        TypeKind::Ordinal(ordinal) => match ordinal.kind {
            OrdinalKind::Integer if ordinal.size == 8 && ordinal.is_signed() => ("Int64", Address),
            OrdinalKind::Integer if ordinal.size == 8 => ("QWord", Address),
            OrdinalKind::Integer | OrdinalKind::Enum(_) => ("Integer", Value),
            OrdinalKind::Boolean | OrdinalKind::CBoolean => ("Boolean", Value),
            OrdinalKind::Char => ("Char", Value),
            OrdinalKind::WideChar => ("WideChar", Value),
        },
        TypeKind::Real(RealKind::Currency) => ("Currency", Address),
        TypeKind::Real(_) => ("Extended", Address),
        TypeKind::String(StringKind::Short(_) | StringKind::Open) => ("String", Address),
        TypeKind::String(StringKind::Ansi(_)) => ("AnsiString", Value),
        TypeKind::String(StringKind::Ole) => ("WideString", Value),
        TypeKind::String(_) => ("UnicodeString", Value),
        TypeKind::Pointer(_) => match Text::of(model, ty) {
            Some(text) => (if text.is_wide { "PWideChar" } else { "PChar" }, Value),
            None => ("Pointer", Value),
        },
        TypeKind::Procedure(procedure) if procedure.context == ProcedureContext::None => {
            ("Pointer", Value)
        }
        TypeKind::ClassRef(_) => ("Class", Value),
        TypeKind::Variant { .. } => ("Variant", Address),
        TypeKind::Struct(_) if model.is_class(ty) => ("Object", Value),
        TypeKind::Struct(_) if model.is_interface(ty) => ("Interface", Value),
        _ => return None,
    })
}
