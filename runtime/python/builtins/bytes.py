# bytes and bytearray. The content is a string that only byte-wise functions look at.


@final
class bytes:
    _raw: str
    _is_mutable: bool

    def _like(self, raw: str) -> bytes:
        return _bytes_of(raw, self._is_mutable)

    def _type(self) -> type:
        return _kind(_bytearray) if self._is_mutable else _kind(bytes)

    @inline
    @pure
    def __len__(self) -> int:
        return native.CountBytes(self._raw)

    @inline
    @pure
    def _seek(self, position: int) -> int:
        return position if position < len(self) else -1

    @inline
    @pure
    def _item(self, position: int) -> int:
        return native.ByteAt(self._raw, position)

    @inline
    @pure
    def _position(self, index: int) -> int:
        if not -len(self) <= index < len(self):
            _index_error("bytearray index out of range" if self._is_mutable else "index out of range")
        return index + len(self) if index < 0 else index

    @inline
    @pure
    def __getitem__(self, index: int) -> int:
        return self._item(self._position(index))

    def _slice(self, start: int, stop: int) -> bytes:
        first = _clamped(start, len(self))
        return self._like(native.CopyBytes(self._raw, first, max(first, _clamped(stop, len(self)))))

    def _stride(self, start: int, stop: int, step: int) -> bytes:
        return self._like(_packed([self._item(position) for position in _strided(start, stop, step, len(self))]))

    def __contains__(self, part) -> bool:
        return native.FindBytes(self._raw, _part(part)._raw, 0) >= 0

    def __eq__(self, other: bytes) -> bool:
        return self._raw == other._raw

    def __lt__(self, other: bytes) -> bool:
        return self._text() < other._text()

    def __le__(self, other: bytes) -> bool:
        return not other < self

    def __gt__(self, other: bytes) -> bool:
        return other < self

    def __ge__(self, other: bytes) -> bool:
        return not self < other

    def __hash__(self) -> int:
        if self._is_mutable:
            _type_error("unhashable type: 'bytearray'")
        return hash(self._raw)

    def __add__(self, other: bytes) -> bytes:
        return self._like(self._raw + other._raw)

    def __iadd__(self, other: bytes) -> bytes:
        if not self._is_mutable:
            return self + other
        self.extend(other)
        return self

    def __mul__(self, times: int) -> bytes:
        return self._like(self._raw * times)

    def __rmul__(self, times: int) -> bytes:
        return self * times

    def __repr__(self) -> str:
        shown = "b" + ascii(self._text())
        return f"bytearray({shown})" if self._is_mutable else shown

    def hex(self, sep: str = "") -> str:
        return sep.join([f"{byte:02x}" for byte in self])

    @staticmethod
    def fromhex(text: str) -> bytes:
        values: list[int] = []
        position = 0
        while position < len(text):
            if text[position].isspace():
                position += 1
                continue
            for at in (position, position + 1):
                if at == len(text) or text[at] not in "0123456789abcdefABCDEF":
                    raise ValueError(f"non-hexadecimal number found in fromhex() arg at position {at}")
            values.append(int(text[position : position + 2], 16))
            position += 2
        return _new_bytes(values)

    def decode(self, encoding: str = "utf-8", errors: str = "strict") -> str:
        return _decoded(self, _codec(encoding), errors)

    # Each byte as the character of its number.
    def _text(self) -> str:
        return self._raw if native.IsPlainAscii(self._raw) else "".join([chr(byte) for byte in self])

    # The same, but no character beyond ASCII's letters and blanks counts as one.
    def _inert(self) -> str:
        return "".join([chr(byte + 0xE000 if byte > 127 or 28 <= byte < 32 else byte) for byte in self])

    def _from(self, inert: str) -> bytes:
        return self._like(_packed([ord(each) & 0xFF for each in inert]))

    def _all_from(self, parts: list[str]) -> list[bytes]:
        return [self._from(part) for part in parts]

    def find(self, part, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        return self._text().find(_part(part)._text(), start, end)

    def rfind(self, part, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        return self._text().rfind(_part(part)._text(), start, end)

    def index(self, part, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        if (found := self.find(part, start, end)) < 0:
            raise ValueError("subsection not found")
        return found

    def count(self, part, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        return self._text().count(_part(part)._text(), start, end)

    def startswith(self, prefix: bytes) -> bool:
        return self._raw.startswith(prefix._raw)

    def endswith(self, suffix: bytes) -> bool:
        return self._raw.endswith(suffix._raw)

    def removeprefix(self, prefix: bytes) -> bytes:
        return self[len(prefix) if self.startswith(prefix) else 0 :]

    def removesuffix(self, suffix: bytes) -> bytes:
        return self[: len(self) - (len(suffix) if self.endswith(suffix) else 0)]

    def join(self, parts: _Each[bytes]) -> bytes:
        return self._like(self._raw.join([part._raw for part in parts]))

    def replace(self, old: bytes, new: bytes, count: int = -1) -> bytes:
        return self._from(self._text().replace(old._text(), new._text(), count))

    def split(self, sep: bytes | None = None, maxsplit: int = -1) -> list[bytes]:
        text = self._inert()
        return self._all_from(text.split(None, maxsplit) if sep is None else text.split(sep._inert(), maxsplit))

    def splitlines(self) -> list[bytes]:
        lines = self._text().replace("\r\n", "\n").replace("\r", "\n").split("\n")
        return self._all_from(lines if lines[-1] else lines[:-1])

    def partition(self, sep: bytes) -> tuple[bytes, bytes, bytes]:
        before, middle, after = self._text().partition(sep._text())
        return (self._from(before), self._from(middle), self._from(after))

    def strip(self, chars: bytes | None = None) -> bytes:
        return self.lstrip(chars).rstrip(chars)

    def lstrip(self, chars: bytes | None = None) -> bytes:
        return self._from(self._inert().lstrip() if chars is None else self._text().lstrip(chars._text()))

    def rstrip(self, chars: bytes | None = None) -> bytes:
        return self._from(self._inert().rstrip() if chars is None else self._text().rstrip(chars._text()))

    def ljust(self, width: int, fill: bytes = b" ") -> bytes:
        return self._from(self._text().ljust(width, fill._text()))

    def rjust(self, width: int, fill: bytes = b" ") -> bytes:
        return self._from(self._text().rjust(width, fill._text()))

    def zfill(self, width: int) -> bytes:
        return self._from(self._text().zfill(width))

    def lower(self) -> bytes:
        return self._from(self._inert().lower())

    def upper(self) -> bytes:
        return self._from(self._inert().upper())

    def isalpha(self) -> bool:
        return self._inert().isalpha()

    def isalnum(self) -> bool:
        return self._inert().isalnum()

    def isdigit(self) -> bool:
        return self._inert().isdigit()

    def isspace(self) -> bool:
        return self._inert().isspace()

    def isascii(self) -> bool:
        return native.IsPlainAscii(self._raw)

    def _require_mutable(self, method: str) -> None:
        if not self._is_mutable:
            _unset(self, method)

    @inline
    def _require_assignable(self) -> None:
        if not self._is_mutable:
            _type_error("'bytes' object does not support item assignment")

    @inline
    def __setitem__(self, index: int, value: int) -> None:
        self._require_assignable()
        native.PutByte(self._raw, self._position(index), _byte(value))

    # These three serve `struct`, which checks the bounds.
    @inline
    def _store_integer(self, offset: int, size: int, is_big: bool, value: int) -> None:
        native.StoreInteger(self._raw, offset, size, is_big, value)

    @inline
    def _store_float(self, offset: int, size: int, is_big: bool, value: float) -> bool:
        return native.StoreFloat(self._raw, offset, size, is_big, value)

    @inline
    def _store_bytes(self, offset: int, part: bytes, count: int) -> None:
        native.StoreBytes(self._raw, offset, part._raw, count)

    def __delitem__(self, index: int) -> None:
        self.pop(index)

    def _set_slice(self, start: int, stop: int, items: _Each[int]) -> None:
        self._require_assignable()
        first = _clamped(start, len(self))
        self._raw = self[:first]._raw + _packed(items) + self[max(first, _clamped(stop, len(self))) :]._raw

    def _set_stride(self, start: int, stop: int, step: int, items: _Each[int]) -> None:
        fresh, positions = _new_bytes(items), _strided(start, stop, step, len(self))
        if len(fresh) != len(positions):
            raise ValueError(f"attempt to assign bytes of size {len(fresh)} to extended slice of size {len(positions)}")
        for position, value in zip(positions, fresh):
            self[position] = value

    def _delete_slice(self, start: int, stop: int) -> None:
        self._set_slice(start, stop, b"")

    def append(self, value: int) -> None:
        self._require_mutable("append")
        self._raw += native.OneByte(_byte(value))

    def extend(self, items: _Each[int]) -> None:
        self._require_mutable("extend")
        self._raw += _packed(items)

    def insert(self, index: int, value: int) -> None:
        self._require_mutable("insert")
        self._set_slice(index, index, [value])

    def pop(self, index: int = -1) -> int:
        self._require_mutable("pop")
        if len(self) == 0:
            _index_error("pop from empty bytearray")
        position = self._position(index)
        value = self._item(position)
        self._delete_slice(position, position + 1)
        return value

    def clear(self) -> None:
        self._require_mutable("clear")
        self._raw = ""

    def reverse(self) -> None:
        self._require_mutable("reverse")
        self._raw = self[::-1]._raw

    def copy(self) -> bytes:
        return self._like(self._raw)


class _bytearray: ...


@inline
@pure
def _byte(value: int) -> int:
    if not 0 <= value < 256:
        _value_error("byte must be in range(0, 256)")
    return value


def _packed(values: _Each[int]) -> str:
    if isinstance(values, bytes):
        return values._raw
    raw = ""
    for value in values:
        raw += native.OneByte(_byte(value))
    return raw


@inline
def _bytes_of(raw: str, is_mutable: bool = False) -> bytes:
    result = _allocate(bytes)
    result._raw, result._is_mutable = raw, is_mutable
    return result


def _part(part) -> bytes:
    return _new_bytes([part + 0]) if isinstance(part, int) else _demand(part, b"")


def _bytes_literal(text: str) -> bytes:
    return _bytes_of(text if text.isascii() else _packed([ord(each) for each in text]))


def _new_bytes(count: int = 0) -> bytes:
    if count < 0:
        raise ValueError("negative count")
    return _bytes_of("\0" * count)


def _new_bytes(text: str, encoding: str | None = None, errors: str = "strict") -> bytes:
    if encoding is None:
        raise TypeError("string argument without an encoding")
    return text.encode(encoding, errors)


def _new_bytes(values: _Each[int]) -> bytes:
    if isinstance(values, bytes):
        return _bytes_of(values._raw)
    numbers = _as_list(values)
    if not all([0 <= number < 256 for number in numbers]):
        raise ValueError("bytes must be in range(0, 256)")
    return _bytes_of(_packed(numbers))


def _new_bytearray(source=0) -> bytes:
    return _bytes_of(_new_bytes(source)._raw, True)


def _new_bytearray(text: str, encoding: str) -> bytes:
    return _bytes_of(text.encode(encoding)._raw, True)
