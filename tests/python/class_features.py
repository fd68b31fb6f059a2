# Abstract methods, exception classes, more special methods, and the options of dataclasses.
from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import FrozenInstanceError, dataclass, field
from typing import ClassVar

from inventory import DEFAULT_STOCK, Item
import inventory as stock


class Expression(ABC):
    @abstractmethod
    def evaluate(self, names: dict[str, float]) -> float: ...

    def __call__(self, x: float) -> float:
        return self.evaluate({"x": x})


@dataclass(frozen=True)
class Name(Expression):
    text: str

    def evaluate(self, names: dict[str, float]) -> float:
        return names[self.text]


@dataclass
class Sum(Expression):
    made: ClassVar[int] = 0
    terms: list[Expression] = field(default_factory=list)
    note: str = field(default="", repr=False, compare=False)
    size: int = field(init=False)

    def __post_init__(self) -> None:
        self.size = len(self.terms)
        Sum.made += 1

    def evaluate(self, names: dict[str, float]) -> float:
        return sum(term.evaluate(names) for term in self.terms)


@dataclass
class Perishable(Item):
    days: int = 3


class Matrix:
    def __init__(self, size: int) -> None:
        self.cells = {(r, r): 1 for r in range(size)}

    def __getitem__(self, place: tuple[int, int]) -> int:
        return self.cells.get(place, 0)

    def __setitem__(self, place: tuple[int, int], value: int) -> None:
        self.cells[place] = value

    def __delitem__(self, place: tuple[int, int]) -> None:
        del self.cells[place]

    def __contains__(self, value: int) -> bool:
        return value in self.cells.values()

    def __iter__(self) -> Iterator[int]:
        return iter(self.cells.values())

    def __bool__(self) -> bool:
        return any(self)

    def __rmul__(self, factor: int) -> list[int]:
        return [factor * cell for cell in self]

    def __iadd__(self, amount: int) -> Matrix:
        self.cells = {place: value + amount for place, value in self.cells.items()}
        return self

    def __abs__(self) -> int:
        return max(self)

    def __format__(self, spec: str) -> str:
        return spec.join(str(cell) for cell in self)


class Failure(Exception):
    def __init__(self, code: int) -> None:
        self.code = code


class Fatal(Failure):
    def __str__(self) -> str:
        return f"fatal {self.code}"


def twice(items: Iterable[int]) -> list[int]:
    return [*items, *items]


def relay(error: Exception) -> None:
    try:
        try:
            raise error
        except Fatal:
            raise
        except Failure as inner:
            raise RuntimeError("wrapped", inner.code) from inner
    except Exception as outer:
        print(type(outer).__name__, outer, repr(outer), repr(outer.__cause__))


def main() -> None:
    double = Sum([Name("x"), Name("x")], "twice")
    print(double, double(1.5), double == Sum([Name("x"), Name("x")]), Sum.made, Name("x") == double)
    name = Name("y")
    try:
        name.text = "z"
    except FrozenInstanceError as error:
        print(error)
    try:
        Expression()
    except TypeError as error:
        print(error)
    matrix = Matrix(2)
    matrix[0, 1] += 5
    del matrix[1, 1]
    matrix += 1
    print(3 * matrix, 6 in matrix, abs(matrix), f"{matrix:-}", bool(Matrix(0)), twice(matrix), twice(iter([1])))
    for error in [Failure(1), Fatal(2), ValueError(), OSError("plain")]:
        relay(error)
    kinds: list[type[Item]] = [Item, Perishable]
    print([kind("pear") for kind in kinds], DEFAULT_STOCK, stock.describe(Item("fig", 2)), stock.__name__)


print(__name__)
main()
