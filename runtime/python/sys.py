# The parts of CPython's sys that a compiled program has.

argv = [native.Argument(index) for index in range(native.CountArguments())]
maxsize = 0x7FFF_FFFF_FFFF_FFFF
stdin = _stream(native.StandardFile(0), "<stdin>", "r")
stdout = _stream(native.StandardFile(1), "<stdout>", "w")
stderr = _stream(native.StandardFile(2), "<stderr>", "w")


def exit() -> NoReturn:
    raise SystemExit


def exit(code: object) -> NoReturn:
    raise SystemExit(code)


@final
class _FloatInfo:
    max: float
    min: float
    epsilon: float

    def __init__(self) -> None:
        self.max, self.min, self.epsilon = 1.7976931348623157e308, 2.0**-1022, 2.0**-52


float_info = _FloatInfo()
_recursion_limit = [1000]


def getrecursionlimit() -> int:
    return _recursion_limit[0]


# Only the stack limits recursion, so this lets the stack grow.
def setrecursionlimit(limit: int) -> None:
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
    _recursion_limit[0] = limit
    native.EnlargeStack()


def get_int_max_str_digits() -> int:
    return native.GetDigitLimit()


def set_int_max_str_digits(maxdigits: int) -> None:
    if maxdigits != 0 and maxdigits < 640:
        raise ValueError("maxdigits must be 0 or larger than 640")
    native.SetDigitLimit(maxdigits)
