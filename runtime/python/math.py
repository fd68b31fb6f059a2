# CPython's math. Hosted targets use the C library's functions, and so get the same digits.
from _math_gamma import gamma, lgamma
from _math_integers import comb, factorial, gcd, isqrt, lcm, perm

pi = 3.141592653589793
tau = 6.283185307179586
e = 2.718281828459045
inf = 1e999
nan = native.NotANumber()


@inline
@pure
def isnan(x: float) -> bool:
    return x != x


@inline
@pure
def isinf(x: float) -> bool:
    return abs(x) == inf


@inline
@pure
def isfinite(x: float) -> bool:
    return abs(x) < inf


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    if a == b or isinf(a) or isinf(b):
        return a == b
    return abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


@inline
@pure
def _checked(result: float, x: float) -> float:
    if not isfinite(result):
        _check_unusual(result, x)
    return result


def _check_unusual(result: float, x: float) -> None:
    if isnan(result) and not isnan(x):
        raise ValueError("math domain error")
    if isinf(result) and isfinite(x):
        raise OverflowError("math range error")


@inline
@pure
def _above(x: float, limit: float) -> float:
    if x <= limit:
        _value_error("math domain error")
    return x


@inline
@pure
def sqrt(x: float) -> float:
    if x < 0.0:
        _value_error("math domain error")
    return native.SquareRoot(x)


@pure
def exp(x: float) -> float:
    return _checked(native.RealExp(x), x)


@pure
def exp2(x: float) -> float:
    return _checked(native.RealExp2(x), x)


@pure
def expm1(x: float) -> float:
    return _checked(native.RealExpm1(x), x)


@pure
def cbrt(x: float) -> float:
    return _checked(native.RealCbrt(x), x)


@pure
def sin(x: float) -> float:
    return _checked(native.RealSin(x), x)


@pure
def cos(x: float) -> float:
    return _checked(native.RealCos(x), x)


@pure
def tan(x: float) -> float:
    return _checked(native.RealTan(x), x)


@pure
def asin(x: float) -> float:
    return _checked(native.RealAsin(x), x)


@pure
def acos(x: float) -> float:
    return _checked(native.RealAcos(x), x)


@pure
def atan(x: float) -> float:
    return _checked(native.RealAtan(x), x)


@pure
def sinh(x: float) -> float:
    return _checked(native.RealSinh(x), x)


@pure
def cosh(x: float) -> float:
    return _checked(native.RealCosh(x), x)


@pure
def tanh(x: float) -> float:
    return _checked(native.RealTanh(x), x)


@pure
def asinh(x: float) -> float:
    return _checked(native.RealAsinh(x), x)


@pure
def acosh(x: float) -> float:
    return _checked(native.RealAcosh(x), x)


@pure
def erf(x: float) -> float:
    return native.RealErf(x)


@pure
def erfc(x: float) -> float:
    return native.RealErfc(x)


# A float and a power of two, which is 0 unless the int is too large for a float.
@pure
def _scaled_down(n: int) -> tuple[float, int]:
    bits = n.bit_length()
    if n <= 0 or bits < 1024:
        return (_above(max(n, 0) + 0.0, 0.0), 0)
    mantissa = n / (1 << bits)
    if mantissa == 1.0:
        return (0.5, bits + 1)
    return (mantissa, bits) if bits > 1024 else (n + 0.0, 0)


@inline
def _logarithm_parts(x) -> tuple[float, int]:
    if isinstance(x, int):
        return _scaled_down(x + 0)
    return (_above(x, 0.0), 0)


@inline
def log(x) -> float:
    rest, twos = _logarithm_parts(x)
    return native.RealLog(rest) + 0.6931471805599453 * twos


@inline
def log2(x) -> float:
    rest, twos = _logarithm_parts(x)
    return native.RealLog2(rest) + twos


@inline
def log10(x) -> float:
    rest, twos = _logarithm_parts(x)
    return native.RealLog10(rest) + 0.3010299956639812 * twos


@pure
def log1p(x: float) -> float:
    return native.RealLog1p(_above(x, -1.0))


def log(x, base) -> float:
    return log(x) / log(base)


def atanh(x: float) -> float:
    _above(-abs(x), -1.0)
    return native.RealAtanh(x)


def atan2(y: float, x: float) -> float:
    return native.RealAtan2(y, x)


def pow(x: float, y: float) -> float:
    if x == 0.0 and -inf < y < 0.0:
        _value_error("math domain error")
    return _checked(native.RealPow(x, y), abs(x) + abs(y))


def fmod(x: float, y: float) -> float:
    return _checked(native.RealFmod(x, y), abs(x) + abs(y))


# A tie goes to the even multiple of y.
def remainder(x: float, y: float) -> float:
    size = fmod(abs(x), abs(y))
    other = abs(y) - size
    if other < size or (other == size and fmod(abs(x), 2.0 * abs(y)) > size):
        size = -other
    return copysign(1.0, x) * size


def hypot(x: float, y: float) -> float:
    return _norm((x, y))


def hypot(*coordinates: float) -> float:
    return _norm([float(x) for x in coordinates])


def dist(p, q) -> float:
    if len(p) != len(q):
        raise ValueError("both points must have the same number of dimensions")
    return _norm([float(a) - float(b) for a, b in zip(p, q)])


