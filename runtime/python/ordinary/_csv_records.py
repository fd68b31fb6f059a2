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


class Splitter:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        # Each of these is empty if there is none.
        self.quote = "" if settings.quoting == QUOTE_NONE else settings.quotechar or ""
        self.escape = settings.escapechar or ""
        self.state = _BEFORE_RECORD
        self.fields: list[str] = []
        self.field = ""

    def start(self) -> None:
        self.state, self.field = _BEFORE_RECORD, ""
        self.fields = []

    def is_plain(self, text: str) -> bool:
        if self.settings.skipinitialspace or "\n" in text or "\r" in text or len(text) > _field_limit[0]:
            return False
        return self.escape == "" or self.escape not in text

    def split_plain(self, text: str) -> bool:
        """The quick way, for a line in which quotes only enclose whole fields. Tells whether it is one."""
        delimiter, quote = self.settings.delimiter, self.quote
        if quote == "" or quote not in text:
            self.fields = text.split(delimiter)
            return True
        fields: list[str] = []
        start, size = 0, native.CountBytes(text)
        while start <= size:
            is_quoted = native.HasBytesAt(text, quote, start)
            first = start + native.CountBytes(quote) if is_quoted else start
            stop = native.FindBytes(text, quote if is_quoted else delimiter, first)
            after = stop + native.CountBytes(quote) if is_quoted else size if stop < 0 else stop
            if is_quoted and (stop < 0 or (after < size and not native.HasBytesAt(text, delimiter, after))):
                return False
            fields.append(native.CopyBytes(text, first, stop if is_quoted else after))
            start = after + native.CountBytes(delimiter)
        self.fields = fields
        return True

    def add_line(self, line: str) -> bool:
        """Tells whether the record is complete."""
        if self.state == _BEFORE_RECORD:
            text = line.rstrip("\r\n")
            if not text or (self.is_plain(text) and self.split_plain(text)):
                return True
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
