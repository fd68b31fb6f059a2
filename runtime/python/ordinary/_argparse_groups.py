# Declares a parser's arguments, and the groups that they are in.

import sys

from _argparse_actions import OPTIONAL, SUPPRESS, ZERO_OR_MORE, Argument, ArgumentError, ArgumentTypeError

# For each action, the name of its class in CPython's messages, and the keywords that it has no use for.
_ACTIONS = {
    "store": ("_StoreAction", ""),
    "append": ("_AppendAction", ""),
    "extend": ("_AppendAction", ""),
    "store_const": ("_StoreConstAction", "nargs type choices"),
    "append_const": ("_AppendConstAction", "nargs type choices"),
    "store_true": ("_StoreTrueAction", "nargs const type choices metavar"),
    "store_false": ("_StoreFalseAction", "nargs const type choices metavar"),
    "count": ("_CountAction", "nargs const type choices metavar"),
    "help": ("_HelpAction", "nargs const type choices metavar"),
    "version": ("_VersionAction", "nargs const type choices metavar"),
    "boolean": ("BooleanOptionalAction", "nargs const"),
}


class BooleanOptionalAction:
    """As an action, it makes both --name and --no-name."""


class FileType:
    def __init__(self, mode: str = "r", encoding: str | None = None) -> None:
        if "b" in mode:
            raise NotImplementedError("a binary FileType is unsupported: take the name and open it")
        self._mode = mode
        self._encoding = encoding

    def __call__(self, name: object) -> object:
        string = str(name)
        if string == "-":
            return sys.stdin if "r" in self._mode else sys.stdout
        try:
            return open(string, self._mode, encoding=self._encoding)
        except OSError as error:
            raise ArgumentTypeError(f"can't open '{string}': {error}")


class _Absent:
    pass


_ABSENT = _Absent()


class Section:
    """A heading of the help."""

    def __init__(self, title: str | None, description: str | None) -> None:
        self.title = title
        self.description = description
        self.arguments: list[Argument] = []


class Exclusion:
    def __init__(self, required: bool) -> None:
        self.required = required
        self.arguments: list[Argument] = []


class Grammar:
    """All that was declared for one parser."""

    def __init__(self, prefix_chars: str, argument_default: object) -> None:
        self.prefix_chars = prefix_chars
        self.argument_default = argument_default
        self.arguments: list[Argument] = []
        self.options: dict[str, Argument] = {}
        self.defaults: dict[str, object] = {}
        self.sections = [Section("positional arguments", None), Section("options", None)]
        self.exclusions: list[Exclusion] = []

    def add(self, argument: Argument, section: Section | None) -> None:
        taken = [option for option in argument.option_strings if option in self.options]
        if taken:
            raise ArgumentError(argument, f"conflicting option string{'s' * (len(taken) > 1)}: {', '.join(taken)}")
        self.arguments.append(argument)
        for option in argument.option_strings:
            self.options[option] = argument
        if section is None:
            section = self.sections[1 if argument.option_strings else 0]
        section.arguments.append(argument)

    def section_like(self, model: Section) -> Section:
        for section in self.sections:
            if section.title == model.title:
                return section
        self.sections.append(Section(model.title, model.description))
        return self.sections[-1]

    def inherit(self, parent: "Grammar") -> None:
        sections = [self.section_like(section) for section in parent.sections]
        excluded = [argument for exclusion in parent.exclusions for argument in exclusion.arguments]
        for argument in parent.arguments:
            for model, section in zip(parent.sections, sections):
                if argument in model.arguments:
                    self.add(argument, None if argument in excluded else section)
        self.exclusions.extend(parent.exclusions)
        self.defaults.update(parent.defaults)

    def new_argument(self, kind: str, names: list[str], dest: str | None) -> Argument:
        if not names:
            if dest is None:
                raise TypeError("add_argument() needs a name")
            return Argument(kind, [], dest)
        if len(names) == 1 and names[0][0] not in self.prefix_chars:
            if dest is not None:
                raise ValueError("dest supplied twice for positional argument")
            return Argument(kind, [], names[0])
        options: list[str] = []
        for name in names:
            if name[0] not in self.prefix_chars:
                raise ValueError(f"invalid option string {name!r}: must start with a character {self.prefix_chars!r}")
            options.append(name)
            if kind == "boolean" and name.startswith("--"):
                options.append("--no-" + name[2:])
        return Argument(kind, options, self.dest_of(names) if dest is None else dest)

    def dest_of(self, options: list[str]) -> str:
        long = [option for option in options if len(option) > 1 and option[1] in self.prefix_chars]
        dest = (long or options)[0].lstrip(self.prefix_chars)
        if not dest:
            raise ValueError(f"dest= is required for options like {options[-1]!r}")
        return dest.replace("-", "_")

    def usual_default(self, argument: Argument) -> object:
        if argument.dest in self.defaults:
            return self.defaults[argument.dest]
        if self.argument_default is not None:
            return self.argument_default
        if argument.kind == "help" or argument.kind == "version":
            return SUPPRESS
        if argument.kind == "store_true" or argument.kind == "store_false":
            return argument.kind == "store_false"
        return None


