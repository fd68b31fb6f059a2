# Reads JSON. The reader walks the bytes of the UTF-8 text; only errors need indexes of characters.

from typing import Callable, NoReturn

_DEPTH_LIMIT = 1000
_ESCAPES = {0x22: '"', 0x5C: "\\", 0x2F: "/", 0x62: "\b", 0x66: "\f", 0x6E: "\n", 0x72: "\r", 0x74: "\t"}


class JSONDecodeError(ValueError):
    def __init__(self, msg: str, doc: str, pos: int) -> None:
        line = doc.count("\n", 0, pos) + 1
        column = pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {line} column {column} (char {pos})")
        self.msg = msg
        self.doc = doc
        self.pos = pos
        self.lineno = line
        self.colno = column


class Hooks:
    """What the caller has asked to be done otherwise."""

    def __init__(self, strict: bool) -> None:
        self.strict = strict
        self.on_object: Callable[[dict[str, object]], object] | None = None
        self.on_pairs: Callable[[list[tuple[str, object]]], object] | None = None
        self.on_float: Callable[[str], object] | None = None
        self.on_int: Callable[[str], object] | None = None
        self.on_constant: Callable[[str], object] | None = None


class Reader:
    def __init__(self, text: str, hooks: Hooks) -> None:
        self.text = text
        self.size = native.CountBytes(text)
        self.at = 0
        self.hooks = hooks

    def index_of(self, offset: int) -> int:
        return len(native.CopyBytes(self.text, 0, offset))

    def fail(self, message: str, offset: int) -> NoReturn:
        raise JSONDecodeError(message, self.text, self.index_of(offset))

    def byte(self, offset: int) -> int:
        return native.ByteAt(self.text, offset) if offset < self.size else -1

    def skip_blanks(self) -> int:
        """Gives the byte that follows them."""
        at = self.at
        byte = self.byte(at)
        while byte == 0x20 or byte == 0x0A or byte == 0x0D or byte == 0x09:
            at += 1
            byte = self.byte(at)
        self.at = at
        return byte

    def takes(self, word: str) -> bool:
        if not native.HasBytesAt(self.text, word, self.at):
            return False
        self.at += len(word)
        return True

    def document(self) -> object:
        self.skip_blanks()
        value = self.value(0)
        if self.skip_blanks() >= 0:
            self.fail("Extra data", self.at)
        return value

    def value(self, depth: int) -> object:
        byte = self.byte(self.at)
        if byte == 0x22:
            return self.string()
        if byte == 0x7B:
            return self.mapping(depth + 1)
        if byte == 0x5B:
            return self.array(depth + 1)
        if self.is_digit(self.at + 1 if byte == 0x2D else self.at):
            return self.number()
        return self.word()

    def word(self) -> object:
        if self.takes("null"):
            return None
        if self.takes("true"):
            return True
        if self.takes("false"):
            return False
        for name in ["NaN", "Infinity", "-Infinity"]:
            if self.takes(name):
                hook = self.hooks.on_constant
                if hook is not None:
                    return hook(name)
                return float(name)
        self.fail("Expecting value", self.at)

    def is_digit(self, offset: int) -> bool:
        return 0x30 <= self.byte(offset) <= 0x39

    def after_digits(self, offset: int) -> int:
        while self.is_digit(offset):
            offset += 1
        return offset

    def number(self) -> object:
        start = self.at
        first = start + 1 if self.byte(start) == 0x2D else start
        whole = first + 1 if self.byte(first) == 0x30 else self.after_digits(first)
        at = whole
        if self.byte(at) == 0x2E and self.is_digit(at + 1):
            at = self.after_digits(at + 1)
        if self.byte(at) == 0x65 or self.byte(at) == 0x45:
            sign = self.byte(at + 1)
            exponent = at + 2 if sign == 0x2B or sign == 0x2D else at + 1
            if self.is_digit(exponent):
                at = self.after_digits(exponent)
        self.at = at
        digits = native.CopyBytes(self.text, start, at)
        hook = self.hooks.on_int if at == whole else self.hooks.on_float
        if hook is not None:
            return hook(digits)
        if at == whole:
            return int(digits)
        return float(digits)

    def string(self) -> str:
        opening = self.at
        start = at = opening + 1
        result = ""
        while True:
            byte = self.byte(at)
            if byte == 0x22:
                self.at = at + 1
                tail = native.CopyBytes(self.text, start, at)
                return result + tail if result else tail
            if byte == 0x5C and at + 1 < self.size:
                result += native.CopyBytes(self.text, start, at)
                result += self.escape(at)
                start = at = self.at
            elif byte < 0:
                self.fail("Unterminated string starting at", opening)
            elif byte < 0x20 and self.hooks.strict:
                self.fail("Invalid control character at", at)
            else:
                at += 1

    def escape(self, at: int) -> str:
        letter = self.byte(at + 1)
        if letter != 0x75:
            if letter not in _ESCAPES:
                self.fail("Invalid \\escape", at)
            self.at = at + 2
            return _ESCAPES[letter]
        code = self.code_unit(at)
        self.at = at + 6
        if 0xD800 <= code < 0xDC00 and at + 12 < self.size and native.HasBytesAt(self.text, "\\u", at + 6):
            low = self.code_unit(at + 6)
            if 0xDC00 <= low < 0xE000:
                self.at = at + 12
                code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00)
        return chr(code)

    def code_unit(self, at: int) -> int:
        code = 0
        for offset in range(at + 2, at + 6):
            byte = self.byte(offset)
            if at + 6 >= self.size or not (0x30 <= byte <= 0x39 or 0x61 <= (byte | 0x20) <= 0x66):
                self.fail("Invalid \\uXXXX escape", at + 1)
            code = code * 16 + (byte - 0x30 if byte <= 0x39 else (byte | 0x20) - 0x57)
        return code

    def opens(self, closing: int, kind: str, depth: int) -> bool:
        """Steps into a container, and tells whether it has an item."""
        if depth >= _DEPTH_LIMIT:
            raise RecursionError(f"maximum recursion depth exceeded while decoding a JSON {kind} from a unicode string")
        self.at += 1
        if self.skip_blanks() != closing:
            return True
        self.at += 1
        return False

    def goes_on(self, closing: int) -> bool:
        byte = self.skip_blanks()
        if byte != closing and byte != 0x2C:
            self.fail("Expecting ',' delimiter", self.at)
        self.at += 1
        return byte != closing

    def array(self, depth: int) -> object:
        items: list[object] = []
        has_more = self.opens(0x5D, "array", depth)
        while has_more:
            self.skip_blanks()
            items.append(self.value(depth))
            has_more = self.goes_on(0x5D)
        return items

    def key(self) -> str:
        if self.skip_blanks() != 0x22:
            self.fail("Expecting property name enclosed in double quotes", self.at)
        name = self.string()
        if self.skip_blanks() != 0x3A:
            self.fail("Expecting ':' delimiter", self.at)
        self.at += 1
        self.skip_blanks()
        return name

    def pairs(self, depth: int) -> list[tuple[str, object]]:
        pairs: list[tuple[str, object]] = []
        has_more = self.opens(0x7D, "object", depth)
        while has_more:
            name = self.key()
            pairs.append((name, self.value(depth)))
            has_more = self.goes_on(0x7D)
        return pairs

    def mapping(self, depth: int) -> object:
        on_pairs = self.hooks.on_pairs
        if on_pairs is not None:
            return on_pairs(self.pairs(depth))
        entries: dict[str, object] = {}
        has_more = self.opens(0x7D, "object", depth)
        while has_more:
            name = self.key()
            entries[name] = self.value(depth)
            has_more = self.goes_on(0x7D)
        on_object = self.hooks.on_object
        if on_object is not None:
            return on_object(entries)
        return entries


class JSONDecoder:
    def __init__(
        self, *, object_hook=None, parse_float=None, parse_int=None, parse_constant=None, strict: bool = True,
        object_pairs_hook=None,
    ) -> None:
        hooks = Hooks(strict)
        if object_hook is not None:
            hooks.on_object = lambda entries: object_hook(entries)
        if object_pairs_hook is not None:
            hooks.on_pairs = lambda pairs: object_pairs_hook(pairs)
        if parse_float is not None:
            hooks.on_float = lambda text: parse_float(text)
        if parse_int is not None:
            hooks.on_int = lambda text: parse_int(text)
        if parse_constant is not None:
            hooks.on_constant = lambda text: parse_constant(text)
        self._hooks = hooks

    def decode(self, s: str) -> object:
        return Reader(s, self._hooks).document()

    def raw_decode(self, s: str, idx: int = 0) -> tuple[object, int]:
        if idx < 0:
            raise ValueError("idx cannot be negative")
        if idx > len(s):
            raise JSONDecodeError("Expecting value", s, idx)
        reader = Reader(s, self._hooks)
        reader.at = native.CountBytes(s[:idx])
        value = reader.value(0)
        return value, reader.index_of(reader.at)
