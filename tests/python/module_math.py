# %SKIPTARGET=embedded
# The special functions of math, those on the bits of a float, and those on ints of any size.
import math

for x in [0.5, 1.0, 5.0, 23.0, 24.0, 3.7, 150.25, -0.5, -2.3, -150.5, -250.5, 1e-30, math.inf]:
    print(x, f"{math.gamma(x):.13g} {math.lgamma(x):.13g} {math.erf(x):.13g} {math.erfc(x):.13g}")
for x in [0.0, -3.0, 172.0, -math.inf]:
    try:
        print(math.gamma(x))
    except (ValueError, OverflowError) as error:
        print(repr(error))

for x in [0.0, -0.0, 1.0, -8.0, 0.1, 5e-324, 2.0**-1022, 1.7976931348623157e308, -math.inf, math.nan]:
    print(math.frexp(x), math.ulp(x), math.nextafter(x, math.inf), math.nextafter(x, -math.inf), math.ldexp(x, -3))
print(math.ldexp(3, 4), math.ldexp(1.5, -1074), math.ldexp(1.0, -(10**30)), math.frexp(12))
try:
    math.ldexp(1.0, 1024)
except OverflowError as error:
    print(error)
for x, y in [(5.0, 2.0), (7.0, 2.0), (-7.0, 2.0), (-4.0, 2.0), (5.5, -3.0), (3.0, math.inf), (1.0, 0.0)]:
    try:
        print(math.remainder(x, y))
    except ValueError as error:
        print(error)

for n in [1, 1000, 2**64, 2**1024 - 1, 2**1023 + 1, 10**400, 7**5000]:
    print(f"{math.log(n):.14g} {math.log2(n):.14g} {math.log10(n):.14g} {math.log(n, 7):.14g}")
try:
    math.log(-(10**400))
except ValueError as error:
    print(error)
roots = [3**power + 1 for power in range(0, 400, 3)] + [2**power for power in range(200)]
print(all([math.isqrt(root * root + step) for step in (-1, 0, 2 * root)] == [root - 1, root, root] for root in roots))
print(math.isqrt(0), math.isqrt(2 * 10**80), math.factorial(0), math.factorial(30), math.factorial(3000) % (10**9 + 7))
print(math.comb(5, 7), math.comb(100, 50), math.comb(3000, 1400) % (10**9 + 7), math.comb(10**20, 3), math.perm(40, 20))
print(math.gcd(3**900 * 7**40, -(5**700) * 7**30), math.gcd(2**200, 0) == 2**200, math.gcd(12, 10**40), math.gcd(0, 0))
print(math.lcm(2**70, 6**30), math.gcd(12, 18, 27))
