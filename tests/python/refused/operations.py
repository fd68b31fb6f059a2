# Calls, tests and patterns outside the subset.
import math
from dataclasses import asdict, astuple, dataclass, replace
from operator import itemgetter
from typing import Iterator


@dataclass
class Base:
    items: list[int]

    def scale(self, by: int) -> None:
        pass


@dataclass
class Derived(Base):
    def scale(self, factor: int) -> None:
        pass


def calls(base: Base, numbers: list[int], name: str) -> None:
    asdict(base)  # error: `asdict` of nested objects is unsupported
    astuple(base)  # error: calling `astuple` is unsupported
    replace(base, items=[])  # error: `replace` on a class with subclasses is unsupported
    base[1:2]  # error: this slice of `Base` is unsupported
    object.__setattr__(base, name, 1)  # error: an attribute whose name is computed is unsupported
    itemgetter(name)  # error: this argument of `itemgetter` is unsupported
    len(*numbers)  # error: `*` here, except of a tuple of fixed length is unsupported
    list.append(numbers, 1)  # error: a method taken from a generic class is unsupported
    print(math)  # error: a module as a value is unsupported
    await base  # error: `await` is unsupported


def tests(table: dict[str, int]) -> bool:
    match table:
        case {**rest}:  # error: `**` in a pattern is unsupported
            pass
    return NotImplemented  # error: `NotImplemented` here is unsupported


def last_word() -> Iterator[int]:
    try:  # error: `yield` in a `finally` block is unsupported
        yield 1
    finally:
        yield 2
