# Packs values into bytes, and unpacks them, as a format says.

import math
from typing import Iterator

from _struct_floats import bits_of, float_of, is_infinite

_SIZES = {
    "x": 1, "c": 1, "b": 1, "B": 1, "?": 1, "s": 1, "p": 1, "h": 2, "H": 2, "e": 2, "i": 4, "I": 4, "l": 4, "L": 4,
    "f": 4, "q": 8, "Q": 8, "d": 8,
}
_LONG_SIZE = 4 if native.IsWindows else 8
_NATIVE_SIZES = {"l": _LONG_SIZE, "L": _LONG_SIZE, "n": 8, "N": 8}
_CACHE_LIMIT = 100


class error(Exception):
    pass


class _Field:
    def __init__(self, letter: str, offset: int, size: int) -> None:
        self.letter = letter
        self.offset = offset
        self.size = size
        self.is_integer = letter in "bBhHiIlLqQnN"
        self.is_real = letter in "efd"
        self.is_signed = letter.islower()
        self.least = self.most = 0
        if self.is_integer:
            self.least = -(1 << (8 * size - 1)) if self.is_signed else 0
            self.most = self.least + (1 << (8 * size)) - 1


def _range_complaint(field: _Field, value: int, is_big: bool) -> str:
    """CPython words this by the C type that it happens to use for the field."""
    letter, is_host_order = field.letter, not is_big or field.size == 1
    if field.size == 8:
        return "argument out of range" if is_host_order else "int too large to convert"
    least = 0 if letter in "IL" or (letter == "H" and is_big) else -(1 << 63)
    if not least <= value < least + (1 << 64):
        return "argument out of range"
    if is_host_order and letter in "bBhH":
        name = ("" if field.is_signed else "u") + ("byte" if field.size == 1 else "short")
        return f"{name} format requires {field.least} <= number <= {field.most}"
    return f"'{letter}' format requires {field.least} <= number <= {field.most}"


