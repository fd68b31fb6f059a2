# Dates and times. The class datetime is here, and the others are in the private modules that it imports.
from __future__ import annotations

import math
from typing import Any, ClassVar

from _datetime_calendar import (
    DAY, MAXYEAR, MINYEAR, ORDINAL_OF_1970, SECOND, checked_fold, clock_of, date_in_range, date_of, local_seconds,
    time_of, universal_seconds, whole,
)
from _datetime_date import date, given_or
from _datetime_delta import delta_of, shown_class, timedelta
from _datetime_format import Moment, iso_offset, iso_time, listed_time
from _datetime_iso import IsoReader
from _datetime_strptime import Reading
from _datetime_time import time
from _datetime_zones import SAME_ZONE, UTC, checked_offset, length_of, timezone, tzinfo, zone_at

# Inside the class, these names are those of its members.
from _datetime_date import date as _Date
from _datetime_time import time as _Time
from _datetime_zones import tzinfo as _Zone

__all__ = ["date", "datetime", "time", "timedelta", "timezone", "tzinfo", "MINYEAR", "MAXYEAR", "UTC"]

# An instant is a number of microseconds, from the start of the day whose ordinal is 0.
_INSTANT_OF_1970 = ORDINAL_OF_1970 * DAY


def _microseconds(timestamp: float) -> int:
    if math.isnan(timestamp):
        raise ValueError("Invalid value NaN (not a number)")
    if abs(timestamp) >= 2.0**63:
        raise OverflowError("timestamp out of range for platform time_t")
    part, seconds = math.modf(timestamp)
    return int(seconds) * SECOND + round(part * SECOND)


