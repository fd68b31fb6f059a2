//! `is` and `as`, and the identities by which interfaces are looked up.

use model::{Callee, Constant, Expr, ExprKind, Helper, Model, SystemType, TypeId};
use source::Span;

use super::retyped;
use crate::context::Context;
use crate::operand::Operand;
use crate::reporting::Reporter;

impl Context<'_> {
    /// `value is kind` if `is_test`, else `value as kind`.
    pub(super) fn type_test(
        &mut self,
        is_test: bool,
        value: Operand,
        kind: Operand,
        span: Span,
    ) -> Expr {
        let (model, value) = (self.model, self.evaluate(value));
        let (from_class, from_com) = (model.is_class(value.ty), model.is_com_interface(value.ty));
        if !(from_class || from_com) {
            return self.reporter.expected("an instance or a COM interface", &value);
        }
        if let Operand::Type(interface, _) = kind
            && model.is_interface(interface)
        {
            let helpers = match (from_class, model.is_com_interface(interface)) {
                (true, true) => (Helper::ObjectSupports, Helper::ObjectAsInterface),
                (true, false) => (Helper::ObjectSupportsCorba, Helper::ObjectAsCorba),
                (false, true) => (Helper::InterfaceSupports, Helper::InterfaceAsInterface),
                (false, false) => {
                    return self
                        .reporter
                        .invalid(span, "a COM interface cannot be asked for a CORBA one");
                }
            };
            let identity = match model.is_com_interface(interface) {
                true => self.system_type(SystemType::TGuid, span),
                false => TypeId::SHORT_STRING,
            };
            let is_nameless = model.heritage(interface).is_some_and(|it| it.id_text.is_none());
            let identity = if is_nameless && !model.is_com_interface(interface) {
                let mistake =
                    "a CORBA interface with no name in brackets is taken for any other such";
                self.reporter.overlook(self.switches, kind.span(), mistake);
                self.coerce(
                    Expr::constant(Constant::Bytes([].into()), TypeId::STRING_LITERAL, span),
                    identity,
                )
            } else {
                self.interface_identity(interface, identity, kind.span())
            };
            let arguments = vec![value, identity];
            let result =
                self.call_system(if is_test { helpers.0 } else { helpers.1 }, arguments, span);
            return if is_test || result.is_error() { result } else { retyped(result, interface) };
        }
        let kind = self.evaluate(kind);
        let Some(class) = model.referenced_class(kind.ty) else {
            return self.reporter.expected("a class or an interface type", &kind);
        };
        if from_class
            && !model.descends_from(class, value.ty)
            && !model.descends_from(value.ty, class)
        {
            let (from, to) = (model.quoted(value.ty), model.quoted(class));
            return self
                .reporter
                .invalid(span, format!("the classes {from} and {to} are not related"));
        }
        match (from_class, is_test) {
            (true, true) => self.call_system(Helper::ObjectIs, vec![value, kind], span),
            (true, false) => self.checked_class_cast(value, kind),
            (false, true) => self.call_system(Helper::InterfaceIs, vec![value, kind], span),
            (false, false) => {
                retyped(self.call_system(Helper::InterfaceAsObject, vec![value, kind], span), class)
            }
        }
    }

    pub(super) fn checked_class_cast(&mut self, instance: Expr, kind: Expr) -> Expr {
        let (span, class) =
            (instance.span, self.model.referenced_class(kind.ty).unwrap_or(TypeId::ERROR));
        retyped(self.call_system(Helper::ObjectAs, vec![instance, kind], span), class)
    }

    /// An interface's GUID, or where `ty` is a string type, its name for look-up.
    pub(super) fn interface_identity(&mut self, interface: TypeId, ty: TypeId, span: Span) -> Expr {
        let heritage = self.model.heritage(interface);
        let is_guid = self
            .model
            .known_type(SystemType::TGuid)
            .is_some_and(|guid| super::are_equal(self.model, guid, ty));
        let is_com = self.model.is_com_interface(interface);
        match heritage.map(|heritage| (heritage.guid, &heritage.id_text)) {
            Some((Some(guid), _)) if is_guid && is_com => guid_value(self.model, guid, ty, span),
            Some((_, Some(text))) if self.model.string(ty).is_some() => self.coerce(
                Expr::constant(
                    Constant::Bytes(text.as_bytes().into()),
                    TypeId::STRING_LITERAL,
                    span,
                ),
                ty,
            ),
            _ if is_guid || self.model.string(ty).is_some() => self.reporter.invalid(
                span,
                format!("the interface {} has no GUID", self.model.quoted(interface)),
            ),
            _ => self.settle(Operand::Type(interface, span)),
        }
    }

    /// All zeros, if the interface declares none.
    pub(super) fn guid_of(&mut self, interface: TypeId, span: Span) -> Expr {
        let declared = self.model.heritage(interface).and_then(|heritage| heritage.guid);
        let ty = self.system_type(SystemType::TGuid, span);
        guid_value(self.model, declared.unwrap_or_default(), ty, span)
    }
}

