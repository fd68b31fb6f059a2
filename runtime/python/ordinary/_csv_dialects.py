# The dialects of CSV: which characters separate, quote and escape.

QUOTE_MINIMAL = 0
QUOTE_ALL = 1
QUOTE_NONNUMERIC = 2
QUOTE_NONE = 3


class Error(Exception):
    pass


class Dialect:
    delimiter: str = ""
    quotechar: str | None = None
    escapechar: str | None = None
    doublequote: bool = False
    skipinitialspace: bool = False
    lineterminator: str = ""
    quoting: int = -1


class excel(Dialect):
    delimiter = ","
    quotechar = '"'
    doublequote = True
    lineterminator = "\r\n"
    quoting = QUOTE_MINIMAL


class excel_tab(excel):
    delimiter = "\t"


class unix_dialect(excel):
    lineterminator = "\n"
    quoting = QUOTE_ALL


class Settings:
    """A dialect with the caller's changes."""

    def __init__(self, dialect) -> None:
        self.delimiter: str = dialect.delimiter
        self.quotechar: str | None = dialect.quotechar
        self.escapechar: str | None = dialect.escapechar
        self.doublequote: bool = dialect.doublequote
        self.skipinitialspace: bool = dialect.skipinitialspace
        self.lineterminator: str = dialect.lineterminator
        self.quoting: int = dialect.quoting
        self.strict = False


_registered: dict[str, Settings] = {
    "excel": Settings(excel()), "excel-tab": Settings(excel_tab()), "unix": Settings(unix_dialect()),
}


def get_dialect(name: str) -> Settings:
    if name not in _registered:
        raise Error("unknown dialect")
    return _registered[name]


def list_dialects() -> list[str]:
    return list(_registered)


def register_dialect(name: str, dialect=None, **fmtparams) -> None:
    _registered[name] = settings_for(dialect, fmtparams)


def unregister_dialect(name: str) -> None:
    get_dialect(name)
    del _registered[name]


def _copy_of(dialect) -> Settings:
    if dialect is None:
        return Settings(excel())
    elif isinstance(dialect, str):
        return _copy_of(get_dialect(dialect))
    elif isinstance(dialect, Settings):
        settings = Settings(dialect)
        settings.strict = dialect.strict
        return settings
    elif isinstance(dialect, Dialect):
        return Settings(dialect)
    else:
        return Settings(dialect())


def _character(name: str, value: object, kinds: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f'"{name}" must be {kinds}, not {type(value).__name__}')
    if len(value) != 1:
        raise TypeError(f'"{name}" must be a 1-character string')
    return value


def _change(settings: Settings, name: str, value: object) -> None:
    if name == "delimiter":
        settings.delimiter = _character(name, value, "string")
    elif name == "quotechar":
        settings.quotechar = None if value is None else _character(name, value, "string or None")
    elif name == "escapechar":
        settings.escapechar = None if value is None else _character(name, value, "string or None")
    elif name == "doublequote":
        settings.doublequote = bool(value)
    elif name == "skipinitialspace":
        settings.skipinitialspace = bool(value)
    elif name == "strict":
        settings.strict = bool(value)
    elif name == "lineterminator":
        if not isinstance(value, str):
            raise TypeError('"lineterminator" must be a string')
        settings.lineterminator = value
    elif name == "quoting":
        if not isinstance(value, int):
            raise TypeError('"quoting" must be an integer')
        settings.quoting = value
    else:
        raise TypeError(f"{name!r} is an invalid keyword argument for this function")


def settings_for(dialect, changes) -> Settings:
    settings = _copy_of(dialect)
    for name, value in changes.items():
        _change(settings, name, value)
    _character("delimiter", settings.delimiter, "string")
    if not QUOTE_MINIMAL <= settings.quoting <= QUOTE_NONE:
        raise TypeError('bad "quoting" value')
    if settings.quotechar is None and settings.quoting != QUOTE_NONE:
        if dialect is not None or "quoting" in changes:
            raise TypeError("quotechar must be set if quoting enabled")
        settings.quoting = QUOTE_NONE
    return settings
