# Loops over displays and tuples, iterators of one's own, and generators that are used up at once.
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

STEPS = ((0, True), (1, False), (2, True))


class Countdown:
    def __init__(self, start: int) -> None:
        self.left = start

    def __iter__(self) -> Iterator[int]:
        return self

    def __next__(self) -> int:
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left


@dataclass
class Length:
    metres: int

    def __add__(self, other: "Length") -> "Length":
        return Length(self.metres + other.metres)

    def __radd__(self, other: int) -> "Length":
        return Length(self.metres + other)

    def __lt__(self, other: "Length") -> bool:
        return self.metres < other.metres


def labels() -> Iterator[str]:
    for letter in ("x", "y"):
        for label in [letter + "1", letter + "2"]:
            yield label
    for number in reversed(range(2)):
        yield str(number)


def reduce_all(whole: list[int], real: list[float]) -> None:
    print(sum(n > 1 for n in whole), sum(n * x for n in whole for x in real), sum(real, 0.0))
    print(any(n > 2 for n in whole), all(n > 1 for n in whole), "+".join(str(n) for n in whole))
    try:
        print(min((-n, str(n)) for n in whole), max(Length(n) for n in whole))
        print(sum(Length(n) for n in whole), max(sum(k for k in range(n)) for n in whole))
    except ValueError as error:
        print(error)


def describe(items: Iterable[int]) -> str:
    return f"{items}" if items else "nothing"


def main() -> None:
    print(list(labels()), sum(Countdown(4)), 2 in Countdown(3), describe([1]), describe([]))
    for value in (1, "a", 2.5, None):
        print(value, end=" ")
    for index in (-3, 2, 3):
        try:
            print(STEPS[index], end=" ")
        except IndexError as error:
            print(error)
    backward = reversed(range(3))
    print(next(backward), list(backward), list(backward), 2 * (1, 2))
    numbers = (n for n in range(6))
    try:
        first, second = numbers
    except ValueError as error:
        print(error, list(numbers))
    reduce_all([1, 2, 3], [0.5])
    reduce_all([], [])


main()
