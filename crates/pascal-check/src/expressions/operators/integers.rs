//! Integer arithmetic. Operands widen to the machine's word, or to 64 bits; constants fold
//! exactly, and the result has the type of a literal.

use model::{BinaryOp as Machine, Expr, ExprKind, Model, Ordinal, TypeId};
use pascal_syntax::ast::{BinaryOp, UnaryOp};
use pascal_syntax::{ModeSwitches, Switch};
use source::Span;

use super::{Attempt, Operation, arithmetic, compare};
use crate::context::Context;
use crate::dialect::Dialect;
use crate::expressions::literals::number;
use crate::expressions::nodes::ordinal_as;
use crate::reporting::Reporter;

/// What decides the type in which an operand takes part.
#[derive(Clone, Copy)]
struct Shape {
    size: u64,
    is_signed: bool,
    /// Also true of a subrange such as `0..1000`.
    is_stored_signed: bool,
    /// Unsigned, or a constant that is not negative.
    is_natural: bool,
}

impl Shape {
    fn is(self, size: u64, is_signed: bool) -> bool {
        (self.size, self.is_signed) == (size, is_signed)
    }

    fn is_stored_as(self, size: u64, is_signed: bool) -> bool {
        (self.size, self.is_stored_signed) == (size, is_signed)
    }
}

fn machine_operator(op: BinaryOp) -> Option<Machine> {
    Some(match op {
        BinaryOp::Add => Machine::Add,
        BinaryOp::Subtract => Machine::Subtract,
        BinaryOp::Multiply => Machine::Multiply,
        BinaryOp::IntDivide => Machine::Divide,
        BinaryOp::Modulo => Machine::Remainder,
        BinaryOp::And => Machine::And,
        BinaryOp::Or => Machine::Or,
        BinaryOp::Xor => Machine::Xor,
        BinaryOp::ShiftLeft => Machine::ShiftLeft,
        BinaryOp::ShiftRight => Machine::ShiftRight,
        _ => return None,
    })
}

impl Context<'_> {
    pub(super) fn integer_operation(&mut self, operation: Operation) -> Attempt {
        if !(self.model.is_integer(operation.left.ty) && self.model.is_integer(operation.right.ty))
        {
            return operation.refuse();
        }
        let (a, b) =
            (shape_of(self.model, &operation.left), shape_of(self.model, &operation.right));
        if let Some(test) = operation.comparison() {
            let Operation { left, right, span, .. } = operation;
            if left.as_integer().is_some() && right.as_integer().is_some() {
                return Ok(compare(test, left, right, span));
            }
            let ty = comparison_type(a, b);
            return Ok(compare(
                test,
                self.taking_part(left, ty),
                self.taking_part(right, ty),
                span,
            ));
        }
        let Some(operator) = machine_operator(operation.op) else { return operation.refuse() };
        let Operation { left, right, span, .. } = operation;
        if matches!(operator, Machine::Divide | Machine::Remainder) && right.as_integer() == Some(0)
        {
            return Ok(self.reporter.invalid(span, "division by zero"));
        }
        let ty = operation_type(self.model, operator, a, b);
        if let (Some(x), Some(y)) = (left.as_integer(), right.as_integer()) {
            return Ok(fold_integers(
                self.dialect(),
                &mut self.reporter,
                operator,
                x,
                y,
                ty == TypeId::U64 && (a.is(8, false) || b.is(8, false)),
                span,
            ));
        }
        // Overloads can tell that `X div 1` has the type of X.
        if operator == Machine::Divide && right.as_integer() == Some(1) {
            let own = left.ty;
            return Ok(left.converted(model::Conversion::Ordinal { checked: false }, own));
        }
        let [left, right] = [left, right].map(|side| match operator {
            Machine::And | Machine::ShiftLeft | Machine::ShiftRight => {
                ordinal_as(self.model, side, ty)
            }
            _ => self.taking_part(side, ty),
        });
        if operator == Machine::Remainder && self.has_feature(ModeSwitches::ISOMOD) {
            return Ok(self.floored_remainder(left, right, span));
        }
        Ok(arithmetic(operator, left, right, self.has_switch(Switch::OVERFLOW_CHECKS), span))
    }

    /// No type holds both a QWord and a negative number, so under `{$R+}` one is checked.
    fn taking_part(&mut self, value: Expr, ty: TypeId) -> Expr {
        match value.as_integer() {
            None if self.has_switch(Switch::RANGE_CHECKS) => self.coerce(value, ty),
            _ => ordinal_as(self.model, value, ty),
        }
    }

    /// ISO Pascal's `mod` is never negative, and a negative divisor fails as zero does.
    fn floored_remainder(&mut self, left: Expr, right: Expr, span: Span) -> Expr {
        let mut before = Vec::new();
        let (ty, right) = (right.ty, self.stable_value(right, &mut before));
        let is_positive =
            compare(model::Comparison::Greater, right.clone(), Expr::integer(0, ty, span), span);
        let divisor = arithmetic(
            Machine::Multiply,
            right,
            ordinal_as(self.model, is_positive, ty),
            false,
            span,
        );
        let truncated = arithmetic(Machine::Remainder, left, divisor.clone(), false, span);
        let raised = arithmetic(Machine::Add, truncated, divisor.clone(), false, span);
        crate::expressions::after(
            before,
            arithmetic(Machine::Remainder, raised, divisor, false, span),
        )
    }

    pub(super) fn integer_unary(&mut self, op: UnaryOp, value: Expr) -> Expr {
        let (shape, span) = (shape_of(self.model, &value), value.span);
        let word = self.model.target.pointer_size;
        let signed = if shape.is(word, false) {
            TypeId::I64
        } else {
            TypeId::integer(shape.size.max(word), true)
        };
        let (operator, ty) = match (op, value.as_integer()) {
            (UnaryOp::Plus, None) if shape.size < word => {
                return ordinal_as(self.model, value, signed);
            }
            (UnaryOp::Plus, _) => return value,
            (UnaryOp::Negate, Some(constant)) => {
                return number(Ordinal::integer(8, true).wrap(-constant), span);
            }
            (UnaryOp::Not, Some(constant)) if shape.is(8, false) => {
                return Expr::integer((!(constant as u64)).into(), TypeId::U64, span);
            }
            (UnaryOp::Not, Some(constant)) if shape.is(word, false) => {
                return Expr::integer((!(constant as u32)).into(), TypeId::U32, span);
            }
            (UnaryOp::Not, Some(constant)) => return Expr::integer(!constant, signed, span),
            (UnaryOp::Negate, None) => (model::UnaryOp::Negate, signed),
            (UnaryOp::Not, None) => {
                (model::UnaryOp::Not, TypeId::integer(shape.size, shape.is_signed))
            }
        };
        let checked = op == UnaryOp::Negate && self.has_switch(Switch::OVERFLOW_CHECKS);
        self.taking_part(value, ty).wrap(ty, |operand| ExprKind::Unary {
            operator,
            operand,
            checked,
        })
    }
}

