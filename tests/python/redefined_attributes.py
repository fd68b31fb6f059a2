# What a subclass puts in the place of an attribute is found through the base.


class Shape:
    sides = 0
    label = "shape"

    def __init__(self) -> None:
        self.size = 1
        self.name = "a"

    def describe(self) -> str:
        return f"{self.name}: {self.label} of size {self.size} with {self.sides} sides"

    def grow(self) -> None:
        self.size += 1
        self.name += "b"


class Doubled(Shape):
    @property
    def size(self) -> int:
        return self._size * 2

    @size.setter
    def size(self, value: int) -> None:
        self._size = value

    @property
    def name(self) -> str:
        return self._name.upper()

    @name.setter
    def name(self, value: str) -> None:
        self._name = value

    @property
    def sides(self) -> int:
        return 4


class Labelled(Doubled):
    def __init__(self, label: str) -> None:
        super().__init__()
        if label:
            self.label = label


class Fixed(Shape):
    @property
    def size(self) -> int:
        return 5


for shape in [Shape(), Doubled(), Labelled("own"), Labelled("")]:
    print(shape.describe())
    shape.grow()
    shape.size = shape.size + 10
    print(shape.describe())
try:
    Fixed()
except AttributeError as error:
    print(error)
