# Files and folders by their names, and the environment. A name is a str, or an object with `__fspath__`.

name = "nt" if native.IsWindows else "posix"
sep = "\\" if native.IsWindows else "/"
linesep = "\r\n" if native.IsWindows else "\n"
curdir = "."
pardir = ".."


def fspath(path) -> str:
    if isinstance(path, str):
        return path
    return path.__fspath__()


def _for_system(path) -> str:
    text = fspath(path)
    if "\0" in text:
        raise ValueError("embedded null byte")
    return text


def _error(errno: int, *args: object) -> OSError:
    if errno == 1 or errno == 13:
        return PermissionError(*args)
    if errno == 2:
        return FileNotFoundError(*args)
    if errno == 17:
        return FileExistsError(*args)
    if errno == 20:
        return NotADirectoryError(*args)
    if errno == 21:
        return IsADirectoryError(*args)
    return OSError(*args)


def _check(errno: int, path) -> None:
    if errno != 0:
        raise _error(errno, errno, native.ErrorText(errno), fspath(path))


def remove(path) -> None:
    _check(native.RemoveEntry(_for_system(path)), path)


def unlink(path) -> None:
    remove(path)


def utime(path) -> None:
    _check(native.TouchEntry(_for_system(path)), path)


def mkdir(path, mode: int = 0o777) -> None:
    _check(native.MakeFolder(_for_system(path), mode), path)


def makedirs(name, mode: int = 0o777, exist_ok: bool = False) -> None:
    path = _for_system(name)
    for end in range(1, len(path.rstrip("/" + sep))):
        if path[end] in "/" + sep and not native.Exists(path[:end]):
            errno = native.MakeFolder(path[:end], 0o777)
            _check(0 if errno == 17 else errno, path[:end])
    if not (exist_ok and path != "" and native.IsFolder(path)):
        mkdir(path, mode)


def rmdir(path) -> None:
    _check(native.RemoveFolder(_for_system(path)), path)


def chdir(path) -> None:
    _check(native.EnterFolder(_for_system(path)), path)


def getcwd() -> str:
    folder = native.CurrentFolder()
    errno = native.LastStatus()
    if errno != 0:
        raise _error(errno, errno, native.ErrorText(errno))
    return folder


def listdir(path=".") -> list[str]:
    names = native.ListFolder(_for_system(path))
    _check(native.LastStatus(), path)
    return [each for each in names.split("/") if each not in ("", ".", "..")]


def readlink(path) -> str:
    target = native.LinkTarget(_for_system(path))
    _check(native.LastStatus(), path)
    return target


# An OSError has room for one name, so the message that shows both is its only argument.
def _move(source: str, target: str, replaces: bool) -> None:
    errno = native.RenameEntry(source, target, replaces)
    if errno != 0:
        error = _error(errno, f"[Errno {errno}] {native.ErrorText(errno)}: {source!r} -> {target!r}")
        error.errno, error.strerror, error.filename = errno, native.ErrorText(errno), source
        raise error


def rename(src, dst) -> None:
    _move(_for_system(src), _for_system(dst), False)


def replace(src, dst) -> None:
    _move(_for_system(src), _for_system(dst), True)


@final
class stat_result:
    st_mode: int
    st_size: int
    st_mtime: float
    st_mtime_ns: int

    def __init__(self, path: str) -> None:
        self.st_mode = _fact(path, native.EntryMode)
        self.st_size = _fact(path, native.EntrySize)
        seconds, nanoseconds = _fact(path, native.EntrySeconds), _fact(path, native.EntryNanoseconds)
        self.st_mtime, self.st_mtime_ns = seconds + 1e-9 * nanoseconds, seconds * 1000000000 + nanoseconds


def _fact(path: str, fact: native.TEntryFact) -> int:
    value = native.InspectEntry(path, fact)
    _check(native.LastStatus(), path)
    return value


def stat(path) -> stat_result:
    return stat_result(_for_system(path))


def getenv(key: str) -> str | None:
    return native.VariableText(key) if native.HasVariable(key) else None


def getenv(key: str, default: str) -> str:
    return native.VariableText(key) if native.HasVariable(key) else default