class datetime(date):
    min: ClassVar[datetime]
    max: ClassVar[datetime]
    resolution: ClassVar[timedelta]
    _clock: int
    _zone: _Zone | None
    _fold: int

    def __init__(self, year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0,
                 microsecond: int = 0, tzinfo: _Zone | None = None, *, fold: int = 0) -> None:
        super().__init__(year, month, day)
        self._clock = clock_of(whole(hour), whole(minute), whole(second), whole(microsecond))
        self._zone = tzinfo
        self._fold = checked_fold(whole(fold))

    @classmethod
    def _at(cls, instant: int, zone: _Zone | None, fold: int) -> datetime:
        year, month, day = date_of(instant // DAY)
        hour, minute, second, microsecond = time_of(instant % DAY)
        return cls(year, month, day, hour, minute, second, microsecond, zone, fold=fold)

    @classmethod
    def now(cls, tz: _Zone | None = None) -> datetime:
        return cls.fromtimestamp(native.ReadClock(0), tz)

    @classmethod
    def utcnow(cls) -> datetime:
        return cls.utcfromtimestamp(native.ReadClock(0))

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: _Zone | None = None) -> datetime:
        if tz is not None:
            return tz.fromutc(cls._at(_INSTANT_OF_1970 + _microseconds(timestamp), tz, 0))
        seconds, microsecond = divmod(_microseconds(timestamp), SECOND)
        local = local_seconds(seconds)
        fold = int(universal_seconds(local, 0) != seconds)
        return cls._at(_INSTANT_OF_1970 + local * SECOND + microsecond, None, fold)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float) -> datetime:
        return cls._at(_INSTANT_OF_1970 + _microseconds(timestamp), None, 0)

    @classmethod
    def combine(cls, date: _Date, time: _Time, tzinfo: _Zone | None = SAME_ZONE) -> datetime:
        return cls._at(date.toordinal() * DAY + time._clock, time.tzinfo if tzinfo is SAME_ZONE else tzinfo, time.fold)

    @classmethod
    def fromisoformat(cls, text: str) -> datetime:
        reader = IsoReader(text)
        year, month, day = reader.date()
        if reader.is_done():
            return cls(year, month, day)
        reader.place += 1
        hour, minute, second, microsecond = reader.time()
        return cls(year, month, day, hour, minute, second, microsecond, zone_at(reader.offset()))

    @classmethod
    def strptime(cls, text: str, format: str) -> datetime:
        reading = Reading(text, format)
        year, month, day = reading.date()
        hour, minute, second, microsecond = reading.time()
        zone = zone_at(reading.values.get("z"))
        if zone is not None and reading.zone is not None:
            zone = timezone(zone.utcoffset(None), reading.zone)
        return cls(year, month, day, hour, minute, second, microsecond, zone)

    @property
    def hour(self) -> int:
        return self._clock // (3600 * SECOND)

    @property
    def minute(self) -> int:
        return self._clock // (60 * SECOND) % 60

    @property
    def second(self) -> int:
        return self._clock // SECOND % 60

    @property
    def microsecond(self) -> int:
        return self._clock % SECOND

    @property
    def tzinfo(self) -> _Zone | None:
        return self._zone

    @property
    def fold(self) -> int:
        return self._fold

    def date(self) -> _Date:
        return _Date(self._year, self._month, self._day)

    def time(self) -> _Time:
        return _Time(self.hour, self.minute, self.second, self.microsecond, fold=self._fold)

    def timetz(self) -> _Time:
        return _Time(self.hour, self.minute, self.second, self.microsecond, self._zone, fold=self._fold)

    def replace(self, year: int | None = None, month: int | None = None, day: int | None = None,
                hour: int | None = None, minute: int | None = None, second: int | None = None,
                microsecond: int | None = None, tzinfo: _Zone | None = SAME_ZONE, *,
                fold: int | None = None) -> datetime:
        return type(self)(given_or(year, self._year), given_or(month, self._month), given_or(day, self._day),
                          given_or(hour, self.hour), given_or(minute, self.minute), given_or(second, self.second),
                          given_or(microsecond, self.microsecond), self._zone if tzinfo is SAME_ZONE else tzinfo,
                          fold=given_or(fold, self._fold))

    def utcoffset(self) -> timedelta | None:
        return None if self._zone is None else checked_offset(self._zone.utcoffset(self))

    def dst(self) -> timedelta | None:
        return None if self._zone is None else checked_offset(self._zone.dst(self))

    def tzname(self) -> str | None:
        return None if self._zone is None else self._zone.tzname(self)

    def _instant(self) -> int:
        return self.toordinal() * DAY + self._clock

    def _universal(self) -> int:
        return self._instant() - (length_of(self.utcoffset()) or 0)

    # In whole seconds and microseconds. Without a zone, the time is local.
    def _since_1970(self) -> tuple[int, int]:
        seconds, microsecond = divmod(self._universal() - _INSTANT_OF_1970, SECOND)
        return universal_seconds(seconds, self._fold) if self.utcoffset() is None else seconds, microsecond

    def timestamp(self) -> float:
        seconds, microsecond = self._since_1970()
        if self._zone is None:
            return seconds + microsecond / 1e6
        return (seconds * SECOND + microsecond) / SECOND

    def astimezone(self, tz: _Zone | None = None) -> datetime:
        if tz is not None and tz is self._zone:
            return self
        seconds, microsecond = self._since_1970()
        zone = timezone(timedelta(seconds=native.ZoneOffset(seconds)), native.ZoneName(seconds)) if tz is None else tz
        return zone.fromutc(self._moved_to(_INSTANT_OF_1970 + seconds * SECOND + microsecond, zone))

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        if len(sep) != 1:
            raise TypeError("isoformat() argument 1 must be a unicode character, not str")
        return self._iso_date() + sep + iso_time(self._clock, timespec) + iso_offset(length_of(self.utcoffset()))

    def strftime(self, format: str) -> str:
        zone = self.tzname() if "%Z" in format else None
        return Moment(self.toordinal(), self._clock, length_of(self.utcoffset()), zone).formatted(format)

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        fields = f"{self._year}, {self._month}, {self._day}, {listed_time(self._clock)}{', fold=1' * self._fold}"
        zone = "" if self._zone is None else f", tzinfo={self._zone!r}"
        return f"{shown_class(type(self).__name__)}({fields}{zone})"

    def __hash__(self) -> int:
        return hash((self.replace(fold=0) if self._fold else self)._universal())

    def _moved_to(self, instant: int, zone: _Zone | None) -> datetime:
        year, month, day = date_in_range(instant // DAY)
        hour, minute, second, microsecond = time_of(instant % DAY)
        return type(self)(year, month, day, hour, minute, second, microsecond, zone)

    def __add__(self, other: Any) -> datetime:
        if isinstance(other, timedelta):
            return self._moved_to(self._instant() + other._length, self._zone)
        return NotImplemented

    def __radd__(self, other: Any) -> datetime:
        if isinstance(other, timedelta):
            return self._moved_to(self._instant() + other._length, self._zone)
        return NotImplemented

    def __sub__(self, other: Any) -> datetime | timedelta:
        if isinstance(other, timedelta):
            return self._moved_to(self._instant() - other._length, self._zone)
        if isinstance(other, datetime):
            return delta_of(self._excess_over(other, "subtract"))
        if isinstance(other, _Date):
            raise TypeError("unsupported operand type(s) for -: 'datetime.datetime' and 'datetime.date'")
        return NotImplemented

    def _is_comparable(self, other: datetime) -> bool:
        return (self.utcoffset() is None) == (other.utcoffset() is None)

    # Within one zone, only the clocks count.
    def _excess_over(self, other: datetime, action: str) -> int:
        if self._zone is other._zone:
            return self._instant() - other._instant()
        if not self._is_comparable(other):
            raise TypeError(f"can't {action} offset-naive and offset-aware datetimes")
        return self._universal() - other._universal()

    def _has_time(self) -> bool:
        return True

    def _order(self, other: _Date) -> int:
        if isinstance(other, datetime):
            return self._excess_over(other, "compare")
        raise TypeError("can't compare datetime.datetime to datetime.date")

    def _is_ambiguous(self) -> bool:
        return self.replace(fold=1 - self._fold).utcoffset() != self.utcoffset()

    # A time whose offset depends on its fold equals none in another zone.
    def _equals(self, other: _Date) -> bool:
        if not isinstance(other, datetime) or not self._is_comparable(other) or self._order(other) != 0:
            return False
        return self._zone is other._zone or not (self._is_ambiguous() or other._is_ambiguous())


timedelta.min = timedelta(-999999999)
timedelta.max = timedelta(999999999, 86399, 999999)
timedelta.resolution = delta_of(1)
date.min = date(MINYEAR, 1, 1)
date.max = date(MAXYEAR, 12, 31)
date.resolution = timedelta(1)
time.min = time()
time.max = time(23, 59, 59, 999999)
time.resolution = delta_of(1)
datetime.min = datetime(MINYEAR, 1, 1)
datetime.max = datetime(MAXYEAR, 12, 31, 23, 59, 59, 999999)
datetime.resolution = delta_of(1)
timezone.min = timezone(timedelta(hours=-23, minutes=-59))
timezone.max = timezone(timedelta(hours=23, minutes=59))
