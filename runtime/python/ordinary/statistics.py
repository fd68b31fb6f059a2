# Averages and spreads. Sums are kept as exact fractions, and rounded once, to the widest type in the data.
from __future__ import annotations

import math
import random
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from _statistics_normal import normal_quantile

T = TypeVar("T")


class StatisticsError(ValueError):
    pass


def _require(condition: bool, message: str) -> None:
    if not condition:
        raise StatisticsError(message)


def _exact(value: Any) -> Fraction:
    if isinstance(value, (Fraction, int, float)):
        return Fraction(value)
    raise TypeError(f"can't convert type '{type(value).__name__}' to numerator/denominator")


# The sum of the infinities and NaNs, which is zero only if there are none.
def _unbounded_part(values: list[T]) -> float:
    total = 0.0
    for value in values:
        if isinstance(value, float):
            if not math.isfinite(value):
                total += value
    return total


# Data has few denominators, so the numerators of each are added as ints.
def _sum_of_powers(values: list[T], power: int) -> Fraction:
    numerators: dict[int, int] = {}
    for value in values:
        top, bottom = _exact(value).as_integer_ratio()
        numerators[bottom] = numerators.get(bottom, 0) + top**power
    total = Fraction(0)
    for bottom, top in numerators.items():
        total = total + Fraction(top, bottom**power)
    return total


def _widest(values: list[T]) -> T:
    widest = values[0]
    for value in values:
        if isinstance(value, float):
            return value
        if isinstance(value, Fraction):
            widest = value
    return widest


def _in_type_of(model: Any, exact: Fraction) -> Fraction | float:
    if isinstance(model, Fraction):
        return exact
    if isinstance(model, float):
        return float(exact)
    return exact.numerator if exact.denominator == 1 else float(exact)


def _sum_divided(values: list[T], divisor: int) -> Fraction | float:
    model = _widest(values)
    if isinstance(model, float):
        if _unbounded_part(values) != 0.0:
            return _unbounded_part(values)
    return _in_type_of(model, _sum_of_powers(values, 1) / divisor)


def mean(data: Iterable[T]) -> Fraction | float:
    values = list(data)
    _require(len(values) > 0, "mean requires at least one data point")
    return _sum_divided(values, len(values))


def fmean(data: Iterable[float], weights: Iterable[float] | None = None) -> float:
    values = [float(value) for value in data]
    if weights is None:
        _require(len(values) > 0, "fmean requires at least one data point")
        return math.fsum(values) / len(values)
    factors = [float(weight) for weight in weights]
    _require(len(values) == len(factors), "data and weights must be the same length")
    _require(math.fsum(factors) != 0.0, "sum of weights must be non-zero")
    return math.fsum([value * factor for value, factor in zip(values, factors)]) / math.fsum(factors)


def geometric_mean(data: Iterable[float]) -> float:
    values = list(data)
    _require(len(values) > 0 and not any(value <= 0 for value in values),
             "geometric mean requires a non-empty dataset containing positive numbers")
    return math.exp(fmean([math.log(float(value)) for value in values]))


def harmonic_mean(data: Iterable[T], weights: Iterable[float] | None = None) -> Fraction | float:
    values = list(data)
    _require(len(values) > 0, "harmonic_mean requires at least one data point")
    if weights is None:
        if len(values) == 1 and not values[0] < 0:
            return values[0]
        return _weighted_harmonic_mean(values, [1] * len(values))
    return _weighted_harmonic_mean(values, list(weights))


def _weighted_harmonic_mean(values: list[T], weights: list[float]) -> Fraction | float:
    negative = "harmonic mean does not support negative values"
    _require(len(weights) == len(values), "Number of weights does not match data size")
    _require(not any(weight < 0 for weight in weights), negative)
    for value, weight in zip(values, weights):
        _require(not value < 0, negative)
        if weight != 0 and value == 0:
            return 0
    shares = [weight / value for value, weight in zip(values, weights) if weight != 0]
    if _unbounded_part(shares) != 0.0:
        return 1.0 / _unbounded_part(shares)
    total = _sum_of_powers(shares, 1)
    _require(total > 0, "Weighted sum must be positive")
    return _in_type_of(_widest(shares), _sum_of_powers(weights, 1) / total)


def _ranked(data: Iterable[T]) -> list[T]:
    values = sorted(data)
    _require(len(values) > 0, "no median for empty data")
    return values


def median(data: Iterable[T]) -> T | float:
    values = _ranked(data)
    middle = len(values) // 2
    if len(values) % 2 == 1:
        return values[middle]
    return (values[middle - 1] + values[middle]) / 2


