# Splits lines into the fields of a record, and joins fields into a line.

from _csv_dialects import QUOTE_ALL, QUOTE_NONE, QUOTE_NONNUMERIC, Error, Settings

# Where the splitter is.
_BEFORE_RECORD = 0
_BEFORE_FIELD = 1
_IN_FIELD = 2
_IN_QUOTES = 3
_AFTER_QUOTE = 4
_AFTER_ESCAPE = 5
_AFTER_QUOTED_ESCAPE = 6
_AFTER_ESCAPED_BREAK = 7
_AFTER_RECORD = 8

_field_limit = [131072]


def field_size_limit(new_limit: int | None = None) -> int:
    old_limit = _field_limit[0]
    if new_limit is not None:
        _field_limit[0] = new_limit
    return old_limit


def _is_break(character: str) -> bool:
    return character == "\n" or character == "\r"


def _first_byte(mark: str) -> int:
    return native.ByteAt(mark, 0) if mark else -1


def _is_at(line: str, mark: str, offset: int) -> bool:
    if offset >= native.CountBytes(line) or native.ByteAt(line, offset) != _first_byte(mark):
        return False
    return native.CountBytes(mark) == 1 or native.HasBytesAt(line, mark, offset)


def _size_before_breaks(line: str) -> int:
    size = native.CountBytes(line)
    while size > 0 and (native.ByteAt(line, size - 1) == 0x0A or native.ByteAt(line, size - 1) == 0x0D):
        size -= 1
    return size


class Splitter:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Each of these is empty if there is none.
        self.quote = "" if settings.quoting == QUOTE_NONE else settings.quotechar or ""
        self.escape = settings.escapechar or ""
        marks = settings.delimiter + self.quote + self.escape + ("\r\n " if settings.skipinitialspace else "\r\n")
        self.has_distinct_marks = len(set(marks)) == len(marks)
        self.state = _BEFORE_RECORD
        self.fields: list[str] = []
        self.field = ""

    def start(self) -> None:
        self.state, self.field = _BEFORE_RECORD, ""
        # Most records are as wide as the last.
        width = len(self.fields)
        self.fields = []
        self.fields._reserve(width)

    def take_bare(self, line: str, start: int) -> int:
        stop = native.FindFieldEnd(line, start, _first_byte(self.settings.delimiter), _first_byte(self.escape))
        self.fields.append(native.CopyBytes(line, start, stop))
        return stop

    def take_quoted(self, line: str, start: int) -> int:
        """Gives the offset after the closing quote, or -1 if an escape or the end of the line comes first."""
        quote, width = self.quote, native.CountBytes(self.quote)
        field = ""
        while True:
            stop = native.FindFieldEnd(line, start + width, _first_byte(quote), _first_byte(self.escape))
            if not native.HasBytesAt(line, quote, stop):
                return -1
            field += native.CopyBytes(line, start + width, stop)
            start = stop + width
            if not (self.settings.doublequote and native.HasBytesAt(line, quote, start)):
                self.fields.append(field)
                return start
            field += quote

    def split_plain(self, line: str, size: int) -> bool:
        """The quick way, for a record on one line in which quotes only enclose whole fields. Tells if it is one."""
        start = 0
        while True:
            while self.settings.skipinitialspace and start < size and native.ByteAt(line, start) == 0x20:
                start += 1
            stop = self.take_quoted(line, start) if _is_at(line, self.quote, start) else self.take_bare(line, start)
            if stop == size:
                return True
            if stop < 0 or not _is_at(line, self.settings.delimiter, stop):
                return False
            start = stop + native.CountBytes(self.settings.delimiter)

    def add_line(self, line: str) -> bool:
        """Tells whether the record is complete."""
        if self.state == _BEFORE_RECORD:
            size = _size_before_breaks(line)
            if size == 0 or (self.has_distinct_marks and size <= _field_limit[0] and self.split_plain(line, size)):
                return True
            self.fields.clear()
        for character in line:
            self.add(character)
        self.end_line()
        return self.state == _BEFORE_RECORD

    def end_field(self, state: int) -> None:
        if len(self.field) > _field_limit[0]:
            raise Error(f"field larger than field limit ({_field_limit[0]})")
        self.fields.append(self.field)
        self.state, self.field = state, ""

    def keep(self, character: str, state: int) -> None:
        self.field += character
        self.state = state

    def add(self, character: str) -> None:
        state = self.state
        if state == _IN_QUOTES:
            self.add_quoted(character)
        elif state == _IN_FIELD or state == _AFTER_ESCAPED_BREAK:
            self.add_unquoted(character, state)
        elif state == _AFTER_QUOTE:
            self.add_after_quote(character)
        elif state == _AFTER_ESCAPE:
            self.keep(character, _AFTER_ESCAPED_BREAK if _is_break(character) else _IN_FIELD)
        elif state == _AFTER_QUOTED_ESCAPE:
            self.keep(character, _IN_QUOTES)
        elif state != _BEFORE_FIELD and _is_break(character):
            self.state = _AFTER_RECORD
        elif state == _AFTER_RECORD:
            advice = "do you need to open the file in universal-newline mode?"
            raise Error("new-line character seen in unquoted field - " + advice)
        elif character == self.quote:
            self.state = _IN_QUOTES
        elif character == " " and self.settings.skipinitialspace:
            self.state = _BEFORE_FIELD
        else:
            self.add_unquoted(character, _IN_FIELD)

    def add_unquoted(self, character: str, state: int) -> None:
        if _is_break(character):
            self.end_field(_AFTER_RECORD)
        elif character == self.escape:
            self.state = _AFTER_ESCAPE
        elif character == self.settings.delimiter:
            self.end_field(_BEFORE_FIELD)
        else:
            self.keep(character, state)

    def add_quoted(self, character: str) -> None:
        if character == self.escape:
            self.state = _AFTER_QUOTED_ESCAPE
        elif character == self.quote:
            self.state = _AFTER_QUOTE if self.settings.doublequote else _IN_FIELD
        else:
            self.field += character

    def add_after_quote(self, character: str) -> None:
        if character == self.quote:
            self.keep(character, _IN_QUOTES)
        elif character == self.settings.delimiter:
            self.end_field(_BEFORE_FIELD)
        elif _is_break(character):
            self.end_field(_AFTER_RECORD)
        elif self.settings.strict:
            raise Error(f"'{self.settings.delimiter}' expected after '{self.quote}'")
        else:
            self.keep(character, _IN_FIELD)

    def end_line(self) -> None:
        state = self.state
        if state == _AFTER_ESCAPE or state == _AFTER_QUOTED_ESCAPE:
            self.keep("\n", _IN_FIELD if state == _AFTER_ESCAPE else _IN_QUOTES)
        elif state == _AFTER_RECORD:
            self.state = _BEFORE_RECORD
        elif state == _BEFORE_FIELD or state == _IN_FIELD or state == _AFTER_QUOTE:
            self.end_field(_BEFORE_RECORD)

    def end_input(self) -> bool:
        """Tells whether there is a last, unfinished record."""
        if not self.field and self.state != _IN_QUOTES:
            return False
        if self.settings.strict:
            raise Error("unexpected end of data")
        self.end_field(_BEFORE_RECORD)
        return True


