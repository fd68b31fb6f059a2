//! Arithmetic on floats that may hold ints, as [`Floats`](crate::builder::Floats) describes.

use model::{Comparison, Expr};
use ruff_python_ast::{CmpOp, Operator};

use crate::builder::{both, compare_plain, either};
use crate::checker::Checker;
use crate::errors::Checked;
use crate::runtime::Native;
use crate::types::{Ty, Value};

/// The operators that pass a NaN on, each with the function of the unit `NilPython` that then
/// works the result out.
const ON_NAN: [(Operator, Native); 3] = [
    (Operator::Add, Native::AddNumbers),
    (Operator::Sub, Native::SubtractNumbers),
    (Operator::Mult, Native::MultiplyNumbers),
];

impl Checker<'_> {
    pub fn int_as_float(&mut self, int: Value) -> Checked<Value> {
        // Pascal code reads the program's floats as doubles.
        if self.program.is_open {
            return self.mismatch(Ty::Int, Ty::Float);
        }
        self.code.note_int_in_float();
        Ok(self.code.native(Native::IntegerAsNumber, vec![int]))
    }

    /// Arithmetic of which one operand, at least, may hold an int.
    pub fn mixed_arithmetic(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (left, right) = self.code.repeatable_pair(left, right);
        match ON_NAN.iter().find(|(known, _)| *known == operator) {
            Some(&(_, function)) => self.testing_result(operator, function, left, right),
            None => self.testing_operands(operator, left, right),
        }
    }

    fn testing_result(
        &mut self,
        operator: Operator,
        function: Native,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let usual = self.plain_arithmetic(operator, left.clone(), right.clone())?;
        let usual = self.code.copy(usual);
        let unusual = self.sequence(|this| {
            let (left, right) = (this.as_held(left)?, this.as_held(right)?);
            Ok(this.code.native(function, vec![left, right]))
        })?;
        Ok(self.code.choose(self.code.is_nan(&usual), unusual, usual))
    }

    fn as_held(&mut self, number: Value) -> Checked<Value> {
        match number.ty {
            Ty::Float => Ok(number),
            _ => {
                let int = self.code.held_int(number);
                self.int_as_float(int)
            }
        }
    }

    fn testing_operands(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Checked<Value> {
        let (first, second) =
            (self.code.plain_float(left.clone()), self.code.plain_float(right.clone()));
        let mut unusual = self.sequence(|this| this.plain_arithmetic(operator, first, second))?;
        let (first, second) = (self.code.holds_int(&left), self.code.holds_int(&right));
        if first.as_integer() != Some(0) && second.as_integer() != Some(0) {
            let mut are_ints = both(first, second);
            let (first, second) =
                (self.code.held_int(left.clone()), self.code.held_int(right.clone()));
            if operator == Operator::Pow {
                let (power, zero) = (second.expr.clone(), self.code.integer(0).expr);
                are_ints = both(are_ints, compare_plain(Comparison::GreaterEqual, power, zero));
            }
            let whole = self.sequence(|this| {
                let result = this.plain_arithmetic(operator, first, second)?;
                if result.ty == Ty::Int { this.int_as_float(result) } else { Ok(result) }
            })?;
            unusual = self.code.choose(are_ints, whole, unusual);
        }
        let is_unusual = either(self.code.is_nan(&left), self.code.is_nan(&right));
        let usual = self.sequence(|this| this.plain_arithmetic(operator, left, right))?;
        Ok(self.code.choose(is_unusual, unusual, usual))
    }

    /// Whether a repeatable value is a real NaN, or is a tuple with one.
    pub fn has_nan(&mut self, value: Value) -> Checked<Expr> {
        match value.ty {
            Ty::Float => Ok(self.compare(CmpOp::NotEq, value.clone(), value)?.expr),
            Ty::Tuple(_) => self
                .code
                .tuple_parts(value)
                .into_iter()
                .try_fold(self.code.boolean(false).expr, |any, part| {
                    self.has_nan(part).map(|it| either(any, it))
                }),
            _ => Ok(self.code.boolean(false).expr),
        }
    }

    /// The sum of no floats.
    pub fn no_number(&mut self) -> Checked<Value> {
        if self.program.is_open {
            Ok(self.code.float(0.0))
        } else {
            self.int_as_float(self.code.integer(0))
        }
    }
}
