# Fractions are exact with ints and with each other, and give way to floats.
import math
from fractions import Fraction

third, mixed = Fraction(1, 3), Fraction(14, -4)
print(repr(Fraction()), repr(mixed), Fraction(5), Fraction(third, mixed), Fraction(0.1), Fraction(1e30), Fraction(True))
for text in [" -3/12 ", "1_000.2_5", ".5e-2", "7.", "+2E3", "1/0", "1 / 2", "1.5/2", "", "1e", "_1", "."]:
    try:
        print(repr(Fraction(text)))
    except (ValueError, ZeroDivisionError) as error:
        print(repr(error))

print(third + mixed, third - mixed, third * mixed, third / mixed, mixed // third, mixed % third, divmod(mixed, third))
print(third + 1, third - 1, third * 6, third / -2, mixed // 2, mixed % 2, divmod(mixed, 2))
print(1 + third, 1 - third, 6 * third, 2 / mixed, 2 // mixed, 2 % mixed, divmod(2, mixed))
print(third + 0.5, 0.5 - third, third * 1.5, 1.5 / third, mixed // 0.5, 5.5 % mixed)
print(mixed**3, mixed**-3, Fraction(9, 4) ** Fraction(1, 2), third ** Fraction(2), Fraction(1, 4) ** 0.5)
print(2 ** Fraction(3), 2 ** Fraction(-3), 4 ** Fraction(1, 2), 2.5 ** Fraction(2), -mixed, +mixed, abs(mixed))
print(int(mixed), float(mixed), math.floor(mixed), math.ceil(mixed), math.trunc(mixed), bool(third), bool(Fraction()))
print(round(mixed), round(Fraction(5, 2)), round(third, 2), round(Fraction(1250), -2), math.sqrt(Fraction(1, 4)))
print(third < mixed, third >= 0, 1 > third, third == 1 / 3, mixed == -3.5, third < math.inf, third >= math.nan)
print(third == "1/3", third != Fraction(2, 6), sorted([third, mixed, Fraction(0)]), max(third, mixed))
print(hash(mixed) == hash(-3.5), hash(Fraction(-1)), hash(third), len({third, Fraction(2, 6), mixed}))
print(Fraction(math.pi).limit_denominator(1000), Fraction(-0.3).limit_denominator(), third.limit_denominator(2))
print(mixed.numerator, mixed.denominator, mixed.as_integer_ratio(), Fraction.from_float(0.75), f"{third} {mixed!r}")
print(sum(Fraction(1, n) for n in range(1, 60)), math.prod([third, mixed]))

total = 0
for n in range(1, 5):
    total += Fraction(1, 2**n)
print(total)

for attempt in [lambda: mixed / 0, lambda: Fraction(math.nan), lambda: Fraction(1.5, 2), lambda: Fraction(0) ** -1]:
    try:
        print(attempt())
    except (ValueError, TypeError, ZeroDivisionError) as error:
        print(repr(error))
