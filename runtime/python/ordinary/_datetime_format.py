# Dates and times as text: ISO 8601, and strftime as glibc has it in the C locale.
from _datetime_calendar import DAY_NAMES, MONTH_NAMES, date_of, iso_week_of, ordinal_of, time_of, weekday_of

# The directives that stand for others.
_SHORTHANDS = {
    "c": "%a %b %e %H:%M:%S %Y", "D": "%m/%d/%y", "F": "%Y-%m-%d", "h": "%b", "r": "%I:%M:%S %p", "R": "%H:%M",
    "T": "%H:%M:%S", "x": "%m/%d/%y", "X": "%H:%M:%S",
}
_TIMESPEC_LENGTHS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}


def iso_time(clock: int, timespec: str) -> str:
    hour, minute, second, microsecond = time_of(clock)
    if timespec == "auto":
        timespec = "microseconds" if microsecond else "seconds"
    if timespec not in _TIMESPEC_LENGTHS:
        raise ValueError("Unknown timespec value")
    return f"{hour:02}:{minute:02}:{second:02}.{microsecond:06}"[: _TIMESPEC_LENGTHS[timespec]]


def iso_offset(offset: int | None) -> str:
    if offset is None:
        return ""
    return ("-" if offset < 0 else "+") + iso_time(abs(offset), "auto" if offset % 60000000 else "minutes")


def listed_time(clock: int) -> str:
    hour, minute, second, microsecond = time_of(clock)
    if microsecond:
        return f"{hour}, {minute}, {second}, {microsecond}"
    return f"{hour}, {minute}, {second}" if second else f"{hour}, {minute}"


class Moment:
    def __init__(self, ordinal: int, clock: int, offset: int | None, zone: str | None) -> None:
        self.ordinal = ordinal
        self.year, self.month, self.day = date_of(ordinal)
        self.hour, self.minute, self.second, self.microsecond = time_of(clock)
        self.offset = offset
        self.zone = zone

    # With its width, which is 0 if the directive is not that of a number.
    def number(self, directive: str) -> tuple[int, int]:
        weekday = weekday_of(self.ordinal)
        days = self.ordinal - ordinal_of(self.year, 1, 1)
        match directive:
            case "Y": return self.year, 1
            case "C": return self.year // 100, 1
            case "y": return self.year % 100, 2
            case "m": return self.month, 2
            case "d" | "e": return self.day, 2
            case "H" | "k": return self.hour, 2
            case "I" | "l": return (self.hour + 11) % 12 + 1, 2
            case "M": return self.minute, 2
            case "S": return self.second, 2
            case "j": return days + 1, 3
            case "u": return weekday + 1, 1
            case "w": return (weekday + 1) % 7, 1
            case "U": return (days + 7 - (weekday + 1) % 7) // 7, 2
            case "W": return (days + 7 - weekday) // 7, 2
            case "G": return iso_week_of(self.ordinal)[0], 1
            case "g": return iso_week_of(self.ordinal)[0] % 100, 2
            case "V": return iso_week_of(self.ordinal)[1], 2
        return 0, 0

    def word(self, directive: str) -> str:
        match directive:
            case "A": return DAY_NAMES[weekday_of(self.ordinal)]
            case "B": return MONTH_NAMES[self.month - 1]
            case "a" | "b": return self.word(directive.upper())[:3]
            case "p": return "AM" if self.hour < 12 else "PM"
            case "P": return self.word("p").lower()
            case "f": return f"{self.microsecond:06}"
            case "z": return iso_offset(self.offset).replace(":", "")
            case "Z": return self.zone or ""
            case "n": return "\n"
            case "t": return "\t"
            case "%" | "": return "%"
        if directive in _SHORTHANDS:
            return self.formatted(_SHORTHANDS[directive])
        raise ValueError(f"the directive '%{directive}' of strftime is unsupported")

    def field(self, flag: str, directive: str) -> str:
        value, width = self.number(directive)
        if width == 0:
            return self.word(flag + directive)
        if flag == "-":
            return str(value)
        return str(value).rjust(width, " " if flag == "_" or (not flag and directive in "ekl") else "0")

    def formatted(self, pattern: str) -> str:
        text, percent, rest = pattern.partition("%")
        while percent:
            flag = rest[0] if rest.startswith(("-", "_", "0")) else ""
            field = self.field(flag, rest[len(flag) : len(flag) + 1])
            plain, percent, rest = rest[len(flag) + 1 :].partition("%")
            text += field + plain
        return text
