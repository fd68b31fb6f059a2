"""The images that Espressif's tools make of a program start."""

from bench import CHIPS, Chip, build, equal, esptool_image, on


@on(*CHIPS)
def espflash_image_starts(chip: Chip) -> None:
    run = build("hello.pas", chip).run()
    equal((run.uart, run.ended), ("Hello, chip\r\n", True))


@on(*CHIPS)
def esptool_image_starts(chip: Chip) -> None:
    run = build("hello.pas", chip, image=esptool_image).run()
    equal((run.uart, run.ended), ("Hello, chip\r\n", True))


@on(*CHIPS)
def program_of_many_pages_starts(chip: Chip) -> None:
    equal(build("classes_and_exceptions.pas", chip).run().uart, "fig,apple,pear 3\r\n")
    equal(build("classes_and_exceptions.pas", chip, image=esptool_image).run().uart, "fig,apple,pear 3\r\n")
