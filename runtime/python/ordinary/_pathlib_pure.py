# Paths as names alone: a drive, a root and the names after them. Nothing here asks the file system.
from __future__ import annotations

import os
from typing import Any, Self

from _pathlib_patterns import matches


def text_of(segment: Any) -> str:
    if isinstance(segment, str):
        return segment
    if hasattr(segment, "__fspath__"):
        return segment.__fspath__()
    raise TypeError(f"expected str, bytes or os.PathLike object, not {type(segment).__name__}")


def _posix_anchor(text: str) -> tuple[str, str, str]:
    rest = text.lstrip("/")
    slashes = len(text) - len(rest)
    return "", "//" if slashes == 2 else "/" if slashes else "", rest


# A drive is a letter and a colon, or a server and its share.
def _windows_anchor(text: str) -> tuple[str, str, str]:
    if text.startswith("\\\\?\\"):
        raise ValueError(f"the extended path {text!r} is unsupported")
    if text.startswith("\\\\"):
        server, slash, tail = text[2:].partition("\\")
        share, _, rest = tail.partition("\\")
        if server and slash and not tail.startswith("\\"):
            return f"\\\\{server}\\{share}", "\\", rest
    drive = text[:2] if text[1:2] == ":" and text[0].isascii() and text[0].isalpha() else ""
    rest = text[len(drive) :]
    return drive, "\\" if rest.startswith("\\") else "", rest


