# The chaos game: a point is mapped again and again onto a randomly chosen B-spline, and draws a fractal.
from __future__ import annotations

import math
import random

SIDE = 256
STEPS = 200000
THICKNESS = 0.25


class Point:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y

    def __add__(self, other: Point) -> Point:
        return Point(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Point) -> Point:
        return Point(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> Point:
        return Point(self.x * factor, self.y * factor)

    def length(self) -> float:
        return math.sqrt(self.x * self.x + self.y * self.y)

    def toward(self, other: Point, share: float) -> Point:
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)


class Spline:
    """It runs from its first point to its last as the parameter goes from 0 to 1."""

    def __init__(self, degree: int, points: list[Point]) -> None:
        self.degree = degree
        self.points = points
        spans = len(points) - degree
        self.knots = [0.0] * degree + [index / spans for index in range(spans + 1)] + [1.0] * degree

    def span_of(self, t: float) -> int:
        for index in range(self.degree, len(self.points)):
            if t < self.knots[index + 1]:
                return index
        return len(self.points) - 1

    def __call__(self, t: float) -> Point:
        """De Boor's algorithm."""
        first = self.span_of(t) - self.degree
        blend = self.points[first : first + self.degree + 1]
        for level in range(1, self.degree + 1):
            for index in range(self.degree, level - 1, -1):
                low = self.knots[first + index]
                high = self.knots[first + index + self.degree + 1 - level]
                blend[index] = blend[index - 1].toward(blend[index], (t - low) / (high - low))
        return blend[-1]

    def length(self) -> float:
        samples = [self(step / 500) for step in range(501)]
        return sum((after - before).length() for before, after in zip(samples, samples[1:]))


def clamped(value: float) -> float:
    return min(max(value, 0.0), 0.999)


class Game:
    def __init__(self, splines: list[Spline]) -> None:
        self.splines = splines
        self.lengths = [spline.length() for spline in splines]
        self.total = sum(self.lengths)

    def choose(self) -> Spline:
        rest = random.random() * self.total
        for spline, length in zip(self.splines, self.lengths):
            rest -= length
            if rest < 0.0:
                return spline
        return self.splines[-1]

    def move(self, point: Point) -> Point:
        spline = self.choose()
        base = spline(point.x)
        tangent = spline(point.x + 0.0005) - base
        normal = Point(-tangent.y, tangent.x) * (1.0 / tangent.length())
        moved = base + normal * ((point.y - 0.5) * THICKNESS)
        return Point(clamped(moved.x), clamped(moved.y))

    def draw(self, steps: int) -> list[list[int]]:
        image = [[0] * SIDE for _ in range(SIDE)]
        point = Point(0.5, 0.5)
        for _ in range(steps):
            point = self.move(point)
            image[int(point.y * SIDE)][int(point.x * SIDE)] += 1
        return image


def main() -> None:
    random.seed(2718)
    game = Game([
        Spline(3, [Point(0.1, 0.1), Point(0.1, 0.6), Point(0.2, 0.9), Point(0.4, 0.8), Point(0.5, 0.5)]),
        Spline(3, [Point(0.5, 0.5), Point(0.6, 0.2), Point(0.8, 0.1), Point(0.9, 0.4), Point(0.9, 0.9)]),
        Spline(2, [Point(0.2, 0.3), Point(0.4, 0.1), Point(0.6, 0.9), Point(0.8, 0.7)]),
    ])
    image = game.draw(STEPS)
    print("pixels", sum(1 for row in image for hits in row if hits))
    print("checksum", sum(hits * (x + 3 * y) for y, row in enumerate(image) for x, hits in enumerate(row)))


if __name__ == "__main__":
    main()
