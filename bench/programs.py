"""The run time and the size of each program in a folder. Every run's output is checked."""

import hashlib
import statistics
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import mypyc_peer
from measuring import Bench, Command, fpc, print_heading, print_row, run, scratch_folder

THEIR_LEVEL, OUR_LEVEL = ("-O3", "-XX", "-Xs"), ("-O2", "-Xs")
PYTHON_PEERS = ("CPython", "mypyc")


@dataclass(frozen=True)
class Program:
    name: str
    source: Path
    options: Sequence[str] = ()
    arguments: Command = ()
    # Without this, the result must be that of fpc's program.
    expected: bytes | None = None
    # The same program in C.
    port: Path | None = None
    # A compiler's result is the object files that it leaves here, and not what it prints.
    objects: Path | None = None


def sources(folder: Path) -> list[Path]:
    """The programs that have their expected output beside them."""
    found = [*folder.glob("*.pas"), *folder.glob("*.py")]
    return sorted(source for source in found if source.with_suffix(".out").is_file())


def describe(bench: Bench, source: Path) -> Program:
    # Some results depend on the line ending, so on Windows they must be those of fpc's program.
    if bench.target.launcher:
        return Program(source.stem, source)
    port = source.with_suffix(".c")
    return Program(source.stem, source, expected=source.with_suffix(".out").read_bytes(),
                   port=port if port.is_file() else None)


def take_objects(folder: Path) -> bytes:
    """Gives a digest of the object files, and deletes them so that the next run must write its own."""
    digest = hashlib.sha256()
    for file in sorted(folder.glob("*.o")):
        digest.update(file.name.encode() + file.read_bytes())
        file.unlink()
    return digest.digest()


def best_seconds(program: Program, commands: dict[str, Command], rounds: int) -> dict[str, float]:
    """The CPU time of each side. They take turns, and the first gives the result if none is expected."""
    expected, best = program.expected, dict.fromkeys(commands, float("inf"))
    for _ in range(rounds):
        for side, command in commands.items():
            done = run([*command, *program.arguments])
            result = take_objects(program.objects) if program.objects else done.output
            if expected is None:
                expected = result
            if result != expected:
                sys.exit(f"{program.name} gave the wrong result with {side}")
            best[side] = min(best[side], done.cpu_seconds)
    return best


def kilobytes(program: Path) -> int:
    return program.stat().st_size // 1024


def launcher_seconds(bench: Bench) -> float:
    """What Wine takes to start and end a program that does nothing. Both sides are relieved of the same time."""
    target = bench.target
    if not target.launcher:
        return 0
    with scratch_folder() as ours, scratch_folder() as theirs:
        source = ours / "empty.pas"
        source.write_text("begin end.")
        bench.wager(source, ours, *OUR_LEVEL)
        fpc(source, theirs, *THEIR_LEVEL, target=target)
        return min(run([*target.launcher, folder / target.program]).cpu_seconds
                   for _ in range(bench.rounds) for folder in (ours, theirs))


def measure(bench: Bench, program: Program) -> tuple[dict[str, float], dict[str, int]]:
    """Gives the seconds of each side, and the kilobytes of those that have an executable."""
    target = bench.target
    with scratch_folder() as ours, scratch_folder() as theirs:
        commands: dict[str, Command] = {}
        built: dict[str, Path] = {}
        if program.source.suffix == ".py":
            commands["CPython"] = [sys.executable, program.source]
            commands["mypyc"] = mypyc_peer.build(program.source, theirs)
        else:
            fpc(program.source, theirs, *THEIR_LEVEL, *program.options, target=target)
            built["fpc"] = theirs / target.program
        bench.wager(program.source, ours, *OUR_LEVEL, *program.options)
        built["wager"] = ours / target.program
        if program.port:
            built["C"] = theirs / "port"
            run(["clang-22", "-O2", program.port, "-o", built["C"], "-lm"])
        commands |= {side: [*target.launcher, file] for side, file in built.items()}
        return best_seconds(program, commands, bench.rounds), {side: kilobytes(file) for side, file in built.items()}


def print_table(bench: Bench, programs: Sequence[Program]) -> None:
    port_titles = ["C (s)", "wager / C"] if any(program.port for program in programs) else []
    print_heading("Program", "fpc (s)", "wager (s)", "Speed-up", "fpc (KB)", "wager (KB)", *port_titles)
    overhead, gains, port_ratios = launcher_seconds(bench), [], []
    for program in programs:
        seconds, sizes = measure(bench, program)
        ours = seconds["wager"] - overhead
        theirs = seconds["fpc"] - overhead
        gains.append(theirs / ours)
        port_cells: list[object] = ["-"] * len(port_titles)
        if program.port:
            port_ratios.append(ours / seconds["C"])
            port_cells = [seconds["C"], port_ratios[-1]]
        print_row(program.name, theirs, ours, gains[-1], sizes["fpc"], sizes["wager"], *port_cells)
    port_mean = ["", statistics.geometric_mean(port_ratios)] if port_ratios else []
    print_row("Geometric mean", "", "", statistics.geometric_mean(gains), "", "", *port_mean)


def print_python_table(bench: Bench, programs: Sequence[Program]) -> None:
    print_heading("Program", *(f"{side} (s)" for side in (*PYTHON_PEERS, "wager")),
                  *(f"Speed-up on {peer}" for peer in PYTHON_PEERS), "wager (KB)")
    gains = []
    for program in programs:
        seconds, sizes = measure(bench, program)
        gains.append([seconds[peer] / seconds["wager"] for peer in PYTHON_PEERS])
        print_row(program.name, *(seconds[side] for side in (*PYTHON_PEERS, "wager")), *gains[-1], sizes["wager"])
    print_row("Geometric mean", "", "", "", *map(statistics.geometric_mean, zip(*gains)), "")


def report(bench: Bench, folder: Path) -> None:
    for suffix, print_them in ((".pas", print_table), (".py", print_python_table)):
        if programs := [describe(bench, source) for source in sources(folder) if source.suffix == suffix]:
            print_them(bench, programs)
