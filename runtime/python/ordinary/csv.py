# Reads and writes rows of comma-separated values.

from typing import Callable, Iterator

from _csv_dialects import (
    QUOTE_ALL, QUOTE_MINIMAL, QUOTE_NONE, QUOTE_NONNUMERIC, Dialect, Error, Settings, excel, excel_tab, get_dialect,
    list_dialects, register_dialect, settings_for, unix_dialect, unregister_dialect,
)
from _csv_records import Joiner, Splitter, field_size_limit


def _lines_of(source) -> Iterator[str]:
    for line in source:
        if not isinstance(line, str):
            kind = type(line).__name__
            raise Error(f"iterator should return strings, not {kind} (the file should be opened in text mode)")
        yield line


class _Reader:
    def __init__(self, source, settings: Settings) -> None:
        if settings.quoting == QUOTE_NONNUMERIC:
            raise NotImplementedError("reading with QUOTE_NONNUMERIC is unsupported: call float on the fields")
        self.dialect = settings
        self.line_num = 0
        self._lines = _lines_of(source)
        self._splitter = Splitter(settings)

    def _read(self) -> list[str] | None:
        splitter = self._splitter
        splitter.start()
        while True:
            line = next(self._lines, None)
            if line is None:
                return splitter.fields if splitter.end_input() else None
            self.line_num += 1
            if splitter.add_line(line):
                return splitter.fields

    def __iter__(self) -> "_Reader":
        return self

    def __next__(self) -> list[str]:
        row = self._read()
        if row is None:
            raise StopIteration
        return row


class _Writer:
    def __init__(self, target, settings: Settings) -> None:
        self.dialect = settings
        self._write: Callable[[str], object] = lambda line: target.write(line)
        self._joiner = Joiner(settings)

    def writerow(self, row) -> object:
        return self._write(self._joiner.line(row))

    def writerows(self, rows) -> None:
        for row in rows:
            self.writerow(row)


def reader(csvfile, dialect=None, **fmtparams) -> _Reader:
    return _Reader(csvfile, settings_for(dialect, fmtparams))


def writer(csvfile, dialect=None, **fmtparams) -> _Writer:
    return _Writer(csvfile, settings_for(dialect, fmtparams))


class DictReader:
    def __init__(self, f, fieldnames=None, restkey=None, restval=None, dialect="excel", **fmtparams) -> None:
        self.reader = _Reader(f, settings_for(dialect, fmtparams))
        self.restkey: str | None = restkey
        self.restval: object = restval
        self._fieldnames: list[str] | None = None
        if fieldnames is not None:
            self._fieldnames = list(fieldnames)

    @property
    def fieldnames(self) -> list[str] | None:
        if self._fieldnames is None:
            self._fieldnames = self.reader._read()
        return self._fieldnames

    @fieldnames.setter
    def fieldnames(self, names: list[str] | None) -> None:
        self._fieldnames = names

    @property
    def line_num(self) -> int:
        return self.reader.line_num

    def __iter__(self) -> "DictReader":
        return self

    def __next__(self) -> dict[str | None, object]:
        names = self.fieldnames
        if names is None:
            raise StopIteration
        fields = next(self.reader)
        while not fields:
            fields = next(self.reader)
        row: dict[str | None, object] = {}
        for index, name in enumerate(names):
            row[name] = fields[index] if index < len(fields) else self.restval
        if len(fields) > len(names):
            row[self.restkey] = fields[len(names) :]
        return row


class DictWriter:
    def __init__(self, f, fieldnames, restval="", extrasaction: str = "raise", dialect="excel", **fmtparams) -> None:
        if extrasaction.lower() not in ("raise", "ignore"):
            raise ValueError(f"extrasaction ({extrasaction}) must be 'raise' or 'ignore'")
        self.fieldnames = list(fieldnames)
        self.restval: object = restval
        self.extrasaction = extrasaction
        self.writer = _Writer(f, settings_for(dialect, fmtparams))

    def writeheader(self) -> object:
        return self.writer.writerow(self.fieldnames)

    def writerow(self, rowdict) -> object:
        if self.extrasaction == "raise":
            unknown = [repr(key) for key in rowdict if key not in self.fieldnames]
            if unknown:
                raise ValueError("dict contains fields not in fieldnames: " + ", ".join(unknown))
        values: list[object] = []
        for name in self.fieldnames:
            values.append(rowdict[name] if name in rowdict else self.restval)
        return self.writer.writerow(values)

    def writerows(self, rowdicts) -> None:
        for rowdict in rowdicts:
            self.writerow(rowdict)
