# Files by their names.

sep = "/"
linesep = "\n"


def remove(name: str) -> None:
    _check_status(native.EraseFile(name), name)


def unlink(name: str) -> None:
    remove(name)
