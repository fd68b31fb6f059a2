# Enumerations, named tuples, generic classes and functions, and match.
from dataclasses import asdict, dataclass, replace
from enum import Enum, IntEnum, auto
from functools import total_ordering
from typing import Callable, Generic, Iterator, Literal, NamedTuple, Optional, TypeVar, Union, cast

T = TypeVar("T")
K = TypeVar("K")


class Color(Enum):
    RED = auto()
    GREEN = auto()
    CRIMSON = 1

    def other(self) -> "Color":
        return Color.GREEN if self is Color.RED else Color.RED


class Level(IntEnum):
    LOW = 1
    HIGH = 5


class Heading(Enum):
    NORTH = (0, 1)
    EAST = (1, 0)


class Point(NamedTuple):
    x: int
    y: int = 0

    def norm(self) -> int:
        return abs(self.x) + abs(self.y)


class Stack(Generic[T]):
    def __init__(self) -> None:
        self._items: list[T] = []

    def push(self, item: T) -> None:
        self._items.append(item)

    def pop(self) -> T:
        return self._items.pop()

    def peek(self) -> Optional[T]:
        return self._items[-1] if self._items else None

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[T]:
        yield from reversed(self._items)

    def mapped(self, function: Callable[[T], K]) -> "Stack[K]":
        result: Stack[K] = Stack()
        for item in self._items:
            result.push(function(item))
        return result


class Names(Stack[str]):
    def push(self, item: str) -> None:
        super().push(item.title())


@dataclass
class Link(Generic[T]):
    value: T
    rest: "Link[T] | None" = None


def grouped(items: list[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    groups = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return groups


def first(*items: T) -> T:
    return items[0]


@dataclass(frozen=True)
class Number:
    value: int


@dataclass(frozen=True)
class Sum:
    left: "Term"
    right: "Term"


Term = Union[Number, Sum]


def evaluate(term: Term) -> int:
    match term:
        case Number(value):
            return value
        case Sum(Number(0), other) | Sum(other, Number(value=0)):
            return evaluate(other)
        case Sum():
            return evaluate(term.left) + evaluate(term.right)


def command(words: list[str], mode: Literal["a", "b"] = "a") -> str:
    match words:
        case []:
            return "nothing"
        case ["go", ("north" | "south") as way]:
            return "going " + way
        case ["take", *things] if things:
            return f"taking {things}"
        case _:
            return mode


def describe(value: int | str | None) -> str:
    match value:
        case None:
            return "none"
        case int(number) if number < 0:
            return "negative"
        case str():
            return value.upper()
    return repr(value)


def length(value: int | str) -> int:
    if isinstance(value, int):
        return value
    return len(value) if isinstance(value, str) else 0


@total_ordering
class Grade:
    def __init__(self, mark: int) -> None:
        self.mark = mark

    def __eq__(self, other: object) -> bool:
        return self.mark == cast(Grade, other).mark

    def __lt__(self, other: "Grade") -> bool:
        return self.mark < other.mark


def main() -> None:
    print(Color.RED, [Color.GREEN], Color.CRIMSON.name, Color(2), Color["RED"].other(), len(Color), f"{Color.RED:>12}")
    print(list(Color), {color: color.value for color in Color}, Color.RED in Color, Color.RED == Color.GREEN)
    print(Level.HIGH, Level.LOW < Level.HIGH, Level.HIGH + 1, max(Level), Level.LOW == 1, [0, 7][Level.LOW], Heading.EAST.value[0])
    try:
        Color(9)
    except ValueError as error:
        print(error)
    point = Point(3, -4)
    x, y = point
    print(point, x, y, point[1], point.norm(), point._replace(y=1), point == (3, -4), sorted([point, Point(1)]))
    print({point: 1}[Point(3, -4)], point._asdict(), tuple(point), replace(Number(1), value=2), asdict(Number(3)))
    numbers, names = Stack(), Names()
    numbers.push(4)
    names.push("ada")
    print(numbers.peek(), list(numbers.mapped(lambda n: n / 8)), names.pop(), bool(names), Stack[float]().peek())
    print(Link(1, Link(2)), Link("a") == Link("a"), grouped(["a", "bb", "c"], len), first(1.5, 2.5), first("a"))
    print(evaluate(Sum(Number(0), Sum(Number(2), Number(3)))), [describe(v) for v in (None, -1, 2, "s")], length("abc"))
    print([command(line.split()) for line in ["", "go north", "take a b", "take"]])
    for position in [(0, 0), (0, 2), (1, 1)]:
        match position:
            case (0, 0):
                print("origin")
            case (0, height):
                print("up", height)
    match {"kind": "cat"}:
        case {"kind": kind}:
            print(kind, Grade(1) <= Grade(1), Grade(2) > Grade(1), Grade(1) >= Grade(2))


main()
