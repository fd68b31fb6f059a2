//! The operand types for which an operator already has a meaning, and so cannot be overloaded.

use model::{Model, OrdinalKind, StructKind, TypeId, TypeKind};
use pascal_syntax::ast::{BinaryOp, UnaryOp};

bitflags::bitflags! {
    /// The families that a type belongs to.
    #[derive(Clone, Copy)]
    struct Family: u16 {
        const INTEGER = 1;
        const BOOLEAN = 1 << 1;
        const CHARACTER = 1 << 2;
        const ENUM = 1 << 3;
        const REAL = 1 << 4;
        const SET = 1 << 5;
        const STRING = 1 << 6;
        const POINTER = 1 << 7;
        const CHAR_POINTER = 1 << 8;
        const CHAR_ARRAY = 1 << 9;
        const INSTANCE = 1 << 10;
        const PROCEDURE = 1 << 11;
        const DYN_ARRAY = 1 << 12;

        const ORDINAL = Self::INTEGER.bits() | Self::BOOLEAN.bits() | Self::CHARACTER.bits();
        const SCALAR = Self::ORDINAL.bits() | Self::REAL.bits();
        const NUMBER = Self::INTEGER.bits() | Self::REAL.bits();
        const TEXT = Self::CHARACTER.bits() | Self::STRING.bits()
            | Self::CHAR_POINTER.bits() | Self::CHAR_ARRAY.bits();
    }
}

use BinaryOp::*;

const EQUALITY: &[BinaryOp] = &[Equal, NotEqual];
const ORDER: &[BinaryOp] = &[Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual];
const SUMS: &[BinaryOp] = &[Add, Subtract];
const WHOLE: &[BinaryOp] =
    &[Add, Subtract, Multiply, IntDivide, Modulo, And, Or, Xor, ShiftLeft, ShiftRight];

/// Left operand, operators, right operand.
const RESERVED: &[(Family, &[BinaryOp], Family)] = &[
    (Family::SCALAR, ORDER, Family::SCALAR.union(Family::TEXT)),
    (Family::NUMBER, &[Add, Subtract, Multiply, Divide], Family::NUMBER),
    (Family::INTEGER.union(Family::ENUM), WHOLE, Family::INTEGER),
    (Family::INTEGER, &[Add], Family::POINTER),
    (Family::BOOLEAN, &[And, Or, Xor], Family::BOOLEAN),
    (Family::ENUM, ORDER, Family::ENUM.union(Family::INTEGER)),
    (Family::ENUM, SUMS, Family::ENUM),
    (Family::ORDINAL.union(Family::ENUM), &[In], Family::SET),
    (Family::SET, &[Add, Subtract, Multiply, SymmetricDifference], Family::SET),
    (Family::SET, ORDER, Family::SET),
    (Family::SET, &[Add], Family::ORDINAL.union(Family::ENUM)),
    (Family::TEXT, ORDER, Family::TEXT),
    (Family::TEXT, &[Add], Family::TEXT),
    (Family::POINTER.union(Family::CHAR_ARRAY), SUMS, Family::INTEGER),
    (Family::POINTER, ORDER, Family::POINTER),
    (Family::POINTER, &[Subtract], Family::POINTER),
    (Family::POINTER.union(Family::INSTANCE), EQUALITY, Family::POINTER.union(Family::INSTANCE)),
    (Family::PROCEDURE, EQUALITY, Family::POINTER.union(Family::PROCEDURE)),
    (Family::DYN_ARRAY, EQUALITY, Family::DYN_ARRAY),
];

fn family(model: &Model, ty: TypeId) -> Family {
    let is_character = |part: Option<TypeId>| part.is_some_and(|part| model.is_character(part));
    match model.kind(ty) {
        TypeKind::Ordinal(ordinal) => match ordinal.kind {
            OrdinalKind::Integer => Family::INTEGER,
            OrdinalKind::Boolean | OrdinalKind::CBoolean => Family::BOOLEAN,
            OrdinalKind::Char | OrdinalKind::WideChar => Family::CHARACTER,
            OrdinalKind::Enum(_) => Family::ENUM,
        },
        TypeKind::Real(_) => Family::REAL,
        TypeKind::Set(_) => Family::SET,
        TypeKind::String(_) => Family::STRING,
        TypeKind::Pointer(_) if is_character(model.pointee(ty)) => {
            Family::POINTER | Family::CHAR_POINTER
        }
        TypeKind::Pointer(_) => Family::POINTER,
        TypeKind::DynArray(_) => Family::DYN_ARRAY,
        TypeKind::Procedure(_) => Family::PROCEDURE,
        TypeKind::Struct(structure) => match structure.kind {
            StructKind::Class | StructKind::Interface { .. } => Family::INSTANCE,
            _ => Family::empty(),
        },
        _ if is_character(model.element(ty)) => Family::CHAR_ARRAY,
        _ => Family::empty(),
    }
}

/// `joins_arrays` tells whether the mode gives `+` a meaning for dynamic arrays.
pub fn is_reserved_binary(
    model: &Model,
    operator: BinaryOp,
    [left, right]: [TypeId; 2],
    joins_arrays: bool,
) -> bool {
    let (left, right) = (family(model, left), family(model, right));
    let is_join = operator == Add && joins_arrays && left.contains(Family::DYN_ARRAY);
    is_join
        || RESERVED.iter().any(|(lefts, operators, rights)| {
            lefts.intersects(left) && rights.intersects(right) && operators.contains(&operator)
        })
}

/// Inc and Dec count as signs.
pub fn is_reserved_unary(model: &Model, operator: UnaryOp, operand: TypeId) -> bool {
    let reserved = match operator {
        UnaryOp::Not => Family::ORDINAL,
        UnaryOp::Plus | UnaryOp::Negate => Family::SCALAR | Family::ENUM,
    };
    reserved.intersects(family(model, operand))
}
