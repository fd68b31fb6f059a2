//! Constants, as scalars or in read-only data.

use ir::{Type, Value};
use model::{Constant, Derived, Expr, Real};

use crate::coder::Coder;
use crate::coder::memory::Place;
use crate::data;
use crate::representation::is_short_string;

pub(crate) fn scalar(out: &mut Coder, value: &Constant, expr: &Expr) -> Value {
    let ty = out.scalar_type(expr.ty);
    match value {
        Constant::Integer(value) if ty.is_float() => real(out, Real::from_integer(*value), ty),
        Constant::Integer(value) => out.ir.int(ty, *value as i64),
        Constant::Real(value) if ty.is_float() => real(out, *value, ty),
        Constant::Real(_) => out.unsupported("a real constant of this type", expr.ty),
        Constant::Set(members) => {
            let bytes = out.model.set(expr.ty).map(|set| members.bytes(set)).unwrap_or_default();
            out.ir.int(ty, bytes.iter().rev().fold(0, |bits, byte| bits << 8 | i64::from(*byte)))
        }
        Constant::Bytes(_) | Constant::Wide(_) => match data::text_literal(out.emitter, expr) {
            Some((symbol, offset)) => {
                let literal = out.ir.symbol(symbol);
                out.ir.offset(literal, offset)
            }
            None => out.ir.null(),
        },
    }
}

pub(crate) fn real(out: &mut Coder, value: Real, ty: Type) -> Value {
    let bits = match ty {
        Type::F32 => value.single_bits().into(),
        Type::F64 => value.double_bits().into(),
        _ => value.extended_bits(),
    };
    out.ir.float(ty, bits)
}

pub(crate) fn in_memory(out: &mut Coder, value: &Constant, expr: &Expr) -> Place {
    match value {
        // Nothing reads past a short string's length.
        Constant::Bytes(text) if is_short_string(out.model, expr.ty) => {
            let length = (out.model.size_of(expr.ty) - 1).min(text.len() as u64) as u8;
            let ty = out.model.derive(Derived::ShortString(length));
            literal(out, &Expr { ty, ..expr.clone() })
        }
        _ => literal(out, expr),
    }
}

pub(crate) fn literal(out: &mut Coder, expr: &Expr) -> Place {
    let symbol = data::literal(out.emitter, expr);
    Place::local(out.ir.symbol(symbol), out.model.align_of(expr.ty))
}
