# A length of time, kept as a number of microseconds.
from __future__ import annotations

import math
from typing import Any, ClassVar

from _datetime_calendar import DAY, SECOND, time_of


def _nearest_even(top: int, bottom: int) -> int:
    if bottom < 0:
        top, bottom = -top, -bottom
    quotient, rest = divmod(top, bottom)
    return quotient + 1 if 2 * rest + quotient % 2 > bottom else quotient


# In whole microseconds, and a part of one.
def _measured(name: str, amount: Any, unit: int) -> tuple[int, float]:
    if isinstance(amount, int):
        return amount * unit, 0.0
    if isinstance(amount, float):
        part, units = math.modf(amount)
        rest, microseconds = math.modf(part * unit)
        return int(units) * unit + int(microseconds), rest
    raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")


def _plus(total: tuple[int, float], more: tuple[int, float]) -> tuple[int, float]:
    return total[0] + more[0], total[1] + more[1]


def delta_of(microseconds: int) -> timedelta:
    return timedelta(0, 0, microseconds)


class timedelta:
    min: ClassVar[timedelta]
    max: ClassVar[timedelta]
    resolution: ClassVar[timedelta]
    _length: int

    def __init__(self, days: float = 0, seconds: float = 0, microseconds: float = 0, milliseconds: float = 0,
                 minutes: float = 0, hours: float = 0, weeks: float = 0) -> None:
        total = _measured("microseconds", microseconds, 1)
        total = _plus(total, _measured("milliseconds", milliseconds, 1000))
        total = _plus(total, _measured("seconds", seconds, SECOND))
        total = _plus(total, _measured("minutes", minutes, 60 * SECOND))
        total = _plus(total, _measured("hours", hours, 3600 * SECOND))
        total = _plus(total, _measured("days", days, DAY))
        length, rest = _plus(total, _measured("weeks", weeks, 7 * DAY))
        if rest != 0.0:
            top, bottom = rest.as_integer_ratio()
            length = _nearest_even(length * bottom + top, bottom)
        if not -(2**31) <= length // DAY < 2**31:
            raise OverflowError("Python int too large to convert to C int")
        if abs(length // DAY) > 999999999:
            raise OverflowError(f"days={length // DAY}; must have magnitude <= 999999999")
        self._length = length

    @property
    def days(self) -> int:
        return self._length // DAY

    @property
    def seconds(self) -> int:
        return self._length % DAY // SECOND

    @property
    def microseconds(self) -> int:
        return self._length % SECOND

    def total_seconds(self) -> float:
        return self._length / SECOND

    def __repr__(self) -> str:
        fields = [("days", self.days), ("seconds", self.seconds), ("microseconds", self.microseconds)]
        shown = ", ".join(f"{name}={value}" for name, value in fields if value != 0)
        return f"{shown_class(type(self).__name__)}({shown or '0'})"

    def __str__(self) -> str:
        hour, minute, second, microsecond = time_of(self._length % DAY)
        text = f"{hour}:{minute:02}:{second:02}" + (f".{microsecond:06}" if microsecond else "")
        if self.days == 0:
            return text
        return f"{self.days} day{'' if abs(self.days) == 1 else 's'}, {text}"

    def __hash__(self) -> int:
        return hash((self.days, self.seconds, self.microseconds))

    def __bool__(self) -> bool:
        return self._length != 0

    def __pos__(self) -> timedelta:
        return delta_of(self._length)

    def __neg__(self) -> timedelta:
        return delta_of(-self._length)

    def __abs__(self) -> timedelta:
        return delta_of(abs(self._length))

    def __add__(self, other: Any) -> timedelta:
        if isinstance(other, timedelta):
            return delta_of(self._length + other._length)
        return NotImplemented

    def __sub__(self, other: Any) -> timedelta:
        if isinstance(other, timedelta):
            return delta_of(self._length - other._length)
        return NotImplemented

    def _times(self, factor: float) -> timedelta:
        if isinstance(factor, int):
            return delta_of(self._length * factor)
        top, bottom = factor.as_integer_ratio()
        return delta_of(_nearest_even(self._length * top, bottom))

    def __mul__(self, other: Any) -> timedelta:
        if isinstance(other, (int, float)):
            return self._times(other)
        return NotImplemented

    def __rmul__(self, other: Any) -> timedelta:
        if isinstance(other, (int, float)):
            return self._times(other)
        return NotImplemented

    def __truediv__(self, other: Any) -> timedelta | float:
        if isinstance(other, timedelta):
            return self._length / other._length
        if isinstance(other, int):
            return delta_of(_nearest_even(self._length, other))
        if isinstance(other, float):
            top, bottom = other.as_integer_ratio()
            return delta_of(_nearest_even(self._length * bottom, top))
        return NotImplemented

    def __floordiv__(self, other: Any) -> timedelta | int:
        if isinstance(other, timedelta):
            return self._length // other._length
        if isinstance(other, int):
            return delta_of(self._length // other)
        return NotImplemented

    def __mod__(self, other: Any) -> timedelta:
        if isinstance(other, timedelta):
            return delta_of(self._length % other._length)
        return NotImplemented

    def __divmod__(self, other: timedelta) -> tuple[int, timedelta]:
        return self._length // other._length, delta_of(self._length % other._length)

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, timedelta):
            return self._length == other._length
        return NotImplemented

    def __lt__(self, other: Any) -> bool:
        if isinstance(other, timedelta):
            return self._length < other._length
        return NotImplemented

    def __le__(self, other: Any) -> bool:
        if isinstance(other, timedelta):
            return self._length <= other._length
        return NotImplemented

    def __gt__(self, other: Any) -> bool:
        if isinstance(other, timedelta):
            return self._length > other._length
        return NotImplemented

    def __ge__(self, other: Any) -> bool:
        if isinstance(other, timedelta):
            return self._length >= other._length
        return NotImplemented


def shown_class(name: str) -> str:
    return "datetime." + name if name in ("timedelta", "date", "time", "datetime") else name
