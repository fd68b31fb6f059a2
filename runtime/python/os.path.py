# The parts of a file's name. On Windows a backslash parts them too, and a drive may come first.


def _text(path) -> str:
    if isinstance(path, str):
        return path
    return path.__fspath__()


# It is 0 if there is no such entry.
def _mode(name: str) -> int:
    mode = 0 if "\0" in name else native.InspectEntry(name, native.EntryMode)
    native.LastStatus()
    return mode


def exists(path) -> bool:
    return _mode(_text(path)) != 0


def isdir(path) -> bool:
    return _mode(_text(path)) & 0o170000 == 0o040000


def isfile(path) -> bool:
    return _mode(_text(path)) & 0o170000 == 0o100000


def islink(path) -> bool:
    target = "" if "\0" in _text(path) else native.LinkTarget(_text(path))
    native.LastStatus()
    return target != ""


def _with_slashes(name: str) -> str:
    return name.replace("\\", "/") if native.IsWindows else name


# A drive is a letter and a colon, or a server and its share.
def splitdrive(path) -> tuple[str, str]:
    name = _text(path)
    plain, end = _with_slashes(name), 0
    if native.IsWindows and plain.startswith("//"):
        share = plain.find("/", 8 if plain[:8].upper() == "//?/UNC/" else 2)
        end = plain.find("/", share + 1) if share >= 0 else -1
        end = len(name) if end < 0 else end
    elif native.IsWindows and plain[1:2] == ":":
        end = 2
    return (name[:end], name[end:])


def _separated(folder: str) -> str:
    if not folder or _with_slashes(folder).endswith("/"):
        return folder
    return folder + ("\\" if native.IsWindows else "/")


def join(*parts: str) -> str:
    drive, path = splitdrive(parts[0])
    for part in parts[1:]:
        other, rest = splitdrive(part)
        if _with_slashes(rest).startswith("/") or (other != "" and other.lower() != drive.lower()):
            path = rest
        else:
            path = _separated(path) + rest
        drive = other or drive
    if path and not _with_slashes(path).startswith("/") and not drive.endswith(":"):
        drive = _separated(drive)
    return drive + path


def join[T](first, *parts: T) -> str:
    return join(*([_text(first)] + [_text(part) for part in parts]))


def basename(name) -> str:
    path = splitdrive(name)[1]
    return path[_with_slashes(path).rfind("/") + 1 :]


def dirname(name) -> str:
    drive, folder = splitdrive(_text(name).removesuffix(basename(name)))
    return drive + (folder[: len(_with_slashes(folder).rstrip("/"))] or folder)


def split(name) -> tuple[str, str]:
    return (dirname(name), basename(name))


def splitext(path) -> tuple[str, str]:
    name = _text(path)
    last = name[_with_slashes(name).rfind("/") + 1 :]
    dot = name.rfind(".") if "." in last.lstrip(".") else len(name)
    return (name[:dot], name[dot:])
