# Lays out a parser's usage and help.

from _argparse_actions import SUPPRESS, Argument, is_suppressed
from _argparse_groups import Exclusion, Grammar, Section
from _argparse_wrapping import usage_lines, usage_parts, wrap

_COLUMNS = 80


def _metavar(argument: Argument, index: int) -> str:
    if argument.metavars:
        return argument.metavars[min(index, len(argument.metavars) - 1)]
    return argument.listed_choices() or (argument.dest.upper() if argument.option_strings else argument.dest)


def _values(argument: Argument) -> str:
    first, second, shape = _metavar(argument, 0), _metavar(argument, 1), argument.shape
    if shape == "?":
        return f"[{first}]"
    if shape == "*":
        return f"[{first} [{second} ...]]" if len(argument.metavars) == 2 else f"[{first} ...]"
    if shape == "+":
        return f"{first} [{second} ...]"
    if argument.takes_options():
        return "..." if argument.least == 0 else first + " ..."
    return " ".join([_metavar(argument, index) for index in range(argument.most)])


def _invocation(argument: Argument) -> str:
    if not argument.option_strings:
        return _metavar(argument, 0)
    tail = "" if argument.most == 0 else " " + _values(argument)
    return ", ".join([option + tail for option in argument.option_strings])


def _usage_of(argument: Argument, is_in_group: bool) -> str:
    if not argument.option_strings:
        text = _values(argument)
        return text[1:-1] if is_in_group and text.startswith("[") and text.endswith("]") else text
    text = " | ".join(argument.option_strings) if argument.kind == "boolean" else argument.option_strings[0]
    if argument.most > 0:
        text += " " + _values(argument)
    return text if argument.required or is_in_group else f"[{text}]"


def _synopsis(arguments: list[Argument], exclusions: list[Exclusion]) -> str:
    """Arguments that exclude each other are shown as such only if they are neighbours."""
    parts: list[str] = []
    at = 0
    while at < len(arguments):
        groups = [it for it in exclusions if it.arguments and it.arguments == arguments[at : at + len(it.arguments)]]
        members = groups[0].arguments if groups else [arguments[at]]
        shown = [_usage_of(member, len(groups) > 0) for member in members if member.help != SUPPRESS]
        text = " | ".join(shown)
        if shown and groups:
            text = f"[{text}]" if not groups[0].required else f"({text})" if len(shown) > 1 else text
        if text:
            parts.append(text)
        at += len(members)
    return " ".join(parts).replace(" ]", "]").replace(" )", ")").strip()


def tidy(text: str) -> str:
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return text.strip("\n") + "\n" if text else ""


class HelpFormatter:
    def __init__(
        self, prog: str, indent_increment: int = 2, max_help_position: int = 24, width: int | None = None
    ) -> None:
        self._prog = prog
        self._step = indent_increment
        self._width = _COLUMNS - 2 if width is None else width
        self._column_limit = min(max_help_position, max(self._width - 20, 2 * indent_increment))

    def _split_lines(self, text: str, width: int) -> list[str]:
        return wrap(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join([indent + line for line in wrap(text, width - len(indent))])

    def _get_help_string(self, action: Argument) -> str:
        return action.help or ""

    def _paragraph(self, text: str | None, indent: int) -> str:
        if text is None or text == SUPPRESS:
            return ""
        if "%(prog)" in text:
            text = text % {"prog": self._prog}
        return self._fill_text(text, max(self._width - indent, 11), " " * indent) + "\n\n"

    def _usage(self, usage: str | None, arguments: list[Argument], exclusions: list[Exclusion], prefix: str) -> str:
        if usage is not None:
            return "" if usage == SUPPRESS else prefix + usage % {"prog": self._prog} + "\n\n"
        options = [argument for argument in arguments if argument.option_strings]
        positionals = [argument for argument in arguments if not argument.option_strings]
        text = f"{self._prog} {_synopsis(options + positionals, exclusions)}".strip(" ")
        if len(prefix) + len(text) > self._width:
            first, second = usage_parts(_synopsis(options, exclusions)), usage_parts(_synopsis(positionals, exclusions))
            text = self._long_usage(first, second, len(prefix))
        return prefix + text + "\n\n"

    def _long_usage(self, options: list[str], positionals: list[str], start: int) -> str:
        prog, width = self._prog, self._width
        if start + len(prog) <= 0.75 * width:
            indent = start + len(prog) + 1
            lines = usage_lines([prog] + (options or positionals), start, indent, width)
        else:
            indent = start
            lines = [prog] + usage_lines(options + positionals, start, start, width)
            if len(lines) <= 2 or not options:
                return ("\n" + " " * indent).join(lines)
            lines = [prog] + usage_lines(options, start, start, width)
        if options:
            lines.extend(usage_lines(positionals, indent, indent, width))
        return ("\n" + " " * indent).join(lines)

    def _explanation(self, argument: Argument) -> str:
        text = self._get_help_string(argument)
        if "%" not in text:
            return text
        fields: dict[str, object] = {"prog": self._prog, "dest": argument.dest, "const": argument.const}
        choices = argument.choices
        fields["choices"] = None if choices is None else ", ".join([str(choice) for choice in choices])
        fields["type"] = argument.type_name or None
        fields["metavar"] = argument.metavars[0] if argument.metavars else None
        fields["required"] = argument.required
        if not is_suppressed(argument.default):
            fields["default"] = argument.default
        return text % fields

    def _entry(self, argument: Argument, indent: int, column: int) -> str:
        text = " " * indent + _invocation(argument)
        lines: list[str] = []
        if (argument.help or "").strip():
            lines = self._split_lines(self._explanation(argument), max(self._width - column, 11))
        if lines and len(text) + 2 <= column:
            text = text.ljust(column) + lines.pop(0)
        text += "\n" + "".join([" " * column + line + "\n" for line in lines])
        return text + "".join([self._entry(entry, indent + self._step, column) for entry in argument.entries])

    def _section(self, section: Section, column: int) -> str:
        text = self._paragraph(section.description, self._step)
        for argument in section.arguments:
            if argument.help != SUPPRESS:
                text += self._entry(argument, self._step, column)
        if not text:
            return ""
        title = section.title
        return "\n" + ("" if title is None or title == SUPPRESS else title + ":\n") + text + "\n"

    def _sections(self, grammar: Grammar) -> str:
        longest = 0
        for argument in grammar.arguments:
            if argument.help != SUPPRESS:
                for each in [argument] + argument.entries:
                    longest = max(longest, len(_invocation(each)))
        column = min(self._step + longest + 2, self._column_limit)
        return "".join([self._section(section, column) for section in grammar.sections])


class RawDescriptionHelpFormatter(HelpFormatter):
    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(True)])


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    def _get_help_string(self, action: Argument) -> str:
        text = action.help or ""
        may_default = len(action.option_strings) > 0 or action.shape == "?" or action.shape == "*"
        if may_default and "%(default)" not in text and not is_suppressed(action.default):
            return text + " (default: %(default)s)"
        return text
