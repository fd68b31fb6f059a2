//! Literals and their types.

use model::{CODE_PAGE_UTF8, CodePage, Constant, Expr, Ordinal, Real, RealKind, TypeId};
use pascal_syntax::ModeSwitches;
use pascal_syntax::ast::{Radix, StringPiece};
use source::{Name, Span};

use super::encodings::{LATIN_1, decode, decode_byte};
use crate::context::Context;
use crate::dialect::Dialect;
use crate::reporting::Reporter;

/// The type of an integer constant: the smallest that holds it, signed if that is no larger.
pub fn literal_type(value: i128) -> TypeId {
    let kinds = [1, 2, 4, 8].into_iter().flat_map(|size| [(size, true), (size, false)]);
    let mut fitting =
        kinds.filter(|&(size, signed)| Ordinal::integer(size, signed).contains(value));
    fitting.next().map_or(TypeId::I64, |(size, signed)| TypeId::integer(size.into(), signed))
}

pub fn number(value: i128, span: Span) -> Expr {
    Expr::integer(value, literal_type(value), span)
}

/// Only a decimal literal can be a QWord: the others spell the bits of an Int64.
pub fn integer(value: u64, radix: Radix, span: Span) -> Expr {
    number(if radix == Radix::Decimal { value.into() } else { value.cast_signed().into() }, span)
}

impl Context<'_> {
    /// Gives a literal the type that a variable for it would have.
    pub fn concrete(&mut self, expr: Expr) -> Expr {
        let ty = match (expr.ty, expr.as_constant()) {
            (TypeId::STRING_LITERAL, Some(Constant::Bytes(text))) if text.len() > 255 => {
                match self.has_feature(ModeSwitches::UNICODESTRINGS) {
                    true => TypeId::UNICODE_STRING,
                    false => TypeId::ANSI_STRING,
                }
            }
            (TypeId::STRING_LITERAL, _) => self.dialect().string_type(),
            (TypeId::WIDE_LITERAL, _) => TypeId::UNICODE_STRING,
            (TypeId::NIL, _) => TypeId::POINTER,
            _ => return expr,
        };
        self.coerce(expr, ty)
    }
}

fn narrow_bytes(pieces: &[StringPiece]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for piece in pieces {
        match piece {
            StringPiece::Bytes(text) => bytes.extend_from_slice(text),
            StringPiece::Code { value, .. } => bytes.push(*value as u8),
        }
    }
    bytes
}

/// Once a literal is wide, each code in it is a character, and no longer a byte of one.
fn wide_units(pieces: &[StringPiece], code_page: CodePage) -> Vec<u16> {
    let mut units = Vec::new();
    for piece in pieces {
        match *piece {
            // Rather than lose the letters of a file that is not in the UTF-8 that it claims.
            StringPiece::Bytes(ref bytes)
                if code_page == CODE_PAGE_UTF8 && str::from_utf8(bytes).is_err() =>
            {
                units.extend(decode(bytes, LATIN_1))
            }
            StringPiece::Bytes(ref bytes) => units.extend(decode(bytes, code_page)),
            StringPiece::Code { value, is_wide: false } => {
                units.push(decode_byte(value as u8, code_page))
            }
            StringPiece::Code { value, .. } => match char::from_u32(value) {
                Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
                None => units.push(value as u16),
            },
        }
    }
    units
}

/// A real literal has the least precision allowed if that holds it exactly, else the most.
pub(super) fn real_literal(
    dialect: Dialect,
    reporter: &mut Reporter,
    text: Name,
    span: Span,
) -> Expr {
    let Some(value) = Real::parse(dialect.model.text(text)) else {
        return reporter.invalid(span, "this is not a valid real number");
    };
    let (least, kind) = match dialect.switches.min_real_bits {
        64 => (TypeId::DOUBLE, RealKind::Double),
        _ => (TypeId::SINGLE, RealKind::Single),
    };
    let ty = if value.rounded_to(kind) == value { least } else { dialect.model.widest_real() };
    Expr::constant(Constant::Real(value), ty, span)
}

/// A literal is wide if it has a wide character code, or UTF-8 beyond ASCII in a UTF-8 module.
pub(super) fn string_literal(dialect: Dialect, pieces: &[StringPiece], span: Span) -> Expr {
    let code_page = dialect.source_code_page().unwrap_or(LATIN_1);
    let is_wide = |piece: &StringPiece| match piece {
        StringPiece::Bytes(bytes) => code_page == CODE_PAGE_UTF8 && !bytes.is_ascii(),
        StringPiece::Code { is_wide, .. } => *is_wide,
    };
    let (narrow, wide) = pieces.split_at(pieces.iter().take_while(|it| !is_wide(it)).count());
    let bytes = narrow_bytes(narrow);
    if !wide.is_empty() {
        return match [decode(&bytes, code_page), wide_units(wide, code_page)].concat()[..] {
            [unit] => Expr::integer(unit.into(), TypeId::WIDE_CHAR, span),
            ref units => Expr::constant(Constant::Wide(units.into()), TypeId::WIDE_LITERAL, span),
        };
    }
    match bytes[..] {
        [byte] => Expr::integer(byte.into(), TypeId::CHAR, span),
        _ => Expr::constant(Constant::Bytes(bytes.into()), TypeId::STRING_LITERAL, span),
    }
}
