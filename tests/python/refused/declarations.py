# Classes and functions outside the subset.
from typing import TypedDict


class Left:
    def size(self) -> int:
        return 1


class Right:
    def __getattr__(self, name: str) -> int:  # error: `__getattr__` is unsupported
        return 0

    for _ in range(2):  # error: this statement in a class body is unsupported
        pass


class Both(Left, Right):  # error: multiple inheritance is unsupported
    pass


class Numbers(list[int]):  # error: inheriting from `list[int]` is unsupported
    pass


class Made(metaclass=Left):  # error: a metaclass or class keyword is unsupported
    pass


class Row(TypedDict):  # error: `TypedDict` is unsupported
    name: str


class Wrong(Left):
    def size(self) -> str:  # error: does not match the method that it overrides
        return ""


async def later() -> None:  # error: `async` is unsupported
    pass


def options(**settings: int) -> None:  # error: a `**` parameter is unsupported
    pass


def untyped(value) -> None:  # error: parameter `value` needs a type annotation
    pass


def unstated(value: int):  # error: `unstated` needs a return annotation
    return value


def outer(left: Left) -> None:
    class Inner:  # error: a class here is unsupported
        pass

    del left.size  # error: deleting an attribute is unsupported
    raise  # error: a bare `raise` outside `except` is unsupported
