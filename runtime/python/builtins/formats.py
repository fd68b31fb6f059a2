# Formatting where the type of a value, or the format itself, is known only at run time.


def _format_object(value: object, spec: str) -> str:
    if not spec:
        return str(value)
    if isinstance(value, int):
        return format(value, spec)
    if isinstance(value, float):
        return format(value, spec)
    if isinstance(value, str):
        return format(value, spec)
    raise TypeError(f"unsupported format string passed to {type(value).__name__}.__format__")


@final
class _Fields:
    values: tuple[object, ...]
    named: dict[str, object]
    # How many `{}` have taken a value.
    used: int

    def expand(self, text: str) -> str:
        result, position = "", 0
        while position < len(text):
            symbol = text[position]
            if symbol not in "{}" or text[position + 1 : position + 2] == symbol:
                result += symbol
                position += 2 if symbol in "{}" else 1
            else:
                end = _closing_brace(text, position)
                result += self.field(text[position + 1 : end])
                position = end + 1
        return result

    def numbered(self, name: str) -> object:
        index = int(name) if name else self.used
        self.used += not name
        if index >= len(self.values):
            raise IndexError(f"Replacement index {index} out of range for positional args tuple")
        return self.values[index]

    def field(self, text: str) -> str:
        head, _, spec = text.partition(":")
        name, _, conversion = head.partition("!")
        if "." in name.partition("[")[0] or "]." in name:
            raise ValueError(f"the attribute in the field {{{name}}} is unsupported: use an f-string")
        name, *keys = name.replace("]", "").split("[")
        value = self.named[name] if name and not name.isdigit() else self.numbered(name)
        for key in keys:
            value = _part_of(value, key)
        if conversion:
            value = {"s": str(value), "r": repr(value), "a": ascii(value)}[conversion]
        return format(value, self.expand(spec))


def _part_of(whole: object, key: str) -> object:
    if _is_boxed_like(whole, _zero(dict[object, object])):
        entries = _unboxed(whole, _zero(dict[object, object]), True)
        return entries[int(key)] if key.isdigit() else entries[key]
    if _is_boxed_like(whole, _zero(list[object])):
        return _unboxed(whole, _zero(list[object]), True)[int(key)]
    if _is_boxed_like(whole, _zero(tuple[object, ...])):
        return _unboxed(whole, _zero(tuple[object, ...]), True)[int(key)]
    _refuse("'{}' object is not subscriptable in a format", whole)


def _closing_brace(text: str, start: int) -> int:
    depth = 0
    for position in range(start, len(text)):
        depth += (text[position] == "{") - (text[position] == "}")
        if depth == 0:
            return position
    raise ValueError(f"Single '{text[start]}' encountered in format string")


def _format_fields(text: str, *values: object, named: dict[str, object]) -> str:
    fields = _allocate(_Fields)
    fields.values, fields.named = values, named
    return fields.expand(text)


# The operand of `%`, if it is a tuple of any length.
def _format_arguments[T](items: tuple[T, ...], count: int) -> list[T]:
    if len(items) < count:
        raise TypeError("not enough arguments for format string")
    if len(items) > count:
        raise TypeError("not all arguments converted during string formatting")
    return _as_list(items)
