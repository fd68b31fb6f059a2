# Reads a time by a pattern. Each directive tries its longest reading first, and gives way if the rest then fails.
from _datetime_calendar import (
    DAY_NAMES, MONTH_NAMES, SECOND, check_date, date_of, ordinal_of, ordinal_of_iso_week, weekday_of,
)

# The least and the most digits of each number, and its least and greatest value.
_NUMBERS = {
    "Y": (4, 4, 0, 9999), "G": (4, 4, 0, 9999), "y": (2, 2, 0, 99), "m": (1, 2, 1, 12), "d": (1, 2, 1, 31),
    "H": (1, 2, 0, 23), "I": (1, 2, 1, 12), "M": (1, 2, 0, 59), "S": (1, 2, 0, 61), "f": (1, 6, 0, 999999),
    "j": (1, 3, 1, 366), "U": (1, 2, 0, 53), "W": (1, 2, 0, 53), "V": (1, 2, 0, 53), "w": (1, 1, 0, 6),
    "u": (1, 1, 1, 7),
}
_SHORTHANDS = {"c": "%a %b %d %H:%M:%S %Y", "x": "%m/%d/%y", "X": "%H:%M:%S"}
# With 9 for a digit, and 5 for one below six.
_OFFSET_SHAPES = ["99:59:59", "995959", "99:59", "9959"]


# A directive keeps its percent sign, and one space stands for a run of blanks.
def _tokens(pattern: str) -> list[str]:
    tokens: list[str] = []
    is_directive = False
    for symbol in pattern:
        if not is_directive:
            if symbol != "%" and not (symbol.isspace() and tokens[-1:] == [" "]):
                tokens.append(" " if symbol.isspace() else symbol)
        elif symbol in _SHORTHANDS:
            tokens.extend(_tokens(_SHORTHANDS[symbol]))
        elif symbol in _NUMBERS or symbol in "aAbBpzZ%":
            tokens.append("%" if symbol == "%" else "%" + symbol)
        else:
            shown = "\\" if symbol.isspace() or symbol in ".^$*+?(){}[]|" else symbol
            raise ValueError(f"'{shown}' is a bad directive in format '{pattern}'")
        is_directive = symbol == "%" and not is_directive
    if is_directive:
        raise ValueError(f"stray % in format '{pattern}'")
    return tokens


def _words(directive: str) -> list[str]:
    if directive == "p":
        return ["am", "pm"]
    if directive == "Z":
        winter = int(native.ReadClock(0)) // 31557600 * 31557600
        return ["utc", "gmt", native.ZoneName(winter).lower(), native.ZoneName(winter + 15778800).lower()]
    names = DAY_NAMES if directive in "aA" else MONTH_NAMES
    return [(name if directive.isupper() else name[:3]).lower() for name in names]


def _has_shape(text: str, shape: str) -> bool:
    return len(text) >= len(shape) and all(
        "0" <= symbol <= wanted if wanted.isdigit() else symbol == wanted for symbol, wanted in zip(text, shape)
    )


def _offset_lengths(text: str) -> list[int]:
    if not text.startswith(("+", "-")):
        return [1] if text.startswith("Z") else []
    shapes = [shape + "." + "9" * count for shape in _OFFSET_SHAPES[:2] for count in range(6, 0, -1)]
    return [1 + len(shape) for shape in shapes + _OFFSET_SHAPES if _has_shape(text[1:], shape)]


def _number_lengths(directive: str, text: str) -> list[int]:
    fewest, most, least, greatest = _NUMBERS[directive]
    if directive == "d" and text.startswith(" "):
        return [2] if "1" <= text[1:2] <= "9" else []
    return [
        length for length in range(min(most, len(text)), fewest - 1, -1)
        if text[:length].isdecimal() and least <= int(text[:length]) <= greatest
    ]


# Of the starts of the text that the token can stand for.
def _lengths(token: str, text: str) -> list[int]:
    directive = token[1:]
    if token == " ":
        return list(range(len(text) - len(text.lstrip()), 0, -1))
    if not directive:
        return [1] if text[:1].lower() == token.lower() else []
    if directive == "z":
        return _offset_lengths(text)
    if directive in _NUMBERS:
        return _number_lengths(directive, text)
    return [len(word) for word in _words(directive) if text.lower().startswith(word)]


