"""How soon the language server answers in the Lazarus IDE's sources. Each figure is a median."""

import random
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measuring import Bench, print_heading, print_row, run, scratch_folder
from rebuilds import copy_lazarus

sys.path.append(str(Path(__file__).resolve().parents[1] / "suites/editor"))

from client import Client, position, read_source

BODIES = 100
EDITS = 3000


class Typist:
    """Types at the start of method bodies in one file, and notes how long each answer takes."""

    def __init__(self, client: Client, path: Path) -> None:
        self.client, self.path, self.text = client, path, read_source(path)
        self.seconds: dict[str, list[float]] = defaultdict(list)
        with self.timing("Opening the file"):
            dimmed = [it["range"] for it in client.open(path) if it.get("tags")]
        bodies = re.finditer(r"^procedure TMainIDE\.[^;]*;\s+begin", self.text, re.M)
        places = [position(self.text, body.end()) for body in bodies]
        self.places = [at for at in places
                       if not any(it["start"]["line"] <= at["line"] <= it["end"]["line"] for it in dimmed)]

    @contextmanager
    def timing(self, title: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[title].append(time.perf_counter() - start)

    @contextmanager
    def typing(self, at: dict[str, int], text: str, title: str) -> Iterator[dict[str, int]]:
        """Gives the place after the text, which must be wrong. It is then deleted again."""
        end = {**at, "character": at["character"] + len(text)}
        with self.timing(title):
            diagnostics = self.client.replace(self.path, at, at, text)
            yield end
        assert any(it["severity"] == 1 for it in diagnostics), f"no error for `{text}`"
        self.client.replace(self.path, at, end, "")

    def complete(self, at: dict[str, int], text: str, wanted: str, title: str) -> None:
        with self.typing(at, f" if {text}", title) as end:
            items = self.client.ask("completion", self.path, end)["items"]
        assert any(it["label"] == wanted for it in items), f"no `{wanted}` after `{text}`"

    def work(self) -> None:
        for at in random.Random(1).choices(self.places, k=BODIES):
            with self.typing(at, " Unknown;", "Diagnostics after an edit in a body"):
                pass
            self.complete(at, "MainIDEBar.", "Caption", "An edit, then completion of a member")
            self.complete(at, "Fi", "FileExists", "An edit, then completion of a name from two letters")
            self.complete(at, "", "CreateOftenUsedForms", "An edit, then completion with nothing typed")
        header = position(self.text, self.text.index("    procedure CreateOftenUsedForms"))
        for _ in range(5):
            with self.typing(header, "procedure Fresh;", "Diagnostics after an edit in the interface"):
                pass


def report(bench: Bench) -> None:
    with scratch_folder() as folder:
        top, flags = copy_lazarus(folder)
        command = [bench.compiler, "check", "-v0", f"--lazarus-source={top}", *flags, str(top / "ide/lazarus.lpi")]
        clean = statistics.median(run(command, WAGER_RESIDENT="off").wall_seconds for _ in range(bench.rounds))
        with Client(bench.compiler, top, flags=flags) as client:
            typist = Typist(client, top / "ide/main.pp")
            typist.work()
            print_heading("In `ide/main.pp`", "Time (ms)", "Of a clean `wager check`")
            print_row("A clean `wager check`", f"{clean * 1000:.0f}", 1)
            for title, seconds in typist.seconds.items():
                median = statistics.median(seconds)
                print_row(title, f"{median * 1000:.0f}", f"{median / clean:.3f}")
            before = client.megabytes()
            for serial in range(EDITS // 2):
                with typist.typing(typist.places[serial % len(typist.places)], f" Unknown{serial};", ""):
                    pass
            print(f"\nThe server holds {before} MB, and {client.megabytes()} MB after {EDITS} more edits.")