class Struct:
    def __init__(self, format: str) -> None:
        self.format = format
        self.size = 0
        self._fields: list[_Field] = []
        has_order = format != "" and format[0] in "@=<>!"
        # Every target is little-endian.
        self._is_big = has_order and format[0] in ">!"
        self._is_native = not has_order or format[0] == "@"
        digits = ""
        for letter in format[1:] if has_order else format:
            if "0" <= letter <= "9":
                digits += letter
            elif digits or letter not in " \t\n\r\v\f":
                self._add(letter, int(digits) if digits else 1)
                digits = ""
        if digits:
            raise error("repeat count given without format specifier")

    def _add(self, letter: str, count: int) -> None:
        size = _SIZES.get(letter, 0)
        if self._is_native:
            if letter == "P":
                raise NotImplementedError("the format 'P' is unsupported: use 'N'")
            size = _NATIVE_SIZES.get(letter, size)
        if size == 0:
            raise error("bad char in struct format")
        if self._is_native:
            self.size += -self.size % size
        if letter == "s" or letter == "p":
            self._fields.append(_Field(letter, self.size, count))
        elif letter != "x":
            for index in range(count):
                self._fields.append(_Field(letter, self.size + index * size, size))
        self.size += count * size

    def _place(self, field: _Field, rank: int) -> int:
        """The least significant byte of a field has the rank 0."""
        return field.offset + (field.size - 1 - rank if self._is_big else rank)

    def _store(self, target: bytearray, field: _Field, low: int, high: int, bits: int) -> None:
        for rank in range(low, high):
            target[self._place(field, rank)] = bits & 0xFF
            bits >>= 8

    def _load(self, buffer, start: int, field: _Field, low: int, high: int, bits: int) -> int:
        """Shifts the bytes of these ranks into `bits`."""
        for rank in range(high - 1, low - 1, -1):
            bits = bits << 8 | buffer[start + self._place(field, rank)]
        return bits

    def _put_integer(self, target: bytearray, field: _Field, value) -> None:
        if isinstance(value, int):
            number = int(value)
            if not field.least <= number <= field.most:
                raise error(_range_complaint(field, number, self._is_big))
            self._store(target, field, 0, field.size, number)
        else:
            raise error("required argument is not an integer")

    def _put_real(self, target: bytearray, field: _Field, value) -> None:
        if isinstance(value, (int, float)):
            number = float(value)
            head, tail = bits_of(number, field.size)
            is_checked = field.letter != "f" or not self._is_native
            if is_checked and is_infinite(head, field.size) and math.isfinite(number):
                if isinstance(value, int):
                    raise error("int too large to convert")
                raise OverflowError(f"float too large to pack with {field.letter} format")
            self._store(target, field, 0, field.size - 2, tail)
            self._store(target, field, field.size - 2, field.size, head)
        else:
            raise error("required argument is not a float")

    def _put(self, target: bytearray, field: _Field, value) -> None:
        if field.is_integer:
            self._put_integer(target, field, value)
        elif field.is_real:
            self._put_real(target, field, value)
        elif field.letter == "?":
            target[field.offset] = 1 if value else 0
        elif field.letter == "c":
            _put_character(target, field, value)
        else:
            _put_bytes(target, field, value)

    def _check_count(self, routine: str, count: int) -> None:
        if count != len(self._fields):
            raise error(f"{routine} expected {len(self._fields)} items for packing (got {count})")

    def _packed(self, values) -> bytearray:
        target = bytearray(self.size)
        index = 0
        for value in values:
            self._put(target, self._fields[index], value)
            index += 1
        return target

    def pack(self, *values) -> bytes:
        self._check_count("pack", len(values))
        return bytes(self._packed(values))

    def pack_into(self, buffer: bytearray, offset: int, *values) -> None:
        self._check_count("pack_into", len(values))
        if offset < 0 and offset + self.size > 0:
            raise error(f"no space to pack {self.size} bytes at offset {offset}")
        start = self._start(offset, len(buffer), "pack_into", "packing")
        packed = self._packed(values)
        for index in range(self.size):
            buffer[start + index] = packed[index]

    def _start(self, offset: int, length: int, routine: str, activity: str) -> int:
        if offset < -length:
            raise error(f"offset {offset} out of range for {length}-byte buffer")
        start = offset + length if offset < 0 else offset
        if start + self.size > length:
            raise error(
                f"{routine} requires a buffer of at least {start + self.size} bytes for {activity} {self.size} bytes "
                f"at offset {start} (actual buffer size is {length})"
            )
        return start

    def _get(self, buffer, start: int, field: _Field) -> object:
        size = field.size
        if field.is_integer:
            is_negative = field.is_signed and buffer[start + self._place(field, size - 1)] >= 0x80
            return self._load(buffer, start, field, 0, size, -1 if is_negative else 0)
        if field.is_real:
            head = self._load(buffer, start, field, size - 2, size, 0)
            return float_of(head, self._load(buffer, start, field, 0, size - 2, 0), size)
        start += field.offset
        if field.letter == "?":
            return buffer[start] != 0
        if field.letter == "p" and size > 0:
            return bytes(buffer[start + 1 : start + 1 + min(buffer[start], size - 1)])
        return bytes(buffer[start : start + size])

    def _unpacked(self, buffer, start: int) -> tuple[object, ...]:
        return tuple([self._get(buffer, start, field) for field in self._fields])

    def unpack(self, buffer) -> tuple[object, ...]:
        if len(buffer) != self.size:
            raise error(f"unpack requires a buffer of {self.size} bytes")
        return self._unpacked(buffer, 0)

    def unpack_from(self, buffer, offset: int = 0) -> tuple[object, ...]:
        if offset < 0 and offset + self.size > 0:
            raise error(f"not enough data to unpack {self.size} bytes at offset {offset}")
        return self._unpacked(buffer, self._start(offset, len(buffer), "unpack_from", "unpacking"))

    def iter_unpack(self, buffer) -> Iterator[tuple[object, ...]]:
        if self.size == 0:
            raise error("cannot iteratively unpack with a struct of length 0")
        if len(buffer) % self.size != 0:
            raise error(f"iterative unpacking requires a buffer of a multiple of {self.size} bytes")
        return (self._unpacked(buffer, start) for start in range(0, len(buffer), self.size))


def _put_character(target: bytearray, field: _Field, value) -> None:
    if isinstance(value, bytes):
        if len(value) == 1:
            target[field.offset] = value[0]
            return
    raise error("char format requires a bytes object of length 1")


def _put_bytes(target: bytearray, field: _Field, value) -> None:
    if isinstance(value, (bytes, bytearray)):
        skipped = 1 if field.letter == "p" and field.size > 0 else 0
        count = min(len(value), field.size - skipped)
        for index in range(count):
            target[field.offset + skipped + index] = value[index]
        if skipped:
            target[field.offset] = min(count, 0xFF)
    else:
        raise error(f"argument for '{field.letter}' must be a bytes object")


_cache: dict[str, Struct] = {}


def _compiled(format: str) -> Struct:
    compiled = _cache.get(format)
    if compiled is None:
        if len(_cache) >= _CACHE_LIMIT:
            _cache.clear()
        compiled = Struct(format)
        _cache[format] = compiled
    return compiled


def calcsize(format: str) -> int:
    return _compiled(format).size


def pack(format: str, *values) -> bytes:
    return _compiled(format).pack(*values)


def pack_into(format: str, buffer: bytearray, offset: int, *values) -> None:
    _compiled(format).pack_into(buffer, offset, *values)


def unpack(format: str, buffer) -> tuple[object, ...]:
    return _compiled(format).unpack(buffer)


def unpack_from(format: str, buffer, offset: int = 0) -> tuple[object, ...]:
    return _compiled(format).unpack_from(buffer, offset)


def iter_unpack(format: str, buffer) -> Iterator[tuple[object, ...]]:
    return _compiled(format).iter_unpack(buffer)