/// The bytes of a GUID as they lie in memory.
pub fn parse_guid(text: &[u8]) -> Option<[u8; 16]> {
    let inner = str::from_utf8(text).ok()?.strip_prefix('{')?.strip_suffix('}')?;
    let is_hex = |group: &str| group.bytes().all(|digit| digit.is_ascii_hexdigit());
    if !inner.split('-').map(str::len).eq([8, 4, 4, 4, 12]) || !inner.split('-').all(is_hex) {
        return None;
    }
    let mut bytes = u128::from_str_radix(&inner.replace('-', ""), 16).ok()?.to_be_bytes();
    for field in [0..4, 4..6, 6..8] {
        bytes[field].reverse();
    }
    Some(bytes)
}

/// The instance, if the expression is the call that [`Context::checked_class_cast`] makes.
pub(super) fn class_checked_operand<'e>(model: &Model, expr: &'e Expr) -> Option<&'e Expr> {
    let ExprKind::Call(call) = &expr.kind else { return None };
    let Callee::Direct(routine) = call.callee else { return None };
    let is_check = model.helper_routine(Helper::ObjectAs) == Some(routine);
    call.arguments.first().filter(|_| is_check)
}

pub(super) fn guid_of_text(
    model: &Model,
    reporter: &mut Reporter,
    text: &Expr,
    ty: TypeId,
) -> Expr {
    let Some(Constant::Bytes(bytes)) = text.as_constant() else {
        return reporter.mismatch(text, ty);
    };
    match parse_guid(bytes) {
        Some(guid) => guid_value(model, guid, ty, text.span),
        None => reporter
            .invalid(text.span, "a GUID is written '{XXXXXXXX-XXXX-XXXX-XXXX-XXXXXXXXXXXX}'"),
    }
}

fn guid_value(model: &Model, bytes: [u8; 16], ty: TypeId, span: Span) -> Expr {
    let number = |bytes: &[u8], ty| {
        Expr::integer(
            bytes.iter().rev().fold(0, |sum, &byte| sum << 8 | i128::from(byte)),
            ty,
            span,
        )
    };
    let parts =
        [("D1", &bytes[..4]), ("D2", &bytes[4..6]), ("D3", &bytes[6..8]), ("D4", &bytes[8..])];
    let fields = parts.into_iter().filter_map(|(name, bytes)| {
        let field = model.field_named(ty, name)?;
        let value = match model.element(model[field].ty) {
            Some(element) => Expr::new(
                ExprKind::ArrayOf(bytes.chunks(1).map(|byte| number(byte, element)).collect()),
                model[field].ty,
                span,
            ),
            None => number(bytes, model[field].ty),
        };
        Some((field, value))
    });
    Expr::new(ExprKind::RecordOf(fields.collect()), ty, span)
}