def median_low(data: Iterable[T]) -> T:
    values = _ranked(data)
    return values[(len(values) - 1) // 2]


def median_high(data: Iterable[T]) -> T:
    values = _ranked(data)
    return values[len(values) // 2]


def median_grouped(data: Iterable[float], interval: float = 1.0) -> float:
    values = _ranked(data)
    middle, width = values[len(values) // 2], float(interval)
    return float(middle) - width / 2.0 + width * (len(values) / 2 - values.index(middle)) / values.count(middle)


def multimode(data: Iterable[T]) -> list[T]:
    counts = {}
    for value in data:
        counts[value] = counts.get(value, 0) + 1
    most = max(counts.values(), default=0)
    return [value for value, count in counts.items() if count == most]


def mode(data: Iterable[T]) -> T:
    modes = multimode(data)
    _require(len(modes) > 0, "no mode for empty data")
    return modes[0]


def quantiles(data: Iterable[T], *, n: int = 4, method: str = "exclusive") -> list[Fraction | float]:
    _require(n >= 1, "n must be at least 1")
    values = sorted(data)
    _require(len(values) >= 2, "must have at least two data points")
    if method not in ("inclusive", "exclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for cut in range(1, n):
        # Its index among the values, times n.
        place = cut * (len(values) - 1) if method == "inclusive" else cut * (len(values) + 1) - n
        below = min(max(place // n, 0), len(values) - 2)
        beyond = place - below * n
        cuts.append((values[below] * (n - beyond) + values[below + 1] * beyond) / n)
    return cuts


def _squared_deviations(values: list[T]) -> Fraction:
    total = _sum_of_powers(values, 1)
    return _sum_of_powers(values, 2) - total * total / len(values)


def _squares_around(values: list[T], centre: Fraction | float) -> list[Fraction | float]:
    return [(value - centre) * (value - centre) for value in values]


def _variance(values: list[T], centre: Fraction | float | None, divisor: int) -> Fraction | float:
    if centre is not None:
        return _sum_divided(_squares_around(values, centre), divisor)
    model = _widest(values)
    if isinstance(model, float):
        if _unbounded_part(values) != 0.0:
            return _unbounded_part(values)
    return _in_type_of(model, _squared_deviations(values) / divisor)


# The root has spare bits, and is odd if inexact, so that the division rounds it correctly.
def _square_root(square: Fraction) -> float:
    top, bottom = square.as_integer_ratio()
    scale = max(0, 60 + (bottom.bit_length() - top.bit_length()) // 2)
    scaled = top << 2 * scale
    root = math.isqrt(scaled // bottom)
    if root * root * bottom != scaled:
        root |= 1
    return root / (1 << scale)


def _deviation(values: list[T], centre: Fraction | float | None, divisor: int) -> float:
    if centre is None:
        return _square_root(_squared_deviations(values) / divisor)
    return _square_root(_sum_of_powers(_squares_around(values, centre), 1) / divisor)


def variance(data: Iterable[T], xbar: Fraction | float | None = None) -> Fraction | float:
    values = list(data)
    _require(len(values) >= 2, "variance requires at least two data points")
    return _variance(values, xbar, len(values) - 1)


def pvariance(data: Iterable[T], mu: Fraction | float | None = None) -> Fraction | float:
    values = list(data)
    _require(len(values) >= 1, "pvariance requires at least one data point")
    return _variance(values, mu, len(values))


def stdev(data: Iterable[T], xbar: Fraction | float | None = None) -> float:
    values = list(data)
    _require(len(values) >= 2, "stdev requires at least two data points")
    return _deviation(values, xbar, len(values) - 1)


def pstdev(data: Iterable[T], mu: Fraction | float | None = None) -> float:
    values = list(data)
    _require(len(values) >= 1, "pstdev requires at least one data point")
    return _deviation(values, mu, len(values))


def _check_pairs(name: str, count: int, other_count: int) -> None:
    _require(count == other_count, f"{name} requires that both inputs have same number of data points")
    _require(count >= 2, f"{name} requires at least two data points")


def _shifted(values: Sequence[float], origin: float) -> list[float]:
    return [float(value) - origin for value in values]


def _dot(left: list[float], right: list[float]) -> float:
    return math.fsum([a * b for a, b in zip(left, right)])


def covariance(x: Sequence[float], y: Sequence[float], /) -> float:
    _check_pairs("covariance", len(x), len(y))
    return _dot(_shifted(x, fmean(x)), _shifted(y, fmean(y))) / (len(x) - 1)


def correlation(x: Sequence[float], y: Sequence[float], /) -> float:
    _check_pairs("correlation", len(x), len(y))
    across, up = _shifted(x, fmean(x)), _shifted(y, fmean(y))
    spread = math.sqrt(_dot(across, across) * _dot(up, up))
    _require(spread != 0.0, "at least one of the inputs is constant")
    return _dot(across, up) / spread


class LinearRegression(NamedTuple):
    slope: float
    intercept: float


def linear_regression(x: Sequence[float], y: Sequence[float], /, *, proportional: bool = False) -> LinearRegression:
    _check_pairs("linear regression", len(x), len(y))
    centre_x, centre_y = (0.0, 0.0) if proportional else (fmean(x), fmean(y))
    across, up = _shifted(x, centre_x), _shifted(y, centre_y)
    _require(_dot(across, across) != 0.0, "x is constant")
    slope = _dot(across, up) / _dot(across, across)
    return LinearRegression(slope, 0.0 if proportional else centre_y - slope * centre_x)


class NormalDist:
    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        _require(not sigma < 0.0, "sigma must be non-negative")
        self._mu = float(mu)
        self._sigma = float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable[float]) -> NormalDist:
        values = list(data)
        sigma = stdev(values)
        return cls(float(mean(values)), sigma)

    @property
    def mean(self) -> float:
        return self._mu

    @property
    def median(self) -> float:
        return self._mu

    @property
    def mode(self) -> float:
        return self._mu

    @property
    def stdev(self) -> float:
        return self._sigma

    @property
    def variance(self) -> float:
        return self._sigma * self._sigma

    def samples(self, n: int, *, seed: int | None = None) -> list[float]:
        if seed is None:
            return [random.gauss(self._mu, self._sigma) for _ in range(n)]
        source = random.Random(seed)
        return [source.gauss(self._mu, self._sigma) for _ in range(n)]

    def pdf(self, x: float) -> float:
        _require(self.variance != 0.0, "pdf() not defined when sigma is zero")
        offset = x - self._mu
        return math.exp(offset * offset / (-2.0 * self.variance)) / math.sqrt(math.tau * self.variance)

    def cdf(self, x: float) -> float:
        _require(self._sigma != 0.0, "cdf() not defined when sigma is zero")
        return 0.5 * (1.0 + math.erf((x - self._mu) / (self._sigma * math.sqrt(2.0))))

    def inv_cdf(self, p: float) -> float:
        _require(not (p <= 0.0 or p >= 1.0), "p must be in the range 0.0 < p < 1.0")
        _require(self._sigma != 0.0, "cdf() not defined when sigma at or below zero")
        return self._mu + normal_quantile(p) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        return [self.inv_cdf(cut / n) for cut in range(1, n)]

    def zscore(self, x: float) -> float:
        _require(self._sigma != 0.0, "zscore() not defined when sigma is zero")
        return (x - self._mu) / self._sigma

    def __add__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, math.hypot(self._sigma, other._sigma))
        if isinstance(other, (int, float, Fraction)):
            return NormalDist(self._mu + float(other), self._sigma)
        return NotImplemented

    def __radd__(self, other: Any) -> NormalDist:
        if isinstance(other, (int, float, Fraction)):
            return self + other
        return NotImplemented

    def __sub__(self, other: Any) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu - other._mu, math.hypot(self._sigma, other._sigma))
        if isinstance(other, (int, float, Fraction)):
            return NormalDist(self._mu - float(other), self._sigma)
        return NotImplemented

    def __rsub__(self, other: Any) -> NormalDist:
        if isinstance(other, (int, float, Fraction)):
            return -(self - other)
        return NotImplemented

    def __mul__(self, other: Any) -> NormalDist:
        if isinstance(other, (int, float, Fraction)):
            return NormalDist(self._mu * float(other), self._sigma * abs(float(other)))
        return NotImplemented

    def __rmul__(self, other: Any) -> NormalDist:
        if isinstance(other, (int, float, Fraction)):
            return self * other
        return NotImplemented

    def __truediv__(self, other: Any) -> NormalDist:
        if isinstance(other, (int, float, Fraction)):
            return NormalDist(self._mu / float(other), self._sigma / abs(float(other)))
        return NotImplemented

    def __pos__(self) -> NormalDist:
        return NormalDist(self._mu, self._sigma)

    def __neg__(self) -> NormalDist:
        return NormalDist(-self._mu, self._sigma)

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, NormalDist):
            return self._mu == other._mu and self._sigma == other._sigma
        return NotImplemented

    def __hash__(self) -> int:
        return hash((self._mu, self._sigma))

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu!r}, sigma={self._sigma!r})"
