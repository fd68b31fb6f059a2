# The compiler turns each docstring of a program that calls `testmod` into a function, which tells
# this module of each example as it starts and ends.
from _doctest_output import ELLIPSIS, IGNORE_EXCEPTION_DETAIL, NORMALIZE_WHITESPACE, matches, options_of
from typing import Callable, NamedTuple


class TestResults(NamedTuple):
    failed: int
    attempted: int


class _Test:
    def __init__(self, name: str, file: str, function: Callable[[], None] | None) -> None:
        self.name, self.file, self.function = name, file, function
        self.failed = self.attempted = 0


class _Run:
    def __init__(self) -> None:
        self.test = _Test("", "", None)
        self.module = self.source = self.want = ""
        self.line = self.options = 0
        self.verbose = False


_tests: list[_Test] = []
_run = _Run()


def _add(name: str, file: str, function: Callable[[], None] | None) -> None:
    _tests.append(_Test(name, file, function))


def _indented(text: str) -> str:
    return "".join([line if line == "\n" else "    " + line for line in text.splitlines(True)])


def _start(source: str, want: str, line: int) -> None:
    _run.source, _run.want, _run.line = source, want, line
    if _run.verbose:
        print("Trying:\n" + _indented(source), end="")
        print("Expecting:\n" + _indented(want) if want else "Expecting nothing\n", end="")
    native.StartCapture()


def _show(value) -> None:
    if value is not None:
        print(repr(value))


def _last_line(raised: BaseException) -> str:
    name = native.ModuleOfClass(type(raised), "") + type(raised).__name__
    return f"{name}: {raised}\n" if str(raised) else name + "\n"


# What follows the indented lines of a traceback, or None if the text is none.
def _wanted_exception(want: str) -> str | None:
    lines = want.splitlines(True)
    if not lines or lines[0].rstrip() not in ("Traceback (most recent call last):", "Traceback (innermost last):"):
        return None
    for index in range(1, len(lines)):
        if lines[index][0].isalnum() or lines[index][0] == "_":
            return "".join(lines[index:])
    return None


def _class_in(message: str) -> str:
    return message.partition("\n")[0].partition(":")[0].rpartition(".")[2]


def _difference(want: str, got: str) -> str:
    shown = "".join([line if line.strip() else "<BLANKLINE>\n" for line in got.splitlines(True)])
    expected = "Expected:\n" + _indented(want) if want else "Expected nothing\n"
    return expected + ("Got:\n" + _indented(shown) if got else "Got nothing\n")


# What is wrong with an example, or nothing.
def _fault(got: str, raised: BaseException | None) -> str:
    options = options_of(_run.source, _run.options)
    if raised is None:
        return "" if matches(_run.want, got, options) else _difference(_run.want, got)
    wanted, line = _wanted_exception(_run.want), _last_line(raised)
    traceback = "Traceback (most recent call last):\n" + line
    if wanted is None:
        return "Exception raised:\n" + _indented(traceback)
    if matches(wanted, line, options) or options & IGNORE_EXCEPTION_DETAIL and _class_in(wanted) == _class_in(line):
        return ""
    return _difference(_run.want, got + traceback)


def _end(raised: BaseException | None) -> None:
    got, test = native.EndCapture(), _run.test
    fault = _fault(got + "\n" if got and not got.endswith("\n") else got, raised)
    test.attempted += 1
    if fault:
        test.failed += 1
        print("*" * 70)
        print(f'File "{test.file}", line {_run.line}, in {_run.module}{test.name}')
        print("Failed example:\n" + _indented(_run.source) + fault, end="")
    elif _run.verbose:
        print("ok")


def _summarize(tests: list[_Test]) -> TestResults:
    failed, attempted = sum([test.failed for test in tests]), sum([test.attempted for test in tests])
    empty = [test for test in tests if test.attempted == 0]
    good = [test for test in tests if test.attempted > 0 and test.failed == 0]
    bad = [test for test in tests if test.failed > 0]
    if _run.verbose and empty:
        print(len(empty), "items had no tests:")
        for test in empty:
            print(f"    {_run.module}{test.name}")
    if _run.verbose and good:
        print(len(good), "items passed all tests:")
        for test in good:
            print(f" {test.attempted:3} tests in {_run.module}{test.name}")
    if bad:
        print("*" * 70)
        print(len(bad), "items had failures:")
        for test in bad:
            print(f" {test.failed:3} of {test.attempted:3} in {_run.module}{test.name}")
    if _run.verbose:
        print(f"{attempted} tests in {len(tests)} items.\n{attempted - failed} passed and {failed} failed.")
    if failed:
        print(f"***Test Failed*** {failed} failures.")
    elif _run.verbose:
        print("Test passed.")
    return TestResults(failed, attempted)


def testmod(*, name: str = "__main__", verbose: bool | None = None, optionflags: int = 0) -> TestResults:
    if not _tests:
        raise RuntimeError("testmod() finds examples only if the main file names both doctest and testmod")
    asked = "-v" in [native.Argument(index) for index in range(native.CountArguments())]
    _run.module, _run.options, _run.verbose = name, optionflags, asked if verbose is None else bool(verbose)
    tests = sorted(_tests, key=lambda test: test.name)
    for test in tests:
        _run.test, function = test, test.function
        test.failed = test.attempted = 0
        if function is not None:
            function()
    return _summarize(tests)
