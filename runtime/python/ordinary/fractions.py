# Exact rational numbers. With an int or another Fraction the result is exact, and with a float it is a float.
from __future__ import annotations

import math
from typing import Any

_HASH_MODULUS = 2**61 - 1
_HASH_OF_INFINITY = 314159


def _is_digits(text: str) -> bool:
    return all(group.isdecimal() for group in text.split("_"))


def _unsigned(text: str) -> str:
    return text[1:] if text.startswith(("+", "-")) else text


def _parse(literal: str) -> tuple[int, int]:
    text = literal.strip()
    sign = -1 if text.startswith("-") else 1
    top, slash, bottom = _unsigned(text).partition("/")
    if slash and _is_digits(top) and _is_digits(bottom):
        return sign * int(top), int(bottom)
    mantissa, mark, exponent = top.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    runs = [run for run in (whole, decimals) if run]
    if slash or not runs or not all(_is_digits(run) for run in runs) or (mark and not _is_digits(_unsigned(exponent))):
        raise ValueError(f"Invalid literal for Fraction: {literal!r}")
    digits = sign * int("".join(runs))
    scale = int(exponent or "0") - len(decimals.replace("_", ""))
    return digits * 10 ** max(scale, 0), 10 ** max(-scale, 0)


def _ratio_of_float(value: float) -> tuple[int, int]:
    if math.isnan(value):
        raise ValueError("cannot convert NaN to integer ratio")
    if math.isinf(value):
        raise OverflowError("cannot convert Infinity to integer ratio")
    mantissa, exponent = math.frexp(value)
    return int(math.ldexp(mantissa, 53)) << max(exponent - 53, 0), 1 << max(53 - exponent, 0)


def _ratio_of_rational(value: Any) -> tuple[int, int]:
    if isinstance(value, Fraction):
        return value._numerator, value._denominator
    if isinstance(value, int):
        return int(value), 1
    raise TypeError("both arguments should be Rational instances")


def _ratio(value: Any) -> tuple[int, int]:
    if isinstance(value, (Fraction, int)):
        return _ratio_of_rational(value)
    if isinstance(value, float):
        return _ratio_of_float(value)
    if isinstance(value, str):
        return _parse(value)
    raise TypeError("argument should be a string or a Rational instance")


def _nearest_even(top: int, bottom: int) -> int:
    quotient, rest = divmod(top, bottom)
    return quotient + 1 if 2 * rest + quotient % 2 > bottom else quotient


