"""Starts Wine for the suites and the benchmarks, in the prefix that WAGER_WINE_PREFIX names or in target/wine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

DEBIAN_LOADER = "/usr/lib/wine/wine64"
DEFAULT_PREFIX = Path(__file__).resolve().parent.parent / "target/wine"
# Seconds that the server stays after the last program. Without one, each program takes seconds to start.
SERVER_STAY = "-p600"


def start() -> list[str]:
    """Gives the command that goes before a program, and sets this process's environment for it."""
    loader = shutil.which("wine64") or shutil.which(DEBIAN_LOADER) or sys.exit("install the package wine64")
    prefix = Path(os.environ.get("WAGER_WINE_PREFIX") or DEFAULT_PREFIX).resolve()
    prefix.mkdir(parents=True, exist_ok=True)
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all,err+module", LC_ALL="C.UTF-8",
                      WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d")
    # Wine's own processes start here, or they would keep the first program's output open.
    quietly = dict(stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    subprocess.run([Path(loader).with_name("wineserver"), SERVER_STAY], **quietly)
    subprocess.run([loader, "cmd", "/c", "exit"], check=True, **quietly)
    return [loader]
