"""The images that Espressif's tools make of a program start."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench import CHIPS, PROGRAMS, Chip, build, equal, esptool_image, execute, on, wager


@on(*CHIPS)
def espflash_image_starts(chip: Chip) -> None:
    run = build("hello.pas", chip).run()
    equal((run.uart, run.ended), ("Hello, chip\r\n", True))


@on(*CHIPS)
def esptool_image_starts(chip: Chip) -> None:
    run = build("hello.pas", chip, image=esptool_image).run()
    equal((run.uart, run.ended), ("Hello, chip\r\n", True))


@on(*CHIPS)
def espflash_needs_no_options(chip: Chip) -> None:
    with TemporaryDirectory() as folder:
        elf = Path(folder, "hello.elf")
        execute(wager(), "build", f"--target={chip.name}", "-o", elf, PROGRAMS / "hello.pas")
        execute("espflash", "save-image", "--chip", chip.name, elf, Path(folder, "hello.bin"))


@on(*CHIPS)
def program_of_many_pages_starts(chip: Chip) -> None:
    equal(build("classes_and_exceptions.pas", chip).run().uart, "fig,apple,pear 3\r\n")
    equal(build("classes_and_exceptions.pas", chip, image=esptool_image).run().uart, "fig,apple,pear 3\r\n")
