# Shares out the words of a command line among the arguments.
#
# Each word is first taken for an option, a value or the separator `--`. The positionals then share each run of
# values: as many of them as can be satisfied, each taking as much as the later ones can spare.

from typing import Callable

from _argparse_actions import SUPPRESS, Argument, ArgumentError, Namespace, is_suppressed
from _argparse_groups import Grammar

_VALUE = 0
_OPTION = 1
_SEPARATOR = 2
_EXPECTATIONS = {"": "one argument", "?": "at most one argument", "+": "at least one argument", "1": "1 argument"}


def _is_negative_number(word: str) -> bool:
    whole, point, fraction = word[1:].partition(".")
    return word.startswith("-") and (whole + fraction).isdecimal() and (fraction != "" or point == "")


def _is_same(value: object, default: object) -> bool:
    """Whether CPython would have one object for both."""
    if isinstance(value, int) and isinstance(default, int):
        return value == default and -5 <= value <= 256
    return value is default


class _Option:
    def __init__(self, name: str, attached: str | None) -> None:
        self.name = name
        # The value that is part of the same word.
        self.attached = attached


class Matcher:
    def __init__(
        self, grammar: Grammar, abbreviates: bool, namespace: Namespace, inform: Callable[[Argument], None]
    ) -> None:
        self.grammar = grammar
        self.abbreviates = abbreviates
        self.namespace = namespace
        # Prints the help or the version.
        self.inform = inform
        self.words: list[str] = []
        self.roles: list[int] = []
        self.options: dict[int, _Option] = {}
        self.positionals = [argument for argument in grammar.arguments if not argument.option_strings]
        self.seen: list[Argument] = []
        # Those that got something other than their default.
        self.given: list[Argument] = []
        self.extras: list[str] = []
        self.extras_of_command: list[str] = []

    def parse(self, words: list[str]) -> list[str]:
        """Gives the words that no argument took."""
        self.set_defaults()
        self.classify(words)
        at = 0
        for index in self.options:
            while at <= index:
                after = self.take_positionals(at) if at < index else at
                if after == at:
                    self.extras.extend(words[at:index])
                    after = self.take_option(index)
                at = after
        self.extras.extend(words[self.take_positionals(at) :])
        self.finish()
        return self.extras + self.extras_of_command

    def set_defaults(self) -> None:
        values = self.namespace._values
        for argument in self.grammar.arguments:
            if argument.dest != SUPPRESS and argument.dest not in values and not is_suppressed(argument.default):
                values[argument.dest] = argument.default
        for dest, value in self.grammar.defaults.items():
            if dest not in values:
                values[dest] = value

    def classify(self, words: list[str]) -> None:
        self.words = words
        is_separated = False
        for index, word in enumerate(words):
            role = _VALUE
            if word == "--" and not is_separated:
                role, is_separated = _SEPARATOR, True
            elif not is_separated:
                option = self.option_in(word)
                if option is not None:
                    role = _OPTION
                    self.options[index] = option
            self.roles.append(role)

    def option_in(self, word: str) -> _Option | None:
        known = self.grammar.options
        if word in known:
            return _Option(word, None)
        if len(word) < 2 or word[0] not in self.grammar.prefix_chars:
            return None
        name, equals, value = word.partition("=")
        if equals and name in known:
            return _Option(name, value)
        candidates = self.candidates(word)
        if len(candidates) > 1:
            names = ", ".join([candidate.name for candidate in candidates])
            raise UsageError(f"ambiguous option: {word} could match {names}")
        if candidates:
            return candidates[0]
        if " " in word or (_is_negative_number(word) and not any([_is_negative_number(each) for each in known])):
            return None
        return _Option(word, None)

    def candidates(self, word: str) -> list[_Option]:
        found: list[_Option] = []
        start, equals, value = word.partition("=")
        for name in self.grammar.options:
            if word[1] in self.grammar.prefix_chars:
                if self.abbreviates and name.startswith(start):
                    found.append(_Option(name, value if equals else None))
            elif name == word[:2]:
                found.append(_Option(name, word[2:]))
            elif name.startswith(word):
                found.append(_Option(name, None))
        return found

    def stops(self, argument: Argument, start: int) -> list[int]:
        """Where the words of the argument could end, the nearest first."""
        found = [start] if argument.least == 0 else []
        count = 0
        for index in range(start, len(self.words)):
            role = self.roles[index]
            if role == _SEPARATOR and argument.option_strings:
                break
            if role == _OPTION and not (argument.takes_options() and count >= argument.least):
                break
            if role != _SEPARATOR:
                count += 1
            if count > argument.most:
                break
            if count >= argument.least:
                found.append(index + 1)
        return found

    def share(self, first: int, last: int, start: int) -> list[int] | None:
        if first == last:
            return []
        for stop in reversed(self.stops(self.positionals[first], start)):
            later = self.share(first + 1, last, stop)
            if later is not None:
                return [stop] + later
        return None

    def take_positionals(self, start: int) -> int:
        for count in range(len(self.positionals), 0, -1):
            stops = self.share(0, count, start)
            if stops is not None:
                for stop in stops:
                    self.act(self.positionals.pop(0), self.words[start:stop], "")
                    start = stop
                break
        return start

    def take_option(self, index: int) -> int:
        known = self.grammar.options
        name, attached = self.options[index].name, self.options[index].attached
        if name not in known:
            self.extras.append(name)
            return index + 1
        # In -abc, each letter but the last is a flag.
        flags: list[str] = []
        while attached is not None and known[name].most == 0:
            if name[1] in self.grammar.prefix_chars or name[0] + attached[:1] not in known:
                raise ArgumentError(known[name], f"ignored explicit argument {attached!r}")
            flags.append(name)
            name = name[0] + attached[0]
            attached = attached[1:] if len(attached) > 1 else None
        argument = known[name]
        stops = self.stops(argument, index + 1) if attached is None else [index + 1]
        if not stops or (attached is not None and argument.least > 1):
            expected = _EXPECTATIONS.get(argument.shape, argument.shape + " arguments")
            raise ArgumentError(argument, "expected " + expected)
        for flag in flags:
            self.act(known[flag], [], flag)
        self.act(argument, self.words[index + 1 : stops[-1]] if attached is None else [attached], name)
        return stops[-1]

    def act(self, argument: Argument, words: list[str], option: str) -> None:
        self.seen.append(argument)
        if "--" in words and not argument.takes_options():
            words.remove("--")
        value = argument.value_of(words)
        if not _is_same(value, argument.default):
            self.check_exclusions(argument)
            self.given.append(argument)
        if argument.kind == "command":
            self.extras_of_command.extend(argument.run_command(words, self.namespace))
        elif argument.kind == "help" or argument.kind == "version":
            self.inform(argument)
        elif not is_suppressed(value):
            argument.store(self.namespace, value, option)

    def check_exclusions(self, argument: Argument) -> None:
        for exclusion in self.grammar.exclusions:
            if argument in exclusion.arguments:
                for other in exclusion.arguments:
                    if other is not argument and other in self.given:
                        raise ArgumentError(argument, f"not allowed with argument {other.name()}")

    def finish(self) -> None:
        values = self.namespace._values
        missing: list[str] = []
        for argument in self.grammar.arguments:
            default = argument.default
            if argument in self.seen:
                continue
            if argument.required:
                missing.append(argument.name())
            elif isinstance(default, str) and values.get(argument.dest) == default:
                values[argument.dest] = argument.converted(default)
        if missing:
            raise UsageError("the following arguments are required: " + ", ".join(missing))
        for exclusion in self.grammar.exclusions:
            if exclusion.required and not any([argument in self.given for argument in exclusion.arguments]):
                names = " ".join([each.name() for each in exclusion.arguments if each.help != SUPPRESS])
                raise UsageError(f"one of the arguments {names} is required")


class UsageError(Exception):
    """A mistake that is no one argument's. It ends the program even without `exit_on_error`."""
