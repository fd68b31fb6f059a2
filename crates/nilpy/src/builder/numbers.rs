//! An int where a `float` is declared stays an int, as in CPython, and prints as one.
//!
//! It is kept in the spare bits of a NaN. A program that never stores one that way computes
//! with plain doubles: the first conversion is noted, and the program is then checked again
//! with a test for NaN at each operation.

use model::{Comparison, Expr};

use crate::builder::{Builder, compare_plain, either};
use crate::runtime::Native;
use crate::types::{Ty, Value};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Floats {
    #[default]
    Plain,
    /// Code that was checked as if they were plain has to be checked again.
    FoundInt,
    HoldInts,
}

impl Builder<'_> {
    pub fn note_int_in_float(&mut self) {
        if self.floats == Floats::Plain {
            self.floats = Floats::FoundInt;
        }
    }

    pub fn may_hold_int(&self, value: &Value) -> bool {
        value.ty == Ty::Float && self.floats == Floats::HoldInts && !value.is_constant()
    }

    pub fn is_nan(&self, number: &Value) -> Expr {
        if !self.may_hold_int(number) {
            return self.boolean(false).expr;
        }
        compare_plain(Comparison::NotEqual, number.expr.clone(), number.expr.clone())
    }

    /// Whether a repeatable number is an int at run time.
    pub fn holds_int(&mut self, number: &Value) -> Expr {
        match number.ty {
            Ty::Float if !number.is_constant() => {
                self.native(Native::HoldsInteger, vec![number.clone()]).expr
            }
            ty => self.boolean(ty != Ty::Float).expr,
        }
    }

    /// A float as the machine computes with it. Any other value stays as it is.
    pub fn plain_float(&mut self, value: Value) -> Value {
        if self.may_hold_int(&value) {
            self.native(Native::NumberAsFloat, vec![value])
        } else {
            value
        }
    }

    /// A number that is known to be an int.
    pub fn held_int(&mut self, number: Value) -> Value {
        match number.ty {
            Ty::Float => self.native(Native::NumberAsInteger, vec![number]),
            _ => self.promote(number, Ty::Int),
        }
    }

    pub fn compare_numbers(&mut self, operator: Comparison, left: Value, right: Value) -> Value {
        const EXACT: std::ops::RangeInclusive<i64> = -(1 << 53)..=1 << 53;
        let may_round =
            |it: &Value| it.ty == Ty::Int && !it.as_integer().is_some_and(|n| EXACT.contains(&n));
        let (left, right) = match (left.ty, right.ty) {
            (_, Ty::Float) if may_round(&left) => {
                (self.native(Native::CompareWithNumber, vec![left, right]), self.float(0.0))
            }
            (Ty::Float, _) if may_round(&right) => {
                let (left, right) = self.ordered_pair(left, right);
                (self.float(0.0), self.native(Native::CompareWithNumber, vec![right, left]))
            }
            _ if self.may_hold_int(&left) || self.may_hold_int(&right) => {
                return self.mixed_comparison(operator, left, right);
            }
            _ => (left, right),
        };
        let ty = if left.ty == Ty::Float || right.ty == Ty::Float { Ty::Float } else { Ty::Int };
        let (left, right) = (self.promote(left, ty), self.promote(right, ty));
        match ty {
            Ty::Int => Value::new(self.compare_integers(operator, left, right), Ty::Bool),
            _ => self.compare_words(operator, left, right),
        }
    }

    /// One operand may hold an int, and the other is exact as a float.
    fn mixed_comparison(&mut self, operator: Comparison, left: Value, right: Value) -> Value {
        let (left, right) = (self.promote(left, Ty::Float), self.promote(right, Ty::Float));
        let (left, right) = self.repeatable_pair(left, right);
        let is_unusual = either(self.is_nan(&left), self.is_nan(&right));
        let order = self.native(Native::CompareNumbers, vec![left.clone(), right.clone()]);
        let [unusual, usual] = [(order, self.float(0.0)), (left, right)].map(|(left, right)| {
            Value::new(compare_plain(operator, left.expr, right.expr), Ty::Bool)
        });
        self.choose(is_unusual, unusual, usual)
    }
}