# Cancelling first keeps the operands of gcd small.
def _sum(left: tuple[int, int], right: tuple[int, int], sign: int) -> Fraction:
    (a, b), (c, d) = left, right
    shared = math.gcd(b, d)
    top = a * (d // shared) + sign * c * (b // shared)
    common = math.gcd(top, shared)
    return Fraction(top // common, b // shared * (d // common), _normalize=False)


def _product(left: tuple[int, int], right: tuple[int, int]) -> Fraction:
    (a, b), (c, d) = left, right
    falling, rising = math.gcd(a, d), math.gcd(c, b)
    return Fraction(a // falling * (c // rising), b // rising * (d // falling), _normalize=False)


def _quotient(left: tuple[int, int], right: tuple[int, int]) -> Fraction:
    top, bottom = right
    if top == 0:
        raise ZeroDivisionError(f"Fraction({int(left[0] > 0) - int(left[0] < 0)}, 0)")
    return _product(left, (-bottom, -top) if top < 0 else (bottom, top))


def _floor_quotient(left: tuple[int, int], right: tuple[int, int]) -> int:
    return left[0] * right[1] // (left[1] * right[0])


def _remainder(left: tuple[int, int], right: tuple[int, int]) -> Fraction:
    return Fraction(left[0] * right[1] % (left[1] * right[0]), left[1] * right[1])


def _power(base: tuple[int, int], exponent: int) -> Fraction:
    top, bottom = base
    if exponent < 0:
        top, bottom = (-bottom, -top) if top < 0 else (bottom, top)
    return Fraction(top ** abs(exponent), bottom ** abs(exponent), _normalize=False)


class Fraction:
    _numerator: int
    _denominator: int

    def __init__(self, numerator: Any = 0, denominator: Any = None, *, _normalize: bool = True) -> None:
        if denominator is None:
            top, bottom = _ratio(numerator)
        else:
            a, b = _ratio_of_rational(numerator)
            c, d = _ratio_of_rational(denominator)
            top, bottom = a * d, b * c
        if bottom == 0:
            raise ZeroDivisionError(f"Fraction({top}, 0)")
        if _normalize:
            common = math.gcd(top, bottom) * (-1 if bottom < 0 else 1)
            top, bottom = top // common, bottom // common
        self._numerator = top
        self._denominator = bottom

    @classmethod
    def from_float(cls, f: Any) -> Fraction:
        if not isinstance(f, (int, float)):
            raise TypeError(f"{cls.__name__}.from_float() only takes floats, not {f!r} ({type(f).__name__})")
        return cls(f)

    @property
    def numerator(self) -> int:
        return self._numerator

    @property
    def denominator(self) -> int:
        return self._denominator

    @property
    def real(self) -> Fraction:
        return +self

    @property
    def imag(self) -> int:
        return 0

    def conjugate(self) -> Fraction:
        return +self

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._numerator, self._denominator

    # The best is the last convergent of the continued fraction that fits, or the furthest step toward the next.
    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self._denominator <= max_denominator:
            return +self
        older, newer = (0, 1), (1, 0)
        top, bottom = self.as_integer_ratio()
        while older[1] + top // bottom * newer[1] <= max_denominator:
            term = top // bottom
            older, newer = newer, (older[0] + term * newer[0], older[1] + term * newer[1])
            top, bottom = bottom, top % bottom
        steps = (max_denominator - older[1]) // newer[1]
        between = Fraction(older[0] + steps * newer[0], older[1] + steps * newer[1])
        convergent = Fraction(newer[0], newer[1])
        return between if abs(between - self) < abs(convergent - self) else convergent

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._numerator}, {self._denominator})"

    def __str__(self) -> str:
        return str(self._numerator) if self._denominator == 1 else f"{self._numerator}/{self._denominator}"

    def __format__(self, spec: str) -> str:
        if spec:
            raise TypeError(f"unsupported format string passed to {type(self).__name__}.__format__")
        return str(self)

    # Equal numbers have equal hashes, whatever their types.
    def __hash__(self) -> int:
        size = _HASH_OF_INFINITY
        if self._denominator % _HASH_MODULUS != 0:
            size = abs(self._numerator) * pow(self._denominator, -1, _HASH_MODULUS) % _HASH_MODULUS
        return hash(-size if self._numerator < 0 else size)

    def __bool__(self) -> bool:
        return self._numerator != 0

    def __float__(self) -> float:
        return self._numerator / self._denominator

    def __int__(self) -> int:
        return self.__trunc__()

    def __trunc__(self) -> int:
        return self.__ceil__() if self._numerator < 0 else self.__floor__()

    def __floor__(self) -> int:
        return self._numerator // self._denominator

    def __ceil__(self) -> int:
        return -(-self._numerator // self._denominator)

    def __round__(self, ndigits: Any = None) -> int | Fraction:
        if ndigits is None:
            return _nearest_even(self._numerator, self._denominator)
        up, down = 10 ** max(ndigits, 0), 10 ** max(-ndigits, 0)
        return Fraction(_nearest_even(self._numerator * up, self._denominator * down) * down, up)

    def __pos__(self) -> Fraction:
        return Fraction(self._numerator, self._denominator, _normalize=False)

    def __neg__(self) -> Fraction:
        return Fraction(-self._numerator, self._denominator, _normalize=False)

    def __abs__(self) -> Fraction:
        return Fraction(abs(self._numerator), self._denominator, _normalize=False)

    def __add__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _sum(self.as_integer_ratio(), _ratio(other), 1)
        if isinstance(other, float):
            return float(self) + other
        return NotImplemented

    def __radd__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _sum(_ratio(other), self.as_integer_ratio(), 1)
        if isinstance(other, float):
            return other + float(self)
        return NotImplemented

    def __sub__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _sum(self.as_integer_ratio(), _ratio(other), -1)
        if isinstance(other, float):
            return float(self) - other
        return NotImplemented

    def __rsub__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _sum(_ratio(other), self.as_integer_ratio(), -1)
        if isinstance(other, float):
            return other - float(self)
        return NotImplemented

    def __mul__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _product(self.as_integer_ratio(), _ratio(other))
        if isinstance(other, float):
            return float(self) * other
        return NotImplemented

    def __rmul__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _product(_ratio(other), self.as_integer_ratio())
        if isinstance(other, float):
            return other * float(self)
        return NotImplemented

    def __truediv__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _quotient(self.as_integer_ratio(), _ratio(other))
        if isinstance(other, float):
            return float(self) / other
        return NotImplemented

    def __rtruediv__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _quotient(_ratio(other), self.as_integer_ratio())
        if isinstance(other, float):
            return other / float(self)
        return NotImplemented

    def __floordiv__(self, other: Any) -> int | float:
        if isinstance(other, (Fraction, int)):
            return _floor_quotient(self.as_integer_ratio(), _ratio(other))
        if isinstance(other, float):
            return float(self) // other
        return NotImplemented

    def __rfloordiv__(self, other: Any) -> int | float:
        if isinstance(other, (Fraction, int)):
            return _floor_quotient(_ratio(other), self.as_integer_ratio())
        if isinstance(other, float):
            return other // float(self)
        return NotImplemented

    def __mod__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _remainder(self.as_integer_ratio(), _ratio(other))
        if isinstance(other, float):
            return float(self) % other
        return NotImplemented

    def __rmod__(self, other: Any) -> Fraction | float:
        if isinstance(other, (Fraction, int)):
            return _remainder(_ratio(other), self.as_integer_ratio())
        if isinstance(other, float):
            return other % float(self)
        return NotImplemented

    def __divmod__(self, other: Fraction | float) -> tuple[int, Fraction] | tuple[float, float]:
        return self // other, self % other

    def __rdivmod__(self, other: Fraction | float) -> tuple[int, Fraction] | tuple[float, float]:
        return other // self, other % self

    def __pow__(self, other: Any) -> Fraction | float:
        if isinstance(other, int):
            return _power(self.as_integer_ratio(), int(other))
        if isinstance(other, Fraction):
            if other._denominator == 1:
                return _power(self.as_integer_ratio(), other._numerator)
            return float(self) ** float(other)
        if isinstance(other, float):
            return float(self) ** other
        return NotImplemented

    def __rpow__(self, other: Any) -> Fraction | float:
        if not isinstance(other, (int, float)):
            return NotImplemented
        if self._denominator == 1 and self._numerator >= 0:
            return other**self._numerator
        if isinstance(other, int):
            return Fraction(other) ** self
        return other ** float(self)

    # It has the sign of the exact difference, or is a NaN.
    def _excess_over(self, other: Fraction | float) -> float:
        if isinstance(other, float):
            if not math.isfinite(other):
                return -other
        top, bottom = _ratio(other)
        mine, theirs = self._numerator * bottom, top * self._denominator
        return -1.0 if mine < theirs else 1.0 if mine > theirs else 0.0

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, (Fraction, int, float)):
            return self._excess_over(other) == 0.0
        return NotImplemented

    def __lt__(self, other: Any) -> bool:
        if isinstance(other, (Fraction, int, float)):
            return self._excess_over(other) < 0.0
        return NotImplemented

    def __le__(self, other: Any) -> bool:
        if isinstance(other, (Fraction, int, float)):
            return self._excess_over(other) <= 0.0
        return NotImplemented

    def __gt__(self, other: Any) -> bool:
        if isinstance(other, (Fraction, int, float)):
            return self._excess_over(other) > 0.0
        return NotImplemented

    def __ge__(self, other: Any) -> bool:
        if isinstance(other, (Fraction, int, float)):
            return self._excess_over(other) >= 0.0
        return NotImplemented
