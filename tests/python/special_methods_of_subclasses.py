# A special method is found by the class that an object has, in CPython's order of operands.
from dataclasses import dataclass
from enum import IntEnum
from functools import total_ordering
from typing import Iterable, Iterator, NamedTuple


class Bag:
    def __init__(self) -> None:
        self.total = 0

    def __len__(self) -> int:
        return 1

    def __getitem__(self, index: int) -> int:
        return [1][index]

    def __add__(self, amount: int) -> "Bag":
        return Bag()

    def __lt__(self, other: "Bag") -> bool:
        print("Bag <")
        return False

    def __str__(self) -> str:
        return "bag"


class Everything(Bag):
    def __iter__(self) -> Iterator[int]:
        yield 7

    def __contains__(self, item: int) -> bool:
        return True

    def __reversed__(self) -> Iterator[int]:
        yield 9

    def __iadd__(self, amount: int) -> Bag:
        self.total += amount
        return self

    def __gt__(self, other: Bag) -> bool:
        print("Everything >")
        return True

    def __ne__(self, other: object) -> bool:
        return False

    def __format__(self, spec: str) -> str:
        return "everything" + spec


def use(bag: Bag, maybe: Bag | None, anything: object, form: str) -> None:
    print(5 in bag, 5 not in bag, list(bag), list(reversed(bag)), [item for item in bag])
    print(bag > Bag(), Bag() < bag, bag != Bag(), Bag() != bag, maybe != Bag(), anything != 1)
    print(f"{bag} {maybe} {anything}", format(bag), "{}".format(bag), form.format(bag))
    before = bag
    bag += 3
    print(before.total, before is bag)


for each in [Bag(), Everything()]:
    use(each, each, each, "<{}>")


def search(numbers: Iterable[int], letters: Iterable[str]) -> None:
    print(5 in numbers, "ab" in letters)


search(Everything(), "abc")
search(Bag(), ["a", "b"])
bags: list[Bag] = [Everything()]
print(bags > [Bag()])


class Number:
    def __add__(self, other: "Number") -> str:
        return "Number +"

    def __radd__(self, other: "Number") -> str:
        return "+ Number"

    def __sub__(self, other: object) -> str:
        print("Number -")
        return NotImplemented

    def __mul__(self, other: "Number") -> str:
        return "Number *"

    def __divmod__(self, other: "Number") -> str:
        return "divmod Number"

    __rmul__ = __mul__


class Plain(Number):
    def __mul__(self, other: Number) -> str:
        return "Plain *"


class Eager(Number):
    def __radd__(self, other: Number) -> str:
        return "+ Eager"

    def __rsub__(self, other: object) -> str:
        print("- Eager")
        return NotImplemented

    def __rmul__(self, other: Number) -> str:
        print("* Eager")
        return NotImplemented

    def __rdivmod__(self, other: Number) -> str:
        return "divmod Eager"


numbers = [Number(), Plain(), Eager()]
for left in numbers:
    for right in numbers:
        print(left + right, left * right, divmod(left, right))
        try:
            print(left - right)
        except TypeError as error:
            print(error)
print(Plain().__rmul__(Number()))


class Token:
    pass


class Wildcard(Token):
    def __eq__(self, other: object) -> bool:
        return True


class Named(Token):
    def __init__(self, name: str) -> None:
        self.name = name

    def __eq__(self, other: "Named") -> bool:
        return isinstance(other, Named) and self.name == other.name

    def __hash__(self) -> int:
        return len(self.name)


class Loud(Named):
    def __eq__(self, other: Named) -> bool:
        print("Loud ==")
        return False


@dataclass
class Pair(Token):
    first: int


tokens = [Token(), Wildcard(), Named("a"), Named("a"), Pair(1), Pair(1)]
for token in tokens:
    print([token == other for other in tokens], [token != other for other in tokens])
    try:
        print(len({token}))
    except TypeError as error:
        print(error)
mixed: list[object] = [1, "a", Wildcard(), Named("a"), Named("a")]
print([mixed.count(each) for each in mixed])
optional: list[Named | None] = [Named("a"), Loud("a"), None]
print([Named("a") == each for each in optional])


@dataclass(order=True)
class Version:
    major: int


@dataclass(order=True)
class Patch(Version):
    minor: int


versions: list[Version] = [Patch(1, 3), Patch(1, 2)]
print(sorted(versions))
try:
    print(Version(0) < versions[0])
except TypeError:
    print("classes differ")


@total_ordering
class Rank:
    def __init__(self, level: int) -> None:
        self.level = level

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rank) and self.level == other.level

    def __lt__(self, other: "Rank") -> bool:
        return self.level < other.level


class Title(Rank):
    def __repr__(self) -> str:
        return "title"

    __str__ = __repr__


ranks = [Rank(1), Title(1), Title(2)]
print([(a < b, a <= b, a > b, a >= b) for a in ranks for b in ranks], ranks[1])


class Task(NamedTuple):
    name: str
    cost: int

    def __lt__(self, other: "Task") -> bool:
        return self.cost < other.cost

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Task) and self.name == other.name

    def __contains__(self, letter: str) -> bool:
        return letter in self.name

    def __len__(self) -> int:
        return self.cost


class Level(IntEnum):
    LOW = 1

    def __add__(self, other: int) -> int:
        return 100

    def __lt__(self, other: int) -> bool:
        return False


print(sorted([Task("a", 2), Task("b", 1)]), Task("b", 1) > Task("a", 2))
print(Task("a", 1) == Task("a", 2), "b" in Task("abc", 1), len(Task("a", 9)))
print(Level.LOW + 1, 1 + Level.LOW, Level.LOW < 5, Level.LOW - 1)
