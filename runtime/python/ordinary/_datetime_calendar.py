# The Gregorian calendar, extended backward. An ordinal counts days, with 1 for the first of January of the year 1.
from typing import Any

MINYEAR = 1
MAXYEAR = 9999
LAST_ORDINAL = 3652059
ORDINAL_OF_1970 = 719163
SECOND = 1000000
DAY = 86400 * SECOND
DAY_NAMES = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
MONTH_NAMES = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
]


def whole(value: Any) -> int:
    if isinstance(value, int):
        return int(value)
    raise TypeError(f"'{type(value).__name__}' object cannot be interpreted as an integer")


# With years that start in March, the leap day comes last, and every five months have 153 days.
def ordinal_of(year: int, month: int, day: int) -> int:
    years, months = divmod(12 * year + month - 3, 12)
    return 365 * years + years // 4 - years // 100 + years // 400 + (153 * months + 2) // 5 + day - 306


def date_of(ordinal: int) -> tuple[int, int, int]:
    centuries, quarter_days = divmod(4 * (ordinal + 305) + 3, 146097)
    years, quarter_days = divmod(quarter_days | 3, 1461)
    months, fifths = divmod(quarter_days // 4 * 5 + 2, 153)
    return 100 * centuries + years + (months + 2) // 12, (months + 2) % 12 + 1, fifths // 5 + 1


def date_in_range(ordinal: int) -> tuple[int, int, int]:
    if not 1 <= ordinal <= LAST_ORDINAL:
        raise OverflowError("date value out of range")
    return date_of(ordinal)


def weekday_of(ordinal: int) -> int:
    return (ordinal - 1) % 7


def check_date(year: int, month: int, day: int) -> None:
    if not MINYEAR <= year <= MAXYEAR:
        raise ValueError(f"year {year} is out of range")
    if not 1 <= month <= 12:
        raise ValueError("month must be in 1..12")
    if day < 1 or (day > 28 and ordinal_of(year, month, day) >= ordinal_of(year, month + 1, 1)):
        raise ValueError("day is out of range for month")


def _below(name: str, value: int, limit: int) -> int:
    if not 0 <= value < limit:
        raise ValueError(f"{name} must be in 0..{limit - 1}")
    return value


# A clock is the microseconds since midnight.
def clock_of(hour: int, minute: int, second: int, microsecond: int) -> int:
    seconds = 3600 * _below("hour", hour, 24) + 60 * _below("minute", minute, 60) + _below("second", second, 60)
    return seconds * SECOND + _below("microsecond", microsecond, SECOND)


def time_of(clock: int) -> tuple[int, int, int, int]:
    seconds, microsecond = divmod(clock, SECOND)
    return seconds // 3600, seconds // 60 % 60, seconds % 60, microsecond


def checked_fold(fold: int) -> int:
    if fold != 0 and fold != 1:
        raise ValueError("fold must be either 0 or 1")
    return fold


# An ISO week belongs to the year of its Thursday.
def iso_week_of(ordinal: int) -> tuple[int, int, int]:
    thursday = ordinal - weekday_of(ordinal) + 3
    year = date_of(thursday)[0]
    return year, (thursday - ordinal_of(year, 1, 1)) // 7 + 1, weekday_of(ordinal) + 1


def ordinal_of_iso_week(year: int, week: int, day: int) -> int:
    if not MINYEAR <= year <= MAXYEAR:
        raise ValueError(f"Year is out of range: {year}")
    fourth = ordinal_of(year, 1, 4)
    monday = fourth - weekday_of(fourth) + 7 * (week - 1)
    if iso_week_of(monday)[0] != year:
        raise ValueError(f"Invalid week: {week}")
    if not 1 <= day <= 7:
        raise ValueError(f"Invalid day: {day} (range is [1, 7])")
    return monday + day - 1


# Seconds since 1970 on the local clock, from those in Greenwich.
def local_seconds(universal: int) -> int:
    return universal + native.ZoneOffset(universal)


# A local time that is repeated or skipped has the offset from before the change, or with a fold that from after it.
def universal_seconds(local: int, fold: int) -> int:
    before, after = native.ZoneOffset(local - 86400), native.ZoneOffset(local + 86400)
    wanted, other = (after, before) if fold else (before, after)
    if local_seconds(local - wanted) != local and local_seconds(local - other) == local:
        return local - other
    return local - wanted
