//! The elementary functions of real constants. They are summed in quadruple precision, in
//! software, and rounded once.

use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float, Round};

use super::{Real, convert};

/// Enough for every series here to converge on its reduced argument.
const TERMS: i128 = 64;

fn number(value: i128) -> Quad {
    Quad::from_i128(value).value
}

fn add(left: Quad, right: Quad) -> Quad {
    (left + right).value
}

fn times(left: Quad, right: Quad) -> Quad {
    (left * right).value
}

fn over(left: Quad, right: Quad) -> Quad {
    (left / right).value
}

/// `x + ratio x/3 + ratio^2 x/5 + ...`: arctan for a ratio of `-x^2`, and artanh for `x^2`.
fn odd_series(x: Quad, ratio: Quad) -> Quad {
    let step = |sum, n| add(over(number(1), number(2 * n + 1)), times(ratio, sum));
    times(x, (0..TERMS).rev().fold(Quad::ZERO, step))
}

/// `1 + x/divisor(1) (1 + x/divisor(2) (...))`
fn nested_series(x: Quad, divisor: fn(i128) -> i128) -> Quad {
    let step = |sum, n| add(number(1), times(over(x, number(divisor(n))), sum));
    (1..TERMS).rev().fold(number(1), step)
}

fn sqrt(x: Quad) -> Quad {
    if x.is_zero() || !x.is_finite() {
        return x;
    }
    let guess = number(1).scalbn(x.ilogb() / 2);
    (0..10).fold(guess, |root, _| add(root, over(x, root)).scalbn(-1))
}

/// Of a value from 1 to 2.
fn ln_near_one(x: Quad) -> Quad {
    let z = over(add(x, number(-1)), add(x, number(1)));
    odd_series(z, times(z, z)).scalbn(1)
}

/// Each halving of the angle shrinks the series' argument.
fn arctan(x: Quad) -> Quad {
    let halve = |t, _| over(t, add(number(1), sqrt(add(number(1), times(t, t)))));
    let small = (0..3).fold(x, halve);
    odd_series(small, -times(small, small)).scalbn(3)
}

fn pi() -> Quad {
    arctan(number(1)).scalbn(2)
}

/// The angle, reduced to at most half a turn either way.
fn reduced(angle: Quad) -> Quad {
    angle.ieee_rem(pi().scalbn(1)).value
}

impl Real {
    fn through(self, function: impl FnOnce(Quad) -> Quad) -> Real {
        Real(convert::<Quad, X87DoubleExtended>(function(convert(self.0))))
    }

    pub fn pi() -> Real {
        Real(convert(pi()))
    }

    pub fn sqrt(self) -> Real {
        self.through(|x| if x < Quad::ZERO { Quad::NAN } else { sqrt(x) })
    }

    pub fn ln(self) -> Real {
        self.through(|x| match x {
            _ if x.is_zero() => -Quad::INFINITY,
            _ if x.is_negative() => Quad::NAN,
            _ if !x.is_finite() => x,
            _ => {
                let twos = times(number(x.ilogb().into()), ln_near_one(number(2)));
                add(twos, ln_near_one(x.scalbn(-x.ilogb())))
            }
        })
    }

    pub fn exp(self) -> Real {
        self.through(|x| {
            let (limit, ln_two) = (number(20_000), ln_near_one(number(2)));
            let x = x.minimum(limit).maximum(-limit);
            let twos = over(x, ln_two).to_i128_r(32, Round::NearestTiesToEven, &mut false).value;
            nested_series(add(x, -times(number(twos), ln_two)), |n| n).scalbn(twos as i32)
        })
    }

    pub fn sin(self) -> Real {
        self.through(|angle| {
            let x = reduced(angle);
            times(x, nested_series(-times(x, x), |n| 2 * n * (2 * n + 1)))
        })
    }

    pub fn cos(self) -> Real {
        self.through(|angle| {
            let x = reduced(angle);
            nested_series(-times(x, x), |n| 2 * n * (2 * n - 1))
        })
    }

    pub fn arctan(self) -> Real {
        self.through(|x| {
            let limit = number(1).scalbn(200);
            arctan(x.minimum(limit).maximum(-limit))
        })
    }
}
