# Decorators, options and definitions outside the subset.
from dataclasses import dataclass
from typing import Callable, Generic, TypeVar

from typing import *  # error: `import *` from this module is unsupported

T = TypeVar("T")


def traced(function: Callable[[int], int]) -> Callable[[int], int]:
    return function


@traced  # error: this class decorator is unsupported
class Decorated:
    pass


class Methods:
    def second(self) -> None:
        pass

    def second(self) -> None:  # error: defining `second` twice is unsupported
        pass


@dataclass(match_args=False)
class Options:  # error: this option is unsupported
    pass


class Box(Generic[T]):  # error: an attribute of a generic class is unsupported
    made = 0


def newer[U](value: U) -> None:  # error: this syntax is unsupported
    pass


class Greeter:
    def greet(self) -> str:
        return "hello"

    def twice(self) -> str:
        return self.greet() * 2  # error: a method that `Mute` replaces by an attribute is unsupported


class Mute(Greeter):
    __str__ = lambda self: "mute"  # error: assigning the method `__str__` is unsupported

    def __init__(self) -> None:
        self.greet = lambda: ""
