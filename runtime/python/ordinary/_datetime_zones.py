# Time zones. Their methods are given a datetime, or None for a time that has no date.
from __future__ import annotations

from typing import Any, ClassVar

from _datetime_calendar import DAY
from _datetime_delta import delta_of, timedelta
from _datetime_format import iso_offset

_OFFSET_RULE = "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24)"


class tzinfo:
    def utcoffset(self, dt: Any) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: Any) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def tzname(self, dt: Any) -> str | None:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def fromutc(self, dt: Any) -> Any:
        self._check_own(dt.tzinfo)
        offset, saving = dt.utcoffset(), dt.dst()
        if offset is None:
            raise ValueError("fromutc: non-None utcoffset() result required")
        if saving is None:
            raise ValueError("fromutc: non-None dst() result required")
        standard = dt + (offset - saving)
        saving = standard.dst()
        if saving is None:
            raise ValueError("fromutc: tz.dst() gave inconsistent results; cannot convert")
        return standard + saving

    def _check_own(self, zone: tzinfo | None) -> None:
        if zone is not self:
            raise ValueError("fromutc: dt.tzinfo is not self")


class timezone(tzinfo):
    min: ClassVar[timezone]
    max: ClassVar[timezone]
    utc: ClassVar[timezone]
    _offset: timedelta
    _name: str | None

    def __init__(self, offset: timedelta, name: str | None = None) -> None:
        if abs(offset._length) >= DAY:
            raise ValueError(f"{_OFFSET_RULE}, not {offset!r}.")
        self._offset = offset
        self._name = name

    def utcoffset(self, dt: Any) -> timedelta:
        return self._offset

    def dst(self, dt: Any) -> timedelta | None:
        return None

    def tzname(self, dt: Any) -> str:
        return str(self)

    def fromutc(self, dt: Any) -> Any:
        self._check_own(dt.tzinfo)
        return dt + self._offset

    def __str__(self) -> str:
        if self._name is not None:
            return self._name
        return "UTC" + iso_offset(self._offset._length or None)

    def __repr__(self) -> str:
        if self._name is not None:
            return f"datetime.timezone({self._offset!r}, {self._name!r})"
        return f"datetime.timezone({self._offset!r})" if self._offset else "datetime.timezone.utc"

    def __hash__(self) -> int:
        return hash(self._offset)

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, timezone):
            return self._offset == other._offset
        return NotImplemented


UTC = timezone(timedelta())
timezone.utc = UTC


def zone_at(offset: int | None) -> timezone | None:
    if offset is None:
        return None
    return timezone(delta_of(offset)) if offset else UTC


def checked_offset(offset: timedelta | None) -> timedelta | None:
    if offset is not None and abs(offset._length) >= DAY:
        raise ValueError(f"{_OFFSET_RULE}.")
    return offset


def length_of(offset: timedelta | None) -> int | None:
    return None if offset is None else offset._length


# For the parameter of `replace`, where None asks for no zone.
SAME_ZONE = tzinfo()
