# Parses a command line by the arguments that the program declares.

import os.path
import sys
from typing import Callable

from _argparse_actions import (
    ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE, Argument, ArgumentError, ArgumentTypeError,
    Namespace,
)
from _argparse_groups import BooleanOptionalAction, FileType, Grammar, Group
from _argparse_help import (
    ArgumentDefaultsHelpFormatter, HelpFormatter, RawDescriptionHelpFormatter, RawTextHelpFormatter, tidy,
)
from _argparse_matching import Matcher, UsageError


def _write(text: str, file) -> None:
    if file is None:
        sys.stdout.write(text)
    else:
        file.write(text)


class ArgumentParser(Group):
    def __init__(
        self, prog: str | None = None, usage: str | None = None, description: str | None = None,
        epilog: str | None = None, parents=None, formatter_class=None, prefix_chars: str = "-", *,
        argument_default=None, add_help: bool = True, allow_abbrev: bool = True, exit_on_error: bool = True,
    ) -> None:
        super().__init__(Grammar(prefix_chars, argument_default), None, None)
        self.prog = os.path.basename(sys.argv[0]) if prog is None else prog
        self.usage: str | None = usage
        self.description: str | None = description
        self.epilog: str | None = epilog
        self.allow_abbrev = allow_abbrev
        self.exit_on_error = exit_on_error
        self._has_commands = False
        self._new_formatter: Callable[[str], HelpFormatter] = lambda name: HelpFormatter(name)
        if formatter_class is not None:
            self._new_formatter = lambda name: formatter_class(name)
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            text = "show this help message and exit"
            self.add_argument(dash + "h", dash * 2 + "help", action="help", default=SUPPRESS, help=text)
        if parents is not None:
            for parent in parents:
                self._grammar.inherit(parent._grammar)

    def add_subparsers(
        self, *, title: str | None = None, description: str | None = None, prog: str | None = None,
        dest: str = SUPPRESS, required: bool = False, help: str | None = None, metavar: str | None = None,
    ) -> "_SubParsersAction":
        if self._has_commands:
            self.error("cannot have multiple subparser arguments")
        self._has_commands = True
        if prog is None:
            positionals = [argument for argument in self._grammar.arguments if not argument.option_strings]
            formatter = self._new_formatter(self.prog)
            prog = formatter._usage(self.usage, positionals, self._grammar.exclusions, "").strip()
        commands = _SubParsersAction(prog, dest)
        commands.required, commands.help = required, help
        if metavar is not None:
            commands.metavars = [metavar]
        has_section = title is not None or description is not None
        section = self.add_argument_group(title or "subcommands", description)._section if has_section else None
        self._grammar.add(commands, section)
        return commands

    def parse_args(self, args=None, namespace: Namespace | None = None) -> Namespace:
        result, extras = self.parse_known_args(args, namespace)
        if extras:
            self.error("unrecognized arguments: " + " ".join(extras))
        return result

    def parse_known_args(self, args=None, namespace: Namespace | None = None) -> tuple[Namespace, list[str]]:
        words: list[str] = []
        if args is None:
            words.extend(sys.argv[1:])
        else:
            words.extend(args)
        result = Namespace() if namespace is None else namespace
        return result, self._parse(words, result)

    def _parse(self, words: list[str], namespace: Namespace) -> list[str]:
        matcher = Matcher(self._grammar, self.allow_abbrev, namespace, lambda argument: self._inform(argument))
        try:
            return matcher.parse(words)
        except UsageError as mistake:
            message = str(mistake)
        except ArgumentError as error:
            if not self.exit_on_error:
                raise
            message = str(error)
        self.error(message)
        return []

    def _inform(self, argument: Argument) -> None:
        if argument.kind == "help":
            self.print_help()
        else:
            sys.stdout.write(tidy(self._new_formatter(self.prog)._paragraph(argument.version, 0)))
        self.exit()

    def _usage_text(self) -> str:
        grammar = self._grammar
        return self._new_formatter(self.prog)._usage(self.usage, grammar.arguments, grammar.exclusions, "usage: ")

    def format_usage(self) -> str:
        return tidy(self._usage_text())

    def format_help(self) -> str:
        formatter = self._new_formatter(self.prog)
        head = self._usage_text() + formatter._paragraph(self.description, 0)
        return tidy(head + formatter._sections(self._grammar) + formatter._paragraph(self.epilog, 0))

    def print_usage(self, file=None) -> None:
        _write(self.format_usage(), file)

    def print_help(self, file=None) -> None:
        _write(self.format_help(), file)

    def exit(self, status: int = 0, message: str | None = None) -> None:
        if message:
            sys.stderr.write(message)
        raise SystemExit(status)

    def error(self, message: str) -> None:
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")


class _SubParsersAction(Argument):
    def __init__(self, prefix: str, dest: str) -> None:
        super().__init__("command", [], dest)
        self.set_nargs(PARSER)
        self.choices = []
        self._prefix = prefix
        self._parsers: dict[str, ArgumentParser] = {}

    def add_parser(
        self, name: str, *, help: str | None = None, aliases=None, prog: str | None = None, usage: str | None = None,
        description: str | None = None, epilog: str | None = None, parents=None, formatter_class=None,
        prefix_chars: str = "-", argument_default=None, add_help: bool = True, allow_abbrev: bool = True,
    ) -> ArgumentParser:
        parser = ArgumentParser(
            f"{self._prefix} {name}" if prog is None else prog, usage, description, epilog, parents, formatter_class,
            prefix_chars, argument_default=argument_default, add_help=add_help, allow_abbrev=allow_abbrev,
        )
        names = [name]
        if aliases is not None:
            names.extend(aliases)
        self._add(names, parser, help)
        return parser

    def _add(self, names: list[str], parser: ArgumentParser, help: str | None) -> None:
        for index, name in enumerate(names):
            if name in self._parsers:
                raise ArgumentError(self, f"conflicting subparser{' alias' if index > 0 else ''}: {name}")
            self._parsers[name] = parser
        choices: list[object] = [name for name in self._parsers]
        self.choices = choices
        if help is not None:
            entry = Argument("command", [], names[0] + (f" ({', '.join(names[1:])})" if len(names) > 1 else ""))
            entry.help = help
            self.entries.append(entry)

    def run_command(self, words: list[str], namespace: Namespace) -> list[str]:
        if self.dest != SUPPRESS:
            namespace._values[self.dest] = words[0]
        own = Namespace()
        extras = self._parsers[words[0]]._parse(words[1:], own)
        namespace._values.update(own._values)
        return extras
