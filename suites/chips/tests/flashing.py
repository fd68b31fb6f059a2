"""Writing a flash through a serial port."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench import CHIPS, Chip, build, equal, execute, on, serial_loader


@on(*CHIPS)
def esptool_writes_a_flash_that_starts(chip: Chip) -> None:
    for options in ([], ["--no-stub"]):
        with TemporaryDirectory() as folder, serial_loader(chip) as board:
            image = Path(folder, "flash.bin")
            image.write_bytes(build("hello.pas", chip).flash.rstrip(b"\xff"))
            execute("esptool", "--port", board.port, *options, "write-flash", "0", image)
        equal(board.firmware().run().uart, "Hello, chip\r\n")
