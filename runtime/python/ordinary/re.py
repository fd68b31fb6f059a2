# Regular expressions over str.

from typing import Iterator

import _re_tree as _tree
from _re_machine import ANYWHERE, AT_START, WHOLE, Cursor, Machine
from _re_parser import Parser
from _re_program import Program
from _re_tokens import Template
from _re_tree import error

NOFLAG = 0
I = IGNORECASE = _tree.IGNORECASE
L = LOCALE = _tree.LOCALE
M = MULTILINE = _tree.MULTILINE
S = DOTALL = _tree.DOTALL
U = UNICODE = _tree.UNICODE
X = VERBOSE = _tree.VERBOSE
A = ASCII = _tree.ASCII

_FLAG_NAMES = [(I, "IGNORECASE"), (M, "MULTILINE"), (S, "DOTALL"), (X, "VERBOSE"), (A, "ASCII")]
_NO_END = 0xFFFF_FFFF_FFFF
_CACHE_LIMIT = 512
_cursor = Cursor()


class _Absent:
    """The type of an argument that was left out. It lets the type of a result depend on their number."""


_ABSENT = _Absent()


def _subject(string) -> str:
    if isinstance(string, str):
        return string
    elif isinstance(string, (bytes, bytearray)):
        raise TypeError("cannot use a string pattern on a bytes-like object")
    else:
        raise TypeError(f"expected string or bytes-like object, got {type(string).__name__!r}")


def _clamped(index: int, text: str) -> int:
    return 0 if index <= 0 else min(index, len(text))


def _up_to(text: str, endpos: int) -> str:
    return text if endpos == _NO_END else text[: max(endpos, 0)]


def _captured(text: str, offsets: list[int], group: int) -> str:
    """That of a group that took no part is empty."""
    stop = offsets[2 * group + 1]
    return "" if stop < 0 else native.CopyBytes(text, offsets[2 * group], stop)


def _expand(template: Template, text: str, offsets: list[int], parts: list[str]) -> None:
    parts.append(template.texts[0])
    for index in range(len(template.groups)):
        parts.append(_captured(text, offsets, template.groups[index]))
        parts.append(template.texts[index + 1])


class Match:
    def __init__(self, pattern: "Pattern", string: str, pos: int, endpos: int) -> None:
        self.re = pattern
        self.string = string
        self.pos = pos
        self._endpos = endpos
        self._offsets = pattern._machine.registers[: 2 * pattern.groups + 2]
        self._last_group = pattern._machine.last_group

    @property
    def endpos(self) -> int:
        return _clamped(self._endpos, self.string)

    @property
    def lastindex(self) -> int | None:
        return self._last_group if self._last_group > 0 else None

    @property
    def lastgroup(self) -> str | None:
        return self.re._group_names[self._last_group]

    def _number(self, group) -> int:
        number = -1
        if isinstance(group, str):
            number = self.re.groupindex.get(group, -1)
        elif isinstance(group, int):
            number = int(group)
        if not 0 <= number <= self.re.groups:
            raise IndexError("no such group")
        return number

    def _text_or(self, number: int, default):
        if self._offsets[2 * number + 1] < 0:
            return default
        return _captured(self.string, self._offsets, number)

    def __getitem__(self, group) -> str | None:
        return self._text_or(self._number(group), None)

    def group(self, first=_ABSENT, second=_ABSENT, *others):
        if isinstance(first, _Absent):
            return _captured(self.string, self._offsets, 0)
        elif isinstance(second, _Absent):
            return self[first]
        else:
            texts = [self[first], self[second]]
            for other in others:
                texts.append(self[other])
            return tuple(texts)

    def groups(self, default=None):
        return tuple([self._text_or(number, default) for number in range(1, self.re.groups + 1)])

    def groupdict(self, default=None):
        return {name: self._text_or(number, default) for name, number in self.re.groupindex.items()}

    def start(self, group=0) -> int:
        return _cursor.index_of(self.string, self._offsets[2 * self._number(group)])

    def end(self, group=0) -> int:
        return _cursor.index_of(self.string, self._offsets[2 * self._number(group) + 1])

    def span(self, group=0) -> tuple[int, int]:
        return self.start(group), self.end(group)

    def expand(self, template: str) -> str:
        parts: list[str] = []
        _expand(self.re._template(template), self.string, self._offsets, parts)
        return "".join(parts)

    def __repr__(self) -> str:
        return f"<re.Match object; span={self.span()}, match={repr(self.group())[:50]}>"


