//! Arithmetic on ints and plain floats. An int is a word that is either small or stands for a large
//! one, as `runtime/nilpython/large_store.inc` explains.

use model::{BinaryOp, Callee, Comparison, Conversion, Expr, ExprKind};
use ruff_python_ast::Operator;

use self::Means::{Call, Machine, Missing};
use crate::builder::{Builder, compare_plain};
use crate::runtime::Native;
use crate::types::{Ty, Value};

/// The ints that are their own words.
pub const SMALL: std::ops::Range<i64> = -(1 << 61)..1 << 61;

/// How an operator works on one kind of number.
#[derive(Clone, Copy)]
enum Means {
    Machine(BinaryOp),
    Call(Native),
    Missing,
}

/// On ints, on words that wrap, and on floats.
#[rustfmt::skip]
const ARITHMETIC: [(Operator, Native, Option<BinaryOp>, Means); 12] = [
    (Operator::Add, Native::AddIntegers, Some(BinaryOp::Add), Machine(BinaryOp::Add)),
    (Operator::Sub, Native::SubtractIntegers, Some(BinaryOp::Subtract), Machine(BinaryOp::Subtract)),
    (Operator::Mult, Native::MultiplyIntegers, Some(BinaryOp::Multiply), Machine(BinaryOp::Multiply)),
    (Operator::Div, Native::DivideIntegers, None, Call(Native::DivideFloats)),
    (Operator::FloorDiv, Native::FloorDivide, None, Call(Native::FloorDivideFloats)),
    (Operator::Mod, Native::Modulo, None, Call(Native::ModuloFloats)),
    (Operator::Pow, Native::PowerOfInteger, None, Call(Native::PowerOfFloat)),
    (Operator::LShift, Native::ShiftLeft, Some(BinaryOp::ShiftLeft), Missing),
    (Operator::RShift, Native::ShiftRight, Some(BinaryOp::ShiftRight), Missing),
    (Operator::BitAnd, Native::AndIntegers, Some(BinaryOp::And), Missing),
    (Operator::BitOr, Native::OrIntegers, Some(BinaryOp::Or), Missing),
    (Operator::BitXor, Native::XorIntegers, Some(BinaryOp::Xor), Missing),
];

/// The operator whose method is `__name__`.
pub fn operator_named(name: &str) -> Option<Operator> {
    let mut operators =
        ARITHMETIC.iter().map(|&(operator, ..)| operator).chain([Operator::MatMult]);
    operators.find(|operator| operator.dunder().trim_matches('_') == name)
}

/// `None` where the operation raises or its result is too large, which is then left to run time.
pub fn fold(operator: Operator, left: i128, right: i128) -> Option<i128> {
    match operator {
        Operator::Add => left.checked_add(right),
        Operator::Sub => left.checked_sub(right),
        Operator::Mult => left.checked_mul(right),
        Operator::Pow => left.checked_pow(right.try_into().ok()?),
        Operator::LShift => left.checked_mul(2i128.checked_pow(right.try_into().ok()?)?),
        Operator::FloorDiv if right > 0 => Some(left.div_euclid(right)),
        _ => None,
    }
}

pub fn small_integer(value: i128) -> Option<i64> {
    i64::try_from(value).ok().filter(|it| SMALL.contains(it))
}

