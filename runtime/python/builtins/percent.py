# `text % values`, where the text or the types are known only at run time.


@final
class _Percent:
    text: str
    position: int
    values: list[object]
    used: int
    mapping: dict[object, object] | None

    def peek(self) -> str:
        if self.position == len(self.text):
            raise ValueError("incomplete format")
        return self.text[self.position]

    def take(self, symbols: str) -> str:
        start = self.position
        while self.peek() in symbols:
            self.position += 1
        return self.text[start : self.position]

    def next_value(self) -> object:
        if self.used == len(self.values):
            raise TypeError("not enough arguments for format string")
        self.used += 1
        return self.values[self.used - 1]

    def count(self) -> int:
        if self.peek() != "*":
            return int(self.take("0123456789") or "0")
        self.position += 1
        given = self.next_value()
        if not isinstance(given, int):
            raise TypeError("* wants int")
        return given

    def look_up(self) -> None:
        mapping, end = self.mapping, self.text.find(")", self.position)
        if mapping is None:
            raise TypeError("format requires a mapping")
        if end < 0:
            raise ValueError("incomplete format key")
        self.values, self.used = [mapping[self.text[self.position + 1 : end]]], 0
        self.position = end + 1

    def field(self) -> str:
        if self.peek() == "%":
            self.position += 1
            return "%"
        if self.peek() == "(":
            self.look_up()
        flags, width, precision = self.take("-+ #0"), self.count(), -1
        if self.peek() == ".":
            self.position += 1
            precision = max(self.count(), 0)
        self.take("hlL")
        kind, value = self.peek(), self.next_value()
        if kind not in "srcadiuxXoeEfFgG":
            raise ValueError(f"unsupported format character {kind!r} ({ord(kind):#x}) at index {self.position}")
        self.position += 1
        if kind in "srca":
            shown = _percent_text(value, kind)
            shown = shown if precision < 0 else shown[:precision]
        else:
            zeros = width if "0" in flags and "-" not in flags else 0
            shown = _percent_number(value, kind, flags, zeros, precision)
        return shown.ljust(abs(width)) if "-" in flags or width < 0 else shown.rjust(width)

    def expand(self) -> str:
        result = ""
        while (found := self.text.find("%", self.position)) >= 0:
            result += self.text[self.position : found]
            self.position = found + 1
            result += self.field()
        if self.used < len(self.values) and self.mapping is None:
            raise TypeError("not all arguments converted during string formatting")
        return result + self.text[self.position :]


def _percent_text(value: object, kind: str) -> str:
    if kind != "c":
        return str(value) if kind == "s" else repr(value) if kind == "r" else ascii(value)
    if isinstance(value, int):
        return chr(value)
    if isinstance(value, str) and len(value) == 1:
        return value
    raise TypeError("%c requires int or char")


def _percent_number(value: object, kind: str, flags: str, zeros: int, precision: int) -> str:
    sign = "+" if "+" in flags else " " if " " in flags else ""
    if kind in "eEfFgG":
        spec = f"{sign}{'#' if '#' in flags else ''}0{max(zeros, 1)}.{6 if precision < 0 else precision}{kind}"
        return format(float(_as_real(value)), spec)
    if isinstance(value, int):
        number = value + 0
    elif isinstance(value, float) and kind in "diu":
        number = int(value)
    else:
        wanted = "a real number" if kind in "diu" else "an integer"
        raise TypeError(f"%{kind} format: {wanted} is required, not {type(value).__name__}")
    prefix = ("-" if number < 0 else sign) + ("0" + kind if "#" in flags and kind in "xXo" else "")
    return prefix + format(abs(number), "d" if kind in "diu" else kind).zfill(max(precision, zeros - len(prefix)))


def _percent_format(text: str, operand: object) -> str:
    state = _allocate(_Percent)
    state.text, state.values = text, [operand]
    if _is_boxed_like(operand, _zero(tuple[object, ...])):
        state.values = list(_unboxed(operand, _zero(tuple[object, ...]), True))
    elif _is_boxed_like(operand, _zero(dict[object, object])):
        state.mapping = _unboxed(operand, _zero(dict[object, object]), True)
    return state.expand()
