# %SKIPTARGET=embedded
# The module argparse.
import argparse


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> None:
        print("error:", message)
        raise SystemExit(2)


def positive(text: str) -> int:
    if int(text) <= 0:
        raise argparse.ArgumentTypeError(f"{text} is not positive")
    return int(text)


def new_parser() -> Parser:
    parser = Parser(prog="copy", description="Copies well-chosen files. " * 4, epilog="See %(prog)s(1).")
    parser.add_argument("sources", nargs="+", help="what to copy")
    parser.add_argument("target")
    parser.add_argument("-v", "--verbose", action="count", default=0)
    parser.add_argument("-n", "--count", type=positive, default="3", help="how often (default: %(default)s)")
    parser.add_argument("--scale", type=float, nargs=2, metavar=("X", "Y"))
    parser.add_argument("--mode", choices=["fast", "safe"], nargs="?", const="safe", help="a long story " * 6)
    parser.add_argument("--version", action="version", version="%(prog)s 1.0")
    group = parser.add_argument_group("selection", "Which files.")
    group.add_argument("-x", action="append", dest="excluded", type=lambda text: text.upper())
    group.add_argument("--color", action=argparse.BooleanOptionalAction, default=True)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("-q", "--dry-run", action="store_true")
    either.add_argument("--level", type=int, choices=range(3))
    return parser


def parses_arguments() -> None:
    parser = new_parser()
    print(parser.parse_args(["a", "b"]))
    args = parser.parse_args("-vvqn5 --sc 1 -2.5 -x a -xb --no-color --mode -- a -b c".split())
    print(args)
    print(args.count * 2, args.sources[1], args.target.upper(), sum(args.scale), "level" in args, args.level is None)
    print(parser.parse_known_args(["a", "b", "--level=2", "--other", "c"])[1], parser.get_default("verbose"))
    print(argparse.Namespace(a=1, b="x"), argparse.Namespace(a=1) == argparse.Namespace(a=1))


def ends_the_program() -> None:
    lines = [
        "-h", "--version", "", "a b -n", "a b -n x", "a b -n 0", "a b --level x", "a b --level 3", "a b --co",
        "a b -q --level 1", "a b --scale 1", "a b -z", "a b --dry-run=1",
    ]
    for line in lines:
        try:
            new_parser().parse_args(line.split())
        except SystemExit as request:
            print("status", request.code)


def add(args: argparse.Namespace) -> None:
    print("adding", args.name)


def runs_commands() -> None:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--depth", type=int, default=1, help="how deep")
    parser = argparse.ArgumentParser(prog="tool")
    commands = parser.add_subparsers(dest="command", required=True, help="what to do")
    adder = commands.add_parser("add", aliases=["a"], help="add a name")
    adder.add_argument("name")
    adder.set_defaults(run=add)
    lister = commands.add_parser("list", parents=[common], formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    lister.add_argument("rest", nargs=argparse.REMAINDER)
    args = parser.parse_args(["a", "Ann"])
    args.run(args)
    print(args.command, parser.parse_args(["list", "--depth", "2", "x", "-y"]))
    parser.print_help()
    print(lister.format_help())


parses_arguments()
ends_the_program()
runs_commands()