class PurePath:
    _drive: str
    _root: str
    _names: list[str]

    def __init__(self, *segments: Any) -> None:
        self._drive, self._root, self._names = "", "", []
        for segment in segments:
            self._append(text_of(segment), False)

    def _is_windows(self) -> bool:
        return os.name == "nt"

    def _separator(self) -> str:
        return "\\" if self._is_windows() else "/"

    def _folded(self, text: str) -> str:
        return text.lower() if self._is_windows() else text

    # Only a join goes on from the names so far when the text repeats their drive.
    def _append(self, text: str, is_join: bool) -> None:
        drive, root, rest = _windows_anchor(text.replace("/", "\\")) if self._is_windows() else _posix_anchor(text)
        if root or (drive and not (is_join and drive.lower() == self._drive.lower())):
            self._drive, self._root, self._names = drive or self._drive, root, []
        self._names.extend([name for name in rest.split(self._separator()) if name and name != "."])

    def _with_names(self, names: list[str]) -> Self:
        path = type(self)()
        path._drive, path._root, path._names = self._drive, self._root, names
        return path

    @property
    def drive(self) -> str:
        return self._drive

    @property
    def root(self) -> str:
        return self._root

    @property
    def anchor(self) -> str:
        return self._drive + self._root

    @property
    def parts(self) -> tuple[str, ...]:
        return tuple([self.anchor] + self._names if self.anchor else self._names)

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def suffix(self) -> str:
        dot = self.name.rfind(".")
        return self.name[dot:] if 0 < dot < len(self.name) - 1 else ""

    @property
    def suffixes(self) -> list[str]:
        if self.name.endswith("."):
            return []
        return ["." + suffix for suffix in self.name.lstrip(".").split(".")[1:]]

    @property
    def stem(self) -> str:
        return self.name.removesuffix(self.suffix)

    @property
    def parent(self) -> Self:
        return self._with_names(self._names[:-1])

    @property
    def parents(self) -> tuple[Self, ...]:
        return tuple([self._with_names(self._names[:count]) for count in range(len(self._names) - 1, -1, -1)])

    def joinpath(self, *segments: Any) -> Self:
        path = self._with_names(self._names[:])
        for segment in segments:
            path._append(text_of(segment), True)
        return path

    def __truediv__(self, other: Any) -> Self:
        if isinstance(other, (str, PurePath)):
            return self.joinpath(other)
        return NotImplemented

    def __rtruediv__(self, other: Any) -> Self:
        if isinstance(other, str):
            return type(self)(other, self)
        return NotImplemented

    def _renamed(self, name: str) -> Self:
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self._with_names(self._names[:-1] + [name])

    def with_name(self, name: str) -> Self:
        path, alone = self._renamed(name), type(self)(name)
        if alone.anchor or len(alone._names) != 1 or name.endswith(("/", self._separator())):
            raise ValueError(f"Invalid name {name!r}")
        return path

    def with_stem(self, stem: str) -> Self:
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if "/" in suffix or self._separator() in suffix or suffix == "." or suffix[:1] not in ("", "."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self._renamed(self.stem + suffix)

    def _elements(self) -> list[str]:
        return [self._drive, self._root] + self._names if self.anchor else self._names

    def _lies_in(self, base: PurePath) -> bool:
        start = [self._folded(element) for element in base._elements()]
        if not start:
            return not self.anchor
        if base._drive and not base._root and not base._names:
            return start[0] == self._folded(self._drive)
        return [self._folded(element) for element in self._elements()[: len(start)]] == start

    def is_relative_to(self, other: Any) -> bool:
        return self._lies_in(type(self)(text_of(other)))

    def relative_to(self, other: Any) -> Self:
        base = type(self)(text_of(other))
        if not self._lies_in(base):
            raise ValueError(f"{str(self)!r} is not in the subpath of {str(base) if base.parts else ''!r}"
                             " OR one path is relative and the other is absolute.")
        path = self._with_names(self._names[len(base._names) :])
        path._drive, path._root = "", "" if base._root else self._root
        return path

    def is_absolute(self) -> bool:
        return self._root != "" and (self._drive != "" or not self._is_windows())

    def match(self, path_pattern: str) -> bool:
        pattern = type(self)(self._folded(path_pattern))
        wanted, own = list(pattern.parts), self._key()
        if not wanted:
            raise ValueError("empty pattern")
        if pattern.anchor:
            if pattern._drive not in ("", self._folded(self._drive)) or pattern._root not in ("", self._root):
                return False
            if len(wanted) != len(own):
                return False
            wanted = wanted[1:]
        return len(wanted) <= len(own) and all(matches(name, each) for name, each in zip(own[::-1], wanted[::-1]))

    def as_posix(self) -> str:
        return str(self).replace(self._separator(), "/")

    def __str__(self) -> str:
        return self.anchor + self._separator().join(self._names) or "."

    def __fspath__(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        kind = type(self).__name__
        if self._is_windows() and kind in ("PurePath", "PosixPath"):
            kind = "PureWindowsPath" if kind == "PurePath" else "WindowsPath"
        return f"{'PurePosixPath' if kind == 'PurePath' else kind}({self.as_posix()!r})"

    def _key(self) -> list[str]:
        return [self._folded(part) for part in self.parts]

    def __hash__(self) -> int:
        return hash(self._folded(str(self)))

    def __eq__(self, other: Any) -> bool:
        if isinstance(other, PurePath) and self._is_windows() == other._is_windows():
            return self._key() == other._key()
        return NotImplemented

    def __lt__(self, other: Any) -> bool:
        if isinstance(other, PurePath) and self._is_windows() == other._is_windows():
            return self._key() < other._key()
        return NotImplemented

    def __le__(self, other: Any) -> bool:
        if isinstance(other, PurePath) and self._is_windows() == other._is_windows():
            return self._key() <= other._key()
        return NotImplemented

    def __gt__(self, other: Any) -> bool:
        if isinstance(other, PurePath) and self._is_windows() == other._is_windows():
            return self._key() > other._key()
        return NotImplemented

    def __ge__(self, other: Any) -> bool:
        if isinstance(other, PurePath) and self._is_windows() == other._is_windows():
            return self._key() >= other._key()
        return NotImplemented


class PurePosixPath(PurePath):
    def _is_windows(self) -> bool:
        return False


class PureWindowsPath(PurePath):
    def _is_windows(self) -> bool:
        return True
