"""How the cost of a build grows when a generated program has ten times as much of one thing."""

from collections.abc import Callable
from pathlib import Path

from measuring import Bench, Run, print_heading, print_row, scratch_folder

# Writes any units to the folder, and gives the program's declarations and its statements.
Generator = Callable[[Path, int], tuple[str, str]]


def step(index: int) -> str:
    return f"if Total mod {index + 2} = 1 then Total := Total * 3 + {index} else Inc(Total);\n"


def routine(name: str, index: int) -> str:
    return f"procedure {name}(var Total: Int64);\nbegin\n{step(index)}end;\n"


def units(folder: Path, count: int) -> tuple[str, str]:
    for index in range(count):
        (folder / f"part{index}.pas").write_text(
            f"unit part{index};\ninterface\nprocedure Run{index}(var Total: Int64);\n"
            f"implementation\n{routine(f'Run{index}', index)}end.\n")
    return (f"uses {', '.join(f'part{index}' for index in range(count))};\n",
            "".join(f"Run{index}(Total);\n" for index in range(count)))


def routines(_: Path, count: int) -> tuple[str, str]:
    return ("".join(routine(f"Run{index}", index) for index in range(count)),
            "".join(f"Run{index}(Total);\n" for index in range(count)))


def statements(_: Path, count: int) -> tuple[str, str]:
    return "", "".join(map(step, range(count)))


def instances(_: Path, count: int) -> tuple[str, str]:
    generic = "generic procedure Add<T>(var Total: Int64);\nbegin\nTotal := Total * 3 + SizeOf(T);\nend;\n"
    return (generic + "type\n" + "".join(f"T{index} = array[0..{index}] of Byte;\n" for index in range(count)),
            "".join(f"specialize Add<T{index}>(Total);\n" for index in range(count)))


CASES: list[tuple[str, Generator, int]] = [
    ("Units", units, 200),
    ("Routines in a unit", routines, 1000),
    ("Statements in a routine", statements, 1000),
    ("Generic instances", instances, 1000),
]


def build(bench: Bench, generate: Generator, count: int, level: str) -> Run:
    with scratch_folder() as folder:
        declarations, body = generate(folder, count)
        source = folder / "scaled.pas"
        source.write_text(f"{{$mode objfpc}}\n{declarations}var\nTotal: Int64;\n"
                          f"begin\nTotal := ParamCount;\n{body}WriteLn(Total);\nend.\n")
        return bench.wager(source, folder, level)


def report(bench: Bench) -> None:
    print_heading("What grows", "N", "N (s)", "10 N (s)", "N (MB)", "10 N (MB)")
    for level in ("-O0", "-O2"):
        for title, generate, count in CASES:
            small, large = (build(bench, generate, size, level) for size in (count, 10 * count))
            print_row(f"{title}, {level}", count, small.cpu_seconds, large.cpu_seconds,
                      small.peak_megabytes, large.peak_megabytes)