class _Scan:
    """Steps through the matches in a text. The pattern's machine holds each until it is used again."""

    def __init__(self, machine: Machine, text: str, pos: int, endpos: int, limit: int) -> None:
        self.machine = machine
        self.text = _up_to(text, endpos)
        self.at = _cursor.offset_of(text, _clamped(pos, text))
        self.was_empty = False
        self.count = 0
        self.limit = limit
        # Where the text between the match before and this one starts and stops.
        self.gap_start = self.gap_stop = 0

    def advance(self) -> bool:
        if self.limit != 0 and self.count >= self.limit or self.at > native.CountBytes(self.text):
            return False
        if not self.machine.find(self.text, self.at, ANYWHERE, self.was_empty):
            return False
        self.gap_start = self.at
        self.gap_stop = self.machine.registers[0]
        self.at = self.machine.registers[1]
        self.was_empty = self.at == self.gap_stop
        self.count += 1
        return True

    def group(self, number: int) -> str:
        return _captured(self.text, self.machine.registers, number)

    def gap(self) -> str:
        return native.CopyBytes(self.text, self.gap_start, self.gap_stop)

    def rest(self) -> str:
        return native.CopyBytes(self.text, self.at, native.CountBytes(self.text))


class Pattern:
    def __init__(self, pattern: str, flags: int) -> None:
        if flags & ~(I | L | M | S | U | X | A):
            raise NotImplementedError(f"the flags {flags:#x} are unsupported")
        parser = Parser(pattern, flags)
        root = parser.pattern()
        self.pattern = pattern
        self.flags = parser.flags
        self.groups = len(parser.groups) - 1
        self.groupindex = parser.names
        self._group_names: list[str | None] = [None for _ in parser.groups]
        for name, number in parser.names.items():
            self._group_names[number] = name
        self._machine = Machine(Program(root, self.groups))
        self._last_template = Template("", 0, parser.names)

    def _template(self, source: str) -> Template:
        if source != self._last_template.source:
            self._last_template = Template(source, self.groups, self.groupindex)
        return self._last_template

    def _find(self, string: str, pos: int, endpos: int, where: int) -> Match | None:
        pos = _clamped(pos, string)
        if pos > max(endpos, 0):
            return None
        if not self._machine.find(_up_to(string, endpos), _cursor.offset_of(string, pos), where, False):
            return None
        return Match(self, string, pos, endpos)

    def search(self, string, pos: int = 0, endpos: int = _NO_END) -> Match | None:
        return self._find(_subject(string), int(pos), int(endpos), ANYWHERE)

    def match(self, string, pos: int = 0, endpos: int = _NO_END) -> Match | None:
        return self._find(_subject(string), int(pos), int(endpos), AT_START)

    def fullmatch(self, string, pos: int = 0, endpos: int = _NO_END) -> Match | None:
        return self._find(_subject(string), int(pos), int(endpos), WHOLE)

    def finditer(self, string, pos: int = 0, endpos: int = _NO_END) -> Iterator[Match]:
        text = _subject(string)
        return self._matches(text, _clamped(int(pos), text), int(endpos))

    def _matches(self, text: str, pos: int, endpos: int) -> Iterator[Match]:
        scan = _Scan(self._machine, text, pos, endpos, 0)
        while scan.advance():
            yield Match(self, text, pos, endpos)

    def findall(self, string, pos: int = 0, endpos: int = _NO_END) -> list[object]:
        scan = _Scan(self._machine, _subject(string), int(pos), int(endpos), 0)
        found: list[object] = []
        while scan.advance():
            if self.groups <= 1:
                found.append(scan.group(self.groups))
            else:
                found.append(tuple([scan.group(number) for number in range(1, self.groups + 1)]))
        return found

    def split(self, string, maxsplit: int = 0) -> list[str | None]:
        scan = _Scan(self._machine, _subject(string), 0, _NO_END, int(maxsplit))
        parts: list[str | None] = []
        while scan.advance():
            parts.append(scan.gap())
            for number in range(1, self.groups + 1):
                parts.append(None if self._machine.registers[2 * number + 1] < 0 else scan.group(number))
        parts.append(scan.rest())
        return parts

    def subn(self, repl, string, count: int = 0) -> tuple[str, int]:
        scan = _Scan(self._machine, _subject(string), 0, _NO_END, int(count))
        parts: list[str] = []
        if isinstance(repl, str):
            template = self._template(repl)
            while scan.advance():
                parts.append(scan.gap())
                _expand(template, scan.text, self._machine.registers, parts)
        else:
            while scan.advance():
                parts.append(scan.gap())
                _add_replacement(parts, repl(Match(self, scan.text, 0, _NO_END)))
        parts.append(scan.rest())
        return "".join(parts), scan.count

    def sub(self, repl, string, count: int = 0) -> str:
        return self.subn(repl, string, count)[0]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pattern) and self.pattern == other.pattern and self.flags == other.flags

    def __hash__(self) -> int:
        return hash(self.pattern) ^ self.flags

    def __repr__(self) -> str:
        flags = "|".join(["re." + name for flag, name in _FLAG_NAMES if self.flags & flag])
        return f"re.compile({repr(self.pattern)[:200]}{', ' if flags else ''}{flags})"


