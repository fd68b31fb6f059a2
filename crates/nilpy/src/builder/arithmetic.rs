//! Arithmetic on ints and plain floats. An int has 64 bits, and raises OverflowError.

use model::{BinaryOp, ExprKind};
use ruff_python_ast::Operator;

use crate::builder::Builder;
use crate::runtime::Native;
use crate::types::{Ty, Value};
use Means::{Call, Machine, Missing};

/// How an operator works on one kind of number.
#[derive(Clone, Copy)]
enum Means {
    Machine(BinaryOp),
    Call(Native),
    Missing,
}

/// On ints, and on floats.
const ARITHMETIC: [(Operator, Means, Means); 12] = [
    (Operator::Add, Machine(BinaryOp::Add), Machine(BinaryOp::Add)),
    (Operator::Sub, Machine(BinaryOp::Subtract), Machine(BinaryOp::Subtract)),
    (Operator::Mult, Machine(BinaryOp::Multiply), Machine(BinaryOp::Multiply)),
    (Operator::Div, Call(Native::DivideIntegers), Call(Native::DivideFloats)),
    (Operator::FloorDiv, Call(Native::FloorDivide), Call(Native::FloorDivideFloats)),
    (Operator::Mod, Call(Native::Modulo), Call(Native::ModuloFloats)),
    (Operator::Pow, Call(Native::PowerOfInteger), Call(Native::PowerOfFloat)),
    (Operator::LShift, Call(Native::ShiftLeft), Missing),
    (Operator::RShift, Call(Native::ShiftRight), Missing),
    (Operator::BitAnd, Machine(BinaryOp::And), Missing),
    (Operator::BitOr, Machine(BinaryOp::Or), Missing),
    (Operator::BitXor, Machine(BinaryOp::Xor), Missing),
];

/// The operator whose method is `__name__`.
pub fn operator_named(name: &str) -> Option<Operator> {
    let mut operators =
        ARITHMETIC.iter().map(|&(operator, ..)| operator).chain([Operator::MatMult]);
    operators.find(|operator| operator.dunder().trim_matches('_') == name)
}

/// `None` where the operation raises, which is then left to run time.
fn fold(operator: Operator, left: i64, right: i64) -> Option<i64> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Sub => left.checked_sub(right),
        Operator::Mult => left.checked_mul(right),
        Operator::Pow => left.checked_pow(right.try_into().ok()?),
        Operator::LShift => left.checked_mul(2i64.checked_pow(right.try_into().ok()?)?),
        Operator::FloorDiv if right > 0 => Some(left.div_euclid(right)),
        _ => None,
    }
}

impl Builder<'_> {
    /// An error is the type of number that lacks the operator. With `wraps`, ints overflow silently
    /// and shifts are the machine's.
    pub fn arithmetic(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        wraps: bool,
    ) -> Result<Value, Ty> {
        let constants = left.as_integer().zip(right.as_integer());
        if let Some(folded) = constants.and_then(|(left, right)| fold(operator, left, right)) {
            return Ok(self.integer(folded));
        }
        let ty = operand_type(operator, &left, &right);
        let mut operands = [self.promote(left, ty), self.promote(right, ty)];
        match means(operator, ty, wraps) {
            Machine(machine) => {
                self.order(&mut operands, false);
                let [left, right] = operands.map(|operand| Box::new(operand.expr));
                let checked = ty == Ty::Int && !is_bitwise(operator) && !wraps;
                Ok(self.node(ExprKind::Binary { operator: machine, left, right, checked }, ty))
            }
            Call(native) => Ok(self.call_native(native, operands.into())),
            Missing => Err(ty),
        }
    }
}

fn is_bitwise(operator: Operator) -> bool {
    matches!(operator, Operator::BitAnd | Operator::BitOr | Operator::BitXor)
}

fn operand_type(operator: Operator, left: &Value, right: &Value) -> Ty {
    let is_reciprocal =
        operator == Operator::Pow && right.as_integer().is_some_and(|power| power < 0);
    match (left.ty, right.ty) {
        (Ty::Bool, Ty::Bool) if is_bitwise(operator) => Ty::Bool,
        (Ty::Float, _) | (_, Ty::Float) => Ty::Float,
        _ if is_reciprocal => Ty::Float,
        _ => Ty::Int,
    }
}

fn means(operator: Operator, ty: Ty, wraps: bool) -> Means {
    match (ARITHMETIC.iter().find(|(known, ..)| *known == operator), operator) {
        (_, Operator::LShift) if wraps => Machine(BinaryOp::ShiftLeft),
        (_, Operator::RShift) if wraps => Machine(BinaryOp::ShiftRight),
        (Some(&(_, _, on_floats)), _) if ty == Ty::Float => on_floats,
        (Some(&(_, on_ints, _)), _) => on_ints,
        (None, _) => Missing,
    }
}
