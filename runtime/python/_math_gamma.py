# The gamma function and its logarithm. Like CPython, it uses Lanczos's approximation of 13 terms, and not the C
# library's, whose last digits differ.

_PI = 3.141592653589793
_INFINITY = 1e999
_G = 6.02468004077673


def _lanczos_sum(x: float) -> float:
    tops = [
        23531376880.410759688572, 42919803642.649098768958, 35711959237.355668049440, 17921034426.037209699920,
        6039542586.3520280050643, 1439720407.3117216736632, 248874557.86205415651146, 31426415.585400194380614,
        2876370.6289353724412254, 186056.26539522349504029, 8071.6720023658162106380, 210.82427775157934587251,
        2.5066282746310002701649,
    ]
    bottoms = [
        0.0, 39916800.0, 120543840.0, 150917976.0, 105258076.0, 45995730.0, 13339535.0, 2637558.0, 357423.0,
        32670.0, 1925.0, 66.0, 1.0,
    ]
    top, bottom = 0.0, 0.0
    for index in range(13):
        if x < 5.0:
            top, bottom = top * x + tops[12 - index], bottom * x + bottoms[12 - index]
        else:
            top, bottom = top / x + tops[index], bottom / x + bottoms[index]
    return top / bottom


# Of pi times a positive number, which is first brought near to zero without loss.
def _sine_of_half_turns(x: float) -> float:
    x = native.RealFmod(x, 2.0)
    quarters = int(2.0 * x + 0.5)
    rest = _PI * (x - quarters * 0.5)
    size = native.RealSin(rest) if quarters % 2 == 0 else native.RealCos(rest)
    return -size if quarters == 2 or quarters == 3 else size


def _within_range(result: float) -> float:
    if abs(result) == _INFINITY:
        raise OverflowError("math range error")
    return result


def _approximate_gamma(x: float) -> float:
    size = abs(x)
    base = size + (_G - 0.5)
    rounding = base - size - (_G - 0.5) if size > _G - 0.5 else base - (_G - 0.5) - size
    correction = rounding * _G / base
    # A power that might overflow is applied in two halves.
    first = native.RealPow(base, size - 0.5 if size < 140.0 else size / 2.0 - 0.25)
    second = 1.0 if size < 140.0 else first
    if x > 0.0:
        result = _lanczos_sum(size) / native.RealExp(base)
        return (result + correction * result) * first * second
    result = _PI / _sine_of_half_turns(size) / -size * native.RealExp(base) / _lanczos_sum(size)
    return (result - correction * result) / first / second


def gamma(x: float) -> float:
    x = float(x)
    if x != x or x == _INFINITY:
        return x
    if x == -_INFINITY or (x <= 0.0 and x.is_integer()):
        raise ValueError("math domain error")
    if x <= 23.0 and x.is_integer():
        product = 1.0
        for factor in range(2, int(x)):
            product *= factor
        return product
    if abs(x) < 1e-20:
        return _within_range(1.0 / x)
    if abs(x) > 200.0:
        return _within_range(_INFINITY if x > 0.0 else -0.0 / _sine_of_half_turns(-x))
    return _within_range(_approximate_gamma(x))


def lgamma(x: float) -> float:
    size = abs(float(x))
    if not size < _INFINITY:
        return size
    if x <= 2.0 and size.is_integer():
        if x <= 0.0:
            raise ValueError("math domain error")
        return 0.0
    if size < 1e-20:
        return -native.RealLog(size)
    result = native.RealLog(_lanczos_sum(size)) - _G + (size - 0.5) * (native.RealLog(size + _G - 0.5) - 1.0)
    if x < 0.0:
        sine = abs(_sine_of_half_turns(size))
        result = 1.1447298858494002 - native.RealLog(sine) - native.RealLog(size) - result
    return _within_range(result)