def _add_replacement(parts: list[str], replacement) -> None:
    if isinstance(replacement, str):
        parts.append(replacement)
    elif replacement is not None:
        position = len([part for part in parts if part])
        raise TypeError(f"sequence item {position}: expected str instance, {type(replacement).__name__} found")


_cache: dict[tuple[str, int], Pattern] = {}


def compile(pattern, flags: int = 0) -> Pattern:
    if isinstance(pattern, str):
        # A dynamic value, as from json or argparse, must not make the fields of every pattern dynamic.
        key = (pattern, int(flags))
        compiled = _cache.get(key)
        if compiled is None:
            if len(_cache) >= _CACHE_LIMIT:
                _cache.clear()
            compiled = Pattern(key[0], key[1])
            _cache[key] = compiled
        return compiled
    elif isinstance(pattern, Pattern):
        if flags:
            raise ValueError("cannot process flags argument with a compiled pattern")
        return pattern
    elif isinstance(pattern, bytes):
        raise NotImplementedError("a bytes pattern is unsupported: decode the data and use a str")
    else:
        raise TypeError("first argument must be string or compiled pattern")


def purge() -> None:
    _cache.clear()


def search(pattern, string, flags: int = 0) -> Match | None:
    return compile(pattern, flags).search(string)


def match(pattern, string, flags: int = 0) -> Match | None:
    return compile(pattern, flags).match(string)


def fullmatch(pattern, string, flags: int = 0) -> Match | None:
    return compile(pattern, flags).fullmatch(string)


def finditer(pattern, string, flags: int = 0) -> Iterator[Match]:
    return compile(pattern, flags).finditer(string)


def findall(pattern, string, flags: int = 0) -> list[object]:
    return compile(pattern, flags).findall(string)


def split(pattern, string, maxsplit: int = 0, flags: int = 0) -> list[str | None]:
    return compile(pattern, flags).split(string, maxsplit)


def sub(pattern, repl, string, count: int = 0, flags: int = 0) -> str:
    return compile(pattern, flags).sub(repl, string, count)


def subn(pattern, repl, string, count: int = 0, flags: int = 0) -> tuple[str, int]:
    return compile(pattern, flags).subn(repl, string, count)


def escape(pattern: str) -> str:
    return "".join(["\\" + each if each in "()[]{}?*+-|^$\\.&~# \t\n\r\v\f" else each for each in pattern])
