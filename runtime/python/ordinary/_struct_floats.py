# Floats to and from the bits of IEEE 754's formats of 2, 4 and 8 bytes.

import math


def _fraction_bits(size: int) -> int:
    return 10 if size == 2 else 23 if size == 4 else 52


def _bias(size: int) -> int:
    return 15 if size == 2 else 127 if size == 4 else 1023


def infinity_bits(size: int) -> int:
    return (2 * _bias(size) + 1) << _fraction_bits(size)


def magnitude_bits(value: float, size: int) -> int:
    """All but the sign. A finite value that is too large gives the bits of infinity."""
    width, bias = _fraction_bits(size), _bias(size)
    if math.isnan(value):
        return infinity_bits(size) | 1 << (width - 1)
    if math.isinf(value):
        return infinity_bits(size)
    if value == 0.0:
        return 0
    exponent = max(native.ExponentOf(abs(value)) - 1, 1 - bias)
    significand = round(native.TimesPowerOfTwo(abs(value), width - exponent))
    # The leading bit of the significand, and any carry from rounding, add to the exponent.
    return min(((exponent + bias - 1) << width) + significand, infinity_bits(size))


def magnitude_of(bits: int, size: int) -> float:
    width, bias = _fraction_bits(size), _bias(size)
    if bits >= infinity_bits(size):
        return math.inf if bits == infinity_bits(size) else math.nan
    exponent = max(bits >> width, 1)
    significand = bits - ((exponent - 1) << width)
    return native.TimesPowerOfTwo(float(significand), exponent - bias - width)
