# An argument of a parser: how many words it takes, and what it makes of them.

from typing import Callable

SUPPRESS = "==SUPPRESS=="
OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"
REMAINDER = "..."
PARSER = "A..."

_ANY_NUMBER = 1 << 40
_RANGES = {
    OPTIONAL: (0, 1), ZERO_OR_MORE: (0, _ANY_NUMBER), ONE_OR_MORE: (1, _ANY_NUMBER), REMAINDER: (0, _ANY_NUMBER),
    PARSER: (1, _ANY_NUMBER),
}


def is_suppressed(value: object) -> bool:
    return isinstance(value, str) and value == SUPPRESS


class Namespace:
    def __init__(self, **kwargs) -> None:
        self._values: dict[str, object] = {}
        for name, value in kwargs.items():
            self._values[name] = value

    def __getattr__(self, name: str) -> object:
        if name not in self._values:
            raise AttributeError(f"'Namespace' object has no attribute {name!r}")
        return self._values[name]

    def __setattr__(self, name: str, value: object) -> None:
        self._values[name] = value

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Namespace) and self._values == other._values

    def __repr__(self) -> str:
        parts = [f"{name}={value!r}" for name, value in self._values.items() if name.isidentifier()]
        others = {name: value for name, value in self._values.items() if not name.isidentifier()}
        if others:
            parts.append(f"**{others!r}")
        return f"Namespace({', '.join(parts)})"


class Argument:
    def __init__(self, kind: str, option_strings: list[str], dest: str) -> None:
        self.kind = kind
        self.option_strings = option_strings
        self.dest = dest
        self.const: object = None
        self.default: object = None
        self.choices: list[object] | None = None
        self.required = False
        self.help: str | None = None
        self.version = ""
        self.convert: Callable[[str], object] | None = None
        self.type_name = ""
        # One name for all its words, or one for each.
        self.metavars: list[str] = []
        # `nargs` as text. It is empty for one word that is not put in a list.
        self.shape = ""
        self.least = 1
        self.most = 1
        # Of the argument that chooses a command: a line of help for each.
        self.entries: list[Argument] = []

    def set_nargs(self, nargs: object) -> None:
        if isinstance(nargs, int):
            self.least = self.most = nargs
        elif isinstance(nargs, str) and nargs in _RANGES:
            self.least, self.most = _RANGES[nargs]
        else:
            raise ValueError("invalid nargs value")
        self.shape = str(nargs)

    def takes_options(self) -> bool:
        return self.shape == REMAINDER or self.shape == PARSER

    def name(self) -> str:
        if self.option_strings:
            return "/".join(self.option_strings)
        if self.metavars:
            return self.metavars[0]
        return self.dest if self.dest != SUPPRESS else self.listed_choices()

    def listed_choices(self) -> str:
        choices = self.choices
        return "" if choices is None else "{" + ",".join([str(choice) for choice in choices]) + "}"

    def converted(self, word: str) -> object:
        convert = self.convert
        if convert is None:
            return word
        try:
            return convert(word)
        except ArgumentTypeError as error:
            raise ArgumentError(self, str(error))
        except (TypeError, ValueError):
            raise ArgumentError(self, f"invalid {self.type_name} value: {word!r}")

    def checked(self, value: object) -> object:
        choices = self.choices
        if choices is not None and value not in choices:
            listed = ", ".join([repr(choice) for choice in choices])
            raise ArgumentError(self, f"invalid choice: {value!r} (choose from {listed})")
        return value

    def value_of(self, words: list[str]) -> object:
        if not words and self.shape == OPTIONAL:
            value = self.const if self.option_strings else self.default
            if isinstance(value, str):
                return self.checked(self.converted(value))
            return value
        if not words and self.shape == ZERO_OR_MORE and not self.option_strings:
            return self.checked(_items_of(None) if self.default is None else self.default)
        if len(words) == 1 and (self.shape == "" or self.shape == OPTIONAL):
            return self.checked(self.converted(words[0]))
        values: list[object] = [self.converted(word) for word in words]
        if self.shape != REMAINDER:
            for each in values[:1] if self.shape == PARSER else values:
                self.checked(each)
        return values

    def run_command(self, words: list[str], namespace: Namespace) -> list[str]:
        """Of the argument that chooses a command. Gives the words that the command leaves."""
        return words

    def store(self, namespace: Namespace, value: object, option: str) -> None:
        kind = self.kind
        old = namespace._values.get(self.dest)
        if kind == "count":
            if old is not None and not isinstance(old, int):
                raise TypeError(f"a count cannot start from {old!r}")
            value = old + 1 if isinstance(old, int) else 1
        elif kind == "boolean":
            value = not option.startswith("--no-")
        elif kind == "extend":
            value = _items_of(old) + _items_of(value)
        elif kind == "append" or kind == "append_const":
            items = _items_of(old)
            items.append(value if kind == "append" else self.const)
            value = items
        elif kind != "store":
            value = self.const
        namespace._values[self.dest] = value


def _items_of(value: object) -> list[object]:
    items: list[object] = []
    if isinstance(value, list):
        items.extend(value)
    elif isinstance(value, str):
        items.extend(list(value))
    elif value is not None:
        raise TypeError(f"a list is needed to append to or to extend with, not {type(value).__name__!r}")
    return items


class ArgumentError(Exception):
    def __init__(self, argument: Argument | None, message: str) -> None:
        name = "" if argument is None else argument.name()
        super().__init__(f"argument {name}: {message}" if name else message)
        self.argument_name: str | None = name if name else None
        self.message = message


class ArgumentTypeError(Exception):
    pass
