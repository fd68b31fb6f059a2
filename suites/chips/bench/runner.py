"""Declares tests, checks what they see, and runs them."""

import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import indent

from .chips import Chip
from .failure import ToolFailure
from .firmware import FailedRun

Body = Callable[[Chip], None]


@dataclass(frozen=True)
class Test:
    body: Body
    chip: Chip

    @property
    def name(self) -> str:
        return f"{self.body.__module__.removeprefix('tests.')}.{self.body.__name__}[{self.chip.name}]"


TESTS: list[Test] = []


def on(*chips: Chip) -> Callable[[Body], Body]:
    """Makes a function a test on each of these chips."""

    def declare(body: Body) -> Body:
        TESTS.extend(Test(body, chip) for chip in chips)
        return body

    return declare


def equal(actual: object, expected: object) -> None:
    if actual != expected:
        raise AssertionError(f"expected {expected!r}, but saw {actual!r}")


def near(actual: float, expected: float, within: float) -> None:
    if abs(actual - expected) > within:
        raise AssertionError(f"expected {expected} within {within}, but saw {actual}")


@contextmanager
def fails(reason: str) -> Iterator[None]:
    try:
        yield
    except FailedRun as failure:
        if reason not in str(failure):
            raise
    else:
        raise AssertionError(f"expected the run to fail with {reason!r}")


def passes(test: Test) -> bool:
    start = time.monotonic()
    try:
        test.body(test.chip)
    except Exception as error:
        print(f"FAIL {test.name}\n{indent(_explain(error, test), '     ')}", flush=True)
        return False
    print(f"ok   {test.name} {time.monotonic() - start:.1f} s", flush=True)
    return True


def _explain(error: Exception, test: Test) -> str:
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name == test.body.__name__]
    place = f"line {frames[-1].lineno}: {frames[-1].line}"
    if isinstance(error, FailedRun):
        return f"{place}\n{error}\nUART0 had sent {error.outcome.uart[-200:]!r}"
    if isinstance(error, AssertionError | ToolFailure):
        return f"{place}\n{error}"
    return "".join(traceback.format_exception(error))
