# str. An index counts code points; an offset counts the bytes of the UTF-8 text.


@final
@pure
class str:
    @inline
    def __len__(self) -> int:
        return native.CountCharacters(self)

    @inline
    def __getitem__(self, index: int) -> str:
        return native.CharacterAt(self, index)

    @inline
    def _seek(self, offset: int) -> int:
        return native.SeekCharacter(self, offset)

    @inline
    def _item(self, offset: int) -> str:
        return native.CharacterAtOffset(self, offset)

    @inline
    def _slice(self, start: int, stop: int) -> str:
        return native.SliceText(self, start, stop)

    def _stride(self, start: int, stop: int, step: int) -> str:
        if not self.isascii():
            return "".join(list(self)._stride(start, stop, step))
        positions = _strided(start, stop, step, len(self))
        return native.PickBytes(self, positions.start, step, len(positions))

    def __contains__(self, part: str) -> bool:
        return native.FindBytes(self, part, 0) >= 0

    def __mul__(self, count: int) -> str:
        return native.RepeatText(self, count)

    def __rmul__(self, count: int) -> str:
        return native.RepeatText(self, count)

    def __repr__(self) -> str:
        return native.Quoted(self)

    def __format__(self, spec: str) -> str:
        return native.FormatText(self, spec)

    def format_map[V](self, table: dict[str, V]) -> str:
        return _format_fields(self, named={key: value for key, value in table.items()})

    def find(self, part: str, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        return native.FindText(self, part, start, end, False)

    def rfind(self, part: str, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        return native.FindText(self, part, start, end, True)

    def index(self, part: str, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        return _found(self.find(part, start, end))

    def rindex(self, part: str, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        return _found(self.rfind(part, start, end))

    def count(self, part: str, start: int = 0, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> int:
        text = self[start:end]
        if not part:
            return len(text) + 1 if self.find(part, start, end) >= 0 else 0
        total = 0
        offset = native.FindBytes(text, part, 0)
        while offset >= 0:
            total += 1
            offset = native.FindBytes(text, part, offset + native.CountBytes(part))
        return total

    def startswith(self, prefix: str) -> bool:
        return native.HasBytesAt(self, prefix, 0)

    def startswith(self, prefixes: tuple[str, ...]) -> bool:
        return any(self.startswith(prefix) for prefix in prefixes)

    def startswith(self, prefix, start: int, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> bool:
        if isinstance(prefix, str):
            first = max(start + len(self), 0) if start < 0 else start
            return self.find("", start, end) >= 0 and self[first:end][: len(prefix)] == prefix
        return any(self.startswith(each, start, end) for each in prefix)

    def endswith(self, suffix: str) -> bool:
        return native.HasBytesAt(self, suffix, native.CountBytes(self) - native.CountBytes(suffix))

    def endswith(self, suffixes: tuple[str, ...]) -> bool:
        return any(self.endswith(suffix) for suffix in suffixes)

    def endswith(self, suffix, start: int, end: int = 0x1FFF_FFFF_FFFF_FFFF) -> bool:
        return self.find("", start, end) >= 0 and self[start:end].endswith(suffix)

    def removeprefix(self, prefix: str) -> str:
        return self[len(prefix) :] if self.startswith(prefix) else self

    def removesuffix(self, suffix: str) -> str:
        return self[: len(self) - len(suffix)] if self.endswith(suffix) else self

    def strip(self, chars: None = None) -> str:
        return native.StripSpaces(self, True, True)

    @inline
    def strip(self, chars: str) -> str:
        return native.StripCharacters(self, chars, True, True)

    def lstrip(self, chars: None = None) -> str:
        return native.StripSpaces(self, True, False)

    def lstrip(self, chars: str) -> str:
        return native.StripCharacters(self, chars, True, False)

    def rstrip(self, chars: None = None) -> str:
        return native.StripSpaces(self, False, True)

    def rstrip(self, chars: str) -> str:
        return native.StripCharacters(self, chars, False, True)

    def _bytes(self, start: int, stop: int) -> str:
        return native.CopyBytes(self, start, stop)

    def split(self, sep: None = None, maxsplit: int = -1) -> list[str]:
        words: list[str] = []
        size = native.CountBytes(self)
        start = native.SkipWhile(self, 0, True)
        while start < size:
            stop = size if len(words) == maxsplit else native.SkipWhile(self, start, False)
            words.append(self._bytes(start, stop))
            start = native.SkipWhile(self, stop, True)
        return words

    def split(self, sep: str, maxsplit: int = -1) -> list[str]:
        parts: list[str] = []
        start = 0
        while len(parts) != maxsplit:
            stop = native.FindBytes(self, _separator(sep), start)
            if stop < 0:
                break
            parts.append(self._bytes(start, stop))
            start = stop + native.CountBytes(sep)
        parts.append(self._bytes(start, native.CountBytes(self)))
        return parts

    def rsplit(self, sep: str | None = None, maxsplit: int = -1) -> list[str]:
        backward = self[::-1]
        parts = backward.split(None, maxsplit) if sep is None else backward.split(sep[::-1], maxsplit)
        return [part[::-1] for part in reversed(parts)]

    def splitlines(self, keepends: bool = False) -> list[str]:
        lines: list[str] = []
        start = 0
        while start < native.CountBytes(self):
            stop = native.FindLineEnd(self, start)
            following = native.SkipLineEnd(self, stop)
            lines.append(self._bytes(start, following if keepends else stop))
            start = following
        return lines

    def _around(self, sep: str, index: int) -> tuple[str, str, str]:
        return (self[:index], sep, self[index + len(sep) :])

    def partition(self, sep: str) -> tuple[str, str, str]:
        index = self.find(_separator(sep))
        return (self, "", "") if index < 0 else self._around(sep, index)

    def rpartition(self, sep: str) -> tuple[str, str, str]:
        index = self.rfind(_separator(sep))
        return ("", "", self) if index < 0 else self._around(sep, index)

    def join(self, items: _Each[str]) -> str:
        if isinstance(items, list):
            return native.JoinItems(self, items._items, items._count)
        return self.join(_as_list(items))

    def replace(self, old: str, new: str, count: int = -1) -> str:
        if old:
            return native.ReplaceText(self, old, new, count)
        parts = ["", *self, ""]
        if count < 0 or count >= len(parts) - 1:
            return new.join(parts)
        return new.join(parts[: count + 1]) + self[count:]

    @staticmethod
    def maketrans(old: str, new: str, dropped: str = "") -> dict[int, int | None]:
        if len(old) != len(new):
            raise ValueError("the first two maketrans arguments must have equal length")
        table: dict[int, int | None] = {ord(before): ord(after) for before, after in zip(old, new)}
        for character in dropped:
            table[ord(character)] = None
        return table

    @staticmethod
    def maketrans[V](table: dict[str, V]) -> dict[int, V]:
        return {ord(character): replacement for character, replacement in table.items()}

    def translate[V](self, table: dict[int, V]) -> str:
        result = ""
        for character in self:
            if ord(character) not in table:
                result += character
            elif (found := table[ord(character)]) is not None:
                result += _as_text(found)
        return result

    def encode(self, encoding: str = "utf-8", errors: str = "strict") -> bytes:
        return _encoded(self, _codec(encoding), errors)

    def ljust(self, width: int, fillchar: str = " ") -> str:
        return self + _filler(fillchar) * (width - len(self))

    def rjust(self, width: int, fillchar: str = " ") -> str:
        return _filler(fillchar) * (width - len(self)) + self

    def center(self, width: int, fillchar: str = " ") -> str:
        room = max(width - len(self), 0)
        left = room // 2 + (room & width & 1)
        return _filler(fillchar) * left + self + fillchar * (room - left)

    def zfill(self, width: int) -> str:
        sign = 1 if self.startswith("-") or self.startswith("+") else 0
        return self[:sign] + "0" * (width - len(self)) + self[sign:]

    def expandtabs(self, tabsize: int = 8) -> str:
        result, column = "", 0
        for character in self:
            if character != "\t":
                result += character
                column = 0 if character in "\r\n" else column + 1
            elif tabsize > 0:
                result += " " * (tabsize - column % tabsize)
                column = 0
        return result

    @inline
    def lower(self) -> str:
        return native.Recased(self, native.ToLower)

    @inline
    def upper(self) -> str:
        return native.Recased(self, native.ToUpper)

    def casefold(self) -> str:
        return self.lower() if self.isascii() else "".join([_folded(each) for each in self])

    def capitalize(self) -> str:
        return native.Recased(self, native.ToCapital)

    def title(self) -> str:
        return native.Recased(self, native.ToTitle)

    def swapcase(self) -> str:
        return native.Recased(self, native.ToOpposite)

    def isalpha(self) -> bool:
        return native.IsAll(self, native.Letter)

    def isalnum(self) -> bool:
        return native.IsAll(self, native.LetterOrNumber)

    def isdecimal(self) -> bool:
        return native.IsAll(self, native.DecimalDigit)

    def isdigit(self) -> bool:
        return native.IsAll(self, native.Digit)

    def isnumeric(self) -> bool:
        return native.IsAll(self, native.Numeral)

    def isspace(self) -> bool:
        return native.IsAll(self, native.Blank)

    def isprintable(self) -> bool:
        return not self or native.IsAll(self, native.Printable)

    def isascii(self) -> bool:
        return len(self) == native.CountBytes(self)

    def _has_titled(self) -> bool:
        return not self.isascii() and native.IsAny(self, native.Titled)

    def islower(self) -> bool:
        return native.IsAny(self, native.Small) and not native.IsAny(self, native.Capital) and not self._has_titled()

    def isupper(self) -> bool:
        return native.IsAny(self, native.Capital) and not native.IsAny(self, native.Small) and not self._has_titled()

    def istitle(self) -> bool:
        has_word = follows_cased = False
        for each in self:
            starts, goes_on = each.isupper() or each._has_titled(), each.islower()
            if starts if follows_cased else goes_on:
                return False
            has_word, follows_cased = has_word or starts, starts or goes_on
        return has_word

    def isidentifier(self) -> bool:
        return native.IsIdentifier(self)


def _folded(character: str) -> str:
    if character == "ı":
        return character
    # Cherokee had only capitals at first, and so folds to those.
    if "\u13a0" <= character.upper() <= "\u13f5":
        return character.upper()
    return character.lower().upper().lower().replace("ς", "σ")


def _as_text(code: int) -> str:
    return chr(code)


def _as_text(text: str) -> str:
    return text


def _found(index: int) -> int:
    if index < 0:
        raise ValueError("substring not found")
    return index


@inline
def _separator(sep: str) -> str:
    if not sep:
        _value_error("empty separator")
    return sep


def _filler(fillchar: str) -> str:
    if len(fillchar) != 1:
        raise TypeError("The fill character must be exactly one character long")
    return fillchar


def _new_str() -> str:
    return ""


def _new_str(data: bytes, encoding: str, errors: str = "strict") -> str:
    return data.decode(encoding, errors)


def _texts(items) -> list[str]:
    return [str(item) for item in items]


# What contains itself is shown there as an ellipsis.
def _shown_once(owner, ellipsis: str, show: Callable[[], str]) -> str:
    if not native.StartShowing(id(owner)):
        return ellipsis
    try:
        return show()
    finally:
        native.EndShowing()


def _listed(items) -> str:
    return ", ".join([repr(item) for item in items])


@inline
@pure
def ord(character: str) -> int:
    return native.CodeOf(character)


@inline
@pure
def chr(code: int) -> str:
    return native.CharacterOf(code)


def ascii(value) -> str:
    return "".join([each if each.isascii() else native.Escaped(ord(each)) for each in repr(value)])
