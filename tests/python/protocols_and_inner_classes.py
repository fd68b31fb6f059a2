from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, overload, runtime_checkable


@runtime_checkable
class Shape(Protocol):
    def area(self) -> float: ...


@dataclass
class Square:
    side: float

    def area(self) -> float:
        return self.side**2


class Ring:
    class Edge:
        def __init__(self, radius: int) -> None:
            self.radius = radius

    def __init__(self, radius: int) -> None:
        self.edge = Ring.Edge(radius)

    def area(self) -> float:
        return 3 * self.edge.radius**2

    @cached_property
    def label(self) -> str:
        print("computed")
        return f"ring of {self.edge.radius}"


class Defaults:
    def __getattr__(self, name):
        return name.upper()


def total(shapes: list[Shape]) -> float:
    return sum(shape.area() for shape in shapes)


@overload
def pick(value: int) -> int: ...
@overload
def pick(value: str) -> str: ...
def pick(value):
    return value * 2


def counter():
    class Counter:
        def __init__(self):
            self.count = 0

    return Counter()


ring = Ring(2)
print(total([Square(1.5), ring]), isinstance(ring, Shape), isinstance(3, Shape), ring.label, ring.label)
print(type(ring.edge).__name__, counter().count, Defaults().colour, pick(2), pick("a"))
print(hasattr(ring, "edge"), hasattr(ring, "side"), getattr(ring, "side", 7), callable(total))
