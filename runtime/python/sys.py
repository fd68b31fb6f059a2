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


# Only the stack limits recursion.
def setrecursionlimit(limit: int) -> None:
    if limit < 1:
        raise ValueError("recursion limit must be greater or equal than 1")
