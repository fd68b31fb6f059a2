# The parts of a file's name. On Windows a backslash parts them too, and a drive may come first.


def exists(name: str) -> bool:
    return name != "" and native.Exists(name)


def isdir(name: str) -> bool:
    return name != "" and native.IsFolder(name)


def isfile(name: str) -> bool:
    return exists(name) and not isdir(name)


def _with_slashes(name: str) -> str:
    return name.replace("\\", "/") if native.IsWindows else name


# A drive is a letter and a colon, or a server and its share.
def splitdrive(name: str) -> tuple[str, str]:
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


def join(first: str, *parts: str) -> str:
    drive, path = splitdrive(first)
    for part in parts:
        other, rest = splitdrive(part)
        if _with_slashes(rest).startswith("/") or (other != "" and other.lower() != drive.lower()):
            path = rest
        else:
            path = _separated(path) + rest
        drive = other or drive
    if path and not _with_slashes(path).startswith("/") and not drive.endswith(":"):
        drive = _separated(drive)
    return drive + path


def basename(name: str) -> str:
    path = splitdrive(name)[1]
    return path[_with_slashes(path).rfind("/") + 1 :]


def dirname(name: str) -> str:
    drive, folder = splitdrive(name.removesuffix(basename(name)))
    return drive + (folder[: len(_with_slashes(folder).rstrip("/"))] or folder)


def split(name: str) -> tuple[str, str]:
    return (dirname(name), basename(name))


def splitext(name: str) -> tuple[str, str]:
    last = name[_with_slashes(name).rfind("/") + 1 :]
    dot = name.rfind(".") if "." in last.lstrip(".") else len(name)
    return (name[:dot], name[dot:])
