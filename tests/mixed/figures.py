# The classes that the Pascal programs beside it use.

SIDES = 4


class BadSize(ValueError):
    pass


class Figure:
    def __init__(self, size: int) -> None:
        if size < 0:
            raise BadSize(f"{size} is negative")
        self.size = size
        self.scale = 1.0
        self.label = "figure"

    def area(self) -> int:
        return 0

    def describe(self) -> str:
        return f"{self.label} of area {self.area()}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figure) and other.size == self.size

    def __hash__(self) -> int:
        return self.size * 31

    def __str__(self) -> str:
        return f"Figure({self.size})"


class Square(Figure):
    def area(self) -> int:
        return self.size**2

    def perimeter(self) -> int:
        return self.size * SIDES


def build(kind: type[Figure], size: int) -> Figure:
    return kind(size)


def safely(figure: Figure) -> str:
    try:
        return figure.describe()
    except Exception as error:
        return f"caught {error}"


def overflow(x: float) -> float:
    return x * 1e308
