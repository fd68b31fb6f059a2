# Packs values into bytes, and unpacks them, as a format says.

import math
from typing import Iterator, NoReturn

from _struct_floats import bits_of_half, half_of_bits, is_infinite_half

_SIZES = {
    "x": 1, "c": 1, "b": 1, "B": 1, "?": 1, "s": 1, "p": 1, "h": 2, "H": 2, "e": 2, "i": 4, "I": 4, "l": 4, "L": 4,
    "f": 4, "q": 8, "Q": 8, "d": 8,
}
_LONG_SIZE = 4 if native.IsWindows else native.PointerSize
_NATIVE_SIZES = {"l": _LONG_SIZE, "L": _LONG_SIZE, "n": native.PointerSize, "N": native.PointerSize}
_CACHE_LIMIT = 100

# The kinds of field.
_SIGNED = 0
_UNSIGNED = 1
_FLOAT = 2
_HALF_FLOAT = 3
_TRUTH = 4
_CHARACTER = 5
_BYTES = 6
_COUNTED_BYTES = 7
_KINDS = {"f": _FLOAT, "d": _FLOAT, "e": _HALF_FLOAT, "?": _TRUTH, "c": _CHARACTER, "s": _BYTES, "p": _COUNTED_BYTES}


class error(Exception):
    pass


def _range_complaint(letter: str, size: int, value: int, is_big: bool) -> str:
    """CPython words this by the C type that it happens to use for the field."""
    is_host_order = not is_big or size == 1
    if size == 8:
        return "argument out of range" if is_host_order else "int too large to convert"
    floor = 0 if letter in "IL" or (letter == "H" and is_big) else -(1 << 63)
    if not floor <= value < floor + (1 << 64):
        return "argument out of range"
    name = f"'{letter}'"
    if is_host_order and letter in "bBhH":
        name = ("" if letter.islower() else "u") + ("byte" if size == 1 else "short")
    least = -(1 << (8 * size - 1)) if letter.islower() else 0
    return f"{name} format requires {least} <= number <= {least + (1 << (8 * size)) - 1}"


def _fail(message: str) -> NoReturn:
    raise error(message)


