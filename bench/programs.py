"""The run time and the size of each program in a folder. Every run's output is checked."""

import statistics
import sys
from pathlib import Path

from measuring import Bench, Command, fpc, print_heading, print_row, run, scratch_folder


def sources(folder: Path) -> list[Path]:
    """The programs that have their expected output beside them."""
    found = [*folder.glob("*.pas"), *folder.glob("*.py")]
    return sorted(source for source in found if source.with_suffix(".out").is_file())


def cpu_seconds(command: Command, source: Path) -> float:
    done = run(command)
    if done.output != source.with_suffix(".out").read_bytes():
        sys.exit(f"{source.name} printed the wrong output, when run as {command[0]}")
    return done.cpu_seconds


def kilobytes(folder: Path) -> int:
    return (folder / "program").stat().st_size // 1024


def measure(bench: Bench, source: Path) -> float:
    """Prints a program's row, and gives its speed-up."""
    with scratch_folder() as ours, scratch_folder() as theirs:
        bench.wager(source, ours, "-O2", "-Xs")
        if source.suffix == ".py":
            peer, their_size = [sys.executable, source], "-"
        else:
            fpc(source, theirs, "-O3", "-XX", "-Xs")
            peer, their_size = [theirs / "program"], kilobytes(theirs)
        rounds = [(cpu_seconds(peer, source), cpu_seconds([ours / "program"], source))
                  for _ in range(bench.rounds)]
        their_time, our_time = map(min, zip(*rounds))
        print_row(source.stem, their_time, our_time, their_time / our_time, their_size, kilobytes(ours))
    return their_time / our_time


def report(bench: Bench, folder: Path) -> None:
    programs = sources(folder)
    peer = "CPython" if all(source.suffix == ".py" for source in programs) else "fpc"
    print_heading("Program", f"{peer} (s)", "wager (s)", "Speed-up", f"{peer} (KB)", "wager (KB)")
    gains = [measure(bench, source) for source in programs]
    print_row("Geometric mean", "", "", statistics.geometric_mean(gains), "", "")
