"""The run time and the size of each program in a folder. Every run's output is checked."""

import statistics
import sys
from pathlib import Path

from measuring import Bench, Command, fpc, print_heading, print_row, run, scratch_folder


def sources(folder: Path) -> list[Path]:
    """The programs that have their expected output beside them."""
    found = [*folder.glob("*.pas"), *folder.glob("*.py")]
    return sorted(source for source in found if source.with_suffix(".out").is_file())


def cpu_seconds(command: Command, source: Path, expected: bytes) -> float:
    done = run(command)
    if done.output != expected:
        sys.exit(f"{source.name} printed the wrong output, when run as {command[-1]}")
    return done.cpu_seconds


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
        bench.wager(source, ours, "-O2", "-Xs")
        fpc(source, theirs, "-O3", "-XX", "-Xs", target=target)
        return min(run([*target.launcher, folder / target.program]).cpu_seconds
                   for _ in range(bench.rounds) for folder in (ours, theirs))


def measure(bench: Bench, source: Path, overhead: float) -> float:
    """Prints a program's row, and gives its speed-up."""
    launcher, name = bench.target.launcher, bench.target.program
    with scratch_folder() as ours, scratch_folder() as theirs:
        bench.wager(source, ours, "-O2", "-Xs")
        if source.suffix == ".py":
            peer, their_size = [sys.executable, source], "-"
        else:
            fpc(source, theirs, "-O3", "-XX", "-Xs", target=bench.target)
            peer, their_size = [*launcher, theirs / name], kilobytes(theirs / name)
        # Some results depend on the line ending, so on Windows they must be those of fpc's program.
        expected = run(peer).output if launcher else source.with_suffix(".out").read_bytes()
        rounds = [(cpu_seconds(peer, source, expected), cpu_seconds([*launcher, ours / name], source, expected))
                  for _ in range(bench.rounds)]
        their_time, our_time = map(min, zip(*rounds))
        our_time -= overhead
        if source.suffix != ".py":
            their_time -= overhead
        print_row(source.stem, their_time, our_time, their_time / our_time, their_size, kilobytes(ours / name))
    return their_time / our_time


def report(bench: Bench, folder: Path) -> None:
    programs = sources(folder)
    peer = "CPython" if all(source.suffix == ".py" for source in programs) else "fpc"
    print_heading("Program", f"{peer} (s)", "wager (s)", "Speed-up", f"{peer} (KB)", "wager (KB)")
    overhead = launcher_seconds(bench)
    gains = [measure(bench, source, overhead) for source in programs]
    print_row("Geometric mean", "", "", statistics.geometric_mean(gains), "", "")