def _kind_of(action) -> str:
    if isinstance(action, str):
        if action not in _ACTIONS or action == "boolean":
            raise ValueError(f'unknown action "{action}"')
        return action
    elif action is BooleanOptionalAction:
        return "boolean"
    else:
        raise NotImplementedError("an action of your own is unsupported")


def _check_keyword(argument: Argument, keyword: str) -> None:
    name, useless = _ACTIONS[argument.kind]
    if keyword in useless:
        raise TypeError(f"{name}.__init__() got an unexpected keyword argument {keyword!r}")


def _set_type(argument: Argument, convert) -> None:
    _check_keyword(argument, "type")
    argument.convert = lambda word: convert(word)
    if isinstance(convert, FileType):
        argument.type_name = f"FileType({convert._mode!r})"
    else:
        argument.type_name = convert.__name__


def _set_choices(argument: Argument, choices) -> None:
    _check_keyword(argument, "choices")
    listed: list[object] = []
    for choice in choices:
        listed.append(choice)
    argument.choices = listed


def _set_metavar(argument: Argument, metavar) -> None:
    _check_keyword(argument, "metavar")
    if isinstance(metavar, str):
        argument.metavars = [metavar]
    else:
        argument.metavars = [name for name in metavar]


def _set_count(argument: Argument, nargs: object, const: object) -> None:
    kind = argument.kind
    if nargs is not None:
        _check_keyword(argument, "nargs")
        argument.set_nargs(nargs)
    if const is not None:
        _check_keyword(argument, "const")
    argument.const = const
    if kind != "store" and kind != "append" and kind != "extend":
        argument.set_nargs(0)
        if kind == "store_true" or kind == "store_false":
            argument.const = kind == "store_true"
    elif argument.most == 0:
        raise ValueError(f"nargs for {'store' if kind == 'store' else 'append'} actions must be != 0")
    elif const is not None and argument.shape != OPTIONAL:
        raise ValueError("nargs must be '?' to supply const")
    count = len(argument.metavars)
    if count > 1 and count != (2 if argument.shape in ("*", "+") else argument.most):
        raise ValueError("length of metavar tuple does not match nargs")


class Group:
    """What arguments are added to: a parser, a section of its help, or a set of options that exclude each other."""

    def __init__(self, grammar: Grammar, section: Section | None, exclusion: Exclusion | None) -> None:
        self._grammar = grammar
        self._section = section
        self._exclusion = exclusion

    def add_argument(
        self, *names, action="store", nargs=None, const=None, default=_ABSENT, type=None, choices=None,
        required: bool | None = None, help: str | None = None, metavar=None, dest: str | None = None,
        version: str = "",
    ) -> Argument:
        argument = self._grammar.new_argument(_kind_of(action), [name for name in names], dest)
        argument.help, argument.version = help, version
        if type is not None:
            _set_type(argument, type)
        if choices is not None:
            _set_choices(argument, choices)
        if metavar is not None:
            _set_metavar(argument, metavar)
        _set_count(argument, nargs, const)
        self._add(argument, default, required)
        return argument

    def _add(self, argument: Argument, default: object, required: bool | None) -> None:
        has_default = not isinstance(default, _Absent)
        argument.default = default if has_default else self._grammar.usual_default(argument)
        if argument.option_strings:
            argument.required = bool(required)
        elif required is not None:
            raise TypeError("'required' is an invalid argument for positionals")
        else:
            argument.required = argument.shape != OPTIONAL and not (argument.shape == ZERO_OR_MORE and has_default)
        if argument.kind == "version" and argument.help is None:
            argument.help = "show program's version number and exit"
        exclusion = self._exclusion
        if exclusion is not None and argument.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._grammar.add(argument, self._section)
        if exclusion is not None:
            exclusion.arguments.append(argument)

    def add_argument_group(self, title: str | None = None, description: str | None = None) -> "Group":
        if self._section is not None or self._exclusion is not None:
            raise NotImplementedError("an argument group inside a group is unsupported")
        section = Section(title, description)
        self._grammar.sections.append(section)
        return Group(self._grammar, section, None)

    def add_mutually_exclusive_group(self, *, required: bool = False) -> "Group":
        if self._exclusion is not None:
            raise NotImplementedError("a mutually exclusive group inside another is unsupported")
        exclusion = Exclusion(required)
        self._grammar.exclusions.append(exclusion)
        return Group(self._grammar, self._section, exclusion)

    def set_defaults(self, **kwargs) -> None:
        for name, value in kwargs.items():
            self._set_default(name, value)

    def _set_default(self, dest: str, value: object) -> None:
        self._grammar.defaults[dest] = value
        for argument in self._grammar.arguments:
            if argument.dest == dest:
                argument.default = value

    def get_default(self, dest: str) -> object:
        for argument in self._grammar.arguments:
            if argument.dest == dest and argument.default is not None:
                return argument.default
        return self._grammar.defaults.get(dest)
