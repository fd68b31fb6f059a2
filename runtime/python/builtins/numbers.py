# bool, int and float. Their operators are the compiler's.


@final
@pure
class bool:
    def __repr__(self) -> str:
        return "True" if self else "False"

    def __format__(self, spec: str) -> str:
        return native.FormatInteger(self, spec) if spec else repr(self)


@final
@pure
class int:
    def __repr__(self) -> str:
        return native.IntegerText(self)

    def __format__(self, spec: str) -> str:
        return native.FormatInteger(self, spec)

    @inline
    def __abs__(self) -> int:
        return -self if self < 0 else self

    @inline
    def __int__(self) -> int:
        return self

    @inline
    def __float__(self) -> float:
        return self + 0.0

    def __round__(self, ndigits: int = 0) -> int:
        return _rounded(self, ndigits)

    def __neg__(self) -> int:
        return -self

    def __pos__(self) -> int:
        return self

    def __invert__(self) -> int:
        return ~self

    def as_integer_ratio(self) -> tuple[int, int]:
        return (self, 1)

    @property
    def numerator(self) -> int:
        return self

    @property
    def denominator(self) -> int:
        return 1

    def to_bytes(self, length: int = 1, byteorder: str = "big", *, signed: bool = False) -> bytes:
        return _int_to_bytes(self, length, byteorder, signed)

    @staticmethod
    def from_bytes(data: _Each[int], byteorder: str = "big", *, signed: bool = False) -> int:
        return _int_from_bytes(_new_bytes(data), byteorder, signed)

    def bit_length(self) -> int:
        return native.BitLength(self)

    def bit_count(self) -> int:
        return native.BitCount(self)


# A float may hold an int, which then behaves as one.
@final
@pure
class float:
    def __repr__(self) -> str:
        return self.__format__("")

    def __format__(self, spec: str) -> str:
        return native.FormatInteger(int(self), spec) if _holds_int(self) else native.FormatFloat(self, spec)

    @inline
    def __abs__(self) -> float:
        return abs(int(self)) if _holds_int(self) else native.Magnitude(self)

    @inline
    def __int__(self) -> int:
        return native.NumberAsInteger(self) if _holds_int(self) else native.Truncated(self)

    @inline
    def __float__(self) -> float:
        return self * 1.0 if _holds_int(self) else self

    def __round__(self) -> int:
        return int(self) if _holds_int(self) else native.Rounded(self)

    def __round__(self, ndigits: int) -> float:
        return _rounded(int(self), ndigits) if _holds_int(self) else native.RoundedTo(self, ndigits)

    def __neg__(self) -> float:
        return -self

    def __pos__(self) -> float:
        return self

    def as_integer_ratio(self) -> tuple[int, int]:
        scaled, denominator = self, 1
        while scaled != int(scaled):
            scaled, denominator = scaled * 2.0, denominator * 2
        return (int(scaled), denominator)

    def is_integer(self) -> bool:
        return _holds_int(self) or self - self == 0.0 and native.WholePart(self) == self


def _is_whole(number) -> bool:
    return True if isinstance(number, int) else number.is_integer()


def _new_bool() -> bool:
    return False


def _new_int() -> int:
    return 0


@inline
def _new_int(value) -> int:
    if value is None:
        _refuse_as_int(None)
    return _int_of(value)


@inline
def _int_of(value) -> int:
    if isinstance(value, bool):
        return value + 0
    if isinstance(value, str):
        return native.ParseInteger(value, 10)
    if isinstance(value, bytes):
        return native.ParseInteger(value._text(), 10)
    if hasattr(value, "__int__"):
        return value.__int__()
    _refuse_as_int(value)


def _refuse_as_int(value: object) -> NoReturn:
    _refuse("int() argument must be a string, a bytes-like object or a real number, not '{}'", value)


def _new_int(text: str, base: int) -> int:
    return native.ParseInteger(text, base)


def _new_float() -> float:
    return 0.0


@inline
def _new_float(value) -> float:
    if value is None:
        _refuse_as_float(None)
    return _float_of(value)


@inline
def _float_of(value) -> float:
    if isinstance(value, bool):
        return value + 0.0
    if isinstance(value, str):
        return native.ParseFloat(value)
    if hasattr(value, "__float__"):
        return value.__float__()
    _refuse_as_float(value)


def _refuse_as_float(value: object) -> NoReturn:
    _refuse("float() argument must be a string or a real number, not '{}'", value)


@inline
@pure
def _divmod(left: int, right: int) -> tuple[int, int]:
    return (left // right, left % right)


def _divmod(left, right) -> tuple[float, float]:
    if right == 0.0:
        raise ZeroDivisionError("float divmod()")
    return (left // right, left % right)


def _pow(base: int, exp: int, mod: int) -> int:
    if mod == 0:
        raise ValueError("pow() 3rd argument cannot be 0")
    size = abs(mod)
    factor = _inverse(base, size) if exp < 0 else base % size
    return native.PowerModulo(factor, abs(exp), size) % mod


def _inverse(value: int, modulus: int) -> int:
    rest, next_rest, factor, next_factor = modulus, value % modulus, 0, 1
    while next_rest != 0:
        quotient = rest // next_rest
        rest, next_rest = next_rest, rest - quotient * next_rest
        factor, next_factor = next_factor, factor - quotient * next_factor
    if rest != 1:
        raise ValueError("base is not invertible for the given modulus")
    return factor % modulus


def _rounded(number: int, ndigits: int) -> int:
    if ndigits >= 0:
        return number
    if -ndigits > number.bit_length():
        return 0
    unit = 10**-ndigits
    quotient, rest = divmod(number, unit)
    if 2 * rest > unit or 2 * rest == unit and quotient % 2 == 1:
        quotient += 1
    return quotient * unit


def bin(number: int) -> str:
    return format(number, "#b")


def oct(number: int) -> str:
    return format(number, "#o")


def hex(number: int) -> str:
    return format(number, "#x")
