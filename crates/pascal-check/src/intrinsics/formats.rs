//! What Write, Read, Str and Val share: which types have a form as text, and `X:Width:Precision`.

use model::{Constant, EnumId, Expr, Helper, Model, OrdinalKind, RealKind, TypeId, TypeKind};
use pascal_syntax::ast;
use source::Span;

use crate::context::Context;
use crate::expressions::size_constant;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Characters {
    Narrow,
    Wide,
}

/// What a string, a character, or an array of or pointer to characters is made of.
pub fn characters(model: &Model, ty: TypeId) -> Option<Characters> {
    let unit = match *model.kind(ty) {
        TypeKind::String(kind) if kind.is_wide() => TypeId::WIDE_CHAR,
        TypeKind::String(_) => TypeId::CHAR,
        TypeKind::DynArray(_) => return None,
        _ => model.pointee(ty).or(model.element(ty)).unwrap_or(ty),
    };
    match model.ordinal_kind(unit)? {
        OrdinalKind::Char => Some(Characters::Narrow),
        OrdinalKind::WideChar => Some(Characters::Wide),
        _ => None,
    }
}

/// The types that Str turns into text.
#[derive(Clone, Copy)]
pub enum Scalar {
    Signed,
    Unsigned,
    Boolean,
    Enumeration(EnumId),
    /// With the ordinal of System's `TRealKind`.
    Real(u8),
    Currency,
}

impl Scalar {
    pub fn of(model: &Model, ty: TypeId) -> Option<Scalar> {
        Some(match *model.kind(ty) {
            TypeKind::Ordinal(range) => match range.kind {
                OrdinalKind::Integer if range.is_signed() => Scalar::Signed,
                OrdinalKind::Integer => Scalar::Unsigned,
                OrdinalKind::Boolean | OrdinalKind::CBoolean => Scalar::Boolean,
                OrdinalKind::Enum(enumeration) => Scalar::Enumeration(enumeration),
                OrdinalKind::Char | OrdinalKind::WideChar => return None,
            },
            TypeKind::Real(RealKind::Single) => Scalar::Real(0),
            TypeKind::Real(RealKind::Double) => Scalar::Real(1),
            TypeKind::Real(RealKind::Extended | RealKind::CExtended) => Scalar::Real(2),
            TypeKind::Real(RealKind::Comp) => Scalar::Real(3),
            TypeKind::Real(RealKind::Currency) => Scalar::Currency,
            _ => return None,
        })
    }

    pub fn text_maker(self) -> Helper {
        match self {
            Scalar::Signed => Helper::StrSigned,
            Scalar::Unsigned => Helper::StrUnsigned,
            Scalar::Boolean => Helper::StrBoolean,
            Scalar::Enumeration(_) => Helper::StrEnumeration,
            Scalar::Real(_) => Helper::StrReal,
            Scalar::Currency => Helper::StrCurrency,
        }
    }

    pub fn writer(self, is_iso: bool) -> Helper {
        match self {
            Scalar::Signed => Helper::WriteSigned,
            Scalar::Unsigned => Helper::WriteUnsigned,
            Scalar::Boolean if is_iso => Helper::WriteIsoBoolean,
            Scalar::Boolean => Helper::WriteBoolean,
            Scalar::Enumeration(_) => Helper::WriteEnumeration,
            Scalar::Real(_) if is_iso => Helper::WriteIsoReal,
            Scalar::Real(_) => Helper::WriteReal,
            Scalar::Currency => Helper::WriteCurrency,
        }
    }

    /// A Boolean cannot be read.
    pub fn reader(self, is_iso: bool) -> Option<Helper> {
        Some(match self {
            Scalar::Boolean => return None,
            Scalar::Enumeration(_) => Helper::ReadEnumeration,
            Scalar::Signed if is_iso => Helper::ReadIsoSigned,
            Scalar::Unsigned if is_iso => Helper::ReadIsoUnsigned,
            Scalar::Real(_) | Scalar::Currency if is_iso => Helper::ReadIsoReal,
            Scalar::Signed => Helper::ReadSigned,
            Scalar::Unsigned => Helper::ReadUnsigned,
            Scalar::Real(_) => Helper::ReadReal,
            Scalar::Currency => Helper::ReadCurrency,
        })
    }
}

/// A value to be written, with what follows its colons.
pub struct Formatted {
    pub value: Expr,
    pub width: Option<Expr>,
    pub precision: Option<Expr>,
}

/// What System's helpers take for a real's width and precision when they are left out.
const NO_REAL_WIDTH: i32 = -32767;
const NO_PRECISION: i32 = -1;

impl Formatted {
    pub fn check(cx: &mut Context, syntax: &ast::Expr) -> Formatted {
        let ast::ExprKind::Formatted { value, width, precision } = &syntax.kind else {
            return Formatted { value: cx.evaluated(syntax), width: None, precision: None };
        };
        let (value, width) = (cx.evaluated(value), Some(cx.size_argument(width)));
        let precision = precision.as_deref().map(|precision| cx.size_argument(precision));
        if let Some(precision) = &precision
            && cx.model.real(value.ty).is_none()
            && !value.is_error()
        {
            cx.reporter.error(precision.span, "only a real number takes a precision");
        }
        Formatted { value, width, precision }
    }

    /// The arguments of the `Str...` helper for the value, which `Write...` takes after the file.
    pub fn arguments(self, cx: &mut Context, scalar: Scalar, no_width: i32) -> Vec<Expr> {
        let Formatted { value, width, precision } = self;
        let span = value.span;
        let is_real = matches!(scalar, Scalar::Real(_) | Scalar::Currency);
        let width = width.unwrap_or_else(|| {
            size_constant(cx.model, if is_real { NO_REAL_WIDTH } else { no_width }, span)
        });
        let precision = precision.unwrap_or_else(|| size_constant(cx.model, NO_PRECISION, span));
        match scalar {
            Scalar::Signed | Scalar::Unsigned | Scalar::Boolean => vec![value, width],
            Scalar::Enumeration(enumeration) => {
                vec![cx.cast(value, TypeId::I32), width, member_table(cx.model, enumeration, span)]
            }
            Scalar::Real(kind) => {
                vec![value, width, precision, Expr::integer(kind.into(), TypeId::U8, span)]
            }
            Scalar::Currency => vec![value, width, precision],
        }
    }
}

/// An enumeration's members as one string of System's `TEnumerationMember` entries.
pub fn member_table(model: &Model, enumeration: EnumId, span: Span) -> Expr {
    let mut table = Vec::new();
    for &(name, value) in model[enumeration].members.get().into_iter().flatten() {
        let name = model.text(name).as_bytes();
        let length = u8::try_from(name.len()).unwrap_or(u8::MAX);
        table.extend((value as i32).to_le_bytes());
        table.push(length);
        table.extend(&name[..length.into()]);
    }
    Expr::constant(Constant::Bytes(table.into()), TypeId::ANSI_STRING, span)
}
