# A NamedTuple keeps its class where a plain tuple is declared.
from typing import NamedTuple


class Cell(NamedTuple):
    row: int
    col: int


class Span(NamedTuple):
    start: int
    stop: int

    def __str__(self) -> str:
        return f"{self.start}..{self.stop}"


class Entry(NamedTuple):
    name: str
    cell: Cell
    weight: float


def show(pair: tuple[int, int]) -> None:
    print(pair, repr(pair), [pair], type(pair).__name__, pair[:], pair + (0,), pair == (1, 2))
    if isinstance(pair, Cell):
        print("row", pair.row)
    wider: tuple[float, object] = pair
    longer: tuple[int, ...] = pair
    back: tuple[int, int] = longer
    anything: object = pair
    print(wider, longer, back, anything, type(longer).__name__, isinstance(longer, Span), tuple(longer))


show(Cell(1, 2))
show(Span(3, 4))
show((1, 2))
steps: dict[tuple[int, int], int] = {(0, 0): 0}
steps[Cell(0, 1)] = 1
steps[Cell(0, 0)] = 2
print(steps, sorted(steps), max(steps), {key for key in steps}, list(steps.items()))
nested: tuple[str, tuple[int, int], float] = Entry("a", Cell(5, 6), 0.5)
print(nested, nested[1], isinstance(Cell(1, 2), tuple))
mixed: list[object] = [Cell(1, 2), Span(1, 2), (1, 2), (2, 1), None]
print([[left == right for right in mixed] for left in mixed])


def either(value: tuple[int, int] | str) -> None:
    if isinstance(value, tuple):
        print(value[1], value)


either(Cell(7, 8))
either((7, 8))
either("neither")