class Struct:
    def __init__(self, format: str) -> None:
        self.format = format
        self.size = 0
        # The kind, offset and size of each. Unlike an object, a tuple of ints is read without counting references.
        self._fields: list[tuple[int, int, int]] = []
        self._letters: list[str] = []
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
            self.size += -self.size % min(size, native.LargestAlignment)
        if letter == "s" or letter == "p":
            self._add_field(letter, self.size, count)
        elif letter != "x":
            for index in range(count):
                self._add_field(letter, self.size + index * size, size)
        self.size += count * size

    def _add_field(self, letter: str, offset: int, size: int) -> None:
        self._fields.append((_KINDS.get(letter, _SIGNED if letter.islower() else _UNSIGNED), offset, size))
        self._letters.append(letter)

    def _refuse_integer(self, index: int, number: int) -> NoReturn:
        raise error(_range_complaint(self._letters[index], self._fields[index][2], number, self._is_big))

    def _refuse_float(self, index: int, is_int: bool) -> NoReturn:
        if is_int:
            raise error("int too large to convert")
        raise OverflowError(f"float too large to pack with {self._letters[index]} format")

    def _refuse_count(self, routine: str, count: int) -> NoReturn:
        raise error(f"{routine} expected {len(self._fields)} items for packing (got {count})")

    def _put_float(self, target: bytes, offset: int, size: int, number: float) -> bool:
        """Tells whether it fits. A native 'f' overflows silently."""
        if size > 2:
            return target._store_float(offset, size, self._is_big, number) or self._is_native
        bits = bits_of_half(number)
        target._store_integer(offset, size, self._is_big, bits)
        return not is_infinite_half(bits) or math.isinf(number)

    def _put(self, target: bytes, index: int, value) -> None:
        kind, offset, size = self._fields[index]
        if kind == _SIGNED or kind == _UNSIGNED:
            number = _integer_in(value)
            if not native.FitsBytes(number, size, kind == _SIGNED):
                self._refuse_integer(index, number)
            target._store_integer(offset, size, self._is_big, number)
        elif kind == _FLOAT or kind == _HALF_FLOAT:
            if not self._put_float(target, offset, size, _float_in(value)):
                self._refuse_float(index, isinstance(value, int))
        elif kind == _TRUTH:
            target._store_integer(offset, size, False, 1 if value else 0)
        elif kind == _CHARACTER:
            _put_character(target, offset, value)
        else:
            _put_bytes(target, offset, size, kind == _COUNTED_BYTES, value)

    def _put_each(self, target: bytes, index: int, values) -> None:
        """A loop would box values of mixed types, so a tuple of fixed length is taken apart by recursion."""
        if _has_method(values, "_extend"):
            for value in values:
                self._put(target, index, value)
                index += 1
        elif len(values) > 0:
            self._put(target, index, values[0])
            self._put_each(target, index + 1, values[1:])

    def _packed(self, values) -> bytes:
        target = bytes(self.size)
        self._put_each(target, 0, values)
        return target

    def pack(self, *values) -> bytes:
        if len(values) != len(self._fields):
            self._refuse_count("pack", len(values))
        return self._packed(values)

    def pack_into(self, buffer: bytearray, offset: int, *values) -> None:
        if len(values) != len(self._fields):
            self._refuse_count("pack_into", len(values))
        if offset < 0 and offset + self.size > 0:
            raise error(f"no space to pack {self.size} bytes at offset {offset}")
        start = self._start(offset, len(buffer), "pack_into", "packing")
        packed = self._packed(values)
        buffer._require_assignable()
        buffer._store_bytes(start, packed, self.size)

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

    def _get(self, raw: str, start: int, kind: int, size: int) -> object:
        if kind == _SIGNED or kind == _UNSIGNED:
            return native.LoadInteger(raw, start, size, self._is_big, kind == _SIGNED)
        if kind == _FLOAT:
            return native.LoadFloat(raw, start, size, self._is_big)
        if kind == _HALF_FLOAT:
            return half_of_bits(native.LoadInteger(raw, start, size, self._is_big, False))
        if kind == _TRUTH:
            return native.ByteAt(raw, start) != 0
        if kind == _COUNTED_BYTES and size > 0:
            size = min(native.ByteAt(raw, start), size - 1)
            start += 1
        return _bytes_of(native.CopyBytes(raw, start, start + size))

    def _unpacked(self, buffer: bytes, start: int) -> tuple[object, ...]:
        # A bytearray may have shrunk under `iter_unpack`.
        if start + self.size > len(buffer):
            raise IndexError("bytearray index out of range")
        raw = buffer._raw
        values: list[object] = []
        values._start(len(self._fields))
        for kind, offset, size in self._fields:
            values._push(self._get(raw, start + offset, kind, size))
        return _tuple_of(values)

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


def _integer_in(value) -> int:
    if isinstance(value, int):
        return int(value)
    _fail("required argument is not an integer")


def _float_in(value) -> float:
    if isinstance(value, (int, float)):
        return float(value)
    _fail("required argument is not a float")


def _put_character(target: bytes, offset: int, value) -> None:
    if isinstance(value, bytes):
        if len(value) == 1:
            target._store_bytes(offset, value, 1)
            return
    _fail("char format requires a bytes object of length 1")


def _put_bytes(target: bytes, offset: int, size: int, is_counted: bool, value) -> None:
    if isinstance(value, (bytes, bytearray)):
        skipped = 1 if is_counted and size > 0 else 0
        count = min(len(value), size - skipped)
        target._store_bytes(offset + skipped, value, count)
        if skipped:
            target._store_integer(offset, 1, False, min(count, 0xFF))
    else:
        _fail("argument for 'p' must be a bytes object" if is_counted else "argument for 's' must be a bytes object")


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
