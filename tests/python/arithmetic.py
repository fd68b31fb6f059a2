# The corners of int and float arithmetic, and the math module.
import math
from math import floor, sqrt as root


def show(label: str, a: int, b: int) -> None:
    try:
        print(label, a // b, a % b, divmod(a, b), a / b)
    except ZeroDivisionError as error:
        print(label, error)


least = -9223372036854775808
show("least", least, 3)
show("negative", 7, -1)
show("zero", 1, 0)
print(pow(3, 200, 1000003), pow(3, -1, 7), pow(2, 10), pow(2.0, 3), pow(2**61 - 1, 3, 2**62 + 1), 2**-2)
print(True + True, True & False, -True, 5 .bit_length(), (-255).bit_count(), 2.0.is_integer(), least >> 70)
print(2**53 + 1 == 2.0**53, 2**53 + 1 > 2.0**53, hash(-1), hash(2**61), hash(0.5), hash(3.0), round(25, -1))
print(round(-2.5), round(1e15 + 0.5), round(0.5, 0), round(123.456, 1), round(5e-324, 400), abs(-2.5), -7 % 2.5)
print(math.isqrt(2**62 - 1), math.factorial(20), math.comb(60, 30), math.perm(5, 2), math.lcm(4, 6), math.gcd(12, 18, 8))
print(math.fsum([0.1] * 10), math.fsum([1e100, 1.0, -1e100]), math.prod([2, 3]), math.hypot(3, 4), math.dist((0, 0), (6, 8)))
print(floor(-0.5), math.ceil(3), math.trunc(-2.7), root(16), math.modf(-2.5), math.copysign(3, -0.0), math.fmod(-7, 3))
print(f"{math.log(8, 2):.9f} {math.log10(1000):.9f} {math.atan2(1, -1):.9f} {math.degrees(math.pi)} {math.tanh(1):.9f}")
print(math.isclose(0.1 + 0.2, 0.3), math.isnan(math.inf - math.inf), math.isfinite(1e308 * 10), math.pow(2, 10))
for attempt in [lambda: root(-1), lambda: math.log(0), lambda: math.exp(1000), lambda: 0.0**-1,
                lambda: float(int(math.nan)), lambda: 10.0**400, lambda: 1.0 % 0]:
    try:
        print(attempt())
    except (ValueError, ArithmeticError) as error:
        print(type(error).__name__, error)