class Joiner:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.quote = settings.quotechar or ""
        self.escape = settings.escapechar or ""
        self.specials = list(settings.delimiter + self.quote + self.escape + settings.lineterminator)

    def field(self, value) -> str:
        is_quoted = self.settings.quoting == QUOTE_ALL
        if self.settings.quoting == QUOTE_NONNUMERIC:
            is_quoted = not isinstance(value, (int, float))
        text = "" if value is None else str(value)
        for special in self.specials:
            if special in text:
                return self.protected(text, is_quoted)
        return self.quote + text + self.quote if is_quoted else text

    def protected(self, text: str, is_quoted: bool) -> str:
        result = ""
        for character in text:
            if character in self.specials:
                if self.needs_escape(character):
                    if not self.escape:
                        raise Error("need to escape, but no escapechar set")
                    result += self.escape
                else:
                    is_quoted = True
                    if character == self.quote:
                        result += character
            result += character
        return self.quote + result + self.quote if is_quoted else result

    def needs_escape(self, special: str) -> bool:
        if self.settings.quoting == QUOTE_NONE:
            return True
        return not self.settings.doublequote if special == self.quote else special == self.escape

    def line(self, row) -> str:
        fields: list[str] = []
        for value in row:
            fields.append(self.field(value))
        # An empty line would be read as a record of no fields.
        if len(fields) == 1 and not fields[0]:
            if self.settings.quoting == QUOTE_NONE:
                raise Error("single empty field record must be quoted")
            fields[0] = self.quote * 2
        return self.settings.delimiter.join(fields) + self.settings.lineterminator