# Two floats of 26 bits each, whose products are exact.
@inline
@pure
def _halves(x: float) -> tuple[float, float]:
    spread = x * 134217729.0
    high = spread - (spread - x)
    return (high, x - high)


# A sum that is no smaller than the term, and what its roundings have lost.
@inline
@pure
def _added(total: float, lost: float, term: float) -> tuple[float, float]:
    return (total + term, lost + ((total - (total + term)) + term))


# CPython's method, which gives its last digit: the scaled squares are added to 1 almost exactly,
# and the root is corrected by what its own square leaves.
def _norm(sides) -> float:
    longest = 0.0
    for side in sides:
        longest = max(longest, abs(side))
    if longest < inf and any(isnan(side) for side in sides):
        return nan
    if longest == inf or longest == 0.0 or len(sides) == 1:
        return longest
    scale = native.ScaleFor(longest)
    total, coarse, middle, fine = 1.0, 0.0, 0.0, 0.0
    if scale == 0.0:
        for side in sides:
            total, coarse = _added(total, coarse, (side / longest) * (side / longest))
        return longest * sqrt(total - 1.0 + coarse)
    for side in sides:
        high, low = _halves(abs(side) * scale)
        total, coarse = _added(total, coarse, high * high)
        total, middle = _added(total, middle, 2.0 * high * low)
        fine += low * low
    root = sqrt(total - 1.0 + (coarse + middle + fine))
    high, low = _halves(root)
    total, coarse = _added(total, coarse, -high * high)
    total, middle = _added(total, middle, -2.0 * high * low)
    total, fine = _added(total, fine, -low * low)
    return (root + (total - 1.0 + (coarse + middle + fine)) / (2.0 * root)) / scale


def degrees(x: float) -> float:
    return x * (180.0 / pi)


def radians(x: float) -> float:
    return x * (pi / 180.0)


@inline
@pure
def fabs(x: float) -> float:
    return abs(x)


def copysign(x: float, y: float) -> float:
    return native.WithSignOf(x, y)


def frexp(x: float) -> tuple[float, int]:
    exponent = native.ExponentOf(x)
    return (native.TimesPowerOfTwo(x, -exponent), exponent)


def ldexp(x: float, i: int) -> float:
    return _checked(native.TimesPowerOfTwo(x, max(-4096, min(i, 4096))), x)


def ulp(x: float) -> float:
    if not isfinite(x):
        return abs(x)
    return ldexp(1.0, -1074 if x == 0.0 else max(native.ExponentOf(x) - 53, -1074))


def nextafter(x: float, y: float) -> float:
    x, y = float(x), float(y)
    if x == y or isnan(x) or isnan(y):
        return y if x == y else x + y
    if isinf(x):
        return copysign(1.7976931348623157e308, x)
    if x == 0.0:
        return copysign(ulp(x), y)
    size = abs(x)
    if (y > x) == (x > 0.0):
        return copysign(size + ulp(size), x)
    # Below a power of two, the steps are half as wide.
    return copysign(size - ulp(size - ulp(size)), x)


def modf(x: float) -> tuple[float, float]:
    whole = native.WholePart(x)
    return (copysign(0.0 if isinf(x) else x - whole, x), whole)


@inline
@pure
def trunc(x) -> int:
    if _has_method(x, "__trunc__"):
        return x.__trunc__()
    return int(x + 0)


@inline
@pure
def floor(x) -> int:
    if _has_method(x, "__floor__"):
        return x.__floor__()
    whole = trunc(x)
    return whole - (x < whole)


@inline
@pure
def ceil(x) -> int:
    if _has_method(x, "__ceil__"):
        return x.__ceil__()
    whole = trunc(x)
    return whole + (x > whole)


# Keeps the sum exactly, as floats that do not overlap (Shewchuk's method).
def fsum(items) -> float:
    partials: list[float] = []
    for item in items:
        x, count = item + 0.0, 0
        for y in partials:
            total = x + y
            lost = y - (total - x) if abs(x) >= abs(y) else x - (total - y)
            if lost != 0.0 and isfinite(total):
                partials[count] = lost
                count += 1
            x = total
        partials[count:] = [x]
    return _rounded_sum(partials)


def _rounded_sum(partials: list[float]) -> float:
    total, lost = 0.0, 0.0
    while partials and lost == 0.0:
        previous, y = total, partials.pop()
        total = previous + y
        lost = y - (total - previous) if isfinite(total) else 0.0
    # An apparent tie is broken by the sign of what remains.
    if partials and (lost < 0.0) == (partials[-1] < 0.0) and (total + lost * 2) - total == lost * 2:
        return total + lost * 2
    return total


def _product[T](items, start: T) -> T:
    for item in items:
        start *= item
    return start


def prod(items: _Each[int], *, start: int = 1) -> int:
    return _product(items, start)


def prod(items: _Each[float]) -> float:
    return _product(items, _no_number() + 1)


def prod(items: _Each[float], *, start: float) -> float:
    return _product(items, start)


def prod[T](items: _Each[T]) -> T:
    rest = iter(items)
    if not rest._advance():
        _no_items("prod")
    return _product(rest, 1 * rest._current)


def prod[T](items, *, start: T) -> T:
    return _product(items, start)