fn shape_of(model: &Model, value: &Expr) -> Shape {
    let ordinal = model.ordinal(value.ty).unwrap_or(Ordinal::integer(8, true));
    let is_natural = value.as_integer().map_or(!ordinal.is_signed(), |constant| constant >= 0);
    let (is_signed, is_stored_signed) = (ordinal.is_signed(), ordinal.is_stored_signed());
    Shape { size: ordinal.size.into(), is_signed, is_stored_signed, is_natural }
}

/// The smallest type that holds both operands. None holds a QWord and a signed type: fpc then
/// takes the larger, or Int64.
fn comparison_type(a: Shape, b: Shape) -> TypeId {
    let size = a.size.max(b.size);
    let is_covered = |shape: Shape| shape.is_signed || shape.size < size;
    match () {
        _ if a.is_natural && b.is_natural => TypeId::integer(size, false),
        _ if size == 8 => TypeId::integer(8, a.is_stored_as(8, true) || b.is_stored_as(8, true)),
        _ if is_covered(a) && is_covered(b) => TypeId::integer(size, true),
        _ => TypeId::integer((size * 2).min(8), true),
    }
}

fn operation_type(model: &Model, operator: Machine, a: Shape, b: Shape) -> TypeId {
    let word = model.target.pointer_size;
    let either = |size, is_signed| a.is(size, is_signed) || b.is(size, is_signed);
    let stored = |size, signed| a.is_stored_as(size, signed) || b.is_stored_as(size, signed);
    let (size, are_natural) = (a.size.max(b.size), a.is_natural && b.is_natural);
    match operator {
        Machine::ShiftLeft | Machine::ShiftRight => TypeId::integer(a.size.max(4), a.is_signed),
        Machine::And if size >= 4 && either(size, false) => TypeId::integer(size, false),
        Machine::And if size < 4 && a.is_signed != b.is_signed && either(size, false) => {
            TypeId::integer(size * 2, true)
        }
        Machine::And => TypeId::integer(size, a.is_signed || b.is_signed),
        Machine::Or | Machine::Xor if a.is_signed == b.is_signed && size < 8 => {
            TypeId::integer(size, a.is_signed)
        }
        Machine::Divide | Machine::Remainder if size >= word && either(size, false) => {
            match are_natural {
                true => TypeId::integer(size, false),
                false => TypeId::I64,
            }
        }
        Machine::Divide | Machine::Remainder => TypeId::integer(size.max(word), true),
        _ if size == 8 => TypeId::integer(8, stored(8, true)),
        // With 32-bit words, LongWord meets a negative number or a subtraction in 64 bits.
        _ if stored(word, false) && (!are_natural || operator == Machine::Subtract) => TypeId::I64,
        _ if stored(word, false) => TypeId::integer(word, false),
        _ => TypeId::integer(word, a.is_signed || b.is_signed || operator == Machine::Subtract),
    }
}

fn fold_integers(
    dialect: Dialect,
    reporter: &mut Reporter,
    operator: Machine,
    x: i128,
    y: i128,
    is_unsigned: bool,
    span: Span,
) -> Expr {
    let wrap = |value| Ordinal::integer(8, !is_unsigned).wrap(value);
    let exact = match operator {
        Machine::Add => x + y,
        Machine::Subtract => x - y,
        Machine::Multiply => x.saturating_mul(y),
        Machine::Divide => x / y,
        Machine::Remainder if dialect.has_feature(ModeSwitches::ISOMOD) => x.rem_euclid(y),
        Machine::Remainder => x % y,
        Machine::And => x & y,
        Machine::Or => wrap(x | y),
        Machine::Xor => wrap(x ^ y),
        Machine::ShiftLeft => wrap(x << (y & 63)),
        Machine::ShiftRight => wrap((x as u64 >> (y & 63)).into()),
    };
    if (i64::MIN.into()..=u64::MAX.into()).contains(&exact) {
        return number(exact, span);
    }
    reporter.invalid(span, "the constant expression overflows 64 bits")
}
