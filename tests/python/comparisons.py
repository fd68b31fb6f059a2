# Which operand is asked, when a container asks at all, and which pairs a sort compares.
class Point:
    comparisons = 0

    def __init__(self, x: int) -> None:
        self.x = x

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return NotImplemented
        return self.x == other.x

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Point):
            return NotImplemented
        Point.comparisons += 1
        return self.x < other.x

    def __add__(self, other: object) -> "Point":
        if not isinstance(other, Point):
            return NotImplemented
        return Point(self.x + other.x)


class Painted(Point):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Painted) and super().__eq__(other)


class Wildcard:
    def __eq__(self, other: object) -> bool:
        return True

    def __gt__(self, other: object) -> bool:
        return NotImplemented

    def __radd__(self, other: Point) -> Point:
        return Point(99)


class Aloof:
    def __eq__(self, other: object) -> bool:
        return False

    def __hash__(self) -> int:
        return 1


def main() -> None:
    print(Point(1) == Wildcard(), Point(1) == "a", (Point(1) + Wildcard()).x)
    print(Point(1) == Painted(1), Painted(1) == Painted(1))
    try:
        print(Point(1) < Wildcard())
    except TypeError as error:
        print(error)
    one = Aloof()
    print(one == one, one in [one], [one] == [one], (one,) == (one,), one in {one}, {one: 1}[one])
    for values in ([n * 7 % 11 for n in range(20)], [5, 4, 3, 9, 1]):
        print([point.x for point in sorted(Point(x) for x in values)], Point.comparisons)
    words = [f"{'é' * (n % 3)}prefix{n * 37 % 401}" for n in range(400)]
    ordered = sorted(words)
    print(all(a <= b for a, b in zip(ordered, ordered[1:])), sorted(words, key=str.upper)[::133])


main()
