# Floats to and from the bits of IEEE 754's formats of 2, 4 and 8 bytes.
#
# The bits are kept as a head, which is the two bytes with the sign and the exponent, and a tail. All 64 together
# would be a large int, which is slow.

import math

_SIGN = 0x8000


def _head_width(size: int) -> int:
    """How many bits of the fraction are in the head."""
    return 10 if size == 2 else 7 if size == 4 else 4


def _bias(size: int) -> int:
    return 15 if size == 2 else 127 if size == 4 else 1023


def _infinity(size: int) -> int:
    return (2 * _bias(size) + 1) << _head_width(size)


def is_infinite(head: int, size: int) -> bool:
    return head & ~_SIGN == _infinity(size)


def bits_of(value: float, size: int) -> tuple[int, int]:
    """A finite value that is too large gives those of infinity."""
    sign = _SIGN if math.copysign(1.0, value) < 0.0 else 0
    head_width, tail_width, bias = _head_width(size), 8 * (size - 2), _bias(size)
    if math.isnan(value):
        return sign | _infinity(size) | 1 << (head_width - 1), 0
    if value == 0.0 or math.isinf(value):
        return sign | (0 if value == 0.0 else _infinity(size)), 0
    exponent = max(native.ExponentOf(abs(value)) - 1, 1 - bias)
    significand = round(native.TimesPowerOfTwo(abs(value), head_width + tail_width - exponent))
    # The leading bit of the significand, and any carry from rounding, add to the exponent.
    head = ((exponent + bias - 1) << head_width) + (significand >> tail_width)
    if head >= _infinity(size):
        return sign | _infinity(size), 0
    return sign | head, significand & ((1 << tail_width) - 1)


def float_of(head: int, tail: int, size: int) -> float:
    sign = -1.0 if head & _SIGN else 1.0
    head &= ~_SIGN
    head_width, tail_width = _head_width(size), 8 * (size - 2)
    if head >= _infinity(size):
        return math.copysign(math.inf if head == _infinity(size) and tail == 0 else math.nan, sign)
    exponent = max(head >> head_width, 1)
    significand = (head - ((exponent - 1) << head_width)) << tail_width | tail
    return sign * native.TimesPowerOfTwo(float(significand), exponent - _bias(size) - head_width - tail_width)
