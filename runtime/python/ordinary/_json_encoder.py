# Writes JSON. Each routine is compiled for the type of its value, so a list[int] is written without any boxing.

import math
from typing import Callable, Iterator, NoReturn

_DEPTH_LIMIT = 1000
# A cycle leads ever deeper, so only values below this depth need to be remembered.
_WATCHED_DEPTH = 40
_ESCAPES = {0x22: '\\"', 0x5C: "\\\\", 0x08: "\\b", 0x0C: "\\f", 0x0A: "\\n", 0x0D: "\\r", 0x09: "\\t"}


def _is_plain(text: str, ensure_ascii: bool) -> bool:
    for offset in range(native.CountBytes(text)):
        byte = native.ByteAt(text, offset)
        if byte < 0x20 or byte == 0x22 or byte == 0x5C or (byte > 0x7E and ensure_ascii):
            return False
    return True


def _escaped(text: str, ensure_ascii: bool) -> str:
    result = ""
    for character in text:
        code = ord(character)
        if code >= 0x20 and code != 0x22 and code != 0x5C and (code <= 0x7E or not ensure_ascii):
            result += character
        elif code in _ESCAPES:
            result += _ESCAPES[code]
        elif code < 0x10000:
            result += f"\\u{code:04x}"
        else:
            result += f"\\u{0xD7C0 + (code >> 10):04x}\\u{0xDC00 + (code & 0x3FF):04x}"
    return result


def _refuse(value) -> NoReturn:
    raise TypeError(f"Object of type {type(value).__name__} is not JSON serializable")


class JSONEncoder:
    def __init__(
        self, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True,
        allow_nan: bool = True, sort_keys: bool = False, indent=None, separators=None, default=None,
    ) -> None:
        self.skipkeys = skipkeys
        self.ensure_ascii = ensure_ascii
        self.check_circular = check_circular
        self.allow_nan = allow_nan
        self.sort_keys = sort_keys
        self._indent: str | None = None
        if isinstance(indent, str):
            self._indent = indent
        elif indent is not None:
            self._indent = " " * indent
        self.item_separator = ", " if indent is None else ","
        self.key_separator = ": "
        if separators is not None:
            self.item_separator, self.key_separator = separators
        self._fallback: Callable[[object], object] | None = None
        if default is not None:
            self._fallback = lambda value: default(value)

    def default(self, o: object) -> object:
        _refuse(o)

    def encode(self, o) -> str:
        writer = _Writer(self)
        _write(writer, o, 0)
        return "".join(writer.parts)

    def iterencode(self, o) -> Iterator[str]:
        raise NotImplementedError("JSONEncoder.iterencode is unsupported: use encode")


class _Writer:
    def __init__(self, options: JSONEncoder) -> None:
        self.options = options
        self.parts: list[str] = []
        self.level = 0
        self.watched: list[int] = []
        # The values whose substitutes are being written.
        self.unknown: list[object] = []

    def string(self, text: str) -> None:
        ensure_ascii = self.options.ensure_ascii
        self.parts.append('"')
        self.parts.append(text if _is_plain(text, ensure_ascii) else _escaped(text, ensure_ascii))
        self.parts.append('"')

    def real(self, number: float) -> str:
        if math.isfinite(number):
            return repr(number)
        if not self.options.allow_nan:
            detail = "" if self.options._indent is None else ": " + repr(number)
            raise ValueError("Out of range float values are not JSON compliant" + detail)
        return "NaN" if math.isnan(number) else "Infinity" if number > 0 else "-Infinity"

    def watch(self, address: int, depth: int) -> None:
        del self.watched[depth - _WATCHED_DEPTH :]
        if self.options.check_circular and address in self.watched:
            raise ValueError("Circular reference detected")
        if depth >= _DEPTH_LIMIT:
            raise RecursionError("maximum recursion depth exceeded while encoding a JSON object")
        self.watched.append(address)

    def new_line(self) -> None:
        indent = self.options._indent
        if indent is not None:
            self.parts.append("\n" + indent * self.level)

    def open(self, bracket: str) -> None:
        self.parts.append(bracket)
        self.level += 1
        self.new_line()

    def separate(self) -> None:
        self.parts.append(self.options.item_separator)
        self.new_line()

    def close(self, bracket: str) -> None:
        self.level -= 1
        self.new_line()
        self.parts.append(bracket)


def _scalar(writer: _Writer, value) -> str:
    """The text of None, a bool or a number. That of anything else is empty."""
    if value is None:
        return "null"
    elif isinstance(value, bool):
        return "true" if value else "false"
    elif isinstance(value, int):
        return str(int(value))
    elif isinstance(value, float):
        return writer.real(value)
    else:
        return ""


def _write(writer: _Writer, value, depth: int) -> None:
    if isinstance(value, str):
        writer.string(value)
    elif isinstance(value, list):
        if depth >= _WATCHED_DEPTH:
            writer.watch(id(value), depth)
        _write_items(writer, value, depth + 1)
    elif isinstance(value, tuple):
        _write_items(writer, value, depth)
    elif isinstance(value, dict):
        if depth >= _WATCHED_DEPTH:
            writer.watch(id(value), depth)
        _write_entries(writer, value, depth + 1)
    elif value is None or isinstance(value, (bool, int, float)):
        writer.parts.append(_scalar(writer, value))
    else:
        _write_substitute(writer, value, depth)


def _write_substitute(writer: _Writer, value, depth: int) -> None:
    writer.unknown.append(value)
    unknown = writer.unknown[-1]
    if depth >= _WATCHED_DEPTH:
        writer.watch(id(unknown), depth)
    fallback = writer.options._fallback
    _write(writer, writer.options.default(unknown) if fallback is None else fallback(unknown), depth + 1)
    writer.unknown.pop()


def _write_items(writer: _Writer, items, depth: int) -> None:
    is_first = True
    for item in items:
        if is_first:
            writer.open("[")
        else:
            writer.separate()
        is_first = False
        _write(writer, item, depth)
    if is_first:
        writer.parts.append("[]")
    else:
        writer.close("]")


def _write_entries(writer: _Writer, entries, depth: int) -> None:
    if len(entries) == 0:
        writer.parts.append("{}")
        return
    writer.open("{")
    count = 0
    if writer.options.sort_keys:
        for key in sorted(entries):
            count += _write_entry(writer, key, entries[key], count, depth)
    else:
        for key, value in entries.items():
            count += _write_entry(writer, key, value, count, depth)
    writer.close("}")


def _write_entry(writer: _Writer, key, value, count: int, depth: int) -> int:
    """Gives the number of entries that it wrote."""
    if isinstance(key, str):
        name = key
    else:
        name = _scalar(writer, key)
        if not name:
            if writer.options.skipkeys:
                return 0
            raise TypeError(f"keys must be str, int, float, bool or None, not {type(key).__name__}")
    if count > 0:
        writer.separate()
    writer.string(name)
    writer.parts.append(writer.options.key_separator)
    _write(writer, value, depth)
    return 1
