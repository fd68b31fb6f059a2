# Paths in the file system. One class serves on every system, and follows the rules of the one that it runs on.
from __future__ import annotations

import os
from collections.abc import Iterator
from typing import Any, Self, TextIO

from _pathlib_patterns import has_wildcard, matches
from _pathlib_pure import PurePath, PurePosixPath, PureWindowsPath, text_of

__all__ = ["PurePath", "PurePosixPath", "PureWindowsPath", "Path", "PosixPath"]

_MOST_LINKS = 256


class PosixPath(PurePosixPath):
    def _is_windows(self) -> bool:
        return os.name == "nt"

    @classmethod
    def cwd(cls) -> Self:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        folder = os.getenv("USERPROFILE" if os.name == "nt" else "HOME")
        if folder is None:
            raise RuntimeError("Could not determine home directory.")
        return cls(folder or "/")

    def expanduser(self) -> Self:
        if self.anchor or not self._names or not self._names[0].startswith("~"):
            return self
        if self._names[0] != "~":
            raise NotImplementedError("the home directory of a named user is unsupported")
        return self.home().joinpath("/".join(self._names[1:]))

    def absolute(self) -> Self:
        return self if self.is_absolute() else self.cwd().joinpath(self)

    def resolve(self, strict: bool = False) -> Self:
        start = self.absolute()
        path, pending, links = start._with_names([]), start._names[::-1], 0
        while pending:
            name = pending.pop()
            path = path.parent if name == ".." else path._child(name)
            if path.is_symlink():
                links += 1
                if links > _MOST_LINKS:
                    raise RuntimeError(f"Symlink loop from {str(path)!r}")
                target = path.readlink()
                path = target._with_names([]) if target.anchor else path.parent
                pending.extend(target._names[::-1])
            elif strict:
                path.stat()
        return path

    def _child(self, name: str) -> Self:
        return self._with_names(self._names + [name])

    def exists(self) -> bool:
        return os.path.exists(str(self))

    def is_dir(self) -> bool:
        return os.path.isdir(str(self))

    def is_file(self) -> bool:
        return os.path.isfile(str(self))

    def is_symlink(self) -> bool:
        return os.path.islink(str(self))

    def readlink(self) -> Self:
        return type(self)(os.readlink(str(self)))

    def stat(self) -> os.stat_result:
        return os.stat(str(self))

    def iterdir(self) -> Iterator[Self]:
        for name in os.listdir(str(self)):
            yield self._child(name)

    def _children(self) -> list[Self]:
        try:
            return list(self.iterdir())
        except PermissionError:
            return []

    def _add_folders(self, found: list[Self]) -> None:
        found.append(self)
        for child in self._children():
            if child.is_dir() and not child.is_symlink():
                child._add_folders(found)

    def _add_matches(self, pattern: str, found: list[Self]) -> None:
        if pattern == "**":
            self._add_folders(found)
        elif has_wildcard(pattern):
            wanted = self._folded(pattern)
            found.extend([child for child in self._children() if matches(self._folded(child.name), wanted)])
        elif self._child(pattern).exists():
            found.append(self._child(pattern))

    def glob(self, pattern: str) -> Iterator[Self]:
        if not pattern:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        steps = PurePath(pattern)
        if steps.anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if any("**" in step and step != "**" for step in steps._names):
            raise ValueError("Invalid pattern: '**' can only be an entire path component")
        reached = [self]
        for step in steps._names:
            found = reached[:0]
            for path in reached:
                if path.is_dir():
                    path._add_matches(step, found)
            reached = list(dict.fromkeys(found))
        for path in reached:
            if not pattern.endswith(("/", os.sep)) or path.is_dir():
                yield path

    def rglob(self, pattern: str) -> Iterator[Self]:
        return self.glob(pattern if PurePath(pattern).anchor else "**/" + pattern)

    def open(self, mode: str = "r", *, encoding: str | None = None) -> TextIO:
        return open(str(self), mode, encoding=encoding)

    def read_text(self, encoding: str | None = None) -> str:
        with self.open(encoding=encoding) as file:
            return file.read()

    def write_text(self, data: str, encoding: str | None = None) -> int:
        with self.open("w", encoding=encoding) as file:
            return file.write(data)

    def read_bytes(self) -> bytes:
        with open(str(self), "rb") as file:
            return file.read()

    def write_bytes(self, data: bytes) -> int:
        with open(str(self), "wb") as file:
            return file.write(data)

    def touch(self, *, exist_ok: bool = True) -> None:
        if not (exist_ok and self.exists()):
            self.open("x").close()
        else:
            os.utime(str(self))

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        if parents and self._names and not self.parent.exists():
            os.makedirs(str(self.parent), exist_ok=True)
        if not (exist_ok and self.is_dir()):
            os.mkdir(str(self), mode)

    def rmdir(self) -> None:
        os.rmdir(str(self))

    def unlink(self, missing_ok: bool = False) -> None:
        try:
            os.unlink(str(self))
        except FileNotFoundError:
            if not missing_ok:
                raise

    def rename(self, target: Any) -> Self:
        os.rename(str(self), text_of(target))
        return type(self)(text_of(target))

    def replace(self, target: Any) -> Self:
        os.replace(str(self), text_of(target))
        return type(self)(text_of(target))


Path = PosixPath
