# A time of day, with or without a zone.
from __future__ import annotations

from typing import Any, ClassVar

from _datetime_calendar import SECOND, checked_fold, clock_of, ordinal_of, whole
from _datetime_date import given_or
from _datetime_delta import shown_class, timedelta
from _datetime_format import Moment, iso_offset, iso_time, listed_time
from _datetime_iso import IsoReader
from _datetime_zones import SAME_ZONE, checked_offset, length_of, zone_at
from _datetime_zones import tzinfo as Zone


class time:
    min: ClassVar[time]
    max: ClassVar[time]
    resolution: ClassVar[timedelta]
    _clock: int
    _zone: Zone | None
    _fold: int

    def __init__(self, hour: int = 0, minute: int = 0, second: int = 0, microsecond: int = 0,
                 tzinfo: Zone | None = None, *, fold: int = 0) -> None:
        self._clock = clock_of(whole(hour), whole(minute), whole(second), whole(microsecond))
        self._zone = tzinfo
        self._fold = checked_fold(whole(fold))

    @classmethod
    def fromisoformat(cls, text: str) -> time:
        reader = IsoReader(text)
        reader.skips("T")
        hour, minute, second, microsecond = reader.time()
        return cls(hour, minute, second, microsecond, zone_at(reader.offset()))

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
    def tzinfo(self) -> Zone | None:
        return self._zone

    @property
    def fold(self) -> int:
        return self._fold

    def replace(self, hour: int | None = None, minute: int | None = None, second: int | None = None,
                microsecond: int | None = None, tzinfo: Zone | None = SAME_ZONE, *, fold: int | None = None) -> time:
        return type(self)(given_or(hour, self.hour), given_or(minute, self.minute), given_or(second, self.second),
                          given_or(microsecond, self.microsecond), self._zone if tzinfo is SAME_ZONE else tzinfo,
                          fold=given_or(fold, self._fold))

    def utcoffset(self) -> timedelta | None:
        return None if self._zone is None else checked_offset(self._zone.utcoffset(None))

    def dst(self) -> timedelta | None:
        return None if self._zone is None else checked_offset(self._zone.dst(None))

    def tzname(self) -> str | None:
        return None if self._zone is None else self._zone.tzname(None)

    def isoformat(self, timespec: str = "auto") -> str:
        return iso_time(self._clock, timespec) + iso_offset(length_of(self.utcoffset()))

    def strftime(self, format: str) -> str:
        zone = self.tzname() if "%Z" in format else None
        return Moment(ordinal_of(1900, 1, 1), self._clock, length_of(self.utcoffset()), zone).formatted(format)

    def __format__(self, spec: str) -> str:
        return self.strftime(spec) if spec else str(self)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        zone = "" if self._zone is None else f", tzinfo={self._zone!r}"
        return f"{shown_class(type(self).__name__)}({listed_time(self._clock)}{zone}{', fold=1' * self._fold})"

    def _universal(self) -> int:
        return self._clock - (length_of(self.utcoffset()) or 0)

    def __hash__(self) -> int:
        return hash(self._universal())

    def _is_comparable(self, other: time) -> bool:
        return (self.utcoffset() is None) == (other.utcoffset() is None)

    def _order(self, other: time) -> int:
        if not self._is_comparable(other):
            raise TypeError("can't compare offset-naive and offset-aware times")
        return self._universal() - other._universal()

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, time):
            return self._is_comparable(other) and self._order(other) == 0
        return NotImplemented

    def __lt__(self, other: Any) -> bool:
        if isinstance(other, time):
            return self._order(other) < 0
        return NotImplemented

    def __le__(self, other: Any) -> bool:
        if isinstance(other, time):
            return self._order(other) <= 0
        return NotImplemented

    def __gt__(self, other: Any) -> bool:
        if isinstance(other, time):
            return self._order(other) > 0
        return NotImplemented

    def __ge__(self, other: Any) -> bool:
        if isinstance(other, time):
            return self._order(other) >= 0
        return NotImplemented
