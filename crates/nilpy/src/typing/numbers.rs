//! An int where a `float` is declared stays an int, as in CPython, and prints as one.
//!
//! It is kept in the spare bits of a NaN. A program that never stores one that way computes
//! with plain doubles: the first conversion is noted, and the program is then checked again
//! with a test for NaN at each operation.

use model::{Comparison, Expr};
use ruff_python_ast::{CmpOp, Operator};

use crate::checker::{Checked, Checker};
use crate::expressions::Value;
use crate::runtime::Native;
use crate::typing::Ty;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Floats {
    #[default]
    Plain,
    /// Code that was checked as if they were plain has to be checked again.
    FoundInt,
    HoldInts,
}

/// The operators that pass a NaN on, each with the function of the unit `NilPython` that then
/// works the result out.
const ON_NAN: [(Operator, Native); 3] = [
    (Operator::Add, Native::AddNumbers),
    (Operator::Sub, Native::SubtractNumbers),
    (Operator::Mult, Native::MultiplyNumbers),
];

impl Checker<'_> {
    pub fn note_int_in_float(&mut self) {
        if self.program.floats == Floats::Plain {
            self.program.floats = Floats::FoundInt;
        }
    }

    pub fn int_as_float(&mut self, int: Value) -> Checked<Value> {
        // Pascal code reads the program's floats as doubles.
        if self.program.is_open {
            return self.mismatch(Ty::Int, Ty::Float);
        }
        self.note_int_in_float();
        self.native(Native::IntegerAsNumber, vec![int])
    }

    pub fn may_hold_int(&self, value: &Value) -> bool {
        value.ty == Ty::Float && self.program.floats == Floats::HoldInts && !value.is_constant()
    }

    /// Whether a repeatable number is an int at run time.
    pub fn holds_int(&mut self, number: &Value) -> Checked<Expr> {
        match number.ty {
            Ty::Float if !number.is_constant() => {
                self.native(Native::HoldsInteger, vec![number.clone()]).map(|test| test.expr)
            }
            ty => Ok(self.boolean(ty != Ty::Float).expr),
        }
    }

    /// A float as the machine computes with it. Any other value stays as it is.
    pub fn plain_float(&mut self, value: Value) -> Checked<Value> {
        if self.may_hold_int(&value) {
            self.native(Native::NumberAsFloat, vec![value])
        } else {
            Ok(value)
        }
    }

    /// A number that is known to be an int.
    pub fn held_int(&mut self, number: Value) -> Checked<Value> {
        match number.ty {
            Ty::Float => self.native(Native::NumberAsInteger, vec![number]),
            _ => Ok(self.promote(number, Ty::Int)),
        }
    }

    /// Arithmetic of which one operand, at least, [may hold an int](Self::may_hold_int).
    pub fn mixed_arithmetic(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (left, right) = self.repeatable_pair(left, right);
        match ON_NAN.iter().find(|(known, _)| *known == operator) {
            Some(&(_, function)) => self.testing_result(operator, function, left, right),
            None => self.testing_operands(operator, left, right),
        }
    }

    /// The same for a comparison, whose other operand is exact as a float.
    pub fn mixed_comparison(
        &mut self,
        operator: Comparison,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (left, right) = (self.promote(left, Ty::Float), self.promote(right, Ty::Float));
        let (left, right) = self.repeatable_pair(left, right);
        let is_unusual = self.either(self.is_nan(&left), self.is_nan(&right));
        let order = self.native(Native::CompareNumbers, vec![left.clone(), right.clone()])?;
        let [unusual, usual] = [(order, self.float(0.0)), (left, right)].map(|(left, right)| {
            Value::new(self.compare_plain(operator, left.expr, right.expr), Ty::Bool)
        });
        Ok(self.choose(is_unusual, unusual, usual))
    }

    fn testing_result(
        &mut self,
        operator: Operator,
        function: Native,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let usual = self.plain_arithmetic(operator, left.clone(), right.clone())?;
        let usual = self.copy(usual);
        let unusual = self.sequence(|this| {
            let (left, right) = (this.as_held(left)?, this.as_held(right)?);
            this.native(function, vec![left, right])
        })?;
        Ok(self.choose(self.is_nan(&usual), unusual, usual))
    }

    fn as_held(&mut self, number: Value) -> Checked<Value> {
        match number.ty {
            Ty::Float => Ok(number),
            _ => self.held_int(number).and_then(|int| self.int_as_float(int)),
        }
    }

    fn testing_operands(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (first, second) = (self.plain_float(left.clone())?, self.plain_float(right.clone())?);
        let mut unusual = self.sequence(|this| this.plain_arithmetic(operator, first, second))?;
        let (first, second) = (self.holds_int(&left)?, self.holds_int(&right)?);
        if first.as_integer() != Some(0) && second.as_integer() != Some(0) {
            let mut are_ints = self.both(first, second);
            let (first, second) = (self.held_int(left.clone())?, self.held_int(right.clone())?);
            if operator == Operator::Pow {
                let (power, zero) = (second.expr.clone(), self.integer(0).expr);
                are_ints =
                    self.both(are_ints, self.compare_plain(Comparison::GreaterEqual, power, zero));
            }
            let whole = self.sequence(|this| {
                let result = this.plain_arithmetic(operator, first, second)?;
                if result.ty == Ty::Int { this.int_as_float(result) } else { Ok(result) }
            })?;
            unusual = self.choose(are_ints, whole, unusual);
        }
        let is_unusual = self.either(self.is_nan(&left), self.is_nan(&right));
        let usual = self.sequence(|this| this.plain_arithmetic(operator, left, right))?;
        Ok(self.choose(is_unusual, unusual, usual))
    }

    /// Whether a repeatable value is a real NaN, or is a tuple with one.
    pub fn has_nan(&mut self, value: Value) -> Checked<Expr> {
        match value.ty {
            Ty::Float => Ok(self.compare(CmpOp::NotEq, value.clone(), value)?.expr),
            Ty::Tuple(_) => self
                .tuple_parts(value)
                .into_iter()
                .try_fold(self.boolean(false).expr, |any, part| {
                    self.has_nan(part).map(|it| self.either(any, it))
                }),
            _ => Ok(self.boolean(false).expr),
        }
    }

    fn is_nan(&self, number: &Value) -> Expr {
        if !self.may_hold_int(number) {
            return self.boolean(false).expr;
        }
        self.compare_plain(Comparison::NotEqual, number.expr.clone(), number.expr.clone())
    }

    /// Calls a function of the unit `NilPython` with floats that are already plain.
    pub fn on_plain_floats(
        &mut self,
        check: impl FnOnce(&mut Self) -> Checked<Value>,
    ) -> Checked<Value> {
        let floats = std::mem::take(&mut self.program.floats);
        let result = check(self);
        self.program.floats = floats;
        result
    }

    /// The sum of no floats.
    pub fn no_number(&mut self) -> Checked<Value> {
        if self.program.is_open { Ok(self.float(0.0)) } else { self.int_as_float(self.integer(0)) }
    }
}
