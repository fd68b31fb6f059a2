# %SKIPTARGET=embedded
# The parts of paths under both sets of rules, and a tree of files that is made, searched and removed.
import os
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath

for text in ["/usr/lib/archive.tar.gz", "a//b/./../.profile", "//host/x.", "", "/"]:
    path = PurePosixPath(text)
    print(repr(path), path.parts, path.anchor, path.name, path.stem, path.suffix, path.suffixes, path.parent)
    print(list(path.parents), path.is_absolute(), path / "x" / PurePosixPath("y"), "top" / path)
for text in ["C:/Users/Me/a.TXT", "c:notes", "//server/share/x", "\\top"]:
    other = PureWindowsPath(text)
    print(repr(other), other, other.drive, other.parts, other.is_absolute(), other / "/y", other.match("*.txt"))
print(PureWindowsPath("A/b") == PureWindowsPath("a\\B"), PurePosixPath("a") == PureWindowsPath("a"))

source = PurePosixPath("/src", "app", "main.py")
print(source.with_name("x.c"), source.with_stem("x"), source.with_suffix(""), source.relative_to("/src"))
print([source.match(pattern) for pattern in ["*.py", "app/m?in.[o-q]y", "/*.py", "/*/*/*", "[!m]*", "*a*n*"]])
print(source.is_relative_to("/sr"), sorted([source, source.parent]), len({source, source / "."}), f"{source}")
print(source.joinpath("/z", "w"))
for attempt in [
    lambda: source.relative_to("app"),
    lambda: source.with_suffix("c"),
    lambda: source.with_name("a/b"),
    lambda: source.parents[-1].with_name("a"),
]:
    try:
        print(attempt())
    except ValueError as error:
        print(error)

top = Path("module_pathlib.tmp")
deep = top / "a" / "b"
deep.mkdir(parents=True)
deep.mkdir(exist_ok=True)
print((top / "one.txt").write_text("première\nsecond\n"), (deep / "two.bin").write_bytes(b"\0\xff\n"))
with (top / "one.txt").open("a") as file:
    file.write("third")
(deep / "three.txt").touch()
(deep / "two.bin").touch()
print((top / "one.txt").read_text().splitlines(), (deep / "two.bin").read_bytes(), (deep / "two.bin").stat().st_size)
print(top.exists(), top.is_dir(), top.is_file(), (top / "one.txt").is_file(), (top / "none").exists(), top.is_symlink())
print(sorted(each.name for each in top.iterdir()), isinstance(top, Path), isinstance(top, PurePath))
for pattern in ["*.txt", "**/*.txt", "*/*/t*", "**", "*/", "a/none"]:
    print(pattern, sorted(each.relative_to(top).as_posix() for each in top.glob(pattern)))
print((deep / "..").resolve() == Path.cwd().resolve() / top / "a", top.absolute().is_absolute())
print(os.path.isdir(top), os.path.basename(os.path.join(top, "x")), os.fspath(top), sorted(os.listdir(deep)))
moved = (top / "one.txt").rename(deep / "one.txt").replace(deep / "three.txt")
print(moved.as_posix(), moved.read_text()[:4], sorted(each.name for each in top.rglob("*")))

for action in [lambda: top.mkdir(), lambda: (top / "x/y").mkdir(), lambda: (top / "none").unlink()]:
    try:
        action()
    except OSError as error:
        print(type(error).__name__, error.errno)
(top / "none").unlink(missing_ok=True)
for entry in sorted(top.rglob("*"), reverse=True):
    if entry.is_dir():
        entry.rmdir()
    else:
        entry.unlink()
top.rmdir()
print(top.exists())
