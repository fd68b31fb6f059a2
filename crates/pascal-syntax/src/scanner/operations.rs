//! The values in a `{$if}` expression, and the operations on them.

use std::cmp::Ordering;

use crate::Answer;
use crate::ast::BinaryOp;

pub type Outcome = Result<Answer, String>;

const MISFIT: &str = "the operands in this condition do not fit their operator";

/// The value of a macro whose text is a number or a truth value.
pub fn literal(text: &str) -> Option<Answer> {
    text.to_ascii_lowercase().parse().ok().map(Answer::Boolean).or_else(|| number(text))
}

pub fn number(text: &str) -> Option<Answer> {
    let integer = |digits, radix| i128::from_str_radix(digits, radix).ok().map(Answer::Integer);
    match text.as_bytes().first()? {
        b'$' => integer(&text[1..], 16),
        b'%' => integer(&text[1..], 2),
        b'&' => integer(&text[1..], 8),
        b'0'..=b'9' | b'-' => integer(text, 10).or_else(|| text.parse().ok().map(Answer::Real)),
        _ => None,
    }
}

/// 0 and 1 also count as truth values.
pub fn truth(value: &Answer) -> Result<bool, String> {
    match *value {
        Answer::Boolean(value) => Ok(value),
        Answer::Integer(value @ 0..=1) => Ok(value == 1),
        _ => Err("this condition is neither true nor false".into()),
    }
}

pub fn ordinal(value: Answer) -> Answer {
    match value {
        Answer::Boolean(truth) => Answer::Integer(truth.into()),
        Answer::String(text) if text.len() == 1 => Answer::Integer(text[0].into()),
        _ => value,
    }
}

pub fn not(value: Answer) -> Outcome {
    match (truth(&value), value) {
        (Ok(truth), _) => Ok(Answer::Boolean(!truth)),
        (_, Answer::Integer(bits)) => Ok(Answer::Integer(!bits)),
        (Err(message), _) => Err(message),
    }
}

pub fn apply(op: BinaryOp, left: Answer, right: Answer) -> Outcome {
    let compared = |holds: fn(Ordering) -> bool| order(&left, &right).map(holds);
    let logical =
        |holds: fn(bool, bool) -> bool| Some(holds(truth(&left).ok()?, truth(&right).ok()?));
    let truth = match (op, &left, &right) {
        (BinaryOp::Equal, ..) => compared(Ordering::is_eq),
        (BinaryOp::NotEqual, ..) => compared(Ordering::is_ne),
        (BinaryOp::Less, ..) => compared(Ordering::is_lt),
        (BinaryOp::LessEqual, ..) => compared(Ordering::is_le),
        (BinaryOp::Greater, ..) => compared(Ordering::is_gt),
        (BinaryOp::GreaterEqual, ..) => compared(Ordering::is_ge),
        (BinaryOp::In, Answer::Integer(element), Answer::Set(set)) => Some(set.contains(element)),
        (BinaryOp::Add, Answer::String(a), Answer::String(b)) => {
            return Ok(Answer::String([&a[..], b].concat()));
        }
        (_, &Answer::Integer(a), &Answer::Integer(b)) if op != BinaryOp::Divide => {
            let value = integer_operation(op, a, b).map(Answer::Integer);
            return value.ok_or_else(|| "this condition overflows or divides by zero".into());
        }
        (BinaryOp::And, ..) => logical(|a, b| a && b),
        (BinaryOp::Or, ..) => logical(|a, b| a || b),
        (BinaryOp::Xor, ..) => logical(|a, b| a != b),
        _ => return real_operation(op, &left, &right).map(Answer::Real).ok_or(MISFIT.into()),
    };
    truth.map(Answer::Boolean).ok_or(MISFIT.into())
}

fn order(left: &Answer, right: &Answer) -> Option<Ordering> {
    match (left, right) {
        (Answer::Integer(a), Answer::Integer(b)) => Some(a.cmp(b)),
        (Answer::String(a), Answer::String(b)) => Some(a.cmp(b)),
        (Answer::Boolean(_), _) | (_, Answer::Boolean(_)) => {
            Some(truth(left).ok()?.cmp(&truth(right).ok()?))
        }
        _ => real(left)?.partial_cmp(&real(right)?),
    }
}

fn real(value: &Answer) -> Option<f64> {
    match *value {
        Answer::Integer(value) => Some(value as f64),
        Answer::Real(value) => Some(value),
        _ => None,
    }
}

fn integer_operation(op: BinaryOp, a: i128, b: i128) -> Option<i128> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::IntDivide => a.checked_div(b),
        BinaryOp::Modulo => a.checked_rem(b),
        BinaryOp::And => Some(a & b),
        BinaryOp::Or => Some(a | b),
        BinaryOp::Xor => Some(a ^ b),
        BinaryOp::ShiftLeft => a.checked_shl(b.try_into().ok()?),
        BinaryOp::ShiftRight => a.checked_shr(b.try_into().ok()?),
        _ => None,
    }
}

fn real_operation(op: BinaryOp, left: &Answer, right: &Answer) -> Option<f64> {
    let (a, b) = (real(left)?, real(right)?);
    match op {
        BinaryOp::Add => Some(a + b),
        BinaryOp::Subtract => Some(a - b),
        BinaryOp::Multiply => Some(a * b),
        BinaryOp::Divide => Some(a / b),
        _ => None,
    }
}
