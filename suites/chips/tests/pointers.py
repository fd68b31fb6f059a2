"""Registers through plain pointers."""

from bench import ESP32C3, Chip, build, equal, near, on


@on(ESP32C3)
def every_access_happens(chip: Chip) -> None:
    run = build("raw_registers.pas", chip).run(pins={5: {300: 0}})
    equal(run.written(0x6000_4004), [16, 0, 16, 0, 16])
    equal(run.levels(4), [0, 1, 0, 1, 0, 1])
    near(run.changes(4)[-1].ms, 300, within=0.1)