# A piece for each token, and then what is left over. Empty if the text does not match.
def _pieces(tokens: list[str], text: str) -> list[str]:
    if not tokens:
        return [text]
    for length in _lengths(tokens[0], text):
        rest = _pieces(tokens[1:], text[length:])
        if rest:
            return [text[:length]] + rest
    return []


def _offset(text: str) -> int:
    digits, _, fraction = text[1:].replace(":", "").partition(".")
    digits = digits.ljust(6, "0")
    seconds = 3600 * int(digits[:2]) + 60 * int(digits[2:4]) + int(digits[4:])
    return (-1 if text[0] == "-" else 1) * (seconds * SECOND + int(fraction.ljust(6, "0")))


class Reading:
    def __init__(self, text: str, pattern: str) -> None:
        # Each quantity is kept under one of its directives: `a` has the weekday, with 0 for Monday.
        self.values: dict[str, int] = {}
        self.zone: str | None = None
        tokens = _tokens(pattern)
        pieces = _pieces(tokens, text)
        if not pieces:
            raise ValueError(f"time data {text!r} does not match format {pattern!r}")
        if pieces[-1]:
            raise ValueError(f"unconverted data remains: {pieces[-1]}")
        for token, piece in zip(tokens, pieces):
            if len(token) == 2:
                self._note(token[1], piece)

    def _note(self, directive: str, piece: str) -> None:
        match directive:
            case "y": self.values["Y"] = int(piece) + (2000 if int(piece) <= 68 else 1900)
            case "f": self.values["f"] = int(piece.ljust(6, "0"))
            case "w" | "u": self.values["a"] = (int(piece) - 1) % 7
            case "a" | "A" | "p": self.values[directive.lower()] = _words(directive).index(piece.lower())
            case "b" | "B": self.values["m"] = _words(directive).index(piece.lower()) + 1
            case "z": self.values["z"] = _offset(piece)
            case "Z": self.zone = piece
            case _: self.values[directive] = int(piece)
        if directive == "H":
            self.values.pop("I", 0)

    def _check_iso_week(self) -> None:
        values = self.values
        weekday = "a weekday directive ('%A', '%a', '%w', or '%u')."
        if "G" in values and "Y" not in values:
            if "V" not in values or "a" not in values:
                raise ValueError(f"ISO year directive '%G' must be used with the ISO week directive '%V' and {weekday}")
            if "j" in values:
                raise ValueError("Day of the year directive '%j' is not compatible with ISO year directive '%G'. "
                                 "Use '%Y' instead.")
        elif "V" in values and "U" not in values and "W" not in values:
            if "a" not in values:
                raise ValueError(f"ISO week directive '%V' must be used with the ISO year directive '%G' and {weekday}")
            raise ValueError("ISO week directive '%V' is incompatible with the year directive '%Y'. "
                             "Use the ISO year '%G' instead.")

    def date(self) -> tuple[int, int, int]:
        self._check_iso_week()
        values = self.values
        year = values.get("Y", 1900)
        check_date(year, 1, 1)
        first = ordinal_of(year, 1, 1)
        if "j" in values:
            return date_of(first + values["j"] - 1)
        if "a" in values and ("U" in values or "W" in values):
            week, shift = (values["U"], 1) if "U" in values else (values["W"], 0)
            start = first - (weekday_of(first) + shift) % 7
            if start == first and week > 0:
                week -= 1
            return date_of(start + 7 * week + (values["a"] + shift) % 7)
        if "G" in values and "V" in values:
            return date_of(ordinal_of_iso_week(values["G"], 1, values["a"] + 1) + 7 * (values["V"] - 1))
        return year, values.get("m", 1), values.get("d", 1)

    def time(self) -> tuple[int, int, int, int]:
        values = self.values
        hour = values["I"] % 12 + 12 * values.get("p", 0) if "I" in values else values.get("H", 0)
        return hour, values.get("M", 0), values.get("S", 0), values.get("f", 0)
