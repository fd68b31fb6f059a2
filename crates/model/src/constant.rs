//! Constant values. Reals fold in software, so the result does not depend on the host.

mod elementary;

use std::cmp::Ordering;
use std::sync::Arc;

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::RealKind;

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// An ordinal; the address in any pointer-like type (0 is nil, of a method pointer too);
    /// or the stored integer of a Comp or Currency.
    Integer(i128),
    Real(Real),
    /// The content of a string, of what a PChar points to, or of the start of a Char array.
    Bytes(Arc<[u8]>),
    /// The same for the wide types.
    Wide(Arc<[u16]>),
    Set(Members),
}

/// The members of a set, from 0 to 255, whatever the base of its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Members(pub [u8; 32]);

impl Members {
    pub fn insert(&mut self, member: u8) {
        self.0[usize::from(member / 8)] |= 1 << (member % 8);
    }

    pub fn contains(&self, member: i128) -> bool {
        u8::try_from(member).is_ok_and(|n| self.0[usize::from(n / 8)] & (1 << (n % 8)) != 0)
    }

    pub fn iter(&self) -> impl Iterator<Item = u8> {
        (0..=255u8).filter(|&member| self.contains(member.into()))
    }

    pub fn combine(self, other: Members, operation: fn(u8, u8) -> u8) -> Members {
        Members(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }

    /// The bytes of a variable of a set type.
    pub fn bytes(&self, set: crate::SetType) -> Vec<u8> {
        let stored = self.0.iter().copied().skip(set.base as usize / 8);
        stored.chain(std::iter::repeat(0)).take(set.size as usize).collect()
    }
}

/// A real number with the precision of Extended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Real(X87DoubleExtended);

/// With as many digits as tell it from any other.
impl std::fmt::Display for Real {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

fn convert<From: FloatConvert<To>, To: Float>(value: From) -> To {
    value.convert(&mut false).value
}

impl Real {
    pub fn parse(text: &str) -> Option<Real> {
        Some(Real(X87DoubleExtended::from_str_r(text, Round::NearestTiesToEven).ok()?.value))
    }

    pub fn from_integer(value: i128) -> Real {
        Real(X87DoubleExtended::from_i128(value).value)
    }

    pub fn from_double_bits(bits: u64) -> Real {
        Real(convert(Double::from_bits(bits.into())))
    }

    pub fn from_single_bits(bits: u32) -> Real {
        Real(convert(Single::from_bits(bits.into())))
    }

    pub fn single_bits(self) -> u32 {
        convert::<_, Single>(self.0).to_bits() as u32
    }

    pub fn double_bits(self) -> u64 {
        convert::<_, Double>(self.0).to_bits() as u64
    }

    /// The 80 bits of the x87 format.
    pub fn extended_bits(self) -> u128 {
        self.0.to_bits()
    }

    /// The nearest value that a floating-point type holds.
    pub fn rounded_to(self, kind: RealKind) -> Real {
        match kind {
            RealKind::Single => Real::from_single_bits(self.single_bits()),
            RealKind::Double => Real::from_double_bits(self.double_bits()),
            _ => self,
        }
    }

    /// The nearest integer, ties to even; `None` if it needs more than 64 bits.
    pub fn round(self) -> Option<i128> {
        self.to_integer(Round::NearestTiesToEven)
    }

    /// The integer part; `None` if it needs more than 64 bits.
    pub fn trunc(self) -> Option<i128> {
        self.to_integer(Round::TowardZero)
    }

    fn to_integer(self, round: Round) -> Option<i128> {
        let value = self.0.to_i128_r(128, round, &mut false).value;
        (self.is_finite() && i64::try_from(value).is_ok()).then_some(value)
    }

    /// The integer part, as a real.
    pub fn whole(self) -> Real {
        Real(self.0.round_to_integral(Round::TowardZero).value)
    }

    pub fn abs(self) -> Real {
        Real(self.0.abs())
    }

    pub fn is_finite(self) -> bool {
        self.0.is_finite()
    }

    pub fn is_zero(self) -> bool {
        self.0.is_zero()
    }
}

impl PartialOrd for Real {
    fn partial_cmp(&self, other: &Real) -> Option<Ordering> {
        self.0.partial_cmp(&other.0)
    }
}

impl std::ops::Neg for Real {
    type Output = Real;

    fn neg(self) -> Real {
        Real(-self.0)
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident)*) => {$(
        impl std::ops::$name for Real {
            type Output = Real;

            fn $method(self, other: Real) -> Real {
                let value = std::ops::$name::$method(self.0, other.0).value;
                // As on x86, an invalid operation gives a negative NaN.
                let is_invalid = value.is_nan() && !self.0.is_nan() && !other.0.is_nan();
                Real(if is_invalid { -value.abs() } else { value })
            }
        }
    )*};
}

arithmetic!(Add add Sub sub Mul mul Div div);
