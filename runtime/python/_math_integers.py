# The functions of math on ints, which may be of any size.


@pure
def gcd(a: int, b: int) -> int:
    if not (native.IsSmall(a) and native.IsSmall(b)):
        a, b = _shrunk(max(abs(a), abs(b)), min(abs(a), abs(b)))
    while b != 0:
        a, b = b, a % b
    return abs(a)


def gcd(*integers: int) -> int:
    result = 0
    for each in integers:
        result = gcd(result, each)
    return result


# Lehmer's method: the steps of Euclid's that the leading bits decide are applied to the whole numbers at once.
@pure
def _shrunk(a: int, b: int) -> tuple[int, int]:
    while not native.IsSmall(b):
        dropped = a.bit_length() - 58
        x, y = a >> dropped, b >> dropped
        p, q, r, s = 1, 0, 0, 1
        while y + r > 0 and y + s > 0 and (x + p) // (y + r) == (x + q) // (y + s):
            quotient = (x + p) // (y + r)
            p, q, r, s = r, s, p - quotient * r, q - quotient * s
            x, y = y, x - quotient * y
        if q == 0:
            a, b = b, a % b
        else:
            a, b = p * a + q * b, r * a + s * b
    return (a, b)


def lcm(*integers: int) -> int:
    result = 1
    for each in integers:
        result = 0 if result == 0 else abs(result // gcd(result, each) * each)
    return result


# The root of the upper half, and one step of Newton's, give the root or one more.
def isqrt(n: int) -> int:
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    if n < 1 << 60:
        root = int(native.SquareRoot(n + 0.0))
    else:
        shift = n.bit_length() // 4 - 1
        guess = isqrt(n >> 2 * shift) << shift
        root = (guess + n // guess) >> 1
    return root - 1 if root * root > n else root


# Halving keeps the factors of each multiplication alike in size.
def _product_between(low: int, high: int) -> int:
    if high - low > 16:
        middle = (low + high) // 2
        return _product_between(low, middle) * _product_between(middle, high)
    result = 1
    while low < high:
        low += 1
        result *= low
    return result


def factorial(n: int) -> int:
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    if n.bit_length() > 63:
        raise OverflowError("factorial() argument should not exceed 9223372036854775807")
    return _product_between(0, n)


def _check_counts(n: int, k: int) -> None:
    if n < 0 or k < 0:
        raise ValueError(("n" if n < 0 else "k") + " must be a non-negative integer")


def perm(n: int, k: int) -> int:
    _check_counts(n, k)
    return 0 if k > n else _product_between(n - k, n)


def perm(n: int) -> int:
    return factorial(n)


def comb(n: int, k: int) -> int:
    _check_counts(n, k)
    k = min(k, n - k)
    if k > 64:
        half = k // 2
        return comb(n, half) * comb(n - half, k - half) // comb(k, half)
    result = int(k >= 0)
    for index in range(1, k + 1):
        result = result * (n - index + 1) // index
    return result