impl Builder<'_> {
    /// An error is the type of number that lacks the operator. With `wraps`, ints are the machine's
    /// words.
    pub fn arithmetic(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
        wraps: bool,
    ) -> Result<Value, Ty> {
        let constants = left.as_integer().zip(right.as_integer());
        let folded = constants.and_then(|(left, right)| fold(operator, left.into(), right.into()));
        if let Some(folded) = folded.and_then(small_integer) {
            return Ok(self.integer(folded));
        }
        let ty = operand_type(operator, &left, &right);
        let (left, right) = (self.promote(left, ty), self.promote(right, ty));
        let Some(&(_, on_ints, on_words, on_floats)) =
            ARITHMETIC.iter().find(|it| it.0 == operator)
        else {
            return Err(ty);
        };
        let means = match on_words {
            _ if ty == Ty::Float => on_floats,
            Some(machine) if wraps || ty == Ty::Bool => Machine(machine),
            _ => return Ok(self.on_integers(on_ints, left, right)),
        };
        match means {
            Machine(machine) => Ok(self.on_machine(machine, left, right)),
            Call(native) => Ok(self.call_native(native, vec![left, right])),
            Missing => Err(ty),
        }
    }

    fn on_machine(&mut self, operator: BinaryOp, left: Value, right: Value) -> Value {
        self.sequence(|this| {
            let (left, right) = this.ordered_pair(left, right);
            let (ty, left, right) = (left.ty, Box::new(left.expr), Box::new(right.expr));
            this.node(ExprKind::Binary { operator, left, right, checked: false }, ty)
        })
    }

    fn on_integers(&mut self, native: Native, left: Value, right: Value) -> Value {
        match (native, right.as_integer()) {
            (Native::AndIntegers, Some(0..)) => self.masked(left, right),
            (Native::Modulo, Some(divisor @ 1..)) if divisor.count_ones() == 1 => {
                self.masked(left, self.integer(divisor - 1))
            }
            (Native::PowerOfInteger, Some(2)) => self.sequence(|this| {
                let base = this.repeatable(left);
                this.call_native(Native::MultiplyIntegers, vec![base.clone(), base])
            }),
            (Native::SubtractIntegers, _)
                if self.is_small(&left.expr) || self.is_small(&right.expr) =>
            {
                self.call_native(Native::SubtractWithSmall, vec![left, right])
            }
            _ => self.call_native(native, vec![left, right]),
        }
    }

    fn masked(&mut self, value: Value, mask: Value) -> Value {
        let bits = self.low_bits(value);
        self.on_machine(BinaryOp::And, bits, mask)
    }

    /// The lowest 64 bits of an int. Those of a sum or a product need only those of its operands.
    pub fn low_bits(&mut self, value: Value) -> Value {
        if self.is_small(&value.expr) {
            return value;
        }
        let wrapping = ARITHMETIC.iter().filter_map(|it| Some((it.1, it.2?)));
        let wrapping = wrapping.chain([(Native::SubtractWithSmall, BinaryOp::Subtract)]);
        for (native, machine) in wrapping.filter(|it| it.1 != BinaryOp::ShiftRight) {
            let Some((before, operands)) = self.operands_of(&value, native) else { continue };
            let Ok([left, right]) = <[Value; 2]>::try_from(operands) else { continue };
            if machine != BinaryOp::ShiftLeft || matches!(right.as_integer(), Some(0..64)) {
                let (left, right) = (self.low_bits(left), self.low_bits(right));
                return self.on_machine(machine, left, right).after(before);
            }
        }
        self.word_in(&value).unwrap_or_else(|| self.call_native(Native::LowBits, vec![value]))
    }

    /// The word that an int has just been made of.
    pub fn word_in(&self, value: &Value) -> Option<Value> {
        let (before, mut operands) = self.operands_of(value, Native::IntegerOfWord)?;
        operands.pop().map(|word| word.after(before))
    }

    /// What comes before a call of a function of ints, and its operands.
    pub fn operands_of(
        &self,
        value: &Value,
        native: Native,
    ) -> Option<(Vec<model::Stmt>, Vec<Value>)> {
        let (before, last) = match &value.expr.kind {
            ExprKind::Sequence(before, last) => (&before[..], &**last),
            _ => (&[][..], &value.expr),
        };
        let ExprKind::Call(call) = &last.kind else { return None };
        let is_it = matches!(call.callee, Callee::Direct(it) if it == self.runtime.routine(native));
        let operands = call.arguments.iter().map(|it| Value::new(it.clone(), Ty::Int));
        (is_it && value.ty == Ty::Int).then(|| (before.to_vec(), operands.collect()))
    }

    /// Whether an int is sure to be small.
    pub fn is_small(&self, int: &Expr) -> bool {
        match &int.kind {
            ExprKind::Sequence(_, last) => self.is_small(last),
            ExprKind::Convert(Conversion::Ordinal { .. }, narrow) => {
                self.model.size_of(narrow.ty) < 8
            }
            ExprKind::Binary { operator: BinaryOp::And, right, .. } => {
                matches!(right.as_integer().and_then(small_integer), Some(0..))
            }
            ExprKind::Call(call) => {
                matches!(call.callee, Callee::Direct(it) if self.layout.counts(it))
            }
            _ => int.as_integer().and_then(small_integer).is_some(),
        }
    }

    /// A large int compares rightly with a small one as it is.
    pub(super) fn compare_integers(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Expr {
        if self.is_small(&left.expr) || self.is_small(&right.expr) {
            return self.compare_words(operator, left, right).expr;
        }
        let (native, is_opposite) = match operator {
            Comparison::Less => (Native::IsLess, false),
            Comparison::GreaterEqual => (Native::IsLess, true),
            Comparison::Greater => (Native::IsGreater, false),
            Comparison::LessEqual => (Native::IsGreater, true),
            Comparison::Equal => (Native::IsEqual, false),
            Comparison::NotEqual => (Native::IsEqual, true),
        };
        let holds = self.call_native(native, vec![left, right]).expr;
        if is_opposite { self.not(holds) } else { holds }
    }

    pub fn compare_words(&mut self, operator: Comparison, left: Value, right: Value) -> Value {
        self.sequence(|this| {
            let (left, right) = this.ordered_pair(left, right);
            Value::new(compare_plain(operator, left.expr, right.expr), Ty::Bool)
        })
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
