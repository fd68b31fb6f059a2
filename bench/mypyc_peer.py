"""Compiles a Python program with mypyc, which is installed under target/ when it is first needed."""

import shutil
import sys
from contextlib import chdir
from functools import cache
from pathlib import Path

from measuring import ROOT, Command, run

MYPY_VERSION = "2.4.1"
REQUIREMENTS = (f"mypy=={MYPY_VERSION}", "setuptools==80.9.0")


@cache
def interpreter() -> Path:
    home = ROOT / f"target/bench/mypy-{MYPY_VERSION}"
    python = home / "bin/python"
    if not (home / "bin/mypyc").is_file():
        run([sys.executable, "-m", "venv", "--clear", home])
        run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS])
    return python


def build(source: Path, folder: Path) -> Command:
    """Leaves an extension module in the folder, and gives the command that calls its `main`."""
    with chdir(folder):
        copy = Path(shutil.copy(source, "compiled.py"))
        run([interpreter(), "-m", "mypyc", copy])
        copy.unlink()
    return [interpreter(), "-c", f"import sys; sys.path.insert(0, {str(folder)!r}); import compiled; compiled.main()"]
