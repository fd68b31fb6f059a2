# Decorators, options and definitions outside the subset.
from dataclasses import dataclass
from typing import Callable, Generic, ParamSpec, TypeVar

from typing import *  # error: `import *` from this module is unsupported

T = TypeVar("T")


def traced(function: Callable[[int], int]) -> Callable[[int], int]:
    return function


@traced  # error: this class decorator is unsupported
class Decorated:
    pass


class Methods:
    @traced  # error: this decorator on a method is unsupported
    def first(self) -> None:
        pass

    def second(self) -> None:
        pass

    def second(self) -> None:  # error: defining `second` twice is unsupported
        pass

    def same(self, value: T) -> T:
        return value


class Overriding(Methods):
    def same(self, value: int) -> int:  # error: overriding a generic method is unsupported
        return value


@dataclass(match_args=False)
class Options:  # error: this option is unsupported
    pass


class Box(Generic[T]):  # error: an attribute of a generic class is unsupported
    made = 0


def twice() -> None:
    pass


def twice() -> None:  # error: giving `twice` a second meaning is unsupported
    pass


def newer[U](value: U) -> None:  # error: this syntax is unsupported
    pass


def pick(value: T, among: list[int] = [1]) -> T:  # error: this default in a generic function is unsupported
    return value


def loose(function: Callable[..., int]) -> None:  # error: this form of `Callable` is unsupported
    pass


def kind(of: type[int]) -> None:  # error: `type[...]` of this type is unsupported
    pass


def spec(of: ParamSpec) -> None:  # error: `ParamSpec` as a type is unsupported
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
