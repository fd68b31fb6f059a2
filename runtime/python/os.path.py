# The parts of a file's name. A file that cannot be read counts as missing.


def exists(name: str) -> bool:
    return name != "" and native.CanOpen(name)


def isdir(name: str) -> bool:
    return name != "" and exists(name + "/.")


def isfile(name: str) -> bool:
    return exists(name) and not isdir(name)


def join(first: str, *parts: str) -> str:
    for part in parts:
        if part.startswith("/") or not first:
            first = part
        else:
            first += part if first.endswith("/") else "/" + part
    return first


def basename(name: str) -> str:
    return name[name.rfind("/") + 1 :]


def dirname(name: str) -> str:
    folder = name.removesuffix(basename(name))
    return folder.rstrip("/") or folder


def split(name: str) -> tuple[str, str]:
    return (dirname(name), basename(name))


def splitext(name: str) -> tuple[str, str]:
    dot = name.rfind(".") if "." in basename(name).lstrip(".") else len(name)
    return (name[:dot], name[dot:])
