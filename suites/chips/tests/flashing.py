"""Writing a flash through a serial port."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench import CHIPS, Chip, build, equal, execute, on, serial_loader
from bench.failure import ToolFailure
from bench.tools import wager


@on(*CHIPS)
def esptool_writes_a_flash_that_starts(chip: Chip) -> None:
    for options in ([], ["--no-stub"]):
        with TemporaryDirectory() as folder, serial_loader(chip) as board:
            image = Path(folder, "flash.bin")
            image.write_bytes(build("hello.pas", chip).flash.rstrip(b"\xff"))
            execute("esptool", "--port", board.port, *options, "write-flash", "0", image)
        equal(board.firmware().run().uart, "Hello, chip\r\n")


def flash_hello(chip: Chip, port: str) -> str:
    hello = Path(__file__).parent.parent / "programs/hello.pas"
    return execute(wager(), "flash", f"--target={chip.name}", "--tool=esptool", f"--port={port}", hello)


@on(*CHIPS)
def wager_flash_replaces_another_program(chip: Chip) -> None:
    with serial_loader(chip, build("long_output.pas", chip).flash) as board:
        flash_hello(chip, board.port)
    equal(board.firmware().run().uart, "Hello, chip\r\n")


@on(*CHIPS)
def wager_flash_notices_a_blank_chip(chip: Chip) -> None:
    with serial_loader(chip) as board:
        try:
            said = flash_hello(chip, board.port)
        except ToolFailure as failure:
            said = str(failure)
    equal("the chip has no bootloader" in said, True)
