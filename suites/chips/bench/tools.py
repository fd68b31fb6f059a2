"""The compiler and Espressif's tools, run as a user would run them."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from .chips import APP_OFFSET, FLASH_SIZE, Chip
from .failure import ToolFailure

PATIENCE_SECONDS = 600


def execute(*command: str | Path) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except FileNotFoundError:
        raise ToolFailure(f"{command[0]} was not found: see suites/chips/README.md") from None
    if done.returncode:
        raise ToolFailure(f"{' '.join(map(str, command))} failed:\n{done.stdout}")
    return done.stdout


def wager() -> str:
    return os.environ["WAGER"]


def compile_program(source: Path, chip: Chip, *flags: str) -> bytes:
    with TemporaryDirectory() as folder:
        elf = Path(folder, "app.elf")
        execute(wager(), "build", f"--target={chip.name}", *flags, "-o", elf, source)
        return elf.read_bytes()


def espflash_image(elf: bytes, chip: Chip) -> bytes:
    """A whole flash: the bootloader, the partition table and the app."""
    with TemporaryDirectory() as folder:
        source, image = Path(folder, "app.elf"), Path(folder, "flash.bin")
        source.write_bytes(elf)
        execute("espflash", "save-image", "--chip", chip.name, "--merge", source, image)
        return image.read_bytes()


def esptool_image(elf: bytes, chip: Chip) -> bytes:
    """A whole flash, in which esptool's app follows the bootloader and partition table that espflash supplies."""
    with TemporaryDirectory() as folder:
        source, image = Path(folder, "app.elf"), Path(folder, "app.bin")
        source.write_bytes(elf)
        execute("esptool", "--chip", chip.name, "elf2image", "--flash-size", "4MB", "-o", image, source)
        return (espflash_image(elf, chip)[:APP_OFFSET] + image.read_bytes()).ljust(FLASH_SIZE, b"\xff")
