# A day of the calendar.
from __future__ import annotations

import math
from typing import Any, ClassVar, NamedTuple, Self

from _datetime_calendar import (
    ORDINAL_OF_1970, check_date, date_in_range, date_of, iso_week_of, local_seconds, ordinal_of,
    ordinal_of_iso_week, weekday_of, whole,
)
from _datetime_delta import shown_class, timedelta
from _datetime_format import Moment
from _datetime_iso import IsoReader


class IsoCalendarDate(NamedTuple):
    year: int
    week: int
    weekday: int

    def __repr__(self) -> str:
        return f"datetime.IsoCalendarDate(year={self.year}, week={self.week}, weekday={self.weekday})"


class date:
    min: ClassVar[date]
    max: ClassVar[date]
    resolution: ClassVar[timedelta]
    _year: int
    _month: int
    _day: int

    def __init__(self, year: int, month: int, day: int) -> None:
        self._year, self._month, self._day = whole(year), whole(month), whole(day)
        check_date(self._year, self._month, self._day)

    @classmethod
    def today(cls) -> Self:
        return cls.fromtimestamp(native.ReadClock(0))

    @classmethod
    def fromtimestamp(cls, timestamp: float) -> Self:
        return cls.fromordinal(ORDINAL_OF_1970 + local_seconds(math.floor(timestamp)) // 86400)

    @classmethod
    def fromordinal(cls, ordinal: int) -> Self:
        if ordinal < 1:
            raise ValueError("ordinal must be >= 1")
        year, month, day = date_of(ordinal)
        return cls(year, month, day)

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> Self:
        return cls.fromordinal(ordinal_of_iso_week(year, week, day))

    @classmethod
    def fromisoformat(cls, text: str) -> date:
        reader = IsoReader(text)
        year, month, day = reader.date()
        reader.require(reader.is_done())
        return cls(year, month, day)

    @property
    def year(self) -> int:
        return self._year

    @property
    def month(self) -> int:
        return self._month

    @property
    def day(self) -> int:
        return self._day

    def replace(self, year: int | None = None, month: int | None = None, day: int | None = None) -> date:
        return type(self)(given_or(year, self._year), given_or(month, self._month), given_or(day, self._day))

    def toordinal(self) -> int:
        return ordinal_of(self._year, self._month, self._day)

    def weekday(self) -> int:
        return weekday_of(self.toordinal())

    def isoweekday(self) -> int:
        return self.weekday() + 1

    def isocalendar(self) -> IsoCalendarDate:
        year, week, weekday = iso_week_of(self.toordinal())
        return IsoCalendarDate(year, week, weekday)

    def _iso_date(self) -> str:
        return f"{self._year:04}-{self._month:02}-{self._day:02}"

    def isoformat(self) -> str:
        return self._iso_date()

    def strftime(self, format: str) -> str:
        return Moment(self.toordinal(), 0, None, None).formatted(format)

    def ctime(self) -> str:
        return self.strftime("%a %b %e %T ") + f"{self._year:04}"

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{shown_class(type(self).__name__)}({self._year}, {self._month}, {self._day})"

    def __hash__(self) -> int:
        return hash(self.toordinal())

    def _days_later(self, days: int) -> date:
        year, month, day = date_in_range(self.toordinal() + days)
        return type(self)(year, month, day)

    def __add__(self, other: Any) -> date:
        if isinstance(other, timedelta):
            return self._days_later(other.days)
        return NotImplemented

    def __radd__(self, other: Any) -> date:
        if isinstance(other, timedelta):
            return self._days_later(other.days)
        return NotImplemented

    def __sub__(self, other: Any) -> date | timedelta:
        if isinstance(other, timedelta):
            return self._days_later(-other.days)
        if isinstance(other, date):
            if other._has_time():
                raise TypeError("unsupported operand type(s) for -: 'datetime.date' and 'datetime.datetime'")
            return timedelta(self.toordinal() - other.toordinal())
        return NotImplemented

    def _has_time(self) -> bool:
        return False

    # It has the sign of the difference.
    def _order(self, other: date) -> int:
        if other._has_time():
            raise TypeError("can't compare datetime.datetime to datetime.date")
        return 512 * (self._year - other._year) + 32 * (self._month - other._month) + self._day - other._day

    def _equals(self, other: date) -> bool:
        return not other._has_time() and self._order(other) == 0

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, date):
            return self._equals(other)
        return NotImplemented

    def __lt__(self, other: Any) -> bool:
        if isinstance(other, date):
            return self._order(other) < 0
        return NotImplemented

    def __le__(self, other: Any) -> bool:
        if isinstance(other, date):
            return self._order(other) <= 0
        return NotImplemented

    def __gt__(self, other: Any) -> bool:
        if isinstance(other, date):
            return self._order(other) > 0
        return NotImplemented

    def __ge__(self, other: Any) -> bool:
        if isinstance(other, date):
            return self._order(other) >= 0
        return NotImplemented


def given_or(given: int | None, present: int) -> int:
    return present if given is None else whole(given)
