# Floats to and from the bits of IEEE 754's format of 2 bytes, which the machine lacks.

import math

_SIGN = 0x8000
_INFINITY = 0x7C00
_QUIET_NAN = 0x7E00
_FRACTION_WIDTH = 10
_BIAS = 15


def is_infinite_half(bits: int) -> bool:
    return bits & ~_SIGN == _INFINITY


def bits_of_half(value: float) -> int:
    """A finite value that is too large gives those of infinity."""
    sign = _SIGN if math.copysign(1.0, value) < 0.0 else 0
    if math.isnan(value):
        return sign | _QUIET_NAN
    if value == 0.0 or math.isinf(value):
        return sign | (0 if value == 0.0 else _INFINITY)
    exponent = max(native.ExponentOf(abs(value)) - 1, 1 - _BIAS)
    significand = round(native.TimesPowerOfTwo(abs(value), _FRACTION_WIDTH - exponent))
    # The leading bit of the significand, and any carry from rounding, add to the exponent.
    return sign | min(((exponent + _BIAS - 1) << _FRACTION_WIDTH) + significand, _INFINITY)


def half_of_bits(bits: int) -> float:
    sign = -1.0 if bits & _SIGN else 1.0
    bits &= ~_SIGN
    if bits >= _INFINITY:
        return math.copysign(math.inf if bits == _INFINITY else math.nan, sign)
    exponent = max(bits >> _FRACTION_WIDTH, 1)
    significand = bits - ((exponent - 1) << _FRACTION_WIDTH)
    return sign * native.TimesPowerOfTwo(float(significand), exponent - _BIAS - _FRACTION_WIDTH)
