# Whether an example printed what its docstring wants.

NORMALIZE_WHITESPACE = 4
ELLIPSIS = 8
IGNORE_EXCEPTION_DETAIL = 32
_OPTIONS = {
    "NORMALIZE_WHITESPACE": NORMALIZE_WHITESPACE,
    "ELLIPSIS": ELLIPSIS,
    "IGNORE_EXCEPTION_DETAIL": IGNORE_EXCEPTION_DETAIL,
}


# The options after an example's own directives.
def options_of(source: str, options: int) -> int:
    directives = source.partition("doctest:")[2]
    for name, bit in _OPTIONS.items():
        if "+" + name in directives:
            options |= bit
        if "-" + name in directives:
            options &= ~bit
    return options


def _matches_around_ellipses(want: str, got: str) -> bool:
    pieces = want.split("...")
    start, stop = len(pieces[0]), len(got) - len(pieces[-1])
    if len(pieces) == 1 or start > stop or not got.startswith(pieces[0]) or not got.endswith(pieces[-1]):
        return False
    for piece in pieces[1:-1]:
        start = got.find(piece, start, stop)
        if start < 0:
            return False
        start += len(piece)
    return True


def matches(want: str, got: str, options: int) -> bool:
    if want == got or (want, got) in (("1\n", "True\n"), ("0\n", "False\n")):
        return True
    want = "\n".join(["" if line.rstrip() == "<BLANKLINE>" else line for line in want.split("\n")])
    got = "\n".join([line if line.strip() else "" for line in got.split("\n")])
    if options & NORMALIZE_WHITESPACE:
        want, got = " ".join(want.split()), " ".join(got.split())
    return want == got or options & ELLIPSIS != 0 and _matches_around_ellipses(want, got)
