# Files by their names.

sep = "\\" if native.IsWindows else "/"
linesep = "\r\n" if native.IsWindows else "\n"


def remove(name: str) -> None:
    _check_status(native.EraseFile(name), name)


def unlink(name: str) -> None:
    remove(name)
