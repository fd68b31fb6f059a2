# Reads the dates and times of ISO 8601, with or without their separators.
from _datetime_calendar import SECOND, date_of, ordinal_of_iso_week


def _is_digits(text: str) -> bool:
    return text.isascii() and text.isdigit()


class IsoReader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0

    def require(self, condition: bool) -> None:
        if not condition:
            raise ValueError(f"Invalid isoformat string: {self.text!r}")

    def is_done(self) -> bool:
        return self.place >= len(self.text)

    def skips(self, marks: str) -> bool:
        if self.is_done() or self.text[self.place] not in marks:
            return False
        self.place += 1
        return True

    def is_at_digit(self) -> bool:
        return _is_digits(self.text[self.place : self.place + 1])

    def number(self, width: int) -> int:
        digits = self.text[self.place : self.place + width]
        self.require(len(digits) == width and _is_digits(digits))
        self.place += width
        return int(digits)

    def date(self) -> tuple[int, int, int]:
        year = self.number(4)
        has_dashes = self.skips("-")
        if not self.skips("W"):
            month = self.number(2)
            self.require(self.skips("-") == has_dashes)
            return year, month, self.number(2)
        week = self.number(2)
        day = self.number(1) if (self.skips("-") if has_dashes else self.is_at_digit()) else 1
        try:
            return date_of(ordinal_of_iso_week(year, week, day))
        except ValueError:
            pass
        raise ValueError(f"Invalid isoformat string: {self.text!r}")

    def time(self) -> tuple[int, int, int, int]:
        hour, minute, second = self.number(2), 0, 0
        has_colons = self.skips(":")
        if has_colons or self.is_at_digit():
            minute = self.number(2)
            if self.skips(":") if has_colons else self.is_at_digit():
                second = self.number(2)
        return hour, minute, second, self.fraction() if self.skips(".,") else 0

    def fraction(self) -> int:
        self.require(self.is_at_digit())
        start = self.place
        while self.is_at_digit():
            self.place += 1
        return int(self.text[start : self.place][:6].ljust(6, "0"))

    # In microseconds. It ends the text.
    def offset(self) -> int | None:
        if self.is_done():
            return None
        if self.skips("Z"):
            self.require(self.is_done())
            return 0
        sign = -1 if self.text[self.place] == "-" else 1
        self.require(self.skips("+-"))
        hour, minute, second, microsecond = self.time()
        self.require(self.is_done())
        return sign * ((3600 * hour + 60 * minute + second) * SECOND + microsecond)
