# An int power that is used as a float may have a negative exponent, and large ints divide exactly.
import sys


def power(base: int, exponent: int) -> float:
    return base**exponent


def scaled(value: float, exponent: int) -> float:
    return value * 10**exponent + pow(2, exponent) / 4.0 + 1 / 2**exponent


print(power(2, 3), power(2, -2), scaled(1.5, 2), scaled(1.5, -2), pow(2, 5, 7), pow(2.0, 3))
for above, below in [(9007199254740993, 3), (-(2**62) - 12345, 7), (1, 2**62 + 1), (0, -(2**60))]:
    print(above / below)
print(sys.maxsize / -1, (2.5).as_integer_ratio(), round(1.5, None))
